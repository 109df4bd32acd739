// The sequential loops: scf.for, which counts, and scf.while, which tests.
#include "dialects/scf/structure.h"

#include "ir/rules.h"

// ---- scf.for [unsigned] %i = %lower to %upper step %step [iter_args(...) -> (...)] [: type] {...}

static void parse_for(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  if (accept_token(parser, "unsigned"))
    add_attribute(state, "unsignedCmp", attribute_unit(context));
  ArgumentList arguments = {0};
  PUSH(parser_scratch(parser), &arguments, parse_argument(parser, false));
  expect_token(parser, "=");
  Use lower = parse_use(parser);
  expect_token(parser, "to");
  Use upper = parse_use(parser);
  expect_token(parser, "step");
  Use step = parse_use(parser);
  parse_carried(parser, state, "iter_args", "initArgs", &arguments);

  const Type *type = accept_token(parser, ":") ? parse_type(parser) : type_index(context);
  add_operand(state, "lowerBound", lower, type);
  add_operand(state, "upperBound", upper, type);
  add_operand(state, "step", step, type);
  arguments.items[0].type = type;
  parse_region(parser, state, arguments);
  parse_attribute_dictionary(parser, state);
}

static void print_for(Printer *printer, const Op *op) {
  const Value *index = op_body(op, 0)->arguments.items[0];
  print(printer, op_attribute(op, "unsignedCmp") ? " unsigned " : " ");
  print_value(printer, index);
  print(printer, " = ");
  print_value(printer, op_operand(op, "lowerBound"));
  print(printer, " to ");
  print_value(printer, op_operand(op, "upperBound"));
  print(printer, " step ");
  print_value(printer, op_operand(op, "step"));
  print_carried(printer, op, "iter_args", "initArgs");
  if (index->type->kind != TYPE_INDEX)
    print(printer, " : %s", index->type->spelling);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "unsignedCmp");
}

static bool verify_for(Context *context, const Op *op) {
  return verify_sequential_loop(context, op, op_operand(op, "step")->type, "initArgs");
}

static void lower_for(Builder *b, const Op *op) {
  Interval interval = {operand_of(b, op, "lowerBound"), operand_of(b, op, "upperBound"),
                       operand_of(b, op, "step"), op_attribute(op, "unsignedCmp") != NULL};
  lower_sequential_loop(b, op, interval, "initArgs");
}

// ---- scf.while [(%a = %x)] : (types) -> (types) {...} do {...}

static void parse_while(Parser *parser, OpState *state) {
  ArgumentList arguments = {0};
  UseList initial = {0};
  if (next_is(parser, "("))
    parse_assignments(parser, &arguments, &initial);
  expect_token(parser, ":");
  Location location = parser_location(parser);
  const Type *type = parse_type(parser);
  if (type->kind != TYPE_FUNCTION || type->members.count != initial.count)
    parser_fail(parser, location, "expected a function type with %d inputs, found '%s'",
                initial.count, type->spelling);

  add_operands(state, "inits", initial, type->members);
  add_results(state, type->results);
  for (int i = 0; i < arguments.count; i++)
    arguments.items[i].type = type->members.items[i];
  parse_region(parser, state, arguments);
  expect_token(parser, "do");
  parse_region(parser, state, (ArgumentList){0});
  parse_keyword_attribute_dictionary(parser, state);
}

static void print_while(Printer *printer, const Op *op) {
  if (op->operands.count > 0) {
    print(printer, " ");
    print_assignments(printer, op_body(op, 0)->arguments, op->operands);
  }
  print(printer, " : (");
  print_value_types(printer, op->operands);
  print(printer, ") -> (");
  print_value_types(printer, op->results);
  print(printer, ") ");
  print_region(printer, op->regions.items[0], true);
  print(printer, " do ");
  print_region(printer, op->regions.items[1], false);
  print_keyword_attribute_dictionary(printer, op, "");
}

static bool verify_ending(Context *context, const Op *last, const char *region, const char *name) {
  return op_is(last, name) ||
         op_error(context, last, "the %s region of 'scf.while' must end with '%s', found '%s'",
                  region, name, last->info->name);
}

static bool verify_while(Context *context, const Op *op) {
  const Op *condition = op_body(op, 0)->last, *yield = op_body(op, 1)->last;
  return verify_ending(context, condition, "first", "scf.condition") &&
         verify_ending(context, yield, "second", "scf.yield") &&
         verify_region_arguments(context, op, 0, 0, NULL, op->operands) &&
         verify_types(context, condition, "forwarded value", op_operands(condition, "args"),
                      types_of(context, op->results)) &&
         verify_region_arguments(context, op, 1, 0, NULL, op->results) &&
         verify_types(context, yield, "yielded value", yield->operands,
                      types_of(context, op->operands));
}

static bool leaks_no_alloca(Op *op, void *builder) {
  return !(op->info->traits & ALLOCATES_ON_STACK) ||
         (op->results.count == 1 && is_only_borrowed(builder, op_result(op, 0)));
}

// The loop is no allocation scope. But if none of its allocas can be reached after its iteration,
// nobody can tell that it acts as one, and they need not pile up.
static void lower_while(Builder *b, const Op *op) {
  bool is_scope = op_walk((Op *)op, leaks_no_alloca, b);
  Loop loop = open_while(b, parts_of_all(b, op->operands));
  ValueList tested = lower_region_as(b, op->regions.items[0], loop.carried, is_scope);
  ValueList forwarded =
      open_while_body(b, loop, tested.items[0], SLICE(tested, 1, tested.count - 1));
  ValueList yielded = lower_region_as(b, op->regions.items[1], forwarded, is_scope);
  bind_all(b, op->results, close_while(b, loop, yielded));
}

const OpInfo scf_loop_rows[] = {
    OP(scf, for,
       "lowerBound:T, upperBound:T, step:T, initArgs:any*, unsignedCmp:#unit?, region:region "
       "-> results:any* where T:integer_or_index",
       NULL, .traits = ALLOCATION_SCOPE, .terminator = "scf.yield", .parse = parse_for,
       .print = print_for, .verify = verify_for, .lower = lower_for),
    OP(scf, while, "inits:any*, before:region, after:region -> results:any*", NULL,
       .parse = parse_while, .print = print_while, .verify = verify_while, .lower = lower_while),
    OP(scf, condition, "condition:i1, args:any*",
       "`(` $condition `)` attr-dict ($args^ `:` type($args))?", .traits = TERMINATOR,
       .parents = "scf.while"),
    OP(scf, yield, "values:any*", "attr-dict ($values^ `:` type($values))?", .traits = TERMINATOR,
       .parents = "scf.execute_region|scf.for|scf.if|scf.index_switch|scf.while"),
    {0},
};
