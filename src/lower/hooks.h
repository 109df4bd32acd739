// The `lower` hooks that rows of several dialects share. They take operands by position, so the
// fields may have any names.
#pragma once

#include "lower/lower.h"

// ---- Ops that build no code

void lower_to_nothing(Builder *b, const Op *op);
void lower_to_zero(Builder *b, const Op *op);          // which also serves as poison
void lower_to_first_operand(Builder *b, const Op *op); // and ignores the others
void lower_to_operands(Builder *b, const Op *op);      // whose parts are those of the results
void lower_constant_op(Builder *b, const Op *op);      // to its attribute `value`

// ---- Ops that work lane by lane

void lower_elementwise_op(Builder *b, const Op *op); // the row's `code` is an Opcode
void lower_math_op(Builder *b, const Op *op);        // the row's `code` is a MathFunction
// Converts to the result's type. The row's `code` is whether integers are signed.
void lower_conversion_op(Builder *b, const Op *op);
// The attribute `predicate` is a FloatPredicate for floats, and else an IntegerPredicate.
void lower_compare_op(Builder *b, const Op *op);
void lower_select_op(Builder *b, const Op *op); // between values of any type
