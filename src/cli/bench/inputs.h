// Gives every timed call the same inputs, though the function may write to them.
#pragma once

#include "cli/bench/counts.h"
#include "cli/data/datum.h"

typedef struct {
  Arena *arena;
  const Arguments *original;
  void **saved;    // for each argument, the bytes to restore it to; NULL if it needs none
  int64_t bytes;   // of all the arguments
  int64_t changed; // the bytes that are restored

  // Calls in one batch cannot share an argument that needs restoring, so each has a set.
  int64_t sets;
  LIST(memrun_value) values; // the sets, end to end; the first is the original
  LIST(Datum) data;          // likewise
} Inputs;

// Counts a call, and learns from it what has to be restored. Whether or not it fails, release them.
memrun_error *inputs_prepare(Inputs *inputs, Arena *arena, const Arguments *arguments,
                             Counter *counter, Counts *counts);
// Makes ready for batches of up to `*calls`, or lowers that to what the first-level cache can hold.
memrun_error *inputs_multiply(Inputs *inputs, int64_t *calls);
void inputs_restore(const Inputs *inputs);
void inputs_release(Inputs *inputs);
