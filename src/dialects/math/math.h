// What the files of the math dialect share, also with the dialects that build on it.
#pragma once

#include "dialects/arith/arith.h"

extern const OpInfo math_function_rows[], math_power_rows[];

// Both are parts of one float type, of any width.
Value *lower_copy_sign(Builder *b, Value *magnitude, Value *sign);

// The wrapping absolute value, which is right for the least integer too if read as unsigned.
Value *lower_absolute(Builder *b, Value *integer);

// These hooks serve any op with the fields of math.sincos or math.fpowi. An exponent may be a
// scalar.
void lower_sincos(Builder *b, const Op *op);
void lower_fpowi(Builder *b, const Op *op);

// A kind of number that can be raised to a power.
typedef struct {
  const Type *type;
  ValueList one;
  ValueList (*multiply)(Builder *b, const Type *type, ValueList lhs, ValueList rhs);
} Monoid;

// Multiplies `base` by itself an unsigned number of times, which may differ between lanes.
ValueList lower_power(Builder *b, const Monoid *monoid, ValueList base, Value *exponent);
