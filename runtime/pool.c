// The process's pool of threads, which runs the tasks of one parallel loop at a time.
//
// The caller deals the tasks out in contiguous shares, opens a gate, rings for the workers and sets
// to work. Each thread takes its own share first, which keeps a repeated loop's data in one core's
// cache, and then helps with the others'. When no task is left the caller shuts the gate, and waits
// only for those who came through it: a worker that is slow to wake costs nothing.
#include "runtime/cpu.h"
#include "runtime/entry_points.h"
#include "runtime/pace.h"
#include "runtime/record.h"

#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { MAX_THREADS = 256, WORKER_STACK_BYTES = 8 << 20, SPINS_BEFORE_SLEEP = 4096, PACES = 127 };

enum { BELL_SILENT, BELL_RUNG, BELL_SLEEPER };

// The gate counts the workers inside, above these flags.
enum { GATE_OPEN = 1, GATE_SLEEPER = 2, GATE_WORKER = 4 };

// The caller has seat 0.
typedef struct {
  _Alignas(64) _Atomic int64_t next_task;
  int64_t end_task;
  _Alignas(64) atomic_uint bell;
  pthread_t thread;
} Seat;

typedef struct {
  Call *caller;
  TaskFunction *task;
  const void *captures;
  int threads;
  _Atomic int64_t faulted_task; // the lowest so far, or the count of tasks
  pthread_mutex_t fault_lock;
} Job;

static struct {
  atomic_bool busy, stopping;
  int workers;
  bool watches_forks;
  _Alignas(64) atomic_uint gate;
  Job job;
  Seat seats[MAX_THREADS];
  Pace paces[PACES]; // by the address of the task
} pool;

// ---- Waiting

static void sleep_while(atomic_uint *word, unsigned value) {
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, NULL, NULL, 0);
}

static void wake(atomic_uint *word) {
  syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

static void ring(Seat *seat) {
  if (atomic_exchange(&seat->bell, BELL_RUNG) == BELL_SLEEPER)
    wake(&seat->bell);
}

static void await_bell(Seat *seat) {
  for (int spin = 0; spin < SPINS_BEFORE_SLEEP && seat->bell != BELL_RUNG; spin++)
    relax();
  unsigned silent = BELL_SILENT;
  if (atomic_compare_exchange_strong(&seat->bell, &silent, BELL_SLEEPER))
    while (seat->bell == BELL_SLEEPER)
      sleep_while(&seat->bell, BELL_SLEEPER);
  seat->bell = BELL_SILENT;
}

static bool enter_gate(void) {
  unsigned gate = pool.gate;
  while (gate & GATE_OPEN)
    if (atomic_compare_exchange_weak(&pool.gate, &gate, gate + GATE_WORKER))
      return true;
  return false;
}

static void leave_gate(void) {
  if (atomic_fetch_sub(&pool.gate, GATE_WORKER) == GATE_WORKER + GATE_SLEEPER)
    wake(&pool.gate);
}

static void shut_gate_and_wait(void) {
  pool.gate &= ~GATE_OPEN;
  for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++) {
    if (!pool.gate)
      return;
    relax();
  }
  pool.gate |= GATE_SLEEPER;
  for (unsigned gate = pool.gate; gate != GATE_SLEEPER; gate = pool.gate)
    sleep_while(&pool.gate, gate);
}

// ---- Working

// Moves a helper's fault to the caller, if no lower task has faulted.
static void hand_over_fault(Job *job, Call *helper, int64_t task) {
  Call *caller = job->caller;
  pthread_mutex_lock(&job->fault_lock);
  if (task < job->faulted_task) {
    if (caller->context.faulted)
      fault_release(&caller->fault);
    caller->fault = helper->fault;
    caller->context.faulted = 1;
    job->faulted_task = task;
  } else {
    fault_release(&helper->fault);
  }
  pthread_mutex_unlock(&job->fault_lock);
  helper->context.faulted = 0;
}

static void drain_share(Job *job, Seat *seat, Call *helper) {
  while (atomic_load_explicit(&seat->next_task, memory_order_relaxed) < seat->end_task) {
    int64_t task = atomic_fetch_add_explicit(&seat->next_task, 1, memory_order_relaxed);
    if (task >= seat->end_task || task > job->faulted_task)
      return;
    helper->context.links = job->caller->context.links;
    if (job->task(&helper->context, job->captures, task))
      hand_over_fault(job, helper, task);
  }
}

static void take_part(Job *job, int seat) {
  Call helper;
  call_begin(&helper, job->caller->heap, 1);
  helper.owner = job->caller->owner;
  helper.context.crash_site = job->caller->context.crash_site;
  for (int i = 0; i < job->threads; i++)
    drain_share(job, &pool.seats[(seat + i) % job->threads], &helper);
  call_end(&helper);
}

