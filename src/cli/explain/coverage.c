// Each view is painted on a map of the buffer, in the order that they were made. Paint that it
// finds there, other than that of the views that it was made from, is an overlap. So the work is
// linear in the number of elements, however many pairs of views there are.
#include "cli/explain/coverage.h"

#include "engine/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COLUMNS = 64, MAX_ROWS = 24, ROWS_BEYOND = 2, MAX_ELEMENTS = 1 << 28 };

// ---- Walking over a view

// Visits each element, but only the first along a stride of 0.
typedef struct {
  const Snapshot *view;
  int64_t indices[MAX_RANK];
  uint64_t position; // in bytes from the start of the buffer; it wraps around as an address does
  bool is_over;
} Walk;

static Snapshot without_repeats(Snapshot view) {
  for (int d = 0; d < view.rank; d++)
    if (view.strides[d] == 0)
      view.sizes[d] = min_i64(view.sizes[d], 1);
  return view;
}

static Walk walk_begin(const Snapshot *view, const Buffer *buffer) {
  uint64_t first = (uint64_t)view->aligned + (uint64_t)view->offset * (uint64_t)view->element_bytes;
  int64_t count = snapshot_count(view);
  return (Walk){view, .position = first - (uint64_t)buffer->reach.begin,
                .is_over = count <= 0 || count > MAX_ELEMENTS};
}

static void walk_advance(Walk *walk) {
  const Snapshot *view = walk->view;
  for (int64_t d = view->rank - 1; d >= 0; d--) {
    uint64_t stride = (uint64_t)view->strides[d] * (uint64_t)view->element_bytes;
    walk->position += stride;
    if (++walk->indices[d] < view->sizes[d])
      return;
    walk->position -= stride * (uint64_t)view->sizes[d];
    walk->indices[d] = 0;
  }
  walk->is_over = true;
}

static int64_t buffer_bytes(const Buffer *buffer) {
  return buffer->reach.end - buffer->reach.begin;
}

static bool is_inside(const Walk *walk, const Buffer *buffer) {
  int64_t position = (int64_t)walk->position;
  return position >= 0 && position <= buffer_bytes(buffer) - walk->view->element_bytes;
}

// ---- Overlaps

#define SHARED 0x80000000u

typedef struct {
  const Buffer *buffer;
  int grain;        // the logarithm of a size that divides every element's size and position
  uint32_t *owners; // the number, from 1, of the last view on each grain; and SHARED
} Canvas;

static int finest_grain(const Buffer *buffer) {
  int64_t bits = 0;
  for (int i = 0; i < buffer->views.count; i++) {
    const Snapshot *view = &buffer->views.items[i]->result;
    bits |= view->element_bytes | (view->aligned - buffer->reach.begin);
  }
  return __builtin_ctzll((uint64_t)bits);
}

static bool descends_from(const View *view, const View *ancestor) {
  while (view && view != ancestor)
    view = view->parent;
  return view;
}

static void note_overlap(Arena *arena, View *view, const View *other) {
  for (int i = 0; i < view->overlaps.count; i++)
    if (view->overlaps.items[i] == other)
      return;
  if (view->overlaps.count < MAX_NAMED_OVERLAPS)
    PUSH(arena, &view->overlaps, other);
}

// Returns whether it counts as an overlap.
static bool meet(Arena *arena, View *view, View *earlier) {
  if (earlier == view) {
    view->repeats_elements = true;
  } else if (!descends_from(view, earlier)) {
    note_overlap(arena, view, earlier);
    note_overlap(arena, earlier, view);
  }
  return earlier == view || !descends_from(view, earlier);
}

// A view of all the buffer, such as a cast, is another name for it, and overlaps nothing.
static void paint(Arena *arena, const Canvas *canvas, uint32_t number) {
  const Buffer *buffer = canvas->buffer;
  View *view = buffer->views.items[number - 1];
  Snapshot distinct = without_repeats(view->result);
  view->repeats_elements = snapshot_count(&distinct) < snapshot_count(&view->result);
  bool is_whole =
      (SignedBits)snapshot_count(&distinct) * distinct.element_bytes == buffer_bytes(buffer) &&
      !view_leaves_buffer(view);
  uint32_t met = 0, mark = 0;
  for (Walk at = walk_begin(&distinct, buffer); !at.is_over && !is_whole; walk_advance(&at))
    for (int64_t i = 0; is_inside(&at, buffer) && i < distinct.element_bytes >> canvas->grain;
         i++) {
      uint32_t *owner = &canvas->owners[(at.position >> canvas->grain) + (uint64_t)i];
      if ((*owner & ~SHARED) != met) {
        met = *owner & ~SHARED;
        mark = met && meet(arena, view, buffer->views.items[met - 1]) ? SHARED : 0;
      }
      *owner = number | mark | (*owner & SHARED);
    }
}

// ---- Pictures

// The second least stride, which is the length of a row; 0 if there is none.
static int64_t pitch_of(const Snapshot *shape) {
  int64_t least = INT64_MAX, second = INT64_MAX;
  for (int d = 0; d < shape->rank; d++) {
    int64_t stride = shape->strides[d] == INT64_MIN ? 0 : llabs(shape->strides[d]);
    if (stride && shape->sizes[d] > 1) {
      second = min_i64(second, max_i64(least, stride));
      least = min_i64(least, stride);
    }
  }
  return second == INT64_MAX ? 0 : second;
}

