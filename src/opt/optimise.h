// The optimiser. No pass changes a result, or which fault is reported.
#pragma once

#include "core/core.h"
#include "core/machine.h"
#include "core/remark.h"

typedef struct {
  int level; // 0 changes nothing; 1 inlines and hoists checks; 2 and 3 also transform loops
  Machine machine;
  int threads;
  RemarkList *remarks; // receives them, unless NULL
} OptimiseOptions;

// Returns a unit with the same public functions. `unit` is left as it was.
Op *optimise_unit(Context *context, Op *unit, const OptimiseOptions *options);
