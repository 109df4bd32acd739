// A C entry has the body of any other function, but C's own arguments and result. It finds a
// context for itself, and returns no status, since a fault ends the process.
#include "jit/helper/entry.h"

#include "ir/symbols.h"
#include "jit/helper/function.h"
#include "jit/helper/scalar.h"
#include "jit/protocol.h"
#include "runtime/object.h"

static CType *storage_type(Generator *g, int64_t bytes) {
  return ctype_array(g, ctype(g, WORD), round_up(bytes, 8) / 8);
}

static Expr *binding_address(Generator *g) {
  if (!g->binding)
    g->binding = gcc_jit_context_new_global(g->gcc, NULL, GCC_JIT_GLOBAL_INTERNAL,
                                            storage_type(g, sizeof(Binding)), "_binding");
  return emit_address_of(g, g->binding);
}

static void call_binding(Generator *g, size_t field, int count, Expr **arguments) {
  Expr *function =
      emit_load(g, emit_offset_by(g, binding_address(g), (int64_t)field), ctype_pointer(g));
  emit_evaluate(g, emit_indirect_call(g, function, ctype_void(g), count, arguments, -1));
}

// NULL if the callee is no C entry.
static gcc_jit_function *called_entry(Generator *g, const Op *call) {
  return map_get(&g->c_entries, symbol_find(g->context, g->unit, core_symbol(call)));
}

bool generate_entry_call(Generator *g, const Op *call) {
  gcc_jit_function *callee = called_entry(g, call);
  if (!callee)
    return false;
  Expr **arguments = NEW_ARRAY(g->arena, Expr *, call->operands.count + 1);
  for (int i = 0; i < call->operands.count; i++)
    arguments[i] = scalar_of(g, core_operand(call, i));
  Expr *result = gcc_jit_context_new_call(g->gcc, NULL, callee, call->operands.count, arguments);
  if (call->results.count)
    hold(g, op_result(call, 0), held_scalar(op_result(call, 0)->type, emit_bind(g, result)));
  else
    emit_evaluate(g, result);
  return true;
}

// The tasks of a parallel loop get a Call whatever the function has.
static bool can_share_context(Generator *g, const Op *op) {
  Opcode opcode = core_opcode(op);
  if (opcode == CORE_SERVICE)
    return binding_shares((Service)op_integer(op, "service", 0));
  for (int r = 0; opcode != CORE_PARALLEL && r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
      FOR_EACH_OP (inner, op->regions.items[r]->blocks.items[i])
        if (!can_share_context(g, inner))
          return false;
  return opcode == CORE_CALL ? called_entry(g, op) != NULL : opcode != CORE_CALL_FOREIGN;
}

void declare_c_entry(Generator *g, const Op *op, const char *public_name) {
  const Type *type = function_type(op);
  CType **parameters = NEW_ARRAY(g->arena, CType *, type->members.count + 1);
  for (int i = 0; i < type->members.count; i++)
    parameters[i] = scalar_ctype(g, type->members.items[i]);
  CType *result = type->results.count ? scalar_ctype(g, type->results.items[0]) : ctype_void(g);
  const char *name =
      public_name ? public_name : arena_format(g->arena, "_private_%d", g->name_count++);
  map_put(g->arena, &g->c_entries, op,
          emit_function(g, public_name ? GCC_JIT_FUNCTION_EXPORTED : GCC_JIT_FUNCTION_INTERNAL,
                        result, name, type->members.count, parameters));
  // Inlined into its shortcut, it would bring along the frame that the shortcut is there to avoid.
  if (!public_name)
    gcc_jit_context_add_command_line_option(g->gcc, "-fno-inline-functions-called-once");
}

static void generate_body(Generator *g, const Op *op, gcc_jit_function *code, Expr *context) {
  begin_function(g, op, code, context);
  ValueList arguments = op_body(op, 0)->arguments;
  for (int i = 0; i < arguments.count; i++) {
    const Type *type = arguments.items[i]->type;
    Expr *passed = scalar_normalise(g, emit_parameter(code, i), type);
    hold(g, arguments.items[i], held_scalar(type, emit_bind(g, passed)));
  }
  TypeList results = function_type(op)->results;
  if (results.count)
    g->function->returned = emit_local(g, scalar_ctype(g, results.items[0]));
  generate_region(g, op->regions.items[0], (Scope){0});
  end_function(g);
}

void define_c_entry(Generator *g, const Op *op) {
  gcc_jit_function *code = map_get(&g->c_entries, op);
  Label *prologue = g->label = gcc_jit_function_new_block(code, NULL);
  Place *context = emit_local(g, ctype_pointer(g));
  generate_body(g, op, code, read_place(context));

  const Function *function = g->function;
  bool needs_call = function->frame.overflow || !can_share_context(g, op);
  if (needs_call)
    call_binding(g, offsetof(Binding, end), 1, (Expr *[]){function->context});
  if (function->returned)
    gcc_jit_block_end_with_return(g->label, NULL, read_place(function->returned));
  else
    gcc_jit_block_end_with_void_return(g->label, NULL);

  // Both a Call and a Binding start with their context.
  g->label = prologue;
  emit_assign(g, context,
              needs_call ? emit_address_of(g, emit_local(g, storage_type(g, sizeof(Call))))
                         : binding_address(g));
  if (needs_call)
    call_binding(g, offsetof(Binding, begin), 2, (Expr *[]){binding_address(g), function->context});
  emit_jump(g, function->entry);
}

static void open_accessor(Generator *g, CType *result, const char *prefix, const char *suffix) {
  const char *name = arena_format(g->arena, "%s%s", prefix, suffix);
  g->label = gcc_jit_function_new_block(
      emit_function(g, GCC_JIT_FUNCTION_EXPORTED, result, name, 0, NULL), NULL);
}

static void generate_start(Generator *g, const char *prefix) {
  open_accessor(g, ctype_void(g), prefix, START_SUFFIX);
  Place *object = gcc_jit_context_new_global(g->gcc, NULL, GCC_JIT_GLOBAL_IMPORTED,
                                             storage_type(g, sizeof(Object)),
                                             arena_format(g->arena, "%s" OBJECT_SUFFIX, prefix));
  Expr *arguments[] = {binding_address(g), emit_address_of(g, object)};
  emit_evaluate(g, emit_library_call(g, "memrunrt_start", ctype_void(g), 2, arguments));
  gcc_jit_block_end_with_void_return(g->label, NULL);
}

void generate_binding_access(Generator *g, const char *prefix, bool is_standalone) {
  if (is_standalone) {
    generate_start(g, prefix);
  } else if (g->binding) {
    open_accessor(g, ctype_pointer(g), prefix, BINDING_SUFFIX);
    gcc_jit_block_end_with_return(g->label, NULL, binding_address(g));
  }
}
