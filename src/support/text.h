// A string that grows in an arena: `Text text = {.arena = arena}`.
#pragma once

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
  Arena *arena;
  char *chars;
  size_t length, capacity;
} Text;

void text_append(Text *text, const char *string);
void text_append_bytes(Text *text, const char *chars, size_t length);
void text_format(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vformat(Text *text, const char *format, va_list arguments);

// The text so far, terminated; never NULL.
const char *text_string(const Text *text);

// Whether `word` is one of `words`, which have a `separator` between each two.
bool is_among(const char *word, const char *words, char separator);
bool is_identifier(const char *name); // as C has them
