// Replaces calls by their callees' bodies, through which the callers' constants then flow.
#include "core/unit.h"
#include "ir/symbols.h"
#include "opt/analysis/loops.h"

enum {
  MAX_CALLEE_OPS = 600,
  MAX_GROWTH_OPS = 6000, // of one function
  TRIVIAL_OPS = 40,      // less than GCC would spend on passing descriptors
  RECURSIVE_LEVELS = 2,
  RECURSIVE_OPS = 64,
  MAX_DEPTH = 16,
  MAX_INLINED_LOCAL_BYTES = 256 << 10,
};

typedef struct {
  const char *callers[MAX_DEPTH];
  int depth;
  int64_t growth, local_bytes;
} Inlining;

typedef struct {
  const char *name;
  bool is_recursive;
  int64_t local_bytes;
} Survey;

static bool survey_op(Op *op, void *state) {
  Survey *survey = state;
  survey->is_recursive |= core_opcode(op) == CORE_CALL && core_symbol(op) == survey->name;
  survey->local_bytes += core_opcode(op) == CORE_LOCAL ? core_immediate(op) : 0;
  return true;
}

static bool is_in_loop(const Builder *b) {
  for (const Op *op = b->block->region->op; op != b->function; op = op_parent(op))
    if (core_opcode(op) != CORE_IF)
      return true;
  return false;
}

static bool passes_constants(Builder *b, const Op *call) {
  for (int i = 0; i < call->operands.count; i++)
    if (defined_by(cloned(b, core_operand(call, i)), CORE_CONSTANT))
      return true;
  return false;
}

// A call that runs once costs nothing, so it is inlined only for what its constants do to a loop.
static bool admit(Inlining *inlining, Builder *b, const Op *call, Op *callee) {
  int repeats = 0;
  for (int i = 0; i < inlining->depth; i++)
    repeats += inlining->callers[i] == symbol_name(callee);
  if (inlining->depth == MAX_DEPTH || inlining->growth > MAX_GROWTH_OPS)
    return false;
  int size = count_ops(callee);
  Survey survey = {symbol_name(callee)};
  op_walk(callee, survey_op, &survey);
  bool pays = size <= TRIVIAL_OPS || is_in_loop(b) ||
              (passes_constants(b, call) && first_op(callee, is_for));
  // Most calls of a recursion do little, so it gains from a few levels in one frame.
  if (repeats || survey.is_recursive)
    pays = inlining->callers[0] == symbol_name(callee) && repeats <= RECURSIVE_LEVELS &&
           size <= RECURSIVE_OPS / repeats;
  if (!pays || size > MAX_CALLEE_OPS ||
      inlining->local_bytes + survey.local_bytes > MAX_INLINED_LOCAL_BYTES)
    return false;
  inlining->growth += size;
  inlining->local_bytes += survey.local_bytes;
  return true;
}

static bool inline_call(Pass *pass, Builder *b, const Op *op) {
  Inlining *inlining = pass->state;
  Op *callee =
      core_opcode(op) == CORE_CALL ? symbol_find(b->context, pass->o->unit, core_symbol(op)) : NULL;
  if (!callee || !admit(inlining, b, op, callee))
    return false;
  const Location *outer = b->inlined_at;
  b->inlined_at = arena_copy(b->arena, &b->location, sizeof b->location);
  inlining->callers[inlining->depth++] = symbol_name(callee);
  // The caller may be another copy of the callee, with its own idea of what those values stand for.
  ValueList arguments = cloned_list(b, op->operands);
  Map bindings = b->bindings;
  b->bindings = (Map){0};
  bind_clones(b, op_body(callee, 0)->arguments, arguments);
  ValueList results =
      clone_region(b, op_body(callee, 0), function_type(callee)->results, &pass->rewriter);
  b->bindings = bindings;
  bind_clones(b, op->results, results);
  inlining->depth--;
  b->inlined_at = outer;
  return true;
}

void inline_calls(Optimiser *o) {
  run_pass(o, inline_call, &(Inlining){{symbol_name(o->function)}, .depth = 1});
}
