// The index dialect: arith's integer ops again, for the one type `index`, which has 64 bits here.
#include "dialects/arith/arith.h"

static const EnumInfo predicates = {
    "index.cmp_predicate",
    32,
    .spaced = true,
    .cases = integer_predicate_cases,
};

static const AttributeSort sorts[] = {
    {"index_predicate", "an #index<cmp_predicate>", .enumeration = &predicates},
    {0},
};

static void lower_cmp(Builder *b, const Op *op) {
  IntegerPredicate predicate = op_integer(op, "pred", EQ);
  bind_result(b, op,
              build_compare(b, predicate, operand_of(b, op, "lhs"), operand_of(b, op, "rhs")));
}

static void lower_sizeof(Builder *b, const Op *op) {
  bind_result(b, op, build_index(b, op_result(op, 0)->type->width));
}

#define BINARY "lhs:index, rhs:index -> result:index", "$lhs `,` $rhs attr-dict"
#define CAST                                                                                       \
  "input:any_integer|index -> output:any_integer|index",                                           \
      "$input attr-dict `:` type($input) `to` type($output)",                                      \
      .traits = PURE, .verify = verify_index_cast, .lower = lower_conversion_op

static const OpInfo rows[] = {
    OP(index, constant, "value:#index -> result:index", "attr-dict $value",
       .traits = PURE | CONSTANT_LIKE, .lower = lower_constant_op),
    OP(index, bool.constant, "value:#bool -> result:i1", "attr-dict $value",
       .traits = PURE | CONSTANT_LIKE, .lower = lower_constant_op),
    OP(index, sizeof, "-> result:index", "attr-dict", .traits = PURE, .lower = lower_sizeof),
    OP(index, add, BINARY, AS_CORE(CORE_ADDI)),
    OP(index, sub, BINARY, AS_CORE(CORE_SUBI)),
    OP(index, mul, BINARY, AS_CORE(CORE_MULI)),
    OP(index, divs, BINARY, AS_CORE(CORE_DIVSI)),
    OP(index, divu, BINARY, AS_CORE(CORE_DIVUI)),
    OP(index, rems, BINARY, AS_CORE(CORE_REMSI)),
    OP(index, remu, BINARY, AS_CORE(CORE_REMUI)),
    OP(index, floordivs, BINARY, ROUNDED(SIGNED_FLOOR)),
    OP(index, ceildivs, BINARY, ROUNDED(SIGNED_CEILING)),
    OP(index, ceildivu, BINARY, ROUNDED(UNSIGNED_CEILING)),
    OP(index, mins, BINARY, AS_CORE(CORE_MINSI)),
    OP(index, maxs, BINARY, AS_CORE(CORE_MAXSI)),
    OP(index, minu, BINARY, AS_CORE(CORE_MINUI)),
    OP(index, maxu, BINARY, AS_CORE(CORE_MAXUI)),
    OP(index, shl, BINARY, AS_CORE(CORE_SHLI)),
    OP(index, shrs, BINARY, AS_CORE(CORE_SHRSI)),
    OP(index, shru, BINARY, AS_CORE(CORE_SHRUI)),
    OP(index, and, BINARY, AS_CORE(CORE_ANDI)),
    OP(index, or, BINARY, AS_CORE(CORE_ORI)),
    OP(index, xor, BINARY, AS_CORE(CORE_XORI)),
    OP(index, casts, CAST, .code = true),
    OP(index, castu, CAST, .code = false),
    OP(index, cmp, "pred:#index_predicate, lhs:index, rhs:index -> result:i1",
       "$pred `(` $lhs `,` $rhs `)` attr-dict", .traits = PURE, .lower = lower_cmp),
    {0},
};

const Dialect index_dialect = {
    .name = "index",
    .tables = (const OpInfo *const[]){rows, NULL},
    .sorts = sorts,
};
