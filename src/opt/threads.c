// Spreads the outermost independent loop that has enough work over the threads.
#include "core/unit.h"
#include "ir/symbols.h"
#include "opt/analysis/costs.h"
#include "opt/analysis/reductions.h"
#include "opt/rebuild.h"

#include <math.h>

enum {
  TASK_CYCLES = 12000, // several times what it costs to hand one to another core
  TASKS_PER_THREAD = 8,
  MAX_TASKS = 512,
  REORDERED_TASKS = 32,
  CALL_CYCLES = 50,
  MAX_CALL_DEPTH = 8,
};

// Estimates saturate here, so that their products cannot wrap.
static const int64_t MANY = (int64_t)1 << 30;

// ---- Effects

typedef struct {
  Optimiser *o;
  Map callees;
  int depth;
  const Op *obstacle;
} Inspection;

// Output has to come in order, and the order of atomic updates would show in their results.
static bool inspect(Op *op, void *state) {
  Inspection *inspection = state;
  Opcode opcode = core_opcode(op);
  if (opcode == CORE_CALL && !map_get(&inspection->callees, core_symbol(op))) {
    Optimiser *o = inspection->o;
    map_put(o->arena, &inspection->callees, core_symbol(op), op);
    bool is_safe = inspection->depth++ < MAX_CALL_DEPTH &&
                   op_walk(symbol_find(o->context, o->unit, core_symbol(op)), inspect, inspection);
    inspection->depth--;
    inspection->obstacle = is_safe ? NULL : op;
    return is_safe;
  }
  if (opcode == CORE_CALL_FOREIGN || opcode == CORE_COMPARE_EXCHANGE ||
      (is_access(op) && core_access(op).mode == ACCESS_ORDERED) ||
      (opcode == CORE_SERVICE && core_immediate(op) >= SERVICE_PRINT_INTEGER))
    inspection->obstacle = op;
  return !inspection->obstacle;
}

// ---- Work

// Both are estimates of one run of an op; what is not known before the loop starts is guessed.
typedef struct {
  double fixed;
  Value *varying; // or NULL
} Work;

static Value *work_value(Builder *b, Work work) {
  Value *fixed = build_index(b, (int64_t)fmin(ceil(work.fixed), (double)MANY));
  return work.varying ? build_min(b, build_add(b, work.varying, fixed), build_index(b, MANY))
                      : fixed;
}

static Work estimate(Optimiser *o, Builder *b, const Op *scope, const Op *op);

