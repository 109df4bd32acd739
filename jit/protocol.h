// What the host and the helper say to each other.
//
//     memrun-cc FORMAT LEVEL CPU MATH PREFIX OPTIMISER_LEVEL THREADS < unit.mlir
//
// MATH is one of the two words below. The helper writes REPLY_HEADER and then the file, or else a
// message to its standard error. It gives up when no one is left to read its output. The host gives
// it one socket for all three, so the reply alone tells how the compile ended: a host that reaps
// its own children may have taken the exit status.
//
// The file has a trailer: a zero byte, the manifest, and the length of what precedes the trailer,
// as a size_t.
#pragma once

#include "jit/jit.h"

#define REPLY_HEADER "memrun-cc " MEMRUN_VERSION " made %zu bytes\n"
#define MATH_FROM_LIBMVEC "libmvec"
#define MATH_FROM_RUNTIME "runtime"

#define DEFAULT_PREFIX "memrun_entry_"
// A unit with C entries has a function, named by PREFIX and this, that returns their Binding.
#define BINDING_SUFFIX "binding"
// A standalone one has a function that starts it instead, and refers to its Object.
#define START_SUFFIX "start"
#define OBJECT_SUFFIX "object"
#define DATA_FILE "data" // as the assembly of the JIT_LINK formats includes it

enum {
  ARGUMENT_FORMAT = 1,
  ARGUMENT_LEVEL,
  ARGUMENT_CPU,
  ARGUMENT_MATH,
  ARGUMENT_PREFIX,
  ARGUMENT_OPTIMISER_LEVEL,
  ARGUMENT_THREADS,
  ARGUMENT_COUNT
};

static inline const char *format_name(JitFormat format) {
  return (const char *[]){
      [JIT_OPTIMISED] = "optimised", [JIT_GIMPLE] = "gimple",         [JIT_ASSEMBLY] = "assembly",
      [JIT_SHARED] = "shared",       [JIT_STANDALONE] = "standalone", [JIT_LINK_OBJECT] = "object",
      [JIT_LINK_LIBRARY] = "library"}[format];
}
