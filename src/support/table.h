// Hash tables in an arena. `{0}` is an empty one.
#pragma once

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t hash;
  void *item;
} TableSlot;

// A set of items that the caller hashes and compares: the base of interning and value numbering.
typedef struct {
  TableSlot *slots;
  size_t count, capacity;
} Table;

typedef bool TableMatch(const void *item, const void *key);

// Returns the place of the item that matches `key`. If it holds NULL there was none, and the caller
// stores one before it uses the table again.
void **table_place(Arena *arena, Table *table, uint64_t hash, TableMatch *matches, const void *key);
void *table_find(const Table *table, uint64_t hash, TableMatch *matches, const void *key);

uint64_t hash_bytes(uint64_t seed, const void *data, size_t bytes);
uint64_t hash_word(uint64_t seed, uint64_t word);

// A map from pointers, compared by identity, to pointers. An absent key reads as NULL.
typedef struct {
  Table table;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, const void *value);

// For maps to integers, in which an absent key reads as 0.
int64_t map_get_integer(const Map *map, const void *key);
void map_put_integer(Arena *arena, Map *map, const void *key, int64_t value);
