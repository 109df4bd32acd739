// Flattens a core function into instructions; see engine/evaluator/code.h.
#include "engine/evaluator/code.h"

#include "core/unit.h"
#include "engine/tiers/fragment.h"

#include <limits.h>

typedef struct {
  int instruction;
  const Label *label;
} PendingJump;

typedef struct {
  memrun_module *module;
  Arena *arena;
  Routine *routine;
  Code *code;
  LIST(Instruction) instructions;
  LIST(PendingJump) jumps; // whose labels may have no position yet
  int64_t frame_words, weight;
  Fragment *fragment; // the innermost
  Map heads;          // the LoopHead of a block that is jumped back to
} Decoder;

typedef struct {
  Fragment *fragment;
  const Label *label;
  int64_t weight; // of the instructions before it
  int last_latch; // for a block: the last place in the order of blocks from which it is reached
} LoopHead;

static void decode_ops(Decoder *d, const Block *block);

// ---- Slots and labels

static int take_slots(Decoder *d, int64_t words) {
  int slot = (int)min_i64(d->frame_words, INT_MAX); // a frame that large is refused in the end
  d->frame_words += words;
  return slot;
}

static int64_t words_in(ValueList values) {
  int64_t words = 0;
  for (int i = 0; i < values.count; i++)
    words += form_of(values.items[i]->type).words;
  return words;
}

static void place_at(Decoder *d, ValueList values, int64_t slot) {
  for (int i = 0; i < values.count; slot += form_of(values.items[i++]->type).words)
    map_put_integer(d->arena, &d->code->slots, values.items[i], slot);
}

// Gives values slots end to end, and returns the first.
static int place(Decoder *d, ValueList values) {
  int slot = take_slots(d, words_in(values));
  place_at(d, values, slot);
  return slot;
}

static int slot_of(const Decoder *d, const Value *value) {
  return value ? code_slot(d->code, value) : ZERO_SLOT;
}

static const int *slots_of(Decoder *d, ValueList values) {
  int *slots = NEW_ARRAY(d->arena, int, values.count);
  for (int i = 0; i < values.count; i++)
    slots[i] = slot_of(d, values.items[i]);
  return slots;
}

// `owner` is a block or an op, by which the label can be found again; or NULL.
static Label *new_label(Decoder *d, const void *owner, int slot) {
  Label *label = NEW(d->arena, Label);
  label->slot = slot;
  if (owner)
    map_put(d->arena, &d->code->labels, owner, label);
  return label;
}

static Label *label_of(const Decoder *d, const void *owner) {
  return map_get(&d->code->labels, owner);
}

static void put_label(Decoder *d, Label *label) {
  label->position = d->instructions.count;
}

// ---- Instructions

int op_weight(const Op *op) {
  int lanes = op->results.count ? core_lanes(op_result(op, 0)->type) : 0;
  switch (core_opcode(op)) {
  case CORE_CALL:
  case CORE_SERVICE:
    return 8 + op->operands.count;
  case CORE_CALL_FOREIGN:
    return 16 + 2 * op->operands.count;
  case CORE_MATH:
    return 4 + 4 * lanes;
  case CORE_LOAD:
  case CORE_STORE:
  case CORE_CONSTANT:
    return 2 + lanes / 16;
  default:
    return 1 + lanes;
  }
}

static void emit(Decoder *d, Instruction instruction) {
  d->weight += instruction.op ? op_weight(instruction.op) : 1;
  PUSH(d->arena, &d->instructions, instruction);
}

static void emit_jump(Decoder *d, Instruction jump, const Label *label) {
  PUSH(d->arena, &d->jumps, (PendingJump){d->instructions.count, label});
  emit(d, jump);
}

static void emit_move(Decoder *d, int to, int from, int words) {
  if (to != from && words)
    emit(d, (Instruction){DO_MOVE, .result = to, .a = from, .count = words});
}

static void emit_each_move(Decoder *d, int64_t to, ValueList values) {
  for (int i = 0; i < values.count; i++) {
    int words = form_of(values.items[i]->type).words;
    emit_move(d, (int)to, slot_of(d, values.items[i]), words);
    to += words;
  }
}

