#include "cli/bench/timing.h"

#include "engine/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_RUNS = 10, FEWEST_LONG_RUNS = 3, MOST_RUNS = 100000, MOST_CALLS = 1 << 20 };

#define RUN_SECONDS 100e-6 // long beside a reading of the clock, and short beside a time slice
#define WARM_UP_SHARE 0.1
#define NOISE 0.1

// ---- Evicting

memrun_error *evictor_create(Evictor *evictor, const Machine *machine, int threads) {
  int64_t bytes = 2 * (machine->cache_bytes[2] + threads * machine->cache_bytes[1]);
  *evictor = (Evictor){malloc((size_t)bytes), bytes, threads};
  if (!evictor->memory)
    return error_out_of_memory();
  memset(evictor->memory, 1, (size_t)bytes); // or every page would be the same page of zeros
  return NULL;
}

// It only reads, so that no line is left to be written back while the clock runs.
static int32_t read_share(CallContext *context, const void *captures, int64_t task) {
  (void)context;
  const Evictor *evictor = captures;
  int64_t share = evictor->bytes / evictor->threads;
  const volatile unsigned char *memory = evictor->memory + task * share;
  for (int64_t i = 0; i < share; i += DATUM_ALIGNMENT)
    (void)memory[i];
  return 0;
}

// On the threads that the function will use, since each core has caches of its own.
static void evict(const Evictor *evictor, Heap *heap) {
  Call call;
  call_begin(&call, heap, evictor->threads);
  call.context.runtime->run_tasks(&call.context, read_share, evictor, evictor->threads);
  call_end(&call);
}

// ---- Running

typedef struct {
  Repeater repeater;
  Inputs *inputs;
  Schedule schedule;
  int64_t batch;
  double overhead; // of a run of no calls
} Stopwatch;

static memrun_error *run_once(const Stopwatch *watch, int64_t calls, double *seconds) {
  const Inputs *inputs = watch->inputs;
  inputs_restore(inputs);
  if (watch->schedule.evictor)
    evict(watch->schedule.evictor, watch->repeater.code.heap);
  return engine_repeat(&watch->repeater, inputs->values.items, inputs->sets, calls, seconds);
}

static memrun_error *find_overhead(Stopwatch *watch) {
  memrun_error *error = NULL;
  watch->overhead = INFINITY;
  for (int i = 0; i < 100 && !error; i++) {
    double seconds = INFINITY;
    error = engine_repeat(&watch->repeater, watch->inputs->values.items, 1, 0, &seconds);
    watch->overhead = fmin(watch->overhead, seconds);
  }
  return error;
}

// Doubles the batch for as long as runs are too short. A cold run is one call.
static memrun_error *warm_up(Stopwatch *watch) {
  double end = engine_clock() + WARM_UP_SHARE * watch->schedule.seconds;
  for (int64_t batch = 0; batch != watch->batch || engine_clock() < end;) {
    double seconds = 0;
    batch = watch->batch;
    memrun_error *error = run_once(watch, batch, &seconds);
    if (!error && seconds < RUN_SECONDS / 2 && batch < MOST_CALLS && !watch->schedule.evictor) {
      watch->batch *= 2;
      error = inputs_multiply(watch->inputs, &watch->batch);
    }
    if (error)
      return error;
  }
  return NULL;
}

static bool has_enough(Schedule schedule, int runs, double elapsed) {
  if (schedule.runs)
    return runs >= schedule.runs;
  return runs >= MOST_RUNS || (runs >= FEWEST_RUNS && elapsed >= schedule.seconds) ||
         (runs >= FEWEST_LONG_RUNS && elapsed >= FEWEST_RUNS * schedule.seconds);
}

// ---- Summing up

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void summarise(double *samples, int count, Timing *timing) {
  qsort(samples, (size_t)count, sizeof *samples, compare_doubles);
  timing->runs = count;
  timing->least = samples[0];
  timing->most = samples[count - 1];
  timing->median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
  for (int i = 0; i < count; i++)
    timing->mean += samples[i] / count;
  double squares = 0;
  for (int i = 0; i < count; i++)
    squares += (samples[i] - timing->mean) * (samples[i] - timing->mean);
  timing->deviation = count > 1 ? sqrt(squares / (count - 1)) : 0;
  // Among thousands of runs a few are always interrupted, which says nothing against the median.
  double spread = samples[3 * count / 4] - samples[count / 4];
  timing->is_noisy = fmax(spread, timing->mean - timing->median) > NOISE * timing->median;
}

memrun_error *time_function(const Subject *subject, Inputs *inputs, Schedule schedule,
                            Timing *timing) {
  Stopwatch watch = {.inputs = inputs, .schedule = schedule, .batch = 1};
  memrun_error *error;
  if ((error = engine_prepare_repeats(subject->function, inputs->values.items, &watch.repeater)) ||
      (error = find_overhead(&watch)) || (error = warm_up(&watch)))
    return error;

  LIST(double) samples = {0};
  double start = engine_clock();
  clock_t cpu_start = clock();
  do {
    double seconds = 0;
    if ((error = run_once(&watch, watch.batch, &seconds)))
      return error;
    double each = fmax(seconds - watch.overhead, 1e-9) / (double)watch.batch;
    PUSH(inputs->arena, &samples, each);
  } while (!has_enough(schedule, samples.count, engine_clock() - start));

  double cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
  *timing = (Timing){.batch = watch.batch,
                     .cpu_share = cpu_seconds / (engine_clock() - start),
                     .compile_seconds = watch.repeater.compile_seconds};
  summarise(samples.items, samples.count, timing);
  return NULL;
}
