// Runs a contraction as a good matrix product is run.
//
//   for each block of columns, as wide as the second-level cache allows
//     pack the column inputs into panels, each a register tile wide, in the order of the terms
//     for each few rows
//       start their outputs in this block, into a small buffer
//       for each panel, accumulate a whole register tile over all the terms
//       finish the outputs from the buffer
//
// The tile is always whole: past an edge it repeats the last row or column, and nothing reads those
// results. Each output takes its terms in the original order, so the bits are the same.
#include "opt/analysis/costs.h"
#include "opt/loops/contraction.h"
#include "opt/rebuild.h"
#include "opt/tiles/tiles.h"

#include <math.h>

enum {
  MAX_PANELS = 32, // in a block
  FEWEST_PANELS = 4,
  MAX_TERMS = 1 << 16,
  ROWS_TO_REPAY_PACKING = 96,
  TASKS_PER_THREAD = 4,
};

typedef struct {
  Value *start, *end;
} Interval;

typedef struct {
  Optimiser *o;
  Builder *b;
  const Contraction *contraction;
  const Accumulation *accumulation;
  const Op *scope;
  int tile_rows;
  Tile panel;
  Value *terms;
  Interval rows, columns; // all of them
  Value *moving_bound;    // of a triangle's columns, in the first row

  // Of the block that is being built.
  Interval block;
  ValueList packed_columns, packed_rows; // a buffer for each input; NULL for one used in place
  ValueList accumulators;
} Blocking;

static Value *interval_size(Builder *b, Interval interval) {
  return build_trips(b, interval.start, interval.end);
}

static Value *count_of(Builder *b, Value *items, int64_t in_each) {
  return build_ceil_div(b, items, build_index(b, in_each));
}

// Part `index` of `count` nearly equal parts of [0, total).
static Interval share_of(Builder *b, Value *total, Value *index, Value *count) {
  Value *bounds[2];
  build_share(b, build_index(b, 0), total, index, count, bounds);
  return (Interval){bounds[0], bounds[1]};
}

// ---- The register tile

// Three quarters of the registers accumulate. Fewer rows are a little slower, but may leave no
// remainder.
static void choose_tile(Blocking *blocking) {
  const Machine *machine = &blocking->o->options->machine;
  const Contraction *contraction = blocking->contraction;
  ValueList sums = innermost_level(blocking->accumulation)->results;
  int64_t widest = 1;
  for (int i = 0; i < sums.count; i++)
    widest = max_i64(widest, sums.items[i]->type->size);
  int lanes = (int)(machine->vector_bytes / widest);
  bool is_narrow = known_trips(contraction->columns) != UNKNOWN_TRIPS &&
                   known_trips(contraction->columns) <= lanes;
  blocking->panel = (Tile){lanes, is_narrow ? 1 : 2};

  int spare = contraction->arithmetic.count > 2 || contraction->column_inputs.count > 1;
  int most = (int)min_i64(machine->vector_registers * 3 / 4 / blocking->panel.copies / sums.count -
                              2 * spare,
                          MAX_COPIES);
  double rows = expected_trips(contraction->rows), least_work = INFINITY;
  for (int count = (int)max_i64(most, 2); count >= max_i64(most - 2, 2); count--) {
    double work = ceil(rows / count) * (count + 0.6);
    if (work < least_work) {
      least_work = work;
      blocking->tile_rows = count;
    }
  }
}

// ---- Packing

static Value *allocate(Builder *b, Value *elements, const Type *type) {
  return build_scratch(b, build_binary_with(b, CORE_MULI, elements, type->size));
}

static Value *packed_column_slot(const Blocking *blocking, Value *panel, Value *term,
                                 Value *column) {
  Builder *b = blocking->b;
  Value *line = build_add(b, build_mul(b, panel, blocking->terms), term);
  return build_scaled_add(b, column, line, tile_width(blocking->panel));
}

static void store_inputs(const Blocking *blocking, ValueList inputs, ValueList buffers,
                         Value *slot) {
  Builder *b = blocking->b;
  ValueList values = clone_slice(b, blocking->scope, inputs);
  for (int i = 0; i < inputs.count; i++)
    if (buffers.items[i])
      build_store(b, values.items[i],
                  slot_access(b, buffers.items[i], slot, values.items[i]->type->size));
}

