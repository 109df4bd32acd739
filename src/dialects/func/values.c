// Functions as values, and calls through them.
//
// A function value is a number, and only a func.constant makes one, so every function that a value
// can stand for is known. An indirect call searches those of its type and calls the match directly.
// Where the value is constant the search folds away, and the callee can be inlined like any other.
#include "dialects/func/foreign.h"
#include "dialects/func/func.h"
#include "ir/rules.h"
#include "ir/symbols.h"
#include "syntax/directive.h"

#include <stdlib.h>

// ---- Syntax and verifiers

// custom<CalleeType>(type($callee), type($arguments), type($results))
static void parse_callee_type(Parser *parser, DirectiveArgument *arguments) {
  Location location = parser_location(parser);
  const Type *type = parse_type(parser);
  if (type->kind != TYPE_FUNCTION)
    parser_fail(parser, location, "expected a function type, found '%s'", type->spelling);
  PUSH(parser_scratch(parser), &arguments[0].types, type);
  arguments[1].types = type->members;
  arguments[2].types = type->results;
}

static void print_callee_type(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print_types(printer, arguments[0].types);
}

const Directive func_directives[] = {{"CalleeType", parse_callee_type, print_callee_type}, {0}};

static bool verify_constant(Context *context, const Op *op) {
  const Op *function = verify_reference(context, op, op_attribute(op, "value"), "func.func");
  if (!function)
    return false;
  const Type *given = op_result(op, 0)->type;
  if (given == function_type(function))
    return true;
  op_error(context, op, "'@%s' has the type '%s', not '%s'", symbol_name(function),
           function_type(function)->spelling, given->spelling);
  return diag_note(&context->diag, function->location, "declared here");
}

static bool verify_call_indirect(Context *context, const Op *op) {
  return verify_call_types(context, op, op_operands(op, "callee_operands"),
                           op_operand(op, "callee")->type);
}

// ---- The functions that a value may stand for

// Its place in the source tells a function from all others. Zero stands for none.
static Value *function_number(Builder *b, const Op *function) {
  return build_index(b, (int64_t)function->location.offset + 1);
}

typedef struct {
  Builder *b;
  const Type *type;
  OpList functions; // in the order of their numbers
  Map seen;
} Candidates;

static bool collect_candidate(Op *op, void *state) {
  Candidates *candidates = state;
  Builder *b = candidates->b;
  if (!op_is(op, "func.constant") || op_result(op, 0)->type != candidates->type)
    return true;
  Op *function = symbol_resolve(b->context, op, op_attribute(op, "value"));
  if (!map_get(&candidates->seen, function))
    PUSH(b->arena, &candidates->functions, function);
  map_put(b->arena, &candidates->seen, function, function);
  return true;
}

static int compare_places(const void *left, const void *right) {
  uint32_t a = (*(Op *const *)left)->location.offset, b = (*(Op *const *)right)->location.offset;
  return (a > b) - (a < b);
}

static OpList candidates_of(Builder *b, const Type *type) {
  Candidates candidates = {b, type};
  op_walk((Op *)lowered_module(b), collect_candidate, &candidates);
  if (candidates.functions.count)
    qsort(candidates.functions.items, candidates.functions.count, sizeof(Op *), compare_places);
  return candidates.functions;
}

// ---- Calls

static void check_is_function(Builder *b, Value *condition) {
  build_check(b, condition, FAULT_NULL_POINTER, "the callee is no function", NO_VALUES);
}

static ValueList call_among(Builder *b, OpList functions, Value *callee, ValueList arguments) {
  if (functions.count == 1) {
    // The dispatcher is shared, so no one call may be blamed for what happens inside it.
    const Op *function = functions.items[0];
    b->location = function->location;
    return call_function(b, function, arguments);
  }
  int half = functions.count / 2;
  Value *is_below = build_compare(b, ULT, callee, function_number(b, functions.items[half]));
  Op *choice = open_if(b, is_below);
  open_else(b, choice, call_among(b, SLICE(functions, 0, half), callee, arguments));
  OpList rest = SLICE(functions, half, functions.count - half);
  return close_if(b, choice, call_among(b, rest, callee, arguments));
}

