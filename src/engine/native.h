// A function, or several, on the way to native code: extracted with the callees, optimised and
// compiled in the background or found in the cache, and loaded.
#pragma once

#include "engine/module.h"
#include "jit/manifest.h"

struct Native {
  _Atomic(JitFunction *) function; // the first; set once all are loaded
  JitFunction **functions;
  Links links;

  Compilation *compilation;
  int function_count;
  Op *unit;                // as it was sent
  pthread_mutex_t waiting; // held by the thread that is using `job`
  JitJob *job;
  JitCode *code;
  memrun_error *failure;
  double started, optimised_at; // by `engine_clock`
  bool reported_slow;
};

// These four need the module's lock.

// Starts to compile a function of the program, or one that refers to its symbols.
// A failure is kept for `native_wait`.
Native *native_start(memrun_module *module, const Op *function, Compilation compilation);
// The same for code that would not repay the optimiser: it keeps its loops and checks as they are.
// The functions must have different names.
Native *native_start_quick(memrun_module *module, OpList functions, Compilation compilation);
// Loads whatever GCC has finished. A failure is kept for `native_wait`, and makes the compiler
// rest.
void native_collect(memrun_module *module);
// In a forked child: leaves the compiles that are under way to the parent.
void native_disown_all(memrun_module *module);

// Returns once the function is loaded, or with an error. Do not hold the lock.
memrun_error *native_wait(memrun_module *module, Native *native);

// ---- Compiling to a file. Hold the lock.

// Appends the functions to `text` in that format, optimised for `threads` or, if that is 0, for as
// many as the module would run on.
memrun_error *native_emit(memrun_module *module, OpList functions, JitFormat format, int threads,
                          Text *text, Manifest *manifest);
// As `jit_emit`. `manifest` may be NULL.
memrun_error *native_run_helper(memrun_module *module, const Text *input, const JitOptions *options,
                                JitFormat format, Text *text, const char **manifest);
