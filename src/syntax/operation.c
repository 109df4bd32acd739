// Parses ops, in the generic syntax or their own, and the regions and blocks inside them.
#include "syntax/parser_state.h"

#include <string.h>

// ---- The op being parsed

Op *state_op(OpState *state) {
  return state->op;
}

static OpState begin_op(Parser *parser, Block *block, const OpInfo *info, Location location) {
  Op *op = op_create(parser->context, info, location);
  block_insert(block, NULL, op);
  return (OpState){parser, op,
                   NEW_ARRAY(parser_scratch(parser), ValueList, op->schema->operand_field_count)};
}

void add_field_operand(OpState *state, const Field *field, Use use, const Type *type) {
  PUSH(parser_scratch(state->parser), &state->operands[field->position],
       resolve_use(state->parser, use, type));
}

void add_operand(OpState *state, const char *field, Use use, const Type *type) {
  add_field_operand(state, schema_field(state->op->schema, field), use, type);
}

void check_type_count(OpState *state, UseList uses, TypeList types) {
  if (uses.count != types.count)
    parser_fail(state->parser, uses.count ? uses.items[0].location : state->op->location,
                "found %d operand%s, but %d type%s for %s", uses.count, uses.count == 1 ? "" : "s",
                types.count, types.count == 1 ? "" : "s", uses.count == 1 ? "it" : "them");
}

void add_operands(OpState *state, const char *field, UseList uses, TypeList types) {
  check_type_count(state, uses, types);
  for (int i = 0; i < uses.count; i++)
    add_operand(state, field, uses.items[i], types.items[i]);
}

void add_operands_of_type(OpState *state, const char *field, UseList uses, const Type *type) {
  for (int i = 0; i < uses.count; i++)
    add_operand(state, field, uses.items[i], type);
}

void add_results(OpState *state, TypeList types) {
  for (int i = 0; i < types.count; i++)
    op_add_result(state->parser->context, state->op, types.items[i]);
}

void add_attribute(OpState *state, const char *name, const Attribute *value) {
  op_set_attribute(state->parser->context, state->op, name, value);
}

void parse_attribute_dictionary(Parser *parser, OpState *state) {
  if (!next_is(parser, "{"))
    return;
  Location location = parser_location(parser);
  NamedAttributeList entries = parse_entries(parser), earlier = state->op->attributes;
  Map seen = {0};
  for (int i = 0; i < earlier.count; i++)
    map_put(parser_scratch(parser), &seen, earlier.items[i].name, earlier.items[i].value);
  for (int i = 0; i < entries.count; i++) {
    if (map_get(&seen, entries.items[i].name))
      parser_fail(parser, location, "the attribute '%s' is given twice", entries.items[i].name);
    PUSH(&parser->context->arena, &state->op->attributes, entries.items[i]);
  }
}

void parse_keyword_attribute_dictionary(Parser *parser, OpState *state) {
  if (!accept_token(parser, "attributes"))
    return;
  if (!next_is(parser, "{"))
    fail_expected(parser, "'{'");
  parse_attribute_dictionary(parser, state);
}

void pad_regions(OpState *state, int count) {
  while (state->op->regions.count < count)
    op_add_region(state->parser->context, state->op);
}

// Removes the attribute that the generic syntax uses for an op's segments, and returns it.
static const Attribute *take_segment_sizes(Op *op) {
  NamedAttributeList *all = &op->attributes;
  for (int i = 0; i < all->count; i++) {
    NamedAttribute entry = all->items[i];
    if (!strcmp(entry.name, "operandSegmentSizes") ||
        !strcmp(entry.name, "operand_segment_sizes")) {
      all->items[i] = all->items[--all->count];
      return entry.value;
    }
  }
  return NULL;
}

// Lays the operands that custom syntax gave by field end to end.
static void finish_op(OpState *state) {
  Arena *arena = &state->parser->context->arena;
  Op *op = state->op;
  int fields = op->schema->operand_field_count, total = 0;
  for (int i = 0; i < fields; i++)
    total += state->operands[i].count;
  if (total > 0) {
    op->operands = (ValueList){NEW_ARRAY(arena, Value *, total), 0, total};
    for (int i = 0; i < fields; i++)
      PUSH_ALL(arena, &op->operands, state->operands[i]);
  }
  if (op->schema->has_segments) {
    int *segments = NEW_ARRAY(arena, int, fields);
    for (int i = 0; i < fields; i++)
      segments[i] = state->operands[i].count;
    op->segments = segments;
    take_segment_sizes(op);
  }
  pad_regions(state, op->schema->single_count[FIELD_REGION]);
}

// ---- Regions

