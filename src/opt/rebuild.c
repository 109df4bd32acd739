#include "opt/rebuild.h"

#include "core/range.h"

typedef struct {
  Builder *b;
  const Op *scope;
  Map visited;
} Slicer;

static void clone_definitions(Slicer *slicer, ValueList values) {
  Builder *b = slicer->b;
  for (int i = 0; i < values.count; i++) {
    const Op *op = values.items[i]->op;
    if (!op || map_get(&slicer->visited, op) || !value_is_inside(values.items[i], slicer->scope))
      continue;
    map_put(b->arena, &slicer->visited, op, op);
    clone_definitions(slicer, op->regions.count ? captured_values(b->arena, op) : op->operands);
    clone_op(b, op, NULL);
  }
}

ValueList clone_slice(Builder *b, const Op *scope, ValueList values) {
  Location location = b->location;
  clone_definitions(&(Slicer){b, scope}, values);
  b->location = location;
  return cloned_list(b, values);
}

Value *clone_value(Builder *b, const Op *scope, Value *value) {
  return clone_slice(b, scope, VALUES(value)).items[0];
}

void clone_surroundings(Builder *b, const Op *scope, const Op *loop) {
  ValueList needed = {0};
  FOR_EACH_OP (op, op_body(loop, 0)) {
    ValueList captured = op->regions.count ? captured_values(b->arena, op) : op->operands;
    for (int i = 0; i < captured.count; i++)
      if (!value_is_inside(captured.items[i], loop))
        PUSH(b->arena, &needed, captured.items[i]);
  }
  clone_slice(b, scope, needed);
}

ValueList clone_body(Builder *b, const Op *scope, const Op *loop, Rewriter *rewriter) {
  clone_surroundings(b, scope, loop);
  return clone_block(b, op_body(loop, 0), rewriter);
}

Loop open_loop_for(Builder *b, const Op *original, Value *lower, Value *upper, bool independent) {
  take_location(b, original);
  Loop loop = open_for(b, lower, upper, NO_VALUES);
  if (independent)
    mark_independent(b, loop);
  bind_clone(b, loop_index(original), loop.index);
  return loop;
}

Loop reopen_loop(Builder *b, const Op *scope, const Op *original, ValueList initial) {
  ValueList bounds = clone_slice(b, scope, SLICE(original->operands, 0, 2));
  take_location(b, original);
  Loop loop = open_for(b, bounds.items[0], bounds.items[1], initial);
  bind_clone(b, loop_index(original), loop.index);
  return loop;
}

Loop open_count(Builder *b, Value *count, bool independent) {
  Loop loop = open_for(b, build_index(b, 0), count, NO_VALUES);
  if (independent)
    mark_independent(b, loop);
  return loop;
}

Loop open_blocks(Builder *b, const Op *original, int64_t size, bool independent, Value *bounds[2]) {
  Value *lower = cloned(b, loop_lower(original)), *upper = cloned(b, loop_upper(original));
  Loop blocks = open_count(b, build_ceil_div(b, build_trips(b, lower, upper), build_index(b, size)),
                           independent);
  bounds[0] = build_scaled_add(b, lower, blocks.index, size);
  bounds[1] = build_binary_with(b, CORE_ADDI, bounds[0], size);
  if (known_trips(original) == UNKNOWN_TRIPS || known_trips(original) % size)
    bounds[1] = build_min(b, bounds[1], upper);
  return blocks;
}

void build_share(Builder *b, Value *lower, Value *upper, Value *index, Value *count,
                 Value *bounds[2]) {
  Value *trips = build_trips(b, lower, upper);
  Value *each = build_binary(b, CORE_DIVUI, trips, count),
        *extra = build_binary(b, CORE_REMUI, trips, count);
  for (int i = 0; i < 2; i++) {
    Value *before = build_binary_with(b, CORE_ADDI, index, i);
    bounds[i] =
        build_add(b, lower, build_add(b, build_mul(b, before, each), build_min(b, before, extra)));
  }
}

Value *build_scratch(Builder *b, Value *bytes) {
  return build_service(b, SERVICE_STACK_ALLOCATE, VALUES(bytes, build_index(b, CACHE_LINE)))
      .items[0];
}

Value *build_min(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_MINSI, lhs, rhs);
}

Value *build_max(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_MAXSI, lhs, rhs);
}

Value *build_trips(Builder *b, Value *lower, Value *upper) {
  if (cannot_wrap(CORE_SUBI, upper, lower))
    return build_max(b, build_sub(b, upper, lower), build_index(b, 0));
  return build_sub(b, build_max(b, upper, lower), lower);
}

Value *cloned_trips(Builder *b, const Op *loop) {
  return build_trips(b, cloned(b, loop_lower(loop)), cloned(b, loop_upper(loop)));
}

Value *build_scaled_add(Builder *b, Value *start, Value *count, int64_t step) {
  return build_add(b, start, build_binary_with(b, CORE_MULI, count, step));
}

Access slot_access(Builder *b, Value *base, Value *index, int64_t bytes) {
  return (Access){base, .subscripts = COPY_LIST(b->arena, VALUES(index, build_index(b, bytes)))};
}
