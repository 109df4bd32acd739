// The maps of a structured op, and the one verifier that checks them against operands and region.
#include "dialects/linalg/linalg.h"

#include "ir/rules.h"

// ---- Maps

Structure structure_of(Context *context, const Op *op) {
  Structure structure = {0};
  form_of(op)->describe(context, op, &structure);
  return structure;
}

void add_given_maps(Context *context, const Op *op, Structure *structure) {
  AttributeList maps = op_attribute(op, "indexing_maps")->items;
  for (int i = 0; i < maps.count; i++)
    PUSH(&context->arena, &structure->maps, maps.items[i]->map);
}

void add_indexing_map(Context *context, Structure *structure, IntegerList loops) {
  AffineMap map = {.dimension_count = structure->loop_count};
  for (int i = 0; i < loops.count; i++)
    PUSH(&context->arena, &map.results, affine_dimension(context, loops.items[i]));
  PUSH(&context->arena, &structure->maps, map);
}

void add_identity_maps(Context *context, const Op *op, Structure *structure) {
  AffineMap identity = affine_identity(context, structure->loop_count);
  AffineMap scalar = {.dimension_count = structure->loop_count};
  for (int i = 0; i < op->operands.count; i++)
    PUSH(&context->arena, &structure->maps,
         operand_rank(op->operands.items[i]->type) == 0 ? scalar : identity);
}

Axis *loop_axes(Arena *arena, const Structure *structure) {
  Axis *axes = NEW_ARRAY(arena, Axis, structure->loop_count);
  for (int loop = 0; loop < structure->loop_count; loop++)
    axes[loop].operand = -1;
  for (int i = 0; i < structure->maps.count; i++) {
    AffineExprList subscripts = structure->maps.items[i].results;
    for (int d = 0; d < subscripts.count; d++) {
      const AffineExpr *subscript = subscripts.items[d];
      if (subscript->kind == AFFINE_DIMENSION && axes[subscript->value].operand < 0)
        axes[subscript->value] = (Axis){i, d};
    }
  }
  return axes;
}

static bool add_product(int64_t *sum, int64_t a, int64_t b) {
  return a == (int32_t)a && b == (int32_t)b && (*sum += a * b, *sum == (int32_t)*sum);
}

bool add_linear_terms(const AffineExpr *subscript, int64_t scale, int loop_count, int64_t *terms) {
  int64_t product = 0;
  switch (subscript->kind) {
  case AFFINE_CONSTANT:
    return add_product(&terms[loop_count], scale, subscript->value);
  case AFFINE_DIMENSION:
    return add_product(&terms[subscript->value], scale, 1);
  case AFFINE_ADD:
    return add_linear_terms(subscript->left, scale, loop_count, terms) &&
           add_linear_terms(subscript->right, scale, loop_count, terms);
  case AFFINE_MUL:
    return subscript->right->kind == AFFINE_CONSTANT &&
           add_product(&product, scale, subscript->right->value) &&
           add_linear_terms(subscript->left, product, loop_count, terms);
  default:
    return false;
  }
}

// ---- The verifier

static bool verify_maps(Context *context, const Op *op, const Structure *structure) {
  if (structure->maps.count != op->operands.count)
    return op_error(context, op, "expected %d indexing maps, one for each operand, found %d",
                    op->operands.count, structure->maps.count);
  for (int i = 0; i < op->operands.count; i++) {
    const AffineMap *map = &structure->maps.items[i];
    const Value *operand = op->operands.items[i];
    if (map->dimension_count != structure->loop_count || map->symbol_count > 0)
      return op_error(context, op,
                      "indexing map %d must have %d dimensions, one for each loop, and no symbols; "
                      "found %d and %d",
                      i, structure->loop_count, map->dimension_count, map->symbol_count);
    if (map->results.count != operand_rank(operand->type)) {
      op_error(context, op, "operand %d must have rank %d to suit its indexing map, found '%s'", i,
               map->results.count, operand->type->spelling);
      return diag_note(&context->diag, value_location(operand), "the operand is defined here");
    }
  }
  return true;
}

