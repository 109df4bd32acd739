// Open addressing with linear probing. A slot whose hash is 0 is free.
#include "support/table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// Odd, so multiplying by it loses nothing: a map can keep a key's hash in place of the key.
static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

uint64_t hash_bytes(uint64_t seed, const void *data, size_t bytes) {
  return XXH3_64bits_withSeed(data, bytes, seed);
}

uint64_t hash_word(uint64_t seed, uint64_t word) {
  uint64_t mixed = (seed * 31 + word) * GOLDEN_RATIO;
  return mixed ^ mixed >> 32;
}

// The slot that holds `key`, or else the free one where it belongs. A map passes no `matches`.
static inline TableSlot *probe(const Table *table, uint64_t hash, TableMatch *matches,
                               const void *key) {
  size_t mask = table->capacity - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    TableSlot *slot = &table->slots[i];
    if (!slot->hash ||
        (slot->hash == hash && (!matches || !slot->item || matches(slot->item, key))))
      return slot;
  }
}

static void grow(Arena *arena, Table *table) {
  size_t capacity = table->capacity ? 2 * table->capacity : 16;
  TableSlot *slots = NEW_ARRAY(arena, TableSlot, capacity);
  for (size_t old = 0; old < table->capacity; old++) {
    if (!table->slots[old].hash)
      continue;
    size_t i = table->slots[old].hash & (capacity - 1);
    while (slots[i].hash)
      i = (i + 1) & (capacity - 1);
    slots[i] = table->slots[old];
  }
  table->slots = slots;
  table->capacity = capacity;
}

void **table_place(Arena *arena, Table *table, uint64_t hash, TableMatch *matches,
                   const void *key) {
  hash += !hash;
  if (3 * (table->count + 1) > 2 * table->capacity)
    grow(arena, table);
  TableSlot *slot = probe(table, hash, matches, key);
  table->count += !slot->hash;
  slot->hash = hash;
  return &slot->item;
}

void *table_find(const Table *table, uint64_t hash, TableMatch *matches, const void *key) {
  return table->capacity ? probe(table, hash + !hash, matches, key)->item : NULL;
}

void *map_get(const Map *map, const void *key) {
  return table_find(&map->table, hash_word(0, (uintptr_t)key), NULL, NULL);
}

void map_put(Arena *arena, Map *map, const void *key, const void *value) {
  *table_place(arena, &map->table, hash_word(0, (uintptr_t)key), NULL, NULL) = (void *)value;
}

int64_t map_get_integer(const Map *map, const void *key) {
  return (intptr_t)map_get(map, key);
}

void map_put_integer(Arena *arena, Map *map, const void *key, int64_t value) {
  map_put(arena, map, key, (void *)(intptr_t)value);
}
