// Sizes at run time: what the lowerings of several families compute and check.
//
// Products of sizes saturate rather than wrap. A shape that is too large then fails whatever check
// comes next, and overflow needs no check of its own.
#include "dialects/memref/memref.h"

Descriptor source_descriptor(Builder *b, const Op *op) {
  return descriptor_of(b, op->operands.items[0]);
}

Access element_access(Builder *b, const Op *op) {
  Descriptor memref = descriptor_of(b, op_operand(op, "memref"));
  return checked_access(b, &memref, parts_of_all(b, op_operands(op, "indices")));
}

static bool fits_half_word(const Value *value) {
  return value->range.min >= 0 && value->range.max <= UINT32_MAX;
}

Value *saturating_mul(Builder *b, Value *lhs, Value *rhs) {
  if (is_constant(lhs, 1) || is_constant(rhs, 1) || (fits_half_word(lhs) && fits_half_word(rhs)))
    return build_mul(b, lhs, rhs);
  Value *exact = build_mul(b, build_resize(b, lhs, 128, false), build_resize(b, rhs, 128, false));
  Value *limit = build_bits(b, exact->type, UINT64_MAX);
  return build_resize(b, build_binary(b, CORE_MINUI, exact, limit), 64, false);
}

Value *saturating_count(Builder *b, const Descriptor *descriptor, int first, int end) {
  Value *count = build_index(b, 1);
  for (int d = first; d < end; d++)
    count = saturating_mul(b, count, descriptor->sizes[d]);
  return count;
}

Value *has_no_elements(Builder *b, const Descriptor *descriptor) {
  return build_compare_with(b, EQ, descriptor_element_count(b, descriptor), 0);
}

void check_size(Builder *b, Value *size, int dimension) {
  build_check(b, build_compare_with(b, SGE, size, 0), FAULT_NEGATIVE_SIZE, "{} in dimension {}",
              VALUES(size, build_index(b, dimension)));
}

Value *take_result_shape(Builder *b, const Op *op, ValueList sizes, Descriptor *descriptor) {
  const Type *type = result_type(op);
  Value **dynamic = parts_of_all(b, sizes).items;
  for (int d = 0; d < type->rank; d++) {
    Value *size = type->shape[d] == DYNAMIC ? *dynamic++ : build_index(b, type->shape[d]);
    check_size(b, size, d);
    descriptor->sizes[d] = size;
  }
  descriptor->element = type->element;
  descriptor->rank = type->rank;
  descriptor_make_row_major(b, descriptor);
  return saturating_mul(b, saturating_count(b, descriptor, 0, type->rank),
                        build_index(b, layout_size(type->element)));
}

// Faults unless an unranked descriptor has this rank, and makes it a ranked one.
static void check_rank(Builder *b, Descriptor *descriptor, int rank, FaultKind kind) {
  Value *found = descriptor_rank(b, descriptor), *wanted = build_index(b, rank);
  build_check(b, build_compare(b, EQ, found, wanted), kind, "expected rank {}, found {}",
              VALUES(wanted, found));
  descriptor->rank = rank;
  descriptor->dynamic_rank = NULL;
}

// Checks one field that a type may fix, unless its value is `irrelevant`.
static void check_field(Builder *b, FaultKind kind, const char *field, int64_t wanted, Value *found,
                        Value *irrelevant) {
  if (wanted == DYNAMIC)
    return;
  build_check(b, build_or(b, build_compare_with(b, EQ, found, wanted), irrelevant), kind,
              arena_format(b->arena, "expected %s to be {}, found {}", field),
              VALUES(build_index(b, wanted), found));
}

// An offset or a stride that leads to no element cannot be wrong.
void check_against_type(Builder *b, Descriptor *descriptor, const Type *memref, FaultKind kind) {
  check_rank(b, descriptor, memref->rank, kind);
  for (int d = 0; d < memref->rank; d++)
    check_field(b, kind, arena_format(b->arena, "the size of dimension %d", d), memref->shape[d],
                descriptor->sizes[d], build_bool(b, false));

  Strides layout = strides_of(b->context, memref);
  Value *empty = has_no_elements(b, descriptor);
  check_field(b, kind, "the offset", layout.offset, descriptor->offset, empty);
  for (int d = 0; d < memref->rank; d++)
    check_field(b, kind, arena_format(b->arena, "the stride of dimension %d", d), layout.strides[d],
                descriptor->strides[d],
                build_or(b, empty, build_compare_with(b, EQ, descriptor->sizes[d], 1)));
}
