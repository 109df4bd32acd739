// Writes out the iterations of a very short loop, such as one over a 3 x 3 window.
#include "opt/analysis/loops.h"

enum { MAX_TRIPS = 5, MAX_OPS = 160, MAX_ROUNDS = 3 };

static bool has_own_storage(const Op *op) {
  return core_opcode(op) == CORE_LOCAL;
}

static bool unroll(Pass *pass, Builder *b, const Op *op) {
  (void)pass;
  int64_t trips = is_for(op) && is_innermost(op) ? known_trips(op) : UNKNOWN_TRIPS;
  if (trips < 0 || trips > MAX_TRIPS || trips * count_ops(op) > MAX_OPS ||
      first_op(op, has_own_storage))
    return false;
  ValueList carried = cloned_list(b, loop_initial(op));
  for (int i = 0; i < trips; i++) {
    bind_clone(b, loop_index(op), build_binary_with(b, CORE_ADDI, cloned(b, loop_lower(op)), i));
    bind_clones(b, loop_carried(op), carried);
    carried = clone_block(b, op_body(op, 0), NULL);
  }
  bind_clones(b, op->results, carried);
  return true;
}

void unroll_short_loops(Optimiser *o) {
  run_pass_repeatedly(o, unroll, MAX_ROUNDS);
}
