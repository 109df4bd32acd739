// Compiled units on disk. No failure here is an error: it only costs a compile.
#pragma once

#include "jit/process.h"

typedef struct {
  uint64_t low, high;
} CacheKey;

// Covers the text, the command, and the very files of the helper and of libgccjit.
CacheKey cache_key(const Command *command, const char *text, size_t length);

bool cache_read(CacheKey key, JitOutput *object);
void cache_write(CacheKey key, JitOutput object);