static bool columns_are_neighbours(const Blocking *blocking) {
  OpList loads =
      collect_ops(blocking->b->arena, innermost_level(blocking->accumulation), is_access);
  for (int i = 0; i < loads.count; i++)
    if (access_jumps(blocking->o, blocking->contraction->columns, loads.items[i]))
      return false;
  return true;
}

// The loops are nested so as to read the inputs in the order in which they lie.
static void pack_panels(const Blocking *blocking, Interval panels, bool clamps) {
  Builder *b = blocking->b;
  int width = tile_width(blocking->panel);
  bool terms_outside = columns_are_neighbours(blocking);
  Levels levels =
      terms_outside ? open_levels(b, blocking->accumulation, NO_VALUES, true) : (Levels){0};
  Loop panel = open_for(b, panels.start, panels.end, NO_VALUES);
  mark_independent(b, panel);
  Loop column = open_count(b, build_index(b, width), true);
  if (!terms_outside)
    levels = open_levels(b, blocking->accumulation, NO_VALUES, true);

  Value *index =
      build_add(b, build_scaled_add(b, blocking->block.start, panel.index, width), column.index);
  if (clamps)
    index = build_min(b, index, build_binary_with(b, CORE_ADDI, blocking->block.end, -1));
  bind_clone(b, loop_index(blocking->contraction->columns), index);
  store_inputs(blocking, blocking->contraction->column_inputs, blocking->packed_columns,
               packed_column_slot(blocking, panel.index, levels.term, column.index));

  if (!terms_outside)
    close_levels(b, levels, NO_VALUES);
  close_for(b, column, NO_VALUES);
  close_for(b, panel, NO_VALUES);
  if (terms_outside)
    close_levels(b, levels, NO_VALUES);
}

static void pack_columns(const Blocking *blocking) {
  Builder *b = blocking->b;
  int width = tile_width(blocking->panel);
  Value *size = interval_size(b, blocking->block),
        *whole = build_binary_with(b, CORE_DIVUI, size, width);
  pack_panels(blocking, (Interval){build_index(b, 0), whole}, false);
  if (!is_constant(build_binary_with(b, CORE_REMUI, interval_size(b, blocking->columns), width), 0))
    pack_panels(blocking, (Interval){whole, count_of(b, size, width)}, true);
}

// A row input that is just a load is read in place. Any other would be computed again for each
// panel.
static bool is_computed(const Blocking *blocking, const Value *input) {
  return !defined_by(input, CORE_LOAD) &&
         value_is_inside(input, blocking->accumulation->levels.items[0]);
}

static void pack_rows(const Blocking *blocking, Interval rows) {
  Builder *b = blocking->b;
  Loop row = open_loop_for(b, blocking->contraction->rows, rows.start, rows.end, true);
  Levels levels = open_levels(b, blocking->accumulation, NO_VALUES, true);
  store_inputs(blocking, blocking->contraction->row_inputs, blocking->packed_rows,
               build_add(b, build_mul(b, build_sub(b, row.index, rows.start), blocking->terms),
                         levels.term));
  close_levels(b, levels, NO_VALUES);
  close_for(b, row, NO_VALUES);
}

// ---- A few rows of a block

static Value *accumulator_slot(const Blocking *blocking, Value *row, Value *column) {
  // One more panel than a block can have keeps the rows out of each other's cache sets.
  return build_scaled_add(blocking->b, column, row, (MAX_PANELS + 1) * tile_width(blocking->panel));
}

// The columns of the block that a row has.
static Interval columns_of_row(const Blocking *blocking, Value *row) {
  Builder *b = blocking->b;
  Interval columns = blocking->block;
  Value *moved = build_add(b, blocking->moving_bound, build_sub(b, row, blocking->rows.start));
  if (blocking->contraction->lower_moves)
    columns.start = build_max(b, columns.start, moved);
  if (blocking->contraction->upper_moves)
    columns.end = build_min(b, columns.end, moved);
  return columns;
}

// The rows that have any column in the block.
static Interval rows_of_block(const Blocking *blocking) {
  Builder *b = blocking->b;
  Interval rows = blocking->rows;
  Value *diagonal = build_sub(b, rows.start, blocking->moving_bound);
  if (blocking->contraction->lower_moves)
    rows.end = build_min(b, rows.end, build_add(b, diagonal, blocking->block.end));
  if (blocking->contraction->upper_moves)
    rows.start = build_max(
        b, rows.start,
        build_binary_with(b, CORE_ADDI, build_add(b, diagonal, blocking->block.start), 1));
  return rows;
}

