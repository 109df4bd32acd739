// The math dialect.
#include "dialects/math/math.h"

const Dialect math_dialect = {
    .name = "math",
    .tables = (const OpInfo *const[]){math_function_rows, math_power_rows, NULL},
};
