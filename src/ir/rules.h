// What the hooks of several dialects ask about an op, and the rules that their verifiers share.
#pragma once

#include "ir/op.h"

// ---- Questions

static inline const Type *operand_type(const Op *op, const char *field) {
  return op_operand(op, field)->type;
}

// The types of an op that makes one value of another: its first operand's and its result's.
static inline const Type *source_type(const Op *op) {
  return op->operands.items[0]->type;
}

static inline const Type *result_type(const Op *op) {
  return op_result(op, 0)->type;
}

// What a load gives, or a store takes as its `value`.
static inline const Type *accessed_type(const Op *op) {
  return op->results.count ? result_type(op) : operand_type(op, "value");
}

// The integer that a CONSTANT_LIKE op gives this value, if one does.
bool constant_integer(const Value *value, int64_t *integer);
// The first op that does more than compute values, of `op` and those inside it; or NULL.
const Op *first_effect(const Op *op);

// ---- Rules. Each reports at `op` and returns false, or returns true.

// `values` have the types `expected`. `what` names one of them: "operand", "yielded value".
bool verify_types(Context *context, const Op *op, const char *what, ValueList values,
                  TypeList expected);

// The op's result has the type `expected`, which the error shows.
bool verify_result_type(Context *context, const Op *op, const Type *expected);

// There is one index for each dimension of `shaped`.
bool verify_index_count(Context *context, const Op *op, const Value *shaped, int given);

// The attribute and the operand field make up a list like `[%i, 4]` of `length` entries.
bool verify_mixed_list(Context *context, const Op *op, const char *attribute, const char *field,
                       int length);

// The attribute of that name, if present, is a positive power of two.
bool verify_alignment(Context *context, const Op *op, const char *name);

// Reports that two types must have the same `what`, such as "rank", and returns false.
bool reject_difference(Context *context, const Op *op, const char *what, const Type *a,
                       const Type *b);
bool verify_same_element(Context *context, const Op *op, const Type *a, const Type *b);
// Two scalars, or two containers that differ in nothing but their element.
bool verify_same_container(Context *context, const Op *op, const Type *a, const Type *b);

// The symbol that `reference` names, which must be one of `kinds`, as "llvm.func|func.func"; or
// NULL, after reporting an error at `op`.
const Op *verify_reference(Context *context, const Op *op, const Attribute *reference,
                           const char *kinds);

// Adds to an error at `op` where one of its values comes from, and returns false.
bool note_definition(Context *context, const Op *op, const Value *value);
