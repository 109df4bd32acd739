// The syntax of the core ops that a format cannot describe.
#include "core/hooks.h"

// core.for independent %i = %lower to %upper carrying (%sum = %zero) : f32 { ... }
void core_parse_for(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  const Type *i64 = type_integer(context, 64);
  if (accept_token(parser, "independent"))
    add_attribute(state, "independent", attribute_unit(context));
  ArgumentList arguments = {0}, carried = {0};
  PUSH(parser_scratch(parser), &arguments, (Argument){parse_use(parser), i64});
  expect_token(parser, "=");
  add_operand(state, "lower", parse_use(parser), i64);
  expect_token(parser, "to");
  add_operand(state, "upper", parse_use(parser), i64);
  if (accept_token(parser, "carrying")) {
    UseList initial = {0};
    parse_assignments(parser, &carried, &initial);
    expect_token(parser, ":");
    Location location = parser_location(parser);
    TypeList types = parse_types(parser);
    if (types.count != carried.count)
      parser_fail(parser, location, "expected %d types, found %d", carried.count, types.count);
    add_operands(state, "initial", initial, types);
    add_results(state, types);
    for (int i = 0; i < carried.count; i++)
      PUSH(parser_scratch(parser), &arguments, (Argument){carried.items[i].name, types.items[i]});
  }
  parse_region(parser, state, arguments);
}

void core_print_for(Printer *printer, const Op *op) {
  print(printer, op_attribute(op, "independent") ? " independent " : " ");
  print_value(printer, loop_index(op));
  print(printer, " = ");
  print_value(printer, core_operand(op, 0));
  print(printer, " to ");
  print_value(printer, core_operand(op, 1));
  if (op->results.count) {
    print(printer, " carrying ");
    print_assignments(printer, loop_carried(op), loop_initial(op));
    print(printer, " : ");
    print_value_types(printer, op->results);
  }
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
}

// [%i * %row_bytes + %j * %element_bytes]
void core_parse_subscripts(Parser *parser, DirectiveArgument *arguments) {
  expect_token(parser, "[");
  for (int i = 0; !accept_token(parser, "]"); i++) {
    if (i > 0)
      expect_token(parser, "+");
    PUSH(parser_scratch(parser), &arguments[0].uses, parse_use(parser));
    expect_token(parser, "*");
    PUSH(parser_scratch(parser), &arguments[0].uses, parse_use(parser));
  }
}

void core_print_subscripts(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print(printer, "[");
  for (int i = 0; i < arguments[0].values.count; i++) {
    print(printer, "%s", i == 0 ? "" : i % 2 ? " * " : " + ");
    print_value(printer, arguments[0].values.items[i]);
  }
  print(printer, "]");
}
