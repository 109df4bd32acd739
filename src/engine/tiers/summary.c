// Sizes up a fragment, through its calls, and tells its shapes from its data.
//
// A value is a shape if index arithmetic leads from it to a loop's bound, a subscript, a stride or
// a check. Knowing a shape lets the optimiser analyse, tile and drop checks. Knowing a seed or a
// coefficient would only multiply the versions.
#include "engine/tiers/fragment.h"

#include "opt/structure.h"

enum { MAX_CALL_DEPTH = 64 };
static const int64_t MAX_SIZE = (int64_t)1 << 40;

typedef struct {
  memrun_module *module;
  Summary *summary;
  const Op *root; // the fragment's own op, if it has one
  int call_depth;
  Map reached; // the values that are shapes, and the callees that are counted
  Map live;    // to their positions, from 1
  int *handles;
  ValueList unexplored;
} Survey;

static const Summary *summarise_routine(Routine *routine, int call_depth);

static void reach(Survey *survey, Value *value) {
  if (value->type->kind != TYPE_INTEGER || map_get(&survey->reached, value))
    return;
  map_put_integer(&survey->module->scratch, &survey->reached, value, true);
  if (!map_get(&survey->live, value))
    PUSH(&survey->module->scratch, &survey->unexplored, value);
}

static void reach_all(Survey *survey, ValueList values) {
  for (int i = 0; i < values.count; i++)
    reach(survey, values.items[i]);
}

// What a hash would do to a value is not index arithmetic.
static bool is_index_arithmetic(const Op *op) {
  return core_is_lanewise(core_opcode(op)) &&
         (core_opcode(op) != CORE_XORI || op_result(op, 0)->type->width == 1);
}

static void explore(Survey *survey, const Value *value) {
  const Op *op = value->op ? value->op : value->block->region->op;
  if (core_opcode(op) == CORE_FOR) {
    int carried = value->op ? value->index : value->index - 1;
    if (carried >= 0)
      reach_all(survey, VALUES(core_operand(op, 2 + carried), core_yielded(op, 0).items[carried]));
  } else if (core_opcode(op) == CORE_IF) {
    reach_all(survey, VALUES(core_operand(op, 0), core_yielded(op, 0).items[value->index],
                             core_yielded(op, 1).items[value->index]));
  } else if (is_index_arithmetic(op)) {
    reach_all(survey, op->operands);
  }
}

// The position of the live value that a pointer or a handle is derived from, or -1.
static int live_origin(const Survey *survey, const Value *value) {
  while (!map_get(&survey->live, value) &&
         (defined_by(value, CORE_PTR_ADD) || defined_by(value, CORE_FIT)))
    value = core_operand(value->op, 0);
  return (int)map_get_integer(&survey->live, value) - 1;
}

static void note_handle(Survey *survey, const Value *pointer, const Value *handle) {
  int origin = handle ? live_origin(survey, pointer) : -1;
  if (origin >= 0 && survey->handles[origin] < 0)
    survey->handles[origin] = live_origin(survey, handle);
}

static bool is_in_loop(const Survey *survey, const Op *op) {
  while (op != survey->root && (op = op_parent(op)) && core_opcode(op) != CORE_FUNC)
    if (core_opcode(op) != CORE_IF && core_opcode(op) != CORE_REGION)
      return true;
  return false;
}

static void survey_call(Survey *survey, const Op *call) {
  Routine *routine = module_callee(survey->module, call);
  const Summary *callee = summarise_routine(routine, survey->call_depth + 1);
  Summary *summary = survey->summary;
  if (!callee)
    return;
  summary->talks |= callee->talks;
  for (int i = 0; i < call->operands.count; i++) {
    if (callee->is_shape[i])
      reach(survey, core_operand(call, i));
    if (callee->handles[i] >= 0)
      note_handle(survey, core_operand(call, i), core_operand(call, callee->handles[i]));
  }
  if (map_get(&survey->reached, routine))
    return;
  map_put_integer(&survey->module->scratch, &survey->reached, routine, true);
  summary->size = min_i64(summary->size + callee->size, MAX_SIZE);
  if (!is_in_loop(survey, call))
    summary->straight_size = min_i64(summary->straight_size + callee->straight_size, MAX_SIZE);
}

