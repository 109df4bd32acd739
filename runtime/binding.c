// The shared context's entry points: each begins a Call, goes on to the real one, and ends it.
#include "runtime/binding.h"

#include "runtime/entry_points.h"

#include <pthread.h>
#include <stdlib.h>

void call_end_or_abort(Call *call) {
  if (call->context.faulted) {
    fflush(stdout);
    flockfile(stderr); // for good, so that threads that fault together print one message
    fault_print(&call->fault, stderr);
    fflush(stderr);
    abort();
  }
  call_end(call);
}

static void begin(const Binding *binding, Call *call) {
  call_begin(call, binding->heap, binding->threads);
  call->context.links = &binding->links;
}

static CallContext *begin_for(CallContext *shared, Call *call) {
  begin((const Binding *)shared, call);
  return &call->context;
}

static void shared_fail(CallContext *shared, const Site *site, int64_t a, int64_t b, int64_t c,
                        int64_t d) {
  Call call;
  fail_check(begin_for(shared, &call), site, a, b, c, d);
  call_end_or_abort(&call);
}

static int32_t shared_check_access(CallContext *shared, const Site *site, Handle handle,
                                   uintptr_t address, int64_t bytes, int32_t write) {
  Call call;
  check_access(begin_for(shared, &call), site, handle, address, bytes, write);
  call_end_or_abort(&call);
  return 0;
}

static int32_t shared_run_tasks(CallContext *shared, TaskFunction *task, const void *captures,
                                int64_t count) {
  Call call;
  run_tasks(begin_for(shared, &call), task, captures, count);
  call_end_or_abort(&call);
  return 0;
}

static int32_t serve(ServiceFunction *service, CallContext *shared, int64_t *words,
                     const Site *site) {
  Call call;
  if (service(begin_for(shared, &call), words, site))
    fault_unwind(&call.fault, site);
  call_end_or_abort(&call);
  return 0;
}

static int32_t shared_copy(CallContext *shared, int64_t *words, const Site *site) {
  return serve(service_copy, shared, words, site);
}

static int32_t shared_check_view(CallContext *shared, int64_t *words, const Site *site) {
  return serve(service_check_view, shared, words, site);
}

static EntryPoints shared_entry_points;

// Those that take no context serve as they are. The rest are not reached without a Call.
static void complete_shared_entry_points(void) {
  EntryPoints *shared = &shared_entry_points;
  *shared = *runtime_entry_points();
  shared->fail = shared_fail;
  shared->check_access = shared_check_access;
  shared->run_tasks = shared_run_tasks;
  shared->services[SERVICE_COPY] = shared_copy;
  shared->services[SERVICE_CHECK_VIEW] = shared_check_view;
}

void binding_init(Binding *binding, Links links, Heap *heap, int threads) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, complete_shared_entry_points);
  *binding = (Binding){.shared = {.runtime = &shared_entry_points, .links = &binding->links},
                       .links = links,
                       .heap = heap,
                       .threads = threads,
                       .begin = begin,
                       .end = call_end_or_abort};
}
