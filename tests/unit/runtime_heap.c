// Buffers, allocas and loans, and finding them again by pointer.
#include "tests/unit/runtime_fixture.h"

#include <malloc.h>
#include <pthread.h>

TestSuite(heap, .init = open_call, .fini = close_call);

static void publish(Buffer buffer, bool stored) {
  int64_t words[] = {(intptr_t)buffer.data, buffer.handle, stored};
  cr_assert_eq(serve(&call, SERVICE_PUBLISH, words, NULL), 0);
}

static Buffer find(void *data, bool stored) {
  int64_t words[] = {(intptr_t)data, stored};
  serve(&call, SERVICE_FIND, words, NULL);
  return (Buffer){data, words[0]};
}

static Buffer push(int64_t bytes) {
  return obtain(&call, SERVICE_STACK_ALLOCATE, bytes, 0);
}

static int64_t mark(void) {
  int64_t word;
  serve(&call, SERVICE_STACK_MARK, &word, NULL);
  return word;
}

static void release(int64_t word) {
  serve(&call, SERVICE_STACK_RELEASE, &word, NULL);
}

Test(heap, a_buffer_of_any_size_is_an_aligned_block_from_malloc) {
  for (int64_t bytes = 0; bytes < 5 << 20; bytes += 1 + bytes / 50) {
    Buffer buffer = allocate(bytes);
    cr_assert((uintptr_t)buffer.data % 64 == 0 &&
              (int64_t)malloc_usable_size(buffer.data) >= bytes);
    cr_assert(handle_allows(buffer.handle, true) && !deallocate(buffer));
  }
}

Test(heap, a_larger_alignment_is_kept) {
  cr_assert_eq((uintptr_t)obtain(&call, SERVICE_ALLOCATE, 8, 4096).data % 4096, 0);
  cr_assert_eq((uintptr_t)obtain(&call, SERVICE_STACK_ALLOCATE, 8, 1 << 17).data % (1 << 17), 0);
}

Test(heap, an_absurd_size_is_out_of_memory) {
  allocate(INT64_C(1) << 60);
  expect_fault("out of memory: cannot allocate 1152921504606846976 bytes");
}

Test(heap, a_use_after_free_shows_the_life_of_the_buffer) {
  Buffer buffer = allocate(16);
  deallocate(buffer);
  allocate(16);
  cr_assert(touch(buffer, 0, 4, false));
  expect_rendering("t.mlir:4:3: error: use after free: the buffer of 16 bytes was freed earlier\n"
                   "  load %m\n  ^\n"
                   "t.mlir:3:3: note: freed here\n  dealloc %m\n  ^\n"
                   "t.mlir:2:3: note: allocated here\n  %m = alloc\n  ^\n");
}

Test(heap, a_second_free_faults) {
  Buffer buffer = allocate(16);
  deallocate(buffer);
  cr_assert(deallocate(buffer));
  cr_assert_eq(call.fault.kind, FAULT_DOUBLE_FREE);
}

Test(heap, a_dead_handle_never_comes_back_to_life) {
  Buffer dead = allocate(8);
  deallocate(dead);
  bool revived = false;
  for (int i = 0; i < 5000000; i++) { // enough to wear out every record in use
    Buffer buffer = allocate(8);
    revived |= handle_allows(dead.handle, false) || !handle_allows(buffer.handle, false);
    deallocate(buffer);
  }
  cr_assert_not(revived);
}

Test(heap, only_a_buffer_from_the_heap_may_be_freed) {
  char memory[8];
  cr_assert(deallocate((Buffer){memory, heap_borrow(heap, BORROWED_GLOBAL, memory, 8, false)}));
  expect_fault("invalid free: the buffer is a global");
  next_call(1);
  cr_assert(deallocate((Buffer){memory, call_borrow(&call, memory, 8, false)}));
  expect_fault("invalid free: the buffer is an argument, borrowed from the host");
  next_call(1);
  cr_assert(deallocate(push(8)));
  expect_fault("invalid free: the buffer is an alloca, which ends with its scope");
}