static void run_phase(const Blocking *blocking, Interval rows, bool finishes) {
  Builder *b = blocking->b;
  Loop row = open_loop_for(b, blocking->contraction->rows, rows.start, rows.end, true);
  Interval columns = columns_of_row(blocking, row.index);
  Loop column = open_loop_for(b, blocking->contraction->columns, columns.start, columns.end, true);
  Value *slot = accumulator_slot(blocking, build_sub(b, row.index, rows.start),
                                 build_sub(b, column.index, blocking->block.start));
  if (finishes)
    clone_finish(b, blocking->accumulation,
                 load_accumulators(b, blocking->accumulation, blocking->accumulators, slot));
  else
    store_accumulators(b, clone_start(b, blocking->accumulation), blocking->accumulators, slot);
  close_for(b, column, NO_VALUES);
  close_for(b, row, NO_VALUES);
}

static void bind_inputs(const Blocking *blocking, ValueList inputs, ValueList buffers,
                        Value *slot) {
  Builder *b = blocking->b;
  ValueList values = COPY_LIST(b->arena, inputs);
  for (int i = 0; i < inputs.count; i++) {
    const Type *type = inputs.items[i]->type;
    values.items[i] = buffers.items[i]
                          ? build_load(b, type, slot_access(b, buffers.items[i], slot, type->size))
                          : clone_value(b, blocking->scope, inputs.items[i]);
  }
  bind_clones(b, inputs, values);
}

static void accumulate_tile(const Blocking *blocking, Interval rows, Value *panel) {
  Builder *b = blocking->b;
  const Contraction *contraction = blocking->contraction;
  const Op *level = innermost_level(blocking->accumulation);
  int width = tile_width(blocking->panel);
  take_location(b, contraction->rows);
  Loop row = open_count(b, build_index(b, blocking->tile_rows), true);
  take_location(b, contraction->columns);
  Loop column = open_count(b, build_index(b, width), true);
  set_tile(b->context, row.op, (Tile){0, blocking->tile_rows});
  set_tile(b->context, column.op, blocking->panel);

  Value *real_row =
      build_min(b, row.index, build_binary_with(b, CORE_ADDI, interval_size(b, rows), -1));
  bind_clone(b, loop_index(contraction->rows), build_add(b, rows.start, real_row));
  Value *slot =
      accumulator_slot(blocking, row.index, build_scaled_add(b, column.index, panel, width));
  Levels levels = open_levels(
      b, blocking->accumulation,
      load_accumulators(b, blocking->accumulation, blocking->accumulators, slot), false);
  bind_clones(b, loop_carried(level), levels.carried);
  bind_inputs(blocking, contraction->row_inputs, blocking->packed_rows,
              build_add(b, build_mul(b, real_row, blocking->terms), levels.term));
  bind_inputs(blocking, contraction->column_inputs, blocking->packed_columns,
              packed_column_slot(blocking, panel, levels.term, column.index));
  for (int i = 0; i < contraction->arithmetic.count; i++)
    clone_op(b, contraction->arithmetic.items[i], NULL);
  store_accumulators(b, close_levels(b, levels, cloned_list(b, core_yielded(level, 0))),
                     blocking->accumulators, slot);
  close_for(b, column, NO_VALUES);
  close_for(b, row, NO_VALUES);
}

static void run_rows(const Blocking *blocking, Interval rows) {
  Builder *b = blocking->b;
  int width = tile_width(blocking->panel);
  run_phase(blocking, rows, false);
  pack_rows(blocking, rows);
  Value *first = columns_of_row(blocking, rows.start).start;
  Value *end = columns_of_row(blocking, build_binary_with(b, CORE_ADDI, rows.end, -1)).end;
  Loop panel = open_for(
      b, build_binary_with(b, CORE_DIVUI, build_trips(b, blocking->block.start, first), width),
      count_of(b, build_trips(b, blocking->block.start, end), width), NO_VALUES);
  accumulate_tile(blocking, rows, panel.index);
  close_for(b, panel, NO_VALUES);
  run_phase(blocking, rows, true);
}

// ---- Blocks

static Value *iterations_of(Builder *b, OpList loops) {
  Value *count = build_index(b, 1);
  for (int i = 0; i < loops.count; i++)
    count = build_mul(b, count, cloned_trips(b, loops.items[i]));
  return count;
}

