// The parser's state, and what its files share with each other but not with ops' hooks.
#pragma once

#include "ir/limits.h"
#include "ir/schema.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"

// What `#name` or `!name` stands for, and how much that is when written out.
typedef struct {
  const void *meaning; // an attribute or a type
  Location location;
  size_t bytes;
  int depth;
} Alias;

typedef struct Binding Binding;
typedef LIST(Binding *) BindingList;

// The value names of an isolated op, or of the file's top level.
typedef struct {
  Arena *arena;
  Map bindings;
  BindingList defined; // innermost last
  BindingList awaited; // that were used before they were defined
} Scope;

// The block names of a region.
typedef struct {
  Arena *arena;
  Map blocks;
  UseList awaited;
} Labels;

struct Parser {
  Context *context;
  Arena *arena; // lasts as long as the parse
  jmp_buf on_error;

  const char *text, *end;
  Token token;              // the next one
  const char *previous_end; // of the last one taken

  // Within the outermost type or attribute that is being read.
  int depth, deepest;
  size_t alias_bytes;

  const char *value_wanted_at; // the last place where an operand could have stood
  int region_depth;
  LIST(Arena *) scratch; // for the op at each depth
  Scope *scope;
  Labels *labels;

  Map aliases;        // by name, with its sigil
  Map location_names; // that `awaited_locations` has
  UseList awaited_locations;
  Map resources, distinct_attributes;
};

struct OpState {
  Parser *parser;
  Op *op;
  ValueList *operands; // for each operand field
};

typedef void OpParser(Parser *parser, OpState *state);

// ---- tokens.c

void skip_token(Parser *parser);
void restart_at(Parser *parser, const char *position);
Token take_token(Parser *parser, TokenKind kind,
                 const char *what); // insists, as `fail_expected` does
Location location_at(const Parser *parser, const char *position);
const char *token_name(Parser *parser, Token token); // interned, with any sigil
Text string_value(Parser *parser, Token token);      // unquoted and unescaped; in scratch memory
const char *parse_name(Parser *parser);              // a keyword or a string; interned

_Noreturn void fail_expected(Parser *parser, const char *what);
_Noreturn void fail_redefinition(Parser *parser, const char *name, Location again, Location first);

// ---- numbers.c

typedef struct {
  Token token; // an integer, a float, `true` or `false`
  bool negative;
  Location location;
} Literal;

Literal parse_literal(Parser *parser);
// Fills zeroed `bytes`, least significant first, with a number of this type.
void store_literal(Parser *parser, Literal literal, const Type *type, char *bytes);
// Decodes a string token of the form "0x0123..." into the context's arena.
char *decode_hex(Parser *parser, Token token, size_t *length);

// ---- extensions.c

void parse_alias_definition(Parser *parser);
const Type *parse_dialect_type(Parser *parser);
const Type *parse_short_type(Parser *parser, const char *name); // from the `<` of `!name<...>`
const Attribute *parse_dialect_attribute(Parser *parser, const Type *type);

// ---- types.c, attributes.c, elements.c, affine.c, locations.c
//
// Each starts after its keyword, if it has one. `type` is the attribute's, if it is known.

bool starts_type(Token token);
bool starts_literal(Token token);
bool starts_attribute(Token token);
const Type *parse_function_type(Parser *parser);
const Type *parse_attribute_type(Parser *parser, const Type *type); // `: type`; NULL if none

const Attribute *parse_dictionary(Parser *parser);
NamedAttributeList parse_entries(Parser *parser); // `{...}`, sorted; in scratch memory
int64_t parse_static(Parser *parser);             // an integer, or `?`
IntegerList parse_statics(Parser *parser);        // those, in square brackets

const Attribute *parse_dense(Parser *parser, const Type *type);
const Attribute *parse_sparse(Parser *parser, const Type *type);
const Attribute *parse_dense_array(Parser *parser, const Type *type);
const Attribute *parse_dense_list(Parser *parser, const Type *element); // `[1, 2]`
const Attribute *parse_resource(Parser *parser, const Type *type);
void parse_file_metadata(Parser *parser);

const Attribute *parse_affine_map(Parser *parser, const Type *type);
const Attribute *parse_integer_set(Parser *parser, const Type *type);

const Attribute *parse_location(Parser *parser, const Type *type);
void check_location_aliases(Parser *parser);

// ---- scope.c

Value *resolve_use(Parser *parser, Use use, const Type *type);
// Names some results or arguments, which may be replaced by the values that awaited them.
void define_values(Parser *parser, Use name, ValueList values);
void forget_values(Parser *parser, int keep); // all but the first `keep` that the scope defined
void close_scope(Parser *parser);

Block *define_block(Parser *parser, Region *region); // reads its label
void close_labels(Parser *parser);

// ---- operation.c, op_names.c, legacy.c, format_parse.c

void parse_operation(Parser *parser, Block *block);
void add_field_operand(OpState *state, const Field *field, Use use, const Type *type);
void check_type_count(OpState *state, UseList uses, TypeList types);
void pad_regions(OpState *state, int count); // with empty ones

// The row for a name in a block of `parent`, or an error. May replace `parse`.
const OpInfo *find_op(Parser *parser, const Op *parent, Token name, OpParser **parse);
const OpInfo *find_row_in(Parser *parser, const char *dialect, Token name); // or NULL
const OpInfo *find_legacy_op(Parser *parser, Token name, OpParser **parse); // or NULL

void parse_by_row(Parser *parser, OpState *state); // by its format, or else its hook

// ---- schedule.c

// Passes over the rest of an op, if `name` is of the transform dialect.
bool skip_schedule(Parser *parser, Token name);
void drop_empty_schedule(Op *op); // if it is a module that held nothing else
