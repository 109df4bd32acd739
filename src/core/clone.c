#include "core/clone.h"

#include "core/unit.h"
#include "ir/symbols.h"

void bind_clone(Builder *b, const Value *original, Value *copy) {
  map_put(b->arena, &b->bindings, original, copy);
}

void bind_clones(Builder *b, ValueList originals, ValueList copies) {
  for (int i = 0; i < originals.count; i++)
    bind_clone(b, originals.items[i], copies.items[i]);
}

Value *cloned(Builder *b, Value *original) {
  Value *copy = map_get(&b->bindings, original);
  if (copy)
    return copy;
  if (!defined_by(original, CORE_CONSTANT))
    return original;
  return build_pure(b, CORE_CONSTANT, original->type, NO_VALUES, core_attribute(original->op));
}

ValueList cloned_list(Builder *b, ValueList originals) {
  ValueList copies = COPY_LIST(b->arena, originals);
  for (int i = 0; i < copies.count; i++)
    copies.items[i] = cloned(b, copies.items[i]);
  return copies;
}

Access cloned_access(Builder *b, const Op *op) {
  Access access = core_access(op);
  return (Access){cloned(b, access.base), access.handle ? cloned(b, access.handle) : NULL,
                  cloned_list(b, access.subscripts), access.mode,
                  access.mask ? cloned(b, access.mask) : NULL};
}

static const Location *called_from(Builder *b, const Location *caller) {
  if (!caller || !b->inlined_at)
    return caller ? caller : b->inlined_at;
  Location *extended = NEW(b->arena, Location);
  *extended = (Location){caller->offset, called_from(b, caller->caller)};
  return extended;
}

void take_location(Builder *b, const Op *op) {
  b->location = (Location){op->location.offset, called_from(b, op->location.caller)};
}

// ---- Structured control

// A loop that runs once or never is no loop, and a value that it keeps need not be carried.
static ValueList clone_for(Builder *b, const Op *op, Rewriter *rewriter) {
  Value *lower = cloned(b, core_operand(op, 0)), *upper = cloned(b, core_operand(op, 1));
  ValueList results = cloned_list(b, loop_initial(op));
  if (lower == upper || lower->range.min >= upper->range.max)
    return results;
  bind_clones(b, loop_carried(op), results);
  if (lower->range.min + 1 == upper->range.max && lower->range.max < upper->range.min) {
    bind_clone(b, loop_index(op), lower);
    return clone_block(b, op_body(op, 0), rewriter);
  }

  IntegerList changing = {0};
  ValueList initial = {0}, yielded = {0};
  for (int i = 0; i < results.count; i++)
    if (!loop_keeps(op, i)) {
      PUSH(b->arena, &changing, i);
      PUSH(b->arena, &initial, results.items[i]);
    }
  Loop loop = open_for(b, lower, upper, initial);
  loop.op->attributes = COPY_LIST(b->arena, op->attributes);
  bind_clone(b, loop_index(op), loop.index);
  for (int i = 0; i < changing.count; i++)
    bind_clone(b, loop_carried(op).items[changing.items[i]], loop.carried.items[i]);
  ValueList all_yielded = clone_block(b, op_body(op, 0), rewriter);
  for (int i = 0; i < changing.count; i++)
    PUSH(b->arena, &yielded, all_yielded.items[changing.items[i]]);
  ValueList finals = close_for(b, loop, yielded);
  for (int i = 0; i < changing.count; i++)
    results.items[changing.items[i]] = finals.items[i];
  return results;
}

static ValueList clone_parallel(Builder *b, const Op *op, Rewriter *rewriter) {
  Loop loop = open_parallel(b, cloned(b, core_operand(op, 0)));
  bind_clone(b, loop_index(op), loop.index);
  return close_for(b, loop, clone_block(b, op_body(op, 0), rewriter));
}

