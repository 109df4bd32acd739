#include "core/range.h"

typedef struct {
  SignedBits min, max;
} WideRange;

static const WideRange UNBOUNDED = {(SignedBits)INT64_MIN - 1, (SignedBits)INT64_MAX + 1};

static bool has_range(const Type *type) {
  return type_scalar(type)->kind == TYPE_INTEGER && type_scalar(type)->width <= 64;
}

bool is_within(const Value *value, int64_t min, int64_t max) {
  return has_range(value->type) && min <= value->range.min && value->range.max <= max;
}

bool is_natural(const Value *value) {
  return is_within(value, 0, INT64_MAX);
}

static WideRange widen(Range range) {
  return (WideRange){range.min, range.max};
}

static WideRange including(WideRange range, SignedBits value) {
  return (WideRange){value < range.min ? value : range.min, value > range.max ? value : range.max};
}

static WideRange hull(Range a, Range b) {
  return including(including(widen(a), b.min), b.max);
}

// The same values read as unsigned.
static WideRange unsigned_range(const Value *value) {
  SignedBits modulus = (SignedBits)1 << type_scalar(value->type)->width;
  Range range = value->range;
  if (range.min >= 0)
    return widen(range);
  return range.max < 0 ? (WideRange){range.min + modulus, range.max + modulus}
                       : (WideRange){0, modulus - 1};
}

static WideRange product(Range a, WideRange b) {
  WideRange range = {a.min * b.min, a.min * b.min};
  return including(including(including(range, a.min * b.max), a.max * b.min), a.max * b.max);
}

static WideRange range_of_shift(Opcode opcode, const Value *value, Range amount) {
  if (amount.min < 0 || amount.max >= type_scalar(value->type)->width)
    return UNBOUNDED;
  if (opcode == CORE_SHLI)
    return product(value->range,
                   (WideRange){(SignedBits)1 << amount.min, (SignedBits)1 << amount.max});
  WideRange a = opcode == CORE_SHRUI ? unsigned_range(value) : widen(value->range);
  return (WideRange){a.min >> (a.min < 0 ? amount.min : amount.max),
                     a.max >> (a.max < 0 ? amount.max : amount.min)};
}

static WideRange range_of_division(Opcode opcode, const Value *dividend, Range divisor) {
  bool is_signed = opcode == CORE_DIVSI || opcode == CORE_REMSI;
  WideRange a = is_signed ? widen(dividend->range) : unsigned_range(dividend);
  if (divisor.min < 0 || divisor.max == 0)
    return UNBOUNDED;
  int64_t least = max_i64(divisor.min, 1), most = divisor.max; // dividing by 0 gives nothing
  if (opcode == CORE_DIVSI || opcode == CORE_DIVUI)
    return (WideRange){a.min / (a.min < 0 ? least : most), a.max / (a.max < 0 ? most : least)};
  return (WideRange){a.min < 0 ? 1 - most : 0, a.min >= 0 && a.max < most ? a.max : most - 1};
}

static WideRange range_of_binary(Opcode opcode, const Value *lhs, const Value *rhs) {
  Range a = lhs->range, b = rhs->range;
  switch (opcode) {
  case CORE_ADDI:
    return (WideRange){(SignedBits)a.min + b.min, (SignedBits)a.max + b.max};
  case CORE_SUBI:
    return (WideRange){(SignedBits)a.min - b.max, (SignedBits)a.max - b.min};
  case CORE_MULI:
    return product(a, widen(b));
  case CORE_DIVSI:
  case CORE_DIVUI:
  case CORE_REMSI:
  case CORE_REMUI:
    return range_of_division(opcode, lhs, b);
  case CORE_ANDI:
  case CORE_MINUI:
    if (a.min < 0 && b.min < 0)
      return UNBOUNDED;
    return (WideRange){0, min_i64(a.min < 0 ? INT64_MAX : a.max, b.min < 0 ? INT64_MAX : b.max)};
  case CORE_ORI:
  case CORE_XORI:
    if (a.min < 0 || b.min < 0)
      return UNBOUNDED;
    return (WideRange){0, INT64_MAX >> (__builtin_clzll((uint64_t)(a.max | b.max | 1)) - 1)};
  case CORE_SHLI:
  case CORE_SHRSI:
  case CORE_SHRUI:
    return range_of_shift(opcode, lhs, b);
  case CORE_MINSI:
    return (WideRange){min_i64(a.min, b.min), min_i64(a.max, b.max)};
  case CORE_MAXSI:
    return (WideRange){max_i64(a.min, b.min), max_i64(a.max, b.max)};
  case CORE_MAXUI:
  case CORE_SHUFFLE:
    return hull(a, b);
  default:
    return UNBOUNDED;
  }
}

