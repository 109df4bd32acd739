// Lowers memref views to arithmetic on descriptors.
//
// Element (i, j) of a memref lives at aligned[offset + i * strides[0] + j * strides[1]], so a view
// moves no data: it only computes another offset, sizes and strides. The verifier does that
// arithmetic on types, where a `?` spreads, and the lowering on values, where constants fold.
//
// A view that is checked to lie inside its source keeps the source's handle. Only reinterpret_cast
// may reach further, and has its handle fitted to the allocation anew.
#include "dialects/memref/memref.h"

#include "ir/spelling.h"

#include <inttypes.h>

// ---- The lists of offsets, sizes and strides that subview and reinterpret_cast take

typedef struct {
  const int64_t *offsets, *sizes, *strides;
} StaticLists;

typedef struct {
  Value **offsets, **sizes, **strides;
} Lists;

static StaticLists static_lists_of(const Op *op) {
  return (StaticLists){op_attribute(op, "static_offsets")->integers.items,
                       op_attribute(op, "static_sizes")->integers.items,
                       op_attribute(op, "static_strides")->integers.items};
}

static Lists lists_of(Builder *b, const Op *op) {
  return (Lists){mixed_values(b, op, "static_offsets", "offsets").items,
                 mixed_values(b, op, "static_sizes", "sizes").items,
                 mixed_values(b, op, "static_strides", "strides").items};
}

static bool verify_not_negative(Context *context, const Op *op, const char *what,
                                const int64_t *entries, int count) {
  for (int i = 0; i < count; i++)
    if (entries[i] < 0 && entries[i] != DYNAMIC)
      return op_error(context, op, "expected %s of at least 0, found %" PRId64, what, entries[i]);
  return true;
}

static bool verify_lists(Context *context, const Op *op, int offset_count, int rank) {
  StaticLists lists = static_lists_of(op);
  return verify_mixed_list(context, op, "static_offsets", "offsets", offset_count) &&
         verify_mixed_list(context, op, "static_sizes", "sizes", rank) &&
         verify_mixed_list(context, op, "static_strides", "strides", rank) &&
         verify_not_negative(context, op, "offsets", lists.offsets, offset_count) &&
         verify_not_negative(context, op, "sizes", lists.sizes, rank);
}

// Whether two strided types have the same fields, however their layouts are written.
static bool same_view(Context *context, const Type *a, const Type *b) {
  Strides a_layout = strides_of(context, a), b_layout = strides_of(context, b);
  return view_type(context, a, a->rank, a->shape, &a_layout) ==
         view_type(context, b, b->rank, b->shape, &b_layout);
}

// ---- subview

// The type that a subview has before any dimension is dropped.
static const Type *unreduced_type(Context *context, const Op *op) {
  const Type *source = source_type(op);
  StaticLists slices = static_lists_of(op);
  Strides layout = strides_of(context, source);
  for (int d = 0; d < source->rank; d++) {
    int64_t stride = layout.strides[d];
    layout.offset = static_add(layout.offset, static_multiply(slices.offsets[d], stride));
    layout.strides[d] = static_multiply(slices.strides[d], stride);
  }
  return view_type(context, source, source->rank, slices.sizes, &layout);
}

// Which dimensions of `full` have to go to leave `reduced`; NULL if no choice of unit dimensions
// does. Among several of size 1 the strides decide, and where they do not, the outermost go.
static bool *dropped_dimensions(Context *context, const Type *full, const Type *reduced,
                                bool compare_strides) {
  const int64_t *full_strides = strides_of(context, full).strides;
  const int64_t *reduced_strides = strides_of(context, reduced).strides;
  bool *dropped = NEW_ARRAY(&context->arena, bool, full->rank);
  int next = reduced->rank - 1;
  for (int d = full->rank - 1; d >= 0; d--) {
    if (next >= 0 && full->shape[d] == reduced->shape[next] &&
        (!compare_strides || full_strides[d] == reduced_strides[next]))
      next--;
    else if (full->shape[d] == 1)
      dropped[d] = true;
    else
      return NULL;
  }
  return next < 0 ? dropped : NULL;
}

