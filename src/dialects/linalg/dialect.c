// The linalg dialect: whole-array operations. This file has the words that its rows add.
#include "dialects/linalg/payload.h"
#include "syntax/traits.h"

const EnumInfo linalg_iterator_types = {
    "linalg.iterator_type", .cases = (const EnumCase[]){{"parallel", 0}, {"reduction", 1}, {0}}};

static const EnumInfo winograd_variants = {
    .width = 32, .cases = (const EnumCase[]){{"F_2_3", 0}, {"F_4_3", 1}, {"F_2_5", 2}, {0}}};

static bool is_iterator_types(const Attribute *types) {
  return is_iterator_array(types, &linalg_iterator_types);
}

static const AttributeSort sorts[] = {
    {"elementwise_kind", "an elementwise function", .enumeration = &linalg_functions},
    {"iterator_type", "an iterator type", .enumeration = &linalg_iterator_types},
    {"iterator_types", "an array of \"parallel\" and \"reduction\"", is_iterator_types},
    {"type_fn", "a signed or an unsigned cast", .enumeration = &linalg_casts},
    {"winograd_variant", "F_2_3, F_4_3 or F_2_5", .enumeration = &winograd_variants},
    {0},
};

// custom<Destination>(type($dest), type($result)): only a tensor is also a result.
static void parse_destination(Parser *parser, DirectiveArgument *arguments) {
  PUSH(parser_scratch(parser), &arguments[0].types, parse_type(parser));
  if (arguments[0].types.items[0]->kind == TYPE_TENSOR)
    arguments[1].types = arguments[0].types;
}

static void print_destination(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print_types(printer, arguments[0].types);
}

const Dialect linalg_dialect = {
    .name = "linalg",
    .tables = (const OpInfo *const[]){linalg_generic_rows, linalg_named_rows, linalg_dimension_rows,
                                      linalg_softmax_rows, linalg_packing_rows,
                                      linalg_winograd_rows, NULL},
    .sorts = sorts,
    .directives = (const Directive[]){{"Destination", parse_destination, print_destination}, {0}},
};
