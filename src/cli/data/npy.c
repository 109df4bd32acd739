// A .npy file is a magic string, a version, the length of a header, that header, and the elements.
// The header is a Python literal, padded so that the elements start at a multiple of 64 bytes:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
// The elements are mapped privately where they lie, so a store to them copies only its page. Those
// that come from a pipe, are misaligned or have the other byte order are read once into a buffer.
#include "cli/data/npy.h"

#include "engine/error.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { MAGIC_BYTES = 6, MAX_HEADER_BYTES = 1 << 20 };
static const char magic[] = "\x93NUMPY";

// NumPy has no bf16 of its own, and saves that of the ml_dtypes package as two opaque bytes.
static const char kinds[] = {
    [MEMRUN_I1] = 'b',  [MEMRUN_I8] = 'i',    [MEMRUN_I16] = 'i', [MEMRUN_I32] = 'i',
    [MEMRUN_I64] = 'i', [MEMRUN_INDEX] = 'i', [MEMRUN_F16] = 'f', [MEMRUN_BF16] = 'V',
    [MEMRUN_F32] = 'f', [MEMRUN_F64] = 'f',   [MEMRUN_C64] = 'c', [MEMRUN_C128] = 'c',
};

// A dtype's name without its byte order, such as `f4`.
static Phrase code_of(Element element) {
  Phrase code;
  char kind = kinds[element.dtype];
  snprintf(code.text, sizeof code.text, "%c%zu",
           kind == 'i' && element.sign == SIGN_UNSIGNED ? 'u' : kind,
           memrun_dtype_size(element.dtype));
  return code;
}

// ---- The header

typedef struct {
  Element element;
  bool is_big_endian, is_fortran;
  memrun_layout layout;
  int64_t start; // of the elements in the file
} Header;

static bool accept(char **text, const char *token) {
  *text += strspn(*text, " \t\r\n");
  if (strncmp(*text, token, strlen(token)))
    return false;
  *text += strlen(token);
  return true;
}

// Terminates the string where its closing quote was. NULL if there is none.
static const char *accept_string(char **text) {
  if (!accept(text, "'") && !accept(text, "\""))
    return NULL;
  char *string = *text, *end = string;
  while (isprint((unsigned char)*end) && *end != string[-1])
    end++;
  if (*end != string[-1])
    return NULL;
  *end = '\0';
  *text = end + 1;
  return string;
}

static memrun_error *malformed(const char *wanted) {
  return BAD_DATA("the header is damaged: expected %s", wanted);
}

static memrun_error *parse_descr(char **text, Header *header) {
  if (accept(text, "["))
    return BAD_DATA("it holds records; save one field of them");
  const char *descr = accept_string(text);
  if (!descr)
    return malformed("a string for 'descr'");
  header->is_big_endian = *descr == '>';
  const char *code = descr + (*descr && strchr("<>|=", *descr));
  if (*code == 'O')
    return BAD_DATA("it holds pickled Python objects, not numbers");
  for (int i = 0; i < 2 * COUNT_OF(kinds); i++) {
    header->element = element_of_dtype(i / 2, i % 2 ? SIGN_UNSIGNED : SIGN_EITHER);
    if (!strcmp(code, code_of(header->element).text))
      return NULL;
  }
  return BAD_DATA("its dtype is '%.32s', but only bool, integers, float16 to float64, complex64 "
                  "and complex128 can be passed",
                  descr);
}

static memrun_error *parse_order(char **text, Header *header) {
  header->is_fortran = accept(text, "True");
  return header->is_fortran || accept(text, "False")
             ? NULL
             : malformed("True or False for 'fortran_order'");
}

static memrun_error *parse_shape(char **text, Header *header) {
  memrun_layout *layout = &header->layout;
  if (!accept(text, "("))
    return malformed("a tuple for 'shape'");
  for (bool may_go_on = true; !accept(text, ")"); may_go_on = accept(text, ",")) {
    if (!may_go_on || !isdigit((unsigned char)**text))
      return malformed("a size in 'shape'");
    if (layout->rank == MEMRUN_MAX_RANK)
      return BAD_DATA("its rank is more than %d, the most that can be passed", MEMRUN_MAX_RANK);
    errno = 0;
    layout->sizes[layout->rank++] = strtoll(*text, text, 10);
    if (errno)
      return BAD_DATA("a size in its shape does not fit in 64 bits");
    accept(text, "L"); // as Python 2 wrote long integers
  }
  return NULL;
}