// Moves values to the slots from `to` on, all at once: through a copy, if one would be overwritten
// before it is read.
static void emit_moves(Decoder *d, int to, ValueList values) {
  bool clash = false;
  int64_t end = to;
  for (int i = 0; i < values.count; end += form_of(values.items[i++]->type).words)
    clash |= slot_of(d, values.items[i]) >= to && slot_of(d, values.items[i]) < end;
  int staging = clash ? take_slots(d, end - to) : to;
  emit_each_move(d, staging, values);
  emit_move(d, to, staging, (int)(end - to));
}

static const Site *new_site(Decoder *d, const Op *op) {
  Site site = site_of(&d->module->context, op);
  return arena_copy(d->arena, &site, sizeof site);
}

// ---- Ops without regions

static void decode_constant(Decoder *d, const Op *op, Instruction *instruction) {
  Form form = form_of(op_result(op, 0)->type);
  if (form.is_narrow) {
    instruction->action = DO_CONSTANT;
    instruction->bits = (Word)constant_lane(op, 0);
    return;
  }
  Word *data = NEW_ARRAY(d->arena, Word, form.words);
  for (int lane = 0; lane < form.lanes; lane++)
    lane_write(form, data, lane, constant_lane(op, lane));
  instruction->action = DO_DATA;
  instruction->data = data;
  instruction->count = form.words;
}

static void set_arithmetic(Instruction *instruction, Arithmetic arithmetic) {
  bool is_narrow = arithmetic.width <= 64 && arithmetic.result_width <= 64;
  instruction->arithmetic = arithmetic;
  instruction->apply = is_narrow ? arithmetic_narrow(arithmetic.opcode) : NULL;
}

static void decode_pure(Decoder *d, const Op *op, Instruction *instruction) {
  bool is_narrow = form_of(op_result(op, 0)->type).is_narrow;
  for (int i = 0; i < op->operands.count; i++)
    is_narrow &= form_of(core_operand(op, i)->type).is_narrow;
  bool is_lanewise = core_is_lanewise(core_opcode(op));
  if (is_lanewise)
    set_arithmetic(instruction, arithmetic_of(op));

  if (is_narrow && is_lanewise) {
    instruction->action = DO_ARITHMETIC;
  } else if (is_narrow) { // a bitcast, or the `any` of one boolean
    instruction->action = DO_MOVE;
    instruction->count = 1;
  } else {
    instruction->action = DO_LANES;
    instruction->operands = slots_of(d, op->operands);
  }
}

static void decode_access(Decoder *d, const Op *op, Instruction *instruction) {
  Access access = core_access(op);
  bool is_store = core_opcode(op) == CORE_STORE;
  instruction->action = is_store ? DO_STORE : DO_LOAD;
  instruction->c = is_store ? instruction->a : ZERO_SLOT;
  instruction->a = slot_of(d, access.base);
  instruction->b = slot_of(d, access.handle);
  instruction->operands = slots_of(d, access.subscripts);
  instruction->count = access.subscripts.count;
  instruction->site = new_site(d, op);
  instruction->access.form = form_of(core_access_type(op));
  instruction->access.is_ordered = access.mode == ACCESS_ORDERED;
  instruction->access.mask = slot_of(d, access.mask);
}

// A check, or a call of any kind.
static void decode_effect(Decoder *d, const Op *op, Action action, Instruction *instruction) {
  instruction->action = action;
  instruction->operands = slots_of(d, op->operands);
  instruction->count = op->operands.count;
  instruction->site = new_site(d, op);
  instruction->fragment = d->fragment;
}

// A call gathers its arguments from slot a on.
static void decode_call(Decoder *d, const Op *op, Instruction *instruction) {
  decode_effect(d, op, DO_CALL, instruction);
  instruction->callee = module_callee(d->module, op);
  instruction->a = take_slots(d, words_in(op->operands));
  emit_each_move(d, instruction->a, op->operands);
}