static const Type *without_dimensions(Context *context, const Type *full, const bool *dropped) {
  Strides layout = strides_of(context, full);
  IntegerList shape = {0};
  for (int d = 0; d < full->rank; d++)
    if (!dropped[d]) {
      layout.strides[shape.count] = layout.strides[d];
      PUSH(&context->arena, &shape, full->shape[d]);
    }
  return view_type(context, full, shape.count, shape.items, &layout);
}

static bool verify_subview_type(Context *context, const Op *op) {
  const Type *full = unreduced_type(context, op), *result = result_type(op);
  const bool *dropped = dropped_dimensions(context, full, result, true);
  // Where only the strides are wrong, the type to show has the rank that the user had in mind.
  if (!dropped)
    dropped = dropped_dimensions(context, full, result, false);
  if (!dropped) {
    verify_result_type(context, op, full);
    return result->rank < full->rank &&
           diag_note(&context->diag, op->location, "only dimensions of size 1 can be dropped");
  }
  const Type *expected = without_dimensions(context, full, dropped);
  return same_view(context, expected, result) || verify_result_type(context, op, expected);
}

static bool verify_static_bounds(Context *context, const Op *op) {
  const Type *source = source_type(op);
  StaticLists slices = static_lists_of(op);
  for (int d = 0; d < source->rank; d++) {
    int64_t start = slices.offsets[d];
    int64_t span = static_multiply(static_add(slices.sizes[d], -1), slices.strides[d]);
    int64_t furthest = max_i64(start, static_add(start, span)); // DYNAMIC is below every index
    if (source->shape[d] != DYNAMIC && furthest >= source->shape[d])
      return op_error(context, op,
                      "the slice reaches index %" PRId64 " in dimension %d of size %" PRId64,
                      furthest, d, source->shape[d]);
  }
  return true;
}

static bool verify_subview(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  return verify_lists(context, op, source->rank, source->rank) &&
         verify_same_space(context, op, source, result) && verify_strided(context, op, source) &&
         verify_strided(context, op, result) && verify_subview_type(context, op) &&
         verify_static_bounds(context, op);
}

// The indices start, start + step, ... of one dimension.
typedef struct {
  Value *start, *size, *step;
} Slice;

// Whether a slice stays within 0 <= index < limit. An empty one may start at the limit. The answer
// is a conjunction of comparisons, the form that the optimiser can decide for a whole loop at once.
static Value *slice_fits(Builder *b, Slice slice, Value *limit) {
  if (is_constant(slice.step, 1))
    return build_and(b, build_compare(b, ULE, slice.start, limit),
                     build_compare(b, ULE, build_add(b, slice.start, slice.size), limit));

  Value *any = build_binary_with(b, CORE_MINSI, slice.size, 1);
  Value *end = build_add(b, limit, build_sub(b, build_index(b, 1), any));
  Value *steps = build_sub(b, slice.size, any);
  Value *last = build_add(b, slice.start, build_mul(b, steps, slice.step));
  // `last` can be trusted only if it did not wrap on the way.
  Value *backward = build_sub(b, build_index(b, 0), slice.step);
  Value *span = saturating_mul(b, steps, build_binary(b, CORE_MAXSI, slice.step, backward));
  Value *ends_fit =
      build_and(b, build_compare(b, ULT, slice.start, end), build_compare(b, ULT, last, end));
  return build_and(b, ends_fit, build_compare(b, ULT, span, end));
}

static void check_slice(Builder *b, Slice slice, Value *limit, int dimension) {
  check_size(b, slice.size, dimension);
  const char *message = arena_format(
      b->arena, "slice of size {} from index {} with step {} in dimension %d of size {}",
      dimension);
  build_check(b, slice_fits(b, slice, limit), FAULT_OUT_OF_BOUNDS, message,
              VALUES(slice.size, slice.start, slice.step, limit));
}

// offset' = offset + sum(start[d] * stride[d])      stride'[d] = step[d] * stride[d]
static void lower_subview(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Descriptor view = descriptor_at_origin(&source);
  Lists lists = lists_of(b, op);
  const bool *dropped =
      dropped_dimensions(b->context, unreduced_type(b->context, op), result_type(op), true);

  for (int d = 0; d < source.rank; d++) {
    Slice slice = {lists.offsets[d], lists.sizes[d], lists.strides[d]};
    Value *stride = source.strides[d];
    check_slice(b, slice, source.sizes[d], d);
    // A dimension dropped by rank reduction still moves the origin.
    view.offset = build_add(b, view.offset, build_mul(b, slice.start, stride));
    if (!dropped[d])
      descriptor_append(&view, slice.size, build_mul(b, slice.step, stride));
  }
  bind_descriptor(b, op_result(op, 0), &view);
}

