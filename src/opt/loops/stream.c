// Sums the columns of a large matrix by reading its rows.
//
// A block of neighbouring outputs keeps its accumulators in the first-level cache, and the
// accumulating loops move outside the loop over that block. Memory is then read in the order in
// which it lies.
#include "opt/loops/accumulation.h"
#include "opt/rebuild.h"

#include <math.h>

enum {
  MAX_BLOCK = 4096, // outputs
  BLOCK_MULTIPLE = 32,
  FEW_TERMS = 32, // so many streams the hardware can follow as they are
  WIDE_ROW_BYTES = 512,
};

static bool walks_long_columns(Optimiser *o, const Accumulation *accumulation) {
  const Op *level = innermost_level(accumulation);
  OpList loads = collect_ops(o->arena, level, is_access);
  double terms = expected_terms(accumulation);
  for (int i = 0; i < loads.count && terms > FEW_TERMS; i++) {
    const Op *load = loads.items[i];
    double row_bytes = expected_trips(accumulation->loop) * (double)access_bytes(load);
    int64_t step = access_step(o, level, load);
    double row_distance = step == IRREGULAR ? 0 : fabs((double)step);
    if (access_is_contiguous(o, accumulation->loop, load) && access_jumps(o, level, load) &&
        row_bytes >= WIDE_ROW_BYTES &&
        terms * fmax(row_bytes, row_distance) > (double)o->options->machine.cache_bytes[1] / 2)
      return true;
  }
  return false;
}

// As few blocks as the cache allows, but the same number for each thread.
static Value *build_block_size(Optimiser *o, Builder *b, Value *outputs, int64_t greatest) {
  int threads = o->options->threads;
  Value *rounds = build_ceil_div(b, outputs, build_index(b, greatest * threads));
  Value *blocks = build_binary_with(b, CORE_MULI, build_max(b, rounds, build_index(b, 1)), threads);
  Value *multiples =
      build_ceil_div(b, outputs, build_binary_with(b, CORE_MULI, blocks, BLOCK_MULTIPLE));
  Value *size = build_binary_with(b, CORE_MULI, multiples, BLOCK_MULTIPLE);
  return build_min(b, build_max(b, size, build_index(b, 4 * BLOCK_MULTIPLE)),
                   build_index(b, greatest));
}

static bool stream(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  Accumulation accumulation;
  if (!is_for(op) || !is_marked_independent(op) || op->results.count ||
      !find_accumulation(o, op, op, &accumulation) || !walks_long_columns(o, &accumulation))
    return false;
  remark(o, op, "its sums run side by side, so that rows are read in order");
  const Op *level = innermost_level(&accumulation);
  int64_t greatest = MAX_BLOCK * 4 / max_i64(op_result(level, 0)->type->size, 4);
  Value *lower = cloned(b, loop_lower(op)), *upper = cloned(b, loop_upper(op));
  Value *outputs = build_trips(b, lower, upper), *size = build_block_size(o, b, outputs, greatest);
  Loop blocks = open_count(b, build_ceil_div(b, outputs, size), true);
  Value *start = build_add(b, lower, build_mul(b, blocks.index, size));
  Value *end = build_min(b, build_add(b, start, size), upper);
  ValueList buffers = build_accumulators(b, &accumulation, greatest);

  Loop output = open_loop_for(b, op, start, end, true);
  store_accumulators(b, clone_start(b, &accumulation), buffers, build_sub(b, output.index, start));
  close_for(b, output, NO_VALUES);

  Levels levels = open_levels(b, &accumulation, NO_VALUES, false);
  output = open_loop_for(b, op, start, end, true);
  Value *slot = build_sub(b, output.index, start);
  bind_clones(b, loop_carried(level), load_accumulators(b, &accumulation, buffers, slot));
  store_accumulators(b, clone_body(b, op, level, NULL), buffers, slot);
  close_for(b, output, NO_VALUES);
  close_levels(b, levels, NO_VALUES);

  output = open_loop_for(b, op, start, end, true);
  clone_finish(b, &accumulation,
               load_accumulators(b, &accumulation, buffers, build_sub(b, output.index, start)));
  close_for(b, output, NO_VALUES);
  close_for(b, blocks, NO_VALUES);
  return true;
}

void stream_reductions(Optimiser *o) {
  run_pass(o, stream, NULL);
}
