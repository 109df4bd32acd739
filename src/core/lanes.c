// Builds and simplifies the ops that move lanes about, by tracing where each lane came from.
#include "core/simplify.h"

// How many inserts and shuffles a lane is followed through. A chain may be as long as a vector.
enum { MAX_TRACED_STEPS = 16 };

Value *uniform_lane(Builder *b, Value *vector) {
  const Op *broadcast = defined_by(vector, CORE_BROADCAST);
  Bits bits;
  if (!core_lanes(vector->type))
    return vector;
  if (broadcast)
    return core_operand(broadcast, 0);
  return constant_bits(vector, &bits) ? build_bits(b, vector->type->element, bits) : NULL;
}

// The scalar that lies in a lane, if it exists as a value or is constant. Otherwise it is read from
// before the shuffles, which may then be dead, so that a lane of a load can be loaded alone.
static Value *trace_lane(Builder *b, Value *vector, int64_t lane) {
  const Value *start = vector;
  for (int step = 0; step < MAX_TRACED_STEPS; step++) {
    const Op *op = vector->op;
    int64_t position;
    switch (op ? core_opcode(op) : CORE_COUNT) {
    case CORE_CONSTANT:
      return build_bits(b, vector->type->element, constant_lane(op, (int)lane));
    case CORE_BROADCAST:
      return core_operand(op, 0);
    case CORE_FROM_ELEMENTS:
      return core_operand(op, (int)lane);
    case CORE_INSERT:
      if (!constant_i64(core_operand(op, 1), &position) ||
          (uint64_t)position >= (uint64_t)core_lanes(vector->type))
        return NULL;
      if (position == lane)
        return core_operand(op, 2);
      vector = core_operand(op, 0);
      break;
    case CORE_SHUFFLE: {
      int source_lanes = core_lanes(core_operand(op, 0)->type);
      position = core_attribute(op)->integers.items[lane];
      vector = core_operand(op, position >= source_lanes);
      lane = position % source_lanes;
      break;
    }
    default:
      return vector == start ? NULL : build_lane(b, vector, lane);
    }
  }
  return NULL;
}

static Value *simplify_extract(Builder *b, Value *vector, Value *position) {
  int64_t lane, last = core_lanes(vector->type) - 1;
  if (!constant_i64(position, &lane))
    return last == 0 ? build_lane(b, vector, 0) : uniform_lane(b, vector);
  return (uint64_t)lane > (uint64_t)last ? build_lane(b, vector, last)
                                         : trace_lane(b, vector, lane);
}

static Value *simplify_from_elements(Builder *b, const Request *request) {
  ValueList lanes = request->operands;
  bool all_equal = true, all_constant = true;
  for (int i = 0; i < lanes.count; i++) {
    all_equal &= lanes.items[i] == lanes.items[0];
    all_constant &= defined_by(lanes.items[i], CORE_CONSTANT) != NULL;
  }
  if (all_equal)
    return build_broadcast(b, lanes.items[0], lanes.count);
  if (!all_constant)
    return NULL;
  Bits *bits = NEW_ARRAY(b->arena, Bits, lanes.count);
  for (int i = 0; i < lanes.count; i++)
    bits[i] = constant_lane(lanes.items[i]->op, 0);
  return build_lanes(b, request->type, bits);
}

