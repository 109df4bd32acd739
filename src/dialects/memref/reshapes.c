// Views that regroup dimensions, and keep the elements in their row-major order.
//
// expand_shape and collapse_shape are each other's inverse: a reassociation such as [[0, 1], [2]]
// ties each dimension of the collapsed side to a group of adjacent ones on the expanded side. To
// split a dimension is always possible, but to join several needs them to be contiguous, which
// often only their run-time strides can tell.
#include "dialects/memref/memref.h"

#include "ir/spelling.h"

// The expanded dimensions from `first` up to, but not including, `end`.
typedef struct {
  int first, end;
} Group;

static Group group_of(const Op *op, int collapsed_dimension) {
  AttributeList members =
      op_attribute(op, "reassociation")->items.items[collapsed_dimension]->items;
  int first = (int)attribute_integer(members.items[0]);
  return (Group){first, first + members.count};
}

// ---- Verifying

// Whether the groups are not empty, and together count from 0 up to the rank.
static bool partitions(AttributeList groups, int rank) {
  int next = 0;
  for (int g = 0; g < groups.count; g++) {
    AttributeList members = groups.items[g]->items;
    if (members.count == 0)
      return false;
    for (int i = 0; i < members.count; i++)
      if (attribute_integer(members.items[i]) != next++)
        return false;
  }
  return next == rank;
}

// The size that a group collapses to. It is dynamic if any member is, even beside a 0.
static int64_t group_size(const Type *expanded, Group group) {
  int64_t size = 1;
  for (int d = group.first; d < group.end; d++) {
    if (expanded->shape[d] == DYNAMIC)
      return DYNAMIC;
    size = static_multiply(size, expanded->shape[d]);
  }
  return size;
}

static bool verify_groups(Context *context, const Op *op, const Type *collapsed,
                          const Type *expanded) {
  const Attribute *groups = op_attribute(op, "reassociation");
  if (groups->items.count != collapsed->rank)
    return op_error(context, op, "expected a group for each of the %d dimensions of '%s', found %d",
                    collapsed->rank, collapsed->spelling, groups->items.count);
  if (collapsed->rank == 0)
    return type_element_count(expanded) == 1 ||
           op_error(context, op, "expected only sizes of 1 opposite a memref of rank 0, found '%s'",
                    expanded->spelling);
  if (!partitions(groups->items, expanded->rank))
    return op_error(context, op,
                    "expected groups that list each dimension of '%s' in order, found %s",
                    expanded->spelling, attribute_spelling(context, groups));

  for (int d = 0; d < collapsed->rank; d++) {
    int64_t size = group_size(expanded, group_of(op, d));
    if (size != collapsed->shape[d])
      return op_error(context, op, "group %d of '%s' has size %s, but dimension %d of '%s' has %s",
                      d, expanded->spelling, extent_spelling(context, size), d, collapsed->spelling,
                      extent_spelling(context, collapsed->shape[d]));
  }
  return true;
}

// A source with the identity layout gives a result with no layout.
static bool verify_result_layout(Context *context, const Op *op, const Strides *layout) {
  const Type *source = source_type(op), *result = result_type(op);
  return verify_result_type(context, op,
                            view_type(context, source, result->rank, result->shape,
                                      has_identity_map(source) ? NULL : layout));
}

static bool verify_output_shape(Context *context, const Op *op) {
  const Type *result = result_type(op);
  if (!verify_mixed_list(context, op, "static_output_shape", "output_shape", result->rank))
    return false;
  const int64_t *stated = op_attribute(op, "static_output_shape")->integers.items;
  for (int d = 0; d < result->rank; d++)
    if (result->shape[d] != DYNAMIC && result->shape[d] != stated[d])
      return op_error(context, op, "expected size %s in dimension %d of the output shape, found %s",
                      extent_spelling(context, result->shape[d]), d,
                      extent_spelling(context, stated[d]));
  return true;
}

static bool verify_expand_shape(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (!verify_groups(context, op, source, result) || !verify_output_shape(context, op))
    return false;

  Strides from = strides_of(context, source);
  Strides to = {from.offset, NEW_ARRAY(&context->arena, int64_t, result->rank)};
  for (int d = 0; d < result->rank; d++)
    to.strides[d] = 1; // which stays if the source has rank 0
  for (int g = 0; g < source->rank; g++) {
    Group group = group_of(op, g);
    int64_t stride = from.strides[g];
    for (int d = group.end - 1; d >= group.first; d--) {
      to.strides[d] = stride;
      stride = static_multiply(stride, result->shape[d]);
    }
  }
  return verify_result_layout(context, op, &to);
}

