#include "ir/affine.h"

#include "support/bits.h"

static bool expr_matches(const void *item, const void *key) {
  const AffineExpr *a = item, *b = key;
  return a->kind == b->kind && a->value == b->value && a->left == b->left && a->right == b->right;
}

static const AffineExpr *expr_intern(Context *context, AffineExpr fields) {
  uint64_t hash = hash_word(fields.kind, (uint64_t)fields.value);
  hash = hash_word(hash_word(hash, (uintptr_t)fields.left), (uintptr_t)fields.right);
  void **place =
      table_place(&context->arena, &context->affine_expressions, hash, expr_matches, &fields);
  if (!*place)
    *place = arena_copy(&context->arena, &fields, sizeof fields);
  return *place;
}

const AffineExpr *affine_constant(Context *context, int64_t value) {
  return expr_intern(context, (AffineExpr){.kind = AFFINE_CONSTANT, .value = value});
}

const AffineExpr *affine_dimension(Context *context, int position) {
  return expr_intern(
      context, (AffineExpr){.kind = AFFINE_DIMENSION, .value = position, .has_dimension = true});
}

const AffineExpr *affine_symbol(Context *context, int position) {
  return expr_intern(context, (AffineExpr){.kind = AFFINE_SYMBOL, .value = position});
}

// Declines where the result would overflow, or a divisor is not positive.
static bool fold_constants(AffineKind kind, int64_t a, int64_t b, int64_t *result) {
  if (kind == AFFINE_ADD)
    return !__builtin_add_overflow(a, b, result);
  if (kind == AFFINE_MUL)
    return !__builtin_mul_overflow(a, b, result);
  if (b <= 0)
    return false;
  int64_t remainder = a % b;
  if (kind == AFFINE_MOD)
    *result = remainder < 0 ? remainder + b : remainder;
  else
    *result = a / b + (kind == AFFINE_FLOORDIV ? -(remainder < 0) : remainder > 0);
  return true;
}

static const AffineExpr *simplify(Context *context, AffineKind kind, const AffineExpr *left,
                                  int64_t right) {
  int64_t folded;
  if (left->kind == AFFINE_CONSTANT && fold_constants(kind, left->value, right, &folded))
    return affine_constant(context, folded);
  if ((kind == AFFINE_MUL && right == 0) || (kind == AFFINE_MOD && right == 1))
    return affine_constant(context, 0);
  if (right == (kind == AFFINE_ADD ? 0 : 1))
    return left;
  if (left->kind == kind && (kind == AFFINE_ADD || kind == AFFINE_MUL) &&
      left->right->kind == AFFINE_CONSTANT &&
      fold_constants(kind, left->right->value, right, &folded))
    return affine_binary(context, kind, left->left, affine_constant(context, folded));
  return NULL;
}

const AffineExpr *affine_binary(Context *context, AffineKind kind, const AffineExpr *left,
                                const AffineExpr *right) {
  if ((kind == AFFINE_ADD || kind == AFFINE_MUL) && left->kind == AFFINE_CONSTANT &&
      right->kind != AFFINE_CONSTANT)
    return affine_binary(context, kind, right, left);
  const AffineExpr *simpler =
      right->kind == AFFINE_CONSTANT ? simplify(context, kind, left, right->value) : NULL;
  if (simpler)
    return simpler;
  return expr_intern(context,
                     (AffineExpr){.kind = kind,
                                  .left = left,
                                  .right = right,
                                  .depth = 1 + (int)max_i64(left->depth, right->depth),
                                  .has_dimension = left->has_dimension || right->has_dimension});
}

AffineMap affine_identity(Context *context, int rank) {
  AffineMap map = {.dimension_count = rank};
  for (int d = 0; d < rank; d++)
    PUSH(&context->arena, &map.results, affine_dimension(context, d));
  return map;
}

bool affine_is_identity(const AffineMap *map) {
  if (map->results.count != map->dimension_count)
    return false;
  for (int d = 0; d < map->results.count; d++)
    if (map->results.items[d]->kind != AFFINE_DIMENSION || map->results.items[d]->value != d)
      return false;
  return true;
}

bool affine_is_permutation(const AffineMap *map) {
  return map->results.count == map->dimension_count && affine_is_projected_permutation(map, false);
}

bool affine_is_projected_permutation(const AffineMap *map, bool allow_zero) {
  if (map->symbol_count > 0 || (!allow_zero && map->results.count > map->dimension_count))
    return false;
  for (int i = 0; i < map->results.count; i++) {
    const AffineExpr *result = map->results.items[i];
    if (allow_zero && result->kind == AFFINE_CONSTANT && result->value == 0)
      continue;
    if (result->kind != AFFINE_DIMENSION)
      return false;
    for (int earlier = 0; earlier < i; earlier++)
      if (map->results.items[earlier] == result)
        return false;
  }
  return true;
}
