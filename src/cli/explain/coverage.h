// Which elements of its buffer a view covers, and which of those another covers too.
#pragma once

#include "cli/explain/views.h"

typedef enum {
  CELL_NONE = ' ', // neither in the buffer nor in the view
  CELL_FREE = '.',
  CELL_PARTLY_COVERED = '+',
  CELL_COVERED = '#',
  CELL_SHARED = 'X',
  CELL_OUTSIDE = '!',
} CellKind;

// The buffer in the order of its addresses, cut into rows, with a few more for what lies beyond it.
typedef struct Picture {
  int64_t row_elements;
  int64_t cell_width, cell_height; // in elements and in rows
  int columns, rows;
  char **cells; // a string of CellKinds for each row
} Picture;

// Sets the last fields of each of the buffer's views. One with too many elements gets no picture.
memrun_error *find_coverage(Arena *arena, const Buffer *buffer);
