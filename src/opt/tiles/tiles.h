// Register tiles: how many iterations of a loop run as one.
//
// A tiled loop runs `copies` iterations at once, or `copies` vectors of `lanes` iterations. The
// loops inside it are not repeated: each takes all the copies into its own body. So tiling an outer
// loop is unroll-and-jam, or vectorisation across independent outputs, and no sum changes its
// order.
//
// `plan_tiles` decides, and notes the tile on the loop; `widen_loops` builds it, and drops the
// note.
#pragma once

#include "opt/analysis/loops.h"

enum { MAX_COPIES = 8 };

typedef struct {
  int lanes; // 0 for scalars
  int copies;
} Tile;

static inline int tile_width(Tile tile) {
  return tile.copies * (tile.lanes ? tile.lanes : 1);
}

void set_tile(Context *context, Op *loop, Tile tile);
bool has_tile(const Op *loop);
Tile tile_of(const Op *loop);

// The tiles that take a loop through its iterations, each as often as it fits in what is left.
typedef struct {
  Tile tiles[8];
  int count;
} TileSequence;

TileSequence tile_sequence(const Op *loop, Tile tile);

// How the lanes of a vector reach memory, when each is `step` bytes from the last.
typedef enum {
  LANES_UNIFORM,
  LANES_CONTIGUOUS,
  LANES_REVERSED,
  LANES_SPACED, // a few elements apart: a load takes whole vectors and picks from them
  LANES_SCATTERED,
} LanePattern;

LanePattern lane_pattern(int64_t step, int64_t bytes);

// Whether a conditional can run as vectors even where its lanes disagree, with masks on its
// accesses.
bool can_run_masked(Optimiser *o, const Op *conditional, const Op *vector_loop);

// The one store of a vectorised loop, if it fills so much memory that it had better bypass the
// caches; else NULL. Nothing in the loop reads what it writes, so an iteration may be run twice.
const Op *streaming_store(Optimiser *o, const Op *loop, Tile tile);

// The stores that, with this spaced one, fill every gap, in the order of their addresses; or none.
// They can all be made where the last of them is.
OpList interleaved_stores(Optimiser *o, const Op *store, const Op *vector_loop);

// How many copies of a spaced or scattered load, in a loop along which it is contiguous, can be had
// by loading rows and transposing them. 0 if it is not such a load.
int transposed_copies(Optimiser *o, const Op *load, const Op *vector_loop, int lanes,
                      const Op *along);
