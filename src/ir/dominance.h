// Which blocks of a region lie on every path from its entry to another.
#pragma once

#include "ir/op.h"

// The dominator tree, numbered so that a block dominates those whose number is in its interval.
typedef struct {
  int *first, *size; // by block index; a size of 0 marks a block that nothing reaches
} Dominance;

Dominance dominance_of(Arena *arena, const Region *region); // which has a block

static inline bool is_reachable(const Dominance *dominance, const Block *block) {
  return dominance->size[block->index] > 0;
}

// For a reachable `block`. It dominates itself.
static inline bool dominates(const Dominance *dominance, const Block *above, const Block *block) {
  int distance = dominance->first[block->index] - dominance->first[above->index];
  return distance >= 0 && distance < dominance->size[above->index];
}
