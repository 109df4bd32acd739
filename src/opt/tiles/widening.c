// Builds one op of a tile, for a vector of iterations.
#include "opt/tiles/widening.h"

// ---- Values

void bind_in(Widener *w, Copy *copy, const Value *original, Value *value) {
  map_put(w->b->arena, &copy->values, original, value);
}

bool is_widened(Widener *w, const Copy *copy, const Value *original) {
  return copy->lanes && step_of(w->o, copy->vectorised, original);
}

// Its lanes follow from the first, however it was computed.
static Value *build_progression(Widener *w, const Copy *copy, Value *original) {
  Builder *b = w->b;
  Value *first = build_broadcast(b, lane_in(w, copy, original, build_index(b, 0)), copy->lanes);
  Bits *offsets = NEW_ARRAY(b->arena, Bits, copy->lanes);
  for (int i = 0; i < copy->lanes; i++)
    offsets[i] = (Bits)step_of(w->o, copy->vectorised, original) * (Bits)i;
  return build_add(b, first, build_lanes(b, first->type, offsets));
}

Value *value_in(Widener *w, const Copy *copy, Value *original) {
  if (is_widened(w, copy, original) && step_of(w->o, copy->vectorised, original) != IRREGULAR)
    return build_progression(w, copy, original);
  for (; copy; copy = copy->outer)
    if (map_get(&copy->values, original))
      return map_get(&copy->values, original);
  return cloned(w->b, original);
}

Value *vector_in(Widener *w, const Copy *copy, Value *original) {
  Value *value = value_in(w, copy, original);
  return is_widened(w, copy, original) ? value : build_broadcast(w->b, value, copy->lanes);
}

// Index arithmetic is cheaper done again for one lane than taken out of a vector.
static Value *compute_lane(Widener *w, const Copy *copy, Value *original, Value *lane, Map *known) {
  Builder *b = w->b;
  if (!is_widened(w, copy, original))
    return value_in(w, copy, original);
  if (original == loop_index(copy->vectorised))
    return build_add(b, copy->first_index, lane);
  const Op *op = original->op;
  if (!op || !is_speculatable(op) ||
      core_operand(op, op->operands.count - 1)->type->kind == TYPE_FLOAT)
    return build_extract(b, value_in(w, copy, original), lane);
  if (!map_get(known, original)) {
    ValueList operands = COPY_LIST(b->arena, op->operands);
    for (int i = 0; i < operands.count; i++)
      operands.items[i] = compute_lane(w, copy, operands.items[i], lane, known);
    map_put(b->arena, known, original,
            build_pure(b, core_opcode(op), original->type, operands, core_attribute(op)));
  }
  return map_get(known, original);
}

Value *lane_in(Widener *w, const Copy *copy, Value *original, Value *lane) {
  return compute_lane(w, copy, original, lane, &(Map){0});
}

// ---- Accesses

static Access moved_by(Builder *b, Access access, int64_t count, int64_t step) {
  access.subscripts = COPY_LIST(b->arena, access.subscripts);
  PUSH_ALL(b->arena, &access.subscripts, VALUES(build_index(b, count), build_index(b, step)));
  return access;
}

static Access lane_access(Widener *w, const Copy *copy, const Op *op, int lane) {
  Builder *b = w->b;
  Access access = core_access(op);
  // Lanes at a constant distance share the first one's address.
  int64_t step = copy->lanes ? access_step(w->o, copy->vectorised, op) : 0;
  Value *position = build_index(b, step == IRREGULAR ? lane : 0);
  access.base = lane_in(w, copy, access.base, position);
  access.subscripts = COPY_LIST(b->arena, access.subscripts);
  for (int i = 0; i < access.subscripts.count; i++)
    access.subscripts.items[i] = lane_in(w, copy, access.subscripts.items[i], position);
  if (access.handle)
    access.handle = value_in(w, copy, access.handle);
  return step == IRREGULAR || !lane ? access : moved_by(b, access, lane, step);
}

Value *address_in(Widener *w, const Copy *copy, const Op *access) {
  return build_access_address(w->b, lane_access(w, copy, access, 0));
}

static IntegerList progression(Arena *arena, int count, int64_t first, int64_t step) {
  IntegerList mask = {0};
  for (int i = 0; i < count; i++)
    PUSH(arena, &mask, first + i * step);
  return mask;
}

static Value *build_reversed(Builder *b, Value *vector) {
  int lanes = core_lanes(vector->type);
  return build_shuffle(b, vector, vector, progression(b->arena, lanes, lanes - 1, -1));
}

