// Runs ahead of the evaluator on the integers alone. A loop's body is visited once, with the index
// in the middle of its range, which is right for rectangles and close for triangles. What comes out
// of memory or of a call is unknown.
#include "engine/tiers/forecast.h"

#include "opt/structure.h"

enum {
  UNKNOWN_TRIPS = 4,       // too few is the safe guess: what is hot gets noticed anyway
  MAX_VISITS = 20000,      // of ops, in one forecast
  MAX_CALL_DEPTH = 16,     // inwards and outwards
  MAX_REPEATS = 64,        // a branch may skip the fragment, so longer loops count as this
  MAX_DRIVER_TRIPS = 16,   // a loop that talks, and is no longer than this, is a driver
  MAX_STRAIGHT_SIZE = 200, // a function with more ops outside its loops is a driver
};

// An unknown value still has bits, which no other has: so two uses of one pointer stay equal.
typedef struct {
  bool is_known;
  Word bits;
} Fact;

typedef struct {
  memrun_module *module;
  int visits, call_depth, loop_depth;
  bool has_guessed;
  bool saw_blind_nest; // an outermost loop whose bounds are unknown
  ForecastList sequel;
} Forecaster;

// What is known in one call of one function.
typedef struct {
  Forecaster *forecaster;
  const Code *code;
  const Word *frame; // has every value that `facts` does not; NULL if the call is yet to come
  Map facts;
} Scope;

static Fact unknown(const Value *value) {
  return (Fact){false, (Word)value << 16 | (Word)1 << 63};
}

static Fact fact_of(const Scope *scope, const Value *value) {
  const Fact *fact = map_get(&scope->facts, value);
  if (fact)
    return *fact;
  if (!scope->frame || !form_of(value->type).is_narrow)
    return unknown(value);
  return (Fact){true, scope->frame[code_slot(scope->code, value)]};
}

static void learn(Scope *scope, const Value *value, Fact fact) {
  Arena *arena = &scope->forecaster->module->scratch;
  map_put(arena, &scope->facts, value, arena_copy(arena, &fact, sizeof fact));
}

static void forget(Scope *scope, ValueList values) {
  for (int i = 0; i < values.count; i++)
    learn(scope, values.items[i], unknown(values.items[i]));
}

static Fact apply(const Scope *scope, const Op *op) {
  const Value *result = op_result(op, 0);
  Opcode opcode = core_opcode(op);
  if (!form_of(result->type).is_narrow)
    return unknown(result);
  if (opcode == CORE_CONSTANT)
    return (Fact){true, (Word)constant_lane(op, 0)};
  if (opcode == CORE_ADDRESS || opcode == CORE_HANDLE)
    return (Fact){true, module_symbol_word(scope->forecaster->module, op)};
  if (opcode == CORE_FIT) // views seldom overhang
    return fact_of(scope, core_operand(op, 0));
  if (opcode ==
      CORE_PTR_ADD) { // two pointers into a buffer that is yet to come keep their distance
    Fact base = fact_of(scope, core_operand(op, 0)), bytes = fact_of(scope, core_operand(op, 1));
    return bytes.is_known ? (Fact){base.is_known, base.bits + bytes.bits} : unknown(result);
  }
  if (!core_is_lanewise(opcode))
    return unknown(result);
  Word operands[3] = {0};
  for (int i = 0; i < op->operands.count; i++) {
    Fact fact = fact_of(scope, core_operand(op, i));
    if (!fact.is_known)
      return unknown(result);
    operands[i] = fact.bits;
  }
  return (Fact){true,
                (Word)arithmetic_apply(arithmetic_of(op), operands[0], operands[1], operands[2])};
}

static void learn_results(Scope *scope, const Op *op) {
  if (op->info->traits & PURE)
    learn(scope, op_result(op, 0), apply(scope, op));
  else
    forget(scope, op->results);
}

