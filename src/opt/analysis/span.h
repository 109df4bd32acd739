// The bytes that the accesses to one root cover, over a whole run of the kernel.
#pragma once

#include "opt/analysis/loops.h"

typedef struct {
  Value *low, *high;   // offsets from the root; NULL if unknown
  Value *is_injective; // whether different subscripts under a symbolic stride are different places
} Span;

// In terms of the copies of the kernel's arguments.
Span build_span(Optimiser *o, Builder *b, OpList accesses);
