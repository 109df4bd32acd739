// Where things lie in memory: the size of a type, and the strides of a memref.
//
// Sizes are those of upstream's 64-bit targets, so that buffers can be shared with its code.
#pragma once

#include "ir/type.h"

// The distance in bytes between two of these in an array; DYNAMIC if it has none, or it overflows.
// A memref's size is its descriptor's.
int64_t layout_size(const Type *type);
int64_t layout_alignment(const Type *type);
int64_t layout_member_offset(const Type *structure, int member);
// Works out the first two for a type that is being interned.
void layout_compute(Type *type);

typedef struct {
  int64_t offset;   // or DYNAMIC
  int64_t *strides; // in elements, or DYNAMIC; the caller's to change
} Strides;

// Reads the layout of a ranked memref. Returns false for an affine map that strides cannot express.
bool layout_strides(Context *context, const Type *memref, Strides *strides);
// The same, for a type that is known to be strided.
Strides strides_of(Context *context, const Type *memref);

// Whether a ranked memref is provably row-major with offset 0, however its layout is written.
bool layout_is_canonical(Context *context, const Type *memref);

// Arithmetic on static sizes, in which DYNAMIC spreads and an overflow gives DYNAMIC. Zero times
// anything is zero.
int64_t static_add(int64_t a, int64_t b);
int64_t static_multiply(int64_t a, int64_t b);

// A `?` agrees with anything.
static inline bool may_be_equal(int64_t a, int64_t b) {
  return a == DYNAMIC || b == DYNAMIC || a == b;
}