static ValueList clone_while(Builder *b, const Op *op, Rewriter *rewriter) {
  Loop loop = open_while(b, cloned_list(b, op->operands));
  bind_clones(b, op_body(op, 0)->arguments, loop.carried);
  ValueList tested = clone_block(b, op_body(op, 0), rewriter);
  bind_clones(b, op_body(op, 1)->arguments,
              open_while_body(b, loop, tested.items[0], SLICE(tested, 1, tested.count - 1)));
  return close_while(b, loop, clone_block(b, op_body(op, 1), rewriter));
}

static ValueList clone_if(Builder *b, const Op *op, Rewriter *rewriter) {
  Value *condition = cloned(b, core_operand(op, 0));
  if (defined_by(condition, CORE_CONSTANT))
    return clone_block(b, op_body(op, is_constant(condition, false)), rewriter);
  Op *conditional = open_if(b, condition);
  open_else(b, conditional, clone_block(b, op_body(op, 0), rewriter));
  return close_if(b, conditional, clone_block(b, op_body(op, 1), rewriter));
}

// ---- Ops

static ValueList clone_verbatim(Builder *b, const Op *op) {
  Op *copy =
      build_op(b, core_opcode(op), cloned_list(b, op->operands), types_of(b->context, op->results));
  copy->attributes = COPY_LIST(b->arena, op->attributes);
  return copy->results;
}

static void clone_check(Builder *b, const Op *op) {
  ValueList operands = cloned_list(b, op->operands);
  build_check(b, operands.items[0], (FaultKind)op_integer(op, "kind", 0),
              op_attribute(op, "message")->data, SLICE(operands, 1, operands.count - 1));
}

// Returns NULL for an op that is not of this kind.
static Value *clone_with_one_result(Builder *b, const Op *op) {
  Opcode opcode = core_opcode(op);
  if (op->info->traits & PURE)
    return build_pure(b, opcode, op_result(op, 0)->type, cloned_list(b, op->operands),
                      core_attribute(op));
  if (opcode == CORE_LOAD)
    return build_load(b, op_result(op, 0)->type, cloned_access(b, op));
  if (opcode == CORE_ALLOWS_READ || opcode == CORE_ALLOWS_WRITE)
    return build_allows(b, cloned(b, core_operand(op, 0)), opcode == CORE_ALLOWS_WRITE);
  return NULL;
}

static ValueList clone_with_results(Builder *b, const Op *op, Rewriter *rewriter) {
  switch (core_opcode(op)) {
  case CORE_STORE:
    build_store(b, cloned(b, core_operand(op, 0)), cloned_access(b, op));
    return NO_VALUES;
  case CORE_CHECK:
    clone_check(b, op);
    return NO_VALUES;
  case CORE_FOR:
    return clone_for(b, op, rewriter);
  case CORE_PARALLEL:
    return clone_parallel(b, op, rewriter);
  case CORE_WHILE:
    return clone_while(b, op, rewriter);
  case CORE_IF:
    return clone_if(b, op, rewriter);
  case CORE_REGION:
    return clone_region(b, op_body(op, 0), types_of(b->context, op->results), rewriter);
  default:
    return clone_verbatim(b, op);
  }
}

void clone_op(Builder *b, const Op *op, Rewriter *rewriter) {
  take_location(b, op);
  Value *result = clone_with_one_result(b, op);
  if (result)
    bind_clone(b, op_result(op, 0), result);
  else
    bind_clones(b, op->results, clone_with_results(b, op, rewriter));
}

void rewrite_op(Builder *b, const Op *op, Rewriter *rewriter) {
  take_location(b, op);
  if (!rewriter || !rewriter->rewrite || !rewriter->rewrite(rewriter, b, op))
    clone_op(b, op, rewriter);
}

ValueList clone_block(Builder *b, const Block *block, Rewriter *rewriter) {
  for (const Op *op = block->first; op != block->last; op = op->next)
    rewrite_op(b, op, rewriter);
  return cloned_list(b, block->last->operands);
}

// ---- Graphs

// Blocks are made when something branches to them, so those behind a constant condition never are.
static Block *cloned_target(Builder *b, Block **copies, const Block *target) {
  if (!copies[target->index])
    copies[target->index] = add_block(b, types_of(b->context, target->arguments));
  return copies[target->index];
}

