// Ops that move the lanes of vectors about.
#include "jit/helper/function.h"
#include "jit/helper/lifetime.h"
#include "jit/helper/scalar.h"

static Held bitcast_through_memory(Generator *g, Held value, const Type *type) {
  Slot *slot = frame_take(g, value_bytes(type));
  held_store(g, value, slot->address);
  Held result = held_load(g, type, slot->address);
  frame_give_back(g, slot);
  return result;
}

Held generate_bitcast(Generator *g, const Op *op) {
  Held value = held(g, core_operand(op, 0));
  const Type *type = op_result(op, 0)->type;
  Holding from = holding_of(value.type), to = holding_of(type);
  if (from == HELD_AS_SCALAR && to == HELD_AS_SCALAR)
    return held_scalar(type, emit_bind(g, emit_bitcast(g, value.scalar, scalar_ctype(g, type))));
  bool has_wide_scalar = from != to && value_bytes(type) > 8;
  if (from == HELD_IN_ARRAY || to == HELD_IN_ARRAY || has_wide_scalar)
    return bitcast_through_memory(g, value, type);

  if (from == HELD_AS_SCALAR)
    value.vector = vector_of_lanes(g, scalar_form(value.type), 1, &value.scalar);
  Vector vector = vector_reinterpret(g, value.vector, scalar_form(type));
  if (to == HELD_AS_SCALAR)
    return held_scalar(type, emit_bind(g, vector_lane(g, vector, 0)));
  return held_vector(type, vector);
}

Held generate_from_elements(Generator *g, const Op *op) {
  Expr **lanes = NEW_ARRAY(g->arena, Expr *, op->operands.count);
  for (int i = 0; i < op->operands.count; i++)
    lanes[i] = scalar_of(g, core_operand(op, i));
  return held_of_lanes(g, op_result(op, 0)->type, lanes);
}

// ---- One lane. The vector is the first operand, and the position the second.

static bool constant_position(const Op *op, int *lane) {
  int64_t position;
  if (!constant_i64(core_operand(op, 1), &position))
    return false;
  uint64_t last = core_lanes(core_operand(op, 0)->type) - 1;
  *lane = (int)((uint64_t)position < last ? (uint64_t)position : last);
  return true;
}

static Expr *lane_address(Generator *g, const Op *op, Held array) {
  Expr *position = scalar_of(g, core_operand(op, 1));
  Expr *last = emit_word(g, core_lanes(array.type) - 1);
  position =
      emit_ternary(g, emit_compare(g, GCC_JIT_COMPARISON_LT, position, last), position, last);
  return emit_element(g, array.array, position, scalar_form(array.type).lane_bytes);
}

Held generate_extract(Generator *g, const Op *op) {
  Held vector = held(g, core_operand(op, 0));
  int lane;
  if (constant_position(op, &lane))
    return held_scalar(vector.type->element, held_lane(g, vector, lane));
  Held array = held_in_memory(g, vector);
  Held result = held_load(g, vector.type->element, lane_address(g, op, array));
  frame_give_back(g, array.slot);
  return result;
}

static Held shuffle_registers(Generator *g, const Type *type, Held first, Held second,
                              const int64_t *picks) {
  if (is_mask(type))
    second.vector = held_mask(g, second, first.vector.form.lane_bytes);
  return held_vector(type, vector_shuffle(g, first.vector, second.vector, core_lanes(type), picks));
}

Held generate_insert(Generator *g, const Op *op) {
  const Value *source = core_operand(op, 0);
  Held vector = held(g, source);
  Expr *scalar = scalar_of(g, core_operand(op, 2));
  int lane, lanes = core_lanes(vector.type);
  if (!vector.array && constant_position(op, &lane)) {
    int64_t picks[MAX_REGISTER_LANES];
    for (int i = 0; i < lanes; i++)
      picks[i] = i == lane ? lanes + i : i;
    return shuffle_registers(g, vector.type, vector, held_broadcast(g, vector.type, scalar), picks);
  }

  Held result = vector;
  if (vector.slot && lifetime_ends_at(g, source, op)) {
    hold(g, source, held_in_memory(g, vector)); // which leaves the slot to the result
  } else {
    result = held_new_array(g, vector.type);
    held_store(g, vector, result.array);
  }
  emit_store(g, lane_address(g, op, result), scalar);
  return held_from_memory(g, result);
}

// ---- All lanes

