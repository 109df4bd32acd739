// Compiling a module, and finding out what is in it.
#include "host.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char answer[] = "func.func @answer() -> i32 {\n"
                             "  %c = arith.constant 42 : i32\n"
                             "  return %c : i32\n"
                             "}\n";

Test(modules, an_invalid_program_is_an_error_with_its_place) {
  memrun_module *module;
  memrun_error *error =
      memrun_compile("bad.mlir", "func.func @f() {\n  return %x : i32\n}", NULL, &module);
  cr_assert_null(module);
  cr_assert_str_eq(error->file, "bad.mlir");
  cr_assert(error->line == 2 && error->column == 10);
  cr_assert_null(strchr(error->message, '\n'));
  fails(error, MEMRUN_ERROR_INVALID_PROGRAM, "bad.mlir:2:10: error: ");
}

Test(modules, a_missing_file_is_named) {
  memrun_module *module;
  fails(memrun_compile_file("no/such.mlir", NULL, &module), MEMRUN_ERROR_SYSTEM, "'no/such.mlir'");
}

Test(modules, bad_options_are_refused) {
  memrun_module *module;
  fails(memrun_compile("", answer, &(memrun_options){.threads = -1}, &module),
        MEMRUN_ERROR_BAD_ARGUMENT, "threads");
  fails(memrun_compile("", answer, &(memrun_options){.nimports = 1}, &module),
        MEMRUN_ERROR_BAD_ARGUMENT, "import 0");
  fails(memrun_compile("", NULL, NULL, &module), MEMRUN_ERROR_BAD_ARGUMENT, "NULL");
}

Test(modules, a_missing_function_is_an_error_at_its_call) {
  memrun_module *module;
  fails(memrun_compile("t",
                       "func.func private @nowhere()\n"
                       "func.func @f() {\n"
                       "  call @nowhere() : () -> ()\n"
                       "  return\n"
                       "}",
                       NULL, &module),
        MEMRUN_ERROR_INVALID_PROGRAM, "t:3:3: error: 'nowhere' is not defined");
}

Test(modules, only_public_definitions_are_listed_in_order) {
  memrun_module *module = compile("func.func @b() { return }\n"
                                  "func.func private @hidden() { return }\n"
                                  "func.func private @declared()\n"
                                  "func.func @a() { return }\n");
  cr_assert_str_eq(memrun_signature_of(memrun_function_at(module, 0))->name, "b");
  cr_assert_eq(memrun_function_at(module, 1), memrun_lookup(module, "a"));
  cr_assert_null(memrun_function_at(module, 2));
  cr_assert_null(memrun_lookup(module, "hidden"));
  memrun_module_free(module);
}

Test(modules, an_empty_module_has_no_functions) {
  memrun_module *module = compile("");
  cr_assert_null(memrun_function_at(module, 0));
  memrun_module_free(module);
}

Test(modules, a_signature_shows_what_is_static) {
  memrun_module *module =
      compile("func.func @f(%a: memref<4x?xf16, strided<[?, 2], offset: 3>>, %b: memref<*xui8>,\n"
              "             %c: i7, %d: vector<2xf32>) -> i7 { return %c : i7 }");
  const memrun_signature *signature = memrun_signature_of(memrun_lookup(module, "f"));
  const memrun_type *args = signature->args;
  cr_assert(signature->nargs == 4 && signature->nresults == 1);
  cr_assert(args[0].kind == MEMRUN_MEMREF && args[0].dtype == MEMRUN_F16);
  memrun_layout layout = args[0].layout;
  cr_assert(layout.rank == 2 && layout.offset == 3);
  cr_assert(layout.sizes[0] == 4 && layout.sizes[1] == MEMRUN_DYNAMIC);
  cr_assert(layout.strides[0] == MEMRUN_DYNAMIC && layout.strides[1] == 2);
  cr_assert(args[1].dtype == MEMRUN_I8 && args[1].layout.rank == -1);
  cr_assert(args[2].kind == MEMRUN_INT && args[2].dtype == MEMRUN_I8);
  cr_assert_eq(args[3].kind, MEMRUN_OTHER);
  cr_assert_str_eq(args[3].text, "vector<2xf32>");
  fails(call(module, "f", NULL, NULL), MEMRUN_ERROR_UNSUPPORTED, "vector<2xf32>");
  memrun_module_free(module);
}

