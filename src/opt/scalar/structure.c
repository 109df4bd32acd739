// Turns a graph of blocks back into conditionals and while loops, if it is made of nothing else.
//
// A path is followed until it comes to a block that some branch outside it also leads to. The two
// arms of a conditional must stop at the same block, and a loop must have one way out.
#include "opt/structure.h"

#include "opt/analysis/loops.h"

enum { MAX_DEPTH = 32 };

typedef struct Step Step;

typedef struct {
  LIST(const Step *) steps;
  const Block *end; // NULL if it leaves the region
  int edges;        // that lead from this path to `end`
} Path;

typedef enum { STRAIGHT, CHOICE, LOOP } StepKind;

// A loop's first path ends in its test, and its second leads back to the start.
struct Step {
  StepKind kind;
  const Block *block; // for a loop, the one with the test
  Path paths[2];
  bool leaves_if_true;
};

typedef struct {
  BlockList predecessors;
  int position; // in reverse postorder
  int forward_edges, back_edges;
  const Block *header; // of the innermost loop that was found to hold it
  bool is_visited;
} Node;

typedef struct {
  Arena *arena;
  Node *nodes;
  int depth;
  bool failed;
} Graph;

// ---- Finding the structure

static Node *node_of(const Graph *graph, const Block *block) {
  return &graph->nodes[block->index];
}

static Graph graph_of(Arena *arena, const Region *region) {
  Graph graph = {arena, NEW_ARRAY(arena, Node, region->blocks.count)};
  BlockList order = region_order(arena, region);
  for (int i = 0; i < order.count; i++)
    node_of(&graph, order.items[i])->position = i;
  for (int i = 0; i < order.count; i++)
    for (int s = 0; s < order.items[i]->last->successors.count; s++) {
      Node *target = node_of(&graph, order.items[i]->last->successors.items[s]);
      PUSH(arena, &target->predecessors, order.items[i]);
      ++*(target->position > i ? &target->forward_edges : &target->back_edges);
    }
  return graph;
}

// The blocks from which the header can be reached again.
static void mark_loop(Graph *graph, const Block *header) {
  BlockList pending = {0};
  int start = node_of(graph, header)->position;
  PUSH(graph->arena, &pending, (Block *)header);
  node_of(graph, header)->header = header;
  while (pending.count) {
    BlockList predecessors = node_of(graph, pending.items[--pending.count])->predecessors;
    for (int i = 0; i < predecessors.count; i++) {
      Node *node = node_of(graph, predecessors.items[i]);
      if (node->position > start && node->header != header)
        PUSH(graph->arena, &pending, predecessors.items[i]);
      if (node->position > start)
        node->header = header;
    }
  }
}

static Path follow(Graph *graph, const Block *block, const Block *header, bool to_test);

static const Block *plan_loop(Graph *graph, const Block *header, Step *step) {
  mark_loop(graph, header);
  step->kind = LOOP;
  step->paths[0] = follow(graph, header, header, true);
  step->block = step->paths[0].end;
  if (graph->failed || !step->block || step->paths[0].edges) {
    graph->failed = true;
    return NULL;
  }
  Block *const *targets = step->block->last->successors.items;
  step->leaves_if_true = node_of(graph, targets[0])->header != header;
  step->paths[1] = follow(graph, targets[step->leaves_if_true], header, false);
  graph->failed |=
      step->paths[1].end != header || step->paths[1].edges != node_of(graph, header)->back_edges;
  return targets[!step->leaves_if_true];
}

static bool is_test_of(const Graph *graph, const Block *block, const Block *header) {
  Block *const *targets = block->last->successors.items;
  return core_opcode(block->last) == CORE_BRANCH_IF &&
         (node_of(graph, targets[0])->header == header) !=
             (node_of(graph, targets[1])->header == header);
}

