// The table from an allocated pointer to its record, for descriptors that pass through memory or
// through C. Only what is published enters it, so most programs never pay for it.
//
// An address is a weak name, since malloc gives it out again, and a valid program must never be
// blamed for an earlier tenant. Hence three rules:
//   - A dead record stays only while nobody else can get its address: a freed buffer is held back
//     in a quarantine of bounded size, and an alloca's address belongs to its shard.
//   - A buffer that was lent to C may have been freed and replaced. It is found again only in order
//     to free it, until the program vouches for it by storing it.
//   - Where several live records share an address, none of their extents is believed.
#include "runtime/entry_points.h"
#include "runtime/record.h"

#include <malloc.h>
#include <stdlib.h>

enum { FIRST_BUCKET_COUNT = 64, QUARANTINE_BYTES = 4 << 20 };

static Record **bucket_of(const Registry *registry, const void *allocated) {
  uint64_t hash = (uintptr_t)allocated * UINT64_C(0x9e3779b97f4a7c15) >> 32;
  return &registry->buckets[hash & (registry->bucket_count - 1)];
}

static void link_into_bucket(Registry *registry, Record *record) {
  Record **bucket = bucket_of(registry, record->allocated);
  record->in_bucket = *bucket;
  *bucket = record;
}

// If memory is short, the chains just get longer.
static void grow(Registry *registry) {
  Registry old = *registry;
  size_t count = old.bucket_count ? 2 * old.bucket_count : FIRST_BUCKET_COUNT;
  Record **buckets = calloc(count, sizeof *buckets);
  if (!buckets)
    return;
  registry->buckets = buckets;
  registry->bucket_count = count;
  for (size_t i = 0; i < old.bucket_count; i++)
    for (Record *record = old.buckets[i], *next; record; record = next) {
      next = record->in_bucket;
      link_into_bucket(registry, record);
    }
  free(old.buckets);
}

static void set_publication(Record *record, Publication publication) {
  atomic_store_explicit(&record->publication, publication, memory_order_relaxed);
}

void registry_remove(Heap *heap, Record *record) {
  if (record_publication(record) == UNPUBLISHED)
    return;
  Record **link = bucket_of(&heap->registry, record->allocated);
  while (*link != record)
    link = &(*link)->in_bucket;
  *link = record->in_bucket;
  heap->registry.count--;
  set_publication(record, UNPUBLISHED);
}

void registry_withdraw(Heap *heap, Record *record) {
  heap_lock(heap);
  registry_remove(heap, record);
  heap_unlock(heap);
}

// Removes what a newcomer at the same address proves to be gone: an alloca that has ended, or a
// buffer that C freed.
static void evict_earlier_tenants(Heap *heap, const Record *newcomer) {
  for (Record *record = *bucket_of(&heap->registry, newcomer->allocated), *next; record;
       record = next) {
    next = record->in_bucket;
    if (record->allocated != newcomer->allocated)
      continue;
    bool live = record_is_live(record);
    bool ended = record->origin == ORIGIN_STACK && !live;
    bool replaced = record->origin == ORIGIN_HEAP && live && newcomer->origin == ORIGIN_HEAP;
    if (ended || replaced) {
      registry_remove(heap, record);
      record_close(record, NULL);
      heap_restock(heap, record);
    }
  }
}

static bool insert(Heap *heap, Record *record) {
  Registry *registry = &heap->registry;
  if (registry->count >= registry->bucket_count)
    grow(registry);
  if (!registry->buckets)
    return false;
  evict_earlier_tenants(heap, record);
  link_into_bucket(registry, record);
  registry->count++;
  return true;
}

Handle registry_find(Heap *heap, const void *allocated) {
  if (!heap->registry.buckets)
    return HANDLE_UNKNOWN;
  Handle found = HANDLE_UNKNOWN;
  for (Record *record = *bucket_of(&heap->registry, allocated); record; record = record->in_bucket)
    if (record->allocated == allocated) {
      if (found != HANDLE_UNKNOWN)
        return heap->shared_loan.handle;
      found = record->handle;
    }
  return found;
}

// ---- The quarantine

static size_t quarantine_cost(const Record *record) {
  return sizeof *record + malloc_usable_size(record->allocated);
}

static void release_oldest(Heap *heap) {
  Record *record = heap->registry.oldest;
  heap->registry.oldest = record->next;
  heap->registry.quarantined_bytes -= quarantine_cost(record);
  registry_remove(heap, record);
  free(record->allocated);
  heap_restock(heap, record);
}

// The newest stays whatever its size, so the plainest use after free is always caught.
void registry_quarantine(Heap *heap, Record *record) {
  Registry *registry = &heap->registry;
  registry->quarantined_bytes += quarantine_cost(record);
  while (registry->oldest && registry->quarantined_bytes > QUARANTINE_BYTES)
    release_oldest(heap);
  if (registry->quarantined_bytes > QUARANTINE_BYTES)
    buffer_drop_pages(record->allocated, malloc_usable_size(record->allocated));
  record->next = NULL;
  *(registry->oldest ? &registry->newest->next : &registry->oldest) = record;
  registry->newest = record;
}

void registry_destroy(Heap *heap) {
  while (heap->registry.oldest)
    release_oldest(heap);
  free(heap->registry.buckets);
}

// ---- The services

int32_t service_publish(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  Heap *heap = call_of(context)->heap;
  Handle handle = words[1];
  Publication publication = words[2] ? STORED : LENT;
  if (handle == HANDLE_UNKNOWN || !handle_is_live(handle))
    return 0;
  Record *record = record_of(handle);
  if (record_publication(record) == publication || record == &heap->shared_loan)
    return 0;

  heap_lock(heap);
  bool listed = record_publication(record) != UNPUBLISHED || insert(heap, record);
  if (listed) {
    set_publication(record, publication);
    record_set_owner(record, 0);
    record->was_stored |= publication == STORED;
  }
  heap_unlock(heap);
  return listed ? 0 : call_raise(call_of(context), FAULT_OUT_OF_MEMORY, "cannot track a buffer");
}

// One that the program can still reach is only lent.
int32_t service_surrender(CallContext *context, int64_t *words, const Site *site) {
  if (heap_holder(words[1]) != HELD_BY_PROGRAM || heap_surrender(call_of(context)->heap, words[1]))
    return 0;
  return service_publish(context, (int64_t[]){words[0], words[1], false}, site);
}

static bool is_believable(const Record *record, bool stored) {
  if (record->origin == ORIGIN_HEAP)
    return !record_is_live(record) || record_publication(record) == STORED;
  // A bare pointer may well come from a later alloca at the same address, which was not published.
  return record_is_live(record) || stored;
}

int32_t service_find(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  Heap *heap = call_of(context)->heap;
  heap_lock(heap);
  Handle handle = registry_find(heap, (void *)words[0]);
  if (handle != HANDLE_UNKNOWN && !is_believable(record_of(handle), words[1]))
    handle = HANDLE_UNKNOWN;
  heap_unlock(heap);
  words[0] = handle;
  return 0;
}
