// Gives each loop nest two versions behind one guard.
//
// The nest is copied into a function of its own, a kernel, whose arguments have the properties that
// the guard will test: modest sizes, unit strides, accesses in bounds and no overlap. The kernel
// passes take those for granted. If the guard fails, the nest runs as written and blames the first
// fault.
#include "core/range.h"
#include "opt/nests/guard.h"
#include "opt/nests/small_copies.h"

// Analysis compares accesses in pairs, over all their loops, and GCC would have both versions to
// compile.
enum { MAX_NEST_OPS = 2000, MAX_NEST_ACCESSES = 160, MAX_NEST_DEPTH = 10, MAX_LOOPS_IN_RUN = 8 };

// Sizes and indices within this leave room for sums and products that cannot wrap.
static const int64_t MODEST = (int64_t)1 << 40;

// ---- Finding nests

typedef struct {
  const Op *nest, *found;
} EffectSearch;

static bool has_known_effect(Op *op, void *state) {
  EffectSearch *search = state;
  Opcode opcode = core_opcode(op);
  if (opcode == CORE_CALL || opcode == CORE_CALL_FOREIGN || opcode == CORE_COMPARE_EXCHANGE ||
      opcode == CORE_PARALLEL || (is_service(op) && !is_small_copy(op, search->nest)) ||
      (is_access(op) && core_access(op).mode == ACCESS_ORDERED))
    search->found = op;
  return !search->found;
}

// The first op whose effects the kernel passes could not see, or NULL.
static const Op *unknown_effect_in(const Op *nest) {
  EffectSearch search = {nest};
  op_walk((Op *)nest, has_known_effect, &search);
  return search.found;
}

static bool is_small(Optimiser *o, OpList ops) {
  int count = 0, accesses = 0;
  for (int i = 0; i < ops.count && count <= MAX_NEST_OPS; i++) {
    count += count_ops(ops.items[i]);
    accesses += collect_ops(o->arena, ops.items[i], is_access).count;
  }
  return count <= MAX_NEST_OPS && accesses <= MAX_NEST_ACCESSES;
}

// A while loop gains only the hoisting of its checks, so a counted loop inside it is the better
// nest.
static bool is_nest(Optimiser *o, const Op *op) {
  bool is_loop = is_for(op) || (core_opcode(op) == CORE_WHILE && !first_op(op, is_for) &&
                                first_op(op, can_fault));
  return is_loop && nesting_depth(op) <= MAX_NEST_DEPTH && !unknown_effect_in(op) &&
         is_small(o, LIST_OF(OpList, Op *, (Op *)op));
}

// Neighbouring loops over the same range are taken together, so that they can be fused.
static OpList run_from(Optimiser *o, const Op *first) {
  OpList run = {0};
  PUSH(o->arena, &run, (Op *)first);
  int kept = 1, loops = 1;
  for (Op *op = first->next; is_for(first) && !first->results.count && loops < MAX_LOOPS_IN_RUN;
       op = op->next) {
    if (!is_for(op) && !is_speculatable(op))
      break;
    PUSH(o->arena, &run, op);
    if (!is_for(op))
      continue;
    if (op->results.count || loop_lower(op) != loop_lower(first) ||
        loop_upper(op) != loop_upper(first) || !is_nest(o, op) || !is_small(o, run))
      break;
    kept = run.count;
    loops++;
  }
  return SLICE(run, 0, kept);
}

// ---- Outlining

typedef struct {
  Optimiser *o;
  OpList run;
  Map inside; // the ops of the run, and those before it that the kernel computes for itself
  OpList prelude;
  ValueList arguments;
  Map assumed; // from an argument to its Range
} Outline;

// With these inside, the kernel knows how its pointers and bounds relate to each other.
static bool is_constant_offset(const Op *op) {
  Opcode opcode = core_opcode(op);
  return (opcode == CORE_PTR_ADD || opcode == CORE_ADDI || opcode == CORE_MULI) &&
         defined_by(core_operand(op, 1), CORE_CONSTANT);
}

static void capture(Outline *outline, Value *value) {
  Arena *arena = outline->o->arena;
  if (map_get(&outline->assumed, value) || (value->op && map_get(&outline->inside, value->op)))
    return;
  if (value->op && is_constant_offset(value->op) && outline->prelude.count < MAX_NEST_ACCESSES) {
    map_put(arena, &outline->inside, value->op, value->op);
    if (!defined_by(core_operand(value->op, 0), CORE_CONSTANT))
      capture(outline, core_operand(value->op, 0));
    PUSH(arena, &outline->prelude, value->op);
    return;
  }
  PUSH(arena, &outline->arguments, value);
  map_put(arena, &outline->assumed, value, arena_copy(arena, &value->range, sizeof(Range)));
}

