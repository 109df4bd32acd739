// Works out what goes into a fragment and what comes out of it.
#include "engine/tiers/fragment.h"

#include "core/clone.h"
#include "core/unit.h"
#include "ir/dominance.h"

void fragment_walk(const Fragment *fragment, const Interface *interface,
                   bool (*visit)(Op *op, void *state), void *state) {
  if (fragment->op)
    op_walk((Op *)fragment->op, visit, state);
  for (int i = 0; i < interface->blocks.count; i++)
    FOR_EACH_OP (op, interface->blocks.items[i]) {
      op_walk(op, visit, state);
    }
}

// ---- Loops of blocks
//
// Such a fragment is all that its head reaches without passing a block that dominates the head. So
// no value that it captures is defined again inside it, and none that it defines is used outside,
// but as the argument of a branch.

// Also lists the dominators at which the search stopped.
static BlockList blocks_of_loop(Arena *arena, Block *head, BlockList *stops) {
  Dominance dominance = dominance_of(arena, head->region);
  bool *seen = NEW_ARRAY(arena, bool, head->region->blocks.count);
  BlockList blocks = {0};
  seen[head->index] = true;
  PUSH(arena, &blocks, head);
  for (int i = 0; i < blocks.count; i++) {
    BlockList successors = blocks.items[i]->last->successors;
    for (int s = 0; s < successors.count; s++) {
      Block *next = successors.items[s];
      BlockList *list = dominates(&dominance, next, head) ? stops : &blocks;
      if (!seen[next->index])
        PUSH(arena, list, next);
      seen[next->index] = true;
    }
  }
  return blocks;
}

static ValueList captured_by_blocks(Arena *arena, BlockList blocks) {
  Map excluded = {0}; // the blocks, and the values that are listed already
  for (int i = 0; i < blocks.count; i++)
    map_put_integer(arena, &excluded, blocks.items[i], true);
  ValueList captured = {0};
  for (int i = 0; i < blocks.count; i++)
    FOR_EACH_OP (op, blocks.items[i]) {
      ValueList used = captured_values(arena, op);
      for (int u = 0; u < used.count; u++) {
        if (map_get(&excluded, used.items[u]) || map_get(&excluded, value_block(used.items[u])))
          continue;
        map_put_integer(arena, &excluded, used.items[u], true);
        PUSH(arena, &captured, used.items[u]);
      }
    }
  return captured;
}

// ---- Any fragment

static void add_exit(const Fragment *fragment, Interface *interface, const Block *target) {
  Context *context = &fragment->routine->module->context;
  const Op *left = fragment->head->region->op;
  TypeList types = target                           ? types_of(context, target->arguments)
                   : core_opcode(left) == CORE_FUNC ? function_type(left)->results
                                                    : types_of(context, left->results);
  const Code *code = fragment->routine->code;
  const Label *label = map_get(&code->labels, target ? (const void *)target : left);
  PUSH(&context->arena, &interface->exits,
       (Exit){target, label, interface->results.count, types.count});
  PUSH_ALL(&context->arena, &interface->results, types);
}

typedef struct {
  Arena *arena;
  Map used;
} Uses;

static bool note_uses(Op *op, void *state) {
  Uses *uses = state;
  for (int i = 0; i < op->operands.count; i++)
    if (!op->operands.items[i]->op)
      map_put_integer(uses->arena, &uses->used, op->operands.items[i], true);
  return true;
}

// Only a function has live values that it may not use.
static const bool *find_used(const Fragment *fragment, const Interface *interface) {
  memrun_module *module = fragment->routine->module;
  Uses uses = {&module->scratch};
  if (is_function(fragment))
    fragment_walk(fragment, interface, note_uses, &uses);
  bool *used = NEW_ARRAY(&module->context.arena, bool, interface->live.count);
  for (int i = 0; i < interface->live.count; i++)
    used[i] = !is_function(fragment) || map_get(&uses.used, interface->live.items[i]);
  return used;
}

const Interface *fragment_interface(Fragment *fragment) {
  if (fragment->interface)
    return fragment->interface;
  memrun_module *module = fragment->routine->module;
  Arena *arena = &module->context.arena, *scratch = &module->scratch;
  Interface *interface = NEW(arena, Interface);

  BlockList stops = {0};
  if (!fragment->op)
    PUSH_ALL(arena, &interface->blocks, blocks_of_loop(scratch, (Block *)fragment->head, &stops));
  if (stops.count)
    PUSH(arena, &interface->results, type_integer(&module->context, 64));
  add_exit(fragment, interface, NULL);
  for (int i = 0; i < stops.count; i++)
    add_exit(fragment, interface, stops.items[i]);
  interface->members = members_of(arena, interface->results);

  if (!is_function(fragment))
    PUSH_ALL(arena, &interface->live,
             fragment->op ? captured_values(scratch, fragment->op)
                          : captured_by_blocks(scratch, interface->blocks));
  interface->captured_count =
      is_function(fragment) ? fragment->head->arguments.count : interface->live.count;
  PUSH_ALL(arena, &interface->live, fragment->head->arguments);

  int *slots = NEW_ARRAY(arena, int, interface->live.count);
  for (int i = 0; i < interface->live.count; i++)
    slots[i] = code_slot(fragment->routine->code, interface->live.items[i]);
  interface->slots = slots;
  interface->is_used = find_used(fragment, interface);
  interface->history = NEW_ARRAY(arena, History, interface->captured_count);
  interface->summary = summarise(fragment, interface);
  fragment->interface = interface;
  return interface;
}
