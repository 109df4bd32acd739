// Integer and float bases, raised to integer exponents of either sign.
#include "dialects/math/math.h"
#include "lower/products.h"

static ValueList multiply_reals(Builder *b, const Type *type, ValueList lhs, ValueList rhs) {
  ValueList product = {0};
  PUSH(b->arena, &product,
       lower_arithmetic(b, product_opcode(type), type, VALUES(lhs.items[0], rhs.items[0])));
  return product;
}

// lhs to the power of |rhs|.
static Value *unsigned_power(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Monoid reals = {type, VALUES(lower_identity(b, product_opcode(type), type)), multiply_reals};
  Value *exponent = lower_absolute(b, operand_of(b, op, "rhs"));
  return lower_power(b, &reals, VALUES(operand_of(b, op, "lhs")), exponent).items[0];
}

static Value *has_negative_exponent(Builder *b, const Op *op) {
  return build_compare_with(b, SLT, operand_of(b, op, "rhs"), 0);
}

// A negative power is 1 / lhs^|rhs| rounded toward zero: itself for 1 and -1, and 0 for the rest.
static void lower_ipowi(Builder *b, const Op *op) {
  Value *base = operand_of(b, op, "lhs"), *is_whole = build_not(b, has_negative_exponent(b, op));
  build_check(b, build_or(b, is_whole, build_compare_with(b, NE, base, 0)), FAULT_DIVISION_BY_ZERO,
              "zero to a negative power", NO_VALUES);
  is_whole = build_or(b, is_whole, build_compare_with(b, EQ, lower_absolute(b, base), 1));
  Value *power = unsigned_power(b, op);
  bind_result(b, op, build_select(b, is_whole, power, build_zero(b, base->type)));
}

void lower_fpowi(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *power = unsigned_power(b, op), *one = lower_identity(b, CORE_MULF, type);
  Value *inverse = lower_arithmetic(b, CORE_DIVF, type, VALUES(one, power));
  bind_result(b, op, build_select(b, has_negative_exponent(b, op), inverse, power));
}

static bool verify_fpowi(Context *context, const Op *op) {
  const Type *base = op_operand(op, "lhs")->type, *exponent = op_operand(op, "rhs")->type;
  // Where both have a shape, the op's traits have compared them.
  return type_is_shaped(base) == type_is_shaped(exponent) ||
         verify_same_shape(context, op, base, exponent);
}

const OpInfo math_power_rows[] = {
    OP(math, ipowi, INTEGER_BINARY, LANEWISE(lower_ipowi)),
    OP(math, fpowi,
       "lhs:T, rhs:integer_or_index_like, " FASTMATH_FIELD " -> result:T where T:float_like",
       "$lhs `,` $rhs " FASTMATH_FORMAT " `:` type($lhs) `,` type($rhs)", LANEWISE(lower_fpowi),
       .verify = verify_fpowi),
    {0},
};
