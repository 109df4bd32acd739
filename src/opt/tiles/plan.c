// Chooses the register tiles of a kernel, by estimating the cycles of each choice.
//
// On any path into a nest, one loop may be jammed, and one inside it vectorised. The estimate
// counts what the copies share only once, and knows that an iteration cannot be shorter than its
// recurrence, which is what makes several independent sums at once pay.
#include "opt/analysis/costs.h"
#include "opt/analysis/dependence.h"
#include "opt/tiles/legality.h"
#include "opt/tiles/tiles.h"

#include <math.h>

// A larger tile costs compile time, so it has to win clearly.
#define WORTHWHILE 0.88
// Touching a line that the last iteration did not.
#define LINE_CYCLES 1.5

enum { MAX_TILE_OPS = 400, SPARE_REGISTERS = 4, MAX_STREAMS = 12 };

// The tiled loops around the one that is being costed.
typedef struct {
  const Op *jammed, *vectorised;
  int jam_copies;
  Tile vector;
  bool is_minor; // beside a tile that was built with its loops, and which takes nearly all the time
} Setting;

typedef struct {
  Op *loop;
  Tile tile;
} Choice;

typedef struct {
  double cycles;
  LIST(Choice) choices;
} Plan;

// ---- Estimates

typedef struct {
  int count, lanes;
} Instances;

static Instances instances_of(Setting setting, bool varies_in_jam, bool varies_in_vector) {
  return (Instances){(varies_in_jam ? setting.jam_copies : 1) *
                         (varies_in_vector ? setting.vector.copies : 1),
                     varies_in_vector ? setting.vector.lanes : 0};
}

static Instances instances_of_value(Optimiser *o, Setting setting, const Value *value) {
  return instances_of(setting, setting.jammed && step_of(o, setting.jammed, value),
                      setting.vectorised && step_of(o, setting.vectorised, value));
}

// 0 if the load is not had by transposing. `loop` is the innermost, which may be unrolled.
static double transposing_cycles(Optimiser *o, Setting setting, const Op *loop, int unrolled,
                                 const Op *load) {
  int group = transposed_copies(o, load, setting.vectorised, setting.vector.lanes,
                                unrolled > 1 ? loop : setting.jammed);
  int copies = unrolled > 1 ? unrolled : setting.jam_copies;
  return group && copies % group == 0 ? 2 * LOAD_CYCLES + group * SHUFFLE_CYCLES / 4 : 0;
}

static double access_cycles(Optimiser *o, Setting setting, const Op *loop, int unrolled,
                            const Op *op) {
  int64_t step = setting.vectorised ? access_step(o, setting.vectorised, op) : 0,
          bytes = access_bytes(op);
  Instances instances =
      instances_of(setting, setting.jammed && access_step(o, setting.jammed, op), step != 0);
  int registers = registers_for(&o->options->machine, core_access_type(op), instances.lanes);
  double each = registers * (is_store(op) ? STORE_CYCLES : LOAD_CYCLES);
  double lines =
      fmax((double)(bytes * max_i64(instances.lanes, 1)) / CACHE_LINE, 1.0 / setting.vector.copies);
  LanePattern pattern = instances.lanes ? lane_pattern(step, bytes) : LANES_UNIFORM;
  double transposing =
      pattern >= LANES_SPACED ? transposing_cycles(o, setting, loop, unrolled, op) : 0;
  if (transposing > 0)
    each = transposing;
  else if (pattern == LANES_REVERSED)
    each += registers * SHUFFLE_CYCLES;
  else if (pattern >= LANES_SPACED && is_store(op) &&
           !interleaved_stores(o, op, setting.vectorised).count)
    each = instances.lanes * (STORE_CYCLES + SHUFFLE_CYCLES);
  else if (pattern == LANES_SPACED)
    each += (double)step / (double)bytes * registers *
            ((is_store(op) ? 0 : LOAD_CYCLES) + 2 * SHUFFLE_CYCLES);
  else if (pattern == LANES_SCATTERED)
    each = instances.lanes * (LOAD_CYCLES + (step == IRREGULAR ? 2 : 1) * SHUFFLE_CYCLES);
  // Jammed rows are not aligned alike, so they cannot stream, and each line is read first.
  if (setting.jammed && is_store(op) && streaming_store(o, loop, setting.vector) == op)
    each += registers * LINE_CYCLES;
  if (pattern == LANES_SCATTERED)
    lines = instances.lanes;
  if (setting.jammed && access_is_contiguous(o, setting.jammed, op))
    lines /= setting.jam_copies;
  bool jumps = loop != setting.vectorised || pattern == LANES_SCATTERED;
  return instances.count * (each + (jumps && access_jumps(o, loop, op) ? lines * LINE_CYCLES : 0));
}