static Work estimate_regions(Optimiser *o, Builder *b, const Op *scope, const Op *op) {
  Work total = {0};
  for (int r = 0; r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
      FOR_EACH_OP (inner, op->regions.items[r]->blocks.items[i]) {
        Work work = estimate(o, b, scope, inner);
        total.fixed += work.fixed;
        if (work.varying)
          total.varying = total.varying ? build_add(b, total.varying, work.varying) : work.varying;
      }
  return total;
}

static Work estimate(Optimiser *o, Builder *b, const Op *scope, const Op *op) {
  // Loops that are worth threads are mostly bound by the caches.
  if (is_access(op))
    return (Work){fmax(STORE_CYCLES, (double)access_bytes(op) / 24)};
  if (!op->regions.count)
    return (Work){core_has_site(op) && core_opcode(op) != CORE_CHECK
                      ? CALL_CYCLES
                      : op_cycles(&o->options->machine, op, 0)};
  Work body = estimate_regions(o, b, scope, op);
  if (core_opcode(op) == CORE_IF)
    return body;
  body.fixed += ITERATION_CYCLES;
  Value *trips = is_for(op) && has_bounds_outside(op, scope)
                     ? cloned_trips(b, op)
                     : build_index(b, is_for(op) ? (int64_t)expected_trips(op) : UNKNOWN_REPEATS);
  trips = build_binary_with(b, CORE_MINUI, trips, MANY);
  return (Work){0, build_min(b, build_mul(b, trips, work_value(b, body)), build_index(b, MANY))};
}

// ---- Tasks

static bool reorders_floats(Optimiser *o, const Op *loop) {
  for (int i = 0; i < loop->results.count; i++)
    if (reduction_of(o, loop, i) == CORE_ADDF || reduction_of(o, loop, i) == CORE_MULF)
      return true;
  return false;
}

// Each task leaves its share of a reduction in a slot, and the slots are combined in order.
static ValueList build_tasks(Optimiser *o, Builder *b, const Op *op, Value *tasks) {
  ValueList neutrals = {0}, slots = {0};
  for (int i = 0; i < op->results.count; i++) {
    const Type *type = op_result(op, i)->type;
    PUSH(b->arena, &neutrals, build_neutral(b, reduction_of(o, op, i), type));
    PUSH(b->arena, &slots, build_local(b, tasks->range.max * type->size));
  }
  Loop task = open_parallel(b, tasks);
  Value *bounds[2];
  build_share(b, cloned(b, loop_lower(op)), cloned(b, loop_upper(op)), task.index, tasks, bounds);
  Loop loop = open_for(b, bounds[0], bounds[1], neutrals);
  bind_clone(b, loop_index(op), loop.index);
  bind_clones(b, loop_carried(op), loop.carried);
  ValueList shares = close_for(b, loop, clone_block(b, op_body(op, 0), NULL));
  for (int i = 0; i < shares.count; i++)
    build_store(b, shares.items[i],
                slot_access(b, slots.items[i], task.index, shares.items[i]->type->size));
  close_for(b, task, NO_VALUES);

  Loop slot = open_for(b, build_index(b, 0), tasks, cloned_list(b, loop_initial(op)));
  for (int i = 0; i < shares.count; i++) {
    const Type *type = shares.items[i]->type;
    Value *share = build_load(b, type, slot_access(b, slots.items[i], slot.index, type->size));
    shares.items[i] = build_binary(b, reduction_of(o, op, i), slot.carried.items[i], share);
  }
  return close_for(b, slot, shares);
}

// A few long iterations cannot keep many threads busy; an independent loop inside may.
static bool has_better_inner_loop(const Op *loop, int threads) {
  int64_t trips = known_trips(loop);
  if (trips == UNKNOWN_TRIPS || trips >= 4 * threads || trips % threads == 0)
    return false;
  FOR_EACH_OP (op, op_body(loop, 0))
    if (is_for(op) && is_marked_independent(op) && !first_op(loop, is_service))
      return true;
  return false;
}

static bool carries_small_values(const Op *loop) {
  for (int i = 0; i < loop->results.count; i++)
    if (op_result(loop, i)->type->size > CACHE_LINE)
      return false;
  return loop->results.count <= 16;
}

static bool spread(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  int threads = o->options->threads;
  if (!is_for(op) || !is_marked_independent(op) || !carries_small_values(op) ||
      !carries_only_reductions(o, op))
    return false;
  // Where the division of the work shows in the result, it must not depend on the threads.
  bool is_visible = reorders_floats(o, op);
  if (!is_visible && (threads <= 1 || has_better_inner_loop(op, threads)))
    return false;
  o->nest = op->location;
  Inspection inspection = {o};
  if (!op_walk((Op *)op, inspect, &inspection)) {
    remark(o, inspection.obstacle,
           "the loop stays on one thread, to keep this op's effects in order");
    return false;
  }
  Value *trips = cloned_trips(b, op);
  Value *tasks =
      build_binary_with(b, CORE_DIVUI, work_value(b, estimate(o, b, op, op)), TASK_CYCLES);
  tasks = build_binary(b, CORE_MINUI, tasks, trips);
  tasks = build_binary_with(b, CORE_MINUI, tasks,
                            is_visible ? REORDERED_TASKS
                                       : min_i64(TASKS_PER_THREAD * threads, MAX_TASKS));
  if (tasks->range.max < 2)
    return false;
  if (!is_visible) { // the same number for each thread
    Value *even = build_sub(b, tasks, build_binary_with(b, CORE_REMUI, tasks, threads));
    Value *few = build_compare_with(b, SLT, tasks, threads);
    tasks = build_min(
        b, build_select(b, build_or(b, few, build_compare(b, EQ, tasks, trips)), tasks, even),
        tasks);
  }
  remark(o, op, "spread over threads");
  bind_clones(b, op->results, build_tasks(o, b, op, build_max(b, tasks, build_index(b, 1))));
  return true;
}

void spread_over_threads(Optimiser *o) {
  run_pass(o, spread, NULL);
}
