#include "support/text.h"

#include <stdio.h>
#include <string.h>

// Makes room for `extra` more characters and the terminator.
static void reserve(Text *text, size_t extra) {
  if (text->length + extra < text->capacity)
    return;
  size_t needed = text->length + extra + 1;
  text->capacity = needed < 2 * text->capacity ? 2 * text->capacity : needed + 40;
  char *grown = arena_allocate(text->arena, text->capacity);
  text->chars = text->length ? memcpy(grown, text->chars, text->length) : grown;
}

void text_append_bytes(Text *text, const char *chars, size_t length) {
  if (!length)
    return;
  reserve(text, length);
  memcpy(text->chars + text->length, chars, length);
  text->length += length;
  text->chars[text->length] = '\0';
}

void text_append(Text *text, const char *string) {
  text_append_bytes(text, string, strlen(string));
}

void text_vformat(Text *text, const char *format, va_list arguments) {
  reserve(text, 0);
  va_list first_try;
  va_copy(first_try, arguments);
  size_t room = text->capacity - text->length;
  size_t length = (size_t)vsnprintf(text->chars + text->length, room, format, first_try);
  va_end(first_try);
  if (length >= room) {
    reserve(text, length);
    vsnprintf(text->chars + text->length, length + 1, format, arguments);
  }
  text->length += length;
}

void text_format(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vformat(text, format, arguments);
  va_end(arguments);
}

const char *text_string(const Text *text) {
  return text->length ? text->chars : "";
}

bool is_among(const char *word, const char *words, char separator) {
  size_t length = strlen(word);
  for (const char *end; *words; words = end + (*end != '\0')) {
    end = strchrnul(words, separator);
    if ((size_t)(end - words) == length && memcmp(words, word, length) == 0)
      return true;
  }
  return false;
}

bool is_identifier(const char *name) {
  const char *letters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  return *name && !name[strspn(name, letters)] && !(*name >= '0' && *name <= '9');
}