static Use parse_new_name(Parser *parser) {
  Location location = parser_location(parser);
  return (Use){token_name(parser, take_token(parser, TOKEN_VALUE, "a %name")),
               .location = location};
}

Argument parse_argument(Parser *parser, bool typed) {
  Argument argument = {parse_new_name(parser)};
  if (typed) {
    expect_token(parser, ":");
    argument.type = parse_type(parser);
    argument.attributes = next_is(parser, "{") ? parse_dictionary(parser) : NULL;
  }
  skip_location(parser);
  return argument;
}

void parse_assignments(Parser *parser, ArgumentList *arguments, UseList *values) {
  expect_token(parser, "(");
  for (int i = 0; list_continues(parser, i, ")"); i++) {
    PUSH(parser_scratch(parser), arguments, parse_argument(parser, false));
    expect_token(parser, "=");
    PUSH(parser_scratch(parser), values, parse_use(parser));
  }
}

static void define_arguments(Parser *parser, Block *block, ArgumentList arguments) {
  for (int i = 0; i < arguments.count; i++)
    block_add_argument(parser->context, block, arguments.items[i].type);
  for (int i = 0; i < arguments.count; i++)
    define_values(parser, arguments.items[i].name, SLICE(block->arguments, i, 1));
}

static Block *parse_block_label(Parser *parser, Region *region) {
  Block *block = define_block(parser, region);
  ArgumentList arguments = {0};
  if (accept_token(parser, "("))
    for (int i = 0; list_continues(parser, i, ")"); i++) {
      Argument argument = parse_argument(parser, true);
      if (argument.attributes)
        parser_fail(parser, argument.name.location, "a block's argument cannot have attributes");
      PUSH(parser_scratch(parser), &arguments, argument);
    }
  expect_token(parser, ":");
  define_arguments(parser, block, arguments);
  return block;
}

static void parse_blocks(Parser *parser, Region *region, ArgumentList arguments) {
  Block *block = NULL;
  if (next_starts(parser, NEXT_BLOCK) && arguments.count > 0)
    parser_fail(parser, parser_location(parser),
                "the op has named this block's arguments, so the block cannot have a label");
  if (arguments.count > 0 || !(next_starts(parser, NEXT_BLOCK) || next_is(parser, "}"))) {
    block = region_add_block(parser->context, region);
    define_arguments(parser, block, arguments);
  }
  while (!accept_token(parser, "}")) {
    if (parser->token.kind == TOKEN_END)
      fail_expected(parser, "'}'");
    if (next_starts(parser, NEXT_BLOCK))
      block = parse_block_label(parser, region);
    else
      parse_operation(parser, block);
  }
}

// Reads `{...}` as it stands.
static Region *parse_braces(Parser *parser, Op *op, ArgumentList arguments) {
  if (parser->region_depth == MAX_NESTING && !parser->context->is_generated)
    parser_fail(parser, parser_location(parser),
                "this region is nested past the limit of %d levels", MAX_NESTING);
  expect_token(parser, "{");
  Region *region = op_add_region(parser->context, op);
  Scope *outer_scope = parser->scope, isolated = {parser_scratch(parser)};
  Labels *outer_labels = parser->labels, labels = {parser_scratch(parser)};
  int outer_names = outer_scope->defined.count;
  parser->scope = op->info->traits & ISOLATED ? &isolated : outer_scope;
  parser->labels = &labels;

  parser->region_depth++;
  parse_blocks(parser, region, arguments);
  parser->region_depth--;

  close_labels(parser);
  if (parser->scope == outer_scope)
    forget_values(parser, outer_names);
  else
    close_scope(parser);
  parser->scope = outer_scope;
  parser->labels = outer_labels;
  return region;
}

static void add_implicit_terminator(Parser *parser, Block *block) {
  const Op *owner = block->region->op;
  const char *name = owner->info->terminator;
  OpState state = begin_op(parser, block, row_named(parser->context, name), owner->location);
  finish_op(&state);
  for (int i = 0; i < state.op->regions.count; i++)
    region_add_block(parser->context, state.op->regions.items[i]);
}

Region *parse_region(Parser *parser, OpState *state, ArgumentList arguments) {
  const OpInfo *info = state->op->info;
  Region *region = parse_braces(parser, state->op, arguments);
  if (region->blocks.count == 0 && (info->terminator || info->traits & NO_TERMINATOR))
    region_add_block(parser->context, region);
  Block *last = info->terminator ? region->blocks.items[region->blocks.count - 1] : NULL;
  if (last && !(last->last && last->last->info->traits & TERMINATOR))
    add_implicit_terminator(parser, last);
  return region;
}

// ---- The generic syntax

