#include "opt/analysis/loops.h"

#include "core/range.h"

#include <stdlib.h>

// ---- Finding ops

typedef struct {
  Arena *arena; // NULL to stop at the first
  OpTest *wanted;
  OpList found;
  const Op *first;
} Search;

static bool search_op(Op *op, void *state) {
  Search *search = state;
  if (!search->wanted(op))
    return true;
  search->first = op;
  if (search->arena)
    PUSH(search->arena, &search->found, op);
  return search->arena != NULL;
}

OpList collect_ops(Arena *arena, const Op *root, OpTest *wanted) {
  Search search = {arena, wanted};
  op_walk((Op *)root, search_op, &search);
  return search.found;
}

const Op *first_op(const Op *root, OpTest *wanted) {
  Search search = {NULL, wanted};
  op_walk((Op *)root, search_op, &search);
  return search.first;
}

static bool count_op(Op *op, void *count) {
  *(int *)count += core_opcode(op) != CORE_CONSTANT;
  return true;
}

int count_ops(const Op *root) {
  int count = 0;
  op_walk((Op *)root, count_op, &count);
  return count;
}

bool is_for(const Op *op) {
  return core_opcode(op) == CORE_FOR;
}

bool is_store(const Op *op) {
  return core_opcode(op) == CORE_STORE;
}

bool is_service(const Op *op) {
  return core_opcode(op) == CORE_SERVICE;
}

bool is_access(const Op *op) {
  return core_opcode(op) == CORE_LOAD || is_store(op);
}

bool is_speculatable(const Op *op) {
  return op->info->traits & PURE && !core_can_trap(core_opcode(op), op->operands);
}

bool can_fault(const Op *op) {
  return core_has_site(op);
}

bool resists_reordering(const Op *op) {
  if (is_access(op))
    return can_fault(op) || core_access(op).mode == ACCESS_ORDERED || core_access(op).mask;
  Opcode opcode = core_opcode(op);
  return !(op->info->traits & PURE) && opcode != CORE_FOR && opcode != CORE_IF &&
         opcode != CORE_YIELD && opcode != CORE_PREFETCH;
}

static bool is_loop(const Op *op) {
  return is_for(op) || core_opcode(op) == CORE_WHILE;
}

bool holds_loop(const Op *op) {
  return first_op(op, is_loop) != NULL;
}

bool is_pure_while(const Op *op) {
  for (int r = 0; core_opcode(op) == CORE_WHILE && r < 2; r++)
    for (const Op *inner = op_body(op, r)->first; inner->next; inner = inner->next)
      if (!is_speculatable(inner))
        return false;
  return core_opcode(op) == CORE_WHILE;
}

// ---- Loops

// upper - lower, if that is a constant that is not negative.
static int64_t distance(const Value *lower, const Value *upper) {
  int64_t offsets[2] = {0};
  const Value *bases[2] = {lower, upper};
  for (int i = 0; i < 2; i++) {
    const Op *sum = defined_by(bases[i], CORE_ADDI);
    if (constant_i64(bases[i], &offsets[i]))
      bases[i] = NULL;
    else if (sum && cannot_wrap(CORE_ADDI, core_operand(sum, 0), core_operand(sum, 1)) &&
             constant_i64(core_operand(sum, 1), &offsets[i]))
      bases[i] = core_operand(sum, 0);
  }
  int64_t trips;
  return bases[0] != bases[1] || __builtin_sub_overflow(offsets[1], offsets[0], &trips)
             ? UNKNOWN_TRIPS
             : max_i64(trips, 0);
}

int64_t known_trips(const Op *loop) {
  return distance(loop_lower(loop), loop_upper(loop));
}

int64_t usual_trips(const Op *loop) {
  const Op *least = defined_by(loop_upper(loop), CORE_MINSI);
  for (int i = 0; least && i < 2; i++)
    if (distance(loop_lower(loop), core_operand(least, i)) != UNKNOWN_TRIPS)
      return distance(loop_lower(loop), core_operand(least, i));
  return known_trips(loop);
}

