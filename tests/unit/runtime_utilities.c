// The print services and the runner utilities. Expected texts and numbers are upstream's.
#include "tests/unit/runtime_fixture.h"

#include <criterion/redirect.h>
#include <math.h>

static void open_redirected_call(void) {
  cr_redirect_stdout();
  cr_redirect_stderr();
  open_call();
}

TestSuite(utilities, .init = open_redirected_call, .fini = close_call);

#define UTILITY(name, Result, ...) ((Result(*)(__VA_ARGS__))runtime_find_utility(name))
#define DESCRIPTOR(data, ...) ((int64_t[]){0, (intptr_t)(data), __VA_ARGS__})
#define UNRANKED(rank, descriptor) ((int64_t[]){rank, (intptr_t)(descriptor)})

static void expect_output(const char *expected) {
  fflush(stdout);
  cr_assert_stdout_eq_str(expected);
}

// Each `%p` stands for `data`.
static void expect_output_about(const void *data, const char *format) {
  char expected[512];
  snprintf(expected, sizeof expected, format, data, data);
  expect_output(expected);
}

Test(utilities, integers_print_at_any_width) {
  int64_t cases[][3] = {{0, 0, 1}, {-7, -1, 1}, {-1, -1, 0}, {0, INT64_MIN, 1}};
  for (int i = 0; i < 4; i++) {
    serve(&call, SERVICE_PRINT_INTEGER, cases[i], NULL);
    serve(&call, SERVICE_PRINT_TEXT, (int64_t[]){(intptr_t) " x", 1}, NULL);
  }
  expect_output("0 -7 340282366920938463463374607431768211455 "
                "-170141183460469231731687303715884105728 ");
}

Test(utilities, floats_print_with_six_digits) {
  serve(&call, SERVICE_PRINT_F32, (int64_t[]){0x40490fdb}, NULL);
  UTILITY("printComma", void, void)();
  serve(&call, SERVICE_PRINT_F64, (int64_t[]){0x4415af1d78b58c40}, NULL);
  UTILITY("printOpen", void, void)();
  UTILITY("printF16", void, uint16_t)(0x8001);
  UTILITY("printClose", void, void)();
  UTILITY("printBF16", void, uint16_t)(0x3f8d);
  expect_output("3.14159, 1e+20( -5.96046e-08 )1.10156");
}

Test(utilities, a_memref_prints_through_its_strides) {
  int32_t data[] = {0, 1, 2, 3, 4, 5, -6};
  UTILITY("printMemrefI32", void, int64_t, void *)(3, DESCRIPTOR(data, 1, 1, 3, 2, 6, 1, 3));
  expect_output_about(
      data, "Unranked Memref base@ = %p rank = 3 offset = 1 sizes = [1, 3, 2] "
            "strides = [6, 1, 3] data = \n[[[1,    4], \n  [2,    5], \n  [3,    -6]]]\n");
}

Test(utilities, rank_0_and_complex_numbers_print) {
  float data[] = {1.5f, -2};
  UTILITY("_mlir_ciface_printMemref0dF32", void, void *)(DESCRIPTOR(data, 1));
  UTILITY("_mlir_ciface_printMemref1dC32", void, void *)(DESCRIPTOR(data, 0, 1, 1));
  expect_output_about(
      data,
      "Memref base@ = %p rank = 0 offset = 1 sizes = [] strides = [] data = \n[-2]\n"
      "Memref base@ = %p rank = 1 offset = 0 sizes = [1] strides = [1] data = \n[(1.5,-2)]\n");
}

Test(utilities, bytes_print_as_characters_and_a_shape_without_data) {
  const char *data = "AB";
  void *memref = UNRANKED(1, DESCRIPTOR(data, 0, 2, 1));
  UTILITY("_mlir_ciface_printMemrefShapeI8", void, void *)(memref);
  UTILITY("_mlir_ciface_printMemrefI8", void, void *)(memref);
  expect_output_about(data,
                      "Unranked Memref base@ = %p rank = 1 offset = 0 sizes = [2] strides = [1]\n"
                      "Unranked Memref base@ = %p rank = 1 offset = 0 sizes = [2] strides = [1] "
                      "data = \n[A,  B]\n");
}

Test(utilities, verifying_counts_what_is_beyond_the_tolerance) {
  float actual[] = {1, 2.000001f, 3.5f, INFINITY}, expected[] = {1, 2, 3, INFINITY};
  int64_t (*verify)(int64_t, void *, void *) = runtime_find_utility("verifyMemRefF32");
  cr_assert_eq(verify(1, DESCRIPTOR(actual, 0, 4, 1), DESCRIPTOR(expected, 0, 4, 1)), 2);
  fflush(stderr);
  cr_assert_stderr_eq_str("3.5 != 3 offset = 2\ninf != inf offset = 3\n");
}

Test(utilities, a_seed_gives_upstreams_numbers) {
  void *generator = UTILITY("rtsrand", void *, uint64_t)(42);
  const int64_t draws[][2] = {{42, 16},
                              {42, 34},
                              {1000000000000, 949975618830},
                              {-1, -4943839226470214585},
                              {UINT32_MAX, 2571218620}};
  for (int i = 0; i < 5; i++)
    cr_assert_eq(UTILITY("rtrand", int64_t, void *, int64_t)(generator, draws[i][0]), draws[i][1]);
  int64_t found[17], expected[] = {8, 6, 4, 1, 0, 3, 5, 2, 9, 7, 2, 6, 1, 0, 4, 5, 3};
  UTILITY("_mlir_ciface_shuffle", void, void *, void *)(DESCRIPTOR(found, 0, 10, 1), generator);
  UTILITY("_mlir_ciface_shuffle", void, void *, void *)(DESCRIPTOR(found, 10, 7, 1), generator);
  cr_assert_arr_eq(found, expected, sizeof expected);
  UTILITY("rtdrand", void, void *)(generator);
}

Test(utilities, sorting_starts_at_the_offset) {
  double data[] = {9, 3, -1, 2, 0}, expected[] = {9, -1, 2, 3, 0};
  UTILITY("_mlir_ciface_stdSortF64", void, uint64_t, void *)(3, DESCRIPTOR(data, 1, 4, 1));
  for (int i = 0; i < 5; i++)
    cr_assert_eq(data[i], expected[i]);
}

Test(utilities, memref_copy_follows_both_layouts) {
  char target[] = "......";
  UTILITY("memrefCopy", void, int64_t, void *, void *)
  (1, UNRANKED(1, DESCRIPTOR("abc", 2, 3, -1)), UNRANKED(1, DESCRIPTOR(target, 1, 3, 2)));
  cr_assert_str_eq(target, ".c.b.a");
}

Test(utilities, another_name_is_not_found) {
  cr_assert_null(runtime_find_utility("printf"));
}
