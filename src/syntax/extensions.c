// Parses what starts with `#` or `!`: aliases, and the types and attributes of dialects. Those that
// no dialect here knows are kept as text.
#include "ir/spelling.h"
#include "syntax/parser_state.h"

#include <string.h>

// ---- Aliases

static bool names_alias(Token token) {
  return token.start[token.length] != '<' && !memchr(token.start, '.', token.length);
}

// A few aliases can stand for a vast or very deep thing, so limits count them as written out.
static const void *use_alias(Parser *parser, const Alias *alias, Location location) {
  parser->alias_bytes += alias->bytes;
  parser->deepest = (int)max_i64(parser->deepest, parser->depth - 1 + alias->depth);
  if (parser->deepest > MAX_NESTING)
    parser_fail(parser, location, "this alias is nested past the limit of %d levels", MAX_NESTING);
  if (parser->depth > 1 && parser->alias_bytes > MAX_SPELLING_BYTES)
    parser_fail(parser, location, "written out, the aliases here are past the limit of %d bytes",
                MAX_SPELLING_BYTES);
  return alias->meaning;
}

static const void *parse_alias_use(Parser *parser) {
  Location location = parser_location(parser);
  const char *name = token_name(parser, parser->token);
  const Alias *alias = map_get(&parser->aliases, name);
  if (!alias)
    parser_fail(parser, location, "the alias %s is not defined before this use", name);
  skip_token(parser);
  return use_alias(parser, alias, location);
}

void parse_alias_definition(Parser *parser) {
  const char *name = token_name(parser, parser->token);
  Alias *alias = NEW(parser->arena, Alias);
  alias->location = parser_location(parser);
  const Alias *earlier = map_get(&parser->aliases, name);
  if (earlier)
    fail_redefinition(parser, name, alias->location, earlier->location);
  if (strchr(name, '.'))
    parser_fail(parser, alias->location, "an alias cannot have a '.' in its name");
  skip_token(parser);
  expect_token(parser, "=");
  const char *start = parser->token.start;
  alias->meaning = *name == '!' ? (const void *)parse_type(parser) : parse_attribute(parser);
  alias->bytes = (size_t)(parser->previous_end - start) + parser->alias_bytes;
  alias->depth = parser->deepest;
  map_put(parser->arena, &parser->aliases, name, alias);
}

// ---- Opaque text

// Copies the token at `at`, or what it stands for if it is an alias. Returns its end.
static const char *copy_token(Parser *parser, Text *out, const char *at) {
  Token token = lex(at, parser->end);
  if (token.kind == TOKEN_OPEN_STRING)
    parser_fail(parser, location_at(parser, at), "this string is not closed on its line");
  const Alias *alias = token.kind == TOKEN_HASH || token.kind == TOKEN_BANG
                           ? map_get(&parser->aliases, token_name(parser, token))
                           : NULL;
  if (!alias || !names_alias(token)) {
    text_append_bytes(out, at, token.length);
    return at + token.length;
  }
  parser_descend(parser);
  const void *meaning = use_alias(parser, alias, location_at(parser, at));
  parser_ascend(parser);
  if (token.kind == TOKEN_HASH)
    spell_attribute(out, meaning);
  else
    text_append(out, ((const Type *)meaning)->spelling);
  return at + token.length;
}

// Reads `<...>` if it follows with no space, and returns what is inside; else NULL. That is any
// text in which brackets are balanced.
static const char *parse_opaque_body(Parser *parser) {
  static const char openers[] = "<[({", closers[] = ">])}";
  const char *start = parser->token.start, *at = start + 1;
  if (*start != '<' || start != parser->previous_end)
    return NULL;
  Text body = {.arena = parser_scratch(parser)};
  LIST(char) awaited = {0};
  PUSH(body.arena, &awaited, '>');
  while (awaited.count > 1 || *at != '>') {
    if (!*at)
      parser_fail(parser, location_at(parser, start), "this '<' is never closed");
    if (strchr("\"#!-", *at)) {
      at = copy_token(parser, &body, at);
      continue;
    }
    if (strchr(openers, *at))
      PUSH(body.arena, &awaited, closers[strchr(openers, *at) - openers]);
    else if (strchr(closers, *at) && *at != awaited.items[--awaited.count])
      parser_fail(parser, location_at(parser, at), "expected '%c', found '%c'",
                  awaited.items[awaited.count], *at);
    text_append_bytes(&body, at++, 1);
  }
  restart_at(parser, at + 1);
  return text_string(&body);
}

