// Carried values whose terms may be combined in any order.
#pragma once

#include "opt/analysis/loops.h"

// The op with which partial results of a carried value combine, or CORE_CONSTANT if it is no such
// reduction. Sums and products of floats are, only where their ops allow reassociation.
Opcode reduction_of(Optimiser *o, const Op *loop, int carried);
bool carries_only_reductions(Optimiser *o, const Op *loop);

// The same for a store that folds a term into what a load just before it read there; that load is
// set.
Opcode update_of(const Op *store, const Op **load);

Value *build_lane_reduction(Builder *b, Opcode opcode, Value *vector); // of a power of two lanes
