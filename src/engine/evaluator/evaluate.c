// The evaluator's loop. It reports faults through the same entry points as compiled code, and takes
// its arithmetic from the constant folder, so the engines cannot disagree.
#include "engine/evaluator/evaluator.h"

#include "engine/evaluator/code.h"
#include "engine/tiers/tiers.h"

#include <alloca.h>
#include <stdlib.h>

enum {
  MAX_STACK_FRAME_BYTES = 16 << 10, // a larger frame comes from malloc
  MAX_HEAP_FRAME_BYTES = 1 << 30,   // in a chain of calls; past this, the stack counts as full
};

static int32_t run_routine(Routine *routine, Call *call, const Activation *caller,
                           const Word *arguments, Word *results);

// Most values are one word, which is not worth a call of memcpy.
static inline void copy_words(Word *to, const Word *from, int count) {
  if (count == 1)
    *to = *from;
  else if (count)
    memcpy(to, from, sizeof(Word) * (size_t)count);
}

static int32_t unwind(CallContext *context, const Instruction *instruction) {
  context->runtime->unwind(context, instruction->site);
  return 1;
}

// ---- Memory

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define FOR_ATOMIC_SIZE(bytes, ACTION)                                                             \
  ((bytes) == 1   ? ACTION(uint8_t)                                                                \
   : (bytes) == 2 ? ACTION(uint16_t)                                                               \
   : (bytes) == 4 ? ACTION(uint32_t)                                                               \
                  : ACTION(uint64_t))
#define LOAD(T) __atomic_load_n((T *)address, __ATOMIC_SEQ_CST)
#define STORE(T) __atomic_store_n((T *)address, (T)value, __ATOMIC_SEQ_CST)
#define COMPARE_EXCHANGE(T) __sync_val_compare_and_swap((T *)address, (T)expected, (T)desired)
// NOLINTEND(bugprone-macro-parentheses)

static Word load_atomically(Form form, uintptr_t address) {
  return (Word)bits_truncate(FOR_ATOMIC_SIZE(form.bytes, LOAD), form.width);
}

static void store_atomically(Form form, uintptr_t address, Word value) {
  FOR_ATOMIC_SIZE(form.bytes, STORE);
}

static Word compare_exchange(Form form, uintptr_t address, Word expected, Word desired) {
  return FOR_ATOMIC_SIZE(form.bytes, COMPARE_EXCHANGE);
}

static void access_lanes(const Instruction *access, Word *frame, void *memory) {
  Form form = access->access.form;
  const uint8_t *is_on = (const uint8_t *)&frame[access->access.mask];
  for (int lane = 0; lane < form.lanes; lane++)
    if (access->action == DO_LOAD)
      lane_write(form, &frame[access->result], lane,
                 is_on[lane] ? bits_truncate(lane_read(form, memory, lane), form.width) : 0);
    else if (is_on[lane])
      lane_write(form, memory, lane, lane_read(form, &frame[access->c], lane));
}

static int32_t access_memory(CallContext *context, const Instruction *access, Word *frame) {
  bool write = access->action == DO_STORE;
  Form form = access->access.form;
  uintptr_t address = frame[access->a];
  for (int i = 0; i < access->count; i += 2)
    address += frame[access->operands[i]] * frame[access->operands[i + 1]];
  Handle handle = frame[access->b];
  if (!handle_allows(handle, write) &&
      context->runtime->check_access(context, access->site, handle, address, form.bytes, write))
    return 1;

  context->crash_site = access->site;
  bool is_atomic = access->access.is_ordered && form.is_narrow && address % (Word)form.bytes == 0;
  if (access->access.mask != ZERO_SLOT)
    access_lanes(access, frame, (void *)address);
  else if (is_atomic && write)
    store_atomically(form, address, frame[access->c]);
  else if (is_atomic)
    frame[access->result] = load_atomically(form, address);
  else if (write)
    words_store(form, &frame[access->c], (void *)address);
  else
    words_load(form, &frame[access->result], (void *)address);
  return 0;
}

// ---- Checks and calls

static int32_t fail_check(CallContext *context, const Instruction *check, const Word *frame) {
  int64_t values[MAX_CHECK_VALUES] = {0};
  for (int i = 1; i < check->count; i++)
    values[i - 1] = (int64_t)frame[check->operands[i]];
  context->runtime->fail(context, check->site, values[0], values[1], values[2], values[3]);
  return 1;
}

static int32_t call_routine(Activation *activation, const Instruction *call) {
  CallContext *context = &activation->call->context;
  if ((uintptr_t)__builtin_frame_address(0) < context->stack_limit ||
      activation->heap_bytes > MAX_HEAP_FRAME_BYTES + (int64_t)activation->code->frame_words * 8) {
    context->runtime->overflow_stack(context, call->site);
    return 1;
  }
  activation->at = call;
  Word *frame = activation->frame;
  if (run_routine(call->callee, activation->call, activation, &frame[call->a],
                  &frame[call->result]))
    return unwind(context, call);
  return 0;
}

