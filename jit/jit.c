// A job is a look in the cache, then the helper if need be, and then loading what either gave.
#include "jit/cache.h"
#include "jit/io.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct JitCode {
  void *library;
  JitOutput object; // kept for its manifest
  bool was_cached;
  char prefix[MAX_PREFIX_BYTES];
};

struct JitJob {
  CacheKey key;
  Process process;  // unless it was cached
  JitOutput object; // once there is one
  JitCode *code;    // made early, so that running out of memory wastes no compile
};

static JitOutput without_trailer(JitOutput reply) {
  memcpy(&reply.length, reply.bytes + reply.length - sizeof reply.length, sizeof reply.length);
  return reply;
}

// ---- Loading

// The loader takes a path that it has seen for the object that it has already, and the numbers of
// descriptors are reused. So the file's inode is spelled into the path, in "./" and "/".
static void name_uniquely(int descriptor, ino_t inode, char path[PATH_MAX]) {
  char *end = stpcpy(path, "/proc/self/fd/");
  for (; inode; inode /= 2)
    end = stpcpy(end, inode % 2 ? "./" : "/");
  snprintf(end, PATH_MAX - (size_t)(end - path), "%d", descriptor);
}

// From a file in memory: the bytes that were checked are those that run, and no disk need allow it.
static void *load(JitOutput object, JitError *error) {
  int descriptor = memfd_create("memrun", MFD_CLOEXEC);
  struct stat file;
  void *library = NULL;
  if (descriptor >= 0 && write_to_file(descriptor, object.bytes, object.length) &&
      fstat(descriptor, &file) == 0) {
    char path[PATH_MAX];
    name_uniquely(descriptor, file.st_ino, path);
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
      jit_fail(error, "cannot load compiled code: %s", dlerror());
  } else {
    jit_fail(error, "cannot load compiled code: %m");
  }
  if (descriptor >= 0)
    close(descriptor);
  return library;
}

JitFunction *jit_function(const JitCode *code, int index) {
  char name[MAX_PREFIX_BYTES + 16];
  snprintf(name, sizeof name, "%s%d", code->prefix, index);
  return (JitFunction *)dlsym(code->library, name);
}

const char *jit_manifest(const JitCode *code) {
  return jit_output_manifest(code->object);
}

struct Binding *jit_binding(const JitCode *code) {
  char name[MAX_PREFIX_BYTES + sizeof BINDING_SUFFIX];
  snprintf(name, sizeof name, "%s" BINDING_SUFFIX, code->prefix);
  return ((struct Binding * (*)(void)) dlsym(code->library, name))();
}

bool jit_was_cached(const JitCode *code) {
  return code->was_cached;
}

void jit_unload(JitCode *code) {
  if (!code)
    return;
  dlclose(code->library);
  free(code->object.bytes);
  free(code);
}

// ---- Jobs

JitJob *jit_start(const char *text, size_t length, const JitOptions *options, JitError *error) {
  Command command;
  if (!target_runs_here(&options->target)) {
    jit_fail(error, "this CPU cannot run code for %s", options->target.name);
    return NULL;
  }
  if (!command_prepare(&command, options, JIT_SHARED, error))
    return NULL;
  JitJob *job = calloc(1, sizeof *job);
  JitCode *code = calloc(1, sizeof *code);
  if (job && code) {
    memcpy(code->prefix, command.prefix, sizeof command.prefix);
    *job = (JitJob){.key = cache_key(&command, text, length), .code = code};
    code->was_cached = cache_read(job->key, &job->object);
    if (code->was_cached || process_start(&job->process, &command, text, length, error))
      return job;
  } else {
    jit_fail(error, "cannot compile: out of memory");
  }
  free(job);
  free(code);
  return NULL;
}

bool jit_wait(JitJob *job, int milliseconds) {
  return job->code->was_cached || process_wait(&job->process, milliseconds);
}

static void discard(JitJob *job) {
  free(job->code);
  free(job->object.bytes);
  free(job);
}

JitCode *jit_finish(JitJob *job, JitError *error) {
  JitCode *code = job->code;
  if (code->was_cached || process_finish(&job->process, &job->object, error)) {
    code->object = without_trailer(job->object);
    code->library = load(code->object, error);
  }
  if (!code->library) {
    discard(job);
    return NULL;
  }
  if (!code->was_cached)
    cache_write(job->key, job->object);
  free(job);
  return code;
}

void jit_cancel(JitJob *job) {
  if (!job->code->was_cached)
    process_cancel(&job->process);
  discard(job);
}

bool jit_uses_name(const char *name) {
  static const char *const starts[] = {DEFAULT_PREFIX, "_private_", "_task_",
                                       "_table_",      "_binding",  "_check_access"};
  for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
    if (!strncmp(name, starts[i], strlen(starts[i])))
      return true;
  return false;
}

void jit_disown(JitJob *job) {
  if (!job->code->was_cached)
    close(job->process.socket);
  discard(job);
}

bool jit_emit(const char *text, size_t length, const JitOptions *options, JitFormat format,
              JitOutput *output, JitError *error) {
  Command command;
  Process process;
  if (!command_prepare(&command, options, format, error) ||
      !process_start(&process, &command, text, length, error) ||
      !process_finish(&process, output, error))
    return false;
  *output = without_trailer(*output);
  return true;
}
