// How generated code reaches the runtime and its links, as runtime/abi.h lays them out.
#pragma once

#include "jit/helper/emit.h"

// ---- Faults. Each leaves the function when the truth holds.

// After a call that faulted. `op` becomes the fault's place, or a call that it passes through.
void runtime_unwind_if(Generator *g, Expr *truth, const Op *op);
void runtime_check_stack(Generator *g, const Op *call);
// Asks the runtime about an access that the handle alone does not allow, and ends the block.
void runtime_check_access(Generator *g, const Op *op, Expr *handle, Expr *address, bool write,
                          Label *allowed);
// Generates the blocks that the faults above share, once the function's body is complete.
void runtime_finish_faults(Generator *g);

// ---- Calls

Expr *runtime_math(Generator *g, MathFunction function, Form form, int count, Expr **operands);
// Calls the function of one scalar that is at this offset among the entry points.
Expr *runtime_convert(Generator *g, size_t entry, Form result, Expr *operand);
void runtime_run_tasks(Generator *g, gcc_jit_function *task, Expr *captures, Expr *count);

// Takes a block from the call's stack for allocas, or returns from the function with a fault.
// Gives the mark with which to release it.
Expr *runtime_take_stack(Generator *g, int64_t bytes, Place *address);
void runtime_release_stack(Generator *g, Expr *mark);

// ---- Ops

void generate_check(Generator *g, const Op *op);
void generate_service(Generator *g, const Op *op);
void generate_foreign_call(Generator *g, const Op *op);
Expr *generate_link(Generator *g, const Op *op); // a core.address or a core.handle
