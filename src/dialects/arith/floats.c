// Float arithmetic.
#include "dialects/arith/arith.h"

const OpInfo arith_float_rows[] = {
    OP(arith, negf, FLOAT_UNARY, AS_CORE(CORE_NEGF)),
    OP(arith, addf, FLOAT_BINARY, AS_CORE(CORE_ADDF)),
    OP(arith, subf, FLOAT_BINARY, AS_CORE(CORE_SUBF)),
    OP(arith, mulf, FLOAT_BINARY, AS_CORE(CORE_MULF)),
    OP(arith, divf, FLOAT_BINARY, AS_CORE(CORE_DIVF)),
    OP(arith, remf, FLOAT_BINARY, AS_MATH(MATH_FMOD)),
    OP(arith, minimumf, FLOAT_BINARY, AS_CORE(CORE_MINIMUMF)),
    OP(arith, maximumf, FLOAT_BINARY, AS_CORE(CORE_MAXIMUMF)),
    OP(arith, minnumf, FLOAT_BINARY, AS_CORE(CORE_MINNUMF)),
    OP(arith, maxnumf, FLOAT_BINARY, AS_CORE(CORE_MAXNUMF)),
    OP(arith, cmpf,
       "predicate:#float_predicate, lhs:T, rhs:T, " FASTMATH_FIELD " -> result:bool_like(T) "
       "where T:float_like",
       "$predicate `,` $lhs `,` $rhs " FASTMATH_FORMAT " `:` type($lhs)",
       LANEWISE(lower_compare_op)),
    {0},
};
