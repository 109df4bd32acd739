// Does the arithmetic of long vectors in 16 bits, where the ranges allow it.
//
// Programs extend bytes to 32 bits before they compute with them. An op on extended operands whose
// result fits 16 bits becomes the extension of a narrow op, so the extension moves down the
// expression, often until it meets a truncation. Each narrow op takes half the registers.
#include "core/range.h"
#include "core/simplify.h"

// Fewer lanes would not fill a register, and so save nothing.
enum { NARROW_WIDTH = 16, LEAST_LANES = 16 };

static bool narrows_for_free(const Value *value) {
  Bits bits;
  bool is_extended = defined_by(value, CORE_EXTSI) || defined_by(value, CORE_EXTUI);
  return constant_bits(value, &bits) ||
         (is_extended && core_operand(value->op, 0)->type->element->width <= NARROW_WIDTH);
}

static bool are_within(const Value *lhs, const Value *rhs, int64_t min, int64_t max) {
  return is_within(lhs, min, max) && is_within(rhs, min, max);
}

// Whether the op on the low bits of its operands gives the low bits of its result.
static bool keeps_meaning(Opcode opcode, const Value *lhs, const Value *rhs) {
  bool is_short_shift = is_within(rhs, 0, NARROW_WIDTH - 1) && defined_by(rhs, CORE_CONSTANT);
  switch (opcode) {
  case CORE_ADDI:
  case CORE_SUBI:
  case CORE_MULI:
  case CORE_ANDI:
  case CORE_ORI:
  case CORE_XORI:
  case CORE_SELECT:
    return true;
  case CORE_SHLI:
    return is_short_shift;
  case CORE_SHRUI:
    return is_short_shift && is_within(lhs, 0, UINT16_MAX);
  case CORE_SHRSI:
    return is_short_shift && is_within(lhs, INT16_MIN, INT16_MAX);
  case CORE_DIVUI:
    return is_within(lhs, 0, UINT16_MAX) && is_within(rhs, 1, UINT16_MAX);
  case CORE_MINUI:
  case CORE_MAXUI:
    return are_within(lhs, rhs, 0, UINT16_MAX);
  case CORE_MINSI:
  case CORE_MAXSI:
  case CORE_CMPI:
    return are_within(lhs, rhs, INT16_MIN, INT16_MAX);
  default:
    return false;
  }
}

Value *narrow_lanes(Builder *b, const Request *request) {
  int lanes = core_lanes(request->type), count = request->operands.count;
  if (lanes < LEAST_LANES || count < 2)
    return NULL;
  Value *lhs = request->operands.items[count - 2], *rhs = request->operands.items[count - 1];
  const Type *wide = lhs->type->element;
  if (!(type_is_integer(wide, 32) || type_is_integer(wide, 64)) || !narrows_for_free(lhs) ||
      !narrows_for_free(rhs) || !keeps_meaning(request->opcode, lhs, rhs))
    return NULL;
  Range range =
      range_of_result(request->opcode, request->type, request->operands, request->attribute);
  bool is_signed = range.min < 0;
  if (range.min < INT16_MIN || range.max > (is_signed ? INT16_MAX : UINT16_MAX))
    return NULL;

  ValueList operands = COPY_LIST(b->arena, request->operands);
  for (int i = count - 2; i < count; i++)
    operands.items[i] = build_resize(b, operands.items[i], NARROW_WIDTH, false);
  if (request->opcode == CORE_CMPI)
    return build_pure(b, CORE_CMPI, request->type, operands, request->attribute);
  Value *narrow = build_pure(b, request->opcode, operands.items[count - 1]->type, operands, NULL);
  Value *result = build_resize(b, narrow, wide->width, is_signed);
  // Ranges are signed, so the narrow value's may have lost what is known.
  result->range =
      (Range){max_i64(result->range.min, range.min), min_i64(result->range.max, range.max)};
  return result;
}
