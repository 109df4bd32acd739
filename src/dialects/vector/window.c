#include "dialects/vector/window.h"

Window window_at(Builder *b, const Op *op) {
  return (Window){.memref = descriptor_of(b, op_operand(op, "base")),
                  .origin = parts_of_all(b, op_operands(op, "indices")),
                  .mask = mask_of(b, op)};
}

void window_extend(Builder *b, Window *window, int along, int64_t size, bool clipped) {
  window->along[window->sizes.count] = along;
  window->clipped[window->sizes.count] = clipped;
  PUSH(b->arena, &window->sizes, size);
}

static const Type *cell_of(const Window *window) {
  return window->memref.element->kind == TYPE_VECTOR ? window->memref.element : NULL;
}

// The memref's indices of the element that is at `position` in the vector.
static ValueList indices_at(Builder *b, const Window *window, Value *position, int rank) {
  ValueList indices = COPY_LIST(b->arena, window->origin);
  ValueList coordinates = coordinates_of(b, position, SLICE(window->sizes, 0, rank));
  for (int d = 0; d < rank; d++)
    indices.items[window->along[d]] =
        build_add(b, indices.items[window->along[d]], coordinates.items[d]);
  return indices;
}

static ValueList far_corner(Builder *b, const Window *window) {
  ValueList indices = COPY_LIST(b->arena, window->origin);
  for (int d = 0; d < window->sizes.count; d++)
    indices.items[window->along[d]] = build_binary_with(
        b, CORE_ADDI, indices.items[window->along[d]], window->sizes.items[d] - 1);
  return indices;
}

static bool is_clipped(const Window *window, int along) {
  for (int d = 0; d < window->sizes.count; d++)
    if (window->along[d] == along)
      return window->clipped[d];
  return false;
}

// Whether an element is inside the dimensions that are clipped.
static Value *survives_clipping(Builder *b, const Window *window, ValueList indices) {
  Value *inside = build_bool(b, true);
  for (int d = 0; d < indices.count; d++)
    if (is_clipped(window, d))
      inside =
          build_and(b, inside, build_compare(b, ULT, indices.items[d], window->memref.sizes[d]));
  return inside;
}

// Faults unless it is inside the others.
static void check_unclipped(Builder *b, const Window *window, ValueList indices) {
  for (int d = 0; d < indices.count; d++)
    if (!is_clipped(window, d))
      check_index(b, indices.items[d], window->memref.sizes[d], d);
}

static Value *is_inside(Builder *b, const Window *window) {
  return build_and(b, survives_clipping(b, window, window->origin),
                   survives_clipping(b, window, far_corner(b, window)));
}

static Value *has_solid_rows(Builder *b, const Window *window) {
  int last = window->sizes.count - 1;
  if (cell_of(window))
    return build_bool(b, false);
  if (last < 0 || window->sizes.items[last] == 1)
    return build_bool(b, true);
  return build_compare_with(b, EQ, window->memref.strides[window->along[last]], 1);
}

// ---- The ways. Each returns the vector.

static Value *move_rows(Builder *b, const Window *window, Value *vector, bool is_store) {
  check_unclipped(b, window, window->origin);
  check_unclipped(b, window, far_corner(b, window));
  int outer = (int)max_i64(window->sizes.count - 1, 0);
  int64_t lanes = window->sizes.count ? window->sizes.items[outer] : 1;
  int64_t rows = core_lanes(vector->type) / lanes;
  const Type *row = core_vector(b->context, vector->type->element, lanes);

  Repeat repeat = {rows, is_worth_unrolling(rows, lanes)};
  Pieces pieces = is_store ? pieces_of(b, vector, lanes, repeat.unrolled)
                           : blank_pieces(b, vector->type, lanes, repeat.unrolled);
  while (repeats(b, &repeat)) {
    Access access =
        descriptor_access(b, &window->memref, indices_at(b, window, repeat.index, outer));
    if (is_store)
      build_store(b, piece_at(b, &pieces, repeat.index), access);
    else
      set_piece(b, &pieces, repeat.index, build_load(b, row, access));
  }
  return is_store ? vector : join_pieces(b, &pieces);
}

static Value *move_lanes(Builder *b, const Window *window, LaneWalk walk) {
  while (next_lane(b, &walk)) {
    ValueList indices = indices_at(b, window, walk.position, window->sizes.count);
    Op *inside = walk.may_skip ? open_if(b, survives_clipping(b, window, indices)) : NULL;
    check_unclipped(b, window, indices);
    move_lane(b, &walk, descriptor_access(b, &window->memref, indices));
    if (inside)
      close_if(b, inside, NO_VALUES);
  }
  return walk.vector;
}

// A mask that bounds give is partial only at an edge. Any other may be so all the time.
static bool is_masked_by_data(const Window *window) {
  const Op *all = defined_by(window->mask.all, CORE_XORI);
  return all && defined_by(core_operand(all, 0), CORE_ANY);
}

static Value *is_in_bounds(Builder *b, const Window *window, ValueList indices) {
  Value *inside = build_bool(b, true);
  for (int d = 0; d < indices.count; d++)
    inside = build_and(b, inside, build_compare(b, ULT, indices.items[d], window->memref.sizes[d]));
  return inside;
}

// One masked access moves a row of which no lane could fault, whether it is on or off.
static Value *move_masked_row(Builder *b, const Window *window, LaneWalk walk) {
  Access access = descriptor_access(b, &window->memref, window->origin);
  Value *inside = build_and(b, is_in_bounds(b, window, window->origin),
                            is_in_bounds(b, window, far_corner(b, window)));
  Op *is_safe = open_if(b, build_and(b, build_and(b, inside, has_solid_rows(b, window)),
                                     build_allows(b, access.handle, walk.is_store)));
  access.handle = NULL;
  open_else(b, is_safe, VALUES(move_vector(b, walk, access)));
  return close_if(b, is_safe, VALUES(move_lanes(b, window, walk))).items[0];
}

static Value *move_window(Builder *b, const Window *window, Value *vector, bool is_store) {
  Value *inside = is_inside(b, window);
  Value *is_whole = build_and(b, build_and(b, window->mask.all, inside), has_solid_rows(b, window));
  LaneWalk walk = {vector, window->mask.lanes, is_store, .may_skip = !is_constant(inside, -1),
                   .cell = cell_of(window)};
  if (defined_by(is_whole, CORE_CONSTANT))
    return is_constant(is_whole, 0) ? move_lanes(b, window, walk)
                                    : move_rows(b, window, vector, is_store);
  walk.may_skip = true; // which keeps the rare way short
  Op *test = open_if(b, is_whole);
  Value *moved = move_rows(b, window, vector, is_store);
  ValueList yielded = {&moved, !is_store};
  open_else(b, test, yielded);
  bool is_masked_row = window->sizes.count == 1 && is_masked_by_data(window);
  moved = (is_masked_row ? move_masked_row : move_lanes)(b, window, walk);
  yielded = close_if(b, test, yielded);
  return is_store ? vector : yielded.items[0];
}

Value *load_window(Builder *b, const Window *window, Value *passthrough) {
  return move_window(b, window, passthrough, false);
}

void store_window(Builder *b, const Window *window, Value *vector) {
  move_window(b, window, vector, true);
}
