// Members of structs and arrays, and lanes of vectors.
//
// An aggregate is the list of its members' parts, so taking one apart or putting it together builds
// no code: the descriptors that upstream's lowering makes dissolve as memrun's own do.
#include "dialects/llvm/llvm.h"

#include "ir/rules.h"

// ---- Members

// The type at a position, or NULL after saying why there is none.
static const Type *type_at(Arena *arena, const Type *type, IntegerList position, char **why) {
  for (int i = 0; i < position.count; i++) {
    int64_t index = position.items[i];
    if (!llvm_is_aggregate(type) || index < 0 || index >= aggregate_member_count(type)) {
      *why = arena_format(arena, "'%s' has no member %lld", type->spelling, (long long)index);
      return NULL;
    }
    type = aggregate_member(type, index);
  }
  return type;
}

// custom<MemberType>(type($member), ref(type($container)), ref($position))
void parse_member_type(Parser *parser, DirectiveArgument *arguments) {
  char *why = NULL;
  const Type *member = type_at(parser_scratch(parser), arguments[1].types.items[0],
                               arguments[2].attribute->integers, &why);
  if (!member)
    parser_fail(parser, state_op(arguments[0].state)->location, "%s", why);
  PUSH(parser_scratch(parser), &arguments[0].types, member);
}

static bool verify_member(Context *context, const Op *op) {
  char *why = NULL;
  const Type *member = type_at(&context->arena, op_operand(op, "container")->type,
                               op_attribute(op, "position")->integers, &why);
  if (!member)
    return op_error(context, op, "%s", why);
  if (op->operands.count == 1)
    return verify_result_type(context, op, member);
  return verify_types(context, op, "inserted value", op_operands(op, "value"), TYPES(member));
}

// How many of the container's parts come before those of the member.
static int parts_before(Builder *b, const Op *op) {
  const Type *type = op_operand(op, "container")->type;
  IntegerList position = op_attribute(op, "position")->integers;
  int64_t count = 0;
  for (int i = 0; i < position.count; i++) {
    int64_t index = position.items[i];
    if (type->kind == TYPE_ARRAY)
      count += index * part_types(b, type->element).count;
    else
      count += part_types_of_all(b, SLICE(type->members, 0, (int)index)).count;
    type = aggregate_member(type, index);
  }
  return (int)count;
}

static void lower_extractvalue(Builder *b, const Op *op) {
  ValueList parts = parts_of(b, op_operand(op, "container"));
  int count = part_types(b, op_result(op, 0)->type).count;
  bind_parts(b, op_result(op, 0), SLICE(parts, parts_before(b, op), count));
}

static void lower_insertvalue(Builder *b, const Op *op) {
  ValueList container = parts_of(b, op_operand(op, "container"));
  ValueList parts = COPY_LIST(b->arena, container), member = parts_of(b, op_operand(op, "value"));
  for (int i = 0, start = parts_before(b, op); i < member.count; i++)
    parts.items[start + i] = member.items[i];
  bind_parts(b, op_result(op, 0), parts);
}

// ---- Lanes. A position past the end gives poison, which is no fault.

static Value *position_of(Builder *b, const Op *op) {
  return build_resize(b, operand_of(b, op, "position"), 64, false);
}

static void lower_extractelement(Builder *b, const Op *op) {
  Value *lane = build_extract(b, operand_of(b, op, "vector"), position_of(b, op));
  bind_result(b, op, build_bitcast(b, lane, part_type(b, op_result(op, 0)->type)));
}

static void lower_insertelement(Builder *b, const Op *op) {
  Value *vector = operand_of(b, op, "vector");
  Value *lane = build_bitcast(b, operand_of(b, op, "value"), vector->type->element);
  bind_result(b, op, build_insert(b, vector, position_of(b, op), lane));
}

static const Type *shuffled_type(Context *context, const Type *vector, const Attribute *mask) {
  int64_t lanes = mask->integers.count;
  Type result = {.kind = TYPE_VECTOR, .element = vector->element, .rank = 1, .shape = &lanes};
  result.scalable = vector->scalable;
  return type_intern(context, result);
}

// custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))
void parse_shuffle_type(Parser *parser, DirectiveArgument *arguments) {
  const Type *vector = arguments[0].types.items[0];
  if (!llvm_is_vector(vector) || !arguments[2].attribute->integers.count)
    parser_fail(parser, state_op(arguments[0].state)->location,
                "expected a 1-D vector and at least one lane to pick, found '%s'",
                vector->spelling);
  PUSH(parser_scratch(parser), &arguments[1].types,
       shuffled_type(parser_context(parser), vector, arguments[2].attribute));
}

static bool verify_shuffle(Context *context, const Op *op) {
  const Type *vector = op_operand(op, "v1")->type;
  const Attribute *mask = op_attribute(op, "mask");
  for (int i = 0; i < mask->integers.count; i++)
    if (vector->scalable && mask->integers.items[i])
      return op_error(context, op, "only lane 0 of the scalable '%s' can be picked",
                      vector->spelling);
  return verify_result_type(context, op, shuffled_type(context, vector, mask));
}

static void lower_shuffle(Builder *b, const Op *op) {
  Value *first = operand_of(b, op, "v1");
  IntegerList mask = COPY_LIST(b->arena, op_attribute(op, "mask")->integers);
  for (int i = 0; i < mask.count; i++)
    if (mask.items[i] < 0 || mask.items[i] >= 2 * core_lanes(first->type))
      mask.items[i] = 0; // any lane will do for poison
  bind_result(b, op, build_shuffle(b, first, operand_of(b, op, "v2"), mask));
}

const OpInfo llvm_aggregate_rows[] = {
    OP(llvm, extractvalue, "container:aggregate, position:#dense_i64 -> res:value",
       "$container `` $position attr-dict `:` type($container) `` "
       "custom<MemberType>(type($res), ref(type($container)), ref($position))",
       .traits = PURE, .verify = verify_member, .lower = lower_extractvalue),
    OP(llvm, insertvalue,
       "container:T, value:value, position:#dense_i64 -> res:T where T:aggregate",
       "$value `,` $container `` $position attr-dict `:` type($container) `` "
       "custom<MemberType>(type($value), ref(type($container)), ref($position))",
       .traits = PURE, .verify = verify_member, .lower = lower_insertvalue),
    OP(llvm, extractelement, "vector:lanes, position:integer -> res:element(vector)",
       "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)", .traits = PURE,
       .lower = lower_extractelement),
    OP(llvm, insertelement, "vector:T, value:element(T), position:integer -> res:T where T:lanes",
       "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
       .traits = PURE, .lower = lower_insertelement),
    OP(llvm, shufflevector, "v1:T, v2:T, mask:#dense_i32 -> res:lanes where T:lanes",
       "$v1 `,` $v2 $mask attr-dict `:` type($v1) `` "
       "custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))",
       .traits = PURE, .verify = verify_shuffle, .lower = lower_shuffle),
    {0},
};
