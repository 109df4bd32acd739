// Numbers are written as in MLIR, so `0x7FC00000` for a float gives its bits. A decimal is read as
// a double and then rounded to its type, which is also what becomes of one in the program's text.
#include "cli/data/elements.h"

#include "ir/floats.h"
#include "runtime/halves.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Types

Element element_of_dtype(memrun_dtype dtype, Sign sign) {
  return (Element){dtype, sign, dtype == MEMRUN_I1 ? 1 : (int)memrun_dtype_size(dtype) * 8};
}

static Sign sign_of(const char *name) {
  return !strncmp(name, "ui", 2)   ? SIGN_UNSIGNED
         : !strncmp(name, "si", 2) ? SIGN_SIGNED
                                   : SIGN_EITHER;
}

Element element_of_type(const memrun_type *type) {
  const char *name = type->text;
  if (type->kind == MEMRUN_MEMREF)
    name += strspn(name + strlen("memref<"), "0123456789?*x") + strlen("memref<");
  Element element = element_of_dtype(type->dtype, sign_of(name));
  if (type->kind == MEMRUN_INT && type->dtype != MEMRUN_INDEX)
    element.width = (int)strtol(strchr(name, 'i') + 1, NULL, 10);
  return element;
}

bool element_find(const char *name, size_t length, Element *element) {
  for (memrun_dtype dtype = 0; memrun_dtype_name(dtype); dtype++) {
    *element = element_of_dtype(dtype, dtype < MEMRUN_INDEX ? sign_of(name) : SIGN_EITHER);
    Phrase known = element_name(*element);
    if (strlen(known.text) == length && !memcmp(known.text, name, length))
      return true;
  }
  return false;
}

Phrase element_name(Element element) {
  static const char *const signs[] = {"", "s", "u"};
  Phrase name;
  if (element.dtype < MEMRUN_INDEX)
    snprintf(name.text, sizeof name.text, "%si%d", signs[element.sign], element.width);
  else
    snprintf(name.text, sizeof name.text, "%s", memrun_dtype_name(element.dtype));
  return name;
}

bool elements_agree(Element a, Element b) {
  return a.dtype == b.dtype ||
         (element_is_integer(a) && element_is_integer(b) && a.width == b.width);
}

// The type of each half of a complex number.
static Element part_of(Element element) {
  return element_of_dtype(element.dtype == MEMRUN_C64 ? MEMRUN_F32 : MEMRUN_F64, SIGN_EITHER);
}

// ---- Memory

// Little-endian, as are all the machines that memrun compiles for.
typedef union {
  uint64_t bits;
  float f32[2];
  double f64[2];
} Stored;

static int64_t extend(Element element, uint64_t bits) {
  bool is_unsigned = element.sign == SIGN_UNSIGNED || element.width == 1;
  return is_unsigned ? (int64_t)bits_truncate(bits, element.width)
                     : (int64_t)bits_signed(bits, element.width);
}

Number element_load(Element element, const void *address) {
  Stored stored = {.f64 = {0, 0}};
  memcpy(&stored, address, memrun_dtype_size(element.dtype));
  switch (element.dtype) {
  case MEMRUN_F16:
    return (Number){.real = float_from_f16((uint16_t)stored.bits)};
  case MEMRUN_BF16:
    return (Number){.real = float_from_bf16((uint16_t)stored.bits)};
  case MEMRUN_F32:
  case MEMRUN_C64:
    return (Number){.real = stored.f32[0], .imaginary = stored.f32[1]};
  case MEMRUN_F64:
  case MEMRUN_C128:
    return (Number){.real = stored.f64[0], .imaginary = stored.f64[1]};
  default:
    return (Number){extend(element, stored.bits)};
  }
}

void element_store(Element element, void *address, Number number) {
  Stored stored = {.f64 = {number.real, number.imaginary}};
  if (element_is_integer(element)) {
    stored.bits = (uint64_t)extend(element, (uint64_t)number.integer);
  } else if (element.dtype == MEMRUN_F16 || element.dtype == MEMRUN_BF16) {
    const char *name = memrun_dtype_name(element.dtype);
    stored.bits = (uint64_t)float_encode(float_format_find(name, strlen(name)), number.real);
  } else if (element.dtype == MEMRUN_F32 || element.dtype == MEMRUN_C64) {
    stored = (Stored){.f32 = {(float)number.real, (float)number.imaginary}};
  }
  memcpy(address, &stored, memrun_dtype_size(element.dtype));
}

static Number as_stored(Element element, Number number) {
  Stored stored;
  element_store(element, &stored, number);
  return element_load(element, &stored);
}

// ---- Reading

