// Where in memory an argument's elements go: as its type demands, or as its input asks.
#pragma once

#include "cli/data/datum.h"

// `{0}` asks for nothing. arguments.h has the syntax.
typedef struct {
  bool is_transposed, has_offset;
  int64_t step, pad, offset;
  int nstrides;
  int64_t strides[MEMRUN_MAX_RANK];
} Placement;

// Takes any placements from the front of `*text`.
memrun_error *placement_parse(const char **text, Placement *placement);

// Moves a datum's elements to another buffer, unless they lie as asked already. `required` is the
// layout in the signature, whose shape the datum has. Strides that make elements share a place are
// an error if those differ, unless their values are arbitrary.
memrun_error *placement_apply(const Placement *placement, const memrun_layout *required,
                              bool is_arbitrary, Datum *datum);
