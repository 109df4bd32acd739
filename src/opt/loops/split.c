// Splits a loop around the one iteration that all its dependences run through.
//
// In `for j: a[j] = min(a[j], a[k] + b[j])`, only iteration k writes what the others read. Before
// it and after it, the iterations are independent.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

// The invariant subscript of `fixed` that stands where `moving` has the loop's index; or NULL.
static Value *crossing_point(const Op *loop, const Op *moving, const Op *fixed) {
  ValueList ours = core_access(moving).subscripts, theirs = core_access(fixed).subscripts;
  for (int i = 0; ours.count == theirs.count && i < ours.count; i += 2)
    if (ours.items[i] == loop_index(loop) && !value_is_inside(theirs.items[i], loop))
      return theirs.items[i];
  return NULL;
}

static bool is_parallel_beside(Optimiser *o, const Op *loop, Value *point) {
  Value *index = loop_index(loop);
  Relation in_order = iteration_order(loop, SLT);
  return !find_conflict_in(o, loop, RELATIONS(in_order, {point, SGT, index})).first &&
         !find_conflict_in(o, loop, RELATIONS(in_order, {index, SGT, point})).first;
}

static Value *find_split(Optimiser *o, const Op *loop) {
  enum { WORTHWHILE_TRIPS = 16 };
  if (loop->results.count || expected_trips(loop) < WORTHWHILE_TRIPS ||
      first_op(loop, resists_reordering) || is_parallel(o, loop))
    return NULL;
  Conflict conflict = find_conflict_in(o, loop, RELATIONS(iteration_order(loop, SLT)));
  if (!conflict.first)
    return NULL;
  Value *point = crossing_point(loop, conflict.first, conflict.second);
  if (!point)
    point = crossing_point(loop, conflict.second, conflict.first);
  return point && is_parallel_beside(o, loop, point) ? point : NULL;
}

// The three parts share one copy of the body.
static bool split(Pass *pass, Builder *b, const Op *op) {
  Value *point = is_for(op) ? find_split(pass->o, op) : NULL;
  if (!point)
    return false;
  remark(pass->o, op, "split around the one iteration that the others depend on");
  Value *lower = cloned(b, loop_lower(op)), *upper = cloned(b, loop_upper(op));
  Value *at = cloned(b, point), *after = build_binary_with(b, CORE_ADDI, at, 1);
  Loop parts = open_count(b, build_index(b, 3), false);
  Value *is_first = build_compare_with(b, EQ, parts.index, 0),
        *is_last = build_compare_with(b, EQ, parts.index, 2);
  Value *start = build_select(b, is_first, lower, build_select(b, is_last, after, at));
  Value *end = build_select(b, is_first, at, build_select(b, is_last, upper, after));
  Loop part = open_loop_for(b, op, build_max(b, start, lower), build_min(b, end, upper), true);
  close_for(b, part, clone_block(b, op_body(op, 0), &pass->rewriter));
  close_for(b, parts, NO_VALUES);
  return true;
}

void split_at_conflicts(Optimiser *o) {
  run_pass(o, split, NULL);
}
