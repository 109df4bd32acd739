// Loads and stores, plain and atomic. Every atomic access is sequentially consistent, which is at
// least what any ordering asks.
#include "dialects/llvm/llvm.h"

#include "lower/memory.h"
#include "lower/numbers.h"

enum { MAX_ATOMIC_BYTES = 8 };

// In upstream's order.
typedef enum {
  XCHG,
  ADD,
  SUB,
  AND,
  NAND,
  OR,
  XOR,
  MAX,
  MIN,
  UMAX,
  UMIN,
  FADD,
  FSUB,
  FMAX,
  FMIN,
  UINC_WRAP,
  UDEC_WRAP,
  USUB_COND,
  USUB_SAT,
  FMAXIMUM,
  FMINIMUM,
} Operation;

static const EnumCase operations[] = {
    {"xchg", XCHG},
    {"add", ADD},
    {"sub", SUB},
    {"_and", AND},
    {"nand", NAND},
    {"_or", OR},
    {"_xor", XOR},
    {"max", MAX},
    {"min", MIN},
    {"umax", UMAX},
    {"umin", UMIN},
    {"fadd", FADD},
    {"fsub", FSUB},
    {"fmax", FMAX},
    {"fmin", FMIN},
    {"uinc_wrap", UINC_WRAP},
    {"udec_wrap", UDEC_WRAP},
    {"usub_cond", USUB_COND},
    {"usub_sat", USUB_SAT},
    {"fmaximum", FMAXIMUM},
    {"fminimum", FMINIMUM},
    {0},
};
const EnumInfo llvm_atomic_operations = {.width = 64, .cases = operations};

// ---- Verifiers

// A set of orderings, and how a message names it.
typedef struct {
  unsigned allowed;
  const char *words;
} Orderings;

#define BIT(ordering) (1u << (ordering))
#define STRONG (BIT(ACQUIRE) | BIT(RELEASE) | BIT(ACQUIRE_RELEASE) | BIT(SEQUENTIALLY_CONSISTENT))
static const Orderings for_loads = {~(BIT(RELEASE) | BIT(ACQUIRE_RELEASE)),
                                    "one that does not release"};
static const Orderings for_stores = {~(BIT(ACQUIRE) | BIT(ACQUIRE_RELEASE)),
                                     "one that does not acquire"};
static const Orderings for_updates = {STRONG | BIT(MONOTONIC), "'monotonic' or stronger"};
static const Orderings for_fences = {STRONG, "'acquire', 'release', 'acq_rel' or 'seq_cst'"};

static bool verify_ordering(Context *context, const Op *op, const char *name, Orderings orderings) {
  if (orderings.allowed & BIT(op_integer(op, name, NOT_ATOMIC)))
    return true;
  return op_error(context, op, "expected '%s' to be %s", name, orderings.words);
}

bool verify_atomic_type(Context *context, const Op *op, const Type *type) {
  bool is_number = type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT;
  if (type->kind == TYPE_POINTER ||
      (is_number && type->width >= 8 && type->width == power_of_two_above(type->width)))
    return true;
  return op_error(
      context, op,
      "an atomic access is to a pointer, or to a number of 8, 16, 32... bits; found '%s'",
      type->spelling);
}

static bool verify_access(Context *context, const Op *op) {
  if (op_integer(op, "ordering", NOT_ATOMIC) == NOT_ATOMIC)
    return !op_attribute(op, "syncscope") ||
           op_error(context, op, "only an atomic access has a 'syncscope'");
  if (!op_attribute(op, "alignment"))
    return op_error(context, op, "an atomic access must state its 'alignment'");
  return verify_atomic_type(context, op, accessed_type(op)) &&
         verify_ordering(context, op, "ordering", op->results.count ? for_loads : for_stores);
}

