// The strides that the signature or the input fixes are kept. Each of the others, from the fastest
// dimension to the slowest, steps over all that those before it reach, so that no two elements
// meet. What an input asks for wins over the signature: if the two disagree, the call says so.
#include "cli/data/placement.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// ---- Parsing

// Each leaves `*text` alone unless it finds what it looks for.
static bool accept(const char **text, const char *word) {
  bool found = !strncmp(*text, word, strlen(word));
  *text += found ? strlen(word) : 0;
  return found;
}

static bool accept_integer(const char **text, int64_t *value) {
  const char *start = *text;
  char *end;
  errno = 0;
  *value = strtoll(start, &end, 10);
  if (errno || *value == MEMRUN_DYNAMIC)
    return false;
  *text = end;
  return end != start;
}

static bool accept_strides(const char **text, Placement *placement) {
  placement->nstrides = 0;
  do
    if (placement->nstrides == MEMRUN_MAX_RANK ||
        !accept_integer(text, &placement->strides[placement->nstrides++]))
      return false;
  while (accept(text, "x"));
  return true;
}

memrun_error *placement_parse(const char **text, Placement *placement) {
  for (*placement = (Placement){0};;) {
    const char *start = *text;
    bool is_valid = true;
    if (accept(text, "transpose"))
      placement->is_transposed = true;
    else if (accept(text, "step="))
      is_valid = accept_integer(text, &placement->step) && placement->step != 0;
    else if (accept(text, "pad="))
      is_valid = accept_integer(text, &placement->pad) && placement->pad >= 0;
    else if (accept(text, "offset="))
      is_valid = placement->has_offset =
          accept_integer(text, &placement->offset) && placement->offset >= 0;
    else if (accept(text, "strides="))
      is_valid = accept_strides(text, placement);
    else
      return NULL;
    if (!is_valid || (!accept(text, ":") && **text))
      return BAD_DATA("expected a placement such as 'transpose:', 'step=2:', 'pad=8:', "
                      "'strides=8x1:' or 'offset=1:', found '%.*s'",
                      (int)strcspn(start, ":"), start);
  }
}

// ---- Choosing a layout

static bool asks_for_strides(const Placement *placement) {
  return placement->is_transposed || placement->step || placement->pad || placement->nstrides;
}

// Open strides take a file in Fortran order as it is. An unranked memref does not, because the
// program will most likely cast it to one with the identity layout.
static bool suits(const memrun_layout *layout, const memrun_layout *required) {
  if (required->rank < 0)
    return layout_is_row_major(layout);
  for (int d = 0; d < layout->rank; d++)
    if (required->strides[d] != MEMRUN_DYNAMIC && required->strides[d] != layout->strides[d])
      return false;
  return required->offset == MEMRUN_DYNAMIC || required->offset == layout->offset;
}

// The distance past which the dimensions that have strides leave room for another. It saturates.
static int64_t extent_of(const memrun_layout *layout) {
  SignedBits reach = 1, widest = 1;
  for (int d = 0; d < layout->rank && reach < INT64_MAX; d++) {
    if (layout->strides[d] == MEMRUN_DYNAMIC || layout->sizes[d] == 0)
      continue;
    SignedBits stride = llabs(layout->strides[d]), whole = stride * layout->sizes[d];
    reach += whole - stride;
    widest = whole > widest ? whole : widest;
  }
  widest = reach > widest ? reach : widest;
  return widest < INT64_MAX ? (int64_t)widest : INT64_MAX;
}

static void choose_strides(const Placement *placement, const memrun_layout *required,
                           memrun_layout *layout) {
  bool is_free = required->rank < 0 || asks_for_strides(placement);
  for (int d = 0; d < layout->rank; d++)
    layout->strides[d] = placement->nstrides ? placement->strides[d]
                         : is_free           ? MEMRUN_DYNAMIC
                                             : required->strides[d];
  for (int i = 0; i < layout->rank; i++) {
    int d = placement->is_transposed ? i : layout->rank - 1 - i;
    if (layout->strides[d] != MEMRUN_DYNAMIC)
      continue;
    int64_t stride = i == 0 && placement->step ? placement->step : extent_of(layout);
    layout->strides[d] = i == 1 ? stride + min_i64(placement->pad, INT64_MAX - stride) : stride;
  }
}

// An open offset makes room for what negative strides reach. One that wraps around comes of
// strides that no allocation will accept.
static int64_t choose_offset(const Placement *placement, const memrun_layout *required,
                             const memrun_layout *layout) {
  if (!placement->has_offset && required->offset != MEMRUN_DYNAMIC)
    return required->offset;
  uint64_t offset = (uint64_t)placement->offset;
  for (int d = 0; d < layout->rank; d++)
    if (layout->strides[d] < 0 && layout->sizes[d] > 0)
      offset -= (uint64_t)layout->strides[d] * (uint64_t)(layout->sizes[d] - 1);
  return (int64_t)offset;
}

// ---- Moving

static void copy_elements(const memrun_view *source, const memrun_view *target) {
  for (Cursor from = cursor_begin(source), to = cursor_begin(target); from.address;
       cursor_advance(&from), cursor_advance(&to))
    memcpy(to.address, from.address, (size_t)to.element_bytes);
}

static bool same_elements(const memrun_view *a, const memrun_view *b) {
  for (Cursor left = cursor_begin(a), right = cursor_begin(b); left.address;
       cursor_advance(&left), cursor_advance(&right))
    if (memcmp(left.address, right.address, (size_t)left.element_bytes))
      return false;
  return true;
}

memrun_error *placement_apply(const Placement *placement, const memrun_layout *required,
                              bool is_arbitrary, Datum *datum) {
  memrun_layout layout = datum->view.layout;
  if (!asks_for_strides(placement) && !placement->has_offset && suits(&layout, required))
    return NULL;
  if (placement->nstrides && placement->nstrides != layout.rank)
    return BAD_DATA("expected %d strides for %s, found %d", layout.rank, datum_type(datum).text,
                    placement->nstrides);
  choose_strides(placement, required, &layout);
  layout.offset = choose_offset(placement, required, &layout);

  Datum placed;
  memrun_error *error = datum_allocate(datum->element, layout, &placed);
  if (error)
    return error;
  copy_elements(&datum->view, &placed.view);
  if (!is_arbitrary && !same_elements(&datum->view, &placed.view))
    error = BAD_DATA("the strides put elements that differ in one place");
  datum_release(datum);
  *datum = placed;
  return error;
}
