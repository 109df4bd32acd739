// Within a stretch of straight code, replaces a load by the value last loaded or stored there, and
// drops a store that another overwrites unseen.
#include "opt/loops.h"

enum { MAX_TERMS = 12, MAX_REMEMBERED = 128 };

// root + constant + sum(factor * value * stride), in a form in which two addresses can be
// subtracted.
typedef struct {
  const Value *value, *stride; // the stride may be NULL
  uint64_t factor;
} Term;

typedef struct {
  const Value *root;
  uint64_t constant;
  Term terms[MAX_TERMS];
  int count; // more than MAX_TERMS if they did not fit
} Address;

static void add_term(Address *address, Term term) {
  const Op *op = address->count < MAX_TERMS / 2 ? term.value->op : NULL;
  int64_t known;
  if (!term.stride && constant_i64(term.value, &known)) {
    address->constant += term.factor * (uint64_t)known;
  } else if (term.stride && constant_i64(term.value, &known)) {
    add_term(address, (Term){term.stride, NULL, term.factor * (uint64_t)known});
  } else if (op && core_opcode(op) == CORE_ADDI && defined_by(core_operand(op, 1), CORE_CONSTANT)) {
    for (int i = 0; i < 2; i++)
      add_term(address, (Term){core_operand(op, i), term.stride, term.factor});
  } else if (op && core_opcode(op) == CORE_MULI && constant_i64(core_operand(op, 1), &known)) {
    add_term(address, (Term){core_operand(op, 0), term.stride, term.factor * (uint64_t)known});
  } else if (term.factor && address->count++ < MAX_TERMS) {
    address->terms[address->count - 1] = term;
  }
}

static Address address_of(const Op *op) {
  Access access = core_access(op);
  Address address = {access_root(op)};
  for (int i = 0; i < access.subscripts.count; i += 2) {
    int64_t bytes = 1;
    const Value *stride = access.subscripts.items[i + 1];
    stride = constant_i64(stride, &bytes) ? NULL : stride;
    add_term(&address, (Term){access.subscripts.items[i], stride, (uint64_t)bytes});
  }
  for (const Value *base = access.base; base != address.root; base = core_operand(base->op, 0))
    add_term(&address, (Term){core_operand(base->op, 1), NULL, 1});
  return address;
}

static bool differ_by_constant(const Address *a, const Address *b) {
  if (a->count != b->count || a->count > MAX_TERMS)
    return false;
  for (int i = 0; i < a->count; i++)
    if (a->terms[i].value != b->terms[i].value || a->terms[i].stride != b->terms[i].stride ||
        a->terms[i].factor != b->terms[i].factor)
      return false;
  return true;
}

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
  if (!differ_by_constant(&a->address, &b->address))
    return PERHAPS;
  int64_t distance = (int64_t)(b->address.constant - a->address.constant);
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
