// What an LLVM module holds besides functions and globals: constructors and destructors, which run,
// and instructions to a linker, which are checked and have nothing to do here.
#include "dialects/llvm/llvm.h"

#include "ir/spelling.h"
#include "ir/symbols.h"

#include <string.h>

// ---- Constructors and destructors. A row's `data` is the name of its list of functions.

static AttributeList list_of(const Op *op, const char *name) {
  return op_attribute(op, name)->items;
}

static bool verify_structors(Context *context, const Op *op) {
  AttributeList functions = list_of(op, op->info->data), priorities = list_of(op, "priorities");
  AttributeList data = list_of(op, "data");
  if (priorities.count != functions.count || data.count != functions.count)
    return op_error(context, op, "found %d functions, but %d priorities and %d items of data",
                    functions.count, priorities.count, data.count);
  for (int i = 0; i < functions.count; i++)
    if (functions.items[i]->kind != ATTRIBUTE_SYMBOL ||
        priorities.items[i]->kind != ATTRIBUTE_INTEGER ||
        (data.items[i]->kind != ATTRIBUTE_SYMBOL &&
         !attribute_is_opaque(data.items[i], "llvm.zero")))
      return op_error(context, op,
                      "expected entry %d to be a symbol, an integer, and a symbol or #llvm.zero",
                      i);
  return true;
}

static bool verify_structor_functions(Context *context, const Op *op) {
  AttributeList names = list_of(op, op->info->data);
  for (int i = 0; i < names.count; i++) {
    const Op *function = verify_reference(context, op, names.items[i], "llvm.func");
    if (!function)
      return false;
    if (!op_body(function, 0))
      return op_error(context, op, "expected '@%s' to have a body", symbol_name(function));
  }
  return true;
}

static void schedule(Builder *b, const Op *op, void (*run_at)(Builder *, const char *, int64_t),
                     int order) {
  AttributeList names = list_of(op, op->info->data), priorities = list_of(op, "priorities");
  for (int i = 0; i < names.count; i++) {
    const Op *function = symbol_resolve(b->context, op, names.items[i]);
    run_at(b, require_symbol(b, function), order * (int64_t)(uint32_t)priorities.items[i]->bits);
  }
}

static void lower_constructors(Builder *b, const Op *op) {
  schedule(b, op, run_at_start, 1);
}

// LLVM runs the destructor of the highest priority first.
static void lower_destructors(Builder *b, const Op *op) {
  schedule(b, op, run_at_exit, -1);
}

// ---- Comdats

void parse_comdat(Parser *parser, OpState *state) {
  if (!accept_token(parser, "comdat"))
    return;
  expect_token(parser, "(");
  add_attribute(state, "comdat", parse_attribute(parser));
  expect_token(parser, ")");
}

void print_comdat(Printer *printer, const Op *op) {
  const Attribute *selector = op_attribute(op, "comdat");
  if (selector)
    print(printer, " comdat(%s)", attribute_spelling(printer_context(printer), selector));
}

bool verify_comdat(Context *context, const Op *op) {
  const Attribute *selector = op_attribute(op, "comdat");
  return !selector || verify_reference(context, op, selector, "llvm.comdat_selector");
}

static bool verify_selectors(Context *context, const Op *op) {
  FOR_EACH_OP (inner, op_body(op, 0))
    if (!op_is(inner, "llvm.comdat_selector"))
      return op_error(context, inner, "expected an 'llvm.comdat_selector', found '%s'",
                      inner->info->name);
  return true;
}

// ---- Module flags

static bool is_call_graph_profile(const Attribute *value) {
  for (int i = 0; i < value->items.count; i++)
    if (!attribute_is_opaque(value->items.items[i], "llvm.cgprofile_entry"))
      return false;
  return value->kind == ATTRIBUTE_ARRAY;
}

static bool is_profile_summary(const Attribute *value) {
  static const char *const formats[] = {"SampleProfile", "InstrProf", "CSInstrProf"};
  for (int i = 0; i < COUNT_OF(formats); i++)
    if (attribute_is_opaque(value, "llvm.profile_summary") && strstr(value->data, formats[i]))
      return true;
  return false;
}

// What the value of a flag should have been, or NULL if it is that.
static const char *wanted_value(const char *key, const Attribute *value) {
  if (!strcmp(key, "CG Profile"))
    return is_call_graph_profile(value) ? NULL : "an array of #llvm.cgprofile_entry";
  if (!strcmp(key, "ProfileSummary"))
    return is_profile_summary(value) ? NULL : "an #llvm.profile_summary in a known format";
  bool is_plain = value->kind == ATTRIBUTE_INTEGER || value->kind == ATTRIBUTE_STRING;
  return is_plain ? NULL : "an integer or a string";
}

static bool verify_module_flags(Context *context, const Op *op) {
  AttributeList flags = list_of(op, "flags");
  for (int i = 0; i < flags.count; i++) {
    const Attribute *flag = flags.items[i];
    if (!attribute_is_opaque(flag, "llvm.mlir.module_flag") || flag->items.count != 2 ||
        flag->items.items[0]->kind != ATTRIBUTE_STRING)
      return op_error(context, op,
                      "expected flag %d to be an #llvm.mlir.module_flag with a string for its key",
                      i);
    const char *key = flag->items.items[0]->data, *wanted = wanted_value(key, flag->items.items[1]);
    if (wanted)
      return op_error(context, op, "expected the value of the flag '%s' to be %s", key, wanted);
  }
  return true;
}

#define STRUCTORS(name, list, lowering)                                                            \
  OP(llvm, name, list ":#array, priorities:#array, data:#array",                                   \
     "`" list "` `=` $" list " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",   \
     .data = (list), .verify = verify_structors, .verify_symbols = verify_structor_functions,      \
     .lower = (lowering))

const OpInfo llvm_module_rows[] = {
    STRUCTORS(mlir.global_ctors, "ctors", lower_constructors),
    STRUCTORS(mlir.global_dtors, "dtors", lower_destructors),
    OP(llvm, comdat, "sym_name:#string, body:region",
       "custom<SymbolName>($sym_name) $body attr-dict", .traits = NO_TERMINATOR | SYMBOL_TABLE,
       .verify = verify_selectors),
    OP(llvm, comdat_selector, "sym_name:#string, comdat:#comdat_kind",
       "custom<SymbolName>($sym_name) $comdat attr-dict"),
    OP(llvm, module_flags, "flags:#array", "$flags attr-dict", .verify = verify_module_flags,
       .lower = lower_to_nothing),
    OP(llvm, linker_options, "options:#array", "$options attr-dict", .lower = lower_to_nothing),
    {0},
};
