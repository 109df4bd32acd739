// Loops with any bounds and steps, and nests of them, in terms of core.for.
#pragma once

#include "lower/lower.h"

// From `lower` up to, but not including, `upper`. All three are integers of one type.
typedef struct {
  Value *lower, *upper, *step;
  bool is_unsigned;
} Interval;

typedef LIST(Interval) IntervalList;

typedef struct {
  LIST(Loop) loops;  // from the outermost on
  ValueList indices; // one for each interval, of its type
  ValueList carried;
} Nest;

// Moves the builder into one loop for each interval, having checked that every step is positive.
// A nest of no loops runs once. The carried values pass through all iterations in order.
Nest open_nest(Builder *b, IntervalList intervals, ValueList initial);
// The nest that visits every point of a box with these sizes, in row-major order.
Nest open_box(Builder *b, ValueList sizes);
void mark_nest_independent(Builder *b, const Nest *nest);
ValueList close_nest(Builder *b, const Nest *nest, ValueList yielded);