// Takes the last digit off a number whose digits have any base.
static Value *take_digit(Builder *b, Value **number, Value *base) {
  base = build_max(b, base, build_index(b, 1));
  Value *digit = build_binary(b, CORE_REMUI, *number, base);
  *number = build_binary(b, CORE_DIVUI, *number, base);
  return digit;
}

static void bind_iteration(Builder *b, OpList loops, Value *number) {
  for (int i = loops.count - 1; i >= 0; i--) {
    const Op *loop = loops.items[i];
    bind_clone(
        b, loop_index(loop),
        build_add(b, cloned(b, loop_lower(loop)), take_digit(b, &number, cloned_trips(b, loop))));
  }
}

static void allocate_buffers(Blocking *blocking, Value *panels) {
  Builder *b = blocking->b;
  const Contraction *contraction = blocking->contraction;
  Value *zero = build_index(b, 0);
  for (int i = 0; i < contraction->column_inputs.count; i++)
    PUSH(b->arena, &blocking->packed_columns,
         allocate(b, packed_column_slot(blocking, panels, zero, zero),
                  contraction->column_inputs.items[i]->type));
  for (int i = 0; i < contraction->row_inputs.count; i++) {
    const Value *input = contraction->row_inputs.items[i];
    Value *elements = build_binary_with(b, CORE_MULI, blocking->terms, blocking->tile_rows);
    PUSH(b->arena, &blocking->packed_rows,
         is_computed(blocking, input) ? allocate(b, elements, input->type) : NULL);
  }
  int64_t count = (int64_t)blocking->tile_rows * (MAX_PANELS + 1) * tile_width(blocking->panel);
  blocking->accumulators = build_accumulators(b, blocking->accumulation, count);

  // The padding is computed with too, and stray bits could be slow subnormals.
  ValueList zeros = COPY_LIST(b->arena, innermost_level(blocking->accumulation)->results);
  for (int i = 0; i < zeros.count; i++)
    zeros.items[i] = build_zero(b, zeros.items[i]->type);
  Loop row = open_count(b, build_index(b, blocking->tile_rows), true);
  Loop column =
      open_count(b, build_binary_with(b, CORE_MULI, panels, tile_width(blocking->panel)), true);
  store_accumulators(b, zeros, blocking->accumulators,
                     accumulator_slot(blocking, row.index, column.index));
  close_for(b, column, NO_VALUES);
  close_for(b, row, NO_VALUES);
}

// One task: a share of the rows, in one block of columns.
static void run_block(Blocking *blocking, Interval panels, Value *share, Value *shares) {
  Builder *b = blocking->b;
  int width = tile_width(blocking->panel);
  Interval all = blocking->columns;
  blocking->block =
      (Interval){build_scaled_add(b, all.start, panels.start, width),
                 build_min(b, build_scaled_add(b, all.start, panels.end, width), all.end)};
  ValueList mark = build_service(b, SERVICE_STACK_MARK, NO_VALUES);
  allocate_buffers(blocking, interval_size(b, panels));
  pack_columns(blocking);

  Interval rows = rows_of_block(blocking);
  Value *tiles_in_group = count_of(b, interval_size(b, rows), blocking->tile_rows);
  Interval tiles =
      share_of(b, build_mul(b, iterations_of(b, blocking->contraction->row_groups), tiles_in_group),
               share, shares);
  Loop tile = open_for(b, tiles.start, tiles.end, NO_VALUES);
  Value *group = tile.index;
  Value *first =
      build_scaled_add(b, rows.start, take_digit(b, &group, tiles_in_group), blocking->tile_rows);
  bind_iteration(b, blocking->contraction->row_groups, group);
  run_rows(
      blocking,
      (Interval){first, build_min(b, build_binary_with(b, CORE_ADDI, first, blocking->tile_rows),
                                  rows.end)});
  close_for(b, tile, NO_VALUES);
  build_service(b, SERVICE_STACK_RELEASE, mark);
}

static Value *clamp(Builder *b, Value *value, int64_t least, Value *most) {
  return build_max(b, build_min(b, value, most), build_index(b, least));
}

