// What the optimiser has to say for itself.
#pragma once

#include "support/diagnostics.h"

// What was done to a loop nest, or what prevented it.
typedef struct {
  Location nest;
  Location cause;      // the op that the message is about; the nest's own if there is no other
  const char *message; // interned
} Remark;

// In a message, this format and a location's offset stand for its line. The optimiser does not see
// the source, so the number is put in later; see jit/manifest.h.
#define REMARK_LINE_MARK "\x01"
#define REMARK_LINE REMARK_LINE_MARK "%u"

typedef LIST(Remark) RemarkList;

// The copies that a loop leaves for its remainder have nothing new to say, so a repeat is dropped.
static inline void remark_add(Arena *arena, RemarkList *remarks, Remark new) {
  for (int i = remarks->count - 1; i >= 0 && remarks->items[i].nest.offset == new.nest.offset; i--)
    if (remarks->items[i].message == new.message &&
        remarks->items[i].cause.offset == new.cause.offset)
      return;
  PUSH(arena, remarks, new);
}
