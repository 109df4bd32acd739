// The body of a loop over outputs, in its canonical form: a start, one perfect nest of loops that
// accumulates into carried values, and a finish.
//
// If the outputs are independent, the three can run as separate phases over a block of them, with
// the accumulators in a small buffer between. Each sum still takes its terms in the same order.
#pragma once

#include "opt/analysis/loops.h"

typedef struct {
  const Op *scope; // the outermost of the loops over outputs
  const Op *loop;  // the innermost, whose body this is
  OpList levels;   // the accumulating loops, whose bounds come from outside `scope`
} Accumulation;

// Returns false if the body of `loop` is not of that form.
bool find_accumulation(Optimiser *o, const Op *scope, const Op *loop, Accumulation *found);

// The same with one accumulating loop, which has one more term for each output than for the last.
bool find_growing_sum(Optimiser *o, const Op *loop, Accumulation *found);

static inline const Op *innermost_level(const Accumulation *accumulation) {
  return accumulation->levels.items[accumulation->levels.count - 1];
}

double expected_terms(const Accumulation *accumulation);
Value *build_term_count(Builder *b, const Accumulation *accumulation);

// A buffer for each accumulator, with room for `count` outputs.
ValueList build_accumulators(Builder *b, const Accumulation *accumulation, int64_t count);
ValueList load_accumulators(Builder *b, const Accumulation *accumulation, ValueList buffers,
                            Value *slot);
void store_accumulators(Builder *b, ValueList values, ValueList buffers, Value *slot);

// For one output, whose indices are bound: the start, which gives the initial values; and the
// finish.
ValueList clone_start(Builder *b, const Accumulation *accumulation);
void clone_finish(Builder *b, const Accumulation *accumulation, ValueList results);

// The accumulating loops again, in which `term` counts the iterations from 0.
typedef struct {
  LIST(Loop) loops;
  Value *term;
  ValueList carried;
} Levels;

Levels open_levels(Builder *b, const Accumulation *accumulation, ValueList initial,
                   bool independent);
ValueList close_levels(Builder *b, Levels levels, ValueList yielded);