// A group moves by the stride of its innermost dimension that is not of size 1. A dynamic size may
// turn out to be 1, and then leaves open which dimension that is.
static int64_t static_group_stride(const Type *source, const int64_t *strides, Group group) {
  int d = group.end - 1;
  while (d > group.first && source->shape[d] == 1)
    d--;
  return d > group.first && source->shape[d] == DYNAMIC ? DYNAMIC : strides[d];
}

static bool verify_contiguous(Context *context, const Op *op, const int64_t *strides, Group group,
                              int64_t stride) {
  const Type *source = source_type(op);
  for (int d = group.end - 1; d >= group.first; d--) {
    if (source->shape[d] != 1 && !may_be_equal(strides[d], stride))
      return op_error(context, op,
                      "cannot collapse dimensions that are not contiguous: expected stride %s in "
                      "dimension %d of '%s', found %s",
                      extent_spelling(context, stride), d, source->spelling,
                      extent_spelling(context, strides[d]));
    stride = static_multiply(stride, source->shape[d]);
  }
  return true;
}

static bool verify_collapse_shape(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (!verify_groups(context, op, result, source))
    return false;

  Strides from = strides_of(context, source);
  Strides to = {from.offset, NEW_ARRAY(&context->arena, int64_t, result->rank)};
  for (int g = 0; g < result->rank; g++) {
    to.strides[g] = static_group_stride(source, from.strides, group_of(op, g));
    if (!verify_contiguous(context, op, from.strides, group_of(op, g), to.strides[g]))
      return false;
  }
  return verify_result_layout(context, op, &to);
}

static bool verify_reshape(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  const Type *shape = op_operand(op, "shape")->type;
  if (!verify_same_element(context, op, source, result) ||
      !verify_identity_map(context, op, source) || !verify_identity_map(context, op, result))
    return false;
  return result->rank == UNRANKED || result->rank == shape->shape[0] ||
         op_error(context, op, "expected a shape of length %d, the rank of '%s', found '%s'",
                  result->rank, result->spelling, shape->spelling);
}

// ---- Lowering

// stride'[d] = stride[g] * product(size'[e]), over the dimensions e after d in its group g
static void lower_expand_shape(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Descriptor view = descriptor_at_origin(&source);
  ValueList sizes = mixed_values(b, op, "static_output_shape", "output_shape");
  for (int d = 0; d < sizes.count; d++) {
    check_size(b, sizes.items[d], d);
    descriptor_append(&view, sizes.items[d], build_index(b, 1));
  }

  for (int g = 0; g < source.rank; g++) {
    Group group = group_of(op, g);
    Value *count = saturating_count(b, &view, group.first, group.end);
    build_check(b, build_compare(b, EQ, count, source.sizes[g]), FAULT_SHAPE_MISMATCH,
                "cannot expand dimension {} of size {} into {} elements",
                VALUES(build_index(b, g), source.sizes[g], count));
    Value *stride = source.strides[g];
    for (int d = group.end - 1; d >= group.first; d--) {
      view.strides[d] = stride;
      stride = build_mul(b, stride, view.sizes[d]);
    }
  }
  bind_descriptor(b, op_result(op, 0), &view);
}

// As `static_group_stride`, now that the sizes are known.
static Value *group_stride(Builder *b, const Descriptor *source, Group group) {
  Value *stride = source->strides[group.first];
  for (int d = group.first + 1; d < group.end; d++)
    stride =
        build_select(b, build_compare_with(b, EQ, source->sizes[d], 1), stride, source->strides[d]);
  return stride;
}

// Returns the number of elements in a group, after checking that they lie `stride` apart.
static Value *join_dimensions(Builder *b, const Descriptor *source, Group group, Value *stride) {
  Value *empty = has_no_elements(b, source), *count = build_index(b, 1);
  for (int d = group.end - 1; d >= group.first; d--) {
    Value *wanted = build_mul(b, count, stride), *found = source->strides[d];
    Value *unused = build_or(b, empty, build_compare_with(b, EQ, source->sizes[d], 1));
    build_check(b, build_or(b, build_compare(b, EQ, found, wanted), unused), FAULT_SHAPE_MISMATCH,
                "the elements are not contiguous: expected stride {} in dimension {}, found {}",
                VALUES(wanted, build_index(b, d), found));
    count = build_mul(b, count, source->sizes[d]);
  }
  return count;
}

