// Calls from the host: the arguments are checked and lent, the function runs on whichever tier it
// has reached, and fresh buffers among the results are handed over.
#include "engine/evaluator/evaluator.h"
#include "engine/tiers/tiers.h"
#include "engine/values.h"

#include "core/unit.h"

#include <alloca.h>

#define BAD_CALL(...) error_format(MEMRUN_ERROR_BAD_ARGUMENT, __VA_ARGS__)

memrun_error *check_callable(const memrun_function *function) {
  if (!function)
    return BAD_CALL("the function is NULL");
  if (function->problem)
    return error_copy(function->problem);
  if (function->impassable)
    return error_format(MEMRUN_ERROR_UNSUPPORTED,
                        "unsupported: @%s has '%s' in its signature, which the host cannot pass; "
                        "use numbers of up to 64 bits, and strided memrefs of them",
                        function->signature.name, function->impassable->spelling);
  return NULL;
}

static memrun_error *check_count(const memrun_function *function, const char *what, size_t wanted,
                                 const memrun_value *values, size_t given) {
  if (given == wanted && (values || !given))
    return NULL;
  return BAD_CALL("@%s has %zu %s%s, but the call has %zu", function->signature.name, wanted, what,
                  wanted == 1 ? "" : "s", values ? given : 0);
}

memrun_error *pass_arguments(const memrun_function *function, const memrun_value *args, Call *call,
                             Word *words) {
  const memrun_signature *signature = &function->signature;
  for (size_t i = 0; i < signature->nargs; i++) {
    Parameter parameter = {function->type->members.items[i], &function->general->args[i],
                           &signature->args[i]};
    Problem problem;
    Span span;
    Word *end = value_to_words(parameter, &args[i], words, &span, &problem);
    if (!end)
      return BAD_CALL("argument %zu of @%s (%s) %s", i, signature->name, parameter.required->text,
                      problem.text);
    if (call && args[i].kind == MEMRUN_MEMREF) {
      const memrun_view *view = &args[i].view;
      Word low = (Word)min_i64(span.low, 0), high = (Word)max_i64(span.high, 0);
      words[WORD_HANDLE] =
          call_borrow(call, (void *)((Word)view->data + low), high - low, view->read_only);
      if (words[WORD_HANDLE] == HANDLE_UNKNOWN)
        return error_out_of_memory();
    }
    words = end;
  }
  return NULL;
}

static memrun_error *site_of_function(memrun_module *module, void *state) {
  memrun_function *function = state;
  if (!function->site.file)
    function->site = site_of(&module->context, function->source);
  return NULL;
}

// All are checked before any is handed over, so that after a fault all are still the call's to
// free.
static bool take_results(const memrun_function *function, Call *call, const Word *words,
                         memrun_value *results) {
  size_t count = function->signature.nresults;
  memrun_value *values = alloca(sizeof *values * count);
  const Word **starts = alloca(sizeof *starts * count);
  for (size_t i = 0; i < count && words; i++) {
    starts[i] = words;
    words = value_from_words(call, function->type->results.items[i],
                             &function->signature.results[i], words, &values[i]);
  }
  if (!words) {
    memrun_error_free(module_locked(function->module, site_of_function, (void *)function));
    fault_unwind(&call->fault, &function->site);
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    results[i] = values[i];
    if (values[i].kind == MEMRUN_MEMREF && heap_surrender(call->heap, starts[i][WORD_HANDLE]))
      results[i].view.owned = (void *)starts[i][WORD_ALLOCATED];
  }
  return true;
}

static memrun_error *run_call(const memrun_function *function, Call *call, const memrun_value *args,
                              memrun_value *results) {
  Word *arguments =
      alloca(sizeof(Word) * (size_t)(function->argument_words + function->result_words + 1));
  Word *returned = arguments + function->argument_words;
  memrun_error *error = pass_arguments(function, args, call, arguments);
  if (error)
    return error;
  if (evaluate(function->routine, call, arguments, returned))
    return error_from_fault(&call->fault);
  if (function->module->stray_fault &&
      (error = atomic_exchange(&function->module->stray_fault, NULL))) {
    call_raise(call, FAULT_HOST, "%s", error->message); // so that the results are freed
    return error;
  }
  if (function->result_words && !take_results(function, call, returned, results))
    return error_from_fault(&call->fault);
  return NULL;
}

