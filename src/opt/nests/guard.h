// Builds the one test in front of a kernel that stands in for the many inside it.
//
// The builder is outside the kernel, with the kernel's arguments bound to their values there.
#pragma once

#include "opt/optimiser.h"

// Takes out of the kernel each check that a condition on its arguments can settle, and returns that
// condition.
Value *hoist_checks(Optimiser *kernel, Builder *b);

// Returns the condition under which what the kernel writes through one pointer it touches through
// no other, nor by other subscripts of a symbolic stride. NULL if there is no telling.
Value *guard_against_overlap(Optimiser *kernel, Builder *b);
