// Makes a counted loop of a while loop that steps an integer towards a fixed bound.
#include "core/range.h"
#include "opt/analysis/loops.h"
#include "opt/rebuild.h"
#include "opt/structure.h"

// The constant that one iteration adds to a carried value, or 0.
static int64_t step_per_iteration(const Op *loop, int position) {
  const Op *next = defined_by(core_yielded(loop, 1).items[position], CORE_ADDI);
  const Value *current = next ? core_operand(next, 0) : NULL;
  int64_t step = 0;
  if (current && current->block == op_body(loop, 1) &&
      core_yielded(loop, 0).items[1 + current->index] ==
          op_body(loop, 0)->arguments.items[position])
    constant_i64(core_operand(next, 1), &step);
  return step > INT32_MIN && step < INT32_MAX ? step : 0;
}

bool find_counter(const Op *loop, Counter *counter) {
  if (core_opcode(loop) != CORE_WHILE)
    return false;
  for (const Op *op = op_body(loop, 0)->first; op->next; op = op->next)
    if (!is_speculatable(op))
      return false;
  const Op *test = defined_by(core_yielded(loop, 0).items[0], CORE_CMPI);
  IntegerPredicate predicate = test ? (IntegerPredicate)core_immediate(test) : EQ;
  if (predicate < SLT || predicate > SGE)
    return false;
  int side = core_operand(test, 0)->block != op_body(loop, 0);
  const Value *value = core_operand(test, side);
  Value *bound = core_operand(test, !side);
  if (value->block != op_body(loop, 0) || value_is_inside(bound, loop) || value->type->width > 64 ||
      value->type->width < 32)
    return false;
  *counter = (Counter){value->index, bound, step_per_iteration(loop, value->index),
                       predicate == SLE || predicate == SGE};
  int direction = (predicate == SLT || predicate == SLE) != side ? 1 : -1;
  return counter->step * direction > 0;
}

// On the step that takes it past the bound.
static bool may_wrap(Builder *b, const Counter *counter) {
  int64_t overshoot = counter->step - (counter->is_inclusive ? 0 : counter->step > 0 ? 1 : -1);
  return !cannot_wrap(CORE_ADDI, counter->bound, build_integer(b, counter->bound->type, overshoot));
}

static Value *count_trips(Builder *b, const Counter *counter, Value *start, Value *end) {
  int direction = counter->step > 0 ? 1 : -1;
  Value *distance = direction > 0 ? build_trips(b, start, end) : build_trips(b, end, start);
  return build_ceil_div(b, build_binary_with(b, CORE_MINUI, distance, INT64_MAX),
                        build_index(b, counter->step * direction));
}

// The test is repeated at the top of the body and after the loop, for the values that it passes on.
static ValueList clone_test(Builder *b, const Op *loop, ValueList carried, const Counter *counter,
                            Value *value) {
  carried = COPY_LIST(b->arena, carried);
  carried.items[counter->position] = build_resize(b, value, counter->bound->type->width, true);
  bind_clones(b, op_body(loop, 0)->arguments, carried);
  ValueList tested = clone_block(b, op_body(loop, 0), NULL);
  return SLICE(tested, 1, tested.count - 1);
}

static bool count(Pass *pass, Builder *b, const Op *op) {
  Counter counter;
  if (!find_counter(op, &counter))
    return false;
  counter.bound = cloned(b, counter.bound);
  if (may_wrap(b, &counter))
    return false;
  ValueList initial = cloned_list(b, op->operands);
  Value *start = build_resize(b, initial.items[counter.position], 64, true);
  Value *end = build_binary_with(b, CORE_ADDI, build_resize(b, counter.bound, 64, true),
                                 counter.is_inclusive ? (counter.step > 0 ? 1 : -1) : 0);
  bool is_plain = counter.step == 1;
  Value *trips = count_trips(b, &counter, start, end);
  Loop loop =
      is_plain ? open_for(b, start, end, initial) : open_for(b, build_index(b, 0), trips, initial);
  Value *value = is_plain ? loop.index : build_scaled_add(b, start, loop.index, counter.step);
  bind_clones(b, op_body(op, 1)->arguments, clone_test(b, op, loop.carried, &counter, value));
  ValueList results = close_for(b, loop, clone_block(b, op_body(op, 1), &pass->rewriter));
  Value *final =
      is_plain ? build_max(b, start, end) : build_scaled_add(b, start, trips, counter.step);
  bind_clones(b, op->results, clone_test(b, op, results, &counter, final));
  return true;
}

static bool has_counter(const Op *op) {
  return find_counter(op, &(Counter){0});
}

void count_while_loops(Optimiser *o) {
  if (first_op(o->function, has_counter))
    run_pass(o, count, NULL);
}
