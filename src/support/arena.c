#include "support/arena.h"

#include "support/list.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks double, so that a snippet touches few pages and a large program makes few system calls.
enum { FIRST_CHUNK_BYTES = 16 << 10, LARGEST_CHUNK_BYTES = 1 << 20 };

struct ArenaChunk {
  ArenaChunk *older;
  size_t bytes;
  alignas(max_align_t) char data[];
};

static ArenaChunk *chunk_create(Arena *arena, size_t bytes, ArenaChunk *older) {
  ArenaChunk *chunk = bytes < SIZE_MAX / 2 ? calloc(1, sizeof *chunk + bytes) : NULL;
  if (!chunk) {
    if (!arena->on_exhaustion)
      abort();
    longjmp(*arena->on_exhaustion, 1);
  }
  chunk->older = older;
  chunk->bytes = bytes;
  return chunk;
}

static void *allocate_in_new_chunk(Arena *arena, size_t bytes) {
  size_t usual = arena->chunk ? 2 * arena->chunk->bytes : FIRST_CHUNK_BYTES;
  if (usual > LARGEST_CHUNK_BYTES)
    usual = LARGEST_CHUNK_BYTES;
  // A large piece gets a chunk of its own, behind the one that is being filled.
  if (arena->chunk && bytes > usual / 4) {
    arena->chunk->older = chunk_create(arena, bytes, arena->chunk->older);
    return arena->chunk->older->data;
  }
  arena->chunk = chunk_create(arena, bytes > usual ? bytes : usual, arena->chunk);
  arena->next = arena->chunk->data + bytes;
  arena->end = arena->chunk->data + arena->chunk->bytes;
  return arena->chunk->data;
}

void *arena_allocate(Arena *arena, size_t bytes) {
  // A type's size is a multiple of its alignment, so most pieces need no more than 8.
  uintptr_t mask = bytes % alignof(max_align_t) ? 7 : alignof(max_align_t) - 1;
  uintptr_t start = ((uintptr_t)arena->next + mask) & ~mask;
  if (start >= (uintptr_t)arena->end || bytes > (uintptr_t)arena->end - start)
    return allocate_in_new_chunk(arena, bytes);
  arena->next = (char *)start + bytes;
  return (char *)start;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
  void *copy = arena_allocate(arena, bytes);
  return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  size_t bytes = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
  va_end(measured);
  char *string = arena_allocate(arena, bytes);
  vsnprintf(string, bytes, format, arguments);
  return string;
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *string = arena_vformat(arena, format, arguments);
  va_end(arguments);
  return string;
}

static void free_chunks(ArenaChunk *chunk) {
  for (ArenaChunk *older; chunk; chunk = older) {
    older = chunk->older;
    free(chunk);
  }
}

Arena *arena_child(Arena *parent) {
  Arena *child = NEW(parent, Arena);
  *child = (Arena){.on_exhaustion = parent->on_exhaustion, .next_sibling = parent->first_child};
  return parent->first_child = child;
}

static void release_children(Arena *arena) {
  for (; arena->first_child; arena->first_child = arena->first_child->next_sibling)
    arena_release(arena->first_child);
}

void arena_release(Arena *arena) {
  release_children(arena);
  free_chunks(arena->chunk);
  *arena = (Arena){.on_exhaustion = arena->on_exhaustion, .next_sibling = arena->next_sibling};
}

void arena_reset(Arena *arena) {
  if (!arena->chunk)
    return;
  release_children(arena);
  free_chunks(arena->chunk->older);
  arena->chunk->older = NULL;
  memset(arena->chunk->data, 0, (size_t)(arena->next - arena->chunk->data));
  arena->next = arena->chunk->data;
}

void *list_grow(Arena *arena, const void *items, int count, int *capacity, size_t item_bytes) {
  *capacity = count ? 2 * count : 1;
  void *grown = arena_allocate(arena, (size_t)*capacity * item_bytes);
  return count ? memcpy(grown, items, (size_t)count * item_bytes) : grown;
}
