#include "lower/descriptor.h"

#include "core/range.h"
#include "ir/layout.h"

#include <assert.h>

// ---- Parts

enum { PART_ALLOCATED, PART_ALIGNED, PART_HANDLE, FIXED_PARTS };

static const Type *memref_type(const Type *type) {
  return type->kind == TYPE_METADATA ? type->element : type;
}

static Value *static_or_next(Builder *b, int64_t known, Value *const **next) {
  return known == DYNAMIC ? *(*next)++ : build_index(b, known);
}

Descriptor descriptor_from_parts(Builder *b, const Type *memref, ValueList parts) {
  memref = memref_type(memref);
  Descriptor result = {.element = memref->element,
                       .allocated = parts.items[PART_ALLOCATED],
                       .aligned = parts.items[PART_ALIGNED],
                       .handle = parts.items[PART_HANDLE]};
  Value *const *next = parts.items + FIXED_PARTS;
  if (memref->rank == UNRANKED) {
    result.offset = next[0];
    result.dynamic_rank = next[1];
    for (int d = 0; d < MAX_RANK; d++)
      descriptor_append(&result, build_lane(b, next[2], d), build_lane(b, next[3], d));
    return result;
  }
  Strides layout = strides_of(b->context, memref);
  result.rank = memref->rank;
  result.offset = static_or_next(b, layout.offset, &next);
  for (int d = 0; d < memref->rank; d++)
    result.sizes[d] = static_or_next(b, memref->shape[d], &next);
  for (int d = 0; d < memref->rank; d++)
    result.strides[d] = static_or_next(b, layout.strides[d], &next);
  return result;
}

static Value *padded_dimensions(Builder *b, Value *const *dimensions, int rank, int64_t padding) {
  Value *lanes[MAX_RANK];
  for (int d = 0; d < MAX_RANK; d++)
    lanes[d] = d < rank ? dimensions[d] : build_index(b, padding);
  return build_from_elements(b, (ValueList){lanes, MAX_RANK});
}

ValueList descriptor_parts(Builder *b, const Type *memref, const Descriptor *descriptor) {
  memref = memref_type(memref);
  ValueList parts = {0};
  PUSH_ALL(b->arena, &parts,
           VALUES(descriptor->allocated, descriptor->aligned, descriptor->handle));
  if (memref->rank == UNRANKED) {
    PUSH_ALL(b->arena, &parts,
             VALUES(descriptor->offset, descriptor_rank(b, descriptor),
                    padded_dimensions(b, descriptor->sizes, descriptor->rank, 1),
                    padded_dimensions(b, descriptor->strides, descriptor->rank, 0)));
    return parts;
  }
  Strides layout = strides_of(b->context, memref);
  if (layout.offset == DYNAMIC)
    PUSH(b->arena, &parts, descriptor->offset);
  for (int d = 0; d < memref->rank; d++)
    if (memref->shape[d] == DYNAMIC)
      PUSH(b->arena, &parts, descriptor->sizes[d]);
  for (int d = 0; d < memref->rank; d++)
    if (layout.strides[d] == DYNAMIC)
      PUSH(b->arena, &parts, descriptor->strides[d]);
  return parts;
}

Descriptor descriptor_of(Builder *b, const Value *memref) {
  return descriptor_from_parts(b, memref->type, parts_of(b, memref));
}

void bind_descriptor(Builder *b, const Value *memref, const Descriptor *descriptor) {
  bind_parts(b, memref, descriptor_parts(b, memref->type, descriptor));
}

// ---- Arithmetic

Descriptor descriptor_at_origin(const Descriptor *source) {
  return (Descriptor){.element = source->element,
                      .allocated = source->allocated,
                      .aligned = source->aligned,
                      .handle = source->handle,
                      .offset = source->offset};
}

void descriptor_append(Descriptor *descriptor, Value *size, Value *stride) {
  assert(descriptor->rank < MAX_RANK);
  descriptor->sizes[descriptor->rank] = size;
  descriptor->strides[descriptor->rank++] = stride;
}

void descriptor_make_row_major(Builder *b, Descriptor *descriptor) {
  Value *stride = build_index(b, 1);
  for (int d = descriptor->rank - 1; d >= 0; d--) {
    descriptor->strides[d] = stride;
    stride = build_mul(b, stride, descriptor->sizes[d]);
  }
}

Value *descriptor_rank(Builder *b, const Descriptor *descriptor) {
  return descriptor->dynamic_rank ? descriptor->dynamic_rank : build_index(b, descriptor->rank);
}

int descriptor_rank_bound(const Descriptor *descriptor) {
  const Value *rank = descriptor->dynamic_rank;
  return rank && is_within(rank, 0, MAX_RANK) ? (int)rank->range.max : descriptor->rank;
}

Value *descriptor_element_count(Builder *b, const Descriptor *descriptor) {
  Value *count = build_index(b, 1);
  for (int d = 0; d < descriptor->rank; d++)
    count = build_mul(b, count, descriptor->sizes[d]);
  return count;
}

