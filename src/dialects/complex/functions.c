// Division and the elementary functions of complex numbers.
//
// Each formula avoids overflow and cancellation that the result does not call for, and then mends
// the zeros and infinities at which it would give a NaN. Halves are computed as f32.
//
// MLIR does not define the sign of a part that is zero. It shows in print, so it follows upstream.
#include "dialects/complex/complex.h"
#include "dialects/complex/formulas.h"
#include "lower/products.h"

static Value *modulus(Builder *b, Complex z) {
  return build_math(b, MATH_HYPOT, VALUES(z.re, z.im));
}

static Value *argument(Builder *b, Complex z) {
  return build_math(b, MATH_ATAN2, VALUES(z.im, z.re));
}

static Value *is_origin(Builder *b, Complex z) {
  return build_and(b, is_zero(b, z.re), is_zero(b, z.im));
}

static Value *is_unbounded(Builder *b, Complex z) {
  return is(b, larger_part(b, z), FLOAT_OEQ, INFINITY);
}

static Complex stretch(Builder *b, Complex z, Value *factor) {
  return (Complex){times(b, z.re, factor), times(b, z.im, factor)};
}

static Complex shrink(Builder *b, Complex z, Value *divisor) {
  return (Complex){over(b, z.re, divisor), over(b, z.im, divisor)};
}

static Complex conjugate(Builder *b, Complex z) {
  return (Complex){z.re, negated(b, z.im)};
}

static Complex sum(Builder *b, Complex z, Complex w) {
  return (Complex){plus(b, z.re, w.re), plus(b, z.im, w.im)};
}

static Complex product(Builder *b, Complex z, Complex w) {
  Value **parts = multiply_complex(b, z.re->type, VALUES(z.re, z.im), VALUES(w.re, w.im)).items;
  return (Complex){parts[0], parts[1]};
}

// Turns -0 into +0, and changes nothing else.
static Value *unsigned_zero(Builder *b, Value *x) {
  return plus(b, x, number(b, x, 0));
}

// cos(angle) + i sin(angle)
static Complex on_unit_circle(Builder *b, Value *angle) {
  return (Complex){apply(b, MATH_COS, angle), apply(b, MATH_SIN, angle)};
}

// ---- Division

// Smith's method: scales by the ratio of the divisor's parts, so that neither is squared.
static Complex finite_quotient(Builder *b, Complex z, Complex w) {
  Value *is_steep = build_compare_floats(b, FLOAT_OLT, absolute(b, w.re), absolute(b, w.im));
  Value *large = build_select(b, is_steep, w.im, w.re);
  Value *small = build_select(b, is_steep, w.re, w.im);
  Value *ratio = over(b, small, large);
  Complex part = stretch(b, z, ratio);
  Complex steep = {plus(b, part.re, z.im), minus(b, part.im, z.re)};
  Complex shallow = {plus(b, z.re, part.im), minus(b, z.im, part.re)};
  return shrink(b, choose(b, is_steep, steep, shallow), plus(b, large, times(b, ratio, small)));
}

// 1 for an infinite part and 0 for any other, with its sign.
static Value *unit_if_infinite(Builder *b, Value *x) {
  return build_select(b, is_infinite(b, x), signed_like(b, x, 1), signed_like(b, x, 0));
}

static Complex direction_of_infinity(Builder *b, Complex z) {
  return (Complex){unit_if_infinite(b, z.re), unit_if_infinite(b, z.im)};
}

// As in C, x / 0 and infinity / x are infinite, and x / infinity is zero.
static Complex complex_div(Builder *b, Complex z, Complex w) {
  Complex quotient = finite_quotient(b, z, w);
  Value *z_unbounded = is_unbounded(b, z), *w_unbounded = is_unbounded(b, w);
  Complex top = choose(b, z_unbounded, direction_of_infinity(b, z), z);
  Complex bottom = choose(b, w_unbounded, direction_of_infinity(b, w), w);
  Value *size = build_select(b, z_unbounded, number(b, z.re, INFINITY), number(b, z.re, 0));
  Complex limit = stretch(b, product(b, top, conjugate(b, bottom)), size);
  limit = choose(b, build_binary(b, CORE_XORI, z_unbounded, w_unbounded), limit, quotient);
  limit = choose(b, is_origin(b, w), stretch(b, z, signed_like(b, w.re, INFINITY)), limit);
  Value *is_lost = build_and(b, is(b, quotient.re, FLOAT_UNO, 0), is(b, quotient.im, FLOAT_UNO, 0));
  return choose(b, is_lost, limit, quotient);
}

