#include "runtime/halves.h"

enum {
  F32_MAGNITUDE = 0x7fffffff,
  F32_INFINITY = 0x7f800000,
  F32_QUIET_BIT = 0x400000,
  F32_FRACTION_BITS = 23,
  F16_SIGN = 0x8000,
  F16_INFINITY = 0x7c00,
  F16_QUIET_BIT = 0x200,
  F16_FRACTION = 0x3ff,
  DROPPED_BITS = 13,
  BIAS_DIFFERENCE = (127 - 15) << F32_FRACTION_BITS,
};

typedef union {
  uint32_t bits;
  float real;
} Single;

float float_from_f16(uint16_t bits) {
  uint32_t magnitude = bits & (F16_SIGN - 1);
  Single wide = {magnitude << DROPPED_BITS};
  if (magnitude <= F16_FRACTION)
    wide.real = (float)magnitude * 0x1p-24F;
  else if (magnitude < F16_INFINITY)
    wide.bits += BIAS_DIFFERENCE;
  else
    wide.bits |= F32_INFINITY | (magnitude > F16_INFINITY ? F32_QUIET_BIT : 0);
  wide.bits |= (uint32_t)(bits & F16_SIGN) << 16;
  return wide.real;
}

static uint32_t round_magnitude(Single magnitude) {
  if (magnitude.bits > F32_INFINITY)
    return F16_INFINITY | F16_QUIET_BIT | (magnitude.bits >> DROPPED_BITS & F16_FRACTION);
  // Added to a half, the last bit of an f32 is worth the least f16, so the sum does the rounding.
  if (magnitude.real < 0x1p-14F)
    return (Single){.real = magnitude.real + 0.5F}.bits & ((1 << F32_FRACTION_BITS) - 1);
  uint32_t rebiased = magnitude.bits - BIAS_DIFFERENCE, odd = rebiased >> DROPPED_BITS & 1;
  uint32_t rounded = (rebiased + (1 << (DROPPED_BITS - 1)) - 1 + odd) >> DROPPED_BITS;
  return rounded < F16_INFINITY ? rounded : F16_INFINITY;
}

uint16_t f16_from_float(float value) {
  uint32_t bits = (Single){.real = value}.bits;
  return (uint16_t)(round_magnitude((Single){bits & F32_MAGNITUDE}) | (bits >> 16 & F16_SIGN));
}

float float_from_bf16(uint16_t bits) {
  return (Single){(uint32_t)bits << 16}.real;
}
