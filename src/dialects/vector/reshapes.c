// Ops that repeat, reorder or reinterpret all the lanes of a vector.
#include "dialects/vector/vector.h"

#include <inttypes.h>

// ---- broadcast

static bool verify_broadcast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  int added = result->rank - vector_rank(source);
  if (added < 0)
    return op_error(context, op, "expected a source of rank %d or less, found '%s'", result->rank,
                    source->spelling);
  for (int d = 0; d < vector_rank(source); d++) {
    Axis from = axis_of(source, d);
    if (!axes_equal(from, axis_of(result, added + d)) && !axes_equal(from, (Axis){1}))
      return op_error(context, op, "expected dimension %d of '%s' to be 1, or as in '%s'", d,
                      source->spelling, result->spelling);
  }
  return verify_same_scalar(context, op, source, result);
}

static void lower_broadcast(Builder *b, const Op *op) {
  IntegerList from = sizes_of(source_type(op)), to = sizes_of(result_type(op));
  const int64_t *source_strides = lane_strides(b, from);
  int64_t strides[MAX_RANK] = {0};
  for (int d = 0; d < from.count; d++)
    strides[to.count - from.count + d] = from.items[d] == 1 ? 0 : source_strides[d];
  Value *source = lanes_of(b, op_operand(op, "source"));
  bind_result(b, op,
              core_lanes(source->type) == 1 ? build_broadcast(b, build_lane(b, source, 0),
                                                              type_element_count(result_type(op)))
                                            : view_lanes(b, source, 0, to, strides));
}

// ---- transpose

static bool verify_transpose(Context *context, const Op *op) {
  const Type *source = source_type(op);
  IntegerList order = op_attribute(op, "permutation")->integers;
  if (order.count != source->rank)
    return op_error(context, op, "expected a permutation of %d dimensions, found %d", source->rank,
                    order.count);
  bool *seen = NEW_ARRAY(&context->arena, bool, order.count);
  Shape shape = {0};
  for (int d = 0; d < order.count; d++) {
    int64_t from = order.items[d];
    if (from < 0 || from >= order.count || seen[from])
      return op_error(context, op, "expected each dimension of '%s' once, found %s%" PRId64,
                      source->spelling, from < 0 || from >= order.count ? "" : "a second ", from);
    seen[from] = true;
    PUSH(&context->arena, &shape, axis_of(source, (int)from));
  }
  return verify_result_type(context, op, vector_of(context, shape, source->element));
}

static void lower_transpose(Builder *b, const Op *op) {
  bind_result(b, op,
              transpose_lanes(b, operand_of(b, op, "vector"), sizes_of(source_type(op)),
                              op_attribute(op, "permutation")->integers));
}

// ---- shape_cast and bitcast

static bool verify_shape_cast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (type_element_count(source) != type_element_count(result) ||
      __builtin_popcountll(source->scalable) != __builtin_popcountll(result->scalable))
    return reject_difference(context, op, "number of elements", source, result);
  return verify_same_scalar(context, op, source, result);
}

static bool verify_bitcast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  bool rows_agree = source->rank == result->rank;
  for (int d = 0; rows_agree && d + 1 < source->rank; d++)
    rows_agree = source->shape[d] == result->shape[d];
  if (!rows_agree)
    return op_error(context, op, "expected '%s' and '%s' to differ in their last dimension alone",
                    source->spelling, result->spelling);
  return row_bits(source) == row_bits(result) ||
         op_error(context, op, "a row has %" PRId64 " bits in '%s', but %" PRId64 " in '%s'",
                  row_bits(source), source->spelling, row_bits(result), result->spelling);
}

static void lower_cast(Builder *b, const Op *op) {
  bind_result(b, op,
              lower_reinterpret(b, operand_of(b, op, "source"), part_type(b, result_type(op))));
}

// ---- interleave and deinterleave

static bool verify_interleave(Context *context, const Op *op) {
  const Type *source = source_type(op);
  int last = source->rank - 1;
  return verify_result_type(
      context, op,
      last < 0 ? type_vector(context, source->element, 1, &(int64_t){2})
               : vector_with_size(context, source, last, static_multiply(2, source->shape[last])));
}

static void lower_interleave(Builder *b, const Op *op) {
  Value *lhs = operand_of(b, op, "lhs");
  int64_t lanes = core_lanes(lhs->type), sizes[] = {lanes, 2}, strides[] = {1, lanes};
  bind_result(b, op,
              build_shuffle(b, lhs, operand_of(b, op, "rhs"),
                            strided_lanes(b, 0, (IntegerList){sizes, 2}, strides)));
}

static bool verify_deinterleave(Context *context, const Op *op) {
  const Type *source = source_type(op);
  int last = source->rank - 1;
  if (source->shape[last] % 2 != 0)
    return op_error(context, op, "expected an even last dimension, found '%s'", source->spelling);
  return verify_result_type(context, op,
                            vector_with_size(context, source, last, source->shape[last] / 2));
}

static void lower_deinterleave(Builder *b, const Op *op) {
  int64_t lanes = type_element_count(result_type(op));
  for (int parity = 0; parity < 2; parity++)
    bind_lanes(b, op_result(op, parity),
               view_lanes(b, operand_of(b, op, "source"), parity, (IntegerList){&lanes, 1},
                          &(int64_t){2}));
}

const OpInfo vector_reshape_rows[] = {
    OP(vector, broadcast, "source:any -> vector:vector",
       "$source attr-dict `:` type($source) `to` type($vector)", .traits = PURE,
       .verify = verify_broadcast, .lower = lower_broadcast),
    OP(vector, transpose, "vector:vector, permutation:#dense_i64 -> result:vector",
       "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)", .traits = PURE,
       .verify = verify_transpose, .lower = lower_transpose),
    OP(vector, shape_cast, "source:vector -> result:vector", "$source " FROM_TO, .traits = PURE,
       .verify = verify_shape_cast, .lower = lower_cast),
    OP(vector, bitcast, "source:vector -> result:vector", "$source " FROM_TO, .traits = PURE,
       .verify = verify_bitcast, .lower = lower_cast),
    OP(vector, interleave, "lhs:T, rhs:T -> result:nd_vector where T:vector",
       "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)", .traits = PURE,
       .verify = verify_interleave, .lower = lower_interleave),
    OP(vector, deinterleave, "source:nd_vector -> res1:T, res2:T where T:nd_vector",
       "$source attr-dict `:` type($source) `->` type($res1)", .traits = PURE,
       .verify = verify_deinterleave, .lower = lower_deinterleave),
    {0},
};
