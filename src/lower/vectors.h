// Work on the lanes of flat vectors, for every dialect that has any.
//
// A small vector stays in SSA values, so that it can stay in registers, and work on it is unrolled.
// A large one goes through scratch memory in a loop, so that the code does not grow with it. With a
// `Repeat` and `Pieces`, one piece of lowering serves both.
#pragma once

#include "lower/lower.h"

// ---- Moving lanes

// A shuffle whose operands may differ in length.
Value *pick_lanes(Builder *b, Value *first, Value *second, IntegerList picks);
// offset + sum(i[d] * strides[d]), for each point i of a shape in row-major order.
IntegerList strided_lanes(Builder *b, int64_t offset, IntegerList shape, const int64_t *strides);
// A constant vector of integers of the scalar type `element`.
Value *constant_lanes(Builder *b, const Type *element, IntegerList values);
// The constant 0, 1, 2...
Value *lane_numbers(Builder *b, const Type *element, int64_t lanes);

// ---- Loops that are unrolled when they are short
//
//   Repeat repeat = {count, is_worth_unrolling(count, lanes)};
//   while (repeats(b, &repeat)) ...
//
// The body is built either for each constant `index`, or once in a core.for.

typedef struct {
  int64_t count;
  bool unrolled;
  Value *carried; // may be NULL; the body replaces it, and it is the result afterwards
  Value *index;

  int64_t built;
  Loop loop;
} Repeat;

bool is_worth_unrolling(int64_t steps, int64_t lanes); // that each step works on
bool repeats(Builder *b, Repeat *repeat);

// A vector as a sequence of equal pieces, for the body of a `Repeat` that is `unrolled` or not.
typedef struct {
  const Type *whole;
  int64_t lanes;  // of a piece; 0 if it is a scalar
  Value *vector;  // if unrolled and being read
  ValueList list; // if unrolled and being written
  Value *scratch; // if not unrolled; then it may be both read and written, in any order
} Pieces;

Pieces pieces_of(Builder *b, Value *vector, int64_t lanes, bool unrolled);
Value *piece_at(Builder *b, const Pieces *pieces, Value *index);
// Each piece must be set, in order, before they are joined.
Pieces blank_pieces(Builder *b, const Type *whole, int64_t lanes, bool unrolled);
void set_piece(Builder *b, Pieces *pieces, Value *index, Value *piece);
Value *join_pieces(Builder *b, const Pieces *pieces);

// ---- Reductions. `type` is the source type of a lane, or of a vector of them.

// Puts the identity of `opcode` in the lanes that are off. The mask may be NULL.
Value *neutralise_lanes(Builder *b, Opcode opcode, const Type *type, Value *vector, Value *mask);
// Combines `initial`, a scalar or a shorter vector, with each piece of `vector` of that size in
// turn. The order changes only where that cannot be seen, or the builder's flags allow it.
Value *lower_reduction(Builder *b, Opcode opcode, const Type *type, Value *vector, Value *initial);

// ---- Accesses that go lane by lane, in order, and skip the lanes that are off
//
//   LaneWalk walk = {.vector = passthrough, .mask = mask};
//   while (next_lane(b, &walk))
//     move_lane(b, &walk, where walk.position lies);

typedef struct {
  Value *vector; // to store; or, for a load, what lanes that are off get, and then the result
  Value *mask;   // NULL for all
  bool is_store;
  bool is_packed;   // `position` counts only the lanes that are on, as in a compressing store
  bool may_skip;    // the caller calls `move_lane` under a condition of its own
  const Type *cell; // a source vector type, if memory holds those and each counts as one lane

  Value *position;

  Repeat repeat;
  Pieces pieces, switches;
  Op *conditional;
} LaneWalk;

bool next_lane(Builder *b, LaneWalk *walk);
void move_lane(Builder *b, LaneWalk *walk, Access access);

// Does a whole walk of adjacent lanes as one access, which has no handle, and returns its `vector`.
Value *move_vector(Builder *b, LaneWalk walk, Access access);

// Does a whole walk through raw memory, and returns its `vector`. `address` is a pointer to lanes
// that lie side by side, or a vector with the address of each.
Value *lower_raw_lanes(Builder *b, LaneWalk walk, Value *address);
