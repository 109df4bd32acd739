#include "jit/helper/scalar.h"

#include "jit/helper/instructions.h"
#include "jit/helper/runtime.h"

#include <assert.h>

Form scalar_form(const Type *type) {
  type = type_scalar(type);
  if (type->kind == TYPE_POINTER)
    return WORD;
  return (Form){type->kind == TYPE_FLOAT ? AS_FLOAT : AS_UNSIGNED,
                (int)power_of_two_above((type->width + 7) / 8)};
}

CType *scalar_ctype(Generator *g, const Type *type) {
  return type->kind == TYPE_POINTER ? ctype_pointer(g) : ctype(g, scalar_form(type));
}

Expr *scalar_normalise(Generator *g, Expr *value, const Type *type) {
  Form form = scalar_form(type);
  if (type->kind != TYPE_INTEGER || type->width == form.lane_bytes * 8)
    return value;
  return emit_and(g, value, emit_constant(g, form, bits_truncate(~(Bits)0, type->width)));
}

static const Type *operand_type(const Op *op) {
  return type_scalar(core_operand(op, op->operands.count - 1)->type);
}

static Expr *as_signed(Generator *g, Expr *value, const Type *type) {
  Form form = scalar_form(type), signed_form = form_read_as(form, AS_SIGNED);
  int unused = form.lane_bytes * 8 - type->width;
  if (!unused)
    return emit_cast(g, value, signed_form);
  Expr *at_top = emit_cast(g, emit_shift_left(g, value, form, unused), signed_form);
  return emit_shift_right(g, at_top, signed_form, unused);
}

static Expr *wrap(Generator *g, Expr *value, const Type *type) {
  return scalar_normalise(g, emit_cast(g, value, scalar_form(type)), type);
}

bool operator_of(Opcode opcode, enum gcc_jit_binary_op *result) {
  static const struct {
    bool exists;
    enum gcc_jit_binary_op op;
  } operators[CORE_COUNT] = {
#define OPERATOR(OPCODE, NAME) [CORE_##OPCODE] = {true, GCC_JIT_BINARY_OP_##NAME}
      OPERATOR(ADDI, PLUS),        OPERATOR(SUBI, MINUS),       OPERATOR(MULI, MULT),
      OPERATOR(DIVSI, DIVIDE),     OPERATOR(DIVUI, DIVIDE),     OPERATOR(REMSI, MODULO),
      OPERATOR(REMUI, MODULO),     OPERATOR(ANDI, BITWISE_AND), OPERATOR(ORI, BITWISE_OR),
      OPERATOR(XORI, BITWISE_XOR), OPERATOR(SHLI, LSHIFT),      OPERATOR(SHRSI, RSHIFT),
      OPERATOR(SHRUI, RSHIFT),     OPERATOR(ADDF, PLUS),        OPERATOR(SUBF, MINUS),
      OPERATOR(MULF, MULT),        OPERATOR(DIVF, DIVIDE),
#undef OPERATOR
  };
  *result = operators[opcode].op;
  return operators[opcode].exists;
}

static Expr *apply_operator(Generator *g, const Op *op, enum gcc_jit_binary_op operator, Expr * a,
                            Expr *b) {
  const Type *type = operand_type(op);
  Opcode opcode = core_opcode(op);
  if (operator== GCC_JIT_BINARY_OP_LSHIFT || operator== GCC_JIT_BINARY_OP_RSHIFT)
    b = emit_and(g, b, emit_constant(g, scalar_form(type), power_of_two_above(type->width) - 1));
  if (opcode == CORE_DIVSI || opcode == CORE_REMSI || opcode == CORE_SHRSI) {
    a = as_signed(g, a, type);
    b = opcode == CORE_SHRSI ? emit_bitcast(g, b, ctype_of(a)) : as_signed(g, b, type);
  }
  Expr *result = emit_binary(g, operator, a, b);
  bool is_bitwise = opcode == CORE_ANDI || opcode == CORE_ORI || opcode == CORE_XORI;
  return is_bitwise ? result : wrap(g, result, type);
}

// ---- Comparison and choice

static Expr *compare_integers(Generator *g, IntegerPredicate predicate, const Type *type, Expr *a,
                              Expr *b) {
  static const enum gcc_jit_comparison comparisons[] = {
      [EQ] = GCC_JIT_COMPARISON_EQ,  [NE] = GCC_JIT_COMPARISON_NE,  [SLT] = GCC_JIT_COMPARISON_LT,
      [SLE] = GCC_JIT_COMPARISON_LE, [SGT] = GCC_JIT_COMPARISON_GT, [SGE] = GCC_JIT_COMPARISON_GE,
      [ULT] = GCC_JIT_COMPARISON_LT, [ULE] = GCC_JIT_COMPARISON_LE, [UGT] = GCC_JIT_COMPARISON_GT,
      [UGE] = GCC_JIT_COMPARISON_GE};
  if (predicate >= SLT && predicate <= SGE)
    return emit_compare(g, comparisons[predicate], as_signed(g, a, type), as_signed(g, b, type));
  return emit_compare(g, comparisons[predicate], a, b);
}

