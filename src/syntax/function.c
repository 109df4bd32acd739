#include "syntax/function.h"

#include "ir/rules.h"
#include "ir/schema.h"
#include "ir/symbols.h"
#include "syntax/phrases.h"

#include <string.h>

// ---- Parsing

// The dictionaries of the arguments, or of the results.
typedef struct {
  AttributeList items;
  bool any; // has an entry
} Dictionaries;

static void add_dictionary(Parser *parser, Dictionaries *all, const Attribute *dictionary) {
  if (!dictionary)
    dictionary = attribute_intern(parser_context(parser), (Attribute){ATTRIBUTE_DICTIONARY});
  all->any |= dictionary->entries.count > 0;
  PUSH(parser_scratch(parser), &all->items, dictionary);
}

static void set_dictionaries(Parser *parser, OpState *state, const char *name, Dictionaries all) {
  if (all.any)
    add_attribute(state, name, attribute_array(parser_context(parser), all.items));
}

static void parse_unnamed(Parser *parser, TypeList *types, Dictionaries *dictionaries) {
  PUSH(parser_scratch(parser), types, parse_type(parser));
  add_dictionary(parser, dictionaries, next_is(parser, "{") ? parse_attribute(parser) : NULL);
  skip_location(parser);
}

static void parse_inputs(Parser *parser, OpState *state, FunctionHead *head, bool allow_variadic) {
  Dictionaries dictionaries = {0};
  expect_token(parser, "(");
  bool named = next_starts(parser, NEXT_VALUE);
  for (int i = 0; list_continues(parser, i, ")"); i++) {
    if (head->variadic)
      parser_fail(parser, parser_location(parser), "no argument may follow '...'");
    if (allow_variadic && accept_token(parser, "...")) {
      head->variadic = true;
    } else if (named != next_starts(parser, NEXT_VALUE)) {
      parser_fail(parser, parser_location(parser), "either all arguments have names, or none");
    } else if (named) {
      Argument argument = parse_argument(parser, true);
      PUSH(parser_scratch(parser), &head->arguments, argument);
      PUSH(parser_scratch(parser), &head->inputs, argument.type);
      add_dictionary(parser, &dictionaries, argument.attributes);
    } else {
      parse_unnamed(parser, &head->inputs, &dictionaries);
    }
  }
  set_dictionaries(parser, state, "arg_attrs", dictionaries);
}

FunctionHead parse_function_head(Parser *parser, OpState *state, bool allow_variadic) {
  FunctionHead head = {0};
  parse_own_name(parser, state);
  parse_inputs(parser, state, &head, allow_variadic);
  if (!accept_token(parser, "->"))
    return head;
  if (!accept_token(parser, "(")) {
    head.results = parse_result_types(parser);
    return head;
  }
  Dictionaries dictionaries = {0};
  for (int i = 0; list_continues(parser, i, ")"); i++)
    parse_unnamed(parser, &head.results, &dictionaries);
  set_dictionaries(parser, state, "res_attrs", dictionaries);
  return head;
}

void parse_function_tail(Parser *parser, OpState *state, const FunctionHead *head) {
  Op *op = state_op(state);
  parse_keyword_attribute_dictionary(parser, state);
  Location location = parser_location(parser);
  if (!next_is(parser, "{"))
    op_add_region(parser_context(parser), op);
  else if (parse_region(parser, state, head->arguments)->blocks.count == 0)
    parser_fail(parser, location, "a function's body cannot be empty; a declaration has no braces");
}

void parse_function(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  if (next_is(parser, "private") || next_is(parser, "public") || next_is(parser, "nested"))
    add_attribute(state, "sym_visibility", attribute_string(context, parse_keyword(parser)));
  FunctionHead head = parse_function_head(parser, state, false);
  add_attribute(state, "function_type",
                attribute_type(context, type_function(context, head.inputs, head.results)));
  const Op *op = state_op(state);
  const Attribute *visibility = op_attribute(op, "sym_visibility");
  parse_function_tail(parser, state, &head);
  if (op_attribute(op, "sym_visibility") != visibility)
    parser_fail(parser, op->location, "a function's visibility is a keyword before its name");
}

