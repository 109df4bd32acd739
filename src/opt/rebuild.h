// Ways to build a loop nest again in another shape.
#pragma once

#include "opt/analysis/loops.h"

// Copies the ops inside `scope` that `values` are computed from, for the indices and carried values
// as they are now bound, and returns the values' copies.
ValueList clone_slice(Builder *b, const Op *scope, ValueList values);
Value *clone_value(Builder *b, const Op *scope, Value *value);
// The same for all that the body of `loop` takes from the loops around it.
void clone_surroundings(Builder *b, const Op *scope, const Op *loop);
// ... and then the body itself.
ValueList clone_body(Builder *b, const Op *scope, const Op *loop, Rewriter *rewriter);

// Opens a loop that stands for `original`, whose index it binds.
Loop open_loop_for(Builder *b, const Op *original, Value *lower, Value *upper, bool independent);
// The same, with its own bounds and carried values; what they need inside `scope` is computed
// again.
Loop reopen_loop(Builder *b, const Op *scope, const Op *original, ValueList initial);
Loop open_count(Builder *b, Value *count, bool independent); // from 0

// Opens a loop over blocks of `size` iterations of `original`, and gives the bounds of the current
// one.
Loop open_blocks(Builder *b, const Op *original, int64_t size, bool independent, Value *bounds[2]);

// The bounds of part `index` of [lower, upper), cut into `count` nearly equal parts.
void build_share(Builder *b, Value *lower, Value *upper, Value *index, Value *count,
                 Value *bounds[2]);
// Memory on the call's stack, until the caller releases it.
Value *build_scratch(Builder *b, Value *bytes);

Value *build_trips(Builder *b, Value *lower, Value *upper); // 0 if they are the wrong way round
Value *cloned_trips(Builder *b, const Op *loop);            // between the copies of its bounds
Value *build_min(Builder *b, Value *lhs, Value *rhs);
Value *build_max(Builder *b, Value *lhs, Value *rhs);
Value *build_scaled_add(Builder *b, Value *start, Value *count, int64_t step);
// base[index], in elements of `bytes`.
Access slot_access(Builder *b, Value *base, Value *index, int64_t bytes);
