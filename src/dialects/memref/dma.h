// DMA on a CPU, for the memref and the affine forms: a transfer is complete once it has started.
#pragma once

#include "lower/lower.h"

// An element of a memref.
typedef struct {
  const Value *memref; // the source program's value
  ValueList indices;   // lowered
} DmaPlace;

// Moves `count` elements. On the side in the lower memory space they lie in chunks of `chunk`
// elements that start `stride` apart; both are NULL for one unbroken run.
typedef struct {
  DmaPlace source, target, tag;
  Value *count, *stride, *chunk;
} DmaTransfer;

void lower_dma_transfer(Builder *b, const DmaTransfer *transfer);

// There is nothing to wait for, so this only checks that the tag exists.
void lower_dma_completion(Builder *b, DmaPlace tag);
