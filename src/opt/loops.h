// Questions about loops and accesses that need no solver, and ways to rebuild them.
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
// again further in. None carries a value.
OpList band_at(Optimiser *o, const Op *outermost);

// ---- Accesses

Value *pointer_root(Value *pointer); // what it is a ptr_add from
Value *access_root(const Op *access);
int64_t access_bytes(const Op *access);
bool same_address(const Op *a, const Op *b); // and type, by their operands
bool is_written_in(Optimiser *o, const Value *root, const Op *scope);

// ---- Steps: how much a value grows from one iteration of a loop to the next, while the indices of
// the loops inside stay as they are. It is 0 for all that is the same in every iteration.

#define IRREGULAR DYNAMIC // so that it spreads through `static_add` and `static_multiply`

int64_t step_of(Optimiser *o, const Op *loop, const Value *value);
int64_t access_step(Optimiser *o, const Op *loop, const Op *access); // in bytes
// Whether each iteration touches another cache line.
bool access_jumps(Optimiser *o, const Op *loop, const Op *access);
bool access_is_contiguous(Optimiser *o, const Op *loop, const Op *access); // forwards
// As in a matrix product: a load that covers the same two dimensions in every iteration.
bool is_reused_across(Optimiser *o, const Op *loop, const Op *access);

// ---- Rebuilding

// Copies the ops inside `scope` that `values` are computed from, for the indices and carried values
// as they are now bound, and returns the values' copies.
ValueList clone_slice(Builder *b, const Op *scope, ValueList values);
Value *clone_value(Builder *b, const Op *scope, Value *value);
// The same for all that the body of `loop` takes from the loops around it.
void clone_surroundings(Builder *b, const Op *scope, const Op *loop);
// ... and then the body itself.
ValueList clone_body(Builder *b, const Op *scope, const Op *loop, Rewriter *rewriter);

// Opens a loop that stands for `original`, whose index it binds.
Loop open_loop_for(Builder *b, const Op *original, Value *lower, Value *upper, bool independent);
// The same, with its own bounds and carried values; what they need inside `scope` is computed
// again.
Loop reopen_loop(Builder *b, const Op *scope, const Op *original, ValueList initial);
Loop open_count(Builder *b, Value *count, bool independent); // from 0

// Opens a loop over blocks of `size` iterations of `original`, and gives the bounds of the current
// one.
Loop open_blocks(Builder *b, const Op *original, int64_t size, bool independent, Value *bounds[2]);

Value *build_trips(Builder *b, Value *lower, Value *upper); // 0 if they are the wrong way round
Value *build_min(Builder *b, Value *lhs, Value *rhs);
Value *build_max(Builder *b, Value *lhs, Value *rhs);
Value *build_scaled_add(Builder *b, Value *start, Value *count, int64_t step);
// base[index], in elements of `bytes`.
Access slot_access(Builder *b, Value *base, Value *index, int64_t bytes);
