// Decides what is evaluated and what is compiled.
//
// The evaluator asks at each gate. At the start of a function or a loop, the tiers estimate the
// work ahead from the live values, and compile before the first iteration what will repay it. Where
// the work cannot be foreseen, they sample what is being evaluated, compile what is hot in the
// background, and switch over at a later gate, in the middle of a loop if need be.
#pragma once

#include "engine/evaluator/code.h"

// Both return the instruction to go on at: past the fragment, if native code has run it. NULL after
// a fault.
const Instruction *pass_entrance(Activation *activation, const Instruction *gate);
const Instruction *pass_back_edge(Activation *activation, const Instruction *gate);

// Compiles a function now, and waits for it. Without `arguments`, the code serves all calls. With
// them, the parameters that are `fixed` become constants; if that is NULL, those that the tiers
// would choose. `code` may be NULL.
memrun_error *tiers_compile(Routine *routine, const Word *arguments, const bool *fixed,
                            NativeCode *code);