static void decode_foreign_call(Decoder *d, const Op *op, Instruction *instruction) {
  Context *context = &d->module->context;
  decode_effect(d, op, DO_FOREIGN, instruction);
  instruction->prototype =
      prototype_create(d->arena, types_of(context, op_operands(op, "arguments")),
                       types_of(context, op->results), (int)op_integer(op, "fixed", NOT_VARIADIC));
  if (!instruction->prototype)
    op_error(context, op, "unsupported: libffi cannot make this call");
}

// A service writes its results over its arguments, so those are gathered where the results lie.
static void decode_service(Decoder *d, const Op *op, Instruction *instruction) {
  decode_effect(d, op, DO_SERVICE, instruction);
  instruction->service = runtime_entry_points()->services[op_integer(op, "service", 0)];
  take_slots(d, op->operands.count);
}

static void decode_simple(Decoder *d, const Op *op) {
  ValueList operands = op->operands;
  Instruction instruction = {
      .op = op,
      .result = place(d, op->results),
      .a = slot_of(d, operands.count > 0 ? operands.items[0] : NULL),
      .b = slot_of(d, operands.count > 1 ? operands.items[1] : NULL),
      .c = slot_of(d, operands.count > 2 ? operands.items[2] : NULL),
  };
  switch (core_opcode(op)) {
  case CORE_PREFETCH:
    return;
  case CORE_CONSTANT:
    decode_constant(d, op, &instruction);
    break;
  case CORE_ADDRESS:
  case CORE_HANDLE:
    instruction.action = DO_CONSTANT;
    instruction.bits = module_symbol_word(d->module, op);
    break;
  case CORE_PTR_ADD:
    instruction.action = DO_ARITHMETIC;
    set_arithmetic(&instruction, (Arithmetic){CORE_ADDI, .width = 64, .result_width = 64});
    break;
  case CORE_LOAD:
  case CORE_STORE:
    decode_access(d, op, &instruction);
    break;
  case CORE_COMPARE_EXCHANGE:
    instruction.action = DO_COMPARE_EXCHANGE;
    instruction.access.form = form_of(op_result(op, 0)->type);
    instruction.site = new_site(d, op);
    break;
  case CORE_LOCAL:
    instruction.action = DO_LOCAL;
    instruction.a = take_slots(d, (op_integer(op, "bytes", 0) + LOCAL_ALIGNMENT) / 8 + 1);
    break;
  case CORE_ALLOWS_READ:
  case CORE_ALLOWS_WRITE:
    instruction.action = DO_ALLOWS;
    instruction.count = core_opcode(op) == CORE_ALLOWS_WRITE;
    break;
  case CORE_FIT:
    instruction.action = DO_FIT;
    break;
  case CORE_CHECK:
    decode_effect(d, op, DO_CHECK, &instruction);
    break;
  case CORE_CALL:
    decode_call(d, op, &instruction);
    break;
  case CORE_CALL_FOREIGN:
    decode_foreign_call(d, op, &instruction);
    break;
  case CORE_SERVICE:
    decode_service(d, op, &instruction);
    break;
  default:
    decode_pure(d, op, &instruction);
  }
  emit(d, instruction);
}

// ---- Structured control

static Fragment *open_fragment(Decoder *d, const Op *op, const Block *head) {
  Fragment *fragment = NEW(d->arena, Fragment);
  *fragment = (Fragment){.routine = d->routine, .parent = d->fragment, .op = op, .head = head};
  return d->fragment = fragment;
}

static LoopHead open_loop(Decoder *d, const Op *op) {
  Fragment *fragment = open_fragment(d, op, op_body(op, 0));
  map_put(d->arena, &d->code->fragments, op, fragment);
  emit(d, (Instruction){DO_ENTER, .fragment = fragment});
  Label *label = new_label(d, NULL, 0);
  put_label(d, label);
  return (LoopHead){fragment, label, d->weight};
}

