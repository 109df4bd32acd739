// Arrays as they are typed on a command line, such as `2x2xf32=1 2 3 4` and `64x64=random`.
#pragma once

#include "cli/data/datum.h"

// What stands in for the parts that a literal leaves out.
typedef struct {
  bool has_element;
  Element element;
  memrun_layout shape; // with MEMRUN_DYNAMIC where a size is open; rank -1 if that is open too
  int64_t open_size;   // for a size that `random` or a splat leaves open; 0 to insist on one
  uint64_t seed;
} LiteralDefaults;

// Reads a literal, or the file of `@FILE`. Its type and shape may differ from the defaults.
memrun_error *literal_read(const char *text, const LiteralDefaults *defaults, Datum *datum);
// Writes what `literal_read` reads back exactly, but for the payloads of NaNs, and a newline.
void literal_print(FILE *out, const Datum *datum);
