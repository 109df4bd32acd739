// The one implementation of each function in math.def.
#pragma once

#include "runtime/abi.h"

// Whether the LIBMVEC rows come from libmvec's AVX2 forms on this machine. If so, vector code may
// call `_ZGVdN8v_expf` and its kin directly, and gets the same bits as from the entry points.
bool math_uses_libmvec(void);
