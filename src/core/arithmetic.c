#include "core/arithmetic.h"

#include "runtime/halves.h"
#include "runtime/runtime.h"

#include <math.h>

static int lane_width(const Type *type) {
  return type->kind == TYPE_POINTER ? 64 : type_scalar(type)->width;
}

Arithmetic arithmetic_for(Opcode opcode, const Attribute *attribute, ValueList operands,
                          const Type *result) {
  return (Arithmetic){.opcode = opcode,
                      .immediate = attribute ? (int)attribute->bits : 0,
                      .width = lane_width(operands.items[operands.count - 1]->type),
                      .result_width = lane_width(result)};
}

Arithmetic arithmetic_of(const Op *op) {
  return arithmetic_for(core_opcode(op), core_attribute(op), op->operands, op_result(op, 0)->type);
}

typedef union {
  float real;
  uint32_t bits;
} Single;

typedef union {
  double real;
  uint64_t bits;
} Double;

Bits bits_of_float(double value, int width) {
  return width == 32 ? (Single){.real = (float)value}.bits : (Double){.real = value}.bits;
}

double float_of_bits(Bits bits, int width) {
  return width == 32 ? (Single){.bits = (uint32_t)bits}.real
                     : (Double){.bits = (uint64_t)bits}.real;
}

// ---- Integers

static bool compare_integers(IntegerPredicate predicate, Bits a, Bits b, int width) {
  SignedBits x = bits_signed(a, width), y = bits_signed(b, width);
  switch (predicate) {
  // clang-format off
  case EQ: return a == b;
  case NE: return a != b;
  case SLT: return x < y;
  case SLE: return x <= y;
  case SGT: return x > y;
  case SGE: return x >= y;
  case ULT: return a < b;
  case ULE: return a <= b;
  case UGT: return a > b;
  default: return a >= b;
    // clang-format on
  }
}

static int significant_bits(Bits a) {
  if (a >> 64)
    return 128 - __builtin_clzll((uint64_t)(a >> 64));
  return a ? 64 - __builtin_clzll((uint64_t)a) : 0;
}

static int count_ones(Bits a) {
  return __builtin_popcountll((uint64_t)a) + __builtin_popcountll((uint64_t)(a >> 64));
}

static int shift_amount(Bits amount, int width) {
  return (int)(amount & (Bits)(power_of_two_above(width) - 1));
}

// The result may have bits above its width.
static Bits apply_to_integers(Arithmetic how, Bits a, Bits b) {
  SignedBits x = bits_signed(a, how.width), y = bits_signed(b, how.width);
  switch (how.opcode) {
  // clang-format off
  case CORE_ADDI: return a + b;
  case CORE_SUBI: return a - b;
  case CORE_MULI: return a * b;
  case CORE_DIVSI: return y == 0 ? 0 : y == -1 ? -a : (Bits)(x / y);
  case CORE_DIVUI: return b == 0 ? 0 : a / b;
  case CORE_REMSI: return y == 0 || y == -1 ? 0 : (Bits)(x % y);
  case CORE_REMUI: return b == 0 ? 0 : a % b;
  case CORE_ANDI: return a & b;
  case CORE_ORI: return a | b;
  case CORE_XORI: return a ^ b;
  case CORE_SHLI: return a << shift_amount(b, how.width);
  case CORE_SHRSI: return (Bits)(x >> shift_amount(b, how.width));
  case CORE_SHRUI: return a >> shift_amount(b, how.width);
  case CORE_MINSI: return x < y ? a : b;
  case CORE_MAXSI: return x > y ? a : b;
  case CORE_MINUI: return a < b ? a : b;
  case CORE_MAXUI: return a > b ? a : b;
  case CORE_CTLZ: return (Bits)(how.width - significant_bits(a));
  case CORE_CTTZ: return (Bits)(a ? count_ones(~a & (a - 1)) : how.width);
  case CORE_CTPOP: return (Bits)count_ones(a);
  case CORE_CMPI: return compare_integers((IntegerPredicate)how.immediate, a, b, how.width);
  case CORE_EXTSI: return (Bits)x;
  case CORE_FROM_F16: return bits_of_float(float_from_f16((uint16_t)a), 32);
  // Straight to f32, since going through f64 would round twice.
  case CORE_SITOFP: return bits_of_float(how.result_width == 32 ? (float)x : (double)x, how.result_width);
  case CORE_UITOFP: return bits_of_float(how.result_width == 32 ? (float)a : (double)a, how.result_width);
  default: return a; // trunci, extui, bitcast
    // clang-format on
  }
}

// ---- Floats

static bool compare_floats(FloatPredicate predicate, double x, double y) {
  enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };
  static const int ACCEPTED[] = {
      [FLOAT_FALSE] = 0,
      [FLOAT_OEQ] = EQUAL,
      [FLOAT_OGT] = GREATER,
      [FLOAT_OGE] = GREATER | EQUAL,
      [FLOAT_OLT] = LESS,
      [FLOAT_OLE] = LESS | EQUAL,
      [FLOAT_ONE] = LESS | GREATER,
      [FLOAT_ORD] = LESS | EQUAL | GREATER,
      [FLOAT_UEQ] = UNORDERED | EQUAL,
      [FLOAT_UGT] = UNORDERED | GREATER,
      [FLOAT_UGE] = UNORDERED | GREATER | EQUAL,
      [FLOAT_ULT] = UNORDERED | LESS,
      [FLOAT_ULE] = UNORDERED | LESS | EQUAL,
      [FLOAT_UNE] = UNORDERED | LESS | GREATER,
      [FLOAT_UNO] = UNORDERED,
      [FLOAT_TRUE] = UNORDERED | LESS | EQUAL | GREATER,
  };
  return ACCEPTED[predicate] & (x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED);
}

