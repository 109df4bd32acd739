// Errors and timings. The program's own output is flushed first, so that on a terminal, or in one
// file, everything appears in the order in which it happened.
#include "cli/report.h"

#include <unistd.h>

int report_error(memrun_error *error) {
  if (!error)
    return 0;
  fflush(stdout);
  fprintf(stderr, "%s%s", error->file ? "" : "memrun: ", error->rendered);
  int status = error_is_fault(error)            ? EXIT_FAULT
               : error->kind == ERROR_DIFFERENT ? EXIT_DIFFERENT
                                                : EXIT_INVALID;
  memrun_error_free(error);
  return status;
}

static void report_phase(const char *name, double seconds) {
  fprintf(stderr, "%-9s%10.3f ms\n", name, seconds * 1e3);
}

static void report_compilation(const Compilation *compilation) {
  Site site = compilation->site;
  fprintf(stderr, "%s:%d:%d: compiled %s", site.file, site.line, site.column, compilation->what);
  if (compilation->constants)
    fprintf(stderr, ", specialised on %d value%s", compilation->constants,
            compilation->constants == 1 ? "" : "s");
  if (compilation->companions)
    fprintf(stderr, " and %d more", compilation->companions);
  if (compilation->is_quick)
    fputs(", without optimising", stderr);
  fputs(compilation->cached ? " (from the cache)\n" : "\n", stderr);
}

void report_timing(const memrun_module *module, double started) {
  static const char *const names[PHASE_COUNT] = {"parse", "lower", "optimise", "compile", "cache"};
  const Statistics *statistics = engine_statistics(module);
  double total = engine_clock() - started, running = total;
  fflush(stdout);
  for (int i = 0; i < statistics->compilations.count; i++)
    report_compilation(statistics->compilations.items[i]);
  for (int phase = 0; phase < PHASE_COUNT; phase++) {
    report_phase(names[phase], statistics->seconds[phase]);
    running -= statistics->seconds[phase];
  }
  report_phase("run", running);
  report_phase("total", total);
}

void report_failed_compile(const memrun_error *failure) {
  fflush(stdout);
  fprintf(stderr, "memrun: warning: %s\nmemrun: note: evaluating instead, which is much slower\n",
          failure->message);
}

void report_slow_compile(const Compilation *compilation) {
  if (isatty(STDERR_FILENO))
    fprintf(stderr, "%s:%d:%d: note: still compiling this %s; -O1 would be quicker\n",
            compilation->site.file, compilation->site.line, compilation->site.column,
            compilation->what);
}
