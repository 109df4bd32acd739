// Turns the text of a unit (core/unit.h) into native code, which follows runtime/abi.h.
//
// libgccjit changes signal handlers, leaks, and can end its process, so it runs in a helper
// program, and what it makes is kept in a cache on disk. The optimiser runs there too: so it works
// alongside the program, and not at all for a unit that is cached. Any number of compiles may be
// under way, from any threads; one job belongs to one thread at a time.
#pragma once

#include "jit/target.h"

#include <stddef.h>

typedef struct {
  Target target;
  int level; // GCC's, 0 to 3. 2 suits code that the optimiser has been over
  // The i-th public function is the C symbol PREFIXi. An identifier; NULL for "memrun_entry_".
  const char *symbol_prefix;
  int optimiser_level, threads; // as in OptimiseOptions; at level 0 the unit is compiled as it is
} JitOptions;

// Filled in by a call that fails.
typedef struct {
  char message[1024];
} JitError;

// ---- Compiling into memory

typedef struct JitJob JitJob;
typedef struct JitCode JitCode;

// Looks in the cache, else starts the helper, and returns at once. It keeps no pointer to its
// arguments. Each job ends in exactly one `jit_finish` or `jit_cancel`. NULL on failure.
JitJob *jit_start(const char *text, size_t length, const JitOptions *options, JitError *error);

// Waits for at most this long, which may be 0, and tells whether `jit_finish` has no more to wait.
bool jit_wait(JitJob *job, int milliseconds);
// Waits for the job and loads its code. NULL on failure.
JitCode *jit_finish(JitJob *job, JitError *error);
void jit_cancel(JitJob *job);
// For a forked child: forgets the job, which goes on for the parent.
void jit_disown(JitJob *job);

typedef void JitFunction(void);

// The unit's i-th public function, in the order of its text; NULL past the last.
JitFunction *jit_function(const JitCode *code, int index);
const char *jit_manifest(const JitCode *code); // see jit/manifest.h
// Of a unit with C entries. It must be filled in before any of them is called.
struct Binding *jit_binding(const JitCode *code);
bool jit_was_cached(const JitCode *code);
void jit_unload(JitCode *code); // harmless on NULL

// ---- Compiling to a file

typedef enum {
  JIT_OPTIMISED,
  JIT_GIMPLE,
  JIT_ASSEMBLY,
  JIT_SHARED,
  JIT_STANDALONE, // assembly that starts itself, once the tables of runtime/object.h are added
  // These take such assembly in place of a unit, followed by a zero byte and the data it includes.
  JIT_LINK_OBJECT,
  JIT_LINK_LIBRARY,
} JitFormat;

// Whether the helper's assembly may have a symbol of its own by this name.
bool jit_uses_name(const char *name);

// The contents of such a file, from malloc.
typedef struct {
  char *bytes;
  size_t length;
} JitOutput;

// Waits for the helper, and leaves the cache alone. The caller writes the output where it belongs.
bool jit_emit(const char *text, size_t length, const JitOptions *options, JitFormat format,
              JitOutput *output, JitError *error);

// The manifest of what `jit_emit` gave, which lies in the same memory, after the terminator.
static inline const char *jit_output_manifest(JitOutput output) {
  return output.bytes + output.length + 1;
}

// ---- The cache

typedef struct {
  char folder[4096]; // empty if caching is off, or no folder can be trusted
  int64_t entries, bytes, limit_bytes;
} JitCacheUsage;

void jit_cache_usage(JitCacheUsage *usage);
bool jit_cache_clear(JitError *error);
