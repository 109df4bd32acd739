// A core.for counts by 1 in i64, so that every subscript is plainly affine in its index.
//
// A loop that does the same keeps its bounds. Any other counts its trips from 0, and its own index
// is `lower + trip * step`. No index past the last is ever computed, so a loop whose next step
// would wrap around simply ends.
#include "lower/loops.h"

#include "ir/limits.h"

// Narrow integers of either signedness fit a signed i64, with room for their differences.
static Interval widen(Builder *b, Interval interval) {
  if (interval.lower->type->width >= 64)
    return interval;
  bool is_signed = !interval.is_unsigned;
  return (Interval){build_resize(b, interval.lower, 64, is_signed),
                    build_resize(b, interval.upper, 64, is_signed),
                    build_resize(b, interval.step, 64, is_signed)};
}

static bool is_signed_i64(Interval interval) {
  return interval.lower->type->width == 64 && !interval.is_unsigned;
}

static bool span_fits_i64(Interval interval) {
  Range lower = interval.lower->range, upper = interval.upper->range;
  int64_t span;
  return is_signed_i64(interval) && !__builtin_sub_overflow(upper.max, lower.min, &span) &&
         !__builtin_sub_overflow(upper.min, lower.max, &span);
}

// Not positive for an empty interval. A count past 63 bits is cut short, as nobody will see it end.
static Value *count_trips(Builder *b, Interval interval) {
  Value *span = build_sub(b, interval.upper, interval.lower);
  if (span_fits_i64(interval))
    return build_ceil_div(b, span, interval.step);

  Value *last =
      build_binary(b, CORE_DIVUI, build_binary_with(b, CORE_SUBI, span, 1), interval.step);
  last = build_resize(b, build_binary_with(b, CORE_MINUI, last, INT64_MAX - 1), 64, false);
  Value *runs = build_compare(b, interval.is_unsigned ? ULT : SLT, interval.lower, interval.upper);
  return build_select(b, runs, build_binary_with(b, CORE_ADDI, last, 1), build_index(b, 0));
}

static void check_step(Builder *b, Interval interval) {
  build_check(b, build_compare_with(b, interval.is_unsigned ? NE : SGT, interval.step, 0),
              FAULT_ASSERT, "a loop's step must be positive, but is {}",
              VALUES(build_resize(b, interval.step, 64, true)));
}

static Loop open_interval(Builder *b, Interval interval, ValueList initial, Value **index) {
  if (is_signed_i64(interval) && is_constant(interval.step, 1)) {
    Loop loop = open_for(b, interval.lower, interval.upper, initial);
    *index = loop.index;
    return loop;
  }
  Loop loop = open_for(b, build_index(b, 0), count_trips(b, interval), initial);
  Value *trip = build_resize(b, loop.index, interval.step->type->width, true);
  *index = build_add(b, interval.lower, build_mul(b, trip, interval.step));
  return loop;
}

Nest open_nest(Builder *b, IntervalList intervals, ValueList initial) {
  if (intervals.count > MAX_RANK)
    lower_unsupported(b, "%d loops in one op; the limit is %d", intervals.count, MAX_RANK);
  for (int d = 0; d < intervals.count; d++)
    check_step(b, widen(b, intervals.items[d]));

  Nest nest = {.carried = initial};
  for (int d = 0; d < intervals.count; d++) {
    Value *index;
    Loop loop = open_interval(b, widen(b, intervals.items[d]), nest.carried, &index);
    PUSH(b->arena, &nest.loops, loop);
    PUSH(b->arena, &nest.indices,
         build_resize(b, index, intervals.items[d].lower->type->width, true));
    nest.carried = loop.carried;
  }
  return nest;
}

Nest open_box(Builder *b, ValueList sizes) {
  IntervalList intervals = {0};
  for (int d = 0; d < sizes.count; d++)
    PUSH(b->arena, &intervals, (Interval){build_index(b, 0), sizes.items[d], build_index(b, 1)});
  return open_nest(b, intervals, NO_VALUES);
}

void mark_nest_independent(Builder *b, const Nest *nest) {
  for (int d = 0; d < nest->loops.count; d++)
    mark_independent(b, nest->loops.items[d]);
}

ValueList close_nest(Builder *b, const Nest *nest, ValueList yielded) {
  for (int d = nest->loops.count - 1; d >= 0; d--)
    yielded = close_for(b, nest->loops.items[d], yielded);
  return yielded;
}