static ValueList explain_subview(Builder *b, const Op *op, Text *working) {
  Descriptor source = source_descriptor(b, op), view = descriptor_of(b, op_result(op, 0));
  Lists lists = lists_of(b, op);
  const bool *dropped =
      dropped_dimensions(b->context, unreduced_type(b->context, op), result_type(op), true);
  ValueList values = {0};
  text_append(working, "offset = source offset + starts x source strides = {}");
  PUSH(b->arena, &values, source.offset);
  for (int d = 0; d < source.rank; d++) {
    text_append(working, " + {} x {}");
    PUSH_ALL(b->arena, &values, VALUES(lists.offsets[d], source.strides[d]));
  }
  text_append(working, " = {}\n");
  PUSH(b->arena, &values, view.offset);
  for (int d = 0, kept = 0; d < source.rank; d++) {
    if (dropped[d]) {
      text_format(working, "dimension %d of the source is dropped\n", d);
      continue;
    }
    text_format(working, "stride %d = step x source stride %d = {} x {} = {}\n", kept, d);
    PUSH_ALL(b->arena, &values, VALUES(lists.strides[d], source.strides[d], view.strides[kept]));
    kept++;
  }
  return values;
}

// ---- reinterpret_cast

// A result type may forget what the op states, but cannot claim more.
static bool admits(int64_t in_type, int64_t stated) {
  return in_type == DYNAMIC || in_type == stated;
}

static bool verify_reinterpret_cast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (!verify_lists(context, op, 1, result->rank) ||
      !verify_same_element(context, op, source, result) ||
      !verify_same_space(context, op, source, result))
    return false;

  StaticLists stated = static_lists_of(op);
  Strides layout = strides_of(context, result);
  bool admitted = admits(layout.offset, stated.offsets[0]);
  layout.offset = stated.offsets[0];
  for (int d = 0; d < result->rank; d++) {
    admitted &= admits(result->shape[d], stated.sizes[d]);
    admitted &= admits(layout.strides[d], stated.strides[d]);
    layout.strides[d] = stated.strides[d];
  }
  return admitted ||
         verify_result_type(context, op,
                            view_type(context, source, result->rank, stated.sizes, &layout));
}

// Only the two pointers of the source matter, so a base buffer can stand aside for the memref that
// it was extracted from, whose fields are known to suit its handle.
static const Value *behind_base_buffer(const Value *memref) {
  return op_is(memref->op, "memref.extract_strided_metadata") ? memref->op->operands.items[0]
                                                              : memref;
}

static bool same_fields(const Descriptor *a, const Descriptor *b) {
  bool same = !a->dynamic_rank && a->rank == b->rank && a->offset == b->offset;
  for (int d = 0; same && d < a->rank; d++)
    same = a->sizes[d] == b->sizes[d] && a->strides[d] == b->strides[d];
  return same;
}

// The view may hang over the ends of its allocation, as long as no access does.
static void lower_reinterpret_cast(Builder *b, const Op *op) {
  Descriptor source = descriptor_of(b, behind_base_buffer(op_operand(op, "source")));
  Descriptor view = descriptor_at_origin(&source);
  Lists lists = lists_of(b, op);

  view.offset = lists.offsets[0];
  for (int d = 0; d < result_type(op)->rank; d++)
    descriptor_append(&view, lists.sizes[d], lists.strides[d]);

  if (!same_fields(&source, &view)) {
    for (int d = 0; d < view.rank; d++)
      check_size(b, view.sizes[d], d);
    view.handle = descriptor_fit(b, &view);
  }
  bind_descriptor(b, op_result(op, 0), &view);
}

static ValueList explain_reinterpret_cast(Builder *b, const Op *op, Text *working) {
  text_append(working, "offset = {}, from the start of the buffer: the source's offset, {}, is "
                       "dropped\nsizes and strides are as stated, whatever the source's\n");
  ValueList values = VALUES(lists_of(b, op).offsets[0], source_descriptor(b, op).offset);
  return COPY_LIST(b->arena, values);
}

