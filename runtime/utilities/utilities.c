// The small utilities, for scalars, clocks, memory and sorting; and the search for any by name.
#include "runtime/utilities/utilities.h"

#include "runtime/copy.h"
#include "runtime/halves.h"
#include "runtime/print.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// ---- Printing

#define PRINTER(name, Type, format)                                                                \
  static void name(Type value) {                                                                   \
    print_plainly(stdout, format, value);                                                          \
  }
PRINTER(print_i64, int64_t, "%" PRId64)
PRINTER(print_u64, uint64_t, "%" PRIu64)
PRINTER(print_f32, float, "%g")
PRINTER(print_f64, double, "%g")
PRINTER(print_string, const char *, "%s")

#define PUNCTUATION(name, text)                                                                    \
  static void name(void) {                                                                         \
    fputs(text, stdout);                                                                           \
  }
PUNCTUATION(print_open, "( ")
PUNCTUATION(print_close, " )")
PUNCTUATION(print_comma, ", ")
PUNCTUATION(print_newline, "\n")

static void print_f16(uint16_t bits) {
  print_f32(float_from_f16(bits));
}

static void print_bf16(uint16_t bits) {
  print_f32(float_from_bf16(bits));
}

static void print_flops(double flops) {
  print_plainly(stderr, "%f GFLOPS\n", flops / 1e9);
}

// ---- Clocks, both since 1970

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static double seconds(void) {
  return nanoseconds() * 1e-9;
}

// ---- Memory

static View view_of(const UnrankedMemref *memref, int64_t element_bytes) {
  const RankedMemref *ranked = memref->ranked;
  const int64_t *sizes = ranked->sizes_then_strides;
  uintptr_t first = (uintptr_t)ranked->aligned + ranked->offset * element_bytes;
  return (View){first, element_bytes, memref->rank, sizes, sizes + memref->rank, .step = 1};
}

// Only running code can name this function, so there is a call under way.
static void copy_memref(int64_t element_bytes, const UnrankedMemref *source,
                        const UnrankedMemref *target) {
  View from = view_of(source, element_bytes), to = view_of(target, element_bytes);
  copy_view(call_current(), &from, &to);
}

// NaNs sort last, so that the order is total.
#define SORTER(name, Type, is_nan)                                                                 \
  static int compare_##name(const void *left, const void *right) {                                 \
    Type a = *(const Type *)left, b = *(const Type *)right;                                        \
    return a < b ? -1 : a > b ? 1 : !!is_nan(a) - !!is_nan(b);                                     \
  }                                                                                                \
  static void sort_##name(uint64_t count, const RankedMemref *memref) {                            \
    qsort(memref->aligned + memref->offset * sizeof(Type), count, sizeof(Type), compare_##name);   \
  }
#define NEVER(value) ((void)(value), false)
SORTER(i64, int64_t, NEVER)
SORTER(f32, float, isnan)
SORTER(f64, double, isnan)

// ---- By name

static const Utility small_utilities[] = {
    UTILITY("printI64", print_i64),
    UTILITY("printU64", print_u64),
    UTILITY("printF16", print_f16),
    UTILITY("printBF16", print_bf16),
    UTILITY("printF32", print_f32),
    UTILITY("printF64", print_f64),
    UTILITY("printString", print_string),
    UTILITY("printOpen", print_open),
    UTILITY("printClose", print_close),
    UTILITY("printComma", print_comma),
    UTILITY("printNewline", print_newline),
    UTILITY("printFlops", print_flops),
    UTILITY("rtclock", seconds),
    CIFACE_UTILITY("nanoTime", nanoseconds),
    UTILITY("memrefCopy", copy_memref),
    UTILITY("mlirAlloc", malloc),
    UTILITY("mlirAlignedAlloc", aligned_alloc),
    UTILITY("mlirFree", free),
    UTILITY("mlirAlignedFree", free),
    CIFACE_UTILITY("stdSortI64", sort_i64),
    CIFACE_UTILITY("stdSortF32", sort_f32),
    CIFACE_UTILITY("stdSortF64", sort_f64),
    {0},
};

void *runtime_find_utility(const char *name) {
  const Utility *const tables[] = {small_utilities, memref_utilities, random_utilities};
  for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
    for (const Utility *utility = tables[i]; utility->name; utility++)
      if (!strcmp(utility->name, name))
        return (void *)utility->function;
  return NULL;
}
