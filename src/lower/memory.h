// Loads and stores values of any source type, laid out as ir/layout.h says.
#pragma once

#include "lower/descriptor.h"

ValueList load_parts(Builder *b, const Type *type, Access access);
void store_parts(Builder *b, const Type *type, ValueList parts, Access access);

// An access through a raw pointer, which is checked only for being null.
Access raw_access(Builder *b, Value *pointer);

// Replaces the scalar of core type `type` at `access` with what is built between the two calls from
// its `current` value, atomically. `close_atomic_update` returns the value that was replaced.
typedef struct {
  Loop loop;
  Value *address, *current;
} AtomicUpdate;

AtomicUpdate open_atomic_update(Builder *b, const Type *type, Access access);
Value *close_atomic_update(Builder *b, AtomicUpdate update, Value *desired);

// ---- Descriptors in upstream's layout: {allocated, aligned, offset, sizes..., strides...}

int64_t descriptor_bytes(int rank);
// The words of a ranked descriptor that goes to foreign code, and of one that comes from there.
ValueList descriptor_to_fields(Builder *b, const Descriptor *descriptor);
Descriptor descriptor_from_fields(Builder *b, const Type *memref, Value *const *fields);
// Only the fields, just as they are, with no word to the runtime: the handle that is read is
// unknown.
void write_descriptor(Builder *b, const Descriptor *descriptor, Value *address);
Descriptor read_descriptor(Builder *b, const Type *memref, Value *dynamic_rank, Value *address);
// `stored` tells a descriptor that stays in memory from one that crosses a call to or from C.
void store_descriptor(Builder *b, const Descriptor *descriptor, Value *address, bool stored);
// For an unranked `memref`, `dynamic_rank` is that of the descriptor at `address`; else NULL.
Descriptor load_descriptor(Builder *b, const Type *memref, Value *dynamic_rank, Value *address,
                           bool stored);
