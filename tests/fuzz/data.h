// What the targets for the command's data share.
#pragma once

#include "cli/data/literal.h"
#include "cli/data/npy.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *problem) {
  if (holds)
    return;
  fprintf(stderr, "%s\n", problem);
  abort();
}

// The linker puts this in place of `buffer_allocate`, since a few digits can ask for gigabytes.
void *allocate_little(uint64_t bytes, uint64_t alignment) __asm__("__wrap_buffer_allocate");
void *allocate_little(uint64_t bytes, uint64_t alignment) {
  void *buffer;
  return bytes > 1 << 14 || posix_memalign(&buffer, alignment, bytes) ? NULL : buffer;
}

// The caller frees the text.
static char *as_literal(const Datum *datum) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  literal_print(out, datum);
  fclose(out);
  return text;
}

static void require_same(const char *expected, memrun_error *error, Datum *found) {
  require(!error, error ? error->rendered : "");
  char *text = as_literal(found);
  require(!strcmp(text, expected), "the data has changed");
  free(text);
  datum_release(found);
}

// Written as a literal or as a file, a datum must read back the same.
static void check_round_trips(const Datum *datum) {
  char *literal = as_literal(datum), *bytes;
  Datum again;
  require_same(literal, literal_read(literal, &(LiteralDefaults){0}, &again), &again);

  size_t length;
  FILE *file = open_memstream(&bytes, &length);
  npy_write(file, datum);
  fclose(file);
  file = fmemopen(bytes, length, "r");
  memrun_error *error = npy_read(file, &again);
  if (!error) // the file does not tell `index` from i64, nor si8 from i8
    again.element = elements_agree(again.element, datum->element) ? datum->element : again.element;
  require_same(literal, error, &again);
  fclose(file);
  free(bytes);
  free(literal);
}