// Index arithmetic is folded into addresses.
static bool is_free(Optimiser *o, const Op *loop, const Op *op) {
  const Value *result = op_result(op, 0);
  return (result->type->width == 64 || result->type->kind == TYPE_POINTER) &&
         result->type->kind != TYPE_FLOAT && step_of(o, loop, result) != IRREGULAR;
}

static Plan plan_loop(Optimiser *o, Op *loop, Setting setting);

static void add_plan(Optimiser *o, Plan *total, Plan part, double times) {
  total->cycles += part.cycles * times;
  PUSH_ALL(o->arena, &total->choices, part.choices);
}

static Plan plan_block(Optimiser *o, const Block *block, const Op *loop, Setting setting,
                       int unrolled);

// A tile goes round as often as its slowest lane.
static double while_cycles(Optimiser *o, const Op *op, const Op *loop, Setting setting) {
  double work = ITERATION_CYCLES, latency = recurrence_cycles(o, op, false);
  for (int r = 0; r < 2; r++)
    work += plan_block(o, op_body(op, r), loop, setting, 1).cycles;
  if (!setting.vectorised)
    return UNKNOWN_REPEATS * fmax(work, latency);
  for (int i = 0; i < op->operands.count; i++)
    work += setting.vector.copies * SHUFFLE_CYCLES *
            registers_for(&o->options->machine, core_operand(op, i)->type, setting.vector.lanes);
  return UNKNOWN_REPEATS * fmax(work, latency + 2) * (1 + log2(tile_width(setting.vector)) / 4);
}

static Plan plan_block(Optimiser *o, const Block *block, const Op *loop, Setting setting,
                       int unrolled) {
  Plan plan = {0};
  FOR_EACH_OP (op, block) {
    if (is_for(op)) {
      add_plan(o, &plan, plan_loop(o, op, setting), 1);
    } else if (is_pure_while(op)) {
      plan.cycles += while_cycles(o, op, loop, setting);
    } else if (op->regions.count) {
      // Lanes that disagree on a condition run both branches, under masks or else one by one.
      bool diverges =
          core_opcode(op) == CORE_IF && instances_of_value(o, setting, core_operand(op, 0)).lanes;
      double share = !diverges ? 0.75 : can_run_masked(o, op, setting.vectorised) ? 1 : 1.5;
      plan.cycles += diverges ? 3 * setting.vector.copies : 1;
      for (int r = 0; r < op->regions.count; r++)
        for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
          add_plan(o, &plan, plan_block(o, op->regions.items[r]->blocks.items[i], loop, setting, 1),
                   share);
    } else if (is_access(op)) {
      plan.cycles += access_cycles(o, setting, loop, unrolled, op);
    } else if (op->results.count == 1 && !is_free(o, loop, op)) {
      Instances instances = instances_of_value(o, setting, op_result(op, 0));
      plan.cycles += instances.count * op_cycles(&o->options->machine, op, instances.lanes);
    }
  }
  return plan;
}

// Accumulators that do not fit in registers are stored and loaded again in every iteration.
static double spill_cycles(Optimiser *o, const Op *loop, Setting setting) {
  const Machine *machine = &o->options->machine;
  int needed = SPARE_REGISTERS;
  for (int i = 0; i < loop->results.count; i++) {
    const Value *carried = loop_carried(loop).items[i];
    Instances instances = instances_of_value(o, setting, carried);
    needed += instances.count * registers_for(machine, carried->type, instances.lanes);
  }
  return (double)max_i64(needed - machine->vector_registers, 0) * 3;
}