memrun_error *memrun_call(const memrun_function *function, const memrun_value *args, size_t nargs,
                          memrun_value *results, size_t nresults) {
  memrun_error *error;
  if ((error = check_callable(function)) ||
      (error = check_count(function, "argument", function->signature.nargs, args, nargs)) ||
      (error = check_count(function, "result", function->signature.nresults, results, nresults)))
    return error;
  Call call;
  call_begin(&call, function->module->heap, function->module->options.threads);
  error = run_call(function, &call, args, results);
  call_end(&call);
  return error;
}

// ---- Compiling ahead of a call

typedef enum { FIX_NOTHING, FIX_LAYOUTS, FIX_ALL_SHAPES } Fixing;

// Checks the arguments and, unless nothing is to be fixed, makes native code for them.
static memrun_error *compile_for(const memrun_function *function, const memrun_value *args,
                                 size_t nargs, Fixing fixing) {
  memrun_error *error;
  if ((error = check_callable(function)) ||
      (error = check_count(function, "argument", function->signature.nargs, args, nargs)))
    return error;
  size_t words = (size_t)function->argument_words + 1;
  Word *arguments = alloca(sizeof(Word) * words);
  if ((error = pass_arguments(function, args, NULL, arguments)) || fixing == FIX_NOTHING)
    return error;
  bool *is_layout = memset(alloca(words), 0, words), *next = is_layout;
  for (size_t i = 0; i < nargs; i++)
    next += value_layout_parts(&function->general->args[i], next);
  return tiers_compile(function->routine, arguments, fixing == FIX_LAYOUTS ? is_layout : NULL,
                       NULL);
}

memrun_error *engine_compile(const memrun_function *function, const memrun_value *args,
                             size_t nargs) {
  return compile_for(function, args, nargs, FIX_ALL_SHAPES);
}

memrun_error *engine_native_code(const memrun_function *function, NativeCode *code) {
  return function->problem ? error_copy(function->problem)
                           : tiers_compile(function->routine, NULL, NULL, code);
}

typedef struct {
  const memrun_function *function;
  const memrun_value *args;
  const memrun_function **specialized;
} Specialisation;

static bool has_layouts(const memrun_function *function, const memrun_value *args) {
  for (size_t i = 0; i < function->signature.nargs; i++) {
    const memrun_layout *a = &function->signature.args[i].layout, *b = &args[i].view.layout;
    if (args[i].kind == MEMRUN_MEMREF &&
        (a->rank != b->rank || a->offset != b->offset ||
         memcmp(a->sizes, b->sizes, sizeof *a->sizes * (size_t)a->rank) ||
         memcmp(a->strides, b->strides, sizeof *a->strides * (size_t)a->rank)))
      return false;
  }
  return true;
}

// Asking again for the same layouts gives the same function, so the module does not grow.
static memrun_error *find_specialized(memrun_module *module, void *state) {
  const Specialisation *request = state;
  const memrun_function *function = request->function;
  for (int i = 0; i < module->specialized.count; i++) {
    const memrun_function *earlier = module->specialized.items[i];
    if (earlier->routine == function->routine && has_layouts(earlier, request->args)) {
      *request->specialized = earlier;
      return NULL;
    }
  }
  Arena *arena = &module->context.arena;
  memrun_function *copy = arena_copy(arena, function, sizeof *function);
  size_t count = function->signature.nargs;
  memrun_type *types = arena_copy(arena, function->signature.args, sizeof *types * count);
  for (size_t i = 0; i < count; i++)
    if (types[i].kind == MEMRUN_MEMREF)
      types[i].layout = request->args[i].view.layout;
  copy->signature.args = types;
  PUSH(arena, &module->specialized, copy);
  *request->specialized = copy;
  return NULL;
}

memrun_error *memrun_specialize(const memrun_function *function, const memrun_value *args,
                                size_t nargs, const memrun_function **specialized) {
  if (!function || !specialized)
    return BAD_CALL("the function or the place for its specialised form is NULL");
  *specialized = NULL;
  memrun_module *module = function->module;
  bool compiles = module->options.engine != MEMRUN_ENGINE_INTERPRET;
  memrun_error *error = compile_for(function, args, nargs, compiles ? FIX_LAYOUTS : FIX_NOTHING);
  return error ? error
               : module_locked(module, find_specialized,
                               &(Specialisation){function, args, specialized});
}
