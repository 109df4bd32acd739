// The shapes of vectors: as types for the verifiers, and as places of lanes for the lowerings.
#include "dialects/vector/vector.h"

enum { SCALABLE_BITS = 64 };

// ---- Types

Axis axis_of(const Type *vector, int dimension) {
  return (Axis){vector->shape[dimension],
                dimension < SCALABLE_BITS && vector->scalable >> dimension & 1};
}

bool axes_equal(Axis a, Axis b) {
  return a.size == b.size && a.scalable == b.scalable;
}

Shape shape_of(Context *context, const Type *type, int first) {
  Shape shape = {0};
  for (int d = first; d < vector_rank(type); d++)
    PUSH(&context->arena, &shape, axis_of(type, d));
  return shape;
}

const Type *vector_of(Context *context, Shape shape, const Type *element) {
  int64_t *sizes = NEW_ARRAY(&context->arena, int64_t, shape.count);
  Type type = {.kind = TYPE_VECTOR, .element = element, .rank = shape.count, .shape = sizes};
  for (int d = 0; d < shape.count; d++) {
    sizes[d] = shape.items[d].size;
    if (shape.items[d].scalable && d < SCALABLE_BITS)
      type.scalable |= (uint64_t)1 << d;
  }
  return type_intern(context, type);
}

const Type *vector_or_scalar_of(Context *context, Shape shape, const Type *element) {
  return shape.count ? vector_of(context, shape, element) : element;
}

const Type *vector_with_size(Context *context, const Type *vector, int dimension, int64_t size) {
  Shape shape = shape_of(context, vector, 0);
  shape.items[dimension].size = size;
  return vector_of(context, shape, vector->element);
}

const Type *mask_type_for(Context *context, const Type *vector) {
  return type_with_element(context, vector, type_integer(context, 1));
}

int64_t row_bits(const Type *type) {
  const Type *scalar = type_scalar(type);
  int64_t width = scalar->width ? scalar->width : static_multiply(8, layout_size(scalar));
  return static_multiply(width, vector_rank(type) ? type->shape[type->rank - 1] : 1);
}

bool verify_type(Context *context, const Op *op, const char *what, const Type *found,
                 const Type *expected) {
  return found == expected || op_error(context, op, "expected %s to have type '%s', found '%s'",
                                       what, expected->spelling, found->spelling);
}

bool verify_same_scalar(Context *context, const Op *op, const Type *a, const Type *b) {
  return (a->kind == TYPE_VECTOR ? a->element : a) == (b->kind == TYPE_VECTOR ? b->element : b) ||
         reject_difference(context, op, "element type", a, b);
}

// ---- Lanes

IntegerList sizes_of(const Type *vector) {
  return (IntegerList){(int64_t *)vector->shape, vector_rank(vector)};
}

int64_t *lane_strides(Builder *b, IntegerList sizes) {
  int64_t *strides = NEW_ARRAY(b->arena, int64_t, sizes.count), stride = 1;
  for (int d = sizes.count - 1; d >= 0; d--) {
    strides[d] = stride;
    stride *= sizes.items[d];
  }
  return strides;
}

Value *view_lanes(Builder *b, Value *vector, int64_t offset, IntegerList sizes,
                  const int64_t *strides) {
  return build_shuffle(b, vector, vector, strided_lanes(b, offset, sizes, strides));
}

Value *transpose_lanes(Builder *b, Value *vector, IntegerList sizes, IntegerList order) {
  const int64_t *strides = lane_strides(b, sizes);
  IntegerList moved_sizes = {0}, moved_strides = {0};
  for (int d = 0; d < order.count; d++) {
    PUSH(b->arena, &moved_sizes, sizes.items[order.items[d]]);
    PUSH(b->arena, &moved_strides, strides[order.items[d]]);
  }
  return view_lanes(b, vector, 0, moved_sizes, moved_strides.items);
}

ValueList coordinates_of(Builder *b, Value *position, IntegerList sizes) {
  ValueList coordinates = {NEW_ARRAY(b->arena, Value *, sizes.count), sizes.count};
  for (int d = sizes.count - 1; d >= 0; d--) {
    Value *size = build_index(b, sizes.items[d]);
    coordinates.items[d] = d ? build_floor_mod(b, position, size) : position;
    position = build_floor_div(b, position, size);
  }
  return coordinates;
}

// The bitcasts are for pointers, which are i64 in a vector.
Value *lanes_of(Builder *b, const Value *source) {
  Value *part = value_of(b, source);
  if (part->type == b->pointer)
    part = build_bitcast(b, part, b->i64);
  return core_lanes(part->type) ? part : build_broadcast(b, part, 1);
}

void bind_lanes(Builder *b, const Value *result, Value *lanes) {
  if (result->type->kind != TYPE_VECTOR) {
    Value *lane = core_lanes(lanes->type) ? build_lane(b, lanes, 0) : lanes;
    lanes = build_bitcast(b, lane, part_type(b, result->type));
  }
  bind_parts(b, result, VALUES(lanes));
}
