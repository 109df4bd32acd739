// Times a function: warms it up, chooses a batch and a number of runs, and sums those up.
#pragma once

#include "cli/bench/inputs.h"

typedef struct {
  double seconds;                // to keep running for
  int64_t runs;                  // instead, if it is not 0
  const struct Evictor *evictor; // to empty the caches before each run, or NULL
} Schedule;

// Seconds are for one call.
typedef struct {
  int64_t runs, batch; // a run is a batch of calls
  double median, mean, deviation, least, most;
  double cpu_share; // CPU time, of all threads, over elapsed time
  double compile_seconds;
  bool is_noisy;
} Timing;

memrun_error *time_function(const Subject *subject, Inputs *inputs, Schedule schedule,
                            Timing *timing);

// ---- Cold runs

typedef struct Evictor {
  unsigned char *memory;
  int64_t bytes;
  int threads;
} Evictor;

// Free its `memory` afterwards.
memrun_error *evictor_create(Evictor *evictor, const Machine *machine, int threads);