// ---- Printing

static void print_parameters(Printer *printer, TypeList types, const Attribute *dictionaries,
                             const Block *entry) {
  for (int i = 0; i < types.count; i++) {
    print(printer, "%s", i ? ", " : "");
    if (entry) {
      print_value(printer, entry->arguments.items[i]);
      print(printer, ": ");
    }
    print(printer, "%s", types.items[i]->spelling);
    if (dictionaries && dictionaries->items.items[i]->entries.count > 0) {
      print(printer, " ");
      print_attribute(printer, dictionaries->items.items[i]);
    }
  }
}

void print_function_head(Printer *printer, const Op *op) {
  const Type *type = function_type(op);
  const Attribute *result_dictionaries = op_attribute(op, "res_attrs");
  print_own_name(printer, op);
  print(printer, "(");
  print_parameters(printer, type->members, op_attribute(op, "arg_attrs"), op_body(op, 0));
  print(printer, "%s)", !type->variadic ? "" : type->members.count ? ", ..." : "...");
  if (type->results.count > 0 && result_dictionaries) {
    print(printer, " -> (");
    print_parameters(printer, type->results, result_dictionaries, NULL);
    print(printer, ")");
  } else if (type->results.count > 0) {
    print(printer, " -> ");
    print_result_types(printer, type->results);
  }
}

void print_function_tail(Printer *printer, const Op *op, const char *elided) {
  print_keyword_attribute_dictionary(printer, op,
                                     arena_format(printer_scratch(printer),
                                                  "sym_name function_type arg_attrs res_attrs %s",
                                                  elided ? elided : ""));
  if (op_body(op, 0)) {
    print(printer, " ");
    print_region(printer, op->regions.items[0], true);
  }
}

void print_function(Printer *printer, const Op *op) {
  const Attribute *visibility = op_attribute(op, "sym_visibility");
  if (visibility)
    print(printer, " %s", visibility->data);
  print_function_head(printer, op);
  print_function_tail(printer, op, "sym_visibility");
}

// ---- Verifying

static bool verify_dictionaries(Context *context, const Op *op, const char *name, int count) {
  const Attribute *all = op_attribute(op, name);
  if (all && (all->kind != ATTRIBUTE_ARRAY || all->items.count != count))
    return op_error(context, op, "'%s' must be an array of %d dictionaries", name, count);
  for (int i = 0; all && i < count; i++) {
    const Attribute *dictionary = all->items.items[i];
    if (dictionary->kind != ATTRIBUTE_DICTIONARY)
      return op_error(context, op, "item %d of '%s' must be a dictionary", i, name);
    for (int k = 0; k < dictionary->entries.count; k++)
      if (!strchr(dictionary->entries.items[k].name, '.'))
        return op_error(context, op,
                        "the attribute '%s' of an argument or result needs a dialect's prefix",
                        dictionary->entries.items[k].name);
  }
  return true;
}

bool verify_function(Context *context, const Op *op) {
  const Type *type = function_type(op);
  if (type->kind != TYPE_FUNCTION && type->kind != TYPE_C_FUNCTION)
    return op_error(context, op, "'function_type' must be a function type, but is '%s'",
                    type->spelling);
  const Block *entry = op_body(op, 0);
  return verify_dictionaries(context, op, "arg_attrs", type->members.count) &&
         verify_dictionaries(context, op, "res_attrs", type->results.count) &&
         (!entry ||
          verify_types(context, op, "entry block argument", entry->arguments, type->members));
}

bool note_declaration(Context *context, const Op *function) {
  return diag_note(&context->diag, function->location, "'@%s' is declared here as '%s'",
                   symbol_name(function), function_type(function)->spelling);
}

bool verify_return(Context *context, const Op *op) {
  const Op *function = op_parent(op);
  return !schema_field(function->schema, "function_type") ||
         verify_types(context, op, "returned value", op->operands,
                      function_type(function)->results) ||
         note_declaration(context, function);
}
