// Transposes a plane in registers.
//
// Take n vectors of n lanes, and zip vector i with vector i + n/2 to make vectors 2i and 2i + 1.
// After log2(n) rounds of that they are transposed. AVX2 zips each 16-byte half by itself, so a
// wide vector holds two such squares side by side, and ends as 2n elements of one target row.
#include "runtime/plane.h"

#include <string.h>

#define UNROLL _Pragma("GCC unroll 16")

typedef uint64_t Narrow __attribute__((vector_size(16)));
typedef uint64_t Wide __attribute__((vector_size(32)));

#define PAIRS_1(lane, lanes) (lane), (lane) + (lanes)
#define PAIRS_2(lane, lanes) PAIRS_1(lane, lanes), PAIRS_1((lane) + 1, lanes)
#define PAIRS_4(lane, lanes) PAIRS_2(lane, lanes), PAIRS_2((lane) + 2, lanes)
#define PAIRS_8(lane, lanes) PAIRS_4(lane, lanes), PAIRS_4((lane) + 4, lanes)
#define ZIP_Narrow(half, lane) PAIRS_##half(lane, 2 * (half))
#define ZIP_Wide(half, lane)                                                                       \
  PAIRS_##half(lane, 4 * (half)), PAIRS_##half((lane) + 2 * (half), 4 * (half))

static inline __attribute__((always_inline)) Narrow load_narrow(const char *address) {
  Narrow vector;
  memcpy(&vector, address, sizeof vector);
  return vector;
}

#define LOAD_Narrow(address, next_square) load_narrow(address)
#define LOAD_Wide(address, next_square)                                                            \
  __builtin_shufflevector(load_narrow(address), load_narrow((address) + (next_square)), 0, 1, 2, 3)

// Defines a function for a plane of whole blocks. A square has 2 * `half` rows and columns.
#define TRANSPOSER(Vector, bits, half)                                                             \
  static void transpose_##Vector##bits(Plane plane) {                                              \
    typedef uint##bits##_t Lanes __attribute__((vector_size(sizeof(Vector))));                     \
    enum { BYTES = (bits) / 8, N = 2 * (half), BLOCK_COLUMNS = sizeof(Vector) / BYTES };           \
    int64_t across = plane.columns.source, down = plane.rows.target;                               \
    for (int64_t column = 0; column < plane.columns.size; column += BLOCK_COLUMNS)                 \
      for (int64_t row = 0; row < plane.rows.size; row += N) {                                     \
        const char *source = plane.source + row * BYTES + column * across;                         \
        char *target = plane.target + row * down + column * BYTES;                                 \
        Lanes v[N], zipped[N];                                                                     \
        UNROLL for (int i = 0; i < N; i++) {                                                       \
          v[i] = (Lanes)LOAD_##Vector(source + i * across, N * across);                            \
        }                                                                                          \
        UNROLL for (int round = 0; round < __builtin_ctz(N); round++) {                            \
          UNROLL for (int i = 0; i < (half); i++) {                                                \
            Lanes a = v[i], b = v[i + (half)];                                                     \
            zipped[2 * i] = __builtin_shufflevector(a, b, ZIP_##Vector(half, 0));                  \
            zipped[2 * i + 1] = __builtin_shufflevector(a, b, ZIP_##Vector(half, half));           \
          }                                                                                        \
          UNROLL for (int i = 0; i < N; i++) {                                                     \
            v[i] = zipped[i];                                                                      \
          }                                                                                        \
        }                                                                                          \
        UNROLL for (int i = 0; i < N; i++) {                                                       \
          Lanes whole = v[i];                                                                      \
          memcpy(target + i * down, &whole, sizeof whole);                                         \
        }                                                                                          \
      }                                                                                            \
  }

typedef struct {
  int vector_bytes;
  void (*by_log_bytes[4])(Plane plane);
} Transposers;

// clang-format off
#define TRANSPOSERS(name, Vector, attributes)                                                      \
  attributes TRANSPOSER(Vector, 8, 8)                                                              \
  attributes TRANSPOSER(Vector, 16, 4)                                                             \
  attributes TRANSPOSER(Vector, 32, 2)                                                             \
  attributes TRANSPOSER(Vector, 64, 1)                                                             \
  static const Transposers name = {                                                                \
      sizeof(Vector),                                                                              \
      {transpose_##Vector##8, transpose_##Vector##16, transpose_##Vector##32,                      \
       transpose_##Vector##64}};
// clang-format on

TRANSPOSERS(narrow, Narrow, )
TRANSPOSERS(wide, Wide, WIDE_VECTORS)

// With the longer loop inside.
static void copy_scalars(Plane plane) {
  if (plane.rows.size > 2 * plane.columns.size)
    plane = plane_with_loops_swapped(plane);
  copy_in_order(&plane);
}

static void transpose_with(const Transposers *transposers, Plane plane) {
  int64_t bytes = plane.element_bytes, rows = plane.rows.size, columns = plane.columns.size;
  if (bytes > 8 || bytes & (bytes - 1) || plane.rows.source != bytes ||
      plane.columns.target != bytes) {
    copy_scalars(plane);
    return;
  }
  int log_bytes = __builtin_ctz(bytes);
  int64_t whole_rows = rows & -(int64_t)(sizeof(Narrow) >> log_bytes);
  int64_t whole_columns = columns & -(transposers->vector_bytes >> log_bytes);
  transposers->by_log_bytes[log_bytes](plane_part(plane, 0, whole_rows, 0, whole_columns));
  if (whole_columns < columns) {
    Plane edge = plane_part(plane, 0, whole_rows, whole_columns, columns - whole_columns);
    if (transposers == &narrow)
      copy_scalars(edge);
    else
      transpose_with(&narrow, edge);
  }
  if (whole_rows < rows)
    copy_scalars(plane_part(plane, whole_rows, rows - whole_rows, 0, columns));
}

void copy_transposing_portably(const Plane *plane) {
  transpose_with(&narrow, *plane);
}

void copy_transposing(const Plane *plane) {
  if (!copy_pattern(plane))
    transpose_with(has_wide_vectors() ? &wide : &narrow, *plane);
}
