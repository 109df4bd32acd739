// What one program's IR shares: its arena, its diagnostics, the dialects that it may use, and the
// tables that make equal names, types and attributes the same pointer.
//
// One thread at a time may build in a context. Any number may read IR that is already built.
#pragma once

#include "support/diagnostics.h"
#include "support/table.h"

typedef struct Attribute Attribute;
typedef struct Dialect Dialect;
typedef struct Type Type;

typedef struct Context {
  Arena arena;
  Arena scratch; // for one algorithm at a time, which resets it when done
  Diagnostics diag;
  const Dialect *const *dialects; // ends with NULL
  bool is_generated; // the source is lowered code, whose regions may nest past the limit

  Table names, types, attributes, affine_expressions;
  Table rows;        // by op name; see ir/schema.h
  Map schemas;       // by row
  Map symbol_tables; // by the op that owns one; see ir/symbols.h
  Map affine_roles;  // by value: whether it may be a dimension or a symbol of an affine map
} Context;

// The context must stay where it is until `context_release`.
void context_init(Context *context, const Dialect *const *dialects, Source source);
void context_release(Context *context);

// Returns the one terminated copy of this name.
const char *intern_bytes(Context *context, const char *chars, size_t length);
const char *intern(Context *context, const char *name);
