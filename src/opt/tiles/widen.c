// Builds the tiles that were planned: walks a loop's body once, on behalf of all its copies.
#include "opt/analysis/reductions.h"
#include "opt/rebuild.h"
#include "opt/tiles/widening.h"

typedef LIST(Copy *) CopyList;

#define ALONE(copy) LIST_OF(CopyList, Copy *, copy)

static void widen_block(Widener *w, CopyList copies, const Block *block);

static Copy *copy_within(Widener *w, const Copy *outer) {
  Copy *copy = arena_copy(w->b->arena, outer, sizeof *outer);
  copy->outer = outer;
  copy->values = (Map){0};
  return copy;
}

// The copies' values for `sources`, end to end, each in the form that its counterpart in `targets`
// has.
static ValueList gather(Widener *w, CopyList copies, ValueList sources, ValueList targets) {
  ValueList values = {0};
  for (int c = 0; c < copies.count; c++)
    for (int i = 0; i < sources.count; i++)
      PUSH(w->b->arena, &values,
           (is_widened(w, copies.items[c], targets.items[i]) ? vector_in : value_in)(
               w, copies.items[c], sources.items[i]));
  return values;
}

static void scatter(Widener *w, CopyList copies, ValueList targets, ValueList values) {
  for (int c = 0; c < copies.count; c++)
    for (int i = 0; i < targets.count; i++)
      bind_in(w, copies.items[c], targets.items[i], values.items[c * targets.count + i]);
}

// ---- Conditionals

static ValueList widen_branch(Widener *w, CopyList copies, const Op *op, int branch) {
  widen_block(w, copies, op_body(op, branch));
  return gather(w, copies, core_yielded(op, branch), op->results);
}

static void widen_uniform_if(Widener *w, CopyList copies, const Op *op) {
  Op *conditional = open_if(w->b, value_in(w, copies.items[0], core_operand(op, 0)));
  open_else(w->b, conditional, widen_branch(w, copies, op, 0));
  scatter(w, copies, op->results, close_if(w->b, conditional, widen_branch(w, copies, op, 1)));
}

static ValueList blank_results(Builder *b, const Copy *copy, const Op *op) {
  ValueList results = {0};
  for (int i = 0; i < op->results.count; i++)
    PUSH(b->arena, &results,
         build_zero(b, core_vector(b->context, op_result(op, i)->type, copy->lanes)));
  return results;
}

static ValueList run_lane_by_lane(Widener *w, const Copy *copy, const Op *op) {
  Builder *b = w->b;
  ValueList results = blank_results(b, copy, op), captured = captured_values(b->arena, op);
  Loop lanes = open_for(b, build_index(b, 0), build_index(b, copy->lanes), results);
  Copy scalar = {0};
  for (int i = 0; i < captured.count; i++)
    bind_in(w, &scalar, captured.items[i], lane_in(w, copy, captured.items[i], lanes.index));
  widen_uniform_if(w, ALONE(&scalar), op);
  for (int i = 0; i < results.count; i++)
    results.items[i] = build_insert(b, lanes.carried.items[i], lanes.index,
                                    value_in(w, &scalar, op_result(op, i)));
  return close_for(b, lanes, results);
}

// Runs each branch for the lanes that take it. Inside another mask, those may be none.
static ValueList run_masked(Widener *w, Copy *copy, const Op *op, Value *condition) {
  Builder *b = w->b;
  ValueList results[2];
  for (int branch = 0; branch < 2; branch++) {
    Copy *masked = copy_within(w, copy);
    Value *taken = branch ? build_not(b, condition) : condition;
    masked->mask = copy->mask ? build_and(b, copy->mask, taken) : taken;
    Op *any = copy->mask ? open_if(b, build_any(b, masked->mask)) : NULL;
    results[branch] = widen_branch(w, ALONE(masked), op, branch);
    if (any) {
      open_else(b, any, results[branch]);
      results[branch] = close_if(b, any, blank_results(b, copy, op));
    }
  }
  ValueList merged = {0};
  for (int i = 0; i < op->results.count; i++)
    PUSH(b->arena, &merged, build_select(b, condition, results[0].items[i], results[1].items[i]));
  return merged;
}

