// Functions as C calls them, for `memrun_ciface` and for code that is compiled ahead of time.
#pragma once

#include "engine/module.h"

// The function's C entry (core/unit.h), specialised as the function is; or NULL, after a
// diagnostic. Hold the lock.
Op *ciface_lower(const memrun_function *function);
