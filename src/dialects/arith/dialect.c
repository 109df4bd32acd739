// The arith dialect, and the flags that math and complex also use.
#include "dialects/arith/arith.h"

static const EnumInfo fastmath = {
    "arith.fastmath",
    32,
    ",",
    (const EnumCase[]){{"none", 0},
                       {"fast", 127},
                       {"reassoc", FAST_REASSOCIATE},
                       {"nnan", 2},
                       {"ninf", 4},
                       {"nsz", 8},
                       {"arcp", 16},
                       {"contract", FAST_CONTRACT},
                       {"afn", 64},
                       {0}},
};

static const EnumInfo overflow = {
    "arith.overflow",
    32,
    ", ",
    (const EnumCase[]){{"none", 0}, {"nsw", 1}, {"nuw", 2}, {0}},
};

static bool holds_numbers(const Attribute *attribute) {
  AttributeKind kind = attribute->kind;
  return kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_FLOAT || kind == ATTRIBUTE_ELEMENTS ||
         kind == ATTRIBUTE_SPARSE || kind == ATTRIBUTE_RESOURCE;
}

static const AttributeSort sorts[] = {
    {"numbers", "an integer, a float or elements", holds_numbers},
    {"fastmath", "an #arith.fastmath", .enumeration = &fastmath, .bracketed = true},
    {"overflow", "an #arith.overflow", .enumeration = &overflow, .bracketed = true},
    {"rounding_mode", "a rounding mode", .enumeration = &rounding_modes},
    {0},
};

const Dialect arith_dialect = {
    .name = "arith",
    .tables = (const OpInfo *const[]){arith_value_rows, arith_integer_rows, arith_float_rows,
                                      arith_cast_rows, NULL},
    .constraints = arith_constraints,
    .sorts = sorts,
    .directives = arith_directives,
};
