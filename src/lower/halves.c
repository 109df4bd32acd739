// Converts f16 and bf16 with integer arithmetic, which every engine and every machine has, and
// which vectorises like any other.
#include "lower/numbers.h"

enum {
  F32_MAGNITUDE = 0x7fffffff,
  F32_INFINITY = 0x7f800000,
  F32_FRACTION_BITS = 23,
  F16_SIGN = 0x8000,
  F16_INFINITY = 0x7c00,
  F16_QUIET_NAN = 0x7e00,
  F16_DROPPED_BITS = 13,
  F16_BIAS_DIFFERENCE = 127 - 15,
  BF16_DROPPED_BITS = 16,
  BF16_QUIET_BIT = 0x40,
};

bool is_half(const Type *type) {
  return type_scalar(type)->kind == TYPE_FLOAT && type_scalar(type)->width == 16;
}

static Value *reinterpret(Builder *b, Value *value, const Type *lane) {
  return build_bitcast(b, value, core_vector(b->context, lane, core_lanes(value->type)));
}

static Value *as_f32(Builder *b, Value *bits) {
  return reinterpret(b, bits, type_float(b->context, 32));
}

static Value *as_i32(Builder *b, Value *real) {
  return reinterpret(b, real, type_integer(b->context, 32));
}

// These tricks depend on each rounding, whatever flags the op has.
static Value *exactly(Builder *b, Opcode opcode, Value *lhs, double rhs) {
  return build_pure(b, opcode, lhs->type, VALUES(lhs, build_float(b, lhs->type, rhs)), NULL);
}

static Value *widen_f16(Builder *b, Value *bits) {
  Value *sign =
      build_binary_with(b, CORE_SHLI, build_binary_with(b, CORE_ANDI, bits, F16_SIGN), 16);
  Value *magnitude = build_binary_with(b, CORE_ANDI, bits, F16_SIGN - 1);
  Value *moved = build_binary_with(b, CORE_SHLI, magnitude, F16_DROPPED_BITS);
  // Multiplying corrects the bias, and normalises a subnormal on the way.
  Value *finite = as_i32(b, exactly(b, CORE_MULF, as_f32(b, moved), 0x1p112));
  Value *wide = build_select(b, build_compare_with(b, SLT, magnitude, F16_INFINITY), finite,
                             build_binary_with(b, CORE_ORI, moved, F32_INFINITY));
  return build_or(b, wide, sign);
}

Value *widen_float(Builder *b, const Type *type, Value *part) {
  if (!is_half(type))
    return part;
  Value *bits = build_resize(b, part, 32, false);
  return as_f32(b, type_is_bf16(type_scalar(type))
                       ? build_binary_with(b, CORE_SHLI, bits, BF16_DROPPED_BITS)
                       : widen_f16(b, bits));
}

// Shifts right, rounding to the nearest and a tie to even.
static Value *drop_bits(Builder *b, Value *bits, int count) {
  Value *odd = build_binary_with(b, CORE_ANDI, build_binary_with(b, CORE_SHRUI, bits, count), 1);
  Value *biased = build_binary_with(b, CORE_ADDI, bits, (1 << (count - 1)) - 1);
  return build_binary_with(b, CORE_SHRUI, build_add(b, biased, odd), count);
}

static Value *round_magnitude_to_f16(Builder *b, Value *magnitude) {
  Value *rebiased =
      build_binary_with(b, CORE_SUBI, magnitude, F16_BIAS_DIFFERENCE << F32_FRACTION_BITS);
  Value *normal =
      build_binary_with(b, CORE_MINSI, drop_bits(b, rebiased, F16_DROPPED_BITS), F16_INFINITY);
  // Added to a half, the last bit of an f32 is worth the least f16, so the sum does the rounding.
  Value *sum = as_i32(b, exactly(b, CORE_ADDF, as_f32(b, magnitude), 0.5));
  Value *subnormal = build_binary_with(b, CORE_ANDI, sum, (1 << F32_FRACTION_BITS) - 1);
  return build_select(b, build_compare_with(b, SLT, rebiased, 1 << F32_FRACTION_BITS), subnormal,
                      normal);
}

// An inexact result gets its last bit set, so that rounding it again is like rounding once.
static Value *round_to_odd_f32(Builder *b, Value *wide) {
  Value *nearest = build_convert(b, CORE_TRUNCF, wide, type_float(b->context, 32));
  Value *back = build_convert(b, CORE_EXTF, nearest, type_float(b->context, 64));
  Value *overshot = build_compare_floats(b, FLOAT_OGT, build_unary(b, CORE_ABSF, back),
                                         build_unary(b, CORE_ABSF, wide));
  Value *toward_zero = build_sub(b, as_i32(b, nearest), build_resize(b, overshot, 32, false));
  Value *inexact = build_compare_floats(b, FLOAT_ONE, back, wide);
  return build_or(b, toward_zero, build_resize(b, inexact, 32, false));
}

Value *round_float(Builder *b, const Type *type, Value *wide) {
  const Type *scalar = type_scalar(type);
  int from = type_scalar(wide->type)->width;
  if (!is_half(type))
    return build_convert(b, from < scalar->width ? CORE_EXTF : CORE_TRUNCF, wide, scalar);

  bool is_bf16 = type_is_bf16(scalar);
  Value *bits = from == 64 ? round_to_odd_f32(b, wide) : as_i32(b, wide);
  Value *magnitude = build_binary_with(b, CORE_ANDI, bits, F32_MAGNITUDE);
  Value *upper = build_binary_with(b, CORE_SHRUI, bits, 16);
  Value *number =
      is_bf16 ? drop_bits(b, magnitude, BF16_DROPPED_BITS) : round_magnitude_to_f16(b, magnitude);
  Value *nan = is_bf16 ? build_binary_with(b, CORE_ORI, upper, BF16_QUIET_BIT)
                       : build_integer(b, bits->type, F16_QUIET_NAN);
  Value *rounded =
      build_select(b, build_compare_with(b, SGT, magnitude, F32_INFINITY), nan, number);
  Value *sign = build_binary_with(b, CORE_ANDI, upper, F16_SIGN);
  return build_resize(b, build_or(b, rounded, sign), 16, false);
}
