// Walks in square tiles a nest that reads or writes one matrix by rows and another by columns, so
// that every cache line is used whole before it is evicted.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

enum { TILE_BYTES = 256 }; // along each side

static bool walks_columns(Optimiser *o, const Op *outer, const Op *inner) {
  OpList accesses = collect_ops(o->arena, inner, is_access);
  for (int i = 0; i < accesses.count; i++)
    if (access_is_contiguous(o, outer, accesses.items[i]) &&
        access_jumps(o, inner, accesses.items[i]))
      return true;
  return false;
}

static bool tile(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  OpList band = is_marked_independent(op) ? band_at(o, op) : (OpList){0};
  const Op *inner = band.count == 2 ? band.items[1] : NULL;
  if (!inner || !is_marked_independent(inner) || !is_innermost(inner) ||
      !has_bounds_outside(inner, op) || first_op(op, resists_reordering) ||
      !walks_columns(o, op, inner))
    return false;
  int64_t side = TILE_BYTES / min_i64(access_bytes(first_op(inner, is_access)), 8);
  if (expected_trips(inner) <= 2 * (double)side)
    return false;

  remark(o, op, "tiled %d by %d, since it walks both rows and columns", (int)side, (int)side);
  Value *rows[2], *columns[2];
  Loop row_tiles = open_blocks(b, op, side, true, rows),
       column_tiles = open_blocks(b, inner, side, true, columns);
  Loop row = open_loop_for(b, op, rows[0], rows[1], true);
  Loop column = open_loop_for(b, inner, columns[0], columns[1], true);
  close_for(b, column, clone_body(b, op, inner, NULL));
  close_for(b, row, NO_VALUES);
  close_for(b, column_tiles, NO_VALUES);
  close_for(b, row_tiles, NO_VALUES);
  return true;
}

void tile_transpositions(Optimiser *o) {
  run_pass(o, tile, NULL);
}
