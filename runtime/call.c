// Begins and ends calls, and knows for each thread its stack and its innermost call.
#include "runtime/entry_points.h"
#include "runtime/halves.h"
#include "runtime/record.h"

#include <sys/auxv.h>
#include <sys/resource.h>

enum {
  // Kept free below the limit: a frame's locals take up to 1 MB, and it may then call C.
  STACK_MARGIN = (1 << 20) + (256 << 10),
  MAX_STACK_BYTES = 1 << 30,
};

typedef struct {
  uintptr_t low, high;
} StackBounds;

typedef struct {
  Call *innermost;
  const EntryPoints *entry_points; // NULL until the thread's first call
  StackBounds stack;
  uintptr_t stack_limit;
} Thread;

static _Thread_local Thread this_thread;

// ---- Entry points

static void unwind(CallContext *context, const Site *site) {
  fault_unwind(&call_of(context)->fault, site);
}

static EntryPoints entry_points = {
    .fail = fail_check,
    .unwind = unwind,
    .check_access = check_access,
    .overflow_stack = overflow_stack,
    .run_tasks = run_tasks,
    .float_from_f16 = float_from_f16,
    .f16_from_float = f16_from_float,
    .services =
        {
#define SERVICE(NAME, name, ...) service_##name,
#include "runtime/services.def"
        },
};

static void complete_entry_points(void) {
  choose_math_functions(&entry_points);
}

const EntryPoints *runtime_entry_points(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, complete_entry_points);
  return &entry_points;
}

// ---- The thread's stack

static bool contains(StackBounds stack, uintptr_t frame) {
  return stack.low < frame && frame <= stack.high;
}

// For the main thread, pthread_getattr_np reads /proc, which a short run would notice. The kernel
// puts the program's name at the very top of that stack.
static StackBounds main_thread_stack(void) {
  struct rlimit limit;
  uintptr_t top = getauxval(AT_EXECFN);
  if (!top || getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur > MAX_STACK_BYTES)
    return (StackBounds){0};
  return (StackBounds){top - limit.rlim_cur, top};
}

static StackBounds stack_around(uintptr_t frame) {
  StackBounds stack = main_thread_stack();
  pthread_attr_t attributes;
  if (contains(stack, frame) || pthread_getattr_np(pthread_self(), &attributes))
    return stack;
  void *low;
  size_t bytes;
  pthread_attr_getstack(&attributes, &low, &bytes);
  pthread_attr_destroy(&attributes);
  uintptr_t high = (uintptr_t)low + bytes;
  return (StackBounds){bytes > MAX_STACK_BYTES ? high - MAX_STACK_BYTES : (uintptr_t)low, high};
}

__attribute__((noinline)) static void meet_thread(Thread *thread, uintptr_t frame) {
  thread->entry_points = runtime_entry_points();
  thread->stack = stack_around(frame);
  uintptr_t half = contains(thread->stack, frame) ? (frame - thread->stack.low) / 2 : 0;
  thread->stack_limit = thread->stack.low + (half < STACK_MARGIN ? half : STACK_MARGIN);
}

size_t runtime_stack_room(void) {
  Thread *thread = &this_thread;
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  if (!thread->entry_points)
    meet_thread(thread, frame);
  return contains(thread->stack, frame) ? frame - thread->stack.low : 0;
}

// ---- Calls

void call_begin(Call *call, Heap *heap, int threads) {
  Thread *thread = &this_thread;
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  if (!thread->entry_points)
    meet_thread(thread, frame);
  // A coroutine's stack is of unknown size, so it gets no limit.
  uintptr_t stack_limit = contains(thread->stack, frame) ? thread->stack_limit : 0;
  call->context = (CallContext){.runtime = thread->entry_points, .stack_limit = stack_limit};
  call->heap = heap;
  call->threads = threads;
  call->outer = thread->innermost;
  call->shard = NULL;
  call->owner = 0;
  atomic_signal_fence(memory_order_release);
  thread->innermost = call;
}

static void return_shard(Shard *shard) {
  shard_reset_stack(shard);
  for (Record *record = shard->loans; record; record = shard->loans) {
    shard->loans = record->next;
    if (record_publication(record) != UNPUBLISHED)
      registry_withdraw(shard->heap, record);
    record_close(record, NULL);
    shard_recycle(shard, record);
  }
  atomic_store_explicit(&shard->taken, false, memory_order_release);
}

void call_end(Call *call) {
  this_thread.innermost = call->outer;
  if (call->context.faulted) {
    fault_release(&call->fault);
    if (call->owner)
      heap_free_owned(call->heap, call->owner);
  }
  if (call->shard)
    return_shard(call->shard);
}

Call *call_current(void) {
  return this_thread.innermost;
}

int32_t call_raise(Call *call, FaultKind kind, const char *format, ...) {
  if (call->context.faulted)
    return 1;
  va_list arguments;
  va_start(arguments, format);
  fault_start(&call->fault, kind, format, arguments);
  va_end(arguments);
  call->context.faulted = 1;
  return 1;
}
