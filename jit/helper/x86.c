// instructions.h for x86-64, as extended asm.
//
// Instructions are named here in their SSE spelling. From x86-64-v3 on they take the VEX encoding,
// whose result has a register of its own and whose last source may be unaligned memory.
#include "jit/helper/instructions.h"

#include "core/arithmetic.h"

#include <math.h>
#include <string.h>

static bool has(const Generator *g, InstructionSet instructions) {
  return g->target.instructions >= instructions;
}

static bool has_avx(const Generator *g) {
  return has(g, ISA_X86_64_V3);
}

void native_configure(Generator *g) {
  if (!has(g, ISA_X86_64))
    return;
  gcc_jit_context_add_command_line_option(g->gcc,
                                          arena_format(g->arena, "-march=%s", g->target.name));
  gcc_jit_context_add_command_line_option(g->gcc, "-falign-loops=32");
  // Scalars stay in their own registers.
  gcc_jit_context_add_command_line_option(g->gcc, "-mno-stv");
}

bool native_may_import(Generator *g, const char *assembly) {
  return !has(g, ISA_X86_64) || strstr(assembly, "@GOT") || strstr(assembly, "@PLT");
}

// ---- Writing instructions

typedef struct {
  const char *constraint;
  Expr *value;
} Operand;

#define OPERANDS(...) ((Operand[]){__VA_ARGS__, {0}})

// libgccjit crashes on an operand that is made after its statement.
static gcc_jit_extended_asm *write_asm(Generator *g, const char *text, const char *constraint,
                                       Place *result, const Operand *inputs) {
  gcc_jit_extended_asm *statement = gcc_jit_block_add_extended_asm(g->label, NULL, text);
  gcc_jit_extended_asm_add_output_operand(statement, NULL, constraint, result);
  for (; inputs->value; inputs++)
    gcc_jit_extended_asm_add_input_operand(statement, NULL, inputs->constraint, inputs->value);
  return statement;
}

// The result is %0. Having no other effect, the statement may be moved, shared or dropped.
static Expr *compute(Generator *g, const char *text, const char *constraint, CType *type,
                     const Operand *inputs) {
  Place *result = emit_local(g, type);
  write_asm(g, text, constraint, result, inputs);
  return read_place(result);
}

// `name` may be followed by an immediate, as in "roundps $9,".
static Expr *unary(Generator *g, const char *name, Form result, Expr *a) {
  const char *text = arena_format(g->arena, "%s%s %%1, %%0", has_avx(g) ? "v" : "", name);
  return compute(g, text, "=x", ctype(g, result), OPERANDS({has_avx(g) ? "xm" : "x", a}));
}

static Expr *binary(Generator *g, const char *name, Form form, Expr *a, Expr *b) {
  if (!has_avx(g))
    return compute(g, arena_format(g->arena, "%s %%2, %%0", name), "=x", ctype(g, form),
                   OPERANDS({"0", a}, {"x", b}));
  // Bitwise instructions read a whole vector, so a scalar must not be left in memory.
  return compute(g, arena_format(g->arena, "v%s %%2, %%1, %%0", name), "=x", ctype(g, form),
                 OPERANDS({"x", a}, {form.lanes ? "xm" : "x", b}));
}

static const char *float_name(Generator *g, const char *stem, Form form) {
  return arena_format(g->arena, "%s%c%c", stem, form.lanes ? 'p' : 's',
                      form.lane_bytes == 4 ? 's' : 'd');
}

static char lane_letter(Form form) {
  return "bwdq"[__builtin_ctz(form.lane_bytes)];
}

static Expr *integer_binary(Generator *g, const char *stem, Form form, Expr *a, Expr *b) {
  return binary(g, arena_format(g->arena, "%s%c", stem, lane_letter(form)), form, a, b);
}

static Expr *sign_bit(Generator *g, Form form) {
  return emit_constant(g, form, (Bits)1 << (form.lane_bytes * 8 - 1));
}

// ---- Comparison and choice

