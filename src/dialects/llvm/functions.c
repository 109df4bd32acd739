// llvm.func and llvm.return. A function without a body is foreign; see dialects/func/foreign.h.
#include "dialects/llvm/llvm.h"

#include "ir/rules.h"
#include "ir/symbols.h"
#include "syntax/function.h"

// ---- Syntax

static const Qualifier qualifiers[] = {
    {"linkage", &llvm_linkages},
    {"visibility_", &llvm_visibilities},
    {"unnamed_addr", &llvm_unnamed_addresses},
    {"CConv", &llvm_conventions},
    {0},
};

static void parse_vscale_range(Parser *parser, OpState *state) {
  if (!accept_token(parser, "vscale_range"))
    return;
  expect_token(parser, "(");
  long long least = parse_integer(parser);
  expect_token(parser, ",");
  long long most = parse_integer(parser);
  expect_token(parser, ")");
  add_attribute(state, "vscale_range",
                llvm_opaque_attribute(parser_context(parser), "llvm.vscale_range",
                                      (AttributeList){0},
                                      "minRange = %lld : i32, maxRange = %lld : i32", least, most));
}

static void parse_func(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  parse_qualifiers(parser, state, qualifiers);
  Location location = parser_location(parser);
  FunctionHead head = parse_function_head(parser, state, true);
  if (head.results.count > 1)
    parser_fail(parser, location, "expected at most one result, found %d; return an !llvm.struct",
                head.results.count);
  const Type *type = llvm_function(context, head.inputs, head.results, head.variadic);
  add_attribute(state, "function_type", attribute_type(context, type));
  parse_vscale_range(parser, state);
  parse_comdat(parser, state);
  parse_function_tail(parser, state, &head);
}

static void print_func(Printer *printer, const Op *op) {
  print_qualifiers(printer, op, qualifiers);
  print_function_head(printer, op);
  print_comdat(printer, op);
  print_function_tail(printer, op, "linkage visibility_ unnamed_addr CConv comdat");
}

// ---- Verifiers

static bool verify_values(Context *context, const Op *op, const char *what, TypeList types) {
  for (int i = 0; i < types.count; i++)
    if (!llvm_is_value(types.items[i]))
      return op_error(context, op, "%s %d must be a type that LLVM has, found '%s'", what, i,
                      types.items[i]->spelling);
  return true;
}

static bool verify_linkage(Context *context, const Op *op) {
  Linkage linkage = op_integer(op, "linkage", LINKAGE_EXTERNAL);
  if (linkage == LINKAGE_COMMON)
    return op_error(context, op, "'common' linkage is for globals, not functions");
  if (!op_body(op, 0) && linkage != LINKAGE_EXTERNAL && linkage != LINKAGE_EXTERN_WEAK)
    return op_error(context, op, "a function without a body must be 'external' or 'extern_weak'");
  return true;
}

static bool verify_inlining(Context *context, const Op *op) {
  if (op_attribute(op, "no_inline") && op_attribute(op, "always_inline"))
    return op_error(context, op, "'no_inline' contradicts 'always_inline'");
  if (op_attribute(op, "optimize_none") && !op_attribute(op, "no_inline"))
    return op_error(context, op, "'optimize_none' needs 'no_inline' too");
  return true;
}

static bool verify_func(Context *context, const Op *op) {
  const Type *type = function_type(op);
  if (type->kind != TYPE_C_FUNCTION)
    return op_error(context, op, "expected an !llvm.func type, found '%s'", type->spelling);
  return verify_values(context, op, "argument", type->members) &&
         verify_values(context, op, "result", type->results) && verify_function(context, op) &&
         verify_linkage(context, op) && verify_inlining(context, op);
}

const OpInfo llvm_function_rows[] = {
    OP(llvm, func,
       "sym_name:#string, sym_visibility:#string?, function_type:#type, linkage:#linkage?, "
       "CConv:#cconv?, comdat:#symbol?, arg_attrs:#dictionary_array?, "
       "res_attrs:#dictionary_array?, visibility_:#visibility?, unnamed_addr:#unnamed_addr?, "
       "body:cfg?",
       NULL, .traits = ISOLATED | ALLOCATION_SCOPE | AFFINE_SCOPE, .parse = parse_func,
       .print = print_func, .verify = verify_func, .verify_symbols = verify_comdat,
       .lower = define_function),
    OP(llvm, return, "arg:value?", "attr-dict ($arg^ `:` type($arg))?", .traits = TERMINATOR,
       .parents = "llvm.func|func.func|llvm.mlir.global|llvm.mlir.alias",
       .verify_symbols = verify_return),
    {0},
};
