// Addresses, the stack, and blocks of bytes. Loads and stores are in accesses.c.
#include "dialects/llvm/llvm.h"

#include "ir/layout.h"
#include "ir/rules.h"

int64_t size_in_memory(Builder *b, const Type *type) {
  int64_t bytes = layout_size(type);
  if (bytes == DYNAMIC)
    lower_unsupported(b, "'%s' has no size that memrun knows", type->spelling);
  return bytes;
}

// ---- getelementptr

enum { DYNAMIC_INDEX = INT32_MIN }; // among the constant indices, stands for the next operand

// custom<GEPIndices>($dynamicIndices, $rawConstantIndices)
void parse_gep_indices(Parser *parser, DirectiveArgument *arguments) {
  IntegerList indices = {0};
  do {
    Location location = parser_location(parser);
    int64_t index = DYNAMIC_INDEX;
    if (next_starts(parser, NEXT_VALUE))
      PUSH(parser_scratch(parser), &arguments[0].uses, parse_use(parser));
    else if (next_is(parser, "]") && !indices.count)
      break;
    else if (index = parse_integer(parser), index <= DYNAMIC_INDEX || index > INT32_MAX)
      parser_fail(parser, location, "a constant index must fit in 32 bits; pass it as a value");
    PUSH(parser_scratch(parser), &indices, index);
  } while (accept_token(parser, ","));
  arguments[1].attribute = attribute_dense_array(parser_context(parser), 32, indices);
}

void print_gep_indices(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  IntegerList indices = arguments[1].attribute->integers;
  for (int i = 0, operand = 0; i < indices.count; i++) {
    print(printer, "%s", i ? ", " : "");
    if (indices.items[i] == DYNAMIC_INDEX)
      print_value(printer, arguments[0].values.items[operand++]);
    else
      print(printer, "%lld", (long long)indices.items[i]);
  }
}

// The first index steps over whole elements, and each of the others into one.
static bool verify_path(Context *context, const Op *op, IntegerList indices) {
  const Type *type = op_attribute(op, "elem_type")->type;
  for (int i = 1; i < indices.count; i++) {
    int64_t index = indices.items[i];
    if (!llvm_is_aggregate(type) && type->kind != TYPE_VECTOR)
      return op_error(context, op, "index %d steps into '%s', which has no members", i,
                      type->spelling);
    if (type->kind == TYPE_STRUCT && index == DYNAMIC_INDEX)
      return op_error(context, op, "index %d steps into '%s', and so must be constant", i,
                      type->spelling);
    if (type->kind == TYPE_STRUCT && (index < 0 || index >= type->members.count))
      return op_error(context, op, "'%s' has no member %lld", type->spelling, (long long)index);
    type = aggregate_member(type, index);
  }
  return true;
}

static bool verify_gep(Context *context, const Op *op) {
  IntegerList indices = op_attribute(op, "rawConstantIndices")->integers;
  int dynamic = 0;
  for (int i = 0; i < indices.count; i++)
    dynamic += indices.items[i] == DYNAMIC_INDEX;
  if (dynamic != op->operands.count - 1)
    return op_error(context, op, "expected %d dynamic indices, found %d", dynamic,
                    op->operands.count - 1);
  for (int i = 0; i < op->operands.count; i++) {
    const Type *type = op->operands.items[i]->type;
    if (type->kind == TYPE_VECTOR &&
        !verify_same_container(context, op, type, op_result(op, 0)->type))
      return false;
  }
  return verify_path(context, op, indices);
}

// A scalar stands for each of `lanes`.
static Value *spread(Builder *b, Value *value, int lanes) {
  return core_lanes(value->type) ? value : build_broadcast(b, value, lanes);
}

static Value *gep_offset(Builder *b, const Op *op, int lanes) {
  IntegerList indices = op_attribute(op, "rawConstantIndices")->integers;
  Value *const *operand = op_operands(op, "dynamicIndices").items;
  const Type *type = op_attribute(op, "elem_type")->type;
  Value *offset = spread(b, build_index(b, 0), lanes);
  for (int i = 0; i < indices.count; i++) {
    int64_t constant = indices.items[i];
    const Type *outer = i ? type : NULL;
    type = outer ? aggregate_member(outer, constant) : type;
    int64_t stride = size_in_memory(b, type);
    if (outer && outer->kind == TYPE_STRUCT) {
      offset = build_binary_with(b, CORE_ADDI, offset, layout_member_offset(outer, (int)constant));
      continue;
    }
    Value *index = constant == DYNAMIC_INDEX ? build_resize(b, value_of(b, *operand++), 64, true)
                                             : build_index(b, constant);
    offset = build_add(b, offset, spread(b, build_binary_with(b, CORE_MULI, index, stride), lanes));
  }
  return offset;
}

static void lower_gep(Builder *b, const Op *op) {
  int lanes = core_lanes(part_type(b, op_result(op, 0)->type));
  Value *base = operand_of(b, op, "base"), *offset = gep_offset(b, op, lanes);
  bind_result(b, op, lanes ? lane_addresses(b, base, offset) : build_ptr_add(b, base, offset));
}

// ---- The stack

static bool verify_alloca(Context *context, const Op *op) {
  return !op_integer(op, "alignment", 0) || verify_alignment(context, op, "alignment");
}

