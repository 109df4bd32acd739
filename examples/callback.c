// A program reports its progress to the host, which can stop it by returning an error.
//
//   cc callback.c $(pkg-config --cflags --libs memrun) -o callback && ./callback
#include <inttypes.h>
#include <memrun.h>
#include <stdio.h>

static const char program[] = "func.func private @progress(index)\n"
                              "func.func @work(%steps: index) {\n"
                              "  affine.for %step = 0 to %steps {\n"
                              "    func.call @progress(%step) : (index) -> ()\n"
                              "  }\n"
                              "  return\n"
                              "}\n";

static memrun_error *progress(void *user, const memrun_value *args, memrun_value *results) {
  (void)results;
  int *patience = user;
  printf("step %" PRId64 "\n", args[0].i);
  return --*patience > 0 ? NULL : memrun_error_new("that is enough");
}

int main(void) {
  int patience = 3;
  memrun_import import = {"progress", progress, &patience};
  memrun_options options = {.imports = &import, .nimports = 1};
  memrun_value steps = {.kind = MEMRUN_INT, .i = 100};

  memrun_module *module;
  memrun_error *error = memrun_compile("work.mlir", program, &options, &module);
  if (!error)
    error = memrun_call(memrun_lookup(module, "work"), &steps, 1, NULL, 0);
  memrun_module_free(module);

  bool failed = error && error->kind != MEMRUN_FAULT_HOST;
  if (failed)
    fputs(error->rendered, stderr);
  else if (error)
    printf("stopped at line %d: %s\n", error->line, error->message);
  memrun_error_free(error);
  return failed;
}
