// Making complex numbers, taking them apart, and the arithmetic that has only one formula.
#include "dialects/complex/complex.h"
#include "ir/spelling.h"

enum { REAL, IMAGINARY };

static const Type *element_type(const Op *op) {
  return op->operands.items[0]->type->element;
}

// ---- Parts

static bool verify_constant(Context *context, const Op *op) {
  AttributeList parts = op_attribute(op, "value")->items;
  const Type *element = op_result(op, 0)->type->element;
  if (parts.count != 2)
    return op_error(context, op, "expected a real and an imaginary part, found %d values",
                    parts.count);
  for (int i = 0; i < parts.count; i++) {
    const Attribute *part = parts.items[i];
    if ((part->kind != ATTRIBUTE_FLOAT && part->kind != ATTRIBUTE_INTEGER) || part->type != element)
      return op_error(context, op, "expected a number of type '%s', found '%s'", element->spelling,
                      attribute_spelling(context, part));
  }
  return true;
}

static void lower_part(Builder *b, const Op *op) {
  bind_result(b, op, parts_of_all(b, op->operands).items[op->info->code]);
}

// ---- Bits

static int total_width(const Type *type) {
  return type->kind == TYPE_COMPLEX ? 2 * type->element->width : type->width;
}

static bool verify_bitcast(Context *context, const Op *op) {
  const Type *from = op->operands.items[0]->type, *to = op_result(op, 0)->type;
  if (from == to)
    return true;
  if ((from->kind == TYPE_COMPLEX) == (to->kind == TYPE_COMPLEX))
    return op_error(context, op, "expected exactly one of '%s' and '%s' to be complex",
                    from->spelling, to->spelling);
  if (total_width(from) != total_width(to))
    return op_error(context, op, "'%s' has %d bits, but '%s' has %d", from->spelling,
                    total_width(from), to->spelling, total_width(to));
  return true;
}

// The real part is the low half, as it is in memory.
static void lower_bitcast(Builder *b, const Op *op) {
  ValueList parts = parts_of_all(b, op->operands);
  TypeList types = part_types(b, op_result(op, 0)->type);
  int width = total_width(op_result(op, 0)->type), half = width / 2;
  if (parts.count == types.count) {
    bind_all(b, op->results, parts);
  } else if (parts.count == 2) {
    Value *low = build_resize(b, float_bits(b, parts.items[REAL]), width, false);
    Value *high = build_resize(b, float_bits(b, parts.items[IMAGINARY]), width, false);
    Value *bits = build_or(b, low, build_binary_with(b, CORE_SHLI, high, half));
    bind_result(b, op, build_bitcast(b, bits, types.items[0]));
  } else {
    Value *bits = float_bits(b, parts.items[0]);
    Value *low = build_resize(b, bits, half, false);
    Value *high = build_resize(b, build_binary_with(b, CORE_SHRUI, bits, half), half, false);
    low = build_bitcast(b, low, types.items[REAL]);
    bind_all(b, op->results, VALUES(low, build_bitcast(b, high, types.items[IMAGINARY])));
  }
}

// ---- Arithmetic

// Applies the row's opcode to the operands' real parts, and to their imaginary parts.
static void lower_partwise(Builder *b, const Op *op) {
  ValueList results = {0};
  for (int part = REAL; part <= IMAGINARY; part++) {
    ValueList operands = {0};
    for (int i = 0; i < op->operands.count; i++)
      PUSH(b->arena, &operands, parts_of(b, op->operands.items[i]).items[part]);
    PUSH(b->arena, &results, lower_arithmetic(b, op->info->code, element_type(op), operands));
  }
  bind_all(b, op->results, results);
}

static void lower_conj(Builder *b, const Op *op) {
  Value **z = parts_of_all(b, op->operands).items;
  Value *negated = lower_arithmetic(b, CORE_NEGF, element_type(op), VALUES(z[IMAGINARY]));
  bind_all(b, op->results, VALUES(z[REAL], negated));
}

ValueList multiply_complex(Builder *b, const Type *element, ValueList lhs, ValueList rhs) {
  Value *terms[2][2];
  for (int i = REAL; i <= IMAGINARY; i++)
    for (int j = REAL; j <= IMAGINARY; j++)
      terms[i][j] = lower_arithmetic(b, CORE_MULF, element, VALUES(lhs.items[i], rhs.items[j]));
  ValueList product = {0};
  PUSH(b->arena, &product,
       lower_arithmetic(b, CORE_SUBF, element, VALUES(terms[0][0], terms[1][1])));
  PUSH(b->arena, &product,
       lower_arithmetic(b, CORE_ADDF, element, VALUES(terms[1][0], terms[0][1])));
  return product;
}

static void lower_mul(Builder *b, const Op *op) {
  ValueList lhs = parts_of(b, op_operand(op, "lhs")), rhs = parts_of(b, op_operand(op, "rhs"));
  bind_all(b, op->results, multiply_complex(b, element_type(op), lhs, rhs));
}

// The row's `code` is whether the result says that they are equal.
static void lower_equality(Builder *b, const Op *op) {
  Value **lhs = parts_of(b, op_operand(op, "lhs")).items;
  Value **rhs = parts_of(b, op_operand(op, "rhs")).items;
  Value *equal = build_bool(b, true);
  for (int i = REAL; i <= IMAGINARY; i++)
    equal =
        build_and(b, equal, lower_compare_floats(b, FLOAT_OEQ, element_type(op), lhs[i], rhs[i]));
  bind_result(b, op, op->info->code ? equal : build_not(b, equal));
}

#define EQUALITY                                                                                   \
  "lhs:T, rhs:T -> result:i1 where T:complex_float", "$lhs `,` $rhs attr-dict `:` type($lhs)",     \
      LANEWISE(lower_equality)

const OpInfo complex_value_rows[] = {
    OP(complex, constant, "value:#array -> complex:complex", "$value attr-dict `:` type($complex)",
       .traits = PURE | CONSTANT_LIKE, .verify = verify_constant, .lower = lower_constant_op),
    OP(complex, create,
       "real:element(complex), imaginary:element(complex) -> complex:complex_float",
       "$real `,` $imaginary attr-dict `:` type($complex)", .traits = PURE,
       .lower = lower_to_operands),
    OP(complex, re, COMPLEX_UNARY("element(T)"), LANEWISE(lower_part), .code = REAL),
    OP(complex, im, COMPLEX_UNARY("element(T)"), LANEWISE(lower_part), .code = IMAGINARY),
    OP(complex, bitcast, "operand:any_integer|float|complex -> result:any_integer|float|complex",
       "$operand attr-dict `:` type($operand) `to` type($result)", .traits = PURE,
       .verify = verify_bitcast, .lower = lower_bitcast),
    OP(complex, neg, COMPLEX_UNARY("T"), LANEWISE(lower_partwise), .code = CORE_NEGF),
    OP(complex, conj, COMPLEX_UNARY("T"), LANEWISE(lower_conj)),
    OP(complex, add, COMPLEX_BINARY, LANEWISE(lower_partwise), .code = CORE_ADDF),
    OP(complex, sub, COMPLEX_BINARY, LANEWISE(lower_partwise), .code = CORE_SUBF),
    OP(complex, mul, COMPLEX_BINARY, LANEWISE(lower_mul)),
    OP(complex, eq, EQUALITY, .code = true),
    OP(complex, neq, EQUALITY, .code = false),
    {0},
};
