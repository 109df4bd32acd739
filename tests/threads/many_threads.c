// Many threads compile, call, specialise and fault at once, while calls move from tier to tier.
//
// This is a program of its own because Criterion cannot start under ThreadSanitizer.
#include "memrun.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, ROUNDS = 3000, HEAVY = 4 << 20 };

static const char program[] =
    "func.func private @twice(i32) -> i32\n"
    "func.func @count(%m: memref<?xi32>, %n: index, %from: i32) -> memref<i32> {\n"
    "  affine.parallel (%i) = (0) to (symbol(%n)) {\n"
    "    %x = arith.index_cast %i : index to i32\n"
    "    %y = arith.addi %x, %from : i32\n"
    "    memref.store %y, %m[%i] : memref<?xi32>\n"
    "  }\n"
    "  %doubled = call @twice(%from) : (i32) -> i32\n"
    "  %box = memref.alloc() : memref<i32>\n"
    "  memref.store %doubled, %box[] : memref<i32>\n"
    "  return %box : memref<i32>\n"
    "}\n";

static void require(bool condition, const char *what) {
  if (condition)
    return;
  fprintf(stderr, "many_threads: failed: %s\n", what);
  abort();
}

static void succeeds(const memrun_error *error) {
  require(!error, error ? error->rendered : "");
}

static memrun_error *twice(void *user, const memrun_value *args, memrun_value *results) {
  (void)user;
  results[0].i = 2 * args[0].i;
  return NULL;
}

static memrun_module *compile(void) {
  memrun_options options = {
      .threads = 2, .imports = &(memrun_import){"twice", twice}, .nimports = 1};
  memrun_module *module;
  succeeds(memrun_compile("count.mlir", program, &options, &module));
  return module;
}

// Writes `count` numbers to a buffer that has room for `size`.
static void count_into(const memrun_function *function, int64_t size, int64_t count, int32_t from,
                       bool specialise) {
  int32_t *data = malloc(sizeof *data * (size_t)size);
  memrun_value box, args[] = {{MEMRUN_MEMREF, .view = memrun_wrap(data, MEMRUN_I32, 1, &size)},
                              {MEMRUN_INT, .i = count},
                              {MEMRUN_INT, .i = from}};
  if (specialise)
    succeeds(memrun_specialize(function, args, 3, &function));
  memrun_error *error = memrun_call(function, args, 3, &box, 1);
  if (count > size) {
    require(error && error->kind == MEMRUN_FAULT_OUT_OF_BOUNDS, "an overrun is a fault");
    memrun_error_free(error);
  } else {
    succeeds(error);
    require(data[0] == from && data[count - 1] == from + count - 1, "the numbers are right");
    require(*(int32_t *)box.view.data == 2 * from, "the callback's result is right");
    memrun_view_release(&box.view);
  }
  free(data);
}

typedef struct {
  pthread_t thread;
  int number;
  const memrun_function *function;
} Caller;

static void *call_in_every_way(void *state) {
  const Caller *caller = state;
  memrun_module_free(compile());
  for (int round = 0; round < ROUNDS; round++) {
    int64_t size = round == ROUNDS * 2 / 3 ? HEAVY + caller->number % 2 : 200 + caller->number;
    count_into(caller->function, size, size, round, round == ROUNDS - 2);
    count_into(caller->function, size, size + 1, round, false);
  }
  return NULL;
}

int main(void) {
  memrun_module *module = compile();
  Caller callers[THREADS];
  for (int i = 0; i < THREADS; i++) {
    callers[i] = (Caller){.number = i, .function = memrun_lookup(module, "count")};
    require(!pthread_create(&callers[i].thread, NULL, call_in_every_way, &callers[i]),
            "a thread starts");
  }
  for (int i = 0; i < THREADS; i++)
    pthread_join(callers[i].thread, NULL);
  memrun_module_free(module);
  return 0;
}
