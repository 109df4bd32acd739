// The llvm dialect: what upstream lowers every other dialect to, and so what `mlir-opt` pipes in.
//
// Its ops mix freely with the others. A pointer here is raw: an access through it is checked only
// for being null. Flags that promise something to LLVM's optimiser, such as `nsw` or `inbounds`,
// are kept for printing and ignored, which gives poison the value that wrapping arithmetic has.
#include "dialects/llvm/llvm.h"

static const OpInfo *const tables[] = {
    llvm_aggregate_rows,
    llvm_arithmetic_rows,
    llvm_access_rows,
    llvm_branch_rows,
    llvm_call_rows,
    llvm_constant_rows,
    llvm_function_rows,
    llvm_global_rows,
    llvm_hint_rows,
    llvm_integer_rows,
    llvm_math_rows,
    llvm_memory_rows,
    llvm_module_rows,
    llvm_unsupported_rows,
    llvm_masked_rows,
    llvm_vector_rows,
    NULL,
};

static const Directive directives[] = {
    {"GEPIndices", parse_gep_indices, print_gep_indices},
    {"MemberType", parse_member_type},
    {"ShuffleType", parse_shuffle_type},
    {0},
};

const Dialect llvm_dialect = {
    .name = "llvm",
    .tables = tables,
    .constraints = llvm_constraints,
    .derivations = llvm_derivations,
    .sorts = llvm_sorts,
    .directives = directives,
    .parse_type = llvm_parse_type,
    .parse_attribute = llvm_parse_attribute,
    .spell_type = llvm_spell_type,
};
