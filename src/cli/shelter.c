// Raw pointers and C functions are not checked, but their crashes are still reported in the
// program's terms: running code leaves its place in `crash_site` before it does anything of the
// kind.
#include "cli/shelter.h"

#include "cli/options.h"
#include "runtime/call.h"
#include "support/stack.h"

#include <signal.h>
#include <stdio_ext.h>
#include <string.h>
#include <unistd.h>

enum {
  // Upstream's 8 MB hold half a million of the smallest frames, and an evaluated one is larger.
  STACK_BYTES = 256 << 20,
  SIGNAL_STACK_BYTES = 128 << 10,
  NULL_PAGE_BYTES = 4096,
  STACK_GUARD_REACH = 4 << 20, // below the limit, where a frame that overflowed would fall
};

static void raise_crash(Call *call, int number, const siginfo_t *info) {
  uintptr_t address = (uintptr_t)info->si_addr, limit = call->context.stack_limit;
  bool is_access = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
  if (!is_access || info->si_code == SI_KERNEL) // then there is no address to go by
    call_raise(call, FAULT_HOST, "crash: %s", strsignal(number));
  else if (address < NULL_PAGE_BYTES)
    call_raise(call, FAULT_NULL_POINTER, "an access at address %#zx crashed", address);
  else if (address < limit && limit - address < STACK_GUARD_REACH)
    call_raise(call, FAULT_STACK_OVERFLOW, "the stack ran out");
  else
    call_raise(call, FAULT_OUT_OF_BOUNDS, "an access at address %#zx crashed", address);
}

// The streams may be locked by the very code that crashed, so their locks are ignored.
static void on_crash(int number, siginfo_t *info, void *unused) {
  (void)unused;
  __fsetlocking(stdout, FSETLOCKING_BYCALLER);
  __fsetlocking(stderr, FSETLOCKING_BYCALLER);
  fflush(stdout);
  Call *call = call_current();
  if (!call) { // memrun's own crash, or one on a thread that C code started: let it take its course
    raise(number);
    return;
  }
  raise_crash(call, number, info);
  if (call->context.crash_site)
    fault_unwind(&call->fault, call->context.crash_site);
  fault_print(&call->fault, stderr);
  _exit(EXIT_FAULT);
}

static void on_closed_pipe(int number) {
  (void)number;
  static const char message[] = "memrun: error: cannot write the output: Broken pipe\n";
  ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  (void)written; // there is nowhere else to say it
  _exit(EXIT_INVALID);
}

static void install_handlers(void) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  struct sigaction action = {.sa_sigaction = on_crash,
                             .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
  for (int i = 0; i < COUNT_OF(crashes); i++)
    sigaction(crashes[i], &action, NULL);
  signal(SIGPIPE, on_closed_pipe);
  signal(SIGXFSZ, SIG_IGN); // so that the write fails instead
}

typedef struct {
  int (*work)(void *state);
  void *state;
  int status;
} Job;

static void *run_job(void *state) {
  static char signal_stack[SIGNAL_STACK_BYTES];
  Job *job = state;
  stack_t previous;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &previous);
  job->status = job->work(job->state);
  sigaltstack(&previous, NULL);
  return NULL;
}

int run_sheltered(int (*work)(void *state), void *state) {
  install_handlers();
  Job job = {work, state};
  run_on_new_stack(STACK_BYTES, run_job, &job);
  return job.status;
}