static int64_t row_length(const View *view, int64_t elements) {
  const Snapshot *shape = &view->buffer->shape;
  int64_t pitch = shape->element_bytes == view->result.element_bytes ? pitch_of(shape) : 0;
  if (pitch < 2)
    pitch = pitch_of(&view->result);
  if (pitch >= 2 && pitch <= elements)
    return pitch;
  int64_t side = power_of_two_above((int64_t)sqrt((double)elements));
  return max_i64(min_i64(elements, max_i64(side, MAX_COLUMNS)), 1);
}

static int64_t floor_divide(int64_t value, int64_t divisor) {
  return value / divisor - (value % divisor < 0);
}

static int64_t ceil_divide(int64_t value, int64_t divisor) {
  return (value + divisor - 1) / divisor;
}

typedef struct {
  int64_t covered;
  bool is_shared, is_outside;
} Tally;

// How many of the buffer's elements fall in a cell.
static int64_t cell_capacity(const Picture *picture, int64_t elements, int row, int column) {
  int64_t left = column * picture->cell_width, top = row * picture->cell_height;
  int64_t width = min_i64(picture->cell_width, picture->row_elements - left);
  int64_t whole_rows = elements / picture->row_elements, rest = elements % picture->row_elements;
  if (row < 0 || top > whole_rows)
    return 0;
  int64_t height = min_i64(picture->cell_height, whole_rows - top);
  return height * width +
         (height < picture->cell_height ? min_i64(max_i64(rest - left, 0), width) : 0);
}

static CellKind kind_of_cell(Tally tally, int64_t capacity) {
  return tally.is_outside           ? CELL_OUTSIDE
         : tally.is_shared          ? CELL_SHARED
         : !capacity                ? CELL_NONE
         : !tally.covered           ? CELL_FREE
         : tally.covered < capacity ? CELL_PARTLY_COVERED
                                    : CELL_COVERED;
}

// The tallies start ROWS_BEYOND rows before the buffer, and end as far after it.
static void tally_view(const Canvas *canvas, View *view, int rows, Tally *tallies) {
  const Picture *picture = view->picture;
  Snapshot distinct = without_repeats(view->result);
  bool overlaps = view->overlaps.count || view->repeats_elements;
  for (Walk at = walk_begin(&distinct, view->buffer); !at.is_over; walk_advance(&at)) {
    bool inside = is_inside(&at, view->buffer);
    view->outside += !inside;
    int64_t element = floor_divide((int64_t)at.position, distinct.element_bytes);
    int64_t line = floor_divide(element, picture->row_elements);
    int64_t row = floor_divide(line, picture->cell_height);
    if (row < -ROWS_BEYOND || row >= rows + ROWS_BEYOND)
      continue;
    int64_t column = (element - line * picture->row_elements) / picture->cell_width;
    Tally *tally = &tallies[(row + ROWS_BEYOND) * picture->columns + column];
    tally->covered++;
    tally->is_outside |= !inside;
    tally->is_shared |= inside && overlaps && canvas->owners[at.position >> canvas->grain] & SHARED;
  }
}

static void draw(Arena *arena, const Canvas *canvas, View *view) {
  Snapshot distinct = without_repeats(view->result);
  if (snapshot_count(&distinct) > MAX_ELEMENTS)
    return;
  int64_t elements = buffer_bytes(view->buffer) / distinct.element_bytes;
  Picture *picture = view->picture = NEW(arena, Picture);
  picture->row_elements = row_length(view, elements);
  int64_t lines = max_i64(ceil_divide(elements, picture->row_elements), 1);
  // Powers of two, so that the edges of most tiles are those of cells.
  picture->cell_width = power_of_two_above(ceil_divide(picture->row_elements, MAX_COLUMNS));
  picture->cell_height = power_of_two_above(ceil_divide(lines, MAX_ROWS));
  picture->columns = (int)ceil_divide(picture->row_elements, picture->cell_width);
  int rows = (int)ceil_divide(lines, picture->cell_height);

  Tally tallies[(MAX_ROWS + 2 * ROWS_BEYOND) * MAX_COLUMNS] = {0}, *tally = tallies;
  tally_view(canvas, view, rows, tallies);
  picture->cells = NEW_ARRAY(arena, char *, rows + 2 * ROWS_BEYOND);
  for (int row = -ROWS_BEYOND; row < rows + ROWS_BEYOND; row++) {
    char *cells = arena_allocate(arena, (size_t)picture->columns + 1);
    for (int column = 0; column < picture->columns; column++)
      cells[column] = (char)kind_of_cell(*tally++, cell_capacity(picture, elements, row, column));
    if (cells[strspn(cells, " ")])
      picture->cells[picture->rows++] = cells;
  }
}

memrun_error *find_coverage(Arena *arena, const Buffer *buffer) {
  Canvas canvas = {buffer, finest_grain(buffer)};
  canvas.owners = calloc((size_t)(buffer_bytes(buffer) >> canvas.grain) + 1, sizeof *canvas.owners);
  if (!canvas.owners)
    return error_out_of_memory();
  for (int i = 0; i < buffer->views.count; i++)
    paint(arena, &canvas, (uint32_t)i + 1);
  for (int i = 0; i < buffer->views.count; i++)
    draw(arena, &canvas, buffer->views.items[i]);
  free(canvas.owners);
  return NULL;
}
