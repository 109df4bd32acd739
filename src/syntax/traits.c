#include "syntax/traits.h"

#include <string.h>

static const Attribute *iterator_type(Context *context, const Attribute *written,
                                      const EnumInfo *iterators) {
  const EnumCase *choice =
      written->kind == ATTRIBUTE_STRING ? enum_case_named(iterators, written->data) : NULL;
  return choice ? attribute_enum(context, iterators, choice->value) : written;
}

void parse_traits(Parser *parser, OpState *state, const EnumInfo *iterators) {
  Context *context = parser_context(parser);
  Location location = parser_location(parser);
  const Attribute *dictionary = parse_attribute(parser);
  if (dictionary->kind != ATTRIBUTE_DICTIONARY)
    parser_fail(parser, location, "expected a dictionary of attributes");
  for (int i = 0; i < dictionary->entries.count; i++)
    add_attribute(state, dictionary->entries.items[i].name, dictionary->entries.items[i].value);

  const Attribute *written = op_attribute(state_op(state), "iterator_types");
  if (!written || written->kind != ATTRIBUTE_ARRAY)
    return;
  AttributeList types = {0};
  for (int i = 0; i < written->items.count; i++)
    PUSH(parser_scratch(parser), &types,
         iterator_type(context, written->items.items[i], iterators));
  op_set_attribute(context, state_op(state), "iterator_types", attribute_array(context, types));
}

void print_traits(Printer *printer, const Op *op, const EnumInfo *iterators) {
  print(printer, "indexing_maps = ");
  print_attribute(printer, op_attribute(op, "indexing_maps"));
  print(printer, ", iterator_types = [");
  AttributeList types = op_attribute(op, "iterator_types")->items;
  for (int i = 0; i < types.count; i++) {
    print(printer, i > 0 ? ", \"" : "\"");
    print_enum(printer, iterators, attribute_integer(types.items[i]));
    print(printer, "\"");
  }
  print(printer, "]");
}

bool is_iterator_array(const Attribute *attribute, const EnumInfo *iterators) {
  bool valid = attribute->kind == ATTRIBUTE_ARRAY;
  for (int i = 0; valid && i < attribute->items.count; i++)
    valid = attribute->items.items[i]->enumeration == iterators;
  return valid;
}