static Expr *compare_floats(Generator *g, FloatPredicate predicate, Expr *a, Expr *b) {
  // Each unordered predicate denies an ordered one.
  static const FloatPredicate denied[] = {
      [FLOAT_UEQ] = FLOAT_ONE, [FLOAT_UGT] = FLOAT_OLE,   [FLOAT_UGE] = FLOAT_OLT,
      [FLOAT_ULT] = FLOAT_OGE, [FLOAT_ULE] = FLOAT_OGT,   [FLOAT_UNE] = FLOAT_OEQ,
      [FLOAT_UNO] = FLOAT_ORD, [FLOAT_TRUE] = FLOAT_FALSE};
  static const enum gcc_jit_comparison comparisons[] = {[FLOAT_OEQ] = GCC_JIT_COMPARISON_EQ,
                                                        [FLOAT_OGT] = GCC_JIT_COMPARISON_GT,
                                                        [FLOAT_OGE] = GCC_JIT_COMPARISON_GE,
                                                        [FLOAT_OLT] = GCC_JIT_COMPARISON_LT,
                                                        [FLOAT_OLE] = GCC_JIT_COMPARISON_LE};
  if (predicate >= FLOAT_UEQ)
    return emit_logical_not(g, compare_floats(g, denied[predicate], a, b));
  switch (predicate) {
  case FLOAT_FALSE:
    return emit_is_nonzero(g, emit_word(g, 0));
  case FLOAT_ONE:
    return emit_or(g, compare_floats(g, FLOAT_OLT, a, b), compare_floats(g, FLOAT_OGT, a, b));
  case FLOAT_ORD:
    return emit_and(g, compare_floats(g, FLOAT_OEQ, a, a), compare_floats(g, FLOAT_OEQ, b, b));
  default:
    return emit_compare(g, comparisons[predicate], a, b);
  }
}

Expr *scalar_compare(Generator *g, const Op *op, Expr *a, Expr *b) {
  if (core_opcode(op) == CORE_CMPF)
    return compare_floats(g, (FloatPredicate)core_immediate(op), a, b);
  return compare_integers(g, (IntegerPredicate)core_immediate(op), operand_type(op), a, b);
}

// GCC knows this branch for a minimum or a maximum.
static Expr *integer_extreme(Generator *g, IntegerPredicate wins, const Type *type, Expr *a,
                             Expr *b) {
  if (wins == SLT || wins == SGT) {
    a = emit_bind(g, as_signed(g, a, type));
    b = emit_bind(g, as_signed(g, b, type));
  }
  bool is_minimum = wins == SLT || wins == ULT;
  Expr *truth = emit_compare(g, is_minimum ? GCC_JIT_COMPARISON_LT : GCC_JIT_COMPARISON_GT, a, b);
  return wrap(g, emit_ternary(g, truth, a, b), type);
}

static Expr *float_extreme(Generator *g, Opcode opcode, Form form, Expr *a, Expr *b) {
  bool is_minimum = opcode == CORE_MINIMUMF || opcode == CORE_MINNUMF;
  bool keeps_nan = opcode == CORE_MINIMUMF || opcode == CORE_MAXIMUMF;
  // Equal numbers differ at most in the sign of a zero.
  Form bits = form_read_as(form, AS_UNSIGNED);
  Expr *tie = (is_minimum ? emit_or : emit_and)(g, emit_reinterpret(g, a, bits),
                                                emit_reinterpret(g, b, bits));
  Expr *result = emit_ternary(g, compare_floats(g, is_minimum ? FLOAT_OLT : FLOAT_OGT, a, b), a, b);
  result =
      emit_ternary(g, compare_floats(g, FLOAT_OEQ, a, b), emit_reinterpret(g, tie, form), result);
  if (keeps_nan)
    return emit_ternary(g, compare_floats(g, FLOAT_UNO, a, a), a, result);
  return emit_ternary(g, compare_floats(g, FLOAT_UNO, b, b), a, result);
}

Expr *scalar_choose(Generator *g, const Type *type, Expr *condition, Expr *a, Expr *b) {
  Form form = scalar_form(type);
  Expr *result;
  if (form.reading == AS_FLOAT) {
    Expr *mask = emit_negate(g, emit_cast(g, condition, form_read_as(form, AS_UNSIGNED)));
    result = native_blend(g, form, emit_reinterpret(g, mask, form), a, b);
  } else {
    result = native_choose(g, NE, BYTE, condition, emit_constant(g, BYTE, 0), form, a, b);
  }
  return result ? result : emit_ternary(g, emit_is_nonzero(g, condition), a, b);
}

// ---- Counting bits