static void assume(Outline *outline, const Value *value, int64_t min, int64_t max) {
  Range *range = map_get(&outline->assumed, value);
  if (range && value->type->kind == TYPE_INTEGER && value->type->width <= 64 && min <= range->max &&
      max >= range->min)
    *range = (Range){max_i64(range->min, min), min_i64(range->max, max)};
}

// Follows the ops through which an argument can be a size, a stride or an index, and not mere data.
static void assume_modest(Outline *outline, const Value *value, Map *seen) {
  if (map_get(seen, value))
    return;
  map_put(outline->o->arena, seen, value, value);
  assume(outline, value, -MODEST, MODEST);
  const Op *op = map_get(&outline->assumed, value) ? NULL : value->op;
  Opcode opcode = op ? core_opcode(op) : CORE_CONSTANT;
  bool is_logic = (opcode == CORE_ANDI || opcode == CORE_ORI) && value->type->width == 1;
  if (is_logic || opcode == CORE_ADDI || opcode == CORE_SUBI || opcode == CORE_MULI ||
      opcode == CORE_MINSI || opcode == CORE_MAXSI || opcode == CORE_PTR_ADD)
    for (int i = 0; i < op->operands.count; i++)
      assume_modest(outline, core_operand(op, i), seen);
}

// The last dimension of a memref is nearly always the contiguous one.
static void assume_unit_stride(Outline *outline, const Op *access) {
  ValueList subscripts = core_access(access).subscripts;
  if (!subscripts.count)
    return;
  const Value *stride = subscripts.items[subscripts.count - 1];
  const Op *in_bytes = defined_by(stride, CORE_MULI);
  assume(outline, in_bytes ? core_operand(in_bytes, 0) : stride, 1, 1);
}

static void assume_not_empty(Outline *outline, const Op *loop) {
  int64_t lower, added = 0;
  const Value *upper = loop_upper(loop);
  if (defined_by(upper, CORE_ADDI) && constant_i64(core_operand(upper->op, 1), &added))
    upper = core_operand(upper->op, 0);
  if (constant_i64(loop_lower(loop), &lower) && is_within(loop_lower(loop), -MODEST, MODEST) &&
      added > -MODEST && added < MODEST)
    assume(outline, upper, lower - added + 1, MODEST);
}

typedef struct {
  Outline *outline;
  Map seen;
} Assuming;

static bool assume_for_op(Op *op, void *state) {
  Assuming *assuming = state;
  Outline *outline = assuming->outline;
  ValueList structural = {0};
  if (is_for(op)) {
    structural = SLICE(op->operands, 0, 2);
    assume_not_empty(outline, op);
  } else if (is_access(op)) {
    structural = core_access(op).subscripts;
    assume_modest(outline, core_access(op).base, &assuming->seen);
    if (outline->o->options->level >= 2)
      assume_unit_stride(outline, op);
  } else if (is_service(op)) {
    assume_modest(outline, core_operand(op, 0), &assuming->seen);
    assume_modest(outline, core_operand(op, 2), &assuming->seen);
  } else if (core_opcode(op) == CORE_CHECK && op_integer(op, "kind", 0) == FAULT_OUT_OF_BOUNDS) {
    structural = SLICE(op->operands, 1, op->operands.count - 1);
    const Op *bound = defined_by(core_operand(op, 0), CORE_CMPI);
    if (bound && core_immediate(bound) == ULT)
      assume(outline, core_operand(bound, 1), 0, MODEST);
  }
  for (int i = 0; i < structural.count; i++)
    assume_modest(outline, structural.items[i], &assuming->seen);
  return true;
}

static Outline outline_run(Optimiser *o, OpList run) {
  Outline outline = {o, run};
  for (int i = 0; i < run.count; i++)
    map_put(o->arena, &outline.inside, run.items[i], run.items[i]);
  for (int i = 0; i < run.count; i++) {
    ValueList captured = captured_values(o->arena, run.items[i]);
    for (int c = 0; c < captured.count; c++)
      capture(&outline, captured.items[c]);
  }
  Assuming assuming = {&outline};
  for (int i = 0; i < run.count; i++)
    op_walk(run.items[i], assume_for_op, &assuming);
  return outline;
}

static bool expand_copy(Rewriter *rewriter, Builder *b, const Op *op) {
  (void)rewriter;
  if (is_service(op))
    expand_small_copy(b, op);
  return is_service(op);
}

