// Memrefs as SSA values.
//
// Element (i, j) lives at aligned[offset + i * strides[0] + j * strides[1]]. Each field is a
// separate value, so static ones fold away, and a descriptor becomes a struct in memory only where
// an ABI asks for one.
//
// The parts of a ranked memref are `allocated`, `aligned` and `handle`, then whichever of the
// offset, the sizes and the strides its type leaves dynamic. An unranked one has the first three,
// the offset, the rank, and two vectors of MAX_RANK sizes and strides. Being values, those need no
// storage whose lifetime could be wrong.
#pragma once

#include "ir/limits.h"
#include "lower/lower.h"

typedef struct {
  const Type *element;
  Value *allocated, *aligned;
  Value *handle; // see runtime/abi.h
  Value *offset;
  int rank;
  Value *sizes[MAX_RANK], *strides[MAX_RANK]; // in elements

  // Set only for an unranked memref. It then has MAX_RANK dimensions, of which those from
  // `dynamic_rank` on have size 1 and stride 0, so most arithmetic needs no special case.
  Value *dynamic_rank;
} Descriptor;

// Also for a value of TYPE_METADATA, which has the parts of its memref.
Descriptor descriptor_of(Builder *b, const Value *memref);
// Where the type has a static field, the type is believed. An unranked type takes any descriptor.
void bind_descriptor(Builder *b, const Value *memref, const Descriptor *descriptor);

Descriptor descriptor_from_parts(Builder *b, const Type *memref, ValueList parts);
ValueList descriptor_parts(Builder *b, const Type *memref, const Descriptor *descriptor);

// The same buffer and offset, with no dimensions yet.
Descriptor descriptor_at_origin(const Descriptor *source);
void descriptor_append(Descriptor *descriptor, Value *size, Value *stride);
void descriptor_make_row_major(Builder *b, Descriptor *descriptor); // sets strides from sizes

Value *descriptor_rank(Builder *b, const Descriptor *descriptor);
int descriptor_rank_bound(const Descriptor *descriptor); // how many dimensions may be real
Value *descriptor_element_count(Builder *b, const Descriptor *descriptor);
Value *descriptor_first(Builder *b, const Descriptor *descriptor); // the address of element 0
// Lets the runtime find the buffer by its pointer, which is being `stored` or else lent to C.
void descriptor_publish(Builder *b, const Descriptor *descriptor, bool stored);
// The aligned pointer, for use outside any descriptor. Whoever gets it may free the buffer, so the
// runtime is told not to count on owning it: once, ahead of the loops that it is invariant in.
Value *descriptor_expose(Builder *b, const Descriptor *descriptor);

// The handle for a view whose offset, sizes or strides did not come from checked arithmetic on
// another view, and so may reach past the allocation.
Value *descriptor_fit(Builder *b, const Descriptor *view);

// ---- Access

// Faults unless 0 <= index < size.
void check_index(Builder *b, Value *index, Value *size, int dimension);
// Where an element lies, with the allocation's check but none against the shape.
Access descriptor_access(Builder *b, const Descriptor *descriptor, ValueList indices);
// The same, after checking each index.
Access checked_access(Builder *b, const Descriptor *descriptor, ValueList indices);
// Faults unless every element of the view may be accessed.
void check_view(Builder *b, const Descriptor *view, bool write);
// Copies between views whose sizes are known to agree.
void lower_copy(Builder *b, const Descriptor *source, const Descriptor *target);