// ---- transpose

// The source's dimension that becomes dimension `d`.
static int permuted(const Op *op, int d) {
  return (int)op_attribute(op, "permutation")->map.results.items[d]->value;
}

static bool verify_transpose(Context *context, const Op *op) {
  const Type *source = source_type(op);
  const Attribute *permutation = op_attribute(op, "permutation");
  if (!affine_is_permutation(&permutation->map) || permutation->map.dimension_count != source->rank)
    return op_error(context, op, "expected a permutation of the %d dimensions of '%s', found %s",
                    source->rank, source->spelling, attribute_spelling(context, permutation));

  Strides from = strides_of(context, source), to = strides_of(context, source);
  int64_t *shape = NEW_ARRAY(&context->arena, int64_t, source->rank);
  for (int d = 0; d < source->rank; d++) {
    shape[d] = source->shape[permuted(op, d)];
    to.strides[d] = from.strides[permuted(op, d)];
  }
  const Type *expected = view_type(context, source, source->rank, shape, &to);
  return same_view(context, expected, result_type(op)) || verify_result_type(context, op, expected);
}

static void lower_transpose(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Descriptor view = descriptor_at_origin(&source);
  for (int d = 0; d < source.rank; d++)
    descriptor_append(&view, source.sizes[permuted(op, d)], source.strides[permuted(op, d)]);
  bind_descriptor(b, op_result(op, 0), &view);
}

// ---- view

static bool verify_view(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (source->rank != 1 || !type_is_integer(source->element, 8))
    return op_error(context, op, "expected a buffer of i8 with one dimension, found '%s'",
                    source->spelling);
  return verify_identity_map(context, op, source) && verify_identity_map(context, op, result) &&
         verify_same_space(context, op, source, result) &&
         verify_dynamic_sizes(context, op, "sizes");
}

// An offset counts whole elements and the shift need not, so it is the aligned pointer that moves.
static void lower_view(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Descriptor view = descriptor_at_origin(&source);
  Value *bytes = take_result_shape(b, op, op_operands(op, "sizes"), &view);
  Value *shift = operand_of(b, op, "byte_shift"), *limit = source.sizes[0];

  Value *fits = build_and(b, build_compare(b, ULE, bytes, limit),
                          slice_fits(b, (Slice){shift, bytes, build_index(b, 1)}, limit));
  build_check(b, fits, FAULT_OUT_OF_BOUNDS, "view of {} bytes from byte {} of a buffer of {}",
              VALUES(bytes, shift, limit));
  view.aligned = build_ptr_add(b, source.aligned, shift);
  bind_descriptor(b, op_result(op, 0), &view);
}

#define LIST_FIELDS                                                                                \
  "offsets:index*, sizes:index*, strides:index*, static_offsets:#dense_i64, "                      \
  "static_sizes:#dense_i64, static_strides:#dense_i64"

const OpInfo memref_view_rows[] = {
    OP(memref, subview, "source:memref, " LIST_FIELDS " -> result:memref",
       "$source `` custom<DynamicIndexList>($offsets, $static_offsets) "
       "custom<DynamicIndexList>($sizes, $static_sizes) "
       "custom<DynamicIndexList>($strides, $static_strides) " FROM_TO,
       .traits = PURE, .verify = verify_subview, .lower = lower_subview,
       .explain = explain_subview),
    OP(memref, reinterpret_cast, "source:any_memref, " LIST_FIELDS " -> result:strided_memref",
       "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `,` "
       "`sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `,` "
       "`strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) " FROM_TO,
       .traits = PURE, .verify = verify_reinterpret_cast, .lower = lower_reinterpret_cast,
       .explain = explain_reinterpret_cast),
    OP(memref, transpose, "in:strided_memref, permutation:#bare_map -> result:strided_memref",
       "$in $permutation attr-dict `:` type($in) `to` type($result)", .traits = PURE,
       .verify = verify_transpose, .lower = lower_transpose),
    OP(memref, view, "source:memref, byte_shift:index, sizes:index* -> result:memref",
       "$source `[` $byte_shift `]` `` `[` $sizes `]` " FROM_TO, .traits = PURE,
       .verify = verify_view, .lower = lower_view),
    {0},
};
