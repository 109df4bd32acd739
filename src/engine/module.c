// A module's life: it is read, parsed, lowered, started, and in the end freed with all it holds.
#include "engine/module.h"

#include "core/unit.h"
#include "dialects/registry.h"
#include "engine/evaluator/evaluator.h"
#include "ir/limits.h"
#include "ir/verify.h"
#include "support/stack.h"
#include "syntax/parser.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *memrun_version(void) {
  return MEMRUN_VERSION;
}

double engine_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const Statistics *engine_statistics(const memrun_module *module) {
  return &module->statistics;
}

void module_charge(memrun_module *module, Phase phase, double start) {
  module->statistics.seconds[phase] += engine_clock() - start;
}

memrun_error *module_diagnostics(memrun_module *module) {
  return error_from_diagnostics(&module->context.diag);
}

// Passes recurse as deeply as the program nests, which at the limits takes some hundreds of KB.
enum { WORK_STACK_BYTES = 1 << 20, NEW_STACK_BYTES = 8 << 20 };

typedef struct {
  memrun_module *module;
  ModuleWork *work;
  void *state;
  memrun_error *error;
} Attempt;

static void *make_attempt(void *state) {
  Attempt *attempt = state;
  memrun_module *module = attempt->module;
  jmp_buf exhausted;
  module->context.arena.on_exhaustion = module->scratch.on_exhaustion = &exhausted;
  if (setjmp(exhausted))
    attempt->error = error_out_of_memory();
  else
    attempt->error = attempt->work(module, attempt->state);
  module->context.arena.on_exhaustion = module->scratch.on_exhaustion = NULL;
  return NULL;
}

memrun_error *module_locked(memrun_module *module, ModuleWork *work, void *state) {
  Attempt attempt = {module, work, state};
  pthread_mutex_lock(&module->lock);
  if (runtime_stack_room() >= WORK_STACK_BYTES)
    make_attempt(&attempt);
  else
    run_on_new_stack(NEW_STACK_BYTES, make_attempt, &attempt);
  arena_reset(&module->scratch);
  pthread_mutex_unlock(&module->lock);
  return attempt.error;
}

void **module_own(memrun_module *module, void (*release)(void *resource)) {
  PUSH(&module->context.arena, &module->owned, (Owned){release});
  return &module->owned.items[module->owned.count - 1].resource;
}

// ---- Opening

static memrun_error *cannot_read(const char *name) {
  return error_format(MEMRUN_ERROR_SYSTEM, "cannot read '%s': %m", name);
}

static memrun_error *too_long(const char *name) {
  return error_format(MEMRUN_ERROR_INVALID_PROGRAM, "'%s' is longer than %d bytes", name,
                      MAX_SOURCE_BYTES);
}

memrun_error *engine_read(int descriptor, const char *name, char **text, size_t *length) {
  struct stat status;
  if (fstat(descriptor, &status))
    return cannot_read(name);
  if (status.st_size > MAX_SOURCE_BYTES)
    return too_long(name);

  // A file's size is only a first guess: a pipe has none, and a file may grow.
  size_t capacity = (size_t)status.st_size + 4096, filled = 0;
  char *chars = malloc(capacity);
  while (chars) {
    ssize_t count = read(descriptor, chars + filled, capacity - filled - 1);
    if (count < 0 && errno == EINTR)
      continue;
    if (count == 0) {
      chars[filled] = '\0';
      *text = chars;
      *length = filled;
      return NULL;
    }
    if (count < 0 || (filled += (size_t)count) > MAX_SOURCE_BYTES) {
      memrun_error *error = count < 0 ? cannot_read(name) : too_long(name);
      free(chars);
      return error;
    }
    if (filled + 1 == capacity) {
      char *grown = realloc(chars, capacity *= 2);
      if (!grown)
        free(chars);
      chars = grown;
    }
  }
  return error_out_of_memory();
}

static memrun_error *check_options(const memrun_options *options) {
  const memrun_error_kind bad = MEMRUN_ERROR_BAD_ARGUMENT;
  if (options->threads < 0)
    return error_format(bad, "the number of threads is %d", options->threads);
  if ((unsigned)options->engine > MEMRUN_ENGINE_INTERPRET || (unsigned)options->level > MEMRUN_O3)
    return error_format(bad, "the options name no known engine or level");
  for (size_t i = 0; i < options->nimports; i++)
    if (!options->imports || !options->imports[i].name || !options->imports[i].callback)
      return error_format(bad, "import %zu needs a name and a callback", i);
  for (size_t i = 0; i < options->nshared_libs; i++)
    if (!options->shared_libs || !options->shared_libs[i])
      return error_format(bad, "shared library %zu has no name", i);
  return NULL;
}