static Value *count_blocks(const Blocking *blocking, Value *panels) {
  Builder *b = blocking->b;
  int64_t term_bytes = 0;
  for (int i = 0; i < blocking->contraction->column_inputs.count; i++)
    term_bytes +=
        blocking->contraction->column_inputs.items[i]->type->size * tile_width(blocking->panel);
  Value *room = build_index(b, blocking->o->options->machine.cache_bytes[1] / 2 / term_bytes);
  Value *fitting =
      build_binary(b, CORE_DIVUI, room, build_max(b, blocking->terms, build_index(b, 1)));
  return build_ceil_div(b, panels, clamp(b, fitting, FEWEST_PANELS, build_index(b, MAX_PANELS)));
}

// Threads that share a block each pack it, so the rows are divided only as far as they repay that.
static Value *count_shares(const Blocking *blocking, Value *tasks) {
  Builder *b = blocking->b;
  int threads = blocking->o->options->threads;
  Value *rows = build_mul(b, iterations_of(b, blocking->contraction->row_groups),
                          interval_size(b, blocking->rows));
  Value *one = build_index(b, 1), *some = build_max(b, tasks, one);
  Value *wanted =
      build_ceil_div(b, build_index(b, threads > 1 ? TASKS_PER_THREAD * threads : 1), some);
  Value *needed = build_ceil_div(b, build_index(b, threads), some);
  return clamp(b, wanted, 1,
               build_max(b, build_binary_with(b, CORE_DIVUI, rows, ROWS_TO_REPAY_PACKING), needed));
}

static void measure(Blocking *blocking) {
  Builder *b = blocking->b;
  const Contraction *contraction = blocking->contraction;
  blocking->terms = build_term_count(b, blocking->accumulation);
  blocking->rows = (Interval){cloned(b, loop_lower(contraction->rows)),
                              cloned(b, loop_upper(contraction->rows))};
  bind_clone(b, loop_index(contraction->rows), blocking->rows.start);
  ValueList first_row =
      clone_slice(b, blocking->scope, SLICE(contraction->columns->operands, 0, 2));
  blocking->moving_bound = first_row.items[contraction->upper_moves];
  blocking->columns = (Interval){first_row.items[0], first_row.items[1]};
  if (contraction->upper_moves)
    blocking->columns.end =
        build_add(b, first_row.items[1],
                  build_binary_with(b, CORE_ADDI, interval_size(b, blocking->rows), -1));
}

static void run_blocks(Blocking *blocking) {
  Builder *b = blocking->b;
  Value *panels = count_of(b, interval_size(b, blocking->columns), tile_width(blocking->panel));
  Value *blocks = count_blocks(blocking, panels);
  Value *packings = build_mul(b, iterations_of(b, blocking->contraction->batches), blocks);
  Value *shares = count_shares(blocking, packings);
  take_location(b, blocking->scope);
  Loop task = open_count(b, build_mul(b, packings, shares), true);
  // Shares vary slowest, so that each thread's run of tasks has a like part of a triangle.
  Value *number = task.index, *block = take_digit(b, &number, blocks),
        *share = take_digit(b, &number, shares);
  bind_iteration(b, blocking->contraction->batches, number);
  run_block(blocking, share_of(b, panels, block, build_max(b, blocks, build_index(b, 1))), share,
            shares);
  close_for(b, task, NO_VALUES);
}

static bool block(Pass *pass, Builder *b, const Op *op) {
  Contraction contraction;
  if (!find_contraction(pass->o, op, &contraction) ||
      expected_terms(&contraction.accumulation) > MAX_TERMS)
    return false;
  Blocking blocking = {pass->o, b, &contraction, &contraction.accumulation, op};
  choose_tile(&blocking);
  measure(&blocking);
  remark(pass->o, op,
         "blocked for the caches and packed, as a matrix product with a %d x %d register tile",
         blocking.tile_rows, tile_width(blocking.panel));

  // With very many terms, the panels would take more memory than the nest itself.
  Value *has_rows = build_compare(b, SLT, blocking.rows.start, blocking.rows.end);
  Value *has_outputs = build_and(
      b, has_rows, build_compare_with(b, SGT, iterations_of(b, contraction.row_groups), 0));
  Op *fits =
      open_if(b, build_and(b, has_outputs, build_compare_with(b, SLE, blocking.terms, MAX_TERMS)));
  run_blocks(&blocking);
  open_else(b, fits, NO_VALUES);
  clone_op(b, op, NULL);
  close_if(b, fits, NO_VALUES);
  return true;
}

void block_contractions(Optimiser *o) {
  run_pass(o, block, NULL);
}
