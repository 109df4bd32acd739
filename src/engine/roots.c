// Decides which functions a module is lowered for: one entry, or all that are public.
#include "engine/module.h"

#include "core/unit.h"
#include "ir/symbols.h"

static void find_functions(Arena *arena, const Op *table, bool with_body, OpList *found) {
  const Block *body = op_body(table, 0);
  for (Op *op = body ? body->first : NULL; op; op = op->next) {
    if (op_is(op, "builtin.module"))
      find_functions(arena, op, with_body, found);
    else if (op->regions.count && symbol_name(op) && op_attribute(op, "function_type") &&
             with_body == (op_body(op, 0) != NULL))
      PUSH(arena, found, op);
  }
}

static OpList definitions(memrun_module *module) {
  OpList found = {0};
  find_functions(&module->scratch, module->source, true, &found);
  return found;
}

OpList module_declarations(memrun_module *module) {
  OpList found = {0};
  find_functions(&module->scratch, module->source, false, &found);
  return found;
}

static bool is_exported(const Op *function) {
  const char *name = symbol_name(function);
  return function_is_public(function) && strcmp(name, PROGRAM_CONSTRUCTOR) &&
         strcmp(name, PROGRAM_DESTRUCTOR);
}

// ---- Public functions

static uint64_t hash_name(const char *name) {
  return hash_bytes(0, name, strlen(name));
}

static bool has_name(const void *function, const void *name) {
  return !strcmp(((const memrun_function *)function)->signature.name, name);
}

static void list_public_functions(memrun_module *module) {
  Arena *arena = &module->context.arena;
  OpList all = definitions(module);
  for (int i = 0; i < all.count; i++) {
    if (!is_exported(all.items[i]))
      continue;
    memrun_function *function = function_create(module, all.items[i]);
    const char *name = function->signature.name;
    PUSH(arena, &module->functions, function);
    *table_place(arena, &module->functions_by_name, hash_name(name), has_name, name) = function;
  }
}

const memrun_function *memrun_lookup(const memrun_module *module, const char *name) {
  if (!module || !name)
    return NULL;
  return table_find(&module->functions_by_name, hash_name(name), has_name, name);
}

const memrun_function *memrun_function_at(const memrun_module *module, size_t index) {
  return module && index < (size_t)module->functions.count ? module->functions.items[index] : NULL;
}

// ---- The entry

typedef struct {
  const char *name;
  const memrun_function *found;
} EntrySearch;

// One in a nested module answers to its own name too, if no other has that name.
static const Op *find_named(Context *context, OpList functions, const char *name) {
  const Op *nested = NULL;
  int nested_count = 0;
  for (int i = 0; i < functions.count; i++) {
    if (!strcmp(lowered_name(context, functions.items[i]), name))
      return functions.items[i];
    if (!strcmp(symbol_name(functions.items[i]), name) && !nested_count++)
      nested = functions.items[i];
  }
  return nested_count == 1 ? nested : NULL;
}

static memrun_error *no_entry(Context *context, const char *name, OpList exported) {
  enum { SHOWN = 8 };
  Text others = {.arena = &context->arena};
  for (int i = 0; i < exported.count && i < SHOWN; i++)
    text_format(&others, "%s@%s", i ? ", " : "; choose with -e among ",
                lowered_name(context, exported.items[i]));
  return error_format(MEMRUN_ERROR_INVALID_PROGRAM, "'%s' defines no function @%s%s%s",
                      context->diag.source.name, name, text_string(&others),
                      exported.count > SHOWN ? " and more" : "");
}

static memrun_error *find_entry(memrun_module *module, void *state) {
  EntrySearch *search = state;
  Context *context = &module->context;
  OpList all = definitions(module), exported = {0};
  for (int i = 0; i < all.count; i++)
    if (is_exported(all.items[i]))
      PUSH(&context->arena, &exported, all.items[i]);

  const char *name = search->name ? search->name : "main";
  const Op *entry = find_named(context, all, name);
  if (!entry && !search->name && exported.count == 1)
    entry = exported.items[0];
  if (!entry)
    return no_entry(context, name, exported);
  search->found = function_create(module, entry);
  return NULL;
}

memrun_error *engine_find_entry(memrun_module *module, const char *name,
                                const memrun_function **entry) {
  EntrySearch search = {name};
  memrun_error *error = module_locked(module, find_entry, &search);
  *entry = search.found;
  return error;
}

const Op *engine_source(const memrun_function *function) {
  return function->source;
}

// ---- Lowering

static bool is_program(const Op *source) {
  const Block *body = op_body(source, 0);
  if (!body || !body->first)
    return false;
  FOR_EACH_OP (op, body) {
    if (op->info < core_rows || op->info >= core_rows + CORE_COUNT)
      return false;
  }
  return true;
}

// Leaves the program in the module.
static memrun_error *lower(memrun_module *module, FunctionList functions) {
  double start = engine_clock();
  OpList roots = {0};
  for (int i = 0; i < functions.count; i++)
    PUSH(&module->context.arena, &roots, (Op *)functions.items[i]->source);
  LowerOptions options = {.unchecked = module->options.unchecked,
                          .fast_math = module->options.fast_math,
                          .observe = module->hooks.observe,
                          .observer = module->hooks.observer,
                          .witness = module->hooks.witness,
                          .is_hosted = callback_exists,
                          .host = module};
  module->roots = functions;
  module->program = is_program(module->source)
                        ? module->source
                        : lower_program(&module->context, module->source, roots, &options);
  module_charge(module, PHASE_LOWER, start);
  return module->program ? NULL : module_diagnostics(module);
}

static memrun_error *lower_entry(memrun_module *module, void *entry) {
  FunctionList roots = {0};
  if (entry) {
    PUSH(&module->context.arena, &roots, entry);
  } else {
    list_public_functions(module);
    roots = module->functions;
  }
  return lower(module, roots);
}

memrun_error *engine_lower(memrun_module *module, const memrun_function *entry) {
  return module_locked(module, lower_entry, (memrun_function *)entry);
}

static void release_error(void *error) {
  memrun_error_free(error);
}

// Finds the functions that cannot be lowered by halving, so that a few among many cost little.
static void sift(memrun_module *module, FunctionList functions, FunctionList *lowerable) {
  memrun_error *error = lower(module, functions);
  if (!error) {
    PUSH_ALL(&module->context.arena, lowerable, functions);
  } else if (functions.count == 1) {
    *module_own(module, release_error) = functions.items[0]->problem = error;
  } else {
    memrun_error_free(error);
    int half = functions.count / 2;
    sift(module, SLICE(functions, 0, half), lowerable);
    sift(module, SLICE(functions, half, functions.count - half), lowerable);
  }
}

memrun_error *module_lower_all_it_can(memrun_module *module, void *unused) {
  (void)unused;
  list_public_functions(module);
  FunctionList lowerable = {0};
  if (module->functions.count)
    sift(module, module->functions, &lowerable);
  if (lowerable.count && lowerable.count == module->functions.count)
    return NULL;
  return lower(module, lowerable);
}
