// The state of one call from the host into running code. It lives on the caller's stack:
//
//   Call call;
//   call_begin(&call, heap, threads);
//   call.context.links = ...;
//   if (function(&call.context, ...))
//     fault_print(&call.fault, stderr);
//   call_end(&call);
//
// Beginning and ending are a few stores. Calls nest when a callback calls back in, and each thread
// that helps with a parallel loop has a Call of its own.
#pragma once

#include "runtime/fault.h"
#include "runtime/runtime.h"

typedef struct Call {
  CallContext context;
  Heap *heap;
  int threads;
  struct Call *outer;  // the call that was innermost on this thread before this one
  struct Shard *shard; // a part of the heap for this call alone, with its allocas; taken on demand
  uint64_t owner;      // marks what the call allocates; set with `shard`
  Fault fault;         // meaningful once `context.faulted` is set
} Call;

static inline Call *call_of(CallContext *context) {
  return (Call *)context;
}

// Parallel work uses at most `threads` threads; 0 stands for `runtime_available_cpus()`, which is
// then asked only if there is such work.
void call_begin(Call *call, Heap *heap, int threads);
// Ends the call's loans and allocas, and its fault. After a fault, also frees the buffers that the
// call allocated and never published.
void call_end(Call *call);

// The innermost call on this thread, or NULL. A signal handler may ask.
Call *call_current(void);

// Lends an argument to the program until `call_end`. Unlike `heap_borrow`, it takes no lock.
// HANDLE_UNKNOWN if out of memory.
Handle call_borrow(Call *call, void *begin, size_t bytes, bool read_only);

// Starts a fault, unless one is under way, and returns 1. Its message is the words of `kind`, a
// colon and the formatted text; from FAULT_HOST on, the text alone. It gets its place from the
// first `unwind`: running code does that when it finds `context.faulted` set after a foreign call,
// and a signal handler does it with `fault_unwind(&call->fault, call->context.crash_site)`.
int32_t call_raise(Call *call, FaultKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
