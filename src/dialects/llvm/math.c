// Intrinsics on floats. They share their implementations with the math dialect.
#include "dialects/llvm/llvm.h"

#include "dialects/math/math.h"

#include <float.h>

enum { F64_FRACTION_BITS = 52, F64_BIAS = 1023, F64_MIN_EXPONENT = -1022 };

static void lower_copysign(Builder *b, const Op *op) {
  bind_result(b, op, lower_copy_sign(b, operand_of(b, op, "a"), operand_of(b, op, "b")));
}

// Rounds by the row's MathFunction.
static void lower_round_to_integer(Builder *b, const Op *op) {
  const Type *from = op_operand(op, "val")->type;
  Value *whole = lower_math(b, op->info->code, from, parts_of_all(b, op->operands));
  bind_result(b, op, lower_conversion(b, whole, from, op_result(op, 0)->type, true));
}

// ---- Exponents. The work is done in f64, which holds any narrower float as a normal number.

static Value *operand_as_f64(Builder *b, const Op *op) {
  const Value *source = op_operand(op, "val");
  return lower_conversion(b, value_of(b, source), source->type, type_float(b->context, 64), true);
}

// For an exponent that gives a normal power of two.
static Value *scale(Builder *b, Value *real, Value *exponent) {
  Value *biased = build_binary_with(b, CORE_ADDI, exponent, F64_BIAS);
  Value *power = build_binary_with(b, CORE_SHLI, biased, F64_FRACTION_BITS);
  return build_binary(b, CORE_MULF, real, build_bitcast(b, power, real->type));
}

static Value *clamp(Builder *b, Value *integer, int64_t least, int64_t most) {
  return build_binary_with(b, CORE_MINSI, build_binary_with(b, CORE_MAXSI, integer, least), most);
}

// Three factors reach from any finite number to any other. The first two leave a shrinking number
// room for all its digits, so that only the last one rounds.
static void lower_ldexp(Builder *b, const Op *op) {
  enum { STEP_DOWN = F64_MIN_EXPONENT + F64_FRACTION_BITS + 1 };
  b->fast_flags = 0;
  Value *real = operand_as_f64(b, op), *power = operand_of(b, op, "power");
  power = build_resize(b, power, (int)max_i64(power->type->width, 64), true);
  power = build_resize(b, clamp(b, power, INT32_MIN, INT32_MAX), 64, true);
  int lanes = core_lanes(real->type);
  for (int i = 0; i < 2; i++) {
    Value *step = build_select(b, build_compare_with(b, SLT, power, F64_MIN_EXPONENT),
                               build_index(b, STEP_DOWN), build_index(b, 0));
    step = build_select(b, build_compare_with(b, SGT, power, F64_BIAS), build_index(b, F64_BIAS),
                        step);
    real = scale(b, real, build_broadcast(b, step, lanes));
    power = build_sub(b, power, step);
  }
  real = scale(b, real, build_broadcast(b, clamp(b, power, F64_MIN_EXPONENT, F64_BIAS), lanes));
  bind_result(b, op, round_float(b, op_result(op, 0)->type, real));
}

static bool verify_frexp(Context *context, const Op *op) {
  const Type *real = op_operand(op, "val")->type, *pair = op_result(op, 0)->type;
  if (pair->members.count == 2 && pair->members.items[0] == real &&
      type_scalar(pair->members.items[1])->kind == TYPE_INTEGER)
    return true;
  return op_error(context, op, "expected a struct of '%s' and its exponent, found '%s'",
                  real->spelling, pair->spelling);
}

static void lower_frexp(Builder *b, const Op *op) {
  enum { LIFT = 64, EXPONENT_MASK = 0x7ff };
  const Type *const *results = op_result(op, 0)->type->members.items;
  Value *real = operand_as_f64(b, op), *magnitude = build_unary(b, CORE_ABSF, real);
  if (core_lanes(real->type) != core_lanes(part_type(b, results[1])))
    lower_unsupported(b, "'%s' does not hold one exponent for each lane", results[1]->spelling);

  Value *is_tiny =
      build_compare_floats(b, FLOAT_OLT, magnitude, build_float(b, real->type, DBL_MIN));
  Value *lift = build_binary_with(b, CORE_MULI, build_resize(b, is_tiny, 64, false), LIFT);
  Value *bits = float_bits(b, scale(b, real, lift));
  Value *field = build_binary_with(
      b, CORE_ANDI, build_binary_with(b, CORE_SHRUI, bits, F64_FRACTION_BITS), EXPONENT_MASK);
  Value *excess = build_binary_with(b, CORE_SUBI, field, F64_BIAS - 1); // over that of 0.5
  bits = build_sub(b, bits, build_binary_with(b, CORE_SHLI, excess, F64_FRACTION_BITS));

  Value *is_ordinary = build_and(b, build_compare_with(b, NE, field, 0),
                                 build_compare_with(b, NE, field, EXPONENT_MASK));
  Value *fraction = build_select(b, is_ordinary, build_bitcast(b, bits, real->type), real);
  Value *exponent =
      build_select(b, is_ordinary, build_sub(b, excess, lift), build_zero(b, lift->type));
  bind_parts(b, op_result(op, 0),
             VALUES(round_float(b, results[0], fraction),
                    build_resize(b, exponent, type_scalar(results[1])->width, true)));
}

