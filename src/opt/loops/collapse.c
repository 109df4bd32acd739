// Makes one loop of two when the outer one only carries on where the inner one stops, as over the
// rows of a contiguous matrix. Short rows then cost no remainders, and the order of iterations is
// the same.
#include "core/range.h"
#include "opt/analysis/loops.h"
#include "opt/rebuild.h"

typedef struct {
  Optimiser *o;
  const Op *outer, *inner;
} Pair;

static bool carries_on(const Pair *pair, int64_t outer_step, int64_t inner_step) {
  return inner_step != IRREGULAR &&
         outer_step == static_multiply(inner_step, known_trips(pair->inner)) &&
         outer_step != IRREGULAR;
}

static bool is_index_arithmetic(const Pair *pair, const Op *op) {
  const Value *result = op->info->traits & PURE ? op_result(op, 0) : NULL;
  return result && core_opcode(op) != CORE_EXTSI && core_opcode(op) != CORE_EXTUI &&
         core_opcode(op) != CORE_TRUNCI && step_of(pair->o, pair->outer, result) != IRREGULAR &&
         step_of(pair->o, pair->inner, result) != IRREGULAR;
}

// Whatever an index is used for must depend only on the number of iterations so far.
static bool sees_one_loop(Op *op, void *state) {
  const Pair *pair = state;
  Optimiser *o = pair->o;
  if (is_index_arithmetic(pair, op))
    return true;
  int operands = op->operands.count;
  if (is_access(op)) {
    if (!carries_on(pair, access_step(o, pair->outer, op), access_step(o, pair->inner, op)))
      return false;
    operands = is_store(op);
  }
  for (int i = 0; i < operands; i++) {
    const Value *operand = core_operand(op, i);
    int64_t outer = step_of(o, pair->outer, operand), inner = step_of(o, pair->inner, operand);
    bool is_computed_inside = outer == IRREGULAR && inner == IRREGULAR;
    if (!is_computed_inside && !carries_on(pair, outer, inner))
      return false;
  }
  return true;
}

static bool collapse(Pass *pass, Builder *b, const Op *op) {
  OpList band = band_at(pass->o, op);
  if (band.count < 2 || first_op(op, resists_reordering))
    return false;
  Pair pair = {pass->o, op, band.items[1]};
  int64_t trips = static_multiply(known_trips(op), known_trips(pair.inner));
  if (known_trips(op) <= 0 || !has_bounds_outside(pair.inner, op) || trips <= 0 ||
      !is_within(loop_lower(pair.inner), INT32_MIN, INT32_MAX) || trips > INT64_MAX / 2 ||
      !op_walk((Op *)pair.inner, sees_one_loop, &pair))
    return false;
  remark(pass->o, op, "collapsed with the loop inside it");
  bind_clone(b, loop_index(op), cloned(b, loop_lower(op)));
  Value *lower = cloned(b, loop_lower(pair.inner));
  Loop loop = open_loop_for(b, pair.inner, lower, build_binary_with(b, CORE_ADDI, lower, trips),
                            is_marked_independent(op) && is_marked_independent(pair.inner));
  close_for(b, loop, clone_body(b, op, pair.inner, NULL));
  return true;
}

void collapse_loops(Optimiser *o) {
  enum { MAX_ROUNDS = 8 };
  run_pass_repeatedly(o, collapse, MAX_ROUNDS);
}
