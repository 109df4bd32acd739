// Counts what one call does, in the program as it was written.
#pragma once

#include "cli/inspect/probes.h"
#include "cli/inspect/subject.h"

typedef struct {
  int64_t loaded, stored; // bytes
  int64_t flops, double_flops;
  int64_t steps;     // ops, as a fingerprint of the path that was taken
  int64_t allocated; // bytes: of the globals, and the most that each allocating op asked for
} Counts;

// What each unit of a probe's count stands for.
typedef struct {
  const Probe *probe;
  Counts each;
} Tally;

// An instrumented copy of a function. It must stay where it is.
typedef struct {
  Witness witness;
  Subject subject;
  Probes probes;
  LIST(Tally *) tallies;
  int64_t global_bytes;
} Counter;

// Whether or not it fails, end with `subject_close`.
memrun_error *counter_open(Counter *counter, Arena *arena, Source source, const char *entry,
                           memrun_options options);
// Calls the function.
memrun_error *counter_run(Counter *counter, const Arguments *arguments, Counts *counts);
