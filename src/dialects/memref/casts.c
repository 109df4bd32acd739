// Ops that give a descriptor another type, or make a promise about it, and leave it as it is.
//
// A promise that later code relies on is checked here, so that the fault names the op that lied.
#include "dialects/memref/memref.h"
#include "lower/hooks.h"

static bool layouts_may_agree(Context *context, const Type *a, const Type *b) {
  if (a->layout == b->layout)
    return true;
  Strides first, second;
  if (!layout_strides(context, a, &first) || !layout_strides(context, b, &second))
    return false;
  for (int d = 0; d < a->rank; d++)
    if (!may_be_equal(first.strides[d], second.strides[d]))
      return false;
  return may_be_equal(first.offset, second.offset);
}

static bool verify_cast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (!verify_same_element(context, op, source, result) ||
      !verify_same_space(context, op, source, result) ||
      !verify_shapes_may_agree(context, op, source, result))
    return false;
  if (source->rank == UNRANKED || result->rank == UNRANKED)
    return source->rank != result->rank ||
           op_error(context, op, "expected a ranked memref on at least one side of the cast");
  if (layouts_may_agree(context, source, result))
    return true;
  reject_difference(context, op, "offset and strides", source, result);
  return diag_note(&context->diag, op->location, "memref.reinterpret_cast changes a layout");
}

static void lower_cast(Builder *b, const Op *op) {
  Descriptor view = source_descriptor(b, op);
  if (result_type(op)->rank != UNRANKED)
    check_against_type(b, &view, result_type(op), FAULT_CAST);
  bind_descriptor(b, op_result(op, 0), &view);
}

static bool verify_memory_space_cast(Context *context, const Op *op) {
  Type moved = *source_type(op);
  moved.memory_space = result_type(op)->memory_space;
  return verify_result_type(context, op, type_intern(context, moved));
}

static bool verify_distinct_objects(Context *context, const Op *op) {
  if (op->operands.count == 0)
    return op_error(context, op, "expected at least one memref");
  return verify_types(context, op, "result", op->results, types_of(context, op->operands));
}

static bool verify_assume_alignment(Context *context, const Op *op) {
  return verify_alignment(context, op, "alignment");
}

// The promise is about the buffer, so the offset plays no part.
static void lower_assume_alignment(Builder *b, const Op *op) {
  int64_t alignment = op_integer(op, "alignment", 1);
  Value *address = build_bitcast(b, source_descriptor(b, op).aligned, b->i64);
  Value *excess = build_binary_with(b, CORE_ANDI, address, alignment - 1);
  build_check(b, build_compare_with(b, EQ, excess, 0), FAULT_ALIGNMENT,
              "the buffer starts {} bytes past a multiple of {}",
              VALUES(excess, build_index(b, alignment)));
  lower_to_operands(b, op);
}

// All memory spaces are one here. And overlap is tested where it matters, not taken on trust.
const OpInfo memref_cast_rows[] = {
    OP(memref, cast, "source:any_memref -> result:any_memref", "$source " FROM_TO, .traits = PURE,
       .verify = verify_cast, .lower = lower_cast),
    OP(memref, memory_space_cast, "source:any_memref -> result:any_memref", "$source " FROM_TO,
       .traits = PURE, .verify = verify_memory_space_cast, .lower = lower_to_operands),
    OP(memref, assume_alignment, "memref:T, alignment:#i32 -> result:T where T:memref",
       "$memref `,` $alignment attr-dict `:` type($memref)", .traits = PURE,
       .verify = verify_assume_alignment, .lower = lower_assume_alignment),
    OP(memref, distinct_objects, "objects:memref* -> distinct:memref*",
       "$objects attr-dict `:` custom<SameTypes>(type($objects), type($distinct))", .traits = PURE,
       .verify = verify_distinct_objects, .lower = lower_to_operands),
    {0},
};
