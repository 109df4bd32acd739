// Growable arrays in an arena.
//
// A list is passed by value and `{0}` is empty. One whose capacity is 0 is a view of memory that
// it does not own: pushing to it copies first.
#pragma once

#include "support/arena.h"

#include <stdint.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type.
#define LIST(T)                                                                                    \
  struct {                                                                                         \
    T *items;                                                                                      \
    int count, capacity;                                                                           \
  }

typedef LIST(int64_t) IntegerList;

// Returns storage with room for one more item, updating `capacity`.
void *list_grow(Arena *arena, const void *items, int count, int *capacity, size_t item_bytes);

// `list` is a pointer and is evaluated more than once. The item must not itself push to the list.
#define PUSH(arena, list, ...)                                                                     \
  do {                                                                                             \
    if ((list)->count >= (list)->capacity)                                                         \
      (list)->items = list_grow(arena, (list)->items, (list)->count, &(list)->capacity,            \
                                sizeof *(list)->items);                                            \
    (list)->items[(list)->count] = __VA_ARGS__;                                                    \
    (list)->count++;                                                                               \
  } while (0)

#define PUSH_ALL(arena, list, others)                                                              \
  do {                                                                                             \
    __typeof__(others) pushed_ = (others);                                                         \
    for (int index_ = 0; index_ < pushed_.count; index_++)                                         \
      PUSH(arena, list, pushed_.items[index_]);                                                    \
  } while (0)

// A list of its own with the same items.
#define COPY_LIST(arena, list)                                                                     \
  ((__typeof__(list)){                                                                             \
      (list).count ? arena_copy(arena, (list).items, sizeof *(list).items * (size_t)(list).count)  \
                   : NULL,                                                                         \
      (list).count, 0})

// An empty list's items may be NULL, to which C11 does not let even 0 be added.
static inline void *list_skip(const void *items, size_t bytes) {
  return items ? (char *)items + bytes : NULL;
}

// A view of `length` items from `start` on.
#define SLICE(list, start, length)                                                                 \
  ((__typeof__(list)){list_skip((list).items, sizeof *(list).items * (size_t)(start)), (length), 0})

// A view of its arguments, valid until the end of the enclosing block.
#define LIST_OF(List, T, ...) ((List){(T[]){__VA_ARGS__}, COUNT_OF(((T[]){__VA_ARGS__})), 0})
