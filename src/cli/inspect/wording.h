// Numbers, names and tables as people read them.
#pragma once

#include "cli/inspect/terminal.h"

const char *say_seconds(Arena *arena, double seconds);                 // 1.25 ms
const char *say_amount(Arena *arena, double amount, const char *unit); // 32.0 MB, in thousands
const char *say_binary(Arena *arena, double amount, const char *unit); // 32 KiB, or 32K without
const char *say_integers(Arena *arena, const int64_t *integers, int count); // [4, 1]

// A user's text, with `?` for control characters and for what is not UTF-8.
const char *printable(Arena *arena, const char *text);

// A table whose columns are as wide as their cells: `Grid grid = {arena, "lrr"}`.
typedef struct {
  const char *text;
  Style style;
} Cell;

typedef struct {
  Arena *arena;
  const char *alignments; // `l` or `r` for each column
  LIST(Cell) cells;       // row by row
} Grid;

void grid_add(Grid *grid, Style wanted, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// A row of bold cells, from titles that `|` separates.
void grid_add_titles(Grid *grid, const char *titles);
void grid_print(const Grid *grid, int indent);