static Complex complex_sign(Builder *b, Complex z) {
  return choose(b, is_origin(b, z), z, shrink(b, z, modulus(b, z)));
}

// ---- Roots

// The larger part of the root is sqrt((|re| + |z|) / 2), and the other is im / 2 over that.
static Complex principal_root(Builder *b, Complex z) {
  // An even power of two moves z away from overflow, or from the subnormals, and is exactly undone.
  Value *is_large = is(b, larger_part(b, z), FLOAT_OGT, 1);
  Value *unit = build_select(b, is_large, number(b, z.re, 2), number(b, z.re, 0x1p-30));
  Complex near = shrink(b, z, times(b, unit, unit));
  Value *mean = scaled(b, plus(b, absolute(b, near.re), modulus(b, near)), 0.5);
  Value *major = times(b, build_unary(b, CORE_SQRT, mean), unit);
  Value *minor = over(b, absolute(b, z.im), scaled(b, major, 2));

  Complex root =
      choose(b, is(b, z.re, FLOAT_OLT, 0), (Complex){minor, major}, (Complex){major, minor});
  root = choose(b, is_infinite(b, z.im), complex_number(b, z, INFINITY, INFINITY), root);
  root = choose(b, is_origin(b, z), complex_number(b, z, 0, 0), root);
  return (Complex){root.re, lower_copy_sign(b, root.im, z.im)};
}

static Complex complex_sqrt(Builder *b, Complex z) {
  Complex root = principal_root(b, z);
  return (Complex){root.re, unsigned_zero(b, root.im)};
}

// conj(root) / |root|^2, in two steps.
static Complex complex_rsqrt(Builder *b, Complex z) {
  Complex root = principal_root(b, z);
  Value *size = modulus(b, root);
  Complex inverse = shrink(b, shrink(b, root, size), size);
  Complex vanished = {number(b, z.re, 0), signed_like(b, z.im, 0)};
  inverse = conjugate(b, choose(b, is_unbounded(b, z), vanished, inverse));
  return choose(b, is_origin(b, z), complex_number(b, z, INFINITY, NAN), inverse);
}

// ---- Exponentials and logarithms

static Complex complex_exp(Builder *b, Complex z) {
  Complex turn = on_unit_circle(b, z.im);
  Value *size = apply(b, MATH_EXP, z.re);
  // A part may be finite even though the modulus is not.
  Value *half = apply(b, MATH_EXP, scaled(b, z.re, 0.5));
  Complex power = choose(b, is_infinite(b, size), stretch(b, stretch(b, turn, half), half),
                         stretch(b, turn, size));
  return (Complex){power.re, build_select(b, is_zero(b, z.im), number(b, z.im, 0), power.im)};
}

// e^x cos y - 1 = expm1(x) cos y - 2 sin^2(y / 2)
static Complex complex_expm1(Builder *b, Complex z) {
  Value *sine = apply(b, MATH_SIN, scaled(b, z.im, 0.5));
  Value *rise = times(b, apply(b, MATH_EXPM1, z.re), apply(b, MATH_COS, z.im));
  return (Complex){minus(b, rise, scaled(b, times(b, sine, sine), 2)), complex_exp(b, z).im};
}

static Complex complex_log(Builder *b, Complex z) {
  return (Complex){apply(b, MATH_LOG, modulus(b, z)), argument(b, z)};
}

// Near zero, log|1 + z| = log1p(x (2 + x) + y^2) / 2.
static Complex complex_log1p(Builder *b, Complex z) {
  Complex plain = complex_log(b, (Complex){plus(b, z.re, number(b, z.re, 1)), z.im});
  Value *excess = times(b, z.re, plus(b, z.re, number(b, z.re, 2)));
  excess = plus(b, excess, times(b, z.im, z.im));
  Value *precise = scaled(b, apply(b, MATH_LOG1P, excess), 0.5);
  Value *is_small = is(b, larger_part(b, z), FLOAT_OLT, 0.5);
  return (Complex){build_select(b, is_small, precise, plain.re), plain.im};
}

