// The core dialect, and how to read its ops. core/ops.def defines each one.
#pragma once

#include "ir/dialect.h"
#include "runtime/abi.h"

typedef enum {
#define CORE(NAME, ...) CORE_##NAME,
#include "core/ops.def"
  CORE_COUNT
} Opcode;

extern const Dialect core_dialect;
extern const OpInfo core_rows[CORE_COUNT + 1];

enum {
  MAX_LOCAL_BYTES = 1 << 20, // of one core.local: room for the largest vector
  LOCAL_ALIGNMENT = 64,
};

// Both in upstream's order.
typedef enum { EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE } IntegerPredicate;
typedef enum {
  FLOAT_FALSE,
  FLOAT_OEQ,
  FLOAT_OGT,
  FLOAT_OGE,
  FLOAT_OLT,
  FLOAT_OLE,
  FLOAT_ONE,
  FLOAT_ORD,
  FLOAT_UEQ,
  FLOAT_UGT,
  FLOAT_UGE,
  FLOAT_ULT,
  FLOAT_ULE,
  FLOAT_UNE,
  FLOAT_UNO,
  FLOAT_TRUE,
} FloatPredicate;

extern const EnumCase integer_predicate_cases[]; // their keywords, which all dialects share

// The two of upstream's fastmath flags that memrun acts on, with the bits of arith's.
typedef enum { FAST_REASSOCIATE = 1, FAST_CONTRACT = 32 } FastFlag;

typedef enum {
  ACCESS_PLAIN,
  ACCESS_ORDERED,   // volatile; and sequentially consistent, for an aligned scalar of up to 64 bits
  ACCESS_STREAMING, // a store of a whole, aligned machine vector that should bypass the caches
} AccessMode;

// The operands of a load or a store.
typedef struct {
  Value *base;
  Value *handle;        // or NULL
  ValueList subscripts; // index, stride, index, stride...
  AccessMode mode;
  Value *mask; // or NULL
} Access;

static inline Opcode core_opcode(const Op *op) {
  return (Opcode)op->info->code;
}

static inline bool is_core(const Op *op) {
  return (uintptr_t)op->info - (uintptr_t)core_rows < sizeof core_rows;
}

// Whether each lane of the result depends only on the same lane of the operands.
static inline bool core_is_lanewise(Opcode opcode) {
  return opcode >= CORE_ADDI && opcode <= CORE_FPTOUI;
}

// The op that defines `value`, if it has this opcode; else NULL.
static inline Op *defined_by(const Value *value, Opcode opcode) {
  return value->op && core_opcode(value->op) == opcode ? value->op : NULL;
}

static inline Value *core_operand(const Op *op, int index) {
  return op->operands.items[index];
}

// A pure op's attribute, or NULL; and that as an integer, or 0: a predicate, a function, flags.
const Attribute *core_attribute(const Op *op);
int64_t core_immediate(const Op *op);

Access core_access(const Op *op);
const Type *core_access_type(const Op *op); // of what is loaded or stored
Value *pointer_root(Value *pointer);        // what it is a ptr_add from

// Whether the op has a Site: a check, a call of any kind, or an access with a handle.
bool core_has_site(const Op *op);

// The operands of the terminator of a region's one block.
ValueList core_yielded(const Op *op, int region);

// The name that a call, an address or a handle refers to.
static inline const char *core_symbol(const Op *op) {
  return core_attribute(op)->name;
}

// Whether this is a division that only a check or a condition before it makes safe.
bool core_can_trap(Opcode opcode, ValueList operands);

int math_operand_count(MathFunction function);

typedef struct {
  const char *arguments, *results; // in the letters of runtime/services.def
} ServiceSignature;

ServiceSignature service_signature(Service service);

// ---- The parts of a core.for

static inline Value *loop_index(const Op *loop) {
  return op_body(loop, 0)->arguments.items[0];
}

static inline ValueList loop_initial(const Op *loop) {
  return SLICE(loop->operands, 2, loop->operands.count - 2);
}

static inline ValueList loop_carried(const Op *loop) {
  ValueList arguments = op_body(loop, 0)->arguments;
  return SLICE(arguments, 1, arguments.count - 1);
}

// Whether a carried value never changes.
static inline bool loop_keeps(const Op *loop, int carried) {
  const Value *yielded = core_yielded(loop, 0).items[carried];
  return yielded == loop_carried(loop).items[carried] ||
         yielded == loop_initial(loop).items[carried];
}

// ---- Types and constants

const Type *core_pointer(Context *context);
// A vector of `lanes` scalars; or the scalar itself if `lanes` is 0.
const Type *core_vector(Context *context, const Type *scalar, int64_t lanes);

// 0 for a scalar.
static inline int core_lanes(const Type *type) {
  return type->kind == TYPE_VECTOR ? (int)type->shape[0] : 0;
}

// Whether `value` is a scalar constant, or a vector with one constant in every lane.
bool constant_bits(const Value *value, Bits *bits);
// The same for an integer that fits, read as signed (so `true` is -1).
bool constant_i64(const Value *value, int64_t *integer);
bool is_constant(const Value *value, int64_t integer);
// One lane of a core.constant; a scalar's is lane 0.
Bits constant_lane(const Op *constant, int lane);
