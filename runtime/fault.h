// The record of a fault: what went wrong, where, and the calls that led there.
//
// It has a fixed size, so that running out of memory or of stack can be reported like anything
// else. Of a deep call stack it keeps both ends, and counts the rest.
#pragma once

#include "runtime/abi.h"

#include <stdarg.h>
#include <stdio.h>

enum { FAULT_INNER_FRAMES = 12, FAULT_OUTER_FRAMES = 4, FAULT_NOTES = 2 };

typedef struct {
  const Site *site;
  int64_t times; // in a row, when a function calls itself
} FaultFrame;

typedef struct {
  const Site *site;
  const char *message;
} FaultNote;

typedef struct {
  FaultKind kind;
  const Site *site;                                           // NULL until the fault has its place
  FaultFrame frames[FAULT_INNER_FRAMES + FAULT_OUTER_FRAMES]; // the innermost call first
  int frame_count;
  int64_t omitted_calls; // between the inner and the outer frames
  FaultNote notes[FAULT_NOTES];
  int note_count;
  char *long_message; // from malloc, for one that `short_message` cannot hold
  char short_message[256];
} Fault;

// The words of its kind, then the details: "out of bounds: index 4 in dimension 0 of size 4".
const char *fault_message(const Fault *fault);

// Writes the error and its notes in clang's style. Allocates nothing.
void fault_print(const Fault *fault, FILE *out);
// The same as a string, which the caller frees. NULL if out of memory.
char *fault_render(const Fault *fault);

// Writes `file:line:column: severity: message`, the source line and a caret, and a note for each
// call that the site was inlined into. `site` may be NULL.
void site_print(const Site *site, FILE *out, const char *severity, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// ---- Building one

void fault_start(Fault *fault, FaultKind kind, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
// Gives the fault its place or, once it has one, the next call outward.
void fault_unwind(Fault *fault, const Site *site);
// Does nothing if `site` is NULL. `message` is not copied.
void fault_note(Fault *fault, const Site *site, const char *message);
void fault_release(Fault *fault);