// Where the lanes agree, as they do away from a border, the branch runs as a vector.
static void widen_divergent_if(Widener *w, Copy *copy, const Op *op) {
  Builder *b = w->b;
  Value *mask = value_in(w, copy, core_operand(op, 0));
  if (copy->mask) {
    scatter(w, ALONE(copy), op->results, run_masked(w, copy, op, mask));
    return;
  }
  Op *all = open_if(b, build_all(b, mask));
  open_else(b, all, widen_branch(w, ALONE(copy), op, 0));
  Op *some = open_if(b, build_any(b, mask));
  open_else(b, some,
            can_run_masked(w->o, op, copy->vectorised) ? run_masked(w, copy, op, mask)
                                                       : run_lane_by_lane(w, copy, op));
  ValueList results = close_if(b, some, widen_branch(w, ALONE(copy), op, 1));
  scatter(w, ALONE(copy), op->results, close_if(b, all, results));
}

// ---- Loops

// The copies for one tile of `op`, those of each outer copy together.
static CopyList copies_for_tile(Widener *w, CopyList outers, const Op *op, Tile tile,
                                Value *index) {
  Builder *b = w->b;
  CopyList copies = {0};
  for (int c = 0; c < outers.count; c++) {
    const Copy *outer = outers.items[c];
    // Transposed rows are shared among the jammed copies, but not among the vectors of each.
    Map *rows = tile.lanes ? outer->rows : NEW_ARRAY(b->arena, Map, MAX_COPIES);
    for (int i = 0; i < tile.copies; i++) {
      Copy *copy = copy_within(w, outer);
      Value *first =
          build_binary_with(b, CORE_ADDI, index, (int64_t)i * tile_width(tile) / tile.copies);
      if (tile.lanes) {
        copy->vectorised = op;
        copy->lanes = tile.lanes;
        copy->first_index = first;
        copy->rows = rows ? rows + i : NULL;
      } else {
        bind_in(w, copy, loop_index(op), first);
      }
      if (!tile.lanes && tile.copies > 1) {
        copy->along = op;
        copy->position = i;
        copy->siblings = tile.copies;
        copy->rows = rows;
      }
      PUSH(b->arena, &copies, copy);
    }
  }
  return copies;
}

// Scalar copies of a loop that carries values run one after another, each feeding the next.
static ValueList widen_in_turn(Widener *w, CopyList copies, const Op *op, Tile tile,
                               ValueList carried) {
  for (int i = 0; i < tile.copies; i++) {
    CopyList turn = {0};
    for (int c = i; c < copies.count; c += tile.copies)
      PUSH(w->b->arena, &turn, copies.items[c]);
    scatter(w, turn, loop_carried(op), carried);
    widen_block(w, turn, op_body(op, 0));
    carried = gather(w, turn, core_yielded(op, 0), loop_carried(op));
  }
  return carried;
}

// Each vector accumulates a share of a reduction, from its neutral element.
static ValueList neutral_shares(Widener *w, const Op *op, int count, int lanes) {
  ValueList shares = {0};
  for (int c = 0; c < count; c++)
    for (int i = 0; i < op->results.count; i++)
      PUSH(w->b->arena, &shares,
           build_neutral(w->b, reduction_of(w->o, op, i),
                         core_vector(w->b->context, op_result(op, i)->type, lanes)));
  return shares;
}

static ValueList combine_shares(Widener *w, const Op *op, Tile tile, ValueList totals,
                                ValueList shares) {
  int count = op->results.count;
  totals = COPY_LIST(w->b->arena, totals);
  for (int t = 0; t < totals.count; t++) {
    Opcode opcode = reduction_of(w->o, op, t % count);
    Value **own = shares.items + t / count * tile.copies * count + t % count, *sum = own[0];
    for (int i = 1; i < tile.copies; i++)
      sum = build_binary(w->b, opcode, sum, own[i * count]);
    totals.items[t] =
        build_binary(w->b, opcode, totals.items[t], build_lane_reduction(w->b, opcode, sum));
  }
  return totals;
}

