// The func dialect: functions, calls and function values.
#include "dialects/func/func.h"

const Dialect func_dialect = {
    .name = "func",
    .tables = (const OpInfo *const[]){func_function_rows, func_value_rows, NULL},
    .directives = func_directives,
};
