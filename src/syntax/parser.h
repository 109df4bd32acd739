// Reads MLIR's text.
//
// Most ops are parsed from the format in their row. The rest of this header is for the hooks of
// those that are not. A syntax error is reported and abandons the parse at once, so a hook reads
// like its grammar: `accept_*` takes something if it is next, `expect_*` and `parse_*` insist.
#pragma once

#include "ir/dialect.h"

// Parses the context's source into a builtin.module, adding one if the file has none.
// Returns NULL after reporting an error. The result has yet to be verified.
Op *parse_module(Context *context);

// ---- Tokens

Context *parser_context(Parser *parser);
Arena *parser_scratch(Parser *parser);    // for lists; lasts at least until the op is complete
Location parser_location(Parser *parser); // of the next token
_Noreturn void parser_fail(Parser *parser, Location location, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// A hook that calls itself does so between these two, which enforce MAX_NESTING.
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

// `token` is punctuation or a keyword: "(", "->", "to".
bool next_is(Parser *parser, const char *token);
bool accept_token(Parser *parser, const char *token);
void expect_token(Parser *parser, const char *token);

typedef enum {
  NEXT_VALUE,   // %name
  NEXT_SYMBOL,  // @name
  NEXT_BLOCK,   // ^name
  NEXT_KEYWORD, // any bare identifier
  NEXT_STRING,
  NEXT_INTEGER, // with or without a minus
  NEXT_TYPE,
  NEXT_ATTRIBUTE,
} Lookahead;

bool next_starts(Parser *parser, Lookahead what);

// Drives a comma-separated list whose opening bracket has been read, and reads `closer` at its end:
//   for (int i = 0; list_continues(parser, i, ")"); i++) ...
bool list_continues(Parser *parser, int items_read, const char *closer);

const char *parse_keyword(Parser *parser);     // interned
const char *parse_symbol_name(Parser *parser); // interned, without its `@`
int64_t parse_integer(Parser *parser);
// Reads `4x?x` and stops at what follows the last `x`.
IntegerList parse_dimensions(Parser *parser);

// ---- Types and attributes

const Type *parse_type(Parser *parser);
TypeList parse_types(Parser *parser);        // one or more, with commas
TypeList parse_result_types(Parser *parser); // after `->`: one, or any number in parentheses

const Attribute *parse_attribute(Parser *parser);
// For an attribute whose type is known, and so not written after it.
const Attribute *parse_attribute_of_type(Parser *parser, const Type *type);
const Attribute *parse_bare_map(Parser *parser); // `(i, j) -> (j, i)`
int64_t parse_enum(Parser *parser, const EnumInfo *enumeration);
bool accept_enum(Parser *parser, const EnumInfo *enumeration, int64_t *value);

// ---- Values, regions and blocks

// A value's name, which is looked up once its type is known.
typedef struct {
  const char *name;
  int number; // as in `%pair#1`
  Location location;
} Use;

typedef LIST(Use) UseList;

Use parse_use(Parser *parser);
UseList parse_uses(Parser *parser); // none or more, with commas
UseList parse_uses_between(Parser *parser, const char *opener, const char *closer);

// Parses `[%i + 1, symbol(%n)]`, between any brackets, as a map of `uses`, the symbols last.
AffineMap parse_affine_uses(Parser *parser, const char *opener, const char *closer, UseList *uses);
// Parses one such expression, adding the names that it uses to the two lists.
const AffineExpr *parse_affine_use_expr(Parser *parser, UseList *dimensions, UseList *symbols);

// An argument of a region's entry block that the op's own syntax names.
typedef struct {
  Use name;
  const Type *type;
  const Attribute *attributes; // a dictionary, or NULL
} Argument;

typedef LIST(Argument) ArgumentList;

// `%name`, or with `typed`, `%name: type {attributes}`; and any `loc(...)` after it.
Argument parse_argument(Parser *parser, bool typed);
// `(%a = %x, %b = %y)`. The caller gives the arguments their types.
void parse_assignments(Parser *parser, ArgumentList *arguments, UseList *values);
Block *parse_successor(Parser *parser);
void skip_location(Parser *parser); // `loc(...)`, if it is next

// ---- The op being parsed

Op *state_op(OpState *state); // for attributes, results and successors: use ir/op.h on it

// These add to an operand field; fields may be filled in any order.
void add_operand(OpState *state, const char *field, Use use, const Type *type);
void add_operands(OpState *state, const char *field, UseList uses, TypeList types); // counts agree
void add_operands_of_type(OpState *state, const char *field, UseList uses, const Type *type);
void add_results(OpState *state, TypeList types);
void add_attribute(OpState *state, const char *name, const Attribute *value);

void parse_properties(Parser *parser, OpState *state);                   // `<{...}>`, if it is next
void parse_attribute_dictionary(Parser *parser, OpState *state);         // `{...}`, if it is next
void parse_keyword_attribute_dictionary(Parser *parser, OpState *state); // `attributes {...}`

// Parses the op's next region, and ends it with the row's `terminator` if that was left out.
Region *parse_region(Parser *parser, OpState *state, ArgumentList arguments);
