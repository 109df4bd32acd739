// The helper is never sent a signal, since a host that reaps its own children may have freed its
// process ID for reuse. Hanging up stops it, and so does the host's death.
#include "jit/process.h"

#include "jit/io.h"
#include "paths.h"
#include "runtime/math_functions.h"
#include "support/text.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define HELPER_SUFFIX "libexec/memrun/memrun-cc"

// ---- The command

// The folder of the library, or of the program that it is linked into.
static bool find_own_folder(char folder[PATH_MAX]) {
  static const char anchor;
  Dl_info info;
  struct link_map *object = NULL;
  bool is_library = dladdr1(&anchor, &info, (void **)&object, RTLD_DL_LINKMAP) && *object->l_name;
  // The loader remembers where a library was, even if the working directory has changed since.
  if (is_library)
    return dlinfo(object, RTLD_DI_ORIGIN, folder) == 0;
  if (!realpath("/proc/self/exe", folder))
    return false;
  *strrchr(folder, '/') = '\0';
  return true;
}

static bool find_helper(char path[PATH_MAX]) {
  char folder[PATH_MAX];
  bool has_folder = find_own_folder(folder);
  for (int up = 0; has_folder && up < 2; up++)
    if (snprintf(path, PATH_MAX, "%s/%s" HELPER_SUFFIX, folder, up ? "../" : "") < PATH_MAX &&
        access(path, X_OK) == 0)
      return true;
  snprintf(path, PATH_MAX, "%s", MEMRUN_HELPER_PATH);
  return access(path, X_OK) == 0;
}

bool command_prepare(Command *command, const JitOptions *options, JitFormat format,
                     JitError *error) {
  static const char *const levels[] = {"0", "1", "2", "3"};
  const char *prefix = options->symbol_prefix ? options->symbol_prefix : DEFAULT_PREFIX;
  for (int i = 0; i < 2; i++) {
    int level = i ? options->optimiser_level : options->level;
    if (level < 0 || level > 3)
      return jit_fail(error, "expected an optimisation level from 0 to 3, found %d", level);
  }
  if (!is_identifier(prefix) || strlen(prefix) >= MAX_PREFIX_BYTES)
    return jit_fail(error, "expected a short C identifier as the prefix of symbols, found '%s'",
                    prefix);
  if (!find_helper(command->path))
    return jit_fail(error, "cannot find the compiler, " HELPER_SUFFIX ", near memrun or at %s",
                    MEMRUN_HELPER_PATH);

  snprintf(command->prefix, sizeof command->prefix, "%s", prefix);
  snprintf(command->threads, sizeof command->threads, "%d", options->threads);
  command->machine = options->target.machine;
  const char **arguments = command->arguments;
  arguments[0] = "memrun-cc";
  arguments[ARGUMENT_FORMAT] = format_name(format);
  arguments[ARGUMENT_LEVEL] = levels[options->level];
  arguments[ARGUMENT_CPU] = options->target.name;
  arguments[ARGUMENT_MATH] = math_uses_libmvec() ? MATH_FROM_LIBMVEC : MATH_FROM_RUNTIME;
  arguments[ARGUMENT_PREFIX] = command->prefix;
  arguments[ARGUMENT_OPTIMISER_LEVEL] = levels[options->optimiser_level];
  arguments[ARGUMENT_THREADS] = command->threads;
  arguments[ARGUMENT_COUNT] = NULL;
  return true;
}

// ---- The process

// The helper inherits no descriptor but the socket, and none of the host's ways with signals. In a
// process group of its own, it outlives a Ctrl-C for long enough to tidy up. Returns an errno.
static int spawn(pid_t *id, const Command *command, int socket) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  int failure = posix_spawn_file_actions_init(&actions);
  for (int descriptor = 0; !failure && descriptor <= STDERR_FILENO; descriptor++)
    failure = posix_spawn_file_actions_adddup2(&actions, socket, descriptor);
  if (!failure)
    failure = posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  if (!failure)
    failure =
        posix_spawn(id, command->path, &actions, &attributes, (char **)command->arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return failure;
}

bool process_start(Process *process, const Command *command, const char *text, size_t length,
                   JitError *error) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return jit_fail(error, "cannot start the compiler: %m");
  int failure = spawn(&process->id, command, ends[1]);
  close(ends[1]);
  if (failure) {
    close(ends[0]);
    errno = failure;
    return jit_fail(error, "cannot start the compiler, %s: %m", command->path);
  }
  process->socket = ends[0];
  // Sending fails when the helper has gone, and then its reply says why. A unit that is cut short
  // for another reason does not parse.
  write_to_socket(process->socket, text, length);
  shutdown(process->socket, SHUT_WR);
  return true;
}

bool process_wait(const Process *process, int milliseconds) {
  struct pollfd reply = {process->socket, POLLIN};
  return poll(&reply, 1, milliseconds) > 0;
}

void process_cancel(Process *process) {
  // Closing alone would not hang up, if the host has forked since.
  shutdown(process->socket, SHUT_RDWR);
  close(process->socket);
  while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR)
    continue;
}

// Leaves the file alone in `reply`, if it is all there.
static bool take_file(JitOutput *reply) {
  const char *line_end = reply->bytes ? memchr(reply->bytes, '\n', reply->length) : NULL;
  if (!line_end)
    return false;
  size_t header_length = (size_t)(line_end + 1 - reply->bytes);
  char expected[sizeof REPLY_HEADER + 20];
  int expected_length =
      snprintf(expected, sizeof expected, REPLY_HEADER, reply->length - header_length);
  if (header_length != (size_t)expected_length ||
      memcmp(reply->bytes, expected, header_length) != 0)
    return false;
  reply->length -= header_length;
  memmove(reply->bytes, line_end + 1, reply->length + 1);
  return true;
}

bool process_finish(Process *process, JitOutput *output, JitError *error) {
  JitOutput reply = {0};
  bool is_whole = read_to_end(process->socket, &reply) || errno != ENOMEM;
  process_cancel(process);
  if (take_file(&reply)) {
    *output = reply;
    return true;
  }
  while (reply.length && reply.bytes[reply.length - 1] == '\n')
    reply.bytes[--reply.length] = '\0';
  jit_fail(error, "cannot compile: %s",
           !is_whole      ? "out of memory"
           : reply.length ? reply.bytes
                          : "the compiler was killed");
  free(reply.bytes);
  return false;
}