static void emit_repeat(Decoder *d, const LoopHead *head, int counter) {
  int weight = (int)min_i64(d->weight - head->weight + 1, INT_MAX / 2);
  emit_jump(d, (Instruction){DO_REPEAT, .a = counter, .count = weight, .fragment = head->fragment},
            head->label);
}

// The weight of a loop is charged as it repeats, and not again to whatever it is in.
static void close_loop(Decoder *d, const LoopHead *head, Label *after) {
  d->weight = head->weight;
  d->fragment = head->fragment->parent;
  put_label(d, after);
}

// Also a core.parallel, whose tasks are evaluated in order. The results are the carried values.
static void decode_for(Decoder *d, const Op *op) {
  bool is_for = core_opcode(op) == CORE_FOR;
  const Block *body = op_body(op, 0);
  int index = place(d, body->arguments), carried = index + 1;
  int upper = slot_of(d, core_operand(op, is_for ? 1 : 0));
  place_at(d, op->results, carried);
  Label *after = new_label(d, op, carried);
  emit_move(d, index, is_for ? slot_of(d, core_operand(op, 0)) : ZERO_SLOT, 1);
  if (is_for)
    emit_moves(d, carried, op_operands(op, "initial"));

  LoopHead head = open_loop(d, op);
  emit_jump(d, (Instruction){DO_JUMP_UNLESS_LESS, .a = index, .b = upper}, after);
  decode_ops(d, body);
  emit_moves(d, carried, body->last->operands);
  emit_repeat(d, &head, index);
  close_loop(d, &head, after);
}

static void decode_while(Decoder *d, const Op *op) {
  const Block *test = op_body(op, 0), *body = op_body(op, 1);
  int carried = place(d, test->arguments), forwarded = place(d, body->arguments);
  place_at(d, op->results, forwarded);
  Label *after = new_label(d, op, forwarded);
  emit_moves(d, carried, op->operands);

  LoopHead head = open_loop(d, op);
  decode_ops(d, test);
  ValueList passed = test->last->operands;
  emit_moves(d, forwarded, SLICE(passed, 1, passed.count - 1));
  emit_jump(d, (Instruction){DO_JUMP_UNLESS, .a = slot_of(d, passed.items[0])}, after);
  decode_ops(d, body);
  emit_moves(d, carried, body->last->operands);
  emit_repeat(d, &head, SPARE_SLOT);
  close_loop(d, &head, after);
}

static void decode_if(Decoder *d, const Op *op) {
  Label *after = new_label(d, NULL, place(d, op->results)), *otherwise = new_label(d, NULL, 0);
  emit_jump(d, (Instruction){DO_JUMP_UNLESS, .a = slot_of(d, core_operand(op, 0))}, otherwise);
  decode_ops(d, op_body(op, 0));
  emit_moves(d, after->slot, core_yielded(op, 0));
  emit_jump(d, (Instruction){DO_JUMP}, after);
  put_label(d, otherwise);
  decode_ops(d, op_body(op, 1));
  emit_moves(d, after->slot, core_yielded(op, 1));
  put_label(d, after);
}

// ---- Graphs of blocks

// Blocks are decoded in reverse postorder, where an edge to a block that has begun closes a loop.
static void emit_edge(Decoder *d, const Block *target) {
  const LoopHead *head = map_get(&d->heads, target);
  if (head && head->fragment)
    emit_repeat(d, head, SPARE_SLOT);
  else
    emit_jump(d, (Instruction){DO_JUMP}, label_of(d, target));
}

static void decode_terminator(Decoder *d, const Op *op, const Label *after) {
  Block *const *successors = op->successors.items;
  switch (core_opcode(op)) {
  case CORE_BRANCH:
    emit_moves(d, label_of(d, successors[0])->slot, op->operands);
    emit_edge(d, successors[0]);
    break;
  case CORE_BRANCH_IF: {
    Label *otherwise = new_label(d, NULL, 0);
    emit_jump(d, (Instruction){DO_JUMP_UNLESS, .a = slot_of(d, core_operand(op, 0))}, otherwise);
    emit_edge(d, successors[0]);
    put_label(d, otherwise);
    emit_edge(d, successors[1]);
    break;
  }
  case CORE_UNREACHABLE:
    emit(d, (Instruction){DO_UNREACHABLE, .site = new_site(d, op)});
    break;
  default:
    emit_moves(d, after->slot, op->operands);
    emit_jump(d, (Instruction){DO_JUMP}, after);
  }
}

