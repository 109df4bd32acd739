// Decides which values may be dimensions and symbols of an affine map.
//
// A symbol is fixed throughout its affine scope: it is defined at the scope's top level, or is
// computed from symbols alone. A dimension may also depend, affinely, on the induction variables of
// affine loops. Each value's role is worked out once, and without recursion, since a chain of
// definitions can be as long as the program.
#include "dialects/affine/affine.h"

#include "ir/limits.h"
#include "ir/rules.h"

// What a value's role follows from: it is the least of `best` and the roles of `sources`.
typedef struct {
  Role best;
  ValueList sources;
  bool only_symbols; // a source that is merely a dimension leaves the value with no role
} Rule;

static bool is_top_level(const Value *value) {
  return value_block(value)->region->op->info->traits & AFFINE_SCOPE;
}

static bool is_induction_variable(const Value *argument) {
  const Op *loop = argument->block->region->op;
  return op_is(loop, "affine.parallel") || (op_is(loop, "affine.for") && argument->index == 0);
}

// The field of the op that makes a memref which holds its dynamic sizes, or NULL.
static const char *sizes_field(const Op *op) {
  if (op_is(op, "memref.alloc"))
    return "dynamicSizes";
  return op_is(op, "memref.view") || op_is(op, "memref.subview") ? "sizes" : NULL;
}

// A size is a symbol if its memref is at the top level, or was made with a symbol for that size.
static Rule rule_of_size(const Op *dim) {
  const Value *memref = dim->operands.items[0];
  if (is_top_level(memref))
    return (Rule){ROLE_SYMBOL};
  for (int casts = 0;
       casts < MAX_NESTING && op_is(memref->op, "memref.cast") && memref->op->operands.count == 1;
       casts++)
    memref = memref->op->operands.items[0];

  const char *field = sizes_field(memref->op);
  int64_t dimension;
  if (!field || !constant_integer(dim->operands.items[1], &dimension) || dimension < 0 ||
      dimension >= memref->type->rank)
    return (Rule){ROLE_NONE};
  if (memref->type->shape[dimension] != DYNAMIC)
    return (Rule){ROLE_SYMBOL};

  int position = 0;
  for (int d = 0; d < dimension; d++)
    position += memref->type->shape[d] == DYNAMIC;
  ValueList sizes = op_operands(memref->op, field);
  if (position >= sizes.count)
    return (Rule){ROLE_NONE};
  return (Rule){ROLE_SYMBOL, SLICE(sizes, position, 1), .only_symbols = true};
}

static Rule rule_of(const Value *value) {
  const Op *op = value->op;
  if (value->type->kind != TYPE_INDEX)
    return (Rule){ROLE_NONE};
  if (is_top_level(value))
    return (Rule){ROLE_SYMBOL};
  if (!op)
    return (Rule){is_induction_variable(value) ? ROLE_DIMENSION : ROLE_NONE};
  if (op_is(op, "affine.apply") || op_is(op, "affine.linearize_index") ||
      op_is(op, "affine.delinearize_index"))
    return (Rule){ROLE_SYMBOL, op->operands};
  if (op_is(op, "memref.dim") && op->operands.count == 2)
    return rule_of_size(op);
  if ((op->info->traits & CONSTANT_LIKE) || !first_effect(op))
    return (Rule){ROLE_SYMBOL, op->operands, .only_symbols = true};
  return (Rule){ROLE_NONE};
}

// A value whose sources are being looked at. Those that are done have been folded into the rule.
typedef struct {
  const Value *value;
  Rule rule;
} Pending;

typedef LIST(Pending) PendingList;

// A value has no role until it is finished, which also ends any cycle of definitions.
static void start(Context *context, PendingList *stack, const Value *value) {
  map_put_integer(&context->arena, &context->affine_roles, value, ROLE_NONE);
  PUSH(&context->arena, stack, (Pending){value, rule_of(value)});
}

static Role known_role(const Context *context, const Value *value) {
  return (Role)map_get_integer(&context->affine_roles, value);
}

Role affine_role(Context *context, const Value *value) {
  PendingList stack = {0};
  if (!known_role(context, value))
    start(context, &stack, value);
  while (stack.count > 0) {
    Rule *rule = &stack.items[stack.count - 1].rule;
    if (rule->sources.count == 0) {
      map_put_integer(&context->arena, &context->affine_roles, stack.items[--stack.count].value,
                      rule->best);
      continue;
    }
    const Value *source = rule->sources.items[rule->sources.count - 1];
    Role role = known_role(context, source);
    if (!role) {
      start(context, &stack, source);
      continue;
    }
    if (role < rule->best)
      rule->best = rule->only_symbols ? ROLE_NONE : role;
    rule->sources.count--;
  }
  return known_role(context, value);
}

bool verify_role(Context *context, const Op *op, const Value *value, Role wanted) {
  if (affine_role(context, value) >= wanted)
    return true;
  if (wanted == ROLE_SYMBOL)
    op_error(context, op,
             "an affine symbol must be a constant, be defined at the top level of its function, "
             "or be computed from symbols");
  else
    op_error(context, op,
             "an affine dimension must be a symbol, the induction variable of an affine loop, or "
             "an affine function of those");
  return diag_note(&context->diag, value_location(value), "this value is none of those");
}

bool verify_map_operands(Context *context, const Op *op, const AffineMap *map, ValueList operands) {
  if (!verify_map_arity(context, op, map, operands))
    return false;
  for (int i = 0; i < operands.count; i++)
    if (!verify_role(context, op, operands.items[i],
                     i < map->dimension_count ? ROLE_DIMENSION : ROLE_SYMBOL))
      return false;
  return true;
}
