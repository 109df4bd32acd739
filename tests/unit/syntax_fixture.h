// Reads MLIR from a string, for the tests of the parser, the printer and the verifier.
#pragma once

#include "dialects/registry.h"
#include "ir/verify.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

#include <criterion/criterion.h>
#include <string.h>

// Each test has a process of its own, and these last as long.
static Context context;
static Arena kept;

static inline Op *read_bytes(const char *text, size_t length) {
  context_release(&context);
  context_init(&context, all_dialects, (Source){"test.mlir", text, length});
  Op *module = parse_module(&context);
  return module && verify_module(&context, module) ? module : NULL;
}

static inline Op *read_valid(const char *text) {
  Op *module = read_bytes(text, strlen(text));
  cr_assert(module, "%s, in %.400s", context.diag.messages.items[0].message, text);
  return module;
}

static inline const char *printed(const char *text, bool generic) {
  const Op *module = read_valid(text);
  Text out = {.arena = &kept};
  print_module(&context, module, (PrintOptions){generic}, &out);
  return text_string(&out);
}

static inline void assert_bytes_refused(const char *text, size_t length, const char *reason) {
  cr_assert_null(read_bytes(text, length), "accepted %.400s", text);
  const char *message = context.diag.messages.items[0].message;
  cr_assert(strstr(message, reason), "%s, in %.400s", message, text);
}

static inline void assert_refused(const char *text, const char *reason) {
  assert_bytes_refused(text, strlen(text), reason);
}

static inline const char *holding(const char *attribute) {
  return arena_format(&kept, "module attributes {test.it = %s} {\n}\n", attribute);
}

static inline const char *repeated(const char *piece, int count) {
  Text text = {.arena = &kept};
  for (int i = 0; i < count; i++)
    text_append(&text, piece);
  return text_string(&text);
}
