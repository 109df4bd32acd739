// llvm.call: of a definition, of a foreign function, or through a pointer.
//
// A pointer to one of the program's functions is one that C can call, so it is dear to go through.
// An indirect call therefore looks for it first among the functions of that type whose address is
// taken, and calls the match directly.
#include "dialects/llvm/llvm.h"

#include "dialects/func/foreign.h"
#include "ir/rules.h"
#include "ir/symbols.h"
#include "syntax/function.h"

// ---- Syntax: `@callee(%a) vararg(type) [bundles] {attributes} : (i32 {attributes}) -> i64`

static const Qualifier qualifiers[] = {
    {"CConv", &llvm_conventions}, {"TailCallKind", &llvm_tail_calls}, {0}};

// `(type {attributes}, ...)`. The attributes, if there are any, go in an array of this name.
static TypeList parse_attributed_types(Parser *parser, OpState *state, const char *name) {
  Context *context = parser_context(parser);
  const Attribute *none = attribute_intern(context, (Attribute){.kind = ATTRIBUTE_DICTIONARY});
  TypeList types = {0};
  AttributeList dictionaries = {0};
  bool has_any = false;
  expect_token(parser, "(");
  while (list_continues(parser, types.count, ")")) {
    PUSH(parser_scratch(parser), &types, parse_type(parser));
    has_any |= next_is(parser, "{");
    PUSH(parser_scratch(parser), &dictionaries,
         next_is(parser, "{") ? parse_attribute(parser) : none);
  }
  if (has_any)
    add_attribute(state, name, attribute_array(context, dictionaries));
  return types;
}

static void print_attributed_types(Printer *printer, ValueList values, const Attribute *array) {
  print(printer, "(");
  for (int i = 0; i < values.count; i++) {
    print(printer, "%s%s", i ? ", " : "", values.items[i]->type->spelling);
    if (array && i < array->items.count && array->items.items[i]->entries.count) {
      print(printer, " ");
      print_attribute(printer, array->items.items[i]);
    }
  }
  print(printer, ")");
}

static void parse_call(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  parse_qualifiers(parser, state, qualifiers);
  bool is_indirect = next_starts(parser, NEXT_VALUE);
  Use pointer = is_indirect ? parse_use(parser) : (Use){0};
  if (!is_indirect)
    add_attribute(state, "callee", attribute_symbol(context, parse_symbol_name(parser)));
  UseList arguments = parse_uses_between(parser, "(", ")");
  if (accept_token(parser, "vararg")) {
    expect_token(parser, "(");
    add_attribute(state, "var_callee_type", attribute_type(context, parse_type(parser)));
    expect_token(parser, ")");
  }
  parse_bundles(parser, state);
  parse_attribute_dictionary(parser, state);

  expect_token(parser, ":");
  if (is_indirect) {
    add_operand(state, "callee_operands", pointer, parse_type(parser));
    expect_token(parser, ",");
  }
  add_operands(state, "callee_operands", arguments,
               parse_attributed_types(parser, state, "arg_attrs"));
  expect_token(parser, "->");
  add_results(state, next_is(parser, "(") ? parse_attributed_types(parser, state, "res_attrs")
                                          : parse_result_types(parser));
}

static ValueList arguments_of(const Op *op) {
  ValueList operands = op_operands(op, "callee_operands");
  return op_attribute(op, "callee") ? operands : SLICE(operands, 1, operands.count - 1);
}