// The last vector is moved back, so as to end with the last lane's element.
static Value *load_spaced(Builder *b, const Type *type, Access access, int spacing) {
  int lanes = core_lanes(type), span = (lanes - 1) * spacing + 1;
  Value *gathered = NULL;
  for (int start = 0, done = 0; done < lanes; start += lanes) {
    start = (int)min_i64(start, span - lanes);
    Value *loaded = build_load(b, type, moved_by(b, access, start, type->element->size));
    IntegerList mask = progression(b->arena, lanes, 0, 1);
    for (; done < lanes && done * spacing < start + lanes; done++)
      mask.items[done] = lanes + done * spacing - start;
    gathered = build_shuffle(b, gathered ? gathered : loaded, loaded, mask);
  }
  return gathered;
}

// Interleaves the lower or the upper halves of each group of lanes.
static Value *build_interleaved(Builder *b, Value *first, Value *second, int group, bool upper) {
  int lanes = core_lanes(first->type);
  IntegerList mask = {0};
  for (int i = 0; i < lanes; i++)
    PUSH(b->arena, &mask, i / group * group + upper * group / 2 + i % group / 2 + i % 2 * lanes);
  return build_shuffle(b, first, second, mask);
}

// Lanes `first`, `first + group`... each contribute `group` neighbouring elements.
static Value *load_rows(Widener *w, const Copy *copy, const Op *op, int group, int first,
                        int count) {
  Builder *b = w->b;
  if (count == 1)
    return build_load(b, core_vector(b->context, core_access_type(op), group),
                      lane_access(w, copy, op, first));
  Value *low = load_rows(w, copy, op, group, first, count / 2);
  Value *high = load_rows(w, copy, op, group, first + count / 2 * group, count / 2);
  return build_shuffle(b, low, high, progression(b->arena, count * group, 0, 1));
}

// The first copy of each group loads for all of them.
static Value *load_transposed(Widener *w, const Copy *copy, const Op *op, int group) {
  Builder *b = w->b;
  if (copy->position % group == 0) {
    Value **vectors = NEW_ARRAY(b->arena, Value *, group);
    for (int i = 0; i < group; i++)
      vectors[i] = load_rows(w, copy, op, group, i, copy->lanes / group);
    for (int round = 1; round < group; round *= 2) {
      Value **rows = arena_copy(b->arena, vectors, sizeof *vectors * (size_t)group);
      for (int i = 0; i < group; i++)
        vectors[i] = build_interleaved(b, rows[i / 2], rows[i / 2 + group / 2], group, i % 2);
    }
    map_put(b->arena, copy->rows, op, vectors);
  }
  return ((Value **)map_get(copy->rows, op))[copy->position % group];
}

// The access of all the lanes, which are contiguous or reversed.
static Access vector_access(Widener *w, const Copy *copy, const Op *op, bool is_reversed) {
  Access access = lane_access(w, copy, op, is_reversed ? copy->lanes - 1 : 0);
  access.mask = copy->mask && is_reversed ? build_reversed(w->b, copy->mask) : copy->mask;
  access.mode = is_store(op) ? w->store_mode : ACCESS_PLAIN;
  return access;
}

static Value *widen_load(Widener *w, const Copy *copy, const Op *op) {
  Builder *b = w->b;
  const Type *type = core_vector(b->context, core_access_type(op), copy->lanes);
  int64_t step = access_step(w->o, copy->vectorised, op);
  int group = transposed_copies(w->o, op, copy->vectorised, copy->lanes, copy->along);
  if (group && copy->siblings % group == 0)
    return load_transposed(w, copy, op, group);
  switch (lane_pattern(step, access_bytes(op))) {
  case LANES_UNIFORM:
    return build_broadcast(b, build_load(b, type->element, lane_access(w, copy, op, 0)),
                           copy->lanes);
  case LANES_CONTIGUOUS:
    return build_load(b, type, vector_access(w, copy, op, false));
  case LANES_REVERSED:
    return build_reversed(b, build_load(b, type, vector_access(w, copy, op, true)));
  case LANES_SPACED:
    return load_spaced(b, type, lane_access(w, copy, op, 0), (int)(step / access_bytes(op)));
  default:
    break;
  }
  ValueList lanes = {0};
  for (int i = 0; i < copy->lanes; i++)
    PUSH(b->arena, &lanes, build_load(b, type->element, lane_access(w, copy, op, i)));
  return build_from_elements(b, lanes);
}

