// Elementary functions, rounding, bit counts and the classes of floats. Most are one core op.
#include "dialects/math/math.h"

#include <float.h>
#include <math.h>

static void lower_absi(Builder *b, const Op *op) {
  bind_result(b, op, lower_absolute(b, operand_of(b, op, "operand")));
}

static void lower_copysign(Builder *b, const Op *op) {
  bind_result(b, op, lower_copy_sign(b, operand_of(b, op, "lhs"), operand_of(b, op, "rhs")));
}

static void lower_rsqrt(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *root = lower_arithmetic(b, CORE_SQRT, type, parts_of_all(b, op->operands));
  bind_result(
      b, op,
      lower_arithmetic(b, CORE_DIVF, type, VALUES(lower_identity(b, CORE_MULF, type), root)));
}

void lower_sincos(Builder *b, const Op *op) {
  const Type *type = op->operands.items[0]->type;
  ValueList angle = parts_of_all(b, op->operands);
  Value *sine = lower_math(b, MATH_SIN, type, angle);
  bind_all(b, op->results, VALUES(sine, lower_math(b, MATH_COS, type, angle)));
}

// maxf(minf(value, min), max), which is how MLIR 22 both defines and lowers it: in spite of their
// names, the first bound is the upper one.
static void lower_clampf(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *value = operand_of(b, op, "value");
  value = lower_arithmetic(b, CORE_MINIMUMF, type, VALUES(value, operand_of(b, op, "min")));
  value = lower_arithmetic(b, CORE_MAXIMUMF, type, VALUES(value, operand_of(b, op, "max")));
  bind_result(b, op, value);
}

// ---- Classes

static Value *compare_magnitude(Builder *b, const Op *op, FloatPredicate predicate, double bound) {
  Value *wide = widen_float(b, op_operand(op, "operand")->type, operand_of(b, op, "operand"));
  return build_compare_floats(b, predicate, build_unary(b, CORE_ABSF, wide),
                              build_float(b, wide->type, bound));
}

// The row's `code` is the predicate that holds between the operand's magnitude and infinity.
static void lower_class(Builder *b, const Op *op) {
  bind_result(b, op, compare_magnitude(b, op, op->info->code, INFINITY));
}

static double least_normal(const Type *type) {
  if (type->width == 64)
    return DBL_MIN;
  return type->width == 32 || type_is_bf16(type) ? FLT_MIN : 0x1p-14;
}

static void lower_isnormal(Builder *b, const Op *op) {
  double least = least_normal(type_scalar(op_operand(op, "operand")->type));
  Value *is_finite = compare_magnitude(b, op, FLOAT_OLT, INFINITY);
  bind_result(b, op, build_and(b, is_finite, compare_magnitude(b, op, FLOAT_OGE, least)));
}

#define INTEGER_UNARY                                                                              \
  "operand:T -> result:T where T:integer_or_index_like", "$operand attr-dict `:` type($result)"
#define CLASS                                                                                      \
  "operand:float_like, " FASTMATH_FIELD " -> result:bool_like(operand)",                           \
      "$operand attr-dict `:` type($operand)"

