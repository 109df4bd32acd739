// Lowers ops, blocks and regions, and releases allocas with their scope.
#include "ir/symbols.h"
#include "lower/lowering.h"

#include <string.h>

// Larger allocas go on the call's own stack, which can say when it is full.
enum { MAX_FRAME_ALLOCA_BYTES = 16 << 10, MAX_FRAME_BYTES = 64 << 10 };

// ---- Ops

// arith and llvm number their flags differently, but name them alike.
static unsigned fast_flags_of(const Op *op) {
  unsigned flags = 0;
  for (int i = 0; i < op->attributes.count; i++) {
    const Attribute *value = op->attributes.items[i].value;
    if (value->kind != ATTRIBUTE_ENUM || strncmp(op->attributes.items[i].name, "fastmath", 8) != 0)
      continue;
    for (const EnumCase *flag = value->enumeration->cases; flag->keyword; flag++)
      if (value->bits & (Bits)flag->value)
        flags |= strcmp(flag->keyword, "reassoc") == 0    ? FAST_REASSOCIATE
                 : strcmp(flag->keyword, "contract") == 0 ? FAST_CONTRACT
                                                          : 0;
  }
  return flags;
}

void lower_op(Builder *b, const Op *op) {
  const LowerOptions *options = b->lowering->options;
  Location outer_location = b->location;
  unsigned outer_flags = b->fast_flags;
  b->location = op->location;
  b->fast_flags = options->fast_math ? FAST_REASSOCIATE | FAST_CONTRACT : fast_flags_of(op);

  for (int i = 0; i < op->results.count; i++)
    part_types(b, op_result(op, i)->type);
  if (!op->info->lower)
    lower_unsupported(b, "memrun cannot run '%s'", op->info->name);
  op->info->lower(b, op);
  if (options->observe && !(op->info->traits & TERMINATOR)) {
    Witness *witness = b->witness;
    b->witness = NULL;
    options->observe(options->observer, b, op);
    b->witness = witness;
  }

  b->location = outer_location;
  b->fast_flags = outer_flags;
}

// ---- Blocks and regions

static bool leaves_region(const Op *op) {
  return op->info->traits & TERMINATOR && !op->info->lower;
}

// Returns the parts of what the block passes out of its region, if that is how it ends.
static ValueList lower_block(Builder *b, const Block *block) {
  FOR_EACH_OP (op, block) {
    if (leaves_region(op)) {
      if (op->successors.count) {
        b->location = op->location;
        lower_unsupported(b, "memrun cannot run '%s'", op->info->name);
      }
      return parts_of_all(b, op->operands);
    }
    lower_op(b, op);
  }
  return NO_VALUES;
}

Block *lower_target(Builder *b, const Block *successor, ValueList operands) {
  Block *target = map_get(&b->bindings, successor);
  return operands.count ? add_forwarding_block(b, target, parts_of_all(b, operands)) : target;
}

// The types that a region gives even if it never ends.
static TypeList declared_results(Builder *b, const Region *region) {
  const Op *op = region->op;
  return op_attribute(op, "function_type") && op->info->traits & ISOLATED
             ? function_type(op)->results
             : types_of(b->context, op->results);
}

static ValueList lower_graph(Builder *b, const Region *region) {
  BlockList order = region_order(b->arena, region);
  Op *graph = open_region(b);
  for (int i = 1; i < order.count; i++) {
    TypeList arguments = types_of(b->context, order.items[i]->arguments);
    map_put(b->arena, &b->bindings, order.items[i], add_block(b, part_types_of_all(b, arguments)));
  }
  TypeList results = declared_results(b, region);
  for (int i = 0; i < order.count; i++) {
    const Block *block = order.items[i];
    if (i > 0) {
      enter_block(b, map_get(&b->bindings, block));
      bind_all(b, block->arguments, b->block->arguments);
    }
    ValueList yielded = lower_block(b, block);
    if (leaves_region(block->last)) {
      build_exit(b, yielded);
      results = types_of(b->context, block->last->operands);
    }
  }
  return close_region(b, graph, part_types_of_all(b, results));
}