static void lower_collapse_shape(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Descriptor view = descriptor_at_origin(&source);
  const int64_t *promised = strides_of(b->context, result_type(op)).strides;
  for (int g = 0; g < result_type(op)->rank; g++) {
    Group group = group_of(op, g);
    Value *stride =
        promised[g] == DYNAMIC ? group_stride(b, &source, group) : build_index(b, promised[g]);
    descriptor_append(&view, join_dimensions(b, &source, group, stride), stride);
  }
  bind_descriptor(b, op_result(op, 0), &view);
}

static Value *load_size(Builder *b, const Descriptor *shape, Value *dimension) {
  ValueList entry = load_parts(b, shape->element, descriptor_access(b, shape, VALUES(dimension)));
  return build_resize(b, entry.items[0], 64, true);
}

// Reads a shape whose length is known only at run time into a vector, padded with sizes of 1.
static Value *load_unranked_sizes(Builder *b, const Descriptor *shape) {
  Value *rank = shape->sizes[0];
  build_check(b, build_compare_with(b, ULE, rank, MAX_RANK), FAULT_SHAPE_MISMATCH,
              "rank {} is above the limit of {}", VALUES(rank, build_index(b, MAX_RANK)));
  Value *ones = build_integer(b, core_vector(b->context, b->i64, MAX_RANK), 1);
  Loop loop = open_for(b, build_index(b, 0), build_binary_with(b, CORE_MINUI, rank, MAX_RANK),
                       VALUES(ones));
  Value *sizes =
      build_insert(b, loop.carried.items[0], loop.index, load_size(b, shape, loop.index));
  return close_for(b, loop, VALUES(sizes)).items[0];
}

// Gives `view` the sizes that the memref `shape` holds now, in row-major order.
static void take_stored_shape(Builder *b, const Descriptor *shape, int rank, Descriptor *view) {
  Value *lanes = rank == UNRANKED ? load_unranked_sizes(b, shape) : NULL;
  view->rank = lanes ? MAX_RANK : rank;
  for (int d = 0; d < view->rank; d++) {
    view->sizes[d] = lanes ? build_lane(b, lanes, d) : load_size(b, shape, build_index(b, d));
    check_size(b, view->sizes[d], d);
  }
  descriptor_make_row_major(b, view);
  if (!lanes)
    return;
  view->dynamic_rank = shape->sizes[0];
  for (int d = 0; d < MAX_RANK; d++)
    view->strides[d] = build_select(b, build_compare_with(b, SGT, view->dynamic_rank, d),
                                    view->strides[d], build_index(b, 0));
}

static void lower_reshape(Builder *b, const Op *op) {
  const Type *result = result_type(op);
  Descriptor source = source_descriptor(b, op), shape = descriptor_of(b, op_operand(op, "shape"));
  Descriptor view = descriptor_at_origin(&source);
  take_stored_shape(b, &shape, result->rank, &view);

  Value *available = join_dimensions(b, &source, (Group){0, source.rank}, build_index(b, 1));
  Value *count = saturating_count(b, &view, 0, view.rank);
  build_check(b, build_compare(b, EQ, count, available), FAULT_SHAPE_MISMATCH,
              "cannot reshape {} elements into {}", VALUES(available, count));
  if (result->rank != UNRANKED)
    check_against_type(b, &view, result, FAULT_SHAPE_MISMATCH);
  bind_descriptor(b, op_result(op, 0), &view);
}

const OpInfo memref_reshape_rows[] = {
    OP(memref, expand_shape,
       "src:strided_memref, reassociation:#reassociation, output_shape:index*, "
       "static_output_shape:#dense_i64 -> result:strided_memref",
       "$src $reassociation `output_shape` "
       "custom<DynamicIndexList>($output_shape, $static_output_shape) "
       "attr-dict `:` type($src) `into` type($result)",
       .traits = PURE, .verify = verify_expand_shape, .lower = lower_expand_shape),
    OP(memref, collapse_shape,
       "src:strided_memref, reassociation:#reassociation -> result:strided_memref",
       "$src $reassociation attr-dict `:` type($src) `into` type($result)", .traits = PURE,
       .verify = verify_collapse_shape, .lower = lower_collapse_shape),
    OP(memref, reshape, "source:any_memref, shape:shape_memref -> result:any_memref",
       "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)", .traits = PURE,
       .verify = verify_reshape, .lower = lower_reshape),
    {0},
};
