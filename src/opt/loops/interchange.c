// Puts the loops of a perfect nest in one canonical order: first those that move through the
// output, from the longest steps to the shortest, then those that accumulate into one element of
// it.
//
// That gives the last output loop contiguous accesses to vectorise, and lets each element stay in a
// register for its whole sum. The accumulating loops keep their order among themselves, and so do
// sums.
#include "opt/analysis/dependence.h"
#include "opt/analysis/model.h"
#include "opt/rebuild.h"

#include <stdlib.h>

// A loop this short is no better innermost for being contiguous.
enum { FEW_TRIPS = 4 };

typedef struct {
  Op *loop;
  int position; // as written
  bool accumulates;
  double stride; // how far its accesses move, all told
  int64_t lines; // the same, but counting no access for more than a cache line
} Level;

typedef LIST(Level) LevelList;

static Level measure(Optimiser *o, Op *loop, int position, OpList accesses) {
  Level level = {loop, position, .accumulates = true};
  for (int i = 0; i < accesses.count; i++) {
    int64_t step = access_step(o, loop, accesses.items[i]);
    int64_t bytes = step == IRREGULAR ? INT32_MAX : llabs(step);
    int weight = is_store(accesses.items[i]) ? 2 : 1;
    level.accumulates &= !is_store(accesses.items[i]) || step == 0;
    level.stride += (double)bytes * weight;
    level.lines += min_i64(bytes, CACHE_LINE) * weight;
  }
  return level;
}

static bool goes_outside(const Level *a, const Level *b) {
  if (a->accumulates || b->accumulates)
    return !a->accumulates;
  if (expected_trips(a->loop) < FEW_TRIPS || expected_trips(b->loop) < FEW_TRIPS)
    return false;
  return a->lines != b->lines ? a->lines > b->lines : a->stride > b->stride;
}

// Two loops may change places unless some dependence runs forwards in one and backwards in the
// other.
static bool may_swap(Optimiser *o, OpList band, const Level *outer, const Level *inner) {
  bool all_independent = true;
  for (int i = 0; i <= inner->position; i++)
    all_independent &= is_marked_independent(band.items[i]);
  Conflict conflict = all_independent
                          ? (Conflict){0}
                          : find_conflict_in(o, band.items[0],
                                             RELATIONS(iteration_order(outer->loop, SLT),
                                                       iteration_order(inner->loop, SGT)));
  if (conflict.first)
    remark(o, conflict.second,
           "the loops at lines " REMARK_LINE " and " REMARK_LINE
           " cannot change places, as this access depends on both",
           outer->loop->location.offset, inner->loop->location.offset);
  return !conflict.first;
}

// An insertion sort, in which each loop moves outward as far as it should and may.
static bool sort_levels(Optimiser *o, OpList band, LevelList levels) {
  bool changed = false;
  for (int i = 1; i < levels.count; i++)
    for (Level *at = &levels.items[i];
         at > levels.items && goes_outside(at, at - 1) && may_swap(o, band, at - 1, at); at--) {
      Level moved = *at;
      *at = at[-1];
      at[-1] = moved;
      changed = true;
    }
  return changed;
}

// ---- Bounds

static bool keeps_its_bounds(Optimiser *o, LevelList levels) {
  for (int i = 0; i < levels.count; i++)
    for (int inner = i + 1; inner < levels.count; inner++) {
      const Op *loop = levels.items[i].loop, *other = levels.items[inner].loop;
      if (step_of(o, other, loop_lower(loop)) || step_of(o, other, loop_upper(loop)))
        return false;
    }
  return true;
}

static isl_set *model_bounds(Optimiser *o, const Op *loop) {
  isl_set *above = isl_pw_aff_le_set(model_value(o, loop_lower(loop), FIRST),
                                     model_value(o, loop_index(loop), FIRST));
  return isl_set_intersect(above, isl_pw_aff_lt_set(model_value(o, loop_index(loop), FIRST),
                                                    model_value(o, loop_upper(loop), FIRST)));
}

static isl_set *without_indices_from(isl_set *set, LevelList levels, int level) {
  for (int p = isl_set_dim(set, isl_dim_param) - 1; set && p >= 0; p--) {
    const Value *value = model_parameter(set, p, &(Side){0});
    for (int i = level; i < levels.count; i++)
      if (value == loop_index(levels.items[i].loop))
        set = isl_set_project_out(set, isl_dim_param, (unsigned)p, 1);
  }
  return isl_set_coalesce(set);
}

