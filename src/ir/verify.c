// Verifies a module in three walks, each of which may rely on those before it: the structure and
// signatures of all ops; their own hooks, outer ops first; and their references to symbols.
#include "ir/verify.h"

#include "ir/dominance.h"
#include "ir/layout.h"
#include "ir/schema.h"
#include "ir/symbols.h"

// A region that the walk is inside.
typedef struct Enclosure {
  const Region *region;
  const Block *block;  // that the walk is in
  Dominance dominance; // if there are several blocks
  const struct Enclosure *outer;
} Enclosure;

typedef struct {
  Context *context;
  Arena *scratch;
  Map passed; // the ops with results that the walk has left behind
} Verifier;

// ---- Traits

static bool verify_place(Context *context, const Op *op) {
  const OpInfo *info = op->info;
  const Op *parent = op_parent(op);
  if (info->parents && !(parent && is_among(parent->info->name, info->parents, '|')))
    return op_error(context, op, "'%s' belongs directly in '%s', but is in '%s'", info->name,
                    info->parents, parent ? parent->info->name : "nothing");
  if (info->traits & TERMINATOR && op->next) {
    op_error(context, op, "'%s' must be the last op of its block", info->name);
    return diag_note(&context->diag, op->next->location, "followed by this");
  }
  for (int i = 0; i < op->successors.count; i++) {
    const Block *target = op->successors.items[i];
    if (target->region != op->block->region)
      return op_error(context, op, "'%s' branches to a block of another region", info->name);
    if (target->index == 0)
      return op_error(context, op, "'%s' branches to the entry block of its region", info->name);
  }
  return true;
}

static bool has_lanes(const Type *type) {
  return type_scalar(type) != type;
}

static bool shapes_agree(const Type *a, const Type *b) {
  if (a->kind != b->kind || a->scalable != b->scalable)
    return false;
  if (a->rank == UNRANKED || b->rank == UNRANKED)
    return true;
  for (int d = 0; a->rank == b->rank && d < a->rank; d++)
    if (!may_be_equal(a->shape[d], b->shape[d]))
      return false;
  return a->rank == b->rank;
}

// A scalar operand may stand among vectors, but a result has the shape of the operands.
static bool verify_elementwise(Context *context, const Op *op) {
  const Type *model = NULL;
  for (int i = 0; i < op->operands.count; i++)
    if (!model || (!has_lanes(model) && has_lanes(op->operands.items[i]->type)))
      model = op->operands.items[i]->type;
  for (int i = 0; model && i < op->operands.count + op->results.count; i++) {
    bool is_result = i >= op->operands.count;
    const Type *type =
        (is_result ? op_result(op, i - op->operands.count) : op->operands.items[i])->type;
    if (has_lanes(type) ? !shapes_agree(type, model) : is_result && has_lanes(model))
      return op_error(context, op,
                      "'%s' works element by element, but '%s' and '%s' differ in shape",
                      op->info->name, model->spelling, type->spelling);
  }
  return true;
}

static bool verify_symbol(Context *context, const Op *op) {
  const char *name = symbol_name(op);
  const Op *table = op_parent(op);
  if (!name || !table)
    return true;
  const Attribute *visibility = op_attribute(op, "sym_visibility");
  if (visibility && (visibility->kind != ATTRIBUTE_STRING ||
                     !is_among(visibility->data, "public|private|nested", '|')))
    return op_error(context, op, "the visibility of @%s must be public, private or nested", name);
  if (!(table->info->traits & SYMBOL_TABLE))
    return !schema_field(op->schema, "sym_name") ||
           op_error(context, op, "@%s must be defined in a module, but is in '%s'", name,
                    table->info->name);
  const Op *first = symbol_find(context, table, name);
  if (!first || first == op)
    return true;
  op_error(context, op, "@%s is defined twice", name);
  return diag_note(&context->diag, first->location, "first defined here");
}

// ---- Dominance

static bool reject_use(Context *context, const Op *op, int index, const char *problem) {
  op_error(context, op, "operand %d of '%s' %s", index, op->info->name, problem);
  return diag_note(&context->diag, value_location(op->operands.items[index]), "defined here");
}

