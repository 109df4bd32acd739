// Splits MLIR's text into tokens. The lexer keeps no state, so the parser may restart it anywhere.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  TOKEN_END,
  TOKEN_STRAY,       // a character that starts no token
  TOKEN_OPEN_STRING, // a string that its line does not close
  TOKEN_PUNCTUATION,
  TOKEN_KEYWORD, // any bare identifier
  TOKEN_VALUE,   // %name
  TOKEN_BLOCK,   // ^name
  TOKEN_HASH,    // #name
  TOKEN_BANG,    // !name
  TOKEN_SYMBOL,  // @name or @"name"
  TOKEN_INTEGER,
  TOKEN_FLOAT,
  TOKEN_STRING,
} TokenKind;

typedef struct {
  TokenKind kind;
  const char *start;
  size_t length;
} Token;

// The first token at or after `from`. `end` points to the text's terminator.
Token lex(const char *from, const char *end);
// Passes over white space, comments and, as upstream does, zero bytes.
const char *skip_blanks(const char *from, const char *end);

static inline bool token_is(Token token, const char *text) {
  size_t i = 0;
  while (text[i] && text[i] == token.start[i])
    i++;
  return i == token.length && !text[i];
}

static inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// The value of a hexadecimal digit, or -1.
static inline int hex_digit(char c) {
  return is_digit(c) ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10 : -1;
}
