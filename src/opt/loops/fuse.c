// Joins neighbouring nests at their outer loops, so that each row is still in the cache when the
// next nest wants it.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

enum { SMALL_BYTES = 4096, ROWS_IN_BLOCK = 16 };

static bool shares_data(Optimiser *o, OpList earlier, const Op *loop) {
  OpList accesses = collect_ops(o->arena, loop, is_access);
  for (int e = 0; e < earlier.count; e++) {
    OpList others = collect_ops(o->arena, earlier.items[e], is_access);
    for (int i = 0; i < accesses.count; i++)
      for (int j = 0; j < others.count; j++)
        if (access_root(accesses.items[i]) == access_root(others.items[j]))
          return true;
  }
  return false;
}

// Roughly the bytes that an access covers in one iteration of `loop`.
static double footprint_in(Optimiser *o, const Op *loop, const Op *access) {
  double bytes = (double)access_bytes(access);
  for (const Op *around = op_parent(access); around != loop; around = op_parent(around))
    bytes *= is_for(around) && access_step(o, around, access) ? expected_trips(around) : 1;
  return bytes;
}

// A nest that reads the same matrix in every iteration gains more from being blocked on its own.
static bool streams(Optimiser *o, const Op *loop) {
  OpList accesses = collect_ops(o->arena, loop, is_access);
  for (int i = 0; i < accesses.count; i++) {
    const Op *access = accesses.items[i];
    if ((is_reused_across(o, loop, access) && footprint_in(o, loop, access) > SMALL_BYTES) ||
        (op_parent(access) != loop && access_is_contiguous(o, loop, access) &&
         is_for(op_parent(access)) && access_jumps(o, op_parent(access), access)))
      return false;
  }
  return true;
}

static bool is_fusible(Optimiser *o, const Op *loop) {
  return is_for(loop) && !loop->results.count && !first_op(loop, resists_reordering) &&
         streams(o, loop) && is_parallel(o, loop);
}

// The joined loop is to be parallel too, so the nests may meet only in the same iteration.
static bool meets_only_in_step(Optimiser *o, OpList earlier, const Op *loop) {
  for (int i = 0; i < earlier.count; i++)
    if (find_conflict(o, loop, collect_ops(o->arena, earlier.items[i], is_access),
                      collect_ops(o->arena, loop, is_access),
                      RELATIONS({loop_index(earlier.items[i]), NE, loop_index(loop)}))
            .first)
      return false;
  return true;
}

// The loops from `first` on that can be joined, and the values computed between them.
static OpList find_run(Optimiser *o, const Op *first, OpList *between) {
  OpList loops = {0};
  for (Op *op = (Op *)first; op; op = op->next) {
    if (loops.count && is_speculatable(op)) {
      PUSH(o->arena, between, op);
      continue;
    }
    if (!is_for(op) || loop_lower(op) != loop_lower(first) || loop_upper(op) != loop_upper(first) ||
        !is_fusible(o, op) || !meets_only_in_step(o, loops, op))
      break;
    PUSH(o->arena, &loops, op);
  }
  while (loops.count > 1 &&
         !shares_data(o, SLICE(loops, 0, loops.count - 1), loops.items[loops.count - 1]))
    loops.count--;
  return loops;
}

// Such a sum is vectorised across several rows, and the other nests along each one.
static bool sums_along_rows(Optimiser *o, const Op *loop) {
  FOR_EACH_OP (inner, op_body(loop, 0)) {
    if (is_for(inner) && is_innermost(inner) && expected_trips(inner) >= 2 * ROWS_IN_BLOCK &&
        (inner->results.count || !is_parallel(o, inner)))
      return true;
  }
  return false;
}

static void join_bodies(Builder *b, OpList loops) {
  const Op *first = loops.items[0];
  Loop loop =
      open_loop_for(b, first, cloned(b, loop_lower(first)), cloned(b, loop_upper(first)), true);
  for (int i = 0; i < loops.count; i++) {
    bind_clone(b, loop_index(loops.items[i]), loop.index);
    clone_block(b, op_body(loops.items[i], 0), NULL);
  }
  close_for(b, loop, NO_VALUES);
}

static void join_blocks(Builder *b, OpList loops) {
  Value *bounds[2];
  Loop blocks = open_blocks(b, loops.items[0], ROWS_IN_BLOCK, true, bounds);
  for (int i = 0; i < loops.count; i++) {
    Loop rows = open_loop_for(b, loops.items[i], bounds[0], bounds[1], true);
    close_for(b, rows, clone_block(b, op_body(loops.items[i], 0), NULL));
  }
  close_for(b, blocks, NO_VALUES);
}

static bool fuse(Pass *pass, Builder *b, const Op *op) {
  Map *joined = pass->state;
  if (map_get(joined, op))
    return true;
  const Op *next = op->next;
  while (next && is_speculatable(next))
    next = next->next;
  OpList between = {0};
  OpList loops = is_for(op) && next && is_for(next) ? find_run(pass->o, op, &between) : (OpList){0};
  if (loops.count < 2)
    return false;

  bool in_blocks = false;
  for (int i = 0; i < loops.count; i++)
    in_blocks |= sums_along_rows(pass->o, loops.items[i]);
  if (in_blocks && usual_trips(op) != UNKNOWN_TRIPS && usual_trips(op) <= ROWS_IN_BLOCK)
    return false;

  remark(pass->o, op, "fused with the next %d%s", loops.count - 1,
         in_blocks ? ", a few rows at a time" : "");
  for (int i = 0; i < between.count; i++)
    clone_op(b, between.items[i], NULL);
  (in_blocks ? join_blocks : join_bodies)(b, loops);
  for (int i = 0; i < loops.count; i++)
    map_put(b->arena, joined, loops.items[i], op);
  return true;
}

// Each round joins one more level.
void fuse_loops(Optimiser *o) {
  enum { MAX_ROUNDS = 4 };
  int rounds = 0;
  while (rounds < MAX_ROUNDS && run_pass(o, fuse, &(Map){0}))
    rounds++;
  if (rounds)
    forward_memory(o);
}
