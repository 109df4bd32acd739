// Source text, places in it, and messages about those places in clang's style.
#pragma once

#include "runtime/abi.h"
#include "support/list.h"
#include "support/text.h"

#include <stdbool.h>

typedef struct {
  const char *name;
  const char *text; // terminated, and not owned
  size_t length;
  int lines_before; // of the file, when this is one chunk of several
} Source;

// A byte offset into the source. Code that was inlined remembers the call that it replaced.
typedef struct Location {
  uint32_t offset;
  const struct Location *caller;
} Location;

typedef struct {
  int line, column; // from 1; the column counts bytes, as MLIR's does
  const char *text; // the line, without its ending
  size_t length;
} SourceLine;

typedef struct {
  bool is_note;
  Location location;
  const char *message;
} Diagnostic;

typedef struct {
  Arena *arena;
  Source source;
  IntegerList line_starts; // built on first use
  LIST(Diagnostic) messages;
} Diagnostics;

// Both return false, so that a check can end with `return diag_error(...)`.
bool diag_error(Diagnostics *diag, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool diag_note(Diagnostics *diag, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

SourceLine diag_locate(Diagnostics *diag, Location location);
// The same as the runtime wants it, with the calls that the place was inlined into.
Site diag_site(Diagnostics *diag, Location location);

// Every message: `file:line:column: error: ...`, the source line and a caret. The text is from
// malloc, or NULL if memory ran out.
char *diag_render(Diagnostics *diag);
