// Ops that read the fields of a descriptor. Those are SSA values already, so most build nothing.
#include "dialects/memref/memref.h"

static bool verify_dim(Context *context, const Op *op) {
  return source_type(op)->rank != 0 ||
         op_error(context, op, "expected a memref that has dimensions, found '%s'",
                  source_type(op)->spelling);
}

static void lower_dim(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  Value *dimension = operand_of(b, op, "index"), *rank = descriptor_rank(b, &source);
  build_check(b, build_compare(b, ULT, dimension, rank), FAULT_OUT_OF_BOUNDS,
              "dimension {} of a memref of rank {}", VALUES(dimension, rank));
  Value *sizes = build_from_elements(b, (ValueList){source.sizes, source.rank});
  bind_result(b, op, build_extract(b, sizes, dimension));
}

static void lower_rank(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  bind_result(b, op, descriptor_rank(b, &source));
}

static void lower_extract_aligned_pointer(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  bind_result(b, op, build_bitcast(b, descriptor_expose(b, &source), b->i64));
}

static bool verify_extract_strided_metadata(Context *context, const Op *op) {
  const Type *source = source_type(op);
  TypeList expected = {0};
  PUSH(&context->arena, &expected, view_type(context, source, 0, NULL, NULL));
  for (int i = 0; i < 1 + 2 * source->rank; i++)
    PUSH(&context->arena, &expected, type_index(context));
  return type_lists_equal(types_of(context, op->results), expected) ||
         op_error(context, op,
                  "expected a base buffer, an offset, and a size and a stride for each dimension: "
                  "'%s', found '%s'",
                  type_list_spelling(context, expected),
                  type_list_spelling(context, types_of(context, op->results)));
}

static void lower_extract_strided_metadata(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  // The base buffer claims one element at offset 0, which an empty allocation does not have.
  Descriptor base = descriptor_at_origin(&source);
  base.offset = build_index(b, 0);
  base.handle = descriptor_fit(b, &base);

  bind_descriptor(b, op_result(op, 0), &base);
  bind_parts(b, op_result(op, 1), VALUES(source.offset));
  for (int d = 0; d < source.rank; d++) {
    bind_parts(b, op_result(op, 2 + d), VALUES(source.sizes[d]));
    bind_parts(b, op_result(op, 2 + source.rank + d), VALUES(source.strides[d]));
  }
}

#define EXTRACTION "$source `:` type($source) `->` type(results) attr-dict"

const OpInfo memref_metadata_rows[] = {
    OP(memref, dim, "source:any_memref, index:index -> result:index",
       "attr-dict $source `,` $index `:` type($source)", .traits = PURE | BORROWS,
       .verify = verify_dim, .lower = lower_dim),
    OP(memref, rank, "memref:any_memref -> result:index", "$memref attr-dict `:` type($memref)",
       .traits = PURE | BORROWS, .lower = lower_rank),
    OP(memref, extract_aligned_pointer_as_index, "source:any_memref -> aligned_pointer:index",
       EXTRACTION, .traits = PURE, .lower = lower_extract_aligned_pointer),
    OP(memref, extract_strided_metadata,
       "source:strided_memref -> base_buffer:memref, offset:index, sizes_and_strides:index*",
       EXTRACTION, .traits = PURE, .verify = verify_extract_strided_metadata,
       .lower = lower_extract_strided_metadata),
    {0},
};
