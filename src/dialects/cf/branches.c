// Branches and assertions.
#include "dialects/cf/cf.h"
#include "ir/rules.h"

bool verify_successor(Context *context, const Op *op, int successor, ValueList operands) {
  const Block *target = op->successors.items[successor];
  return verify_types(context, op, "branch operand", operands,
                      types_of(context, target->arguments)) ||
         diag_note(&context->diag, (Location){target->offset}, "the block branched to is here");
}

bool verify_br(Context *context, const Op *op) {
  return verify_successor(context, op, 0, op->operands);
}

static bool verify_weights(Context *context, const Op *op) {
  IntegerList weights = op_integers(context, op, "branch_weights");
  if (weights.count == 0)
    return true;
  if (weights.count != 2)
    return op_error(context, op, "expected 2 branch weights, found %d", weights.count);
  if (weights.items[0] == 0 && weights.items[1] == 0)
    return op_error(context, op, "expected a branch weight that is not zero");
  return true;
}

bool verify_cond_br(Context *context, const Op *op) {
  return verify_successor(context, op, 0, op_operands(op, "trueDestOperands")) &&
         verify_successor(context, op, 1, op_operands(op, "falseDestOperands")) &&
         verify_weights(context, op);
}

void lower_br(Builder *b, const Op *op) {
  build_branch(b, lower_target(b, op->successors.items[0], op->operands), NO_VALUES);
}

void lower_cond_br(Builder *b, const Op *op) {
  Block *then = lower_target(b, op->successors.items[0], op_operands(op, "trueDestOperands"));
  Block *otherwise = lower_target(b, op->successors.items[1], op_operands(op, "falseDestOperands"));
  build_branch_if(b, operand_of(b, op, "condition"), then, otherwise);
}

static void lower_assert(Builder *b, const Op *op) {
  build_check(b, operand_of(b, op, "arg"), FAULT_ASSERT, op_attribute(op, "msg")->data, NO_VALUES);
}

const OpInfo cf_branch_rows[] = {
    OP(cf, assert, "arg:i1, msg:#string", "$arg `,` $msg attr-dict", .lower = lower_assert),
    OP(cf, br, "destOperands:any*, dest:successor", BR_FORMAT, .traits = TERMINATOR,
       .verify = verify_br, .lower = lower_br),
    OP(cf, cond_br,
       "condition:i1, trueDestOperands:any*, falseDestOperands:any*, branch_weights:#dense_i32?, "
       "trueDest:successor, falseDest:successor",
       COND_BR_FORMAT, .traits = TERMINATOR, .verify = verify_cond_br, .lower = lower_cond_br),
    {0},
};
