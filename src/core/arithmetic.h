// What each elementwise op of the core computes, written once for the folder and the evaluator.
#pragma once

#include "core/core.h"

// An elementwise op, or a bitcast that keeps the number of lanes, on one lane.
typedef struct {
  Opcode opcode;
  int immediate;
  int width;        // of the last operand, in bits
  int result_width; // a pointer has 64
} Arithmetic;

Arithmetic arithmetic_of(const Op *op);
Arithmetic arithmetic_for(Opcode opcode, const Attribute *attribute, ValueList operands,
                          const Type *result);

// Operands that the op does not have are ignored. A division that would trap gives 0.
Bits arithmetic_apply(Arithmetic arithmetic, Bits a, Bits b, Bits c);

// `arithmetic_apply` for one opcode, where no operand and no result is wider than 64 bits.
typedef uint64_t NarrowArithmetic(const Arithmetic *arithmetic, uint64_t a, uint64_t b, uint64_t c);
NarrowArithmetic *arithmetic_narrow(Opcode opcode);

Bits bits_of_float(double value, int width); // rounds to f32 if the width is 32
double float_of_bits(Bits bits, int width);