// With `to_test` it starts in the header, and ends with no edges at the test, which it includes.
static Path follow(Graph *graph, const Block *block, const Block *header, bool to_test) {
  Path path = {.end = block, .edges = 1};
  graph->failed |= ++graph->depth > MAX_DEPTH;
  for (bool at_header = to_test; path.end && !graph->failed; at_header = false) {
    Node *node = node_of(graph, block = path.end);
    if (!at_header && (block == header || node->is_visited || path.edges < node->forward_edges))
      break;
    Step *step = NEW(graph->arena, Step);
    PUSH(graph->arena, &path.steps, step);
    step->block = block;
    path.edges = 1;
    if (!at_header && node->back_edges) {
      path.end = plan_loop(graph, block, step);
      continue;
    }
    node->is_visited = true;
    BlockList targets = block->last->successors;
    graph->failed |= core_opcode(block->last) == CORE_UNREACHABLE;
    if (to_test && is_test_of(graph, block, header)) {
      path.edges = 0;
      break;
    }
    path.end = targets.count ? targets.items[0] : NULL;
    if (targets.count == 2) {
      step->kind = CHOICE;
      for (int i = 0; i < 2; i++)
        step->paths[i] = follow(graph, targets.items[i], header, false);
      graph->failed |= step->paths[0].end != step->paths[1].end;
      path.end = step->paths[0].end;
      path.edges = step->paths[0].edges + step->paths[1].edges;
    }
  }
  graph->depth--;
  return path;
}

// ---- Building it

static bool note_far_uses(Op *op, void *state) {
  Pass *pass = state;
  for (int i = 0; i < op->operands.count; i++) {
    const Value *value = core_operand(op, i);
    const Op *user = op;
    while (user && user->block && user->block->region != value_block(value)->region)
      user = op_parent(user);
    if (user && user->block != value_block(value))
      map_put(pass->o->arena, pass->state, value, op);
  }
  return true;
}

// What a path defines on every way through it, and other blocks use.
static void add_exports(Pass *pass, Path path, ValueList *exports) {
  for (int s = 0; s < path.steps.count; s++) {
    const Step *step = path.steps.items[s];
    if (step->kind == LOOP) {
      add_exports(pass, step->paths[0], exports);
      continue;
    }
    ValueList defined = COPY_LIST(pass->o->arena, step->block->arguments);
    FOR_EACH_OP (op, step->block) {
      PUSH_ALL(pass->o->arena, &defined, op->results);
    }
    for (int i = 0; i < defined.count; i++)
      if (map_get(pass->state, defined.items[i]))
        PUSH(pass->o->arena, exports, defined.items[i]);
  }
}

static ValueList build_path(Pass *pass, Builder *b, Path path, ValueList values);

static void build_loop(Pass *pass, Builder *b, const Step *step, ValueList initial) {
  ValueList exports = {0};
  add_exports(pass, step->paths[0], &exports);
  take_location(b, step->block->last);
  Loop loop = open_while(b, initial);
  Value *test = build_path(pass, b, step->paths[0], loop.carried).items[0];
  bind_clones(b, exports,
              open_while_body(b, loop, step->leaves_if_true ? build_not(b, test) : test,
                              cloned_list(b, exports)));
  bind_clones(b, exports, close_while(b, loop, build_path(pass, b, step->paths[1], NO_VALUES)));
}

// Takes the arguments of the path's first block, and gives the operands of its last terminator.
static ValueList build_path(Pass *pass, Builder *b, Path path, ValueList values) {
  for (int s = 0; s < path.steps.count; s++) {
    const Step *step = path.steps.items[s];
    if (step->kind == LOOP) {
      build_loop(pass, b, step, values);
      values = NO_VALUES;
      continue;
    }
    bind_clones(b, step->block->arguments, values);
    values = clone_block(b, step->block, &pass->rewriter);
    if (step->kind == CHOICE) {
      Op *conditional = open_if(b, values.items[0]);
      open_else(b, conditional, build_path(pass, b, step->paths[0], NO_VALUES));
      values = close_if(b, conditional, build_path(pass, b, step->paths[1], NO_VALUES));
    }
  }
  return values;
}

static bool is_region(const Op *op) {
  return core_opcode(op) == CORE_REGION;
}

static bool structure(Pass *pass, Builder *b, const Op *op) {
  if (!is_region(op))
    return false;
  Graph graph = graph_of(b->arena, op->regions.items[0]);
  Path whole = follow(&graph, op_body(op, 0), NULL, false);
  if (graph.failed || whole.end)
    return false;
  op_walk((Op *)op, note_far_uses, pass);
  bind_clones(b, op->results, build_path(pass, b, whole, NO_VALUES));
  return true;
}

void recover_structure(Optimiser *o) {
  if (first_op(o->function, is_region))
    run_pass(o, structure, &(Map){0});
}

const Op *structured_function(Context *context, const Op *function) {
  Optimiser o = {context, &context->arena, &(OptimiseOptions){0}, .function = (Op *)function};
  recover_structure(&o);
  count_while_loops(&o);
  return o.function;
}
