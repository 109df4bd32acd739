// A call's stack of allocas.
//
// It is not the thread's stack, so an alloca may be of any size, and evaluated and compiled code
// share it. Memory is a chain of chunks that stay for the rest of the call once they are there.
// Each alloca has a record, which ends with its scope, so a view that outlives it is caught.
#include "runtime/entry_points.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  FIRST_CHUNK_BYTES = 64 << 10,
  USUAL_CHUNK_BYTES = 1 << 20,
  MAX_ALLOCAS = 1 << 20,
  MAX_STACK_BYTES = 1 << 30, // besides the largest chunk
};

typedef struct Chunk {
  struct Chunk *previous, *next;
  char *end;
  uint64_t total_bytes, largest_bytes; // of this chunk and those before it
  _Alignas(BUFFER_ALIGNMENT) char data[];
} Chunk;

static void free_chunks_after(Chunk *chunk) {
  for (Chunk *later = chunk->next, *next; later; later = next) {
    next = later->next;
    free(later);
  }
  chunk->next = NULL;
}

static Chunk *new_chunk(Chunk *previous, uint64_t bytes) {
  uint64_t total = bytes + (previous ? previous->total_bytes : 0);
  uint64_t largest = previous && previous->largest_bytes > bytes ? previous->largest_bytes : bytes;
  if (total - largest > MAX_STACK_BYTES)
    return NULL;
  Chunk *chunk = buffer_allocate(sizeof *chunk + bytes, _Alignof(Chunk));
  if (chunk)
    *chunk = (Chunk){previous, NULL, chunk->data + bytes, total, largest};
  return chunk;
}

// Moves the top to the start of a later chunk, with room for `bytes`.
static bool advance(AllocaStack *stack, uint64_t bytes) {
  Chunk *chunk = stack->current;
  if (!chunk->next || (uint64_t)(chunk->next->end - chunk->next->data) < bytes) {
    free_chunks_after(chunk);
    if (!(chunk->next = new_chunk(chunk, bytes < USUAL_CHUNK_BYTES ? USUAL_CHUNK_BYTES : bytes)))
      return false;
  }
  stack->current = chunk->next;
  stack->top = stack->current->data;
  return true;
}

static bool start(AllocaStack *stack) {
  if (!(stack->first = stack->current = new_chunk(NULL, FIRST_CHUNK_BYTES)))
    return false;
  stack->top = stack->first->data;
  return true;
}

// An empty alloca takes a byte, so that each has an address of its own.
static char *push_bytes(AllocaStack *stack, uint64_t bytes, uint64_t alignment) {
  if ((bytes | alignment) > HANDLE_RECORD_MASK)
    return NULL;
  bytes += bytes == 0;
  if (bytes + alignment > (uint64_t)(stack->current->end - stack->top) &&
      !advance(stack, bytes + alignment))
    return NULL;
  char *begin = stack->top + (-(uintptr_t)stack->top & (alignment - 1));
  stack->top = begin + bytes;
  return begin;
}

static int32_t raise_no_room(Call *call, uint64_t bytes) {
  if (bytes == UINT64_MAX)
    return call_raise(call, FAULT_STACK_OVERFLOW, "the size in bytes does not fit in 64 bits");
  return call_raise(call, FAULT_STACK_OVERFLOW,
                    "no room for an alloca of %" PRIu64 " bytes, with %" PRId64 " others in scope",
                    bytes, call->shard ? call->shard->stack.depth : 0);
}

int32_t service_stack_allocate(CallContext *context, int64_t *words, const Site *site) {
  Call *call = call_of(context);
  uint64_t bytes = words[0], alignment = words[1] < BUFFER_ALIGNMENT ? BUFFER_ALIGNMENT : words[1];
  Record *record = call_new_record(call);
  if (!record)
    return raise_no_room(call, bytes);

  AllocaStack *stack = &call->shard->stack;
  bool ready = stack->depth < MAX_ALLOCAS && (stack->first || start(stack));
  record->previous_top = stack->top;
  char *begin = ready ? push_bytes(stack, bytes, alignment) : NULL;
  if (!begin) {
    shard_recycle(call->shard, record);
    return raise_no_room(call, bytes);
  }
  record->next = stack->newest;
  stack->newest = record;
  stack->depth++;
  words[0] = (intptr_t)begin;
  words[1] = record_open(record, ORIGIN_STACK, begin, bytes, site);
  return 0;
}

// One that was stored stays in the table, dead, for a descriptor that outlives it to find. That is
// safe only in the first chunk, whose addresses never go back to malloc.
static void end_published(Shard *shard, Record *record) {
  Heap *heap = shard->heap;
  heap_lock(heap);
  record_close(record, NULL);
  if (!record->was_stored || shard->stack.current != shard->stack.first) {
    registry_remove(heap, record);
    heap_restock(heap, record);
  }
  heap_unlock(heap);
}

static void pop(Shard *shard) {
  AllocaStack *stack = &shard->stack;
  Record *record = stack->newest;
  stack->newest = record->next;
  stack->top = record->previous_top;
  stack->depth--;
  if (record_publication(record) == UNPUBLISHED) {
    record_close(record, NULL);
    shard_recycle(shard, record);
  } else {
    end_published(shard, record);
  }
  uintptr_t top = (uintptr_t)stack->top;
  if (top < (uintptr_t)stack->current->data || top > (uintptr_t)stack->current->end)
    stack->current = stack->current->previous;
}

int32_t service_stack_mark(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  const Shard *shard = call_of(context)->shard;
  words[0] = shard ? shard->stack.depth : 0;
  return 0;
}

int32_t service_stack_release(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  Shard *shard = call_of(context)->shard;
  while (shard && shard->stack.newest && shard->stack.depth > words[0])
    pop(shard);
  return 0;
}

void shard_reset_stack(Shard *shard) {
  while (shard->stack.newest)
    pop(shard);
  if (shard->stack.first)
    free_chunks_after(shard->stack.first);
}
