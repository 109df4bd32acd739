// Intrinsics that work on only some lanes: those that a mask has on and, in a `vp` intrinsic, that
// also come before an explicit length. A lane that is off never faults. Where its result is poison
// it is simply computed like the rest.
#include "dialects/llvm/llvm.h"

#include "ir/schema.h"
#include "lower/numbers.h"

static Value *active_lanes(Builder *b, const Op *op) {
  Value *mask = operand_of(b, op, "mask");
  if (!schema_field(op->schema, "evl"))
    return mask;
  return build_and(b, mask, lanes_below(b, operand_of(b, op, "evl"), core_lanes(mask->type)));
}

// ---- Memory

Value *lane_addresses(Builder *b, Value *base, Value *bytes) {
  if (base->type == b->pointer)
    base = build_broadcast(b, build_bitcast(b, base, b->i64), core_lanes(bytes->type));
  return build_add(b, base, bytes);
}

void llvm_move_lanes(Builder *b, const Op *op, LaneWalk walk, Value *address) {
  walk.is_store = !op->results.count;
  if (!walk.vector)
    walk.vector = build_zero(b, part_type(b, op_result(op, 0)->type));
  Value *moved = lower_raw_lanes(b, walk, address);
  if (!walk.is_store)
    bind_result(b, op, moved);
}

typedef enum { ADJACENT, PACKED, STRIDED } Placement;

// The row's `code` is a Placement. `value` is what is stored, or what lanes that are off get.
static void lower_access(Builder *b, const Op *op) {
  LaneWalk walk = {.mask = active_lanes(b, op), .is_packed = op->info->code == PACKED};
  if (schema_field(op->schema, "value"))
    walk.vector = operand_of(b, op, "value");
  Value *address = operand_of(b, op, "address");
  if (op->info->code == STRIDED) {
    int lanes = core_lanes(walk.mask->type);
    Value *stride =
        build_broadcast(b, build_resize(b, operand_of(b, op, "stride"), 64, true), lanes);
    address = lane_addresses(b, address, build_mul(b, lane_numbers(b, b->i64, lanes), stride));
  }
  llvm_move_lanes(b, op, walk, address);
}

static bool verify_addresses(Context *context, const Op *op) {
  return verify_same_container(context, op, op_operand(op, "address")->type,
                               op_operand(op, "mask")->type);
}

// ---- Arithmetic. A row's `code` is the Opcode.

// All but the mask and the length.
static ValueList data_operands(Builder *b, const Op *op) {
  return parts_of_all(b, SLICE(op->operands, 0, op->operands.count - 2));
}

static void lower_lanewise(Builder *b, const Op *op) {
  bind_result(b, op,
              lower_arithmetic(b, op->info->code, op_result(op, 0)->type, data_operands(b, op)));
}

static void lower_division(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *divisor =
      neutralise_lanes(b, CORE_MULI, type, operand_of(b, op, "rhs"), active_lanes(b, op));
  bind_result(b, op,
              lower_arithmetic(b, op->info->code, type, VALUES(operand_of(b, op, "lhs"), divisor)));
}

static void lower_frem(Builder *b, const Op *op) {
  bind_result(b, op, lower_math(b, MATH_FMOD, op_result(op, 0)->type, data_operands(b, op)));
}

static void lower_reduce(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *lanes =
      neutralise_lanes(b, op->info->code, type, operand_of(b, op, "val"), active_lanes(b, op));
  bind_result(b, op,
              lower_reduction(b, op->info->code, type, lanes, operand_of(b, op, "start_value")));
}

static void lower_merge(Builder *b, const Op *op) {
  bind_result(b, op,
              build_select(b, active_lanes(b, op), operand_of(b, op, "true_val"),
                           operand_of(b, op, "false_val")));
}

#define MASK "mask:bool_like(T)"
#define PREDICATE MASK ", evl:i32"
#define ALIGNED ", alignment:#i32"
#define LOADED " -> res:T where T:lanes"
#define STORED " where T:lanes"
#define LOAD_FORMAT "operands attr-dict `:` functional-type(operands, results)"
#define STORE_FORMAT                                                                               \
  "$value `,` $address `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($address)"
#define ACCESS(name, ...) OP(llvm, intr.name, __VA_ARGS__, .lower = lower_access)

#define VP(name, signature, how, lowering)                                                         \
  OP(llvm, intr.vp.name, signature, .code = (how), .lower = (lowering))
#define INTEGERS "lhs:T, rhs:T, " PREDICATE " -> res:T where T:integer_lanes"
#define FLOATS(operands) operands ", " PREDICATE " -> res:T where T:float_lanes"
#define REDUCED(lanes)                                                                             \
  "start_value:element(T), val:T, " PREDICATE " -> res:element(T) where T:" lanes
#define CHOSEN MASK ", true_val:T, false_val:T, evl:i32 -> res:T where T:lanes"
#define CAST(name, from, to, is_signed)                                                            \
  OP(llvm, intr.vp.name, "src:T, " PREDICATE " -> res:" to "_lanes where T:" from "_lanes",        \
     .code = (is_signed), .verify = llvm_verify_lanewise, .lower = llvm_lower_cast)

