#include "opt/tiles/tiles.h"

#include "opt/analysis/address.h"

void set_tile(Context *context, Op *loop, Tile tile) {
  op_set_attribute(context, loop, "lanes", attribute_i64(context, tile.lanes));
  op_set_attribute(context, loop, "copies", attribute_i64(context, tile.copies));
}

bool has_tile(const Op *loop) {
  return is_for(loop) && op_attribute(loop, "copies");
}

Tile tile_of(const Op *loop) {
  return (Tile){(int)op_integer(loop, "lanes", 0), (int)op_integer(loop, "copies", 1)};
}

// What is known to be left goes in the fewest tiles. Otherwise there are just the sizes that
// matter, since each is another copy of the body to compile.
TileSequence tile_sequence(const Op *loop, Tile tile) {
  TileSequence sequence = {{tile}, 1};
  if (known_trips(loop) == UNKNOWN_TRIPS) {
    // A narrow tile around a sum takes as long as a wide one, so there should be few of them.
    if (tile.lanes && tile.copies >= 6 && !is_innermost(loop))
      sequence.tiles[sequence.count++] = (Tile){tile.lanes, 3};
    if (tile.lanes && tile.copies > 1)
      sequence.tiles[sequence.count++] = (Tile){tile.lanes, 1};
    if (tile_width(tile) > 1)
      sequence.tiles[sequence.count++] = (Tile){0, 1};
    return sequence;
  }
  int left = (int)(known_trips(loop) % tile_width(tile));
  if (tile.lanes && left >= tile.lanes)
    sequence.tiles[sequence.count++] = (Tile){tile.lanes, left / tile.lanes};
  left = tile.lanes ? left % tile.lanes : left;
  for (int lanes = tile.lanes / 2; lanes >= 4 || (lanes == 2 && tile.lanes == 4); lanes /= 2)
    if (left >= lanes) {
      sequence.tiles[sequence.count++] = (Tile){lanes, 1};
      left -= lanes;
    }
  if (left)
    sequence.tiles[sequence.count++] = (Tile){0, tile.lanes ? 1 : left};
  return sequence;
}

LanePattern lane_pattern(int64_t step, int64_t bytes) {
  enum { WIDEST_SPACING = 4 };
  if (step == 0 || step == bytes || step == -bytes)
    return step == 0 ? LANES_UNIFORM : step > 0 ? LANES_CONTIGUOUS : LANES_REVERSED;
  return step > 0 && step % bytes == 0 && step / bytes <= WIDEST_SPACING ? LANES_SPACED
                                                                         : LANES_SCATTERED;
}

// What is the same in all lanes is safe, because some lane is on.
static bool is_safe_under_mask(Optimiser *o, const Op *op, const Op *vector_loop) {
  if (core_opcode(op) == CORE_IF)
    return can_run_masked(o, op, vector_loop);
  if (!is_access(op))
    return is_speculatable(op) ||
           (op->info->traits & PURE && !step_of(o, vector_loop, core_operand(op, 0)) &&
            !step_of(o, vector_loop, core_operand(op, 1)));
  LanePattern pattern = lane_pattern(access_step(o, vector_loop, op), access_bytes(op));
  return pattern == LANES_CONTIGUOUS || pattern == LANES_REVERSED ||
         (pattern == LANES_UNIFORM && !is_store(op));
}

bool can_run_masked(Optimiser *o, const Op *conditional, const Op *vector_loop) {
  for (int branch = 0; branch < 2; branch++)
    for (const Op *op = op_body(conditional, branch)->first; op->next; op = op->next)
      if (!is_safe_under_mask(o, op, vector_loop))
        return false;
  return true;
}

static bool has_root_to_itself(Optimiser *o, const Op *access, const Op *scope) {
  OpList accesses = collect_ops(o->arena, scope, is_access);
  for (int i = 0; i < accesses.count; i++)
    if (accesses.items[i] != access && access_root(accesses.items[i]) == access_root(access))
      return false;
  return true;
}

