// Buffers come from the runtime's allocator, so that a function is timed on memory like that which
// a program would have made for it.
#include "cli/data/datum.h"

#include "engine/error.h"
#include "engine/values.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

memrun_error *layout_pack(memrun_layout *layout, Element element, bool is_column_major,
                          int64_t *bytes) {
  int64_t stride = 1;
  bool overflows = false;
  for (int i = 0; i < layout->rank; i++) {
    int d = is_column_major ? i : layout->rank - 1 - i;
    layout->strides[d] = stride;
    overflows |= __builtin_mul_overflow(stride, layout->sizes[d], &stride);
  }
  layout->offset = 0;
  overflows |= __builtin_mul_overflow(stride, (int64_t)memrun_dtype_size(element.dtype), bytes);
  return overflows ? BAD_DATA("the shape is too large for any memory") : NULL;
}

bool layout_is_row_major(const memrun_layout *layout) {
  uint64_t stride = 1;
  for (int d = layout->rank - 1; d >= 0; stride *= (uint64_t)layout->sizes[d--])
    if (layout->sizes[d] > 1 && (uint64_t)layout->strides[d] != stride)
      return false;
  return true;
}

int64_t layout_count(const memrun_layout *layout) {
  uint64_t count = 1; // it may wrap around on the way to a size of 0
  for (int d = 0; d < layout->rank; d++)
    count *= (uint64_t)layout->sizes[d];
  return (int64_t)count;
}

memrun_error *datum_allocate(Element element, memrun_layout layout, Datum *datum) {
  const int64_t farthest = (int64_t)1 << 56;
  memrun_view view = {element.dtype, layout, .data = datum};
  Span span;
  if (!view_measure(&view, &span, &(Problem){0}) || span.low < -farthest || span.high > farthest)
    return BAD_DATA("the layout is too large for any memory");
  // Negative strides under a static offset can reach to before the base pointer.
  int64_t before = round_up(max_i64(-span.low, 0), DATUM_ALIGNMENT);
  int64_t bytes = before + max_i64(span.high, 1);
  if (!(view.owned = buffer_allocate(bytes, DATUM_ALIGNMENT)))
    return error_format(MEMRUN_ERROR_SYSTEM, "cannot allocate %" PRId64 " bytes", bytes);
  if (layout.offset || !layout_is_row_major(&layout))
    memset(view.owned, 0, (size_t)bytes);
  view.data = (char *)view.owned + before;
  *datum = (Datum){element, view};
  return NULL;
}

void datum_release(Datum *datum) {
  memrun_view_release(&datum->view);
  if (datum->mapping)
    munmap(datum->mapping, datum->mapped_bytes);
  *datum = (Datum){0};
}

Phrase datum_type(const Datum *datum) {
  Phrase type;
  char *end = type.text;
  for (int d = 0; d < datum->view.layout.rank; d++)
    end += sprintf(end, "%" PRId64 "x", datum->view.layout.sizes[d]);
  sprintf(end, "%.16s", element_name(datum->element).text);
  return type;
}

memrun_error *error_about(memrun_error *error, const char *format, ...) {
  if (!error)
    return NULL;
  char *subject;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&subject, format, arguments);
  va_end(arguments);
  if (length < 0)
    return error;
  memrun_error *longer = error_format(error->kind, "%s: %s", subject, error->message);
  free(subject);
  memrun_error_free(error);
  return longer;
}