// Labels every block, and finds those that an edge leads back to.
static void survey_blocks(Decoder *d, BlockList order) {
  for (int i = 0; i < order.count; i++) {
    const Block *block = order.items[i];
    if (!label_of(d, block))
      new_label(d, block, place(d, block->arguments));
    for (int s = 0; s < block->last->successors.count; s++) {
      const Block *target = block->last->successors.items[s];
      if (!label_of(d, target))
        continue;
      if (!map_get(&d->heads, target))
        map_put(d->arena, &d->heads, target, NEW(d->arena, LoopHead));
      ((LoopHead *)map_get(&d->heads, target))->last_latch = i;
    }
  }
}

static void decode_graph(Decoder *d, const Op *op, Label *after) {
  BlockList order = region_order(d->arena, op->regions.items[0]);
  survey_blocks(d, order);
  Fragment *outside = d->fragment;
  for (int i = 0; i < order.count; i++) {
    const Block *block = order.items[i];
    while (d->fragment != outside &&
           ((LoopHead *)map_get(&d->heads, d->fragment->head))->last_latch < i)
      d->fragment = d->fragment->parent;
    put_label(d, label_of(d, block));
    LoopHead *head = map_get(&d->heads, block);
    if (head)
      *head = (LoopHead){open_fragment(d, NULL, block), label_of(d, block), d->weight,
                         head->last_latch};
    decode_ops(d, block);
    decode_terminator(d, block->last, after);
  }
  d->fragment = outside;
  put_label(d, after);
}

// All but the terminator.
static void decode_ops(Decoder *d, const Block *block) {
  for (const Op *op = block->first; op != block->last; op = op->next) {
    switch (core_opcode(op)) {
    case CORE_FOR:
    case CORE_PARALLEL:
      decode_for(d, op);
      break;
    case CORE_WHILE:
      decode_while(d, op);
      break;
    case CORE_IF:
      decode_if(d, op);
      break;
    case CORE_REGION:
      decode_graph(d, op, new_label(d, op, place(d, op->results)));
      break;
    default:
      decode_simple(d, op);
    }
  }
}

static void decode_function(Decoder *d, const Op *function) {
  Code *code = d->code;
  const Block *entry = op_body(function, 0);
  take_slots(d, FIRST_ARGUMENT);
  new_label(d, entry, place(d, entry->arguments));
  code->argument_words = (int)words_in(entry->arguments);
  code->result_words = (int)word_count(function_type(function)->results);
  code->result_slot = take_slots(d, code->result_words);
  code->whole = open_fragment(d, function, entry);

  emit(d, (Instruction){DO_ENTER, .fragment = code->whole});
  decode_graph(d, function, new_label(d, function, code->result_slot));
  emit(d, (Instruction){DO_RETURN});
  for (int i = 0; i < d->jumps.count; i++)
    d->instructions.items[d->jumps.items[i].instruction].target = d->jumps.items[i].label->position;
  code->instructions = d->instructions.items;
}

memrun_error *decode_routine(memrun_module *module, void *state) {
  Routine *routine = state;
  if (routine->code)
    return NULL;
  Arena *arena = &module->context.arena;
  Decoder d = {.module = module, .arena = arena, .routine = routine, .code = NEW(arena, Code)};
  decode_function(&d, routine->op);
  if (d.frame_words > INT_MAX)
    op_error(&module->context, routine->op, "unsupported: a function whose values take over 16 GB");
  if (module->context.diag.messages.count)
    return module_diagnostics(module);
  d.code->frame_words = (int)d.frame_words;
  d.code->weight = (int)min_i64(d.weight, INT_MAX / 2);
  routine->code = d.code;
  return NULL;
}