static memrun_error *parse_header(char *text, Header *header) {
  static const struct {
    const char *key;
    memrun_error *(*parse)(char **text, Header *header);
  } entries[] = {{"descr", parse_descr}, {"fortran_order", parse_order}, {"shape", parse_shape}};
  bool seen[COUNT_OF(entries)] = {false};
  if (!accept(&text, "{"))
    return malformed("'{'");
  for (int count = 0; count < COUNT_OF(entries); count++) {
    const char *key = accept_string(&text);
    int i = 0;
    while (key && i < COUNT_OF(entries) && strcmp(key, entries[i].key))
      i++;
    if (!key || i == COUNT_OF(entries) || seen[i] || !accept(&text, ":"))
      return malformed("the keys 'descr', 'fortran_order' and 'shape', once each");
    seen[i] = true;
    memrun_error *error = entries[i].parse(&text, header);
    if (error)
      return error;
    accept(&text, ",");
  }
  return accept(&text, "}") ? NULL : malformed("'}'");
}

// ---- Reading

static memrun_error *cut_short(FILE *file, const char *where) {
  return ferror(file) ? error_format(MEMRUN_ERROR_SYSTEM, "%s", strerror(errno))
                      : BAD_DATA("it is truncated: it ends %s", where);
}

static memrun_error *read_magic(FILE *file) {
  char found[MAGIC_BYTES] = {0};
  size_t length = fread(found, 1, sizeof found, file);
  if (!memcmp(found, "PK", 2))
    return BAD_DATA(
        "it is a zip archive such as numpy.savez writes; save one array with numpy.save");
  if (*found == '\x80')
    return BAD_DATA("it is a Python pickle; save the array with numpy.save");
  if (memcmp(found, magic, length))
    return BAD_DATA("it is not a .npy file, which would begin with \\x93NUMPY");
  return length == sizeof found ? NULL : cut_short(file, "before its header");
}

// Version 2 has a longer length, and version 3 allows UTF-8, which only records' names need.
static memrun_error *read_header(FILE *file, Header *header) {
  uint8_t version[2];
  uint32_t length = 0;
  if (!fread(version, sizeof version, 1, file))
    return cut_short(file, "before its header");
  if (version[0] < 1 || version[0] > 3 || version[1])
    return BAD_DATA("its format has version %d.%d, not 1.0, 2.0 or 3.0", version[0], version[1]);
  size_t length_bytes = version[0] == 1 ? 2 : 4;
  if (!fread(&length, length_bytes, 1, file))
    return cut_short(file, "before its header");
  if (length > MAX_HEADER_BYTES)
    return BAD_DATA("its header takes %" PRIu32 " bytes, which no array of numbers needs", length);

  *header = (Header){.start = (int64_t)(MAGIC_BYTES + sizeof version + length_bytes + length)};
  char *text = calloc(length + 1, 1);
  memrun_error *error = !text                                   ? error_out_of_memory()
                        : fread(text, 1, length, file) < length ? cut_short(file, "in its header")
                                                                : parse_header(text, header);
  free(text);
  return error;
}

static memrun_error *too_few_bytes(FILE *file, int64_t found, int64_t wanted) {
  char where[96];
  snprintf(where, sizeof where, "after %" PRId64 " of its %" PRId64 " bytes of data", found,
           wanted);
  return cut_short(file, where);
}

static bool map_elements(FILE *file, const Header *header, int64_t bytes, Datum *datum) {
  size_t length = (size_t)(header->start + bytes);
  char *mapping = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE, fileno(file), 0);
  if (mapping == MAP_FAILED)
    return false;
  memrun_view view = {header->element.dtype, header->layout, mapping + header->start};
  *datum = (Datum){header->element, view, mapping, length};
  return true;
}

