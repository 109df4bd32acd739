// Ops that read and write elements.
//
// Two things can be wrong with an access: its indices may lie outside the shape, or the allocation
// behind the view may be freed, read-only or too short. The first is a check on each index, and the
// second travels with the access as its handle.
#include "dialects/memref/memref.h"

static void lower_load(Builder *b, const Op *op) {
  bind_parts(b, op_result(op, 0), load_parts(b, result_type(op), element_access(b, op)));
}

static void lower_store(Builder *b, const Op *op) {
  const Value *value = op_operand(op, "value");
  store_parts(b, value->type, parts_of(b, value), element_access(b, op));
}

// A prefetch is a hint, and loops routinely give it an index past the end.
static void lower_prefetch(Builder *b, const Op *op) {
  Descriptor memref = source_descriptor(b, op);
  Access access = descriptor_access(b, &memref, parts_of_all(b, op_operands(op, "indices")));
  build_op(b, CORE_PREFETCH, VALUES(build_access_address(b, access)), (TypeList){0});
}

static bool verify_copy(Context *context, const Op *op) {
  const Type *source = source_type(op), *target = op_operand(op, "target")->type;
  return verify_same_element(context, op, source, target) &&
         verify_shapes_may_agree(context, op, source, target);
}

// Leaves both descriptors ranked if either was.
static void check_same_shape(Builder *b, Descriptor *source, Descriptor *target) {
  Value *source_rank = descriptor_rank(b, source), *target_rank = descriptor_rank(b, target);
  build_check(b, build_compare(b, EQ, source_rank, target_rank), FAULT_SHAPE_MISMATCH,
              "the source has rank {} and the target {}", VALUES(source_rank, target_rank));
  if (!source->dynamic_rank || !target->dynamic_rank) {
    source->rank = target->rank = (int)min_i64(source->rank, target->rank);
    source->dynamic_rank = target->dynamic_rank = NULL;
  }
  for (int d = 0; d < source->rank; d++)
    build_check(b, build_compare(b, EQ, source->sizes[d], target->sizes[d]), FAULT_SHAPE_MISMATCH,
                "dimension {} has size {} in the source and {} in the target",
                VALUES(build_index(b, d), source->sizes[d], target->sizes[d]));
}

static void lower_copy_op(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op), target = descriptor_of(b, op_operand(op, "target"));
  check_same_shape(b, &source, &target);
  lower_copy(b, &source, &target);
}

#define ELEMENT "memref:memref, indices:index*"
#define HINTS "nontemporal:#bool?, alignment:#i64?"

const OpInfo memref_access_rows[] = {
    OP(memref, load, ELEMENT ", " HINTS " -> result:element(memref)",
       "$memref `[` $indices `]` attr-dict `:` type($memref)", .traits = BORROWS,
       .verify = verify_element_access, .lower = lower_load),
    OP(memref, store, "value:element(memref), " ELEMENT ", " HINTS,
       "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)", .traits = BORROWS,
       .verify = verify_element_access, .lower = lower_store),
    OP(memref, prefetch,
       ELEMENT ", isWrite:#prefetch_access, localityHint:#locality, isDataCache:#prefetch_cache",
       "$memref `[` $indices `]` `,` $isWrite `,` `locality` `<` $localityHint `>` `,` "
       "$isDataCache attr-dict `:` type($memref)",
       .traits = BORROWS, .verify = verify_element_access, .lower = lower_prefetch),
    OP(memref, copy, "source:any_memref, target:any_memref",
       "$source `,` $target attr-dict `:` type($source) `to` type($target)", .traits = BORROWS,
       .verify = verify_copy, .lower = lower_copy_op),
    {0},
};
