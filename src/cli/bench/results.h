// All that a run of `memrun bench` found, and the forms that it is reported in.
#pragma once

#include "cli/bench/limits.h"

typedef struct {
  Arena *arena;
  Machine machine;
  int threads;
  bool is_cold, is_suite;
  const Variable *sweep; // or NULL
  StringList names;      // of the functions
  int points;
  Measurement *measurements; // function by function
  Bandwidth *bandwidths;     // of the suite, at each point
} Results;

static inline Measurement *result_at(const Results *results, int function, int point) {
  return &results->measurements[function * results->points + point];
}

void print_results(const Results *results);
memrun_error *print_result_records(const Results *results, Format format);
memrun_error *plot_results(const Results *results, const char *path);
