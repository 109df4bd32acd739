// Walks regions, and turns structured control flow into jumps.
#include "jit/helper/function.h"
#include "jit/helper/lifetime.h"
#include "jit/helper/runtime.h"

#include <assert.h>

// Where a branch to a block goes, and what it assigns.
typedef struct {
  Label *label;
  VariableList arguments;
} Destination;

static const Destination *destination_of(Generator *g, const Block *block) {
  return map_get(&g->function->blocks, block);
}

static const Region *region_of(const Op *op, int index) {
  return op->regions.items[index];
}

static ValueList after_first(ValueList values, int skipped) {
  return SLICE(values, skipped, values.count - skipped);
}

// ---- Ops with regions

static void generate_for(Generator *g, const Op *op) {
  ValueList arguments = op_body(op, 0)->arguments;
  VariableList carried = variables_for(g, op->results);
  variables_assign(g, carried, after_first(op->operands, 2));
  variables_hold(g, carried, after_first(arguments, 1));

  CountedLoop loop =
      emit_loop(g, scalar_of(g, core_operand(op, 0)), scalar_of(g, core_operand(op, 1)));
  hold(g, arguments.items[0], held_scalar(arguments.items[0]->type, loop.index));
  Label *next = emit_label(g);
  generate_region(g, region_of(op, 0), (Scope){carried, next});
  g->label = next;
  emit_loop_end(g, loop);
}

static void generate_while(Generator *g, const Op *op) {
  VariableList tested = variables_for(g, op_body(op, 0)->arguments);
  VariableList forwarded = variables_for(g, op->results);
  variables_hold(g, forwarded, op_body(op, 1)->arguments);
  Label *test = emit_label(g), *body = emit_label(g), *after = emit_label(g);
  variables_assign(g, tested, op->operands);
  emit_jump(g, test);
  g->label = test;
  generate_region(g, region_of(op, 0), (Scope){forwarded, after, body});
  g->label = body;
  generate_region(g, region_of(op, 1), (Scope){tested, test});
  g->label = after;
}

static void generate_if(Generator *g, const Op *op) {
  Scope scope = {variables_for(g, op->results), emit_label(g)};
  Label *arms[] = {emit_label(g), emit_label(g)};
  emit_branch(g, truth_of(g, held(g, core_operand(op, 0))), arms[0], arms[1]);
  for (int i = 0; i < COUNT_OF(arms); i++) {
    g->label = arms[i];
    generate_region(g, region_of(op, i), scope);
  }
  g->label = scope.after;
}

static void generate_graph(Generator *g, const Op *op) {
  Scope scope = {variables_for(g, op->results), emit_label(g)};
  generate_region(g, region_of(op, 0), scope);
  g->label = scope.after;
}

// ---- Terminators

static void generate_terminator(Generator *g, const Op *op) {
  const Scope *scope = g->function->scope;
  switch (core_opcode(op)) {
  case CORE_RETURN:
    generate_return(g, op);
    break;
  case CORE_YIELD:
    variables_assign(g, scope->results, op->operands);
    emit_jump(g, scope->after);
    break;
  case CORE_CONDITION:
    variables_assign(g, scope->results, after_first(op->operands, 1));
    emit_branch(g, truth_of(g, held(g, core_operand(op, 0))), scope->again, scope->after);
    break;
  case CORE_BRANCH: {
    const Destination *destination = destination_of(g, op->successors.items[0]);
    variables_assign(g, destination->arguments, op->operands);
    emit_jump(g, destination->label);
    break;
  }
  case CORE_BRANCH_IF:
    emit_branch(g, truth_of(g, held(g, core_operand(op, 0))),
                destination_of(g, op->successors.items[0])->label,
                destination_of(g, op->successors.items[1])->label);
    break;
  default:
    assert(core_opcode(op) == CORE_UNREACHABLE);
    emit_evaluate(g, emit_builtin(g, "__builtin_trap", 0, NULL));
    emit_jump(g, g->function->exit);
  }
}

// ---- Other ops

static Held generate_value(Generator *g, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  switch (core_opcode(op)) {
  case CORE_CONSTANT:
    return held_constant(g, op);
  case CORE_BITCAST:
    return generate_bitcast(g, op);
  case CORE_BROADCAST:
    return held_broadcast(g, type, scalar_of(g, core_operand(op, 0)));
  case CORE_FROM_ELEMENTS:
    return generate_from_elements(g, op);
  case CORE_EXTRACT:
    return generate_extract(g, op);
  case CORE_INSERT:
    return generate_insert(g, op);
  case CORE_SHUFFLE:
    return generate_shuffle(g, op);
  case CORE_ANY:
    return generate_any(g, op);
  case CORE_PTR_ADD:
    return held_scalar(type, emit_bind(g, emit_offset(g, scalar_of(g, core_operand(op, 0)),
                                                      scalar_of(g, core_operand(op, 1)))));
  case CORE_LOAD:
    return generate_load(g, op);
  case CORE_COMPARE_EXCHANGE:
    return generate_compare_exchange(g, op);
  case CORE_LOCAL:
    return generate_local(g, op);
  case CORE_ALLOWS_READ:
  case CORE_ALLOWS_WRITE:
    return generate_allows(g, op);
  case CORE_FIT:
    return generate_fit(g, op);
  case CORE_ADDRESS:
  case CORE_HANDLE:
    return held_scalar(type, generate_link(g, op));
  default:
    return generate_elementwise(g, op);
  }
}

static void generate_prefetch(Generator *g, const Op *op) {
  Expr *address = scalar_of(g, core_operand(op, 0));
  emit_evaluate(g, emit_builtin(g, "__builtin_prefetch", 1, &address));
}

static void generate_op(Generator *g, const Op *op) {
  static void (*const generators[CORE_COUNT])(Generator *, const Op *) = {
      [CORE_STORE] = generate_store,     [CORE_PREFETCH] = generate_prefetch,
      [CORE_CALL] = generate_call,       [CORE_CALL_FOREIGN] = generate_foreign_call,
      [CORE_SERVICE] = generate_service, [CORE_CHECK] = generate_check,
      [CORE_FOR] = generate_for,         [CORE_PARALLEL] = generate_parallel,
      [CORE_WHILE] = generate_while,     [CORE_IF] = generate_if,
      [CORE_REGION] = generate_graph,
  };
  if (op->info->traits & TERMINATOR)
    generate_terminator(g, op);
  else if (generators[core_opcode(op)])
    generators[core_opcode(op)](g, op);
  else
    hold(g, op_result(op, 0), generate_value(g, op));
  lifetimes_end(g, op);
}

void generate_region(Generator *g, const Region *region, Scope scope) {
  if (!region->blocks.count) {
    emit_jump(g, scope.after);
    return;
  }
  scope.outer = g->function->scope;
  g->function->scope = &scope;
  BlockList blocks = region_order(g->arena, region);
  for (int i = 1; i < blocks.count; i++) {
    Destination destination = {emit_label(g), variables_for(g, blocks.items[i]->arguments)};
    map_put(g->arena, &g->function->blocks, blocks.items[i],
            arena_copy(g->arena, &destination, sizeof destination));
  }
  for (int i = 0; i < blocks.count; i++) {
    scope.extents = (Map){0};
    if (i > 0)
      g->label = destination_of(g, blocks.items[i])->label;
    FOR_EACH_OP (op, blocks.items[i])
      generate_op(g, op);
  }
  for (int i = 0; i < scope.locals.count; i++)
    frame_give_back(g, scope.locals.items[i]);
  g->function->scope = scope.outer;
}
