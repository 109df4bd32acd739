// What the files of the complex dialect share.
#pragma once

#include "dialects/arith/arith.h"

extern const OpInfo complex_value_rows[], complex_function_rows[];

// Signatures and formats.
#define COMPLEX_UNARY(result)                                                                      \
  "complex:T, " FASTMATH_FIELD " -> result:" result " where T:complex_float",                      \
      "$complex " FASTMATH_FORMAT " `:` type($complex)"
#define COMPLEX_BINARY                                                                             \
  "lhs:T, rhs:T, " FASTMATH_FIELD " -> result:T where T:complex_float",                            \
      "$lhs `,` $rhs " FASTMATH_FORMAT " `:` type($result)"

// (ac - bd) + (bc + ad)i, on parts of the float type `element`, rounding after each step.
ValueList multiply_complex(Builder *b, const Type *element, ValueList lhs, ValueList rhs);
