#include "lower/vectors.h"

#include "ir/layout.h"
#include "lower/memory.h"
#include "lower/numbers.h"

#include <assert.h>

// Unrolling stops at about this many machine instructions for each op of the body.
enum { MAX_UNROLLED_STEPS = 64, LANES_IN_A_STEP = 8, MAX_UNROLLED_ACCESSES = 16 };

// ---- Moving lanes

static Value *pad_to(Builder *b, Value *vector, int lanes) {
  IntegerList picks = {0};
  for (int i = 0; i < lanes; i++)
    PUSH(b->arena, &picks, i % core_lanes(vector->type));
  return build_shuffle(b, vector, vector, picks);
}

Value *pick_lanes(Builder *b, Value *first, Value *second, IntegerList picks) {
  int boundary = core_lanes(first->type), lanes = (int)max_i64(boundary, core_lanes(second->type));
  picks = COPY_LIST(b->arena, picks);
  for (int i = 0; i < picks.count; i++)
    if (picks.items[i] >= boundary)
      picks.items[i] += lanes - boundary;
  first = pad_to(b, first, lanes);
  return build_shuffle(b, first, pad_to(b, second, lanes), picks);
}

IntegerList strided_lanes(Builder *b, int64_t offset, IntegerList shape, const int64_t *strides) {
  IntegerList lanes = {0};
  PUSH(b->arena, &lanes, offset);
  for (int d = shape.count - 1; d >= 0; d--) {
    int inner = lanes.count;
    for (int64_t i = inner; i < inner * shape.items[d]; i++)
      PUSH(b->arena, &lanes, lanes.items[i - inner] + strides[d]);
  }
  return lanes;
}

static IntegerList counting(Builder *b, int64_t count) {
  return strided_lanes(b, 0, (IntegerList){&count, 1}, &(int64_t){1});
}

Value *constant_lanes(Builder *b, const Type *element, IntegerList values) {
  Bits *bits = NEW_ARRAY(b->arena, Bits, values.count);
  for (int i = 0; i < values.count; i++)
    bits[i] = (Bits)values.items[i];
  return build_lanes(b, core_vector(b->context, element, values.count), bits);
}

Value *lane_numbers(Builder *b, const Type *element, int64_t lanes) {
  return constant_lanes(b, element, counting(b, lanes));
}

// A balanced tree, through which the builder can trace a slice back to the vector that it was.
static Value *concatenate(Builder *b, ValueList vectors) {
  if (vectors.count == 1)
    return vectors.items[0];
  int half = (int)power_of_two_above(vectors.count) / 2;
  Value *first = concatenate(b, SLICE(vectors, 0, half));
  Value *second = concatenate(b, SLICE(vectors, half, vectors.count - half));
  return pick_lanes(b, first, second,
                    counting(b, core_lanes(first->type) + core_lanes(second->type)));
}

// ---- Loops

bool is_worth_unrolling(int64_t steps, int64_t lanes) {
  int64_t cost = round_up(max_i64(lanes, 1), LANES_IN_A_STEP) / LANES_IN_A_STEP;
  return steps == 1 || steps <= MAX_UNROLLED_STEPS / cost;
}

bool repeats(Builder *b, Repeat *repeat) {
  if (repeat->unrolled) {
    repeat->index = build_index(b, repeat->built);
    return repeat->built++ < repeat->count;
  }
  ValueList carried = {&repeat->carried, repeat->carried != NULL};
  bool opens = repeat->built++ == 0;
  if (opens) {
    repeat->loop = open_for(b, build_index(b, 0), build_index(b, repeat->count), carried);
    repeat->index = repeat->loop.index;
  }
  carried = opens ? repeat->loop.carried : close_for(b, repeat->loop, carried);
  repeat->carried = carried.count ? carried.items[0] : NULL;
  return opens;
}

Pieces blank_pieces(Builder *b, const Type *whole, int64_t lanes, bool unrolled) {
  Pieces pieces = {whole, lanes};
  if (!unrolled)
    pieces.scratch = build_local(b, core_lanes(whole) * layout_size(whole->element));
  return pieces;
}

Pieces pieces_of(Builder *b, Value *vector, int64_t lanes, bool unrolled) {
  Pieces pieces = blank_pieces(b, vector->type, lanes, unrolled);
  pieces.vector = vector;
  if (pieces.scratch)
    build_store_at(b, vector, pieces.scratch, 0);
  return pieces;
}

static Access nth_access(Builder *b, Access access, Value *index, int64_t bytes) {
  PUSH_ALL(b->arena, &access.subscripts, VALUES(index, build_index(b, bytes)));
  return access;
}

static Access piece_access(Builder *b, const Pieces *pieces, Value *index) {
  return nth_access(b, (Access){pieces->scratch}, index,
                    max_i64(pieces->lanes, 1) * layout_size(pieces->whole->element));
}

Value *piece_at(Builder *b, const Pieces *pieces, Value *index) {
  if (pieces->scratch)
    return build_load(b, core_vector(b->context, pieces->whole->element, pieces->lanes),
                      piece_access(b, pieces, index));
  if (!pieces->lanes)
    return build_extract(b, pieces->vector, index);
  int64_t number = 0;
  bool is_known = constant_i64(index, &number);
  assert(is_known);
  (void)is_known;
  return build_slice(b, pieces->vector, number * pieces->lanes, pieces->lanes);
}

