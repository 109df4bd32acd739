// Functions, the calls between them, and the tasks of parallel loops.
//
// A public function follows runtime/abi.h. A private one does too, but for two short cuts: with no
// results it takes no address for them, and one small result is returned beside the status.
#include "jit/helper/function.h"

#include "core/clone.h"
#include "ir/symbols.h"
#include "jit/helper/entry.h"
#include "jit/helper/instructions.h"
#include "jit/helper/lifetime.h"
#include "jit/helper/runtime.h"
#include "jit/helper/scalar.h"

typedef struct {
  gcc_jit_function *function;
  gcc_jit_struct *pair; // the status and the result, if they are returned together
  bool takes_results;
} Declaration;

static const Declaration *declaration_of(Generator *g, const Op *function) {
  return map_get(&g->functions, function);
}

static bool goes_by_address(const Type *type) {
  return core_lanes(type) || value_bytes(type) > 8;
}

// Where each value lies in a C struct of them all. The last entry is where they end.
static int64_t *struct_offsets(Generator *g, ValueList values) {
  int64_t *offsets = NEW_ARRAY(g->arena, int64_t, values.count + 1);
  for (int i = 0; i < values.count; i++) {
    const Type *type = values.items[i]->type;
    offsets[i] = round_up(offsets[i], scalar_form(type).lane_bytes);
    offsets[i + 1] = offsets[i] + value_bytes(type);
  }
  return offsets;
}

static int64_t struct_bytes(Generator *g, ValueList values) {
  return struct_offsets(g, values)[values.count];
}

static void store_struct(Generator *g, ValueList values, Expr *address) {
  const int64_t *offsets = struct_offsets(g, values);
  for (int i = 0; i < values.count; i++)
    held_store(g, held(g, values.items[i]), emit_offset_by(g, address, offsets[i]));
}

static void load_struct(Generator *g, ValueList values, Expr *address) {
  const int64_t *offsets = struct_offsets(g, values);
  for (int i = 0; i < values.count; i++)
    hold(g, values.items[i],
         held_load(g, values.items[i]->type, emit_offset_by(g, address, offsets[i])));
}

// ---- The frame of any function

void begin_function(Generator *g, const Op *op, gcc_jit_function *code, Expr *context) {
  Function *function = g->function = NEW(g->arena, Function);
  function->op = op;
  function->context = context;
  g->label = function->entry = gcc_jit_function_new_block(code, NULL);
  function->status = emit_local(g, ctype(g, STATUS));
  emit_assign(g, function->status, emit_constant(g, STATUS, 0));
  function->body = emit_label(g);
  function->exit = emit_label(g);
  function->leave = emit_label(g);
  g->label = function->body;
  lifetimes_find(g, op);
}

// Only now is it known what the entry must prepare and the exit undo.
void end_function(Generator *g) {
  Function *function = g->function;
  runtime_finish_faults(g);

  g->label = function->entry;
  Frame *frame = &function->frame;
  Expr *mark =
      frame->overflow ? runtime_take_stack(g, frame->overflow_bytes, frame->overflow) : NULL;
  emit_jump(g, function->body);

  g->label = function->exit;
  if (function->streams)
    native_fence_streams(g);
  if (mark)
    runtime_release_stack(g, mark);
  emit_jump(g, function->leave);
  g->label = function->leave;
}

// ---- core.func

static void declare(Generator *g, const Op *op, const char *public_name) {
  const Type *type = function_type(op);
  Declaration *declaration = NEW(g->arena, Declaration);
  CType *returned = ctype(g, STATUS);
  if (!public_name && type->results.count == 1 && !goes_by_address(type->results.items[0])) {
    // Two words come back in two registers.
    CType *members[] = {ctype(g, WORD), scalar_ctype(g, type->results.items[0])};
    declaration->pair = ctype_struct(g, COUNT_OF(members), members);
    returned = gcc_jit_struct_as_type(declaration->pair);
  }
  declaration->takes_results = public_name || (type->results.count && !declaration->pair);

  LIST(CType *) parameters = {0};
  PUSH(g->arena, &parameters, ctype_pointer(g));
  for (int i = 0; i < type->members.count; i++) {
    const Type *input = type->members.items[i];
    PUSH(g->arena, &parameters, goes_by_address(input) ? ctype_pointer(g) : scalar_ctype(g, input));
  }
  if (declaration->takes_results)
    PUSH(g->arena, &parameters, ctype_pointer(g));

  // A symbol's own name need not be an identifier.
  const char *name =
      public_name ? public_name : arena_format(g->arena, "_private_%d", g->name_count++);
  declaration->function =
      emit_function(g, public_name ? GCC_JIT_FUNCTION_EXPORTED : GCC_JIT_FUNCTION_INTERNAL,
                    returned, name, parameters.count, parameters.items);
  map_put(g->arena, &g->functions, op, declaration);
}

static void define(Generator *g, const Op *op) {
  const Declaration *declaration = declaration_of(g, op);
  gcc_jit_function *code = declaration->function;
  begin_function(g, op, code, emit_parameter(code, 0));
  Function *function = g->function;

  ValueList arguments = op_body(op, 0)->arguments;
  for (int i = 0; i < arguments.count; i++) {
    const Type *type = arguments.items[i]->type;
    Expr *passed = emit_parameter(code, 1 + i);
    hold(g, arguments.items[i],
         goes_by_address(type) ? held_load(g, type, passed) : held_scalar(type, passed));
  }
  if (declaration->takes_results)
    function->results = emit_parameter(code, 1 + arguments.count);
  if (declaration->pair)
    function->returned = emit_local(g, scalar_ctype(g, function_type(op)->results.items[0]));
  generate_region(g, op->regions.items[0], (Scope){0});
  end_function(g);

  Expr *returned = read_place(function->status);
  if (declaration->pair) {
    Expr *members[] = {emit_cast(g, returned, WORD), read_place(function->returned)};
    Place *pair = emit_local(g, gcc_jit_struct_as_type(declaration->pair));
    for (int i = 0; i < COUNT_OF(members); i++)
      emit_assign(
          g,
          gcc_jit_lvalue_access_field(pair, NULL, gcc_jit_struct_get_field(declaration->pair, i)),
          members[i]);
    returned = read_place(pair);
  }
  gcc_jit_block_end_with_return(g->label, NULL, returned);
}

