// Gives the statements of a loop a loop each, where that lets one of them be reordered.
//
// A statement is an op in the body that stores, with all that it is computed from. Statements that
// depend on each other both ways stay together, and the groups run in the order of their
// dependences.
#include "opt/analysis/dependence.h"
#include "opt/rebuild.h"

enum { MAX_STATEMENTS = 16, MAX_ROUNDS = 3 };

typedef struct {
  Map members; // ops of the body
  OpList ops;  // the same, in order
  OpList accesses;
  uint32_t before; // the statements that depend on this one, as bits; itself too
} Statement;

typedef LIST(Statement) StatementList;

static void include(Optimiser *o, const Op *loop, Statement *statement, const Op *op) {
  if (map_get(&statement->members, op))
    return;
  map_put(o->arena, &statement->members, op, op);
  ValueList used = captured_values(o->arena, op);
  for (int i = 0; i < used.count; i++)
    if (used.items[i]->op && value_is_inside(used.items[i], loop))
      include(o, loop, statement, used.items[i]->op);
}

// Returns none if a statement is computed from one that stores, which could not be repeated.
static StatementList find_statements(Optimiser *o, const Op *loop) {
  StatementList statements = {0};
  FOR_EACH_OP (root, op_body(loop, 0)) {
    if (!first_op(root, is_store))
      continue;
    Statement statement = {.before = 1U << statements.count};
    include(o, loop, &statement, root);
    FOR_EACH_OP (op, op_body(loop, 0)) {
      if (!map_get(&statement.members, op))
        continue;
      if ((op != root && first_op(op, is_store)) || statements.count == MAX_STATEMENTS)
        return (StatementList){0};
      PUSH(o->arena, &statement.ops, op);
      PUSH_ALL(o->arena, &statement.accesses, collect_ops(o->arena, op, is_access));
    }
    PUSH(o->arena, &statements, statement);
  }
  return statements;
}

static bool comes_before(const Op *first, const Op *second) {
  while (first && first != second)
    first = first->next;
  return first != NULL;
}

static bool must_precede(Optimiser *o, const Op *loop, const Statement *first,
                         const Statement *second) {
  if (find_conflict(o, loop, first->accesses, second->accesses,
                    RELATIONS(iteration_order(loop, SLT)))
          .first)
    return true;
  for (int i = 0; i < first->ops.count; i++)
    for (int j = 0; j < second->ops.count; j++) {
      const Op *a = first->ops.items[i], *b = second->ops.items[j];
      if (!(a->info->traits & PURE) && !(b->info->traits & PURE) && comes_before(a, b) &&
          find_conflict(o, loop, collect_ops(o->arena, a, is_access),
                        collect_ops(o->arena, b, is_access), RELATIONS(iteration_order(loop, EQ)))
              .first)
        return true;
    }
  return false;
}

static void order_statements(Optimiser *o, const Op *loop, StatementList statements) {
  Statement *all = statements.items;
  for (int i = 0; i < statements.count; i++)
    for (int j = 0; j < statements.count; j++)
      if (i != j && must_precede(o, loop, &all[i], &all[j]))
        all[i].before |= 1U << j;
  for (int via = 0; via < statements.count; via++)
    for (int i = 0; i < statements.count; i++)
      if (all[i].before >> via & 1)
        all[i].before |= all[via].before;
}

// The first group, as bits, that nothing else in `waiting` must precede.
static uint32_t next_group(StatementList statements, uint32_t waiting) {
  for (int i = 0;; i++) {
    uint32_t earlier = 0;
    for (int j = 0; j < statements.count; j++)
      earlier |= (statements.items[j].before >> i & 1) << j;
    earlier &= waiting;
    if (waiting >> i & 1 && !(earlier & ~statements.items[i].before))
      return earlier;
  }
}

// ---- What it is good for

static bool has_reuse(Optimiser *o, const Op *loop, const Statement *statement) {
  for (int i = 0; i < statement->accesses.count; i++)
    if (is_reused_across(o, loop, statement->accesses.items[i]))
      return true;
  return false;
}

static bool is_parallel_alone(Optimiser *o, const Op *loop, const Statement *statement) {
  return !find_conflict(o, loop, statement->accesses, statement->accesses,
                        RELATIONS(iteration_order(loop, SLT)))
              .first;
}

// Separate loops read their data separately, so there has to be a gain to set against that.
static bool pays(Optimiser *o, const Op *loop, StatementList statements) {
  for (int i = 0; i < statements.count; i++) {
    const Statement *statement = &statements.items[i];
    const Op *root = statement->ops.items[statement->ops.count - 1];
    bool frees_statement = !is_parallel(o, loop) && (is_innermost(loop) || root->regions.count);
    if ((frees_statement || has_reuse(o, loop, statement)) && is_parallel_alone(o, loop, statement))
      return true;
  }
  return false;
}

static bool distribute(Pass *pass, Builder *b, const Op *op) {
  Optimiser *o = pass->o;
  if (!is_for(op) || op->results.count || first_op(op, resists_reordering))
    return false;
  StatementList statements = find_statements(o, op);
  if (statements.count < 2 || !pays(o, op, statements))
    return false;
  order_statements(o, op, statements);
  uint32_t waiting = (1U << statements.count) - 1;
  if (next_group(statements, waiting) == waiting)
    return false;

  remark(o, op, "distributed over its statements");
  for (uint32_t group; waiting; waiting &= ~group) {
    group = next_group(statements, waiting);
    Loop loop = open_loop_for(b, op, cloned(b, loop_lower(op)), cloned(b, loop_upper(op)),
                              is_marked_independent(op));
    FOR_EACH_OP (inner, op_body(op, 0)) {
      bool is_member = false;
      for (int i = 0; i < statements.count; i++)
        is_member |= group >> i & 1 && map_get(&statements.items[i].members, inner);
      if (is_member)
        clone_op(b, inner, NULL);
    }
    close_for(b, loop, NO_VALUES);
  }
  return true;
}

void distribute_loops(Optimiser *o) {
  run_pass_repeatedly(o, distribute, MAX_ROUNDS);
}
