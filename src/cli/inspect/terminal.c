#include "cli/inspect/terminal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

const char *style(Style wanted) {
  static const char *const escapes[] = {"\033[0m",  "\033[1m",  "\033[2m", "\033[31m",
                                        "\033[32m", "\033[33m", "\033[34m"};
  const char *refusal = getenv("NO_COLOR");
  return (refusal && *refusal) || !isatty(STDOUT_FILENO) ? "" : escapes[wanted];
}

const char *styled(Arena *arena, Style wanted, const char *text) {
  return arena_format(arena, "%s%s%s", style(wanted), text, style(PLAIN));
}

void show_progress(int done, int total, const char *label) {
  static const char bar[] = "##############################";
  if (!isatty(STDERR_FILENO))
    return;
  fputs("\r\033[K", stderr);
  int width = (int)sizeof bar - 1;
  if (done < total)
    fprintf(stderr, "[%-*.*s] %d/%d %.36s", width, width * done / total, bar, done + 1, total,
            label);
}

memrun_error *silently(memrun_error *(*work)(void *state), void *state) {
  fflush(stdout);
  int saved = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
  memrun_error *error = saved < 0 || sink < 0 || dup2(sink, STDOUT_FILENO) < 0
                            ? error_format(MEMRUN_ERROR_SYSTEM, "cannot set the output aside: %m")
                            : work(state);
  fflush(stdout);
  if (saved >= 0) {
    dup2(saved, STDOUT_FILENO);
    close(saved);
  }
  if (sink >= 0)
    close(sink);
  return error;
}
