// What the files of the linalg dialect share.
//
// A structured op is a nest of loops around its region. It has one affine map for each operand,
// which says what element of that operand the region sees, or yields, in each iteration. The ops
// differ only in where their maps and regions come from, which the Form in a row's `data` says.
#pragma once

#include "lower/descriptor.h"
#include "lower/loops.h"
#include "syntax/directive.h"

extern const OpInfo linalg_generic_rows[], linalg_named_rows[], linalg_dimension_rows[],
    linalg_softmax_rows[], linalg_packing_rows[], linalg_winograd_rows[];
extern const EnumInfo linalg_iterator_types;

typedef struct {
  int input_count; // the rest of the operands are outputs
  int loop_count;
  LIST(AffineMap) maps;
} Structure;

typedef struct Payload Payload;

typedef struct {
  // Fills in the structure, or reports what is wrong with the op.
  bool (*describe)(Context *context, const Op *op, Structure *structure);
  // Builds the region that the custom syntax leaves out, and returns what it yields.
  Value *(*build)(Payload *payload);
  const char *subscripts; // see named.c
} Form;

static inline const Form *form_of(const Op *op) {
  return op->info->data;
}

// ---- Structured ops: structured.c and lowering.c

// The traits and hooks that all their rows have.
#define STRUCTURED                                                                                 \
  .traits = BORROWS | ALLOCATION_SCOPE, .verify = verify_structured, .lower = lower_structured

bool verify_structured(Context *context, const Op *op);
void lower_structured(Builder *b, const Op *op);

Structure structure_of(Context *context, const Op *op); // of an op that has verified
// Appends the op's `indexing_maps`.
void add_given_maps(Context *context, const Op *op, Structure *structure);
// Appends the map that takes these loops, in this order.
void add_indexing_map(Context *context, Structure *structure, IntegerList loops);
// Appends the identity for each operand, or the map of no results for a scalar.
void add_identity_maps(Context *context, const Op *op, Structure *structure);

// A dimension of an operand.
typedef struct {
  int operand, dimension;
} Axis;

// For each loop, the first dimension whose subscript is just that loop's index, and which so gives
// it its size. The operand is -1 if there is none.
Axis *loop_axes(Arena *arena, const Structure *structure);

// Adds a subscript's coefficients to `terms`: one for each loop, and then the constant. Returns
// false if it is not linear, or its numbers do not fit in 32 bits.
bool add_linear_terms(const AffineExpr *subscript, int64_t scale, int loop_count, int64_t *terms);

// ---- Operands

// Anything but a memref or a tensor is a scalar to linalg: of rank 0, and its own element.
bool has_elements(const Type *type);
int operand_rank(const Type *type);
const Type *operand_element(const Type *type);

// The operands are all memrefs or all tensors, but for scalars, and each tensor among the last
// `output_count` has a result of its type.
bool verify_destinations(Context *context, const Op *op, int output_count);
// `dimensions` are distinct, and each is less than `rank`.
bool verify_dimensions(Context *context, const Op *op, const char *name, int rank);
// The sizes are equal unless one is dynamic.
bool verify_size(Context *context, const Op *op, const Value *operand, int dimension,
                 int64_t expected);
// Faults unless the dimensions of two operands have the same size.
void check_same_size(Builder *b, Axis found, Value *found_size, Axis wanted, Value *wanted_size);

// ---- Syntax: operands.c

// `{attributes} ins(%a : type) outs(%b : type)`, of which each part may be left out.
typedef struct {
  TypeList types;
  int input_count;
} OperandTypes;

OperandTypes parse_ins_and_outs(Parser *parser, OpState *state, const char *input_field,
                                const char *output_field);
void print_ins_and_outs(Printer *printer, const Op *op, int input_count);
