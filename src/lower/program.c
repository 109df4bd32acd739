// Lowers the symbols that the roots reach, one after another, into a program.
#include "core/unit.h"
#include "ir/symbols.h"
#include "lower/lowering.h"

#include <inttypes.h>

const char *lowered_name(Context *context, const Op *symbol) {
  const char *name = symbol_name(symbol);
  if (!name) // an anonymous module
    name = arena_format(&context->arena, "%" PRIu32, symbol->location.offset);
  const Op *table = op_parent(symbol);
  if (!table || !op_parent(table))
    return name;
  return intern(context,
                arena_format(&context->arena, "%s::%s", lowered_name(context, table), name));
}

const Op *lowered_module(Builder *b) {
  return b->lowering->module;
}

const char *require_symbol(Builder *b, const Op *symbol) {
  Lowering *lowering = b->lowering;
  const char *name = map_get(&lowering->required, symbol);
  if (!name) {
    name = lowered_name(b->context, symbol);
    map_put(b->arena, &lowering->required, symbol, name);
    PUSH(b->arena, &lowering->pending, (Op *)symbol);
  }
  return name;
}

const Op *referenced_symbol(Builder *b, const Op *op, const char *attribute) {
  return symbol_resolve(b->context, op, op_attribute(op, attribute));
}

// ---- Functions

static void open_lowered_function(Builder *b, const Builder *outer, const char *name,
                                  TypeList inputs) {
  open_function(b, outer->context, name, inputs, outer->location);
  b->lowering = outer->lowering;
  b->unchecked = b->lowering->options->unchecked;
  b->witness = b->lowering->options->witness;
}

static void add_function(Builder *b, ValueList results) {
  build_exit(b, results);
  Op *function = close_function(b, types_of(b->context, results));
  function_make_private(b->context, function);
  symbol_add(b->context, b->lowering->program, function);
}

void define_function(Builder *b, const Op *function) {
  if (!op_body(function, 0))
    lower_unsupported(b, "'@%s' has no body to run", symbol_name(function));
  part_types_of_all(b, function_type(function)->results);
  Builder body;
  open_lowered_function(&body, b, lowered_name(b->context, function),
                        part_types_of_all(b, function_type(function)->members));
  note_escaping_values(&body, function);
  b->lowering->frame_bytes = 0;
  add_function(&body, lower_region(&body, function->regions.items[0], body.block->arguments));
}

void define_helper(Builder *b, const char *name, TypeList inputs,
                   ValueList (*build)(Builder *b, ValueList arguments, const void *state),
                   const void *state) {
  Lowering *lowering = b->lowering;
  name = intern(b->context, name);
  if (map_get(&lowering->helpers, name))
    return;
  map_put(b->arena, &lowering->helpers, name, name);
  Scope *interrupted = lowering->scope;
  lowering->scope = NULL;
  Builder body;
  open_lowered_function(&body, b, name, inputs);
  add_function(&body, build(&body, SLICE(body.block->arguments, 0, inputs.count), state));
  lowering->scope = interrupted;
}

// ---- Data and imports

void define_global(Builder *b, const char *name, int64_t bytes, int64_t alignment, bool constant,
                   const Attribute *data) {
  Context *context = b->context;
  if (bytes < 0)
    lower_unsupported(b, "the size of '@%s' does not fit in 63 bits", name);
  Op *global = module_add_symbol(context, b->lowering->program, CORE_GLOBAL, name, b->location);
  op_set_attribute(context, global, "bytes", attribute_i64(context, bytes));
  op_set_attribute(context, global, "alignment", attribute_i64(context, max_i64(alignment, 1)));
  if (constant)
    op_set_attribute(context, global, "constant", attribute_unit(context));
  if (!data || bytes == 0)
    return;
  op_set_attribute(context, global, "data", data);
  if (!global_data(context, global).bytes)
    lower_unsupported(b, "the data of '@%s' is not in the file", name);
}

Value *lower_import(Builder *b, const char *name) {
  PUSH(b->arena, &b->lowering->imports, (NamedUse){intern(b->context, name), b->location});
  return build_address(b, name);
}

// Named by its contents, so that a function's text does not depend on what else is in the file.
Value *lower_constant_data(Builder *b, const char *data, size_t length) {
  const Attribute *bytes = attribute_intern(
      b->context, (Attribute){.kind = ATTRIBUTE_STRING, .data = data, .length = length});
  for (uint64_t hash = hash_bytes(0, data, length);; hash++) {
    const char *name = arena_format(b->arena, "memrun.data.%" PRIx64, hash);
    const Op *global = symbol_find(b->context, b->lowering->program, name);
    if (!global)
      define_global(b, name, (int64_t)length, 16, true, bytes);
    if (!global || !length || op_attribute(global, "data") == bytes)
      return build_address(b, name);
  }
}

