// Works out how each value in a loop changes from one iteration to the next.
#include "opt/analysis/loops.h"

typedef struct {
  Arena *arena;
  Map steps;
  Map written; // roots, of which a load may give anything
  bool changed;
} Steps;

static int64_t get(const Steps *steps, const Value *value) {
  return map_get_integer(&steps->steps, value);
}

static void set(Steps *steps, const Value *value, int64_t step) {
  if (get(steps, value) == step)
    return;
  map_put_integer(steps->arena, &steps->steps, value, step);
  steps->changed = true;
}

static bool any_varies(const Steps *steps, ValueList values) {
  for (int i = 0; i < values.count; i++)
    if (get(steps, values.items[i]))
      return true;
  return false;
}

static int64_t product_step(const Steps *steps, const Value *lhs, const Value *rhs) {
  int64_t factor;
  if (constant_i64(rhs, &factor))
    return static_multiply(get(steps, lhs), factor);
  return get(steps, lhs) || get(steps, rhs) ? IRREGULAR : 0;
}

// Extending keeps a step only if the narrow value never wraps, and one that might has no range.
static int64_t extension_step(const Steps *steps, const Op *op) {
  const Value *narrow = core_operand(op, 0);
  Range all = range_of(narrow->type), range = narrow->range;
  bool is_exact =
      core_opcode(op) == CORE_EXTSI ? range.min > all.min || range.max < all.max : range.min >= 0;
  return is_exact ? get(steps, narrow) : IRREGULAR;
}

// For an op with an operand that varies.
static int64_t result_step(const Steps *steps, const Op *op) {
  const Value *lhs = core_operand(op, 0), *rhs = core_operand(op, op->operands.count > 1);
  int64_t amount;
  switch (core_opcode(op)) {
  case CORE_ADDI:
  case CORE_PTR_ADD:
    return static_add(get(steps, lhs), get(steps, rhs));
  case CORE_SUBI:
    return static_add(get(steps, lhs), static_multiply(get(steps, rhs), -1));
  case CORE_MULI:
    return product_step(steps, lhs, rhs);
  case CORE_SHLI:
    return constant_i64(rhs, &amount) && amount >= 0 && amount < min_i64(lhs->type->width, 62)
               ? static_multiply(get(steps, lhs), (int64_t)1 << amount)
               : IRREGULAR;
  case CORE_TRUNCI:
    return get(steps, lhs);
  case CORE_EXTSI:
  case CORE_EXTUI:
    return extension_step(steps, op);
  default:
    return IRREGULAR;
  }
}

static void set_irregular(Steps *steps, ValueList values) {
  for (int i = 0; i < values.count; i++)
    set(steps, values.items[i], IRREGULAR);
}

static void visit_structured(Steps *steps, const Op *op) {
  int controls = is_for(op) ? 2 : 1;
  bool control_varies = any_varies(steps, SLICE(op->operands, 0, controls));
  for (int i = 0; i < op->results.count; i++) {
    bool varies = control_varies || (is_for(op) && get(steps, loop_initial(op).items[i]));
    for (int r = 0; r < op->regions.count; r++)
      varies |= get(steps, core_yielded(op, r).items[i]) != 0;
    if (!varies)
      continue;
    set(steps, op_result(op, i), IRREGULAR);
    if (is_for(op))
      set(steps, loop_carried(op).items[i], IRREGULAR);
  }
}

static bool visit(Op *op, void *state) {
  Steps *steps = state;
  if (is_for(op) || core_opcode(op) == CORE_IF) {
    visit_structured(steps, op);
  } else if (op->info->traits & PURE || core_opcode(op) == CORE_LOAD) {
    bool reloads = is_access(op) && map_get(&steps->written, access_root(op));
    int64_t step = reloads || any_varies(steps, op->operands) ? result_step(steps, op) : 0;
    // A step is of use only for a scalar that a 64-bit number can move on.
    const Type *type = op_result(op, 0)->type;
    set(steps, op_result(op, 0), step && (core_lanes(type) || type->width > 64) ? IRREGULAR : step);
  } else if (core_opcode(op) != CORE_LOCAL) {
    set_irregular(steps, op->results);
    for (int r = 0; r < op->regions.count; r++)
      for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
        set_irregular(steps, op->regions.items[r]->blocks.items[i]->arguments);
  }
  return true;
}

static const Steps *steps_in(Optimiser *o, const Op *loop, bool sees_stores) {
  const void *key = (const char *)loop + sees_stores;
  Steps *steps = map_get(&o->steps, key);
  if (steps)
    return steps;
  steps = NEW(o->arena, Steps);
  steps->arena = o->arena;
  OpList stores = sees_stores ? collect_ops(o->arena, loop, is_store) : (OpList){0};
  for (int i = 0; i < stores.count; i++)
    map_put(o->arena, &steps->written, access_root(stores.items[i]), loop);
  set(steps, loop_index(loop), 1);
  set_irregular(steps, loop_carried(loop));
  while (steps->changed) {
    steps->changed = false;
    FOR_EACH_OP (op, op_body(loop, 0))
      op_walk(op, visit, steps);
  }
  map_put(o->arena, &o->steps, key, steps);
  return steps;
}

int64_t step_of(Optimiser *o, const Op *loop, const Value *value) {
  return get(steps_in(o, loop, false), value);
}

int64_t sure_step_of(Optimiser *o, const Op *loop, const Value *value) {
  return get(steps_in(o, loop, true), value);
}

int64_t access_step(Optimiser *o, const Op *loop, const Op *access) {
  const Steps *steps = steps_in(o, loop, false);
  Access operands = core_access(access);
  int64_t step = get(steps, operands.base);
  for (int i = 0; i < operands.subscripts.count; i += 2)
    step = static_add(
        step, product_step(steps, operands.subscripts.items[i], operands.subscripts.items[i + 1]));
  return step;
}