static Bits choose_extreme(Opcode opcode, Bits a, Bits b, int width) {
  double x = float_of_bits(a, width), y = float_of_bits(b, width);
  bool least = opcode == CORE_MINIMUMF || opcode == CORE_MINNUMF;
  bool wants_nan = opcode == CORE_MINIMUMF || opcode == CORE_MAXIMUMF;
  if (isnan(x) || isnan(y))
    return (bool)isnan(x) == wants_nan ? a : b;
  if (x == y) // they differ at most in the sign of a zero
    return least ? a | b : a & b;
  return (x < y) == least ? a : b;
}

static Bits apply_math(MathFunction function, Bits a, Bits b, int width) {
  const EntryPoints *runtime = runtime_entry_points();
  double x = float_of_bits(a, width), y = float_of_bits(b, width);
  bool binary = math_operand_count(function) == 2;
  if (width == 32) {
    void (*code)(void) = runtime->math_f32[function];
    return bits_of_float(binary ? ((float (*)(float, float))code)((float)x, (float)y)
                                : ((float (*)(float))code)((float)x),
                         width);
  }
  void (*code)(void) = runtime->math_f64[function];
  return bits_of_float(
      binary ? ((double (*)(double, double))code)(x, y) : ((double (*)(double))code)(x), width);
}

// C leaves a conversion undefined if the integer cannot hold the result.
static Bits float_to_integer(double x) {
  if (x >= 0x1p127 && x < 0x1p128)
    return (Bits)x;
  return x >= -0x1p127 && x < 0x1p127 ? (Bits)(SignedBits)x : 0;
}

// An f64 has more than twice the digits of an f32, so rounding an f32 sum, difference, product,
// quotient or root to f64 first changes nothing.
static Bits apply_to_floats(Arithmetic how, Bits a, Bits b, Bits c) {
  int width = how.width;
  double x = float_of_bits(a, width), y = float_of_bits(b, width), z = float_of_bits(c, width);
  Bits sign = (Bits)1 << (width - 1);
  switch (how.opcode) {
  // clang-format off
  case CORE_ADDF: return bits_of_float(x + y, width);
  case CORE_SUBF: return bits_of_float(x - y, width);
  case CORE_MULF: return bits_of_float(x * y, width);
  case CORE_DIVF: return bits_of_float(x / y, width);
  case CORE_SQRT: return bits_of_float(sqrt(x), width);
  case CORE_FMA: return bits_of_float(width == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z), width);
  case CORE_NEGF: return a ^ sign;
  case CORE_ABSF: return a & ~sign;
  case CORE_MATH: return apply_math((MathFunction)how.immediate, a, b, width);
  case CORE_CMPF: return compare_floats((FloatPredicate)how.immediate, x, y);
  case CORE_TRUNCF: case CORE_EXTF: return bits_of_float(x, how.result_width);
  case CORE_TO_F16: return f16_from_float((float)x);
  case CORE_FPTOSI: case CORE_FPTOUI: return float_to_integer(x);
  default: return choose_extreme(how.opcode, a, b, width);
    // clang-format on
  }
}

static bool takes_floats(Opcode opcode) {
  return (opcode >= CORE_ADDF && opcode <= CORE_MATH) || opcode == CORE_CMPF ||
         opcode == CORE_TRUNCF || opcode == CORE_EXTF || opcode == CORE_TO_F16 ||
         opcode == CORE_FPTOSI || opcode == CORE_FPTOUI;
}

Bits arithmetic_apply(Arithmetic arithmetic, Bits a, Bits b, Bits c) {
  if (arithmetic.opcode == CORE_SELECT)
    return a ? b : c;
  Bits result = takes_floats(arithmetic.opcode) ? apply_to_floats(arithmetic, a, b, c)
                                                : apply_to_integers(arithmetic, a, b);
  return bits_truncate(result, arithmetic.result_width);
}

// ---- The evaluator's forms
//
// The C compiler derives each from `arithmetic_apply`, by folding it with the opcode as a constant.

static inline uint64_t apply_narrow(Opcode opcode, Arithmetic how, uint64_t a, uint64_t b,
                                    uint64_t c) {
  if (!core_is_lanewise(opcode) || how.width < 1 || how.width > 64 || how.result_width < 1 ||
      how.result_width > 64)
    __builtin_unreachable();
  how.opcode = opcode;
  return (uint64_t)arithmetic_apply(how, a, b, c);
}

#define CORE(NAME, name, ...)                                                                      \
  __attribute__((flatten)) static uint64_t narrow_##name(const Arithmetic *how, uint64_t a,        \
                                                         uint64_t b, uint64_t c) {                 \
    return apply_narrow(CORE_##NAME, *how, a, b, c);                                               \
  }
#include "core/ops.def"

NarrowArithmetic *arithmetic_narrow(Opcode opcode) {
  static NarrowArithmetic *const forms[] = {
#define CORE(NAME, name, ...) narrow_##name,
#include "core/ops.def"
  };
  return forms[opcode];
}
