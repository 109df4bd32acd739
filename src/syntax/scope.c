// Gives the names of values and blocks their meaning.
//
// Either may be used before it is defined. The use then makes the value or block, and the
// definition adopts it, so nothing has to be patched afterwards.
#include "syntax/parser_state.h"

struct Binding {
  Use name; // where it was defined, or else first used
  bool defined;
  ValueList values;
  Map awaited; // values used early, by their number plus one
  int greatest_awaited;
};

// ---- Values

Use parse_use(Parser *parser) {
  Use use = {.location = parser_location(parser)};
  parser->value_wanted_at = parser->token.start;
  use.name = token_name(parser, take_token(parser, TOKEN_VALUE, "a %value"));
  Token suffix = parser->token;
  if (suffix.kind == TOKEN_HASH && is_digit(suffix.start[1])) {
    restart_at(parser, suffix.start + 1);
    use.number = (int)min_i64(parse_integer(parser), INT32_MAX);
  }
  return use;
}

UseList parse_uses(Parser *parser) {
  UseList uses = {0};
  for (bool more = next_starts(parser, NEXT_VALUE); more; more = accept_token(parser, ","))
    PUSH(parser_scratch(parser), &uses, parse_use(parser));
  return uses;
}

UseList parse_uses_between(Parser *parser, const char *opener, const char *closer) {
  UseList uses = {0};
  expect_token(parser, opener);
  for (int i = 0; list_continues(parser, i, closer); i++)
    PUSH(parser_scratch(parser), &uses, parse_use(parser));
  return uses;
}

static Binding *bind(Scope *scope, Use name) {
  Binding *binding = NEW(scope->arena, Binding);
  binding->name = name;
  map_put(scope->arena, &scope->bindings, name.name, binding);
  return binding;
}

static void check_number(Parser *parser, Use use, int count) {
  if (use.number >= count)
    parser_fail(parser, use.location, "there is no %s#%d: %s names %d value%s", use.name,
                use.number, use.name, count, count == 1 ? "" : "s");
}

static void check_type(Parser *parser, Use use, const Type *wanted, const Value *value,
                       const char *other_place) {
  if (value->type == wanted)
    return;
  diag_error(&parser->context->diag, use.location, "%s is used as '%s', but is '%s'", use.name,
             wanted->spelling, value->type->spelling);
  diag_note(&parser->context->diag, value_location(value), "%s here", other_place);
  longjmp(parser->on_error, 1);
}

static const void *key_of(int number) {
  return (const void *)((uintptr_t)number + 1);
}

Value *resolve_use(Parser *parser, Use use, const Type *type) {
  Scope *scope = parser->scope;
  Binding *binding = map_get(&scope->bindings, use.name);
  if (!binding) {
    binding = bind(scope, use);
    PUSH(scope->arena, &scope->awaited, binding);
  }
  if (binding->defined) {
    check_number(parser, use, binding->values.count);
    check_type(parser, use, type, binding->values.items[use.number], "defined");
    return binding->values.items[use.number];
  }
  Value *value = map_get(&binding->awaited, key_of(use.number));
  if (!value) {
    value = NEW(&parser->context->arena, Value);
    *value = (Value){.type = type, .offset = use.location.offset};
    map_put(scope->arena, &binding->awaited, key_of(use.number), value);
    binding->greatest_awaited = (int)max_i64(binding->greatest_awaited, use.number);
  }
  check_type(parser, use, type, value, "first used");
  return value;
}

static void adopt_awaited(Parser *parser, const Binding *binding, ValueList values) {
  Use use = {binding->name.name, binding->greatest_awaited, binding->name.location};
  check_number(parser, use, values.count);
  for (int i = 0; i < values.count; i++) {
    Value *early = map_get(&binding->awaited, key_of(i));
    if (!early)
      continue;
    use.location = value_location(early);
    check_type(parser, use, early->type, values.items[i], "defined");
    *early = *values.items[i];
    values.items[i] = early;
  }
}

void define_values(Parser *parser, Use name, ValueList values) {
  Scope *scope = parser->scope;
  for (int i = 0; i < values.count; i++)
    values.items[i]->offset = name.location.offset;
  Binding *binding = map_get(&scope->bindings, name.name);
  if (binding && binding->defined)
    fail_redefinition(parser, name.name, name.location, binding->name.location);
  if (binding)
    adopt_awaited(parser, binding, values);
  else
    binding = bind(scope, name);
  *binding = (Binding){name, .defined = true, .values = values};
  PUSH(scope->arena, &scope->defined, binding);
}

void forget_values(Parser *parser, int keep) {
  Scope *scope = parser->scope;
  while (scope->defined.count > keep)
    map_put(scope->arena, &scope->bindings, scope->defined.items[--scope->defined.count]->name.name,
            NULL);
}

void close_scope(Parser *parser) {
  BindingList awaited = parser->scope->awaited;
  for (int i = 0; i < awaited.count; i++)
    if (!awaited.items[i]->defined)
      parser_fail(parser, awaited.items[i]->name.location, "%s is not defined here",
                  awaited.items[i]->name.name);
}

// ---- Blocks. One that is not defined yet has no region.

static Block *block_named(Parser *parser, Use *label) {
  Labels *labels = parser->labels;
  label->location = parser_location(parser);
  label->name = token_name(parser, take_token(parser, TOKEN_BLOCK, "a ^block"));
  Block *block = map_get(&labels->blocks, label->name);
  if (!block) {
    block = NEW(&parser->context->arena, Block);
    map_put(labels->arena, &labels->blocks, label->name, block);
    PUSH(labels->arena, &labels->awaited, *label);
  }
  return block;
}

Block *parse_successor(Parser *parser) {
  return block_named(parser, &(Use){0});
}

Block *define_block(Parser *parser, Region *region) {
  Use label = {0};
  Block *block = block_named(parser, &label);
  if (block->region)
    fail_redefinition(parser, label.name, label.location, (Location){block->offset});
  *block =
      (Block){.region = region, .index = region->blocks.count, .offset = label.location.offset};
  PUSH(&parser->context->arena, &region->blocks, block);
  return block;
}

void close_labels(Parser *parser) {
  const Labels *labels = parser->labels;
  for (int i = 0; i < labels->awaited.count; i++) {
    Use label = labels->awaited.items[i];
    if (!((const Block *)map_get(&labels->blocks, label.name))->region)
      parser_fail(parser, label.location, "this region has no block %s", label.name);
  }
}
