// Turns short conditionals into selects, which neither mispredict nor stop a loop from vectorising.
#include "opt/analysis/loops.h"

// Computing both sides pays for more in a counted loop, where it may be done for many lanes at
// once.
enum { MAX_OPS_IN_LOOP = 32, MAX_OPS_ELSEWHERE = 6, MAX_ROUNDS = 4 };

// The store that ends a branch, or NULL.
static const Op *final_store(const Op *conditional, int branch) {
  const Op *last = op_body(conditional, branch)->last->previous;
  return last && is_store(last) && !resists_reordering(last) ? last : NULL;
}

// The two stores may each have computed the address for themselves.
static bool is_same_value(const Value *a, const Value *b, int depth) {
  if (a == b)
    return true;
  if (depth == 0 || !a->op || !b->op || a->op->info != b->op->info ||
      !(a->op->info->traits & PURE) || a->type != b->type ||
      core_attribute(a->op) != core_attribute(b->op) ||
      a->op->operands.count != b->op->operands.count)
    return false;
  for (int i = 0; i < a->op->operands.count; i++)
    if (!is_same_value(core_operand(a->op, i), core_operand(b->op, i), depth - 1))
      return false;
  return true;
}

static bool ends_in_one_store(const Op *conditional) {
  const Op *first = final_store(conditional, 0), *second = final_store(conditional, 1);
  if (!first || !second || first->operands.count != second->operands.count ||
      core_access_type(first) != core_access_type(second))
    return false;
  for (int i = 1; i < first->operands.count; i++)
    if (!is_same_value(core_operand(first, i), core_operand(second, i), 4))
      return false;
  return true;
}

static bool convert(Pass *pass, Builder *b, const Op *op) {
  (void)pass;
  if (core_opcode(op) != CORE_IF)
    return false;
  bool stores = ends_in_one_store(op), in_loop = is_for(op_parent(op));
  int count = 0;
  for (int branch = 0; branch < 2; branch++)
    for (const Op *inner = op_body(op, branch)->first; inner->next; inner = inner->next) {
      bool is_slow = core_opcode(inner) == CORE_MATH || core_opcode(inner) == CORE_DIVF ||
                     core_opcode(inner) == CORE_SQRT;
      count += is_slow ? MAX_OPS_IN_LOOP / 3 : 1;
      if (!is_speculatable(inner) && !(stores && inner == final_store(op, branch)))
        return false;
    }
  if (count > (in_loop ? MAX_OPS_IN_LOOP : MAX_OPS_ELSEWHERE))
    return false;

  for (int branch = 0; branch < 2; branch++)
    for (const Op *inner = op_body(op, branch)->first; inner->next; inner = inner->next)
      if (!is_store(inner))
        clone_op(b, inner, NULL);
  Value *condition = cloned(b, core_operand(op, 0));
  for (int i = 0; i < op->results.count; i++)
    bind_clone(b, op_result(op, i),
               build_select(b, condition, cloned(b, core_yielded(op, 0).items[i]),
                            cloned(b, core_yielded(op, 1).items[i])));
  if (stores)
    build_store(b,
                build_select(b, condition, cloned(b, core_operand(final_store(op, 0), 0)),
                             cloned(b, core_operand(final_store(op, 1), 0))),
                cloned_access(b, final_store(op, 0)));
  return true;
}

void convert_to_selects(Optimiser *o) {
  run_pass_repeatedly(o, convert, MAX_ROUNDS);
}