void set_piece(Builder *b, Pieces *pieces, Value *index, Value *piece) {
  if (pieces->scratch)
    build_store(b, piece, piece_access(b, pieces, index));
  else
    PUSH(b->arena, &pieces->list, piece);
}

Value *join_pieces(Builder *b, const Pieces *pieces) {
  if (pieces->scratch)
    return build_load_at(b, pieces->whole, pieces->scratch, 0);
  return pieces->lanes ? concatenate(b, pieces->list) : build_from_elements(b, pieces->list);
}

// ---- Reductions

Value *neutralise_lanes(Builder *b, Opcode opcode, const Type *type, Value *vector, Value *mask) {
  if (!mask)
    return vector;
  Value *identity = lower_identity(b, opcode, type_scalar(type));
  return build_select(b, mask, vector, build_broadcast(b, identity, core_lanes(vector->type)));
}

Value *lower_reduction(Builder *b, Opcode opcode, const Type *type, Value *vector, Value *initial) {
  bool is_ordered =
      (opcode == CORE_ADDF || opcode == CORE_MULF) && !(b->fast_flags & FAST_REASSOCIATE);
  int64_t lanes = core_lanes(initial->type), count = core_lanes(vector->type) / max_i64(lanes, 1);
  for (; !is_ordered && count % 2 == 0; count /= 2) {
    int half = core_lanes(vector->type) / 2;
    Value *low = build_slice(b, vector, 0, half), *high = build_slice(b, vector, half, half);
    vector = lower_arithmetic(b, opcode, type, VALUES(low, high));
  }
  Repeat repeat = {count, is_worth_unrolling(count, lanes), initial};
  Pieces pieces = pieces_of(b, vector, lanes, repeat.unrolled);
  while (repeats(b, &repeat))
    repeat.carried = lower_arithmetic(b, opcode, type,
                                      VALUES(repeat.carried, piece_at(b, &pieces, repeat.index)));
  return repeat.carried;
}

// ---- Accesses

static void begin_walk(Builder *b, LaneWalk *walk) {
  if (walk->mask && is_constant(walk->mask, -1))
    walk->mask = NULL;
  int64_t lanes = walk->cell ? type_element_count(walk->cell) : 0;
  int64_t count = core_lanes(walk->vector->type) / max_i64(lanes, 1);
  bool unrolled = !walk->mask && !walk->may_skip && count <= MAX_UNROLLED_ACCESSES;
  walk->repeat = (Repeat){count, unrolled, walk->is_packed ? build_index(b, 0) : NULL};
  walk->pieces = pieces_of(b, walk->vector, lanes, unrolled);
  if (walk->mask)
    walk->switches = pieces_of(b, walk->mask, 0, unrolled);
}

bool next_lane(Builder *b, LaneWalk *walk) {
  if (!walk->repeat.built)
    begin_walk(b, walk);
  if (walk->conditional)
    close_if(b, walk->conditional, NO_VALUES);
  if (!repeats(b, &walk->repeat)) {
    if (!walk->is_store)
      walk->vector = join_pieces(b, &walk->pieces);
    return false;
  }
  Value *is_on =
      walk->mask ? piece_at(b, &walk->switches, walk->repeat.index) : build_bool(b, true);
  walk->position = walk->is_packed ? walk->repeat.carried : walk->repeat.index;
  if (walk->is_packed)
    walk->repeat.carried = build_add(b, walk->position, build_resize(b, is_on, 64, false));
  if (walk->mask)
    walk->conditional = open_if(b, is_on);
  return true;
}

void move_lane(Builder *b, LaneWalk *walk, Access access) {
  const Type *type = walk->cell ? walk->cell : walk->vector->type->element;
  if (walk->is_store)
    store_parts(b, type, VALUES(piece_at(b, &walk->pieces, walk->repeat.index)), access);
  else
    set_piece(b, &walk->pieces, walk->repeat.index, load_parts(b, type, access).items[0]);
}

Value *move_vector(Builder *b, LaneWalk walk, Access access) {
  access.mask = walk.mask;
  if (walk.is_store) {
    build_store(b, walk.vector, access);
    return walk.vector;
  }
  Value *loaded = build_load(b, walk.vector->type, access);
  return walk.mask ? build_select(b, walk.mask, loaded, walk.vector) : loaded;
}

static Value *walk_raw_lanes(Builder *b, LaneWalk walk, Value *address) {
  int64_t bytes = layout_size(walk.vector->type->element);
  while (next_lane(b, &walk))
    move_lane(
        b, &walk,
        core_lanes(address->type)
            ? raw_access(b, build_bitcast(b, build_extract(b, address, walk.position), b->pointer))
            : nth_access(b, raw_access(b, address), walk.position, bytes));
  return walk.vector;
}

Value *lower_raw_lanes(Builder *b, LaneWalk walk, Value *address) {
  if (core_lanes(address->type) || (walk.is_packed && walk.mask))
    return walk_raw_lanes(b, walk, address);
  // With no lane on, even a null address is no fault.
  Op *any = open_if(b, walk.mask ? build_any(b, walk.mask) : build_bool(b, true));
  open_else(b, any, VALUES(move_vector(b, walk, raw_access(b, address))));
  return close_if(b, any, VALUES(walk.vector)).items[0];
}
