// The families of vector ops, one to a file, and what their hooks have in common.
//
// A vector of any rank is one flat core vector in row-major order. So an op that only moves lanes
// is a shuffle, whose picks are a strided walk over its source, just as a memref view is.
#pragma once

#include "dialects/memref/memref.h"
#include "lower/numbers.h"
#include "lower/vectors.h"
#include "syntax/directive.h"

extern const OpInfo vector_access_rows[], vector_element_rows[], vector_mask_rows[],
    vector_print_rows[], vector_product_rows[], vector_reduction_rows[], vector_reshape_rows[],
    vector_slice_rows[], vector_transfer_rows[];
extern const EnumInfo vector_iterator_types, vector_kinds, vector_punctuations;

// custom<ElementTypes>(ref(type($source)), type($elements))
void parse_element_types(Parser *parser, DirectiveArgument *arguments);
// custom<ShuffledType>(ref(type($v1)), ref($mask), type($vector))
void parse_shuffled_type(Parser *parser, DirectiveArgument *arguments);

// ---- Shapes

// The size of one dimension of a vector.
typedef struct {
  int64_t size;
  bool scalable;
} Axis;

typedef LIST(Axis) Shape;

static inline int vector_rank(const Type *type) { // 0 for anything but a vector
  return type->kind == TYPE_VECTOR ? type->rank : 0;
}

Axis axis_of(const Type *vector, int dimension);
bool axes_equal(Axis a, Axis b);
Shape shape_of(Context *context, const Type *type, int first); // from that dimension on
const Type *vector_of(Context *context, Shape shape, const Type *element);
// The same, but the element itself for no dimensions.
const Type *vector_or_scalar_of(Context *context, Shape shape, const Type *element);
// The type with another size in one dimension.
const Type *vector_with_size(Context *context, const Type *vector, int dimension, int64_t size);
const Type *mask_type_for(Context *context, const Type *vector);
int64_t row_bits(const Type *type); // of a vector's last dimension, or of a scalar

// A value has the type `expected`. `what` names it: "the mask".
bool verify_type(Context *context, const Op *op, const char *what, const Type *found,
                 const Type *expected);
// Two scalars or vectors have the same scalar.
bool verify_same_scalar(Context *context, const Op *op, const Type *a, const Type *b);
// An op that writes to a tensor `base` has the updated tensor as its result, and no other has any.
bool verify_updated_tensor(Context *context, const Op *op);

// ---- Lanes

IntegerList sizes_of(const Type *vector);
// How many lanes apart the neighbours in each dimension are.
int64_t *lane_strides(Builder *b, IntegerList sizes);
// Lane i of the result, a point of `sizes`, is lane offset + sum(i[d] * strides[d]).
Value *view_lanes(Builder *b, Value *vector, int64_t offset, IntegerList sizes,
                  const int64_t *strides);
// Dimension d of the result is dimension order[d] of the source.
Value *transpose_lanes(Builder *b, Value *vector, IntegerList sizes, IntegerList order);
// The point of a shape that is at `position` in row-major order.
ValueList coordinates_of(Builder *b, Value *position, IntegerList sizes);
// The part of a scalar or a vector, as a vector of one lane or more.
Value *lanes_of(Builder *b, const Value *source);
void bind_lanes(Builder *b, const Value *result, Value *lanes); // the reverse

// ---- Combining kinds: an op's attribute `kind`, which is `add` if absent

bool verify_kind(Context *context, const Op *op, const Type *scalar);
Opcode kind_opcode(Builder *b, const Op *op, const Type *scalar);

// ---- Masks

// The `data` of the row of an op that vector.mask may hold.
typedef struct {
  const Type *(*mask_type)(Context *context, const Op *op);
  bool takes_passthru;
} Maskable;

// An operand of the vector.mask around `op`: its "mask" or its "passthru". NULL if there is none.
const Value *masking_operand(const Op *op, const char *field);

// The lanes that an op's own `mask` operand and a vector.mask around it both leave on.
typedef struct {
  Value *lanes; // NULL if it has neither
  Value *all;   // an i1: whether that is every lane
} Mask;

Mask mask_of(Builder *b, const Op *op);
Value *enclosing_mask(Builder *b, const Op *op); // of a vector.mask alone, or NULL
