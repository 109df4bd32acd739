// The operand bundles of a call or an assumption. The operands of all bundles lie end to end, and
// `op_bundle_sizes` has each one's count.
#include "dialects/llvm/llvm.h"
#include "syntax/phrases.h"

void parse_bundles(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  IntegerList sizes = {0};
  AttributeList tags = {0};
  bool has_list = accept_token(parser, "[");
  while (has_list && list_continues(parser, tags.count, "]")) {
    PUSH(parser_scratch(parser), &tags, parse_attribute(parser));
    TypeList types = parse_typed_operands(parser, state, "op_bundle_operands");
    PUSH(parser_scratch(parser), &sizes, types.count);
  }
  add_attribute(state, "op_bundle_sizes", attribute_dense_array(context, 32, sizes));
  if (tags.count)
    add_attribute(state, "op_bundle_tags", attribute_array(context, tags));
}

void print_bundles(Printer *printer, const Op *op) {
  IntegerList sizes = op_attribute(op, "op_bundle_sizes")->integers;
  ValueList all = op_operands(op, "op_bundle_operands");
  for (int i = 0, start = 0; i < sizes.count; start += (int)sizes.items[i++]) {
    ValueList bundle = SLICE(all, start, (int)sizes.items[i]);
    print(printer, "%s", i ? ", " : " [");
    print_attribute(printer, op_attribute(op, "op_bundle_tags")->items.items[i]);
    print_typed_operands(printer, bundle);
    print(printer, "%s", i + 1 == sizes.count ? "]" : "");
  }
}

bool verify_bundles(Context *context, const Op *op) {
  IntegerList sizes = op_attribute(op, "op_bundle_sizes")->integers;
  const Attribute *tags = op_attribute(op, "op_bundle_tags");
  if (sizes.count != (tags ? tags->items.count : 0))
    return op_error(context, op, "expected a tag for each of the %d operand bundles", sizes.count);
  int64_t left = op_operands(op, "op_bundle_operands").count;
  for (int i = 0; i < sizes.count && left >= 0; i++)
    left = sizes.items[i] < 0 ? -1 : left - sizes.items[i];
  return !left || op_error(context, op, "'op_bundle_sizes' does not count the bundles' operands");
}
