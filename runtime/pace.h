// Learns whether a short parallel loop that runs again and again is quicker on one thread.
//
// Moving a loop's data between the caches of two cores can cost several times what they save, and
// whether it does depends on the loops around it and on which cores they are. So now and then a few
// runs in a row try the other way, and the quicker is kept. The tasks are the same either way.
#pragma once

#include "runtime/abi.h"

// `{0}` has learnt nothing. Times are in nanoseconds.
typedef struct {
  TaskFunction *task;
  bool prefers_alone, is_on_trial;
  int runs_left, period; // of this stretch; and of those between the trials
  int overruns;          // in this stretch
  int64_t total,
      usual_total; // of the last few runs of this stretch; and of the one before the trial
  int64_t longest, usual_longest;
} Pace;

// How long the caller should work alone before it calls for help: 0 for not at all.
int64_t pace_patience(Pace *pace, TaskFunction *task);
// `overran` if help was called for after all.
void pace_record(Pace *pace, int64_t time, bool overran);
