// Parses `loc(...)`. Errors point into the file that memrun was given, so the location of an op or
// an argument is only checked, and then dropped.
#include "syntax/parser_state.h"

#include <string.h>

// An alias for a location may be defined after its uses.
static void await_alias(Parser *parser) {
  Use use = {.name = token_name(parser, parser->token), .location = parser_location(parser)};
  if (!map_get(&parser->location_names, use.name)) {
    map_put(parser->arena, &parser->location_names, use.name, use.name);
    PUSH(parser->arena, &parser->awaited_locations, use);
  }
  skip_token(parser);
}

void check_location_aliases(Parser *parser) {
  for (int i = 0; i < parser->awaited_locations.count; i++) {
    Use use = parser->awaited_locations.items[i];
    const Alias *alias = map_get(&parser->aliases, use.name);
    if (!alias)
      parser_fail(parser, use.location, "the location %s is never defined", use.name);
    if (((const Attribute *)alias->meaning)->kind != ATTRIBUTE_LOCATION)
      parser_fail(parser, use.location, "%s is not a location", use.name);
  }
}

// `10`, `10:8`, `10:8 to :12` or `10:8 to 11:2`.
static void skip_range(Parser *parser) {
  take_token(parser, TOKEN_INTEGER, "a line number");
  if (!accept_token(parser, ":"))
    return;
  take_token(parser, TOKEN_INTEGER, "a column number");
  if (!accept_token(parser, "to"))
    return;
  if (parser->token.kind == TOKEN_INTEGER)
    skip_token(parser);
  expect_token(parser, ":");
  take_token(parser, TOKEN_INTEGER, "a column number");
}

static void skip_place(Parser *parser);

static void skip_fused(Parser *parser) {
  if (accept_token(parser, "<")) {
    parse_attribute(parser);
    expect_token(parser, ">");
  }
  expect_token(parser, "[");
  for (int i = 0; list_continues(parser, i, "]"); i++)
    skip_place(parser);
}

static void skip_place(Parser *parser) {
  parser_descend(parser);
  if (parser->token.kind == TOKEN_HASH) {
    await_alias(parser);
  } else if (accept_token(parser, "callsite")) {
    expect_token(parser, "(");
    skip_place(parser);
    expect_token(parser, "at");
    skip_place(parser);
    expect_token(parser, ")");
  } else if (accept_token(parser, "fused")) {
    skip_fused(parser);
  } else if (!accept_token(parser, "unknown")) {
    take_token(parser, TOKEN_STRING, "a location");
    if (accept_token(parser, ":")) {
      skip_range(parser);
    } else if (accept_token(parser, "(")) {
      skip_place(parser);
      expect_token(parser, ")");
    }
  }
  parser_ascend(parser);
}

static void skip_parenthesised(Parser *parser) {
  expect_token(parser, "(");
  skip_place(parser);
  expect_token(parser, ")");
}

void skip_location(Parser *parser) {
  if (accept_token(parser, "loc"))
    skip_parenthesised(parser);
}

// As an attribute, a location keeps its text, unless that leans on aliases.
const Attribute *parse_location(Parser *parser, const Type *type) {
  (void)type;
  const char *start = parser->token.start;
  skip_parenthesised(parser);
  size_t length = (size_t)(parser->previous_end - start);
  const char *text = memchr(start, '#', length) || memchr(start, '!', length)
                         ? "loc(unknown)"
                         : arena_format(parser_scratch(parser), "loc%.*s", (int)length, start);
  return attribute_intern(
      parser->context,
      (Attribute){.kind = ATTRIBUTE_LOCATION, .data = text, .length = strlen(text)});
}