// The mask has the form of the operands.
static Expr *compare_floats(Generator *g, FloatPredicate predicate, Form form, Expr *a, Expr *b) {
  static const struct {
    const char *stem;
    bool swapped;
  } rows[] = {
      [FLOAT_OEQ] = {"cmpeq"},        [FLOAT_OGT] = {"cmplt", true}, [FLOAT_OGE] = {"cmple", true},
      [FLOAT_OLT] = {"cmplt"},        [FLOAT_OLE] = {"cmple"},       [FLOAT_ORD] = {"cmpord"},
      [FLOAT_UGT] = {"cmpnle"},       [FLOAT_UGE] = {"cmpnlt"},      [FLOAT_ULT] = {"cmpnle", true},
      [FLOAT_ULE] = {"cmpnlt", true}, [FLOAT_UNE] = {"cmpneq"},      [FLOAT_UNO] = {"cmpunord"}};
  switch (predicate) {
  case FLOAT_FALSE:
  case FLOAT_TRUE:
    return emit_constant(g, form, predicate == FLOAT_TRUE ? ~(Bits)0 : 0);
  case FLOAT_ONE:
    return binary(g, "andps", form, compare_floats(g, FLOAT_UNE, form, a, b),
                  compare_floats(g, FLOAT_ORD, form, a, b));
  case FLOAT_UEQ:
    return binary(g, "orps", form, compare_floats(g, FLOAT_OEQ, form, a, b),
                  compare_floats(g, FLOAT_UNO, form, a, b));
  default: {
    bool swapped = rows[predicate].swapped;
    return binary(g, float_name(g, rows[predicate].stem, form), form, swapped ? b : a,
                  swapped ? a : b);
  }
  }
}

static Expr *compare_integers(Generator *g, IntegerPredicate predicate, Form form, Expr *a,
                              Expr *b) {
  if (form.lane_bytes == 8 && !has(g, ISA_X86_64_V2))
    return NULL;
  switch (predicate) {
  case EQ:
    return integer_binary(g, "pcmpeq", form, a, b);
  case NE:
    return emit_not(g, compare_integers(g, EQ, form, a, b));
  case SGT:
    return integer_binary(g, "pcmpgt", form, a, b);
  case SLT:
    return compare_integers(g, SGT, form, b, a);
  case SLE:
    return emit_not(g, compare_integers(g, SGT, form, a, b));
  case SGE:
    return compare_integers(g, SLE, form, b, a);
  default:
    // Flipping the top bits turns the unsigned order into the signed one.
    return compare_integers(g, (IntegerPredicate)(predicate - ULT + SLT), form,
                            emit_xor(g, a, sign_bit(g, form)), emit_xor(g, b, sign_bit(g, form)));
  }
}

Expr *native_blend(Generator *g, Form form, Expr *mask, Expr *a, Expr *b) {
  if (!has(g, ISA_X86_64))
    return NULL;
  if (!has_avx(g))
    return binary(g, "orps", form, binary(g, "andps", form, mask, a),
                  binary(g, "andnps", form, mask, b));
  const char *name = form.lane_bytes < 4    ? "vpblendvb"
                     : form.lane_bytes == 4 ? "vblendvps"
                                            : "vblendvpd";
  return compute(g, arena_format(g->arena, "%s %%3, %%2, %%1, %%0", name), "=x", ctype(g, form),
                 OPERANDS({"x", b}, {form.lanes ? "xm" : "x", a}, {"x", mask}));
}

// GCC is free to turn a choice into a branch, which costs dearly where data decides it.
Expr *native_choose(Generator *g, IntegerPredicate predicate, Form compared, Expr *left,
                    Expr *right, Form form, Expr *a, Expr *b) {
  static const char *const conditions[] = {
      [EQ] = "e",   [NE] = "ne", [SLT] = "l",  [SLE] = "le", [SGT] = "g",
      [SGE] = "ge", [ULT] = "b", [ULE] = "be", [UGT] = "a",  [UGE] = "ae"};
  if (!has(g, ISA_X86_64) || compared.lane_bytes > 8 || form.lane_bytes > 8 ||
      form.reading == AS_FLOAT)
    return NULL;
  // There is no cmov of bytes; the bits above a narrow value do not matter.
  char size = form.lane_bytes == 8 ? 'q' : 'k';
  const char *text = arena_format(g->arena, "cmp %%2, %%1\n\tcmov%s %%%c3, %%%c0",
                                  conditions[predicate], size, size);
  return compute(g, text, "=r", ctype_of(a),
                 OPERANDS({"r", left}, {"re", right}, {"r", a}, {"0", b}));
}

