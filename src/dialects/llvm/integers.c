// Intrinsics on integers: bits, extremes, and arithmetic that notices overflow.
#include "dialects/llvm/llvm.h"

#include "lower/products.h"

static Value *operand_at(Builder *b, const Op *op, int position) {
  return value_of(b, op->operands.items[position]);
}

static int width_of(const Value *integer) {
  return type_scalar(integer->type)->width;
}

static void lower_abs(Builder *b, const Op *op) {
  bind_result(b, op, lower_absolute(b, operand_at(b, op, 0)));
}

// The row's `code` is the predicate for "less".
static void lower_three_way(Builder *b, const Op *op) {
  Value *lhs = operand_at(b, op, 0), *rhs = operand_at(b, op, 1);
  int width = type_scalar(op_result(op, 0)->type)->width;
  Value *above = build_resize(b, build_compare(b, op->info->code, rhs, lhs), width, false);
  Value *below = build_resize(b, build_compare(b, op->info->code, lhs, rhs), width, false);
  bind_result(b, op, build_sub(b, above, below));
}

// ---- Moving bits

// Reverses the order of groups of `code` bits, by swapping ever larger neighbours.
static void lower_reverse(Builder *b, const Op *op) {
  Value *value = operand_at(b, op, 0);
  int width = width_of(value), padded = (int)power_of_two_above(width);
  value = build_resize(b, value, padded, false);
  for (int group = op->info->code; group < padded; group *= 2) {
    Bits every_other = bits_truncate(~(Bits)0 / (((Bits)1 << group) + 1), padded);
    Value *mask = build_bits(b, value->type, every_other);
    Value *raised = build_binary_with(b, CORE_SHLI, build_and(b, value, mask), group);
    value = build_or(b, raised, build_and(b, build_binary_with(b, CORE_SHRUI, value, group), mask));
  }
  value = build_binary_with(b, CORE_SHRUI, value, padded - width);
  bind_result(b, op, build_resize(b, value, width, false));
}

// Shifts the pair `a`:`b`, and keeps the half that the bits move towards. `code` is the shift.
static void lower_funnel_shift(Builder *b, const Op *op) {
  bool leftward = op->info->code == CORE_SHLI;
  Value *kept = operand_at(b, op, !leftward), *other = operand_at(b, op, leftward);
  int width = width_of(kept);
  if (width == 1) {
    bind_result(b, op, kept);
    return;
  }
  Value *amount = build_binary_with(b, CORE_REMUI, operand_at(b, op, 2), width);
  // In two steps, since the whole width is too far for one.
  Opcode back = leftward ? CORE_SHRUI : CORE_SHLI;
  Value *rest = build_sub(b, build_integer(b, amount->type, width - 1), amount);
  Value *incoming = build_binary(b, back, build_binary_with(b, back, other, 1), rest);
  bind_result(b, op, build_or(b, build_binary(b, op->info->code, kept, amount), incoming));
}

// ---- Overflow. A row's `code` is the Opcode, and its `data` says whether integers are signed.

static const bool as_signed = true, as_unsigned = false;

typedef struct {
  Value *lhs, *wrapped, *overflows;
  bool is_signed;
} Outcome;

static Value *overflows(Builder *b, Opcode opcode, bool is_signed, Value *lhs, Value *rhs,
                        Value *wrapped) {
  if (opcode == CORE_SHLI)
    return build_compare(b, NE, build_binary(b, is_signed ? CORE_SHRSI : CORE_SHRUI, wrapped, rhs),
                         lhs);
  if (opcode == CORE_MULI) {
    Value *extension = is_signed ? build_binary_with(b, CORE_SHRSI, wrapped, width_of(lhs) - 1)
                                 : build_zero(b, lhs->type);
    return build_compare(b, NE, high_product(b, lhs, rhs, is_signed), extension);
  }
  // The result lies on the wrong side of `lhs`.
  IntegerPredicate less = is_signed ? SLT : ULT;
  Value *reversed = opcode == CORE_ADDI ? build_compare(b, less, wrapped, lhs)
                                        : build_compare(b, less, lhs, wrapped);
  return build_binary(b, CORE_XORI, reversed, build_compare_with(b, less, rhs, 0));
}

static Outcome outcome_of(Builder *b, const Op *op) {
  bool is_signed = *(const bool *)op->info->data;
  Value *lhs = operand_at(b, op, 0), *rhs = operand_at(b, op, 1);
  Value *wrapped = build_binary(b, op->info->code, lhs, rhs);
  return (Outcome){lhs, wrapped, overflows(b, op->info->code, is_signed, lhs, rhs, wrapped),
                   is_signed};
}

