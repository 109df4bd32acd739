// The ub dialect. Poison is some value, here zero; undefined behaviour that is reached is a fault.
#include "lower/hooks.h"

static bool holds_poison(const Attribute *attribute) {
  return attribute_is_opaque(attribute, "ub.poison");
}

static const AttributeSort sorts[] = {{"poison", "#ub.poison", holds_poison}, {0}};

static void lower_unreachable(Builder *b, const Op *op) {
  (void)op;
  build_check(b, build_bool(b, false), FAULT_ASSERT, "reached code marked unreachable", NO_VALUES);
  build_op(b, CORE_UNREACHABLE, NO_VALUES, (TypeList){0});
}

static const OpInfo rows[] = {
    OP(ub, poison, "value:#poison? -> result:any", "attr-dict (`<` $value^ `>`)? `:` type($result)",
       .traits = PURE | CONSTANT_LIKE, .lower = lower_to_zero),
    OP(ub, unreachable, "", "attr-dict", .traits = TERMINATOR, .lower = lower_unreachable),
    {0},
};

const Dialect ub_dialect = {
    .name = "ub",
    .tables = (const OpInfo *const[]){rows, NULL},
    .sorts = sorts,
};
