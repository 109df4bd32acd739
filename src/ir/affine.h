// Affine expressions, maps and integer sets. Expressions are interned, so `==` compares them.
#pragma once

#include "ir/context.h"

typedef enum {
  AFFINE_CONSTANT,
  AFFINE_DIMENSION,
  AFFINE_SYMBOL,
  AFFINE_ADD, // `a - b` is `a + b * -1`
  AFFINE_MUL,
  AFFINE_MOD,
  AFFINE_FLOORDIV,
  AFFINE_CEILDIV,
} AffineKind;

typedef struct AffineExpr {
  AffineKind kind;
  int64_t value; // the constant, or the position of the dimension or symbol
  const struct AffineExpr *left, *right;
  int depth;
  bool has_dimension;
} AffineExpr;

typedef LIST(const AffineExpr *) AffineExprList;

// An integer set is a map whose results are each `>= 0`, or `== 0` where `equalities` says so.
typedef struct {
  int dimension_count, symbol_count;
  AffineExprList results;
  const bool *equalities; // NULL in a map
} AffineMap;

const AffineExpr *affine_constant(Context *context, int64_t value);
const AffineExpr *affine_dimension(Context *context, int position);
const AffineExpr *affine_symbol(Context *context, int position);
// Folds constants and identities, and puts a constant operand of `+` or `*` on the right.
const AffineExpr *affine_binary(Context *context, AffineKind kind, const AffineExpr *left,
                                const AffineExpr *right);

AffineMap affine_identity(Context *context, int rank);
bool affine_is_identity(const AffineMap *map);
bool affine_is_permutation(const AffineMap *map);
// Whether the results are distinct dimensions, or the constant 0 where `allow_zero`.
bool affine_is_projected_permutation(const AffineMap *map, bool allow_zero);
