// A libFuzzer target: any bytes are either refused with an error, or verify. What verifies must
// print as text that reads back, and each of its functions must lower to valid core ops or be
// called unsupported.
#include "dialects/registry.h"
#include "ir/verify.h"
#include "lower/lower.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static void require(bool holds, Context *context, const char *problem) {
  if (holds)
    return;
  fprintf(stderr, "%s%s\n", diag_render(&context->diag), problem);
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

// ---- Mutations. Most changes to bytes end in the parser; these tend to get further.

static const char *const scalars[] = {
    "index", "f32", "f64",  "i32",  "i64",  "i1",     "i8",  "f16",          "bf16",
    "i0",    "i7",  "i128", "i129", "si16", "f8E5M2", "ui8", "complex<f32>", "vector<3xi1>",
};
enum { COMMON_SCALARS = 8 };
static const char *const numbers[] = {
    "0", "1", "2", "3", "-1", "?", "33", "65537", "4294967296", "9223372036854775807",
};
#define ANY_OF(array, seed) (array)[rand_r(seed) % COUNT_OF(array)]

// Changing one type or size alone would only make its uses disagree.
static void replace_all(Text *out, const char *text, const char *old, const char *new) {
  for (const char *found; *old && (found = strstr(text, old)); text = found + strlen(old)) {
    bool is_part = isdigit((unsigned char)found[strlen(old)]) ||
                   (out->length + (size_t)(found - text) > 0 && found[-1] != 'x' &&
                    (isalnum((unsigned char)found[-1]) || strchr("%^_", found[-1])));
    text_append_bytes(out, text, (size_t)(found - text));
    text_append(out, is_part ? old : new);
  }
  text_append(out, text);
}

static void replace_number(Text *out, const char *text, unsigned *seed) {
  const char *at = text + rand_r(seed) % (strlen(text) + 1);
  at += strcspn(at, "0123456789?");
  int length = *at == '?' ? 1 : (int)strspn(at, "0123456789");
  if (rand_r(seed) % 2)
    replace_all(out, text, arena_format(out->arena, "%.*s", length, at), ANY_OF(numbers, seed));
  else
    text_format(out, "%.*s%s%s", (int)(at - text), text, ANY_OF(numbers, seed), at + length);
}

// In the generic syntax, a mutation can make ops that their own syntax cannot.
static void make_generic(Text *out, const char *text) {
  Context context;
  context_init(&context, all_dialects, (Source){"input.mlir", text, strlen(text)});
  const Op *module = read_module(&context);
  if (module)
    print_module(&context, module, (PrintOptions){.generic = true}, out);
  context_release(&context);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  Arena arena = {0};
  const char *text = memcpy(arena_allocate(&arena, size + 1), data, size);
  Text out = {.arena = &arena};
  int choice = rand_r(&seed) % 10;
  if (choice < 3)
    replace_all(&out, text, scalars[rand_r(&seed) % COMMON_SCALARS], ANY_OF(scalars, &seed));
  else if (choice < 6)
    replace_number(&out, text, &seed);
  else if (choice == 6)
    make_generic(&out, text);
  bool changed = out.length > 0 && out.length <= capacity && strcmp(out.chars, text) != 0;
  if (changed)
    memcpy(data, out.chars, out.length);
  arena_release(&arena);
  return changed ? out.length : LLVMFuzzerMutate(data, size, capacity);
}
