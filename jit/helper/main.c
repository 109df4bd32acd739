// memrun-cc, the one program that links libgccjit. jit/protocol.h says how it is used.
//
// GCC may crash or exit, so it works in a child, in a private folder. This process only watches,
// and so is always there to say what happened, stop the child and its tools, and remove the folder.
#include "jit/helper/compile.h"
#include "jit/io.h"
#include "jit/protocol.h"
#include "support/stack.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static bool read_level(const char *text, int *level) {
  *level = text[0] - '0';
  return *level >= 0 && *level <= 3 && !text[1];
}

static bool read_arguments(int count, char **arguments, Request *request) {
  if (count != ARGUMENT_COUNT)
    return false;
  request->options.threads = (int)strtol(arguments[ARGUMENT_THREADS], NULL, 10);
  request->options.symbol_prefix = arguments[ARGUMENT_PREFIX];
  request->vector_math = strcmp(arguments[ARGUMENT_MATH], MATH_FROM_LIBMVEC) == 0;
  if (!read_level(arguments[ARGUMENT_LEVEL], &request->options.level) ||
      !read_level(arguments[ARGUMENT_OPTIMISER_LEVEL], &request->options.optimiser_level) ||
      !target_find(arguments[ARGUMENT_CPU], &request->options.target))
    return false;
  for (request->format = JIT_OPTIMISED; request->format <= JIT_LINK_LIBRARY; request->format++)
    if (strcmp(arguments[ARGUMENT_FORMAT], format_name(request->format)) == 0)
      return true;
  return false;
}

// ---- The folder

static bool make_folder(char folder[PATH_MAX]) {
  const char *bases[] = {getenv("TMPDIR"), "/tmp"};
  for (int i = 0; i < 2; i++)
    if (bases[i] && *bases[i] == '/' &&
        snprintf(folder, PATH_MAX, "%s/memrun-XXXXXX", bases[i]) < PATH_MAX && mkdtemp(folder))
      return true;
  return false;
}

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *place) {
  (void)file, (void)kind, (void)place;
  remove(path);
  return 0;
}

// ---- The child

// GCC and the optimiser recurse along chains of values, and `ulimit -s` may leave them little room.
enum { WORKER_STACK_BYTES = 1 << 30 };

typedef struct {
  pid_t id;
  int messages; // its standard output and error, which end when it and its tools do
} Worker;

typedef struct {
  const Request *request;
  const char *folder;
} Task;

static void *compile_and_exit(void *state) {
  const Task *task = state;
  _exit(compile_request(task->request, task->folder) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool start_worker(Worker *worker, const Request *request, const char *folder) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  *worker = (Worker){fork(), ends[0]};
  if (worker->id == 0) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    setenv("TMPDIR", folder, true);
    setenv("LC_ALL", "C", true); // which the tools start faster in
    mallopt(M_ARENA_MAX, 1);     // one thread allocates, and a second arena would be slower
    run_on_new_stack(WORKER_STACK_BYTES, compile_and_exit, &(Task){request, folder});
  }
  close(ends[1]);
  return worker->id > 0 && (setpgid(worker->id, worker->id) == 0 || errno == ESRCH);
}

// Keeps the first of the worker's messages. Returns false if the compile is no longer wanted.
static bool watch(Worker worker, int signals, JitError *said) {
  size_t length = 0;
  for (;;) {
    struct pollfd events[] = {{worker.messages, POLLIN}, {signals, POLLIN}, {STDOUT_FILENO, 0}};
    if (poll(events, 3, -1) < 0 || events[1].revents || events[2].revents)
      return false;
    char chunk[4096];
    ssize_t count = read(worker.messages, chunk, sizeof chunk);
    if (count <= 0)
      return true;
    for (ssize_t i = 0; i < count && length + 1 < sizeof said->message; i++)
      said->message[length++] = chunk[i];
  }
}

static bool run_worker(const Request *request, const char *folder, int signals, JitError *error) {
  Worker worker;
  if (!start_worker(&worker, request, folder))
    return jit_fail(error, "cannot start a process: %m");
  bool is_wanted = watch(worker, signals, error);
  if (!is_wanted)
    kill(-worker.id, SIGKILL);
  // The tools of a worker that was killed become children of this process.
  int status = 0;
  waitpid(worker.id, &status, 0);
  while (waitpid(-worker.id, NULL, 0) > 0)
    continue;

  if (!is_wanted)
    return jit_fail(error, "the compiler was stopped");
  if (WIFSIGNALED(status))
    return jit_fail(error, "the compiler died: %s", strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == EXIT_SUCCESS;
}

static bool read_result(const char *folder, JitOutput *result, JitError *error) {
  char path[PATH_MAX + sizeof RESULT_NAME];
  snprintf(path, sizeof path, "%s/" RESULT_NAME, folder);
  int file = open(path, O_RDONLY);
  return (file >= 0 && read_to_end(file, result)) || jit_fail(error, "cannot read %s: %m", path);
}

// From here on, the signals that would end this process are read from a descriptor instead.
static int defer_signals(void) {
  sigset_t ending;
  sigemptyset(&ending);
  const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    sigaddset(&ending, numbers[i]);
  sigprocmask(SIG_BLOCK, &ending, NULL);
  return signalfd(-1, &ending, SFD_CLOEXEC);
}

static bool serve(Request *request, JitOutput *result, JitError *error) {
  if (!read_to_end(STDIN_FILENO, &request->text))
    return jit_fail(error, "cannot read the unit: %m");
  int signals = defer_signals();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  char folder[PATH_MAX];
  if (!make_folder(folder))
    return jit_fail(error, "cannot make a temporary folder: %m");
  bool succeeded =
      run_worker(request, folder, signals, error) && read_result(folder, result, error);
  nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
  return succeeded;
}

int main(int count, char **arguments) {
  Request request = {0};
  if (!read_arguments(count, arguments, &request)) {
    fputs(
        "usage: memrun-cc FORMAT LEVEL CPU libmvec|runtime PREFIX OPTIMISER_LEVEL THREADS < UNIT\n"
        "memrun starts this program itself.\n",
        stderr);
    return 2;
  }
  JitOutput result = {0};
  JitError error = {0};
  bool succeeded = serve(&request, &result, &error);
  if (succeeded)
    succeeded = dprintf(STDOUT_FILENO, REPLY_HEADER, result.length) > 0 &&
                write_to_file(STDOUT_FILENO, result.bytes, result.length);
  else
    fputs(error.message, stderr);
  // The host is waiting, and libgccjit's destructors have nothing to save.
  _exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
}
