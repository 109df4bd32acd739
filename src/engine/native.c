// Takes units to GCC and back, and writes out each stage on the way for `--emit`.
#include "engine/native.h"

#include "core/unit.h"
#include "engine/ahead/ahead.h"
#include "syntax/printer.h"

#include <stdlib.h>

enum {
  SLOW_COMPILE_MILLISECONDS = 2000,
  SHORT_UNIT_OPS = 200,     // up to here, GCC's optimiser takes little time beside its start
  HUGE_FUNCTION_OPS = 6000, // past here, the passes that are quadratic take most of its time
};

static memrun_error *find_target(memrun_module *module) {
  if (module->target.name || target_find(module->hooks.cpu, &module->target))
    return NULL;
  return error_format(MEMRUN_ERROR_BAD_ARGUMENT, "the CPU to compile for must be one of %s",
                      target_names());
}

static int optimisation_level(const memrun_module *module) {
  return module->options.level == MEMRUN_O_DEFAULT ? 3 : (int)module->options.level - MEMRUN_O0;
}

// Returns the unit, and its text.
static Op *extract(memrun_module *module, OpList functions, Text *text) {
  double start = engine_clock();
  Op *unit = unit_extract(&module->context, module->program, functions);
  print_module(&module->context, unit, (PrintOptions){0}, text);
  module_charge(module, PHASE_LOWER, start);
  return unit;
}

// Counts ops up to the first that could make some run many times.
static bool count_straight_op(Op *op, void *count) {
  ++*(int64_t *)count;
  Opcode opcode = core_opcode(op);
  return opcode != CORE_FOR && opcode != CORE_PARALLEL && opcode != CORE_WHILE &&
         opcode != CORE_BRANCH && opcode != CORE_CALL;
}

// GCC analyses a loop again for each loop around it.
static bool is_within_budget(Op *op, void *state) {
  int *ops_left = state;
  --*ops_left;
  for (const Op *outer = op; core_opcode(op) == CORE_FOR && outer; outer = op_parent(outer))
    *ops_left -= core_opcode(outer) == CORE_FOR;
  return *ops_left >= 0;
}

static JitOptions jit_options(const memrun_module *module, const Op *unit) {
  int64_t ops = 0;
  bool is_straight = true, is_huge = false;
  FOR_EACH_OP (op, op_body(unit, 0)) {
    is_straight = is_straight && !function_is_c_entry(op) && op_walk(op, count_straight_op, &ops);
    is_huge = is_huge || !op_walk(op, is_within_budget, &(int){HUGE_FUNCTION_OPS});
  }
  int level = is_huge || (is_straight && ops > SHORT_UNIT_OPS) ? 0 : 2;
  return (JitOptions){.target = module->target,
                      .level = (int)min_i64(level, optimisation_level(module)),
                      .optimiser_level = optimisation_level(module),
                      .threads = module->options.threads ? module->options.threads
                                                         : runtime_available_cpus()};
}

static Manifest read_manifest(memrun_module *module, Op *unit, const char *bytes) {
  Manifest manifest = manifest_read(&module->context, unit, bytes);
  for (int i = 0; module->hooks.remarks && i < manifest.remarks.count; i++)
    remark_add(&module->context.arena, module->hooks.remarks, manifest.remarks.items[i]);
  return manifest;
}

static Links link_code(memrun_module *module, const Manifest *manifest) {
  Word *words = NEW_ARRAY(&module->context.arena, Word, manifest->words.count);
  for (int i = 0; i < manifest->words.count; i++)
    words[i] = module_word(module, manifest->words.items[i]);
  return (Links){manifest->sites.items, words};
}

static void charge_wait(memrun_module *module, double start, double optimised_at, double end) {
  double turn = optimised_at > start ? optimised_at : start;
  module->statistics.seconds[PHASE_OPTIMISE] += turn - start;
  module->statistics.seconds[PHASE_COMPILE] += end - turn;
}

static memrun_error *compiler_failure(const JitError *error) {
  return error_format(MEMRUN_ERROR_SYSTEM, "%s", error->message);
}

