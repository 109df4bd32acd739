// What calls from the host get compiled.
#include "engine/engine.h"
#include "host.h"
#include "runtime/call.h"

#include <stdlib.h>

static const char program[] = "func.func @count(%m: memref<?xi32>, %n: index, %from: i32) {\n"
                              "  affine.parallel (%i) = (0) to (symbol(%n)) {\n"
                              "    %x = arith.index_cast %i : index to i32\n"
                              "    %y = arith.addi %x, %from : i32\n"
                              "    memref.store %y, %m[%i] : memref<?xi32>\n"
                              "  }\n"
                              "  return\n"
                              "}\n"
                              "func.func @add(%to: memref<?xi32>, %from: memref<?xi32>) {\n"
                              "  linalg.add ins(%to, %from : memref<?xi32>, memref<?xi32>)\n"
                              "             outs(%to : memref<?xi32>)\n"
                              "  return\n"
                              "}\n";

enum { HEAVY = 4 << 20 };

static memrun_module *module;

static void open_module(void) {
  module = compile_with(program, (memrun_options){.threads = 2});
}

static void close_module(void) {
  memrun_module_free(module);
}

TestSuite(tiers, .init = open_module, .fini = close_module);

// Writes `count` numbers to a buffer that has room for `size`.
static memrun_error *count_into(int64_t size, int64_t count, int32_t from) {
  int32_t *data = malloc(sizeof *data * (size_t)size);
  memrun_value args[] = {memref(data, MEMRUN_I32, SIZES(size)), integer(count), integer(from)};
  memrun_error *error = memrun_call(memrun_lookup(module, "count"), args, 3, NULL, 0);
  if (!error && (data[0] != from || data[count - 1] != from + count - 1))
    error = memrun_error_new("the numbers are wrong");
  free(data);
  return error;
}

static int compilation_count(void) {
  return engine_statistics(module)->compilations.count;
}

Test(tiers, a_few_small_calls_compile_nothing) {
  for (int i = 0; i < 100; i++)
    succeeds(count_into(8, 8, i));
  cr_assert_eq(compilation_count(), 0);
}

Test(tiers, a_heavy_call_is_specialised_on_its_sizes_but_not_its_data) {
  succeeds(count_into(HEAVY, HEAVY, 1));
  succeeds(count_into(HEAVY, HEAVY, 2));
  cr_assert_eq(compilation_count(), 1);
  cr_assert_eq(engine_statistics(module)->compilations.items[0]->constants, 2);
}

Test(tiers, a_heavy_call_is_noticed_among_small_ones) {
  for (int i = 0; i < 100; i++)
    succeeds(count_into(8, 8, i));
  succeeds(count_into(HEAVY, HEAVY, 0));
  cr_assert_eq(compilation_count(), 1);
}

Test(tiers, many_sizes_share_a_version) {
  for (int i = 0; i < 12; i++)
    succeeds(count_into(HEAVY + i, HEAVY + i, 0));
  cr_assert_eq(compilation_count(), 2);
}

Test(tiers, many_small_calls_make_a_function_hot) {
  for (int i = 0; i < 1000000 && !compilation_count(); i++)
    succeeds(count_into(8, 8, i));
  cr_assert_eq(compilation_count(), 1);
  cr_assert_str_eq(engine_statistics(module)->compilations.items[0]->what, "function @count");
}

Test(tiers, a_fault_on_a_helping_thread_comes_back_as_the_error) {
  fails(count_into(HEAVY - 2, HEAVY, 0), MEMRUN_FAULT_OUT_OF_BOUNDS, "index 4194302 in");
  succeeds(count_into(HEAVY, HEAVY, 0));
}

Test(tiers, code_that_is_asked_for_serves_the_next_call) {
  int32_t data[8];
  memrun_value args[] = {memref(data, MEMRUN_I32, SIZES(8)), integer(8), integer(0)};
  succeeds(engine_compile(memrun_lookup(module, "count"), args, 3));
  cr_assert_eq(engine_statistics(module)->compilations.items[0]->constants, 2);
  for (int i = 0; i < 300000; i++)
    if (count_into(8, 8, i))
      cr_assert_fail();
  cr_assert_eq(compilation_count(), 1);
}

Test(tiers, general_code_can_be_called_directly) {
  NativeCode code;
  succeeds(engine_native_code(memrun_lookup(module, "count"), &code));
  typedef int32_t Count(CallContext *, void *, void *, Handle, int64_t, int64_t, int32_t, void *);
  int32_t data[3];
  Call call;
  call_begin(&call, code.heap, 1);
  call.context.links = code.links;
  int32_t status =
      ((Count *)code.function)(&call.context, data, data, HANDLE_UNKNOWN, 3, 3, 5, NULL);
  call_end(&call);
  cr_assert(status == 0 && data[2] == 7);
}

