#include "lower/hooks.h"

#include "ir/rules.h"
#include "lower/numbers.h"

// ---- Ops that build no code

void lower_to_nothing(Builder *b, const Op *op) {
  (void)b, (void)op;
}

void lower_to_zero(Builder *b, const Op *op) {
  bind_all(b, op->results, zero_parts(b, result_type(op)));
}

void lower_to_first_operand(Builder *b, const Op *op) {
  bind_parts(b, op_result(op, 0), parts_of(b, op->operands.items[0]));
}

void lower_to_operands(Builder *b, const Op *op) {
  bind_all(b, op->results, parts_of_all(b, op->operands));
}

void lower_constant_op(Builder *b, const Op *op) {
  const Value *result = op_result(op, 0);
  if (result->type->kind == TYPE_MEMREF)
    lower_unsupported(b, "a constant of type '%s'; use a memref.global", result->type->spelling);
  bind_parts(b, result, constant_parts(b, result->type, op_attribute(op, "value")));
}

// ---- Ops that work lane by lane

void lower_elementwise_op(Builder *b, const Op *op) {
  bind_result(
      b, op,
      lower_arithmetic(b, (Opcode)op->info->code, result_type(op), parts_of_all(b, op->operands)));
}

void lower_math_op(Builder *b, const Op *op) {
  bind_result(
      b, op,
      lower_math(b, (MathFunction)op->info->code, result_type(op), parts_of_all(b, op->operands)));
}

void lower_conversion_op(Builder *b, const Op *op) {
  const Value *source = op->operands.items[0];
  bind_result(
      b, op,
      lower_conversion(b, value_of(b, source), source->type, result_type(op), op->info->code));
}

void lower_compare_op(Builder *b, const Op *op) {
  const Type *type = source_type(op);
  int64_t predicate = op_integer(op, "predicate", 0);
  Value *lhs = value_of(b, op->operands.items[0]), *rhs = value_of(b, op->operands.items[1]);
  if (type_scalar(type)->kind == TYPE_FLOAT)
    bind_result(b, op, lower_compare_floats(b, (FloatPredicate)predicate, type, lhs, rhs));
  else
    bind_result(b, op, build_compare(b, (IntegerPredicate)predicate, lhs, rhs));
}

void lower_select_op(Builder *b, const Op *op) {
  Value *condition = value_of(b, op->operands.items[0]);
  ValueList chosen = parts_of(b, op->operands.items[1]);
  ValueList otherwise = parts_of(b, op->operands.items[2]), parts = {0};
  for (int i = 0; i < chosen.count; i++)
    PUSH(b->arena, &parts, build_select(b, condition, chosen.items[i], otherwise.items[i]));
  bind_all(b, op->results, parts);
}
