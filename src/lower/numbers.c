#include "lower/numbers.h"

#include "ir/limits.h"

// Faults on a zero divisor and, if `can_overflow`, on the least integer divided by -1.
static void check_division(Builder *b, Value *dividend, Value *divisor, bool can_overflow) {
  build_check(b, build_compare_with(b, NE, divisor, 0), FAULT_DIVISION_BY_ZERO, "the divisor is 0",
              NO_VALUES);
  if (!can_overflow)
    return;
  int width = type_scalar(dividend->type)->width;
  Value *least = build_bits(b, dividend->type, (Bits)1 << (width - 1));
  build_check(
      b, build_or(b, build_compare(b, NE, dividend, least), build_compare_with(b, NE, divisor, -1)),
      FAULT_OVERFLOW, arena_format(b->arena, "the least i%d is divided by -1", width), NO_VALUES);
}

static Value *lower_division(Builder *b, Opcode opcode, Value *dividend, Value *divisor) {
  check_division(b, dividend, divisor, opcode == CORE_DIVSI);
  // Any remainder by -1 is 0, but the machine traps if the quotient overflows.
  if (opcode == CORE_REMSI)
    divisor = build_select(b, build_compare_with(b, EQ, divisor, -1),
                           build_integer(b, divisor->type, 1), divisor);
  return build_binary(b, opcode, dividend, divisor);
}

static ValueList widen_all(Builder *b, const Type *type, ValueList operands) {
  ValueList wide = COPY_LIST(b->arena, operands);
  for (int i = 0; i < wide.count; i++)
    wide.items[i] = widen_float(b, type, wide.items[i]);
  return wide;
}

static Value *lower_half_arithmetic(Builder *b, Opcode opcode, const Type *type,
                                    ValueList operands) {
  enum { SIGN = 0x8000 };
  if (opcode == CORE_NEGF)
    return build_binary_with(b, CORE_XORI, operands.items[0], SIGN);
  if (opcode == CORE_ABSF)
    return build_binary_with(b, CORE_ANDI, operands.items[0], SIGN - 1);
  ValueList wide = widen_all(b, type, operands);
  // An f32 has digits enough to hide the second rounding of everything but a fused sum.
  for (int i = 0; i < wide.count && opcode == CORE_FMA; i++)
    wide.items[i] = build_convert(b, CORE_EXTF, wide.items[i], type_float(b->context, 64));
  return round_float(b, type, build_computation(b, opcode, wide, NULL));
}

Value *lower_arithmetic(Builder *b, Opcode opcode, const Type *type, ValueList operands) {
  if (is_half(type))
    return lower_half_arithmetic(b, opcode, type, operands);
  if (opcode == CORE_DIVSI || opcode == CORE_DIVUI || opcode == CORE_REMSI || opcode == CORE_REMUI)
    return lower_division(b, opcode, operands.items[0], operands.items[1]);
  if (operands.count == 2)
    return build_binary(b, opcode, operands.items[0], operands.items[1]);
  return build_computation(b, opcode, operands, NULL);
}

Value *lower_math(Builder *b, MathFunction function, const Type *type, ValueList operands) {
  return round_float(b, type, build_math(b, function, widen_all(b, type, operands)));
}

Value *lower_compare_floats(Builder *b, FloatPredicate predicate, const Type *type, Value *lhs,
                            Value *rhs) {
  ValueList wide = widen_all(b, type, VALUES(lhs, rhs));
  return build_compare_floats(b, predicate, wide.items[0], wide.items[1]);
}

// ---- Conversions

// Keeps the digits that an f64 holds exactly, with the last one set if any that follow were.
static Value *integer_to_odd_f64(Builder *b, Value *integer, bool is_signed) {
  enum { KEPT_DIGITS = 52 };
  const Type *f64 = type_float(b->context, 64);
  int width = type_scalar(integer->type)->width;
  if (width <= KEPT_DIGITS)
    return build_convert(b, is_signed ? CORE_SITOFP : CORE_UITOFP, integer, f64);
  Value *negative = build_compare_with(b, is_signed ? SLT : ULT, integer, 0);
  Value *magnitude =
      build_select(b, negative, build_sub(b, build_zero(b, integer->type), integer), integer);
  Value *excess = build_sub(b, build_integer(b, integer->type, width - KEPT_DIGITS),
                            build_unary(b, CORE_CTLZ, magnitude));
  Value *shift = build_binary_with(b, CORE_MAXSI, excess, 0);
  Value *kept = build_binary(b, CORE_SHRUI, magnitude, shift);
  Value *inexact = build_compare(b, NE, build_binary(b, CORE_SHLI, kept, shift), magnitude);
  Value *odd = build_or(b, kept, build_resize(b, inexact, width, false));
  Value *real = build_convert(b, CORE_UITOFP, build_binary(b, CORE_SHLI, odd, shift), f64);
  return build_select(b, negative, build_unary(b, CORE_NEGF, real), real);
}

Value *lower_conversion(Builder *b, Value *part, const Type *from, const Type *to, bool is_signed) {
  from = type_scalar(from);
  to = type_scalar(to);
  const Type *lane = part_type(b, to);
  if (from == to)
    return part;
  if (from->kind == TYPE_FLOAT) {
    Value *wide = widen_float(b, from, part);
    return to->kind == TYPE_FLOAT
               ? round_float(b, to, wide)
               : build_convert(b, is_signed ? CORE_FPTOSI : CORE_FPTOUI, wide, lane);
  }
  if (to->kind != TYPE_FLOAT)
    return build_resize(b, part, lane->width, is_signed);
  if (is_half(to))
    return round_float(b, to, integer_to_odd_f64(b, part, is_signed));
  return build_convert(b, is_signed ? CORE_SITOFP : CORE_UITOFP, part, lane);
}

