// What lets C call compiled code directly, with no context to pass and no status to test.
//
// A unit with C entries (core/unit.h) has one Binding among its data, which whoever loads it fills
// in. An entry that needs a Call begins one. Most small kernels do not: they run on the binding's
// own context, which all threads share and none writes, and whose entry points begin a Call only if
// they are reached. Either way, a fault is printed and the process aborts.
#pragma once

#include "runtime/call.h"

typedef struct Binding {
  CallContext shared;
  Links links;
  Heap *heap;
  int threads;
  void (*begin)(const struct Binding *binding, Call *call);
  void (*end)(Call *call);
} Binding;

// Whether the shared context offers a service. The others are frequent enough to repay a Call, or
// leave something in it.
static inline bool binding_shares(Service service) {
  return service == SERVICE_COPY || service == SERVICE_CHECK_VIEW;
}

void binding_init(Binding *binding, Links links, Heap *heap, int threads);

// Ends a call whose caller cannot be told of a fault: it is printed, and the process aborts.
void call_end_or_abort(Call *call);
