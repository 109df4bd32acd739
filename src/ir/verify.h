// Checks that IR is well formed: signatures, traits, terminators, dominance, symbols, and each
// op's own rules.
#pragma once

#include "ir/schema.h"

// Reports the first error, with its notes, and returns false.
bool verify_module(Context *context, const Op *module);

// The part of that which compares one op with its row's signature.
bool verify_signature(Context *context, const Op *op);
// Reports that the field's derivation makes no type of `from`, and returns false.
bool reject_derivation(Context *context, const Op *op, const Field *field, const Type *from);

// ---- For ops' verifiers. Each reports at `op` and returns false, or returns true.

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

// The integer that a CONSTANT_LIKE op gives this value, if one does.
bool constant_integer(const Value *value, int64_t *integer);
