// Reads ops under the names that upstream once gave them.
//
// Most are from the standard dialect of 2020, whose `std.` could be left off. When it was split up,
// an op usually kept its name in its new dialect; the table has those that changed more.
#include "syntax/parser_state.h"

#include <string.h>

// A declaration was private without saying so.
static void parse_old_function(Parser *parser, OpState *state) {
  parse_by_row(parser, state);
  if (!op_body(state->op, 0) && !op_attribute(state->op, "sym_visibility"))
    add_attribute(state, "sym_visibility", attribute_string(parser->context, "private"));
}

// `dim %m, 1 : type` had its dimension as a literal.
static void parse_old_dim(Parser *parser, OpState *state) {

  Context *context = parser->context;
  const char *start = parser->token.start;
  Use source = parse_use(parser);
  expect_token(parser, ",");
  if (!next_starts(parser, NEXT_INTEGER)) {
    restart_at(parser, start);
    parse_by_row(parser, state);
    return;
  }
  Op *constant = op_create(context, row_named(context, "arith.constant"), state->op->location);
  op_set_attribute(context, constant, "value",
                   parse_attribute_of_type(parser, type_index(context)));
  block_insert(state->op->block, state->op, constant);
  PUSH(parser_scratch(parser), &state->operands[1],
       op_add_result(context, constant, type_index(context)));
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");
  add_operand(state, "source", source, parse_type(parser));
  add_results(state, TYPES(type_index(context)));
}

// `splat %x : vector<4xf32>` left the scalar's type out.
static void parse_old_splat(Parser *parser, OpState *state) {
  Use source = parse_use(parser);
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");
  const Type *result = parse_type(parser);
  add_operand(state, "source", source, type_scalar(result));
  add_results(state, TYPES(result));
}

static const struct {
  const char *then, *now;
  OpParser *parse; // if the syntax changed too
} renamed[] = {
    {"func", "func.func", parse_old_function},
    {"builtin.func", "func.func", parse_old_function},
    {"dim", "memref.dim", parse_old_dim},
    {"splat", "vector.broadcast", parse_old_splat},
    {"vector.splat", "vector.broadcast", parse_old_splat},
    {"ptr.ptradd", "ptr.ptr_add"},
    {"affine.terminator", "affine.yield"},
    {"loop.terminator", "scf.yield"},
    {"memref_cast", "memref.cast"},
    {"memref_reinterpret_cast", "memref.reinterpret_cast"},
    {"memref_reshape", "memref.reshape"},
    {"global_memref", "memref.global"},
    {"get_global_memref", "memref.get_global"},
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"divi_signed", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"divis", "arith.divsi"},
    {"diviu", "arith.divui"},
    {"remis", "arith.remsi"},
    {"remiu", "arith.remui"},
    {"floordivi_signed", "arith.floordivsi"},
    {"ceildivi_signed", "arith.ceildivsi"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"maxf", "arith.maximumf"},
    {"minf", "arith.minimumf"},
    {"arith.maxf", "arith.maximumf"},
    {"arith.minf", "arith.minimumf"},
    {"ceilf", "math.ceil"},
    {"floorf", "math.floor"},
    {"fmaf", "math.fma"},
    {"math.abs", "math.absf"},
    {"create_complex", "complex.create"},
    {"re", "complex.re"},
    {"im", "complex.im"},
    {"addcf", "complex.add"},
    {"subcf", "complex.sub"},
};

static bool strip_prefix(Token *name, const char *prefix) {
  size_t length = strlen(prefix);
  if (name->length < length || memcmp(name->start, prefix, length) != 0)
    return false;
  name->start += length;
  name->length -= length;
  return true;
}

const OpInfo *find_legacy_op(Parser *parser, Token name, OpParser **parse) {
  static const char *const heirs[] = {"func", "arith", "memref", "cf", "math"};
  bool standard = strip_prefix(&name, "std.") || name.kind == TOKEN_KEYWORD;
  if (token_is(name, "constant") && !next_starts(parser, NEXT_SYMBOL))
    return find_row_in(parser, "arith", name);
  for (int i = 0; i < COUNT_OF(renamed); i++)
    if (token_is(name, renamed[i].then)) {
      *parse = renamed[i].parse ? renamed[i].parse : *parse;
      return row_named(parser->context, renamed[i].now);
    }
  if (strip_prefix(&name, "loop."))
    return find_row_in(parser, "scf", name);
  const OpInfo *row = NULL;
  for (int i = 0; standard && !row && i < COUNT_OF(heirs); i++)
    row = find_row_in(parser, heirs[i], name);
  return row;
}
