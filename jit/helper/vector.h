// Vectors in registers.
//
// GCC would keep a vector that is wider than the machine's in memory, so one is held as several
// parts, each a machine vector of 16 bytes or more. Lanes past the last are padding: they hold
// anything, and never reach memory. A vector of i1 is a mask, whose lanes may have any size.
#pragma once

#include "jit/helper/emit.h"

enum { MAX_REGISTER_LANES = 128 }; // f32 lanes enough to fill sixteen 32-byte registers

typedef struct {
  int lanes;
  Form form; // of each part
  Expr **parts;
} Vector;

// A vector whose parts the caller fills in.
Vector vector_new(Generator *g, Form lane, int lanes);

static inline int vector_part_count(Vector vector) {
  return (vector.lanes + vector.form.lanes - 1) / vector.form.lanes;
}

Vector vector_of_lanes(Generator *g, Form lane, int count, Expr **lanes);
Vector vector_broadcast(Generator *g, Form lane, int lanes, Expr *scalar);
Expr *vector_lane(Generator *g, Vector vector, int lane);
// The same bytes, as lanes of another form.
Vector vector_reinterpret(Generator *g, Vector vector, Form lane);

Vector vector_load(Generator *g, Form lane, int lanes, Expr *address);
void vector_store(Generator *g, Vector vector, Expr *address);

// Lane i of the result is lane picks[i] of two like vectors laid end to end.
Vector vector_shuffle(Generator *g, Vector first, Vector second, int lanes, const int64_t *picks);
// Copies the first lane into the padding.
Vector vector_fill_padding(Generator *g, Vector vector);

// Truncates the integer lanes, or extends them as `reading` says.
Vector vector_resize(Generator *g, Vector vector, int lane_bytes, Reading reading);
// With `native_convert`, which must be able to. `from` says how to read the lanes.
Vector vector_convert(Generator *g, Vector vector, Reading from, Form lane);

// A truth: whether any lane of a mask is set.
Expr *vector_any(Generator *g, Vector mask);