static void swap_bytes(char *data, int64_t bytes, Element element) {
  int64_t size = (int64_t)memrun_dtype_size(element.dtype) / (element_is_complex(element) ? 2 : 1);
  for (char *number = data; number < data + bytes; number += size)
    for (char *low = number, *high = number + size - 1; low < high; low++, high--) {
      char byte = *low;
      *low = *high;
      *high = byte;
    }
}

static memrun_error *read_elements(FILE *file, const Header *header, int64_t bytes, Datum *datum) {
  struct stat status;
  bool is_regular = !fstat(fileno(file), &status) && S_ISREG(status.st_mode);
  if (is_regular && status.st_size - header->start < bytes)
    return too_few_bytes(file, status.st_size - header->start, bytes);
  if (is_regular && !header->is_big_endian && header->start % DATUM_ALIGNMENT == 0 &&
      map_elements(file, header, bytes, datum))
    return NULL;

  memrun_layout flat = {1, .sizes = {layout_count(&header->layout)}, .strides = {1}};
  memrun_error *error = datum_allocate(header->element, flat, datum);
  if (error)
    return error;
  datum->view.layout = header->layout;
  int64_t found = (int64_t)fread(datum->view.data, 1, (size_t)bytes, file);
  if (found < bytes) {
    datum_release(datum);
    return too_few_bytes(file, found, bytes);
  }
  if (header->is_big_endian)
    swap_bytes(datum->view.data, bytes, header->element);
  return NULL;
}

memrun_error *npy_read(FILE *file, Datum *datum) {
  Header header;
  int64_t bytes;
  memrun_error *error;
  if ((error = read_magic(file)) || (error = read_header(file, &header)) ||
      (error = layout_pack(&header.layout, header.element, header.is_fortran, &bytes)) ||
      (error = read_elements(file, &header, bytes, datum)))
    return error;
  // NumPy takes any byte but 0 for true, and an i1 is only the lowest bit.
  uint8_t *truths = datum->view.data;
  for (int64_t i = 0; header.element.dtype == MEMRUN_I1 && i < bytes; i++)
    if (truths[i] > 1)
      truths[i] = 1;
  return NULL;
}

memrun_error *npy_load(const char *path, Datum *datum) {
  FILE *file = fopen(path, "re");
  memrun_error *error =
      file ? npy_read(file, datum) : error_format(MEMRUN_ERROR_SYSTEM, "%s", strerror(errno));
  if (file)
    fclose(file);
  return error_about(error, "cannot read '%s'", path);
}

// ---- Writing

static void write_header(FILE *file, const Datum *datum) {
  enum { PREFIX_BYTES = MAGIC_BYTES + 4 };
  const memrun_layout *layout = &datum->view.layout;
  bool has_order = memrun_dtype_size(datum->view.dtype) > 1 && datum->view.dtype != MEMRUN_BF16;
  char text[512], *end = text;
  end += sprintf(end, "{'descr': '%c%s', 'fortran_order': False, 'shape': (", has_order ? '<' : '|',
                 code_of(datum->element).text);
  for (int d = 0; d < layout->rank; d++)
    end += sprintf(end, "%s%" PRId64, d ? ", " : "", layout->sizes[d]);
  end += sprintf(end, "%s), }", layout->rank == 1 ? "," : "");
  int length = (int)round_up(PREFIX_BYTES + (end - text) + 1, DATUM_ALIGNMENT) - PREFIX_BYTES;
  fprintf(file, "%s%c%c%c%c%-*s\n", magic, 1, 0, length & 0xff, length >> 8, length - 1, text);
}

bool npy_write(FILE *file, const void *datum) {
  const memrun_view *view = &((const Datum *)datum)->view;
  write_header(file, datum);
  Cursor at = cursor_begin(view);
  size_t bytes = (size_t)at.element_bytes;
  if (at.address && view->dtype != MEMRUN_I1 && layout_is_row_major(&view->layout))
    fwrite(at.address, bytes, (size_t)layout_count(&view->layout), file);
  else
    for (; at.address && !ferror_unlocked(file); cursor_advance(&at))
      fwrite_unlocked(view->dtype == MEMRUN_I1 ? &(char){*at.address & 1} : at.address, bytes, 1,
                      file);
  return !ferror(file);
}