// ---- Classes

static int fraction_bits(const Type *real) {
  return real->width == 64    ? F64_FRACTION_BITS
         : real->width == 32  ? 23
         : type_is_bf16(real) ? 7
                              : 10;
}

// Read as integers, the magnitudes of each class are a range. The attribute has a bit for each of:
// a signalling NaN, a quiet one, then -inf, normal, subnormal and zero, and the same up to +inf.
static void lower_is_fpclass(Builder *b, const Op *op) {
  const Type *real = type_scalar(op_operand(op, "in")->type);
  Value *bits = float_bits(b, operand_of(b, op, "in"));
  uint64_t normal = (uint64_t)1 << fraction_bits(real), sign = (uint64_t)1 << (real->width - 1);
  uint64_t infinity = sign - normal;
  const uint64_t starts[] = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};
  static const int positive[] = {6, 7, 8, 9, 0, 1}, negative[] = {5, 4, 3, 2, 0, 1};

  int64_t wanted = op_integer(op, "bit", 0);
  Value *answer = build_compare(b, NE, bits, bits);
  for (int i = 0; i < 2 * COUNT_OF(positive); i++) {
    int class = i / 2, is_negative = i % 2;
    if (!(wanted >> (is_negative ? negative : positive)[class] & 1))
      continue;
    Value *past =
        build_sub(b, bits, build_bits(b, bits->type, starts[class] + (is_negative ? sign : 0)));
    Value *length = build_bits(b, bits->type, starts[class + 1] - starts[class]);
    answer = build_or(b, answer, build_compare(b, ULT, past, length));
  }
  bind_result(b, op, answer);
}

#define CALLED(name, operands, results, ...)                                                       \
  OP(llvm, intr.name, operands ", " FASTMATH " -> res:" results " where T:floats", CALL_FORMAT,    \
     .traits = PURE, __VA_ARGS__)
#define CORE(name, operands, opcode)                                                               \
  CALLED(name, operands, "T", .code = (opcode), .lower = lower_elementwise_op)
#define UNARY(name, function) CALLED(name, "in:T", "T", .code = (function), .lower = lower_math_op)
#define BINARY(name, function)                                                                     \
  CALLED(name, "a:T, b:T", "T", .code = (function), .lower = lower_math_op)
#define TO_INTEGER(name, function)                                                                 \
  OP(llvm, intr.name, "val:floats -> res:integers", CALL_FORMAT, .traits = PURE,                   \
     .code = (function), .verify = llvm_verify_lanewise, .lower = lower_round_to_integer)

const OpInfo llvm_math_rows[] = {
    CORE(fabs, "in:T", CORE_ABSF),
    CORE(sqrt, "in:T", CORE_SQRT),
    CORE(maxnum, "a:T, b:T", CORE_MAXNUMF),
    CORE(minnum, "a:T, b:T", CORE_MINNUMF),
    CORE(maximum, "a:T, b:T", CORE_MAXIMUMF),
    CORE(minimum, "a:T, b:T", CORE_MINIMUMF),
    CORE(fma, "a:T, b:T, c:T", CORE_FMA),
    CORE(fmuladd, "a:T, b:T, c:T", CORE_FMA), // it may round once or twice
    CALLED(copysign, "a:T, b:T", "T", .lower = lower_copysign),

    UNARY(ceil, MATH_CEIL),
    UNARY(floor, MATH_FLOOR),
    UNARY(trunc, MATH_TRUNC),
    UNARY(round, MATH_ROUND),
    UNARY(roundeven, MATH_ROUNDEVEN),
    UNARY(rint, MATH_ROUNDEVEN),
    UNARY(nearbyint, MATH_ROUNDEVEN),
    TO_INTEGER(lround, MATH_ROUND),
    TO_INTEGER(llround, MATH_ROUND),
    TO_INTEGER(lrint, MATH_ROUNDEVEN),
    TO_INTEGER(llrint, MATH_ROUNDEVEN),

    UNARY(exp, MATH_EXP),
    UNARY(exp2, MATH_EXP2),
    UNARY(exp10, MATH_EXP10),
    UNARY(log, MATH_LOG),
    UNARY(log2, MATH_LOG2),
    UNARY(log10, MATH_LOG10),
    BINARY(pow, MATH_POW),
    CALLED(powi, "lhs:T, rhs:integer", "T", .lower = lower_fpowi),
    CALLED(ldexp, "val:T, power:integer", "T", .lower = lower_ldexp),
    CALLED(frexp, "val:T", "aggregate", .verify = verify_frexp, .lower = lower_frexp),

    UNARY(sin, MATH_SIN),
    UNARY(cos, MATH_COS),
    UNARY(tan, MATH_TAN),
    UNARY(asin, MATH_ASIN),
    UNARY(acos, MATH_ACOS),
    UNARY(atan, MATH_ATAN),
    UNARY(sinh, MATH_SINH),
    UNARY(cosh, MATH_COSH),
    UNARY(tanh, MATH_TANH),
    BINARY(atan2, MATH_ATAN2),
    CALLED(sincos, "val:T", "pair(T)", .lower = lower_sincos),

    OP(llvm, intr.is.fpclass, "in:floats, bit:#i32 -> res:bool_like(in)", .traits = PURE,
       .lower = lower_is_fpclass),
    {0},
};
