#include "opt/analysis/dependence.h"

#include "opt/analysis/model.h"

#include <isl/val.h>

bool is_on_grid(Optimiser *o, const Op *access, int64_t bytes) {
  AddressTermList terms = address_terms(o, access);
  for (int i = 0; i < terms.count; i++) {
    int64_t factor = 1;
    constant_i64(terms.items[i].value, &factor);
    if (terms.items[i].scale % bytes * (factor % bytes) % bytes)
      return false;
  }
  return access_bytes(access) == bytes;
}

static isl_set *starts_before_end(isl_pw_aff *start, isl_pw_aff *other, int64_t other_bytes) {
  isl_val *bytes = other ? isl_val_int_from_si(isl_pw_aff_get_ctx(other), other_bytes) : NULL;
  return isl_pw_aff_lt_set(start, isl_pw_aff_add_constant_val(other, bytes));
}

static isl_set *model_overlap(Optimiser *o, const Op *first, const Op *second) {
  isl_pw_aff *a = model_offset(o, first, NULL, FIRST), *b = model_offset(o, second, NULL, SECOND);
  int64_t bytes = access_bytes(first);
  if (is_on_grid(o, first, bytes) && is_on_grid(o, second, bytes))
    return isl_pw_aff_eq_set(a, b);
  isl_set *reaches =
      starts_before_end(isl_pw_aff_copy(a), isl_pw_aff_copy(b), access_bytes(second));
  return isl_set_intersect(reaches, starts_before_end(b, a, bytes));
}

// The guard has seen to it that different subscripts under a symbolic stride are different places.
static isl_set *model_conflicts(Optimiser *o, const Op *first, const Op *second) {
  isl_set **memo = model_memo(o, first, second);
  if (*memo)
    return isl_set_copy(*memo);
  // Intersecting costs the product of the numbers of pieces, so what rules some out comes first.
  isl_set *moments = model_overlap(o, first, second);
  moments = isl_set_intersect(moments, model_domain(o, first, FIRST));
  moments = isl_set_intersect(moments, model_domain(o, second, SECOND));
  ValueList strides = address_strides(o, LIST_OF(OpList, Op *, (Op *)first, (Op *)second));
  for (int i = 0; i < strides.count; i++)
    moments = isl_set_intersect(
        moments, isl_pw_aff_eq_set(model_offset(o, first, strides.items[i], FIRST),
                                   model_offset(o, second, strides.items[i], SECOND)));
  *memo = moments;
  return isl_set_copy(moments);
}

// During one run of `scope`, what is defined outside it is the same at both moments.
static isl_set *share_outer_values(isl_set *moments, const Op *scope) {
  int count = isl_set_dim(moments, isl_dim_param);
  for (int i = 0; moments && i < count; i++) {
    Side side;
    const Value *value = model_parameter(moments, i, &side);
    for (int j = 0; moments && side == SECOND && !value_is_inside(value, scope) && j < count; j++)
      if (j != i && model_parameter(moments, j, &(Side){0}) == value)
        moments = isl_set_equate(moments, isl_dim_param, i, isl_dim_param, j);
  }
  return moments;
}

// A buffer that is made inside a loop is a new one in each iteration.
static bool is_renewed_between(const Value *root, RelationList relations) {
  for (int i = 0; i < relations.count; i++) {
    Relation relation = relations.items[i];
    if (relation.first == relation.second && relation.predicate != EQ && relation.first->block &&
        value_is_inside(root, relation.first->block->region->op))
      return true;
  }
  return false;
}

static isl_set *relate(Optimiser *o, isl_set *moments, RelationList relations) {
  for (int i = 0; i < relations.count; i++) {
    Relation relation = relations.items[i];
    moments = isl_set_intersect(moments, model_comparison(relation.predicate,
                                                          model_value(o, relation.first, FIRST),
                                                          model_value(o, relation.second, SECOND)));
  }
  return moments;
}

// Piece by piece, since the first that is inhabited settles it.
bool may_conflict(Optimiser *o, const Op *scope, const Op *first, const Op *second,
                  RelationList relations) {
  const Value *root = access_root(first);
  if (root != access_root(second) || (!is_store(first) && !is_store(second)) ||
      is_renewed_between(root, relations))
    return false;
  isl_set *moments = model_conflicts(o, first, second);
  isl_basic_set_list *pieces = isl_set_get_basic_set_list(moments);
  isl_set_free(moments);
  bool conflicts = !pieces;
  for (int i = 0; !conflicts && i < isl_basic_set_list_size(pieces); i++) {
    isl_set *piece = isl_set_from_basic_set(isl_basic_set_list_get_at(pieces, i));
    conflicts = may_be_inhabited(share_outer_values(relate(o, piece, relations), scope));
  }
  isl_basic_set_list_free(pieces);
  return conflicts;
}

// A store conflicts with all that a load of the same place does, so only it need be asked about.
static OpList without_repeats(Optimiser *o, OpList accesses) {
  OpList kept = {0};
  for (int i = 0; i < accesses.count; i++) {
    Op *access = accesses.items[i];
    int twin = 0;
    while (twin < kept.count &&
           !(kept.items[twin]->block == access->block && same_address(kept.items[twin], access)))
      twin++;
    if (twin == kept.count)
      PUSH(o->arena, &kept, access);
    else if (is_store(access))
      kept.items[twin] = access;
  }
  return kept;
}

Conflict find_conflict(Optimiser *o, const Op *scope, OpList firsts, OpList seconds,
                       RelationList relations) {
  firsts = without_repeats(o, firsts);
  seconds = without_repeats(o, seconds);
  for (int i = 0; i < firsts.count; i++)
    for (int j = 0; j < seconds.count; j++)
      if (may_conflict(o, scope, firsts.items[i], seconds.items[j], relations))
        return (Conflict){firsts.items[i], seconds.items[j]};
  return (Conflict){0};
}

Conflict find_conflict_in(Optimiser *o, const Op *scope, RelationList relations) {
  OpList accesses = collect_ops(o->arena, scope, is_access);
  return find_conflict(o, scope, accesses, accesses, relations);
}

// What keeps the iterations of a loop in order, if any access does.
static Conflict carried_conflict(Optimiser *o, const Op *loop) {
  const Conflict *known = map_get(&o->parallel_loops, loop);
  if (known)
    return *known;
  Conflict conflict = find_conflict_in(o, loop, RELATIONS(iteration_order(loop, SLT)));
  map_put(o->arena, &o->parallel_loops, loop, arena_copy(o->arena, &conflict, sizeof conflict));
  return conflict;
}

bool is_parallel(Optimiser *o, const Op *loop) {
  return is_marked_independent(loop) ||
         (!first_op(loop, is_service) && !carried_conflict(o, loop).first);
}

// The marks outlast the changes of form after which the solver could no longer find them.
void mark_parallel_loops(Optimiser *o) {
  OpList loops = collect_ops(o->arena, o->function, is_for);
  for (int i = 0; i < loops.count; i++) {
    Op *loop = loops.items[i];
    if (is_parallel(o, loop)) {
      op_set_attribute(o->context, loop, "independent", attribute_unit(o->context));
    } else if (o->options->remarks) {
      Conflict conflict = carried_conflict(o, loop);
      if (conflict.first)
        remark(o, conflict.second,
               "the loop at line " REMARK_LINE
               " keeps its order: this %s may touch what an earlier iteration %s",
               loop->location.offset, is_store(conflict.second) ? "store" : "load",
               is_store(conflict.first) ? "stored" : "loaded");
    }
  }
}
