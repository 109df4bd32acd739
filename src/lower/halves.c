// Converts f16 and bf16. The core has ops for an f16; a bf16 is the upper half of an f32.
#include "lower/numbers.h"

enum { BF16_DROPPED_BITS = 16, F32_QUIET_BIT = 0x400000 };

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

Value *widen_float(Builder *b, const Type *type, Value *part) {
  if (!is_half(type))
    return part;
  if (!type_is_bf16(type_scalar(type)))
    return build_convert(b, CORE_FROM_F16, part, type_float(b->context, 32));
  return as_f32(
      b, build_binary_with(b, CORE_SHLI, build_resize(b, part, 32, false), BF16_DROPPED_BITS));
}

// To the nearest, and a tie to even. A NaN is not rounded, since the carry could reach its sign.
static Value *round_to_bf16(Builder *b, Value *real) {
  Value *bits = as_i32(b, real);
  Value *odd =
      build_binary_with(b, CORE_ANDI, build_binary_with(b, CORE_SHRUI, bits, BF16_DROPPED_BITS), 1);
  Value *biased = build_binary_with(b, CORE_ADDI, bits, (1 << (BF16_DROPPED_BITS - 1)) - 1);
  Value *rounded =
      build_select(b, build_compare_floats(b, FLOAT_UNO, real, real),
                   build_binary_with(b, CORE_ORI, bits, F32_QUIET_BIT), build_add(b, biased, odd));
  return build_resize(b, build_binary_with(b, CORE_SHRUI, rounded, BF16_DROPPED_BITS), 16, false);
}

// An inexact result gets its last bit set, so that rounding it again is like rounding once.
static Value *round_to_odd_f32(Builder *b, Value *wide) {
  Value *nearest = build_convert(b, CORE_TRUNCF, wide, type_float(b->context, 32));
  Value *back = build_convert(b, CORE_EXTF, nearest, type_float(b->context, 64));
  Value *overshot = build_compare_floats(b, FLOAT_OGT, build_unary(b, CORE_ABSF, back),
                                         build_unary(b, CORE_ABSF, wide));
  Value *toward_zero = build_sub(b, as_i32(b, nearest), build_resize(b, overshot, 32, false));
  Value *inexact = build_compare_floats(b, FLOAT_ONE, back, wide);
  return as_f32(b, build_or(b, toward_zero, build_resize(b, inexact, 32, false)));
}

Value *round_float(Builder *b, const Type *type, Value *wide) {
  const Type *scalar = type_scalar(type);
  int from = type_scalar(wide->type)->width;
  if (!is_half(type))
    return build_convert(b, from < scalar->width ? CORE_EXTF : CORE_TRUNCF, wide, scalar);

  Value *single = from == 64 ? round_to_odd_f32(b, wide) : wide;
  return type_is_bf16(scalar) ? round_to_bf16(b, single)
                              : build_convert(b, CORE_TO_F16, single, type_integer(b->context, 16));
}
