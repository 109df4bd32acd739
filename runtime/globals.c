#include "runtime/globals.h"

#include <stdlib.h>
#include <string.h>

static bool is_zero(GlobalImage image) {
  return !image.length || (!image.data[0] && !memcmp(image.data, image.data + 1, image.length - 1));
}

static void repeat(char *memory, GlobalImage image) {
  size_t bytes = image.bytes, filled = image.length < bytes ? image.length : bytes;
  memcpy(memory, image.data, filled);
  for (; filled < bytes; filled *= 2)
    memcpy(memory + filled, memory, filled < bytes - filled ? filled : bytes - filled);
}

// Zeros come from calloc, whose pages cost nothing until they are touched.
void *global_place(GlobalImage image, bool is_never_written, void **owned) {
  if (is_never_written && image.length && image.length >= image.bytes &&
      (uintptr_t)image.data % image.alignment == 0)
    return (char *)image.data;
  if (!(*owned = calloc(image.bytes + image.alignment, 1)))
    return NULL;
  char *memory = (char *)*owned + (-(uintptr_t)*owned & (image.alignment - 1));
  if (!is_zero(image))
    repeat(memory, image);
  return memory;
}
