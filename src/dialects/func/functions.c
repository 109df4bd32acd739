// Functions, and direct calls of them. A function without a body is foreign; see foreign.h.
#include "dialects/func/foreign.h"
#include "dialects/func/func.h"
#include "ir/rules.h"
#include "ir/spelling.h"
#include "ir/symbols.h"
#include "syntax/function.h"

static bool verify_func(Context *context, const Op *op) {
  if (function_type(op)->kind != TYPE_FUNCTION)
    return op_error(context, op, "expected a function type, found '%s'",
                    function_type(op)->spelling);
  if (!op_body(op, 0) && function_is_public(op))
    return op_error(context, op,
                    "a function without a body cannot be public; write 'func.func private @%s'",
                    symbol_name(op));
  return verify_function(context, op);
}

bool verify_call_types(Context *context, const Op *op, ValueList arguments, const Type *type) {
  return verify_types(context, op, "argument", arguments, type->members) &&
         verify_types(context, op, "result", op->results, type->results);
}

static bool verify_call(Context *context, const Op *op) {
  const Op *callee = verify_reference(context, op, op_attribute(op, "callee"), "func.func");
  return callee && (verify_call_types(context, op, op->operands, function_type(callee)) ||
                    note_declaration(context, callee));
}

ValueList call_function(Builder *b, const Op *function, ValueList arguments) {
  if (!op_body(function, 0))
    return call_declaration(b, function, arguments);
  TypeList results = part_types_of_all(b, function_type(function)->results);
  return build_call(b, require_symbol(b, function), arguments, results);
}

static void lower_call(Builder *b, const Op *op) {
  const Op *callee = referenced_symbol(b, op, "callee");
  bind_all(b, op->results, call_function(b, callee, parts_of_all(b, op->operands)));
}

const OpInfo func_function_rows[] = {
    OP(func, func,
       "sym_name:#string, function_type:#type, sym_visibility:#string?, arg_attrs:#dictionary_array?, "
       "res_attrs:#dictionary_array?, no_inline:#unit?, body:cfg?",
       NULL, .traits = ISOLATED | ALLOCATION_SCOPE | AFFINE_SCOPE, .default_dialect = "func",
       .parse = parse_function, .print = print_function, .verify = verify_func,
       .lower = define_function),
    OP(func, return, "operands:any*", "attr-dict ($operands^ `:` type($operands))?",
       .traits = TERMINATOR, .parents = "func.func", .verify = verify_return),
    OP(func, call,
       "callee:#flat_symbol, operands:any*, arg_attrs:#dictionary_array?, res_attrs:#dictionary_array?, "
       "no_inline:#unit? -> results:any*",
       "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
       .verify_symbols = verify_call, .lower = lower_call),
    {0},
};
