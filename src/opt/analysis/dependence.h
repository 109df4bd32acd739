// Whether two accesses of a kernel can touch the same byte, and when.
#pragma once

#include "opt/analysis/loops.h"

// A comparison between a value at the moment of one access and a value at the moment of the other.
typedef struct {
  Value *first;
  IntegerPredicate predicate; // EQ or signed
  Value *second;
} Relation;

typedef LIST(Relation) RelationList;
#define RELATIONS(...) LIST_OF(RelationList, Relation, __VA_ARGS__)

// The first access is in an earlier, the same or a later iteration of `loop` than the second.
static inline Relation iteration_order(const Op *loop, IntegerPredicate predicate) {
  return (Relation){loop_index(loop), predicate, loop_index(loop)};
}

// Whether, within one run of `scope`, they may overlap at moments related so, with one a store.
bool may_conflict(Optimiser *o, const Op *scope, const Op *first, const Op *second,
                  RelationList relations);

typedef struct {
  const Op *first, *second; // NULL if there is none
} Conflict;

// The same for any access in `firsts` and any in `seconds`.
Conflict find_conflict(Optimiser *o, const Op *scope, OpList firsts, OpList seconds,
                       RelationList relations);
// ... and for any two inside `scope`.
Conflict find_conflict_in(Optimiser *o, const Op *scope, RelationList relations);

// Whether the access is of `bytes`, and always at a multiple of that from its root.
bool is_on_grid(Optimiser *o, const Op *access, int64_t bytes);

// Whether no iteration touches memory that another writes. It may still carry values.
bool is_parallel(Optimiser *o, const Op *loop);