static void release_native(void *resource) {
  Native *native = resource;
  if (native->job)
    jit_cancel(native->job);
  jit_unload(native->code);
  memrun_error_free(native->failure);
  pthread_mutex_destroy(&native->waiting);
}

static Native *start_unit(memrun_module *module, OpList functions, Compilation compilation,
                          bool is_quick) {
  Arena *arena = &module->context.arena;
  Native *native = NEW(arena, Native);
  pthread_mutex_init(&native->waiting, NULL);
  *module_own(module, release_native) = native;
  native->started = engine_clock();
  native->compilation = NEW(arena, Compilation);
  *native->compilation = compilation;
  PUSH(arena, &module->statistics.compilations, native->compilation);
  if ((native->failure = find_target(module)))
    return native;

  Text text = {.arena = &module->scratch};
  native->unit = extract(module, functions, &text);
  native->functions = NEW_ARRAY(arena, JitFunction *, functions.count);
  native->function_count = functions.count;
  PUSH(arena, &module->compiling, native);

  double start = engine_clock();
  JitOptions options = jit_options(module, native->unit);
  if (is_quick) {
    options.optimiser_level = 0;
    options.level = (int)min_i64(options.level, 1);
  }
  JitError error;
  if (!(native->job = jit_start(text.chars, text.length, &options, &error)))
    native->failure = compiler_failure(&error);
  module_charge(module, PHASE_CACHE, start);
  return native;
}

Native *native_start(memrun_module *module, const Op *function, Compilation compilation) {
  return start_unit(module, LIST_OF(OpList, Op *, (Op *)function), compilation, false);
}

Native *native_start_quick(memrun_module *module, OpList functions, Compilation compilation) {
  return start_unit(module, functions, compilation, true);
}

static void load(Native *native) {
  JitError error;
  native->code = jit_finish(native->job, &error);
  native->job = NULL;
  if (!native->code)
    native->failure = compiler_failure(&error);
}

static void publish(memrun_module *module, Native *native) {
  Manifest manifest = read_manifest(module, native->unit, jit_manifest(native->code));
  native->links = link_code(module, &manifest);
  native->compilation->cached = jit_was_cached(native->code);
  native->optimised_at = native->compilation->cached ? 0 : manifest.optimised_at;
  for (int i = 0; i < native->function_count; i++)
    native->functions[i] = jit_function(native->code, i);
  native->function = native->functions[0];
}

// Returns whether the compile is over. Linking may run out of memory, and so holds no mutex.
static bool settle(memrun_module *module, Native *native) {
  double start = engine_clock();
  if (pthread_mutex_trylock(&native->waiting))
    return false;
  if (native->job && jit_wait(native->job, 0))
    load(native);
  pthread_mutex_unlock(&native->waiting);
  if (native->code)
    publish(module, native);
  module_charge(module, PHASE_CACHE, start);
  return !native->job;
}

// What stopped one compile will probably stop the next, but it may pass, as a full disk does.
static void note_failure(memrun_module *module, const memrun_error *failure) {
  const double FIRST_REST_SECONDS = 0.25;
  if (!module->rest && module->options.engine == MEMRUN_ENGINE_AUTO &&
      module->hooks.compile_has_failed)
    module->hooks.compile_has_failed(failure);
  module->rest = module->rest ? 2 * module->rest : FIRST_REST_SECONDS;
  module->rests_until = engine_clock() + module->rest;
}

void native_collect(memrun_module *module) {
  for (int i = module->compiling.count - 1; i >= 0; i--) {
    Native *native = module->compiling.items[i];
    if (!settle(module, native))
      continue;
    module->compiling.items[i] = module->compiling.items[--module->compiling.count];
    module->generation++;
    if (native->failure)
      note_failure(module, native->failure);
  }
}

void native_disown_all(memrun_module *module) {
  for (; module->compiling.count; module->compiling.count--) {
    Native *native = module->compiling.items[module->compiling.count - 1];
    pthread_mutex_init(&native->waiting, NULL);
    if (native->job)
      jit_disown(native->job);
    native->job = NULL;
    if (!native->failure)
      native->failure = error_format(MEMRUN_ERROR_SYSTEM, "the compile is the parent process's");
  }
}

