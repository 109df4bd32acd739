// The scf dialect: structured control flow.
#include "dialects/scf/structure.h"

const Dialect scf_dialect = {
    .name = "scf",
    .tables = (const OpInfo *const[]){scf_loop_rows, scf_parallel_rows, scf_branch_rows, NULL},
};
