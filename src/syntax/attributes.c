// Parses the builtin attributes, but for elements, affine maps and locations.
#include "syntax/parser_state.h"

#include <string.h>

const Type *parse_attribute_type(Parser *parser, const Type *type) {
  if (!type && accept_token(parser, ":"))
    type = parse_type(parser);
  return type && type->kind != TYPE_NONE ? type : NULL;
}

static const Attribute *parse_number(Parser *parser, const Type *known) {
  Context *context = parser->context;
  Literal literal = parse_literal(parser);
  const Type *type = literal.token.kind == TOKEN_KEYWORD ? type_integer(context, 1)
                                                         : parse_attribute_type(parser, known);
  if (!type)
    type = literal.token.kind == TOKEN_FLOAT ? type_float(context, 64) : type_integer(context, 64);
  if (type->width <= MAX_SCALAR_WIDTH) {
    Bits bits = 0;
    store_literal(parser, literal, type, (char *)&bits);
    return attribute_scalar(context, type, bits);
  }
  Attribute wide = {
      .kind = ATTRIBUTE_INTEGER, .type = type, .length = (size_t)(type->width + 7) / 8};
  char *bytes = arena_allocate(parser_scratch(parser), wide.length);
  store_literal(parser, literal, type, bytes);
  wide.data = bytes;
  return attribute_intern(context, wide);
}

static const Attribute *parse_string(Parser *parser, const Type *type) {
  Text text = string_value(parser, take_token(parser, TOKEN_STRING, "a string"));
  return attribute_intern(parser->context, (Attribute){.kind = ATTRIBUTE_STRING,
                                                       .data = text_string(&text),
                                                       .length = text.length,
                                                       .type = parse_attribute_type(parser, type)});
}

static const Attribute *parse_symbol(Parser *parser) {
  Attribute symbol = {.kind = ATTRIBUTE_SYMBOL, .name = parse_symbol_name(parser)};
  while (next_is(parser, ":") && parser->token.start[1] == ':') {
    restart_at(parser, parser->token.start + 2);
    PUSH(parser_scratch(parser), &symbol.items,
         attribute_symbol(parser->context, parse_symbol_name(parser)));
  }
  return attribute_intern(parser->context, symbol);
}

static const Attribute *parse_array(Parser *parser) {
  AttributeList items = {0};
  expect_token(parser, "[");
  for (int i = 0; list_continues(parser, i, "]"); i++)
    PUSH(parser_scratch(parser), &items, parse_attribute(parser));
  return attribute_array(parser->context, items);
}

// ---- Dictionaries

NamedAttributeList parse_entries(Parser *parser) {
  NamedAttributeList entries = {0};
  Map seen = {0};
  expect_token(parser, "{");
  for (int i = 0; list_continues(parser, i, "}"); i++) {
    Location location = parser_location(parser);
    NamedAttribute entry = {parse_name(parser)};
    if (!*entry.name)
      parser_fail(parser, location, "an attribute's name cannot be empty");
    if (map_get(&seen, entry.name))
      parser_fail(parser, location, "the attribute '%s' is given twice", entry.name);
    map_put(parser_scratch(parser), &seen, entry.name, entry.name);
    entry.value =
        accept_token(parser, "=") ? parse_attribute(parser) : attribute_unit(parser->context);
    PUSH(parser_scratch(parser), &entries, entry);
  }
  sort_entries(entries);
  return entries;
}

const Attribute *parse_dictionary(Parser *parser) {
  return attribute_intern(
      parser->context, (Attribute){.kind = ATTRIBUTE_DICTIONARY, .entries = parse_entries(parser)});
}

// ---- Those that start with a keyword

int64_t parse_static(Parser *parser) {
  if (accept_token(parser, "?"))
    return DYNAMIC;
  if (!next_starts(parser, NEXT_INTEGER))
    fail_expected(parser, "an integer or '?'");
  return parse_integer(parser);
}

IntegerList parse_statics(Parser *parser) {
  IntegerList integers = {0};
  expect_token(parser, "[");
  for (int i = 0; list_continues(parser, i, "]"); i++)
    PUSH(parser_scratch(parser), &integers, parse_static(parser));
  return integers;
}

static const Attribute *parse_strided(Parser *parser, const Type *type) {
  (void)type;
  expect_token(parser, "<");
  IntegerList strides = parse_statics(parser);
  int64_t offset = 0;
  if (accept_token(parser, ",")) {
    expect_token(parser, "offset");
    expect_token(parser, ":");
    offset = parse_static(parser);
  }
  expect_token(parser, ">");
  return attribute_strided(parser->context, offset, strides);
}

