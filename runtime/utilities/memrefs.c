// `printMemref*` and `verifyMemRef*`, written once over a description of the element.
#include "runtime/halves.h"
#include "runtime/print.h"
#include "runtime/utilities/utilities.h"

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef enum { CHARACTER, SIGNED, UNSIGNED, HALF, BRAIN, REAL, COMPLEX, MATRIX_4X4 } Kind;

typedef struct {
  Kind kind;
  int bytes;
} Element;

typedef struct {
  Element element;
  int64_t rank, offset;
  const char *data;
  const int64_t *sizes, *strides;
} Memref;

static Memref open_memref(Element element, int64_t rank, const RankedMemref *ranked) {
  const int64_t *sizes = ranked->sizes_then_strides;
  return (Memref){element, rank, ranked->offset, ranked->aligned, sizes, sizes + rank};
}

static const char *element_at(const Memref *memref, int64_t offset) {
  return memref->data + offset * memref->element.bytes;
}

// ---- Elements

typedef union {
  int16_t i16;
  int32_t i32;
  int64_t i64;
  float f32;
  double f64;
} Scalar;

static Scalar load(const char *address, int bytes) {
  Scalar scalar = {.i64 = 0};
  memcpy(&scalar, address, bytes);
  return scalar;
}

static int64_t load_integer(const char *address, int bytes) {
  Scalar scalar = load(address, bytes);
  return bytes == 2 ? scalar.i16 : bytes == 4 ? scalar.i32 : scalar.i64;
}

static double load_real(const char *address, int bytes) {
  Scalar scalar = load(address, bytes);
  return bytes == 4 ? scalar.f32 : scalar.f64;
}

static void print_matrix(FILE *out, const char *address) {
  static const char *const before_row[] = {"(", ",   ", ",   ", ",  "};
  for (int row = 0; row < 4; row++) {
    float lanes[4];
    memcpy(lanes, address + row * sizeof lanes, sizeof lanes);
    print_plainly(out, "%s(%g, %g, %g, %g)", before_row[row], lanes[0], lanes[1], lanes[2],
                  lanes[3]);
  }
  fputc(')', out);
}

static void print_element(FILE *out, Element element, const char *address) {
  int bytes = element.bytes, part = bytes / 2;
  switch (element.kind) {
  case CHARACTER:
    fputc(*address, out);
    break;
  case SIGNED:
    fprintf(out, "%" PRId64, load_integer(address, bytes));
    break;
  case UNSIGNED:
    fprintf(out, "%" PRIu64, (uint64_t)load_integer(address, bytes));
    break;
  case HALF:
    print_plainly(out, "%g", float_from_f16(load_integer(address, bytes)));
    break;
  case BRAIN:
    print_plainly(out, "%g", float_from_bf16(load_integer(address, bytes)));
    break;
  case REAL:
    print_plainly(out, "%g", load_real(address, bytes));
    break;
  case COMPLEX:
    print_plainly(out, "(%g,%g)", load_real(address, part), load_real(address + part, part));
    break;
  case MATRIX_4X4:
    print_matrix(out, address);
    break;
  }
}

// Only f32 and f64 are given a tolerance, and must be finite.
static bool elements_agree(Element element, const char *actual, const char *expected) {
  int bytes = element.bytes, part = bytes / 2;
  if (element.kind == COMPLEX)
    return load_real(actual, part) == load_real(expected, part) &&
           load_real(actual + part, part) == load_real(expected + part, part);
  if (element.kind != REAL)
    return !memcmp(actual, expected, bytes);
  double a = load_real(actual, bytes), e = load_real(expected, bytes);
  if (!isfinite(a) || !isfinite(e))
    return false;
  return bytes == 4 ? fabsf((float)a - (float)e) <= 1e-6f * fabsf((float)e)
                    : fabs(a - e) <= 1e-12 * fabs(e);
}

// ---- Printing

static void print_list(FILE *out, const char *name, const int64_t *values, int64_t count) {
  fprintf(out, " %s = [", name);
  for (int64_t i = 0; i < count; i++)
    fprintf(out, "%s%" PRId64, i ? ", " : "", values[i]);
  fputc(']', out);
}

static void print_metadata(FILE *out, const Memref *memref) {
  fprintf(out, "base@ = %#" PRIxPTR " rank = %" PRId64 " offset = %" PRId64,
          (uintptr_t)memref->data, memref->rank, memref->offset);
  print_list(out, "sizes", memref->sizes, memref->rank);
  print_list(out, "strides", memref->strides, memref->rank);
}

static void print_data(const Memref *memref, int dimension, int64_t offset) {
  if (dimension == memref->rank) {
    print_element(stdout, memref->element, element_at(memref, offset));
    return;
  }
  putchar('[');
  for (int64_t i = 0; i < memref->sizes[dimension]; i++) {
    if (i)
      printf(", %s%*s", dimension + 1 < memref->rank ? "\n" : "", dimension + 1, "");
    print_data(memref, dimension + 1, offset + i * memref->strides[dimension]);
  }
  putchar(']');
}

static void print_shape(const char *title, Memref memref) {
  fputs(title, stdout);
  print_metadata(stdout, &memref);
}