static void print_call(Printer *printer, const Op *op) {
  const Attribute *callee = op_attribute(op, "callee"),
                  *variadic = op_attribute(op, "var_callee_type");
  print_qualifiers(printer, op, qualifiers);
  print(printer, " ");
  if (callee)
    print_attribute(printer, callee);
  else
    print_value(printer, op->operands.items[0]);
  print(printer, "(");
  print_values(printer, arguments_of(op));
  print(printer, ")");
  if (variadic)
    print(printer, " vararg(%s)", variadic->type->spelling);
  print_bundles(printer, op);
  print_attribute_dictionary(
      printer, op,
      "callee var_callee_type CConv TailCallKind op_bundle_sizes op_bundle_tags arg_attrs res_attrs");
  print(printer, " : ");
  if (!callee)
    print(printer, "%s, ", op->operands.items[0]->type->spelling);
  print_attributed_types(printer, arguments_of(op), op_attribute(op, "arg_attrs"));
  print(printer, " -> ");
  if (op->results.count && !op_attribute(op, "res_attrs"))
    print_value_types(printer, op->results);
  else
    print_attributed_types(printer, op->results, op_attribute(op, "res_attrs"));
}

// ---- Verifiers

// The arguments that a function of this type has names for.
static ValueList named_arguments(const Op *op, const Type *type) {
  ValueList all = arguments_of(op);
  return type->variadic ? SLICE(all, 0, (int)min_i64(all.count, type->members.count)) : all;
}

static bool verify_against(Context *context, const Op *op, const Type *type) {
  return verify_types(context, op, "argument", named_arguments(op, type), type->members) &&
         verify_types(context, op, "result", op->results, type->results);
}

static bool verify_call(Context *context, const Op *op) {
  ValueList operands = op_operands(op, "callee_operands");
  if (!op_attribute(op, "callee") &&
      !(operands.count && llvm_type_is(operands.items[0]->type, "llvm.ptr")))
    return op_error(context, op, "expected a function's name, or an !llvm.ptr, to call");
  const Attribute *variadic = op_attribute(op, "var_callee_type");
  if (variadic && !variadic->type->variadic)
    return op_error(context, op, "expected a variadic !llvm.func in 'vararg', found '%s'",
                    variadic->type->spelling);
  return verify_bundles(context, op) && (!variadic || verify_against(context, op, variadic->type));
}

static bool is_function(const Op *symbol) {
  return op_is(symbol, "llvm.func") || op_is(symbol, "func.func");
}

static bool verify_callee(Context *context, const Op *op) {
  const Attribute *name = op_attribute(op, "callee");
  if (!name)
    return true;
  const Op *callee =
      verify_reference(context, op, name, "llvm.func|func.func|llvm.mlir.alias|llvm.mlir.ifunc");
  if (!callee || !is_function(callee))
    return callee != NULL;

  const Type *type = function_type(callee);
  if (op_is(callee, "func.func") && !op_body(callee, 0))
    op_error(context, op,
             "expected a foreign callee to be an 'llvm.func'; use 'func.call' for this one");
  else if (type->variadic && !op_attribute(op, "var_callee_type"))
    op_error(context, op, "a call of a variadic function needs 'vararg(%s)'", type->spelling);
  else if (verify_against(context, op, type))
    return true;
  return note_declaration(context, callee);
}

// ---- Lowering

// The type of what a pointer argument points to, if the callee is to get a copy of that; or NULL.
static const Type *passed_by_value(const Attribute *attributes, int argument) {
  if (!attributes || argument >= attributes->items.count)
    return NULL;
  const Attribute *type = attribute_find(attributes->items.items[argument]->entries, "llvm.byval");
  return type && type->kind == ATTRIBUTE_TYPE ? type->type : NULL;
}

static Value *copy_argument(Builder *b, const Type *type, Value *original) {
  int64_t bytes = size_in_memory(b, type);
  if (bytes > MAX_LOCAL_BYTES)
    lower_unsupported(b, "an 'llvm.byval' argument of more than %d bytes", MAX_LOCAL_BYTES);
  Value *copy = build_local(b, max_i64(bytes, 1));
  move_bytes(b, copy, original, build_index(b, bytes));
  return copy;
}

