// The passes that find the loops in a function, for use ahead of the optimiser. They are quick, and
// need no solver.
#pragma once

#include "core/core.h"

// The function with its graphs of blocks made into conditionals and loops, and its while loops
// counted, where they can be. That is a copy in no module, unless there was nothing to do.
const Op *structured_function(Context *context, const Op *function);

// An integer that a while loop steps towards a fixed bound, and whose comparison with it is the
// test.
typedef struct {
  int position; // among the carried values
  Value *bound;
  int64_t step;
  bool is_inclusive;
} Counter;

// Returns false if the op is no such loop. The counter may yet wrap instead of passing the bound.
bool find_counter(const Op *loop, Counter *counter);