// With z = r e^(it) and w = c + id: r^c e^(-dt) e^(i (ct + d log r))
static Complex complex_pow(Builder *b, Complex z, Complex w) {
  Complex logarithm = complex_log(b, z);
  Value *size = times(b, build_math(b, MATH_POW, VALUES(modulus(b, z), w.re)),
                      apply(b, MATH_EXP, negated(b, times(b, w.im, logarithm.im))));
  Value *angle = plus(b, times(b, w.re, logarithm.im), times(b, w.im, logarithm.re));
  Complex power = stretch(b, on_unit_circle(b, angle), size);

  // Real powers of 0 and of +infinity are real, although their logarithms are not finite.
  Value *on_axis = is_zero(b, z.im);
  Value *is_limit = build_or(b, is_zero(b, z.re), is(b, z.re, FLOAT_OEQ, INFINITY));
  is_limit = build_and(b, build_and(b, is_limit, on_axis), is_zero(b, w.im));
  power = choose(b, is_limit, (Complex){size, number(b, size, 0)}, power);
  Value *is_one = build_or(b, is_origin(b, w), build_and(b, is(b, z.re, FLOAT_OEQ, 1), on_axis));
  return choose(b, is_one, complex_number(b, z, 1, 0), power);
}

// ---- Trigonometry

static Complex complex_sin(Builder *b, Complex z) {
  Complex turn = on_unit_circle(b, z.re);
  return (Complex){times(b, turn.im, apply(b, MATH_COSH, z.im)),
                   times(b, turn.re, apply(b, MATH_SINH, z.im))};
}

static Complex complex_cos(Builder *b, Complex z) {
  Complex turn = on_unit_circle(b, z.re);
  Value *fall = unsigned_zero(b, negated(b, apply(b, MATH_SINH, z.im)));
  return (Complex){times(b, turn.re, apply(b, MATH_COSH, z.im)), times(b, turn.im, fall)};
}

// (sinh x cosh x + i sin y cos y) / (sinh^2 x + cos^2 y), in which nothing cancels.
static Complex complex_tanh(Builder *b, Complex z) {
  enum { SATURATED = 20 }; // from here on, tanh x rounds to 1 even as an f64
  Complex turn = on_unit_circle(b, z.im);
  Value *sinh = apply(b, MATH_SINH, z.re), *wave = times(b, turn.im, turn.re);
  Complex near = shrink(b, (Complex){times(b, sinh, apply(b, MATH_COSH, z.re)), wave},
                        plus(b, times(b, sinh, sinh), times(b, turn.re, turn.re)));

  Value *decay = scaled(b, apply(b, MATH_EXP, scaled(b, absolute(b, z.re), -2)), 4);
  Complex far = {signed_like(b, z.re, 1), times(b, wave, decay)};
  Complex result = choose(b, is(b, absolute(b, z.re), FLOAT_OGT, SATURATED), far, near);
  Value *is_real = build_or(b, is_zero(b, z.im), is_infinite(b, z.re));
  return (Complex){unsigned_zero(b, result.re),
                   build_select(b, is_real, number(b, z.im, 0), result.im)};
}

// tan z = -i tanh(iz)
static Complex complex_tan(Builder *b, Complex z) {
  Complex turned = complex_tanh(b, (Complex){negated(b, z.im), z.re});
  return (Complex){turned.im, negated(b, turned.re)};
}

// -i log((x + iy) / sqrt(x^2 + y^2))
static Complex complex_atan2(Builder *b, Complex y, Complex x) {
  Complex radius = complex_sqrt(b, sum(b, product(b, x, x), product(b, y, y)));
  Complex point = sum(b, x, product(b, complex_number(b, x, 0, 1), y));
  return product(b, complex_number(b, x, 0, -1), complex_log(b, complex_div(b, point, radius)));
}

// ---- Rows

