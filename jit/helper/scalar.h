// The core's arithmetic on one scalar or one lane; core/arithmetic.c is its reference.
//
// An integer is held zero-extended in the least C type that has room for it.
#pragma once

#include "jit/helper/emit.h"

// Of a scalar or of a vector's lane. A pointer counts as a word.
Form scalar_form(const Type *type);
CType *scalar_ctype(Generator *g, const Type *type);
// Clears the bits above the width of a value that came from outside.
Expr *scalar_normalise(Generator *g, Expr *value, const Type *type);

// One lane of an elementwise op, from the lanes of its operands.
Expr *scalar_apply(Generator *g, const Op *op, Expr **operands);
// A cmpi or cmpf, as a truth.
Expr *scalar_compare(Generator *g, const Op *op, Expr *a, Expr *b);

// The C operator that an op is, on scalars and on vectors, apart from signs and shift amounts.
bool operator_of(Opcode opcode, enum gcc_jit_binary_op *result);
// `condition ? a : b` on a byte that is 0 or 1, with no branch if that can be arranged.
Expr *scalar_choose(Generator *g, const Type *type, Expr *condition, Expr *a, Expr *b);
