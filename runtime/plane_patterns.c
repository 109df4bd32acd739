// Copies whose strides are small and common: reversing, repeating, taking every second element,
// and splitting or interleaving a pixel's channels. Each is a plain loop with its strides as
// constants, which is all that GCC needs to turn it into shuffles.
#pragma GCC optimize("O3")

#include "runtime/plane.h"

#include <stddef.h>

enum { MIN_STEP = -1, MAX_STEP = 4, MIN_LENGTH = 16 };

// `other` is the source's stride across the channels that are interleaved, in bytes.
typedef void Loop(char *target, const char *source, int64_t length, int64_t other);

typedef struct {
  Loop *gather[MAX_STEP - MIN_STEP + 1]; // by the source's stride, in elements
  Loop *interleave[MAX_STEP + 1];        // by the number of channels
} Loops;

#define GATHER(bits, name, step)                                                                   \
  WIDE_VECTORS static void name##bits(char *restrict target, const char *restrict source,          \
                                      int64_t length, int64_t other) {                             \
    (void)other;                                                                                   \
    for (int64_t i = 0; i < length; i++)                                                           \
      ((Element##bits *)target)[i] = ((const Element##bits *)source)[i * (step)];                  \
  }

#define INTERLEAVE(bits, name, channels)                                                           \
  WIDE_VECTORS static void name##bits(char *restrict target, const char *restrict source,          \
                                      int64_t length, int64_t other) {                             \
    for (int64_t i = 0; i < length; i++)                                                           \
      for (int c = 0; c < (channels); c++)                                                         \
        ((Element##bits *)target)[i * (channels) + c] =                                            \
            ((const Element##bits *)(source + c * other))[i];                                      \
  }

#define LOOPS(bits)                                                                                \
  typedef uint##bits##_t Element##bits __attribute__((aligned(1), may_alias));                     \
  GATHER(bits, reverse, -1)                                                                        \
  GATHER(bits, repeat, 0)                                                                          \
  GATHER(bits, halves, 2)                                                                          \
  GATHER(bits, thirds, 3)                                                                          \
  GATHER(bits, quarters, 4)                                                                        \
  INTERLEAVE(bits, pairs, 2)                                                                       \
  INTERLEAVE(bits, triples, 3)                                                                     \
  INTERLEAVE(bits, quads, 4)                                                                       \
  static const Loops loops##bits = {                                                               \
      {reverse##bits, repeat##bits, NULL, halves##bits, thirds##bits, quarters##bits},             \
      {NULL, NULL, pairs##bits, triples##bits, quads##bits}};

LOOPS(8)
LOOPS(16)
LOOPS(32)
LOOPS(64)

bool copy_pattern(const Plane *plane) {
  static const Loops *const by_bytes[] = {
      [1] = &loops8, [2] = &loops16, [4] = &loops32, [8] = &loops64};
  int64_t bytes = plane->element_bytes;
  Axis rows = plane->rows, columns = plane->columns;
  if (bytes > 8 || !by_bytes[bytes] || columns.target != bytes || !has_wide_vectors())
    return false;

  if (2 <= columns.size && columns.size <= MAX_STEP && rows.size >= MIN_LENGTH &&
      rows.source == bytes && rows.target == columns.size * bytes) {
    by_bytes[bytes]->interleave[columns.size](plane->target, plane->source, rows.size,
                                              columns.source);
    return true;
  }

  int64_t step = columns.source >> __builtin_ctz(bytes);
  if (columns.size < MIN_LENGTH || step < MIN_STEP || step > MAX_STEP || step == 1 ||
      step * bytes != columns.source)
    return false;
  Loop *gather = by_bytes[bytes]->gather[step - MIN_STEP];
  for (int64_t row = 0; row < rows.size; row++)
    gather(plane->target + row * rows.target, plane->source + row * rows.source, columns.size, 0);
  return true;
}
