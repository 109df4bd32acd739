// Removes dead code.
#pragma once

#include "core/core.h"

// Keeps the ops with effects and whatever they need. Loops and conditionals lose the results that
// nothing uses, and go altogether if nothing is left of them. Nobody else may have the function.
void prune_function(Context *context, Op *function);
