// Single elements of the command's data, and a walk over all those of a view.
#pragma once

#include "memrun.h"

typedef enum { SIGN_EITHER, SIGN_SIGNED, SIGN_UNSIGNED } Sign;

// A dtype, and what the C API leaves out of it.
typedef struct {
  memrun_dtype dtype;
  Sign sign;
  int width; // of an integer; a number, unlike a memref's element, may be narrower than its dtype
} Element;

// An element out of memory. Integers are extended as the C API extends its results.
typedef struct {
  int64_t integer;
  double real, imaginary;
} Number;

// Short enough to be returned, and used within the expression that asked for it.
typedef struct {
  char text[224];
} Phrase;

Element element_of_dtype(memrun_dtype dtype, Sign sign);
// That of a memref, or the type itself for a number.
Element element_of_type(const memrun_type *type);
// Reads MLIR's spelling, such as `ui8` or `complex<f32>`.
bool element_find(const char *name, size_t length, Element *element);
Phrase element_name(Element element);
// Whether the bytes of one may be taken for the other. Signs do not count, nor `index` against i64.
bool elements_agree(Element a, Element b);

static inline bool element_is_integer(Element element) {
  return element.dtype <= MEMRUN_INDEX;
}

static inline bool element_is_complex(Element element) {
  return element.dtype >= MEMRUN_C64;
}

Number element_load(Element element, const void *address);
void element_store(Element element, void *address, Number number);

// Reads exactly `length` characters. Returns NULL, or the end of a sentence that begins with them
// and goes on with the element's name.
const char *number_parse(Element element, const char *text, size_t length, Number *number);
// With as few digits as read back to the same number.
Phrase number_format(Element element, Number number);

// Visits a view's elements in row-major order:
//   for (Cursor at = cursor_begin(view); at.address; cursor_advance(&at))
typedef struct {
  const memrun_view *view;
  int64_t element_bytes, indices[MEMRUN_MAX_RANK];
  char *address; // NULL past the end
} Cursor;

Cursor cursor_begin(const memrun_view *view);
// Returns how many dimensions went back to index 0.
int cursor_advance(Cursor *cursor);