static const Attribute *parse_distinct(Parser *parser, const Type *type) {
  Location location = parser_location(parser);
  expect_token(parser, "[");
  if (parser->token.kind != TOKEN_INTEGER)
    fail_expected(parser, "the attribute's number");
  uintptr_t number = (uintptr_t)parse_integer(parser);
  expect_token(parser, "]");
  expect_token(parser, "<");
  const Attribute *marked = next_is(parser, ">") ? attribute_unit(parser->context)
                                                 : parse_attribute_of_type(parser, type);
  expect_token(parser, ">");

  const Attribute *before = map_get(&parser->distinct_attributes, (void *)(number + 1));
  if (before && before != marked)
    parser_fail(parser, location, "distinct[%zu] already marks another attribute", (size_t)number);
  map_put(parser->arena, &parser->distinct_attributes, (void *)(number + 1), marked);
  return attribute_intern(
      parser->context,
      (Attribute){.kind = ATTRIBUTE_DISTINCT, .bits = number, .items = {&marked, 1}});
}

static const Attribute *parse_unit(Parser *parser, const Type *type) {
  (void)type;
  return attribute_unit(parser->context);
}

typedef struct {
  const char *keyword;
  const Attribute *(*parse)(Parser *parser, const Type *type);
} Keyworded;

static const Keyworded *find_keyworded(Token token) {
  static const Keyworded all[] = {
      {"affine_map", parse_affine_map},
      {"affine_set", parse_integer_set},
      {"array", parse_dense_array},
      {"dense", parse_dense},
      {"dense_resource", parse_resource},
      {"distinct", parse_distinct},
      {"loc", parse_location},
      {"sparse", parse_sparse},
      {"strided", parse_strided},
      {"unit", parse_unit},
  };
  for (int i = 0; token.kind == TOKEN_KEYWORD && i < COUNT_OF(all); i++)
    if (token_is(token, all[i].keyword))
      return &all[i];
  return NULL;
}

// ---- Any attribute

bool starts_literal(Token token) {
  return token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT || token_is(token, "-") ||
         token_is(token, "true") || token_is(token, "false");
}

bool starts_attribute(Token token) {
  return token.kind == TOKEN_HASH || token.kind == TOKEN_STRING || token.kind == TOKEN_SYMBOL ||
         token_is(token, "[") || token_is(token, "{") || starts_literal(token) ||
         find_keyworded(token) || starts_type(token);
}

static const Attribute *parse_any(Parser *parser, const Type *type) {
  Token token = parser->token;
  if (starts_literal(token))
    return parse_number(parser, type);
  if (token.kind == TOKEN_HASH)
    return parse_dialect_attribute(parser, type);
  if (token.kind == TOKEN_STRING)
    return parse_string(parser, type);
  if (token.kind == TOKEN_SYMBOL)
    return parse_symbol(parser);
  if (token_is(token, "["))
    return parse_array(parser);
  if (token_is(token, "{"))
    return parse_dictionary(parser);
  const Keyworded *keyworded = find_keyworded(token);
  if (keyworded) {
    skip_token(parser);
    return keyworded->parse(parser, type);
  }
  if (!starts_type(token))
    fail_expected(parser, "an attribute");
  return attribute_type(parser->context, parse_type(parser));
}

const Attribute *parse_attribute_of_type(Parser *parser, const Type *type) {
  parser_descend(parser);
  const Attribute *attribute = parse_any(parser, type);
  parser_ascend(parser);
  return attribute;
}

const Attribute *parse_attribute(Parser *parser) {
  return parse_attribute_of_type(parser, NULL);
}

// ---- Enumerations

// A keyword may be quoted, as all once were.
static bool accept_case(Parser *parser, const EnumInfo *enumeration, int64_t *value) {
  Token word = parser->token;
  if (word.kind == TOKEN_STRING)
    word = (Token){TOKEN_KEYWORD, word.start + 1, word.length - 2};
  for (const EnumCase *choice = enumeration->cases; choice->keyword; choice++)
    if (token_is(word, choice->keyword)) {
      skip_token(parser);
      *value = choice->value;
      return true;
    }
  return false;
}

static _Noreturn void fail_case(Parser *parser, const EnumInfo *enumeration) {
  Text choices = {.arena = parser->arena};
  for (const EnumCase *choice = enumeration->cases; choice->keyword; choice++)
    text_format(&choices, "%s%s", choices.length ? ", " : "one of ", choice->keyword);
  fail_expected(parser, text_string(&choices));
}

bool accept_enum(Parser *parser, const EnumInfo *enumeration, int64_t *value) {
  if (!accept_case(parser, enumeration, value))
    return false;
  const char *separator = enumeration->separator;
  while (separator && accept_token(parser, strchr(separator, '|') ? "|" : ",")) {
    int64_t flag;
    if (!accept_case(parser, enumeration, &flag))
      fail_case(parser, enumeration);
    *value |= flag;
  }
  return true;
}

int64_t parse_enum(Parser *parser, const EnumInfo *enumeration) {
  int64_t value;
  if (!accept_enum(parser, enumeration, &value))
    fail_case(parser, enumeration);
  return value;
}
