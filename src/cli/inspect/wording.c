#include "cli/inspect/wording.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

// To three figures, under the largest prefix that leaves it at least 1.
static const char *scaled(Arena *arena, double amount, const char *const *prefixes, int count,
                          const char *unit, bool is_whole) {
  int step = 0;
  for (; amount >= 999.5 && step + 1 < count; step++)
    amount /= 1000;
  int decimals = (is_whole && !step) || amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
  const char *space = *unit ? " " : "";
  return arena_format(arena, "%.*f%s%s%s", decimals, amount, space, prefixes[step], unit);
}

const char *say_seconds(Arena *arena, double seconds) {
  static const char *const prefixes[] = {"n", "µ", "m", ""};
  return scaled(arena, seconds * 1e9, prefixes, COUNT_OF(prefixes), "s", false);
}

const char *say_amount(Arena *arena, double amount, const char *unit) {
  static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
  return scaled(arena, amount, prefixes, COUNT_OF(prefixes), unit, true);
}

const char *say_binary(Arena *arena, double amount, const char *unit) {
  static const char *const prefixes[] = {"", "K", "M", "G", "T"};
  int step = 0;
  for (; amount >= 1024 && step + 1 < COUNT_OF(prefixes); step++)
    amount /= 1024;
  return arena_format(arena, "%.*g%s%s%s%s", amount >= 999.5 ? 4 : 3, amount, *unit ? " " : "",
                      prefixes[step], *unit && step ? "i" : "", unit);
}

const char *say_integers(Arena *arena, const int64_t *integers, int count) {
  Text text = {.arena = arena};
  for (int i = 0; i < count; i++)
    text_format(&text, "%s%" PRId64, i ? ", " : "", integers[i]);
  return arena_format(arena, "[%s]", text_string(&text));
}

const char *printable(Arena *arena, const char *text) {
  json_t *as_unicode = json_string(text);
  char *copy = arena_copy(arena, text, strlen(text) + 1);
  for (unsigned char *at = (unsigned char *)copy; *at; at++)
    if (*at < ' ' || *at == 0x7f || (*at >= 0x80 && !as_unicode))
      *at = '?';
  json_decref(as_unicode);
  return copy;
}

// ---- Tables

void grid_add(Grid *grid, Style wanted, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Cell cell = {arena_vformat(grid->arena, format, arguments), wanted};
  va_end(arguments);
  PUSH(grid->arena, &grid->cells, cell);
}

void grid_add_titles(Grid *grid, const char *titles) {
  char *rest = arena_copy(grid->arena, titles, strlen(titles) + 1);
  for (const char *title; (title = strsep(&rest, "|"));)
    grid_add(grid, BOLD, "%s", title);
}

static int character_count(const char *text) {
  int count = 0;
  for (; *text; text++)
    count += (*text & 0xc0) != 0x80;
  return count;
}

void grid_print(const Grid *grid, int indent) {
  int columns = (int)strlen(grid->alignments), *widths = NEW_ARRAY(grid->arena, int, columns);
  for (int i = 0; i < grid->cells.count; i++)
    widths[i % columns] =
        (int)max_i64(widths[i % columns], character_count(grid->cells.items[i].text));
  for (int i = 0, gap = indent; i < grid->cells.count; i++) {
    Cell cell = grid->cells.items[i];
    int column = i % columns, slack = widths[column] - character_count(cell.text);
    int before = grid->alignments[column] == 'r' ? slack : 0;
    if (*cell.text)
      printf("%*s%s", gap + before, "", styled(grid->arena, cell.style, cell.text));
    gap = (*cell.text ? slack - before : gap + slack) + 2;
    if (column == columns - 1) {
      putchar('\n');
      gap = indent;
    }
  }
}
