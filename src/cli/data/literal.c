// A literal is `SHAPExTYPE=ELEMENTS`, of which the shape, the type or both may be left out.
//
// Spaces or commas separate the elements. Brackets may group them, and then give a shape of their
// own, which must be the stated one. The elements are scanned twice: first for that shape and their
// count, and then, once there is a buffer, for their values.
#include "cli/data/literal.h"

#include "cli/data/npy.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS " \t\r\n,"
enum { OPEN_RANK = -1, MAX_QUOTED = 48, MAX_ON_ONE_LINE = 16 };

static int quoted(size_t length) {
  return length < MAX_QUOTED ? (int)length : MAX_QUOTED;
}

// ---- The shape and the type

static memrun_error *parse_type(const char *text, const char *end, memrun_layout *shape,
                                LiteralDefaults *defaults) {
  for (char *stop; isdigit((unsigned char)*text); text = stop + (*stop == 'x')) {
    shape->rank += shape->rank == OPEN_RANK;
    if (shape->rank == MEMRUN_MAX_RANK)
      return BAD_DATA("the rank is more than %d, the most that can be passed", MEMRUN_MAX_RANK);
    errno = 0;
    shape->sizes[shape->rank++] = strtoll(text, &stop, 10);
    if (errno || (*stop != 'x' && stop != end))
      return BAD_DATA("expected a shape such as 2x3xf32, found '%.*s'", quoted(end - text), text);
  }
  size_t length = (size_t)(end - text);
  Phrase wanted = element_name(defaults->element);
  if (!length || (defaults->has_element && strlen(wanted.text) == length &&
                  !memcmp(wanted.text, text, length)))
    return NULL;
  defaults->has_element = true;
  return element_find(text, length, &defaults->element)
             ? NULL
             : BAD_DATA("expected an element type such as f32 or i8, found '%.*s'", quoted(length),
                        text);
}

// ---- The elements

// The length of the element at `text`. A complex number has a comma inside its parentheses.
static size_t element_length(const char *text) {
  size_t length = *text == '(' ? strcspn(text, ")") : 0;
  return length + strcspn(text + length, SEPARATORS "[]");
}

// The brackets that are open. Level 0 is the whole text.
typedef struct {
  int depth, element_depth;
  int64_t counts[MEMRUN_MAX_RANK + 1], sizes[MEMRUN_MAX_RANK + 1];
  bool has_size[MEMRUN_MAX_RANK + 1];
} Nesting;

// Elements lie at one depth, with nothing below them.
static bool note_element_depth(Nesting *nesting) {
  if (nesting->element_depth < 0)
    nesting->element_depth = nesting->depth;
  return nesting->element_depth == nesting->depth;
}

static bool close_bracket(Nesting *nesting) {
  int64_t count = nesting->counts[nesting->depth];
  if ((!count && !note_element_depth(nesting)) ||
      (nesting->has_size[nesting->depth] && nesting->sizes[nesting->depth] != count))
    return false;
  nesting->has_size[nesting->depth] = true;
  nesting->sizes[nesting->depth--] = count;
  return true;
}

// The shape that the elements have as they are written: rank 0 for a lone one.
static memrun_error *measure_elements(const char *text, memrun_layout *written) {
  Nesting nesting = {.element_depth = -1};
  bool is_regular = true;
  while (is_regular && *(text += strspn(text, SEPARATORS))) {
    nesting.counts[nesting.depth] += *text != ']';
    if (*text == '[' && (is_regular = nesting.depth < MEMRUN_MAX_RANK))
      nesting.counts[++nesting.depth] = 0;
    else if (is_regular)
      is_regular =
          *text == ']' ? nesting.depth && close_bracket(&nesting) : note_element_depth(&nesting);
    text += *text == '[' || *text == ']' ? 1 : element_length(text);
  }
  bool is_wrapped = nesting.counts[0] == 1;
  if (!is_regular || nesting.depth || !close_bracket(&nesting) ||
      nesting.element_depth + !is_wrapped > MEMRUN_MAX_RANK)
    return BAD_DATA("the brackets do not make rows of equal length, at most %d deep",
                    MEMRUN_MAX_RANK);
  *written = (memrun_layout){0};
  for (int level = is_wrapped; level <= nesting.element_depth; level++)
    written->sizes[written->rank++] = nesting.sizes[level];
  return NULL;
}

static memrun_error *fill_elements(const char *text, bool is_splat, const Datum *datum) {
  Cursor at = cursor_begin(&datum->view);
  while (*(text += strspn(text, SEPARATORS "[]"))) {
    size_t length = element_length(text);
    Number number;
    const char *problem = number_parse(datum->element, text, length, &number);
    if (problem)
      return BAD_DATA("'%.*s' %s %s%s", quoted(length), text, problem,
                      element_name(datum->element).text,
                      strstr(text, ".npy") ? "; a file's name needs '@' in front" : "");
    for (bool again = true; again && at.address; again = is_splat, cursor_advance(&at))
      element_store(datum->element, at.address, number);
    text += length;
  }
  return NULL;
}

// SplitMix64. Floats lie between 0 and 1, and integers from 1 to 100, which suits roots, logarithms
// and divisions, and overflows few sums.
static void fill_randomly(uint64_t state, const Datum *datum) {
  for (Cursor at = cursor_begin(&datum->view); at.address; cursor_advance(&at)) {
    uint64_t bits = state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
    Number number = {(int64_t)(bits % 100) + 1, (double)(bits >> 11) * 0x1p-53,
                     (double)(uint32_t)bits * 0x1p-32};
    element_store(datum->element, at.address, number);
  }
}

// ---- Shapes that are left out

