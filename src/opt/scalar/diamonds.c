// Flattens a branch whose two arms compute a few values and meet again, into selects.
//
// The arms' ops move in place, since this changes the graph of blocks and nothing else.
#include "opt/analysis/loops.h"

enum { MAX_ARM_OPS = 4, MAX_ARM_BLOCKS = 4 };

// The blocks that only this arm reaches, up to the branch that leaves them.
typedef struct {
  Block *blocks[MAX_ARM_BLOCKS];
  int count;
  const Op *exit; // NULL if the arm does not qualify
} Arm;

static bool is_cheap(const Op *op) {
  return is_speculatable(op) && core_opcode(op) != CORE_MATH && core_opcode(op) != CORE_DIVF &&
         core_opcode(op) != CORE_SQRT;
}

static Arm follow_arm(Block *block, const int *predecessors) {
  Arm arm = {0};
  int ops = 0;
  while (arm.count < MAX_ARM_BLOCKS && predecessors[block->index] == 1 && !block->arguments.count) {
    for (const Op *op = block->first; op != block->last; op = op->next)
      if (!is_cheap(op) || ++ops > MAX_ARM_OPS)
        return (Arm){0};
    if (core_opcode(block->last) != CORE_BRANCH)
      return (Arm){0};
    arm.blocks[arm.count++] = block;
    arm.exit = block->last;
    block = block->last->successors.items[0];
  }
  return arm;
}

static void move_ops(const Arm *arm, Block *target) {
  for (int i = 0; i < arm->count; i++)
    while (arm->blocks[i]->first != arm->blocks[i]->last) {
      Op *op = arm->blocks[i]->first;
      block_remove(op);
      block_insert(target, NULL, op);
    }
}

static bool flatten(Context *context, Block *block, const int *predecessors) {
  Op *branch = block->last;
  if (core_opcode(branch) != CORE_BRANCH_IF)
    return false;
  Arm then = follow_arm(branch->successors.items[0], predecessors);
  Arm otherwise = follow_arm(branch->successors.items[1], predecessors);
  if (!then.exit || !otherwise.exit ||
      then.exit->successors.items[0] != otherwise.exit->successors.items[0])
    return false;
  block_remove(branch);
  move_ops(&then, block);
  move_ops(&otherwise, block);
  Builder b;
  builder_init(&b, context, branch->location);
  b.block = block;
  ValueList values = COPY_LIST(b.arena, then.exit->operands);
  for (int i = 0; i < values.count; i++) {
    ValueList choice =
        VALUES(core_operand(branch, 0), values.items[i], core_operand(otherwise.exit, i));
    values.items[i] = op_result(build_op(&b, CORE_SELECT, choice, TYPES(values.items[i]->type)), 0);
  }
  build_branch(&b, then.exit->successors.items[0], values);
  return true;
}

static bool is_graph(const Op *op) {
  return op->regions.count == 1 && op->regions.items[0]->blocks.count > 1;
}

void flatten_diamonds(Optimiser *o) {
  OpList graphs = collect_ops(o->arena, o->function, is_graph);
  bool changed = false;
  for (int g = 0; g < graphs.count; g++) {
    BlockList blocks = graphs.items[g]->regions.items[0]->blocks;
    int *predecessors = NEW_ARRAY(o->arena, int, blocks.count);
    for (int i = 0; i < blocks.count; i++)
      for (int s = 0; s < blocks.items[i]->last->successors.count; s++)
        predecessors[blocks.items[i]->last->successors.items[s]->index]++;
    for (int i = 0; i < blocks.count; i++)
      changed |= flatten(o->context, blocks.items[i], predecessors);
  }
  if (changed) // the copy leaves out the arms, which nothing reaches now
    replace_function(o, clone_function(o->context, o->function, NULL));
}
