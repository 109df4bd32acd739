// An error is one block from malloc: the struct, and its strings behind it. When even that cannot
// be had, a constant one stands in, so that no failure is ever mistaken for success.
#include "engine/error.h"

#include <stdlib.h>
#include <string.h>

static const memrun_error out_of_memory = {
    .message = "out of memory", .rendered = "error: out of memory\n", .kind = MEMRUN_ERROR_SYSTEM};

memrun_error *error_out_of_memory(void) {
  return (memrun_error *)&out_of_memory;
}

static const char *append_string(char **end, const char *string) {
  char *start = *end;
  *end = stpcpy(start, string) + 1;
  return start;
}

memrun_error *error_copy(const memrun_error *error) {
  size_t bytes = strlen(error->message) + strlen(error->rendered) + 2;
  memrun_error *copy = malloc(sizeof *copy + bytes + (error->file ? strlen(error->file) + 1 : 0));
  if (!copy)
    return error_out_of_memory();
  char *end = (char *)(copy + 1);
  *copy = *error;
  copy->message = append_string(&end, error->message);
  copy->rendered = append_string(&end, error->rendered);
  copy->file = error->file ? append_string(&end, error->file) : NULL;
  return copy;
}

memrun_error *error_format(memrun_error_kind kind, const char *format, ...) {
  char *message, *rendered;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&message, format, arguments);
  va_end(arguments);
  if (length < 0)
    return error_out_of_memory();

  memrun_error *error = error_out_of_memory();
  if (asprintf(&rendered, "error: %s\n", message) >= 0) {
    error = error_copy(&(memrun_error){.message = message, .rendered = rendered, .kind = kind});
    free(rendered);
  }
  free(message);
  return error;
}

memrun_error *memrun_error_new(const char *message) {
  return error_format(MEMRUN_FAULT_HOST, "%s", message ? message : "a callback failed");
}

void memrun_error_free(memrun_error *error) {
  if (error != &out_of_memory)
    free(error);
}

memrun_error *error_from_diagnostics(Diagnostics *diag) {
  Diagnostic first = diag->messages.items[0];
  SourceLine place = diag_locate(diag, first.location);
  char *rendered = diag_render(diag);
  diag->messages.count = 0;
  if (!rendered)
    return error_out_of_memory();

  bool unsupported = !strncmp(first.message, "unsupported", strlen("unsupported"));
  memrun_error *error = error_copy(&(memrun_error){
      .message = first.message,
      .rendered = rendered,
      .file = diag->source.name,
      .line = place.line,
      .column = place.column,
      .kind = unsupported ? MEMRUN_ERROR_UNSUPPORTED : MEMRUN_ERROR_INVALID_PROGRAM,
  });
  free(rendered);
  return error;
}

// The engine's own failures travel as a fault, but are not the program's.
#define MEMRUN_FAULT_ENGINE MEMRUN_ERROR_SYSTEM

static const memrun_error_kind error_kinds[] = {
#define FAULT(NAME, words) [FAULT_##NAME] = MEMRUN_FAULT_##NAME,
#include "runtime/faults.def"
};

memrun_error *error_from_fault(const Fault *fault) {
  char *rendered = fault_render(fault);
  if (!rendered)
    return error_out_of_memory();
  Site site = fault->site ? *fault->site : (Site){0};
  memrun_error *error = error_copy(&(memrun_error){
      .message = fault_message(fault),
      .rendered = rendered,
      .file = site.file,
      .line = site.line,
      .column = site.column,
      .kind = error_kinds[fault->kind],
  });
  free(rendered);
  return error;
}

int32_t raise_error(Call *call, memrun_error *error) {
  call_raise(call, FAULT_ENGINE, "%s", error->message);
  memrun_error_free(error);
  return 1;
}
