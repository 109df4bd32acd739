// Copies a plane row by row: as runs where they are contiguous, else an element at a time.
#include "runtime/plane.h"

#include <string.h>

// With `bytes` a constant, each move is one load and one store.
static inline __attribute__((always_inline)) void copy_elements(Plane plane, int64_t bytes) {
  for (int64_t row = 0; row < plane.rows.size; row++) {
    const char *source = plane.source + row * plane.rows.source;
    char *target = plane.target + row * plane.rows.target;
#pragma GCC unroll 4
    for (int64_t column = 0; column < plane.columns.size; column++) {
      char element[32];
      const char *from = source + column * plane.columns.source;
      char *to = target + column * plane.columns.target;
      if (__builtin_constant_p(bytes))
        memcpy(to, memcpy(element, from, bytes), bytes);
      else
        memmove(to, from, bytes);
    }
  }
}

// Contiguous rows, forward or backward, become the elements of a single row.
static Plane with_runs_as_elements(Plane plane) {
  int64_t step = plane.columns.target;
  if (plane.columns.source != step || (step != plane.element_bytes && step != -plane.element_bytes))
    return plane;
  int64_t lowest = step < 0 ? (plane.columns.size - 1) * step : 0;
  return (Plane){plane.source + lowest,
                 plane.target + lowest,
                 plane.element_bytes * plane.columns.size,
                 {.size = 1},
                 plane.rows};
}

void copy_in_order(const Plane *plane) {
  Plane runs = with_runs_as_elements(*plane);
  switch (runs.element_bytes) {
#define CASE(bytes)                                                                                \
  case bytes:                                                                                      \
    copy_elements(runs, bytes);                                                                    \
    return;
    CASE(1) CASE(2) CASE(3) CASE(4) CASE(8) CASE(12) CASE(16) CASE(24) CASE(32)
#undef CASE
  }
  copy_elements(runs, runs.element_bytes);
}

void copy_rows(const Plane *plane) {
  if (!copy_pattern(plane))
    copy_in_order(plane);
}

// ---- Streaming. An ordinary store first reads its cache line from memory; this kind does not.

enum { LINE_BYTES = 64 };

static void stream_run(char *target, const char *source, int64_t bytes) {
  int64_t done = -(uintptr_t)target % LINE_BYTES;
  if (done)
    memcpy(target, source, done);
  for (; done + LINE_BYTES <= bytes; done += LINE_BYTES)
#pragma GCC unroll 4
    for (int i = 0; i < LINE_BYTES; i += STREAMED_BYTES)
      stream_vector(target + done + i, source + done + i);
  if (done < bytes)
    memcpy(target + done, source + done, bytes - done);
}

void stream_rows(const Plane *plane) {
  Plane runs = with_runs_as_elements(*plane);
  if (runs.rows.size > 1 || runs.element_bytes < 2 * (int64_t)LINE_BYTES) {
    copy_rows(plane);
    return;
  }
  for (int64_t i = 0; i < runs.columns.size; i++)
    stream_run(runs.target + i * runs.columns.target, runs.source + i * runs.columns.source,
               runs.element_bytes);
}
