#include "support/stack.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>

// Only the pages that are touched cost memory, but all of them cost address space.
static size_t affordable(size_t bytes) {
  struct rlimit limit = {RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return limit.rlim_cur / 8 < bytes ? limit.rlim_cur / 8 : bytes;
}

void run_on_new_stack(size_t bytes, void *(*work)(void *state), void *state) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  bool started = !pthread_attr_setstacksize(&attributes, affordable(bytes)) &&
                 !pthread_create(&thread, &attributes, work, state);
  pthread_attr_destroy(&attributes);
  if (started)
    pthread_join(thread, NULL);
  else
    work(state);
}
