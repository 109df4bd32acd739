#include "jit/helper/tools.h"

#include "jit/io.h"
#include "jit/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool run_tool(const char *const *arguments) {
  pid_t tool;
  int status;
  errno = posix_spawnp(&tool, arguments[0], NULL, NULL, (char **)arguments, environ);
  if (errno || waitpid(tool, &status, 0) < 0) {
    fprintf(stderr, "cannot run '%s', which comes with binutils and must be on PATH: %m\n",
            arguments[0]);
    return false;
  }
  if (status != 0)
    fprintf(stderr, "'%s' failed\n", arguments[0]);
  return status == 0;
}

bool append_to_file(const char *path, const char *bytes, size_t length) {
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (file >= 0 && write_to_file(file, bytes, length) && close(file) == 0)
    return true;
  fprintf(stderr, "cannot write %s: %m\n", path);
  return false;
}

// The library is to ask for the runtime by its soname, wherever that is installed, if it is at all.
// An empty library of that name tells the linker as much.
static bool link_library(void) {
  const char *soname = "libmemrun-runtime.so." MEMRUN_VERSION;
  return run_tool((const char *[]){"as", "-o", "empty.o", "/dev/null", NULL}) &&
         run_tool((const char *[]){"ld", "-shared", "-soname", soname, "-o", "runtime.so",
                                   "empty.o", NULL}) &&
         run_tool((const char *[]){"ld", "-shared", "-z", "noexecstack", "-z", "relro",
                                   "--eh-frame-hdr", "-o", RESULT_NAME, "unit.o", "runtime.so",
                                   "--as-needed", "-l:libc.so.6", "-l:libgcc_s.so.1",
                                   "-l:libm.so.6",
#ifdef __x86_64__
                                   "-l:libmvec.so.1",
#endif
                                   NULL});
}

// The assembler looks for DATA_FILE in the working directory first.
bool link_request(const Request *request, const char *folder) {
  if (chdir(folder)) {
    fprintf(stderr, "cannot enter %s: %m\n", folder);
    return false;
  }
  JitOutput text = request->text;
  size_t length = strlen(text.bytes), skipped = length + (length < text.length);
  bool is_object = request->format == JIT_LINK_OBJECT;
  return append_to_file("unit.s", text.bytes, length) &&
         append_to_file(DATA_FILE, text.bytes + skipped, text.length - skipped) &&
         run_tool(
             (const char *[]){"as", "-o", is_object ? RESULT_NAME : "unit.o", "unit.s", NULL}) &&
         (is_object || link_library());
}