static Value *simplify_shuffle(Builder *b, const Request *request) {
  Value *first = request->operands.items[0], *second = request->operands.items[1];
  IntegerList mask = request->attribute->integers;
  int lanes = core_lanes(first->type);
  bool uses_first = false, uses_second = false, is_identity = mask.count == lanes;
  for (int i = 0; i < mask.count; i++) {
    *(mask.items[i] < lanes ? &uses_first : &uses_second) = true;
    is_identity &= mask.items[i] == i;
  }
  // A shuffle of one vector names it twice, and takes all its lanes from the first.
  if (first == second ? uses_second : uses_first != uses_second) {
    IntegerList wrapped = COPY_LIST(b->arena, mask);
    for (int i = 0; i < mask.count; i++)
      wrapped.items[i] %= lanes;
    Value *source = uses_first ? first : second;
    return build_shuffle(b, source, source, wrapped);
  }
  if (is_identity)
    return first;
  if (first == second && uniform_lane(b, first))
    return build_broadcast(b, uniform_lane(b, first), mask.count);

  const Op *inner = first == second ? defined_by(first, CORE_SHUFFLE) : NULL;
  if (inner) {
    IntegerList composed = COPY_LIST(b->arena, mask);
    for (int i = 0; i < mask.count; i++)
      composed.items[i] = core_attribute(inner)->integers.items[mask.items[i]];
    return build_shuffle(b, core_operand(inner, 0), core_operand(inner, 1), composed);
  }
  if (!defined_by(first, CORE_CONSTANT) || !defined_by(second, CORE_CONSTANT))
    return NULL;
  Bits *bits = NEW_ARRAY(b->arena, Bits, mask.count);
  for (int i = 0; i < mask.count; i++)
    bits[i] = constant_lane((mask.items[i] < lanes ? first : second)->op, mask.items[i] % lanes);
  return build_lanes(b, request->type, bits);
}

Value *simplify_lanes(Builder *b, const Request *request) {
  Value *first = request->operands.items[0];
  Bits bits;
  switch (request->opcode) {
  case CORE_BROADCAST:
    return constant_bits(first, &bits) ? build_bits(b, request->type, bits) : NULL;
  case CORE_FROM_ELEMENTS:
    return simplify_from_elements(b, request);
  case CORE_EXTRACT:
    return simplify_extract(b, first, request->operands.items[1]);
  case CORE_INSERT:
    return core_lanes(first->type) == 1 ? build_broadcast(b, request->operands.items[2], 1) : NULL;
  case CORE_SHUFFLE:
    return simplify_shuffle(b, request);
  case CORE_ANY: // true is -1
    return defined_by(first, CORE_CONSTANT) ? build_bool(b, first->range.min < 0)
                                            : uniform_lane(b, first);
  default:
    return NULL;
  }
}

Value *build_broadcast(Builder *b, Value *lane, int64_t lanes) {
  if (!lanes)
    return lane;
  return build_pure(b, CORE_BROADCAST, core_vector(b->context, lane->type, lanes), VALUES(lane),
                    NULL);
}

Value *build_from_elements(Builder *b, ValueList lanes) {
  return build_pure(b, CORE_FROM_ELEMENTS,
                    core_vector(b->context, lanes.items[0]->type, lanes.count), lanes, NULL);
}

Value *build_extract(Builder *b, Value *vector, Value *position) {
  return build_pure(b, CORE_EXTRACT, vector->type->element, VALUES(vector, position), NULL);
}

Value *build_lane(Builder *b, Value *vector, int64_t position) {
  return build_extract(b, vector, build_index(b, position));
}

Value *build_insert(Builder *b, Value *vector, Value *position, Value *lane) {
  return build_pure(b, CORE_INSERT, vector->type, VALUES(vector, position, lane), NULL);
}

Value *build_shuffle(Builder *b, Value *first, Value *second, IntegerList mask) {
  return build_pure(b, CORE_SHUFFLE, core_vector(b->context, first->type->element, mask.count),
                    VALUES(first, second), attribute_dense_array(b->context, 64, mask));
}

Value *build_slice(Builder *b, Value *vector, int64_t start, int64_t lanes) {
  IntegerList mask = {NEW_ARRAY(b->arena, int64_t, lanes), (int)lanes};
  for (int i = 0; i < lanes; i++)
    mask.items[i] = start + i;
  return build_shuffle(b, vector, vector, mask);
}

Value *build_any(Builder *b, Value *mask) {
  return build_pure(b, CORE_ANY, b->i1, VALUES(mask), NULL);
}

Value *build_all(Builder *b, Value *mask) {
  return build_not(b, build_any(b, build_not(b, mask)));
}
