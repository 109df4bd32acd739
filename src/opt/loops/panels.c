// Finds the independent rows in a factorisation.
//
// In `for i: (for j < i: solve(i, j)); ...`, step j of a row needs the rows up to j. So the rows of
// one panel can take, side by side, all the steps that lie before that panel.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

enum { PANEL_ROWS = 32, FEWEST_PANELS = 3 };

// The loop with which each row begins, if it has one more step than in the last row, and loops of
// its own.
static const Op *leading_steps(Optimiser *o, const Op *rows) {
  const Op *op = op_body(rows, 0)->first;
  while (op->info->traits & PURE)
    op = op->next;
  bool grows =
      is_for(op) && !value_is_inside(loop_lower(op), rows) && step_of(o, rows, loop_upper(op)) == 1;
  return grows && !op->results.count && !is_innermost(op) && !is_parallel(o, op) ? op : NULL;
}

static void build_steps(Builder *b, const Op *rows, const Op *steps, Value *lower, Value *upper) {
  Loop loop = open_loop_for(b, steps, lower, upper, false);
  close_for(b, loop, clone_body(b, rows, steps, NULL));
}

static bool cut_panels(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  if (!is_for(op) || op->results.count || expected_trips(op) < FEWEST_PANELS * PANEL_ROWS ||
      first_op(op, resists_reordering))
    return false;
  const Op *steps = leading_steps(o, op);
  if (!steps || is_parallel(o, op) ||
      find_conflict(
          o, op, collect_ops(o->arena, op, is_access), collect_ops(o->arena, steps, is_access),
          RELATIONS(iteration_order(op, SLT), {loop_upper(steps), SGT, loop_index(steps)}))
          .first)
    return false;

  remark(o, op, "runs in panels of %d rows, which take their early steps side by side", PANEL_ROWS);
  Value *bounds[2], *first_step = cloned(b, loop_lower(steps));
  Loop panels = open_blocks(b, op, PANEL_ROWS, false, bounds);
  bind_clone(b, loop_index(op), bounds[0]);
  Value *first_own_step = build_max(b, clone_value(b, op, loop_upper(steps)), first_step);
  Loop row = open_loop_for(b, op, bounds[0], bounds[1], true);
  build_steps(b, op, steps, first_step, first_own_step);
  close_for(b, row, NO_VALUES);

  row = open_loop_for(b, op, bounds[0], bounds[1], false);
  for (const Op *inner = op_body(op, 0)->first; inner->next; inner = inner->next)
    if (inner == steps)
      build_steps(b, op, steps, first_own_step, cloned(b, loop_upper(steps)));
    else
      clone_op(b, inner, NULL);
  close_for(b, row, NO_VALUES);
  close_for(b, panels, NO_VALUES);
  return true;
}

void cut_into_panels(Optimiser *o) {
  run_pass(o, cut_panels, NULL);
}
