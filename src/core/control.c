// Builds functions, structured control and graphs of blocks.
//
// A block is `open` while everything in it dominates the builder's position, which is what makes
// its ops available for sharing.
#include "core/builder.h"
#include "core/prune.h"

#include <assert.h>

static Block *new_block(Builder *b, Region *region, TypeList arguments) {
  Block *block = region_add_block(b->context, region);
  for (int i = 0; i < arguments.count; i++)
    block_add_argument(b->context, block, arguments.items[i]);
  return block;
}

// Moves into a new region of `op`, and returns its entry block's arguments.
static ValueList enter_region(Builder *b, Op *op, TypeList arguments) {
  b->block = new_block(b, op_add_region(b->context, op), arguments);
  b->block->open = true;
  return SLICE(b->block->arguments, 0, arguments.count);
}

static void leave_region(Builder *b, Op *op) {
  b->block->open = false;
  b->block->region->blocks.items[0]->open = false;
  b->block = op->block;
}

static void yield_and_leave(Builder *b, Op *op, ValueList yielded) {
  assert(b->block->region->op == op);
  build_op(b, CORE_YIELD, yielded, (TypeList){0});
  leave_region(b, op);
}

static ValueList give_results(Builder *b, Op *op, TypeList types) {
  for (int i = 0; i < types.count; i++)
    op_add_result(b->context, op, types.items[i]);
  return COPY_LIST(b->arena, op->results);
}

// ---- Functions

void open_function(Builder *b, Context *context, const char *name, TypeList inputs,
                   Location location) {
  *b = (Builder){.context = context,
                 .arena = &context->arena,
                 .location = location,
                 .i1 = type_integer(context, 1),
                 .i64 = type_integer(context, 64),
                 .pointer = core_pointer(context)};
  b->function = op_create(context, &core_rows[CORE_FUNC], location);
  op_set_attribute(context, b->function, "sym_name", attribute_string(context, name));
  enter_region(b, b->function, inputs);
}

Op *close_function(Builder *b, TypeList results) {
  TypeList inputs = types_of(b->context, op_body(b->function, 0)->arguments);
  op_set_attribute(b->context, b->function, "function_type",
                   attribute_type(b->context, type_function(b->context, inputs, results)));
  leave_region(b, b->function);
  prune_function(b->context, b->function);
  return b->function;
}

// ---- Loops

// The index gets the range that the bounds allow; if that is empty, the body never runs.
static Loop enter_counted_loop(Builder *b, Op *op, ValueList initial, int64_t least, Value *upper) {
  TypeList types = TYPES(b->i64);
  PUSH_ALL(b->arena, &types, types_of(b->context, initial));
  ValueList arguments = enter_region(b, op, types);
  int64_t end = upper->range.max;
  arguments.items[0]->range = (Range){least, end > least ? end - 1 : least};
  return (Loop){op, arguments.items[0], SLICE(arguments, 1, initial.count)};
}

Loop open_for(Builder *b, Value *lower, Value *upper, ValueList initial) {
  assert(lower->type == b->i64 && upper->type == b->i64);
  Op *op = build_op(b, CORE_FOR, VALUES(lower, upper), (TypeList){0});
  PUSH_ALL(b->arena, &op->operands, initial);
  return enter_counted_loop(b, op, initial, lower->range.min, upper);
}

void mark_independent(Builder *b, Loop loop) {
  op_set_attribute(b->context, loop.op, "independent", attribute_unit(b->context));
}

Loop open_parallel(Builder *b, Value *count) {
  Op *op = build_op(b, CORE_PARALLEL, VALUES(count), (TypeList){0});
  return enter_counted_loop(b, op, NO_VALUES, 0, count);
}

ValueList close_for(Builder *b, Loop loop, ValueList yielded) {
  assert(type_lists_equal(types_of(b->context, yielded), types_of(b->context, loop.carried)));
  yield_and_leave(b, loop.op, yielded);
  ValueList results = give_results(b, loop.op, types_of(b->context, yielded));
  for (int i = 0; i < results.count; i++)
    if (loop_keeps(loop.op, i))
      results.items[i] = loop_initial(loop.op).items[i];
  return results;
}

