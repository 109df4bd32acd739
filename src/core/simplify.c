#include "core/simplify.h"

#include "core/arithmetic.h"
#include "core/range.h"

// Longer vectors fold only if their lanes are all equal: every folded constant stays in memory.
enum { MAX_FOLDED_LANES = 1024 };

static Value *fold_constants(Builder *b, const Request *request) {
  ValueList operands = request->operands;
  Bits in[3] = {0};
  bool uniform = true;
  for (int i = 0; i < operands.count; i++) {
    if (!defined_by(operands.items[i], CORE_CONSTANT))
      return NULL;
    uniform &= constant_bits(operands.items[i], &in[i]);
  }
  Arithmetic how = arithmetic_for(request->opcode, request->attribute, operands, request->type);
  if (uniform)
    return build_bits(b, request->type, arithmetic_apply(how, in[0], in[1], in[2]));

  int lanes = core_lanes(request->type);
  if (lanes > MAX_FOLDED_LANES)
    return NULL;
  Bits *out = NEW_ARRAY(b->arena, Bits, lanes);
  for (int lane = 0; lane < lanes; lane++) {
    for (int i = 0; i < operands.count; i++)
      in[i] = constant_lane(operands.items[i]->op, lane);
    out[lane] = arithmetic_apply(how, in[0], in[1], in[2]);
  }
  return build_lanes(b, request->type, out);
}

// One op on scalars is cheaper than the same op on every lane, and more often invariant.
static Value *hoist_broadcast(Builder *b, const Request *request) {
  Value *scalars[3];
  for (int i = 0; i < request->operands.count; i++)
    if (!(scalars[i] = uniform_lane(b, request->operands.items[i])))
      return NULL;
  Value *lane = build_pure(b, request->opcode, request->type->element,
                           (ValueList){scalars, request->operands.count}, request->attribute);
  return build_broadcast(b, lane, core_lanes(request->type));
}

// (x op c1) op c2 is x op (c1 op c2).
static Value *merge_constants(Builder *b, Opcode opcode, Value *lhs, Value *rhs) {
  const Op *inner = defined_by(lhs, opcode);
  Bits bits;
  if (!inner || !constant_bits(rhs, &bits) || !constant_bits(core_operand(inner, 1), &bits))
    return NULL;
  Opcode merge = opcode == CORE_PTR_ADD ? CORE_ADDI : opcode;
  return build_binary(b, opcode, core_operand(inner, 0),
                      build_binary(b, merge, core_operand(inner, 1), rhs));
}

static Value *simplify_difference(Builder *b, Value *lhs, Value *rhs) {
  const Op *sum = defined_by(lhs, CORE_ADDI);
  if (lhs == rhs)
    return build_zero(b, lhs->type);
  if (defined_by(rhs, CORE_CONSTANT) && !defined_by(lhs, CORE_CONSTANT) &&
      core_lanes(rhs->type) <= MAX_FOLDED_LANES)
    return build_add(b, lhs, build_sub(b, build_zero(b, rhs->type), rhs));
  for (int i = 0; sum && i < 2; i++)
    if (core_operand(sum, i) == rhs)
      return core_operand(sum, 1 - i);
  return NULL;
}

static Value *simplify_division(Builder *b, Opcode opcode, Value *lhs, Value *rhs) {
  bool is_remainder = opcode == CORE_REMSI || opcode == CORE_REMUI;
  int64_t divisor;
  if (!constant_i64(rhs, &divisor) || divisor < 0)
    return NULL;
  if (divisor <= 1) // a division by 0 is behind a check that fails
    return is_remainder || divisor == 0 ? build_zero(b, lhs->type) : lhs;
  if (is_remainder && is_within(lhs, 0, divisor - 1))
    return lhs;
  bool is_signed = opcode == CORE_DIVSI || opcode == CORE_REMSI;
  if (is_signed)
    return is_natural(lhs) ? build_binary(b, is_remainder ? CORE_REMUI : CORE_DIVUI, lhs, rhs)
                           : NULL;
  if (divisor & (divisor - 1))
    return NULL;
  return is_remainder ? build_binary_with(b, CORE_ANDI, lhs, divisor - 1)
                      : build_binary_with(b, CORE_SHRUI, lhs, __builtin_ctzll((uint64_t)divisor));
}

