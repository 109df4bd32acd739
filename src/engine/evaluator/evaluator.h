// Runs core functions without compiling them.
#pragma once

#include "engine/module.h"

// Runs a function: evaluated or, where the tiers have made native code of it, natively. Arguments
// and results lie end to end. Returns nonzero after a fault.
int32_t evaluate(Routine *routine, Call *call, const Word *arguments, Word *results);