// ---- Dialects

typedef const void *MnemonicParser(Parser *parser, const Dialect *dialect, const char *mnemonic);

// Reads `dialect.mnemonic...` or `dialect<mnemonic...>`, from after the sigil and the `name`.
// Returns NULL, having read nothing, if no dialect knows it.
static const void *parse_known(Parser *parser, const char *name, MnemonicParser *parse) {
  size_t length = strcspn(name, ".");
  const Dialect *dialect = dialect_find(parser->context, name, length);
  if (!dialect)
    return NULL;
  if (name[length])
    return parse(parser, dialect, intern(parser->context, name + length + 1));
  const char *start = parser->previous_end;
  const void *known = accept_token(parser, "<") && next_starts(parser, NEXT_KEYWORD)
                          ? parse(parser, dialect, parse_keyword(parser))
                          : NULL;
  if (known)
    expect_token(parser, ">");
  else
    restart_at(parser, start);
  return known;
}

static const char *parse_qualified_name(Parser *parser) {
  Token token = parser->token;
  skip_token(parser);
  return intern_bytes(parser->context, token.start + 1, token.length - 1);
}

static const void *parse_type_mnemonic(Parser *parser, const Dialect *dialect,
                                       const char *mnemonic) {
  return dialect->parse_type ? dialect->parse_type(parser, mnemonic) : NULL;
}

const Type *parse_short_type(Parser *parser, const char *name) {
  parser_descend(parser);
  const Type *type = parse_known(parser, name, parse_type_mnemonic);
  parser_ascend(parser);
  return type;
}

const Type *parse_dialect_type(Parser *parser) {
  if (names_alias(parser->token))
    return parse_alias_use(parser);
  const char *name = parse_qualified_name(parser);
  const Type *known = parse_known(parser, name, parse_type_mnemonic);
  if (known)
    return known;
  const char *body = parse_opaque_body(parser);
  return type_intern(parser->context,
                     (Type){.kind = TYPE_OPAQUE,
                            .name = name,
                            .identifier = body ? intern(parser->context, body) : NULL});
}

static const EnumInfo *find_enumeration(const Dialect *dialect, const char *mnemonic) {
  for (const AttributeSort *sort = dialect->sorts; sort && sort->name; sort++) {
    const char *name = sort->enumeration ? sort->enumeration->attribute_name : NULL;
    if (name && strcmp(strchr(name, '.') + 1, mnemonic) == 0)
      return sort->enumeration;
  }
  return NULL;
}

static const void *parse_attribute_mnemonic(Parser *parser, const Dialect *dialect,
                                            const char *mnemonic) {
  const Attribute *known =
      dialect->parse_attribute ? dialect->parse_attribute(parser, mnemonic) : NULL;
  const EnumInfo *enumeration = known ? NULL : find_enumeration(dialect, mnemonic);
  if (!enumeration)
    return known;
  bool bracketed = accept_token(parser, "<");
  int64_t value = parse_enum(parser, enumeration);
  if (bracketed)
    expect_token(parser, ">");
  return attribute_enum(parser->context, enumeration, value);
}

const Attribute *parse_dialect_attribute(Parser *parser, const Type *type) {
  if (names_alias(parser->token))
    return parse_alias_use(parser);
  const char *name = parse_qualified_name(parser);
  const Attribute *known = parse_known(parser, name, parse_attribute_mnemonic);
  if (known)
    return known;
  const char *body = parse_opaque_body(parser);
  return attribute_intern(parser->context, (Attribute){.kind = ATTRIBUTE_OPAQUE,
                                                       .name = name,
                                                       .data = body,
                                                       .length = body ? strlen(body) : 0,
                                                       .type = parse_attribute_type(parser, type)});
}
