// Branches. They are the cf dialect's under other names, so they borrow its hooks.
#include "dialects/llvm/llvm.h"

#include "dialects/cf/cf.h"

static bool verify_weighted_switch(Context *context, const Op *op) {
  const Attribute *weights = op_attribute(op, "branch_weights");
  if (weights && weights->integers.count != op->successors.count)
    return op_error(context, op, "expected %d branch weights, found %d", op->successors.count,
                    weights->integers.count);
  return verify_switch(context, op);
}

static void lower_unreachable(Builder *b, const Op *op) {
  lower_trap(b, op);
  build_op(b, CORE_UNREACHABLE, NO_VALUES, (TypeList){0});
}

const OpInfo llvm_branch_rows[] = {
    OP(llvm, br, "destOperands:value*, dest:successor", BR_FORMAT, .traits = TERMINATOR,
       .verify = verify_br, .lower = lower_br),
    OP(llvm, cond_br,
       "condition:i1, trueDestOperands:value*, falseDestOperands:value*, "
       "branch_weights:#dense_i32?, trueDest:successor, falseDest:successor",
       COND_BR_FORMAT, .traits = TERMINATOR, .verify = verify_cond_br, .lower = lower_cond_br),
    OP(llvm, switch, "flag:integer, " SWITCH_FIELDS ", branch_weights:#dense_i32?", NULL,
       .traits = TERMINATOR, .code = DEFAULT_BEFORE_LIST, .parse = parse_switch,
       .print = print_switch, .verify = verify_weighted_switch, .lower = lower_switch),
    OP(llvm, unreachable, "", "attr-dict", .traits = TERMINATOR, .lower = lower_unreachable),
    {0},
};
