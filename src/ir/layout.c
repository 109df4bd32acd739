#include "ir/layout.h"

#include "ir/attribute.h"

#include <assert.h>

enum { WORD_BYTES = 8, LARGEST_SCALAR_ALIGNMENT = 16 };

int64_t static_add(int64_t a, int64_t b) {
  int64_t sum;
  return a == DYNAMIC || b == DYNAMIC || __builtin_add_overflow(a, b, &sum) ? DYNAMIC : sum;
}

int64_t static_multiply(int64_t a, int64_t b) {
  int64_t product;
  if (a == 0 || b == 0)
    return 0;
  return a == DYNAMIC || b == DYNAMIC || __builtin_mul_overflow(a, b, &product) ? DYNAMIC : product;
}

static int64_t static_round_up(int64_t value, int64_t multiple) {
  return static_add(value, multiple) == DYNAMIC ? DYNAMIC : round_up(value, multiple);
}

// ---- Sizes

typedef struct {
  int64_t size, alignment;
} Footprint;

static const Footprint NO_FOOTPRINT = {DYNAMIC, 1};

static Footprint scalar_footprint(int64_t bits) {
  int64_t bytes = (bits + 7) / 8;
  int64_t alignment = min_i64(power_of_two_above(bytes), LARGEST_SCALAR_ALIGNMENT);
  return (Footprint){round_up(bytes, alignment), alignment};
}

// An array of rows. A row's lanes are packed, and the row is padded to a power of two.
static Footprint vector_footprint(const Type *type) {
  int64_t lanes = type->rank ? type->shape[type->rank - 1] : 1;
  int64_t lane_bits = type->element->width ? type->element->width : 8 * WORD_BYTES;
  int64_t row_bits = static_multiply(lanes, lane_bits);
  if (type->scalable || row_bits <= 0 || type_element_count(type) == DYNAMIC)
    return NO_FOOTPRINT;
  int64_t row_bytes = power_of_two_above((row_bits - 1) / 8 + 1);
  return (Footprint){static_multiply(type_element_count(type) / lanes, row_bytes), row_bytes};
}

// The end of the members before `member`, rounded up to that one's alignment if it exists.
int64_t layout_member_offset(const Type *structure, int member) {
  int64_t offset = 0;
  for (int i = 0; i < structure->members.count; i++) {
    const Type *type = structure->members.items[i];
    if (!structure->packed)
      offset = static_round_up(offset, type->alignment);
    if (i == member)
      break;
    offset = static_add(offset, type->size);
  }
  return offset;
}

static Footprint struct_footprint(const Type *type) {
  int64_t alignment = 1;
  for (int i = 0; i < type->members.count && !type->packed; i++)
    alignment = max_i64(alignment, type->members.items[i]->alignment);
  int64_t end = layout_member_offset(type, type->members.count);
  return (Footprint){static_round_up(end, alignment), alignment};
}

static Footprint footprint_of(const Type *type) {
  switch (type->kind) {
  case TYPE_INDEX:
  case TYPE_INTEGER:
  case TYPE_FLOAT:
    return scalar_footprint(type->width);
  case TYPE_POINTER:
  case TYPE_FUNCTION:
    return (Footprint){WORD_BYTES, WORD_BYTES};
  case TYPE_COMPLEX:
    return (Footprint){static_multiply(2, type->element->size), type->element->alignment};
  case TYPE_ARRAY:
    return (Footprint){static_multiply(type->shape[0], type->element->size),
                       type->element->alignment};
  case TYPE_VECTOR:
    return vector_footprint(type);
  case TYPE_STRUCT:
    return struct_footprint(type);
  case TYPE_MEMREF: // unranked, it is a rank and a pointer
    return (Footprint){WORD_BYTES * (type->rank == UNRANKED ? 2 : 3 + 2 * (int64_t)type->rank),
                       WORD_BYTES};
  default:
    return NO_FOOTPRINT;
  }
}

void layout_compute(Type *type) {
  Footprint footprint = footprint_of(type);
  type->size = footprint.size;
  type->alignment = footprint.alignment;
}

int64_t layout_size(const Type *type) {
  return type->size;
}

int64_t layout_alignment(const Type *type) {
  return type->alignment;
}

// ---- Strides

static int64_t static_value(const AffineExpr *expr) {
  return expr->kind == AFFINE_CONSTANT ? expr->value : DYNAMIC;
}

// Adds `factor * expr` to the strides and the offset, if it is linear in the dimensions.
static bool add_linear_term(const AffineExpr *expr, int64_t factor, Strides *layout) {
  if (!expr->has_dimension) {
    layout->offset = static_add(layout->offset, static_multiply(factor, static_value(expr)));
    return true;
  }
  switch (expr->kind) {
  case AFFINE_DIMENSION:
    layout->strides[expr->value] = static_add(layout->strides[expr->value], factor);
    return true;
  case AFFINE_ADD:
    return add_linear_term(expr->left, factor, layout) &&
           add_linear_term(expr->right, factor, layout);
  case AFFINE_MUL: {
    const AffineExpr *term = expr->left->has_dimension ? expr->left : expr->right;
    const AffineExpr *scale = term == expr->left ? expr->right : expr->left;
    return !scale->has_dimension &&
           add_linear_term(term, static_multiply(factor, static_value(scale)), layout);
  }
  default:
    return false;
  }
}

static void set_row_major(const Type *memref, int64_t *strides) {
  int64_t stride = 1;
  for (int d = memref->rank - 1; d >= 0; d--) {
    strides[d] = stride;
    // As upstream has it, everything outside an empty or a dynamic dimension is dynamic.
    stride = memref->shape[d] > 0 ? static_multiply(stride, memref->shape[d]) : DYNAMIC;
  }
}

bool layout_strides(Context *context, const Type *memref, Strides *strides) {
  const Attribute *layout = memref->layout;
  *strides = (Strides){0, NEW_ARRAY(&context->arena, int64_t, memref->rank)};
  if (!layout) {
    set_row_major(memref, strides->strides);
    return true;
  }
  if (layout->kind == ATTRIBUTE_STRIDED && layout->integers.count == memref->rank) {
    strides->offset = layout->offset;
    for (int d = 0; d < memref->rank; d++)
      strides->strides[d] = layout->integers.items[d];
    return true;
  }
  return layout->kind == ATTRIBUTE_AFFINE_MAP && layout->map.results.count == 1 &&
         layout->map.dimension_count == memref->rank &&
         add_linear_term(layout->map.results.items[0], 1, strides);
}

Strides strides_of(Context *context, const Type *memref) {
  Strides layout;
  bool is_strided = layout_strides(context, memref, &layout);
  assert(is_strided);
  (void)is_strided;
  return layout;
}

bool layout_is_canonical(Context *context, const Type *memref) {
  if (!memref->layout)
    return true;
  Strides given;
  if (!layout_strides(context, memref, &given) || given.offset != 0)
    return false;
  int64_t stride = 1;
  for (int d = memref->rank - 1; d >= 0; d--) {
    if (stride == DYNAMIC || given.strides[d] != stride)
      return false;
    stride = static_multiply(stride, memref->shape[d]);
  }
  return true;
}
