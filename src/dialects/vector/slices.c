// Ops that pick some of the lanes of their operands: boxes of them, or listed subvectors.
#include "dialects/vector/vector.h"

#include <inttypes.h>

enum { POISON_PICK = -1 };

// ---- Strided slices. Their strides are always 1.

static bool verify_length(Context *context, const Op *op, const char *name, int length) {
  int given = op_attribute(op, name)->items.count;
  return given == length || op_error(context, op, "expected %d %s, found %d", length, name, given);
}

static bool verify_unit_strides(Context *context, const Op *op, int length) {
  IntegerList strides = op_integers(context, op, "strides");
  for (int d = 0; d < strides.count; d++)
    if (strides.items[d] != 1)
      return op_error(context, op, "expected strides of 1, found %" PRId64, strides.items[d]);
  return verify_length(context, op, "strides", length);
}

static bool verify_span(Context *context, const Op *op, const Type *whole, int dimension,
                        int64_t offset, int64_t size) {
  return (offset >= 0 && size >= 1 && size <= whole->shape[dimension] - offset) ||
         op_error(context, op,
                  "a slice of size %" PRId64 " at %" PRId64 " is not inside dimension %d of '%s'",
                  size, offset, dimension, whole->spelling);
}

static bool verify_uncut(Context *context, const Op *op, const Type *whole, int dimension,
                         Axis taken) {
  Axis axis = axis_of(whole, dimension);
  return (!axis.scalable && !taken.scalable) || axes_equal(axis, taken) ||
         op_error(context, op, "a slice must match dimension %d of '%s' if either is scalable",
                  dimension, whole->spelling);
}

static bool verify_extract_slice(Context *context, const Op *op) {
  const Type *source = source_type(op);
  IntegerList offsets = op_integers(context, op, "offsets");
  IntegerList sizes = op_integers(context, op, "sizes");
  if (offsets.count > source->rank)
    return op_error(context, op, "expected at most %d offsets into '%s', found %d", source->rank,
                    source->spelling, offsets.count);
  if (!verify_length(context, op, "sizes", offsets.count))
    return false;
  Shape shape = shape_of(context, source, 0);
  for (int d = 0; d < offsets.count; d++) {
    shape.items[d].size = sizes.items[d];
    if (!verify_span(context, op, source, d, offsets.items[d], sizes.items[d]) ||
        !verify_uncut(context, op, source, d, shape.items[d]))
      return false;
  }
  return verify_unit_strides(context, op, offsets.count) &&
         verify_result_type(context, op, vector_of(context, shape, source->element));
}

static bool verify_insert_slice(Context *context, const Op *op) {
  const Type *slice = source_type(op), *whole = result_type(op);
  int dropped = whole->rank - slice->rank;
  if (dropped < 0)
    return op_error(context, op, "expected a slice of rank %d or less, found '%s'", whole->rank,
                    slice->spelling);
  if (!verify_length(context, op, "offsets", whole->rank))
    return false;
  IntegerList offsets = op_integers(context, op, "offsets");
  for (int d = 0; d < whole->rank; d++) {
    Axis taken = d < dropped ? (Axis){1} : axis_of(slice, d - dropped);
    if (!verify_span(context, op, whole, d, offsets.items[d], taken.size) ||
        (d >= dropped && !verify_uncut(context, op, whole, d, taken)))
      return false;
  }
  return verify_unit_strides(context, op, slice->rank) &&
         verify_same_scalar(context, op, slice, whole);
}

// The lanes of `whole` that `slice` covers at the op's offsets.
static IntegerList covered_lanes(Builder *b, const Op *op, const Type *whole, const Type *slice) {
  const int64_t *strides = lane_strides(b, sizes_of(whole));
  IntegerList offsets = op_integers(b->context, op, "offsets");
  int64_t first = 0;
  for (int d = 0; d < offsets.count; d++)
    first += offsets.items[d] * strides[d];
  return strided_lanes(b, first, sizes_of(slice), strides + whole->rank - slice->rank);
}