const OpInfo math_function_rows[] = {
    OP(math, absi, INTEGER_UNARY, LANEWISE(lower_absi)),
    OP(math, ctlz, INTEGER_UNARY, AS_CORE(CORE_CTLZ)),
    OP(math, cttz, INTEGER_UNARY, AS_CORE(CORE_CTTZ)),
    OP(math, ctpop, INTEGER_UNARY, AS_CORE(CORE_CTPOP)),

    OP(math, absf, FLOAT_UNARY, AS_CORE(CORE_ABSF)),
    OP(math, copysign, FLOAT_BINARY, LANEWISE(lower_copysign)),
    OP(math, clampf, "value:T, min:T, max:T, " FASTMATH_FIELD " -> result:T where T:float_like",
       "$value `to` ` ` `[` $min `,` $max `]` " FASTMATH_FORMAT " `:` type($result)",
       LANEWISE(lower_clampf)),
    OP(math, fma, "a:T, b:T, c:T, " FASTMATH_FIELD " -> result:T where T:float_like",
       "$a `,` $b `,` $c " FASTMATH_FORMAT " `:` type($result)", AS_CORE(CORE_FMA)),
    OP(math, ceil, FLOAT_UNARY, AS_MATH(MATH_CEIL)),
    OP(math, floor, FLOAT_UNARY, AS_MATH(MATH_FLOOR)),
    OP(math, round, FLOAT_UNARY, AS_MATH(MATH_ROUND)),
    OP(math, roundeven, FLOAT_UNARY, AS_MATH(MATH_ROUNDEVEN)),
    OP(math, trunc, FLOAT_UNARY, AS_MATH(MATH_TRUNC)),

    OP(math, sqrt, FLOAT_UNARY, AS_CORE(CORE_SQRT)),
    OP(math, rsqrt, FLOAT_UNARY, LANEWISE(lower_rsqrt)),
    OP(math, cbrt, FLOAT_UNARY, AS_MATH(MATH_CBRT)),
    OP(math, powf, FLOAT_BINARY, AS_MATH(MATH_POW)),
    OP(math, exp, FLOAT_UNARY, AS_MATH(MATH_EXP)),
    OP(math, exp2, FLOAT_UNARY, AS_MATH(MATH_EXP2)),
    OP(math, expm1, FLOAT_UNARY, AS_MATH(MATH_EXPM1)),
    OP(math, log, FLOAT_UNARY, AS_MATH(MATH_LOG)),
    OP(math, log10, FLOAT_UNARY, AS_MATH(MATH_LOG10)),
    OP(math, log1p, FLOAT_UNARY, AS_MATH(MATH_LOG1P)),
    OP(math, log2, FLOAT_UNARY, AS_MATH(MATH_LOG2)),
    OP(math, erf, FLOAT_UNARY, AS_MATH(MATH_ERF)),
    OP(math, erfc, FLOAT_UNARY, AS_MATH(MATH_ERFC)),

    OP(math, sin, FLOAT_UNARY, AS_MATH(MATH_SIN)),
    OP(math, cos, FLOAT_UNARY, AS_MATH(MATH_COS)),
    OP(math, sincos, "operand:T, " FASTMATH_FIELD " -> sin:T, cos:T where T:float_like",
       "$operand " FASTMATH_FORMAT " `:` type($operand)", LANEWISE(lower_sincos)),
    OP(math, tan, FLOAT_UNARY, AS_MATH(MATH_TAN)),
    OP(math, asin, FLOAT_UNARY, AS_MATH(MATH_ASIN)),
    OP(math, acos, FLOAT_UNARY, AS_MATH(MATH_ACOS)),
    OP(math, atan, FLOAT_UNARY, AS_MATH(MATH_ATAN)),
    OP(math, atan2, FLOAT_BINARY, AS_MATH(MATH_ATAN2)),
    OP(math, sinh, FLOAT_UNARY, AS_MATH(MATH_SINH)),
    OP(math, cosh, FLOAT_UNARY, AS_MATH(MATH_COSH)),
    OP(math, tanh, FLOAT_UNARY, AS_MATH(MATH_TANH)),
    OP(math, asinh, FLOAT_UNARY, AS_MATH(MATH_ASINH)),
    OP(math, acosh, FLOAT_UNARY, AS_MATH(MATH_ACOSH)),
    OP(math, atanh, FLOAT_UNARY, AS_MATH(MATH_ATANH)),

    OP(math, isnan, CLASS, LANEWISE(lower_class), .code = FLOAT_UNO),
    OP(math, isinf, CLASS, LANEWISE(lower_class), .code = FLOAT_OEQ),
    OP(math, isfinite, CLASS, LANEWISE(lower_class), .code = FLOAT_OLT),
    OP(math, isnormal, CLASS, LANEWISE(lower_isnormal)),
    {0},
};