static Value *in_bytes(Builder *b, const Descriptor *descriptor, Value *elements) {
  return build_binary_with(b, CORE_MULI, elements, layout_size(descriptor->element));
}

Value *descriptor_first(Builder *b, const Descriptor *descriptor) {
  return build_ptr_add(b, descriptor->aligned, in_bytes(b, descriptor, descriptor->offset));
}

void descriptor_publish(Builder *b, const Descriptor *descriptor, bool stored) {
  build_service(b, SERVICE_PUBLISH,
                VALUES(descriptor->allocated, descriptor->handle, build_index(b, stored)));
}

Value *descriptor_expose(Builder *b, const Descriptor *descriptor) {
  if (!is_constant(descriptor->handle, HANDLE_UNKNOWN)) {
    descriptor_publish(b, descriptor, false);
    hoist_last_op(b);
  }
  return descriptor->aligned;
}

// Whether a dimension's reach, in elements, is so small that no sum of such reaches can wrap.
static Value *is_modest(Builder *b, Value *last, Value *stride, int64_t element_bytes) {
  int64_t limit = ((int64_t)1 << 56) / max_i64(element_bytes, 1);
  if (cannot_wrap(CORE_MULI, last, stride) && is_within(build_mul(b, last, stride), -limit, limit))
    return build_bool(b, true);
  Value *reach = build_mul(b, build_resize(b, last, 128, true), build_resize(b, stride, 128, true));
  return build_compare_with(b, ULE, build_binary_with(b, CORE_ADDI, reach, limit), 2 * limit);
}

Value *descriptor_fit(Builder *b, const Descriptor *view) {
  Value *below = build_index(b, 0), *above = build_index(b, 1), *modest = build_bool(b, true);
  for (int d = 0; d < descriptor_rank_bound(view); d++) {
    Value *last = build_binary_with(b, CORE_ADDI, view->sizes[d], -1);
    Value *reach = build_mul(b, last, view->strides[d]);
    below = build_add(b, below, build_binary_with(b, CORE_MINSI, reach, 0));
    above = build_add(b, above, build_binary_with(b, CORE_MAXSI, reach, 0));
    modest = build_and(b, modest, is_modest(b, last, view->strides[d], layout_size(view->element)));
  }
  Value *first = descriptor_first(b, view);
  Value *high = build_ptr_add(b, first, in_bytes(b, view, above));
  // A span that ends at null fits nothing.
  return build_fit(b, view->handle, build_ptr_add(b, first, in_bytes(b, view, below)),
                   build_select(b, modest, high, build_zero(b, b->pointer)));
}

// ---- Access

// Sizes are never negative, so one unsigned comparison checks both ends.
void check_index(Builder *b, Value *index, Value *size, int dimension) {
  Value *inside = build_compare(b, ULT, index, size);
  if (!is_constant(inside, true))
    build_check(b, inside, FAULT_OUT_OF_BOUNDS,
                arena_format(b->arena, "index {} in dimension %d of size {}", dimension),
                VALUES(index, size));
}

Access descriptor_access(Builder *b, const Descriptor *descriptor, ValueList indices) {
  Access access = {.base = descriptor_first(b, descriptor), .handle = descriptor->handle};
  for (int d = 0; d < indices.count; d++)
    PUSH_ALL(b->arena, &access.subscripts,
             VALUES(indices.items[d], in_bytes(b, descriptor, descriptor->strides[d])));
  return access;
}

Access checked_access(Builder *b, const Descriptor *descriptor, ValueList indices) {
  for (int d = 0; d < indices.count; d++)
    check_index(b, indices.items[d], descriptor->sizes[d], d);
  return descriptor_access(b, descriptor, indices);
}

static Value *checked_handle(Builder *b, const Descriptor *view) {
  return b->unchecked ? build_index(b, HANDLE_UNKNOWN) : view->handle;
}

void check_view(Builder *b, const Descriptor *view, bool write) {
  if (is_constant(checked_handle(b, view), HANDLE_UNKNOWN))
    return;
  ValueList words = VALUES(descriptor_first(b, view), view->handle, build_index(b, write),
                           build_index(b, layout_size(view->element)), descriptor_rank(b, view));
  for (int d = 0; d < descriptor_rank_bound(view); d++)
    PUSH_ALL(b->arena, &words, VALUES(view->sizes[d], view->strides[d]));
  build_service(b, SERVICE_CHECK_VIEW, words);
}

void lower_copy(Builder *b, const Descriptor *source, const Descriptor *target) {
  const Descriptor *shape =
      descriptor_rank_bound(source) < descriptor_rank_bound(target) ? source : target;
  ValueList words = VALUES(descriptor_first(b, source), checked_handle(b, source),
                           descriptor_first(b, target), checked_handle(b, target),
                           build_index(b, layout_size(source->element)), descriptor_rank(b, shape));
  for (int d = 0; d < descriptor_rank_bound(shape); d++)
    PUSH_ALL(b->arena, &words, VALUES(shape->sizes[d], source->strides[d], target->strides[d]));
  build_service(b, SERVICE_COPY, words);
}
