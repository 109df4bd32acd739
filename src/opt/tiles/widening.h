// The state of `widen_loops`, shared by its two files.
#pragma once

#include "opt/tiles/tiles.h"

// One copy of the code in a tile. A value that varies along the vectorised loop stands for a
// vector.
typedef struct Copy {
  const struct Copy *outer;
  Map values;
  const Op *vectorised; // or NULL
  int lanes;
  Value *first_index; // of the vectorised loop, in lane 0
  Value *mask;        // the lanes that are on, which are at least one; NULL for all

  // The innermost loop of which this is one of several scalar copies.
  const Op *along;
  int position, siblings;
  Map *
      rows; // for each load, the columns that the last transposition gave; shared with the siblings
} Copy;

typedef struct {
  Optimiser *o;
  Builder *b;
  AccessMode store_mode;
} Widener;

void bind_in(Widener *w, Copy *copy, const Value *original, Value *value);
bool is_widened(Widener *w, const Copy *copy, const Value *original);
// A vector if it `is_widened`, else a scalar.
Value *value_in(Widener *w, const Copy *copy, Value *original);
// A vector in any case.
Value *vector_in(Widener *w, const Copy *copy, Value *original);
Value *lane_in(Widener *w, const Copy *copy, Value *original, Value *lane);

// The address of an access in the first lane.
Value *address_in(Widener *w, const Copy *copy, const Op *access);

// Builds a pure op, a load or a store for one copy.
void widen_op(Widener *w, Copy *copy, const Op *op);
