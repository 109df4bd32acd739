#include "syntax/phrases.h"

#include "ir/spelling.h"
#include "ir/symbols.h"

void parse_own_name(Parser *parser, OpState *state) {
  add_attribute(state, "sym_name",
                attribute_string(parser_context(parser), parse_symbol_name(parser)));
}

void print_own_name(Printer *printer, const Op *op) {
  print(printer, " @");
  spell_name(printer_text(printer), symbol_name(op));
}

TypeList parse_typed_operands(Parser *parser, OpState *state, const char *field) {
  expect_token(parser, "(");
  Location location = parser_location(parser);
  UseList uses = parse_uses(parser);
  TypeList types = {0};
  if (uses.count > 0) {
    expect_token(parser, ":");
    types = parse_types(parser);
  }
  expect_token(parser, ")");
  if (types.count != uses.count)
    parser_fail(parser, location, "expected %d types, one for each value, found %d", uses.count,
                types.count);
  add_operands(state, field, uses, types);
  return types;
}

void print_typed_operands(Printer *printer, ValueList operands) {
  print(printer, "(");
  print_values(printer, operands);
  print(printer, "%s", operands.count ? " : " : "");
  print_value_types(printer, operands);
  print(printer, ")");
}

void parse_optional_results(Parser *parser, OpState *state) {
  if (accept_token(parser, "->"))
    add_results(state, parse_result_types(parser));
}

void print_optional_results(Printer *printer, const Op *op) {
  if (op->results.count == 0)
    return;
  print(printer, " -> (");
  print_value_types(printer, op->results);
  print(printer, ")");
}

void parse_constant_op(Parser *parser, OpState *state) {
  parse_attribute_dictionary(parser, state);
  Location location = parser_location(parser);
  const Attribute *value = parse_attribute(parser);
  if (!value->type)
    parser_fail(parser, location, "expected a value with a type, found '%s'",
                attribute_spelling(parser_context(parser), value));
  add_attribute(state, "value", value);
  add_results(state, TYPES(value->type));
}

void print_constant_op(Printer *printer, const Op *op) {
  print_attribute_dictionary(printer, op, "value");
  print(printer, " ");
  print_attribute(printer, op_attribute(op, "value"));
}
