// Finds the independent work in a triangular solve.
//
// In `for j: x[j] = finish(start(j) + sum of term(j, k) for k < j)`, term k needs x[k], so the
// outputs come one after another. But within a block of outputs, the terms from before the block
// need none of them. Those are summed side by side, and only the block's own small triangle is left
// in order.
#include "opt/analysis/dependence.h"
#include "opt/loops/accumulation.h"
#include "opt/rebuild.h"

enum { BLOCK_BYTES = 128, FEWEST_BLOCKS = 3 };

static OpList accesses_between(Arena *arena, const Op *first, const Op *end) {
  OpList accesses = {0};
  for (const Op *op = first; op != end; op = op->next)
    PUSH_ALL(arena, &accesses, collect_ops(arena, op, is_access));
  return accesses;
}

// An output's start must not meet an earlier output at all, nor its terms one that came after them.
static bool needs_only_earlier_terms(Optimiser *o, const Op *loop, const Op *sum) {
  OpList all = collect_ops(o->arena, loop, is_access);
  Relation in_order = iteration_order(loop, SLT);
  return !find_conflict(o, loop, all, accesses_between(o->arena, sum->block->first, sum),
                        RELATIONS(in_order))
              .first &&
         !find_conflict(o, loop, all, collect_ops(o->arena, sum, is_access),
                        RELATIONS(in_order, {loop_upper(sum), SGT, loop_index(sum)}))
              .first;
}

static ValueList build_terms(Builder *b, const Op *loop, const Op *sum, Value *lower, Value *upper,
                             ValueList initial) {
  take_location(b, sum);
  Loop terms = open_for(b, lower, upper, initial);
  bind_clone(b, loop_index(sum), terms.index);
  bind_clones(b, loop_carried(sum), terms.carried);
  return close_for(b, terms, clone_body(b, loop, sum, NULL));
}

static bool block_substitution(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  Accumulation accumulation;
  if (!is_for(op) || op->results.count || is_marked_independent(op) ||
      !find_growing_sum(o, op, &accumulation))
    return false;
  const Op *sum = innermost_level(&accumulation);
  int64_t size = BLOCK_BYTES / max_i64(op_result(sum, 0)->type->size, 8);
  if (expected_trips(op) < FEWEST_BLOCKS * (double)size || !needs_only_earlier_terms(o, op, sum))
    return false;

  remark(o, op, "solved in blocks of %d, with the terms from before each block summed side by side",
         (int)size);
  Value *bounds[2], *first_term = cloned(b, loop_lower(sum));
  Loop blocks = open_blocks(b, op, size, false, bounds);
  ValueList buffers = build_accumulators(b, &accumulation, size);
  bind_clone(b, loop_index(op), bounds[0]);
  Value *first_own_term = build_max(b, clone_value(b, op, loop_upper(sum)), first_term);

  Loop output = open_loop_for(b, op, bounds[0], bounds[1], true);
  ValueList sums =
      build_terms(b, op, sum, first_term, first_own_term, clone_start(b, &accumulation));
  store_accumulators(b, sums, buffers, build_sub(b, output.index, bounds[0]));
  close_for(b, output, NO_VALUES);

  output = open_loop_for(b, op, bounds[0], bounds[1], false);
  sums = load_accumulators(b, &accumulation, buffers, build_sub(b, output.index, bounds[0]));
  clone_finish(b, &accumulation,
               build_terms(b, op, sum, first_own_term, clone_value(b, op, loop_upper(sum)), sums));
  close_for(b, output, NO_VALUES);
  close_for(b, blocks, NO_VALUES);
  return true;
}

void block_substitutions(Optimiser *o) {
  run_pass(o, block_substitution, NULL);
}