static void store_interleaved(Widener *w, const Copy *copy, OpList stores) {
  Builder *b = w->b;
  int lanes = copy->lanes;
  for (int part = 0; part < stores.count; part++) {
    Value *mixed = NULL;
    for (int member = 0; member < stores.count; member++) {
      Value *vector = vector_in(w, copy, core_operand(stores.items[member], 0));
      IntegerList mask = progression(b->arena, lanes, 0, 1);
      for (int i = 0; i < lanes; i++) {
        int element = part * lanes + i;
        if (element % stores.count == member || member == 1)
          mask.items[i] = (element % stores.count == member) * lanes + element / stores.count;
      }
      mixed = member ? build_shuffle(b, mixed, vector, mask) : vector;
    }
    build_store(b, mixed,
                moved_by(b, lane_access(w, copy, stores.items[0], 0), (int64_t)part * lanes,
                         access_bytes(stores.items[0])));
  }
}

static bool is_last_of(const Op *op, OpList ops) {
  for (const Op *later = op->next; later; later = later->next)
    for (int i = 0; i < ops.count; i++)
      if (ops.items[i] == later)
        return false;
  return true;
}

static void widen_store(Widener *w, const Copy *copy, const Op *op) {
  Builder *b = w->b;
  OpList group = interleaved_stores(w->o, op, copy->vectorised);
  if (group.count) {
    if (is_last_of(op, group))
      store_interleaved(w, copy, group);
    return;
  }
  Value *vector = vector_in(w, copy, core_operand(op, 0));
  LanePattern pattern = lane_pattern(access_step(w->o, copy->vectorised, op), access_bytes(op));
  if (pattern == LANES_CONTIGUOUS)
    build_store(b, vector, vector_access(w, copy, op, false));
  else if (pattern == LANES_REVERSED)
    build_store(b, build_reversed(b, vector), vector_access(w, copy, op, true));
  else
    for (int i = 0; i < copy->lanes; i++)
      build_store(b, build_lane(b, vector, i), lane_access(w, copy, op, i));
}

// ---- Ops

static bool any_is_widened(Widener *w, const Copy *copy, ValueList values) {
  for (int i = 0; i < values.count; i++)
    if (is_widened(w, copy, values.items[i]))
      return true;
  return false;
}

// With operands that vary, the result may still not: the difference of two indices, say.
static Value *widen_result(Widener *w, const Copy *copy, const Op *op) {
  Builder *b = w->b;
  const Type *type = op_result(op, 0)->type;
  bool is_wide = is_widened(w, copy, op_result(op, 0));
  if (core_opcode(op) == CORE_LOAD)
    return is_wide ? widen_load(w, copy, op) : build_load(b, type, lane_access(w, copy, op, 0));
  ValueList operands = COPY_LIST(b->arena, op->operands);
  for (int i = 0; i < operands.count; i++)
    operands.items[i] = is_wide ? vector_in(w, copy, operands.items[i])
                                : lane_in(w, copy, operands.items[i], build_index(b, 0));
  return build_pure(b, core_opcode(op), is_wide ? core_vector(b->context, type, copy->lanes) : type,
                    operands, core_attribute(op));
}

void widen_op(Widener *w, Copy *copy, const Op *op) {
  Builder *b = w->b;
  take_location(b, op);
  if (is_store(op) && any_is_widened(w, copy, op->operands)) {
    widen_store(w, copy, op);
  } else if (is_store(op)) {
    build_store(b, value_in(w, copy, core_operand(op, 0)), lane_access(w, copy, op, 0));
  } else if (core_opcode(op) == CORE_LOCAL) {
    bind_in(w, copy, op_result(op, 0), build_local(b, core_immediate(op)));
  } else if (!op->results.count) { // a check or a prefetch, in a tile of scalars
    Op *same = build_op(b, core_opcode(op), op->operands, (TypeList){0});
    same->attributes = COPY_LIST(b->arena, op->attributes);
    for (int i = 0; i < op->operands.count; i++)
      same->operands.items[i] = value_in(w, copy, core_operand(op, i));
  } else {
    // Pointers and progressions are computed where they are needed, for the lanes that need them.
    Value *result = op_result(op, 0);
    if (!is_widened(w, copy, result) ||
        (result->type != b->pointer && step_of(w->o, copy->vectorised, result) == IRREGULAR))
      bind_in(w, copy, result, widen_result(w, copy, op));
  }
}