Test(tiers, what_cannot_be_compiled_is_evaluated_and_tried_again_later) {
  char *path = strdup(getenv("PATH"));
  setenv("MEMRUN_CACHE", "off", true);
  setenv("PATH", "/no/assembler/here", true);
  succeeds(count_into(HEAVY, HEAVY, 0));
  NativeCode code;
  fails(engine_native_code(memrun_lookup(module, "count"), &code), MEMRUN_ERROR_SYSTEM, "'as'");
  setenv("PATH", path, true);
  free(path);
  int failures = compilation_count();
  for (int i = 0; i < 1000 && compilation_count() == failures; i++)
    succeeds(count_into(HEAVY, HEAVY, 0));
  cr_assert_gt(compilation_count(), failures);
}

Test(tiers, a_function_first_called_after_a_failed_compile_is_evaluated) {
  setenv("MEMRUN_CACHE", "off", true);
  setenv("PATH", "/no/assembler/here", true);
  NativeCode code;
  fails(engine_native_code(memrun_lookup(module, "count"), &code), MEMRUN_ERROR_SYSTEM, "'as'");
  int32_t sum = 0, one = 1;
  memrun_value args[] = {memref(&sum, MEMRUN_I32, SIZES(1)), memref(&one, MEMRUN_I32, SIZES(1))};
  for (int i = 0; i < 100; i++)
    succeeds(call(module, "add", args, NULL));
  cr_assert_eq(sum, 100);
}

Test(tiers, code_for_one_buffer_passed_twice_does_not_serve_for_two) {
  memrun_module *doubler = compile("func.func @add(%a: memref<?xi32>, %b: memref<?xi32>) {\n"
                                   "  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>)\n"
                                   "      outs(%b : memref<?xi32>)\n"
                                   "  return\n"
                                   "}");
  int32_t *a = calloc(HEAVY, sizeof *a), *b = calloc(HEAVY, sizeof *b);
  a[0] = 1;
  b[0] = 10;
  memrun_value first = memref(a, MEMRUN_I32, SIZES(HEAVY)),
               second = memref(b, MEMRUN_I32, SIZES(HEAVY));
  succeeds(call(doubler, "add", (memrun_value[]){first, first}, NULL));
  succeeds(call(doubler, "add", (memrun_value[]){first, second}, NULL));
  cr_assert(a[0] == 2 && b[0] == 12);
  cr_assert_eq(engine_statistics(doubler)->compilations.count, 2);
  free(a);
  free(b);
  memrun_module_free(doubler);
}

// Adds to each of HEAVY elements the one that is `distance` after it.
static void add_at_distance(int32_t *data, int64_t distance) {
  memrun_value args[] = {memref(data, MEMRUN_I32, SIZES(HEAVY)),
                         memref(data + distance, MEMRUN_I32, SIZES(HEAVY))};
  data[0] = 2;
  data[distance] = 3;
  succeeds(call(module, "add", args, NULL));
  cr_assert_eq(data[0], 5);
}

Test(tiers, arguments_that_overlap_get_a_version_that_knows_their_distance) {
  int32_t *data = calloc((size_t)2 * HEAVY, sizeof *data);
  add_at_distance(data, HEAVY);
  for (int i = 0; i < 10; i++)
    add_at_distance(data, 64);
  free(data);
  cr_assert_eq(compilation_count(), 2);
  Compilation *const *compilations = engine_statistics(module)->compilations.items;
  cr_assert_eq(compilations[1]->constants, compilations[0]->constants + 1);
}

// The optimiser sees no source, so its lines are put back afterwards.
Test(tiers, remarks_name_the_lines_of_the_source) {
  static const char text[] = "\n\nfunc.func @scan(%m: memref<99xf32>) {\n"
                             "  affine.for %i = 0 to 90 {\n"
                             "    %x = affine.load %m[%i] : memref<99xf32>\n"
                             "    affine.store %x, %m[%i + 1] : memref<99xf32>\n"
                             "  }\n"
                             "  return\n"
                             "}\n";
  RemarkList remarks = {0};
  memrun_module *scan;
  succeeds(engine_open((Source){"scan.mlir", text, strlen(text)}, NULL,
                       (EngineHooks){.remarks = &remarks}, &scan));
  succeeds(engine_lower(scan, NULL));
  succeeds(engine_emit(scan, STAGE_OPTIMISED, &(Text){0}));
  int found = 0;
  while (found < remarks.count && !strstr(remarks.items[found].message, "the loop at line 4 keeps"))
    found++;
  cr_assert_lt(found, remarks.count);
  cr_assert_eq(text + remarks.items[found].nest.offset, strstr(text, "affine.for"));
  memrun_module_free(scan);
}