static Scope enter_callee(const Scope *scope, const Op *call, const Routine *callee) {
  Scope inner = {scope->forecaster, callee->code};
  ValueList parameters = op_body(callee->op, 0)->arguments;
  for (int i = 0; i < parameters.count; i++)
    learn(&inner, parameters.items[i], fact_of(scope, core_operand(call, i)));
  return inner;
}

static const Value *upper_bound(const Op *loop) {
  return core_operand(loop, core_opcode(loop) == CORE_FOR);
}

// Takes the index to the middle of its range, and returns the trips; -1 if they are unknown. The
// carried values are taken to stay as they start.
static double enter_loop(Scope *scope, const Op *loop) {
  ValueList arguments = op_body(loop, 0)->arguments;
  for (int i = 1; i < arguments.count; i++)
    learn(scope, arguments.items[i], fact_of(scope, core_operand(loop, i + 1)));
  Fact upper = fact_of(scope, upper_bound(loop));
  Fact lower = core_opcode(loop) == CORE_FOR ? fact_of(scope, core_operand(loop, 0)) : (Fact){true};
  if (!lower.is_known || !upper.is_known) {
    forget(scope, SLICE(arguments, 0, 1));
    return -1;
  }
  Word trips = (int64_t)upper.bits > (int64_t)lower.bits ? upper.bits - lower.bits : 0;
  learn(scope, arguments.items[0], (Fact){true, lower.bits + trips / 2});
  return (double)trips;
}

// The same for a while loop. Without a counter, its trips are unknown.
static double enter_while(Scope *scope, const Op *loop) {
  forget(scope, op_body(loop, 0)->arguments);
  Counter counter;
  if (!find_counter(loop, &counter))
    return -1;
  Fact start = fact_of(scope, core_operand(loop, counter.position));
  Fact end = fact_of(scope, counter.bound);
  if (!start.is_known || !end.is_known)
    return -1;
  int width = counter.bound->type->width;
  double distance = (double)bits_signed(end.bits, width) - (double)bits_signed(start.bits, width);
  double trips = distance / (double)counter.step > 0 ? distance / (double)counter.step : 0;
  Word middle = start.bits + (Word)(trips / 2) * (Word)counter.step;
  learn(scope, op_body(loop, 0)->arguments.items[counter.position],
        (Fact){true, (Word)bits_truncate(middle, width)});
  return trips;
}

// ---- Work

static double work_of_op(Scope *scope, const Op *op);

static double work_of_block(Scope *scope, const Block *block) {
  double work = 0;
  for (const Op *op = block->first; op && scope->forecaster->visits++ < MAX_VISITS; op = op->next)
    work += work_of_op(scope, op);
  return work;
}

// A graph of blocks is taken for a loop that runs about half of them in each trip.
static double work_of_region(Scope *scope, const Region *region) {
  BlockList order = region_order(&scope->forecaster->module->scratch, region);
  double work = work_of_block(scope, order.items[0]);
  scope->forecaster->has_guessed |= order.count > 1;
  scope->forecaster->loop_depth++;
  for (int i = 1; i < order.count && scope->forecaster->visits < MAX_VISITS; i++) {
    forget(scope, order.items[i]->arguments);
    work += work_of_block(scope, order.items[i]) * UNKNOWN_TRIPS / 2;
  }
  scope->forecaster->loop_depth--;
  return work;
}

static double work_of_loop(Scope *scope, const Op *loop) {
  Forecaster *forecaster = scope->forecaster;
  double trips = is_counted(loop) ? enter_loop(scope, loop) : enter_while(scope, loop);
  forecaster->has_guessed |= trips < 0;
  forecaster->saw_blind_nest |= trips < 0 && is_counted(loop) && !forecaster->loop_depth;
  forecaster->loop_depth++;
  double work = 2 + work_of_block(scope, op_body(loop, 0));
  if (!is_counted(loop)) {
    ValueList forwarded = op_body(loop, 1)->arguments;
    for (int i = 0; i < forwarded.count; i++)
      learn(scope, forwarded.items[i], fact_of(scope, core_yielded(loop, 0).items[1 + i]));
    work += work_of_block(scope, op_body(loop, 1));
  }
  forecaster->loop_depth--;
  return work * (trips < 0 ? UNKNOWN_TRIPS : trips);
}

