#include "cli/inspect/probes.h"

#include "ir/layout.h"

Probe *probe_create(Probes *probes, Builder *b) {
  Probe *probe = NEW(probes->arena, Probe);
  probe->name = arena_format(probes->arena, "memrun.probe.%d", probes->all.count);
  define_global(b, probe->name, sizeof(ProbeMemory), _Alignof(ProbeMemory), false, NULL);
  PUSH(probes->arena, &probes->all, probe);
  return probe;
}

void probes_arm(Probes *probes, const memrun_module *module) {
  for (int i = 0; i < probes->all.count; i++) {
    Probe *probe = probes->all.items[i];
    probe->memory = engine_global(module, probe->name);
    *probe->memory = (ProbeMemory){probe->listener ? INT64_MAX : 0, probe->listener, probe};
  }
}

// ---- Loops

static bool is_counted_loop(const Op *op) {
  return core_opcode(op) == CORE_FOR || core_opcode(op) == CORE_PARALLEL;
}

static Value *lower_bound(Builder *b, const Op *loop) {
  return core_opcode(loop) == CORE_FOR ? core_operand(loop, 0) : build_index(b, 0);
}

static Value *trip_count(Builder *b, const Op *loop) {
  Value *lower = lower_bound(b, loop), *upper = core_operand(loop, core_opcode(loop) == CORE_FOR);
  return build_sub(b, build_binary(b, CORE_MAXSI, upper, lower), lower);
}

static void disturb_loops_around(Probes *probes, const Block *block) {
  for (Op *op = block->region->op; op; op = op_parent(op))
    if (core_opcode(op) == CORE_FOR)
      PUSH(probes->arena, &probes->disturbed, op);
}

// `independent` is a core.for's only attribute, and may be set after the body has been built.
void probes_settle(Probes *probes) {
  int open = 0;
  for (int i = 0; i < probes->disturbed.count; i++) {
    Op *loop = probes->disturbed.items[i];
    loop->attributes.count = 0;
    if (op_body(loop, 0)->open)
      probes->disturbed.items[open++] = loop;
  }
  probes->disturbed.count = open;
}

// ---- Counting

// Moves the last `count` ops that were built to just before `place`.
static void move_built(Builder *b, int count, Op *place) {
  for (; count > 0; count--) {
    Op *op = b->block->last;
    block_remove(op);
    block_insert(place->block, place, op);
    place = op;
  }
}

// At the builder's position, or just before `place`.
static void update_at(Probes *probes, Builder *b, Probe *probe, Opcode opcode, Value *amount,
                      Op *place) {
  Value *address = build_address(b, probe->name);
  Value *old = build_load_at(b, b->i64, address, 0);
  build_store_at(b, build_binary(b, opcode, old, amount), address, 0);
  int built = 1;
  for (const Op *op = old->op; op->next; op = op->next)
    built++;
  if (place)
    move_built(b, built, place);
  disturb_loops_around(probes, place ? place->block : b->block);
}

// What a loop adds on every trip is added in front of it, times the trips. So a regular nest gets
// no counters at all, and runs as fast as ever. The builder has already lifted out the products.
void probe_update(Probes *probes, Builder *b, Probe *probe, Opcode opcode, Value *amount) {
  Op *place = NULL;
  for (Op *loop = b->block->region->op; opcode == CORE_ADDI && is_counted_loop(loop);) {
    Value *total = build_mul(b, amount, trip_count(b, loop));
    if (value_is_inside(total, loop))
      break;
    amount = total;
    place = loop;
    loop = op_parent(loop);
  }
  update_at(probes, b, probe, opcode, amount, place);
}

Probe *count_block(Probes *probes, Builder *b) {
  Probe *probe = map_get(&probes->block_counters, b->block);
  if (!probe) {
    probe = probe_create(probes, b);
    map_put(probes->arena, &probes->block_counters, b->block, probe);
    probe_update(probes, b, probe, CORE_ADDI, build_index(b, 1));
  }
  return probe;
}

// A probe that is set to -1 in front of the loop, and goes up before each test. Its address must be
// at hand there, which it is unless a graph of blocks lies between.
static Probe *count_trips(Probes *probes, Builder *b, Op *loop) {
  Probe *probe = map_get(&probes->block_counters, loop);
  if (probe)
    return probe;
  probe = probe_create(probes, b);
  Value *address = build_address(b, probe->name);
  if (value_is_inside(address, loop))
    return NULL;
  map_put(probes->arena, &probes->block_counters, loop, probe);
  build_store_at(b, build_index(b, -1), address, 0);
  move_built(b, 1, loop);
  update_at(probes, b, probe, CORE_ADDI, build_index(b, 1), op_body(loop, 0)->first);
  return probe;
}

Value *trips_so_far(Probes *probes, Builder *b, Op *loop) {
  if (is_counted_loop(loop))
    return build_sub(b, loop_index(loop), lower_bound(b, loop));
  const Probe *probe = core_opcode(loop) == CORE_WHILE ? count_trips(probes, b, loop) : NULL;
  return probe ? build_load_at(b, b->i64, build_address(b, probe->name), 0) : NULL;
}

// ---- Listening

void probe_report(Probes *probes, Builder *b, Probe *probe, Value *key, ValueList words) {
  Value *memory = build_address(b, probe->name);
  Op *wanted = open_if(b, build_compare(b, SLT, key, build_load_at(b, b->i64, memory, 0)));
  Value *buffer = build_local(b, (int64_t)sizeof(int64_t) * words.count);
  for (int i = 0; i < words.count; i++)
    build_store_at(b, words.items[i], buffer, (int64_t)sizeof(int64_t) * i);
  Value *listener = build_load_at(b, b->pointer, memory, offsetof(ProbeMemory, listener));
  Value *self = build_load_at(b, b->pointer, memory, offsetof(ProbeMemory, probe));
  build_foreign_call(b, listener, VALUES(self, buffer), (TypeList){0}, NOT_VARIADIC);
  close_if(b, wanted, NO_VALUES);
  disturb_loops_around(probes, b->block);
}

// ---- Accesses

// An access to a memref has a handle, even one in the frame.
bool is_scratch_access(Access access) {
  const Value *origin = access.base;
  while (defined_by(origin, CORE_PTR_ADD))
    origin = core_operand(origin->op, 0);
  return !access.handle && defined_by(origin, CORE_LOCAL);
}

int64_t bytes_accessed(const Type *type) {
  return layout_size(type_scalar(type)) * max_i64(core_lanes(type), 1);
}
