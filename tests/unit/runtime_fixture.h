// A heap and a call for the runtime's tests, and its services as plain functions.
#pragma once

#include "runtime/call.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static Heap *heap;
static Call call;

static inline void open_call(void) {
  heap = heap_create();
  call_begin(&call, heap, 1);
}

static inline void close_call(void) {
  call_end(&call);
  heap_destroy(heap);
}

static inline void next_call(int threads) {
  call_end(&call);
  call_begin(&call, heap, threads);
}

static const Site allocation_site = {"t.mlir", 2, 3, "  %m = alloc", 12};
static const Site release_site = {"t.mlir", 3, 3, "  dealloc %m", 12};
static const Site access_site = {"t.mlir", 4, 3, "  load %m", 9};

typedef struct {
  char *data;
  Handle handle;
} Buffer;

static inline int32_t serve(Call *on, Service service, int64_t *words, const Site *site) {
  return on->context.runtime->services[service](&on->context, words, site);
}

// No data after a fault.
static inline Buffer obtain(Call *on, Service service, int64_t bytes, int64_t alignment) {
  int64_t words[] = {bytes, alignment};
  if (serve(on, service, words, &allocation_site))
    return (Buffer){0};
  return (Buffer){(char *)words[0], words[1]};
}

static inline Buffer allocate(int64_t bytes) {
  return obtain(&call, SERVICE_ALLOCATE, bytes, 0);
}

static inline int32_t deallocate_on(Call *on, Buffer buffer) {
  return serve(on, SERVICE_DEALLOCATE, (int64_t[]){(intptr_t)buffer.data, buffer.handle},
               &release_site);
}

static inline int32_t deallocate(Buffer buffer) {
  return deallocate_on(&call, buffer);
}

static inline int32_t touch(Buffer buffer, int64_t offset, int64_t bytes, bool write) {
  return call.context.runtime->check_access(&call.context, &access_site, buffer.handle,
                                            (uintptr_t)buffer.data + offset, bytes, write);
}

static inline void count_buffer(void *count, const Site *site, size_t bytes) {
  (void)site, (void)bytes;
  ++*(int *)count;
}

static inline int live_buffers(void) {
  int count = 0;
  heap_visit_live(heap, count_buffer, &count);
  return count;
}

static inline void expect_fault(const char *message) {
  cr_assert(call.context.faulted);
  cr_assert_str_eq(fault_message(&call.fault), message);
}

static inline void expect_rendering(const char *expected) {
  char *text = fault_render(&call.fault);
  cr_expect_str_eq(text, expected);
  free(text);
}

// From 0 to `bound` - 1, the same on every run.
static inline int64_t random_below(int64_t bound) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 33) % bound;
}
