// Arguments, results, who owns them, and faults.
#include "host.h"

#include <math.h>

#define STRIDED "memref<?xf32, strided<[?], offset: ?>>"

static const char program[] =
    "func.func @sum(%m: " STRIDED ") -> f32 {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %c1 = arith.constant 1 : index\n"
    "  %zero = arith.constant 0.0 : f32\n"
    "  %ten = arith.constant 10.0 : f32\n"
    "  %n = memref.dim %m, %c0 : " STRIDED "\n"
    "  %digits = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {\n"
    "    %x = memref.load %m[%i] : " STRIDED "\n"
    "    %shifted = arith.mulf %s, %ten : f32\n"
    "    %t = arith.addf %shifted, %x : f32\n"
    "    scf.yield %t : f32\n"
    "  }\n"
    "  return %digits : f32\n"
    "}\n"
    "func.func @poke(%m: memref<2x?xi32>, %j: index) {\n"
    "  %c1 = arith.constant 1 : index\n"
    "  %v = arith.constant 9 : i32\n"
    "  memref.store %v, %m[%c1, %j] : memref<2x?xi32>\n" // line 18
    "  return\n"
    "}\n"
    "func.func @echo(%a: i1, %b: i7, %c: ui8, %d: f16, %e: bf16, %f: f32, %g: !llvm.ptr)\n"
    "    -> (i1, i7, ui8, f16, bf16, f32, !llvm.ptr) {\n"
    "  return %a, %b, %c, %d, %e, %f, %g : i1, i7, ui8, f16, bf16, f32, !llvm.ptr\n"
    "}\n"
    "func.func @rank(%m: memref<*xi32>) -> (index, memref<*xi32>) {\n"
    "  %r = memref.rank %m : memref<*xi32>\n"
    "  return %r, %m : index, memref<*xi32>\n"
    "}\n"
    "func.func @fresh(%n: index) -> (memref<?xi32>, memref<?xi32>) {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %v = arith.constant 5 : i32\n"
    "  %m = memref.alloc(%n) : memref<?xi32>\n"
    "  memref.store %v, %m[%c0] : memref<?xi32>\n"
    "  return %m, %m : memref<?xi32>, memref<?xi32>\n"
    "}\n"
    "memref.global constant @table : memref<2xi32> = dense<[3, 4]>\n"
    "func.func @get_table() -> memref<2xi32> {\n"
    "  %m = memref.get_global @table : memref<2xi32>\n"
    "  return %m : memref<2xi32>\n"
    "}\n"
    "func.func @release(%m: memref<?xi32>) {\n"
    "  memref.dealloc %m : memref<?xi32>\n"
    "  return\n"
    "}\n"
    "func.func @dangling() -> memref<2xi32> {\n"
    "  %m = memref.alloc() : memref<2xi32>\n"
    "  memref.dealloc %m : memref<2xi32>\n"
    "  return %m : memref<2xi32>\n"
    "}\n"
    "func.func @past(%m: memref<2xi32>) -> i32 {\n"
    "  %c2 = arith.constant 2 : index\n"
    "  %more = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [1]\n"
    "      : memref<2xi32> to memref<3xi32>\n"
    "  %v = memref.load %more[%c2] : memref<3xi32>\n"
    "  return %v : i32\n"
    "}\n"
    "func.func @endless(%x: i64) -> i64 {\n"
    "  %y = call @endless(%x) : (i64) -> i64\n"
    "  %z = arith.muli %y, %y : i64\n"
    "  return %z : i64\n"
    "}\n";

static memrun_module *module;

static void open_module(void) {
  module = compile(program);
}

static void close_module(void) {
  memrun_module_free(module);
}

static void reopen_with(memrun_engine engine) {
  close_module();
  module = compile_with(program, (memrun_options){.engine = engine});
}

TestSuite(calls, .init = open_module, .fini = close_module);

static void refuses(const char *name, const memrun_value *args, const char *text) {
  memrun_value results[7];
  fails(call(module, name, args, results), MEMRUN_ERROR_BAD_ARGUMENT, text);
}

Test(calls, a_view_is_read_in_place_whatever_its_stride) {
  float data[] = {1, 2, 3, 4, 5};
  FOR_EACH_ENGINE (engine) {
    reopen_with(engine);
    memrun_value view = memref(data, MEMRUN_F32, SIZES(3)), sum;
    succeeds(call(module, "sum", &view, &sum));
    cr_assert_eq(sum.f, 123);
    view.view.layout.offset = 4;
    view.view.layout.strides[0] = -2;
    succeeds(call(module, "sum", &view, &sum));
    cr_assert_eq(sum.f, 531);
    view.view.data = data + 4;
    view.view.layout.offset = 0;
    succeeds(call(module, "sum", &view, &sum));
    cr_assert_eq(sum.f, 531);
  }
}

