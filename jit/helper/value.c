#include "jit/helper/value.h"

#include "jit/helper/function.h"
#include "jit/helper/scalar.h"

#include <assert.h>
#include <string.h>

Holding holding_of(const Type *type) {
  if (!core_lanes(type))
    return HELD_AS_SCALAR;
  int width = type->element->width;
  bool is_native = width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
  return is_native && core_lanes(type) <= MAX_REGISTER_LANES ? HELD_IN_REGISTERS : HELD_IN_ARRAY;
}

bool is_mask(const Type *type) {
  return core_lanes(type) && type->element->width == 1;
}

// The lanes of a new vector in registers. A mask most likely chooses between vectors that fill one.
static Form register_lane(Generator *g, const Type *type) {
  if (!is_mask(type))
    return scalar_form(type);
  int64_t bytes = g->target.machine.vector_bytes / power_of_two_above(core_lanes(type));
  return (Form){AS_UNSIGNED, (int)max_i64(1, min_i64(bytes, 8))};
}

int64_t value_bytes(const Type *type) {
  return max_i64(core_lanes(type), 1) * scalar_form(type).lane_bytes;
}

// ---- Making values

Held held_scalar(const Type *type, Expr *scalar) {
  return (Held){type, .scalar = scalar};
}

Held held_truth(Generator *g, Expr *truth) {
  truth = emit_bind(g, truth);
  return (Held){type_integer(g->context, 1), emit_cast(g, truth, BYTE), truth};
}

Held held_vector(const Type *type, Vector vector) {
  return (Held){type, .vector = vector};
}

static int64_t array_bytes(const Type *type) {
  return round_up(core_lanes(type), CHUNK_LANES) * scalar_form(type).lane_bytes;
}

Held held_new_array(Generator *g, const Type *type) {
  Slot *slot = frame_take(g, array_bytes(type));
  return (Held){type, .array = slot->address, .slot = slot};
}

static Expr *register_lane_of(Generator *g, const Type *type, Expr *scalar) {
  return is_mask(type) ? emit_negate(g, emit_cast(g, scalar, register_lane(g, type))) : scalar;
}

Held held_of_lanes(Generator *g, const Type *type, Expr **lanes) {
  int count = core_lanes(type);
  if (holding_of(type) == HELD_IN_REGISTERS) {
    for (int i = 0; i < count; i++)
      lanes[i] = register_lane_of(g, type, lanes[i]);
    return held_vector(type, vector_of_lanes(g, register_lane(g, type), count, lanes));
  }
  Held result = held_new_array(g, type);
  for (int i = 0; i < count; i++)
    emit_store(g, emit_offset_by(g, result.array, i * scalar_form(type).lane_bytes), lanes[i]);
  return result;
}

Held held_broadcast(Generator *g, const Type *type, Expr *scalar) {
  if (holding_of(type) == HELD_IN_REGISTERS)
    return held_vector(type, vector_broadcast(g, register_lane(g, type), core_lanes(type),
                                              register_lane_of(g, type, scalar)));
  Held result = held_new_array(g, type);
  CountedLoop loop = emit_repeat(g, round_up(core_lanes(type), CHUNK_LANES));
  emit_store(g, emit_element(g, result.array, loop.index, scalar_form(type).lane_bytes), scalar);
  emit_loop_end(g, loop);
  return result;
}

Held held_constant(Generator *g, const Op *constant) {
  const Value *value = op_result(constant, 0);
  const Type *type = value->type;
  Form form = scalar_form(type);
  int count = core_lanes(type);
  Bits bits;
  if (constant_bits(value, &bits)) {
    Expr *scalar = emit_constant(g, form, bits);
    return count ? held_broadcast(g, type, scalar) : held_scalar(type, scalar);
  }
  if (holding_of(type) == HELD_IN_REGISTERS) {
    Expr *lanes[MAX_REGISTER_LANES];
    for (int i = 0; i < count; i++)
      lanes[i] = emit_constant(g, form, constant_lane(constant, i));
    return held_of_lanes(g, type, lanes);
  }
  char *data = arena_allocate(g->arena, array_bytes(type));
  for (int i = 0; i < count; i++) {
    bits = constant_lane(constant, i);
    memcpy(data + i * form.lane_bytes, &bits, form.lane_bytes);
  }
  return (Held){type, .array = emit_table(g, data, array_bytes(type))};
}

// ---- Reading values

Expr *truth_of(Generator *g, Held condition) {
  return condition.truth ? condition.truth : emit_is_nonzero(g, condition.scalar);
}

Expr *held_lane(Generator *g, Held vector, int lane) {
  Form form = scalar_form(vector.type);
  if (vector.array)
    return emit_load(g, emit_offset_by(g, vector.array, lane * form.lane_bytes), ctype(g, form));
  Expr *scalar = emit_cast(g, vector_lane(g, vector.vector, lane), form);
  return emit_bind(g, scalar_normalise(g, scalar, vector.type->element));
}

Vector held_mask(Generator *g, Held mask, int lane_bytes) {
  return vector_resize(g, mask.vector, lane_bytes, AS_SIGNED);
}

// ---- Memory, where an i1 is the low bit of a byte

static Vector low_bits(Generator *g, Vector bytes, bool as_mask) {
  Vector result = vector_new(g, BYTE, bytes.lanes);
  for (int p = 0; p < vector_part_count(result); p++) {
    Expr *bits = emit_and(g, bytes.parts[p], emit_constant(g, bytes.form, 1));
    result.parts[p] = emit_bind(g, as_mask ? emit_negate(g, bits) : bits);
  }
  return result;
}