static bool verify_atomicrmw(Context *context, const Op *op) {
  Operation operation = op_integer(op, "bin_op", XCHG);
  const Type *type = op_result(op, 0)->type;
  bool on_floats = (operation >= FADD && operation <= FMIN) || operation >= FMAXIMUM;
  bool suits = on_floats ? type_scalar(type)->kind == TYPE_FLOAT : type->kind == TYPE_INTEGER;
  if (operation != XCHG && !suits)
    return op_error(context, op, "'%s' works on %s, found '%s'", operations[operation].keyword,
                    on_floats ? "floats" : "an integer", type->spelling);
  return (on_floats || verify_atomic_type(context, op, type)) &&
         verify_ordering(context, op, "ordering", for_updates);
}

static bool verify_cmpxchg(Context *context, const Op *op) {
  return verify_atomic_type(context, op, op_operand(op, "val")->type) &&
         verify_ordering(context, op, "success_ordering", for_updates) &&
         verify_ordering(context, op, "failure_ordering", for_updates) &&
         verify_ordering(context, op, "failure_ordering", for_loads);
}

static bool verify_fence(Context *context, const Op *op) {
  return verify_ordering(context, op, "ordering", for_fences);
}

// ---- Lowerings

// The integer type in which a value is exchanged.
static const Type *atomic_word(Builder *b, const Type *type) {
  int64_t bytes = size_in_memory(b, type), lanes = type_element_count(type);
  if (bytes > MAX_ATOMIC_BYTES || lanes != power_of_two_above(lanes))
    lower_unsupported(b, "an atomic access to '%s'; use 1, 2, 4 or 8 bytes", type->spelling);
  return type_integer(b->context, (int)bytes * 8);
}

static Access access_of(Builder *b, const Op *op) {
  Access access = raw_access(b, operand_of(b, op, "addr"));
  bool is_atomic = op_integer(op, "ordering", NOT_ATOMIC) != NOT_ATOMIC;
  if (is_atomic)
    atomic_word(b, accessed_type(op)); // refuses what cannot be atomic
  if (is_atomic || op_attribute(op, "volatile_"))
    access.mode = ACCESS_ORDERED;
  return access;
}

static void lower_load(Builder *b, const Op *op) {
  bind_parts(b, op_result(op, 0), load_parts(b, accessed_type(op), access_of(b, op)));
}

static void lower_store(Builder *b, const Op *op) {
  store_parts(b, accessed_type(op), parts_of(b, op_operand(op, "value")), access_of(b, op));
}

static Value *combine(Builder *b, Operation operation, const Type *type, Value *old, Value *value) {
  static const Opcode opcodes[] = {
      [ADD] = CORE_ADDI,     [SUB] = CORE_SUBI,          [AND] = CORE_ANDI,
      [OR] = CORE_ORI,       [XOR] = CORE_XORI,          [MAX] = CORE_MAXSI,
      [MIN] = CORE_MINSI,    [UMAX] = CORE_MAXUI,        [UMIN] = CORE_MINUI,
      [FADD] = CORE_ADDF,    [FSUB] = CORE_SUBF,         [FMAX] = CORE_MAXNUMF,
      [FMIN] = CORE_MINNUMF, [FMAXIMUM] = CORE_MAXIMUMF, [FMINIMUM] = CORE_MINIMUMF,
  };
  switch (operation) {
  case XCHG:
    return value;
  case NAND:
    return build_not(b, build_and(b, old, value));
  case UINC_WRAP:
    return build_select(b, build_compare(b, UGE, old, value), build_zero(b, old->type),
                        build_binary_with(b, CORE_ADDI, old, 1));
  case UDEC_WRAP: // one less than 0 is above any limit
    return build_binary(b, CORE_MINUI, build_binary_with(b, CORE_SUBI, old, 1), value);
  case USUB_COND:
    return build_select(b, build_compare(b, UGE, old, value), build_sub(b, old, value), old);
  case USUB_SAT:
    return build_sub(b, old, build_binary(b, CORE_MINUI, old, value));
  default:
    return lower_arithmetic(b, opcodes[operation], type, VALUES(old, value));
  }
}

