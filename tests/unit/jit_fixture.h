// Compiles units that are written as text, and calls them.
#pragma once

#include "jit/jit.h"
#include "runtime/call.h"
#include "support/text.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static inline JitOptions options_for(const char *cpu) {
  JitOptions options = {.level = 2};
  cr_assert(target_find(cpu, &options.target));
  return options;
}

static inline JitJob *start(const char *text, JitOptions options) {
  JitError error;
  JitJob *job = jit_start(text, strlen(text), &options, &error);
  cr_assert(job, "%s", error.message);
  return job;
}

static inline JitCode *finish(JitJob *job) {
  JitError error;
  JitCode *code = jit_finish(job, &error);
  cr_assert(code, "%s", error.message);
  return code;
}

// Calls a function of two pointers that has no results and cannot fault.
static inline void call_with(const JitCode *code, int index, void *first, void *second) {
  typedef int32_t Kernel(CallContext *, void *, void *, void *);
  Heap *heap = heap_create();
  Call call;
  call_begin(&call, heap, 2);
  cr_assert_eq(((Kernel *)jit_function(code, index))(&call.context, first, second, NULL), 0);
  call_end(&call);
  heap_destroy(heap);
}

// A unit whose one function stores `number` through its first pointer.
static inline const char *unit_storing(int number) {
  static _Thread_local char text[256];
  snprintf(text, sizeof text,
           "core.func @f(%%p: !core.ptr, %%q: !core.ptr) {\n"
           "  %%n = core.constant %d : i32\n  core.store %%n, %%p[] : i32\n  core.return\n}\n",
           number);
  return text;
}

static inline int stored_by(const JitCode *code) {
  int32_t number = -1;
  call_with(code, 0, &number, NULL);
  return number;
}
