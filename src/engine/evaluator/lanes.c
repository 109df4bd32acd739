// Pure ops on vectors and wide integers, a lane at a time.
#include "engine/evaluator/code.h"

typedef struct {
  Form form;
  const Word *words;
} Operand;

static Operand operand_at(const Instruction *instruction, const Word *frame, int index) {
  if (index >= instruction->op->operands.count)
    return (Operand){{.lane_bytes = sizeof(Word), .lanes = 1}, &frame[ZERO_SLOT]};
  return (Operand){form_of(core_operand(instruction->op, index)->type),
                   &frame[instruction->operands[index]]};
}

// A scalar has its value in every lane.
static Bits lane_of(Operand operand, int64_t lane) {
  return lane_read(operand.form, operand.words, operand.form.lanes == 1 ? 0 : lane);
}

static int64_t position_in(Operand vector, Operand position) {
  Word last = (Word)vector.form.lanes - 1;
  return (int64_t)(*position.words < last ? *position.words : last);
}

static bool any_lane(Operand mask) {
  for (int lane = 0; lane < mask.form.lanes; lane++)
    if (lane_of(mask, lane))
      return true;
  return false;
}

static void shuffle(Form form, Word *result, Operand first, Operand second, IntegerList mask) {
  for (int lane = 0; lane < mask.count; lane++) {
    int64_t from = mask.items[lane], lanes = first.form.lanes;
    lane_write(form, result, lane,
               from < lanes ? lane_of(first, from) : lane_of(second, from - lanes));
  }
}

static Bits apply(const Instruction *instruction, Bits a, Bits b, Bits c) {
  if (instruction->apply)
    return instruction->apply(&instruction->arithmetic, (Word)a, (Word)b, (Word)c);
  return arithmetic_apply(instruction->arithmetic, a, b, c);
}

void evaluate_lanes(const Instruction *instruction, Word *frame) {
  const Op *op = instruction->op;
  Form form = form_of(op_result(op, 0)->type);
  Word *result = &frame[instruction->result];
  Operand a = operand_at(instruction, frame, 0);
  Operand b = operand_at(instruction, frame, 1);
  Operand c = operand_at(instruction, frame, 2);
  result[form.words - 1] = 0; // a narrow scalar is zero-extended

  switch (core_opcode(op)) {
  case CORE_BROADCAST:
    for (int lane = 0; lane < form.lanes; lane++)
      lane_write(form, result, lane, lane_of(a, 0));
    break;
  case CORE_FROM_ELEMENTS:
    for (int lane = 0; lane < form.lanes; lane++)
      lane_write(form, result, lane, lane_read(form, &frame[instruction->operands[lane]], 0));
    break;
  case CORE_EXTRACT:
    lane_write(form, result, 0, lane_of(a, position_in(a, b)));
    break;
  case CORE_INSERT:
    memcpy(result, a.words, (size_t)form.bytes);
    lane_write(form, result, position_in(a, b), lane_of(c, 0));
    break;
  case CORE_SHUFFLE:
    shuffle(form, result, a, b, core_attribute(op)->integers);
    break;
  case CORE_ANY:
    *result = any_lane(a);
    break;
  case CORE_BITCAST:
    memcpy(result, a.words, (size_t)form.bytes);
    break;
  default:
    for (int lane = 0; lane < form.lanes; lane++)
      lane_write(form, result, lane,
                 apply(instruction, lane_of(a, lane), lane_of(b, lane), lane_of(c, lane)));
  }
}
