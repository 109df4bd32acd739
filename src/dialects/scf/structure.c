// The pieces of syntax, the rules and the lowerings that structured ops share: values that a loop
// carries, and a choice between two regions.
#include "dialects/scf/structure.h"

#include "ir/rules.h"

// ---- Results and regions

bool verify_region_arguments(Context *context, const Op *op, int region, int index_count,
                             const Type *index_type, ValueList others) {
  TypeList expected = {0};
  for (int i = 0; i < index_count; i++)
    PUSH(&context->arena, &expected, index_type);
  PUSH_ALL(&context->arena, &expected, types_of(context, others));
  return verify_types(context, op, "region argument", op_body(op, region)->arguments, expected);
}

bool verify_yield(Context *context, const Op *op, const Op *terminator) {
  if (verify_types(context, terminator, "yielded value", terminator->operands,
                   types_of(context, op->results)))
    return true;
  return diag_note(&context->diag, op->location, "to match the results of this '%s'",
                   op->info->name);
}

// ---- Loops

ArgumentList parse_induction_variables(Parser *parser) {
  ArgumentList variables = {0};
  expect_token(parser, "(");
  while (list_continues(parser, variables.count, ")")) {
    Argument variable = parse_argument(parser, false);
    variable.type = type_index(parser_context(parser));
    PUSH(parser_scratch(parser), &variables, variable);
  }
  return variables;
}

void print_value_group(Printer *printer, const char *keyword, ValueList values) {
  print(printer, "%s%s (", *keyword ? " " : "", keyword);
  print_values(printer, values);
  print(printer, ")");
}

void parse_carried(Parser *parser, OpState *state, const char *keyword, const char *field,
                   ArgumentList *arguments) {
  if (!accept_token(parser, keyword))
    return;
  ArgumentList carried = {0};
  UseList initial = {0};
  parse_assignments(parser, &carried, &initial);
  expect_token(parser, "->");
  Location location = parser_location(parser);
  TypeList types = parse_result_types(parser);
  if (types.count != carried.count)
    parser_fail(parser, location, "expected %d result types, one for each of '%s', found %d",
                carried.count, keyword, types.count);

  add_operands(state, field, initial, types);
  add_results(state, types);
  for (int i = 0; i < carried.count; i++) {
    carried.items[i].type = types.items[i];
    PUSH(parser_scratch(parser), arguments, carried.items[i]);
  }
}

void print_carried(Printer *printer, const Op *op, const char *keyword, const char *field) {
  ValueList initial = op_operands(op, field), arguments = op_body(op, 0)->arguments;
  if (initial.count == 0)
    return;
  print(printer, " %s", keyword);
  print_assignments(printer, SLICE(arguments, arguments.count - initial.count, initial.count),
                    initial);
  print_optional_results(printer, op);
}

bool verify_sequential_loop(Context *context, const Op *op, const Type *index_type,
                            const char *field) {
  ValueList initial = op_operands(op, field);
  return verify_types(context, op, "result", op->results, types_of(context, initial)) &&
         verify_region_arguments(context, op, 0, 1, index_type, initial) &&
         verify_yield(context, op, op_body(op, 0)->last);
}

void lower_sequential_loop(Builder *b, const Op *op, Interval interval, const char *field) {
  Nest nest = open_nest(b, LIST_OF(IntervalList, Interval, interval),
                        parts_of_all(b, op_operands(op, field)));
  ValueList arguments = nest.indices;
  PUSH_ALL(b->arena, &arguments, nest.carried);
  bind_all(b, op->results, close_nest(b, &nest, lower_region(b, op->regions.items[0], arguments)));
}

// ---- Two branches

void parse_branches(Parser *parser, OpState *state) {
  parse_optional_results(parser, state);
  parse_region(parser, state, (ArgumentList){0});
  if (accept_token(parser, "else"))
    parse_region(parser, state, (ArgumentList){0});
  else
    op_add_region(parser_context(parser), state_op(state));
  parse_attribute_dictionary(parser, state);
}

void print_branches(Printer *printer, const Op *op, const char *elided) {
  print_optional_results(printer, op);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  if (op_body(op, 1)) {
    print(printer, " else ");
    print_region(printer, op->regions.items[1], true);
  }
  print_attribute_dictionary(printer, op, elided);
}

bool verify_each_branch(Context *context, const Op *op) {
  for (int i = 0; i < op->regions.count; i++)
    if (op_body(op, i) && !(verify_region_arguments(context, op, i, 0, NULL, NO_VALUES) &&
                            verify_yield(context, op, op_body(op, i)->last)))
      return false;
  return true;
}

bool verify_branches(Context *context, const Op *op) {
  if (op->results.count > 0 && !op_body(op, 1))
    return op_error(context, op, "'%s' has results, so it needs an 'else' region", op->info->name);
  return verify_each_branch(context, op);
}

// Both branches are lowered whatever the condition, so that whether a program is supported does not
// depend on what happens to fold.
void lower_branches(Builder *b, const Op *op, Value *condition) {
  Op *conditional = open_if(b, condition);
  ValueList yielded = lower_region(b, op->regions.items[0], NO_VALUES);
  if (op_body(op, 1)) {
    open_else(b, conditional, yielded);
    yielded = lower_region(b, op->regions.items[1], NO_VALUES);
  }
  bind_all(b, op->results, close_if(b, conditional, yielded));
}
