// What this machine can do at best, measured when a kernel first needs to know.
#pragma once

#include "cli/bench/kernel.h"

typedef struct {
  int64_t bytes;
  double best, of_memcpy; // bytes loaded and stored per second
} Bandwidth;

// It must stay where it is.
typedef struct {
  Arena *arena;
  memrun_options options;
  Machine machine;
  const Evictor *evictor; // for cold bandwidths, or NULL
  Kernel update, arithmetic;
  LIST(Bandwidth) bandwidths;
  double peak_flops; // of f32
} Limits;

// The host, or what MEMRUN_CPU names.
memrun_error *find_machine(Machine *machine);
void limits_release(Limits *limits);

// The better of memcpy and an update in place, on a working set of that size.
memrun_error *limits_bandwidth(Limits *limits, int64_t bytes, Bandwidth *bandwidth);
// Fills in those that bear on a kernel.
memrun_error *limits_apply(Limits *limits, Measurement *measurement);

// "L1", "L2", "L3" or "memory".
const char *level_holding(const Machine *machine, int64_t bytes);