// The `data` of a row: its formula, in one of these forms.
typedef struct {
  Value *(*real)(Builder *b, Complex z);
  Complex (*unary)(Builder *b, Complex z);
  Complex (*binary)(Builder *b, Complex z, Complex w);
} Formula;

static Complex complex_operand(Builder *b, const Op *op, int index) {
  const Value *operand = op->operands.items[index];
  const Type *element = operand->type->element;
  Value **parts = parts_of(b, operand).items;
  return (Complex){widen_float(b, element, parts[0]), widen_float(b, element, parts[1])};
}

static void bind_complex(Builder *b, const Op *op, Complex z) {
  const Type *element = op_result(op, 0)->type->element;
  bind_all(b, op->results, VALUES(round_float(b, element, z.re), round_float(b, element, z.im)));
}

static void lower_formula(Builder *b, const Op *op) {
  const Formula *formula = op->info->data;
  Complex z = complex_operand(b, op, 0);
  if (formula->real)
    bind_result(b, op, round_float(b, op_result(op, 0)->type, formula->real(b, z)));
  else if (formula->unary)
    bind_complex(b, op, formula->unary(b, z));
  else
    bind_complex(b, op, formula->binary(b, z, complex_operand(b, op, 1)));
}

// Multiplies, where `pow` would go round the circle: so i^2 is exactly -1.
static void lower_powi(Builder *b, const Op *op) {
  Complex z = complex_operand(b, op, 0), one = complex_number(b, z, 1, 0);
  Value *exponent = operand_of(b, op, "rhs");
  Monoid numbers = {z.re->type, VALUES(one.re, one.im), multiply_complex};
  Value **parts = lower_power(b, &numbers, VALUES(z.re, z.im), lower_absolute(b, exponent)).items;
  Complex power = {parts[0], parts[1]};
  Value *is_negative = build_compare_with(b, SLT, exponent, 0);
  bind_complex(b, op, choose(b, is_negative, complex_div(b, one, power), power));
}

#define FORMULA(form, function)                                                                    \
  LANEWISE(lower_formula), .data = (&(const Formula){.form = (function)})

const OpInfo complex_function_rows[] = {
    OP(complex, abs, COMPLEX_UNARY("element(T)"), FORMULA(real, modulus)),
    OP(complex, angle, COMPLEX_UNARY("element(T)"), FORMULA(real, argument)),
    OP(complex, div, COMPLEX_BINARY, FORMULA(binary, complex_div)),
    OP(complex, sign, COMPLEX_UNARY("T"), FORMULA(unary, complex_sign)),
    OP(complex, sqrt, COMPLEX_UNARY("T"), FORMULA(unary, complex_sqrt)),
    OP(complex, rsqrt, COMPLEX_UNARY("T"), FORMULA(unary, complex_rsqrt)),
    OP(complex, exp, COMPLEX_UNARY("T"), FORMULA(unary, complex_exp)),
    OP(complex, expm1, COMPLEX_UNARY("T"), FORMULA(unary, complex_expm1)),
    OP(complex, log, COMPLEX_UNARY("T"), FORMULA(unary, complex_log)),
    OP(complex, log1p, COMPLEX_UNARY("T"), FORMULA(unary, complex_log1p)),
    OP(complex, sin, COMPLEX_UNARY("T"), FORMULA(unary, complex_sin)),
    OP(complex, cos, COMPLEX_UNARY("T"), FORMULA(unary, complex_cos)),
    OP(complex, tan, COMPLEX_UNARY("T"), FORMULA(unary, complex_tan)),
    OP(complex, tanh, COMPLEX_UNARY("T"), FORMULA(unary, complex_tanh)),
    OP(complex, atan2, COMPLEX_BINARY, FORMULA(binary, complex_atan2)),
    OP(complex, pow, COMPLEX_BINARY, FORMULA(binary, complex_pow)),
    OP(complex, powi, "lhs:T, rhs:integer, " FASTMATH_FIELD " -> result:T where T:complex_float",
       "$lhs `,` $rhs " FASTMATH_FORMAT " `:` type($result) `,` type($rhs)", LANEWISE(lower_powi)),
    {0},
};