static bool prints(const Op *service) {
  Service which = (Service)op_integer(service, "service", 0);
  return which == SERVICE_PRINT_INTEGER || which == SERVICE_PRINT_F32 ||
         which == SERVICE_PRINT_F64 || which == SERVICE_PRINT_TEXT;
}

static bool survey_op(Op *op, void *state) {
  enum { LANES_PER_INSTRUCTION = 8, LOOP_SIZE = 16 };
  Survey *survey = state;
  Summary *summary = survey->summary;
  int size =
      1 + (op->results.count ? core_lanes(op_result(op, 0)->type) / LANES_PER_INSTRUCTION : 0);
  summary->size += is_counted(op) || core_opcode(op) == CORE_WHILE ? LOOP_SIZE : size;
  summary->straight_size += is_in_loop(survey, op) ? 0 : size;
  Counter counter;
  switch (core_opcode(op)) {
  case CORE_FOR:
    reach_all(survey, SLICE(op->operands, 0, 2));
    break;
  case CORE_WHILE:
    if (find_counter(op, &counter))
      reach_all(survey, VALUES(core_operand(op, counter.position), counter.bound));
    break;
  case CORE_PARALLEL:
  case CORE_CHECK:
    reach(survey, core_operand(op, 0));
    break;
  case CORE_PTR_ADD:
    reach(survey, core_operand(op, 1));
    break;
  case CORE_LOAD:
  case CORE_STORE:
    reach_all(survey, core_access(op).subscripts);
    note_handle(survey, core_access(op).base, core_access(op).handle);
    break;
  case CORE_CALL:
    survey_call(survey, op);
    break;
  case CORE_CALL_FOREIGN:
    summary->talks = true;
    break;
  case CORE_SERVICE:
    summary->talks |= prints(op);
    if (op_integer(op, "service", 0) == SERVICE_ALLOCATE ||
        op_integer(op, "service", 0) == SERVICE_STACK_ALLOCATE)
      reach(survey, core_operand(op, 0));
    break;
  default:
    break;
  }
  return true;
}

static Survey open_survey(memrun_module *module, const Op *root, ValueList live) {
  Survey survey = {module, NEW(&module->context.arena, Summary), root};
  survey.summary->handles = survey.handles = NEW_ARRAY(&module->context.arena, int, live.count);
  for (int i = 0; i < live.count; i++) {
    map_put_integer(&module->scratch, &survey.live, live.items[i], i + 1);
    survey.handles[i] = -1;
  }
  return survey;
}

static const Summary *close_survey(Survey *survey, ValueList live) {
  while (survey->unexplored.count)
    explore(survey, survey->unexplored.items[--survey->unexplored.count]);
  bool *is_shape = NEW_ARRAY(&survey->module->context.arena, bool, live.count);
  for (int i = 0; i < live.count; i++)
    is_shape[i] = map_get(&survey->reached, live.items[i]);
  survey->summary->is_shape = is_shape;
  return survey->summary;
}

// NULL for a function that is being summarised, or is too deep to matter.
static const Summary *summarise_routine(Routine *routine, int call_depth) {
  if (routine->summary && !routine->summary->is_shape) {
    routine->summary->is_recursive = true;
    return NULL;
  }
  if (routine->summary || call_depth > MAX_CALL_DEPTH)
    return routine->summary;
  ValueList arguments = op_body(routine->op, 0)->arguments;
  Survey survey = open_survey(routine->module, routine->op, arguments);
  survey.call_depth = call_depth;
  routine->summary = survey.summary;
  op_walk((Op *)routine->op, survey_op, &survey);
  return close_survey(&survey, arguments);
}

const Summary *summarise(const Fragment *fragment, const Interface *interface) {
  Routine *routine = fragment->routine;
  if (routine->summary && !routine->summary->is_shape) // memory ran out while it was being made
    routine->summary = NULL;
  if (is_function(fragment))
    return summarise_routine(routine, 0);
  ValueList captured = SLICE(interface->live, 0, interface->captured_count);
  Survey survey = open_survey(routine->module, fragment->op, captured);
  fragment_walk(fragment, interface, survey_op, &survey);
  return close_survey(&survey, captured);
}
