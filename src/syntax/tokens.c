// The parser's view of the text: one token of lookahead, and errors that point into it.
#include "syntax/parser_state.h"

#include <string.h>

enum { MAX_QUOTED_BYTES = 40 };

Context *parser_context(Parser *parser) {
  return parser->context;
}

Arena *parser_scratch(Parser *parser) {
  while (parser->scratch.count <= parser->region_depth)
    PUSH(parser->arena, &parser->scratch, arena_child(parser->arena));
  return parser->scratch.items[parser->region_depth];
}

Location location_at(const Parser *parser, const char *position) {
  return (Location){(uint32_t)(position - parser->text)};
}

Location parser_location(Parser *parser) {
  return location_at(parser, parser->token.start);
}

// ---- Errors

void parser_fail(Parser *parser, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(parser->arena, format, arguments);
  va_end(arguments);
  diag_error(&parser->context->diag, location, "%s", message);
  longjmp(parser->on_error, 1);
}

void fail_redefinition(Parser *parser, const char *name, Location again, Location first) {
  diag_error(&parser->context->diag, again, "%s is defined twice", name);
  diag_note(&parser->context->diag, first, "first defined here");
  longjmp(parser->on_error, 1);
}

void fail_expected(Parser *parser, const char *what) {
  Token token = parser->token;
  Location location = parser_location(parser);
  unsigned char first = (unsigned char)*token.start;
  if (token.kind == TOKEN_OPEN_STRING)
    parser_fail(parser, location, "this string is not closed on its line");
  if (token.kind == TOKEN_STRAY && (first < ' ' || first > '~'))
    parser_fail(parser, location,
                "expected %s, found the byte 0x%02X, which may only be in a string or a comment",
                what, first);
  if (token.start == parser->value_wanted_at &&
      (token.kind == TOKEN_INTEGER || token.kind == TOKEN_FLOAT))
    parser_fail(parser, location,
                "expected a %%value, found a number; give it a name with 'arith.constant'");
  // What is missing belongs on the line that it would have completed.
  if (parser->previous_end &&
      memchr(parser->previous_end, '\n', (size_t)(token.start - parser->previous_end)))
    location = location_at(parser, parser->previous_end);
  if (token.kind == TOKEN_END)
    parser_fail(parser, location, "expected %s, found the end of the file", what);
  parser_fail(parser, location, "expected %s, found '%.*s%s'", what,
              (int)min_i64((int64_t)token.length, MAX_QUOTED_BYTES), token.start,
              token.length > MAX_QUOTED_BYTES ? "..." : "");
}

void parser_descend(Parser *parser) {
  if (parser->depth == 0) {
    parser->deepest = 0;
    parser->alias_bytes = 0;
  }
  if (++parser->depth > MAX_NESTING)
    parser_fail(parser, parser_location(parser), "this is nested past the limit of %d levels",
                MAX_NESTING);
  parser->deepest = (int)max_i64(parser->deepest, parser->depth);
}

void parser_ascend(Parser *parser) {
  parser->depth--;
}

// ---- Taking tokens

void restart_at(Parser *parser, const char *position) {
  parser->previous_end = position;
  parser->token = lex(position, parser->end);
}

void skip_token(Parser *parser) {
  restart_at(parser, parser->token.start + parser->token.length);
}

Token take_token(Parser *parser, TokenKind kind, const char *what) {
  Token token = parser->token;
  if (token.kind != kind)
    fail_expected(parser, what);
  skip_token(parser);
  return token;
}

bool next_is(Parser *parser, const char *token) {
  return token_is(parser->token, token);
}

bool accept_token(Parser *parser, const char *token) {
  if (!next_is(parser, token))
    return false;
  skip_token(parser);
  return true;
}

void expect_token(Parser *parser, const char *token) {
  if (!accept_token(parser, token))
    fail_expected(parser, arena_format(parser->arena, "'%s'", token));
}

bool list_continues(Parser *parser, int items_read, const char *closer) {
  if (accept_token(parser, closer))
    return false;
  if (items_read > 0 && !accept_token(parser, ","))
    fail_expected(parser, arena_format(parser->arena, "',' or '%s'", closer));
  return true;
}

bool next_starts(Parser *parser, Lookahead what) {
  static const TokenKind kinds[] = {[NEXT_VALUE] = TOKEN_VALUE,
                                    [NEXT_SYMBOL] = TOKEN_SYMBOL,
                                    [NEXT_BLOCK] = TOKEN_BLOCK,
                                    [NEXT_KEYWORD] = TOKEN_KEYWORD,
                                    [NEXT_STRING] = TOKEN_STRING};
  Token token = parser->token;
  if (what == NEXT_VALUE)
    parser->value_wanted_at = token.start;
  switch (what) {
  case NEXT_INTEGER:
    return (token_is(token, "-") ? lex(token.start + 1, parser->end) : token).kind == TOKEN_INTEGER;
  case NEXT_TYPE:
    return starts_type(token);
  case NEXT_ATTRIBUTE:
    return starts_attribute(token);
  default:
    return token.kind == kinds[what];
  }
}

// ---- Names and strings

const char *token_name(Parser *parser, Token token) {
  return intern_bytes(parser->context, token.start, token.length);
}

const char *parse_keyword(Parser *parser) {
  return token_name(parser, take_token(parser, TOKEN_KEYWORD, "a keyword"));
}

// Reads the escape at `*at`, and moves past it.
static char unescape(Parser *parser, const char **at) {
  const char *escape = *at;
  if (hex_digit(escape[1]) >= 0 && hex_digit(escape[2]) >= 0) {
    *at += 3;
    return (char)(16 * hex_digit(escape[1]) + hex_digit(escape[2]));
  }
  if (!strchr("nt\"\\", escape[1]))
    parser_fail(
        parser, location_at(parser, escape),
        "unknown escape; a string may have \\n, \\t, \\\", \\\\ and two hexadecimal digits");
  *at += 2;
  return escape[1] == 'n' ? '\n' : escape[1] == 't' ? '\t' : escape[1];
}

Text string_value(Parser *parser, Token token) {
  Text text = {.arena = parser_scratch(parser)};
  const char *at = strchr(token.start, '"') + 1, *end = token.start + token.length - 1;
  for (const char *escape; (escape = memchr(at, '\\', (size_t)(end - at)));) {
    text_append_bytes(&text, at, (size_t)(escape - at));
    at = escape;
    text_append_bytes(&text, &(char){unescape(parser, &at)}, 1);
  }
  text_append_bytes(&text, at, (size_t)(end - at));
  return text;
}

static const char *quoted_name(Parser *parser, Token token) {
  Text text = string_value(parser, token);
  if (strlen(text_string(&text)) != text.length)
    parser_fail(parser, location_at(parser, token.start), "a name cannot hold a zero byte");
  return intern(parser->context, text_string(&text));
}

const char *parse_name(Parser *parser) {
  if (parser->token.kind == TOKEN_KEYWORD)
    return parse_keyword(parser);
  return quoted_name(parser, take_token(parser, TOKEN_STRING, "a name"));
}

const char *parse_symbol_name(Parser *parser) {
  Token token = take_token(parser, TOKEN_SYMBOL, "a symbol's @name");
  return token.start[1] == '"' ? quoted_name(parser, token)
                               : intern_bytes(parser->context, token.start + 1, token.length - 1);
}