static double work_of_if(Scope *scope, const Op *op) {
  Fact condition = fact_of(scope, core_operand(op, 0));
  // In a loop, the middle iteration says little about the others.
  if (condition.is_known && !scope->forecaster->loop_depth)
    return work_of_block(scope, op_body(op, !condition.bits));
  return (work_of_block(scope, op_body(op, 0)) + work_of_block(scope, op_body(op, 1))) / 2;
}

static double work_of_call(Scope *scope, const Op *call) {
  Forecaster *forecaster = scope->forecaster;
  const Routine *callee = module_callee(forecaster->module, call);
  if (forecaster->call_depth == MAX_CALL_DEPTH || !callee->summary ||
      callee->summary->is_recursive) {
    forecaster->has_guessed = true;
    return 0;
  }
  Scope inner = enter_callee(scope, call, callee);
  forecaster->call_depth++;
  double work = work_of_region(&inner, callee->op->regions.items[0]);
  forecaster->call_depth--;
  return work;
}

static double work_inside(Scope *scope, const Op *op) {
  switch (core_opcode(op)) {
  case CORE_FOR:
  case CORE_PARALLEL:
  case CORE_WHILE:
    return work_of_loop(scope, op);
  case CORE_IF:
    return work_of_if(scope, op);
  case CORE_FUNC:
  case CORE_REGION:
    return work_of_region(scope, op->regions.items[0]);
  case CORE_CALL:
    return work_of_call(scope, op);
  default:
    return 0;
  }
}

static double work_of_op(Scope *scope, const Op *op) {
  double work = op_weight(op) + work_inside(scope, op);
  learn_results(scope, op);
  return work;
}

// ---- One entry

static bool is_driver(Scope *scope, const Fragment *fragment, double repeats) {
  const Summary *summary = fragment->interface->summary;
  if (repeats > 1)
    return false;
  if (is_function(fragment))
    return summary->talks || summary->straight_size > MAX_STRAIGHT_SIZE;
  return summary->talks &&
         (!is_counted(fragment->op) || enter_loop(scope, fragment->op) <= MAX_DRIVER_TRIPS);
}

// `call` is what enters a function, if the program does.
static Forecast forecast(Scope *scope, Fragment *fragment, const Op *call, double repeats) {
  Forecaster *forecaster = scope->forecaster;
  const Interface *interface = fragment_interface(fragment);
  Forecast entry = {fragment, .repeats = repeats < MAX_REPEATS ? repeats : MAX_REPEATS,
                    .is_guess = true};
  if (!is_function(fragment))
    entry.sources = SLICE(interface->live, 0, interface->captured_count);
  else if (call)
    entry.sources = call->operands;
  if ((entry.is_driver = is_driver(scope, fragment, repeats)))
    return entry;
  forecaster->has_guessed = forecaster->saw_blind_nest = false;
  entry.work = work_inside(scope, fragment->op);
  entry.is_guess = forecaster->has_guessed || forecaster->visits >= MAX_VISITS;
  entry.is_driver = forecaster->saw_blind_nest;
  if (entry.work < fragment->proven_work)
    entry.work = fragment->proven_work;
  return entry;
}

// The trips that are left to the loops around a place in a running program, the current included.
static double repeats_around(const Activation *activation, const Fragment *innermost) {
  double repeats = 1;
  for (int depth = 0; activation && depth < MAX_CALL_DEPTH; depth++) {
    for (const Fragment *loop = innermost; loop; loop = loop->parent) {
      if (!is_counted(loop->op))
        continue;
      const Code *code = activation->code;
      Word upper = activation->frame[code_slot(code, upper_bound(loop->op))];
      repeats *=
          (double)(upper - activation->frame[code_slot(code, loop->head->arguments.items[0])]);
    }
    activation = activation->caller;
    innermost = activation ? activation->at->fragment : NULL;
  }
  return repeats;
}