static int32_t call_foreign(CallContext *context, const Instruction *call, Word *frame) {
  context->crash_site = call->site;
  foreign_call(call->prototype, (void (*)(void))frame[call->a], frame, call->operands + 1,
               &frame[call->result]);
  return context->faulted ? unwind(context, call) : 0;
}

static int32_t call_service(CallContext *context, const Instruction *call, Word *frame) {
  Word *words = &frame[call->result];
  for (int i = 0; i < call->count; i++)
    words[i] = frame[call->operands[i]];
  context->crash_site = call->site;
  return call->service(context, (int64_t *)words, call->site) ? unwind(context, call) : 0;
}

// ---- The loop

static int32_t run(Activation *activation) {
  CallContext *context = &activation->call->context;
  const Instruction *const first = activation->code->instructions, *next = first;
  Word *const frame = activation->frame;
  for (;;) {
    const Instruction *it = next++;
    switch (it->action) {
    case DO_CONSTANT:
      frame[it->result] = it->bits;
      break;
    case DO_DATA:
      copy_words(&frame[it->result], it->data, it->count);
      break;
    case DO_MOVE:
      copy_words(&frame[it->result], &frame[it->a], it->count);
      break;
    case DO_ARITHMETIC:
      frame[it->result] = it->apply(&it->arithmetic, frame[it->a], frame[it->b], frame[it->c]);
      break;
    case DO_LANES:
      evaluate_lanes(it, frame);
      break;
    case DO_LOAD:
    case DO_STORE:
      if (access_memory(context, it, frame))
        return 1;
      break;
    case DO_COMPARE_EXCHANGE:
      context->crash_site = it->site;
      frame[it->result] =
          compare_exchange(it->access.form, frame[it->a], frame[it->b], frame[it->c]);
      break;
    case DO_LOCAL:
      frame[it->result] = (Word)round_up((int64_t)&frame[it->a], LOCAL_ALIGNMENT);
      break;
    case DO_ALLOWS:
      frame[it->result] = handle_allows(frame[it->a], it->count);
      break;
    case DO_FIT:
      frame[it->result] = handle_fit(frame[it->a], frame[it->b], frame[it->c]);
      break;
    case DO_CHECK:
      if (!frame[it->a])
        return fail_check(context, it, frame);
      break;
    case DO_CALL:
      if (call_routine(activation, it))
        return 1;
      break;
    case DO_FOREIGN:
      if (call_foreign(context, it, frame))
        return 1;
      break;
    case DO_SERVICE:
      if (call_service(context, it, frame))
        return 1;
      break;
    case DO_JUMP:
      next = first + it->target;
      break;
    case DO_JUMP_UNLESS:
      if (!frame[it->a])
        next = first + it->target;
      break;
    case DO_JUMP_UNLESS_LESS:
      if ((int64_t)frame[it->a] >= (int64_t)frame[it->b])
        next = first + it->target;
      break;
    case DO_ENTER:
      if (!(next = pass_entrance(activation, it)))
        return 1;
      break;
    case DO_REPEAT:
      frame[it->a]++;
      if (!(next = pass_back_edge(activation, it)))
        return 1;
      break;
    case DO_RETURN:
      return 0;
    case DO_UNREACHABLE:
      call_raise(activation->call, FAULT_ASSERT, "control reached code that was said unreachable");
      return unwind(context, it);
    }
  }
}

static int32_t run_routine(Routine *routine, Call *call, const Activation *caller,
                           const Word *arguments, Word *results) {
  const Code *code = routine->code;
  if (!code) {
    memrun_error *error = module_locked(routine->module, decode_routine, routine);
    if (error)
      return raise_error(call, error);
    code = routine->code;
  }

  size_t bytes = sizeof(Word) * (size_t)code->frame_words;
  bool on_heap = bytes > MAX_STACK_FRAME_BYTES;
  Word *frame = on_heap ? malloc(bytes) : alloca(bytes);
  if (!frame)
    return call_raise(call, FAULT_OUT_OF_MEMORY, "a function's values take %zu bytes", bytes);
  frame[ZERO_SLOT] = frame[SPARE_SLOT] = 0;
  copy_words(&frame[FIRST_ARGUMENT], arguments, code->argument_words);

  int64_t heap_bytes = (caller ? caller->heap_bytes : 0) + (on_heap ? (int64_t)bytes : 0);
  Activation activation = {routine, code, call, frame, .caller = caller, .heap_bytes = heap_bytes};
  activation.stack_base = caller ? caller->stack_base : (uintptr_t)__builtin_frame_address(0);
  int32_t status = run(&activation);
  if (!status)
    copy_words(results, &frame[code->result_slot], code->result_words);
  if (on_heap)
    free(frame);
  return status;
}

int32_t evaluate(Routine *routine, Call *call, const Word *arguments, Word *results) {
  return run_routine(routine, call, NULL, arguments, results);
}