static bool reaches(const Enclosure *enclosure, const Block *block) {
  return enclosure->region->blocks.count == 1 || is_reachable(&enclosure->dominance, block);
}

static bool verify_use(Verifier *verifier, const Enclosure *enclosure, const Op *op, int index) {
  Context *context = verifier->context;
  const Value *value = op->operands.items[index];
  const Block *home = value_block(value);
  for (; enclosure && (!home || enclosure->region != home->region); enclosure = enclosure->outer)
    if (enclosure->region->op->info->traits & ISOLATED)
      break;
  if (!home || !enclosure || enclosure->region != home->region)
    return reject_use(context, op, index, "is defined in a region that it cannot see into");
  if (enclosure->region->op->info->traits & GRAPH_REGIONS || !reaches(enclosure, enclosure->block))
    return true;
  if (home == enclosure->block)
    return !value->op || map_get(&verifier->passed, value->op) ||
           reject_use(context, op, index, "is used before it is defined");
  return dominates(&enclosure->dominance, home, enclosure->block) ||
         reject_use(context, op, index,
                    "is not defined on every path to here: its definition does not dominate it");
}

// ---- The first walk

static bool verify_structure(Verifier *verifier, const Enclosure *enclosure, const Op *op);

static bool verify_terminator(Context *context, const Block *block) {
  const Op *owner = block->region->op, *last = block->last;
  const OpInfo *info = owner->info;
  if (info->traits & NO_TERMINATOR && block->region->blocks.count == 1)
    return true;
  if (!last)
    return diag_error(&context->diag, block->offset ? (Location){block->offset} : owner->location,
                      "a block of '%s' is empty, but needs a terminator", info->name);
  if (!(last->info->traits & TERMINATOR))
    return op_error(context, last, "a block of '%s' ends in '%s', which is not a terminator",
                    info->name, last->info->name);
  return !info->terminator || op_is(last, info->terminator) ||
         op_error(context, last, "a block of '%s' must end in '%s', but ends in '%s'", info->name,
                  info->terminator, last->info->name);
}

static bool verify_region(Verifier *verifier, const Enclosure *outer, const Region *region) {
  Enclosure enclosure = {.region = region, .outer = outer};
  if (region->blocks.count > 1)
    enclosure.dominance = dominance_of(verifier->scratch, region);
  for (int i = 0; i < region->blocks.count; i++) {
    enclosure.block = region->blocks.items[i];
    FOR_EACH_OP (op, enclosure.block) {
      if (!verify_structure(verifier, &enclosure, op))
        return false;
      if (op->results.count > 0)
        map_put(verifier->scratch, &verifier->passed, op, op);
    }
    if (!verify_terminator(verifier->context, enclosure.block))
      return false;
  }
  return true;
}

static bool verify_structure(Verifier *verifier, const Enclosure *enclosure, const Op *op) {
  Context *context = verifier->context;
  if (!verify_signature(context, op) || !verify_place(context, op) || !verify_symbol(context, op) ||
      (op->info->traits & ELEMENTWISE && !verify_elementwise(context, op)))
    return false;
  for (int i = 0; i < op->operands.count; i++)
    if (!verify_use(verifier, enclosure, op, i))
      return false;

  // What is learnt inside an isolated op is of no use outside it.
  Verifier isolated = {context};
  if (op->info->traits & ISOLATED) {
    isolated.scratch = arena_child(&context->arena);
    verifier = &isolated;
  }
  bool valid = true;
  for (int i = 0; valid && i < op->regions.count; i++)
    valid = verify_region(verifier, enclosure, op->regions.items[i]);
  if (isolated.scratch)
    arena_release(isolated.scratch);
  return valid;
}

// ---- The other two

static bool run_hook(Op *op, void *context) {
  return !op->info->verify || op->info->verify(context, op);
}

static bool run_symbol_hook(Op *op, void *context) {
  return !op->info->verify_symbols || op->info->verify_symbols(context, op);
}

bool verify_module(Context *context, const Op *module) {
  Verifier verifier = {context, arena_child(&context->arena)};
  bool valid = verify_structure(&verifier, NULL, module);
  arena_release(verifier.scratch);
  return valid && op_walk((Op *)module, run_hook, context) &&
         op_walk((Op *)module, run_symbol_hook, context);
}