Forecast forecast_entry(const Activation *activation, Fragment *fragment) {
  Forecaster forecaster = {activation->routine->module};
  Scope scope = {&forecaster, activation->code, activation->frame};
  const Op *call = activation->caller ? activation->caller->at->op : NULL;
  Forecast entry = forecast(&scope, fragment, call, repeats_around(activation, fragment->parent));
  entry.live = (Live){activation->frame, fragment->interface->slots};
  return entry;
}

// ---- What follows

static void follow(Scope *scope, const Op *first, double repeats);

// Returns false if some shape is unknown.
static bool foresee_live_values(const Scope *scope, const Interface *interface, Live *live) {
  Arena *arena = &scope->forecaster->module->scratch;
  Word *words = NEW_ARRAY(arena, Word, interface->captured_count);
  int *slots = NEW_ARRAY(arena, int, interface->captured_count);
  bool *is_unknown = NEW_ARRAY(arena, bool, interface->captured_count);
  for (int i = 0; i < interface->captured_count; i++) {
    Fact fact = fact_of(scope, interface->live.items[i]);
    if (!fact.is_known && interface->summary->is_shape[i])
      return false;
    words[i] = fact.bits;
    slots[i] = i;
    is_unknown[i] = !fact.is_known;
  }
  *live = (Live){words, slots, is_unknown};
  return true;
}

static void foresee(Scope *scope, Fragment *fragment, const Op *call, double repeats) {
  Forecaster *forecaster = scope->forecaster;
  Forecast entry = forecast(scope, fragment, call, repeats);
  if (!entry.is_driver) {
    if (foresee_live_values(scope, fragment->interface, &entry.live))
      PUSH(&forecaster->module->scratch, &forecaster->sequel, entry);
    return;
  }
  double trips = is_function(fragment) ? 1 : enter_loop(scope, fragment->op);
  if (trips >= 1)
    follow(scope, fragment->head->first, repeats * trips);
}

static void foresee_call(Scope *scope, const Op *call, double repeats) {
  Forecaster *forecaster = scope->forecaster;
  Routine *callee = module_callee(forecaster->module, call);
  if (forecaster->call_depth == MAX_CALL_DEPTH)
    return;
  // A function that cannot be decoded says so when it is called.
  memrun_error_free(decode_routine(forecaster->module, callee));
  if (!callee->code)
    return;
  Scope inner = enter_callee(scope, call, callee);
  forecaster->call_depth++;
  foresee(&inner, inner.code->whole, call, repeats);
  forecaster->call_depth--;
}

// To the end of the block.
static void follow(Scope *scope, const Op *first, double repeats) {
  for (const Op *op = first; op && scope->forecaster->visits++ < MAX_VISITS; op = op->next) {
    if (is_counted(op))
      foresee(scope, map_get(&scope->code->fragments, op), NULL, repeats);
    else if (core_opcode(op) == CORE_CALL)
      foresee_call(scope, op, repeats);
    learn_results(scope, op);
  }
}

// From after `op` to the end of its function, through the loops and conditionals that it is in.
static void follow_outwards(Forecaster *forecaster, const Activation *activation, const Op *op,
                            const Fragment *around) {
  Scope scope = {forecaster, activation->code, activation->frame};
  for (; core_opcode(op) != CORE_FUNC; op = op_parent(op)) {
    if (op == around->op)
      around = around->parent;
    forget(&scope, op->results);
    follow(&scope, op->next, repeats_around(activation, around));
  }
}

ForecastList forecast_sequel(const Activation *activation, const Fragment *fragment) {
  Forecaster forecaster = {activation->routine->module};
  follow_outwards(&forecaster, activation, fragment->op, fragment);
  for (int depth = 0; (activation = activation->caller) && depth < MAX_CALL_DEPTH; depth++)
    follow_outwards(&forecaster, activation, activation->at->op, activation->at->fragment);
  return forecaster.sequel;
}
