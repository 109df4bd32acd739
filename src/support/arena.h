// Memory that is handed out piece by piece and freed all at once.
//
// Allocation never returns NULL. When memory runs out, the arena jumps to `on_exhaustion`, which
// each entry point of the library sets. Since everything under way lives in arenas, nothing leaks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

// `{0}` is an empty arena, which aborts on exhaustion.
typedef struct Arena {
  ArenaChunk *chunk;
  char *next, *end;
  jmp_buf *on_exhaustion;
  struct Arena *first_child, *next_sibling;
} Arena;

// Returns zeroed memory, aligned for any scalar.
void *arena_allocate(Arena *arena, size_t bytes) __attribute__((returns_nonnull, malloc));
void *arena_copy(Arena *arena, const void *data, size_t bytes) __attribute__((returns_nonnull));
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments);

// An arena for one task, which may release it when it is done; if it is cut short, `parent` does.
Arena *arena_child(Arena *parent);

// Frees everything and leaves the arena ready for use again.
void arena_release(Arena *arena);
// The same, but keeps the newest chunk: for scratch memory that is reused in a loop.
void arena_reset(Arena *arena);

#define NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