Loop open_while(Builder *b, ValueList initial) {
  Op *op = build_op(b, CORE_WHILE, initial, (TypeList){0});
  return (Loop){.op = op, .carried = enter_region(b, op, types_of(b->context, initial))};
}

ValueList open_while_body(Builder *b, Loop loop, Value *condition, ValueList forwarded) {
  Op *test = build_op(b, CORE_CONDITION, VALUES(condition), (TypeList){0});
  PUSH_ALL(b->arena, &test->operands, forwarded);
  leave_region(b, loop.op);
  return enter_region(b, loop.op, types_of(b->context, forwarded));
}

ValueList close_while(Builder *b, Loop loop, ValueList yielded) {
  yield_and_leave(b, loop.op, yielded);
  return give_results(b, loop.op, types_of(b->context, op_body(loop.op, 1)->arguments));
}

// ---- Conditionals

Op *open_if(Builder *b, Value *condition) {
  assert(condition->type == b->i1);
  Op *op = build_op(b, CORE_IF, VALUES(condition), (TypeList){0});
  enter_region(b, op, (TypeList){0});
  return op;
}

void open_else(Builder *b, Op *conditional, ValueList yielded) {
  yield_and_leave(b, conditional, yielded);
  enter_region(b, conditional, (TypeList){0});
}

// Puts the ops of the branch that is sure to be taken in the conditional's place.
static ValueList keep_branch(Builder *b, Op *conditional, int taken) {
  Block *branch = op_body(conditional, taken);
  while (branch->first != branch->last) {
    Op *op = branch->first;
    block_remove(op);
    block_insert(b->block, conditional, op);
  }
  block_remove(conditional);
  return COPY_LIST(b->arena, branch->last->operands);
}

ValueList close_if(Builder *b, Op *conditional, ValueList yielded) {
  if (conditional->regions.count == 1)
    open_else(b, conditional, yielded);
  yield_and_leave(b, conditional, yielded);
  Value *condition = core_operand(conditional, 0);
  if (defined_by(condition, CORE_CONSTANT))
    return keep_branch(b, conditional, is_constant(condition, false));

  ValueList results = give_results(b, conditional, types_of(b->context, yielded));
  for (int i = 0; i < results.count; i++) {
    Value *first = core_yielded(conditional, 0).items[i], *second = yielded.items[i];
    assert(first->type == second->type);
    results.items[i]->range = (Range){min_i64(first->range.min, second->range.min),
                                      max_i64(first->range.max, second->range.max)};
    if (value_block(first) != op_body(conditional, 0) &&
        value_block(second) != op_body(conditional, 1))
      results.items[i] = build_select(b, condition, first, second);
  }
  return results;
}

// ---- Graphs

Op *open_region(Builder *b) {
  Op *op = build_op(b, CORE_REGION, NO_VALUES, (TypeList){0});
  enter_region(b, op, (TypeList){0});
  return op;
}

ValueList close_region(Builder *b, Op *region, TypeList results) {
  leave_region(b, region);
  return give_results(b, region, results);
}

Block *add_block(Builder *b, TypeList arguments) {
  return new_block(b, b->block->region, arguments);
}

// The entry block dominates all the others, so it stays open.
void enter_block(Builder *b, Block *block) {
  b->block->open = b->block->index == 0;
  b->block = block;
  block->open = true;
}

void build_branch(Builder *b, Block *target, ValueList values) {
  Op *op = build_op(b, CORE_BRANCH, values, (TypeList){0});
  PUSH(b->arena, &op->successors, target);
}

void build_branch_if(Builder *b, Value *condition, Block *then, Block *otherwise) {
  Op *op = build_op(b, CORE_BRANCH_IF, VALUES(condition), (TypeList){0});
  PUSH(b->arena, &op->successors, then);
  PUSH(b->arena, &op->successors, otherwise);
}

Block *add_forwarding_block(Builder *b, Block *target, ValueList values) {
  Block *current = b->block, *forwarding = add_block(b, (TypeList){0});
  b->block = forwarding;
  build_branch(b, target, values);
  b->block = current;
  return forwarding;
}

void build_exit(Builder *b, ValueList values) {
  build_op(b, b->block->region->op == b->function ? CORE_RETURN : CORE_YIELD, values,
           (TypeList){0});
}
