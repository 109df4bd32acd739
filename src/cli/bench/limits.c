// The probes are kernels in limits.mlir, so they use the vectors and threads that any kernel may.
#include "cli/bench/limits.h"

#include "cli/bench/embedded.h"
#include "engine/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PROBE_SECONDS 0.03

enum { SMALLEST_PROBE = 4 << 10, CACHES_IN_LARGEST_PROBE = 4, MEMCPY_BYTES_PER_RUN = 1 << 20 };

memrun_error *find_machine(Machine *machine) {
  Target target;
  if (!target_find(NULL, &target))
    return BAD_DATA("the CPU to compile for must be one of %s", target_names());
  *machine = target.machine;
  return NULL;
}

const char *level_holding(const Machine *machine, int64_t bytes) {
  static const char *const names[] = {"L1", "L2", "L3"};
  for (int level = 0; level < COUNT_OF(names); level++)
    if (bytes <= machine->cache_bytes[level])
      return names[level];
  return "memory";
}

void limits_release(Limits *limits) {
  kernel_close(&limits->update);
  kernel_close(&limits->arithmetic);
}

static memrun_error *run_probe(Limits *limits, Kernel *probe, const char *entry, int64_t size,
                               const Evictor *evictor, Measurement *measurement) {
  memrun_options options = {.threads = limits->options.threads};
  memrun_error *error = probe->source.text
                            ? NULL
                            : kernel_open(probe, limits->arena, limits_source(), entry, &options);
  Recipe recipe = {.variables = LIST_OF(VariableList, Variable, {"n", {&size, 1}})};
  return error ? error
               : kernel_measure(probe, recipe, (Schedule){PROBE_SECONDS, 0, evictor}, measurement);
}

// ---- Bandwidth

static memrun_error *time_memcpy(int64_t bytes, double *rate) {
  void *(*volatile copy)(void *, const void *, size_t) = memcpy;
  size_t half = (size_t)bytes / 2;
  Datum halves[2] = {0};
  memrun_layout layout = {1, .sizes = {bytes / 2}, .strides = {1}};
  memrun_error *error = NULL;
  for (int i = 0; i < 2 && !error; i++)
    if (!(error = datum_allocate(element_of_dtype(MEMRUN_I8, SIGN_EITHER), layout, &halves[i])))
      memset(halves[i].view.data, 1, half);

  int64_t calls = max_i64(MEMCPY_BYTES_PER_RUN / bytes, 1);
  double end = engine_clock() + PROBE_SECONDS, least = INFINITY;
  for (int runs = 0; !error && (runs < 5 || engine_clock() < end); runs++) {
    double start = engine_clock();
    for (int64_t i = 0; i < calls; i++)
      copy(halves[1].view.data, halves[0].view.data, half);
    least = fmin(least, engine_clock() - start);
  }
  *rate = (double)(bytes * calls) / least;
  datum_release(&halves[0]);
  datum_release(&halves[1]);
  return error;
}

// Sizes are rounded to three bits, so that most probes are found here or in the cache of code.
static int64_t probe_size(const Machine *machine, int64_t bytes) {
  bytes =
      min_i64(max_i64(bytes, SMALLEST_PROBE), CACHES_IN_LARGEST_PROBE * machine->cache_bytes[2]);
  int64_t grain = power_of_two_above(bytes) / 8;
  return (bytes + grain / 2) / grain * grain;
}

memrun_error *limits_bandwidth(Limits *limits, int64_t bytes, Bandwidth *bandwidth) {
  *bandwidth = (Bandwidth){probe_size(&limits->machine, bytes)};
  for (int i = 0; i < limits->bandwidths.count; i++)
    if (limits->bandwidths.items[i].bytes == bandwidth->bytes) {
      *bandwidth = limits->bandwidths.items[i];
      return NULL;
    }
  Measurement update;
  int64_t elements = bandwidth->bytes / (int64_t)sizeof(int32_t);
  memrun_error *error =
      run_probe(limits, &limits->update, "update", elements, limits->evictor, &update);
  if (error || (!limits->evictor && (error = time_memcpy(bandwidth->bytes, &bandwidth->of_memcpy))))
    return error;
  bandwidth->best = fmax(bytes_moved(&update) / update.timing.least, bandwidth->of_memcpy);
  PUSH(limits->arena, &limits->bandwidths, *bandwidth);
  return NULL;
}

// ---- Arithmetic

static memrun_error *find_peak(Limits *limits) {
  enum { TASKS_PER_THREAD = 8 };
  Measurement peak;
  memrun_error *error = run_probe(limits, &limits->arithmetic, "arithmetic",
                                  (int64_t)TASKS_PER_THREAD * limits->options.threads, NULL, &peak);
  if (!error)
    limits->peak_flops = (double)peak.counts.flops / peak.timing.least;
  return error;
}

memrun_error *limits_apply(Limits *limits, Measurement *measurement) {
  const Counts *counts = &measurement->counts;
  Bandwidth bandwidth = {0};
  memrun_error *error = NULL;
  if (bytes_moved(measurement) > 0)
    error = limits_bandwidth(limits, measurement->working_set, &bandwidth);
  if (!error && counts->flops && limits->peak_flops == 0)
    error = find_peak(limits);
  measurement->bandwidth = bandwidth.best;
  // A vector holds half as many doubles.
  if (counts->flops)
    measurement->peak_flops =
        limits->peak_flops * (double)counts->flops / (double)(counts->flops + counts->double_flops);
  return error;
}
