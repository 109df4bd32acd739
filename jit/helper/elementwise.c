// Elementwise ops, on scalars and on vectors of any length.
//
// A vector in registers gets the machine's instructions if there are any, and else is worked on a
// lane at a time, which is right everywhere. An array is worked on in a loop, a chunk at a time.
#include "jit/helper/function.h"
#include "jit/helper/instructions.h"
#include "jit/helper/scalar.h"

enum { MAX_OPERANDS = 3 };

#define NO_VECTOR ((Vector){0})

// ---- Ops on one part

static bool is_division(Opcode opcode) {
  return opcode == CORE_DIVSI || opcode == CORE_DIVUI || opcode == CORE_REMSI ||
         opcode == CORE_REMUI;
}

// Padding must not trap, so only a constant will do, for which GCC multiplies instead.
static bool divides_safely(const Op *op) {
  int64_t divisor;
  return constant_i64(core_operand(op, 1), &divisor) && divisor != 0 && divisor != -1;
}

static Expr *apply_operator(Generator *g, const Op *op, enum gcc_jit_binary_op operator, Form form,
                            Expr *a, Expr *b) {
  Opcode opcode = core_opcode(op);
  if (is_division(opcode)) {
    Bits divisor;
    if (!divides_safely(op) || !constant_bits(core_operand(op, 1), &divisor))
      return NULL;
    b = emit_constant(g, form, divisor);
  }
  if (operator== GCC_JIT_BINARY_OP_LSHIFT || operator== GCC_JIT_BINARY_OP_RSHIFT)
    b = emit_and(g, b, emit_constant(g, form, form.lane_bytes * 8 - 1));
  bool is_signed = opcode == CORE_DIVSI || opcode == CORE_REMSI || opcode == CORE_SHRSI;
  Form read = is_signed ? form_read_as(form, AS_SIGNED) : form;
  return emit_reinterpret(
      g, emit_binary(g, operator, emit_reinterpret(g, a, read), emit_reinterpret(g, b, read)),
      form);
}

// Adds neighbouring fields of 1, 2, 4... bits.
static Expr *count_ones(Generator *g, Form form, Expr *a) {
  for (int field = 1; field < form.lane_bytes * 8; field *= 2) {
    Expr *low_fields = emit_constant(g, form, UINT64_MAX / (((uint64_t)1 << field) + 1));
    a = emit_bind(g, a);
    a = emit_add(g, emit_and(g, a, low_fields),
                 emit_and(g, emit_shift_right(g, a, form, field), low_fields));
  }
  return a;
}

static Expr *apply_to_part(Generator *g, const Op *op, Form form, Expr **operands) {
  Expr *a = operands[0];
  Form bits = form_read_as(form, AS_UNSIGNED);
  Bits sign = (Bits)1 << (form.lane_bytes * 8 - 1);
  enum gcc_jit_binary_op operator;
  if (operator_of(core_opcode(op), &operator))
    return apply_operator(g, op, operator, form, a, operands[1]);

  switch (core_opcode(op)) {
  case CORE_NEGF:
    return emit_reinterpret(
        g, emit_xor(g, emit_reinterpret(g, a, bits), emit_constant(g, bits, sign)), form);
  case CORE_ABSF:
    return emit_reinterpret(
        g, emit_and(g, emit_reinterpret(g, a, bits), emit_constant(g, bits, sign - 1)), form);
  case CORE_CTPOP:
    return count_ones(g, form, a);
  case CORE_CTTZ:
    return count_ones(g, form,
                      emit_and(g, emit_not(g, a), emit_subtract(g, a, emit_constant(g, form, 1))));
  case CORE_CTLZ:
    for (int distance = 1; distance < form.lane_bytes * 8; distance *= 2)
      a = emit_bind(g, emit_or(g, a, emit_shift_right(g, a, form, distance)));
    return count_ones(g, form, emit_not(g, a));
  default:
    return native_apply(g, op, form, operands);
  }
}