double expected_trips(const Op *loop) {
  enum { GUESSED_TRIPS = 256, UNBOUNDED = 1 << 30 };
  if (usual_trips(loop) != UNKNOWN_TRIPS)
    return (double)usual_trips(loop);
  // The index ranges over more than one run of the loop covers: take a triangle's average.
  Range range = loop_index(loop)->range;
  double span = (double)range.max - (double)range.min + 1;
  return span < UNBOUNDED ? (span + 1) / 2 : GUESSED_TRIPS;
}

bool always_runs(const Op *loop) {
  return known_trips(loop) > 0 || loop_lower(loop)->range.max < loop_upper(loop)->range.min;
}

bool is_innermost(const Op *loop) {
  FOR_EACH_OP (op, op_body(loop, 0))
    if (first_op(op, is_for))
      return false;
  return true;
}

int nesting_depth(const Op *op) {
  int64_t deepest = 0;
  for (int r = 0; r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
      FOR_EACH_OP (inner, op->regions.items[r]->blocks.items[i])
        deepest = max_i64(deepest, nesting_depth(inner));
  return (int)deepest + is_for(op);
}

bool has_bounds_outside(const Op *loop, const Op *scope) {
  return !value_is_inside(loop_lower(loop), scope) && !value_is_inside(loop_upper(loop), scope);
}

// NULL if `loop` holds anything else of consequence.
static Op *only_inner_loop(Optimiser *o, const Op *loop, const Op *outermost) {
  Op *inner = NULL;
  for (Op *op = op_body(loop, 0)->first; op->next; op = op->next) {
    bool is_repeatable =
        op->info->traits & PURE || (core_opcode(op) == CORE_LOAD && !resists_reordering(op) &&
                                    !is_written_in(o, access_root(op), outermost));
    if (is_for(op) && !inner)
      inner = op;
    else if (!is_repeatable)
      return NULL;
  }
  return inner;
}

OpList band_at(Optimiser *o, const Op *outermost) {
  OpList band = {0};
  for (Op *loop = (Op *)outermost; loop && is_for(loop) && !loop->results.count;
       loop = only_inner_loop(o, loop, outermost))
    PUSH(o->arena, &band, loop);
  return band;
}

// ---- Accesses

Value *access_root(const Op *access) {
  return pointer_root(core_access(access).base);
}

int64_t access_bytes(const Op *access) {
  const Type *type = core_access_type(access);
  return type_scalar(type)->size * max_i64(core_lanes(type), 1);
}

bool same_address(const Op *a, const Op *b) {
  Access first = core_access(a), second = core_access(b);
  if (first.base != second.base || first.subscripts.count != second.subscripts.count ||
      core_access_type(a) != core_access_type(b))
    return false;
  for (int i = 0; i < first.subscripts.count; i++)
    if (first.subscripts.items[i] != second.subscripts.items[i])
      return false;
  return true;
}

bool is_written_in(Optimiser *o, const Value *root, const Op *scope) {
  OpList stores = collect_ops(o->arena, scope, is_store);
  for (int i = 0; i < stores.count; i++)
    if (access_root(stores.items[i]) == root)
      return true;
  return false;
}

bool access_jumps(Optimiser *o, const Op *loop, const Op *access) {
  int64_t step = access_step(o, loop, access);
  return step == IRREGULAR || (llabs(step) >= CACHE_LINE && llabs(step) > access_bytes(access));
}

bool access_is_contiguous(Optimiser *o, const Op *loop, const Op *access) {
  return access_step(o, loop, access) == access_bytes(access);
}

bool is_reused_across(Optimiser *o, const Op *loop, const Op *access) {
  int moving = 0;
  for (const Op *around = op_parent(access); around != loop; around = op_parent(around))
    moving += is_for(around) && access_step(o, around, access) != 0;
  return !is_store(access) && moving >= 2 && access_step(o, loop, access) == 0;
}