Test(calls, an_empty_view_needs_no_data) {
  memrun_value view = memref(NULL, MEMRUN_F32, SIZES(0)), sum = real(1);
  succeeds(call(module, "sum", &view, &sum));
  cr_assert_eq(sum.f, 0);
}

Test(calls, scalars_keep_their_values_as_far_as_their_types_do) {
  FOR_EACH_ENGINE (engine) {
    reopen_with(engine);
    memrun_value out[7], in[] = {integer(1),
                                 integer(127),
                                 integer(200),
                                 real(2049),
                                 real(NAN),
                                 real(0.1),
                                 {MEMRUN_POINTER, .p = out}};
    succeeds(call(module, "echo", in, out));
    cr_assert(out[0].i == 1 && out[1].i == -1 && out[2].i == 200);
    cr_assert(out[3].f == 2048 && isnan(out[4].f) && out[5].f == 0.1F && out[6].p == out);
  }
}

Test(calls, counts_are_checked) {
  memrun_value values[2] = {0};
  const memrun_function *sum = memrun_lookup(module, "sum");
  fails(memrun_call(sum, values, 2, values, 1), MEMRUN_ERROR_BAD_ARGUMENT,
        "@sum has 1 argument, but the call has 2");
  fails(memrun_call(sum, values, 1, NULL, 0), MEMRUN_ERROR_BAD_ARGUMENT, "1 result");
  fails(memrun_call(NULL, NULL, 0, NULL, 0), MEMRUN_ERROR_BAD_ARGUMENT, "NULL");
}

Test(calls, a_mismatch_names_the_argument_and_the_field) {
  int32_t data[12];
  memrun_value args[] = {integer(0), integer(0)};
  refuses("poke", args, "argument 0 of @poke (memref<2x?xi32>) is an integer, not a memref");
  args[0] = memref(data, MEMRUN_F32, SIZES(2, 3));
  refuses("poke", args, "has element type f32, not i32");
  args[0] = memref(data, MEMRUN_I32, SIZES(6));
  refuses("poke", args, "has rank 1, not 2");
  args[0] = memref(data, MEMRUN_I32, SIZES(3, 2));
  refuses("poke", args, "has size 3 in dimension 0, not 2");
  args[0] = memref(data, MEMRUN_I32, SIZES(2, 3));
  args[0].view.layout.strides[0] = 6;
  refuses("poke", args, "has stride 6 in dimension 0, not 3");
  args[0].view.layout.offset = 1;
  refuses("poke", args, "has offset 1, not 0");
  args[0] = memref(data, MEMRUN_I32, SIZES(2, 3));
  args[1] = real(0);
  refuses("poke", args, "argument 1 of @poke (index) is a float, not an integer");
  refuses("echo", (memrun_value[7]){integer(2)}, "is 2, which does not fit 1 bit");
}

Test(calls, what_is_no_view_is_refused) {
  float data[1];
  memrun_value view = memref(NULL, MEMRUN_F32, SIZES(1));
  refuses("sum", &view, "its data is NULL");
  view = memref(data, MEMRUN_F32, SIZES(-1));
  refuses("sum", &view, "has size -1");
  view = memref(data, MEMRUN_F32, SIZES(INT64_MAX));
  refuses("sum", &view, "reaches farther than any address");
  view = memref(data, MEMRUN_F32, SIZES(1, 1, 1, 1, 1, 1, 1, 1, 1));
  refuses("sum", &view, "has rank 9");
}

Test(calls, the_stride_of_a_dimension_of_size_one_does_not_matter) {
  int32_t column[2] = {0};
  memrun_value args[] = {memref(column, MEMRUN_I32, SIZES(2, 1)), integer(0)};
  args[0].view.layout.strides[1] = 77;
  succeeds(call(module, "poke", args, NULL));
  cr_assert_eq(column[1], 9);
}

Test(calls, an_unranked_memref_goes_in_and_comes_back_borrowed) {
  int32_t data[24];
  FOR_EACH_ENGINE (engine) {
    reopen_with(engine);
    memrun_value view = memref(data, MEMRUN_I32, SIZES(2, 3, 4)), results[2];
    succeeds(call(module, "rank", &view, results));
    cr_assert_eq(results[0].i, 3);
    memrun_view back = results[1].view;
    cr_assert(back.data == data && !back.owned && !back.read_only && back.layout.rank == 3);
    cr_assert(back.layout.sizes[2] == 4 && back.layout.strides[0] == 12);
  }
}

Test(calls, the_first_result_on_a_fresh_buffer_owns_it_beyond_the_module) {
  memrun_value size = integer(3), results[2];
  succeeds(call(module, "fresh", &size, results));
  reopen_with(MEMRUN_ENGINE_AUTO);
  cr_assert(results[0].view.owned && !results[1].view.owned);
  cr_assert(results[0].view.layout.sizes[0] == 3 && *(int32_t *)results[1].view.data == 5);
  for (int i = 0; i < 4; i++)
    memrun_view_release(&results[i % 2].view);
}