static Vector apply_to_parts(Generator *g, const Op *op, const Vector *operands) {
  Form form = operands[0].form;
  bool compares = core_opcode(op) == CORE_CMPF;
  Vector result =
      vector_new(g, compares ? form_read_as(form, AS_UNSIGNED) : form, operands[0].lanes);
  for (int p = 0; p < vector_part_count(result); p++) {
    Expr *parts[MAX_OPERANDS] = {0};
    for (int i = 0; i < op->operands.count; i++)
      parts[i] = operands[i].parts[p];
    Expr *part = apply_to_part(g, op, form, parts);
    if (!part)
      return NO_VECTOR;
    result.parts[p] = emit_bind(g, part);
  }
  return result;
}

// ---- Conversions

typedef Expr *BinaryEmitter(Generator *g, Expr *a, Expr *b);

static Vector combine(Generator *g, BinaryEmitter *emit, Vector a, Vector b) {
  Vector result = vector_new(g, a.form, a.lanes);
  for (int p = 0; p < vector_part_count(result); p++)
    result.parts[p] = emit_bind(g, emit(g, a.parts[p], b.parts[p]));
  return result;
}

static Vector with_constant(Generator *g, BinaryEmitter *emit, Vector a, Bits constant) {
  Form lane = form_lane(a.form);
  return combine(g, emit, a, vector_broadcast(g, lane, a.lanes, emit_constant(g, lane, constant)));
}

static Expr *shift_down(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_RSHIFT, a, b);
}

static Vector extend(Generator *g, Held operand, int lane_bytes, Reading reading) {
  if (!is_mask(operand.type))
    return vector_resize(g, operand.vector, lane_bytes, reading);
  Vector mask = held_mask(g, operand, lane_bytes);
  return reading == AS_SIGNED ? mask : with_constant(g, emit_and, mask, 1);
}

static Vector truncate_to_mask(Generator *g, Vector vector) {
  Vector bits = with_constant(g, emit_and, vector, 1);
  for (int p = 0; p < vector_part_count(bits); p++)
    bits.parts[p] = emit_bind(g, emit_negate(g, bits.parts[p]));
  return bits;
}

// Integers as wide as the floats, with no instruction. Each half of the integer is put in the
// mantissa of a power of two. Taking those away again is exact, so only the sum rounds.
static Vector convert_by_halves(Generator *g, Vector integers, Reading reading, Form lane) {
  int half = lane.lane_bytes * 4, mantissa = lane.lane_bytes == 4 ? 23 : 52;
  Bits bias = lane.lane_bytes == 4 ? 127 : 1023;
  Bits low_base = (bias + mantissa) << mantissa, high_base = (bias + mantissa + half) << mantissa;
  Bits sign = reading == AS_SIGNED ? (Bits)1 << (half - 1) : 0;

  Vector low = with_constant(g, emit_and, integers, bits_truncate(~(Bits)0, half));
  low = vector_reinterpret(g, with_constant(g, emit_or, low, low_base), lane);
  Vector high = with_constant(g, shift_down, integers, half);
  high = vector_reinterpret(g, with_constant(g, emit_xor, high, high_base | sign), lane);
  Bits both_bases = high_base | sign | (Bits)1 << (mantissa - half);
  return combine(g, emit_add, with_constant(g, emit_subtract, high, both_bases), low);
}

static Vector integers_to_floats(Generator *g, Held operand, Reading reading, Form lane) {
  int width = operand.type->element->width;
  if (width > lane.lane_bytes * 8)
    return NO_VECTOR;
  bool fits_i32 = width < 32 || (width == 32 && reading == AS_SIGNED);
  if (fits_i32 && native_can_convert(g, (Form){AS_SIGNED, 4}, lane))
    return vector_convert(g, extend(g, operand, 4, reading), AS_SIGNED, lane);
  return convert_by_halves(g, extend(g, operand, lane.lane_bytes, reading), reading, lane);
}

