#include "lower/products.h"

// ---- Twice the width

enum { DIGIT_WIDTH = MAX_SCALAR_WIDTH / 2 };

static Value *high_digit(Builder *b, Value *value) {
  return build_binary_with(b, CORE_SHRUI, value, DIGIT_WIDTH);
}

static Value *low_digit(Builder *b, Value *value) {
  return build_and(b, value, build_bits(b, value->type, UINT64_MAX));
}

// Bits 128 to 255 of the product of two i128s, by long multiplication of two digits each.
static Value *product_past_128(Builder *b, Value *x, Value *y, bool is_signed) {
  Value *x0 = low_digit(b, x), *x1 = high_digit(b, x), *y0 = low_digit(b, y),
        *y1 = high_digit(b, y);
  Value *carry = high_digit(b, build_mul(b, x0, y0));
  Value *first = build_add(b, build_mul(b, x1, y0), carry);
  Value *second = build_mul(b, x0, y1);
  second = build_add(b, second, low_digit(b, first));
  Value *high = build_mul(b, x1, y1);
  high = build_add(b, high, high_digit(b, first));
  high = build_add(b, high, high_digit(b, second));
  if (!is_signed)
    return high;
  // Read as unsigned, a negative factor is 2^128 too large.
  high = build_sub(b, high,
                   build_and(b, build_binary_with(b, CORE_SHRSI, x, MAX_SCALAR_WIDTH - 1), y));
  return build_sub(b, high,
                   build_and(b, build_binary_with(b, CORE_SHRSI, y, MAX_SCALAR_WIDTH - 1), x));
}

Value *high_product(Builder *b, Value *lhs, Value *rhs, bool is_signed) {
  int width = type_scalar(lhs->type)->width;
  int wide = (int)min_i64(power_of_two_above(2 * width), MAX_SCALAR_WIDTH);
  Value *x = build_resize(b, lhs, wide, is_signed), *y = build_resize(b, rhs, wide, is_signed);
  if (width == wide)
    return product_past_128(b, x, y, is_signed);

  Value *high = build_binary_with(b, CORE_SHRUI, build_mul(b, x, y), width);
  if (2 * width > wide) {
    Value *rest = product_past_128(b, x, y, is_signed);
    high = build_or(b, high, build_binary_with(b, CORE_SHLI, rest, wide - width));
  }
  return build_resize(b, high, width, false);
}

// ---- Powers, by repeated squaring from the exponent's lowest bit up
//
// A constant exponent gives straight code, which can be vectorised; any other gives a loop. Both
// multiply in the same order, so floats round alike.

static ValueList power_by_constant(Builder *b, const Monoid *monoid, ValueList base,
                                   Bits exponent) {
  ValueList result = monoid->one;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1)
      result = monoid->multiply(b, monoid->type, result, base);
    base = monoid->multiply(b, monoid->type, base, base);
  }
  return result;
}

static Value *is_odd(Builder *b, Value *integer) {
  return build_resize(b, integer, 1, false);
}

ValueList lower_power(Builder *b, const Monoid *monoid, ValueList base, Value *exponent) {
  Bits constant;
  if (constant_bits(exponent, &constant))
    return power_by_constant(b, monoid, base, constant);

  // The loop carries the result so far, the square for the next bit, and the bits that remain.
  int parts = base.count, width = (int)max_i64(type_scalar(exponent->type)->width, 8);
  ValueList state = {0}, next = {0};
  PUSH_ALL(b->arena, &state, monoid->one);
  PUSH_ALL(b->arena, &state, base);
  PUSH(b->arena, &state, build_resize(b, exponent, width, false));
  Loop loop = open_while(b, state);
  Value *remains = build_any(b, build_compare_with(b, NE, loop.carried.items[2 * parts], 0));
  state = open_while_body(b, loop, remains, loop.carried);

  ValueList result = SLICE(state, 0, parts), square = SLICE(state, parts, parts);
  Value *bits = state.items[2 * parts];
  ValueList product = monoid->multiply(b, monoid->type, result, square);
  for (int i = 0; i < parts; i++)
    PUSH(b->arena, &next, build_select(b, is_odd(b, bits), product.items[i], result.items[i]));
  PUSH_ALL(b->arena, &next, monoid->multiply(b, monoid->type, square, square));
  PUSH(b->arena, &next, build_binary_with(b, CORE_SHRUI, bits, 1));
  state = close_while(b, loop, next);
  return SLICE(state, 0, parts);
}