// Few lanes are picked one by one; many in a loop, over a table of the picks.
static Held shuffle_in_memory(Generator *g, const Type *type, Held first, Held second,
                              IntegerList picks) {
  int lanes = core_lanes(first.type);
  if (picks.count <= CHUNK_LANES) {
    Expr *picked[CHUNK_LANES];
    for (int i = 0; i < picks.count; i++)
      picked[i] =
          held_lane(g, picks.items[i] < lanes ? first : second, (int)picks.items[i] % lanes);
    return held_of_lanes(g, type, picked);
  }

  int32_t *table = NEW_ARRAY(g->arena, int32_t, picks.count);
  for (int i = 0; i < picks.count; i++)
    table[i] = (int32_t)picks.items[i];
  Slot *both = frame_take(g, 2 * value_bytes(first.type));
  held_store(g, first, both->address);
  held_store(g, second, emit_offset_by(g, both->address, value_bytes(first.type)));
  Held result = held_new_array(g, type);

  Form lane = scalar_form(type), pick_form = {AS_UNSIGNED, sizeof *table};
  CountedLoop loop = emit_repeat(g, picks.count);
  Expr *entry =
      emit_element(g, emit_table(g, table, picks.count * sizeof *table), loop.index, sizeof *table);
  Expr *pick = emit_cast(g, emit_load(g, entry, ctype(g, pick_form)), WORD);
  emit_store(g, emit_element(g, result.array, loop.index, lane.lane_bytes),
             emit_load(g, emit_element(g, both->address, pick, lane.lane_bytes), ctype(g, lane)));
  emit_loop_end(g, loop);
  frame_give_back(g, both);
  return held_from_memory(g, result);
}

// How many picks from `start` on are adjacent lanes of one operand.
static int run_length(IntegerList picks, int start, int lanes) {
  int end = start + 1;
  while (end < picks.count && picks.items[end] == picks.items[end - 1] + 1 &&
         picks.items[end] != lanes)
    end++;
  return end - start;
}

static bool has_few_runs(IntegerList picks, int lanes) {
  enum { MAX_RUNS = 32, LEAST_MEAN_LENGTH = 4 };
  int runs = 0;
  for (int i = 0; i < picks.count; i += run_length(picks, i, lanes))
    runs++;
  return runs <= MAX_RUNS && runs * LEAST_MEAN_LENGTH <= picks.count;
}

// For vectors that are joined, or whose rows move as wholes.
static Held shuffle_runs(Generator *g, const Type *type, Held first, Held second,
                         IntegerList picks) {
  int lanes = core_lanes(first.type);
  int64_t bytes = scalar_form(type).lane_bytes;
  Held sources[] = {held_in_memory(g, first), held_in_memory(g, second)};
  Held result = held_new_array(g, type);
  for (int i = 0, length; i < picks.count; i += length) {
    length = run_length(picks, i, lanes);
    Expr *source = sources[picks.items[i] >= lanes].array;
    emit_copy(g, emit_offset_by(g, result.array, i * bytes),
              emit_offset_by(g, source, picks.items[i] % lanes * bytes), length * bytes);
  }
  frame_give_back(g, sources[0].slot);
  frame_give_back(g, sources[1].slot);
  return held_from_memory(g, result);
}

Held generate_shuffle(Generator *g, const Op *op) {
  Held first = held(g, core_operand(op, 0)), second = held(g, core_operand(op, 1));
  const Type *type = op_result(op, 0)->type;
  IntegerList picks = attribute_integers(g->context, op_attribute(op, "mask"));
  int lanes = core_lanes(first.type);
  if (!first.array && holding_of(type) == HELD_IN_REGISTERS)
    return shuffle_registers(g, type, first, second, picks.items);
  if (first.array && run_length(picks, 0, lanes) == picks.count) {
    Expr *array = picks.items[0] < lanes ? first.array : second.array;
    return held_load(
        g, type, emit_offset_by(g, array, picks.items[0] % lanes * scalar_form(type).lane_bytes));
  }
  if (has_few_runs(picks, lanes))
    return shuffle_runs(g, type, first, second, picks);
  return shuffle_in_memory(g, type, first, second, picks);
}

Held generate_any(Generator *g, const Op *op) {
  Held mask = held(g, core_operand(op, 0));
  if (mask.scalar)
    return mask;
  if (!mask.array)
    return held_truth(g, vector_any(g, mask.vector));
  Place *any = emit_local(g, ctype(g, BYTE));
  emit_assign(g, any, emit_constant(g, BYTE, 0));
  CountedLoop loop = emit_repeat(g, core_lanes(mask.type));
  Expr *lane = emit_load(g, emit_offset(g, mask.array, loop.index), ctype(g, BYTE));
  emit_assign(g, any, emit_or(g, read_place(any), lane));
  emit_loop_end(g, loop);
  return held_scalar(op_result(op, 0)->type, read_place(any));
}
