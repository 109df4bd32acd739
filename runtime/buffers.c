// `memref.alloc` and `memref.dealloc`.
//
// Every buffer is a block of its own from malloc, because C may free it. Aligned blocks are slow to
// come by, so a shard keeps the small ones that its calls free, by size class, for the next time.
#include "runtime/entry_points.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  MAX_CLASS_BYTES = 64 << 10,
  HUGE_PAGE_BYTES = 2 << 20,
};

typedef struct KeptBuffer {
  struct KeptBuffer *next;
  int room; // for how many more in its class
} KeptBuffer;

// The services' common cases call nothing, and so save no registers.
#define RARE __attribute__((noinline))

// Classes count from 1: each multiple of 64 bytes up to 512, and then four to a doubling.
static int size_class_of(uint64_t bytes) {
  uint64_t last_line = (bytes - (bytes != 0)) / BUFFER_ALIGNMENT;
  if (last_line < 8)
    return last_line + 1;
  int shift = 61 - __builtin_clzll(last_line);
  return 4 * shift + (int)(last_line >> shift) + 1;
}

static size_t size_class_bytes(int size_class) {
  int shift = size_class <= 8 ? 0 : (size_class - 5) / 4;
  return (size_t)(size_class - 4 * shift) * BUFFER_ALIGNMENT << shift;
}

void *buffer_allocate(uint64_t bytes, uint64_t alignment) {
  void *buffer;
  if (alignment < BUFFER_ALIGNMENT)
    alignment = BUFFER_ALIGNMENT;
  if (bytes > HANDLE_RECORD_MASK || posix_memalign(&buffer, alignment, bytes ? bytes : 1))
    return NULL;
  if (bytes >= HUGE_PAGE_BYTES) {
    // Far fewer page faults and TLB misses. It is only advice, so a refusal is no matter.
    uintptr_t into_page = (uintptr_t)buffer % getpagesize();
    madvise((char *)buffer - into_page, bytes + into_page, MADV_HUGEPAGE);
  }
  return buffer;
}

void buffer_drop_pages(void *buffer, size_t bytes) {
  size_t page = getpagesize(), skipped = -(uintptr_t)buffer % page;
  if (bytes > skipped)
    madvise((char *)buffer + skipped, (bytes - skipped) / page * page, MADV_DONTNEED);
}

static void *take_kept(Shard *shard, int size_class) {
  KeptBuffer *buffer = shard->kept[size_class];
  shard->kept[size_class] = buffer->next;
  return buffer;
}

// A class keeps at most 256 KB.
static bool keep(Shard *shard, KeptBuffer *buffer, int size_class) {
  KeptBuffer *next = shard->kept[size_class];
  int room = next ? next->room : 1024 >> size_class / 4;
  if (!size_class || !room)
    return false;
  *buffer = (KeptBuffer){next, room - 1};
  shard->kept[size_class] = buffer;
  return true;
}

void shard_free_kept_buffers(Shard *shard) {
  for (int size_class = 1; size_class < SIZE_CLASSES; size_class++)
    while (shard->kept[size_class])
      free(take_kept(shard, size_class));
}

static int32_t raise_out_of_memory(Call *call, uint64_t bytes) {
  if (bytes == UINT64_MAX)
    return call_raise(call, FAULT_OUT_OF_MEMORY, "the size in bytes does not fit in 64 bits");
  return call_raise(call, FAULT_OUT_OF_MEMORY, "cannot allocate %" PRIu64 " bytes", bytes);
}

static inline int32_t hand_out(Call *call, Record *record, void *buffer, int size_class,
                               int64_t *words, const Site *site) {
  words[1] = record_open(record, ORIGIN_HEAP, buffer, words[0], site);
  record->size_class = size_class;
  record_set_owner(record, call->owner);
  words[0] = (intptr_t)buffer;
  return 0;
}

