// Hands a nest that only transposes to the runtime's copy, which blocks it for the caches.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

#include <stdlib.h>

enum { WORTHWHILE_ELEMENTS = 4096 };

static bool is_transposition(Optimiser *o, OpList band, const Op *load, const Op *store) {
  int64_t bytes = access_bytes(store);
  double elements = 1;
  bool transposes = false;
  for (int i = 0; i < band.count; i++) {
    const Op *loop = band.items[i];
    int64_t from = access_step(o, loop, load), to = access_step(o, loop, store);
    if (from == IRREGULAR || to == IRREGULAR || from % bytes || to % bytes ||
        !has_bounds_outside(loop, band.items[0]) || !always_runs(loop) || !is_parallel(o, loop))
      return false;
    transposes |= to == bytes && from != 0 && llabs(from) != bytes;
    elements *= expected_trips(loop);
  }
  return transposes && elements >= WORTHWHILE_ELEMENTS && access_root(load) != access_root(store);
}

static Value *first_address(Builder *b, const Op *scope, const Op *access) {
  clone_slice(b, scope,
              SLICE(access->operands, is_store(access), access->operands.count - is_store(access)));
  return build_access_address(b, cloned_access(b, access));
}

static bool recognise(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  OpList band = band_at(o, op);
  OpList accesses = band.count >= 2 ? collect_ops(o->arena, op, is_access) : (OpList){0};
  if (accesses.count != 2 || first_op(op, resists_reordering))
    return false;
  const Op *load = accesses.items[0], *store = accesses.items[1];
  const Block *body = op_body(band.items[band.count - 1], 0);
  if (is_store(load) || !is_store(store) || core_operand(store, 0) != op_result(load, 0) ||
      store->block != body || !is_transposition(o, band, load, store))
    return false;

  remark(o, op, "the nest is a transposing copy, done in blocks");
  int64_t bytes = access_bytes(store);
  for (int i = 0; i < band.count; i++)
    bind_clone(b, loop_index(band.items[i]), cloned(b, loop_lower(band.items[i])));
  Value *unchecked = build_index(b, HANDLE_UNKNOWN);
  ValueList words = VALUES(first_address(b, op, load), unchecked, first_address(b, op, store),
                           unchecked, build_index(b, bytes), build_index(b, band.count));
  for (int i = 0; i < band.count; i++) {
    const Op *loop = band.items[i];
    PUSH_ALL(b->arena, &words,
             VALUES(cloned_trips(b, loop), build_index(b, access_step(o, loop, load) / bytes),
                    build_index(b, access_step(o, loop, store) / bytes)));
  }
  build_service(b, SERVICE_COPY, words);
  return true;
}

void recognise_copies(Optimiser *o) {
  run_pass(o, recognise, NULL);
}
