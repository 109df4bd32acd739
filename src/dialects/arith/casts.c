// Conversions between integers, indices and floats.
#include "dialects/arith/arith.h"
#include "ir/rules.h"

// ---- Verifiers

static const Type *element_of(const Type *type) {
  return type_is_shaped(type) ? type->element : type;
}

static bool is_signless(const Type *type) {
  return type->kind == TYPE_INTEGER && type->signedness == SIGNLESS;
}

static bool is_index_castable(const Type *type) {
  return is_signless(element_of(type)) || element_of(type)->kind == TYPE_INDEX;
}

static bool is_bitcastable(const Type *type) {
  return is_signless(element_of(type)) || element_of(type)->kind == TYPE_FLOAT;
}

const TypeConstraint arith_constraints[] = {
    {"index_castable", "a signless integer or index, or a container of them", is_index_castable},
    {"bitcastable", "a signless integer or a float, or a container of them", is_bitcastable},
    {0},
};

static bool have_same_shape(const Type *first, const Type *second) {
  if (!type_is_shaped(first) || !type_is_shaped(second))
    return type_is_shaped(first) == type_is_shaped(second);
  if (first->kind != second->kind || first->rank != second->rank ||
      first->scalable != second->scalable)
    return false;
  for (int d = 0; d < first->rank; d++) {
    bool is_open = first->shape[d] == DYNAMIC || second->shape[d] == DYNAMIC;
    if (first->shape[d] != second->shape[d] && !(is_open && first->kind == TYPE_MEMREF))
      return false;
  }
  return true;
}

bool verify_same_shape(Context *context, const Op *op, const Type *first, const Type *second) {
  return have_same_shape(first, second) || reject_difference(context, op, "shape", first, second);
}

static bool verify_cast(Context *context, const Op *op) {
  return verify_same_shape(context, op, source_type(op), result_type(op));
}

// `sign` is that of the result's width less the operand's.
static bool verify_width(Context *context, const Op *op, int sign, const char *relation) {
  const Type *from = element_of(source_type(op)), *to = element_of(result_type(op));
  if ((to->width > from->width) - (to->width < from->width) != sign)
    return op_error(context, op, "expected a result %s '%s', found '%s'", relation, from->spelling,
                    to->spelling);
  return verify_cast(context, op);
}

static bool verify_extension(Context *context, const Op *op) {
  return verify_width(context, op, 1, "wider than");
}

static bool verify_truncation(Context *context, const Op *op) {
  return verify_width(context, op, -1, "narrower than");
}

static bool verify_bitcast(Context *context, const Op *op) {
  return verify_width(context, op, 0, "as wide as");
}

bool verify_index_cast(Context *context, const Op *op) {
  const Type *from = element_of(source_type(op)), *to = element_of(result_type(op));
  if ((from->kind == TYPE_INDEX) == (to->kind == TYPE_INDEX))
    return op_error(context, op, "expected a cast between index and an integer, found '%s' to '%s'",
                    from->spelling, to->spelling);
  return verify_cast(context, op);
}

// ---- Casts that may apply to a memref

// The result is a view of the same bytes, which is a cast of each element only if none changes.
static void lower_memref_cast(Builder *b, const Op *op) {
  const Type *from = source_type(op), *to = result_type(op);
  if (from->element->width != to->element->width ||
      type_with_element(b->context, from, to->element) != to)
    lower_unsupported(b, "'%s' cannot be viewed as '%s'; cast the elements as they are loaded",
                      from->spelling, to->spelling);
  bind_parts(b, op_result(op, 0), parts_of(b, op->operands.items[0]));
}

static void lower_index_cast(Builder *b, const Op *op) {
  if (source_type(op)->kind == TYPE_MEMREF)
    lower_memref_cast(b, op);
  else
    lower_conversion_op(b, op);
}

