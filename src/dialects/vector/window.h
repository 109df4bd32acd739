// A box of a memref's elements that a vector is loaded from or stored to.
//
// When every lane is on and inside the shape, and rows lie side by side, each row is one vector
// access. That takes at most one test; the alternative goes lane by lane.
#pragma once

#include "dialects/vector/vector.h"

typedef struct {
  Descriptor memref;
  ValueList origin;

  // The vector's dimensions, in the order of the memref's.
  IntegerList sizes;
  int along[MAX_RANK];    // the memref's dimension that each runs along
  bool clipped[MAX_RANK]; // lanes outside the shape are off, and no fault
  Mask mask;
} Window;

// Starts at the op's `indices` in its `base`, has its mask, and no dimensions yet.
Window window_at(Builder *b, const Op *op);
void window_extend(Builder *b, Window *window, int along, int64_t size, bool clipped);

Value *load_window(Builder *b, const Window *window, Value *passthrough);
void store_window(Builder *b, const Window *window, Value *vector);
