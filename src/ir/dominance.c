// Lengauer and Tarjan's algorithm, in its simple form: O(edges * log blocks) on any graph.
//
// Nodes are numbered from 1 in the order of a depth-first search, and 0 is no node. Nothing here
// recurses, since a chain of blocks can be as long as the file.
#include "ir/dominance.h"

typedef struct {
  const Block *block;
  LIST(int) predecessors;
  int parent, successors_followed;
  int semi, dominator;
  int ancestor, best; // in the forest of finished nodes: the least `semi` on the way up
  int bucket, next_in_bucket;
  int next_free; // the next unused number in its interval
} Node;

// Returns how many nodes the entry reaches.
static int search(Arena *arena, const Region *region, Node *nodes) {
  int *numbers = NEW_ARRAY(arena, int, region->blocks.count), count = 1;
  numbers[0] = 1;
  nodes[1] = (Node){.block = region->blocks.items[0], .semi = 1, .best = 1};
  for (int at = 1; at;) {
    const Op *last = nodes[at].block->last;
    if (!last || nodes[at].successors_followed == last->successors.count) {
      at = nodes[at].parent;
      continue;
    }
    const Block *next = last->successors.items[nodes[at].successors_followed++];
    int from = at;
    if (!numbers[next->index]) {
      at = numbers[next->index] = ++count;
      nodes[at] = (Node){.block = next, .parent = from, .semi = at, .best = at};
    }
    PUSH(arena, &nodes[numbers[next->index]].predecessors, from);
  }
  return count;
}

// The node with the least semidominator between `start` and the root of its tree in the forest.
static int least_above(Node *nodes, int *path, int start) {
  int length = 0;
  for (int at = start; nodes[nodes[at].ancestor].ancestor; at = nodes[at].ancestor)
    path[length++] = at;
  while (length > 0) {
    Node *node = &nodes[path[--length]], *above = &nodes[node->ancestor];
    if (nodes[above->best].semi < nodes[node->best].semi)
      node->best = above->best;
    node->ancestor = above->ancestor;
  }
  return nodes[start].best;
}

static void find_dominators(Arena *arena, Node *nodes, int count) {
  int *path = NEW_ARRAY(arena, int, count);
  for (int at = count; at > 1; at--) {
    Node *node = &nodes[at], *parent = &nodes[node->parent];
    for (int i = 0; i < node->predecessors.count; i++) {
      int least = least_above(nodes, path, node->predecessors.items[i]);
      node->semi = (int)min_i64(node->semi, nodes[least].semi);
    }
    node->next_in_bucket = nodes[node->semi].bucket;
    nodes[node->semi].bucket = at;
    node->ancestor = node->parent;
    for (int waiting = parent->bucket; waiting; waiting = nodes[waiting].next_in_bucket) {
      int least = least_above(nodes, path, waiting);
      nodes[waiting].dominator = nodes[least].semi < nodes[waiting].semi ? least : node->parent;
    }
    parent->bucket = 0;
  }
  for (int at = 2; at <= count; at++)
    if (nodes[at].dominator != nodes[at].semi)
      nodes[at].dominator = nodes[nodes[at].dominator].dominator;
}

Dominance dominance_of(Arena *arena, const Region *region) {
  int blocks = region->blocks.count;
  Node *nodes = NEW_ARRAY(arena, Node, blocks + 1);
  int count = search(arena, region, nodes);
  find_dominators(arena, nodes, count);

  Dominance tree = {NEW_ARRAY(arena, int, blocks), NEW_ARRAY(arena, int, blocks)};
  for (int at = count; at > 0; at--) {
    int size = ++tree.size[nodes[at].block->index];
    if (at > 1)
      tree.size[nodes[nodes[at].dominator].block->index] += size;
  }
  for (int at = 1; at <= count; at++) {
    Node *above = &nodes[nodes[at].dominator];
    int index = nodes[at].block->index;
    tree.first[index] = above->next_free;
    nodes[at].next_free = above->next_free + 1;
    above->next_free += tree.size[index];
  }
  return tree;
}