typedef struct {
  Native *native;
  double start;
} Wait;

static memrun_error *end_wait(memrun_module *module, void *state) {
  const Wait *wait = state;
  double end = engine_clock();
  native_collect(module);
  charge_wait(module, wait->start, wait->native->optimised_at, end);
  return wait->native->failure ? error_copy(wait->native->failure) : NULL;
}

memrun_error *native_wait(memrun_module *module, Native *native) {
  memrun_error *error = NULL;
  while (!native->function && !error) {
    Wait wait = {native, engine_clock()};
    pthread_mutex_lock(&native->waiting);
    int64_t spent = native->reported_slow ? 0 : (int64_t)((wait.start - native->started) * 1e3);
    bool is_slow =
        native->job && !jit_wait(native->job, (int)max_i64(SLOW_COMPILE_MILLISECONDS - spent, 0));
    if (is_slow && !native->reported_slow && module->hooks.compile_is_slow)
      module->hooks.compile_is_slow(native->compilation);
    native->reported_slow |= is_slow;
    pthread_mutex_unlock(&native->waiting);
    error = module_locked(module, end_wait, &wait);
  }
  return error;
}

// ---- Text

typedef struct {
  Stage stage;
  Text *text;
} Emission;

static OpList public_functions(memrun_module *module) {
  OpList functions = {0};
  FOR_EACH_OP (op, op_body(module->program, 0)) {
    if (core_opcode(op) == CORE_FUNC && function_is_public(op))
      PUSH(&module->scratch, &functions, op);
  }
  return functions;
}

memrun_error *native_run_helper(memrun_module *module, const Text *input, const JitOptions *options,
                                JitFormat format, Text *text, const char **manifest) {
  void **owner = module_own(module, free);
  JitOutput output;
  JitError error;
  if (!jit_emit(input->chars, input->length, options, format, &output, &error))
    return compiler_failure(&error);
  *owner = output.bytes;
  text_append_bytes(text, output.bytes, output.length);
  if (manifest)
    *manifest = jit_output_manifest(output);
  return NULL;
}

memrun_error *native_emit(memrun_module *module, OpList functions, JitFormat format, int threads,
                          Text *text, Manifest *manifest) {
  memrun_error *error = find_target(module);
  if (error)
    return error;
  Text source = {.arena = &module->scratch};
  Op *unit = extract(module, functions, &source);
  JitOptions options = jit_options(module, unit);
  if (threads)
    options.threads = threads;
  double start = engine_clock();
  const char *bytes = NULL;
  if ((error = native_run_helper(module, &source, &options, format, text, &bytes)))
    return error;
  *manifest = read_manifest(module, unit, bytes);
  charge_wait(module, start, manifest->optimised_at, engine_clock());
  return NULL;
}

static memrun_error *emit(memrun_module *module, void *state) {
  const Emission *emission = state;
  Stage stage = emission->stage;
  *emission->text = (Text){.arena = &module->context.arena};
  if (stage <= STAGE_LOWERED) {
    print_module(&module->context, stage == STAGE_LOWERED ? module->program : module->source,
                 (PrintOptions){.generic = stage == STAGE_GENERIC}, emission->text);
    return NULL;
  }
  if (stage >= STAGE_OBJECT)
    return ahead_emit(module, stage, emission->text);
  static const JitFormat formats[] = {[STAGE_OPTIMISED] = JIT_OPTIMISED,
                                      [STAGE_GIMPLE] = JIT_GIMPLE,
                                      [STAGE_ASSEMBLY] = JIT_ASSEMBLY};
  return native_emit(module, public_functions(module), formats[stage], 0, emission->text,
                     &(Manifest){0});
}

memrun_error *engine_emit(memrun_module *module, Stage stage, Text *text) {
  return module_locked(module, emit, &(Emission){stage, text});
}
