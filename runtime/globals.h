// Gives a global its memory, for the engine and for code that was compiled ahead of time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// It starts as `data`, repeated to fill it; or as zeros, if `length` is 0.
typedef struct {
  const char *data;
  uint64_t length, bytes, alignment;
} GlobalImage;

// Returns its address, or NULL if out of memory. One that nothing can write may stay in `data`;
// otherwise `*owned` is set to a block from malloc.
void *global_place(GlobalImage image, bool is_never_written, void **owned);
