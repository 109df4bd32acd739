// Parses affine expressions: over the names that a map or set declares, or over SSA values.
#include "syntax/parser_state.h"

typedef struct {
  Parser *parser;
  Map names;                     // that a map or set declares
  UseList *dimensions, *symbols; // instead, the values used so far
} AffineParser;

static const AffineExpr *parse_sum(AffineParser *affine);

static const AffineExpr *combine(Parser *parser, Location location, AffineKind kind,
                                 const AffineExpr *left, const AffineExpr *right) {
  if (kind == AFFINE_MUL && left->has_dimension && right->has_dimension)
    parser_fail(parser, location, "this product is not affine: both factors have dimensions");
  if (kind != AFFINE_MUL && kind != AFFINE_ADD && right->has_dimension)
    parser_fail(parser, location, "this division is not affine: the divisor has a dimension");
  const AffineExpr *expr = affine_binary(parser->context, kind, left, right);
  if (expr->depth > MAX_NESTING)
    parser_fail(parser, location, "this expression is nested past the limit of %d levels",
                MAX_NESTING);
  return expr;
}

static const AffineExpr *negated(Parser *parser, Location location, const AffineExpr *expr) {
  return combine(parser, location, AFFINE_MUL, expr, affine_constant(parser->context, -1));
}

// Returns the position of the value in `uses`, where it is added if it is new.
static int parse_position(Parser *parser, UseList *uses) {
  Use use = parse_use(parser);
  for (int i = 0; i < uses->count; i++)
    if (uses->items[i].name == use.name && uses->items[i].number == use.number)
      return i;
  PUSH(parser_scratch(parser), uses, use);
  return uses->count - 1;
}

static const AffineExpr *parse_variable(AffineParser *affine) {
  Parser *parser = affine->parser;
  if (!affine->dimensions) {
    Location location = parser_location(parser);
    const char *name =
        token_name(parser, take_token(parser, TOKEN_KEYWORD, "an affine expression"));
    if (!map_get(&affine->names, name))
      parser_fail(parser, location, "'%s' is neither a dimension nor a symbol here", name);
    return map_get(&affine->names, name);
  }
  if (next_starts(parser, NEXT_VALUE))
    return affine_dimension(parser->context, parse_position(parser, affine->dimensions));
  if (!accept_token(parser, "symbol"))
    fail_expected(parser, "an affine expression");
  expect_token(parser, "(");
  int position = parse_position(parser, affine->symbols);
  expect_token(parser, ")");
  return affine_symbol(parser->context, position);
}

static const AffineExpr *parse_factor(AffineParser *affine) {
  Parser *parser = affine->parser;
  Location location = parser_location(parser);
  const AffineExpr *expr;
  parser_descend(parser);
  if (next_starts(parser, NEXT_INTEGER)) {
    expr = affine_constant(parser->context, parse_integer(parser));
  } else if (accept_token(parser, "-")) {
    expr = negated(parser, location, parse_factor(affine));
  } else if (accept_token(parser, "(")) {
    expr = parse_sum(affine);
    expect_token(parser, ")");
  } else {
    expr = parse_variable(affine);
  }
  parser_ascend(parser);
  return expr;
}

static const AffineExpr *parse_product(AffineParser *affine) {
  Parser *parser = affine->parser;
  for (const AffineExpr *product = parse_factor(affine);;) {
    Location location = parser_location(parser);
    AffineKind kind = accept_token(parser, "*")          ? AFFINE_MUL
                      : accept_token(parser, "mod")      ? AFFINE_MOD
                      : accept_token(parser, "floordiv") ? AFFINE_FLOORDIV
                      : accept_token(parser, "ceildiv")  ? AFFINE_CEILDIV
                                                         : AFFINE_ADD;
    if (kind == AFFINE_ADD)
      return product;
    product = combine(parser, location, kind, product, parse_factor(affine));
  }
}

static const AffineExpr *parse_sum(AffineParser *affine) {
  Parser *parser = affine->parser;
  for (const AffineExpr *sum = parse_product(affine);;) {
    Location location = parser_location(parser);
    bool subtract = accept_token(parser, "-");
    if (!subtract && !accept_token(parser, "+"))
      return sum;
    const AffineExpr *term = parse_product(affine);
    sum = combine(parser, location, AFFINE_ADD, sum,
                  subtract ? negated(parser, location, term) : term);
  }
}

