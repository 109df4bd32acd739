// Within a stretch of straight code, replaces a load by the value last loaded or stored there, and
// drops a store that another overwrites unseen.
#include "opt/analysis/address.h"

enum { MAX_REMEMBERED = 128 };

typedef struct {
  const Op *access;
  Address address;
  bool is_unseen_store;
} Known;

typedef LIST(Known) KnownList;

typedef enum { APART, PERHAPS, SAME } Overlap;

static Overlap overlap_of(const Known *a, const Known *b) {
  if (a->address.root != b->address.root)
    return APART;
  int64_t distance = address_distance(&a->address, &b->address);
  if (distance == IRREGULAR)
    return PERHAPS;
  if (distance == 0 && core_access_type(a->access) == core_access_type(b->access))
    return SAME;
  return distance >= access_bytes(a->access) || distance <= -access_bytes(b->access) ? APART
                                                                                     : PERHAPS;
}

typedef struct {
  Arena *arena;
  Map redundant; // from a load to the access that knows its value; from a dead store to itself
} Forwarding;

static void visit_load(Forwarding *forwarding, KnownList *known, Known load) {
  for (int i = 0; i < known->count; i++)
    if (overlap_of(&known->items[i], &load) == SAME) {
      map_put(forwarding->arena, &forwarding->redundant, load.access, known->items[i].access);
      return;
    }
  for (int i = 0; i < known->count; i++)
    known->items[i].is_unseen_store &= overlap_of(&known->items[i], &load) == APART;
  if (known->count < MAX_REMEMBERED)
    PUSH(forwarding->arena, known, load);
}

static void visit_store(Forwarding *forwarding, KnownList *known, Known store) {
  int kept = 0;
  for (int i = 0; i < known->count; i++) {
    Known *earlier = &known->items[i];
    Overlap overlap = overlap_of(earlier, &store);
    if (overlap == SAME && earlier->is_unseen_store)
      map_put(forwarding->arena, &forwarding->redundant, earlier->access, earlier->access);
    if (overlap == APART)
      known->items[kept++] = *earlier;
  }
  known->count = kept;
  if (known->count < MAX_REMEMBERED)
    PUSH(forwarding->arena, known, store);
}

static bool may_write(const Op *op) {
  return is_store(op) || (resists_reordering(op) && !can_fault(op)) ||
         core_opcode(op) == CORE_SERVICE;
}

static void visit_block(Forwarding *forwarding, const Block *block, KnownList known) {
  FOR_EACH_OP (op, block) {
    if (is_access(op) && !resists_reordering(op)) {
      (is_store(op) ? visit_store : visit_load)(forwarding, &known,
                                                (Known){op, address_of(op), is_store(op)});
      continue;
    }
    if (op->info->traits & PURE)
      continue;
    // Whatever else this is, it may read memory, or fault and let the host do so.
    for (int i = 0; i < known.count; i++)
      known.items[i].is_unseen_store = false;
    bool writes = first_op(op, may_write);
    for (int r = 0; r < op->regions.count; r++)
      for (int i = 0; i < op->regions.items[r]->blocks.count; i++)
        visit_block(forwarding, op->regions.items[r]->blocks.items[i],
                    core_opcode(op) == CORE_IF ? COPY_LIST(forwarding->arena, known)
                                               : (KnownList){0});
    if (writes)
      known.count = 0;
  }
}

static bool drop_redundant(Pass *pass, Builder *b, const Op *op) {
  const Op *source = map_get(&((Forwarding *)pass->state)->redundant, op);
  if (source && !is_store(op))
    bind_clone(b, op_result(op, 0),
               cloned(b, is_store(source) ? core_operand(source, 0) : op_result(source, 0)));
  return source != NULL;
}

void forward_memory(Optimiser *o) {
  Forwarding forwarding = {o->arena};
  visit_block(&forwarding, op_body(o->function, 0), (KnownList){0});
  if (forwarding.redundant.table.count)
    run_pass(o, drop_redundant, &forwarding);
}
