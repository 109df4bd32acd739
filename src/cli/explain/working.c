#include "cli/explain/working.h"

#include <inttypes.h>
#include <string.h>

const char *fill_in_working(Arena *arena, const char *lines, const int64_t *values) {
  Text text = {.arena = arena};
  for (const char *hole; (hole = strstr(lines, "{}")); lines = hole + 2)
    text_format(&text, "%.*s%" PRId64, (int)(hole - lines), lines, *values++);
  text_append(&text, lines);
  return text_string(&text);
}

// The dimension of the source that has this stride, preferring one of this size too; or -1.
static int find_dimension(const Snapshot *source, int64_t size, int64_t stride) {
  int found = -1;
  for (int d = 0; d < source->rank; d++) {
    if (source->strides[d] == stride && source->sizes[d] == size)
      return d;
    found = source->strides[d] == stride ? d : found;
  }
  return found;
}

static void infer_stride(Text *text, const Snapshot *source, const Snapshot *result, int d) {
  int64_t stride = result->strides[d];
  int kept = source->element_bytes == result->element_bytes
                 ? find_dimension(source, result->sizes[d], stride)
                 : -1;
  text_format(text, "stride %d = ", d);
  if (kept >= 0)
    text_format(text, "source stride %d = ", kept);
  else if (d + 1 < result->rank &&
           (SignedBits)result->sizes[d + 1] * result->strides[d + 1] == stride)
    text_format(text, "size %d x stride %d = %" PRId64 " x %" PRId64 " = ", d + 1, d + 1,
                result->sizes[d + 1], result->strides[d + 1]);
  text_format(text, "%" PRId64 "\n", stride);
}

const char *infer_working(Arena *arena, const Snapshot *source, const Snapshot *result) {
  if (!memcmp(source, result, sizeof *source))
    return "the descriptor is the source's\n";
  Text text = {.arena = arena};
  if (result->aligned != source->aligned)
    text_format(&text, "the aligned pointer moves by %" PRId64 " bytes\n",
                result->aligned - source->aligned);
  if (result->offset == source->offset)
    text_format(&text, "offset = source offset = %" PRId64 "\n", result->offset);
  else
    text_format(&text, "offset = %" PRId64 ": the source's offset, %" PRId64 ", is dropped\n",
                result->offset, source->offset);
  for (int d = 0; d < result->rank; d++)
    infer_stride(&text, source, result, d);
  return text_string(&text);
}
