// A host written for upstream's `_mlir_ciface_` ABI, which calls the functions of kernels.mlir.
//
// It is linked to an object file, upstream's or memrun's. With KERNELS_FILE defined, it gets its
// pointers from `memrun_ciface` instead. An argument names a way to make a kernel fault.
#include <inttypes.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
#define DESCRIPTOR(Element, rank)                                                                  \
  struct {                                                                                         \
    Element *allocated, *aligned;                                                                  \
    int64_t offset, sizes[rank], strides[rank];                                                    \
  }

typedef DESCRIPTOR(float, 1) Floats;
typedef DESCRIPTOR(float, 2) Matrix;
typedef DESCRIPTOR(int64_t, 1) Integers;

typedef struct {
  double *allocated, *aligned;
  int64_t offset;
} Scalar;

typedef struct {
  int64_t rank;
  void *descriptor;
} Unranked;

typedef struct {
  int8_t small;
  Integers all;
  float number;
  Integers odd;
  int16_t medium;
} Several;

typedef struct {
  int64_t rank;
  Unranked same;
} Ranked;

// An f16 travels in the low half of a float's register.
#define KERNELS(X)                                                                                 \
  X(void, add, (Floats *, Floats *, Floats *))                                                     \
  X(float, element, (Matrix *, int64_t, int64_t))                                                  \
  X(void, copy, (Matrix *, Matrix *))                                                              \
  X(double, weigh,                                                                                 \
    (bool, int8_t, int16_t, int32_t, int64_t, int8_t, __int128, int64_t, int8_t, float, double,    \
     float, float, double, double, double, double, float))                                         \
  X(float, negate_half, (float))                                                                   \
  X(__int128, square, (__int128))                                                                  \
  X(uint8_t, less, (int8_t, int8_t))                                                               \
  X(void, conjugate, (float *, float, float))                                                      \
  X(void, iota, (Integers *, int64_t))                                                             \
  X(void, several, (Several *, int64_t))                                                           \
  X(void, consume, (Integers *))                                                                   \
  X(void, unranked, (Ranked *, Unranked *))                                                        \
  X(double, scalar, (Scalar *))                                                                    \
  X(int64_t, tally, (int64_t))                                                                     \
  X(int64_t, fibonacci, (int64_t))                                                                 \
  X(float, reenter, (int64_t))                                                                     \
  X(void, quotients, (Integers *))                                                                 \
  X(void, dangling, (Integers *, int64_t))

#ifdef KERNELS_FILE
#include <memrun.h>

#define DECLARE(Result, name, parameters) static Result(*_mlir_ciface_##name) parameters;
KERNELS(DECLARE)

static memrun_module *module;

static void require(memrun_error *error) {
  if (error) {
    fputs(error->rendered, stderr);
    exit(1);
  }
}

static void find_kernels(void) {
  memrun_options options = {.engine = ENGINE, .threads = 2};
  require(memrun_compile_file(KERNELS_FILE, &options, &module));
}

// Each is compiled when it is first called, by whichever threads get there.
static memrun_code find(const char *name) {
  memrun_code code;
  require(memrun_ciface(memrun_lookup(module, name), &code));
  return code;
}

#define KERNEL(name) ((__typeof__(_mlir_ciface_##name))find(#name))
#else
#define DECLARE(Result, name, parameters) Result _mlir_ciface_##name parameters;
KERNELS(DECLARE)

static void find_kernels(void) {
}

#define KERNEL(name) _mlir_ciface_##name
#endif
// NOLINTEND(bugprone-macro-parentheses)

// ---- What the kernels import

int64_t host_twice(int64_t x);
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is upstream's.
float _mlir_ciface_host_visit(Floats *scratch);

int64_t host_twice(int64_t x) {
  return 2 * x;
}

float _mlir_ciface_host_visit(Floats *scratch) {
  return scratch->sizes[0] > 1 ? KERNEL(reenter)(scratch->sizes[0] - 1) : scratch->aligned[0];
}

// ---- Calls that succeed

static float grid[3][4] = {{0, 1, 2, 3}, {10, 11, 12, 13}, {20, 21, 22, 23}};
static Matrix upside_down = {grid[0], grid[0], 9, {3, 2}, {-4, 2}};

static void pass_memrefs(void) {
  float sums[4], corners[6];
  KERNEL(add)
  (&(Floats){grid[1], grid[1], 0, {4}, {1}}, &(Floats){NULL, grid[2], 0, {4}, {1}},
   &(Floats){sums, sums, 0, {4}, {1}});
  printf("add %g %g\n", sums[0], sums[3]);
  // Short and long, and onto an input that lies one element back.
  for (int64_t n = 0; n < 40; n += 5) {
    float row[41];
    for (int i = 0; i < 41; i++)
      row[i] = (float)(i + 1);
    Floats from = {row, row, 0, {n}, {1}};
    KERNEL(add)(&from, &from, &(Floats){row, row + 1, 0, {n}, {n ? 1 : 0}});
    KERNEL(add)(&from, &from, &from);
    printf("add %g %g\n", row[n / 2], row[n + 1]);
  }
  printf("element %g\n", KERNEL(element)(&upside_down, 1, 1));
  KERNEL(copy)(&upside_down, &(Matrix){corners, corners, 0, {3, 2}, {2, 1}});
  printf("copy %g %g\n", corners[0], corners[5]);
  double three = 3;
  printf("scalar %g\n", KERNEL(scalar)(&(Scalar){&three, &three, 0}));
}