static void lower_bitcast(Builder *b, const Op *op) {
  if (source_type(op)->kind == TYPE_MEMREF)
    lower_memref_cast(b, op);
  else
    bind_result(b, op, build_bitcast(b, operand_of(b, op, "in"), part_type(b, result_type(op))));
}

// ---- Rounding modes

typedef enum { TO_NEAREST_EVEN, DOWNWARD, UPWARD, TOWARD_ZERO, TO_NEAREST_AWAY } RoundingMode;

const EnumInfo rounding_modes = {
    .width = 32,
    .cases = (const EnumCase[]){{"to_nearest_even", TO_NEAREST_EVEN},
                                {"downward", DOWNWARD},
                                {"upward", UPWARD},
                                {"toward_zero", TOWARD_ZERO},
                                {"to_nearest_away", TO_NEAREST_AWAY},
                                {0}},
};

// The float that is `steps` places further from zero: floats of one sign are ordered as their bits.
static Value *step_outward(Builder *b, Value *part, int64_t steps) {
  return build_bitcast(b, build_binary_with(b, CORE_ADDI, float_bits(b, part), steps), part->type);
}

static Value *magnitude_as(Builder *b, Value *part, const Type *from, const Type *to) {
  return build_unary(b, CORE_ABSF, lower_conversion(b, part, from, to, true));
}

// Every mode gives the nearest float or one next to it, and comparing with `exact` tells which.
static Value *truncate_float(Builder *b, const Op *op, Value *exact) {
  const Type *wide = source_type(op), *narrow = result_type(op);
  RoundingMode mode = op_integer(op, "roundingmode", TO_NEAREST_EVEN);
  Value *nearest = lower_conversion(b, exact, wide, narrow, true);
  if (mode == TO_NEAREST_EVEN)
    return nearest;

  Value *wanted = build_unary(b, CORE_ABSF, exact), *got = magnitude_as(b, nearest, narrow, wide);
  Value *next = step_outward(b, nearest, 1);
  if (mode == TO_NEAREST_AWAY) {
    Value *below = build_binary(b, CORE_SUBF, wanted, got);
    Value *above = build_binary(b, CORE_SUBF, magnitude_as(b, next, narrow, wide), wanted);
    return build_select(b, build_compare_floats(b, FLOAT_OEQ, below, above), next, nearest);
  }

  Value *previous = step_outward(b, nearest, -1);
  Value *inner =
      build_select(b, build_compare_floats(b, FLOAT_OGT, got, wanted), previous, nearest);
  if (mode == TOWARD_ZERO)
    return inner;
  Value *outer = build_select(b, build_compare_floats(b, FLOAT_OLT, got, wanted), next, nearest);
  FloatPredicate outward = mode == UPWARD ? FLOAT_OGT : FLOAT_OLT;
  return build_select(b, build_compare_floats(b, outward, exact, build_zero(b, exact->type)), outer,
                      inner);
}

static void lower_truncf(Builder *b, const Op *op) {
  bind_result(b, op, truncate_float(b, op, operand_of(b, op, "in")));
}

// ---- Scaled conversions

// A scale counts as an f8E8M0FNU, which is the exponent of an f32: 2^-127 to 2^127, or a NaN.
static Value *scale_as(Builder *b, const Op *op, const Type *type) {
  enum { EXPONENT_MASK = 0x7f800000, HALF_UNIT = 0x00400000 };
  const Type *f32 = type_float(b->context, 32);
  const Value *given = op_operand(op, "scale");
  Value *scale = lower_conversion(b, value_of(b, given), given->type, f32, true);
  Value *bits = build_binary_with(b, CORE_ANDI, float_bits(b, scale), EXPONENT_MASK);
  // Under either extreme exponent, the fraction's first bit gives that meaning.
  Value *is_least = build_compare_with(b, EQ, bits, 0);
  Value *is_extreme = build_or(b, is_least, build_compare_with(b, EQ, bits, EXPONENT_MASK));
  bits = build_select(b, is_extreme, build_binary_with(b, CORE_ORI, bits, HALF_UNIT), bits);
  scale = lower_conversion(b, build_bitcast(b, bits, scale->type), f32, type, true);
  return core_lanes(scale->type) ? scale
                                 : build_broadcast(b, scale, core_lanes(part_type(b, type)));
}