// A variadic definition cannot read its other arguments, so they are left out.
static ValueList call_definition(Builder *b, const Op *function, ValueList parts) {
  const Type *type = function_type(function);
  ValueList passed = {0};
  for (int i = 0; i < type->members.count; i++) {
    const Type *input = type->members.items[i];
    const Type *copied = passed_by_value(op_attribute(function, "arg_attrs"), i);
    ValueList argument = SLICE(parts, passed.count, part_types(b, input).count);
    if (copied && input->kind == TYPE_POINTER)
      PUSH(b->arena, &passed, copy_argument(b, copied, argument.items[0]));
    else
      PUSH_ALL(b->arena, &passed, argument);
  }
  return build_call(b, require_symbol(b, function), passed, part_types_of_all(b, type->results));
}

static ValueList call_foreign(Builder *b, const Op *op, const Type *type, Value *address,
                              const Attribute *attributes) {
  ForeignCall call = {
      .address = address,
      .inputs = types_of(b->context, arguments_of(op)),
      .results = type->results,
      .argument_attributes = attributes,
      .variadic = type->variadic,
      .fixed = type->members.count,
  };
  return lower_foreign_call(b, &call, parts_of_all(b, arguments_of(op)));
}

static bool has_copied_argument(const Attribute *attributes) {
  for (int i = 0; attributes && i < attributes->items.count; i++)
    if (passed_by_value(attributes, i))
      return true;
  return false;
}

static bool has_vector(Builder *b, TypeList types) {
  TypeList parts = part_types_of_all(b, types);
  for (int i = 0; i < parts.count; i++)
    if (core_lanes(parts.items[i]))
      return true;
  return false;
}

static bool c_can_call(Builder *b, const Type *type, const Attribute *attributes) {
  return !has_vector(b, type->members) && !has_vector(b, type->results) &&
         !has_copied_argument(attributes);
}

static void check_callable(Builder *b, Value *condition) {
  build_check(b, condition, FAULT_ASSERT,
              "a vector or an 'llvm.byval' argument cannot pass to or from C", NO_VALUES);
}

static ValueList build_refusal(Builder *b, ValueList arguments, const void *function) {
  b->location = ((const Op *)function)->location;
  check_callable(b, build_bool(b, false));
  return arguments;
}

// A function that C cannot call still needs an address of its own for indirect calls to know it by.
Value *llvm_function_address(Builder *b, const Op *function) {
  if (c_can_call(b, function_type(function), op_attribute(function, "arg_attrs")))
    return build_address(b, require_symbol(b, function));
  const char *name = arena_format(b->arena, "memrun.refuse %s", lowered_name(b->context, function));
  define_helper(b, name, (TypeList){0}, build_refusal, function);
  return build_address(b, name);
}

static ValueList call_directly(Builder *b, const Op *op, const Op *callee) {
  if (op_body(callee, 0))
    return call_definition(b, callee, parts_of_all(b, arguments_of(op)));
  if (is_hosted(b, symbol_name(callee)))
    return lower_hosted_call(b, symbol_name(callee), parts_of_all(b, arguments_of(op)),
                             function_type(callee)->results);
  const Attribute *attributes = op_attribute(callee, "arg_attrs");
  if (has_copied_argument(attributes))
    lower_unsupported(b, "an 'llvm.byval' argument of a foreign function; pass its address");
  return call_foreign(b, op, function_type(callee), llvm_symbol_address(b, callee), attributes);
}

// ---- Indirect calls. A dispatcher takes the pointer and the arguments. It returns whether the
// pointer was to one of the program's functions, and that function's results.

typedef struct {
  Builder *b;
  const Type *type;
  ValueList arguments;
  Map seen;
} Dispatch;

static void exit_dispatcher(Builder *b, bool found, ValueList results) {
  ValueList values = {0};
  PUSH(b->arena, &values, build_bool(b, found));
  PUSH_ALL(b->arena, &values, results);
  build_exit(b, values);
}

