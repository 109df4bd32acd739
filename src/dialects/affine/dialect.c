// The affine dialect: loops, conditions and subscripts that are affine functions of their inputs.
#include "dialects/affine/affine.h"

const Dialect affine_dialect = {
    .name = "affine",
    .tables =
        (const OpInfo *const[]){affine_control_rows, affine_memory_rows, affine_index_rows, NULL},
    .directives = affine_directives,
};
