// Carries in a register what one iteration stores and the next one loads, as in `a[j] += a[j - 1]`.
// Going through memory would add its latency to every step of the chain.
#include "opt/analysis/address.h"
#include "opt/rebuild.h"

#include <stdlib.h>

typedef struct {
  const Op *load, *store;
} Recurrence;

typedef LIST(Recurrence) RecurrenceList;

// The store whose previous iteration `load` reads, provided that it is the only one to that root.
static const Op *feeding_store(Optimiser *o, const Op *loop, const Op *load) {
  OpList stores = collect_ops(o->arena, loop, is_store);
  const Op *found = NULL;
  for (int i = 0; i < stores.count; i++) {
    if (access_root(stores.items[i]) != access_root(load))
      continue;
    if (found)
      return NULL;
    found = stores.items[i];
  }
  for (int i = 0; i < load->operands.count; i++)
    if (sure_step_of(o, loop, core_operand(load, i)) == IRREGULAR)
      return NULL;
  int64_t step = found ? access_step(o, loop, found) : IRREGULAR;
  if (step == IRREGULAR || llabs(step) < access_bytes(load) || found->block != load->block ||
      core_access_type(found) != core_access_type(load))
    return NULL;
  return access_distance(load, found) == step ? found : NULL;
}

static bool carry(Pass *pass, Builder *b, const Op *op) {
  if (!is_for(op) || is_marked_independent(op) || !is_innermost(op) ||
      first_op(op, resists_reordering))
    return false;
  RecurrenceList recurrences = {0};
  FOR_EACH_OP (inner, op_body(op, 0)) {
    const Op *store = core_opcode(inner) == CORE_LOAD ? feeding_store(pass->o, op, inner) : NULL;
    if (store)
      PUSH(b->arena, &recurrences, (Recurrence){inner, store});
  }
  if (!recurrences.count)
    return false;

  Value *lower = cloned(b, loop_lower(op));
  Op *runs = open_if(b, always_runs(op) ? build_bool(b, true)
                                        : build_compare(b, SLT, lower, cloned(b, loop_upper(op))));
  ValueList initial = cloned_list(b, loop_initial(op));
  bind_clone(b, loop_index(op), lower);
  for (int i = 0; i < recurrences.count; i++)
    PUSH(b->arena, &initial, clone_value(b, op, op_result(recurrences.items[i].load, 0)));
  Loop loop = reopen_loop(b, op, op, initial);
  bind_clones(b, loop_carried(op), loop.carried);
  int next = 0;
  for (const Op *inner = op_body(op, 0)->first; inner->next; inner = inner->next)
    if (next < recurrences.count && inner == recurrences.items[next].load)
      bind_clone(b, op_result(inner, 0), loop.carried.items[op->results.count + next++]);
    else
      clone_op(b, inner, NULL);
  ValueList yielded = cloned_list(b, core_yielded(op, 0));
  for (int i = 0; i < recurrences.count; i++)
    PUSH(b->arena, &yielded, cloned(b, core_operand(recurrences.items[i].store, 0)));
  ValueList results = close_for(b, loop, yielded);
  open_else(b, runs, SLICE(results, 0, op->results.count));
  bind_clones(b, op->results, close_if(b, runs, cloned_list(b, loop_initial(op))));
  return true;
}

void carry_recurrences(Optimiser *o) {
  run_pass(o, carry, NULL);
}