static ValueList build_dispatcher(Builder *b, ValueList arguments, const void *function_type) {
  const Type *type = function_type;
  OpList functions = candidates_of(b, type);
  if (functions.count)
    return call_among(b, functions, arguments.items[0], SLICE(arguments, 1, arguments.count - 1));

  ValueList results = {0}; // never returned: the only value of this type is zero
  for (int i = 0; i < type->results.count; i++)
    PUSH_ALL(b->arena, &results, zero_parts(b, type->results.items[i]));
  return results;
}

static void lower_call_indirect(Builder *b, const Op *op) {
  const Type *type = op_operand(op, "callee")->type;
  ValueList arguments = parts_of_all(b, op->operands);
  TypeList results = part_types_of_all(b, type->results);
  check_is_function(b, build_compare_with(b, NE, arguments.items[0], 0));

  const char *dispatcher = arena_format(b->arena, "memrun.dispatch %s", type->spelling);
  define_helper(b, dispatcher, types_of(b->context, arguments), build_dispatcher, type);
  bind_all(b, op->results, build_call(b, dispatcher, arguments, results));
}

static void lower_constant(Builder *b, const Op *op) {
  bind_result(b, op, function_number(b, referenced_symbol(b, op, "value")));
}

// ---- Addresses

// Whether C passes these as the lowered function takes them: each as one part, in its own register.
static bool are_c_scalars(TypeList types) {
  for (int i = 0; i < types.count; i++) {
    const Type *type = types.items[i];
    if (type->kind != TYPE_INDEX && type->kind != TYPE_POINTER &&
        !(type->kind == TYPE_INTEGER && type->width <= 64) &&
        !(type->kind == TYPE_FLOAT && type->width >= 32))
      return false;
  }
  return true;
}

static ValueList build_address_finder(Builder *b, ValueList arguments, const void *function_type) {
  OpList functions = candidates_of(b, function_type);
  Value *address = build_zero(b, b->pointer);
  for (int i = 0; i < functions.count; i++) {
    const Op *function = functions.items[i];
    Value *own = op_body(function, 0) ? build_address(b, require_symbol(b, function))
                                      : lower_import(b, symbol_name(function));
    Value *matches = build_compare(b, EQ, arguments.items[0], function_number(b, function));
    address = build_select(b, matches, own, address);
  }
  ValueList results = {0};
  PUSH(b->arena, &results, address);
  return results;
}

Value *function_value_address(Builder *b, const Type *type, Value *function) {
  if (!are_c_scalars(type->members) || !are_c_scalars(type->results) || type->results.count > 1)
    lower_unsupported(b,
                      "C cannot call back a '%s'; have it take integers, f32, f64 or pointers, and "
                      "return at most one",
                      type->spelling);
  const char *finder = arena_format(b->arena, "memrun.address %s", type->spelling);
  define_helper(b, finder, TYPES(b->i64), build_address_finder, type);
  return build_call(b, finder, VALUES(function), TYPES(b->pointer)).items[0];
}

const OpInfo func_value_rows[] = {
    OP(func, constant, "value:#flat_symbol -> result:any", "attr-dict $value `:` type($result)",
       .traits = PURE | CONSTANT_LIKE, .verify_symbols = verify_constant, .lower = lower_constant),
    OP(func, call_indirect,
       "callee:function, callee_operands:any*, arg_attrs:#dictionary_array?, res_attrs:#dictionary_array? "
       "-> results:any*",
       "$callee `(` $callee_operands `)` attr-dict `:` "
       "custom<CalleeType>(type($callee), type($callee_operands), type($results))",
       .verify = verify_call_indirect, .lower = lower_call_indirect),
    {0},
};