static isl_set *model_band(Optimiser *o, LevelList levels) {
  isl_set *iterations = model_bounds(o, levels.items[0].loop);
  for (int i = 1; i < levels.count; i++)
    iterations = isl_set_intersect(iterations, model_bounds(o, levels.items[i].loop));
  return iterations;
}

// Returns false if the indices are not an interval that isl can describe. The loop is empty
// wherever the set is.
static bool build_solved_bounds(Optimiser *o, Builder *b, const Op *outermost, LevelList levels,
                                int level, Value *bounds[2]) {
  isl_set *indices =
      isl_set_from_pw_aff(model_value(o, loop_index(levels.items[level].loop), FIRST));
  indices =
      without_indices_from(isl_set_intersect_params(indices, model_band(o, levels)), levels, level);
  isl_basic_set *hull = isl_set_simple_hull(isl_set_remove_divs(isl_set_copy(indices)));
  isl_set *interval = isl_set_from_basic_set(hull);
  Value *first = NULL, *last = NULL, *exists = NULL;
  if (isl_set_is_equal(indices, interval) == isl_bool_true &&
      isl_set_is_empty(indices) == isl_bool_false) {
    first = build_expression(b, isl_set_dim_min(isl_set_copy(interval), 0));
    last = build_expression(b, isl_set_dim_max(isl_set_copy(interval), 0));
    isl_set *around = model_domain(o, outermost, FIRST);
    if (level > 0) // the loops outside run only where this one does
      around =
          isl_set_intersect(around, without_indices_from(model_band(o, levels), levels, level));
    exists = build_membership(b, isl_set_gist(isl_set_params(isl_set_copy(interval)), around));
  }
  isl_set_free(indices);
  isl_set_free(interval);
  if (!first || !last || !exists)
    return false;
  bounds[0] = first;
  bounds[1] = build_select(b, exists, build_binary_with(b, CORE_ADDI, last, 1), first);
  return true;
}

static bool can_solve_bounds(Optimiser *o, LevelList levels) {
  for (int i = 0; i < levels.count; i++)
    if (!model_is_exact(o, loop_lower(levels.items[i].loop)) ||
        !model_is_exact(o, loop_upper(levels.items[i].loop)))
      return false;
  return true;
}

// Returns false, having built only what will be pruned, if some bounds could not be found.
static bool build_levels(Pass *pass, Builder *b, OpList band, LevelList levels, int level,
                         bool solves) {
  if (level == levels.count) {
    clone_body(b, band.items[0], band.items[band.count - 1], &pass->rewriter);
    return true;
  }
  const Op *original = levels.items[level].loop;
  Value *bounds[2];
  if (solves && !build_solved_bounds(pass->o, b, band.items[0], levels, level, bounds))
    return false;
  for (int i = 0; i < 2 && !solves; i++)
    bounds[i] = clone_value(b, band.items[0], core_operand(original, i));
  bool independent = true;
  for (int i = 0; i < band.count; i++)
    independent &= is_marked_independent(band.items[i]);
  Loop loop = open_loop_for(b, original, bounds[0], bounds[1], independent);
  bool built = build_levels(pass, b, band, levels, level + 1, solves);
  close_for(b, loop, NO_VALUES);
  return built;
}

static bool interchange(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  OpList band = band_at(o, op);
  if (band.count < 2 || first_op(op, resists_reordering))
    return false;
  OpList accesses = collect_ops(o->arena, op, is_access);
  LevelList levels = {0};
  for (int i = 0; i < band.count; i++)
    PUSH(o->arena, &levels, measure(o, band.items[i], i, accesses));
  // Accumulating loops can sink no further than the loops that a body has of its own.
  for (int i = 0; i < band.count && !is_innermost(band.items[band.count - 1]); i++)
    if (levels.items[i].accumulates)
      return false;
  if (!sort_levels(o, band, levels))
    return false;
  bool solves = !keeps_its_bounds(o, levels);
  if ((solves && !can_solve_bounds(o, levels)) || !build_levels(pass, b, band, levels, 0, solves))
    return false;
  remark(o, op, "interchanged its %d loops", band.count);
  return true;
}

void interchange_loops(Optimiser *o) {
  run_pass(o, interchange, NULL);
}