RARE static int32_t allocate_anew(Call *call, int64_t *words, const Site *site, int size_class) {
  Record *record = call_new_record(call);
  if (!record)
    return raise_out_of_memory(call, words[0]);
  void *buffer = call->shard->kept[size_class] ? take_kept(call->shard, size_class)
                 : size_class ? buffer_allocate(size_class_bytes(size_class), BUFFER_ALIGNMENT)
                              : buffer_allocate(words[0], words[1]);
  if (buffer)
    return hand_out(call, record, buffer, size_class, words, site);
  shard_recycle(call->shard, record);
  return raise_out_of_memory(call, words[0]);
}

int32_t service_allocate(CallContext *context, int64_t *words, const Site *site) {
  Call *call = call_of(context);
  Shard *shard = call->shard;
  uint64_t bytes = words[0], alignment = words[1];
  bool small = bytes <= MAX_CLASS_BYTES && alignment <= BUFFER_ALIGNMENT;
  int size_class = small ? size_class_of(bytes) : 0;
  if (!shard || !shard->kept[size_class] || !shard_has_record(shard))
    return allocate_anew(call, words, site, size_class);
  return hand_out(call, shard_pop_record(shard), take_kept(shard, size_class), size_class, words,
                  site);
}

// ---- Freeing

static int32_t refuse_to_free(Call *call, Handle handle) {
  static const char *const reasons[] = {
      [ORIGIN_STACK] = "the buffer is an alloca, which ends with its scope",
      [ORIGIN_ARGUMENT] = "the buffer is an argument, borrowed from the host",
      [ORIGIN_GLOBAL] = "the buffer is a global",
  };
  if (!handle_is_live(handle))
    return raise_on_dead_handle(call, FAULT_DOUBLE_FREE, handle);
  const Record *record = record_of(handle);
  call_raise(call, FAULT_INVALID_FREE, "%s", reasons[record->origin]);
  fault_note(&call->fault, record->allocated_at, "allocated here");
  return 1;
}

// The buffer is never kept for reuse: foreign code may have put a smaller one at its address.
static void free_published(Heap *heap, Record *record, const Site *site) {
  heap_lock(heap);
  record_close(record, site);
  if (record->was_stored) {
    registry_quarantine(heap, record);
  } else {
    registry_remove(heap, record);
    free(record->allocated);
    heap_restock(heap, record);
  }
  heap_unlock(heap);
}

RARE static int32_t free_known(Call *call, Handle handle, const Site *site) {
  Record *record = record_of(handle);
  if (!handle_is_live(handle) || record->origin != ORIGIN_HEAP)
    return refuse_to_free(call, handle);
  Shard *shard = call_shard(call);
  if (!shard || record_publication(record) != UNPUBLISHED) {
    free_published(call->heap, record, site);
    return 0;
  }
  record_close(record, site);
  if (!keep(shard, record->allocated, record->size_class))
    free(record->allocated);
  shard_recycle(shard, record);
  return 0;
}

RARE static int32_t free_unknown(Call *call, void *allocated, const Site *site) {
  heap_lock(call->heap);
  Handle handle = registry_find(call->heap, allocated);
  heap_unlock(call->heap);
  if (handle != HANDLE_UNKNOWN)
    return free_known(call, handle, site);
  // This also catches 0xdeadbeef, which upstream's code gives as a global's allocated pointer.
  if ((uintptr_t)allocated % sizeof(void *))
    return call_raise(call, FAULT_INVALID_FREE, "address %p did not come from malloc", allocated);
  free(allocated);
  return 0;
}

int32_t service_deallocate(CallContext *context, int64_t *words, const Site *site) {
  Call *call = call_of(context);
  Handle handle = words[1];
  if (handle == HANDLE_UNKNOWN)
    return free_unknown(call, (void *)words[0], site);
  Record *record = record_of(handle);
  Shard *shard = call->shard;
  if (!handle_is_live(handle) || record_publication(record) != UNPUBLISHED || !shard ||
      !shard_has_room(shard) || !keep(shard, record->allocated, record->size_class))
    return free_known(call, handle, site);
  record_close(record, site);
  shard_push_record(shard, record);
  return 0;
}
