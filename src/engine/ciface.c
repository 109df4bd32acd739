// `memrun_ciface`. The pointer that it gives is the compiled C entry itself: each load of a unit
// has a Binding of its own, so nothing stands between the caller and the kernel.
#include "engine/ciface.h"

#include "core/unit.h"
#include "dialects/func/c_interface.h"
#include "engine/evaluator/evaluator.h"
#include "engine/foreign.h"
#include "engine/native.h"
#include "ir/symbols.h"
#include "runtime/binding.h"

static const FixedLayout *fixed_layouts(const memrun_function *function) {
  const memrun_signature *signature = &function->signature;
  if (function->general == signature)
    return NULL;
  FixedLayout *fixed = NEW_ARRAY(&function->module->scratch, FixedLayout, signature->nargs);
  for (size_t i = 0; i < signature->nargs; i++) {
    const memrun_layout *layout = &signature->args[i].layout;
    if (signature->args[i].kind == MEMRUN_MEMREF)
      fixed[i] = (FixedLayout){layout->rank, layout->offset, layout->sizes, layout->strides};
  }
  return fixed;
}

Op *ciface_lower(const memrun_function *function) {
  memrun_module *module = function->module;
  CInterface interface = {
      .source = function->source,
      .lowered = symbol_find(&module->context, module->program, function->signature.name),
      .fixed = fixed_layouts(function),
      .unchecked = module->options.unchecked,
      .is_optimised =
          module->options.engine != MEMRUN_ENGINE_INTERPRET && module->options.level != MEMRUN_O0};
  return lower_c_interface(&module->context, &interface);
}

// One for each function that was asked for, in the module's `c_interfaces`.
typedef struct {
  const Op *entry;
  Native *native;
  memrun_code code; // once it can be called
} Pointer;

typedef struct {
  const memrun_function *function;
  Native *awaited;
  memrun_code code;
} Request;

// ---- For an engine that may not start a compiler

static int32_t evaluate_entry(const void *state, Call *outer, const Word *arguments,
                              Word *results) {
  Call call;
  call_begin(&call, outer->heap, outer->threads);
  evaluate((Routine *)state, &call, arguments, results);
  call_end_or_abort(&call);
  return 0;
}

static memrun_error *make_closure(memrun_module *module, Pointer *pointer) {
  Arena *arena = &module->context.arena;
  Routine *routine = NEW(arena, Routine);
  routine->module = module;
  routine->op = pointer->entry;
  const Type *type = function_type(pointer->entry);
  Prototype *prototype = prototype_create(arena, type->members, type->results, NOT_VARIADIC);
  pointer->code = (memrun_code)closure_create(module, prototype, evaluate_entry, routine);
  return pointer->code ? NULL
                       : error_format(MEMRUN_ERROR_SYSTEM, "libffi cannot make a function pointer");
}

// ---- Compiling

static void start_compile(const memrun_function *function, Pointer *pointer) {
  Context *context = &function->module->context;
  Compilation compilation = {
      site_of(context, function->source),
      arena_format(&context->arena, "C interface of @%s", function->signature.name)};
  pointer->native = native_start(function->module, pointer->entry, compilation);
}

static void bind(memrun_module *module, Pointer *pointer) {
  const Native *native = pointer->native;
  binding_init(jit_binding(native->code), native->links, module->heap, module->options.threads);
  pointer->code = native->function;
}

// Gives the request either its code or a compile to wait for.
static memrun_error *advance(memrun_module *module, void *state) {
  Request *request = state;
  Arena *arena = &module->context.arena;
  Pointer *pointer = map_get(&module->c_interfaces, request->function);
  if (!pointer) {
    pointer = NEW(arena, Pointer);
    if (!(pointer->entry = ciface_lower(request->function)))
      return module_diagnostics(module);
    map_put(arena, &module->c_interfaces, request->function, pointer);
  }

  memrun_error *error = NULL;
  if (!pointer->code) {
    if (module->options.engine == MEMRUN_ENGINE_INTERPRET)
      error = make_closure(module, pointer);
    else if (!pointer->native || pointer->native->failure)
      start_compile(request->function, pointer);
    else if (pointer->native->function)
      bind(module, pointer);
  }
  request->awaited = pointer->native;
  request->code = pointer->code;
  return error;
}

memrun_error *memrun_ciface(const memrun_function *function, memrun_code *code) {
  if (code)
    *code = NULL;
  if (!function || !code)
    return error_format(MEMRUN_ERROR_BAD_ARGUMENT,
                        "the function or the place for its pointer is NULL");
  if (function->problem)
    return error_copy(function->problem);
  Request request = {function};
  memrun_error *error = module_locked(function->module, advance, &request);
  if (!error && !request.code && !(error = native_wait(function->module, request.awaited)))
    error = module_locked(function->module, advance, &request);
  *code = request.code;
  return error;
}