Expr *native_choose_floats(Generator *g, FloatPredicate predicate, Expr *left, Expr *right,
                           Form form, Expr *a, Expr *b) {
  if (!has(g, ISA_X86_64))
    return NULL;
  return native_blend(g, form, compare_floats(g, predicate, form, left, right), a, b);
}

// ---- Minima and maxima

static bool is_magnitude(const Op *op) {
  const Op *negation = defined_by(core_operand(op, 1), CORE_SUBI);
  return core_opcode(op) == CORE_MAXSI && negation && is_constant(core_operand(negation, 0), 0) &&
         core_operand(negation, 1) == core_operand(op, 0);
}

static Expr *integer_extreme(Generator *g, const Op *op, Form form, Expr *a, Expr *b) {
  Opcode opcode = core_opcode(op);
  static const struct {
    const char *stem;
    IntegerPredicate wins;
  } rows[] = {[CORE_MINSI] = {"pmins", SLT},
              [CORE_MAXSI] = {"pmaxs", SGT},
              [CORE_MINUI] = {"pminu", ULT},
              [CORE_MAXUI] = {"pmaxu", UGT}};
  if (has(g, form.lane_bytes == 8 ? ISA_X86_64_V4 : ISA_X86_64_V2))
    return is_magnitude(op) ? unary(g, arena_format(g->arena, "pabs%c", lane_letter(form)), form, a)
                            : integer_binary(g, rows[opcode].stem, form, a, b);
  Expr *mask = compare_integers(g, rows[opcode].wins, form, a, b);
  return mask ? native_blend(g, form, mask, a, b) : NULL;
}

// These instructions give their second operand when there is a tie or a NaN.
Expr *native_ordered_extreme(Generator *g, bool greater, Form form, Expr *a, Expr *b) {
  if (!has(g, ISA_X86_64))
    return NULL;
  return binary(g, float_name(g, greater ? "max" : "min", form), form, a, b);
}

// Against a constant, as in a clamp or a rectifier, most of the special cases cannot arise.
static Expr *extreme_with_constant(Generator *g, bool greater, bool keeps_nan, Form form, Expr *a,
                                   Expr *b, double constant) {
  if (isnan(constant))
    return NULL;
  bool wins_ties = constant == 0 && greater == !signbit(constant);
  bool loses_ties = constant == 0 && !wins_ties;
  if (!keeps_nan)
    return loses_ties ? NULL : native_ordered_extreme(g, greater, form, a, b);
  if (!wins_ties)
    return native_ordered_extreme(g, greater, form, b, a);
  // Adding +0 changes nothing but -0.
  return greater ? emit_add(g, native_ordered_extreme(g, greater, form, b, a), b) : NULL;
}

// The instruction is wrong only if `a` is a NaN, or is +0 against -0. Clamping `a` to the zeros
// gives an addend that mends both and changes nothing else. It is shorter than blends, but slower
// to finish, so it suits vectors, of which several are under way at once.
static Expr *maximum_by_adding(Generator *g, Form form, Expr *a, Expr *b) {
  Expr *at_most_zero = native_ordered_extreme(g, false, form, emit_constant(g, form, 0), a);
  Expr *addend = native_ordered_extreme(g, true, form, sign_bit(g, form), at_most_zero);
  return binary(g, float_name(g, "add", form), form, addend,
                native_ordered_extreme(g, true, form, a, b));
}