// Each row that is read at once takes an address register, and one of the prefetcher's few streams.
static double stream_cycles(Optimiser *o, const Op *loop, Setting setting) {
  int64_t streams = 0;
  FOR_EACH_OP (op, op_body(loop, 0)) {
    if (!is_access(op) || !access_step(o, loop, op))
      continue;
    bool has_rows = setting.jammed && access_jumps(o, setting.jammed, op);
    bool has_lanes =
        setting.vectorised && setting.vectorised != loop && access_jumps(o, setting.vectorised, op);
    streams += (has_rows ? setting.jam_copies : 0) + (has_lanes ? tile_width(setting.vector) : 0);
  }
  return (double)max_i64(streams - MAX_STREAMS, 0) * 0.25;
}

// One pass through the body, for all the copies of the setting.
static Plan plan_iteration(Optimiser *o, const Op *loop, Setting setting, int unrolled) {
  Plan plan = plan_block(o, op_body(loop, 0), loop, setting, unrolled);
  // Jamming would save on counting too, but unrolling does that with less code.
  plan.cycles += ITERATION_CYCLES * setting.jam_copies / unrolled + spill_cycles(o, loop, setting);
  if (is_innermost(loop)) {
    bool through_memory = loop != setting.vectorised && !is_marked_independent(loop);
    plan.cycles = fmax(plan.cycles + stream_cycles(o, loop, setting),
                       recurrence_cycles(o, loop, through_memory));
  }
  return plan;
}

// The whole loop, remainders included. The inner loops are planned for the main tile.
static Plan plan_tiled(Optimiser *o, Op *loop, Setting setting, Tile tile) {
  TileSequence sequence = tile_sequence(loop, tile);
  double left = expected_trips(loop);
  Plan plan = {0};
  for (int i = 0; i < sequence.count; i++) {
    Tile piece = sequence.tiles[i];
    Setting inside = setting;
    if (tile.lanes) {
      inside.vectorised = loop;
      inside.vector = piece;
    } else {
      inside.jammed = loop;
      inside.jam_copies = piece.copies;
    }
    // Where the trips are a guess, so is the remainder: half a tile, on average.
    bool is_last = i == sequence.count - 1, is_known = usual_trips(loop) != UNKNOWN_TRIPS;
    double width = tile_width(piece);
    double times = is_known ? floor(left / width) : is_last ? left : fmax(left / width - 0.5, 0);
    Plan part = plan_iteration(o, loop, inside, 1);
    part.choices.count *= i == 0;
    add_plan(o, &plan, part, times);
    left -= times * width;
  }
  plan.cycles += tile.lanes ? loop->results.count * setting.jam_copies * (6.0 + tile.copies) : 0;
  PUSH(o->arena, &plan.choices, (Choice){loop, tile});
  return plan;
}

// ---- Choices

static bool converts_f16(const Op *op) {
  return core_opcode(op) == CORE_TO_F16 || core_opcode(op) == CORE_FROM_F16;
}

// As many as fill a register with the widest data that the loop computes with.
static int lanes_for(Optimiser *o, const Op *loop) {
  OpList accesses = collect_ops(o->arena, loop, is_access);
  int64_t widest = first_op(loop, converts_f16) ? 4 : 1;
  for (int i = 0; i < accesses.count; i++)
    if (access_step(o, loop, accesses.items[i]))
      widest = max_i64(widest, access_bytes(accesses.items[i]));
  const Op *repeated = first_op(loop, is_pure_while);
  ValueList carried = repeated ? repeated->operands : loop->results;
  for (int i = 0; i < carried.count; i++)
    widest = max_i64(widest, carried.items[i]->type->size);
  int lanes = (int)(o->options->machine.vector_bytes / widest);
  while (lanes > 2 && lanes > expected_trips(loop))
    lanes /= 2;
  return lanes;
}

static Plan best_of(Optimiser *o, Op *loop, Setting setting, int lanes, Plan best) {
  static const int COPIES[] = {1, 2, 3, 4, 6, 8};
  int size = count_ops(loop) * setting.jam_copies;
  // Past a point, only independent sums gain from more copies: a stream is bound by the caches.
  int most = setting.is_minor ? 1 : is_innermost(loop) && !loop->results.count ? 4 : MAX_COPIES;
  for (int i = lanes ? 0 : 1; i < COUNT_OF(COPIES); i++) {
    Tile tile = {lanes, COPIES[i]};
    if (tile_width(tile) > expected_trips(loop) || tile.copies > most ||
        (i > 0 && size * tile.copies > MAX_TILE_OPS))
      break;
    if (tile.copies % 3 == 0 && usual_trips(loop) % tile_width(tile))
      continue;
    Plan plan = plan_tiled(o, loop, setting, tile);
    if (plan.cycles < WORTHWHILE * best.cycles)
      best = plan;
  }
  return best;
}

