#include "ir/op.h"

#include "ir/schema.h"

#include <assert.h>
#include <string.h>

// ---- Making IR

Op *op_create(Context *context, const OpInfo *info, Location location) {
  Op *op = NEW(&context->arena, Op);
  op->info = info;
  op->schema = schema_of(context, info);
  op->location = location;
  return op;
}

static Value *add_value(Context *context, ValueList *list, const Type *type, uint32_t offset) {
  Value *value = NEW(&context->arena, Value);
  *value = (Value){.type = type, .index = list->count, .offset = offset, .range = range_of(type)};
  PUSH(&context->arena, list, value);
  return value;
}

Range range_of(const Type *type) {
  int width = type_scalar(type)->width;
  if (width <= 0 || width >= 64)
    return (Range){INT64_MIN, INT64_MAX};
  return (Range){-((int64_t)1 << (width - 1)), ((int64_t)1 << (width - 1)) - 1};
}

Value *op_add_result(Context *context, Op *op, const Type *type) {
  Value *result = add_value(context, &op->results, type, op->location.offset);
  result->op = op;
  return result;
}

Value *block_add_argument(Context *context, Block *block, const Type *type) {
  Value *argument = add_value(context, &block->arguments, type, block->offset);
  argument->block = block;
  return argument;
}

Region *op_add_region(Context *context, Op *op) {
  Region *region = NEW(&context->arena, Region);
  region->op = op;
  PUSH(&context->arena, &op->regions, region);
  return region;
}

Block *region_add_block(Context *context, Region *region) {
  Block *block = NEW(&context->arena, Block);
  block->region = region;
  block->index = region->blocks.count;
  block->offset = region->op ? region->op->location.offset : 0;
  PUSH(&context->arena, &region->blocks, block);
  return block;
}

void op_set_attribute(Context *context, Op *op, const char *name, const Attribute *value) {
  name = intern(context, name);
  for (int i = 0; i < op->attributes.count; i++)
    if (op->attributes.items[i].name == name) {
      op->attributes.items[i].value = value;
      return;
    }
  PUSH(&context->arena, &op->attributes, (NamedAttribute){name, value});
}

void block_insert(Block *block, Op *before, Op *op) {
  op->block = block;
  op->next = before;
  op->previous = before ? before->previous : block->last;
  *(op->previous ? &op->previous->next : &block->first) = op;
  *(before ? &before->previous : &block->last) = op;
}

void block_remove(Op *op) {
  *(op->previous ? &op->previous->next : &op->block->first) = op->next;
  *(op->next ? &op->next->previous : &op->block->last) = op->previous;
  op->block = NULL;
}

// ---- Reading ops

ValueList op_operands(const Op *op, const char *field) {
  const Field *found = schema_field(op->schema, field);
  assert(found && "the op's row has no such field");
  return field_values(op, found);
}

Value *op_operand(const Op *op, const char *field) {
  ValueList values = op_operands(op, field);
  return values.count ? values.items[0] : NULL;
}

const Attribute *op_attribute(const Op *op, const char *name) {
  return attribute_find(op->attributes, name);
}

int64_t op_integer(const Op *op, const char *name, int64_t otherwise) {
  const Attribute *attribute = op_attribute(op, name);
  return attribute ? attribute_integer(attribute) : otherwise;
}

IntegerList op_integers(Context *context, const Op *op, const char *name) {
  return attribute_integers(context, op_attribute(op, name));
}

Block *op_body(const Op *op, int region) {
  BlockList blocks = op->regions.items[region]->blocks;
  return blocks.count ? blocks.items[0] : NULL;
}

Op *op_parent(const Op *op) {
  return op->block ? op->block->region->op : NULL;
}

bool op_is(const Op *op, const char *name) {
  return op && strcmp(op->info->name, name) == 0;
}

bool op_encloses(const Op *outer, const Op *inner) {
  while (inner && inner != outer)
    inner = op_parent(inner);
  return inner != NULL;
}

bool op_walk(Op *op, bool (*visit)(Op *op, void *state), void *state) {
  if (!visit(op, state))
    return false;
  for (int r = 0; r < op->regions.count; r++) {
    BlockList blocks = op->regions.items[r]->blocks;
    for (int i = 0; i < blocks.count; i++)
      FOR_EACH_OP (inner, blocks.items[i])
        if (!op_walk(inner, visit, state))
          return false;
  }
  return true;
}

Block *value_block(const Value *value) {
  return value->op ? value->op->block : value->block;
}

bool value_is_inside(const Value *value, const Op *op) {
  const Block *block = value_block(value);
  return block && op_encloses(op, block->region->op);
}

Location value_location(const Value *value) {
  return (Location){value->offset};
}

TypeList types_of(Context *context, ValueList values) {
  TypeList types = {NEW_ARRAY(&context->arena, const Type *, values.count), values.count};
  for (int i = 0; i < values.count; i++)
    types.items[i] = values.items[i]->type;
  return types;
}

BlockList region_order(Arena *arena, const Region *region) {
  int count = region->blocks.count;
  if (count <= 1)
    return SLICE(region->blocks, 0, count);
  return blocks_from(arena, region->blocks.items[0]);
}

// The search keeps its own stack, since a chain of blocks can be as long as the file.
BlockList blocks_from(Arena *arena, const Block *start) {
  int count = start->region->blocks.count;
  Block **order = NEW_ARRAY(arena, Block *, count), **stack = NEW_ARRAY(arena, Block *, count);
  int *visits = NEW_ARRAY(arena, int, count); // 1 + the number of successors followed
  int depth = 0, unplaced = count;
  stack[depth++] = (Block *)start;
  visits[start->index] = 1;
  while (depth > 0) {
    Block *block = stack[depth - 1];
    BlockList successors = block->last ? block->last->successors : (BlockList){0};
    if (visits[block->index] > successors.count) {
      order[--unplaced] = stack[--depth];
      continue;
    }
    // Last first, so that the first successor comes first in the reversed order.
    Block *next = successors.items[successors.count - visits[block->index]++];
    if (!visits[next->index]) {
      visits[next->index] = 1;
      stack[depth++] = next;
    }
  }
  return (BlockList){order + unplaced, count - unplaced, 0};
}

bool op_error(Context *context, const Op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(&context->arena, format, arguments);
  va_end(arguments);
  return diag_error(&context->diag, op->location, "%s", message);
}
