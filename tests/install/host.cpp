// A host in C++ that needs the compiler, and has functions named like some of the library's own.
#include <cstdio>
#include <cstdlib>
#include <memrun.h>

extern "C" void arena_allocate() { std::abort(); }
extern "C" void parse_module() { std::abort(); }

int main() {
  const char *text = "func.func @twice(%x: i32) -> i32 {\n"
                     "  %y = arith.addi %x, %x : i32\n"
                     "  return %y : i32\n"
                     "}\n";
  memrun_options options{};
  options.engine = MEMRUN_ENGINE_JIT;
  memrun_value argument{}, result{};
  argument.kind = MEMRUN_INT;
  argument.i = 21;

  memrun_module *module;
  memrun_error *error = memrun_compile("twice.mlir", text, &options, &module);
  if (!error)
    error = memrun_call(memrun_lookup(module, "twice"), &argument, 1, &result, 1);
  memrun_module_free(module);
  if (error) {
    std::fputs(error->rendered, stderr);
    return 1;
  }
  std::printf("%d\n", static_cast<int>(result.i));
}
