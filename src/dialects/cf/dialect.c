// The cf dialect: control flow between the blocks of a region.
#include "dialects/cf/cf.h"

const Dialect cf_dialect = {
    .name = "cf",
    .tables = (const OpInfo *const[]){cf_branch_rows, cf_switch_rows, NULL},
};