// ---- Start and exit

static void insert_by_priority(Builder *b, NamedUseList *list, const char *name, int64_t priority) {
  NamedUse use = {name, b->location, priority};
  PUSH(b->arena, list, use);
  int i = list->count - 1;
  for (; i > 0 && list->items[i - 1].priority > priority; i--)
    list->items[i] = list->items[i - 1];
  list->items[i] = use;
}

void run_at_start(Builder *b, const char *function, int64_t priority) {
  insert_by_priority(b, &b->lowering->constructors, function, priority);
}

void run_at_exit(Builder *b, const char *function, int64_t priority) {
  insert_by_priority(b, &b->lowering->destructors, function, priority);
}

static ValueList call_in_turn(Builder *b, ValueList arguments, const void *state) {
  const NamedUseList *functions = state;
  for (int i = 0; i < functions->count; i++) {
    b->location = functions->items[i].location;
    const Op *callee = symbol_find(b->context, b->lowering->program, functions->items[i].name);
    if (!callee || core_opcode(callee) != CORE_FUNC || function_type(callee)->members.count)
      lower_unsupported(b, "'@%s' is not a defined function without arguments",
                        functions->items[i].name);
    build_call(b, symbol_name(callee), arguments, function_type(callee)->results);
  }
  return NO_VALUES;
}

static void define_sequence(Builder *b, const char *name, const NamedUseList *functions) {
  if (!functions->count)
    return;
  define_helper(b, name, (TypeList){0}, call_in_turn, functions);
  function_make_public(symbol_find(b->context, b->lowering->program, name));
}

// ---- The driver

// Ops such as llvm.mlir.global_ctors speak for the whole module.
static void lower_module_directives(Builder *b, const Op *module) {
  if (!op_body(module, 0))
    return;
  FOR_EACH_OP (op, op_body(module, 0))
    if (op->info->lower && !symbol_name(op) && !op->operands.count && !op->results.count &&
        !op->regions.count)
      lower_op(b, op);
}

static void lower_everything(Builder *b, OpList roots) {
  Lowering *lowering = b->lowering;
  for (int i = 0; i < roots.count; i++)
    require_symbol(b, roots.items[i]);
  lower_module_directives(b, lowering->module);
  for (int i = 0; i < lowering->pending.count; i++)
    lower_op(b, lowering->pending.items[i]);
  define_sequence(b, PROGRAM_CONSTRUCTOR, &lowering->constructors);
  define_sequence(b, PROGRAM_DESTRUCTOR, &lowering->destructors);

  for (int i = 0; i < roots.count; i++) {
    b->location = roots.items[i]->location;
    Op *function = symbol_find(b->context, lowering->program, require_symbol(b, roots.items[i]));
    if (!function)
      lower_unsupported(b, "'@%s' has no body to run", symbol_name(roots.items[i]));
    function_make_public(function);
  }
  // Last, since a name that the program turns out to define is no import.
  for (int i = 0; i < lowering->imports.count; i++) {
    NamedUse import = lowering->imports.items[i];
    if (!symbol_find(b->context, lowering->program, import.name))
      module_add_symbol(b->context, lowering->program, CORE_IMPORT, import.name, import.location);
  }
}

Op *lower_program(Context *context, const Op *module, OpList roots, const LowerOptions *options) {
  Lowering *lowering = NEW(&context->arena, Lowering);
  *lowering = (Lowering){.options = options, .module = module, .program = module_create(context)};
  // Whatever is built outside the program's functions lands in this one, which is dropped.
  Builder b;
  open_function(&b, context, "", (TypeList){0}, module->location);
  b.lowering = lowering;
  if (setjmp(lowering->abandon))
    return NULL;
  lower_everything(&b, roots);
  return lowering->program;
}

Op *lower_extra_function(Context *context, const char *name, Location location, bool unchecked,
                         ValueList (*build)(Builder *b, const void *state), const void *state) {
  Builder b;
  open_function(&b, context, name, (TypeList){0}, location);
  b.lowering = NEW(&context->arena, Lowering);
  b.unchecked = unchecked;
  if (setjmp(b.lowering->abandon))
    return NULL;
  ValueList results = build(&b, state);
  build_exit(&b, results);
  return close_function(&b, types_of(context, results));
}

void lower_unsupported(Builder *b, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *reason = arena_vformat(b->arena, format, arguments);
  va_end(arguments);
  diag_error(&b->context->diag, b->location, "unsupported: %s", reason);
  longjmp(b->lowering->abandon, 1);
}
