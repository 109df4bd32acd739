// What the tests of the public API share: they are hosts, and see only memrun.h.
#pragma once

#include "memrun.h"

#include <criterion/criterion.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): declares `engine`.
#define FOR_EACH_ENGINE(engine)                                                                    \
  for (memrun_engine engine = MEMRUN_ENGINE_AUTO; engine <= MEMRUN_ENGINE_INTERPRET; engine++)
#define SIZES(...)                                                                                 \
  (int)(sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)), (int64_t[]) {                         \
    __VA_ARGS__                                                                                    \
  }

static inline void succeeds(memrun_error *error) {
  cr_assert_null(error, "%s", error ? error->rendered : "");
}

// Frees the error.
static inline void fails(memrun_error *error, memrun_error_kind kind, const char *text) {
  cr_assert_not_null(error, "there was no error about '%s'", text);
  cr_assert(error->kind == kind && strstr(error->rendered, text), "kind %d, not %d with '%s': %s",
            error->kind, kind, text, error->rendered);
  memrun_error_free(error);
}

static inline memrun_module *compile_with(const char *text, memrun_options options) {
  memrun_module *module;
  succeeds(memrun_compile("test.mlir", text, &options, &module));
  return module;
}

static inline memrun_module *compile(const char *text) {
  return compile_with(text, (memrun_options){0});
}

// Calls a function with as many values as its signature has.
static inline memrun_error *call(const memrun_module *module, const char *name,
                                 const memrun_value *args, memrun_value *results) {
  const memrun_function *function = memrun_lookup(module, name);
  cr_assert_not_null(function, "there is no @%s", name);
  const memrun_signature *signature = memrun_signature_of(function);
  return memrun_call(function, args, signature->nargs, results, signature->nresults);
}

static inline memrun_value integer(int64_t value) {
  return (memrun_value){MEMRUN_INT, .i = value};
}

static inline memrun_value real(double value) {
  return (memrun_value){MEMRUN_FLOAT, .f = value};
}

static inline memrun_value memref(void *data, memrun_dtype dtype, int rank, const int64_t *sizes) {
  return (memrun_value){MEMRUN_MEMREF, .view = memrun_wrap(data, dtype, rank, sizes)};
}
