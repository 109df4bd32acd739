// `memref.copy` on random views, against a copy of one element at a time through a temporary.
#include "runtime/plane.h"
#include "tests/unit/runtime_fixture.h"

TestSuite(copy, .init = open_call, .fini = close_call);

enum { MAX_TEST_RANK = 5 };

typedef struct {
  int rank;
  int64_t element_bytes, count, sizes[MAX_TEST_RANK];
} Shape;

typedef struct {
  int64_t first, span; // in elements, from the lowest one
  int64_t strides[MAX_TEST_RANK];
} Strides;

static Shape random_shape(int64_t max_count) {
  static const int64_t element_bytes[] = {1, 1, 2, 2, 4, 4, 8, 8, 3, 16, 40};
  Shape shape = {random_below(MAX_TEST_RANK + 1), element_bytes[random_below(11)], 1};
  for (int d = 0; d < shape.rank; d++) {
    int64_t room = max_count / shape.count;
    int64_t most = room > 4 && !random_below(4) ? 4 : 1 + (room - 1) / (1 << random_below(10));
    shape.count *= shape.sizes[d] = 1 + random_below(most);
  }
  return shape;
}

// Dense, but for some permuting, padding, skipping, reversing, repeating and tangling.
static Strides random_strides(const Shape *shape) {
  int order[MAX_TEST_RANK] = {0};
  bool permuted = random_below(2);
  for (int i = 0; i < shape->rank; i++) {
    int place = permuted ? random_below(i + 1) : i;
    order[i] = order[place];
    order[place] = i;
  }
  Strides view = {.span = 1};
  for (int64_t i = shape->rank, dense = 1; i-- > 0;) {
    int64_t size = shape->sizes[order[i]];
    const int64_t odd[] = {dense + 1, 2 * dense, -dense, -dense, 0, random_below(5)};
    int64_t stride = view.strides[order[i]] = random_below(4) ? dense : odd[random_below(6)];
    dense = stride ? size * llabs(stride) : dense;
    view.span += (size - 1) * llabs(stride);
    view.first -= stride < 0 ? (size - 1) * stride : 0;
  }
  return view;
}

static int64_t offset_of(const Shape *shape, const Strides *view, int64_t element) {
  int64_t offset = 0;
  for (int d = shape->rank; d-- > 0; element /= shape->sizes[d])
    offset += element % shape->sizes[d] * view->strides[d];
  return offset * shape->element_bytes;
}

static char *random_bytes(int64_t count) {
  char *bytes = malloc(count);
  uint32_t state = random_below(1 << 30);
  for (int64_t i = 0; i < count; i++)
    bytes[i] = (state = state * 1664525 + 1013904223) >> 24;
  return bytes;
}

static void check_random_copy(int64_t max_count) {
  Shape shape = random_shape(max_count);
  Strides source = random_strides(&shape);
  Strides target = random_below(5) ? random_strides(&shape) : source;
  int64_t bytes = shape.element_bytes, apart = source.span * bytes;
  int64_t source_start = random_below(20);
  int64_t target_start = random_below(2) ? source_start + apart : random_below(apart + 20);
  int64_t total = 20 + apart + target_start + target.span * bytes;
  int64_t from = source_start + source.first * bytes, to = target_start + target.first * bytes;

  char *before = random_bytes(total), *expected = memcpy(malloc(total), before, total);
  for (int64_t i = 0; i < shape.count; i++)
    memcpy(expected + to + offset_of(&shape, &target, i),
           before + from + offset_of(&shape, &source, i), bytes);

  int64_t words[6 + 3 * MAX_TEST_RANK] = {
      (intptr_t)before + from, 0, (intptr_t)before + to, 0, bytes, shape.rank};
  for (int d = 0; d < shape.rank; d++)
    memcpy(words + 6 + 3 * d, (int64_t[]){shape.sizes[d], source.strides[d], target.strides[d]},
           3 * sizeof *words);
  cr_assert(!serve(&call, SERVICE_COPY, words, NULL) && !memcmp(before, expected, total));
  free(before);
  free(expected);
}

Test(copy, small_views_agree_with_the_definition) {
  for (int i = 0; i < 8000; i++)
    check_random_copy(1 << random_below(13));
}

Test(copy, large_views_agree_with_it_on_several_threads) {
  next_call(3);
  for (int i = 0; i < 150; i++)
    check_random_copy(200000);
}

Test(copy, a_copy_larger_than_the_caches_arrives_whole) {
  enum { ROWS = 2051, COLUMNS = 2053 };
  uint32_t *source = (uint32_t *)allocate(4 * ROWS * COLUMNS).data;
  uint32_t *target = (uint32_t *)allocate(4 * ROWS * COLUMNS).data;
  for (uint32_t i = 0; i < ROWS * COLUMNS; i++)
    source[i] = i;
  next_call(2);
  const int64_t strides[][2] = {{COLUMNS, 1}, {1, ROWS}};
  for (int form = 0; form < 2; form++) {
    int64_t down = strides[form][0], across = strides[form][1], wrong = 0;
    int64_t words[] = {(intptr_t)source, 0,       (intptr_t)target, 0, 4, 2, ROWS, down,
                       COLUMNS,          COLUMNS, across,           1};
    serve(&call, SERVICE_COPY, words, NULL);
    for (int64_t i = 0; i < ROWS * COLUMNS; i++)
      wrong += target[i] != i / COLUMNS * down + i % COLUMNS * across;
    cr_assert_eq(wrong, 0);
  }
}

Test(copy, the_portable_transposes_are_right_too) {
  enum { ROWS = 37, COLUMNS = 51 };
  for (int bytes = 1; bytes <= 8; bytes *= 2) {
    char *source = random_bytes(ROWS * COLUMNS * bytes), target[ROWS * COLUMNS * 8];
    copy_transposing_portably(&(Plane){
        source, target, bytes, {ROWS, bytes, COLUMNS * bytes}, {COLUMNS, ROWS * bytes, bytes}});
    for (int i = 0; i < ROWS * COLUMNS; i++)
      cr_assert_arr_eq(target + i * bytes, source + (i % COLUMNS * ROWS + i / COLUMNS) * bytes,
                       bytes);
    free(source);
  }
}

Test(copy, an_empty_view_touches_nothing) {
  Buffer buffer = allocate(0);
  int64_t words[] = {8, buffer.handle, 8, buffer.handle, 4, 2, 5, 1, 1, 0, 1, 1};
  cr_assert_eq(serve(&call, SERVICE_COPY, words, NULL), 0);
}

Test(copy, a_target_that_overhangs_is_refused_before_any_write) {
  Buffer target = allocate(4);
  memcpy(target.data, "old", 4);
  int64_t words[] = {(intptr_t) "newer", 0, (intptr_t)target.data, target.handle, 1, 1, 5, 1, 1};
  cr_assert(serve(&call, SERVICE_COPY, words, NULL));
  cr_assert_str_eq(target.data, "old");
}