// For `native_blend`, which with AVX reads only the top bit of each lane.
static Expr *sign_mask(Generator *g, Form form, Expr *a) {
  if (has_avx(g))
    return a;
  Expr *one = emit_constant(g, form, bits_of_float(1, form.lane_bytes * 8));
  Expr *signed_one = binary(g, "orps", form, binary(g, "andps", form, a, sign_bit(g, form)), one);
  return compare_floats(g, FLOAT_OLT, form, signed_one, one);
}

static Expr *float_extreme(Generator *g, const Op *op, Form form, Expr *a, Expr *b) {
  Opcode opcode = core_opcode(op);
  bool greater = opcode == CORE_MAXIMUMF || opcode == CORE_MAXNUMF;
  bool keeps_nan = opcode == CORE_MAXIMUMF || opcode == CORE_MINIMUMF;
  Bits bits;
  if (constant_bits(core_operand(op, 1), &bits)) {
    double constant = float_of_bits(bits, form.lane_bytes * 8);
    Expr *result = extreme_with_constant(g, greater, keeps_nan, form, a, b, constant);
    if (result)
      return result;
  }

  if (opcode == CORE_MAXIMUMF && form.lanes)
    return maximum_by_adding(g, form, a, b);

  // The operand that should win a tie goes second, which leaves only a NaN to see to.
  Expr *is_negative = sign_mask(g, form, a);
  Expr *first = native_blend(g, form, is_negative, greater ? a : b, greater ? b : a);
  Expr *second = native_blend(g, form, is_negative, greater ? b : a, greater ? a : b);
  Expr *tested = keeps_nan ? first : second;
  return native_blend(g, form, compare_floats(g, FLOAT_UNO, form, tested, tested), first,
                      native_ordered_extreme(g, greater, form, first, second));
}

// ---- Math

static Expr *round_floats(Generator *g, MathFunction function, Form form, Expr *a) {
  if (!has(g, ISA_X86_64_V2))
    return NULL;
  if (function == MATH_ROUND) {
    // Adding the float just below one half, away from zero, carries ties and nothing smaller over.
    int width = form.lane_bytes * 8;
    Expr *nudge = emit_constant(g, form, bits_of_float(0.5, width) - 1);
    a = emit_add(g, a,
                 binary(g, "orps", form, binary(g, "andps", form, a, sign_bit(g, form)), nudge));
  }
  int mode = function == MATH_ROUNDEVEN ? 8
             : function == MATH_FLOOR   ? 9
             : function == MATH_CEIL    ? 10
                                        : 11;
  const char *name = arena_format(g->arena, "%s $%d,", float_name(g, "round", form), mode);
  if (form.lanes)
    return unary(g, name, form, a);
  a = emit_bind(g, a);
  return binary(g, name, form, a, a);
}

static Expr *call_libmvec(Generator *g, const char *name, Form form, int count, Expr **operands) {
  Form whole = {AS_FLOAT, form.lane_bytes, 32 / form.lane_bytes};
  bool is_half = form.lanes < whole.lanes;
  Expr *arguments[2];
  for (int i = 0; i < count; i++)
    arguments[i] = is_half ? native_join(g, whole, operands[i], operands[i]) : operands[i];
  const char *symbol = arena_format(g->arena, "_ZGVdN%d%s_%s%s", whole.lanes,
                                    count == 1 ? "v" : "vv", name, form.lane_bytes == 4 ? "f" : "");
  Expr *result = emit_bind(g, emit_library_call(g, symbol, ctype(g, whole), count, arguments));
  return is_half ? emit_piece(g, result, whole, form, 0) : result;
}

static Expr *apply_math(Generator *g, MathFunction function, Form form, Expr **operands) {
  enum { EXACT, LIBM, LIBMVEC };
  static const struct {
    const char *name;
    int operands, source;
  } rows[] = {
#define MATH(NAME, name, operands, source) {#name, operands, source},
#include "runtime/math.def"
  };
  if (rows[function].source == EXACT && rows[function].operands == 1)
    return round_floats(g, function, form, operands[0]);
  if (rows[function].source == LIBMVEC && form.lanes && g->vector_math && has_avx(g))
    return call_libmvec(g, rows[function].name, form, rows[function].operands, operands);
  return NULL;
}