static void lower_alloca(Builder *b, const Op *op) {
  const Type *element = op_attribute(op, "elem_type")->type;
  int64_t size = size_in_memory(b, element), constant;
  int64_t alignment = max_i64(op_integer(op, "alignment", 0), layout_alignment(element));
  Value *count = build_resize(b, operand_of(b, op, "arraySize"), 64, false);
  // A count whose bytes would overflow asks for more than any stack has.
  Value *most = build_index(b, INT64_MAX / max_i64(size, 1));
  Value *bytes = build_binary_with(b, CORE_MULI, build_binary(b, CORE_MINUI, count, most), size);
  if (constant_i64(bytes, &constant) && alignment <= LOCAL_ALIGNMENT &&
      can_allocate_in_frame(b, op, constant))
    bind_result(b, op, build_local(b, max_i64(constant, 1)));
  else
    bind_result(b, op, lower_stack_allocation(b, bytes, alignment).items[0]);
}

static void lower_stacksave(Builder *b, const Op *op) {
  Value *mark = build_service(b, SERVICE_STACK_MARK, NO_VALUES).items[0];
  bind_result(b, op, build_bitcast(b, mark, b->pointer));
}

static void lower_stackrestore(Builder *b, const Op *op) {
  build_service(b, SERVICE_STACK_RELEASE,
                VALUES(build_bitcast(b, operand_of(b, op, "ptr"), b->i64)));
}

// ---- Blocks of bytes

// An empty block may be anywhere.
static void check_block(Builder *b, Value *address, Value *bytes) {
  Value *is_set = build_compare(b, NE, address, build_zero(b, b->pointer));
  build_check(b, build_or(b, is_set, build_compare_with(b, EQ, bytes, 0)), FAULT_NULL_POINTER,
              "an access to {} bytes", VALUES(bytes));
}

static void call_libc(Builder *b, const char *name, Value *target, Value *source, Value *bytes) {
  check_block(b, target, bytes);
  build_foreign_call(b, lower_import(b, name), VALUES(target, source, bytes), TYPES(b->pointer),
                     NOT_VARIADIC);
}

void move_bytes(Builder *b, Value *target, Value *source, Value *bytes) {
  check_block(b, source, bytes);
  call_libc(b, "memmove", target, source, bytes);
}

// The length is the third operand or, in an `.inline` op, an attribute.
static Value *length_of(Builder *b, const Op *op) {
  if (op->operands.count == 2)
    return build_index(b, (int64_t)op_attribute(op, "len")->bits);
  return build_resize(b, operand_of(b, op, "len"), 64, false);
}

static void lower_move(Builder *b, const Op *op) {
  move_bytes(b, operand_of(b, op, "dst"), operand_of(b, op, "src"), length_of(b, op));
}

static void lower_memset(Builder *b, const Op *op) {
  Value *byte = build_resize(b, operand_of(b, op, "val"), 32, false);
  call_libc(b, "memset", operand_of(b, op, "dst"), byte, length_of(b, op));
}

static bool verify_ptrmask(Context *context, const Op *op) {
  return verify_same_container(context, op, op_operand(op, "ptr")->type,
                               op_operand(op, "mask")->type);
}

// A mask that is narrower than a pointer leaves the high bits as they are.
static void lower_ptrmask(Builder *b, const Op *op) {
  Value *pointer = operand_of(b, op, "ptr");
  Value *cleared = build_resize(b, build_not(b, operand_of(b, op, "mask")), 64, false);
  Value *masked = build_and(b, build_bitcast(b, pointer, cleared->type), build_not(b, cleared));
  bind_result(b, op, build_bitcast(b, masked, pointer->type));
}

#define BLOCK(name, fields, lowering)                                                              \
  OP(llvm, name, "dst:pointer, " fields ", isVolatile:#bool, " ALIASING, .lower = (lowering))

const OpInfo llvm_memory_rows[] = {
    OP(llvm, getelementptr,
       "base:pointers, dynamicIndices:integers*, rawConstantIndices:#dense_i32, elem_type:#type, "
       "noWrapFlags:#no_wrap? -> res:pointers",
       "($noWrapFlags^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` "
       "attr-dict `:` functional-type(operands, results) `,` $elem_type",
       .traits = PURE, .verify = verify_gep, .lower = lower_gep),
    OP(llvm, alloca,
       "arraySize:integer, alignment:#i64?, elem_type:#type, inalloca:#unit? -> res:pointer",
       "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` "
       "functional-type(operands, results)",
       .traits = ALLOCATES_ON_STACK, .verify = verify_alloca, .lower = lower_alloca),
    OP(llvm, intr.stacksave, "-> res:pointer", "attr-dict `:` type($res)",
       .lower = lower_stacksave),
    OP(llvm, intr.stackrestore, "ptr:pointer", "$ptr attr-dict `:` type($ptr)",
       .lower = lower_stackrestore),
    BLOCK(intr.memcpy, "src:pointer, len:integer", lower_move),
    BLOCK(intr.memmove, "src:pointer, len:integer", lower_move),
    BLOCK(intr.memcpy.inline, "src:pointer, len:#integer", lower_move),
    BLOCK(intr.memset, "val:i8, len:integer", lower_memset),
    BLOCK(intr.memset.inline, "val:i8, len:#integer", lower_memset),
    OP(llvm, intr.ptrmask, "ptr:T, mask:integers -> res:T where T:pointers",
       "$ptr `,` $mask attr-dict `:` functional-type(operands, results)", .traits = PURE,
       .verify = verify_ptrmask, .lower = lower_ptrmask),
    {0},
};
