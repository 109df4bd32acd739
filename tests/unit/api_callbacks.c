// Functions that the host supplies.
#include "host.h"

#include <stdlib.h>

static const char program[] =
    "func.func private @scalar(i8, f16) -> (i64, f64)\n"
    "func.func @call_scalar(%a: i8, %b: f16) -> (i64, f64) {\n"
    "  %r:2 = call @scalar(%a, %b) : (i8, f16) -> (i64, f64)\n" // line 3
    "  return %r#0, %r#1 : i64, f64\n"
    "}\n"
    "func.func private @buffer(memref<*xi32>) -> memref<?xi32> attributes {llvm.emit_c_interface}\n"
    "func.func @call_buffer(%free: i1) -> i32 {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %v = arith.constant 11 : i32\n"
    "  %own = memref.alloc() : memref<2xi32>\n"
    "  memref.store %v, %own[%c0] : memref<2xi32>\n"
    "  %any = memref.cast %own : memref<2xi32> to memref<*xi32>\n"
    "  %m = call @buffer(%any) : (memref<*xi32>) -> memref<?xi32>\n"
    "  %first = memref.load %m[%c0] : memref<?xi32>\n"
    "  scf.if %free {\n"
    "    memref.dealloc %m : memref<?xi32>\n"
    "  }\n"
    "  return %first : i32\n"
    "}\n"
    "func.func private @abs(i32) -> i32\n"
    "func.func @call_abs(%x: i32) -> i32 {\n"
    "  %y = call @abs(%x) : (i32) -> i32\n"
    "  return %y : i32\n"
    "}\n";

static memrun_module *module;

// The one callback stands for all three declarations.
static void open_with(memrun_callback *callback, void *user, memrun_engine engine) {
  memrun_module_free(module);
  memrun_import imports[] = {
      {"scalar", callback, user}, {"buffer", callback, user}, {"abs", callback, user}};
  module =
      compile_with(program, (memrun_options){.imports = imports, .nimports = 3, .engine = engine});
}

static void close_module(void) {
  memrun_module_free(module);
}

TestSuite(callbacks, .fini = close_module);

static memrun_error *scale(void *user, const memrun_value *args, memrun_value *results) {
  results[0].i = args[0].i * *(int *)user;
  results[1].f = args[1].f * *(int *)user;
  return NULL;
}

Test(callbacks, scalars_go_both_ways) {
  int factor = 1000;
  FOR_EACH_ENGINE (engine) {
    open_with(scale, &factor, engine);
    memrun_value results[2];
    succeeds(call(module, "call_scalar", (memrun_value[]){integer(-3), real(1.5)}, results));
    cr_assert(results[0].i == -3000 && results[1].f == 1500);
  }
}

static memrun_error *refuse(void *user, const memrun_value *args, memrun_value *results) {
  (void)args, (void)results;
  return memrun_error_new(user);
}

Test(callbacks, a_failure_stops_the_program_at_the_call) {
  FOR_EACH_ENGINE (engine) {
    open_with(refuse, "100% no", engine);
    memrun_value results[2];
    fails(call(module, "call_scalar", (memrun_value[]){integer(0), real(0)}, results),
          MEMRUN_FAULT_HOST, "test.mlir:3:10: error: 100% no\n");
  }
}

// Adds the numbers up to its argument, by way of the program.
static memrun_error *recurse(void *user, const memrun_value *args, memrun_value *results) {
  (void)user;
  memrun_value less = integer(args[0].i - 1), rest = integer(0);
  memrun_error *error = args[0].i > 0 ? call(module, "call_abs", &less, &rest) : NULL;
  results[0].i = args[0].i + rest.i;
  return error;
}

Test(callbacks, one_comes_before_libc_and_may_call_back_in) {
  FOR_EACH_ENGINE (engine) {
    open_with(recurse, NULL, engine);
    memrun_value value = integer(10);
    succeeds(call(module, "call_abs", &value, &value));
    cr_assert_eq(value.i, 55);
  }
}

static memrun_error *allocate(void *user, const memrun_value *args, memrun_value *results) {
  const memrun_view *given = &args[0].view;
  int32_t *buffer = malloc(sizeof *buffer);
  *buffer = *(int32_t *)given->data + (int32_t)given->layout.sizes[0];
  results[0].view = memrun_wrap(buffer, *(memrun_dtype *)user, SIZES(1));
  results[0].view.owned = buffer;
  return NULL;
}

Test(callbacks, an_owned_result_is_the_programs_to_free) {
  FOR_EACH_ENGINE (engine) {
    open_with(allocate, &(memrun_dtype){MEMRUN_I32}, engine);
    memrun_value value = integer(true);
    succeeds(call(module, "call_buffer", &value, &value));
    cr_assert_eq(value.i, 13);
  }
}

Test(callbacks, a_result_of_the_wrong_type_is_a_fault) {
  open_with(allocate, &(memrun_dtype){MEMRUN_F32}, MEMRUN_ENGINE_AUTO);
  memrun_value value = integer(true);
  fails(call(module, "call_buffer", &value, &value), MEMRUN_FAULT_HOST,
        "result 0 of the callback for @buffer (memref<?xi32>) has element type f32, not i32");
}

// Gives back its own memory or, without any, its argument.
static memrun_error *lend(void *user, const memrun_value *args, memrun_value *results) {
  results[0].view = user ? memrun_wrap(user, MEMRUN_I32, SIZES(1)) : args[0].view;
  return NULL;
}

Test(callbacks, any_other_result_is_borrowed) {
  open_with(lend, &(int32_t){8}, MEMRUN_ENGINE_AUTO);
  memrun_value keep = integer(false), release = integer(true), result;
  succeeds(call(module, "call_buffer", &keep, &result));
  cr_assert_eq(result.i, 8);
  fails(call(module, "call_buffer", &release, &result), MEMRUN_FAULT_INVALID_FREE, "invalid free");
}

Test(callbacks, an_argument_that_is_given_back_is_still_the_programs) {
  open_with(lend, NULL, MEMRUN_ENGINE_AUTO);
  memrun_value value = integer(true);
  succeeds(call(module, "call_buffer", &value, &value));
  cr_assert_eq(value.i, 11);
}
