// The optimiser. No pass changes a result, or which fault is reported.
#pragma once

#include "core/core.h"
#include "core/machine.h"

// What was done to a loop nest, or what prevented it.
typedef struct {
  Location nest;
  Location cause; // the op that the message is about; the nest's own if there is no other
  const char *message;
} Remark;

typedef LIST(Remark) RemarkList;

typedef struct {
  int level; // 0 changes nothing; 1 inlines and hoists checks; 2 and 3 also transform loops
  Machine machine;
  int threads;
  RemarkList *remarks; // receives them, unless NULL
} OptimiseOptions;

// Returns a unit with the same public functions. `unit` is left as it was.
Op *optimise_unit(Context *context, Op *unit, const OptimiseOptions *options);
