// Integer arithmetic.
//
// The `overflow` and `exact` flags only make some results poison, and the wrapped or truncated
// value is as good a poison as any, so they are kept in the IR and change nothing that runs.
#include "dialects/arith/arith.h"
#include "lower/products.h"

// ---- Division that rounds up or down

static Value *signed_quotient(Builder *b, const Type *type, Value *lhs, Value *rhs, bool upward) {
  int64_t divisor;
  if (constant_i64(rhs, &divisor) && divisor > 0)
    return upward ? build_ceil_div(b, lhs, rhs) : build_floor_div(b, lhs, rhs);

  // Truncation moved an inexact quotient toward zero, which is the right way for half the signs.
  Value *quotient = lower_arithmetic(b, CORE_DIVSI, type, VALUES(lhs, rhs));
  Value *inexact = build_compare(b, NE, build_mul(b, quotient, rhs), lhs);
  Value *signs = build_binary(b, CORE_XORI, lhs, rhs);
  Value *is_wrong = build_and(b, inexact, build_compare_with(b, upward ? SGE : SLT, signs, 0));
  Value *step = build_resize(b, is_wrong, type_scalar(type)->width, !upward);
  return build_add(b, quotient, step);
}

static Value *unsigned_ceiling(Builder *b, const Type *type, Value *lhs, Value *rhs) {
  Value *quotient = lower_arithmetic(b, CORE_DIVUI, type, VALUES(lhs, rhs));
  Value *inexact = build_compare(b, NE, build_mul(b, quotient, rhs), lhs);
  return build_add(b, quotient, build_resize(b, inexact, type_scalar(type)->width, false));
}

void lower_rounded_division(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *lhs = operand_of(b, op, "lhs"), *rhs = operand_of(b, op, "rhs");
  RoundedDivision rounding = op->info->code;
  bind_result(b, op,
              rounding == UNSIGNED_CEILING
                  ? unsigned_ceiling(b, type, lhs, rhs)
                  : signed_quotient(b, type, lhs, rhs, rounding == SIGNED_CEILING));
}

// ---- Results of twice the width

static void lower_addui_extended(Builder *b, const Op *op) {
  Value *lhs = operand_of(b, op, "lhs");
  Value *sum = build_add(b, lhs, operand_of(b, op, "rhs"));
  bind_all(b, op->results, VALUES(sum, build_compare(b, ULT, sum, lhs)));
}

static void lower_mul_extended(Builder *b, const Op *op) {
  Value *lhs = operand_of(b, op, "lhs"), *rhs = operand_of(b, op, "rhs");
  Value *low = build_mul(b, lhs, rhs);
  bind_all(b, op->results, VALUES(low, high_product(b, lhs, rhs, op->info->code)));
}

#define WITH_OVERFLOW                                                                              \
  "lhs:T, rhs:T, overflowFlags:#overflow? -> result:T where T:integer_or_index_like",              \
      "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
#define WITH_EXACT                                                                                 \
  "lhs:T, rhs:T, isExact:#unit? -> result:T where T:integer_or_index_like",                        \
      "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
#define EXTENDED_PRODUCT                                                                           \
  "lhs:T, rhs:T -> low:T, high:T where T:integer_or_index_like",                                   \
      "$lhs `,` $rhs attr-dict `:` type($lhs)", LANEWISE(lower_mul_extended)

const OpInfo arith_integer_rows[] = {
    OP(arith, addi, WITH_OVERFLOW, AS_CORE(CORE_ADDI)),
    OP(arith, subi, WITH_OVERFLOW, AS_CORE(CORE_SUBI)),
    OP(arith, muli, WITH_OVERFLOW, AS_CORE(CORE_MULI)),
    OP(arith, divsi, WITH_EXACT, AS_CORE(CORE_DIVSI)),
    OP(arith, divui, WITH_EXACT, AS_CORE(CORE_DIVUI)),
    OP(arith, remsi, INTEGER_BINARY, AS_CORE(CORE_REMSI)),
    OP(arith, remui, INTEGER_BINARY, AS_CORE(CORE_REMUI)),
    OP(arith, floordivsi, INTEGER_BINARY, ROUNDED(SIGNED_FLOOR)),
    OP(arith, ceildivsi, INTEGER_BINARY, ROUNDED(SIGNED_CEILING)),
    OP(arith, ceildivui, INTEGER_BINARY, ROUNDED(UNSIGNED_CEILING)),
    OP(arith, andi, INTEGER_BINARY, AS_CORE(CORE_ANDI)),
    OP(arith, ori, INTEGER_BINARY, AS_CORE(CORE_ORI)),
    OP(arith, xori, INTEGER_BINARY, AS_CORE(CORE_XORI)),
    OP(arith, shli, WITH_OVERFLOW, AS_CORE(CORE_SHLI)),
    OP(arith, shrsi, WITH_EXACT, AS_CORE(CORE_SHRSI)),
    OP(arith, shrui, WITH_EXACT, AS_CORE(CORE_SHRUI)),
    OP(arith, minsi, INTEGER_BINARY, AS_CORE(CORE_MINSI)),
    OP(arith, maxsi, INTEGER_BINARY, AS_CORE(CORE_MAXSI)),
    OP(arith, minui, INTEGER_BINARY, AS_CORE(CORE_MINUI)),
    OP(arith, maxui, INTEGER_BINARY, AS_CORE(CORE_MAXUI)),
    OP(arith, addui_extended,
       "lhs:T, rhs:T -> sum:T, overflow:bool_like(T) where T:integer_or_index_like",
       "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
       LANEWISE(lower_addui_extended)),
    OP(arith, mulsi_extended, EXTENDED_PRODUCT, .code = true),
    OP(arith, mului_extended, EXTENDED_PRODUCT, .code = false),
    OP(arith, cmpi,
       "predicate:#integer_predicate, lhs:T, rhs:T -> result:bool_like(T) "
       "where T:integer_or_index_like",
       "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)", LANEWISE(lower_compare_op)),
    {0},
};
