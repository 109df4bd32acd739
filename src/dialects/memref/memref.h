// The families of memref ops, one to a file, and what their hooks have in common.
#pragma once

#include "ir/layout.h"
#include "ir/rules.h"
#include "lower/memory.h"

extern const OpInfo memref_access_rows[], memref_allocation_rows[], memref_atomic_rows[],
    memref_cast_rows[], memref_dma_rows[], memref_global_rows[], memref_metadata_rows[],
    memref_reshape_rows[], memref_view_rows[];

// custom<InitialValue>($type, $initial_value) of memref.global.
void parse_initial_value(Parser *parser, DirectiveArgument *arguments);
void print_initial_value(Printer *printer, const Op *op, const DirectiveArgument *arguments);

// The end of the format of most ops that make one memref of another.
#define FROM_TO "attr-dict `:` type($source) `to` type($result)"

// ---- Types

// Whether the layout, as a map, returns its dimensions unchanged. That is stricter than canonical.
bool has_identity_map(const Type *memref);
// A memref with the element type and memory space of `source`; `layout` is NULL for the identity.
const Type *view_type(Context *context, const Type *source, int rank, const int64_t *shape,
                      const Strides *layout);
// "4", or "?".
const char *extent_spelling(Context *context, int64_t extent);

// ---- Verifiers. Each reports at `op` and returns false, or returns true.

bool verify_same_space(Context *context, const Op *op, const Type *a, const Type *b);
// Nothing in the two types proves that their shapes differ.
bool verify_shapes_may_agree(Context *context, const Op *op, const Type *a, const Type *b);
bool verify_strided(Context *context, const Op *op, const Type *memref);
bool verify_identity_map(Context *context, const Op *op, const Type *memref);
// The operand field has one value for each `?` in the result's shape.
bool verify_dynamic_sizes(Context *context, const Op *op, const char *field);
// The op's `indices` address an element of its `memref`, and any `alignment` is valid.
bool verify_element_access(Context *context, const Op *op);

// ---- Lowering

Descriptor source_descriptor(Builder *b, const Op *op); // of the first operand
// Where the op's `indices` lie in its `memref`, once they are checked.
Access element_access(Builder *b, const Op *op);

// Gives a descriptor with no dimensions the row-major shape of the op's result, given the operands
// that stand for its dynamic sizes. Returns its size in bytes, saturated.
Value *take_result_shape(Builder *b, const Op *op, ValueList sizes, Descriptor *descriptor);

// The product of two unsigned values, or all ones if that overflows.
Value *saturating_mul(Builder *b, Value *lhs, Value *rhs);
// The same, of the sizes of dimensions `first` up to `end`.
Value *saturating_count(Builder *b, const Descriptor *descriptor, int first, int end);
Value *has_no_elements(Builder *b, const Descriptor *descriptor);

void check_size(Builder *b, Value *size, int dimension); // faults if it is negative
// Faults unless the descriptor is what a ranked type says it is, and makes it ranked.
void check_against_type(Builder *b, Descriptor *descriptor, const Type *memref, FaultKind kind);
