// Runs a program: makes the entry point's arguments, calls it, and delivers what it gives back.
#include "cli/run.h"

#include "cli/data/outputs.h"

#include <stdlib.h>
#include <string.h>

static memrun_error *check_result(const memrun_signature *signature, const char *expected) {
  const char *found = signature->nresults == 0   ? "void"
                      : signature->nresults == 1 ? signature->results[0].text
                                                 : "several results";
  if (!expected || !strcmp(found, expected) ||
      (!strcmp(found, "index") && !strcmp(expected, "i64")))
    return NULL;
  return error_format(MEMRUN_ERROR_BAD_ARGUMENT, "--entry-point-result is %s, but @%s returns %s",
                      expected, signature->name, found);
}

static memrun_error *call_entry(memrun_module *module, const memrun_function *entry,
                                const Arguments *arguments, const Options *options) {
  const memrun_signature *signature = memrun_signature_of(entry);
  memrun_value *results = calloc(signature->nresults + 1, sizeof *results);
  if (!results)
    return error_format(MEMRUN_ERROR_SYSTEM, "out of memory");
  memrun_error *error =
      memrun_call(entry, arguments->values, arguments->count, results, signature->nresults);
  if (!error)
    error = engine_stop(module);
  if (!error)
    error = outputs_deliver(signature, options, arguments, results);
  for (size_t i = 0; i < signature->nresults; i++)
    if (results[i].kind == MEMRUN_MEMREF)
      memrun_view_release(&results[i].view);
  free(results);
  return error;
}

static memrun_error *run_entry(memrun_module *module, const memrun_function *entry,
                               const Options *options) {
  Arguments arguments;
  memrun_error *error = arguments_make(memrun_signature_of(entry), options->inputs.items,
                                       (size_t)options->inputs.count, &arguments);
  if (!error && !(error = engine_start(module)))
    error = call_entry(module, entry, &arguments, options);
  arguments_release(&arguments);
  return error;
}

memrun_error *run_module(memrun_module *module, const Options *options) {
  const memrun_function *entry;
  memrun_error *error;
  if ((error = engine_find_entry(module, options->entry, &entry)) ||
      (error = engine_lower(module, entry)) ||
      (error = check_result(memrun_signature_of(entry), options->entry_result)) ||
      (error = outputs_check(memrun_signature_of(entry), options)) ||
      (error = run_entry(module, entry, options)))
    return error;
  if (!options->leaks)
    return NULL;
  fflush(stdout);
  return engine_report_leaks(module, stderr);
}