static ValueList lower_blocks(Builder *b, const Region *region) {
  const Block *entry = region->blocks.items[0];
  bool branches = entry->last && entry->last->info->traits & TERMINATOR && entry->last->info->lower;
  return branches ? lower_graph(b, region) : lower_block(b, entry);
}

ValueList lower_region(Builder *b, const Region *region, ValueList arguments) {
  return lower_region_as(b, region, arguments, region->op->info->traits & ALLOCATION_SCOPE);
}

ValueList lower_region_as(Builder *b, const Region *region, ValueList arguments, bool is_scope) {
  Lowering *lowering = b->lowering;
  if (!region->blocks.count)
    return NO_VALUES;
  bind_all(b, region->blocks.items[0]->arguments, arguments);
  if (lowering->scope && !is_scope)
    return lower_blocks(b, region);

  Scope scope = {.outer = lowering->scope, .region = region};
  lowering->scope = &scope;
  ValueList mark = build_service(b, SERVICE_STACK_MARK, NO_VALUES); // pruned if it stays unused
  ValueList results = lower_blocks(b, region);
  if (scope.allocates)
    build_service(b, SERVICE_STACK_RELEASE, mark);
  lowering->scope = scope.outer;
  return results;
}

// ---- Allocas

static bool note_escapes(Op *op, void *state) {
  Builder *b = state;
  if (!(op->info->traits & BORROWS)) {
    for (int i = 0; i < op->operands.count; i++)
      if (op->operands.items[i]->type->kind == TYPE_MEMREF)
        map_put(b->arena, &b->lowering->escaping, op->operands.items[i], op);
    return true;
  }
  // An op that accesses a memref of memrefs may store one.
  for (int i = 0; i < op->operands.count; i++)
    for (int j = 0; j < op->operands.count && op->operands.items[i]->type->kind == TYPE_MEMREF; j++)
      if (op->operands.items[j]->type->element == op->operands.items[i]->type)
        map_put(b->arena, &b->lowering->escaping, op->operands.items[i], op);
  return true;
}

void note_escaping_values(Builder *b, const Op *function) {
  op_walk((Op *)function, note_escapes, b);
}

bool is_only_borrowed(Builder *b, const Value *source) {
  return source->type->kind == TYPE_MEMREF && !map_get(&b->lowering->escaping, source);
}

ValueList lower_stack_allocation(Builder *b, Value *bytes, int64_t alignment) {
  if (b->lowering->scope)
    b->lowering->scope->allocates = true;
  return build_service(b, SERVICE_STACK_ALLOCATE, VALUES(bytes, build_index(b, alignment)));
}

ValueList lower_call_allocation(Builder *b, Value *bytes, int64_t alignment) {
  Scope *innermost = b->lowering->scope;
  while (b->lowering->scope && b->lowering->scope->outer)
    b->lowering->scope = b->lowering->scope->outer;
  ValueList allocation = lower_stack_allocation(b, bytes, alignment);
  b->lowering->scope = innermost;
  return allocation;
}

bool can_allocate_in_frame(Builder *b, const Op *op, int64_t bytes) {
  Lowering *lowering = b->lowering;
  // A buffer that is only borrowed cannot be reached once its region has been left.
  bool lives_long_enough =
      is_only_borrowed(b, op_result(op, 0)) ||
      (lowering->scope && op->block == lowering->scope->region->blocks.items[0]);
  if (!lives_long_enough || bytes < 0 || bytes > MAX_FRAME_ALLOCA_BYTES ||
      lowering->frame_bytes + bytes > MAX_FRAME_BYTES)
    return false;
  lowering->frame_bytes += round_up(bytes, LOCAL_ALIGNMENT);
  return true;
}
