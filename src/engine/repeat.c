// Calls a function over and over with next to nothing in between, so that it can be timed.
//
// The arguments are checked and lent once, ahead of the clock. The loop that passes them is a unit
// of its own and knows the function only as a pointer, so no optimiser can merge or drop a call.
#include "engine/native.h"
#include "engine/tiers/tiers.h"

#include "core/unit.h"
#include "ir/symbols.h"

#include <alloca.h>
#include <stdlib.h>

// Call i takes its arguments from `words + i * stride` bytes.
typedef int32_t LoopFunction(CallContext *own, JitFunction *callee, CallContext *context,
                             const Word *words, int64_t stride, int64_t count, void *results,
                             void *no_results);

// As runtime/abi.h has it.
static Value *load_argument(Builder *b, const Type *type, Value *address) {
  if (!form_of(type).is_narrow)
    return address;
  if (type->kind == TYPE_INTEGER)
    type = type_integer(b->context, type->width <= 32 ? 32 : 64);
  return build_load_at(b, type, address, 0);
}

static const Op *build_loop(Context *context, const Repeater *repeater) {
  const Op *function = repeater->function->routine->op;
  const Type *pointer = core_pointer(context), *i64 = type_integer(context, 64);
  Builder builder, *b = &builder;
  open_function(b, context, "memrun.repeat", TYPES(pointer, pointer, pointer, i64, i64, pointer),
                function->location);
  enum { CALLEE, CONTEXT, WORDS, STRIDE, COUNT, RESULTS };
  Value **given = b->block->arguments.items;

  Loop loop = open_for(b, build_index(b, 0), given[COUNT], NO_VALUES);
  Value *words = build_ptr_add(b, given[WORDS], build_mul(b, loop.index, given[STRIDE]));
  TypeList parts = function_type(function)->members;
  ValueList arguments = {0};
  PUSH(b->arena, &arguments, given[CONTEXT]);
  for (int i = 0; i < repeater->code.passed.count; i++) {
    int part = (int)repeater->code.passed.items[i];
    Value *at = build_index(b, (int64_t)sizeof(Word) * word_count(SLICE(parts, 0, part)));
    PUSH(b->arena, &arguments, load_argument(b, parts.items[part], build_ptr_add(b, words, at)));
  }
  PUSH(b->arena, &arguments, given[RESULTS]);
  TypeList status = TYPES(type_integer(context, 32));
  Value *faulted = build_foreign_call(b, given[CALLEE], arguments, status, NOT_VARIADIC).items[0];
  build_check(b, build_compare_with(b, EQ, faulted, 0), FAULT_ASSERT, "a call faulted", NO_VALUES);
  close_for(b, loop, NO_VALUES);
  build_exit(b, NO_VALUES);
  return close_function(b, (TypeList){0});
}

static memrun_error *start_loop(memrun_module *module, void *state) {
  Repeater *repeater = state;
  const Op *loop = build_loop(&module->context, repeater);
  repeater->loop =
      native_start(module, loop, (Compilation){site_of(&module->context, loop), "timing loop"});
  return NULL;
}

memrun_error *engine_prepare_repeats(const memrun_function *function, const memrun_value *args,
                                     Repeater *repeater) {
  *repeater = (Repeater){function};
  memrun_error *error = check_callable(function);
  if (error)
    return error;
  Word *words = alloca(sizeof(Word) * (size_t)(function->argument_words + 1));
  double start = engine_clock();
  Call call;
  call_begin(&call, function->module->heap, 1);
  if (!(error = pass_arguments(function, args, &call, words)))
    error = tiers_compile(function->routine, words, NULL, &repeater->code);
  call_end(&call);
  repeater->compile_seconds = engine_clock() - start;
  if (error || (error = module_locked(function->module, start_loop, repeater)))
    return error;
  return native_wait(function->module, repeater->loop);
}

memrun_error *engine_repeat(const Repeater *repeater, const memrun_value *args, int64_t sets,
                            int64_t count, double *seconds) {
  const memrun_function *function = repeater->function;
  int64_t each = function->argument_words;
  Word *words = malloc(sizeof(Word) * (size_t)(sets * each + function->result_words + 1));
  if (!words)
    return error_out_of_memory();
  Call loop, call;
  call_begin(&loop, repeater->code.heap, 1);
  call_begin(&call, repeater->code.heap, function->module->options.threads);
  loop.context.links = &repeater->loop->links;
  call.context.links = repeater->code.links;
  call.context.crash_site = &repeater->loop->compilation->site;

  memrun_error *error = NULL;
  for (int64_t i = 0; i < sets && !error; i++)
    error = pass_arguments(function, args + (size_t)i * function->signature.nargs, &call,
                           words + i * each);
  if (!error) {
    LoopFunction *run = (LoopFunction *)repeater->loop->function;
    int64_t stride = sets > 1 ? each * (int64_t)sizeof(Word) : 0;
    double start = engine_clock();
    bool faulted = run(&loop.context, repeater->code.function, &call.context, words, stride, count,
                       words + sets * each, NULL);
    *seconds = engine_clock() - start;
    error = faulted ? error_from_fault(&call.fault) : NULL;
  }
  call_raise(&call, FAULT_HOST, "abandoned"); // so that its buffers are freed
  call_end(&call);
  call_end(&loop);
  free(words);
  return error;
}
