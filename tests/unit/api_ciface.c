// `memrun_ciface`. tests/ciface_test.py holds the ABI itself against upstream's.
#include "host.h"

#include <signal.h>
#include <stdio.h>

typedef struct {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;
} Row;

typedef struct {
  int64_t rank;
  Row *row;
} Unranked;

static const char PROGRAM[] = "!row = memref<?xi32, strided<[?], offset: ?>>\n"
                              "func.func @sum(%m: !row) -> i32 {\n"
                              "  %c0 = arith.constant 0 : index\n"
                              "  %zero = arith.constant 0 : i32\n"
                              "  %n = memref.dim %m, %c0 : !row\n"
                              "  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> i32 {\n"
                              "    %x = affine.load %m[%i] : !row\n"
                              "    %t = arith.addi %s, %x : i32\n"
                              "    affine.yield %t : i32\n"
                              "  }\n"
                              "  return %sum : i32\n"
                              "}\n"
                              "func.func @any(%m: memref<*xi32>) -> i32 {\n"
                              "  %row = memref.cast %m : memref<*xi32> to !row\n"
                              "  %sum = call @sum(%row) : (!row) -> i32\n"
                              "  return %sum : i32\n"
                              "}\n"
                              "func.func @lanes(%v: vector<4xf32>) { return }\n";

static int32_t numbers[20] = {1, 2, 3, 4, 5, [19] = 100};

static memrun_code pointer_to(const memrun_function *function) {
  memrun_code code;
  succeeds(memrun_ciface(function, &code));
  return code;
}

static int32_t sum_with(memrun_code code, int64_t size) {
  return ((int32_t(*)(Row *))code)(&(Row){numbers, numbers, 0, size, 1});
}

static const memrun_function *specialised(memrun_module *module, const char *name, int64_t size) {
  const memrun_function *function;
  memrun_value row = memref(numbers, MEMRUN_I32, SIZES(size));
  succeeds(memrun_specialize(memrun_lookup(module, name), &row, 1, &function));
  return function;
}

Test(ciface, a_function_has_one_pointer_for_short_and_long_rows) {
  FOR_EACH_ENGINE (engine) {
    memrun_module *module = compile_with(PROGRAM, (memrun_options){.engine = engine});
    memrun_code code = pointer_to(memrun_lookup(module, "sum"));
    cr_assert_eq(pointer_to(memrun_lookup(module, "sum")), code);
    cr_assert_eq(sum_with(code, 3), 6);
    cr_assert_eq(sum_with(code, 20), 115);
    memrun_module_free(module);
  }
}

Test(ciface, a_specialised_function_keeps_the_abi_of_its_type) {
  memrun_module *module = compile(PROGRAM);
  memrun_code general = pointer_to(memrun_lookup(module, "sum"));
  memrun_code special = pointer_to(specialised(module, "sum", 4));
  cr_assert_neq(special, general);
  cr_assert_eq(sum_with(special, 4), 10);
  int32_t (*any)(Unranked *) = (int32_t(*)(Unranked *))pointer_to(specialised(module, "any", 5));
  cr_assert_eq(any(&(Unranked){1, &(Row){numbers, numbers, 0, 5, 1}}), 15);
  memrun_module_free(module);
}

Test(ciface, another_layout_than_was_specialised_on_aborts, .signal = SIGABRT) {
  memrun_code code = pointer_to(specialised(compile(PROGRAM), "sum", 4));
  cr_assert(freopen("/dev/null", "w", stderr));
  sum_with(code, 5);
}

Test(ciface, two_modules_of_one_text_do_not_share_their_globals) {
  const char *text = "memref.global @g : memref<i32> = dense<0>\n"
                     "func.func @swap(%x: i32) -> i32 {\n"
                     "  %g = memref.get_global @g : memref<i32>\n"
                     "  %old = memref.load %g[] : memref<i32>\n"
                     "  memref.store %x, %g[] : memref<i32>\n"
                     "  return %old : i32\n"
                     "}\n";
  memrun_module *modules[] = {compile(text), compile(text)};
  int32_t (*swaps[2])(int32_t);
  for (int i = 0; i < 2; i++)
    swaps[i] = (int32_t(*)(int32_t))pointer_to(memrun_lookup(modules[i], "swap"));
  cr_assert_eq(swaps[0](7), 0);
  cr_assert_eq(swaps[1](8), 0);
  memrun_module_free(modules[1]);
  cr_assert_eq(swaps[0](9), 7);
  memrun_module_free(modules[0]);
}

Test(ciface, what_c_cannot_call_is_an_error) {
  memrun_module *module = compile(PROGRAM);
  memrun_code code;
  fails(memrun_ciface(memrun_lookup(module, "lanes"), &code), MEMRUN_ERROR_UNSUPPORTED,
        "'vector<4xf32>' cannot pass");
  cr_assert_null(code);
  fails(memrun_ciface(NULL, &code), MEMRUN_ERROR_BAD_ARGUMENT, "NULL");
  memrun_module_free(module);
}
