#include "jit/helper/lifetime.h"

#include "jit/helper/function.h"

// `last_uses` maps each value to the op with which it dies, and each such op to a ValueList that
// includes those values.
static void note_use(Generator *g, Value *value, const Op *op) {
  Map *last_uses = &g->function->last_uses;
  if (!value->op || holding_of(value->type) != HELD_IN_ARRAY)
    return;
  while (op && op->block != value->op->block)
    op = op_parent(op);
  const void *earlier = map_get(last_uses, value);
  if (earlier == op && op)
    return;
  // A value that is its own last use never dies.
  if (!op || earlier == value) {
    map_put(g->arena, last_uses, value, value);
    return;
  }
  map_put(g->arena, last_uses, value, op);
  ValueList *dying = map_get(last_uses, op);
  if (!dying) {
    dying = NEW(g->arena, ValueList);
    map_put(g->arena, last_uses, op, dying);
  }
  PUSH(g->arena, dying, value);
}

static bool note_uses(Op *op, void *g) {
  for (int i = 0; i < op->operands.count; i++)
    note_use(g, op->operands.items[i], op);
  for (int i = 0; i < op->results.count; i++)
    note_use(g, op->results.items[i], op);
  return true;
}

void lifetimes_find(Generator *g, const Op *function) {
  op_walk((Op *)function, note_uses, g);
}

bool lifetime_ends_at(Generator *g, const Value *value, const Op *op) {
  return map_get(&g->function->last_uses, value) == op;
}

void lifetimes_end(Generator *g, const Op *op) {
  const ValueList *dying = map_get(&g->function->last_uses, op);
  for (int i = 0; dying && i < dying->count; i++)
    if (lifetime_ends_at(g, dying->items[i], op))
      frame_give_back(g, held(g, dying->items[i]).slot);
}