typedef struct {
  Obstacle shape, order;
  bool order_is_known;
} Permission;

// Asks the solver only about a tile that would be chosen.
static Plan try_tiles(Optimiser *o, Op *loop, Setting setting, bool as_vector, Plan best) {
  const void *key = (const char *)loop + as_vector;
  Permission *permission = map_get(&o->permissions, key);
  if (!permission) {
    permission = NEW(o->arena, Permission);
    permission->shape = (as_vector ? vector_shape_obstacle : jam_shape_obstacle)(o, loop);
    map_put(o->arena, &o->permissions, key, permission);
  }
  Obstacle obstacle = permission->shape.op ? permission->shape : permission->order;
  int lanes = as_vector ? lanes_for(o, loop) : 0;
  Plan plan =
      obstacle.op || (as_vector && lanes < 2) ? best : best_of(o, loop, setting, lanes, best);
  if (plan.cycles < best.cycles && !permission->order_is_known) {
    obstacle = permission->order =
        (as_vector ? vector_order_obstacle : jam_order_obstacle)(o, loop);
    permission->order_is_known = true;
  }
  if (obstacle.op && as_vector && is_innermost(loop))
    remark(o, obstacle.op, "the loop at line " REMARK_LINE " is not vectorised: %s",
           loop->location.offset, obstacle.reason);
  return obstacle.op ? best : plan;
}

static bool cannot_be_copied(const Op *op) {
  return resists_reordering(op) && !can_fault(op);
}

// Besides saving on counting, this brings together the loads of a vector that can be transposed.
static Plan try_unrolling(Optimiser *o, Op *loop, Setting setting, Plan best) {
  enum { COPIES = 4 };
  if (!is_innermost(loop) || (expected_trips(loop) < 2 * COPIES && known_trips(loop) != COPIES) ||
      first_op(loop, cannot_be_copied) ||
      count_ops(loop) * setting.jam_copies * setting.vector.copies * COPIES > MAX_TILE_OPS)
    return best;
  Plan plan = {0};
  add_plan(o, &plan, plan_iteration(o, loop, setting, COPIES), expected_trips(loop));
  PUSH(o->arena, &plan.choices, (Choice){loop, {0, COPIES}});
  return plan.cycles < (1 + WORTHWHILE) / 2 * best.cycles ? plan : best;
}

static Plan plan_loop(Optimiser *o, Op *loop, Setting setting) {
  Plan best = {0};
  if (has_tile(loop)) // by the pass that built it
    return best;
  bool holds_tile = first_op(loop, has_tile);
  setting.is_minor |= holds_tile;
  add_plan(o, &best, plan_iteration(o, loop, setting, 1), expected_trips(loop));
  if (holds_tile)
    return best;
  if (setting.vectorised || (!setting.jammed && !setting.is_minor))
    best = try_unrolling(o, loop, setting, best);
  if (setting.vectorised)
    return best;
  best = try_tiles(o, loop, setting, true, best);
  return setting.jammed || is_innermost(loop) ? best : try_tiles(o, loop, setting, false, best);
}

static void plan_within(Optimiser *o, const Op *op) {
  for (int r = 0; r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
      FOR_EACH_OP (inner, op->regions.items[r]->blocks.items[i]) {
        // The search is cubic in the depth, and loops further out than this gain nothing from it.
        enum { DEEPEST = 5 };
        if (!is_for(inner) || (nesting_depth(inner) > DEEPEST && !first_op(inner, has_tile))) {
          plan_within(o, inner);
          continue;
        }
        Plan plan = plan_loop(o, inner, (Setting){.jam_copies = 1, .vector = {0, 1}});
        for (int c = 0; c < plan.choices.count; c++)
          set_tile(o->context, plan.choices.items[c].loop, plan.choices.items[c].tile);
      }
}

void plan_tiles(Optimiser *o) {
  plan_within(o, o->function);
}