static Vector floats_to_integers(Generator *g, Vector floats, Reading reading, int width) {
  Form i32 = {AS_SIGNED, 4};
  bool fits_i32 = width < 32 || (width == 32 && reading == AS_SIGNED);
  if (!fits_i32 || width == 1 || !native_can_convert(g, floats.form, i32))
    return NO_VECTOR;
  Vector integers = vector_convert(g, floats, AS_FLOAT, i32);
  return vector_resize(g, vector_reinterpret(g, integers, form_read_as(i32, AS_UNSIGNED)),
                       width / 8, reading);
}

static Vector convert_f16(Generator *g, Opcode opcode, Vector vector) {
  Form half = {AS_F16, 2}, single = {AS_FLOAT, 4};
  if (!native_can_convert(g, half, single))
    return NO_VECTOR;
  if (opcode == CORE_FROM_F16)
    return vector_convert(g, vector, AS_F16, single);
  Vector bits = vector_convert(g, vector, AS_FLOAT, half);
  bits.form.reading = AS_UNSIGNED;
  return bits;
}

// ---- Choice

// Whether a select is `a > b ? a : b` or `a < b ? a : b` on floats.
static bool is_ordered_extreme(const Op *select, bool *greater) {
  const Op *compare = defined_by(core_operand(select, 0), CORE_CMPF);
  if (!compare || (core_immediate(compare) != FLOAT_OGT && core_immediate(compare) != FLOAT_OLT))
    return false;
  const Value *left = core_operand(compare, 0), *right = core_operand(compare, 1);
  const Value *a = core_operand(select, 1), *b = core_operand(select, 2);
  *greater = (core_immediate(compare) == FLOAT_OGT) == (a == left);
  return (a == left && b == right) || (a == right && b == left);
}

static bool is_all_zeros(const Value *value) {
  Bits bits;
  return constant_bits(value, &bits) && bits == 0;
}

static Expr *blend(Generator *g, const Op *op, Form form, Expr *mask, Expr *a, Expr *b) {
  bool greater;
  Expr *result = NULL;
  if (is_ordered_extreme(op, &greater))
    result = native_ordered_extreme(g, greater, form, a, b);
  else if (!is_all_zeros(core_operand(op, 1)) && !is_all_zeros(core_operand(op, 2)))
    result = native_blend(g, form, emit_reinterpret(g, mask, form), a, b);
  if (result)
    return result;
  Form bits = form_read_as(form, AS_UNSIGNED);
  Expr *merged = emit_or(g, emit_and(g, mask, emit_reinterpret(g, a, bits)),
                         emit_and(g, emit_not(g, mask), emit_reinterpret(g, b, bits)));
  return emit_bind(g, emit_reinterpret(g, merged, form));
}

static Vector select_vectors(Generator *g, const Op *op, const Held *operands) {
  Vector a = operands[1].vector, b = operands[2].vector;
  Form lane = {AS_UNSIGNED, a.form.lane_bytes};
  if (is_mask(operands[1].type))
    b = held_mask(g, operands[2], lane.lane_bytes);
  Vector mask = operands[0].scalar
                    ? vector_broadcast(g, lane, a.lanes,
                                       emit_negate(g, emit_cast(g, operands[0].scalar, lane)))
                    : held_mask(g, operands[0], lane.lane_bytes);
  Vector result = vector_new(g, a.form, a.lanes);
  for (int p = 0; p < vector_part_count(result); p++)
    result.parts[p] = blend(g, op, a.form, mask.parts[p], a.parts[p], b.parts[p]);
  return result;
}

