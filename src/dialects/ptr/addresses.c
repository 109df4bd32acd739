// Ops that make pointers, measure them, and convert them to and from memrefs.
//
// A memref is its aligned pointer and its metadata: all the rest of its descriptor. A pointer knows
// nothing of its allocation, so a memref that is made from one is checked against its shape only.
// In a vector, pointers are i64 lanes. Arithmetic wraps whatever its flags say, which is one of the
// values that poison may take.
#include "dialects/ptr/ptr.h"

#include "ir/layout.h"
#include "ir/rules.h"
#include "lower/descriptor.h"
#include "lower/hooks.h"
#include "syntax/directive.h"
#include "syntax/phrases.h"

// ---- Constants

static bool verify_constant(Context *context, const Op *op) {
  return verify_result_type(context, op, op_attribute(op, "value")->type);
}

static void lower_constant(Builder *b, const Op *op) {
  Value *address = build_bits(b, b->i64, constant_address(op_attribute(op, "value")));
  bind_result(b, op, build_bitcast(b, address, b->pointer));
}

static void lower_type_offset(Builder *b, const Op *op) {
  const Type *type = op_attribute(op, "elementType")->type;
  if (layout_size(type) == DYNAMIC)
    lower_unsupported(b, "the size of '%s', which has no layout in memory", type->spelling);
  bind_result(b, op, build_integer(b, part_type(b, op_result(op, 0)->type), layout_size(type)));
}

// ---- Arithmetic

// A scalar on either side stands for every lane.
static const Type *sum_type(Context *context, const Type *base, const Type *offset) {
  return type_is_shaped(base) ? base : type_with_element(context, offset, base);
}

void parse_sum_type(Parser *parser, DirectiveArgument *arguments) {
  const Type *base = arguments[0].types.items[0], *offset = arguments[1].types.items[0];
  const Type *sum = is_ptr(base) ? sum_type(parser_context(parser), base, offset) : base;
  PUSH(parser_scratch(parser), &arguments[2].types, sum);
}

static bool verify_ptr_add(Context *context, const Op *op) {
  const Type *base = op_operand(op, "base")->type, *offset = op_operand(op, "offset")->type;
  if (type_is_shaped(base) && type_is_shaped(offset) &&
      !verify_same_container(context, op, base, offset))
    return false;
  return verify_result_type(context, op, sum_type(context, base, offset));
}

// Pointers or offsets as `lanes` values of i64, or as one if `lanes` is 0.
static Value *as_words(Builder *b, Value *value, int lanes) {
  Value *words = value->type == b->pointer ? build_bitcast(b, value, b->i64)
                                           : build_resize(b, value, 64, true);
  return core_lanes(words->type) ? words : build_broadcast(b, words, lanes);
}

static void lower_ptr_add(Builder *b, const Op *op) {
  int lanes = core_lanes(part_type(b, op_result(op, 0)->type));
  Value *base = operand_of(b, op, "base"), *bytes = as_words(b, operand_of(b, op, "offset"), lanes);
  bind_result(
      b, op, lanes ? build_add(b, as_words(b, base, lanes), bytes) : build_ptr_add(b, base, bytes));
}

static bool verify_ptr_diff(Context *context, const Op *op) {
  return verify_same_container(context, op, op_operand(op, "lhs")->type, op_result(op, 0)->type);
}

static void lower_ptr_diff(Builder *b, const Op *op) {
  Value *bytes = build_sub(b, as_words(b, operand_of(b, op, "lhs"), 0),
                           as_words(b, operand_of(b, op, "rhs"), 0));
  bind_result(b, op, build_resize(b, bytes, type_scalar(op_result(op, 0)->type)->width, true));
}

// ---- Memrefs

static bool verify_conversion(Context *context, const Op *op) {
  const Type *from = op_operand(op, "ptr")->type, *to = op_result(op, 0)->type;
  if (from->memory_space == to->memory_space)
    return true;
  reject_difference(context, op, "memory space", from, to);
  return diag_note(&context->diag, op->location,
                   "memref.memory_space_cast gives a memref the space of a pointer");
}

// The offset is left out: it travels in the metadata.
static void lower_to_ptr(Builder *b, const Op *op) {
  Descriptor memref = descriptor_of(b, op_operand(op, "ptr"));
  bind_result(b, op, descriptor_expose(b, &memref));
}

// The descriptor of a type that leaves nothing open but where its buffer is.
static Descriptor static_descriptor(Builder *b, const Type *memref, Value *pointer) {
  ValueList parts = VALUES(pointer, pointer, build_index(b, HANDLE_UNKNOWN));
  if (part_types(b, memref).count != parts.count)
    lower_unsupported(b,
                      "ptr.from_ptr to '%s' with no metadata to fill in what the type leaves open; "
                      "make a static memref and use memref.reinterpret_cast",
                      memref->spelling);
  return descriptor_from_parts(b, memref, parts);
}

static void lower_from_ptr(Builder *b, const Op *op) {
  const Value *metadata = op_operand(op, "metadata"), *result = op_result(op, 0);
  Value *pointer = operand_of(b, op, "ptr");
  Descriptor memref =
      metadata ? descriptor_of(b, metadata) : static_descriptor(b, result->type, pointer);
  memref.aligned = pointer;
  memref.handle = build_index(b, HANDLE_UNKNOWN);
  bind_descriptor(b, result, &memref);
}

const OpInfo ptr_address_rows[] = {
    OP(ptr, constant, "value:#pointer_constant -> result:ptr", NULL, .traits = PURE | CONSTANT_LIKE,
       .parse = parse_constant_op, .print = print_constant_op, .verify = verify_constant,
       .lower = lower_constant),
    OP(ptr, type_offset, "elementType:#type -> result:integer_or_index",
       "$elementType attr-dict `:` type($result)", .traits = PURE, .lower = lower_type_offset),
    OP(ptr, ptr_add, "base:ptr_like, offset:offset_like, flags:#add_flags? -> result:ptr_like",
       "($flags^)? $base `,` $offset attr-dict `:` type($base) `,` type($offset) "
       "custom<SumType>(ref(type($base)), ref(type($offset)), type($result))",
       .traits = PURE, .verify = verify_ptr_add, .lower = lower_ptr_add),
    OP(ptr, ptr_diff, "lhs:T, rhs:T, flags:#diff_flags? -> result:offset_like where T:ptr_like",
       "($flags^)? $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)", .traits = PURE,
       .verify = verify_ptr_diff, .lower = lower_ptr_diff),
    OP(ptr, to_ptr, "ptr:any_memref -> result:ptr",
       "$ptr attr-dict `:` type($ptr) `->` type($result)", .traits = PURE,
       .verify = verify_conversion, .lower = lower_to_ptr),
    OP(ptr, get_metadata, "ptr:any_memref -> result:metadata(ptr)", "$ptr attr-dict `:` type($ptr)",
       .traits = PURE, .lower = lower_to_operands),
    OP(ptr, from_ptr, "ptr:ptr, metadata:metadata(result)? -> result:any_memref",
       "$ptr (`metadata` $metadata^)? attr-dict `:` type($ptr) `->` type($result)", .traits = PURE,
       .verify = verify_conversion, .lower = lower_from_ptr),
    {0},
};
