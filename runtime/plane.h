// The inner two loops of a copy, in forms for different layouts.
#pragma once

#include "runtime/cpu.h"

#include <stdint.h>

// One loop of a copy, with its strides in bytes.
typedef struct {
  int64_t size, source, target;
} Axis;

typedef struct {
  const char *source;
  char *target;
  int64_t element_bytes;
  Axis rows, columns;
} Plane;

static inline Plane plane_part(Plane plane, int64_t row, int64_t rows, int64_t column,
                               int64_t columns) {
  plane.source += row * plane.rows.source + column * plane.columns.source;
  plane.target += row * plane.rows.target + column * plane.columns.target;
  plane.rows.size = rows;
  plane.columns.size = columns;
  return plane;
}

static inline Plane plane_with_loops_swapped(Plane plane) {
  return (Plane){plane.source, plane.target, plane.element_bytes, plane.columns, plane.rows};
}

// Copies row after row, and each from its first column on. It reads an element, or a contiguous
// row, before it writes any of it, so the two views may overlap if that order suits them.
void copy_in_order(const Plane *plane);

// ---- These copy in any order, so the views must not overlap.

void copy_rows(const Plane *plane);
// For a copy too large for the caches: writes contiguous rows past them, where the machine can.
// `finish_streaming` must follow, on the same thread.
void stream_rows(const Plane *plane);

// Uses vectors if the source is reversed, repeated, or a few channels are split or interleaved.
// Otherwise does nothing, and returns false.
bool copy_pattern(const Plane *plane);

// For a source that is dense down its columns, and a target that is dense along its rows.
void copy_transposing(const Plane *plane);
// The same without the instructions that only some machines have.
void copy_transposing_portably(const Plane *plane);
