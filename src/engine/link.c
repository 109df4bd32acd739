// Gives every name in a lowered program its address, before anything runs: memory for a global, C
// code for an import, and a closure for a function whose address is taken.
#include "engine/module.h"

#include "core/unit.h"
#include "engine/evaluator/evaluator.h"
#include "engine/foreign.h"
#include "ir/symbols.h"
#include "opt/structure.h"

#include <dlfcn.h>
#include <stdlib.h>

static bool has_name(const void *symbol, const void *name) {
  return !strcmp(symbol_name(((const Symbol *)symbol)->op), name);
}

Symbol *module_symbol(const memrun_module *module, const char *name) {
  return table_find(&module->symbols, hash_bytes(0, name, strlen(name)), has_name, name);
}

void *engine_global(const memrun_module *module, const char *name) {
  const Symbol *symbol = module_symbol(module, name);
  return symbol ? symbol->address : NULL;
}

static Symbol *add_symbol(memrun_module *module, const Op *op) {
  Arena *arena = &module->context.arena;
  const char *name = symbol_name(op);
  Symbol *symbol = NEW(arena, Symbol);
  symbol->op = op;
  *table_place(arena, &module->symbols, hash_bytes(0, name, strlen(name)), has_name, name) = symbol;
  return symbol;
}

static Symbol *referenced(const memrun_module *module, const Op *reference) {
  return module_symbol(module, core_attribute(reference)->name);
}

Routine *module_callee(const memrun_module *module, const Op *call) {
  return module_symbol(module, op_attribute(call, "callee")->name)->routine;
}

Word module_word(const memrun_module *module, Reference reference) {
  const Symbol *symbol = module_symbol(module, reference.symbol);
  return reference.opcode == CORE_HANDLE ? symbol->handle : (Word)symbol->address;
}

Word module_symbol_word(const memrun_module *module, const Op *reference) {
  return module_word(module, (Reference){core_opcode(reference), core_symbol(reference)});
}

// ---- Globals

static memrun_error *link_global(memrun_module *module, Symbol *symbol) {
  const Op *op = symbol->op;
  GlobalImage image = global_image(&module->context, op);
  size_t bytes = image.bytes;
  bool constant = op_attribute(op, "constant");
  // Unchecked code could write to a constant, and so to every other that shares its data.
  symbol->address =
      global_place(image, constant && !module->options.unchecked, module_own(module, free));
  if (symbol->address)
    symbol->handle = heap_borrow(module->heap, BORROWED_GLOBAL, symbol->address, bytes, constant);
  if (symbol->handle)
    return NULL;
  op_error(&module->context, op, "out of memory for the %zu bytes of @%s", bytes, symbol_name(op));
  return module_diagnostics(module);
}

// ---- Imports

typedef LIST(void *) LibraryList;

// Upstream's runner utilities are built in, so their libraries need not be installed. They bring
// all of LLVM with them, and are loaded only for a name that nothing else has.
static bool is_runner_library(const char *path) {
  const char *name = basename(path);
  return !strncmp(name, "libmlir_runner_utils.", strlen("libmlir_runner_utils.")) ||
         !strncmp(name, "libmlir_c_runner_utils.", strlen("libmlir_c_runner_utils."));
}

static void close_library(void *library) {
  dlclose(library);
}