// For `random` and a splat, which fit any shape.
static memrun_error *close_shape(const LiteralDefaults *defaults, memrun_layout *shape) {
  *shape = defaults->shape;
  if (shape->rank == OPEN_RANK)
    *shape = (memrun_layout){1, .sizes = {MEMRUN_DYNAMIC}};
  for (int d = 0; d < shape->rank; d++)
    if (shape->sizes[d] == MEMRUN_DYNAMIC && !(shape->sizes[d] = defaults->open_size))
      return BAD_DATA("the type leaves the shape open; put one in front, as in '4x4=random'");
  return NULL;
}

// Folds a flat list into the default shape, if there is just one way to do so.
static bool fold_into(memrun_layout wanted, int64_t count, memrun_layout *shape) {
  int open = -1;
  int64_t known = 1;
  for (int d = 0; d < wanted.rank; d++) {
    bool is_open = wanted.sizes[d] == MEMRUN_DYNAMIC;
    if (is_open ? open >= 0 : __builtin_mul_overflow(known, wanted.sizes[d], &known))
      return false;
    open = is_open ? d : open;
  }
  if (wanted.rank == OPEN_RANK || (open < 0 ? count != known : !known || count % known))
    return false;
  if (open >= 0)
    wanted.sizes[open] = count / known;
  *shape = wanted;
  return true;
}

// Failing all else it is the shape as written, and the caller says that this does not suit.
static memrun_error *infer_shape(const LiteralDefaults *defaults, const memrun_layout *written,
                                 memrun_layout *shape) {
  if (written->rank <= 1 && fold_into(defaults->shape, layout_count(written), shape))
    return NULL;
  if (written->rank == 0 && defaults->shape.rank != OPEN_RANK)
    return close_shape(defaults, shape);
  *shape = *written;
  return NULL;
}

static memrun_error *check_count(const Datum *stated, const memrun_layout *written) {
  const memrun_layout *shape = &stated->view.layout;
  if (written->rank > 1 && (written->rank != shape->rank ||
                            memcmp(written->sizes, shape->sizes, sizeof(int64_t) * shape->rank)))
    return BAD_DATA("the brackets make a %s, not a %s",
                    datum_type(&(Datum){stated->element, {.layout = *written}}).text,
                    datum_type(stated).text);
  if (written->rank == 1 && written->sizes[0] != layout_count(shape))
    return BAD_DATA("expected %" PRId64 " element%s for %s, found %" PRId64, layout_count(shape),
                    layout_count(shape) == 1 ? "" : "s", datum_type(stated).text,
                    written->sizes[0]);
  return NULL;
}

// ---- The whole

static memrun_error *allocate_packed(Element element, memrun_layout shape, Datum *datum) {
  memrun_error *error = layout_pack(&shape, element, false, &(int64_t){0});
  return error ? error : datum_allocate(element, shape, datum);
}

static memrun_error *read_random(const char *seed, const LiteralDefaults *defaults,
                                 memrun_layout shape, Datum *datum) {
  Number number = {(int64_t)defaults->seed};
  Element word = element_of_dtype(MEMRUN_I64, SIGN_UNSIGNED);
  if (*seed && (*seed != ':' || number_parse(word, seed + 1, strlen(seed + 1), &number)))
    return BAD_DATA("expected 'random' or 'random:SEED', found 'random%.*s'", MAX_QUOTED, seed);
  memrun_error *error;
  if ((shape.rank == OPEN_RANK && (error = close_shape(defaults, &shape))) ||
      (error = allocate_packed(defaults->element, shape, datum)))
    return error;
  fill_randomly((uint64_t)number.integer, datum);
  return NULL;
}

static memrun_error *read_listed(const char *text, const LiteralDefaults *defaults,
                                 memrun_layout shape, Datum *datum) {
  memrun_layout written;
  memrun_error *error;
  if ((error = measure_elements(text, &written)) ||
      (shape.rank == OPEN_RANK && (error = infer_shape(defaults, &written, &shape))) ||
      (error = allocate_packed(defaults->element, shape, datum)))
    return error;
  if ((error = check_count(datum, &written)) ||
      (error = fill_elements(text, written.rank == 0, datum)))
    datum_release(datum);
  return error;
}

memrun_error *literal_read(const char *text, const LiteralDefaults *defaults, Datum *datum) {
  if (*text == '@')
    return npy_load(text + 1, datum);
  LiteralDefaults stated = *defaults;
  memrun_layout shape = {OPEN_RANK};
  const char *equals = strchr(text, '=');
  memrun_error *error = equals ? parse_type(text, equals, &shape, &stated) : NULL;
  if (error)
    return error;
  if (!stated.has_element)
    return BAD_DATA("the element type is open; put one in front, as in '3xf32=1 2 3'");
  text = equals ? equals + 1 : text;
  if (*text == '@')
    return BAD_DATA("a file has its own shape and type; give just '%s'", text);
  if (!strncmp(text, "random", strlen("random")))
    return read_random(text + strlen("random"), &stated, shape, datum);
  return read_listed(text, &stated, shape, datum);
}

// All but a small array has a line to each row, and an empty one between its matrices.
void literal_print(FILE *out, const Datum *datum) {
  const memrun_layout *layout = &datum->view.layout;
  bool has_lines = layout->rank > 1 && layout_count(layout) > MAX_ON_ONE_LINE;
  fprintf(out, "%s=%s", datum_type(datum).text, has_lines ? "\n" : "");
  for (Cursor at = cursor_begin(&datum->view); at.address;) {
    fputs(number_format(datum->element, element_load(datum->element, at.address)).text, out);
    int ended = cursor_advance(&at);
    if (at.address)
      fputs(!has_lines || !ended ? " " : ended == 1 ? "\n" : "\n\n", out);
  }
  fputc('\n', out);
}
