// Heaps, their records and their shards.
//
// Records come in slabs that last as long as the heap, so a stale handle always points at a record,
// if only at a later generation of it.
#include "runtime/record.h"

#include <stdlib.h>

enum { SLAB_RECORDS = 63, BATCH_RECORDS = 32, OWNER_BITS_OF_A_SHARD = 44 };

typedef struct Slab {
  struct Slab *next;
  Record records[SLAB_RECORDS];
} Slab;

// ---- The stock. The heap is locked.

void heap_restock(Heap *heap, Record *record) {
  if (record_is_worn_out(record))
    return;
  record->next = heap->stock;
  heap->stock = record;
}

static bool add_slab(Heap *heap) {
  Slab *slab = aligned_alloc(_Alignof(Slab), sizeof *slab);
  if (!slab)
    return false;
  *slab = (Slab){.next = heap->slabs};
  heap->slabs = slab;
  for (int i = SLAB_RECORDS; i-- > 0;) {
    slab->records[i].handle = (Handle)&slab->records[i];
    heap_restock(heap, &slab->records[i]);
  }
  return true;
}

static Record *take_from_stock(Heap *heap) {
  if (!heap->stock && !add_slab(heap))
    return NULL;
  Record *record = heap->stock;
  heap->stock = record->next;
  return record;
}

static void discard(Heap *heap, Record *record) {
  registry_remove(heap, record);
  record_close(record, NULL);
  heap_restock(heap, record);
}

// ---- Shards

bool shard_refill(Shard *shard) {
  heap_lock(shard->heap);
  for (int i = 0; i < BATCH_RECORDS; i++) {
    Record *record = take_from_stock(shard->heap);
    if (record)
      shard->spare[--shard->spare_head % SPARE_RECORDS] = record;
  }
  heap_unlock(shard->heap);
  return shard->spare_head != shard->spare_tail;
}

void shard_spill(Shard *shard) {
  heap_lock(shard->heap);
  for (int i = 0; i < BATCH_RECORDS; i++)
    heap_restock(shard->heap, shard->spare[shard->spare_head++ % SPARE_RECORDS]);
  heap_unlock(shard->heap);
}

static bool try_to_take(Shard *shard) {
  return !atomic_load_explicit(&shard->taken, memory_order_relaxed) &&
         !atomic_exchange_explicit(&shard->taken, true, memory_order_acquire);
}

static Shard *take_any_shard(Heap *heap) {
  for (Shard *shard = heap->shards; shard; shard = shard->next)
    if (try_to_take(shard))
      return shard;

  Shard *shard = aligned_alloc(_Alignof(Shard), sizeof *shard);
  if (!shard)
    return NULL;
  heap_lock(heap);
  *shard = (Shard){.taken = true,
                   .next = heap->shards,
                   .heap = heap,
                   .last_owner = heap->shard_count++ << OWNER_BITS_OF_A_SHARD};
  heap->shards = shard;
  heap_unlock(heap);
  return shard;
}

Shard *call_take_shard(Call *call) {
  // A thread goes back to the shard that is in its cache, and that other threads are not trying.
  static _Thread_local struct {
    uint64_t heap_serial;
    Shard *shard;
  } last;

  Shard *shard = last.shard;
  if (last.heap_serial != call->heap->serial || !try_to_take(shard)) {
    if (!(shard = take_any_shard(call->heap)))
      return NULL;
    last.heap_serial = call->heap->serial;
    last.shard = shard;
  }
  if (!call->owner)
    call->owner = ++shard->last_owner;
  return call->shard = shard;
}

// ---- Heaps

void heap_lock(Heap *heap) {
  pthread_mutex_lock(&heap->lock);
}

void heap_unlock(Heap *heap) {
  pthread_mutex_unlock(&heap->lock);
}

Heap *heap_create(void) {
  static _Atomic uint64_t heaps_created;
  Heap *heap = aligned_alloc(_Alignof(Heap), sizeof *heap);
  if (!heap)
    return NULL;
  *heap = (Heap){.serial = ++heaps_created,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .shared_loan.handle = (Handle)&heap->shared_loan};
  record_open(&heap->shared_loan, ORIGIN_ARGUMENT, NULL, SIZE_MAX, NULL);
  return heap;
}

