#include "cli/inspect/variables.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool read_number(const char **text, int64_t *number) {
  static const char suffixes[] = "KMG";
  char *end;
  errno = 0;
  *number = strtoll(*text, &end, 10);
  if (errno || end == *text)
    return false;
  const char *suffix = *end ? strchr(suffixes, toupper((unsigned char)*end)) : NULL;
  *text = end + (suffix != NULL);
  return !suffix || !__builtin_mul_overflow(*number, 1024 << 10 * (suffix - suffixes), number);
}

// From after its dots. A range doubles unless it says otherwise.
static bool read_range(Arena *arena, const char *text, int64_t value, IntegerList *values) {
  int64_t last, step = 2;
  if (!read_number(&text, &last))
    return false;
  bool adds = *text == '+';
  if (adds || *text == '*') {
    text++;
    if (!read_number(&text, &step))
      return false;
  }
  if (*text || (adds ? step < 1 : step < 2 || value < 1))
    return false;
  for (bool wraps = false; !wraps && value <= last && values->count <= MAX_SWEEP_VALUES;) {
    PUSH(arena, values, value);
    wraps = adds ? __builtin_add_overflow(value, step, &value)
                 : __builtin_mul_overflow(value, step, &value);
  }
  return values->count > 0 && values->count <= MAX_SWEEP_VALUES;
}

bool variable_parse(Arena *arena, const char *text, Variable *variable) {
  text += *text == '%';
  int length = (int)strcspn(text, "=");
  *variable = (Variable){arena_format(arena, "%.*s", length, text)};
  text += length;
  if (!length || !*text)
    return false;
  do {
    int64_t value;
    text++;
    if (!read_number(&text, &value))
      return false;
    if (!variable->values.count && !strncmp(text, "..", 2))
      return read_range(arena, text + 2, value, &variable->values);
    PUSH(arena, &variable->values, value);
  } while (*text == ',');
  return !*text;
}
