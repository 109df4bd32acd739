// The state of a lowering, for the files of this folder alone.
#pragma once

#include "lower/lower.h"

// The region of an ALLOCATION_SCOPE that is being lowered.
typedef struct Scope {
  struct Scope *outer;
  const Region *region;
  bool allocates; // on the call's stack, so that it has to release
} Scope;

typedef struct {
  const char *name;
  Location location;
  int64_t priority;
} NamedUse;

typedef LIST(NamedUse) NamedUseList;

struct Lowering {
  const LowerOptions *options;
  const Op *module;
  Op *program;
  jmp_buf abandon;

  Map part_types; // from a source type to its TypeList
  Map required;   // from a source symbol to its name in the program
  OpList pending; // those symbols, in the order that they were asked for
  Map helpers;    // the names of those defined or under way
  NamedUseList imports, constructors, destructors;

  // Of the function that is being lowered.
  Map escaping; // the values that an op uses without just borrowing them
  Scope *scope;
  int64_t frame_bytes;
};

void note_escaping_values(Builder *b, const Op *function);
