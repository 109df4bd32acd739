// A notation for formulas on f32 or f64 scalars, short enough that they read as mathematics.
//
// A formula has no branches: it computes every case and selects one, so loops over complex numbers
// can be vectorised.
#pragma once

#include "lower/numbers.h"

#include <math.h>

typedef struct {
  Value *re, *im;
} Complex;

// A constant of the same type as `like`.
static inline Value *number(Builder *b, const Value *like, double value) {
  return build_float(b, like->type, value);
}

static inline Value *plus(Builder *b, Value *x, Value *y) {
  return build_binary(b, CORE_ADDF, x, y);
}

static inline Value *minus(Builder *b, Value *x, Value *y) {
  return build_binary(b, CORE_SUBF, x, y);
}

static inline Value *times(Builder *b, Value *x, Value *y) {
  return build_binary(b, CORE_MULF, x, y);
}

static inline Value *over(Builder *b, Value *x, Value *y) {
  return build_binary(b, CORE_DIVF, x, y);
}

static inline Value *scaled(Builder *b, Value *x, double factor) {
  return times(b, x, number(b, x, factor));
}

static inline Value *negated(Builder *b, Value *x) {
  return build_unary(b, CORE_NEGF, x);
}

static inline Value *absolute(Builder *b, Value *x) {
  return build_unary(b, CORE_ABSF, x);
}

// The constant `magnitude`, with the sign of `sign`.
static inline Value *signed_like(Builder *b, Value *sign, double magnitude) {
  return lower_copy_sign(b, number(b, sign, magnitude), sign);
}

static inline Value *apply(Builder *b, MathFunction function, Value *x) {
  return build_math(b, function, VALUES(x));
}

static inline Value *is(Builder *b, Value *x, FloatPredicate predicate, double bound) {
  return build_compare_floats(b, predicate, x, number(b, x, bound));
}

static inline Value *is_zero(Builder *b, Value *x) {
  return is(b, x, FLOAT_OEQ, 0);
}

static inline Value *is_infinite(Builder *b, Value *x) {
  return is(b, absolute(b, x), FLOAT_OEQ, INFINITY);
}

static inline Complex complex_number(Builder *b, Complex like, double re, double im) {
  Value *real = number(b, like.re, re);
  return (Complex){real, number(b, like.re, im)};
}

static inline Complex choose(Builder *b, Value *condition, Complex chosen, Complex otherwise) {
  Value *re = build_select(b, condition, chosen.re, otherwise.re);
  return (Complex){re, build_select(b, condition, chosen.im, otherwise.im)};
}

// The larger of the magnitudes of the two parts; a NaN only if both are.
static inline Value *larger_part(Builder *b, Complex z) {
  return build_binary(b, CORE_MAXNUMF, absolute(b, z.re), absolute(b, z.im));
}