static void lower_scaling_extf(Builder *b, const Op *op) {
  const Type *type = result_type(op);
  Value *in = lower_conversion(b, operand_of(b, op, "in"), source_type(op), type, true);
  bind_result(b, op, lower_arithmetic(b, CORE_MULF, type, VALUES(in, scale_as(b, op, type))));
}

static void lower_scaling_truncf(Builder *b, const Op *op) {
  const Type *type = source_type(op);
  Value *in = operand_of(b, op, "in");
  Value *scaled = lower_arithmetic(b, CORE_DIVF, type, VALUES(in, scale_as(b, op, type)));
  bind_result(b, op, truncate_float(b, op, scaled));
}

#define TYPES_FORMAT " `:` type($in) `to` type($out)"
#define CAST(from, to) "in:" from " -> out:" to, "$in attr-dict" TYPES_FORMAT
#define CONVERTS(is_signed) LANEWISE(lower_conversion_op), .code = (is_signed)

const OpInfo arith_cast_rows[] = {
    OP(arith, extsi, CAST("integer_like", "integer_like"), CONVERTS(true),
       .verify = verify_extension),
    OP(arith, extui, CAST("integer_like", "integer_like"), CONVERTS(false),
       .verify = verify_extension),
    OP(arith, trunci, "in:integer_like, overflowFlags:#overflow? -> out:integer_like",
       "$in (`overflow` `` $overflowFlags^)? attr-dict" TYPES_FORMAT, CONVERTS(false),
       .verify = verify_truncation),
    OP(arith, extf, "in:float_like, " FASTMATH_FIELD " -> out:float_like",
       "$in " FASTMATH_FORMAT TYPES_FORMAT, CONVERTS(true), .verify = verify_extension),
    OP(arith, truncf,
       "in:float_like, roundingmode:#rounding_mode?, " FASTMATH_FIELD " -> out:float_like",
       "$in ($roundingmode^)? " FASTMATH_FORMAT TYPES_FORMAT, LANEWISE(lower_truncf),
       .verify = verify_truncation),
    OP(arith, scaling_extf, "in:float_like, scale:float_like, " FASTMATH_FIELD " -> out:float_like",
       "$in `,` $scale " FASTMATH_FORMAT " `:` type($in) `,` type($scale) `to` type($out)",
       LANEWISE(lower_scaling_extf), .verify = verify_extension),
    OP(arith, scaling_truncf,
       "in:float_like, scale:float_like, roundingmode:#rounding_mode?, " FASTMATH_FIELD
       " -> out:float_like",
       "$in `,` $scale ($roundingmode^)? " FASTMATH_FORMAT
       " `:` type($in) `,` type($scale) `to` type($out)",
       LANEWISE(lower_scaling_truncf), .verify = verify_truncation),
    OP(arith, sitofp, CAST("integer_like", "float_like"), CONVERTS(true), .verify = verify_cast),
    OP(arith, uitofp, CAST("integer_like", "float_like"), CONVERTS(false), .verify = verify_cast),
    OP(arith, fptosi, CAST("float_like", "integer_like"), CONVERTS(true), .verify = verify_cast),
    OP(arith, fptoui, CAST("float_like", "integer_like"), CONVERTS(false), .verify = verify_cast),
    OP(arith, index_cast, CAST("index_castable", "index_castable"), LANEWISE(lower_index_cast),
       .code = true, .verify = verify_index_cast),
    OP(arith, index_castui, CAST("index_castable", "index_castable"), LANEWISE(lower_index_cast),
       .code = false, .verify = verify_index_cast),
    OP(arith, bitcast, CAST("bitcastable", "bitcastable"), LANEWISE(lower_bitcast),
       .verify = verify_bitcast),
    {0},
};
