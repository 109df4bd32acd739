#include "opt/tiles/legality.h"

#include "opt/analysis/dependence.h"
#include "opt/analysis/reductions.h"

static const Obstacle NO_OBSTACLE = {0};

static bool is_any_op(const Op *op) {
  return op != NULL;
}

// All the copies share each inner loop, so they must agree on whether and how often it runs.
static bool is_unshareable(Optimiser *o, const Op *loop, const Op *op) {
  if (op == loop || !op->regions.count || is_pure_while(op) || !holds_loop(op))
    return false;
  return sure_step_of(o, loop, core_operand(op, 0)) ||
         (is_for(op) && sure_step_of(o, loop, loop_upper(op)));
}

// Each copy can have a small buffer of its own; lanes cannot.
static bool can_jam(const Op *op) {
  enum { SMALL_BYTES = 1024 };
  return !resists_reordering(op) ||
         (core_opcode(op) == CORE_LOCAL && core_immediate(op) <= SMALL_BYTES);
}

// A lane that has left a while loop waits there for the others.
static bool can_vectorise(const Op *op) {
  return !resists_reordering(op) || is_pure_while(op) || core_opcode(op) == CORE_CONDITION;
}

static Obstacle shape_obstacle(Optimiser *o, const Op *loop, OpList ops, OpTest *is_allowed) {
  for (int i = 0; i < ops.count; i++) {
    if (!is_allowed(ops.items[i]))
      return (Obstacle){ops.items[i], can_fault(ops.items[i]) ? "this op may fault"
                                                              : "this op has to stay in order"};
    if (is_unshareable(o, loop, ops.items[i]))
      return (Obstacle){ops.items[i], "this inner loop differs from one iteration to the next"};
  }
  return NO_OBSTACLE;
}

Obstacle jam_shape_obstacle(Optimiser *o, const Op *loop) {
  if (loop->results.count)
    return (Obstacle){loop, "it carries values"};
  return shape_obstacle(o, loop, collect_ops(o->arena, loop, is_any_op), can_jam);
}

// A varying pointer has no vector form, so each lane's must follow from that lane's integers.
static bool has_lanes(Optimiser *o, const Op *loop, const Value *value) {
  if (core_lanes(value->type))
    return false;
  if (!step_of(o, loop, value))
    return true;
  return value->type->kind == TYPE_POINTER ? defined_by(value, CORE_PTR_ADD) != NULL
                                           : value->type->width <= 64;
}

static bool can_widen(Optimiser *o, const Op *loop, const Op *op) {
  for (int i = 0; i < op->results.count; i++)
    if (!has_lanes(o, loop, op_result(op, i)))
      return false;
  for (int i = 0; i < op->operands.count; i++) {
    const Value *operand = core_operand(op, i);
    bool is_address = core_opcode(op) == CORE_PTR_ADD || (is_access(op) && i == is_store(op));
    if (core_lanes(operand->type) || (operand->type->kind == TYPE_POINTER && !is_address))
      return false;
  }
  return core_opcode(op) != CORE_PREFETCH;
}

Obstacle vector_shape_obstacle(Optimiser *o, const Op *loop) {
  OpList ops = collect_ops(o->arena, loop, is_any_op);
  Obstacle obstacle = shape_obstacle(o, loop, ops, can_vectorise);
  for (int i = 0; !obstacle.op && i < ops.count; i++)
    if (!can_widen(o, loop, ops.items[i]))
      obstacle = (Obstacle){ops.items[i], "this op has no vector form"};
  if (!obstacle.op && !carries_only_reductions(o, loop))
    obstacle = (Obstacle){
        loop,
        "each iteration needs the last one's result, and a float sum keeps its order without fastmath"};
  return obstacle;
}

// ---- Order

static bool is_if(const Op *op) {
  return core_opcode(op) == CORE_IF;
}

// Lanes go through the ops together, so a dependence on an earlier iteration must also be on an
// earlier op.
Obstacle vector_order_obstacle(Optimiser *o, const Op *loop) {
  if (is_parallel(o, loop))
    return NO_OBSTACLE;
  bool is_straight = is_innermost(loop) && !first_op(loop, is_if) && !first_op(loop, is_pure_while);
  OpList accesses = collect_ops(o->arena, loop, is_access);
  for (int i = 0; i < accesses.count; i++)
    for (int j = 0; j < (is_straight ? i + 1 : accesses.count); j++)
      if (may_conflict(o, loop, accesses.items[i], accesses.items[j],
                       RELATIONS(iteration_order(loop, SLT))))
        return (Obstacle){accesses.items[j], "this access depends on an earlier iteration"};
  return NO_OBSTACLE;
}

// Accesses with no shared loop's start or end between them run copy by copy.
static bool in_one_stretch(const Op *first, const Op *second) {
  while (is_if(op_parent(first)) && !first_op(op_parent(first), is_for))
    first = op_parent(first);
  for (const Op *op = first; op && !first_op(op, is_for); op = op->previous)
    if (op_encloses(op, second))
      return true;
  return false;
}

// Whether jamming runs `later`, of a later iteration, before `earlier`.
static bool is_reversed(Optimiser *o, const Op *loop, const Op *earlier, const Op *later,
                        bool written_after) {
  OpList shared = {0};
  for (Op *around = op_parent(earlier); around != loop; around = op_parent(around))
    if (is_for(around) && op_encloses(around, later))
      PUSH(o->arena, &shared, around);
  RelationList relations = {0};
  PUSH(o->arena, &relations, iteration_order(loop, SLT));
  for (int i = shared.count - 1; i >= 0; i--) {
    PUSH(o->arena, &relations, iteration_order(shared.items[i], SGT));
    if (may_conflict(o, loop, earlier, later, relations))
      return true;
    relations.items[relations.count - 1].predicate = EQ;
  }
  return written_after && !in_one_stretch(earlier, later) &&
         may_conflict(o, loop, earlier, later, relations);
}

Obstacle jam_order_obstacle(Optimiser *o, const Op *loop) {
  if (is_parallel(o, loop))
    return NO_OBSTACLE;
  OpList accesses = collect_ops(o->arena, loop, is_access);
  for (int i = 0; i < accesses.count; i++)
    for (int j = 0; j < accesses.count; j++)
      if (is_reversed(o, loop, accesses.items[i], accesses.items[j], i > j))
        return (Obstacle){accesses.items[j], "this access depends on an earlier iteration"};
  return NO_OBSTACLE;
}
