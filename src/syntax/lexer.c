// Each `scan_*` takes the start of a lexeme and returns its end. The text's terminator stops them
// all, so none needs a bound.
#include "syntax/lexer.h"

#include <string.h>

static bool is_letter(char c) {
  return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
}

static bool continues_keyword(char c) {
  return is_letter(c) || is_digit(c) || c == '.' || c == '$';
}

static const char *scan_digits(const char *at) {
  while (is_digit(*at))
    at++;
  return at;
}

static const char *scan_keyword(const char *at) {
  while (continues_keyword(*at))
    at++;
  return at;
}

// What follows a sigil: a number, or a name that may also have hyphens.
static const char *scan_suffix(const char *at) {
  if (is_digit(*at))
    return scan_digits(at);
  while (continues_keyword(*at) || *at == '-')
    at++;
  return at;
}

// Returns NULL if the line ends first. A constant can be most of a file, hence `strcspn`.
static const char *scan_string(const char *at) {
  for (at++;; at += 2) {
    at += strcspn(at, "\"\\\n");
    if (*at != '\\' || !at[1])
      return *at == '"' ? at + 1 : NULL;
  }
}

static Token between(TokenKind kind, const char *start, const char *end) {
  return (Token){kind, start, (size_t)(end - start)};
}

static Token lex_number(const char *start) {
  if (start[0] == '0' && start[1] == 'x' && hex_digit(start[2]) >= 0) {
    const char *at = start + 2;
    while (hex_digit(*at) >= 0)
      at++;
    return between(TOKEN_INTEGER, start, at);
  }
  const char *at = scan_digits(start);
  if (*at != '.')
    return between(TOKEN_INTEGER, start, at);
  at = scan_digits(at + 1);
  if ((*at | 32) == 'e') {
    const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');
    at = is_digit(*exponent) ? scan_digits(exponent) : at;
  }
  return between(TOKEN_FLOAT, start, at);
}

static Token lex_string(TokenKind kind, const char *start, const char *quote) {
  const char *end = scan_string(quote);
  return end ? between(kind, start, end) : between(TOKEN_OPEN_STRING, start, quote + 1);
}

static Token lex_name(TokenKind kind, const char *start) {
  const char *end = scan_suffix(start + 1);
  return between(end > start + 1 ? kind : TOKEN_STRAY, start, end);
}

static Token lex_punctuation(const char *start) {
  if (start[0] == '-' && start[1] == '>')
    return (Token){TOKEN_PUNCTUATION, start, 2};
  if ((start[0] == '{' && start[1] == '-' && start[2] == '#') ||
      (start[0] == '.' && start[1] == '.' && start[2] == '.'))
    return (Token){TOKEN_PUNCTUATION, start, 3};
  bool known = *start && strchr(",:=()<>[]{}-+*?|/", *start);
  return (Token){known ? TOKEN_PUNCTUATION : TOKEN_STRAY, start, 1};
}

const char *skip_blanks(const char *from, const char *end) {
  for (;;) {
    while (*from == ' ' || *from == '\n' || *from == '\t' || *from == '\r' ||
           (!*from && from < end))
      from++;
    if (from[0] != '/' || from[1] != '/')
      return from;
    do
      from += 1 + strcspn(from + 1, "\n\r");
    while (!*from && from < end);
  }
}

Token lex(const char *from, const char *end) {
  const char *start = skip_blanks(from, end);
  if (is_letter(*start))
    return between(TOKEN_KEYWORD, start, scan_keyword(start));
  if (is_digit(*start))
    return lex_number(start);
  switch (*start) {
  case '%':
    return lex_name(TOKEN_VALUE, start);
  case '^':
    return lex_name(TOKEN_BLOCK, start);
  case '!':
    return lex_name(TOKEN_BANG, start);
  case '#':
    return start[1] == '-' && start[2] == '}' ? (Token){TOKEN_PUNCTUATION, start, 3}
                                              : lex_name(TOKEN_HASH, start);
  case '"':
    return lex_string(TOKEN_STRING, start, start);
  case '@':
    if (start[1] == '"')
      return lex_string(TOKEN_SYMBOL, start, start + 1);
    return is_letter(start[1]) ? between(TOKEN_SYMBOL, start, scan_keyword(start + 1))
                               : (Token){TOKEN_STRAY, start, 1};
  default:
    return start == end ? (Token){TOKEN_END, start, 0} : lex_punctuation(start);
  }
}
