// The bit pattern of any scalar that memrun can run, held zero-extended.
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 Bits;
__extension__ typedef __int128 SignedBits;

enum { MAX_SCALAR_WIDTH = 128 };

static inline Bits bits_truncate(Bits bits, int width) {
  if (width > 0 && width <= 64) // in one word, which is much quicker
    return (uint64_t)bits & UINT64_MAX >> (64 - width);
  return width >= MAX_SCALAR_WIDTH ? bits : bits & (((Bits)1 << width) - 1);
}

// Reads the low `width` bits, at least one, as a two's complement number.
static inline SignedBits bits_signed(Bits bits, int width) {
  if (width > 0 && width <= 64)
    return (int64_t)((uint64_t)bits << (64 - width)) >> (64 - width);
  int unused = MAX_SCALAR_WIDTH - width;
  return (SignedBits)(bits << unused) >> unused;
}

static inline int64_t min_i64(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline int64_t round_up(int64_t value, int64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

// The least power of two that is at least `value`.
static inline int64_t power_of_two_above(int64_t value) {
  return value <= 1 ? 1 : (int64_t)1 << (64 - __builtin_clzll((uint64_t)value - 1));
}