static WideRange range_of_constant(const Attribute *value) {
  if (value->kind != ATTRIBUTE_ELEMENTS)
    return widen((Range){(int64_t)bits_signed(value->bits, value->type->width),
                         (int64_t)bits_signed(value->bits, value->type->width)});
  const Type *element = value->type->element;
  WideRange range = {INT64_MAX, INT64_MIN};
  for (int i = 0; i < (value->splat ? 1 : core_lanes(value->type)); i++)
    range = including(range, bits_signed(element_bits(value->data, element, i), element->width));
  return range;
}

static WideRange unwrapped_range(Opcode opcode, ValueList operands, const Attribute *attribute) {
  if (opcode == CORE_CONSTANT)
    return range_of_constant(attribute);
  if (operands.count == 0 || !has_range(operands.items[0]->type))
    return UNBOUNDED;
  const Value *first = operands.items[0];
  switch (opcode) {
  case CORE_CTLZ:
  case CORE_CTTZ:
  case CORE_CTPOP:
    return (WideRange){0, type_scalar(first->type)->width};
  case CORE_SELECT:
    return hull(operands.items[1]->range, operands.items[2]->range);
  case CORE_EXTUI:
    return unsigned_range(first);
  case CORE_EXTSI:
  case CORE_TRUNCI:
  case CORE_BROADCAST:
  case CORE_EXTRACT:
    return widen(first->range);
  default:
    return operands.count == 2 ? range_of_binary(opcode, first, operands.items[1]) : UNBOUNDED;
  }
}

static bool fits(WideRange range, const Type *type) {
  return range_of(type).min <= range.min && range.max <= range_of(type).max;
}

Range range_of_result(Opcode opcode, const Type *type, ValueList operands,
                      const Attribute *attribute) {
  WideRange range = has_range(type) ? unwrapped_range(opcode, operands, attribute) : UNBOUNDED;
  return fits(range, type) ? (Range){(int64_t)range.min, (int64_t)range.max} : range_of(type);
}

bool cannot_wrap(Opcode opcode, const Value *lhs, const Value *rhs) {
  return has_range(lhs->type) && fits(range_of_binary(opcode, lhs, rhs), lhs->type);
}

static Verdict opposite(Verdict verdict) {
  return verdict == UNDECIDED ? UNDECIDED : verdict == ALWAYS ? NEVER : ALWAYS;
}

static Verdict is_less(WideRange a, WideRange b) {
  return a.max < b.min ? ALWAYS : a.min >= b.max ? NEVER : UNDECIDED;
}

Verdict range_compare(IntegerPredicate predicate, const Value *lhs, const Value *rhs) {
  if (!has_range(lhs->type))
    return UNDECIDED;
  WideRange a = predicate >= ULT ? unsigned_range(lhs) : widen(lhs->range);
  WideRange b = predicate >= ULT ? unsigned_range(rhs) : widen(rhs->range);
  bool disjoint = a.max < b.min || b.max < a.min;
  switch (predicate) {
  case EQ:
    return disjoint ? NEVER : UNDECIDED;
  case NE:
    return disjoint ? ALWAYS : UNDECIDED;
  case SLT:
  case ULT:
    return is_less(a, b);
  case SGT:
  case UGT:
    return is_less(b, a);
  case SGE:
  case UGE:
    return opposite(is_less(a, b));
  default:
    return opposite(is_less(b, a));
  }
}
