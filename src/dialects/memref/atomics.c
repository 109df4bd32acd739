// Atomic updates of one element. Both ops give the value from before the update.
//
// Each is a loop that computes the new value from the current one and tries to swap it in, so the
// computation may run more than once and must have no effects.
#include "dialects/memref/combining.h"
#include "dialects/memref/memref.h"

static RmwKind kind_of(const Op *op) {
  return (RmwKind)op_integer(op, "kind", RMW_ASSIGN);
}

static bool verify_atomic_rmw(Context *context, const Op *op) {
  const Type *type = result_type(op);
  if (!rmw_accepts(kind_of(op), type))
    return op_error(context, op, "expected %s for '%s', found '%s'",
                    type->kind == TYPE_FLOAT ? "an integer" : "a float",
                    atomic_rmw_kinds.cases[kind_of(op)].keyword, type->spelling);
  return verify_element_access(context, op);
}

static AtomicUpdate open_update(Builder *b, const Op *op) {
  return open_atomic_update(b, part_type(b, result_type(op)), element_access(b, op));
}

static void lower_atomic_rmw(Builder *b, const Op *op) {
  AtomicUpdate update = open_update(b, op);
  Value *desired =
      rmw_combine(b, kind_of(op), result_type(op), update.current, operand_of(b, op, "value"));
  bind_result(b, op, close_atomic_update(b, update, desired));
}

static bool verify_generic_atomic_rmw(Context *context, const Op *op) {
  const Block *body = op_body(op, 0);
  TypeList element = TYPES(result_type(op));
  if (!verify_element_access(context, op) ||
      !verify_types(context, op, "block argument", body->arguments, element) ||
      !verify_types(context, body->last, "yielded value", body->last->operands, element))
    return false;
  FOR_EACH_OP (inner, body) {
    const Op *effect = first_effect(inner);
    if (effect)
      return op_error(context, effect,
                      "has an effect, which the body of an atomic update must not have");
  }
  return true;
}

static void lower_generic_atomic_rmw(Builder *b, const Op *op) {
  AtomicUpdate update = open_update(b, op);
  Value *desired = lower_region(b, op->regions.items[0], VALUES(update.current)).items[0];
  bind_result(b, op, close_atomic_update(b, update, desired));
}

const OpInfo memref_atomic_rows[] = {
    OP(memref, atomic_rmw,
       "kind:#atomic_rmw_kind, value:element(memref), memref:atomic_memref, indices:index* "
       "-> result:element(memref)",
       "$kind $value `,` $memref `[` $indices `]` attr-dict `:` "
       "`(` type($value) `,` type($memref) `)` `->` type($result)",
       .traits = BORROWS, .verify = verify_atomic_rmw, .lower = lower_atomic_rmw),
    OP(memref, generic_atomic_rmw,
       "memref:atomic_memref, indices:index*, atomic_body:region -> result:element(memref)",
       "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict", .traits = BORROWS,
       .terminator = "memref.atomic_yield", .verify = verify_generic_atomic_rmw,
       .lower = lower_generic_atomic_rmw),
    OP(memref, atomic_yield, "result:any", "$result attr-dict `:` type($result)",
       .traits = TERMINATOR | PURE, .parents = "memref.generic_atomic_rmw"),
    {0},
};