static Expr *count_in_word(Generator *g, Opcode opcode, Expr *word, int width) {
  if (opcode == CORE_CTPOP)
    return emit_cast(g, emit_builtin(g, "__builtin_popcountll", 1, &word), WORD);

  // The builtins are undefined for 0, so a bit is set just past the end, or else at the end.
  bool leading = opcode == CORE_CTLZ;
  int stop = (int)min_i64(width, 63);
  Expr *stopped = emit_or(g, leading ? emit_shift_left(g, word, WORD, 64 - width) : word,
                          emit_constant(g, WORD, (Bits)1 << (leading ? 63 - stop : stop)));
  Expr *count = emit_cast(
      g, emit_builtin(g, leading ? "__builtin_clzll" : "__builtin_ctzll", 1, &stopped), WORD);
  if (width < 64)
    return count;
  return emit_add(g, count, emit_cast(g, emit_logical_not(g, emit_is_nonzero(g, word)), WORD));
}

static Expr *count_bits(Generator *g, Opcode opcode, const Type *type, Expr *value) {
  Expr *low = emit_cast(g, value, WORD);
  if (type->width <= 64)
    return count_in_word(g, opcode, low, type->width);

  Expr *high = emit_cast(g, emit_shift_right(g, value, scalar_form(type), 64), WORD);
  Expr *in_low = emit_bind(g, count_in_word(g, opcode, low, 64));
  Expr *in_high = emit_bind(g, count_in_word(g, opcode, high, type->width - 64));
  Expr *in_both = emit_add(g, in_low, in_high);
  if (opcode == CORE_CTPOP)
    return in_both;
  bool leading = opcode == CORE_CTLZ;
  return emit_ternary(g, emit_is_nonzero(g, leading ? high : low), leading ? in_high : in_low,
                      in_both);
}

// ---- The ops

static Expr *float_builtin(Generator *g, const char *name, Form form, int count, Expr **operands) {
  const char *suffix = form.lane_bytes == 4 ? "f" : "";
  return emit_builtin(g, arena_format(g->arena, "__builtin_%s%s", name, suffix), count, operands);
}

static Expr *convert(Generator *g, const Op *op, Expr *value) {
  const Type *from = operand_type(op), *to = type_scalar(op_result(op, 0)->type);
  Opcode opcode = core_opcode(op);
  if (opcode == CORE_EXTSI || opcode == CORE_SITOFP)
    value = as_signed(g, value, from);
  if (opcode == CORE_FPTOSI)
    value = emit_cast(g, value, form_read_as(scalar_form(to), AS_SIGNED));
  return wrap(g, value, to);
}

Expr *scalar_apply(Generator *g, const Op *op, Expr **operands) {
  const Type *type = operand_type(op);
  Form form = scalar_form(type);
  Opcode opcode = core_opcode(op);
  Expr *a = operands[0], *b = op->operands.count > 1 ? operands[1] : NULL;

  enum gcc_jit_binary_op operator;
  if (operator_of(opcode, &operator))
    return apply_operator(g, op, operator, a, b);
  Expr *native = native_apply(g, op, form, operands);
  if (native)
    return native;

  switch (opcode) {
  case CORE_MINSI:
    return integer_extreme(g, SLT, type, a, b);
  case CORE_MAXSI:
    return integer_extreme(g, SGT, type, a, b);
  case CORE_MINUI:
    return integer_extreme(g, ULT, type, a, b);
  case CORE_MAXUI:
    return integer_extreme(g, UGT, type, a, b);
  case CORE_CTLZ:
  case CORE_CTTZ:
  case CORE_CTPOP:
    return emit_cast(g, count_bits(g, opcode, type, a), form);
  case CORE_MINIMUMF:
  case CORE_MAXIMUMF:
  case CORE_MINNUMF:
  case CORE_MAXNUMF:
    return float_extreme(g, opcode, form, a, b);
  case CORE_NEGF:
    return emit_negate(g, a);
  case CORE_ABSF:
    return emit_unary(g, GCC_JIT_UNARY_OP_ABS, a);
  case CORE_SQRT:
    return float_builtin(g, "sqrt", form, 1, operands);
  case CORE_FMA:
    return float_builtin(g, "fma", form, 3, operands);
  case CORE_MATH:
    return runtime_math(g, (MathFunction)core_immediate(op), form, op->operands.count, operands);
  case CORE_TO_F16:
    return runtime_convert(g, offsetof(EntryPoints, f16_from_float), (Form){AS_UNSIGNED, 2}, a);
  case CORE_FROM_F16:
    return runtime_convert(g, offsetof(EntryPoints, float_from_f16), (Form){AS_FLOAT, 4}, a);
  case CORE_CMPI:
  case CORE_CMPF:
    return emit_cast(g, scalar_compare(g, op, a, b), BYTE);
  case CORE_SELECT:
    return scalar_choose(g, type, a, b, operands[2]);
  default:
    assert(op->operands.count == 1);
    return convert(g, op, a);
  }
}
