// The choice between one thread and many, for loops whose times are made up.
#include "runtime/pace.h"

#include <criterion/criterion.h>

enum { RUNS = 20000 };

static int32_t task(CallContext *context, const void *captures, int64_t number) {
  (void)context, (void)captures, (void)number;
  return 0;
}

// The average time of a run.
static int64_t simulate(Pace *pace, int64_t alone, int64_t shared) {
  int64_t total = 0;
  for (int run = 0; run < RUNS; run++) {
    int64_t patience = pace_patience(pace, task);
    int64_t time = alone <= patience ? alone : patience + shared * (alone - patience) / alone;
    pace_record(pace, time, patience > 0 && alone > patience);
    total += time;
  }
  return total / RUNS;
}

Test(pace, a_loop_that_threads_slow_down_ends_up_alone) {
  cr_assert_lt(simulate(&(Pace){0}, 25000, 100000), 26000);
}

Test(pace, trials_cost_little_where_threads_pay) {
  cr_assert_lt(simulate(&(Pace){0}, 640000, 10000), 10100);
}

Test(pace, a_loop_that_grows_gets_its_threads_back) {
  Pace pace = {0};
  simulate(&pace, 25000, 100000);
  cr_assert_lt(simulate(&pace, 80000000, 10000000), 10010000);
}

Test(pace, a_long_loop_is_never_tried_alone) {
  cr_assert_eq(simulate(&(Pace){0}, 20000000, 10000000), 10000000);
}