// A subscript such as `i + j` must be in bounds in the first iteration and in the last.
static bool verify_reach(Context *context, const Op *op, const AffineExpr *subscript,
                         IntegerList sizes, Axis axis) {
  int64_t size = op->operands.items[axis.operand]->type->shape[axis.dimension];
  int64_t *terms = NEW_ARRAY(&context->arena, int64_t, sizes.count + 1);
  if (size == DYNAMIC || !add_linear_terms(subscript, 1, sizes.count, terms))
    return true;
  SignedBits first = terms[sizes.count], last = first;
  for (int loop = 0; loop < sizes.count; loop++) {
    if (sizes.items[loop] == 0)
      return true;
    last += (SignedBits)terms[loop] * (sizes.items[loop] - 1);
  }
  if (first >= 0 && first < size && last >= 0 && last < size)
    return true;
  return op_error(context, op,
                  "shape mismatch: the subscript in dimension %d of operand %d runs from %lld to "
                  "%lld, but the size is %lld",
                  axis.dimension, axis.operand, (long long)first, (long long)last, (long long)size);
}

// As upstream does, this leaves the shapes to run time unless every loop has a static size.
static bool verify_shapes(Context *context, const Op *op, const Structure *structure) {
  const Axis *axes = loop_axes(&context->arena, structure);
  IntegerList sizes = {0};
  bool is_static = true;
  for (int loop = 0; loop < structure->loop_count; loop++) {
    Axis axis = axes[loop];
    if (axis.operand < 0)
      return op_error(context, op,
                      "loop %d has no size: no operand has just d%d as one of its subscripts", loop,
                      loop);
    PUSH(&context->arena, &sizes, op->operands.items[axis.operand]->type->shape[axis.dimension]);
    is_static &= sizes.items[loop] != DYNAMIC;
  }
  for (int i = 0; is_static && i < op->operands.count; i++) {
    AffineExprList subscripts = structure->maps.items[i].results;
    for (int d = 0; d < subscripts.count; d++) {
      const AffineExpr *subscript = subscripts.items[d];
      if (subscript->kind == AFFINE_DIMENSION
              ? !verify_size(context, op, op->operands.items[i], d, sizes.items[subscript->value])
              : !verify_reach(context, op, subscript, sizes, (Axis){i, d}))
        return false;
    }
  }
  return true;
}

static bool verify_region(Context *context, const Op *op, const Structure *structure) {
  const Block *body = op_body(op, 0);
  if (!op_is(body->last, "linalg.yield"))
    return op_error(context, body->last, "the region must end with 'linalg.yield', found '%s'",
                    body->last->info->name);
  TypeList elements = {0};
  for (int i = 0; i < op->operands.count; i++)
    PUSH(&context->arena, &elements, operand_element(op->operands.items[i]->type));
  if (!verify_types(context, op, "region argument", body->arguments, elements) ||
      !verify_types(
          context, body->last, "output element", body->last->operands,
          SLICE(elements, structure->input_count, elements.count - structure->input_count)))
    return false;
  FOR_EACH_OP (inner, body) {
    int64_t loop = op_is(inner, "linalg.index") ? op_integer(inner, "dim", 0) : 0;
    if (op_is(inner, "linalg.index") && (loop < 0 || loop >= structure->loop_count))
      return op_error(context, inner, "there is no loop %lld: '%s' has %d", (long long)loop,
                      op->info->name, structure->loop_count);
  }
  return true;
}

bool verify_structured(Context *context, const Op *op) {
  for (int i = 0; i < op->operands.count; i++)
    if (operand_rank(op->operands.items[i]->type) == UNRANKED)
      return op_error(context, op, "operand %d must have a rank, found '%s'", i,
                      op->operands.items[i]->type->spelling);
  Structure structure = {0};
  return form_of(op)->describe(context, op, &structure) &&
         verify_destinations(context, op, op->operands.count - structure.input_count) &&
         verify_maps(context, op, &structure) && verify_shapes(context, op, &structure) &&
         verify_region(context, op, &structure);
}
