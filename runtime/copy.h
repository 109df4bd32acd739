// Copies between strided views.
#pragma once

#include "runtime/checks.h"

// Copies as if through a temporary; where the target names one element twice, the later in
// row-major order wins. The views have one shape, and are not checked.
// Returns nonzero after a fault.
int32_t copy_view(Call *call, const View *source, const View *target);
