#include "opt/analysis/reductions.h"

typedef struct {
  const Value *value;
  const Op *user;
  int position, count;
} Uses;

static bool count_uses(Op *op, void *state) {
  Uses *uses = state;
  for (int i = 0; i < op->operands.count; i++)
    if (core_operand(op, i) == uses->value)
      *uses = (Uses){uses->value, op, i, uses->count + 1};
  return true;
}

// How the op that takes the running value as this operand folds a term into it.
static Opcode combiner_of(const Op *op, int position) {
  switch (core_opcode(op)) {
  case CORE_SUBI:
    return position == 0 ? CORE_ADDI : CORE_CONSTANT;
  case CORE_SUBF:
    return position == 0 && core_immediate(op) & FAST_REASSOCIATE ? CORE_ADDF : CORE_CONSTANT;
  case CORE_ADDF:
  case CORE_MULF:
    return core_immediate(op) & FAST_REASSOCIATE ? core_opcode(op) : CORE_CONSTANT;
  default: // every other commutative op is associative too
    return op->info->traits & COMMUTATIVE ? core_opcode(op) : CORE_CONSTANT;
  }
}

// Follows the running value from the top of the body to its end. Nothing else may see it on the
// way.
Opcode reduction_of(Optimiser *o, const Op *loop, int carried) {
  Opcode found = CORE_CONSTANT;
  for (const Value *running = loop_carried(loop).items[carried];;) {
    Uses uses = {running};
    FOR_EACH_OP (op, op_body(loop, 0))
      op_walk(op, count_uses, &uses);
    if (uses.count != 1 || uses.user->block != op_body(loop, 0))
      return CORE_CONSTANT;
    if (uses.user == op_body(loop, 0)->last)
      return uses.position == carried ? found : CORE_CONSTANT;
    int inner = is_for(uses.user) ? uses.position - 2 : -1;
    Opcode combiner =
        inner >= 0 ? reduction_of(o, uses.user, inner) : combiner_of(uses.user, uses.position);
    if (combiner == CORE_CONSTANT || (found != CORE_CONSTANT && found != combiner))
      return CORE_CONSTANT;
    found = combiner;
    running = op_result(uses.user, (int)max_i64(inner, 0));
  }
}

static bool is_used_once(const Value *value) {
  Uses uses = {value};
  FOR_EACH_OP (op, value->op->block) {
    op_walk(op, count_uses, &uses);
  }
  return uses.count == 1;
}

Opcode update_of(const Op *store, const Op **load) {
  const Op *update = core_operand(store, 0)->op;
  for (int i = 0; update && update->block == store->block && i < update->operands.count; i++) {
    *load = defined_by(core_operand(update, i), CORE_LOAD);
    if (!*load || (*load)->block != store->block || !same_address(*load, store))
      continue;
    for (const Op *between = *load; between != store; between = between->next)
      if (first_op(between, is_store) &&
          (!is_store(between) || access_root(between) == access_root(store)))
        return CORE_CONSTANT;
    return is_used_once(op_result(*load, 0)) && is_used_once(op_result(update, 0))
               ? combiner_of(update, i)
               : CORE_CONSTANT;
  }
  return CORE_CONSTANT;
}

bool carries_only_reductions(Optimiser *o, const Op *loop) {
  for (int i = 0; i < loop->results.count; i++)
    if (reduction_of(o, loop, i) == CORE_CONSTANT)
      return false;
  return true;
}

Value *build_lane_reduction(Builder *b, Opcode opcode, Value *vector) {
  for (int half = core_lanes(vector->type) / 2; half >= 2; half /= 2)
    vector = build_binary(b, opcode, build_slice(b, vector, 0, half),
                          build_slice(b, vector, half, half));
  Value *first = build_lane(b, vector, 0);
  return core_lanes(vector->type) == 1 ? first
                                       : build_binary(b, opcode, first, build_lane(b, vector, 1));
}
