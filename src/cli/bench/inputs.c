#include "cli/bench/inputs.h"

#include "engine/error.h"
#include "engine/values.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SETS = 128, MAX_SET_BYTES = 16 << 10 };
#define SHORT_CALL_SECONDS 0.5 // with its compile

typedef struct {
  char *begin;
  size_t length;
} Bytes;

static Bytes bytes_of(const Datum *datum) {
  Span span;
  if (!view_measure(&datum->view, &span, &(Problem){0}) || span.is_empty)
    return (Bytes){datum->view.data, 0};
  return (Bytes){(char *)datum->view.data + span.low, (size_t)(span.high - span.low)};
}

static void forget(void **saved) {
  free(*saved);
  *saved = NULL;
}

// ---- What a call changes

static memrun_error *save(const Arguments *arguments, size_t index, void **saved) {
  Bytes bytes = bytes_of(&arguments->data[index]);
  if (!bytes.length)
    return NULL;
  if (!(*saved = malloc(bytes.length)))
    return error_out_of_memory();
  memcpy(*saved, bytes.begin, bytes.length);
  return NULL;
}

static bool has_changed(const Arguments *arguments, size_t index, const void *saved) {
  Bytes bytes = bytes_of(&arguments->data[index]);
  return saved && memcmp(saved, bytes.begin, bytes.length);
}

// Whether a second call takes the same path and changes nothing, as one that only writes outputs
// does. A fault in it merely shows that the function needs its inputs fresh. The call is undone.
static bool is_repeatable(const Inputs *inputs, Counter *counter, const Counts *first) {
  const Arguments *arguments = inputs->original;
  void **after = NEW_ARRAY(inputs->arena, void *, arguments->count);
  memrun_error *error = NULL;
  for (size_t i = 0; i < arguments->count && !error; i++)
    error = save(arguments, i, &after[i]);
  Counts second;
  if (!error)
    error = counter_run(counter, arguments, &second);
  bool is_same = !error && !memcmp(first, &second, sizeof second);
  memrun_error_free(error);
  for (size_t i = 0; i < arguments->count; i++) {
    if (has_changed(arguments, i, after[i])) {
      Bytes bytes = bytes_of(&arguments->data[i]);
      memcpy(bytes.begin, after[i], bytes.length);
      is_same = false;
    }
    free(after[i]);
  }
  return is_same;
}

static void keep_only_changed(Inputs *inputs) {
  for (size_t i = 0; i < inputs->original->count; i++)
    if (has_changed(inputs->original, i, inputs->saved[i]))
      inputs->changed += (int64_t)bytes_of(&inputs->original->data[i]).length;
    else
      forget(&inputs->saved[i]);
}

memrun_error *inputs_prepare(Inputs *inputs, Arena *arena, const Arguments *arguments,
                             Counter *counter, Counts *counts) {
  *inputs = (Inputs){arena, arguments, NEW_ARRAY(arena, void *, arguments->count), .sets = 1};
  memrun_error *error = NULL;
  for (size_t i = 0; i < arguments->count && !error; i++) {
    PUSH(arena, &inputs->values, arguments->values[i]);
    PUSH(arena, &inputs->data, arguments->data[i]);
    inputs->data.items[i].view.owned = inputs->data.items[i].mapping = NULL;
    if (arguments->values[i].kind == MEMRUN_INT || arguments->values[i].kind == MEMRUN_FLOAT)
      continue;
    inputs->bytes += (int64_t)bytes_of(&arguments->data[i]).length;
    error = save(arguments, i, &inputs->saved[i]);
  }
  double start = engine_clock();
  if (error || (error = counter_run(counter, arguments, counts)))
    return error;
  bool is_short = engine_clock() - start < SHORT_CALL_SECONDS;
  keep_only_changed(inputs);
  // Restoring disturbs the caches and limits a batch, so it is worth a second call to avoid it.
  if (inputs->changed && is_short && is_repeatable(inputs, counter, counts)) {
    for (size_t i = 0; i < arguments->count; i++)
      forget(&inputs->saved[i]);
    inputs->changed = 0;
  }
  return NULL;
}

// ---- Sets

static memrun_error *add_set(Inputs *inputs) {
  for (size_t i = 0; i < inputs->original->count; i++) {
    memrun_value value = inputs->values.items[i];
    Datum datum = inputs->data.items[i];
    memrun_error *error =
        inputs->saved[i] ? datum_allocate(datum.element, datum.view.layout, &datum) : NULL;
    if (error)
      return error;
    if (value.kind == MEMRUN_MEMREF)
      value.view.data = datum.view.data;
    else if (inputs->saved[i])
      value.p = cursor_begin(&datum.view).address;
    PUSH(inputs->arena, &inputs->values, value);
    PUSH(inputs->arena, &inputs->data, datum);
  }
  inputs->sets++;
  return NULL;
}

memrun_error *inputs_multiply(Inputs *inputs, int64_t *calls) {
  if (!inputs->changed)
    return NULL;
  *calls = max_i64(min_i64(*calls, min_i64(MAX_SETS, MAX_SET_BYTES / inputs->changed)), 1);
  memrun_error *error = NULL;
  while (inputs->sets < *calls && !error)
    error = add_set(inputs);
  return error;
}

void inputs_restore(const Inputs *inputs) {
  for (int i = 0; inputs->changed && i < inputs->data.count; i++) {
    const void *saved = inputs->saved[(size_t)i % inputs->original->count];
    Bytes bytes = saved ? bytes_of(&inputs->data.items[i]) : (Bytes){0};
    if (bytes.length)
      memcpy(bytes.begin, saved, bytes.length);
  }
}

void inputs_release(Inputs *inputs) {
  for (size_t i = 0; inputs->saved && i < inputs->original->count; i++)
    free(inputs->saved[i]);
  for (int i = 0; i < inputs->data.count; i++)
    datum_release(&inputs->data.items[i]);
}
