// A nest that is shaped like a matrix product: every output of a grid of rows and columns
// accumulates terms computed from an input that depends on its row and an input that depends on its
// column.
//
// Convolutions and covariances are such nests too. What the terms are does not matter.
#pragma once

#include "opt/loops/accumulation.h"

typedef struct {
  Accumulation accumulation;
  const Op *rows, *columns;
  OpList batches;    // the other loops over outputs: those on which the column inputs depend,
  OpList row_groups; // and those on which they do not
  ValueList column_inputs;
  ValueList row_inputs; // and those that depend on neither
  OpList arithmetic;    // the ops that depend on both, or on an accumulator

  // In a triangle, one bound of the columns moves up by one with each row.
  bool lower_moves, upper_moves;
} Contraction;

// Returns false if the nest at `op` is none, or too small to be worth treating as one.
bool find_contraction(Optimiser *o, const Op *op, Contraction *found);
