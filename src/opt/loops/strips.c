// Runs a sequential loop over one strip of columns at a time, where the columns never meet.
//
// Each strip then stays in one core's cache, and the threads meet once, not in every iteration.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

enum { STRIP_MULTIPLE = 32, FEWEST_ROWS = 8 };

// A nest that goes over its rows again and again gets strips that fit the cache. One that passes
// once gets the widest that keep the threads busy.
static int64_t strip_width(Optimiser *o, const Op *rows, const Op *columns) {
  int threads = o->options->threads;
  int64_t width = (known_trips(columns) + threads - 1) / threads;
  if (!is_innermost(columns)) {
    double column_bytes = expected_trips(rows) * (double)access_bytes(first_op(columns, is_store));
    width =
        min_i64(width, (int64_t)((double)o->options->machine.cache_bytes[1] / 3 / column_bytes));
  }
  return round_up(max_i64(width, 1), STRIP_MULTIPLE);
}

static bool cut_strips(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  OpList band = !is_marked_independent(op) ? band_at(o, op) : (OpList){0};
  const Op *columns = band.count >= 2 ? band.items[1] : NULL;
  if (!columns || !is_marked_independent(columns) || !has_bounds_outside(columns, op) ||
      known_trips(columns) == UNKNOWN_TRIPS || expected_trips(op) < FEWEST_ROWS ||
      first_op(op, resists_reordering) || !first_op(columns, is_store))
    return false;
  int64_t width = strip_width(o, op, columns);
  if (width >= known_trips(columns) ||
      find_conflict_in(o, op, RELATIONS(iteration_order(columns, SLT))).first)
    return false;

  remark(o, op, "runs over strips of %d columns, which are independent", (int)width);
  Value *bounds[2];
  Loop strips = open_blocks(b, columns, width, true, bounds);
  Loop row = reopen_loop(b, op, op, NO_VALUES);
  Loop column = open_loop_for(b, columns, bounds[0], bounds[1], true);
  close_for(b, column, clone_body(b, op, columns, NULL));
  close_for(b, row, NO_VALUES);
  close_for(b, strips, NO_VALUES);
  return true;
}

void cut_into_strips(Optimiser *o) {
  run_pass(o, cut_strips, NULL);
}