Test(calls, a_constant_global_comes_back_borrowed_and_read_only) {
  memrun_value table;
  succeeds(call(module, "get_table", NULL, &table));
  cr_assert(!table.view.owned && table.view.read_only && ((int32_t *)table.view.data)[1] == 4);
}

Test(calls, a_buffer_that_the_program_keeps_is_not_handed_over) {
  memrun_module *keeper = compile("memref.global @box : memref<memref<2xi32>> = uninitialized\n"
                                  "func.func @keep() -> memref<2xi32> {\n"
                                  "  %box = memref.get_global @box : memref<memref<2xi32>>\n"
                                  "  %m = memref.alloc() : memref<2xi32>\n"
                                  "  memref.store %m, %box[] : memref<memref<2xi32>>\n"
                                  "  return %m : memref<2xi32>\n"
                                  "}\n"
                                  "func.func @drop() {\n"
                                  "  %box = memref.get_global @box : memref<memref<2xi32>>\n"
                                  "  %m = memref.load %box[] : memref<memref<2xi32>>\n"
                                  "  memref.dealloc %m : memref<2xi32>\n"
                                  "  return\n"
                                  "}");
  memrun_value kept;
  succeeds(call(keeper, "keep", NULL, &kept));
  cr_assert_null(kept.view.owned);
  succeeds(call(keeper, "drop", NULL, NULL));
  memrun_module_free(keeper);
}

Test(calls, a_fault_has_its_place_and_leaves_the_module_usable) {
  int32_t data[6] = {0};
  FOR_EACH_ENGINE (engine) {
    reopen_with(engine);
    memrun_value args[] = {memref(data, MEMRUN_I32, SIZES(2, 3)), integer(3)};
    memrun_error *error = call(module, "poke", args, NULL);
    cr_assert(error && error->line == 18 && error->column == 3);
    fails(error, MEMRUN_FAULT_OUT_OF_BOUNDS, "index 3 in dimension 1 of size 3");
    args[1] = integer(engine);
    succeeds(call(module, "poke", args, NULL));
    cr_assert_eq(data[3 + engine], 9);
  }
}

Test(calls, a_fault_leaves_the_results_alone) {
  memrun_value size = integer(0), results[2] = {integer(1), integer(2)};
  fails(call(module, "fresh", &size, results), MEMRUN_FAULT_OUT_OF_BOUNDS, "of size 0");
  cr_assert(results[0].kind == MEMRUN_INT && results[0].i == 1);
}

Test(calls, an_argument_is_only_lent) {
  int32_t data[6];
  memrun_value args[] = {memref(data, MEMRUN_I32, SIZES(2)), integer(0)}, result;
  fails(call(module, "release", args, NULL), MEMRUN_FAULT_INVALID_FREE, "invalid free");
  fails(call(module, "past", args, &result), MEMRUN_FAULT_OUT_OF_BOUNDS, "out of bounds");
  args[0] = memref(data, MEMRUN_I32, SIZES(2, 3));
  args[0].view.read_only = true;
  fails(call(module, "poke", args, NULL), MEMRUN_FAULT_READ_ONLY, "read-only");
}

Test(calls, a_dead_result_is_a_fault) {
  memrun_value result;
  fails(call(module, "dangling", NULL, &result), MEMRUN_FAULT_USE_AFTER_FREE, "@dangling");
}

Test(calls, recursion_without_end_stops_within_the_hosts_stack) {
  FOR_EACH_ENGINE (engine) {
    reopen_with(engine);
    memrun_value value = integer(0);
    fails(call(module, "endless", &value, &value), MEMRUN_FAULT_STACK_OVERFLOW, "stack overflow");
  }
}

Test(calls, a_specialised_function_takes_only_its_own_layouts) {
  float data[] = {1, 2, 3, 4, 5, 6};
  memrun_value view = memref(data, MEMRUN_F32, SIZES(3)), sum;
  view.view.layout.strides[0] = 2;
  const memrun_function *special, *again;
  succeeds(memrun_specialize(memrun_lookup(module, "sum"), &view, 1, &special));
  succeeds(memrun_specialize(memrun_lookup(module, "sum"), &view, 1, &again));
  cr_assert_eq(again, special);
  cr_assert_eq(memrun_signature_of(special)->args[0].layout.strides[0], 2);

  view.view.data = data + 1;
  succeeds(memrun_call(special, &view, 1, &sum, 1));
  cr_assert_eq(sum.f, 246);
  view.view.layout.strides[0] = 1;
  fails(memrun_call(special, &view, 1, &sum, 1), MEMRUN_ERROR_BAD_ARGUMENT, "has stride 1");
  succeeds(call(module, "sum", &view, &sum));
  cr_assert_eq(sum.f, 234);
}