static Expr *fused_multiply_add(Generator *g, Form form, Expr **operands) {
  if (!has_avx(g))
    return NULL;
  const char *text = arena_format(g->arena, "%s %%2, %%1, %%0", float_name(g, "vfmadd231", form));
  return compute(g, text, "=v", ctype(g, form),
                 OPERANDS({"v", operands[0]}, {"vm", operands[1]}, {"0", operands[2]}));
}

static Expr *count_zeros(Generator *g, const Op *op, Form form, Expr *a) {
  int width = type_scalar(op_result(op, 0)->type)->width;
  if (!has(g, ISA_X86_64_V3) || form.lanes || (width != 32 && width != 64))
    return NULL;
  const char *text = core_opcode(op) == CORE_CTLZ ? "lzcnt %1, %0" : "tzcnt %1, %0";
  return compute(g, text, "=r", ctype(g, form), OPERANDS({"r", a}));
}

// A scalar goes through the first lane of a vector.
static Expr *convert_f16(Generator *g, Opcode opcode, Expr *a) {
  Form single = {AS_FLOAT, 4}, word = {AS_UNSIGNED, 4};
  if (!has_avx(g))
    return NULL;
  if (opcode == CORE_FROM_F16)
    return compute(g, "vmovd %1, %0\n\tvcvtph2ps %0, %0", "=x", ctype(g, single),
                   OPERANDS({"r", emit_cast(g, a, word)}));
  Expr *bits = compute(g, "vcvtps2ph $0, %1, %0", "=x", ctype(g, single), OPERANDS({"x", a}));
  return emit_cast(g, emit_reinterpret(g, bits, word), (Form){AS_UNSIGNED, 2});
}

Expr *native_apply(Generator *g, const Op *op, Form form, Expr **operands) {
  if (!has(g, ISA_X86_64))
    return NULL;
  switch (core_opcode(op)) {
  case CORE_MINIMUMF:
  case CORE_MAXIMUMF:
  case CORE_MINNUMF:
  case CORE_MAXNUMF:
    return float_extreme(g, op, form, operands[0], operands[1]);
  case CORE_NEGF: // GCC would move a negation into its neighbours, and lose the sign of a NaN
    return binary(g, "xorps", form, operands[0], sign_bit(g, form));
  case CORE_MATH:
    return apply_math(g, (MathFunction)core_immediate(op), form, operands);
  case CORE_CTLZ:
  case CORE_CTTZ:
    return count_zeros(g, op, form, operands[0]);
  case CORE_TO_F16:
  case CORE_FROM_F16:
    return convert_f16(g, core_opcode(op), operands[0]);
  default:
    break;
  }
  if (!form.lanes)
    return NULL; // GCC finds the rest for scalars

  switch (core_opcode(op)) {
  case CORE_MINSI:
  case CORE_MAXSI:
  case CORE_MINUI:
  case CORE_MAXUI:
    return integer_extreme(g, op, form, operands[0], operands[1]);
  case CORE_SQRT:
    return unary(g, float_name(g, "sqrt", form), form, operands[0]);
  case CORE_FMA:
    return fused_multiply_add(g, form, operands);
  case CORE_CMPI:
    return compare_integers(g, (IntegerPredicate)core_immediate(op), form, operands[0],
                            operands[1]);
  case CORE_CMPF:
    return emit_reinterpret(
        g, compare_floats(g, (FloatPredicate)core_immediate(op), form, operands[0], operands[1]),
        form_read_as(form, AS_UNSIGNED));
  default:
    return NULL;
  }
}

// ---- Conversions and moves

