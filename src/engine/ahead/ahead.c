// Decides which C entries an object has, and takes it through the helper twice: to be compiled, and
// with its tables to be assembled.
#include "engine/ahead/ahead.h"

#include "core/clone.h"
#include "dialects/func/foreign.h"
#include "engine/ciface.h"
#include "engine/native.h"
#include "ir/symbols.h"

// Parallel loops are cut up for this many threads, whatever machine compiles them. How many really
// run is decided where they do.
enum { TYPICAL_THREADS = 8 };

typedef struct {
  memrun_module *module;
  EntryList entries;
  Map taken; // the functions that have an entry for their address
} Plan;

static void add_entry(Plan *plan, Role role, const char *name, Op *op) {
  PUSH(&plan->module->scratch, &plan->entries, (Entry){role, name, op});
}

static bool export(Plan *plan, const memrun_function *function) {
  Context *context = &plan->module->context;
  const char *name = function->signature.name;
  if (!is_identifier(arena_format(&context->arena, C_INTERFACE_PREFIX "%s", name)))
    return op_error(context, function->source,
                    "unsupported: C cannot name the function '%s'; rename it with only letters, "
                    "digits and '_', or make it private",
                    name);
  Op *entry = ciface_lower(function);
  if (entry)
    add_entry(plan, EXPORTED, name, entry);
  return entry != NULL;
}

// The function as it is, with no wrapper.
static bool add_plain_entry(Plan *plan, Role role, const Op *function, const Op *user) {
  Context *context = &plan->module->context;
  if (!function_suits_c(function))
    return op_error(context, user,
                    "unsupported: a C pointer to a function of vectors or of several results");
  const char *name = symbol_name(function);
  Op *entry = clone_function(context, function, NULL);
  op_set_attribute(
      context, entry, "sym_name",
      attribute_string(context, arena_format(&context->arena, "memrun.plain %s", name)));
  function_make_c_entry(context, entry);
  add_entry(plan, role, name, entry);
  return true;
}

static bool add_if_present(Plan *plan, Role role, const char *name) {
  const Op *function = symbol_find(&plan->module->context, plan->module->program, name);
  return !function || core_opcode(function) != CORE_FUNC ||
         add_plain_entry(plan, role, function, function);
}

static bool check_import(Context *context, const Op *import) {
  const char *name = symbol_name(import);
  return (is_identifier(name) && !jit_uses_name(name)) ||
         op_error(context, import,
                  "unsupported: an object file cannot import '%s', which is %s; rename it", name,
                  is_identifier(name) ? "a name that compiled code uses" : "not a C identifier");
}

static bool plan_reference(Op *op, void *state) {
  Plan *plan = state;
  Context *context = &plan->module->context;
  if (is_core(op) && core_opcode(op) == CORE_IMPORT)
    return check_import(context, op);
  if (!is_core(op) || core_opcode(op) != CORE_ADDRESS)
    return true;
  const Op *symbol = symbol_find(context, plan->module->program, core_symbol(op));
  if (core_opcode(symbol) != CORE_FUNC || map_get(&plan->taken, symbol))
    return true;
  map_put(&plan->module->scratch, &plan->taken, symbol, symbol);
  return add_plain_entry(plan, ADDRESS_TAKEN, symbol, op);
}

static bool make_plan(Plan *plan) {
  FunctionList roots = plan->module->roots;
  for (int i = 0; i < roots.count; i++)
    if (!export(plan, roots.items[i]))
      return false;
  return op_walk(plan->module->program, plan_reference, plan) &&
         add_if_present(plan, CONSTRUCTOR, PROGRAM_CONSTRUCTOR) &&
         add_if_present(plan, DESTRUCTOR, PROGRAM_DESTRUCTOR);
}

static memrun_error *compile(memrun_module *module, EntryList entries, JitFormat format,
                             Text *out) {
  OpList functions = {0};
  for (int i = 0; i < entries.count; i++)
    PUSH(&module->scratch, &functions, entries.items[i].op);
  int threads = module->options.threads ? module->options.threads : TYPICAL_THREADS;
  Text assembly = {.arena = &module->scratch};
  Manifest manifest;
  memrun_error *error =
      native_emit(module, functions, JIT_STANDALONE, threads, &assembly, &manifest);
  if (error)
    return error;
  write_tables(module, entries, &manifest, &assembly);
  return native_run_helper(module, &assembly, &(JitOptions){module->target}, format, out, NULL);
}

memrun_error *ahead_emit(memrun_module *module, Stage stage, Text *out) {
  if (!module->roots.count)
    return error_format(MEMRUN_ERROR_INVALID_PROGRAM,
                        "'%s' defines no public function; choose a private one with -e",
                        module->context.diag.source.name);
  Plan plan = {module};
  if (!make_plan(&plan))
    return module_diagnostics(module);
  if (stage != STAGE_HEADER)
    return compile(module, plan.entries, stage == STAGE_OBJECT ? JIT_LINK_OBJECT : JIT_LINK_LIBRARY,
                   out);
  write_header(module, out);
  return NULL;
}
