// The two float formats of 16 bits, which C has no type for.
#pragma once

#include <stdint.h>

// As IEEE 754 and the machines that have it do: ties go to even, and a NaN turns quiet but keeps
// its sign and as much of its payload as fits.
float float_from_f16(uint16_t bits);
uint16_t f16_from_float(float value);

float float_from_bf16(uint16_t bits);