Test(heap, an_access_is_judged_by_its_address) {
  Buffer buffer = allocate(16);
  buffer.handle |= HANDLE_OVERHANGS;
  cr_assert_eq(touch(buffer, 12, 4, true), 0);
  cr_assert(touch(buffer, -4, 4, false));
  expect_fault("out of bounds: read of 4 bytes at offset -4 in an allocation of 16 bytes");
}

Test(heap, a_view_is_judged_by_its_whole_span) {
  Buffer buffer = allocate(24);
  int64_t words[] = {(intptr_t)buffer.data + 12, buffer.handle, 0, 4, 2, 2, -3, 3, 1};
  cr_assert_eq(serve(&call, SERVICE_CHECK_VIEW, words, NULL), 0);
  words[7] = 4;
  cr_assert(serve(&call, SERVICE_CHECK_VIEW, words, NULL));
  expect_fault("out of bounds: the view spans 28 bytes at offset 0 in an allocation of 24 bytes");
}

Test(heap, a_constant_may_be_read_but_not_written) {
  char memory[8];
  Buffer constant = {memory, heap_borrow(heap, BORROWED_GLOBAL, memory, 8, true)};
  cr_assert_eq(touch(constant, 0, 8, false), 0);
  cr_assert(touch(constant, 0, 8, true));
  expect_fault("read-only: write to a constant global");
}

Test(heap, a_loan_ends_with_its_call) {
  char memory[8];
  Buffer loan = {memory, call_borrow(&call, memory, 8, false)};
  publish(loan, true);
  cr_assert_eq(heap_holder(loan.handle), HELD_BORROWED);
  next_call(1);
  cr_assert_eq(heap_holder(loan.handle), HELD_DEAD);
  cr_assert_eq(find(memory, true).handle, HANDLE_UNKNOWN);
}

Test(heap, a_fault_frees_only_what_its_call_allocated_and_kept_to_itself) {
  Buffer earlier = allocate(8);
  next_call(1);
  Buffer kept = allocate(8), stored = allocate(8);
  void *given = malloc(8);
  Handle adopted = heap_adopt(heap, given, given, 8);
  publish(stored, true);
  call_raise(&call, FAULT_HOST, "stop");
  next_call(1);
  cr_assert(heap_holder(kept.handle) == HELD_DEAD && heap_holder(adopted) == HELD_DEAD);
  cr_assert_eq(live_buffers(), 2);
  cr_assert(!deallocate(earlier) && !deallocate(stored));
}

Test(heap, a_forgotten_buffer_is_the_hosts) {
  Buffer buffer = allocate(8);
  heap_forget(heap, buffer.handle);
  cr_assert_eq(live_buffers(), 0);
  free(buffer.data);
}

Test(heap, stored_buffers_are_found_by_pointer) {
  enum { COUNT = 1000 };
  Buffer buffers[COUNT];
  for (int i = 0; i < COUNT; i++)
    publish(buffers[i] = allocate(8), true);
  for (int i = 0; i < COUNT; i++) {
    cr_assert_eq(find(buffers[i].data, true).handle, buffers[i].handle);
    deallocate(buffers[i]);
  }
}

Test(heap, a_stored_buffer_of_any_size_is_still_found_once_freed) {
  for (int64_t bytes = 8; bytes <= 32 << 20; bytes *= 4) {
    Buffer buffer = allocate(bytes);
    publish(buffer, true);
    deallocate(buffer);
    cr_assert_eq(heap_holder(find(buffer.data, true).handle), HELD_DEAD);
  }
}

Test(heap, a_buffer_that_c_may_have_replaced_is_not_believed_but_can_be_freed) {
  Buffer buffer = allocate(8);
  publish(buffer, false);
  Buffer returned = find(buffer.data, false);
  cr_assert_eq(returned.handle, HANDLE_UNKNOWN);
  cr_assert_eq(deallocate(returned), 0);
  cr_assert_eq(live_buffers(), 0);
}

