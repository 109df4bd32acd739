#include "opt/loops/accumulation.h"
#include "opt/rebuild.h"

enum { MAX_ACCUMULATORS = 3 };

static bool same_values(ValueList a, ValueList b) {
  for (int i = 0; i < a.count && a.count == b.count; i++)
    if (a.items[i] != b.items[i])
      return false;
  return a.count == b.count;
}

// The one loop directly in a block, provided that no other lies deeper; else NULL.
static Op *only_loop(const Block *block) {
  Op *loop = NULL;
  FOR_EACH_OP (op, block) {
    if (first_op(op, is_for) && (loop || !is_for(op)))
      return NULL;
    loop = is_for(op) ? op : loop;
  }
  return loop;
}

// Whether all that `values` are computed from in the start can be computed again in a later phase.
static bool can_repeat(Optimiser *o, const Accumulation *accumulation, ValueList values,
                       Map *seen) {
  for (int i = 0; i < values.count; i++) {
    const Op *op = values.items[i]->op;
    if (!op || op == accumulation->levels.items[0] || map_get(seen, op) ||
        !value_is_inside(values.items[i], accumulation->scope))
      continue;
    map_put(o->arena, seen, op, op);
    OpList accesses = collect_ops(o->arena, op, is_access);
    for (int a = 0; a < accesses.count; a++)
      if (is_written_in(o, access_root(accesses.items[a]), accumulation->scope))
        return false;
    if (!can_repeat(o, accumulation, captured_values(o->arena, op), seen))
      return false;
  }
  return true;
}

// What the finish takes from the start and from the loops around it.
static ValueList needs_of_finish(Arena *arena, const Accumulation *accumulation) {
  const Op *nest = accumulation->levels.items[0];
  Map later = {0};
  ValueList needs = {0};
  for (const Op *op = nest; op; op = op->next) {
    map_put(arena, &later, op, op);
    ValueList used = op == nest ? NO_VALUES : captured_values(arena, op);
    for (int i = 0; i < used.count; i++)
      if (!used.items[i]->op || !map_get(&later, used.items[i]->op))
        PUSH(arena, &needs, used.items[i]);
  }
  return needs;
}

static bool phases_can_part(Optimiser *o, const Accumulation *accumulation) {
  ValueList needs = needs_of_finish(o->arena, accumulation);
  const Op *nest = accumulation->levels.items[0];
  FOR_EACH_OP (op, op_body(nest, 0)) {
    ValueList used = captured_values(o->arena, op);
    for (int i = 0; i < used.count; i++)
      if (!value_is_inside(used.items[i], nest))
        PUSH(o->arena, &needs, used.items[i]);
  }
  return can_repeat(o, accumulation, needs, &(Map){0});
}

// Whether a level only passes its accumulators to the next, and back.
static bool passes_through(Optimiser *o, const Op *outer, const Op *inner) {
  if (!same_values(loop_carried(outer), loop_initial(inner)) ||
      !same_values(core_yielded(outer, 0), inner->results))
    return false;
  int uses = 0;
  FOR_EACH_OP (op, op_body(outer, 0)) {
    ValueList used = op == inner ? NO_VALUES : captured_values(o->arena, op);
    for (const Op *deeper = op == inner ? op_body(op, 0)->first : NULL; deeper;
         deeper = deeper->next)
      PUSH_ALL(o->arena, &used, captured_values(o->arena, deeper));
    for (int i = 0; i < used.count; i++)
      uses += used.items[i]->block == op_body(outer, 0) && used.items[i]->index > 0;
  }
  return uses == 0;
}

// The loop in the body of `loop` that only accumulates a few scalars; or NULL.
static Op *accumulating_loop(const Op *scope, const Op *loop) {
  Op *nest = only_loop(op_body(loop, 0));
  if (!nest || nest->results.count < 1 || nest->results.count > MAX_ACCUMULATORS ||
      first_op(nest, is_store) || first_op(scope, resists_reordering))
    return NULL;
  for (int i = 0; i < nest->results.count; i++) {
    const Type *type = op_result(nest, i)->type;
    if (type->width < 8 || type->width > 64) // a vector or a pointer has none
      return NULL;
  }
  return nest;
}

bool find_growing_sum(Optimiser *o, const Op *loop, Accumulation *found) {
  *found = (Accumulation){loop, loop};
  Op *sum = accumulating_loop(loop, loop);
  if (!sum || !is_innermost(sum) || value_is_inside(loop_lower(sum), loop) ||
      step_of(o, loop, loop_upper(sum)) != 1)
    return false;
  PUSH(o->arena, &found->levels, sum);
  return phases_can_part(o, found);
}