static void read_segments(Parser *parser, Op *op) {
  int fields = op->schema->operand_field_count;
  int *segments = NEW_ARRAY(&parser->context->arena, int, fields);
  op->segments = segments;
  const Attribute *given = take_segment_sizes(op);
  if (!given && op->operands.count == 0)
    return;
  bool usable =
      given && (given->kind == ATTRIBUTE_DENSE_ARRAY ||
                (given->kind == ATTRIBUTE_ELEMENTS && type_element_count(given->type) == fields));
  IntegerList sizes = attribute_integers(parser->context, usable ? given : NULL);
  if (sizes.count != fields)
    parser_fail(parser, op->location, "'%s' needs operandSegmentSizes, an array<i32> of %d sizes",
                op->info->name, fields);
  for (int i = 0; i < fields; i++) {
    if (sizes.items[i] < 0 || sizes.items[i] > op->operands.count)
      parser_fail(parser, op->location, "size %d in operandSegmentSizes must be from 0 to %d", i,
                  op->operands.count);
    segments[i] = (int)sizes.items[i];
  }
}

void parse_properties(Parser *parser, OpState *state) {
  if (!accept_token(parser, "<"))
    return;
  if (!next_is(parser, "{"))
    fail_expected(parser, "'{'");
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ">");
}

static void parse_generic(Parser *parser, OpState *state) {
  Arena *arena = &parser->context->arena;
  Op *op = state->op;
  UseList uses = parse_uses_between(parser, "(", ")");
  if (accept_token(parser, "["))
    for (int i = 0; list_continues(parser, i, "]"); i++)
      PUSH(arena, &op->successors, parse_successor(parser));
  parse_properties(parser, state);
  if (accept_token(parser, "("))
    for (int i = 0; list_continues(parser, i, ")"); i++)
      parse_braces(parser, op, (ArgumentList){0});
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");
  const Type *type = parse_function_type(parser);

  check_type_count(state, uses, type->members);
  for (int i = 0; i < uses.count; i++)
    PUSH(arena, &op->operands, resolve_use(parser, uses.items[i], type->members.items[i]));
  add_results(state, type->results);
  if (op->schema->has_segments)
    read_segments(parser, op);
}

// ---- Any op

// Reads `%a, %b:2 =`. Here a name's `number` is how many results it names.
static UseList parse_result_names(Parser *parser) {
  UseList names = {0};
  if (!next_starts(parser, NEXT_VALUE))
    return names;
  do {
    Use name = parse_new_name(parser);
    int64_t count = accept_token(parser, ":") ? parse_integer(parser) : 1;
    if (count < 1)
      parser_fail(parser, name.location, "%s must name at least one result", name.name);
    name.number = (int)min_i64(count, INT32_MAX);
    PUSH(parser_scratch(parser), &names, name);
  } while (accept_token(parser, ","));
  expect_token(parser, "=");
  return names;
}

static void define_results(Parser *parser, const Op *op, UseList names) {
  long long named = 0;
  for (int i = 0; i < names.count; i++)
    named += names.items[i].number;
  if (named > 0 && named != op->results.count)
    parser_fail(parser, names.items[0].location, "'%s' has %d result%s here, but %lld %s named",
                op->info->name, op->results.count, op->results.count == 1 ? "" : "s", named,
                named == 1 ? "is" : "are");
  for (int i = 0, next = 0; i < names.count; next += names.items[i++].number)
    define_values(parser, names.items[i], SLICE(op->results, next, names.items[i].number));
}

static void drop_defaults(Op *op) {
  int kept = 0;
  for (int i = 0; i < op->attributes.count; i++) {
    NamedAttribute entry = op->attributes.items[i];
    const Field *field = schema_field(op->schema, entry.name);
    if (!field || !field->sort || !field->sort->means_absent ||
        !field->sort->means_absent(entry.value))
      op->attributes.items[kept++] = entry;
  }
  op->attributes.count = kept;
}

void parse_operation(Parser *parser, Block *block) {
  UseList names = parse_result_names(parser);
  Location location = parser_location(parser);
  Token name = parser->token;
  bool generic = name.kind == TOKEN_STRING;
  if (generic)
    name = (Token){TOKEN_STRING, name.start + 1, name.length - 2};
  else if (name.kind != TOKEN_KEYWORD)
    fail_expected(parser, "an op's name");
  skip_token(parser);
  if (skip_schedule(parser, name))
    return;

  OpParser *parse = parse_by_row;
  OpState state =
      begin_op(parser, block, find_op(parser, block->region->op, name, &parse), location);
  if (generic) {
    parse_generic(parser, &state);
  } else {
    parse(parser, &state);
    finish_op(&state);
  }
  drop_defaults(state.op);
  skip_location(parser);
  define_results(parser, state.op, names);
  drop_empty_schedule(state.op);
  arena_reset(parser_scratch(parser));
}