static Value *simplify_and(Value *lhs, Value *rhs) {
  int64_t mask;
  if (is_constant(rhs, 0))
    return rhs;
  bool keeps_all = constant_i64(rhs, &mask) && !((uint64_t)mask & ((uint64_t)mask + 1)) &&
                   (mask == -1 || is_within(lhs, 0, mask));
  return lhs == rhs || keeps_all ? lhs : NULL;
}

static Value *simplify_xor(Builder *b, Value *lhs, Value *rhs) {
  static const IntegerPredicate NEGATED[] = {NE, EQ, SGE, SGT, SLE, SLT, UGE, UGT, ULE, ULT};
  const Op *comparison = defined_by(lhs, CORE_CMPI);
  if (comparison && is_constant(rhs, -1))
    return build_compare(b, NEGATED[core_immediate(comparison)], core_operand(comparison, 0),
                         core_operand(comparison, 1));
  if (lhs == rhs)
    return build_zero(b, lhs->type);
  return is_constant(rhs, 0) ? lhs : merge_constants(b, CORE_XORI, lhs, rhs);
}

// `predicate` holds when the left operand is the one to keep.
static Value *simplify_extreme(IntegerPredicate predicate, Value *lhs, Value *rhs) {
  if (lhs == rhs || range_compare(predicate, lhs, rhs) == ALWAYS)
    return lhs;
  return range_compare(predicate, rhs, lhs) == ALWAYS ? rhs : NULL;
}

// Whether `value` is the index of a loop that counts up to `limit`.
static bool counts_up_to(const Value *value, const Value *limit) {
  const Op *loop = value->op ? NULL : value->block->region->op;
  return loop && core_opcode(loop) == CORE_FOR && value->index == 0 &&
         core_operand(loop, 1) == limit;
}

static Value *simplify_comparison(Builder *b, const Request *request, Value *lhs, Value *rhs) {
  IntegerPredicate predicate = (IntegerPredicate)request->attribute->bits;
  Verdict verdict = range_compare(predicate, lhs, rhs);
  if (lhs == rhs) {
    Arithmetic how =
        arithmetic_for(CORE_CMPI, request->attribute, request->operands, request->type);
    verdict = arithmetic_apply(how, 0, 0, 0) ? ALWAYS : NEVER;
  }
  if (counts_up_to(lhs, rhs) && (predicate == SLT || (predicate == ULT && is_natural(lhs))))
    verdict = ALWAYS;
  return verdict == UNDECIDED ? NULL : build_bits(b, request->type, verdict == ALWAYS);
}

static Value *simplify_select(Value *condition, Value *chosen, Value *otherwise) {
  if (chosen == otherwise || is_constant(condition, -1))
    return chosen;
  if (is_constant(condition, 0))
    return otherwise;
  bool is_condition =
      chosen->type == condition->type && is_constant(chosen, -1) && is_constant(otherwise, 0);
  return is_condition ? condition : NULL;
}

// A resize of a resize is one resize of the first operand, if no bit that matters was lost between.
static Value *simplify_resize(Builder *b, const Request *request, Value *operand) {
  Opcode outer = request->opcode;
  Opcode inner = operand->op ? core_opcode(operand->op) : CORE_CONSTANT;
  if (inner != CORE_TRUNCI && inner != CORE_EXTSI && inner != CORE_EXTUI)
    return NULL;
  Value *source = core_operand(operand->op, 0);
  int width = type_scalar(request->type)->width;
  if (inner == CORE_TRUNCI && outer != CORE_TRUNCI) {
    Range kept = range_of(operand->type);
    if (outer == CORE_EXTUI)
      kept = (Range){0, kept.max == INT64_MAX ? INT64_MAX : 2 * kept.max + 1};
    bool is_lossless = is_within(source, kept.min, kept.max);
    return is_lossless ? build_resize(b, source, width, true) : NULL;
  }
  if (inner == CORE_EXTSI && outer == CORE_EXTUI)
    return NULL;
  return build_resize(b, source, width, inner == CORE_EXTSI);
}