bool find_accumulation(Optimiser *o, const Op *scope, const Op *loop, Accumulation *found) {
  *found = (Accumulation){scope, loop};
  Op *nest = accumulating_loop(scope, loop);
  if (!nest)
    return false;
  for (Op *level = nest;;) {
    if (!has_bounds_outside(level, scope) || !always_runs(level))
      return false;
    PUSH(o->arena, &found->levels, level);
    if (is_innermost(level))
      return phases_can_part(o, found);
    Op *inner = only_loop(op_body(level, 0));
    if (!inner || !passes_through(o, level, inner))
      return false;
    level = inner;
  }
}

double expected_terms(const Accumulation *accumulation) {
  double terms = 1;
  for (int i = 0; i < accumulation->levels.count; i++)
    terms *= expected_trips(accumulation->levels.items[i]);
  return terms;
}

Value *build_term_count(Builder *b, const Accumulation *accumulation) {
  enum { BEYOND_ANY_BUFFER = 1 << 24 }; // saturating here keeps the product from wrapping
  Value *count = build_index(b, 1), *limit = build_index(b, BEYOND_ANY_BUFFER);
  for (int i = 0; i < accumulation->levels.count; i++) {
    const Op *level = accumulation->levels.items[i];
    Value *trips = cloned_trips(b, level);
    count = build_min(b, build_mul(b, count, build_binary(b, CORE_MINUI, trips, limit)), limit);
  }
  return count;
}

// ---- Accumulators

ValueList build_accumulators(Builder *b, const Accumulation *accumulation, int64_t count) {
  ValueList results = accumulation->levels.items[0]->results, buffers = {0};
  for (int i = 0; i < results.count; i++)
    PUSH(b->arena, &buffers, build_local(b, count * results.items[i]->type->size));
  return buffers;
}

ValueList load_accumulators(Builder *b, const Accumulation *accumulation, ValueList buffers,
                            Value *slot) {
  ValueList values = {0};
  for (int i = 0; i < buffers.count; i++) {
    const Type *type = op_result(accumulation->levels.items[0], i)->type;
    PUSH(b->arena, &values,
         build_load(b, type, slot_access(b, buffers.items[i], slot, type->size)));
  }
  return values;
}

void store_accumulators(Builder *b, ValueList values, ValueList buffers, Value *slot) {
  for (int i = 0; i < buffers.count; i++)
    build_store(b, values.items[i],
                slot_access(b, buffers.items[i], slot, values.items[i]->type->size));
}

// ---- Phases

ValueList clone_start(Builder *b, const Accumulation *accumulation) {
  const Op *nest = accumulation->levels.items[0];
  clone_surroundings(b, accumulation->scope, accumulation->loop);
  for (const Op *op = nest->block->first; op != nest; op = op->next)
    clone_op(b, op, NULL);
  return cloned_list(b, loop_initial(nest));
}

void clone_finish(Builder *b, const Accumulation *accumulation, ValueList results) {
  const Op *nest = accumulation->levels.items[0];
  clone_slice(b, accumulation->scope, needs_of_finish(b->arena, accumulation));
  bind_clones(b, nest->results, results);
  for (const Op *op = nest->next; op->next; op = op->next)
    clone_op(b, op, NULL);
}

Levels open_levels(Builder *b, const Accumulation *accumulation, ValueList initial,
                   bool independent) {
  Levels levels = {.term = build_index(b, 0), .carried = initial};
  for (int i = 0; i < accumulation->levels.count; i++) {
    Loop loop = reopen_loop(b, accumulation->scope, accumulation->levels.items[i], levels.carried);
    if (independent)
      mark_independent(b, loop);
    Value *lower = loop_lower(loop.op);
    levels.term =
        build_add(b, build_mul(b, levels.term, build_trips(b, lower, loop_upper(loop.op))),
                  build_sub(b, loop.index, lower));
    levels.carried = loop.carried;
    PUSH(b->arena, &levels.loops, loop);
  }
  return levels;
}

ValueList close_levels(Builder *b, Levels levels, ValueList yielded) {
  for (int i = levels.loops.count - 1; i >= 0; i--)
    yielded = close_for(b, levels.loops.items[i], yielded);
  return yielded;
}
