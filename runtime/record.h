// The heap from inside: records, the shards that hand them out, and the table that finds them.
//
// A call that needs memory takes a shard, which nobody else touches until the call ends. So
// allocating and freeing take no lock. The heap's lock guards only the table of published records
// and the common stock of spare ones, from which shards draw in batches.
#pragma once

#include "runtime/call.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum { ORIGIN_HEAP, ORIGIN_STACK, ORIGIN_ARGUMENT, ORIGIN_GLOBAL } Origin;

// How far a record's pointer has travelled.
typedef enum {
  UNPUBLISHED, // not in the table
  STORED,      // to memory, from where the program may load it
  LENT,        // to foreign code, which may have freed it since
} Publication;

typedef struct Record {
  _Alignas(64) Extent extent;
  Handle handle; // the latest one, which outlasts the allocation until the record is used again
  void *allocated;
  _Atomic uint64_t owner; // the call whose fault frees the buffer, or 0
  uint8_t origin;
  _Atomic uint8_t publication; // changed under the heap's lock
  uint8_t size_class;          // of a buffer that a shard may keep for reuse, else 0
  bool was_stored;
  const Site *allocated_at, *freed_at;
  struct Record *next;      // in the stock, the quarantine, or a call's allocas or loans
  struct Record *in_bucket; // the next in the table's chain
  char *previous_top;       // of an alloca: the top of the stack before it
} Record;

enum { BUFFER_ALIGNMENT = 64, SIZE_CLASSES = 37, SPARE_RECORDS = 128 };

typedef struct {
  struct Chunk *first, *current;
  char *top;
  Record *newest;
  int64_t depth;
} AllocaStack;

typedef struct Shard {
  _Alignas(64) atomic_bool taken;
  struct Shard *next;
  Heap *heap;
  uint64_t last_owner;
  Record *loans;
  AllocaStack stack;
  // A queue, so that a dead record can tell its story for a while before it is used again.
  unsigned spare_head, spare_tail;
  Record *spare[SPARE_RECORDS];
  struct KeptBuffer *kept[SIZE_CLASSES];
} Shard;

typedef struct {
  Record **buckets;
  size_t bucket_count, count;
  Record *oldest, *newest; // the quarantine
  size_t quarantined_bytes;
} Registry;

struct Heap {
  uint64_t serial; // tells it from an earlier heap at the same address
  _Atomic(Shard *) shards;
  pthread_mutex_t lock;
  uint64_t shard_count;
  struct Slab *slabs;
  Record *stock;
  Registry registry;
  Record shared_loan; // stands for several loans of one address: allows any access, and no free
};

// ---- Records (heap.c)

static inline Record *record_of(Handle handle) {
  return (Record *)(handle & HANDLE_RECORD_MASK);
}

static inline bool handle_is_live(Handle handle) {
  return (handle & ~HANDLE_OVERHANGS) == record_of(handle)->extent.read_key;
}

static inline bool record_is_live(const Record *record) {
  return record->extent.read_key != 0;
}

static inline size_t record_bytes(const Record *record) {
  return record->extent.end - record->extent.begin;
}

static inline Publication record_publication(const Record *record) {
  return atomic_load_explicit(&record->publication, memory_order_relaxed);
}

static inline void record_set_owner(Record *record, uint64_t owner) {
  atomic_store_explicit(&record->owner, owner, memory_order_relaxed);
}

#define GENERATION_STEP ((Handle)1 << 48)

// One more generation would wrap around, and bring old handles back to life.
static inline bool record_is_worn_out(const Record *record) {
  return record->handle + GENERATION_STEP < GENERATION_STEP;
}

// Starts the record's next generation, as a writable allocation.
static inline Handle record_open(Record *record, Origin origin, void *begin, size_t bytes,
                                 const Site *site) {
  Handle handle = record->handle += GENERATION_STEP;
  record->extent = (Extent){handle, handle, (uintptr_t)begin, (uintptr_t)begin + bytes};
  record->allocated = begin;
  record->origin = origin;
  record->size_class = 0;
  record->was_stored = false;
  record->allocated_at = site;
  return handle;
}

static inline void record_close(Record *record, const Site *site) {
  record->extent.read_key = record->extent.write_key = 0;
  record->freed_at = site;
  record_set_owner(record, 0);
}

// Returns a closed record to the stock. The heap must be locked.
void heap_restock(Heap *heap, Record *record);
// Frees what a call that faulted left behind.
void heap_free_owned(Heap *heap, uint64_t owner);

// ---- Shards (heap.c)

enum { RESTING_RECORDS = 16 }; // the least that wait in a shard's queue

Shard *call_take_shard(Call *call); // NULL if out of memory
bool shard_refill(Shard *shard);
void shard_spill(Shard *shard);

static inline Shard *call_shard(Call *call) {
  return call->shard ? call->shard : call_take_shard(call);
}

static inline bool shard_has_record(const Shard *shard) {
  return shard->spare_tail - shard->spare_head > RESTING_RECORDS;
}

static inline bool shard_has_room(const Shard *shard) {
  return shard->spare_tail - shard->spare_head < SPARE_RECORDS;
}

static inline Record *shard_pop_record(Shard *shard) {
  return shard->spare[shard->spare_head++ % SPARE_RECORDS];
}

static inline void shard_push_record(Shard *shard, Record *record) {
  if (!record_is_worn_out(record))
    shard->spare[shard->spare_tail++ % SPARE_RECORDS] = record;
}

// A closed record from the call's shard, which it takes if need be. NULL if out of memory.
static inline Record *call_new_record(Call *call) {
  Shard *shard = call_shard(call);
  return shard && (shard_has_record(shard) || shard_refill(shard)) ? shard_pop_record(shard) : NULL;
}

static inline void shard_recycle(Shard *shard, Record *record) {
  if (!shard_has_room(shard))
    shard_spill(shard);
  shard_push_record(shard, record);
}

// ---- Buffers (buffers.c)

// Memory that `free` accepts, aligned to BUFFER_ALIGNMENT at least. NULL if there is none.
void *buffer_allocate(uint64_t bytes, uint64_t alignment);
// Gives the system back the pages inside a buffer, which keeps its address.
void buffer_drop_pages(void *buffer, size_t bytes);
void shard_free_kept_buffers(Shard *shard);

// ---- The alloca stack (stack.c)

// Ends every alloca, and keeps only the first chunk.
void shard_reset_stack(Shard *shard);

// ---- The table of published records (registry.c). The heap must be locked.

// The handle of what was published at `allocated`, which may be dead; or HANDLE_UNKNOWN.
Handle registry_find(Heap *heap, const void *allocated);
// Does nothing for a record that is not in the table.
void registry_remove(Heap *heap, Record *record);
// Takes over a closed record and its buffer, and frees both in time.
void registry_quarantine(Heap *heap, Record *record);
void registry_destroy(Heap *heap);

// Locks the heap, and removes the record.
void registry_withdraw(Heap *heap, Record *record);

// ---- Faults (checks.c)

// Starts a fault on a dead handle, with notes on its life if its record remembers.
int32_t raise_on_dead_handle(Call *call, FaultKind kind, Handle handle);
