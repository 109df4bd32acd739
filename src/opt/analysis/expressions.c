// Turns what isl has worked out back into core ops, by way of its syntax trees.
#include "opt/analysis/model.h"
#include "opt/rebuild.h"

#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/val.h>
#include <math.h>

// A bound on all the numbers that come up in computing a tree, given the ranges of the kernel's
// values, which its guard ensures. Takes the tree.
static double magnitude_of(isl_ast_expr *tree) {
  double magnitude = INFINITY;
  enum isl_ast_expr_type type = isl_ast_expr_get_type(tree);
  if (type == isl_ast_expr_int) {
    isl_val *number = isl_ast_expr_int_get_val(tree);
    magnitude = fabs(isl_val_get_d(number));
    isl_val_free(number);
  } else if (type == isl_ast_expr_id) {
    isl_id *id = isl_ast_expr_id_get_id(tree);
    Range range = ((const Value *)isl_id_get_user(id))->range;
    magnitude = fmax(-(double)range.min, (double)range.max);
    isl_id_free(id);
  } else if (type == isl_ast_expr_op) {
    bool multiplies = isl_ast_expr_op_get_type(tree) == isl_ast_expr_op_mul;
    magnitude = multiplies;
    for (int i = 0; i < isl_ast_expr_op_get_n_arg(tree); i++) {
      double operand = magnitude_of(isl_ast_expr_op_get_arg(tree, i));
      magnitude = multiplies ? magnitude * fmax(operand, 1) : magnitude + operand;
    }
  }
  isl_ast_expr_free(tree);
  return magnitude;
}

static Value *build_tree(Builder *b, isl_ast_expr *tree, int width);

static Value *build_number(Builder *b, isl_val *number, int width) {
  bool fits = isl_val_cmp_si(number, INT64_MIN) >= 0 && isl_val_cmp_si(number, INT64_MAX) <= 0;
  Value *value = fits ? build_index(b, isl_val_get_num_si(number)) : NULL;
  isl_val_free(number);
  return value ? build_resize(b, value, width, true) : NULL;
}

static Value *as_condition(Builder *b, Value *value) {
  return value->type == b->i1 ? value : build_compare_with(b, NE, value, 0);
}

static Value *build_pair(Builder *b, enum isl_ast_expr_op_type type, Value *lhs, Value *rhs) {
  switch (type) {
  // clang-format off
  case isl_ast_expr_op_and: case isl_ast_expr_op_and_then: return build_and(b, as_condition(b, lhs), as_condition(b, rhs));
  case isl_ast_expr_op_or: case isl_ast_expr_op_or_else: return build_or(b, as_condition(b, lhs), as_condition(b, rhs));
  case isl_ast_expr_op_max: return build_max(b, lhs, rhs);
  case isl_ast_expr_op_min: return build_min(b, lhs, rhs);
  case isl_ast_expr_op_add: return build_add(b, lhs, rhs);
  case isl_ast_expr_op_sub: return build_sub(b, lhs, rhs);
  case isl_ast_expr_op_mul: return build_mul(b, lhs, rhs);
  case isl_ast_expr_op_div: case isl_ast_expr_op_fdiv_q: case isl_ast_expr_op_pdiv_q: return build_floor_div(b, lhs, rhs);
  case isl_ast_expr_op_pdiv_r: case isl_ast_expr_op_zdiv_r: return build_floor_mod(b, lhs, rhs);
  case isl_ast_expr_op_eq: return build_compare(b, EQ, lhs, rhs);
  case isl_ast_expr_op_le: return build_compare(b, SLE, lhs, rhs);
  case isl_ast_expr_op_lt: return build_compare(b, SLT, lhs, rhs);
  case isl_ast_expr_op_ge: return build_compare(b, SGE, lhs, rhs);
  case isl_ast_expr_op_gt: return build_compare(b, SGT, lhs, rhs);
  default: return NULL;
    // clang-format on
  }
}

static Value *build_operation(Builder *b, isl_ast_expr *tree, int width) {
  ValueList operands = {0};
  for (int i = 0; i < isl_ast_expr_op_get_n_arg(tree); i++) {
    Value *operand = build_tree(b, isl_ast_expr_op_get_arg(tree, i), width);
    if (!operand)
      return NULL;
    PUSH(b->arena, &operands, operand);
  }
  enum isl_ast_expr_op_type type = isl_ast_expr_op_get_type(tree);
  Value *result = operands.items[0];
  if (type == isl_ast_expr_op_minus)
    return build_sub(b, build_zero(b, result->type), result);
  if (type == isl_ast_expr_op_select || type == isl_ast_expr_op_cond)
    return build_select(b, as_condition(b, result), operands.items[1], operands.items[2]);
  for (int i = 1; result && i < operands.count; i++)
    result = build_pair(b, type, result, operands.items[i]);
  return result;
}

static Value *build_tree(Builder *b, isl_ast_expr *tree, int width) {
  Value *result = NULL;
  enum isl_ast_expr_type type = isl_ast_expr_get_type(tree);
  if (type == isl_ast_expr_int) {
    result = build_number(b, isl_ast_expr_int_get_val(tree), width);
  } else if (type == isl_ast_expr_id) {
    isl_id *id = isl_ast_expr_id_get_id(tree);
    result = build_resize(b, cloned(b, isl_id_get_user(id)), width, true);
    isl_id_free(id);
  } else if (type == isl_ast_expr_op) {
    result = build_operation(b, tree, width);
  }
  isl_ast_expr_free(tree);
  return result;
}

// isl's integers never wrap. Sizes and indices leave room in 64 bits, but a value that is only
// compared with one may be as large as any.
static Value *build_exactly(Builder *b, isl_ast_expr *tree) {
  double magnitude = magnitude_of(isl_ast_expr_copy(tree));
  Value *value = build_tree(b, tree, magnitude < 0x1p62 ? 64 : 128);
  return magnitude < 0x1p126 ? value : NULL;
}

Value *build_membership(Builder *b, isl_set *set) {
  isl_ast_build *build = isl_ast_build_from_context(isl_set_universe(isl_set_get_space(set)));
  Value *member = build_exactly(b, isl_ast_build_expr_from_set(build, set));
  isl_ast_build_free(build);
  return member ? as_condition(b, member) : NULL;
}

// Outside its domain the expression has some value that does not matter.
Value *build_expression(Builder *b, isl_pw_aff *expression) {
  isl_ast_build *build = isl_ast_build_from_context(isl_pw_aff_domain(isl_pw_aff_copy(expression)));
  Value *value = build_exactly(b, isl_ast_build_expr_from_pw_aff(build, expression));
  isl_ast_build_free(build);
  return value ? build_resize(b, value, 64, true) : NULL;
}