static const char *conversion_name(Generator *g, Form from, Form to) {
  if (!has(g, ISA_X86_64))
    return NULL;
  if (from.reading == AS_F16 || to.reading == AS_F16)
    return !has_avx(g) ? NULL : from.reading == AS_F16 ? "cvtph2ps" : "cvtps2ph $0,";
  if (from.reading != AS_FLOAT && to.reading != AS_FLOAT) {
    if (!has(g, ISA_X86_64_V2) || to.lane_bytes <= from.lane_bytes)
      return NULL;
    return arena_format(g->arena, "pmov%cx%c%c", from.reading == AS_SIGNED ? 's' : 'z',
                        lane_letter(from), lane_letter(to));
  }
  const char *names[2];
  for (int i = 0; i < 2; i++) {
    Form form = i ? to : from;
    if (form.reading != AS_FLOAT && (form.reading != AS_SIGNED || form.lane_bytes != 4))
      return NULL;
    names[i] = form.reading != AS_FLOAT ? "dq" : form.lane_bytes == 4 ? "ps" : "pd";
  }
  // Where the result is narrower, only a suffix can tell the size of a source in memory.
  bool needs_suffix = has_avx(g) && to.lane_bytes < from.lane_bytes;
  return arena_format(g->arena, "cvt%s%s2%s%s", to.reading == AS_FLOAT ? "" : "t", names[0],
                      names[1],
                      !needs_suffix            ? ""
                      : form_bytes(from) == 32 ? "y"
                                               : "x");
}

bool native_can_convert(Generator *g, Form from, Form to) {
  return conversion_name(g, from, to) != NULL;
}

Expr *native_convert(Generator *g, Expr *vector, Form from, Form to) {
  const char *name = conversion_name(g, from, to);
  if (name && to.reading == AS_F16) // which cannot read memory
    return compute(g, arena_format(g->arena, "v%s %%1, %%0", name), "=x", ctype(g, to),
                   OPERANDS({"x", vector}));
  // A short source goes as a scalar, which GCC can then leave in memory.
  int used_bytes = to.lanes * from.lane_bytes;
  if (name && has_avx(g) && to.lane_bytes > from.lane_bytes && (used_bytes == 4 || used_bytes == 8))
    vector = emit_bind(g, emit_piece(g, vector, from, (Form){AS_FLOAT, used_bytes}, 0));
  return name ? unary(g, name, to, vector) : NULL;
}

Expr *native_join(Generator *g, Form whole, Expr *low, Expr *high) {
  return compute(g, "vinsertf128 $1, %2, %t1, %0", "=x", ctype(g, whole),
                 OPERANDS({"x", low}, {"xm", high}));
}

Expr *native_conceal(Generator *g, Expr *vector) {
  if (!has(g, ISA_X86_64))
    return vector;
  return compute(g, "", "=v", ctype_of(vector), OPERANDS({"0", vector}));
}

Expr *native_any(Generator *g, Form form, Expr *mask) {
  if (!has(g, ISA_X86_64))
    return NULL;
  const char *text = arena_format(g->arena, "%s%s %%1, %%0", has_avx(g) ? "v" : "",
                                  form.lane_bytes < 4 ? "pmovmskb" : "movmskps");
  return compute(g, text, "=r", ctype(g, STATUS), OPERANDS({"x", mask}));
}

bool native_can_mask(Generator *g, Form form) {
  return has_avx(g) && form.lane_bytes >= 4;
}

static const char *masked_move(Generator *g, Form form) {
  return arena_format(g->arena, "vpmaskmov%c %%1, %%2, %%0", lane_letter(form));
}

Expr *native_load_masked(Generator *g, Form form, Expr *address, Expr *mask) {
  Expr *memory = read_place(emit_place_at(g, address, ctype(g, form)));
  return compute(g, masked_move(g, form), "=x", ctype(g, form),
                 OPERANDS({"m", memory}, {"x", mask}));
}

void native_store_masked(Generator *g, Form form, Expr *address, Expr *mask, Expr *vector) {
  Place *memory = emit_place_at(g, address, ctype(g, form));
  // The memory is an input too, or GCC would drop the stores that came before.
  write_asm(g, masked_move(g, form), "=m", memory,
            OPERANDS({"x", vector}, {"x", mask}, {"m", read_place(memory)}));
}

bool native_stream(Generator *g, Form form, Expr *address, Expr *vector) {
  if (!has(g, ISA_X86_64))
    return false;
  const char *text = has_avx(g) ? "vmovntps %1, %0" : "movntps %1, %0";
  write_asm(g, text, "=m", emit_place_at(g, address, ctype(g, form)), OPERANDS({"x", vector}));
  return true;
}