static bool add_candidate(Op *op, void *state) {
  Dispatch *dispatch = state;
  Builder *b = dispatch->b;
  if (!op_is(op, "llvm.mlir.addressof"))
    return true;
  const Op *function = symbol_resolve(b->context, op, op_attribute(op, "global_name"));
  if (!op_is(function, "llvm.func") || function_type(function) != dispatch->type ||
      !op_body(function, 0) || map_get(&dispatch->seen, function))
    return true;
  map_put(b->arena, &dispatch->seen, function, function);

  b->location = function->location; // the dispatcher is shared, so it is no one call's
  ValueList arguments = dispatch->arguments;
  Block *found = add_block(b, (TypeList){0}), *next = add_block(b, (TypeList){0});
  build_branch_if(b, build_compare(b, EQ, arguments.items[0], llvm_symbol_address(b, function)),
                  found, next);
  enter_block(b, found);
  exit_dispatcher(b, true, call_definition(b, function, SLICE(arguments, 1, arguments.count - 1)));
  enter_block(b, next);
  return true;
}

static TypeList dispatcher_results(Builder *b, const Type *type) {
  TypeList results = {0};
  PUSH(b->arena, &results, b->i1);
  PUSH_ALL(b->arena, &results, part_types_of_all(b, type->results));
  return results;
}

static ValueList build_dispatcher(Builder *b, ValueList arguments, const void *state) {
  const Type *type = state;
  Dispatch dispatch = {b, type, arguments};
  Op *region = open_region(b);
  op_walk((Op *)lowered_module(b), add_candidate, &dispatch);
  exit_dispatcher(b, false,
                  type->results.count ? zero_parts(b, type->results.items[0]) : NO_VALUES);
  return close_region(b, region, dispatcher_results(b, type));
}

static const Type *called_type(Context *context, const Op *op) {
  const Attribute *variadic = op_attribute(op, "var_callee_type");
  if (variadic)
    return variadic->type;
  return llvm_function(context, types_of(context, arguments_of(op)), types_of(context, op->results),
                       false);
}

static ValueList call_through(Builder *b, const Op *op, Value *pointer) {
  const Type *type = called_type(b->context, op);
  build_check(b, build_compare(b, NE, pointer, build_zero(b, b->pointer)), FAULT_NULL_POINTER,
              "the callee is no function", NO_VALUES);
  ValueList arguments = VALUES(pointer);
  PUSH_ALL(b->arena, &arguments, parts_of_all(b, named_arguments(op, type)));
  const char *dispatcher = arena_format(b->arena, "memrun.dispatch %s", type->spelling);
  define_helper(b, dispatcher, types_of(b->context, arguments), build_dispatcher, type);
  ValueList answer = build_call(b, dispatcher, arguments, dispatcher_results(b, type));
  ValueList results = SLICE(answer, 1, answer.count - 1);

  const Attribute *attributes = op_attribute(op, "arg_attrs");
  if (!c_can_call(b, type, attributes)) {
    check_callable(b, answer.items[0]);
    return results;
  }
  Op *choice = open_if(b, answer.items[0]);
  open_else(b, choice, results);
  return close_if(b, choice, call_foreign(b, op, type, pointer, attributes));
}

static void lower_call(Builder *b, const Op *op) {
  const Op *callee = op_attribute(op, "callee") ? referenced_symbol(b, op, "callee") : NULL;
  if (is_function(callee)) {
    bind_all(b, op->results, call_directly(b, op, callee));
    return;
  }
  Value *pointer = callee ? llvm_symbol_address(b, callee) : value_of(b, op->operands.items[0]);
  bind_all(b, op->results, call_through(b, op, pointer));
}

const OpInfo llvm_call_rows[] = {
    OP(llvm, call,
       "var_callee_type:#type?, callee:#flat_symbol?, callee_operands:value*, " FASTMATH
       ", CConv:#cconv?, TailCallKind:#tail_call?, " BUNDLES
       ", arg_attrs:#dictionary_array?, res_attrs:#dictionary_array?, " ALIASING
       " -> result:value?",
       NULL, .parse = parse_call, .print = print_call, .verify = verify_call,
       .verify_symbols = verify_callee, .lower = lower_call),
    {0},
};