// Cuts each lane of a vector of integers into lanes of `width` bits.
static Value *split_lanes(Builder *b, Value *vector, int width) {
  int pieces = vector->type->element->width / width, count = core_lanes(vector->type) * pieces;
  IntegerList mask = {0};
  Bits *shifts = NEW_ARRAY(b->arena, Bits, count);
  for (int i = 0; i < count; i++) {
    PUSH(b->arena, &mask, i / pieces);
    shifts[i] = (Bits)(i % pieces) * (Bits)width;
  }
  Value *copies = build_shuffle(b, vector, vector, mask);
  Value *shifted = build_binary(b, CORE_SHRUI, copies, build_lanes(b, copies->type, shifts));
  return build_resize(b, shifted, width, false);
}

// The reverse.
static Value *join_lanes(Builder *b, Value *vector, int width) {
  int narrow = vector->type->element->width, pieces = width / narrow;
  Value *joined = NULL;
  for (int piece = 0; piece < pieces; piece++) {
    IntegerList mask = {0};
    for (int i = piece; i < core_lanes(vector->type); i += pieces)
      PUSH(b->arena, &mask, i);
    Value *wide = build_resize(b, build_shuffle(b, vector, vector, mask), width, false);
    joined =
        piece ? build_or(b, joined, build_binary_with(b, CORE_SHLI, wide, piece * narrow)) : wide;
  }
  return joined;
}

static bool is_whole_bytes(int width) {
  return width >= 8 && width == power_of_two_above(width);
}

Value *lower_reinterpret(Builder *b, Value *part, const Type *to) {
  int from_width = type_scalar(part->type)->width, to_width = type_scalar(to)->width;
  if (part->type == to || (is_whole_bytes(from_width) && is_whole_bytes(to_width)))
    return build_bitcast(b, part, to);
  int common = from_width;
  while (from_width % common || to_width % common)
    common--;
  if (type_element_count(part->type) * (from_width / common) > MAX_VECTOR_LANES)
    lower_unsupported(b, "a bitcast through more than %d lanes of i%d", MAX_VECTOR_LANES, common);

  Value *lanes = core_lanes(part->type) ? part : build_broadcast(b, part, 1);
  lanes = build_bitcast(
      b, lanes, type_with_element(b->context, lanes->type, type_integer(b->context, from_width)));
  lanes = join_lanes(b, split_lanes(b, lanes, common), to_width);
  return build_bitcast(b, core_lanes(to) ? lanes : build_lane(b, lanes, 0), to);
}

Value *lower_identity(Builder *b, Opcode opcode, const Type *type) {
  const Type *part = part_type(b, type);
  if (!is_half(type))
    return build_neutral(b, opcode, part);
  const Type *wide = core_vector(b->context, type_float(b->context, 32), core_lanes(part));
  return round_float(b, type, build_neutral(b, opcode, wide));
}

// ---- Bits and signs

Value *float_bits(Builder *b, Value *part) {
  const Type *integer = type_integer(b->context, type_scalar(part->type)->width);
  return build_bitcast(b, part, type_with_element(b->context, part->type, integer));
}

Value *lower_copy_sign(Builder *b, Value *magnitude, Value *sign) {
  Value *bits = float_bits(b, magnitude);
  Value *sign_bit = build_bits(b, bits->type, (Bits)1 << (type_scalar(bits->type)->width - 1));
  bits = build_and(b, bits, build_not(b, sign_bit));
  bits = build_or(b, bits, build_and(b, float_bits(b, sign), sign_bit));
  return build_bitcast(b, bits, magnitude->type);
}

Value *lower_absolute(Builder *b, Value *integer) {
  return build_binary(b, CORE_MAXSI, integer, build_sub(b, build_zero(b, integer->type), integer));
}

Opcode product_opcode(const Type *type) {
  return type_scalar(type)->kind == TYPE_FLOAT ? CORE_MULF : CORE_MULI;
}

// ---- Affine expressions

static Value *lower_affine_expr(Builder *b, const AffineExpr *expr, int dimension_count,
                                ValueList operands) {
  if (expr->kind == AFFINE_CONSTANT)
    return build_index(b, expr->value);
  if (expr->kind == AFFINE_DIMENSION || expr->kind == AFFINE_SYMBOL)
    return operands.items[expr->value + (expr->kind == AFFINE_SYMBOL ? dimension_count : 0)];
  Value *left = lower_affine_expr(b, expr->left, dimension_count, operands);
  Value *right = lower_affine_expr(b, expr->right, dimension_count, operands);
  if (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL)
    return build_binary(b, expr->kind == AFFINE_ADD ? CORE_ADDI : CORE_MULI, left, right);
  build_check(b, build_compare_with(b, SGT, right, 0), FAULT_DIVISION_BY_ZERO,
              "an affine divisor must be positive, and this one is {}", VALUES(right));
  return expr->kind == AFFINE_MOD        ? build_floor_mod(b, left, right)
         : expr->kind == AFFINE_FLOORDIV ? build_floor_div(b, left, right)
                                         : build_ceil_div(b, left, right);
}

ValueList lower_affine_map(Builder *b, const AffineMap *map, ValueList operands) {
  ValueList results = {0};
  for (int i = 0; i < map->results.count; i++)
    PUSH(b->arena, &results,
         lower_affine_expr(b, map->results.items[i], map->dimension_count, operands));
  return results;
}