static void clone_terminator(Builder *b, Block **copies, const Op *op, ValueList operands) {
  Block *const *targets = op->successors.items;
  if (core_opcode(op) == CORE_UNREACHABLE)
    build_op(b, CORE_UNREACHABLE, NO_VALUES, (TypeList){0});
  else if (core_opcode(op) == CORE_BRANCH)
    build_branch(b, cloned_target(b, copies, targets[0]), operands);
  else if (core_opcode(op) != CORE_BRANCH_IF)
    build_exit(b, operands);
  else if (defined_by(operands.items[0], CORE_CONSTANT))
    build_branch(b, cloned_target(b, copies, targets[is_constant(operands.items[0], false)]),
                 NO_VALUES);
  else {
    Block *then = cloned_target(b, copies, targets[0]);
    build_branch_if(b, operands.items[0], then, cloned_target(b, copies, targets[1]));
  }
}

// Copies the blocks that `start` reaches into the region that the builder is in.
static void clone_graph(Builder *b, const Block *start, Rewriter *rewriter) {
  Block **copies = NEW_ARRAY(b->arena, Block *, start->region->blocks.count);
  bool is_entry = start->index == 0; // which nothing branches to
  if (is_entry)
    copies[0] = b->block;
  else
    build_branch(b, cloned_target(b, copies, start), cloned_list(b, start->arguments));

  // In a loop with two entries, the first branch to a block may come from one later in the order.
  BlockList order = blocks_from(b->arena, start);
  for (bool progressed = true; progressed;) {
    progressed = false;
    for (int i = 0; i < order.count; i++) {
      const Block *block = order.items[i];
      Block *copy = block ? copies[block->index] : NULL;
      if (!copy)
        continue;
      if (block->index > 0) {
        enter_block(b, copy);
        bind_clones(b, block->arguments, copy->arguments);
      }
      if (!rewriter || !rewriter->rewrite_block || !rewriter->rewrite_block(rewriter, b, block))
        clone_terminator(b, copies, block->last, clone_block(b, block, rewriter));
      order.items[i] = NULL;
      progressed = true;
    }
  }
}

ValueList clone_region(Builder *b, const Block *start, TypeList results, Rewriter *rewriter) {
  Opcode last = core_opcode(start->last);
  if (last == CORE_RETURN || last == CORE_YIELD)
    return clone_block(b, start, rewriter);
  Op *region = open_region(b);
  clone_graph(b, start, rewriter);
  return close_region(b, region, results);
}

Op *clone_function(Context *context, const Op *function, Rewriter *rewriter) {
  const Type *type = function_type(function);
  Builder b;
  open_function(&b, context, symbol_name(function), type->members, function->location);
  bind_clones(&b, op_body(function, 0)->arguments, b.block->arguments);
  for (int i = 0; i < b.block->arguments.count; i++)
    b.block->arguments.items[i]->range = op_body(function, 0)->arguments.items[i]->range;
  clone_graph(&b, op_body(function, 0), rewriter);
  Op *copy = close_function(&b, type->results);
  if (!function_is_public(function))
    function_make_private(context, copy);
  if (function_is_c_entry(function))
    function_make_c_entry(context, copy);
  return copy;
}

// ---- Captures

typedef struct {
  Arena *arena;
  const Op *root;
  Map seen;
  ValueList values;
} Captures;

static bool collect_captures(Op *op, void *state) {
  Captures *captures = state;
  for (int i = 0; i < op->operands.count; i++) {
    Value *value = core_operand(op, i);
    if (defined_by(value, CORE_CONSTANT) || map_get(&captures->seen, value))
      continue;
    map_put(captures->arena, &captures->seen, value, value);
    if (!value_is_inside(value, captures->root))
      PUSH(captures->arena, &captures->values, value);
  }
  return true;
}

ValueList captured_values(Arena *arena, const Op *op) {
  Captures captures = {.arena = arena, .root = op};
  op_walk((Op *)op, collect_captures, &captures);
  return captures.values;
}