static const char malformed[] = "is not a value of type", out_of_range[] = "does not fit in";

static const char *parse_integer(Element element, const char *text, const char *end,
                                 Number *number) {
  const char *truth = *text == 't' ? "true" : "false";
  if (element.width == 1 && text + strlen(truth) == end && !strncmp(text, truth, strlen(truth))) {
    number->integer = *text == 't';
    return NULL;
  }
  bool is_negative = *text == '-';
  text += is_negative || *text == '+';
  char *stop;
  errno = 0;
  uint64_t magnitude = strtoull(text, &stop, strncmp(text, "0x", 2) ? 10 : 16);
  if (!isdigit((unsigned char)*text) || stop != end)
    return malformed;
  bool is_signed = element.sign == SIGN_SIGNED && element.width > 1; // one bit prints as 0 or 1
  uint64_t half = (uint64_t)1 << (element.width - 1);
  uint64_t most =
      is_negative ? (element.sign == SIGN_UNSIGNED ? 0 : half) : half - 1 + (is_signed ? 0 : half);
  number->integer = extend(element, is_negative ? -magnitude : magnitude);
  return errno || magnitude > most ? out_of_range : NULL;
}

static const char *parse_float(Element element, const char *text, const char *end, double *value) {
  Number bits;
  Element word = {MEMRUN_I64, SIGN_UNSIGNED, element.width};
  if (!strncmp(text, "0x", 2) && text + 2 + strspn(text + 2, "0123456789abcdefABCDEF") >= end) {
    const char *problem = parse_integer(word, text, end, &bits);
    *value = problem ? 0 : element_load(element, &bits.integer).real;
    return problem;
  }
  char *stop;
  errno = 0;
  double exact = strtod(text, &stop);
  if (stop != end || stop == text)
    return malformed;
  bool is_finite = isfinite(exact) || errno == ERANGE;
  *value = as_stored(element, (Number){.real = exact}).real;
  return is_finite && isinf(*value) ? out_of_range : NULL;
}

const char *number_parse(Element element, const char *text, size_t length, Number *number) {
  const char *end = text + length, *comma = memchr(text, ',', length);
  *number = (Number){0};
  if (element_is_integer(element))
    return parse_integer(element, text, end, number);
  if (!element_is_complex(element))
    return parse_float(element, text, end, &number->real);
  if (*text != '(' || !comma || end[-1] != ')')
    return parse_float(part_of(element), text, end, &number->real);
  const char *problem = parse_float(part_of(element), text + 1, comma, &number->real);
  return problem ? problem : parse_float(part_of(element), comma + 1, end - 1, &number->imaginary);
}

// ---- Writing

// `%g` drops trailing zeros, so the search can start from the digits that the type always keeps.
static Phrase format_float(Element element, double value) {
  Phrase phrase;
  int digits = element.width == 64 ? 15 : element.width == 32 ? 6 : fabs(value) < 1e3 ? 3 : 5;
  do
    snprintf(phrase.text, sizeof phrase.text, "%.*g", digits++, value);
  while (!isnan(value) &&
         as_stored(element, (Number){.real = strtod(phrase.text, NULL)}).real != value);
  return phrase;
}

Phrase number_format(Element element, Number number) {
  Phrase phrase;
  if (element_is_integer(element))
    snprintf(phrase.text, sizeof phrase.text,
             element.sign == SIGN_UNSIGNED ? "%" PRIu64 : "%" PRId64, number.integer);
  else if (element_is_complex(element))
    snprintf(phrase.text, sizeof phrase.text, "(%.32s,%.32s)",
             format_float(part_of(element), number.real).text,
             format_float(part_of(element), number.imaginary).text);
  else
    return format_float(element, number.real);
  return phrase;
}

// ---- Walking

Cursor cursor_begin(const memrun_view *view) {
  Cursor cursor = {view, (int64_t)memrun_dtype_size(view->dtype)};
  for (int d = 0; d < view->layout.rank; d++)
    if (view->layout.sizes[d] == 0)
      return cursor;
  cursor.address = (char *)view->data + view->layout.offset * cursor.element_bytes;
  return cursor;
}

int cursor_advance(Cursor *cursor) {
  const memrun_layout *layout = &cursor->view->layout;
  for (int d = layout->rank - 1; d >= 0; d--) {
    if (++cursor->indices[d] < layout->sizes[d]) {
      cursor->address += layout->strides[d] * cursor->element_bytes;
      return layout->rank - 1 - d;
    }
    cursor->address -= (layout->sizes[d] - 1) * layout->strides[d] * cursor->element_bytes;
    cursor->indices[d] = 0;
  }
  cursor->address = NULL;
  return layout->rank;
}
