// Measures every function at every point of the sweep, and only then reports.
#include "cli/bench/bench.h"

#include "cli/bench/embedded.h"
#include "cli/bench/results.h"
#include "cli/inspect/wording.h"

#include <stdlib.h>
#include <string.h>

// For each measurement, unless --min-time says otherwise.
#define SECONDS 0.5
#define SECONDS_IN_A_SWEEP 0.1
#define SECONDS_IN_THE_SUITE 0.05

#define SUITE_SWEEP "n=32..4K*2" // from 8 KiB to 128 MiB

typedef struct {
  const Source *source;
  Options *options;
  LIST(Kernel *) kernels;
  Evictor evictor;
  Limits limits;
  Results results;
} Bench;

static memrun_error *add_kernel(Bench *bench, Source source, const char *entry) {
  Arena *arena = bench->results.arena;
  Kernel *kernel = NEW(arena, Kernel);
  PUSH(arena, &bench->kernels, kernel);
  memrun_error *error = kernel_open(kernel, arena, source, entry, &bench->options->engine);
  if (!error)
    PUSH(arena, &bench->results.names, printable(arena, kernel->subject.signature->name));
  return error;
}

static memrun_error *add_from_suite(Bench *bench, const char *entry) {
  SourceList suite = suite_sources();
  const char *file = entry ? arena_format(bench->results.arena, "%s.mlir", entry) : NULL;
  Text names = {.arena = bench->results.arena};
  memrun_error *error = NULL;
  for (int i = 0; i < suite.count && !error; i++) {
    const char *name = suite.items[i].name;
    if (file && !strcmp(name, file))
      return add_kernel(bench, suite.items[i], NULL);
    error = file ? NULL : add_kernel(bench, suite.items[i], NULL);
    text_format(&names, "%s%.*s", i ? ", " : "", (int)strcspn(name, "."), name);
  }
  return file ? BAD_DATA("the built-in suite has no '%s', only %s", entry, text_string(&names))
              : error;
}

static memrun_error *add_kernels(Bench *bench) {
  StringList entries = bench->options->entries;
  memrun_error *error = NULL;
  for (int i = 0; i < max_i64(entries.count, 1) && !error; i++) {
    const char *entry = entries.count ? entries.items[i] : NULL;
    error = bench->source ? add_kernel(bench, *bench->source, entry) : add_from_suite(bench, entry);
  }
  return error;
}

// Finds what is wrong with the inputs before any time is spent.
static memrun_error *check_recipe(const Bench *bench, Recipe recipe) {
  Arena *arena = bench->results.arena;
  recipe.is_used = NEW_ARRAY(arena, bool, recipe.variables.count);
  memrun_error *error = NULL;
  for (int i = 0; i < bench->kernels.count && !error; i++) {
    const Kernel *kernel = bench->kernels.items[i];
    Arguments arguments;
    error = subject_arguments(&kernel->subject, kernel->source, recipe, arena, &arguments);
    arguments_release(&arguments);
  }
  return error ? error : recipe_check_used(recipe);
}

static Schedule schedule_of(const Bench *bench) {
  double seconds = bench->options->min_time > 0 ? bench->options->min_time
                   : bench->results.is_suite    ? SECONDS_IN_THE_SUITE
                   : bench->results.sweep       ? SECONDS_IN_A_SWEEP
                                                : SECONDS;
  return (Schedule){seconds, bench->options->runs, bench->limits.evictor};
}

// The functions take turns at each point, so that a slow spell of the machine favours none.
static memrun_error *measure_all(void *state) {
  Bench *bench = state;
  Results *results = &bench->results;
  Recipe recipe = {bench->options->inputs, bench->options->variables};
  memrun_error *error = add_kernels(bench);
  if (error || (error = check_recipe(bench, recipe)))
    return error;
  int total = bench->kernels.count * results->points;
  results->measurements = NEW_ARRAY(results->arena, Measurement, total);
  results->bandwidths = NEW_ARRAY(results->arena, Bandwidth, results->points);
  for (int done = 0; done < total && !error; done++) {
    int function = done % bench->kernels.count;
    recipe.point = done / bench->kernels.count;
    show_progress(done, total, results->names.items[function]);
    Measurement *measurement = result_at(results, function, recipe.point);
    error = kernel_measure(bench->kernels.items[function], recipe, schedule_of(bench), measurement);
    if (!error)
      error = limits_apply(&bench->limits, measurement);
    if (!error && results->is_suite)
      error = limits_bandwidth(&bench->limits, measurement->working_set,
                               &results->bandwidths[recipe.point]);
  }
  show_progress(total, total, "");
  return error;
}

static memrun_error *prepare(Bench *bench) {
  Options *options = bench->options;
  Arena *arena = &options->arena;
  Machine machine;
  memrun_error *error = find_machine(&machine);
  if (error)
    return error;
  if (!options->engine.threads)
    options->engine.threads = runtime_available_cpus();
  Variable sizes;
  if (!bench->source && !options->variables.count && variable_parse(arena, SUITE_SWEEP, &sizes))
    PUSH(arena, &options->variables, sizes);

  Results *results = &bench->results;
  *results = (Results){arena,         machine,        options->engine.threads,
                       options->cold, !bench->source, .points = 1};
  for (int i = 0; i < options->variables.count; i++)
    if (options->variables.items[i].values.count > 1) {
      results->sweep = &options->variables.items[i];
      results->points = results->sweep->values.count;
    }
  bench->limits = (Limits){arena, options->engine, machine, options->cold ? &bench->evictor : NULL};
  return options->cold ? evictor_create(&bench->evictor, &machine, results->threads) : NULL;
}

static memrun_error *report(const Results *results, const Options *options) {
  memrun_error *error = NULL;
  if (options->format == FORMAT_TEXT)
    print_results(results);
  else
    error = print_result_records(results, options->format);
  return !error && options->svg ? plot_results(results, options->svg) : error;
}

memrun_error *run_bench(const Source *source, Options *options) {
  Bench bench = {source, options};
  memrun_error *error = prepare(&bench);
  if (!error && !(error = silently(measure_all, &bench)))
    error = report(&bench.results, options);
  for (int i = 0; i < bench.kernels.count; i++)
    kernel_close(bench.kernels.items[i]);
  limits_release(&bench.limits);
  free(bench.evictor.memory);
  return error;
}
