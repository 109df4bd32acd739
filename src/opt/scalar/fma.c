// Fuses a product into a sum where both allow contraction.
#include "opt/analysis/loops.h"

static bool allows_contraction(const Op *op) {
  return op && core_immediate(op) & FAST_CONTRACT;
}

static bool fuse(Pass *pass, Builder *b, const Op *op) {
  (void)pass;
  bool subtracts = core_opcode(op) == CORE_SUBF;
  if ((!subtracts && core_opcode(op) != CORE_ADDF) || !allows_contraction(op))
    return false;
  for (int i = 1; i >= 0; i--) {
    const Op *product = defined_by(core_operand(op, i), CORE_MULF);
    if (!allows_contraction(product) || product->block != op->block)
      continue;
    ValueList factors = cloned_list(b, product->operands);
    Value *addend = cloned(b, core_operand(op, 1 - i));
    if (subtracts) {
      Value **negated = i == 1 ? &factors.items[0] : &addend;
      *negated = build_unary(b, CORE_NEGF, *negated);
    }
    bind_clone(b, op_result(op, 0), build_fma(b, factors.items[0], factors.items[1], addend));
    return true;
  }
  return false;
}

void fuse_multiply_adds(Optimiser *o) {
  if (o->options->machine.has_fma)
    run_pass(o, fuse, NULL);
}