static void lower_extract_slice(Builder *b, const Op *op) {
  Value *source = operand_of(b, op, "source");
  bind_result(
      b, op,
      build_shuffle(b, source, source, covered_lanes(b, op, source_type(op), result_type(op))));
}

static void lower_insert_slice(Builder *b, const Op *op) {
  Value *whole = operand_of(b, op, "dest"), *slice = operand_of(b, op, "valueToStore");
  IntegerList covered = covered_lanes(b, op, result_type(op), source_type(op)), picks = {0};
  for (int i = 0; i < core_lanes(whole->type); i++)
    PUSH(b->arena, &picks, i);
  for (int i = 0; i < covered.count; i++)
    picks.items[covered.items[i]] = picks.count + i;
  bind_result(b, op, pick_lanes(b, whole, slice, picks));
}

// ---- shuffle, which picks along the first dimension. Rank 0 counts as one lane.

static int64_t leading_size(const Type *vector) {
  return vector->rank ? vector->shape[0] : 1;
}

static const Type *with_leading_size(Context *context, const Type *vector, int64_t size) {
  return vector->rank ? vector_with_size(context, vector, 0, size)
                      : type_vector(context, vector->element, 1, &size);
}

void parse_shuffled_type(Parser *parser, DirectiveArgument *arguments) {
  const Type *first = arguments[0].types.items[0];
  int count = arguments[1].attribute->integers.count;
  // Where there is no such type, the verifier says why.
  PUSH(parser_scratch(parser), &arguments[2].types,
       first->kind == TYPE_VECTOR
           ? with_leading_size(parser_context(parser), first, max_i64(count, 1))
           : first);
}

static bool verify_shuffle(Context *context, const Op *op) {
  const Type *first = operand_type(op, "v1"), *second = operand_type(op, "v2");
  if (first->rank != second->rank ||
      with_leading_size(context, first, 1) != with_leading_size(context, second, 1))
    return op_error(context, op, "expected '%s' and '%s' to differ in their first size alone",
                    first->spelling, second->spelling);
  IntegerList picks = op_attribute(op, "mask")->integers;
  if (picks.count == 0)
    return op_error(context, op, "expected at least one position in the mask");
  for (int i = 0; i < picks.count; i++) {
    int64_t pick = picks.items[i];
    if (pick < POISON_PICK || pick - leading_size(first) >= leading_size(second))
      return op_error(context, op, "position %" PRId64 " is in neither '%s' nor '%s'", pick,
                      first->spelling, second->spelling);
  }
  return verify_result_type(context, op, with_leading_size(context, first, picks.count));
}

static void lower_shuffle(Builder *b, const Op *op) {
  Value *first = operand_of(b, op, "v1");
  IntegerList mask = op_attribute(op, "mask")->integers, picks = {0};
  int64_t lanes = core_lanes(first->type) / leading_size(source_type(op));
  for (int i = 0; i < mask.count; i++)
    for (int64_t lane = 0; lane < lanes; lane++) // any subvector will do for poison
      PUSH(b->arena, &picks, max_i64(mask.items[i], 0) * lanes + lane);
  bind_result(b, op, pick_lanes(b, first, operand_of(b, op, "v2"), picks));
}

const OpInfo vector_slice_rows[] = {
    OP(vector, extract_strided_slice,
       "source:nd_vector, offsets:#i64_array, sizes:#i64_array, strides:#i64_array "
       "-> result:nd_vector",
       "$source " FROM_TO, .traits = PURE, .verify = verify_extract_slice,
       .lower = lower_extract_slice),
    OP(vector, insert_strided_slice,
       "valueToStore:nd_vector, dest:T, offsets:#i64_array, strides:#i64_array -> result:T "
       "where T:nd_vector",
       "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)",
       .traits = PURE, .verify = verify_insert_slice, .lower = lower_insert_slice),
    OP(vector, shuffle, "v1:fixed_vector, v2:fixed_vector, mask:#dense_i64 -> vector:nd_vector",
       "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2) "
       "custom<ShuffledType>(ref(type($v1)), ref($mask), type($vector))",
       .traits = PURE, .verify = verify_shuffle, .lower = lower_shuffle),
    {0},
};
