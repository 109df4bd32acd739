// A host that lives through one hardship, named by its argument. It ends with status 0 if the
// library behaved. It is a program of its own because it replaces malloc.
#include "memrun.h"

#include <errno.h>
#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool holds, const char *condition, int line) {
  if (holds)
    return;
  fprintf(stderr, "line %d: %s is false\n", line, condition);
  _exit(1);
}

static void succeeds(memrun_error *error) {
  require(!error, error ? error->rendered : "", 0);
}

// ---- An allocator that can be made to fail

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's names.
void *__libc_malloc(size_t bytes), *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *block, size_t bytes), *__libc_memalign(size_t alignment, size_t bytes);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static atomic_long until_failure, live_blocks;

static bool is_refused(void) {
  return until_failure > 0 && --until_failure == 0;
}

static void *counted(void *block) {
  live_blocks += block != NULL;
  return block;
}

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t bytes) {
  return is_refused() ? NULL : counted(__libc_malloc(bytes));
}

void *calloc(size_t count, size_t bytes) {
  return is_refused() ? NULL : counted(__libc_calloc(count, bytes));
}

void *realloc(void *block, size_t bytes) {
  return !block ? malloc(bytes) : is_refused() ? NULL : __libc_realloc(block, bytes);
}

void *aligned_alloc(size_t alignment, size_t bytes) {
  return is_refused() ? NULL : counted(__libc_memalign(alignment, bytes));
}

int posix_memalign(void **block, size_t alignment, size_t bytes) {
  return (*block = aligned_alloc(alignment, bytes)) ? 0 : ENOMEM;
}

void free(void *block) {
  live_blocks -= block != NULL;
  __libc_free(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop

// ---- The program

static const char program[] = "memref.global @half : memref<f64> = dense<0.5>\n"
                              "func.func @halves(%n: index, %at: index) -> f64 {\n"
                              "  %global = memref.get_global @half : memref<f64>\n"
                              "  %half = memref.load %global[] : memref<f64>\n"
                              "  %m = memref.alloc(%n) : memref<?xf64>\n"
                              "  %box = memref.alloca() : memref<memref<?xf64>>\n"
                              "  memref.store %m, %box[] : memref<memref<?xf64>>\n"
                              "  %again = memref.load %box[] : memref<memref<?xf64>>\n"
                              "  memref.dealloc %again : memref<?xf64>\n"
                              "  %all = memref.alloc(%n) : memref<?xf64>\n"
                              "  affine.parallel (%i) = (0) to (symbol(%n)) {\n"
                              "    %quarter = arith.constant 0.25 : f64\n"
                              "    %sum = arith.addf %half, %quarter : f64\n"
                              "    memref.store %sum, %all[%i] : memref<?xf64>\n"
                              "  }\n"
                              "  %one = memref.load %all[%at] : memref<?xf64>\n"
                              "  memref.dealloc %all : memref<?xf64>\n"
                              "  return %one : f64\n"
                              "}\n";

static memrun_error *call_halves(const memrun_module *module, int64_t size, int64_t at) {
  memrun_value args[] = {{MEMRUN_INT, .i = size}, {MEMRUN_INT, .i = at}}, result;
  memrun_error *error = memrun_call(memrun_lookup(module, "halves"), args, 2, &result, 1);
  REQUIRE(error || result.f == 0.75);
  return error;
}

static memrun_module *compile(const char *text, memrun_engine engine) {
  memrun_module *module;
  succeeds(memrun_compile("", text, &(memrun_options){.engine = engine, .threads = 2}, &module));
  return module;
}

// ---- Short of memory

// Whatever fails, a module that was made must work once there is memory again.
static void live_one_life(const char *name, memrun_engine engine) {
  memrun_module *module;
  memrun_error *error = memrun_compile(name, "func.func @f() { return %x : i32 }", NULL, &module);
  REQUIRE(error && *error->rendered);
  memrun_error_free(error);
  error = memrun_compile(name, program, &(memrun_options){.engine = engine}, &module);
  REQUIRE(!error != !module);
  memrun_error_free(error);
  if (!module)
    return;
  memrun_error_free(call_halves(module, 4, 3));
  REQUIRE((error = call_halves(module, 4, 4)) && *error->rendered);
  memrun_error_free(error);
  long left = atomic_exchange(&until_failure, 0);
  succeeds(call_halves(module, 4, 3));
  until_failure = left;
  memrun_module_free(module);
}

// Returns whether there was an allocation of that number to fail.
static bool fail_allocation(long number, const char *name, memrun_engine engine) {
  long before = live_blocks;
  until_failure = number;
  live_one_life(name, engine);
  bool has_failed = atomic_exchange(&until_failure, 0) == 0;
  REQUIRE(live_blocks <= before);
  return has_failed;
}

// Arenas allocate in chunks. Names of many lengths move the point at which one runs out.
static void short_of_memory(void) {
  static char name[16 << 10];
  for (memrun_engine engine = MEMRUN_ENGINE_AUTO; engine <= MEMRUN_ENGINE_JIT; engine++) {
    for (int i = 0; i < 2; i++) // fills the cache, and the tables that libc keeps for good
      live_one_life("", engine);
    for (size_t length = 0; length < sizeof name; length += engine ? sizeof name : 499) {
      memset(name, 'n', length);
      name[length] = '\0';
      long number = 1;
      while (fail_allocation(number, name, engine))
        number++;
      REQUIRE(number > 20);
    }
  }
}

// ---- Forking

static atomic_bool is_over;

static void *keep_busy(void *module) {
  while (!is_over)
    succeeds(call_halves(module, 1 << 20, 0));
  return NULL;
}

// The first forks come while the other thread compiles, and later ones while it runs its loop.
static void forking(void) {
  for (memrun_engine engine = MEMRUN_ENGINE_AUTO; engine <= MEMRUN_ENGINE_JIT; engine++) {
    memrun_module *module = compile(program, engine);
    pthread_t thread;
    is_over = false;
    REQUIRE(!pthread_create(&thread, NULL, keep_busy, module));
    for (int i = 0; i < 4; i++) {
      usleep(5000);
      pid_t child = fork();
      if (child == 0) {
        alarm(60);
        succeeds(call_halves(module, 1 << 20, 0));
        memrun_module_free(module);
        _exit(0);
      }
      int status;
      REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    is_over = true;
    pthread_join(thread, NULL);
    memrun_module_free(module);
  }
}

// ---- Running @main of a file on a small stack, in the locale of the environment

static void *run_main(void *path) {
  for (memrun_engine engine = MEMRUN_ENGINE_JIT; engine <= MEMRUN_ENGINE_INTERPRET; engine++) {
    memrun_module *module;
    succeeds(memrun_compile_file(path, &(memrun_options){.engine = engine}, &module));
    succeeds(memrun_call(memrun_lookup(module, "main"), NULL, 0, NULL, 0));
    memrun_module_free(module);
  }
  return NULL;
}

static void cramped(char *path) {
  REQUIRE(setlocale(LC_ALL, "") != NULL);
  printf("%.1f\n", 0.5);
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  REQUIRE(!pthread_attr_setstacksize(&attributes, 128 << 10));
  REQUIRE(!pthread_create(&thread, &attributes, run_main, path));
  pthread_join(thread, NULL);
}

int main(int count, char **arguments) {
  if (count == 2 && !strcmp(arguments[1], "short-of-memory"))
    short_of_memory();
  else if (count == 2 && !strcmp(arguments[1], "forking"))
    forking();
  else if (count == 3 && !strcmp(arguments[1], "cramped"))
    cramped(arguments[2]);
  else
    return 2;
  return 0;
}
