// The stages of `memrun_compile`, one by one, for the command and others that stop part of the way.
//
//   open -> find_entry -> lower -> start -> memrun_call... -> stop -> memrun_module_free
//     \________________________\___> emit
#pragma once

#include "core/remark.h"
#include "jit/jit.h"
#include "lower/lower.h"
#include "memrun.h"
#include "runtime/runtime.h"

#include <stdio.h>

// ---- Errors

// An error that has no place in the program.
memrun_error *error_format(memrun_error_kind kind, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

static inline bool error_is_fault(const memrun_error *error) {
  return error->kind >= MEMRUN_FAULT_OUT_OF_BOUNDS;
}

// ---- Stages

// Reads a file or a pipe to its end. `text` is from malloc, and terminated.
memrun_error *engine_read(int descriptor, const char *name, char **text, size_t *length);

// One piece of native code that was asked for.
typedef struct {
  Site site;
  const char *what; // "function @f", "loop" or "rest of loop"
  int constants;    // how many live values it was specialised on
  int companions;   // other fragments that were compiled with it
  bool is_quick;    // it was not optimised
  bool cached;
} Compilation;

// What the command may ask for beyond `memrun_options`. `{0}` asks for nothing.
typedef struct {
  // As in LowerOptions.
  void (*observe)(void *observer, Builder *b, const Op *op);
  void *observer;
  Witness *witness;
  RemarkList *remarks; // receives the optimiser's, in the module's arena
  const char *cpu;     // for `target_find`
  // Called once for a compile that the program is waiting for, when it has taken two seconds.
  void (*compile_is_slow)(const Compilation *compilation);
  // Called the first time that code goes on being evaluated because it could not be compiled.
  void (*compile_has_failed)(const memrun_error *failure);
} EngineHooks;

// Parses and verifies. The source's text must outlive the module. On failure, `*opened` is NULL.
memrun_error *engine_open(Source source, const memrun_options *options, EngineHooks hooks,
                          memrun_module **opened);

// The function of that name, public or not. For NULL: @main, or else the only public function.
memrun_error *engine_find_entry(memrun_module *module, const char *name,
                                const memrun_function **entry);

// Lowers what `entry` reaches or, for NULL, what every public function does.
memrun_error *engine_lower(memrun_module *module, const memrun_function *entry);

// Gives globals their memory, resolves imports and runs the constructors.
memrun_error *engine_start(memrun_module *module);
// Runs the destructors, if the program has started and they have not run.
memrun_error *engine_stop(memrun_module *module);

// Sees to it that calls with arguments like these are native from their first op on, and as
// specialised as a heavy call's would be.
memrun_error *engine_compile(const memrun_function *function, const memrun_value *args,
                             size_t nargs);

// A function of the parts of its arguments, as runtime/abi.h has it, and what a Call of it needs.
typedef struct {
  JitFunction *function;
  const Links *links;
  Heap *heap;
  IntegerList passed; // the parts that it takes: all of them, unless it is specialised
} NativeCode;

// Compiles the function for any arguments, whatever its signature.
memrun_error *engine_native_code(const memrun_function *function, NativeCode *code);

// ---- Measuring

// The op that a function was parsed as.
const Op *engine_source(const memrun_function *function);
// Where a global of the lowered program is, once that has started; NULL if there is none.
void *engine_global(const memrun_module *module, const char *name);

// A function as `engine_compile` makes it, and a native loop that calls it.
typedef struct {
  const memrun_function *function;
  NativeCode code;
  double compile_seconds; // of the function alone
  struct Native *loop;
} Repeater;

memrun_error *engine_prepare_repeats(const memrun_function *function, const memrun_value *args,
                                     Repeater *repeater);
// Times `count` calls in a row, and then frees their results and whatever else they left allocated.
// `args` holds `sets` lists of arguments, end to end: one for all the calls, or one for each. They
// may differ from those that were prepared for only in their buffers.
memrun_error *engine_repeat(const Repeater *repeater, const memrun_value *args, int64_t sets,
                            int64_t count, double *seconds);

// ---- Text

typedef enum {
  STAGE_MLIR,    // these two need only `engine_open`
  STAGE_GENERIC, // the same in the generic syntax
  STAGE_LOWERED,
  STAGE_OPTIMISED,
  STAGE_GIMPLE,
  STAGE_ASSEMBLY,
  STAGE_OBJECT, // these three are for a C program, with the runtime library alone
  STAGE_SHARED,
  STAGE_HEADER,
} Stage;

// The text lives as long as the module.
memrun_error *engine_emit(memrun_module *module, Stage stage, Text *text);

// ---- What happened

typedef enum {
  PHASE_PARSE, // and verify
  PHASE_LOWER, // and link
  // These two are the time spent waiting, not the time that they ran alongside the program.
  PHASE_OPTIMISE,
  PHASE_COMPILE,
  PHASE_CACHE,
  PHASE_COUNT
} Phase;

typedef struct {
  double seconds[PHASE_COUNT];
  LIST(Compilation *) compilations;
} Statistics;

// Not to be read while another thread is using the module.
const Statistics *engine_statistics(const memrun_module *module);
double engine_clock(void); // in seconds

// Writes a warning for each op that allocated buffers which the program still holds.
memrun_error *engine_report_leaks(memrun_module *module, FILE *out);
