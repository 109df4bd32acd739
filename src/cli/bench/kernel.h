// A function that is being benchmarked: once as it runs, and once instrumented.
#pragma once

#include "cli/bench/timing.h"

// It must stay where it is.
typedef struct {
  Source source;
  Subject subject;
  Counter counter;
} Kernel;

typedef struct {
  Counts counts;
  Timing timing;
  int64_t working_set; // the bytes that the arguments span, and those that the program allocates
  bool is_restored;
  double bandwidth, peak_flops; // the machine's, for such a kernel; 0 if they do not matter
} Measurement;

// Whether or not it fails, close it. Closing is harmless on `{0}`.
memrun_error *kernel_open(Kernel *kernel, Arena *arena, Source source, const char *entry,
                          const memrun_options *options);
void kernel_close(Kernel *kernel);

// Leaves the machine's limits at 0.
memrun_error *kernel_measure(Kernel *kernel, Recipe recipe, Schedule schedule,
                             Measurement *measurement);

static inline double bytes_moved(const Measurement *measurement) {
  return (double)(measurement->counts.loaded + measurement->counts.stored);
}

static inline double bytes_per_second(const Measurement *measurement) {
  return bytes_moved(measurement) / measurement->timing.median;
}

static inline double flops_per_second(const Measurement *measurement) {
  return (double)measurement->counts.flops / measurement->timing.median;
}