static void print_memref(const char *title, Memref memref) {
  print_shape(title, memref);
  fputs(memref.rank ? " data = \n" : " data = \n[", stdout);
  print_data(&memref, 0, memref.offset);
  fputs(memref.rank ? "\n" : "]\n", stdout);
  fflush(stdout);
}

// ---- Verifying. Differences go to stderr, which is what the program asks for by calling this.

static void count_differences(const Memref *actual, const Memref *expected, int dimension,
                              int64_t offset, int64_t *count) {
  enum { MAX_SHOWN = 10 };
  if (dimension < actual->rank) {
    for (int64_t i = 0; i < actual->sizes[dimension]; i++)
      count_differences(actual, expected, dimension + 1, offset + i * actual->strides[dimension],
                        count);
    return;
  }
  const char *found = element_at(actual, offset), *wanted = element_at(expected, offset);
  if (elements_agree(actual->element, found, wanted) || ++*count > MAX_SHOWN)
    return;
  print_element(stderr, actual->element, found);
  fputs(" != ", stderr);
  print_element(stderr, actual->element, wanted);
  fprintf(stderr, " offset = %" PRId64 "\n", offset);
}

// The number of elements that differ, or -1 if the layouts do.
static int64_t verify(Memref actual, Memref expected) {
  if (actual.rank != expected.rank || actual.offset != expected.offset ||
      memcmp(actual.sizes, expected.sizes, 2 * actual.rank * sizeof *actual.sizes)) {
    print_metadata(stderr, &actual);
    print_metadata(stderr, &expected);
    return -1;
  }
  int64_t count = 0;
  count_differences(&actual, &expected, 0, actual.offset, &count);
  return count;
}

// ---- The functions by name

#define ELEMENTS(X)                                                                                \
  X(I8, CHARACTER, 1)                                                                              \
  X(I16, SIGNED, 2)                                                                                \
  X(I32, SIGNED, 4)                                                                                \
  X(I64, SIGNED, 8)                                                                                \
  X(Ind, UNSIGNED, 8)                                                                              \
  X(F16, HALF, 2)                                                                                  \
  X(BF16, BRAIN, 2)                                                                                \
  X(F32, REAL, 4)                                                                                  \
  X(F64, REAL, 8)                                                                                  \
  X(C32, COMPLEX, 8)                                                                               \
  X(C64, COMPLEX, 16)

#define OTHER_RANKS(X)                                                                             \
  X(0dF32, REAL, 4, 0)                                                                             \
  X(2dF32, REAL, 4, 2)                                                                             \
  X(3dF32, REAL, 4, 3)                                                                             \
  X(4dF32, REAL, 4, 4)                                                                             \
  X(Vector4x4xf32, MATRIX_4X4, 64, 2)

#define RANKED_FUNCTION(Name, kind, bytes, rank)                                                   \
  static void print_##Name(const RankedMemref *ranked) {                                           \
    print_memref("Memref ", open_memref((Element){kind, bytes}, rank, ranked));                    \
  }

#define FUNCTIONS(Name, kind, bytes)                                                               \
  RANKED_FUNCTION(1d##Name, kind, bytes, 1)                                                        \
  static Memref open_##Name(int64_t rank, const RankedMemref *ranked) {                            \
    return open_memref((Element){kind, bytes}, rank, ranked);                                      \
  }                                                                                                \
  static void print_##Name(int64_t rank, const RankedMemref *ranked) {                             \
    print_memref("Unranked Memref ", open_##Name(rank, ranked));                                   \
  }                                                                                                \
  static void print_unranked_##Name(const UnrankedMemref *memref) {                                \
    print_##Name(memref->rank, memref->ranked);                                                    \
  }                                                                                                \
  static void print_shape_##Name(const UnrankedMemref *memref) {                                   \
    print_shape("Unranked Memref ", open_##Name(memref->rank, memref->ranked));                    \
    putchar('\n');                                                                                 \
  }                                                                                                \
  static int64_t verify_##Name(int64_t rank, const RankedMemref *a, const RankedMemref *b) {       \
    return verify(open_##Name(rank, a), open_##Name(rank, b));                                     \
  }                                                                                                \
  static int64_t verify_unranked_##Name(const UnrankedMemref *a, const UnrankedMemref *b) {        \
    return verify(open_##Name(a->rank, a->ranked), open_##Name(b->rank, b->ranked));               \
  }

ELEMENTS(FUNCTIONS)
OTHER_RANKS(RANKED_FUNCTION)

#define RANKED_ROW(Name, ...) CIFACE_UTILITY("printMemref" #Name, print_##Name),

// clang-format off
#define ROWS(Name, ...)                                                                            \
  RANKED_ROW(1d##Name, )                                                                           \
  UTILITY("printMemref" #Name, print_##Name),                                                      \
  CIFACE_UTILITY("printMemref" #Name, print_unranked_##Name),                                      \
  CIFACE_UTILITY("printMemrefShape" #Name, print_shape_##Name),                                    \
  UTILITY("verifyMemRef" #Name, verify_##Name),                                                    \
  CIFACE_UTILITY("verifyMemRef" #Name, verify_unranked_##Name),
// clang-format on

const Utility memref_utilities[] = {ELEMENTS(ROWS) OTHER_RANKS(RANKED_ROW){0}};
