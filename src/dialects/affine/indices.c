// The ops that compute indices: apply, min, max, linearize_index and delinearize_index.
#include "dialects/affine/affine.h"

#include "ir/rules.h"
#include "lower/numbers.h"

// Unlike an access or a loop, affine.apply takes any index. It only refuses to disguise a dimension
// as a symbol.
static bool verify_apply(Context *context, const Op *op) {
  const AffineMap *map = op_map(op, "map");
  if (map->results.count != 1)
    return op_error(context, op, "expected a map with one result, found %d", map->results.count);
  if (!verify_map_arity(context, op, map, op->operands))
    return false;
  for (int i = map->dimension_count; i < op->operands.count; i++)
    if (affine_role(context, op->operands.items[i]) == ROLE_DIMENSION)
      return verify_role(context, op, op->operands.items[i], ROLE_SYMBOL);
  return true;
}

static bool verify_extreme(Context *context, const Op *op) {
  const AffineMap *map = op_map(op, "map");
  if (map->results.count == 0)
    return op_error(context, op, "expected a map with at least one result");
  return verify_map_arity(context, op, map, op->operands);
}

Value *lower_extreme(Builder *b, Opcode opcode, ValueList values) {
  Value *extreme = values.items[0];
  for (int i = 1; i < values.count; i++)
    extreme = build_binary(b, opcode, extreme, values.items[i]);
  return extreme;
}

// Also serves affine.apply, whose map has one result.
static void lower_extreme_op(Builder *b, const Op *op) {
  ValueList results = lower_affine_map(b, op_map(op, "map"), parts_of_all(b, op->operands));
  bind_result(b, op, lower_extreme(b, op->info->code, results));
}

// ---- Indices as the digits of a number in a mixed basis. The basis of the first digit may be
// given, but is only a promise.

static bool verify_basis(Context *context, const Op *op, int digits) {
  int count = op_attribute(op, "static_basis")->integers.count;
  if (digits != count && digits != count + 1)
    return op_error(context, op, "expected %d or %d indices for a basis of %d elements, found %d",
                    count, count + 1, count, digits);
  return verify_mixed_list(context, op, "static_basis", "dynamic_basis", count);
}

static bool verify_linearize(Context *context, const Op *op) {
  return verify_basis(context, op, op_operands(op, "multi_index").count);
}

static bool verify_delinearize(Context *context, const Op *op) {
  IntegerList basis = op_attribute(op, "static_basis")->integers;
  for (int i = 0; i < basis.count; i++)
    if (basis.items[i] != DYNAMIC && basis.items[i] <= 0)
      return op_error(context, op, "element %d of the basis must be positive, but is %lld", i,
                      (long long)basis.items[i]);
  return verify_basis(context, op, op->results.count);
}

static void lower_linearize(Builder *b, const Op *op) {
  ValueList digits = parts_of_all(b, op_operands(op, "multi_index"));
  ValueList basis = mixed_values(b, op, "static_basis", "dynamic_basis");
  Value *linear = digits.count > 0 ? digits.items[0] : build_index(b, 0);
  for (int d = 1; d < digits.count; d++) {
    Value *base = basis.items[d + basis.count - digits.count];
    linear = build_add(b, build_mul(b, linear, base), digits.items[d]);
  }
  bind_result(b, op, linear);
}

static void lower_delinearize(Builder *b, const Op *op) {
  ValueList basis = mixed_values(b, op, "static_basis", "dynamic_basis");
  Value *rest = operand_of(b, op, "linear_index");
  for (int d = op->results.count - 1; d > 0; d--) {
    Value *base = basis.items[d + basis.count - op->results.count];
    build_check(b, build_compare_with(b, SGT, base, 0), FAULT_DIVISION_BY_ZERO,
                "each element of the basis must be positive, but one is {}", VALUES(base));
    bind_parts(b, op_result(op, d), VALUES(build_floor_mod(b, rest, base)));
    rest = build_floor_div(b, rest, base);
  }
  if (op->results.count > 0)
    bind_parts(b, op_result(op, 0), VALUES(rest));
}

#define APPLICATION "map:#affine_map, mapOperands:index* -> result:index"
#define EXTREME                                                                                    \
  APPLICATION, "$map `` custom<LooseMapOperands>(ref($map), $mapOperands) attr-dict",              \
      .traits = PURE, .verify = verify_extreme, .lower = lower_extreme_op
#define BASIS "custom<DynamicIndexList>($dynamic_basis, $static_basis, \"()\") attr-dict"

const OpInfo affine_index_rows[] = {
    OP(affine, apply, APPLICATION, "$map `` custom<MapOperands>(ref($map), $mapOperands) attr-dict",
       .traits = PURE, .verify = verify_apply, .lower = lower_extreme_op),
    OP(affine, min, EXTREME, .code = CORE_MINSI),
    OP(affine, max, EXTREME, .code = CORE_MAXSI),
    OP(affine, linearize_index,
       "multi_index:index*, dynamic_basis:index*, static_basis:#dense_i64, disjoint:#any? "
       "-> linear_index:index",
       "custom<Disjoint>($disjoint) `[` $multi_index `]` `by` " BASIS " `:` type($linear_index)",
       .traits = PURE, .verify = verify_linearize, .lower = lower_linearize),
    OP(affine, delinearize_index,
       "linear_index:index, dynamic_basis:index*, static_basis:#dense_i64 -> multi_index:index*",
       "$linear_index `into` " BASIS " `:` type($multi_index)", .traits = PURE,
       .verify = verify_delinearize, .lower = lower_delinearize),
    {0},
};
