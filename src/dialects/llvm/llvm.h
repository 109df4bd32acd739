// What the files of the llvm dialect share.
#pragma once

#include "ir/rules.h"
#include "lower/hooks.h"
#include "lower/numbers.h"
#include "lower/vectors.h"
#include "syntax/directive.h"

// ---- Types

extern const TypeConstraint llvm_constraints[];
extern const TypeDerivation llvm_derivations[];
const Type *llvm_parse_type(Parser *parser, const char *mnemonic);
void llvm_spell_type(Text *out, const Type *type);
int64_t llvm_parse_address_space(Parser *parser);

const Type *llvm_pointer(Context *context, int64_t address_space);
const Type *llvm_array(Context *context, const Type *element, int64_t length);
// A result of !llvm.void stands for none.
const Type *llvm_function(Context *context, TypeList inputs, TypeList results, bool variadic);

bool llvm_type_is(const Type *type, const char *name); // such as "llvm.void"
bool llvm_is_value(const Type *type);                  // an SSA value in LLVM may have it
bool llvm_is_storable(const Type *type);
bool llvm_is_vector(const Type *type);
bool llvm_is_aggregate(const Type *type); // a struct or an array

// ---- Attributes

// Each has upstream's numbers.
typedef enum {
  LINKAGE_EXTERNAL,
  LINKAGE_AVAILABLE_EXTERNALLY,
  LINKAGE_LINKONCE,
  LINKAGE_LINKONCE_ODR,
  LINKAGE_WEAK,
  LINKAGE_WEAK_ODR,
  LINKAGE_APPENDING,
  LINKAGE_INTERNAL,
  LINKAGE_PRIVATE,
  LINKAGE_EXTERN_WEAK,
  LINKAGE_COMMON,
} Linkage;

typedef enum {
  NOT_ATOMIC,
  UNORDERED,
  MONOTONIC,
  ACQUIRE = 4,
  RELEASE,
  ACQUIRE_RELEASE,
  SEQUENTIALLY_CONSISTENT,
} Ordering;

extern const AttributeSort llvm_sorts[];
extern const EnumInfo llvm_linkages, llvm_conventions, llvm_tail_calls, llvm_visibilities,
    llvm_unnamed_addresses, llvm_atomic_operations;
const Attribute *llvm_parse_attribute(Parser *parser, const char *mnemonic);

// `#name<...>`, with the text that `format` gives.
const Attribute *llvm_opaque_attribute(Context *context, const char *name, AttributeList items,
                                       const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// A word that may stand before a name, as in `llvm.mlir.global internal constant @name`: one of an
// enumeration's, whose 0 is left out, or else `keyword` for a unit attribute. Lists end with {0}.
typedef struct {
  const char *attribute;
  const EnumInfo *enumeration;
  const char *keyword;
} Qualifier;

void parse_qualifiers(Parser *parser, OpState *state, const Qualifier *qualifiers);
void print_qualifiers(Printer *printer, const Op *op, const Qualifier *qualifiers);

// ---- Symbols

// An optional `comdat(@table::@selector)`.
void parse_comdat(Parser *parser, OpState *state);
void print_comdat(Printer *printer, const Op *op);
bool verify_comdat(Context *context, const Op *op);

// The address of a function, a global, or what an alias stands for.
Value *llvm_symbol_address(Builder *b, const Op *symbol);
Value *llvm_function_address(Builder *b, const Op *function); // of one with a body

// ---- Constants

// Whether an attribute describes a value of this type.
bool llvm_constant_suits(const Attribute *value, const Type *type);
// What arrays and vectors are finally made of, and how many of those there are.
const Type *llvm_innermost(const Type *type, int64_t *count);

// ---- Operand bundles: `["tag"(%a, %b : i32, i64), ...]`, which change nothing that runs

void parse_bundles(Parser *parser, OpState *state);
void print_bundles(Printer *printer, const Op *op);
bool verify_bundles(Context *context, const Op *op);
#define BUNDLES "op_bundle_operands:value*, op_bundle_sizes:#dense_i32, op_bundle_tags:#array?"

// ---- Verifiers and lowerings

// The first operand has as many lanes as the result.
bool llvm_verify_lanewise(Context *context, const Op *op);
// LLVM can load and store this type atomically.
bool verify_atomic_type(Context *context, const Op *op, const Type *type);
void lower_trap(Builder *b, const Op *op); // faults, naming the op
// Converts the first operand, of integers, floats or pointers, to the result's type. The row's
// `code` is whether integers are signed.
void llvm_lower_cast(Builder *b, const Op *op);

// The `layout_size` of a type that has one.
int64_t size_in_memory(Builder *b, const Type *type);
// As memmove does.
void move_bytes(Builder *b, Value *target, Value *source, Value *bytes);

// The mask of the first `count` lanes, for an unsigned count.
Value *lanes_below(Builder *b, Value *count, int64_t lanes);
// A pointer, or a vector of addresses, plus a vector of bytes.
Value *lane_addresses(Builder *b, Value *base, Value *bytes);
// Stores the walk's lanes if the op has no result. Else loads its result, whose lanes that are off
// come from the walk's `vector`, which may be NULL.
void llvm_move_lanes(Builder *b, const Op *op, LaneWalk walk, Value *address);

// ---- Rows

#define FASTMATH "fastmathFlags:#fastmath?"
#define ALIASING                                                                                   \
  "access_groups:#metadata?, alias_scopes:#metadata?, noalias_scopes:#metadata?, tbaa:#metadata?"
#define CALL_FORMAT "`(` operands `)` attr-dict `:` functional-type(operands, results)"

void parse_member_type(Parser *parser, DirectiveArgument *arguments);
void parse_shuffle_type(Parser *parser, DirectiveArgument *arguments);
void parse_gep_indices(Parser *parser, DirectiveArgument *arguments);
void print_gep_indices(Printer *printer, const Op *op, const DirectiveArgument *arguments);

extern const OpInfo llvm_aggregate_rows[], llvm_arithmetic_rows[], llvm_access_rows[],
    llvm_branch_rows[], llvm_call_rows[], llvm_constant_rows[], llvm_function_rows[],
    llvm_global_rows[], llvm_hint_rows[], llvm_integer_rows[], llvm_math_rows[], llvm_memory_rows[],
    llvm_module_rows[], llvm_unsupported_rows[], llvm_masked_rows[], llvm_vector_rows[];
