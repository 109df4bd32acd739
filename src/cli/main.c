// The memrun command: reads a program, and runs it, checks it, or writes it out at some stage.
#include "cli/bench/bench.h"
#include "cli/explain/explain.h"
#include "cli/files.h"
#include "cli/report.h"
#include "cli/run.h"
#include "cli/shelter.h"

#include <inttypes.h>
#include <stdlib.h>

// Without `-e`, every public function is written out.
static memrun_error *emit_module(memrun_module *module, const Options *options, Text *emitted) {
  const memrun_function *entry = NULL;
  memrun_error *error = options->entry ? engine_find_entry(module, options->entry, &entry) : NULL;
  if (!error && options->stage >= STAGE_LOWERED)
    error = engine_lower(module, entry);
  Text text;
  if (!error && !(error = engine_emit(module, options->stage, &text)))
    text_append_bytes(emitted, text.chars, text.length);
  return error;
}

static int process_program(Source source, const Options *options, Text *emitted) {
  double started = engine_clock();
  memrun_module *module;
  EngineHooks hooks = {.cpu = options->cpu,
                       .compile_is_slow = report_slow_compile,
                       .compile_has_failed = report_failed_compile};
  memrun_error *error = engine_open(source, &options->engine, hooks, &module);
  if (!error && options->task == RUN)
    error = run_module(module, options);
  else if (!error && options->task == EMIT)
    error = emit_module(module, options, emitted);
  int status = report_error(error);
  if (module && options->timing)
    report_timing(module, started);
  memrun_module_free(module);
  return status;
}

// Every chunk is processed, and the first that fails decides the status.
static int process_chunks(Source source, const Options *options, Text *emitted) {
  int status = 0;
  for (Source chunk; next_chunk(&source, &chunk);) {
    int chunk_status = process_program(chunk, options, emitted);
    status = status ? status : chunk_status;
    if (source.text)
      text_append(emitted, "// -----\n");
  }
  return status;
}

static int process_file(void *state) {
  Options *options = state;
  Source source;
  memrun_error *error = read_source(options->input, &source);
  if (error)
    return report_error(error);
  Text emitted = {.arena = &options->arena};
  int status =
      (options->split_input_file ? process_chunks : process_program)(source, options, &emitted);
  free((char *)source.text);
  if (status || options->task != EMIT)
    return status;
  return report_error(write_whole(options->output, text_string(&emitted), emitted.length));
}

static int inspect_file(void *state) {
  Options *options = state;
  if (options->task == BENCH && !options->names_input)
    return report_error(run_bench(NULL, options));
  Source source;
  memrun_error *error = read_source(options->input, &source);
  if (!error)
    error = options->task == BENCH ? run_bench(&source, options) : run_explain(source, options);
  free((char *)source.text);
  return report_error(error);
}

static void show_cache(void) {
  JitCacheUsage usage;
  jit_cache_usage(&usage);
  if (!usage.folder[0])
    puts("no cache is in use");
  else
    printf("%s: %" PRId64 " entries, %.1f of %.0f MB\n", usage.folder, usage.entries,
           (double)usage.bytes / 1e6, (double)usage.limit_bytes / 1e6);
}

static int perform(Options *options) {
  JitError failure;
  switch (options->task) {
  case SHOW_HELP:
    options_print_help(stdout);
    return 0;
  case SHOW_VERSION:
    printf("memrun %s\n", memrun_version());
    return 0;
  case SHOW_CACHE:
    show_cache();
    return 0;
  case CLEAR_CACHE:
    return jit_cache_clear(&failure)
               ? 0
               : report_error(error_format(MEMRUN_ERROR_SYSTEM, "%s", failure.message));
  case BENCH:
  case EXPLAIN:
    return run_sheltered(inspect_file, options);
  default:
    return run_sheltered(process_file, options);
  }
}

int main(int argc, char **argv) {
  Options options;
  int status = options_parse(&options, argc, argv) ? perform(&options) : EXIT_USAGE;
  arena_release(&options.arena);
  int output_status = report_error(finish_output());
  return status ? status : output_status;
}
