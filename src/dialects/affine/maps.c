// The ways in which ops write a map with its operands: `#map(%i)[%n]` and `[%i + symbol(%n)]`.
#include "dialects/affine/affine.h"

static UseList parse_inputs(Parser *parser, int *dimension_count) {
  UseList uses = parse_uses_between(parser, "(", ")");
  *dimension_count = uses.count;
  if (next_is(parser, "["))
    PUSH_ALL(parser_scratch(parser), &uses, parse_uses_between(parser, "[", "]"));
  return uses;
}

UseList parse_map_operands(Parser *parser, const AffineMap *map) {
  Location location = parser_location(parser);
  int dimensions;
  UseList uses = parse_inputs(parser, &dimensions);
  if (dimensions != map->dimension_count || uses.count != map_input_count(map))
    parser_fail(parser, location, "expected %d dimensions and %d symbols, found %d and %d",
                map->dimension_count, map->symbol_count, dimensions, uses.count - dimensions);
  return uses;
}

void print_map_operands(Printer *printer, const AffineMap *map, ValueList operands) {
  print(printer, "(");
  print_values(printer, SLICE(operands, 0, map->dimension_count));
  print(printer, ")");
  if (map->symbol_count == 0)
    return;
  print(printer, "[");
  print_values(printer, SLICE(operands, map->dimension_count, map->symbol_count));
  print(printer, "]");
}

bool verify_map_arity(Context *context, const Op *op, const AffineMap *map, ValueList operands) {
  return operands.count == map_input_count(map) ||
         op_error(context, op, "expected %d operands for %d dimensions and %d symbols, found %d",
                  map_input_count(map), map->dimension_count, map->symbol_count, operands.count);
}

// custom<MapOperands>(ref($map), $operands)
static void parse_operands_directive(Parser *parser, DirectiveArgument *arguments) {
  arguments[1].uses = parse_map_operands(parser, &arguments[0].attribute->map);
}

// custom<LooseMapOperands>(ref($map), $operands): as upstream does for affine.min and affine.max,
// this lets the brackets split the operands anywhere.
static void parse_loose_operands(Parser *parser, DirectiveArgument *arguments) {
  int dimensions;
  arguments[1].uses = parse_inputs(parser, &dimensions);
}

static void print_operands_directive(Printer *printer, const Op *op,
                                     const DirectiveArgument *arguments) {
  (void)op;
  print_map_operands(printer, &arguments[0].attribute->map, arguments[1].values);
}

// custom<AffineSubscripts>($map, $operands)
static void parse_subscripts(Parser *parser, DirectiveArgument *arguments) {
  arguments[0].attribute = attribute_map(parser_context(parser),
                                         parse_affine_uses(parser, "[", "]", &arguments[1].uses));
}

static void print_subscripts(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print(printer, "[");
  print_affine_uses(printer, &arguments[0].attribute->map, arguments[1].values);
  print(printer, "]");
}

// custom<Disjoint>($disjoint): the generic syntax may also give it as `true` or `false`.
static void parse_disjoint(Parser *parser, DirectiveArgument *arguments) {
  if (accept_token(parser, "disjoint"))
    arguments[0].attribute = attribute_unit(parser_context(parser));
}

static void print_disjoint(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  const Attribute *flag = arguments[0].attribute;
  if (flag && (flag->kind == ATTRIBUTE_UNIT || flag->bits))
    print(printer, "disjoint ");
}

const Directive affine_directives[] = {
    {"MapOperands", parse_operands_directive, print_operands_directive},
    {"LooseMapOperands", parse_loose_operands, print_operands_directive},
    {"AffineSubscripts", parse_subscripts, print_subscripts},
    {"Disjoint", parse_disjoint, print_disjoint},
    {0},
};
