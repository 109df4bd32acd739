// Float arithmetic.
#include "dialects/arith/arith.h"

Value *float_bits(Builder *b, Value *part) {
  const Type *integer = type_integer(b->context, type_scalar(part->type)->width);
  return build_bitcast(b, part, type_with_element(b->context, part->type, integer));
}

static void lower_cmpf(Builder *b, const Op *op) {
  FloatPredicate predicate = op_integer(op, "predicate", FLOAT_FALSE);
  Value *lhs = operand_of(b, op, "lhs"), *rhs = operand_of(b, op, "rhs");
  bind_result(b, op, lower_compare_floats(b, predicate, op_operand(op, "lhs")->type, lhs, rhs));
}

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
       "$predicate `,` $lhs `,` $rhs " FASTMATH_FORMAT " `:` type($lhs)", LANEWISE(lower_cmpf)),
    {0},
};
