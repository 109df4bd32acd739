// The custom<...> directives that any dialect's formats may use; see syntax/directive.h.
#include "ir/spelling.h"
#include "syntax/directive.h"
#include "syntax/format.h"

#include <inttypes.h>

static const char *bracket(const DirectiveArgument *arguments, int side) {
  static const char *const brackets[2][2] = {{"[", "]"}, {"(", ")"}};
  return brackets[arguments[2].literal && arguments[2].literal[0] == '('][side];
}

static void parse_index_list(Parser *parser, DirectiveArgument *arguments) {
  IntegerList integers = {0};
  expect_token(parser, bracket(arguments, 0));
  for (int i = 0; list_continues(parser, i, bracket(arguments, 1)); i++) {
    bool is_value = next_starts(parser, NEXT_VALUE);
    if (is_value)
      PUSH(parser_scratch(parser), &arguments[0].uses, parse_use(parser));
    PUSH(parser_scratch(parser), &integers, is_value ? DYNAMIC : parse_integer(parser));
  }
  arguments[1].attribute = attribute_dense_array(parser_context(parser), 64, integers);
}

static void print_index_list(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  IntegerList integers = attribute_integers(printer_context(printer), arguments[1].attribute);
  print(printer, "%s", bracket(arguments, 0));
  for (int i = 0, next = 0; i < integers.count; i++) {
    print(printer, "%s", i ? ", " : "");
    if (integers.items[i] == DYNAMIC && next < arguments[0].values.count)
      print_value(printer, arguments[0].values.items[next++]);
    else
      print(printer, "%" PRId64, integers.items[i]);
  }
  print(printer, "%s", bracket(arguments, 1));
}

static void parse_own_name(Parser *parser, DirectiveArgument *arguments) {
  arguments[0].attribute = attribute_string(parser_context(parser), parse_symbol_name(parser));
}

static void print_own_name(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print(printer, "@");
  spell_name(printer_text(printer), arguments[0].attribute->data);
}

const Directive common_directives[] = {
    {"DynamicIndexList", parse_index_list, print_index_list},
    {"SymbolName", parse_own_name, print_own_name},
    {0},
};
