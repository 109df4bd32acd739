// Loads and stores through raw pointers, which are checked only for being null.
//
// Every atomic ordering is given the strongest, and an access may have any alignment. The masked
// ops visit their lanes in order and skip those that are off, so those never fault.
#include "dialects/ptr/ptr.h"

#include "dialects/llvm/llvm.h"
#include "ir/layout.h"
#include "lower/memory.h"
#include "lower/vectors.h"

// Numbered unlike the llvm dialect's.
typedef enum {
  PTR_NOT_ATOMIC,
  PTR_UNORDERED,
  PTR_MONOTONIC,
  PTR_ACQUIRE,
  PTR_RELEASE,
  PTR_ACQ_REL,
  PTR_SEQ_CST
} PtrOrdering;

static const EnumCase orderings[] = {
    {"not_atomic", PTR_NOT_ATOMIC}, {"unordered", PTR_UNORDERED},
    {"monotonic", PTR_MONOTONIC},   {"acquire", PTR_ACQUIRE},
    {"release", PTR_RELEASE},       {"acq_rel", PTR_ACQ_REL},
    {"seq_cst", PTR_SEQ_CST},       {0},
};

const EnumInfo ptr_orderings = {.width = 32, .cases = orderings};

static PtrOrdering ordering_of(const Op *op) {
  return (PtrOrdering)op_integer(op, "ordering", PTR_NOT_ATOMIC);
}

// ---- Verifying

// A generic space holds anything, and one of LLVM's only what LLVM can.
static bool verify_space_holds(Context *context, const Op *op, const Type *pointers) {
  const Type *pointer = type_scalar(pointers), *type = accessed_type(op);
  if (!attribute_is_opaque(pointer->memory_space, "llvm.address_space"))
    return true;
  if (!llvm_is_storable(type))
    return op_error(context, op, "expected an LLVM type with a size behind '%s', found '%s'",
                    pointer->spelling, type->spelling);
  return ordering_of(op) == PTR_NOT_ATOMIC || verify_atomic_type(context, op, type);
}

static bool verify_access(Context *context, const Op *op) {
  PtrOrdering ordering = ordering_of(op);
  bool is_load = op->results.count > 0;
  if (ordering == PTR_ACQ_REL || ordering == (is_load ? PTR_RELEASE : PTR_ACQUIRE))
    return op_error(context, op, "a %s cannot have the ordering '%s'", is_load ? "load" : "store",
                    orderings[ordering].keyword);
  if (ordering != PTR_NOT_ATOMIC && !op_attribute(op, "alignment"))
    return op_error(context, op, "expected an 'alignment' on an atomic access");
  if (ordering == PTR_NOT_ATOMIC && op_attribute(op, "syncscope"))
    return op_error(context, op, "expected no 'syncscope' on an access that is not atomic");
  return verify_space_holds(context, op, op_operand(op, "ptr")->type);
}

static bool verify_masked_access(Context *context, const Op *op) {
  const Type *pointers = op_operand(op, "ptr")->type;
  if (type_is_shaped(pointers) && !verify_same_container(context, op, pointers, accessed_type(op)))
    return false;
  return verify_space_holds(context, op, pointers);
}

// ---- Lowering

static Access whole_access(Builder *b, const Op *op) {
  const Type *type = accessed_type(op);
  if (ordering_of(op) != PTR_NOT_ATOMIC && layout_size(type) > (int64_t)sizeof(uint64_t))
    lower_unsupported(b, "an atomic access to '%s', which is wider than 64 bits", type->spelling);

  Access access = raw_access(b, operand_of(b, op, "ptr"));
  if (ordering_of(op) != PTR_NOT_ATOMIC || op_attribute(op, "volatile_"))
    access.mode = ACCESS_ORDERED;
  return access;
}

static void lower_load(Builder *b, const Op *op) {
  bind_parts(b, op_result(op, 0), load_parts(b, accessed_type(op), whole_access(b, op)));
}

static void lower_store(Builder *b, const Op *op) {
  store_parts(b, accessed_type(op), parts_of(b, op_operand(op, "value")), whole_access(b, op));
}

static void lower_masked_load(Builder *b, const Op *op) {
  LaneWalk walk = {operand_of(b, op, "passthrough"), operand_of(b, op, "mask")};
  bind_result(b, op, lower_raw_lanes(b, walk, operand_of(b, op, "ptr")));
}

static void lower_masked_store(Builder *b, const Op *op) {
  LaneWalk walk = {operand_of(b, op, "value"), operand_of(b, op, "mask"), .is_store = true};
  lower_raw_lanes(b, walk, operand_of(b, op, "ptr"));
}

#define OPTIONS                                                                                    \
  "alignment:#alignment?, volatile_:#flag?, nontemporal:#flag?, invariantGroup:#flag?, "           \
  "ordering:#ordering?, syncscope:#string?"
#define ATOMIC "(`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? "
#define HINTS                                                                                      \
  "`nontemporal` $nontemporal | `invariant_group` $invariantGroup | `alignment` `=` $alignment"

#define MASKED_LOAD(pointers)                                                                      \
  "ptr:" pointers ", mask:bool_like(T), passthrough:T, alignment:#alignment? -> result:T "         \
  "where T:row",                                                                                   \
      "$ptr `,` $mask `,` $passthrough (`alignment` `=` $alignment^)? attr-dict `:` "              \
      "qualified(type($ptr)) `->` type($result)",                                                  \
      .verify = verify_masked_access, .lower = lower_masked_load
#define MASKED_STORE(pointers)                                                                     \
  "value:row, ptr:" pointers ", mask:bool_like(value), alignment:#alignment?",                     \
      "$value `,` $ptr `,` $mask (`alignment` `=` $alignment^)? attr-dict `:` "                    \
      "type($value) `,` qualified(type($ptr))",                                                    \
      .verify = verify_masked_access, .lower = lower_masked_store

const OpInfo ptr_access_rows[] = {
    OP(ptr, load, "ptr:ptr, invariant:#flag?, " OPTIONS " -> value:any",
       "(`volatile` $volatile_^)? $ptr " ATOMIC "oilist(`invariant` $invariant | " HINTS ") "
       "attr-dict `:` qualified(type($ptr)) `->` type($value)",
       .verify = verify_access, .lower = lower_load),
    OP(ptr, store, "value:any, ptr:ptr, " OPTIONS,
       "(`volatile` $volatile_^)? $value `,` $ptr " ATOMIC "oilist(" HINTS ") "
       "attr-dict `:` type($value) `,` qualified(type($ptr))",
       .verify = verify_access, .lower = lower_store),
    OP(ptr, masked_load, MASKED_LOAD("ptr")),
    OP(ptr, masked_store, MASKED_STORE("ptr")),
    OP(ptr, gather, MASKED_LOAD("ptr_row")),
    OP(ptr, scatter, MASKED_STORE("ptr_row")),
    {0},
};
