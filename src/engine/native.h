// One function on its way to native code: extracted with its callees, optimised and compiled in
// the background or found in the cache, and loaded.
#pragma once

#include "engine/module.h"

struct Native {
  _Atomic(JitFunction *) function; // set once it is loaded
  Links links;

  Compilation *compilation;
  Op *unit;                // as it was sent
  pthread_mutex_t waiting; // held by the thread that is using `job`
  JitJob *job;
  JitCode *code;
  memrun_error *failure;
  double started, optimised_at; // by `engine_clock`
  bool reported_slow;
};

// These two need the module's lock.

// Starts to compile a function of the program, or one that refers to its symbols.
// A failure is kept for `native_wait`.
Native *native_start(memrun_module *module, const Op *function, Compilation compilation);
// Loads whatever GCC has finished. Returns the failure of one that it could not, if any.
memrun_error *native_collect(memrun_module *module);

// Returns once the function is loaded, or with an error. Do not hold the lock.
memrun_error *native_wait(memrun_module *module, Native *native);