static Value *simplify_bitcast(Builder *b, const Request *request, Value *operand) {
  const Op *inner = defined_by(operand, CORE_BITCAST);
  const Type *type = request->type;
  if (operand->type == type)
    return operand;
  if (inner && core_operand(inner, 0)->type == type)
    return core_operand(inner, 0);
  bool is_lanewise = type != b->pointer && core_lanes(type) == core_lanes(operand->type);
  return is_lanewise ? fold_constants(b, request) : NULL;
}

// Fitting a handle replaces whatever an earlier fit found.
static Value *simplify_fit(Builder *b, ValueList operands) {
  const Op *earlier = defined_by(operands.items[0], CORE_FIT);
  if (earlier)
    return build_fit(b, core_operand(earlier, 0), operands.items[1], operands.items[2]);
  return is_constant(operands.items[0], HANDLE_UNKNOWN) ? operands.items[0] : NULL;
}

static Value *apply_identities(Builder *b, const Request *request) {
  Opcode opcode = request->opcode;
  ValueList operands = request->operands;
  Value *lhs = operands.items[0], *rhs = operands.items[operands.count > 1];
  switch (opcode) {
  case CORE_ADDI:
  case CORE_PTR_ADD:
    return is_constant(rhs, 0) ? lhs : merge_constants(b, opcode, lhs, rhs);
  case CORE_SUBI:
    return simplify_difference(b, lhs, rhs);
  case CORE_MULI:
    if (is_constant(rhs, 0))
      return rhs;
    return is_constant(rhs, 1) ? lhs : merge_constants(b, opcode, lhs, rhs);
  case CORE_DIVSI:
  case CORE_DIVUI:
  case CORE_REMSI:
  case CORE_REMUI:
    return simplify_division(b, opcode, lhs, rhs);
  case CORE_ANDI:
    return simplify_and(lhs, rhs);
  case CORE_ORI:
    return lhs == rhs || is_constant(rhs, 0) ? lhs : is_constant(rhs, -1) ? rhs : NULL;
  case CORE_XORI:
    return simplify_xor(b, lhs, rhs);
  case CORE_SHLI:
  case CORE_SHRSI:
  case CORE_SHRUI:
    return is_constant(rhs, 0) ? lhs : NULL;
  case CORE_MINSI:
    return simplify_extreme(SLE, lhs, rhs);
  case CORE_MAXSI:
    return simplify_extreme(SGE, lhs, rhs);
  case CORE_MINUI:
    return simplify_extreme(ULE, lhs, rhs);
  case CORE_MAXUI:
    return simplify_extreme(UGE, lhs, rhs);
  case CORE_CMPI:
    return simplify_comparison(b, request, lhs, rhs);
  case CORE_SELECT:
    return simplify_select(lhs, rhs, operands.items[2]);
  case CORE_TRUNCI:
  case CORE_EXTSI:
  case CORE_EXTUI:
    return simplify_resize(b, request, lhs);
  case CORE_BITCAST:
    return simplify_bitcast(b, request, lhs);
  case CORE_FIT:
    return simplify_fit(b, operands);
  default:
    return simplify_lanes(b, request);
  }
}

Value *simplify(Builder *b, const Request *request) {
  if (request->operands.count == 0)
    return NULL;
  bool is_lanewise = core_is_lanewise(request->opcode);
  Value *simpler = is_lanewise ? fold_constants(b, request) : NULL;
  if (!simpler)
    simpler = apply_identities(b, request);
  if (!simpler && is_lanewise && core_lanes(request->type))
    simpler = hoist_broadcast(b, request);
  if (!simpler && is_lanewise)
    simpler = narrow_lanes(b, request);
  return simpler;
}
