// A copy of a few elements costs less as a loop than as a call of the runtime, and as a loop it
// does not stand in the way of the nest around it.
#pragma once

#include "opt/analysis/loops.h"

// Whether `op` is such a copy, with handles that a guard in front of `nest` can test.
bool is_small_copy(const Op *op, const Op *nest);
void expand_small_copy(Builder *b, const Op *op);