// Only a run of one loop has results.
static Op *build_kernel(const Outline *outline) {
  Context *context = outline->o->context;
  const Op *first = outline->run.items[0];
  Builder b;
  open_function(&b, context, "kernel", types_of(context, outline->arguments), first->location);
  for (int i = 0; i < outline->arguments.count; i++) {
    Value *argument = op_body(b.function, 0)->arguments.items[i];
    argument->range = *(Range *)map_get(&outline->assumed, outline->arguments.items[i]);
    bool is_fixed = argument->range.min == argument->range.max;
    bind_clone(&b, outline->arguments.items[i],
               is_fixed ? build_integer(&b, argument->type, argument->range.min) : argument);
  }
  for (int i = 0; i < outline->prelude.count; i++)
    clone_op(&b, outline->prelude.items[i], NULL);
  for (int i = 0; i < outline->run.count; i++)
    clone_op(&b, outline->run.items[i], &(Rewriter){expand_copy});
  build_exit(&b, cloned_list(&b, first->results));
  return close_function(&b, types_of(context, first->results));
}

static Value *build_assumptions(Builder *b, const Outline *outline) {
  Value *guard = build_bool(b, true);
  for (int i = 0; i < outline->arguments.count; i++) {
    Value *argument = outline->arguments.items[i];
    const Range *range = map_get(&outline->assumed, argument);
    if (range->min == argument->range.min && range->max == argument->range.max)
      continue;
    Value *above_least = build_binary_with(b, CORE_SUBI, cloned(b, argument), range->min);
    guard = build_and(b, guard, build_compare_with(b, ULE, above_least, range->max - range->min));
  }
  return guard;
}

// ---- Versions

static void transform_kernel(Optimiser *kernel) {
  forward_memory(kernel);
  convert_to_selects(kernel);
  distribute_loops(kernel);
  recognise_copies(kernel);
  interchange_loops(kernel);
  fuse_loops(kernel);
  collapse_loops(kernel);
  split_at_conflicts(kernel);
  promote_to_registers(kernel);
  cut_into_panels(kernel);
  mark_parallel_loops(kernel);
  privatise_histograms(kernel);
  block_contractions(kernel);
  cut_into_strips(kernel);
  stream_reductions(kernel);
  block_substitutions(kernel);
  tile_transpositions(kernel);
  carry_recurrences(kernel);
  plan_tiles(kernel);
  widen_loops(kernel);
  unroll_short_loops(kernel);
  forward_memory(kernel);
}

static void bind_arguments(Builder *b, const Optimiser *kernel, const Outline *outline) {
  bind_clones(b, op_body(kernel->function, 0)->arguments, cloned_list(b, outline->arguments));
}

static void build_versions(Builder *b, const Outline *outline, Optimiser *kernel, Value *guard) {
  const Op *first = outline->run.items[0];
  // The values between the loops may be used after them too.
  for (int i = 0; i < outline->run.count; i++)
    if (is_speculatable(outline->run.items[i]))
      clone_op(b, outline->run.items[i], NULL);
  Op *choice = open_if(b, guard);
  bind_arguments(b, kernel, outline);
  open_else(b, choice, clone_block(b, op_body(kernel->function, 0), NULL));
  for (int i = 0; i < outline->run.count; i++)
    if (!is_speculatable(outline->run.items[i]))
      clone_op(b, outline->run.items[i], NULL);
  bind_clones(b, first->results, close_if(b, choice, cloned_list(b, first->results)));
}

static bool version_nest(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  Map *taken = pass->state;
  if (map_get(taken, op))
    return true;
  if (!is_nest(o, op)) {
    o->nest = op->location;
    if (is_for(op) && is_innermost(op))
      remark(o, unknown_effect_in(op), "the loop runs as written: %s",
             unknown_effect_in(op) ? "this op's effects are not known" : "it is too large");
    return false;
  }
  Outline outline = outline_run(o, run_from(o, op));
  Optimiser kernel = {o->context,  o->arena, o->options, o->unit, build_kernel(&outline),
                      op->location};
  Value *guard = build_assumptions(b, &outline);
  bind_arguments(b, &kernel, &outline);
  guard = build_and(b, guard, hoist_checks(&kernel, b));
  hoist_invariant_checks(&kernel);
  bind_arguments(b, &kernel, &outline);
  Value *disjoint = o->options->level >= 2 && is_for(op) ? guard_against_overlap(&kernel, b) : NULL;
  if (disjoint && !is_constant(disjoint, false)) {
    guard = build_and(b, guard, disjoint);
    transform_kernel(&kernel);
  }
  take_location(b, op);
  build_versions(b, &outline, &kernel, guard);
  replace_function(&kernel, NULL);
  for (int i = 1; i < outline.run.count; i++)
    map_put(o->arena, taken, outline.run.items[i], op);
  return true;
}

void optimise_nests(Optimiser *o) {
  run_pass(o, version_nest, &(Map){0});
}
