// Arithmetic on source types, for every dialect that has any.
//
// `type` is always the source type, scalar or vector, of a value's part. It tells an f16 or a bf16,
// held as its bits, from an i16: those are computed in a wider float and rounded after every op.
#pragma once

#include "lower/lower.h"

bool is_half(const Type *type); // f16 or bf16, or a vector of them

// A float as an f32 or f64, and back.
Value *widen_float(Builder *b, const Type *type, Value *part);
Value *round_float(Builder *b, const Type *type,
                   Value *wide); // from an f32 or an f64, rounding once

// Any elementwise op of the core whose operands and result have one type. A division is checked.
Value *lower_arithmetic(Builder *b, Opcode opcode, const Type *type, ValueList operands);
Value *lower_math(Builder *b, MathFunction function, const Type *type, ValueList operands);
Value *lower_compare_floats(Builder *b, FloatPredicate predicate, const Type *type, Value *lhs,
                            Value *rhs);

// Between any two integer, index or float types, rounding once.
Value *lower_conversion(Builder *b, Value *part, const Type *from, const Type *to, bool is_signed);

// The same bits as the core type `to`, which has as many. Lane 0 holds the lowest, and lanes of any
// width lie end to end.
Value *lower_reinterpret(Builder *b, Value *part, const Type *to);

// The value that leaves the other operand of a commutative `opcode` as it is.
Value *lower_identity(Builder *b, Opcode opcode, const Type *type);
Opcode product_opcode(const Type *type); // CORE_MULF or CORE_MULI

// A scalar or vector of floats as integers of the same size. Integers stay as they are.
Value *float_bits(Builder *b, Value *part);
// Both are parts of one float type, of any width.
Value *lower_copy_sign(Builder *b, Value *magnitude, Value *sign);
// The wrapping absolute value, which is right for the least integer too if read as unsigned.
Value *lower_absolute(Builder *b, Value *integer);

// The results of a map on i64 operands: the dimensions, then the symbols.
ValueList lower_affine_map(Builder *b, const AffineMap *map, ValueList operands);
