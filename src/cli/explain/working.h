// The arithmetic that led to a view, as lines of text.
#pragma once

#include "cli/explain/views.h"

// Puts the next of `values` in place of each `{}`.
const char *fill_in_working(Arena *arena, const char *lines, const int64_t *values);
// For an op that does not explain itself: says how each field follows from the source's.
const char *infer_working(Arena *arena, const Snapshot *source, const Snapshot *result);