static void *open_library(memrun_module *module, const char *path) {
  void **owner = module_own(module, close_library);
  return *owner = dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

static memrun_error *open_libraries(memrun_module *module, LibraryList *libraries) {
  for (size_t i = 0; i < module->options.nshared_libs; i++) {
    const char *path = module->options.shared_libs[i];
    if (is_runner_library(path))
      continue;
    void *library = open_library(module, path);
    if (!library)
      return error_format(MEMRUN_ERROR_SYSTEM, "cannot load a shared library: %s", dlerror());
    PUSH(&module->context.arena, libraries, library);
  }
  return NULL;
}

static void *find_in_c(memrun_module *module, LibraryList libraries, const char *name) {
  void *address = runtime_find_utility(name);
  for (int i = 0; i < libraries.count && !address; i++)
    address = dlsym(libraries.items[i], name);
  if (!address)
    address = dlsym(RTLD_DEFAULT, name);
  for (size_t i = 0; i < module->options.nshared_libs && !address; i++) {
    const char *path = module->options.shared_libs[i];
    void *library = is_runner_library(path) ? open_library(module, path) : NULL;
    address = library ? dlsym(library, name) : NULL;
  }
  return address;
}

static memrun_error *link_import(memrun_module *module, LibraryList libraries, Symbol *symbol) {
  const char *name = symbol_name(symbol->op);
  memrun_error *error = callback_resolve(module, symbol->op, &symbol->address);
  if (error || symbol->address || (symbol->address = find_in_c(module, libraries, name)))
    return error;
  op_error(&module->context, symbol->op,
           "'%s' is not defined by the program, the runner utilities, a shared library, libc or "
           "libm",
           name);
  return module_diagnostics(module);
}

// ---- Functions

static int32_t run_routine(const void *routine, Call *call, const Word *arguments, Word *results) {
  return evaluate((Routine *)routine, call, arguments, results);
}

static bool are_scalars(TypeList types) {
  for (int i = 0; i < types.count; i++)
    if (core_lanes(types.items[i]))
      return false;
  return true;
}

static bool give_function_an_address(Op *op, void *state) {
  memrun_module *module = state;
  Symbol *symbol = core_opcode(op) == CORE_ADDRESS ? referenced(module, op) : NULL;
  if (!symbol || symbol->address)
    return true;
  Context *context = &module->context;
  const Type *type = function_type(symbol->op);
  if (!are_scalars(type->members) || !are_scalars(type->results))
    return op_error(context, op, "unsupported: a C pointer to a function of vectors");
  Prototype *prototype =
      prototype_create(&context->arena, type->members, type->results, NOT_VARIADIC);
  symbol->address = closure_create(module, prototype, run_routine, symbol->routine);
  return symbol->address || op_error(context, op, "libffi cannot make a pointer to this function");
}

static memrun_error *link_symbol(memrun_module *module, LibraryList libraries, const Op *op) {
  Symbol *symbol = add_symbol(module, op);
  if (core_opcode(op) == CORE_GLOBAL)
    return link_global(module, symbol);
  if (core_opcode(op) == CORE_IMPORT)
    return link_import(module, libraries, symbol);
  symbol->routine = NEW(&module->context.arena, Routine);
  symbol->routine->module = module;
  // The tiers can foresee and specialise a counted loop, but not the branches that spell it out.
  bool is_as_written =
      module->options.engine != MEMRUN_ENGINE_AUTO || module->options.level == MEMRUN_O0;
  symbol->routine->op = is_as_written ? op : structured_function(&module->context, op);
  return NULL;
}

static void link_root(memrun_module *module, memrun_function *function) {
  function->routine = module_symbol(module, function->signature.name)->routine;
  const Type *type = function_type(function->routine->op);
  function->argument_words = word_count(type->members);
  function->result_words = word_count(type->results);
}

memrun_error *module_link(memrun_module *module, void *unused) {
  (void)unused;
  double start = engine_clock();
  if (!(module->heap = heap_create()))
    return error_out_of_memory();
  LibraryList libraries = {0};
  memrun_error *error = open_libraries(module, &libraries);
  const Block *body = op_body(module->program, 0);
  for (const Op *op = body->first; op && !error; op = op->next)
    error = link_symbol(module, libraries, op);
  for (Op *op = body->first; op && !error; op = op->next)
    if (!op_walk(op, give_function_an_address, module))
      error = module_diagnostics(module);
  for (int i = 0; i < module->roots.count && !error; i++)
    link_root(module, module->roots.items[i]);
  module_charge(module, PHASE_LOWER, start);
  return error;
}
