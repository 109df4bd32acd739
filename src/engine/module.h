// A module as the parts of the engine share it.
//
// Its context may be built in by one thread at a time, under the module's lock. All that running
// code reads is complete before it is published, so a call that is warm takes no lock.
#pragma once

#include "engine/error.h"
#include "engine/words.h"
#include "jit/manifest.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Code Code;
typedef struct Native Native;
typedef struct Summary Summary;

// A function of the lowered program.
typedef struct {
  memrun_module *module;
  const Op *op;
  _Atomic(const Code *) code; // decoded at its first call
  Summary *summary;           // made when the tiers first ask
  atomic_int unsampled_work;  // evaluated since the tiers last took a sample here
} Routine;

// What a name in the lowered program stands for.
typedef struct {
  const Op *op;
  void *address;    // a function's is made only if the program takes it
  Handle handle;    // of a global
  Routine *routine; // of a function
} Symbol;

struct memrun_function {
  memrun_module *module;
  const Op *source;
  memrun_signature signature;
  const Type *type;       // its `function_type`
  memrun_error *problem;  // why it could not be lowered, or NULL
  const Type *impassable; // a type in its signature that no memrun_value can hold, or NULL
  Site site;              // made when a result is at fault
  Routine *routine;       // once the module has started
  int64_t argument_words, result_words;
  // In a specialised function, the signature that decides which fields of a memref are passed.
  const memrun_signature *general;
};

typedef LIST(memrun_function *) FunctionList;

typedef struct {
  void (*release)(void *resource);
  void *resource;
} Owned;

struct memrun_module {
  Context context;
  pthread_mutex_t lock;
  memrun_options options;
  EngineHooks hooks;

  char *text; // the source, if the module owns it
  Op *source, *program;
  FunctionList functions; // the public ones
  FunctionList roots;     // those that were lowered
  FunctionList specialized;
  Table functions_by_name, symbols;
  Map c_interfaces; // by function; see engine/ciface.c
  Heap *heap;
  bool started;
  bool stops_when_freed; // not for the command, which runs no destructors after a fault
  _Atomic(memrun_error *) stray_fault; // of a thread that C code started

  Target target;            // found when it is first needed
  LIST(Native *) compiling; // see engine/native.h
  double eagerness;         // the factor by which compiles are taken to be cheaper than they are
  int generation;           // counts the compiles that have ended
  double rest, rests_until; // after a compile has failed, none is started unasked for a while
  Arena scratch;            // for work under the lock that leaves nothing behind

  LIST(Owned) owned;
  Statistics statistics;
  memrun_module *older, **link_to_here; // see engine/forks.c
};

// Does `work` under the module's lock. If that runs out of memory in the module's arena, it is
// abandoned and the error says so. Where the caller's stack is short, it is done on another thread.
typedef memrun_error *ModuleWork(memrun_module *module, void *state);
memrun_error *module_locked(memrun_module *module, ModuleWork *work, void *state);

// Gives a place for a resource, to be filled in at once, that is released with the module unless it
// is NULL. Making the place first means that running out of memory cannot leak the resource.
void **module_own(memrun_module *module, void (*release)(void *resource));

// Adds the time since `start` to a phase. Hold the lock.
void module_charge(memrun_module *module, Phase phase, double start);

// The errors reported so far. Hold the lock.
memrun_error *module_diagnostics(memrun_module *module);

// From the first to the second, a child of this process can use the module; see engine/forks.c.
void module_watch_forks(memrun_module *module);
void module_ignore_forks(memrun_module *module);

// ---- Symbols; see engine/link.c

memrun_error *module_link(memrun_module *module, void *unused);
Symbol *module_symbol(const memrun_module *module, const char *name); // NULL if there is none
Routine *module_callee(const memrun_module *module, const Op *call);
// What a core.address or a core.handle gives.
Word module_symbol_word(const memrun_module *module, const Op *reference);
Word module_word(const memrun_module *module, Reference reference);

// ---- Functions; see engine/signature.c and engine/roots.c

// The ops with a `function_type` and no body, in any dialect. Hold the lock.
OpList module_declarations(memrun_module *module);
// Describes an op with a `function_type`. Hold the lock.
memrun_function *function_create(memrun_module *module, const Op *source);
// Lowers every public function but those that are unsupported, which are given their `problem`.
memrun_error *module_lower_all_it_can(memrun_module *module, void *unused);

// ---- Calls; see engine/call.c

memrun_error *check_callable(const memrun_function *function);
// Checks the arguments and writes their words. Lends the memrefs to `call`, unless that is NULL.
memrun_error *pass_arguments(const memrun_function *function, const memrun_value *args, Call *call,
                             Word *words);

// ---- Callbacks; see engine/callback.c

// Whether the host gave a callback of this name. It serves as LowerOptions.is_hosted.
bool callback_exists(const void *module, const char *name);
// Sets `*address` to a C function that runs the host's callback for an import, if the host gave
// one.
memrun_error *callback_resolve(memrun_module *module, const Op *import, void **address);
