// The host's callbacks, as libffi closures.
//
// A call of one is lowered to pass the parts of its values as they are (`lower_hosted_call`), not
// in the form that C functions take. So a memref arrives with its handle, and leaves with one.
#include "engine/foreign.h"
#include "engine/module.h"
#include "engine/values.h"

#include "ir/symbols.h"

#include <alloca.h>
#include <stdlib.h>

typedef struct {
  memrun_import import;
  const memrun_function *declaration;
  // For memory that the host lends for as long as it likes. They allow any address, and no free.
  Handle writable_loan, read_only_loan;
} Callback;

static const memrun_import *find_import(const memrun_module *module, const char *name) {
  for (size_t i = 0; i < module->options.nimports; i++)
    if (!strcmp(module->options.imports[i].name, name))
      return &module->options.imports[i];
  return NULL;
}

bool callback_exists(const void *module, const char *name) {
  return find_import(module, name);
}

// ---- Running one

typedef struct {
  const Callback *callback;
  Call *call;
  memrun_value *args;
  const Word **argument_words;
} Invocation;

// A view of an argument stays what it was to the program: its own to free, or not.
static void lend_result(const Invocation *invocation, const memrun_view *view, Span span,
                        Word *words) {
  const Callback *callback = invocation->callback;
  words[WORD_ALLOCATED] = 0;
  words[WORD_HANDLE] = view->read_only ? callback->read_only_loan : callback->writable_loan;
  for (size_t i = 0; i < callback->declaration->signature.nargs; i++) {
    const memrun_value *argument = &invocation->args[i];
    if (argument->kind != MEMRUN_MEMREF || argument->view.data != view->data ||
        (view->read_only && !argument->view.read_only))
      continue;
    const Word *source = invocation->argument_words[i];
    words[WORD_ALLOCATED] = source[WORD_ALLOCATED];
    words[WORD_HANDLE] = handle_fit(source[WORD_HANDLE], (Word)view->data + (Word)span.low,
                                    (Word)view->data + (Word)span.high);
    return;
  }
}

static int32_t adopt_result(Call *call, memrun_view *view, Span span, Word *words) {
  words[WORD_ALLOCATED] = (Word)view->owned;
  Word low = (Word)min_i64(span.low, 0), high = (Word)max_i64(span.high, 0);
  words[WORD_HANDLE] =
      heap_adopt(call->heap, view->owned, (void *)((Word)view->data + low), high - low);
  if (words[WORD_HANDLE] == HANDLE_UNKNOWN)
    return call_raise(call, FAULT_OUT_OF_MEMORY, "cannot track the result of a callback");
  view->owned = NULL;
  return 0;
}

static int32_t pass_results(const Invocation *invocation, memrun_value *results, Word *words) {
  const memrun_function *declaration = invocation->callback->declaration;
  const memrun_signature *signature = &declaration->signature;
  for (size_t i = 0; i < signature->nresults; i++) {
    const memrun_type *type = &signature->results[i];
    Problem problem;
    Span span;
    Word *end = value_to_words((Parameter){declaration->type->results.items[i], type, type},
                               &results[i], words, &span, &problem);
    if (!end)
      return call_raise(invocation->call, FAULT_HOST, "result %zu of the callback for @%s (%s) %s",
                        i, signature->name, type->text, problem.text);
    if (type->kind == MEMRUN_MEMREF && !results[i].view.owned)
      lend_result(invocation, &results[i].view, span, words);
    else if (type->kind == MEMRUN_MEMREF &&
             adopt_result(invocation->call, &results[i].view, span, words))
      return 1;
    words = end;
  }
  return 0;
}

static int32_t run_callback(const void *state, Call *call, const Word *words, Word *returned) {
  const Callback *callback = state;
  const memrun_function *declaration = callback->declaration;
  const memrun_signature *signature = &declaration->signature;
  memrun_value *args = alloca(sizeof *args * (signature->nargs + signature->nresults + 1));
  memrun_value *results = args + signature->nargs;
  const Word **starts = alloca(sizeof *starts * (signature->nargs + 1));
  for (size_t i = 0; i < signature->nargs; i++) {
    starts[i] = words;
    if (!(words = value_from_words(call, declaration->type->members.items[i], &signature->args[i],
                                   words, &args[i])))
      return 1;
  }
  for (size_t i = 0; i < signature->nresults; i++) {
    memset(&results[i], 0, sizeof results[i]);
    results[i].kind = signature->results[i].kind;
  }

  memrun_error *error = callback->import.callback(callback->import.user, args, results);
  int32_t status =
      error ? call_raise(call, FAULT_HOST, "%s", error->message)
            : pass_results(&(Invocation){callback, call, args, starts}, results, returned);
  memrun_error_free(error);
  for (size_t i = 0; status && i < signature->nresults; i++)
    if (results[i].kind == MEMRUN_MEMREF)
      memrun_view_release(&results[i].view);
  return status;
}

// ---- Making one

static const Op *find_declaration(memrun_module *module, const char *name) {
  OpList declarations = module_declarations(module);
  for (int i = 0; i < declarations.count; i++)
    if (!strcmp(symbol_name(declarations.items[i]), name))
      return declarations.items[i];
  return NULL;
}

memrun_error *callback_resolve(memrun_module *module, const Op *import, void **address) {
  Context *context = &module->context;
  const char *name = symbol_name(import);
  const memrun_import *given = find_import(module, name);
  if (!given)
    return NULL;
  const Op *source = find_declaration(module, name);
  const memrun_function *declaration = source ? function_create(module, source) : NULL;
  if (!declaration || declaration->impassable || declaration->type->variadic) {
    op_error(context, import,
             "unsupported: a callback for @%s, which is not declared as a function of numbers of "
             "up to 64 bits, pointers and strided memrefs",
             name);
    return module_diagnostics(module);
  }

  Callback *callback = NEW(&context->arena, Callback);
  *callback = (Callback){*given, declaration,
                         heap_borrow(module->heap, BORROWED_ARGUMENT, NULL, PTRDIFF_MAX, false),
                         heap_borrow(module->heap, BORROWED_ARGUMENT, NULL, PTRDIFF_MAX, true)};
  Prototype *prototype =
      prototype_create(&context->arena, hosted_types(context, declaration->type->members),
                       hosted_types(context, declaration->type->results), NOT_VARIADIC);
  *address = closure_create(module, prototype, run_callback, callback);
  return *address && callback->writable_loan && callback->read_only_loan ? NULL
                                                                         : error_out_of_memory();
}
