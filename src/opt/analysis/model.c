#include "opt/analysis/model.h"

#include "core/range.h"

#include <isl/id.h>
#include <isl/options.h>
#include <isl/space.h>
#include <isl/val.h>

// isl counts its allocations and pivots. This many take about a second, for one form of one kernel.
enum { MAX_SOLVER_OPERATIONS = 5000000, MAX_EXPRESSION_DEPTH = 64 };

typedef struct {
  const void *first, *second;
  isl_set *set;
  isl_pw_aff *expression;
} Memo;

struct Model {
  isl_ctx *isl;
  Table memos;
  int depth;
};

static const char *const SIDE_NAMES[] = {"first", "second"};

static void release_model(Model *model) {
  for (size_t i = 0; i < model->memos.capacity; i++) {
    Memo *memo = model->memos.slots[i].item;
    if (memo) {
      isl_set_free(memo->set);
      isl_pw_aff_free(memo->expression);
    }
  }
  isl_ctx_free(model->isl);
}

static Model *model_of(Optimiser *o) {
  if (!o->model) {
    o->model = NEW(o->arena, Model);
    o->release_model = release_model;
    o->model->isl = isl_ctx_alloc();
    isl_options_set_on_error(o->model->isl, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(o->model->isl, MAX_SOLVER_OPERATIONS);
  }
  return o->model;
}

static bool memo_matches(const void *item, const void *key) {
  const Memo *a = item, *b = key;
  return a->first == b->first && a->second == b->second;
}

static Memo *memo_for(Optimiser *o, const void *first, const void *second) {
  Memo key = {first, second};
  void **place =
      table_place(o->arena, &model_of(o)->memos,
                  hash_word(hash_word(0, (uintptr_t)first), (uintptr_t)second), memo_matches, &key);
  if (!*place)
    *place = arena_copy(o->arena, &key, sizeof key);
  return *place;
}

isl_set **model_memo(Optimiser *o, const void *first, const void *second) {
  return &memo_for(o, first, second)->set;
}

// ---- Values

static isl_set *everything(Optimiser *o) {
  return isl_set_universe(isl_space_params_alloc(model_of(o)->isl, 0));
}

static isl_val *number(Optimiser *o, int64_t value) {
  return isl_val_int_from_si(model_of(o)->isl, value);
}

static isl_pw_aff *constant(Optimiser *o, int64_t value) {
  return isl_pw_aff_val_on_domain(everything(o), number(o, value));
}

static bool is_index(const Value *value) {
  return !value->op && is_for(value->block->region->op) && value->index == 0;
}

static isl_pw_aff *parameter(Optimiser *o, Value *value, Side side) {
  isl_id *id =
      isl_id_alloc(model_of(o)->isl, SIDE_NAMES[is_argument(o, value) ? FIRST : side], value);
  isl_pw_aff *unknown = isl_pw_aff_param_on_domain_id(everything(o), id);
  // An index has its bounds from the domain, and a wide range would only slow the solver.
  if (is_index(value) || !is_within(value, -UINT16_MAX, UINT32_MAX))
    return unknown;
  isl_set *range =
      isl_set_intersect(isl_pw_aff_ge_set(isl_pw_aff_copy(unknown), constant(o, value->range.min)),
                        isl_pw_aff_le_set(isl_pw_aff_copy(unknown), constant(o, value->range.max)));
  return isl_pw_aff_intersect_domain(unknown, range);
}

// The power of two or the positive constant that an op divides or multiplies by; else 0.
static int64_t constant_factor(const Op *op) {
  int64_t right;
  if (!constant_i64(core_operand(op, 1), &right) || right < 0)
    return 0;
  switch (core_opcode(op)) {
  case CORE_SHLI:
  case CORE_SHRSI:
  case CORE_SHRUI:
    return right < min_i64(op_result(op, 0)->type->width, 63) ? (int64_t)1 << right : 0;
  case CORE_ANDI:
    return right < INT64_MAX && !(right & (right + 1)) ? right + 1 : 0;
  default:
    return right;
  }
}

// Whether an op computes in machine integers just what its model does in unbounded ones.
static bool is_affine(const Op *op) {
  const Type *type = op_result(op, 0)->type;
  if (!(op->info->traits & PURE) || type->kind != TYPE_INTEGER || type->width > 64 ||
      !op->operands.count)
    return false;
  const Value *lhs = core_operand(op, 0), *rhs = core_operand(op, op->operands.count > 1);
  switch (core_opcode(op)) {
  case CORE_MULI:
    return defined_by(rhs, CORE_CONSTANT) && cannot_wrap(CORE_MULI, lhs, rhs);
  case CORE_SHLI:
    return constant_factor(op) && cannot_wrap(CORE_SHLI, lhs, rhs);
  case CORE_ADDI:
  case CORE_SUBI:
    return cannot_wrap(core_opcode(op), lhs, rhs);
  case CORE_SHRUI:
  case CORE_DIVUI:
  case CORE_REMUI:
    return constant_factor(op) && is_natural(lhs);
  case CORE_SHRSI:
  case CORE_DIVSI:
  case CORE_REMSI:
  case CORE_ANDI:
    return constant_factor(op) != 0;
  case CORE_MINUI:
  case CORE_MAXUI:
    return is_natural(lhs) && is_natural(rhs);
  case CORE_TRUNCI:
    return is_within(lhs, range_of(type).min, range_of(type).max);
  case CORE_EXTUI:
    return is_natural(lhs);
  case CORE_EXTSI:
    return lhs->type->width > 1;
  case CORE_MINSI:
  case CORE_MAXSI:
  case CORE_SELECT:
    return type->width > 1;
  default:
    return false;
  }
}

static isl_pw_aff *model_affine_op(Optimiser *o, const Op *op, Side side) {
  Value *left = core_operand(op, 0), *right = core_operand(op, op->operands.count > 1);
  if (core_opcode(op) == CORE_SELECT) {
    isl_set *chosen = model_condition(o, left, side);
    isl_pw_aff *first =
        isl_pw_aff_intersect_domain(model_value(o, right, side), isl_set_copy(chosen));
    return isl_pw_aff_union_add(
        first, isl_pw_aff_subtract_domain(model_value(o, core_operand(op, 2), side), chosen));
  }
  isl_pw_aff *lhs = model_value(o, left, side);
  switch (core_opcode(op)) {
  case CORE_ADDI:
    return isl_pw_aff_add(lhs, model_value(o, right, side));
  case CORE_SUBI:
    return isl_pw_aff_sub(lhs, model_value(o, right, side));
  case CORE_MULI:
    return isl_pw_aff_mul(lhs, model_value(o, right, side));
  case CORE_SHLI:
    return isl_pw_aff_scale_val(lhs, number(o, constant_factor(op)));
  case CORE_SHRUI:
  case CORE_SHRSI:
  case CORE_DIVUI:
    return isl_pw_aff_floor(isl_pw_aff_scale_down_val(lhs, number(o, constant_factor(op))));
  case CORE_REMUI:
  case CORE_ANDI:
    return isl_pw_aff_mod_val(lhs, number(o, constant_factor(op)));
  case CORE_DIVSI:
    return isl_pw_aff_tdiv_q(lhs, model_value(o, right, side));
  case CORE_REMSI:
    return isl_pw_aff_tdiv_r(lhs, model_value(o, right, side));
  case CORE_MINSI:
  case CORE_MINUI:
    return isl_pw_aff_min(lhs, model_value(o, right, side));
  case CORE_MAXSI:
  case CORE_MAXUI:
    return isl_pw_aff_max(lhs, model_value(o, right, side));
  default:
    return lhs;
  }
}

isl_pw_aff *model_value(Optimiser *o, Value *integer, Side side) {
  int64_t known;
  if (constant_i64(integer, &known))
    return constant(o, known);
  Memo *memo = memo_for(o, integer, SIDE_NAMES[side]);
  if (!memo->expression) {
    bool expands =
        o->model->depth++ < MAX_EXPRESSION_DEPTH && integer->op && is_affine(integer->op);
    memo->expression =
        expands ? model_affine_op(o, integer->op, side) : parameter(o, integer, side);
    o->model->depth--;
  }
  return isl_pw_aff_copy(memo->expression);
}

// ---- Conditions

isl_set *model_comparison(IntegerPredicate signed_predicate, isl_pw_aff *lhs, isl_pw_aff *rhs) {
  static isl_set *(*const COMPARE[])(isl_pw_aff *, isl_pw_aff *) = {
      [EQ] = isl_pw_aff_eq_set,  [NE] = isl_pw_aff_ne_set,  [SLT] = isl_pw_aff_lt_set,
      [SLE] = isl_pw_aff_le_set, [SGT] = isl_pw_aff_gt_set, [SGE] = isl_pw_aff_ge_set,
  };
  return COMPARE[signed_predicate](lhs, rhs);
}

// lhs < rhs, or <=. A bound that is a least or a greatest is two bounds, which keeps the set
// convex.
static isl_set *model_order(Optimiser *o, IntegerPredicate predicate, Value *lhs, Value *rhs,
                            Side side) {
  const Op *greatest = defined_by(lhs, CORE_MAXSI), *least = defined_by(rhs, CORE_MINSI);
  if (model_of(o)->depth >= MAX_EXPRESSION_DEPTH / 8 || (!greatest && !least))
    return model_comparison(predicate, model_value(o, lhs, side), model_value(o, rhs, side));
  isl_set *both = everything(o);
  o->model->depth++;
  for (int i = 0; i < 2; i++)
    both = isl_set_intersect(both,
                             model_order(o, predicate, greatest ? core_operand(greatest, i) : lhs,
                                         greatest ? rhs : core_operand(least, i), side));
  o->model->depth--;
  return both;
}

static isl_set *model_sign(Optimiser *o, IntegerPredicate predicate, Value *value, Side side) {
  if (is_natural(value))
    return predicate == SGE ? everything(o) : isl_set_complement(everything(o));
  return model_comparison(predicate, model_value(o, value, side), constant(o, 0));
}

// Read as unsigned, a negative number is above every natural one.
static isl_set *model_unsigned_order(Optimiser *o, IntegerPredicate predicate, Value *lhs,
                                     Value *rhs, Side side) {
  isl_set *ordered = model_order(o, predicate, lhs, rhs, side);
  isl_set *natural = model_sign(o, SGE, lhs, side), *above = model_sign(o, SLT, rhs, side);
  isl_set *either = isl_set_union(isl_set_copy(natural), isl_set_copy(above));
  return isl_set_union(isl_set_intersect(ordered, either), isl_set_intersect(natural, above));
}

static isl_set *model_cmpi(Optimiser *o, const Op *op, Side side) {
  IntegerPredicate predicate = (IntegerPredicate)core_immediate(op);
  Value *lhs = core_operand(op, 0), *rhs = core_operand(op, 1);
  if (predicate == EQ || predicate == NE)
    return model_comparison(predicate, model_value(o, lhs, side), model_value(o, rhs, side));
  bool is_unsigned = predicate >= ULT;
  IntegerPredicate order = is_unsigned ? predicate - ULT + SLT : predicate;
  bool reversed = order == SGT || order == SGE;
  return (is_unsigned ? model_unsigned_order : model_order)(
      o, reversed ? order - SGT + SLT : order, reversed ? rhs : lhs, reversed ? lhs : rhs, side);
}

static isl_set *model_logic(Optimiser *o, Value *condition, Side side) {
  const Op *op = o->model->depth < MAX_EXPRESSION_DEPTH ? condition->op : NULL;
  Opcode opcode = op ? core_opcode(op) : CORE_CONSTANT;
  if (opcode == CORE_CMPI && core_operand(op, 0)->type->width <= 64)
    return model_cmpi(o, op, side);
  if (opcode == CORE_XORI && is_constant(core_operand(op, 1), true))
    return isl_set_complement(model_condition(o, core_operand(op, 0), side));
  if (opcode == CORE_ANDI || opcode == CORE_ORI)
    return (opcode == CORE_ANDI ? isl_set_intersect
                                : isl_set_union)(model_condition(o, core_operand(op, 0), side),
                                                 model_condition(o, core_operand(op, 1), side));
  return isl_pw_aff_lt_set(model_value(o, condition, side), constant(o, 0)); // true is -1
}

isl_set *model_condition(Optimiser *o, Value *condition, Side side) {
  Memo *memo = memo_for(o, condition, SIDE_NAMES[side]);
  if (!memo->set) {
    o->model->depth++;
    memo->set = isl_set_coalesce(model_logic(o, condition, side));
    o->model->depth--;
  }
  return isl_set_copy(memo->set);
}

// ---- Domains

static isl_set *model_block(Optimiser *o, const Block *block, Side side) {
  const Op *owner = block->region->op;
  if (owner == o->function)
    return everything(o);
  Memo *memo = memo_for(o, block, SIDE_NAMES[side]);
  if (memo->set)
    return isl_set_copy(memo->set);
  isl_set *domain = model_block(o, owner->block, side);
  if (is_for(owner)) {
    domain =
        isl_set_intersect(domain, model_order(o, SLE, loop_lower(owner), loop_index(owner), side));
    domain =
        isl_set_intersect(domain, model_order(o, SLT, loop_index(owner), loop_upper(owner), side));
  } else if (core_opcode(owner) == CORE_IF) {
    domain = (block == op_body(owner, 0) ? isl_set_intersect : isl_set_subtract)(
        domain, model_condition(o, core_operand(owner, 0), side));
  }
  memo->set = isl_set_coalesce(domain);
  return isl_set_copy(memo->set);
}

static bool is_subscript(const Op *access, const Value *value) {
  for (int i = 0; i < access->operands.count; i++)
    if (core_operand(access, i) == value)
      return true;
  return false;
}

// A subscript that was read from memory is bounded by nothing but its check.
isl_set *model_domain(Optimiser *o, const Op *op, Side side) {
  isl_set *domain = model_block(o, op->block, side);
  for (const Op *at = op; is_access(op) && at != o->function;
       at = at->previous ? at->previous : op_parent(at)) {
    const Op *bound =
        core_opcode(at) == CORE_CHECK ? defined_by(core_operand(at, 0), CORE_CMPI) : NULL;
    if (bound && core_immediate(bound) == ULT && is_subscript(op, core_operand(bound, 0)))
      domain = isl_set_intersect(domain, model_condition(o, core_operand(at, 0), side));
  }
  return domain;
}

// ---- Parameters

Value *model_parameter(isl_set *set, int position, Side *side) {
  isl_id *id = isl_set_get_dim_id(set, isl_dim_param, (unsigned)position);
  Value *value = isl_id_get_user(id);
  *side = isl_id_get_name(id)[0] == SIDE_NAMES[FIRST][0] ? FIRST : SECOND;
  isl_id_free(id);
  return value;
}

isl_set *model_to_arguments(Optimiser *o, isl_set *set, Projection *project) {
  for (int i = isl_set_dim(set, isl_dim_param) - 1; set && i >= 0; i--)
    if (!is_argument(o, model_parameter(set, i, &(Side){0})))
      set = project(set, isl_dim_param, (unsigned)i, 1);
  return set;
}

bool model_is_exact(Optimiser *o, Value *value) {
  isl_set *set = value->type->width == 1 ? model_condition(o, value, FIRST)
                                         : isl_pw_aff_domain(model_value(o, value, FIRST));
  bool is_exact = set != NULL;
  for (int i = 0; is_exact && i < isl_set_dim(set, isl_dim_param); i++) {
    const Value *unknown = model_parameter(set, i, &(Side){0});
    is_exact = is_argument(o, unknown) || is_index(unknown);
  }
  isl_set_free(set);
  return is_exact;
}

bool may_be_inhabited(isl_set *set) {
  bool is_empty = isl_set_is_empty(set) == isl_bool_true;
  isl_set_free(set);
  return !is_empty;
}

// ---- Addresses

// An access that is made stays inside its buffer, so a sum that wraps on the way does no harm.
static void add_terms(Optimiser *o, AddressTermList *terms, AddressTerm term, int depth) {
  const Op *op = depth < MAX_EXPRESSION_DEPTH / 8 ? term.value->op : NULL;
  if (op && core_opcode(op) == CORE_ADDI) {
    for (int i = 0; i < 2; i++)
      add_terms(o, terms, (AddressTerm){term.stride, core_operand(op, i), term.scale}, depth + 1);
    return;
  }
  for (int i = 0; op && core_opcode(op) == CORE_MULI && i < 2; i++) {
    Value *factor = core_operand(op, 1 - i);
    AddressTerm inner = {term.stride, core_operand(op, i), term.scale};
    int64_t known;
    if (constant_i64(factor, &known) && !__builtin_mul_overflow(known, term.scale, &inner.scale)) {
      add_terms(o, terms, inner, depth + 1);
      return;
    }
    if (is_argument(o, factor) && !term.stride) {
      add_terms(o, terms, (AddressTerm){factor, inner.value, term.scale}, depth + 1);
      return;
    }
  }
  PUSH(o->arena, terms, term);
}

static void add_subscript(Optimiser *o, AddressTermList *terms, Value *index, Value *stride) {
  int64_t scale = 1;
  const Op *product = defined_by(stride, CORE_MULI);
  if (product && constant_i64(core_operand(product, 1), &scale))
    stride = core_operand(product, 0);
  else if (constant_i64(stride, &scale))
    stride = NULL;
  add_terms(o, terms, (AddressTerm){stride, index, scale}, 0);
}

AddressTermList address_terms(Optimiser *o, const Op *access) {
  Access operands = core_access(access);
  AddressTermList terms = {0};
  for (int i = operands.subscripts.count - 2; i >= 0; i -= 2)
    add_subscript(o, &terms, operands.subscripts.items[i], operands.subscripts.items[i + 1]);
  for (const Value *base = operands.base; defined_by(base, CORE_PTR_ADD);
       base = core_operand(base->op, 0))
    add_terms(o, &terms, (AddressTerm){NULL, core_operand(base->op, 1), 1}, 0);
  return terms;
}

ValueList address_strides(Optimiser *o, OpList accesses) {
  ValueList strides = {0};
  for (int a = 0; a < accesses.count; a++) {
    AddressTermList terms = address_terms(o, accesses.items[a]);
    for (int t = 0; t < terms.count; t++) {
      bool is_new = terms.items[t].stride != NULL;
      for (int i = 0; i < strides.count; i++)
        is_new &= strides.items[i] != terms.items[t].stride;
      if (is_new)
        PUSH(o->arena, &strides, terms.items[t].stride);
    }
  }
  return strides;
}

isl_pw_aff *model_offset(Optimiser *o, const Op *access, const Value *stride, Side side) {
  AddressTermList terms = address_terms(o, access);
  isl_pw_aff *offset = constant(o, 0);
  for (int i = 0; i < terms.count; i++)
    if (terms.items[i].stride == stride)
      offset =
          isl_pw_aff_add(offset, isl_pw_aff_scale_val(model_value(o, terms.items[i].value, side),
                                                      number(o, terms.items[i].scale)));
  return offset;
}
