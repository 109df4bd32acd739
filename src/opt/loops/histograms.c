// Frees a loop whose iterations meet only in a small table, into which they add integers.
//
// Each share of the iterations counts in a table of its own, and those are added up afterwards.
#include "opt/analysis/dependence.h"
#include "opt/analysis/reductions.h"
#include "opt/analysis/span.h"
#include "opt/rebuild.h"

enum { MAX_TABLE_BYTES = 1 << 19, FEWEST_UPDATES = 1 << 16, UPDATES_PER_ENTRY = 16 };

typedef struct {
  Rewriter rewriter;
  Value *root;
  OpList accesses;
  Opcode combiner;
  const Type *type;
  int64_t low, entries; // the offset of the first in bytes, and how many there are
  Value *own;           // where the root would be, in the table of the share that is being built
} Histogram;

static bool is_only_updated(Histogram *histogram) {
  int stores = 0;
  for (int i = 0; i < histogram->accesses.count; i++) {
    const Op *access = histogram->accesses.items[i], *load;
    if (resists_reordering(access))
      return false;
    if (!is_store(access))
      continue;
    Opcode combiner = update_of(access, &load);
    const Type *type = core_access_type(access);
    if (combiner == CORE_CONSTANT || type->kind != TYPE_INTEGER ||
        (stores++ && (combiner != histogram->combiner || type != histogram->type)))
      return false;
    histogram->combiner = combiner;
    histogram->type = type;
  }
  return 2 * stores == histogram->accesses.count;
}

static double expected_updates(const Op *loop, const Op *access) {
  double count = expected_trips(loop);
  for (const Op *around = op_parent(access); around != loop; around = op_parent(around))
    count *= is_for(around) ? expected_trips(around) : 1;
  return count;
}

static bool is_small_enough(Optimiser *o, Builder *b, const Op *loop, Histogram *histogram) {
  for (int i = 0; i < histogram->accesses.count; i++)
    if (!is_on_grid(o, histogram->accesses.items[i], histogram->type->size))
      return false;
  Span span = build_span(o, b, histogram->accesses);
  int64_t high;
  if (!span.low || !constant_i64(span.low, &histogram->low) || !constant_i64(span.high, &high) ||
      high - histogram->low > MAX_TABLE_BYTES)
    return false;
  histogram->low -=
      (histogram->low % histogram->type->size + histogram->type->size) % histogram->type->size;
  histogram->entries = (high - histogram->low) / histogram->type->size;
  double updates = expected_updates(loop, histogram->accesses.items[0]);
  return updates >= FEWEST_UPDATES &&
         updates >= (double)(UPDATES_PER_ENTRY * histogram->entries * o->options->threads);
}

static bool find_histogram(Optimiser *o, Builder *b, const Op *loop, Histogram *histogram) {
  RelationList in_order = RELATIONS(iteration_order(loop, SLT));
  Conflict conflict = find_conflict_in(o, loop, in_order);
  if (!conflict.first || !is_argument(o, access_root(conflict.first)))
    return false;
  histogram->root = access_root(conflict.first);
  OpList all = collect_ops(o->arena, loop, is_access), others = {0};
  for (int i = 0; i < all.count; i++)
    PUSH(o->arena, access_root(all.items[i]) == histogram->root ? &histogram->accesses : &others,
         all.items[i]);
  // A table that is walked in order is better shared out by its entries.
  const Op *innermost = op_parent(conflict.first);
  while (!is_for(innermost))
    innermost = op_parent(innermost);
  bool is_scattered = access_step(o, innermost, conflict.first) == IRREGULAR;
  return is_scattered && is_only_updated(histogram) &&
         !find_conflict(o, loop, others, others, in_order).first &&
         is_small_enough(o, b, loop, histogram);
}

static Value *rebased(Builder *b, const Histogram *histogram, Value *pointer) {
  if (pointer == histogram->root)
    return histogram->own;
  return build_ptr_add(b, rebased(b, histogram, core_operand(pointer->op, 0)),
                       cloned(b, core_operand(pointer->op, 1)));
}

static bool redirect(Rewriter *rewriter, Builder *b, const Op *op) {
  const Histogram *histogram = (Histogram *)rewriter;
  if (!is_access(op) || access_root(op) != histogram->root)
    return false;
  Access access = cloned_access(b, op);
  access.base = rebased(b, histogram, core_access(op).base);
  if (is_store(op))
    build_store(b, cloned(b, core_operand(op, 0)), access);
  else
    bind_clone(b, op_result(op, 0), build_load(b, histogram->type, access));
  return true;
}

// An entry that no share changed need not even exist.
static void merge_table(Builder *b, const Histogram *histogram, Value *table) {
  const Type *type = histogram->type;
  Loop entry = open_count(b, build_index(b, histogram->entries), false);
  Value *count = build_load(b, type, slot_access(b, table, entry.index, type->size));
  Op *changed =
      open_if(b, build_compare(b, NE, count, build_neutral(b, histogram->combiner, type)));
  Access total =
      slot_access(b, build_ptr_add(b, cloned(b, histogram->root), build_index(b, histogram->low)),
                  entry.index, type->size);
  build_store(b, build_binary(b, histogram->combiner, build_load(b, type, total), count), total);
  close_if(b, changed, NO_VALUES);
  close_for(b, entry, NO_VALUES);
}

static bool privatise(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  Histogram histogram = {{redirect}};
  // After a fault, the table must hold all that was counted before it.
  if (!is_for(op) || is_marked_independent(op) || op->results.count || first_op(op, can_fault) ||
      op_parent(op) != o->function || !find_histogram(o, b, op, &histogram))
    return false;
  remark(o, op, "each thread counts in a table of its own");
  // A line between the tables keeps the prefetchers of two cores apart.
  int64_t table_bytes =
      round_up(histogram.entries * histogram.type->size, CACHE_LINE) + 2 * CACHE_LINE;
  Value *shares = build_index(b, o->options->threads);
  ValueList mark = build_service(b, SERVICE_STACK_MARK, NO_VALUES);
  Value *tables = build_scratch(b, build_binary_with(b, CORE_MULI, shares, table_bytes));

  Loop share = open_count(b, shares, true);
  Value *table =
      build_ptr_add(b, tables, build_binary_with(b, CORE_MULI, share.index, table_bytes));
  Loop entry = open_count(b, build_index(b, histogram.entries), true);
  build_store(b, build_neutral(b, histogram.combiner, histogram.type),
              slot_access(b, table, entry.index, histogram.type->size));
  close_for(b, entry, NO_VALUES);
  histogram.own = build_ptr_add(b, table, build_index(b, -histogram.low));
  Value *bounds[2];
  build_share(b, cloned(b, loop_lower(op)), cloned(b, loop_upper(op)), share.index, shares, bounds);
  Loop loop = open_loop_for(b, op, bounds[0], bounds[1], false);
  close_for(b, loop, clone_block(b, op_body(op, 0), &histogram.rewriter));
  close_for(b, share, NO_VALUES);

  share = open_count(b, shares, false);
  merge_table(b, &histogram,
              build_ptr_add(b, tables, build_binary_with(b, CORE_MULI, share.index, table_bytes)));
  close_for(b, share, NO_VALUES);
  build_service(b, SERVICE_STACK_RELEASE, mark);
  return true;
}

void privatise_histograms(Optimiser *o) {
  if (o->options->threads > 1)
    run_pass(o, privatise, NULL);
}
