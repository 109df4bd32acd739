// The inner two loops of a copy.
#pragma once

#include <stdbool.h>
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

// Copies row after row, and each from its first column on. It reads an element, or a contiguous
// row, before it writes any of it, so the two views may overlap if that order suits them.
void copy_rows(const Plane *plane);

// Copies in any order, for a source that is dense down its columns and a target that is dense along
// its rows. They must not overlap.
void copy_transposing(const Plane *plane);

// The same without the instructions that only some machines have.
void copy_transposing_portably(const Plane *plane);
