// Computes from a loop's index each carried integer or pointer that grows by the same amount in
// every iteration. The iterations then no longer wait for each other, and their addresses are
// affine.
#include "opt/analysis/loops.h"
#include "opt/rebuild.h"

// A counter that runs through a nest is solved from the inside out, a loop in each round.
enum { MAX_ROUNDS = 4 };

// The invariant that is added to a carried value, or NULL.
static Value *increment_of(const Op *loop, int position) {
  const Value *carried = loop_carried(loop).items[position];
  const Op *next = core_yielded(loop, 0).items[position]->op;
  if (!next || (core_opcode(next) != CORE_ADDI && core_opcode(next) != CORE_PTR_ADD) ||
      core_lanes(carried->type))
    return NULL;
  for (int i = 0; i < 2; i++)
    if (core_operand(next, i) == carried && !value_is_inside(core_operand(next, 1 - i), loop))
      return core_operand(next, 1 - i);
  return NULL;
}

// Sets each induction among `values` to what it is after `count` iterations.
static ValueList advance(Builder *b, const Op *loop, ValueList values, Value *count) {
  values = COPY_LIST(b->arena, values);
  for (int i = 0; i < values.count; i++) {
    Value *increment = increment_of(loop, i);
    if (!increment)
      continue;
    Value *start = cloned(b, loop_initial(loop).items[i]);
    Value *grown =
        build_mul(b, build_resize(b, count, increment->type->width, false), cloned(b, increment));
    values.items[i] =
        start->type == b->pointer ? build_ptr_add(b, start, grown) : build_add(b, start, grown);
  }
  return values;
}

static bool solve(Pass *pass, Builder *b, const Op *op) {
  bool has_induction = false;
  for (int i = 0; is_for(op) && i < op->results.count; i++)
    has_induction |= increment_of(op, i) != NULL;
  if (!has_induction)
    return false;
  Value *lower = cloned(b, loop_lower(op)), *upper = cloned(b, loop_upper(op));
  Loop loop = open_for(b, lower, upper, cloned_list(b, loop_initial(op)));
  if (is_marked_independent(op))
    mark_independent(b, loop);
  bind_clone(b, loop_index(op), loop.index);
  bind_clones(b, loop_carried(op), advance(b, op, loop.carried, build_sub(b, loop.index, lower)));
  ValueList results = close_for(b, loop, clone_block(b, op_body(op, 0), &pass->rewriter));
  bind_clones(b, op->results, advance(b, op, results, build_trips(b, lower, upper)));
  return true;
}

void solve_inductions(Optimiser *o) {
  run_pass_repeatedly(o, solve, MAX_ROUNDS);
}
