// Converts between doubles and any float format, from the widths of the format's fields.
#include "ir/floats.h"

#include "support/arena.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const FloatFormat formats[] = {
    {"f32", 32, 8, 23, 127, FLOAT_IEEE},
    {"f64", 64, 11, 52, 1023, FLOAT_IEEE},
    {"f16", 16, 5, 10, 15, FLOAT_IEEE},
    {"bf16", 16, 8, 7, 127, FLOAT_IEEE},
    {"tf32", 19, 8, 10, 127, FLOAT_IEEE},
    {"f80", 80, 15, 63, 16383, FLOAT_EXPLICIT_ONE},
    {"f128", 128, 15, 112, 16383, FLOAT_IEEE},
    {"f8E5M2", 8, 5, 2, 15, FLOAT_IEEE},
    {"f8E4M3", 8, 4, 3, 7, FLOAT_IEEE},
    {"f8E3M4", 8, 3, 4, 3, FLOAT_IEEE},
    {"f8E4M3FN", 8, 4, 3, 7, FLOAT_ONES_ARE_NAN},
    {"f8E5M2FNUZ", 8, 5, 2, 16, FLOAT_NO_MINUS_ZERO},
    {"f8E4M3FNUZ", 8, 4, 3, 8, FLOAT_NO_MINUS_ZERO},
    {"f8E4M3B11FNUZ", 8, 4, 3, 11, FLOAT_NO_MINUS_ZERO},
    {"f8E8M0FNU", 8, 8, 0, 127, FLOAT_EXPONENT_ONLY},
    {"f6E2M3FN", 6, 2, 3, 1, FLOAT_ALL_FINITE},
    {"f6E3M2FN", 6, 3, 2, 3, FLOAT_ALL_FINITE},
    {"f4E2M1FN", 4, 2, 1, 1, FLOAT_ALL_FINITE},
};

const FloatFormat *float_format_find(const char *name, size_t length) {
  for (int i = 0; i < COUNT_OF(formats); i++)
    if (strncmp(formats[i].name, name, length) == 0 && !formats[i].name[length])
      return &formats[i];
  return NULL;
}

static Bits ones(int count) {
  return ((Bits)1 << count) - 1;
}

// A magnitude is a number's exponent and fraction; it orders numbers as an integer.
static Bits largest_magnitude(const FloatFormat *format) {
  Bits all = ones(format->exponent_bits + format->fraction_bits);
  if (format->family == FLOAT_IEEE || format->family == FLOAT_EXPLICIT_ONE)
    return all - ones(format->fraction_bits) - 1;
  return all - (format->family == FLOAT_ONES_ARE_NAN || format->family == FLOAT_EXPONENT_ONLY);
}

// Past the largest comes infinity, or else the NaN; a format with neither saturates.
static Bits encode_magnitude(const FloatFormat *format, double size) {
  Bits overflow = largest_magnitude(format) + (format->family != FLOAT_ALL_FINITE);
  if (isinf(size))
    return overflow;
  int least_exponent = (format->family != FLOAT_EXPONENT_ONLY) - format->bias;
  int exponent = size == 0 ? least_exponent : (int)max_i64(ilogb(size), least_exponent);
  // The significand's leading one carries into the exponent, as does rounding up.
  Bits significand = (Bits)rint(ldexp(size, format->fraction_bits - exponent));
  Bits leading_one = (Bits)1 << format->fraction_bits;
  Bits sum = (Bits)(exponent + format->bias) * leading_one + significand;
  Bits magnitude = sum > leading_one ? sum - leading_one : 0;
  return magnitude < overflow ? magnitude : overflow;
}

Bits float_encode(const FloatFormat *format, double value) {
  if (isnan(value))
    return float_encode(format, copysign(INFINITY, value)) | (Bits)1 << (format->fraction_bits - 1);
  Bits bits = encode_magnitude(format, fabs(value));
  if (format->family == FLOAT_EXPLICIT_ONE) {
    Bits exponent = bits >> format->fraction_bits;
    bits = (exponent << 1 | (exponent != 0)) << format->fraction_bits |
           (bits & ones(format->fraction_bits));
  }
  bool has_sign =
      format->family != FLOAT_EXPONENT_ONLY && (bits != 0 || format->family != FLOAT_NO_MINUS_ZERO);
  return bits | (Bits)(has_sign && signbit(value)) << (format->width - 1);
}

bool float_decode(const FloatFormat *format, Bits bits, double *value) {
  Bits magnitude = bits & ones(format->exponent_bits + format->fraction_bits);
  bool negative = bits != magnitude;
  if (format->width > 64 || magnitude > largest_magnitude(format) ||
      (format->family == FLOAT_NO_MINUS_ZERO && negative && magnitude == 0))
    return false;
  int exponent = (int)(magnitude >> format->fraction_bits);
  bool normal = exponent != 0 || format->family == FLOAT_EXPONENT_ONLY;
  Bits significand = (bits & ones(format->fraction_bits)) | (Bits)normal << format->fraction_bits;
  *value = ldexp((double)significand, exponent + !normal - format->bias - format->fraction_bits);
  *value = negative ? -*value : *value;
  return true;
}

double float_from_decimal(const char *text) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); // a constant object in glibc and musl
  double value = strtod_l(text, NULL, plain);
  freelocale(plain);
  return value;
}
