// Checks a whole view against its allocation.
#pragma once

#include "runtime/call.h"

// Dimensions as a service gets them, in elements: each `step` words hold one size and one stride.
typedef struct {
  uintptr_t first; // the address of the element whose indices are all zero
  int64_t element_bytes, rank;
  const int64_t *sizes, *strides;
  int step;
} View;

// Returns nonzero after a fault, which has no place yet.
int32_t check_whole_view(Call *call, const View *view, Handle handle, bool write);
