// Copies a fragment into a function of its own. The builder folds as it copies, so binding a live
// value to a constant, or to another plus a constant, is all that it takes to specialise.
#include "engine/tiers/fragment.h"

#include "core/clone.h"

static ValueList outline_from_start(Builder *b, const Op *loop) {
  clone_op(b, loop, NULL);
  return cloned_list(b, loop->results);
}

// Copies a loop op as if `state` were what its head is first given.
static ValueList outline_rest(Builder *b, const Fragment *fragment, ValueList state) {
  const Op *loop = fragment->op;
  if (core_opcode(loop) == CORE_PARALLEL) {
    Value *done = state.items[0];
    Loop rest = open_parallel(b, build_sub(b, cloned(b, core_operand(loop, 0)), done));
    bind_clone(b, fragment->head->arguments.items[0], build_add(b, done, rest.index));
    return close_for(b, rest, clone_block(b, fragment->head, NULL));
  }
  Op rest = *loop;
  rest.operands = state;
  if (core_opcode(loop) == CORE_FOR) {
    rest.operands = NO_VALUES;
    PUSH_ALL(b->arena, &rest.operands, VALUES(state.items[0], core_operand(loop, 1)));
    PUSH_ALL(b->arena, &rest.operands, SLICE(state, 1, state.count - 1));
  }
  return outline_from_start(b, &rest);
}

// ---- Loops of blocks

static void build_way_out(Builder *b, const Interface *interface, int number, ValueList values) {
  Exit exit = interface->exits.items[number];
  ValueList results = {0};
  for (int i = 0; i < interface->results.count; i++) {
    bool is_set = i >= exit.first && i < exit.first + exit.count;
    Value *result = is_set   ? values.items[i - exit.first]
                    : i == 0 ? build_index(b, number)
                             : build_zero(b, interface->results.items[i]);
    PUSH(b->arena, &results, result);
  }
  build_exit(b, results);
}

typedef struct {
  Rewriter rewriter;
  const Fragment *fragment;
} ExitRewriter;

// A block outside the fragment returns its arguments, for the evaluator to go on there.
static bool rewrite_exit(Rewriter *rewriter, Builder *b, const Block *block) {
  const Fragment *fragment = ((ExitRewriter *)rewriter)->fragment;
  const Interface *interface = fragment->interface;
  for (int i = 1; i < interface->exits.count; i++)
    if (interface->exits.items[i].target == block) {
      build_way_out(b, interface, i, cloned_list(b, block->arguments));
      return true;
    }
  Opcode last = core_opcode(block->last);
  if (block->region != fragment->head->region || (last != CORE_RETURN && last != CORE_YIELD))
    return false;
  build_way_out(b, interface, 0, clone_block(b, block, NULL));
  return true;
}

static ValueList outline_blocks(Builder *b, const Fragment *fragment, ValueList state) {
  ExitRewriter exits = {{.rewrite_block = rewrite_exit}, fragment};
  bind_clones(b, fragment->head->arguments, state);
  return clone_region(b, fragment->head, fragment->interface->results, &exits.rewriter);
}

// ---- Any fragment

// What stands for each live value in the copy; NULL for one that it does not use.
static Value **bind_live_values(Builder *b, const Interface *interface, const Version *version) {
  Value **copies = NEW_ARRAY(b->arena, Value *, interface->live.count);
  for (int i = 0; i < version->passed.count; i++)
    copies[version->passed.items[i]] = b->block->arguments.items[i];
  for (int i = 0; i < version->guards.count; i++) {
    Guard guard = version->guards.items[i];
    const Type *type = interface->live.items[guard.live]->type;
    copies[guard.live] = guard.twin < 0   ? build_bits(b, type, guard.constant)
                         : guard.constant ? build_ptr_add(b, copies[guard.twin],
                                                          build_index(b, (int64_t)guard.constant))
                                          : copies[guard.twin];
  }
  for (int i = 0; i < interface->captured_count; i++)
    if (copies[i])
      bind_clone(b, interface->live.items[i], copies[i]);
  return copies;
}

const Op *outline(const Fragment *fragment, const Version *version) {
  const Interface *interface = fragment->interface;
  if (is_function(fragment) && version->passed.count == interface->live.count)
    return fragment->op;

  Context *context = &fragment->routine->module->context;
  TypeList inputs = {0};
  for (int i = 0; i < version->passed.count; i++)
    PUSH(&context->arena, &inputs, interface->live.items[version->passed.items[i]]->type);
  Builder builder, *b = &builder;
  // The name does not tell fragments apart, so that equal code has one entry in the cache.
  const char *name = arena_format(&context->arena, "memrun.fragment.%d", version->position);
  open_function(b, context, name, inputs, fragment_op(fragment)->location);
  Value **copies = bind_live_values(b, interface, version);
  ValueList state = {copies + interface->captured_count,
                     interface->live.count - interface->captured_count};

  build_exit(b, is_function(fragment) ? clone_region(b, fragment->head, interface->results, NULL)
                : !fragment->op       ? outline_blocks(b, fragment, state)
                : version->resumes    ? outline_rest(b, fragment, state)
                                      : outline_from_start(b, fragment->op));
  return close_function(b, interface->results);
}
