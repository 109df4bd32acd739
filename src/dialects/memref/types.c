// What the verifiers of several families ask of memref types.
#include "dialects/memref/memref.h"

#include <inttypes.h>

bool has_identity_map(const Type *memref) {
  const Attribute *layout = memref->layout;
  return !layout || (layout->kind == ATTRIBUTE_STRIDED && memref->rank == 1 &&
                     layout->offset == 0 && layout->integers.items[0] == 1);
}

const Type *view_type(Context *context, const Type *source, int rank, const int64_t *shape,
                      const Strides *layout) {
  const Attribute *strided =
      layout ? attribute_strided(context, layout->offset, (IntegerList){layout->strides, rank})
             : NULL;
  return type_memref(context, source->element, rank, shape, strided, source->memory_space);
}

const char *extent_spelling(Context *context, int64_t extent) {
  return extent == DYNAMIC ? "?" : arena_format(&context->arena, "%" PRId64, extent);
}

bool verify_same_space(Context *context, const Op *op, const Type *a, const Type *b) {
  if (a->memory_space == b->memory_space)
    return true;
  reject_difference(context, op, "memory space", a, b);
  return diag_note(&context->diag, op->location, "memref.memory_space_cast changes a memory space");
}

bool verify_shapes_may_agree(Context *context, const Op *op, const Type *a, const Type *b) {
  if (a->rank == UNRANKED || b->rank == UNRANKED)
    return true;
  if (a->rank != b->rank)
    return reject_difference(context, op, "rank", a, b);
  for (int d = 0; d < a->rank; d++)
    if (!may_be_equal(a->shape[d], b->shape[d]))
      return reject_difference(context, op,
                               arena_format(&context->arena, "size of dimension %d", d), a, b);
  return true;
}

bool verify_strided(Context *context, const Op *op, const Type *memref) {
  Strides layout;
  return layout_strides(context, memref, &layout) ||
         op_error(context, op, "expected a layout that strides can express, found '%s'",
                  memref->spelling);
}

bool verify_identity_map(Context *context, const Op *op, const Type *memref) {
  return has_identity_map(memref) ||
         op_error(context, op, "expected the identity layout, found '%s'", memref->spelling);
}

bool verify_dynamic_sizes(Context *context, const Op *op, const char *field) {
  int wanted = type_dynamic_size_count(result_type(op));
  int given = op_operands(op, field).count;
  return given == wanted ||
         op_error(context, op, "expected %d size operand%s, one for each '?' in '%s', found %d",
                  wanted, wanted == 1 ? "" : "s", result_type(op)->spelling, given);
}

bool verify_element_access(Context *context, const Op *op) {
  return verify_index_count(context, op, op_operand(op, "memref"),
                            op_operands(op, "indices").count) &&
         verify_alignment(context, op, "alignment");
}
