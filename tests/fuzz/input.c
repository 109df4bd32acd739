// A libFuzzer target for `--input`. The first byte picks a function, and the rest is its input,
// which is either refused or gives an argument that the function takes.
#include "cli/data/arguments.h"
#include "tests/fuzz/data.h"

static const char program[] =
    "func.func @a(%x: memref<?x?xf32>) { return }\n"
    "func.func @b(%x: memref<?x?xi8, strided<[?, ?], offset: ?>>) { return }\n"
    "func.func @c(%x: memref<2x?x2xui16, strided<[?, -3, 1], offset: 2>>) { return }\n"
    "func.func @d(%x: memref<*xcomplex<f64>>) { return }\n"
    "func.func @e(%x: memref<3xf16>) { return }\n"
    "func.func @f(%x: memref<?xi1>) { return }\n"
    "func.func @g(%x: i5) { return }\n"
    "func.func @h(%x: bf16) { return }\n"
    "func.func @i(%x: !llvm.ptr) { return }\n";

static void check_input(const memrun_function *function, const char *input) {
  const memrun_signature *signature = memrun_signature_of(function);
  Arguments arguments;
  memrun_error *error = arguments_make(signature, &input, 1, &arguments);
  if (!error && signature->args->kind != MEMRUN_INT)
    check_round_trips(arguments.data);
  if (!error) {
    error = memrun_call(function, arguments.values, 1, NULL, 0);
    // Only a placement can contradict the signature.
    require(!error || strchr(input, ':') || strstr(input, "step=") || strstr(input, "pad=") ||
                strstr(input, "offset=") || strstr(input, "strides="),
            error ? error->rendered : "");
  }
  arguments_release(&arguments);
  memrun_error_free(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static memrun_module *module;
  memrun_options options = {.engine = MEMRUN_ENGINE_INTERPRET};
  require(module || !memrun_compile("takes.mlir", program, &options, &module), "no program");
  // An `@` would open some file.
  const memrun_function *function =
      size && !memchr(data, '@', size) ? memrun_function_at(module, (uint8_t)(*data - 'a')) : NULL;
  if (!function)
    return -1;
  char *input = strndup((const char *)data + 1, size - 1);
  check_input(function, input);
  free(input);
  return 0;
}
