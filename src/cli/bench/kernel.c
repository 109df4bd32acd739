#include "cli/bench/kernel.h"

#include "cli/report.h"

memrun_error *kernel_open(Kernel *kernel, Arena *arena, Source source, const char *entry,
                          const memrun_options *options) {
  *kernel = (Kernel){source};
  EngineHooks hooks = {.compile_is_slow = report_slow_compile};
  memrun_error *error = subject_open(&kernel->subject, source, entry, options, hooks);
  return error ? error : counter_open(&kernel->counter, arena, source, entry, *options);
}

void kernel_close(Kernel *kernel) {
  subject_close(&kernel->counter.subject);
  subject_close(&kernel->subject);
}

memrun_error *kernel_measure(Kernel *kernel, Recipe recipe, Schedule schedule,
                             Measurement *measurement) {
  Arena arena = {0};
  Arguments arguments;
  Inputs inputs = {0};
  *measurement = (Measurement){0};
  memrun_error *error =
      subject_arguments(&kernel->subject, kernel->source, recipe, &arena, &arguments);
  if (!error)
    error = inputs_prepare(&inputs, &arena, &arguments, &kernel->counter, &measurement->counts);
  if (!error)
    error = time_function(&kernel->subject, &inputs, schedule, &measurement->timing);
  measurement->working_set = inputs.bytes + measurement->counts.allocated;
  measurement->is_restored = inputs.changed > 0;
  inputs_release(&inputs);
  arguments_release(&arguments);
  arena_release(&arena);
  return error;
}
