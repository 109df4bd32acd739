// What an object file that was compiled ahead of time tells the runtime about itself.
//
// src/engine/ahead/tables.c writes these structs in assembly, field by field, so each field is one
// word. An initialiser in the object passes them to `memrunrt_start`, before `main` or in `dlopen`.
#pragma once

#include "runtime/binding.h"
#include "runtime/globals.h"

// A global, if its image has an alignment; else a runner utility, if it names one; else an address
// that the linker has filled in.
typedef struct {
  void *address;
  Handle handle;
  const char *utility;
  uint64_t is_constant;
  GlobalImage image;
  void *owned;
} ObjectSymbol;

typedef struct {
  const char *version; // of the memrun that wrote it. It comes first in every version
  const char *file;
  int64_t threads;
  const Site *sites;
  int64_t symbol_count;
  ObjectSymbol *symbols;
  int64_t word_count;
  uint64_t *words; // each starts as the address of the field of a symbol that it stands for
} Object;

// All that libmemrun-runtime exports. If it fails, it says why and aborts. Nothing is released
// later, since other threads may still be in a kernel while the process exits.
__attribute__((visibility("default"))) void memrunrt_start(Binding *binding, const Object *object);
