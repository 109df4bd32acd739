#include "core/prune.h"

typedef struct {
  Arena *arena;
  Map live; // ops and values
  ValueList unvisited;
} Liveness;

static bool is_live(const Liveness *liveness, const void *thing) {
  return map_get(&liveness->live, thing) != NULL;
}

// Returns whether it is news.
static bool mark(Liveness *liveness, const void *thing) {
  if (is_live(liveness, thing))
    return false;
  map_put(liveness->arena, &liveness->live, thing, thing);
  return true;
}

static void need_value(Liveness *liveness, Value *value) {
  if (mark(liveness, value))
    PUSH(liveness->arena, &liveness->unvisited, value);
}

// The results of these two are kept one by one.
static bool has_separable_results(const Op *op) {
  return core_opcode(op) == CORE_FOR || core_opcode(op) == CORE_IF;
}

static void need_op(Liveness *liveness, const Op *op) {
  for (; op && mark(liveness, op); op = op_parent(op)) {
    int needed = core_opcode(op) == CORE_FOR ? 2 : op->operands.count;
    for (int i = 0; i < needed; i++)
      need_value(liveness, core_operand(op, i));
  }
}

static void need_result(Liveness *liveness, const Op *op, int index) {
  need_value(liveness, op_result(op, index));
  for (int r = 0; r < op->regions.count; r++)
    need_value(liveness, core_yielded(op, r).items[index]);
  if (core_opcode(op) == CORE_FOR)
    need_value(liveness, loop_initial(op).items[index]);
}

static void visit_value(Liveness *liveness, const Value *value) {
  const Op *op = value->op ? value->op : value->block->region->op;
  need_op(liveness, op);
  int result = value->op ? value->index : value->index - 1;
  if (has_separable_results(op) && result >= 0)
    need_result(liveness, op, result);
}

static bool has_effect(const Op *op) {
  switch (core_opcode(op)) {
  case CORE_LOAD:
    return core_access(op).handle || core_access(op).mode == ACCESS_ORDERED;
  case CORE_YIELD:
    return !has_separable_results(op_parent(op));
  case CORE_SERVICE:
    return core_immediate(op) != SERVICE_STACK_MARK && core_immediate(op) != SERVICE_FIND;
  case CORE_FOR:
  case CORE_IF:
  case CORE_LOCAL:
  case CORE_ALLOWS_READ:
  case CORE_ALLOWS_WRITE:
    return false;
  default:
    return !(op->info->traits & PURE);
  }
}

static bool need_if_effect(Op *op, void *liveness) {
  if (has_effect(op))
    need_op(liveness, op);
  return true;
}

// Keeps the first `fixed` values, and those after them whose result is live.
static void keep_live(const Liveness *liveness, const Op *op, ValueList *values, int fixed,
                      bool renumber) {
  int kept = fixed;
  for (int i = 0; i < op->results.count; i++) {
    if (!is_live(liveness, op_result(op, i)))
      continue;
    values->items[kept] = values->items[fixed + i];
    if (renumber)
      values->items[kept]->index = kept;
    kept++;
  }
  values->count = kept;
}

static bool sweep(Op *op, void *state) {
  const Liveness *liveness = state;
  if (has_separable_results(op)) {
    for (int r = 0; r < op->regions.count; r++)
      keep_live(liveness, op, &op_body(op, r)->last->operands, 0, false);
    if (core_opcode(op) == CORE_FOR) {
      keep_live(liveness, op, &op->operands, 2, false);
      keep_live(liveness, op, &op_body(op, 0)->arguments, 1, true);
    }
    keep_live(liveness, op, &op->results, 0, true);
  }
  for (int r = 0; r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
      FOR_EACH_OP (inner, op->regions.items[r]->blocks.items[i])
        if (!is_live(liveness, inner) && !(inner->info->traits & TERMINATOR))
          block_remove(inner); // which leaves its `next` as it was
  return true;
}

void prune_function(Context *context, Op *function) {
  context->scratch.on_exhaustion = context->arena.on_exhaustion;
  Liveness liveness = {.arena = &context->scratch};
  op_walk(function, need_if_effect, &liveness);
  while (liveness.unvisited.count)
    visit_value(&liveness, liveness.unvisited.items[--liveness.unvisited.count]);
  op_walk(function, sweep, &liveness);
  arena_reset(&context->scratch);
}
