// Joins neighbouring nests at their outer loops, so that each row is still in the cache when the
// next nest wants it.
#include "opt/dependence.h"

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

// A nest that reads the same matrix in every iteration gains more from being blocked on its own.
static bool streams(Optimiser *o, const Op *loop) {
  OpList accesses = collect_ops(o->arena, loop, is_access);
  for (int i = 0; i < accesses.count; i++) {
    const Op *access = accesses.items[i];
    if (is_reused_across(o, loop, access) ||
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

  remark(pass->o, op, "fused with the next %d", loops.count - 1);
  for (int i = 0; i < between.count; i++)
    clone_op(b, between.items[i], NULL);
  Loop loop = open_loop_for(b, op, cloned(b, loop_lower(op)), cloned(b, loop_upper(op)), true);
  for (int i = 0; i < loops.count; i++) {
    bind_clone(b, loop_index(loops.items[i]), loop.index);
    clone_block(b, op_body(loops.items[i], 0), NULL);
    map_put(b->arena, joined, loops.items[i], op);
  }
  close_for(b, loop, NO_VALUES);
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