// An ordinary store first reads its line from memory. That is wasted if the line will have left the
// caches before anything reads it.
const Op *streaming_store(Optimiser *o, const Op *loop, Tile tile) {
  enum { LEAST_VECTOR_BYTES = 16, LEAST_ROW_BYTES = 4 << 10, LEAST_BYTES = 32 << 20 };
  OpList stores = collect_ops(o->arena, loop, is_store);
  if (stores.count != 1 || op_parent(stores.items[0]) != loop || loop->results.count ||
      !is_innermost(loop))
    return NULL;
  const Op *store = stores.items[0];
  if (!access_is_contiguous(o, loop, store) ||
      tile.lanes * access_bytes(store) < LEAST_VECTOR_BYTES ||
      (double)known_trips(loop) * (double)access_bytes(store) < LEAST_ROW_BYTES)
    return NULL;
  double bytes = (double)access_bytes(store);
  for (const Op *around = loop; is_for(around) && bytes < LEAST_BYTES; around = op_parent(around)) {
    if (!access_step(o, around, store) || !has_root_to_itself(o, store, around))
      return NULL;
    bytes *= (double)usual_trips(around);
    if (bytes <= 0)
      return NULL;
  }
  return bytes >= LEAST_BYTES ? store : NULL;
}

// The stores to one root that nothing else comes between, as far as that root is concerned.
static OpList neighbouring_stores(Arena *arena, const Op *store) {
  OpList stores = {0};
  bool found = false;
  FOR_EACH_OP (op, store->block) {
    bool shares_root = is_access(op) && access_root(op) == access_root(store);
    if (shares_root && is_store(op))
      PUSH(arena, &stores, op);
    else if ((shares_root || op->regions.count) && found)
      break;
    else if (shares_root || op->regions.count)
      stores.count = 0;
    found |= op == store;
  }
  return stores;
}

OpList interleaved_stores(Optimiser *o, const Op *store, const Op *vector_loop) {
  int64_t step = access_step(o, vector_loop, store), bytes = access_bytes(store), lowest = 0;
  OpList stores = lane_pattern(step, bytes) == LANES_SPACED ? neighbouring_stores(o->arena, store)
                                                            : (OpList){0};
  if (stores.count * bytes != step)
    return (OpList){0};
  for (int i = 0; i < stores.count; i++) {
    if (access_distance(store, stores.items[i]) == IRREGULAR ||
        core_access_type(stores.items[i]) != core_access_type(store))
      return (OpList){0};
    lowest = min_i64(lowest, access_distance(store, stores.items[i]));
  }
  OpList sorted = {NEW_ARRAY(o->arena, Op *, stores.count), stores.count};
  for (int i = 0; i < stores.count; i++) {
    uint64_t offset = (uint64_t)access_distance(store, stores.items[i]) - (uint64_t)lowest;
    if (offset >= (uint64_t)step || offset % (uint64_t)bytes ||
        sorted.items[offset / (uint64_t)bytes])
      return (OpList){0};
    sorted.items[offset / (uint64_t)bytes] = stores.items[i];
  }
  return sorted;
}

// Machines shuffle most cheaply within 16 bytes, so that is the length of a row.
int transposed_copies(Optimiser *o, const Op *load, const Op *vector_loop, int lanes,
                      const Op *along) {
  enum { ROW_BYTES = 16 };
  int64_t bytes = access_bytes(load);
  if (!along || is_store(load) || (bytes != 4 && bytes != 8) || lanes * bytes < ROW_BYTES ||
      !is_for(op_parent(load)) || !access_is_contiguous(o, along, load) ||
      lane_pattern(access_step(o, vector_loop, load), bytes) < LANES_SPACED ||
      is_written_in(o, access_root(load), along))
    return 0;
  return (int)(ROW_BYTES / bytes);
}