// Runs `count` tiles from the index `start`, and returns what the outer copies then carry.
static ValueList widen_tiles(Widener *w, CopyList outers, const Op *op, Tile tile, Value *start,
                             Value *count, ValueList carried) {
  Builder *b = w->b;
  take_location(b, op);
  bool is_plain = tile_width(tile) == 1;
  Loop loop = open_for(
      b, is_plain ? start : build_index(b, 0), is_plain ? build_add(b, start, count) : count,
      tile.lanes ? neutral_shares(w, op, outers.count * tile.copies, tile.lanes) : carried);
  // Among several copies, one's iteration may depend on another's different iteration. And a
  // remainder is too short for threads.
  if (is_marked_independent(op) && tile_width(tile) == tile_width(tile_of(op)) &&
      !outers.items[0]->along && !outers.items[0]->lanes)
    mark_independent(b, loop);
  CopyList copies = copies_for_tile(
      w, outers, op, tile,
      is_plain ? loop.index : build_scaled_add(b, start, loop.index, tile_width(tile)));
  if (!tile.lanes && (op->results.count || is_innermost(op)))
    return close_for(b, loop, widen_in_turn(w, copies, op, tile, loop.carried));
  scatter(w, copies, loop_carried(op), loop.carried);
  widen_block(w, copies, op_body(op, 0));
  ValueList results = close_for(b, loop, gather(w, copies, core_yielded(op, 0), loop_carried(op)));
  return combine_shares(w, op, tile, carried, results);
}

static const Copy *widen_one_vector(Widener *w, CopyList outers, const Op *op, Value *start) {
  CopyList copies = copies_for_tile(w, outers, op, (Tile){tile_of(op).lanes, 1}, start);
  widen_block(w, copies, op_body(op, 0));
  return copies.items[0];
}

// Streaming needs whole, aligned vectors. The first and the last vector are ordinary ones, which
// overlap the rest as far as they must.
static void widen_streaming(Widener *w, CopyList outers, const Op *op, const Op *store) {
  Builder *b = w->b;
  Tile tile = tile_of(op);
  Value *start = value_in(w, outers.items[0], loop_lower(op));
  Value *end = build_binary_with(b, CORE_ADDI, start, known_trips(op));
  const Copy *first = widen_one_vector(w, outers, op, start);

  int64_t bytes = access_bytes(store);
  Value *address = build_bitcast(b, address_in(w, first, store), b->i64);
  Value *gap = build_binary_with(b, CORE_REMUI, build_sub(b, build_index(b, 0), address),
                                 tile.lanes * bytes);
  start = build_add(b, start, build_binary_with(b, CORE_DIVUI, gap, bytes));
  // Elements that are not aligned themselves never get there.
  Value *count =
      build_select(b, build_compare_with(b, EQ, build_binary_with(b, CORE_REMUI, gap, bytes), 0),
                   build_binary_with(b, CORE_DIVUI, build_sub(b, end, start), tile_width(tile)),
                   build_index(b, 0));
  w->store_mode = ACCESS_STREAMING;
  widen_tiles(w, outers, op, tile, start, count, NO_VALUES);
  w->store_mode = ACCESS_PLAIN;

  start = build_scaled_add(b, start, count, tile_width(tile));
  widen_tiles(w, outers, op, (Tile){tile.lanes, 1}, start,
              build_binary_with(b, CORE_DIVUI, build_sub(b, end, start), tile.lanes), NO_VALUES);
  widen_one_vector(w, outers, op, build_binary_with(b, CORE_SUBI, end, tile.lanes));
}