static memrun_error *parse(memrun_module *module, void *unused) {
  (void)unused;
  double start = engine_clock();
  Context *context = &module->context;
  context->diag.source.name = intern(context, context->diag.source.name);
  module->source = parse_module(context);
  bool valid = module->source && verify_module(context, module->source);
  module_charge(module, PHASE_PARSE, start);
  return valid ? NULL : module_diagnostics(module);
}

static double chosen_eagerness(void) {
  const char *text = getenv("MEMRUN_EAGERNESS");
  return (double)max_i64(text ? strtoll(text, NULL, 10) : 1, 1);
}

memrun_error *engine_open(Source source, const memrun_options *options, EngineHooks hooks,
                          memrun_module **opened) {
  *opened = NULL;
  memrun_options chosen = options ? *options : (memrun_options){0};
  memrun_error *error = check_options(&chosen);
  if (error)
    return error;
  if (source.length > MAX_SOURCE_BYTES)
    return too_long(source.name);
  memrun_module *module = calloc(1, sizeof *module);
  if (!module)
    return error_out_of_memory();

  pthread_mutex_init(&module->lock, NULL);
  module->options = chosen;
  module->eagerness = chosen_eagerness();
  module->hooks = hooks;
  context_init(&module->context, all_dialects, source);
  if ((error = module_locked(module, parse, NULL)))
    memrun_module_free(module);
  else
    *opened = module;
  return error;
}

// ---- Starting and stopping

static memrun_error *run_if_present(memrun_module *module, const char *name) {
  const Symbol *symbol = module_symbol(module, name);
  if (!symbol || !symbol->routine)
    return NULL;
  const Type *type = function_type(symbol->op);
  if (type->members.count || type->results.count)
    return error_format(MEMRUN_ERROR_INVALID_PROGRAM, "@%s must take and return nothing", name);
  Call call;
  Word none = 0;
  call_begin(&call, module->heap, module->options.threads);
  bool faulted = evaluate(symbol->routine, &call, &none, &none);
  memrun_error *error = faulted ? error_from_fault(&call.fault) : NULL;
  call_end(&call);
  return error;
}

memrun_error *engine_start(memrun_module *module) {
  memrun_error *error = module_locked(module, module_link, NULL);
  if (error)
    return error;
  module_watch_forks(module);
  error = run_if_present(module, PROGRAM_CONSTRUCTOR);
  module->started = !error;
  return error;
}

memrun_error *engine_stop(memrun_module *module) {
  bool started = module->started;
  module->started = false;
  return started ? run_if_present(module, PROGRAM_DESTRUCTOR) : NULL;
}

void memrun_module_free(memrun_module *module) {
  if (!module)
    return;
  if (module->stops_when_freed)
    memrun_error_free(engine_stop(module));
  module_ignore_forks(module);
  memrun_error_free(module->stray_fault);
  if (module->heap)
    heap_destroy(module->heap);
  for (int i = module->owned.count - 1; i >= 0; i--)
    if (module->owned.items[i].resource)
      module->owned.items[i].release(module->owned.items[i].resource);
  free(module->text);
  arena_release(&module->scratch);
  context_release(&module->context);
  pthread_mutex_destroy(&module->lock);
  free(module);
}

// ---- All the stages at once

// Takes over `text`.
static memrun_error *compile(const char *name, char *text, size_t length,
                             const memrun_options *options, memrun_module **compiled) {
  memrun_module *module;
  memrun_error *error =
      engine_open((Source){name, text, length}, options, (EngineHooks){0}, &module);
  if (error) {
    free(text);
    return error;
  }
  module->text = text;
  module->stops_when_freed = true;
  if ((error = module_locked(module, module_lower_all_it_can, NULL)) ||
      (error = engine_start(module)))
    memrun_module_free(module);
  else
    *compiled = module;
  return error;
}

memrun_error *memrun_compile(const char *name, const char *text, const memrun_options *options,
                             memrun_module **module) {
  if (module)
    *module = NULL;
  if (!text || !module)
    return error_format(MEMRUN_ERROR_BAD_ARGUMENT, "the text or the place for the module is NULL");
  char *copy = strdup(text);
  if (!copy)
    return error_out_of_memory();
  return compile(name ? name : "<text>", copy, strlen(copy), options, module);
}

memrun_error *memrun_compile_file(const char *path, const memrun_options *options,
                                  memrun_module **module) {
  if (module)
    *module = NULL;
  if (!path || !module)
    return error_format(MEMRUN_ERROR_BAD_ARGUMENT, "the path or the place for the module is NULL");
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return cannot_read(path);
  char *text = NULL;
  size_t length = 0;
  memrun_error *error = engine_read(descriptor, path, &text, &length);
  close(descriptor);
  return error ? error : compile(path, text, length, options, module);
}