static bool is_live_buffer(const Record *record) {
  return record_is_live(record) && record->origin == ORIGIN_HEAP;
}

void heap_destroy(Heap *heap) {
  if (!heap)
    return;
  registry_destroy(heap);
  for (Shard *shard = heap->shards, *next; shard; shard = next) {
    next = shard->next;
    shard_free_kept_buffers(shard);
    free(shard->stack.first);
    free(shard);
  }
  for (Slab *slab = heap->slabs, *next; slab; slab = next) {
    next = slab->next;
    for (Record *record = slab->records; record < slab->records + SLAB_RECORDS; record++)
      if (is_live_buffer(record) && record_publication(record) == UNPUBLISHED)
        free(record->allocated);
    free(slab);
  }
  pthread_mutex_destroy(&heap->lock);
  free(heap);
}

// Faults are rare, so they pay for a search, and allocations are spared a list.
void heap_free_owned(Heap *heap, uint64_t owner) {
  heap_lock(heap);
  for (Slab *slab = heap->slabs; slab; slab = slab->next)
    for (Record *record = slab->records; record < slab->records + SLAB_RECORDS; record++)
      if (atomic_load_explicit(&record->owner, memory_order_relaxed) == owner) {
        free(record->allocated);
        discard(heap, record);
      }
  heap_unlock(heap);
}

void heap_visit_live(Heap *heap, void (*visit)(void *state, const Site *site, size_t bytes),
                     void *state) {
  heap_lock(heap);
  for (Slab *slab = heap->slabs; slab; slab = slab->next)
    for (Record *record = slab->records; record < slab->records + SLAB_RECORDS; record++)
      if (is_live_buffer(record))
        visit(state, record->allocated_at, record_bytes(record));
  heap_unlock(heap);
}

// ---- Records for the host's memory

static Record *open_from_stock(Heap *heap, Origin origin, void *begin, size_t bytes) {
  heap_lock(heap);
  Record *record = take_from_stock(heap);
  if (record)
    record_open(record, origin, begin, bytes, NULL);
  heap_unlock(heap);
  return record;
}

static Handle lend(Record *record, bool read_only) {
  if (read_only)
    record->extent.write_key = 0;
  return record->handle;
}

Handle heap_borrow(Heap *heap, Lender lender, void *begin, size_t bytes, bool read_only) {
  Origin origin = lender == BORROWED_GLOBAL ? ORIGIN_GLOBAL : ORIGIN_ARGUMENT;
  Record *record = open_from_stock(heap, origin, begin, bytes);
  return record ? lend(record, read_only) : HANDLE_UNKNOWN;
}

Handle call_borrow(Call *call, void *begin, size_t bytes, bool read_only) {
  Record *record = call_new_record(call);
  if (!record)
    return HANDLE_UNKNOWN;
  record_open(record, ORIGIN_ARGUMENT, begin, bytes, NULL);
  record->next = call->shard->loans;
  call->shard->loans = record;
  return lend(record, read_only);
}

Handle heap_adopt(Heap *heap, void *allocated, void *begin, size_t bytes) {
  Record *record = open_from_stock(heap, ORIGIN_HEAP, begin, bytes);
  if (!record)
    return HANDLE_UNKNOWN;
  record->allocated = allocated;
  Call *call = call_current();
  if (call && call->heap == heap && call_shard(call))
    record_set_owner(record, call->owner);
  return record->handle;
}

void heap_forget(Heap *heap, Handle handle) {
  Holder holder = heap_holder(handle);
  if (holder != HELD_BORROWED && holder != HELD_BY_PROGRAM)
    return;
  heap_lock(heap);
  discard(heap, record_of(handle));
  heap_unlock(heap);
}

bool heap_surrender(Heap *heap, Handle handle) {
  if (heap_holder(handle) != HELD_BY_PROGRAM || record_of(handle)->was_stored)
    return false;
  heap_forget(heap, handle);
  return true;
}

Holder heap_holder(Handle handle) {
  if (handle == HANDLE_UNKNOWN)
    return HELD_UNKNOWN;
  if (!handle_is_live(handle))
    return HELD_DEAD;
  Origin origin = record_of(handle)->origin;
  return origin == ORIGIN_HEAP    ? HELD_BY_PROGRAM
         : origin == ORIGIN_STACK ? HELD_ON_STACK
                                  : HELD_BORROWED;
}
