// The custom<...> directives that any dialect's formats may use; see syntax/directive.h.
#include "ir/spelling.h"
#include "syntax/directive.h"
#include "syntax/format.h"

#include <inttypes.h>

const Attribute *parse_mixed_list(Parser *parser, const char *opener, const char *closer,
                                  UseList *uses) {
  IntegerList integers = {0};
  expect_token(parser, opener);
  for (int i = 0; list_continues(parser, i, closer); i++) {
    bool is_value = next_starts(parser, NEXT_VALUE);
    if (is_value)
      PUSH(parser_scratch(parser), uses, parse_use(parser));
    PUSH(parser_scratch(parser), &integers, is_value ? DYNAMIC : parse_integer(parser));
  }
  return attribute_dense_array(parser_context(parser), 64, integers);
}

void print_mixed_list(Printer *printer, const Attribute *list, ValueList values) {
  IntegerList integers = attribute_integers(printer_context(printer), list);
  for (int i = 0, next = 0; i < integers.count; i++) {
    print(printer, "%s", i ? ", " : "");
    if (integers.items[i] == DYNAMIC && next < values.count)
      print_value(printer, values.items[next++]);
    else
      print(printer, "%" PRId64, integers.items[i]);
  }
}

static const char *bracket(const DirectiveArgument *arguments, int side) {
  static const char *const brackets[2][2] = {{"[", "]"}, {"(", ")"}};
  return brackets[arguments[2].literal && arguments[2].literal[0] == '('][side];
}

static void parse_index_list(Parser *parser, DirectiveArgument *arguments) {
  arguments[1].attribute =
      parse_mixed_list(parser, bracket(arguments, 0), bracket(arguments, 1), &arguments[0].uses);
}

static void print_index_list(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print(printer, "%s", bracket(arguments, 0));
  print_mixed_list(printer, arguments[1].attribute, arguments[0].values);
  print(printer, "%s", bracket(arguments, 1));
}

static void parse_name_directive(Parser *parser, DirectiveArgument *arguments) {
  arguments[0].attribute = attribute_string(parser_context(parser), parse_symbol_name(parser));
}

static void print_name_directive(Printer *printer, const Op *op,
                                 const DirectiveArgument *arguments) {
  (void)op;
  print(printer, "@");
  spell_name(printer_text(printer), arguments[0].attribute->data);
}

const Directive common_directives[] = {
    {"DynamicIndexList", parse_index_list, print_index_list},
    {"SymbolName", parse_name_directive, print_name_directive},
    {0},
};
