// The builtin dialect: modules, and the casts that a partial lowering leaves behind.
#include "dialects/builtin/builtin.h"

#include "ir/symbols.h"
#include "syntax/parser.h"
#include "syntax/phrases.h"
#include "syntax/printer.h"

#include <string.h>

static void parse_module_op(Parser *parser, OpState *state) {
  if (next_starts(parser, NEXT_SYMBOL))
    parse_own_name(parser, state);
  parse_keyword_attribute_dictionary(parser, state);
  parse_region(parser, state, (ArgumentList){0});
}

static void print_module_op(Printer *printer, const Op *op) {
  if (symbol_name(op))
    print_own_name(printer, op);
  print_keyword_attribute_dictionary(printer, op, "sym_name");
  print(printer, " ");
  print_region(printer, op->regions.items[0], false);
}

static bool verify_module_op(Context *context, const Op *op) {
  if (op_body(op, 0)->arguments.count > 0)
    return op_error(context, op, "the block of a module cannot have arguments");
  for (int i = 0; i < op->attributes.count; i++) {
    const char *name = op->attributes.items[i].name;
    if (!strchr(name, '.') && strcmp(name, "sym_name") != 0 && strcmp(name, "sym_visibility") != 0)
      return op_error(context, op, "the attribute '%s' of a module needs a dialect's prefix", name);
  }
  return true;
}

static const OpInfo module_rows[] = {
    OP(builtin, module, "sym_name:#string?, sym_visibility:#string?, body:region", NULL,
       .traits = ISOLATED | SYMBOL_TABLE | GRAPH_REGIONS | NO_TERMINATOR | AFFINE_SCOPE,
       .default_dialect = "builtin", .parse = parse_module_op, .print = print_module_op,
       .verify = verify_module_op),
    {0},
};

const Dialect builtin_dialect = {
    .name = "builtin",
    .tables = (const OpInfo *const[]){module_rows, builtin_cast_rows, NULL},
};
