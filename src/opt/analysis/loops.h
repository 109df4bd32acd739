// Questions about loops and accesses that need no solver.
#pragma once

#include "ir/layout.h"
#include "opt/optimiser.h"

enum { CACHE_LINE = 64 };

// ---- Finding ops. The searches include `root` itself.

typedef bool OpTest(const Op *op);

OpList collect_ops(Arena *arena, const Op *root, OpTest *wanted);
const Op *first_op(const Op *root, OpTest *wanted); // the first, or NULL
int count_ops(const Op *root);

bool is_for(const Op *op);
bool is_access(const Op *op); // a load or a store
bool is_store(const Op *op);
bool is_service(const Op *op);
bool is_speculatable(const Op *op); // pure, and safe wherever its operands exist
// A check, or an access with a handle. These keep their order, so that the first fault stays first.
bool can_fault(const Op *op);
// Anything but arithmetic, plain accesses that cannot fault, core.for and core.if.
bool resists_reordering(const Op *op);

static inline bool is_argument(const Optimiser *o, const Value *value) {
  return value->block == op_body(o->function, 0);
}

bool holds_loop(const Op *op); // or is one, counted or not
// A while loop of nothing but arithmetic.
bool is_pure_while(const Op *op);

// ---- Loops

static inline Value *loop_lower(const Op *loop) {
  return core_operand(loop, 0);
}

static inline Value *loop_upper(const Op *loop) {
  return core_operand(loop, 1);
}

static inline bool is_marked_independent(const Op *loop) {
  return op_attribute(loop, "independent") != NULL;
}

enum { UNKNOWN_TRIPS = -1 };

int64_t known_trips(const Op *loop);
int64_t usual_trips(const Op *loop);   // also for a block, of which only the last may be shorter
double expected_trips(const Op *loop); // a guess, where they are not known
bool always_runs(const Op *loop);
bool is_innermost(const Op *loop);
int nesting_depth(const Op *op); // of the loops in and under it
bool has_bounds_outside(const Op *loop, const Op *scope);

// The loops from `outermost` inward that each hold just the next, and values that may be computed
// again further in. None carries a value. Empty for any other op.
OpList band_at(Optimiser *o, const Op *outermost);

// ---- Accesses

Value *access_root(const Op *access);
int64_t access_bytes(const Op *access);
bool same_address(const Op *a, const Op *b); // and type, by their operands
bool is_written_in(Optimiser *o, const Value *root, const Op *scope);

// ---- Steps: how much a value grows from one iteration of a loop to the next, while the indices of
// the loops inside stay as they are. It is 0 for all that is the same in every iteration.

#define IRREGULAR DYNAMIC // so that it spreads through `static_add` and `static_multiply`

// Takes a load from a fixed place to give a fixed value, as it does if the loop is parallel.
int64_t step_of(Optimiser *o, const Op *loop, const Value *value);
// Does not, if the loop stores through the same root.
int64_t sure_step_of(Optimiser *o, const Op *loop, const Value *value);
int64_t access_step(Optimiser *o, const Op *loop, const Op *access); // in bytes
// Whether each iteration touches another cache line.
bool access_jumps(Optimiser *o, const Op *loop, const Op *access);
bool access_is_contiguous(Optimiser *o, const Op *loop, const Op *access); // forwards
// As in a matrix product: a load that covers the same two dimensions in every iteration.
bool is_reused_across(Optimiser *o, const Op *loop, const Op *access);
