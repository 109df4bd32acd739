// The formats of MLIR's float types, and their constants' bits.
#pragma once

#include "support/bits.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  FLOAT_IEEE,          // the top exponent is for infinities and NaNs
  FLOAT_EXPLICIT_ONE,  // the same, and the leading bit of the significand is stored
  FLOAT_ONES_ARE_NAN,  // no infinities
  FLOAT_NO_MINUS_ZERO, // no infinities, and the bits of -0 are the NaN
  FLOAT_ALL_FINITE,
  FLOAT_EXPONENT_ONLY, // no sign and no zero; all ones are the NaN
} FloatFamily;

typedef struct {
  const char *name;
  int width, exponent_bits, fraction_bits, bias;
  FloatFamily family;
} FloatFormat;

const FloatFormat *float_format_find(const char *name, size_t length); // NULL if unknown

// Rounds to the nearest value, with ties to even. Only an IEEE format takes a NaN, and makes it a
// quiet one of the same sign.
Bits float_encode(const FloatFormat *format, double value);
// Returns false for bits that are not a finite number which a double can hold.
bool float_decode(const FloatFormat *format, Bits bits, double *value);

// Reads a decimal number, with a point as its point whatever the locale.
double float_from_decimal(const char *text);