static void pass_scalars(void) {
  __int128 wide = (__int128)5 << 64 | 6;
  printf("weigh %g\n", KERNEL(weigh)(true, -2, -3, -4, INT64_C(1) << 40, -1, wide, 8, -2, 1, 2, -1,
                                     4, 8, -1, -1, 16, 32));
  union {
    uint32_t bits;
    float carrier;
  } half = {0x3e00};
  half.carrier = KERNEL(negate_half)(half.carrier);
  printf("negate_half %x\n", half.bits & 0xffff);
  __int128 squared = KERNEL(square)(((__int128)3 << 32) + 1);
  printf("square %" PRIx64 " %" PRIx64 "\n", (uint64_t)(squared >> 64), (uint64_t)squared);
  printf("less %d %d\n", KERNEL(less)(-1, 1) & 1, KERNEL(less)(1, -1) & 1);
  float z[2];
  KERNEL(conjugate)(z, 1.5f, 2.5f);
  printf("conjugate %g %g\n", z[0], z[1]);
}

static void take_results(void) {
  Several s;
  KERNEL(several)(&s, 5);
  printf("several %d %" PRId64 " %g %" PRId64 " %d %d\n", s.small, s.all.sizes[0], s.number,
         s.odd.aligned[s.odd.offset + s.odd.strides[0]], s.medium,
         s.all.allocated == s.odd.allocated);
  free(s.all.allocated);

  Integers given;
  KERNEL(iota)(&given, 3);
  KERNEL(consume)(&given);

  Ranked r;
  KERNEL(unranked)(&r, &(Unranked){2, &upside_down});
  printf("unranked %" PRId64 " %" PRId64 " %d\n", r.rank, r.same.rank,
         r.same.descriptor != &upside_down &&
             !memcmp(r.same.descriptor, &upside_down, sizeof upside_down));
  free(r.same.descriptor);
}

static void keep_state(void) {
  printf("tally %" PRId64 "\n", KERNEL(tally)(4));
  printf("tally %" PRId64 "\n", KERNEL(tally)(1));
  printf("fibonacci %" PRId64 "\n", KERNEL(fibonacci)(15));
  printf("reenter %g\n", KERNEL(reenter)(4));
}

// Long enough to be worth threads. `zero` is where a divisor is 0, if anywhere.
static int64_t sum_quotients(int64_t zero) {
  enum { COUNT = 200000 };
  Integers m;
  KERNEL(iota)(&m, COUNT);
  for (int64_t i = 0; i < COUNT; i++)
    m.aligned[i] = i == zero ? 0 : i + 1;
  KERNEL(quotients)(&m);
  int64_t sum = 0;
  for (int64_t i = 0; i < COUNT; i++)
    sum += m.aligned[i];
  free(m.allocated);
  return sum;
}

static void *work(void *total) {
  int64_t sum = sum_quotients(-1);
  for (int i = 0; i < 100; i++)
    sum += (int64_t)(KERNEL(element)(&upside_down, i % 3, 0) + KERNEL(reenter)(3));
  *(int64_t *)total = sum;
  return NULL;
}

static void call_from_threads(void) {
  enum { THREADS = 3 };
  pthread_t threads[THREADS];
  int64_t totals[THREADS] = {0};
  for (int i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, work, &totals[i]);
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    printf("thread %" PRId64 "\n", totals[i]);
  }
}

// ---- Calls that fault

static void fault(const char *way) {
  puts("before the fault");
  Floats row = {grid[0], grid[0], 0, {4}, {1}};
  Integers result;
  if (!strcmp(way, "index"))
    KERNEL(element)(&upside_down, 1, 2);
  else if (!strcmp(way, "stride"))
    KERNEL(add)(&row, &(Floats){grid[0], grid[0], 0, {4}, {2}}, &row);
  else if (!strcmp(way, "size"))
    KERNEL(element)(&(Matrix){grid[0], grid[0], 0, {1, -1}, {1, 1}}, 0, 0);
  else if (!strcmp(way, "task"))
    sum_quotients(150000);
  else if (!strcmp(way, "recursion"))
    KERNEL(fibonacci)(INT64_C(1) << 40);
  else if (!strcmp(way, "dangling"))
    KERNEL(dangling)(&result, 4);
}

int main(int argc, char **argv) {
  find_kernels();
  if (argc > 1) {
    fault(argv[1]);
    return 0;
  }
  pass_memrefs();
  pass_scalars();
  take_results();
  keep_state();
  call_from_threads();
  return 0;
}
