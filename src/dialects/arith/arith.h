// What the files of the arith dialect share, also with the dialects that build on it.
#pragma once

#include "lower/hooks.h"
#include "lower/numbers.h"

extern const OpInfo arith_value_rows[], arith_integer_rows[], arith_float_rows[], arith_cast_rows[];
extern const Directive arith_directives[];
extern const TypeConstraint arith_constraints[];
extern const EnumInfo rounding_modes;

// Pieces of rows. `FLOAT_BINARY` and its kin are a signature and a format.
#define FASTMATH_FIELD "fastmath:#fastmath?"
#define FASTMATH_FORMAT "(`fastmath` `` $fastmath^)? attr-dict"
#define FLOAT_UNARY                                                                                \
  "operand:T, " FASTMATH_FIELD " -> result:T where T:float_like",                                  \
      "$operand " FASTMATH_FORMAT " `:` type($result)"
#define FLOAT_BINARY                                                                               \
  "lhs:T, rhs:T, " FASTMATH_FIELD " -> result:T where T:float_like",                               \
      "$lhs `,` $rhs " FASTMATH_FORMAT " `:` type($result)"
#define INTEGER_BINARY                                                                             \
  "lhs:T, rhs:T -> result:T where T:integer_or_index_like",                                        \
      "$lhs `,` $rhs attr-dict `:` type($result)"

// How a row is lowered: by a hook, as an Opcode, a MathFunction or a RoundedDivision.
#define LANEWISE(hook) .traits = PURE | ELEMENTWISE, .lower = (hook)
#define AS_CORE(opcode) LANEWISE(lower_elementwise_op), .code = (opcode)
#define AS_MATH(function) LANEWISE(lower_math_op), .code = (function)
#define ROUNDED(how) LANEWISE(lower_rounded_division), .code = (how)

// The two are both scalars, or the same kind of container with the same shape.
bool verify_same_shape(Context *context, const Op *op, const Type *first, const Type *second);
// The op converts an index to an integer or the reverse, perhaps elementwise.
bool verify_index_cast(Context *context, const Op *op);

// The hook of a checked division of two operands, whose row has one of these as its `code`.
typedef enum { SIGNED_FLOOR, SIGNED_CEILING, UNSIGNED_CEILING } RoundedDivision;
void lower_rounded_division(Builder *b, const Op *op);
