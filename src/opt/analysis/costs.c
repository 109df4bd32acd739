#include "opt/analysis/costs.h"

#include <math.h>

int registers_for(const Machine *machine, const Type *type, int lanes) {
  int64_t bytes = type_scalar(type)->size * max_i64(max_i64(lanes, core_lanes(type)), 1);
  return (int)((bytes + machine->vector_bytes - 1) / machine->vector_bytes);
}

static bool has_vector_math(const Machine *machine, MathFunction function) {
  enum { EXACT, LIBM, LIBMVEC };
  static const int SOURCES[] = {
#define MATH(NAME, name, operands, source) source,
#include "runtime/math.def"
  };
  return machine->vector_bytes >= 32 && SOURCES[function] != LIBM && function != MATH_FMOD;
}

static double scalar_cycles(const Op *op) {
  switch (core_opcode(op)) {
  case CORE_CONSTANT:
  case CORE_TRUNCI:
  case CORE_YIELD:
    return 0;
  case CORE_DIVSI:
  case CORE_DIVUI:
  case CORE_REMSI:
  case CORE_REMUI:
    return defined_by(core_operand(op, 1), CORE_CONSTANT) ? 2 : 8;
  case CORE_DIVF:
  case CORE_SQRT:
    return 4;
  case CORE_MATH:
    return core_immediate(op) <= MATH_TRUNC ? 1 : 20;
  case CORE_MINIMUMF:
  case CORE_MAXIMUMF:
  case CORE_MINNUMF:
  case CORE_MAXNUMF:
    return 1.5;
  case CORE_MULI:
  case CORE_TO_F16:
  case CORE_FROM_F16:
  case CORE_SITOFP:
  case CORE_UITOFP:
  case CORE_FPTOSI:
  case CORE_FPTOUI:
    return 0.8;
  default:
    return 0.35;
  }
}

static bool goes_lane_by_lane(const Machine *machine, const Op *op, int width) {
  switch (core_opcode(op)) {
  case CORE_DIVSI:
  case CORE_DIVUI:
  case CORE_REMSI:
  case CORE_REMUI:
    return width > 32 || !defined_by(core_operand(op, 1), CORE_CONSTANT);
  case CORE_CTLZ:
  case CORE_CTTZ:
  case CORE_CTPOP:
    return true;
  case CORE_SITOFP:
  case CORE_UITOFP:
    return type_scalar(core_operand(op, 0)->type)->width > 32;
  case CORE_FPTOSI:
  case CORE_FPTOUI:
    return type_scalar(op_result(op, 0)->type)->width > 32;
  case CORE_MATH:
    return !has_vector_math(machine, (MathFunction)core_immediate(op));
  case CORE_TO_F16:
  case CORE_FROM_F16:
    return !machine->converts_f16;
  case CORE_FMA:
    return !machine->has_fma;
  default:
    return width > 64;
  }
}

double op_cycles(const Machine *machine, const Op *op, int lanes) {
  if (!(op->info->traits & PURE) || !op->operands.count)
    return scalar_cycles(op);
  const Type *from = core_operand(op, op->operands.count - 1)->type, *to = op_result(op, 0)->type;
  lanes = lanes ? lanes : core_lanes(to);
  if (!lanes)
    return scalar_cycles(op);
  int width = (int)max_i64(type_scalar(from)->width, type_scalar(to)->width);
  if (goes_lane_by_lane(machine, op, width))
    return lanes * (scalar_cycles(op) + 4 * SHUFFLE_CYCLES);
  int registers =
      (int)max_i64(registers_for(machine, from, lanes), registers_for(machine, to, lanes));
  bool is_wide_product = core_opcode(op) == CORE_MULI && width == 64; // made of three narrow ones
  return registers * (is_wide_product ? 3 : fmax(scalar_cycles(op), 0.35));
}

static double latency_of(const Op *op) {
  bool is_float = op->results.count && type_scalar(op_result(op, 0)->type)->kind == TYPE_FLOAT;
  if (core_opcode(op) == CORE_LOAD)
    return 5;
  return fmax(3 * scalar_cycles(op), is_float ? 3 : 1);
}

// `ready` has, for each value on a chain from the last iteration, 1 + the cycles until it exists.
static int64_t longest_chain(Optimiser *o, const Op *loop, const Block *block, Map *ready,
                             bool through_memory) {
  int64_t longest = 1;
  FOR_EACH_OP (op, block) {
    // Accesses whose addresses come from the data seldom meet.
    int64_t start = through_memory && core_opcode(op) == CORE_LOAD &&
                    access_step(o, loop, op) != IRREGULAR &&
                    is_written_in(o, access_root(op), loop);
    for (int i = 0; i < op->operands.count; i++)
      start = max_i64(start, map_get_integer(ready, core_operand(op, i)));
    if (!op->next || (through_memory && is_store(op)))
      longest = max_i64(longest, start);
    for (int i = 0; start && i < op->results.count; i++)
      map_put_integer(o->arena, ready, op_result(op, i), start + (int64_t)latency_of(op));
  }
  return longest;
}

double recurrence_cycles(Optimiser *o, const Op *loop, bool through_memory) {
  Map ready = {0};
  const Block *block = op_body(loop, loop->regions.count - 1);
  for (int i = is_for(loop); i < block->arguments.count; i++)
    map_put_integer(o->arena, &ready, block->arguments.items[i], 1);
  return (double)(longest_chain(o, loop, block, &ready, through_memory) - 1);
}