static Expr *load_scalar(Generator *g, const Type *type, Expr *address) {
  return scalar_normalise(g, emit_load(g, address, scalar_ctype(g, type)), type);
}

Held held_load(Generator *g, const Type *type, Expr *address) {
  Form form = scalar_form(type);
  if (holding_of(type) == HELD_AS_SCALAR)
    return held_scalar(type, load_scalar(g, type, address));
  if (holding_of(type) == HELD_IN_REGISTERS) {
    Vector vector = vector_load(g, form, core_lanes(type), address);
    return held_vector(type, is_mask(type) ? low_bits(g, vector, true) : vector);
  }
  Held result = held_new_array(g, type);
  if (type->element->width == form.lane_bytes * 8) {
    emit_copy(g, result.array, address, value_bytes(type));
    return result;
  }
  CountedLoop loop = emit_repeat(g, core_lanes(type));
  Expr *lane = load_scalar(g, type->element, emit_element(g, address, loop.index, form.lane_bytes));
  emit_store(g, emit_element(g, result.array, loop.index, form.lane_bytes), lane);
  emit_loop_end(g, loop);
  return result;
}

void held_store(Generator *g, Held value, Expr *address) {
  if (value.scalar)
    emit_store(g, address, value.scalar);
  else if (value.array)
    emit_copy(g, address, value.array, value_bytes(value.type));
  else if (is_mask(value.type))
    vector_store(g, low_bits(g, held_mask(g, value, 1), false), address);
  else
    vector_store(g, value.vector, address);
}

Held held_in_memory(Generator *g, Held vector) {
  if (vector.array)
    return (Held){vector.type, .array = vector.array};
  Held copy = held_new_array(g, vector.type);
  held_store(g, vector, copy.array);
  return copy;
}

Held held_from_memory(Generator *g, Held array) {
  if (holding_of(array.type) == HELD_IN_ARRAY)
    return array;
  Held result = held_load(g, array.type, array.array);
  frame_give_back(g, array.slot);
  return result;
}

// ---- The function's values

Held held(Generator *g, const Value *value) {
  const Held *content = map_get(&g->function->values, value);
  assert(content);
  return *content;
}

bool is_held(Generator *g, const Value *value) {
  return map_get(&g->function->values, value) != NULL;
}

Expr *scalar_of(Generator *g, const Value *value) {
  return held(g, value).scalar;
}

void hold(Generator *g, const Value *value, Held content) {
  map_put(g->arena, &g->function->values, value, arena_copy(g->arena, &content, sizeof content));
}

// ---- Variables

static Variable variable_new(Generator *g, const Type *type) {
  if (holding_of(type) == HELD_IN_ARRAY)
    return (Variable){held_new_array(g, type)};
  if (holding_of(type) == HELD_AS_SCALAR) {
    Place *place = emit_local(g, scalar_ctype(g, type));
    return (Variable){held_scalar(type, read_place(place)),
                      arena_copy(g->arena, &place, sizeof place)};
  }
  Vector vector = vector_new(g, register_lane(g, type), core_lanes(type));
  Place **places = NEW_ARRAY(g->arena, Place *, vector_part_count(vector));
  for (int p = 0; p < vector_part_count(vector); p++) {
    places[p] = emit_local(g, ctype(g, vector.form));
    vector.parts[p] = read_place(places[p]);
  }
  return (Variable){held_vector(type, vector), places};
}

VariableList variables_for(Generator *g, ValueList values) {
  VariableList variables = {0};
  for (int i = 0; i < values.count; i++)
    PUSH(g->arena, &variables, variable_new(g, values.items[i]->type));
  variables_hold(g, variables, values);
  return variables;
}

void variables_hold(Generator *g, VariableList variables, ValueList values) {
  for (int i = 0; i < values.count; i++)
    hold(g, values.items[i], variables.items[i].content);
}

// A copy that assigning to the variables cannot change. GCC removes those of registers.
static Held snapshot(Generator *g, VariableList variables, int index, Held value) {
  if (value.scalar)
    return held_scalar(value.type, emit_bind(g, value.scalar));
  if (value.array) {
    for (int i = 0; i < variables.count; i++)
      if (i != index && variables.items[i].content.array == value.array)
        return held_load(g, value.type, value.array);
    return held_in_memory(g, value);
  }
  Vector vector = value.vector;
  if (is_mask(value.type))
    vector = held_mask(g, value, variables.items[index].content.vector.form.lane_bytes);
  Vector copy = vector_new(g, vector.form, vector.lanes);
  for (int p = 0; p < vector_part_count(copy); p++)
    copy.parts[p] = emit_bind(g, vector.parts[p]);
  return held_vector(value.type, copy);
}

static void variable_set(Generator *g, Variable variable, Held value) {
  if (value.scalar) {
    emit_assign(g, variable.places[0], value.scalar);
  } else if (!value.array) {
    for (int p = 0; p < vector_part_count(value.vector); p++)
      emit_assign(g, variable.places[p], value.vector.parts[p]);
  } else if (value.array != variable.content.array) {
    held_store(g, value, variable.content.array);
  }
}

void variables_assign(Generator *g, VariableList variables, ValueList values) {
  Held *snapshots = NEW_ARRAY(g->arena, Held, values.count);
  for (int i = 0; i < values.count; i++)
    snapshots[i] = snapshot(g, variables, i, held(g, values.items[i]));
  for (int i = 0; i < values.count; i++) {
    variable_set(g, variables.items[i], snapshots[i]);
    frame_give_back(g, snapshots[i].slot);
  }
}