static void lower_with_overflow(Builder *b, const Op *op) {
  Outcome outcome = outcome_of(b, op);
  bind_parts(b, op_result(op, 0), VALUES(outcome.wrapped, outcome.overflows));
}

static void lower_saturating(Builder *b, const Op *op) {
  Outcome outcome = outcome_of(b, op);
  const Type *type = op_result(op, 0)->type;
  Value *limit = build_integer(b, outcome.lhs->type, op->info->code == CORE_SUBI ? 0 : -1);
  if (outcome.is_signed) // the true result of an overflow has the sign of `lhs`
    limit = build_select(b, build_compare_with(b, SLT, outcome.lhs, 0),
                         lower_identity(b, CORE_MAXSI, type), lower_identity(b, CORE_MINSI, type));
  bind_result(b, op, build_select(b, outcome.overflows, limit, outcome.wrapped));
}

#define CALLED(name, operands, ...)                                                                \
  OP(llvm, intr.name, operands " -> res:T where T:integers", CALL_FORMAT, .traits = PURE,          \
     __VA_ARGS__)
#define EXTREME(name, opcode)                                                                      \
  CALLED(name, "a:T, b:T", .code = (opcode), .lower = lower_elementwise_op)
#define WITH_FLAG(name, flag, ...)                                                                 \
  OP(llvm, intr.name, "in:T, " flag ":#bool -> res:T where T:integers", .traits = PURE, __VA_ARGS__)
#define THREE_WAY(name, less)                                                                      \
  OP(llvm, intr.name, "a:T, b:T -> res:integers where T:integers", CALL_FORMAT, .traits = PURE,    \
     .code = (less), .verify = llvm_verify_lanewise, .lower = lower_three_way)
#define OVERFLOWING(name, opcode, how)                                                             \
  OP(llvm, intr.name.with.overflow, "a:T, b:T -> res:flagged(T) where T:integers", .traits = PURE, \
     .code = (opcode), .data = &(how), .lower = lower_with_overflow)
#define SATURATING(name, opcode, how)                                                              \
  CALLED(name, "a:T, b:T", .code = (opcode), .data = &(how), .lower = lower_saturating)

const OpInfo llvm_integer_rows[] = {
    WITH_FLAG(abs, "is_int_min_poison", .lower = lower_abs),
    EXTREME(smax, CORE_MAXSI),
    EXTREME(smin, CORE_MINSI),
    EXTREME(umax, CORE_MAXUI),
    EXTREME(umin, CORE_MINUI),
    THREE_WAY(scmp, SLT),
    THREE_WAY(ucmp, ULT),

    WITH_FLAG(ctlz, "is_zero_poison", .code = CORE_CTLZ, .lower = lower_elementwise_op),
    WITH_FLAG(cttz, "is_zero_poison", .code = CORE_CTTZ, .lower = lower_elementwise_op),
    CALLED(ctpop, "in:T", .code = CORE_CTPOP, .lower = lower_elementwise_op),
    CALLED(bitreverse, "in:T", .code = 1, .lower = lower_reverse),
    CALLED(bswap, "in:T", .code = 8, .lower = lower_reverse),
    CALLED(fshl, "a:T, b:T, c:T", .code = CORE_SHLI, .lower = lower_funnel_shift),
    CALLED(fshr, "a:T, b:T, c:T", .code = CORE_SHRUI, .lower = lower_funnel_shift),

    OVERFLOWING(sadd, CORE_ADDI, as_signed),
    OVERFLOWING(uadd, CORE_ADDI, as_unsigned),
    OVERFLOWING(ssub, CORE_SUBI, as_signed),
    OVERFLOWING(usub, CORE_SUBI, as_unsigned),
    OVERFLOWING(smul, CORE_MULI, as_signed),
    OVERFLOWING(umul, CORE_MULI, as_unsigned),
    SATURATING(sadd.sat, CORE_ADDI, as_signed),
    SATURATING(uadd.sat, CORE_ADDI, as_unsigned),
    SATURATING(ssub.sat, CORE_SUBI, as_signed),
    SATURATING(usub.sat, CORE_SUBI, as_unsigned),
    SATURATING(sshl.sat, CORE_SHLI, as_signed),
    SATURATING(ushl.sat, CORE_SHLI, as_unsigned),
    {0},
};
