// Rough times of ops on a current out-of-order core, in cycles. They serve only to compare choices.
#pragma once

#include "opt/analysis/loops.h"

// The share of the core's throughput that an op other than an access takes: on its own type or, if
// `lanes` is not 0, on a vector of that many of its scalars.
double op_cycles(const Machine *machine, const Op *op, int lanes);

// How many registers a value of this type takes, likewise.
int registers_for(const Machine *machine, const Type *type, int lanes);

// The longest chain of ops in a loop's body that the next iteration has to wait for.
double recurrence_cycles(Optimiser *o, const Op *loop, bool through_memory);

enum { UNKNOWN_REPEATS = 32 }; // of a while loop, or a graph of blocks

#define LOAD_CYCLES 0.45
#define STORE_CYCLES 0.8
#define SHUFFLE_CYCLES 0.5
#define ITERATION_CYCLES 0.8