static void *work(void *own_seat) {
  int seat = (Seat *)own_seat - pool.seats;
  for (await_bell(own_seat); !pool.stopping; await_bell(own_seat))
    if (enter_gate()) {
      // The bell may have been for an earlier job, with more threads than this one.
      if (seat < pool.job.threads)
        take_part(&pool.job, seat);
      leave_gate();
    }
  return NULL;
}

// ---- Starting and stopping

// Only the thread that forked lives on in the child.
static void reset_after_fork(void) {
  pool.workers = 0;
  pool.gate = 0;
  pool.busy = false;
}

// The host's signals are for the host's threads; a crash must still reach its handler.
static void block_host_signals(sigset_t *previous) {
  static const int synchronous[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};
  sigset_t blocked;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof synchronous / sizeof *synchronous; i++)
    sigdelset(&blocked, synchronous[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, previous);
}

// May start fewer than are wanted.
static void start_workers(int wanted) {
  pool.watches_forks = pool.watches_forks || !pthread_atfork(NULL, NULL, reset_after_fork);
  pthread_attr_t attributes;
  if (!pool.watches_forks || pthread_attr_init(&attributes))
    return;
  pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
  sigset_t previous;
  block_host_signals(&previous);
  for (; pool.workers < wanted; pool.workers++) {
    Seat *seat = &pool.seats[pool.workers + 1];
    seat->bell = BELL_SILENT;
    if (pthread_create(&seat->thread, &attributes, work, seat))
      break;
  }
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  pthread_attr_destroy(&attributes);
}

// Workers must not outlive their code if the library is unloaded. A pool that is busy now is in a
// process that exits in the middle of a loop, and needs no tidying.
__attribute__((destructor)) static void stop_workers(void) {
  if (atomic_exchange(&pool.busy, true))
    return;
  pool.stopping = true;
  for (int seat = 1; seat <= pool.workers; seat++)
    ring(&pool.seats[seat]);
  for (int seat = 1; seat <= pool.workers; seat++)
    pthread_join(pool.seats[seat].thread, NULL);
}

// ---- Running a loop

static void run_on_pool(Call *call, TaskFunction *task, const void *captures, int64_t first,
                        int64_t end, int threads) {
  if (pool.workers < threads - 1)
    start_workers(threads - 1);
  if (pool.workers < threads - 1)
    threads = pool.workers + 1;

  pool.job = (Job){call, task, captures, threads, end, PTHREAD_MUTEX_INITIALIZER};
  int64_t dealt = first, count = end - first;
  for (int seat = 0; seat < threads; seat++) {
    atomic_store_explicit(&pool.seats[seat].next_task, dealt, memory_order_relaxed);
    pool.seats[seat].end_task = dealt += count / threads + (seat < count % threads);
  }
  atomic_store_explicit(&pool.gate, GATE_OPEN, memory_order_release);
  for (int seat = 1; seat < threads; seat++)
    ring(&pool.seats[seat]);
  take_part(&pool.job, 0);
  shut_gate_and_wait();
}

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec;
}

static void run_paced(Call *call, TaskFunction *task, const void *captures, int64_t count,
                      int threads) {
  Pace *pace = &pool.paces[(uintptr_t)task / 16 % PACES];
  int64_t patience = pace_patience(pace, task), start = nanoseconds(), done = 0;
  for (int64_t elapsed = 0; done < count && elapsed < patience; elapsed = nanoseconds() - start)
    if (task(&call->context, captures, done++))
      return;
  if (done < count)
    run_on_pool(call, task, captures, done, count, threads);
  int64_t time = nanoseconds() - start;
  pace_record(pace, time, patience && time > patience);
}

int32_t run_tasks(CallContext *context, TaskFunction *task, const void *captures, int64_t count) {
  Call *call = call_of(context);
  if (call->threads <= 0 && count > 1)
    call->threads = runtime_available_cpus();
  int threads = call->threads < MAX_THREADS ? call->threads : MAX_THREADS;
  if (count < threads)
    threads = count;

  // With its shard the call gets the mark that its helpers put on what they allocate.
  if (threads > 1 && call_shard(call) && !atomic_exchange(&pool.busy, true)) {
    run_paced(call, task, captures, count, threads);
    atomic_store_explicit(&pool.busy, false, memory_order_release);
    return context->faulted;
  }
  for (int64_t i = 0; i < count; i++)
    if (task(context, captures, i))
      return 1;
  return 0;
}
