// Parallel loops.
#include "tests/unit/runtime_fixture.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(pool, .init = open_call, .fini = close_call, .timeout = 60);

static int32_t run(CallContext *context, TaskFunction *task, void *captures, int64_t count) {
  return context->runtime->run_tasks(context, task, captures, count);
}

static int32_t count_visit(CallContext *context, const void *visits, int64_t task) {
  (void)context;
  ((int *)visits)[task]++;
  return 0;
}

static bool visits_each_once(CallContext *context, int count) {
  int visits[100] = {0};
  bool right = !run(context, count_visit, visits, count);
  for (int i = 0; i < 100; i++)
    right &= visits[i] == (i < count);
  return right;
}

Test(pool, each_task_runs_once_at_any_thread_count) {
  for (int round = 0; round < 2000; round++) {
    next_call(random_below(7));
    cr_assert(visits_each_once(&call.context, random_below(100)));
  }
}

typedef struct {
  atomic_int arrived, deaf_to_the_host;
} Meeting;

// Returns only once three threads are in it together.
static int32_t meet(CallContext *context, const void *captures, int64_t task) {
  (void)context, (void)task;
  Meeting *meeting = (Meeting *)captures;
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  meeting->deaf_to_the_host += sigismember(&blocked, SIGINT) && !sigismember(&blocked, SIGSEGV);
  for (meeting->arrived++; meeting->arrived < 3;)
    sched_yield();
  return 0;
}

static bool two_workers_join_in(void) {
  Meeting meeting = {0};
  next_call(3);
  return !run(&call.context, meet, &meeting, 3) && meeting.deaf_to_the_host == 2;
}

Test(pool, workers_wake_from_sleep_and_leave_the_hosts_signals_alone) {
  cr_assert(two_workers_join_in());
  usleep(20000);
  cr_assert(two_workers_join_in());
}

#ifndef __SANITIZE_THREAD__ // which cannot start a thread after a fork
Test(pool, a_forked_child_gets_workers_of_its_own) {
  cr_assert(two_workers_join_in());
  usleep(20000); // AddressSanitizer's own locks do not survive a fork while threads are starting
  pid_t child = fork();
  if (!child)
    _exit(!two_workers_join_in());
  int status;
  cr_assert(waitpid(child, &status, 0) == child && status == 0);
}
#endif

static int32_t allocate_then_fault(CallContext *context, const void *first_bad, int64_t task) {
  obtain(call_of(context), SERVICE_ALLOCATE, 8, 0);
  if (task < *(const int *)first_bad)
    return 0;
  return call_raise(call_of(context), FAULT_HOST, "%d%300s", (int)task, "");
}

Test(pool, the_lowest_fault_wins_and_what_tasks_allocated_is_freed) {
  for (int round = 0; round < 300; round++) {
    next_call(4);
    cr_assert_eq(live_buffers(), 0);
    int first_bad = random_below(200);
    cr_assert(run(&call.context, allocate_then_fault, &first_bad, INT64_C(1) << 40));
    cr_assert_eq(strtol(fault_message(&call.fault), NULL, 10), first_bad);
  }
}

static int32_t run_inner_loops(CallContext *context, const void *wrong, int64_t task) {
  Call callback;
  call_begin(&callback, heap, 4);
  *(atomic_int *)wrong +=
      !visits_each_once(context, task) + !visits_each_once(&callback.context, 9);
  call_end(&callback);
  return 0;
}

Test(pool, loops_nest_also_through_a_callback) {
  atomic_int wrong = 0;
  next_call(4);
  cr_assert(!run(&call.context, run_inner_loops, &wrong, 50) && !wrong);
}

Test(pool, the_cpus_available_follow_the_affinity_mask) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
  cr_assert_eq(runtime_available_cpus(), 1);
}