static void lower_atomicrmw(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type, *word = atomic_word(b, type);
  Value *value = operand_of(b, op, "val");
  AtomicUpdate update = open_atomic_update(b, word, raw_access(b, operand_of(b, op, "ptr")));
  Value *current = build_bitcast(b, update.current, value->type);
  Value *desired = combine(b, op_integer(op, "bin_op", XCHG), type, current, value);
  Value *old = close_atomic_update(b, update, build_bitcast(b, desired, word));
  bind_result(b, op, build_bitcast(b, old, value->type));
}

static void lower_cmpxchg(Builder *b, const Op *op) {
  const Type *word = atomic_word(b, op_operand(op, "val")->type);
  Value *address = build_access_address(b, raw_access(b, operand_of(b, op, "ptr")));
  Value *expected = build_bitcast(b, operand_of(b, op, "cmp"), word),
        *desired = operand_of(b, op, "val");
  Value *old = build_compare_exchange(b, address, expected, build_bitcast(b, desired, word));
  bind_parts(b, op_result(op, 0),
             VALUES(build_bitcast(b, old, desired->type), build_compare(b, EQ, old, expected)));
}

// An exchange that succeeds is a full barrier.
static void lower_fence(Builder *b, const Op *op) {
  (void)op;
  Value *word = build_local(b, MAX_ATOMIC_BYTES), *zero = build_index(b, 0);
  build_store_at(b, zero, word, 0);
  build_compare_exchange(b, word, zero, zero);
}

#define COMMON "syncscope:#string?, alignment:#i64?, volatile_:#unit?, " ALIASING
#define VOLATILE "(`volatile` $volatile_^)? "
#define SCOPE "(`syncscope` `(` $syncscope^ `)`)? "

const OpInfo llvm_access_rows[] = {
    OP(llvm, load,
       "addr:pointer, nontemporal:#unit?, invariant:#unit?, invariantGroup:#unit?, "
       "ordering:#ordering?, dereferenceable:#dereferenceable?, " COMMON " -> res:storable",
       VOLATILE "$addr (`atomic` " SCOPE "$ordering^)? (`invariant` $invariant^)? "
                "(`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)? "
                "attr-dict `:` type($addr) `->` type($res)",
       .verify = verify_access, .lower = lower_load),
    OP(llvm, store,
       "value:storable, addr:pointer, nontemporal:#unit?, invariantGroup:#unit?, "
       "ordering:#ordering?, " COMMON,
       VOLATILE "$value `,` $addr (`atomic` " SCOPE "$ordering^)? "
                "(`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` type($addr)",
       .verify = verify_access, .lower = lower_store),
    OP(llvm, atomicrmw,
       "bin_op:#atomic_operation, ptr:pointer, val:T, ordering:#ordering, " COMMON
       " -> res:T where T:not_aggregate",
       VOLATILE "$bin_op $ptr `,` $val " SCOPE "$ordering attr-dict `:` type($ptr) `,` type($val)",
       .verify = verify_atomicrmw, .lower = lower_atomicrmw),
    OP(llvm, cmpxchg,
       "ptr:pointer, cmp:T, val:T, success_ordering:#ordering, failure_ordering:#ordering, "
       "weak:#unit?, " COMMON " -> res:flagged(T) where T:integer|pointer",
       "(`weak` $weak^)? " VOLATILE "$ptr `,` $cmp `,` $val " SCOPE
       "$success_ordering $failure_ordering attr-dict `:` type($ptr) `,` type($val)",
       .verify = verify_cmpxchg, .lower = lower_cmpxchg),
    OP(llvm, fence, "ordering:#ordering, syncscope:#string?", SCOPE "$ordering attr-dict",
       .verify = verify_fence, .lower = lower_fence),
    {0},
};
