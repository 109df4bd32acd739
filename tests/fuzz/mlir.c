// A libFuzzer target: any bytes are either refused with an error, or verify. What verifies must
// print as text that reads back, and each of its functions must lower to valid core ops or be
// called unsupported.
#include "dialects/registry.h"
#include "ir/verify.h"
#include "lower/lower.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, Context *context, const char *problem) {
  if (holds)
    return;
  Text messages = {.arena = &context->arena};
  diag_render(&context->diag, &messages);
  fprintf(stderr, "%s%s\n", text_string(&messages), problem);
  abort();
}

static Op *read_module(Context *context) {
  Op *module = parse_module(context);
  bool valid = module && verify_module(context, module);
  require(valid == (context->diag.messages.count == 0), context,
          "the verdict and the errors differ");
  return valid ? module : NULL;
}

static void check_printing(Context *context, const Op *module, PrintOptions options) {
  Text text = {.arena = &context->arena};
  print_module(context, module, options, &text);
  Context again;
  context_init(&again, all_dialects, (Source){"printed.mlir", text.chars, text.length});
  require(read_module(&again), &again, "the printed text does not read back");
  context_release(&again);
}

static bool check_lowering(Op *op, void *state) {
  Context *context = state;
  if (!(op_is(op, "func.func") || op_is(op, "llvm.func")) || !op_body(op, 0))
    return true;
  const Op *module = op;
  while (op_parent(module))
    module = op_parent(module);
  const Op *program = lower_program(context, module, (OpList){&op, 1}, &(LowerOptions){0});
  if (program)
    require(verify_module(context, program), context, "the lowered program is invalid");
  else
    require(strstr(context->diag.messages.items[0].message, "unsupported"), context,
            "lowering failed for another reason");
  context->diag.messages.count = 0;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena arena = {0};
  char *text = memcpy(arena_allocate(&arena, size + 1), data, size);
  Context context;
  context_init(&context, all_dialects, (Source){"input.mlir", text, size});
  Op *module = read_module(&context);
  if (module) {
    check_printing(&context, module, (PrintOptions){.generic = false});
    check_printing(&context, module, (PrintOptions){.generic = true});
    op_walk(module, check_lowering, &context);
  }
  context_release(&context);
  arena_release(&arena);
  return 0;
}