const OpInfo llvm_masked_rows[] = {
    ACCESS(masked.load, "address:pointer, " MASK ", value:T?" ALIGNED LOADED, LOAD_FORMAT),
    ACCESS(masked.store, "value:T, address:pointer, " MASK ALIGNED STORED, STORE_FORMAT),
    ACCESS(masked.gather, "address:pointer_lanes, " MASK ", value:T?" ALIGNED LOADED, LOAD_FORMAT,
           .verify = verify_addresses),
    ACCESS(masked.scatter, "value:T, address:pointer_lanes, " MASK ALIGNED STORED, STORE_FORMAT,
           .verify = verify_addresses),
    ACCESS(masked.expandload, "address:pointer, " MASK ", value:T" LOADED, .code = PACKED),
    ACCESS(masked.compressstore, "value:T, address:pointer, " MASK STORED, .code = PACKED),
    ACCESS(vp.load, "address:pointer, " PREDICATE LOADED),
    ACCESS(vp.store, "value:T, address:pointer, " PREDICATE STORED),
    ACCESS(experimental.vp.strided.load, "address:pointer, stride:integer, " PREDICATE LOADED,
           .code = STRIDED),
    ACCESS(experimental.vp.strided.store,
           "value:T, address:pointer, stride:integer, " PREDICATE STORED, .code = STRIDED),

    VP(add, INTEGERS, CORE_ADDI, lower_lanewise),
    VP(sub, INTEGERS, CORE_SUBI, lower_lanewise),
    VP(mul, INTEGERS, CORE_MULI, lower_lanewise),
    VP(and, INTEGERS, CORE_ANDI, lower_lanewise),
    VP(or, INTEGERS, CORE_ORI, lower_lanewise),
    VP(xor, INTEGERS, CORE_XORI, lower_lanewise),
    VP(shl, INTEGERS, CORE_SHLI, lower_lanewise),
    VP(ashr, INTEGERS, CORE_SHRSI, lower_lanewise),
    VP(lshr, INTEGERS, CORE_SHRUI, lower_lanewise),
    VP(smax, INTEGERS, CORE_MAXSI, lower_lanewise),
    VP(smin, INTEGERS, CORE_MINSI, lower_lanewise),
    VP(umax, INTEGERS, CORE_MAXUI, lower_lanewise),
    VP(umin, INTEGERS, CORE_MINUI, lower_lanewise),
    VP(sdiv, INTEGERS, CORE_DIVSI, lower_division),
    VP(udiv, INTEGERS, CORE_DIVUI, lower_division),
    VP(srem, INTEGERS, CORE_REMSI, lower_division),
    VP(urem, INTEGERS, CORE_REMUI, lower_division),
    VP(fadd, FLOATS("lhs:T, rhs:T"), CORE_ADDF, lower_lanewise),
    VP(fsub, FLOATS("lhs:T, rhs:T"), CORE_SUBF, lower_lanewise),
    VP(fmul, FLOATS("lhs:T, rhs:T"), CORE_MULF, lower_lanewise),
    VP(fdiv, FLOATS("lhs:T, rhs:T"), CORE_DIVF, lower_lanewise),
    VP(frem, FLOATS("lhs:T, rhs:T"), 0, lower_frem),
    VP(fneg, FLOATS("op:T"), CORE_NEGF, lower_lanewise),
    VP(fma, FLOATS("op1:T, op2:T, op3:T"), CORE_FMA, lower_lanewise),
    VP(fmuladd, FLOATS("op1:T, op2:T, op3:T"), CORE_FMA, lower_lanewise),
    VP(select, CHOSEN, 0, lower_merge),
    VP(merge, CHOSEN, 0, lower_merge),

    VP(reduce.add, REDUCED("integer_lanes"), CORE_ADDI, lower_reduce),
    VP(reduce.mul, REDUCED("integer_lanes"), CORE_MULI, lower_reduce),
    VP(reduce.and, REDUCED("integer_lanes"), CORE_ANDI, lower_reduce),
    VP(reduce.or, REDUCED("integer_lanes"), CORE_ORI, lower_reduce),
    VP(reduce.xor, REDUCED("integer_lanes"), CORE_XORI, lower_reduce),
    VP(reduce.smax, REDUCED("integer_lanes"), CORE_MAXSI, lower_reduce),
    VP(reduce.smin, REDUCED("integer_lanes"), CORE_MINSI, lower_reduce),
    VP(reduce.umax, REDUCED("integer_lanes"), CORE_MAXUI, lower_reduce),
    VP(reduce.umin, REDUCED("integer_lanes"), CORE_MINUI, lower_reduce),
    VP(reduce.fadd, REDUCED("float_lanes"), CORE_ADDF, lower_reduce),
    VP(reduce.fmul, REDUCED("float_lanes"), CORE_MULF, lower_reduce),
    VP(reduce.fmax, REDUCED("float_lanes"), CORE_MAXNUMF, lower_reduce),
    VP(reduce.fmin, REDUCED("float_lanes"), CORE_MINNUMF, lower_reduce),

    CAST(trunc, "integer", "integer", false),
    CAST(zext, "integer", "integer", false),
    CAST(sext, "integer", "integer", true),
    CAST(fptrunc, "float", "float", false),
    CAST(fpext, "float", "float", false),
    CAST(fptoui, "float", "integer", false),
    CAST(fptosi, "float", "integer", true),
    CAST(uitofp, "integer", "float", false),
    CAST(sitofp, "integer", "float", true),
    CAST(ptrtoint, "pointer", "integer", false),
    CAST(inttoptr, "integer", "pointer", false),
    {0},
};