Test(heap, a_new_buffer_displaces_one_that_c_freed_at_its_address) {
  Buffer first = allocate(8);
  publish(first, false);
  Buffer second = {first.data, heap_adopt(heap, first.data, first.data, 64)};
  publish(second, true);
  cr_assert_eq(find(first.data, true).handle, second.handle);
  deallocate(second);
  cr_assert_eq(live_buffers(), 0);
}

Test(heap, two_loans_of_one_address_do_not_limit_each_other) {
  char memory[64];
  publish((Buffer){memory, call_borrow(&call, memory, 64, false)}, true);
  publish((Buffer){memory, call_borrow(&call, memory, 8, true)}, true);
  cr_assert_eq(touch(find(memory, true), 56, 8, true), 0);
  cr_assert(deallocate(find(memory, true)));
}

Test(heap, an_alloca_ends_with_its_scope_also_when_it_was_stored) {
  Buffer outer = push(8);
  int64_t scope = mark();
  Buffer inner = push(8);
  publish(inner, true);
  release(scope);
  cr_assert_eq(heap_holder(outer.handle), HELD_ON_STACK);
  cr_assert(touch(find(inner.data, true), 0, 1, false));
  expect_fault("use after free: the scope of this alloca of 8 bytes has ended");

  Buffer successor = push(16);
  publish(successor, true);
  cr_assert_eq(find(inner.data, true).handle, successor.handle);
}

Test(heap, allocas_of_random_sizes_never_meet) {
  enum { MAX_DEPTH = 20 };
  Buffer buffers[MAX_DEPTH];
  int64_t marks[MAX_DEPTH], sizes[MAX_DEPTH];
  for (int step = 0, depth = 0; step < 3000; step++) {
    if (depth == MAX_DEPTH || (depth && !random_below(4)))
      release(marks[depth = random_below(depth)]);
    marks[depth] = mark();
    sizes[depth] = 1 + random_below(1 << random_below(23));
    char *data = (buffers[depth] = push(sizes[depth])).data;
    data[0] = data[sizes[depth] - 1] = 1;
    for (int i = 0; i < depth; i++)
      cr_assert(data >= buffers[i].data + sizes[i] || data + sizes[depth] <= buffers[i].data);
    depth++;
  }
}

Test(heap, allocas_without_end_overflow_the_stack) {
  const int64_t sizes[] = {4, 64 << 20, -1};
  for (int i = 0; i < 3; i++, next_call(1)) {
    while (push(sizes[i]).data)
      continue;
    cr_assert_eq(call.fault.kind, FAULT_STACK_OVERFLOW);
  }
}

static void *allocate_and_fault(void *failures) {
  for (int round = 0; round < 200; round++) {
    Call own;
    call_begin(&own, heap, 1);
    Buffer buffers[150];
    for (int i = 0; i < 150; i++)
      *(buffers[i] = obtain(&own, SERVICE_ALLOCATE, 1 + i, 0)).data = 1;
    for (int i = 0; i < 140; i++) {
      if (i % 10 == 0)
        serve(&own, SERVICE_PUBLISH, (int64_t[]){0, buffers[i].handle, i % 20 == 0}, NULL);
      *(int *)failures += deallocate_on(&own, buffers[i]);
    }
    call_raise(&own, FAULT_HOST, "stop");
    call_end(&own);
  }
  return NULL;
}

Test(heap, many_threads_share_one) {
  pthread_t threads[4];
  int failures[4] = {0};
  for (int i = 0; i < 4; i++)
    cr_assert_eq(pthread_create(&threads[i], NULL, allocate_and_fault, &failures[i]), 0);
  for (int i = 0; i < 4; i++)
    cr_assert(!pthread_join(threads[i], NULL) && !failures[i]);
  cr_assert_eq(live_buffers(), 0);
}
