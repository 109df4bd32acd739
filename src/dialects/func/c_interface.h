// Calls from C to a program: the `_mlir_ciface_` convention of foreign.h, seen from the other side.
#pragma once

#include "lower/lower.h"

// The layout that an argument has been specialised on.
typedef struct {
  int rank;
  int64_t offset;
  const int64_t *sizes, *strides; // NULL if it has not been
} FixedLayout;

typedef struct {
  const Op *source;         // an op with a `function_type` and a body
  const Op *lowered;        // its core.func
  const FixedLayout *fixed; // one for each argument; or NULL
  bool unchecked;
  bool is_optimised; // else a shortcut past the optimised code would gain nothing
} CInterface;

// Returns a C entry (core/unit.h) that does what the function does, and is in no module; or NULL
// after reporting a type that C cannot pass. It may call another, which joins the program.
Op *lower_c_interface(Context *context, const CInterface *interface);