static void widen_loop(Widener *w, CopyList copies, const Op *op) {
  Builder *b = w->b;
  const Op *store = copies.count == 1 ? streaming_store(w->o, op, tile_of(op)) : NULL;
  if (store) {
    widen_streaming(w, copies, op, store);
    return;
  }
  Value *start = value_in(w, copies.items[0], loop_lower(op));
  Value *left = known_trips(op) != UNKNOWN_TRIPS
                    ? build_index(b, known_trips(op))
                    : build_trips(b, start, value_in(w, copies.items[0], loop_upper(op)));
  ValueList carried = gather(w, copies, loop_initial(op), op->results);
  TileSequence sequence = tile_sequence(op, tile_of(op));
  for (int i = 0; i < sequence.count; i++) {
    int width = tile_width(sequence.tiles[i]);
    Value *count = build_binary_with(b, CORE_DIVUI, left, width);
    if (!is_constant(count, 0))
      carried = widen_tiles(w, copies, op, sequence.tiles[i], start, count, carried);
    start = build_scaled_add(b, start, count, width);
    left = build_binary_with(b, CORE_REMUI, left, width);
  }
  scatter(w, copies, op->results, carried);
}

// Goes on while any lane does. The others keep their values, and so fail the test again.
static void widen_while(Widener *w, CopyList copies, const Op *op) {
  Builder *b = w->b;
  const Block *test = op_body(op, 0), *body = op_body(op, 1);
  ValueList tested = test->last->operands;
  take_location(b, op);
  Loop loop = open_while(b, gather(w, copies, op->operands, test->arguments));
  scatter(w, copies, test->arguments, loop.carried);
  widen_block(w, copies, test);

  ValueList passed = gather(w, copies, SLICE(tested, 1, tested.count - 1), op->results);
  int first_mask = passed.count;
  Value *going = NULL;
  for (int c = 0; c < copies.count; c++) {
    Value *mask = vector_in(w, copies.items[c], tested.items[0]);
    going = going ? build_or(b, going, mask) : mask;
    PUSH(b->arena, &passed, mask);
  }
  PUSH_ALL(b->arena, &passed, loop.carried);
  passed = open_while_body(b, loop, build_any(b, going), passed);
  scatter(w, copies, body->arguments, passed);
  widen_block(w, copies, body);

  ValueList next = gather(w, copies, body->last->operands, test->arguments);
  for (int i = 0; i < next.count; i++)
    next.items[i] = build_select(b, passed.items[first_mask + i / op->operands.count],
                                 next.items[i], passed.items[first_mask + copies.count + i]);
  scatter(w, copies, op->results, close_while(b, loop, next));
}

// ---- Blocks

static void widen_block(Widener *w, CopyList copies, const Block *block) {
  for (const Op *op = block->first; op != block->last;) {
    if (holds_loop(op)) {
      (is_for(op) ? widen_loop : is_pure_while(op) ? widen_while : widen_uniform_if)(w, copies, op);
      op = op->next;
      continue;
    }
    // Up to the next loop, each copy runs in turn.
    const Op *end = op;
    while (end != block->last && !holds_loop(end))
      end = end->next;
    for (int c = 0; c < copies.count; c++)
      for (const Op *inner = op; inner != end; inner = inner->next) {
        if (!inner->regions.count)
          widen_op(w, copies.items[c], inner);
        else if (is_widened(w, copies.items[c], core_operand(inner, 0)))
          widen_divergent_if(w, copies.items[c], inner);
        else
          widen_uniform_if(w, ALONE(copies.items[c]), inner);
      }
    op = end;
  }
}

static bool describe_tile(Op *op, void *o) {
  Tile tile = has_tile(op) ? tile_of(op) : (Tile){0};
  if (tile.lanes)
    remark(o, op, "vectorised, %d x %d lanes at once", tile.copies, tile.lanes);
  else if (tile.copies)
    remark(o, op, is_innermost(op) ? "unrolled %d times" : "unrolled %d times and jammed",
           tile.copies);
  return true;
}

static bool widen(Pass *pass, Builder *b, const Op *op) {
  if (!has_tile(op))
    return false;
  op_walk((Op *)op, describe_tile, pass->o);
  Widener w = {pass->o, b};
  Copy whole = {0};
  widen_loop(&w, ALONE(&whole), op);
  for (int i = 0; i < op->results.count; i++)
    bind_clone(b, op_result(op, i), value_in(&w, &whole, op_result(op, i)));
  return true;
}

void widen_loops(Optimiser *o) {
  run_pass(o, widen, NULL);
}
