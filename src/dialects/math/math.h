// What the files of the math dialect share, also with the dialects that build on it.
#pragma once

#include "dialects/arith/arith.h"

extern const OpInfo math_function_rows[], math_power_rows[];

// These serve any op with the fields of math.sincos or math.fpowi. An exponent may be a scalar.
void lower_sincos(Builder *b, const Op *op);
void lower_fpowi(Builder *b, const Op *op);