void generate_unit(Generator *g, const char *prefix) {
  Map names = {0};
  int public_count = 0;
  FOR_EACH_OP (op, op_body(g->unit, 0)) {
    if (core_opcode(op) == CORE_FUNC && function_is_public(op))
      map_put(g->arena, &names, op, arena_format(g->arena, "%s%d", prefix, public_count++));
    if (function_is_c_entry(op))
      declare_c_entry(g, op, map_get(&names, op));
    else if (core_opcode(op) == CORE_FUNC)
      declare(g, op, map_get(&names, op));
  }
  FOR_EACH_OP (op, op_body(g->unit, 0))
    if (function_is_c_entry(op))
      define_c_entry(g, op);
    else if (core_opcode(op) == CORE_FUNC)
      define(g, op);
}

void generate_return(Generator *g, const Op *op) {
  if (g->function->returned)
    emit_assign(g, g->function->returned, scalar_of(g, core_operand(op, 0)));
  else
    store_struct(g, op->operands, g->function->results);
  emit_jump(g, g->function->exit);
}

void generate_call(Generator *g, const Op *op) {
  if (generate_entry_call(g, op))
    return;
  const Declaration *callee =
      declaration_of(g, symbol_find(g->context, g->unit, op_attribute(op, "callee")->name));
  LIST(Expr *) arguments = {0};
  LIST(Slot *) slots = {0};
  runtime_check_stack(g, op);
  PUSH(g->arena, &arguments, g->function->context);
  for (int i = 0; i < op->operands.count; i++) {
    Held argument = held(g, core_operand(op, i));
    if (goes_by_address(argument.type)) {
      argument = held_in_memory(g, argument);
      PUSH(g->arena, &slots, argument.slot);
    }
    PUSH(g->arena, &arguments, argument.array ? argument.array : argument.scalar);
  }
  Expr *results = emit_null(g);
  if (op->results.count && callee->takes_results) {
    PUSH(g->arena, &slots, frame_take(g, struct_bytes(g, op->results)));
    results = slots.items[slots.count - 1]->address;
  }
  if (callee->takes_results)
    PUSH(g->arena, &arguments, results);

  Expr *status = emit_bind(g, gcc_jit_context_new_call(g->gcc, NULL, callee->function,
                                                       arguments.count, arguments.items));
  if (callee->pair) {
    Expr *result =
        gcc_jit_rvalue_access_field(status, NULL, gcc_jit_struct_get_field(callee->pair, 1));
    hold(g, op_result(op, 0), held_scalar(op_result(op, 0)->type, emit_bind(g, result)));
    status = gcc_jit_rvalue_access_field(status, NULL, gcc_jit_struct_get_field(callee->pair, 0));
  }
  runtime_unwind_if(g, emit_is_nonzero(g, status), op);
  if (callee->takes_results)
    load_struct(g, op->results, results);
  for (int i = 0; i < slots.count; i++)
    frame_give_back(g, slots.items[i]);
}

// ---- core.parallel

// Constants are not captured, so a task makes its own.
static bool hold_outer_constants(Op *op, void *state) {
  Generator *g = state;
  for (int i = 0; i < op->operands.count; i++) {
    const Value *value = core_operand(op, i);
    const Op *constant = defined_by(value, CORE_CONSTANT);
    if (constant && !is_held(g, value) && !value_is_inside(value, g->function->op))
      hold(g, value, held_constant(g, constant));
  }
  return true;
}

static gcc_jit_function *define_task(Generator *g, const Op *op, ValueList captured) {
  CType *parameters[] = {ctype_pointer(g), ctype_pointer(g), ctype(g, WORD)};
  gcc_jit_function *task = emit_function(g, GCC_JIT_FUNCTION_INTERNAL, ctype(g, STATUS),
                                         arena_format(g->arena, "_task_%d", g->name_count++),
                                         COUNT_OF(parameters), parameters);
  begin_function(g, op, task, emit_parameter(task, 0));
  load_struct(g, captured, emit_parameter(task, 1));
  op_walk((Op *)op, hold_outer_constants, g);
  const Value *number = op_body(op, 0)->arguments.items[0];
  hold(g, number, held_scalar(number->type, emit_parameter(task, 2)));
  generate_region(g, op->regions.items[0], (Scope){.after = g->function->exit});
  end_function(g);
  gcc_jit_block_end_with_return(g->label, NULL, read_place(g->function->status));
  return task;
}

void generate_parallel(Generator *g, const Op *op) {
  ValueList captured = captured_values(g->arena, op);
  Function *function = g->function;
  Label *label = g->label;
  gcc_jit_function *task = define_task(g, op, captured);
  g->function = function;
  g->label = label;

  Slot *captures = frame_take(g, struct_bytes(g, captured));
  store_struct(g, captured, captures->address);
  runtime_run_tasks(g, task, captures->address, scalar_of(g, core_operand(op, 0)));
  frame_give_back(g, captures);
}