void native_fence_streams(Generator *g) {
  gcc_jit_extended_asm_add_clobber(gcc_jit_block_add_extended_asm(g->label, NULL, "sfence"),
                                   "memory");
}

Expr *native_stack_pointer(Generator *g) {
  if (!has(g, ISA_X86_64))
    return NULL;
  return compute(g, "mov %%rsp, %0", "=r", ctype(g, WORD), (Operand[]){{0}});
}

// ---- The slow path of an access
//
// GCC keeps a value that is live across any call, however rare, out of most registers. So this call
// is hidden from it, and goes through a stub that saves them.

static void define_check_stub(Generator *g) {
  static const char *const saved[] = {"r9", "r8", "rcx", "rdx", "rsi", "rdi", "r10", "r11"};
  enum { ARGUMENTS = 6, VECTORS = 16, VECTOR_BYTES = 32, FIRST_PUSHED = 16 };
  const char *move = has_avx(g) ? "vmovaps" : "movaps", *vector = has_avx(g) ? "ymm" : "xmm";
  Text text = {.arena = g->arena};
  text_append(&text, ".pushsection .text\n_check_access:\npush %rbp\nmov %rsp, %rbp\n");
  for (int i = 0; i < COUNT_OF(saved); i++)
    text_format(&text, "push %%%s\n", saved[i]);
  text_format(&text, "and $-%d, %%rsp\nsub $%d, %%rsp\n", VECTOR_BYTES, VECTORS * VECTOR_BYTES);
  for (int i = 0; i < VECTORS; i++)
    text_format(&text, "%s %%%s%d, %d(%%rsp)\n", move, vector, i, i * VECTOR_BYTES);
  for (int i = 0; i < ARGUMENTS; i++)
    text_format(&text, "mov %d(%%rbp), %%%s\n", FIRST_PUSHED + 8 * i, saved[i]);
  text_format(&text, "mov %zu(%%rdi), %%rax\nimul $%zu, %%rsi\nadd %zu(%%rax), %%rsi\n",
              offsetof(CallContext, links), sizeof(Site), offsetof(Links, sites));
  text_format(&text, "%smov %zu(%%rdi), %%rax\ncall *%zu(%%rax)\n",
              has_avx(g) ? "vzeroupper\n" : "", offsetof(CallContext, runtime),
              offsetof(EntryPoints, check_access));
  for (int i = 0; i < VECTORS; i++)
    text_format(&text, "%s %d(%%rsp), %%%s%d\n", move, i * VECTOR_BYTES, vector, i);
  for (int i = 0; i < COUNT_OF(saved); i++)
    text_format(&text, "mov -%d(%%rbp), %%%s\n", 8 * (i + 1), saved[i]);
  text_format(&text, "leave\nret $%d\n.popsection", 8 * ARGUMENTS);
  gcc_jit_context_add_top_level_asm(g->gcc, NULL, text_string(&text));
}

Expr *native_check_access(Generator *g, Expr *context, Expr *site, Expr *handle, Expr *address,
                          Expr *bytes, Expr *write) {
  // The stub does not know the further registers of AVX-512.
  if (!has(g, ISA_X86_64) || has(g, ISA_X86_64_V4))
    return NULL;
  if (!g->has_check_stub)
    define_check_stub(g);
  g->has_check_stub = true;
  // The 128 bytes below the stack pointer may be in use.
  const char *text =
      "lea -128(%%rsp), %%rsp; push %1; push %2; push %3; push %4; push %5; push %6\n"
      "\tcall _check_access; lea 128(%%rsp), %%rsp";
  Place *status = emit_local(g, ctype(g, STATUS));
  gcc_jit_extended_asm *call = write_asm(g, text, "=a", status,
                                         OPERANDS({"r", context}, {"re", site}, {"re", handle},
                                                  {"r", address}, {"re", bytes}, {"re", write}));
  gcc_jit_extended_asm_set_volatile_flag(call, true);
  return read_place(status);
}
