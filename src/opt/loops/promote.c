// Keeps in a carried value what a loop would load from and store to one place in every iteration,
// and loads before the loop what it only reads there.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

// Each round moves a place out of one more loop.
enum { MAX_ROUNDS = 8 };

typedef struct {
  const Op *access; // the first
  bool is_written;
  Value *current;
} Place;

typedef LIST(Place) PlaceList;

static Place *place_of(PlaceList places, const Op *op) {
  for (int i = 0; is_access(op) && i < places.count; i++)
    if (same_address(places.items[i].access, op))
      return &places.items[i];
  return NULL;
}

static bool has_invariant_address(const Op *access, const Op *loop) {
  for (int i = is_store(access); i < access->operands.count; i++)
    if (value_is_inside(core_operand(access, i), loop))
      return false;
  return !resists_reordering(access);
}

// Returns false if something else in the loop may touch the place too.
static bool is_private(Optimiser *o, const Op *loop, Place *place) {
  OpList accesses = collect_ops(o->arena, loop, is_access), own = {0}, others = {0};
  for (int i = 0; i < accesses.count; i++) {
    Op *access = accesses.items[i];
    bool is_own = access->block == op_body(loop, 0) && same_address(access, place->access) &&
                  !resists_reordering(access);
    PUSH(o->arena, is_own ? &own : &others, access);
    place->is_written |= is_own && is_store(access);
  }
  // After a fault, memory holds all that was stored before it.
  if (place->is_written && (first_op(loop, can_fault) || is_marked_independent(loop)))
    return false;
  // Of an independent loop it is known that only the same iteration could interfere.
  RelationList when =
      is_marked_independent(loop) ? RELATIONS(iteration_order(loop, EQ)) : (RelationList){0};
  return !find_conflict(o, loop, own, others, when).first;
}

static PlaceList find_places(Optimiser *o, const Op *loop) {
  PlaceList places = {0}, refused = {0};
  if (first_op(loop, is_service)) // what a copy reads and writes is not among the accesses
    return places;
  FOR_EACH_OP (op, op_body(loop, 0)) {
    if (can_fault(op)) // it may be what makes the accesses after it safe
      break;
    if (!is_access(op) || !has_invariant_address(op, loop) || place_of(places, op) ||
        place_of(refused, op))
      continue;
    Place place = {op};
    bool promotable = is_private(o, loop, &place);
    PUSH(o->arena, promotable ? &places : &refused, place);
  }
  return places;
}

static ValueList with_written(Builder *b, ValueList values, PlaceList places) {
  values = COPY_LIST(b->arena, values);
  for (int i = 0; i < places.count; i++)
    if (places.items[i].is_written)
      PUSH(b->arena, &values, places.items[i].current);
  return values;
}

static void take_written(PlaceList places, ValueList values, int first) {
  for (int i = 0; i < places.count; i++)
    if (places.items[i].is_written)
      places.items[i].current = values.items[first++];
}

// The places are touched only if `runs` holds. The loop stands outside that condition, where the
// later passes look for it.
static ValueList build_promoted(Pass *pass, Builder *b, const Op *op, PlaceList places,
                                Value *runs) {
  for (int i = 0; i < places.count; i++) {
    const Op *access = places.items[i].access;
    Op *conditional = open_if(b, runs);
    open_else(b, conditional,
              VALUES(build_load(b, core_access_type(access), cloned_access(b, access))));
    places.items[i].current =
        close_if(b, conditional, VALUES(build_zero(b, core_access_type(access)))).items[0];
  }
  Loop loop = reopen_loop(b, op, op, with_written(b, cloned_list(b, loop_initial(op)), places));
  if (is_marked_independent(op))
    mark_independent(b, loop);
  bind_clones(b, loop_carried(op), loop.carried);
  take_written(places, loop.carried, op->results.count);
  for (const Op *inner = op_body(op, 0)->first; inner->next; inner = inner->next) {
    Place *place = resists_reordering(inner) ? NULL : place_of(places, inner);
    if (!place)
      rewrite_op(b, inner, &pass->rewriter);
    else if (is_store(inner))
      place->current = cloned(b, core_operand(inner, 0));
    else
      bind_clone(b, op_result(inner, 0), place->current);
  }
  ValueList results =
      close_for(b, loop, with_written(b, cloned_list(b, core_yielded(op, 0)), places));
  take_written(places, results, op->results.count);
  Op *conditional = open_if(b, runs);
  for (int i = 0; i < places.count; i++)
    if (places.items[i].is_written)
      build_store(b, places.items[i].current, cloned_access(b, places.items[i].access));
  close_if(b, conditional, NO_VALUES);
  return SLICE(results, 0, op->results.count);
}

// A loop that does not run may name a place that does not exist, unless the code around it does
// too.
static bool is_accessed_anyway(const Op *loop, const Place *place) {
  FOR_EACH_OP (op, loop->block)
    if (is_access(op) && same_address(op, place->access) && (is_store(op) || !place->is_written))
      return !first_op(op_parent(loop), can_fault);
  return false;
}

static bool promote(Pass *pass, Builder *b, const Op *op) {
  PlaceList places = is_for(op) ? find_places(pass->o, op) : (PlaceList){0};
  if (!places.count)
    return false;
  bool is_safe = true;
  for (int i = 0; i < places.count; i++)
    is_safe &= always_runs(op) || is_accessed_anyway(op, &places.items[i]);
  Value *runs = is_safe
                    ? build_bool(b, true)
                    : build_compare(b, SLT, cloned(b, loop_lower(op)), cloned(b, loop_upper(op)));
  bind_clones(b, op->results, build_promoted(pass, b, op, places, runs));
  return true;
}

void promote_to_registers(Optimiser *o) {
  if (run_pass_repeatedly(o, promote, MAX_ROUNDS))
    forward_memory(o);
}