static AffineExprList parse_results(AffineParser *affine, const char *opener, const char *closer) {
  AffineExprList results = {0};
  expect_token(affine->parser, opener);
  for (int i = 0; list_continues(affine->parser, i, closer); i++)
    PUSH(parser_scratch(affine->parser), &results, parse_sum(affine));
  return results;
}

// ---- Over values

const AffineExpr *parse_affine_use_expr(Parser *parser, UseList *dimensions, UseList *symbols) {
  return parse_sum(&(AffineParser){parser, .dimensions = dimensions, .symbols = symbols});
}

AffineMap parse_affine_uses(Parser *parser, const char *opener, const char *closer, UseList *uses) {
  UseList dimensions = {0}, symbols = {0};
  AffineExprList results = parse_results(
      &(AffineParser){parser, .dimensions = &dimensions, .symbols = &symbols}, opener, closer);
  PUSH_ALL(parser_scratch(parser), uses, dimensions);
  PUSH_ALL(parser_scratch(parser), uses, symbols);
  return (AffineMap){dimensions.count, symbols.count, results};
}

// ---- Maps and sets

static int declare_names(AffineParser *affine, const char *closer,
                         const AffineExpr *(*make)(Context *context, int position)) {
  Parser *parser = affine->parser;
  int count = 0;
  for (; list_continues(parser, count, closer); count++) {
    Location location = parser_location(parser);
    const char *name = token_name(parser, take_token(parser, TOKEN_KEYWORD, "a name"));
    if (map_get(&affine->names, name))
      parser_fail(parser, location, "'%s' is declared twice", name);
    map_put(parser_scratch(parser), &affine->names, name, make(parser->context, count));
  }
  return count;
}

static AffineMap parse_declarations(AffineParser *affine) {
  expect_token(affine->parser, "(");
  AffineMap map = {.dimension_count = declare_names(affine, ")", affine_dimension)};
  if (accept_token(affine->parser, "["))
    map.symbol_count = declare_names(affine, "]", affine_symbol);
  return map;
}

const Attribute *parse_bare_map(Parser *parser) {
  AffineParser affine = {parser};
  AffineMap map = parse_declarations(&affine);
  expect_token(parser, "->");
  map.results = parse_results(&affine, "(", ")");
  return attribute_map(parser->context, map);
}

const Attribute *parse_affine_map(Parser *parser, const Type *type) {
  (void)type;
  expect_token(parser, "<");
  const Attribute *map = parse_bare_map(parser);
  expect_token(parser, ">");
  return map;
}

// Reads `a >= b`, `a <= b` or `a == b`, as an expression to compare with 0.
static const AffineExpr *parse_constraint(AffineParser *affine, bool *is_equality) {
  Parser *parser = affine->parser;
  const AffineExpr *left = parse_sum(affine);
  Location location = parser_location(parser);
  bool at_most = next_is(parser, "<");
  *is_equality = next_is(parser, "=");
  if (!at_most && !*is_equality && !next_is(parser, ">"))
    fail_expected(parser, "'>=', '<=' or '=='");
  skip_token(parser);
  expect_token(parser, "=");
  const AffineExpr *right = parse_sum(affine);
  return combine(parser, location, AFFINE_ADD, at_most ? right : left,
                 negated(parser, location, at_most ? left : right));
}

const Attribute *parse_integer_set(Parser *parser, const Type *type) {
  (void)type;
  Arena *scratch = parser_scratch(parser);
  AffineParser affine = {parser};
  expect_token(parser, "<");
  AffineMap set = parse_declarations(&affine);
  LIST(bool) equalities = {0};
  expect_token(parser, ":");
  expect_token(parser, "(");
  for (int i = 0; list_continues(parser, i, ")"); i++) {
    bool is_equality;
    PUSH(scratch, &set.results, parse_constraint(&affine, &is_equality));
    PUSH(scratch, &equalities, is_equality);
  }
  expect_token(parser, ">");
  if (equalities.count == 0) { // no constraint at all is `0 == 0`
    PUSH(scratch, &set.results, affine_constant(parser->context, 0));
    PUSH(scratch, &equalities, true);
  }
  set.equalities = equalities.items;
  return attribute_map(parser->context, set);
}