Test(modules, an_unsupported_function_does_not_spoil_the_others) {
  memrun_module *module = compile("func.func @one(%x: i32) -> i32 { return %x : i32 }\n"
                                  "func.func @wide() {\n"
                                  "  %c = arith.constant 1 : i256\n"
                                  "  return\n"
                                  "}\n"
                                  "func.func @two(%x: i32) -> i32 { return %x : i32 }\n");
  memrun_value value = integer(7), result;
  succeeds(call(module, "one", &value, &result));
  succeeds(call(module, "two", &result, &result));
  cr_assert_eq(result.i, 7);
  fails(call(module, "wide", NULL, NULL), MEMRUN_ERROR_UNSUPPORTED, "test.mlir:3:");
  memrun_module_free(module);
}

Test(modules, each_has_its_own_globals) {
  const char *text = "memref.global @count : memref<i64> = dense<10>\n"
                     "func.func @next() -> i64 {\n"
                     "  %one = arith.constant 1 : i64\n"
                     "  %m = memref.get_global @count : memref<i64>\n"
                     "  %old = memref.atomic_rmw addi %one, %m[] : (i64, memref<i64>) -> i64\n"
                     "  return %old : i64\n"
                     "}";
  memrun_options jit = {.engine = MEMRUN_ENGINE_JIT};
  memrun_module *first = compile_with(text, jit), *second = compile_with(text, jit);
  memrun_value result;
  succeeds(call(first, "next", NULL, &result));
  succeeds(call(first, "next", NULL, &result));
  cr_assert_eq(result.i, 11);
  succeeds(call(second, "next", NULL, &result));
  cr_assert_eq(result.i, 10);
  memrun_module_free(first);
  memrun_module_free(second);
}

static void compile_call_and_free(memrun_engine engine) {
  memrun_module *module = compile_with(answer, (memrun_options){.engine = engine});
  memrun_value result;
  succeeds(call(module, "answer", NULL, &result));
  cr_assert_eq(result.i, 42);
  memrun_module_free(module);
}

static bool compiles_and_frees(void) {
  memrun_module *module;
  memrun_value result;
  bool worked = !memrun_compile("", answer, NULL, &module) &&
                !memrun_call(memrun_lookup(module, "answer"), NULL, 0, &result, 1);
  memrun_module_free(module);
  return worked;
}

Test(guest, a_thousand_modules_leave_nothing_behind) {
  enum { SLACK_BYTES = 16 << 10 };
  bool worked = compiles_and_frees();
  size_t before = mallinfo2().uordblks;
  for (int i = 0; i < 1000; i++)
    worked &= compiles_and_frees();
  cr_assert_leq(mallinfo2().uordblks, before + SLACK_BYTES);
  cr_assert(worked);
}

Test(guest, compiling_leaves_the_process_as_it_was) {
  pid_t child = fork();
  if (child == 0)
    _exit(7);
  struct sigaction before[NSIG] = {0}, after = {0};
  for (int number = 1; number < SIGRTMIN; number++)
    sigaction(number, NULL, &before[number]);
  struct rlimit stack, stack_after;
  getrlimit(RLIMIT_STACK, &stack);
  const char *locale = setlocale(LC_CTYPE, NULL);

  compile_call_and_free(MEMRUN_ENGINE_JIT);

  for (int number = 1; number < SIGRTMIN; number++)
    cr_assert(sigaction(number, NULL, &after) || after.sa_handler == before[number].sa_handler);
  getrlimit(RLIMIT_STACK, &stack_after);
  cr_assert_eq(stack_after.rlim_cur, stack.rlim_cur);
  cr_assert_str_eq(setlocale(LC_CTYPE, NULL), locale);
  int status;
  cr_assert(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 7);
}
