#include "runtime/pace.h"

enum {
  TIMED_RUNS = 6, // a whole number of rounds, for a loop that takes turns on two or three buffers
  TRIAL_RUNS = 2 * TIMED_RUNS, // the first let the caches settle
  FIRST_PERIOD = 24,
  LONGEST_PERIOD = 3072,
  MAX_OVERRUNS = 3,
  SHORT_LOOP = 2000000, // a longer one has more data than the cores' own caches hold
};

int64_t pace_patience(Pace *pace, TaskFunction *task) {
  if (pace->task != task)
    *pace = (Pace){task, .runs_left = FIRST_PERIOD, .period = FIRST_PERIOD};
  bool is_alone = pace->prefers_alone != pace->is_on_trial;
  return is_alone ? pace->usual_longest * 3 / 2 : 0;
}

static void begin_stretch(Pace *pace, bool is_trial) {
  pace->is_on_trial = is_trial;
  pace->runs_left = is_trial ? TRIAL_RUNS : pace->period;
  pace->total = pace->longest = pace->overruns = 0;
}

// A choice that is confirmed is questioned more seldom.
static void choose(Pace *pace, bool alone) {
  if (alone != pace->prefers_alone)
    pace->period = FIRST_PERIOD;
  if (pace->period < LONGEST_PERIOD)
    pace->period *= alone ? 8 : 4;
  pace->prefers_alone = alone;
  begin_stretch(pace, false);
}

void pace_record(Pace *pace, int64_t time, bool overran) {
  if (--pace->runs_left < TIMED_RUNS) {
    pace->total += time;
    pace->longest = time > pace->longest ? time : pace->longest;
  }
  if ((pace->overruns += overran) == MAX_OVERRUNS) {
    choose(pace, false);
  } else if (pace->runs_left == 0 && pace->is_on_trial) {
    int64_t alone = pace->prefers_alone ? pace->usual_total : pace->total;
    int64_t shared = pace->prefers_alone ? pace->total : pace->usual_total;
    choose(pace, 10 * alone < 9 * shared);
  } else if (pace->runs_left == 0) {
    pace->usual_total = pace->total;
    pace->usual_longest = pace->longest;
    begin_stretch(pace, pace->prefers_alone || pace->longest < SHORT_LOOP);
  }
}
