// Moves a check that a guard could not settle out of the loops in which it does not change, such as
// that of a row number that was read from memory.
#include "opt/analysis/loops.h"

enum { MAX_ROUNDS = 4 };

static bool is_invariant_check(const Op *op, const Op *loop) {
  for (int i = 0; i < op->operands.count; i++)
    if (value_is_inside(core_operand(op, i), loop))
      return false;
  return core_opcode(op) == CORE_CHECK;
}

// If it is the first thing that the loop does, it is still the first fault.
static const Op *leading_check(const Op *loop) {
  const Op *op = op_body(loop, 0)->first;
  while (op->next && !resists_reordering(op) && !is_store(op) && !op->regions.count)
    op = op->next;
  return is_invariant_check(op, loop) ? op : NULL;
}

// The copy inside the loop is then left out by the builder, as one already made.
static bool hoist(Pass *pass, Builder *b, const Op *op) {
  const Op *check = is_for(op) && always_runs(op) ? leading_check(op) : NULL;
  if (!check)
    return false;
  clone_op(b, check, NULL);
  clone_op(b, op, &pass->rewriter);
  return true;
}

void hoist_invariant_checks(Optimiser *o) {
  if (first_op(o->function, can_fault))
    run_pass_repeatedly(o, hoist, MAX_ROUNDS);
}
