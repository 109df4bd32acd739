// Removes dead code.
#pragma once

#include "core/core.h"

// Keeps the ops with effects and whatever they need. Loops and conditionals lose the results that
// nothing uses, and go altogether if nothing is left of them. For a function that nobody else has
// yet.
void prune_function(Context *context, Op *function);
