// The complex dialect.
#include "dialects/complex/complex.h"

static bool is_complex_float(const Type *type) {
  return type->kind == TYPE_COMPLEX && type->element->kind == TYPE_FLOAT;
}

static const TypeConstraint constraints[] = {
    {"complex_float", "a complex number of floats", is_complex_float},
    {0},
};

const Dialect complex_dialect = {
    .name = "complex",
    .tables = (const OpInfo *const[]){complex_value_rows, complex_function_rows, NULL},
    .constraints = constraints,
};