// Repeats the comparison that a scalar select depends on, so that its result stays in the flags.
static Expr *select_by_comparison(Generator *g, const Op *op, Expr *a, Expr *b) {
  const Op *compare = core_operand(op, 0)->op;
  Opcode opcode = compare ? core_opcode(compare) : CORE_COUNT;
  if (opcode != CORE_CMPI && opcode != CORE_CMPF)
    return NULL;
  const Value *left = core_operand(compare, 0), *right = core_operand(compare, 1);
  if (!is_held(g, left) || !is_held(g, right))
    return NULL;

  const Type *type = op_result(op, 0)->type;
  Form form = scalar_form(type), compared = scalar_form(left->type);
  bool greater;
  if (is_ordered_extreme(op, &greater))
    return native_ordered_extreme(g, greater, form, a, b);
  if (opcode == CORE_CMPF && left->type == type)
    return native_choose_floats(g, (FloatPredicate)core_immediate(compare), scalar_of(g, left),
                                scalar_of(g, right), form, a, b);
  if (opcode == CORE_CMPI && left->type->width == compared.lane_bytes * 8)
    return native_choose(g, (IntegerPredicate)core_immediate(compare), compared, scalar_of(g, left),
                         scalar_of(g, right), form, a, b);
  return NULL;
}

// ---- Whole vectors

// NO_VECTOR if the op must go a lane at a time.
static Vector apply_to_vectors(Generator *g, const Op *op, const Held *operands) {
  const Type *element = type_scalar(op_result(op, 0)->type);
  Form lane = scalar_form(element);
  Opcode opcode = core_opcode(op);
  Vector vectors[MAX_OPERANDS] = {0};
  for (int i = 0; i < op->operands.count; i++)
    vectors[i] = operands[i].vector;

  switch (opcode) {
  case CORE_SELECT:
    return select_vectors(g, op, operands);
  case CORE_TRUNCI:
    return element->width == 1 ? truncate_to_mask(g, vectors[0])
                               : vector_resize(g, vectors[0], lane.lane_bytes, AS_UNSIGNED);
  case CORE_EXTSI:
  case CORE_EXTUI:
    return extend(g, operands[0], lane.lane_bytes, opcode == CORE_EXTSI ? AS_SIGNED : AS_UNSIGNED);
  case CORE_TRUNCF:
  case CORE_EXTF:
    return native_can_convert(g, vectors[0].form, lane)
               ? vector_convert(g, vectors[0], AS_FLOAT, lane)
               : NO_VECTOR;
  case CORE_TO_F16:
  case CORE_FROM_F16:
    return convert_f16(g, opcode, vectors[0]);
  case CORE_SITOFP:
  case CORE_UITOFP:
    return integers_to_floats(g, operands[0], opcode == CORE_SITOFP ? AS_SIGNED : AS_UNSIGNED,
                              lane);
  case CORE_FPTOSI:
  case CORE_FPTOUI:
    return floats_to_integers(g, vectors[0], opcode == CORE_FPTOSI ? AS_SIGNED : AS_UNSIGNED,
                              element->width);
  case CORE_MATH:
    // Whatever is in the padding could send a library down its slow path.
    for (int i = 0; i < op->operands.count; i++)
      vectors[i] = vector_fill_padding(g, vectors[i]);
    break;
  default:
    break;
  }
  if (is_mask(operands[0].type)) {
    // A mask's lanes are 0 and -1, which these treat as they do the values of an i1.
    if (opcode != CORE_ANDI && opcode != CORE_ORI && opcode != CORE_XORI && opcode != CORE_CMPI)
      return NO_VECTOR;
    vectors[1] = held_mask(g, operands[1], vectors[0].form.lane_bytes);
  }
  return apply_to_parts(g, op, vectors);
}

static Held apply(Generator *g, const Op *op, const Type *type, const Held *operands);

static Held apply_unrolled(Generator *g, const Op *op, const Type *type, const Held *operands) {
  Expr *results[CHUNK_LANES];
  for (int lane = 0; lane < core_lanes(type); lane++) {
    Expr *lanes[MAX_OPERANDS];
    for (int i = 0; i < op->operands.count; i++)
      lanes[i] = held_lane(g, operands[i], lane);
    results[lane] = emit_bind(g, scalar_apply(g, op, lanes));
  }
  return held_of_lanes(g, type, results);
}

