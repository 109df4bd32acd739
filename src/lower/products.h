// Products that take more than one multiplication: those of twice the width, and powers.
#pragma once

#include "lower/lower.h"

// The upper half of the product that has twice the operands' width.
Value *high_product(Builder *b, Value *lhs, Value *rhs, bool is_signed);

// A kind of number that can be raised to a power.
typedef struct {
  const Type *type;
  ValueList one;
  ValueList (*multiply)(Builder *b, const Type *type, ValueList lhs, ValueList rhs);
} Monoid;

// Multiplies `base` by itself an unsigned number of times, which may differ between lanes.
ValueList lower_power(Builder *b, const Monoid *monoid, ValueList base, Value *exponent);
