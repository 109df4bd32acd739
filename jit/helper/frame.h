// A function's memory: its locals, its large vectors, and what it passes by address.
//
// libgccjit has no scopes, so GCC would give every array a place of its own for the whole call;
// slots are reused here instead. Only so many bytes go on the machine's stack, which keeps frames
// small enough for the stack limit to be tested at calls alone. The rest lie in one block on the
// runtime's stack for allocas.
#pragma once

#include "jit/helper/emit.h"

typedef struct {
  Expr *address;
  int64_t bytes;
  bool is_unshared;
} Slot;

typedef struct {
  LIST(Slot *) free;
  int64_t stack_bytes, overflow_bytes;
  Place *overflow; // the block's address, which the function's entry sets if there is one
} Frame;

// Aligned to LOCAL_ALIGNMENT, and a multiple of it long.
Slot *frame_take(Generator *g, int64_t bytes);
// The same, but a new one if it is small, so that GCC can see all its uses and keep it in
// registers.
Slot *frame_take_unshared(Generator *g, int64_t bytes);
void frame_give_back(Generator *g, Slot *slot);