// Goes through memory, `step` lanes at a time, or a scalar at a time if that is 0.
static Held apply_in_loop(Generator *g, const Op *op, const Type *type, const Held *operands,
                          int step) {
  Held arrays[MAX_OPERANDS], pieces[MAX_OPERANDS];
  for (int i = 0; i < op->operands.count; i++)
    arrays[i] = operands[i].scalar ? operands[i] : held_in_memory(g, operands[i]);
  Held result = held_new_array(g, type);

  CountedLoop loop =
      emit_repeat(g, step ? round_up(core_lanes(type), step) / step : core_lanes(type));
  for (int i = 0; i < op->operands.count; i++) {
    const Type *piece = core_vector(g->context, type_scalar(arrays[i].type), step);
    pieces[i] =
        arrays[i].scalar
            ? arrays[i]
            : held_load(g, piece, emit_element(g, arrays[i].array, loop.index, value_bytes(piece)));
  }
  Held piece = apply(g, op, core_vector(g->context, type->element, step), pieces);
  held_store(g, piece, emit_element(g, result.array, loop.index, value_bytes(piece.type)));
  emit_loop_end(g, loop);

  for (int i = 0; i < op->operands.count; i++)
    frame_give_back(g, arrays[i].slot);
  return held_from_memory(g, result);
}

static Held apply_to_scalars(Generator *g, const Op *op, const Type *type, const Held *operands) {
  Expr *scalars[MAX_OPERANDS] = {0};
  for (int i = 0; i < op->operands.count; i++)
    scalars[i] = operands[i].scalar;
  Opcode opcode = core_opcode(op);
  if (opcode == CORE_CMPI || opcode == CORE_CMPF)
    return held_truth(g, scalar_compare(g, op, scalars[0], scalars[1]));
  Expr *result = NULL;
  if (opcode == CORE_SELECT && op_result(op, 0)->type == type)
    result = select_by_comparison(g, op, scalars[1], scalars[2]);
  return held_scalar(type, emit_bind(g, result ? result : scalar_apply(g, op, scalars)));
}

// Whether all of the op's vectors would be in registers if they had so many lanes.
static bool fits_registers(Generator *g, const Op *op, int lanes) {
  const Type *ends[] = {op_result(op, 0)->type, core_operand(op, op->operands.count - 1)->type};
  for (int i = 0; i < COUNT_OF(ends); i++)
    if (holding_of(core_vector(g->context, type_scalar(ends[i]), lanes)) != HELD_IN_REGISTERS)
      return false;
  return true;
}

// `type` is the result's, or that of a piece of it.
static Held apply(Generator *g, const Op *op, const Type *type, const Held *operands) {
  int lanes = core_lanes(type);
  if (!lanes)
    return apply_to_scalars(g, op, type, operands);
  if (!fits_registers(g, op, lanes)) {
    bool padding_traps = is_division(core_opcode(op)) && !divides_safely(op);
    bool in_chunks = fits_registers(g, op, CHUNK_LANES) && !padding_traps;
    return apply_in_loop(g, op, type, operands, in_chunks ? CHUNK_LANES : 0);
  }
  Vector vector = apply_to_vectors(g, op, operands);
  if (vector.parts)
    return held_vector(type, vector);
  // A short vector would stall if it went through memory; a long one would take long to compile.
  bool is_short = lanes <= CHUNK_LANES / 2;
  return is_short ? apply_unrolled(g, op, type, operands) : apply_in_loop(g, op, type, operands, 0);
}

Held generate_elementwise(Generator *g, const Op *op) {
  Held operands[MAX_OPERANDS] = {0};
  for (int i = 0; i < op->operands.count; i++)
    operands[i] = held(g, core_operand(op, i));
  return apply(g, op, op_result(op, 0)->type, operands);
}
