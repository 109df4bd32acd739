// LLVM's instructions on numbers: arithmetic, comparisons, selection and casts.
#include "dialects/llvm/llvm.h"

#include "lower/numbers.h"

// ---- Verifiers

bool llvm_verify_lanewise(Context *context, const Op *op) {
  return verify_same_container(context, op, op->operands.items[0]->type, op_result(op, 0)->type);
}

static bool verify_extension(Context *context, const Op *op) {
  const Type *from = op_operand(op, "arg")->type, *to = op_result(op, 0)->type;
  if (type_scalar(to)->width <= type_scalar(from)->width)
    return op_error(context, op, "expected a type wider than '%s', found '%s'", from->spelling,
                    to->spelling);
  return llvm_verify_lanewise(context, op);
}

static bool verify_select(Context *context, const Op *op) {
  return op_operand(op, "condition")->type->kind != TYPE_VECTOR ||
         llvm_verify_lanewise(context, op);
}

static bool verify_bitcast(Context *context, const Op *op) {
  const Type *from = op_operand(op, "arg")->type, *to = op_result(op, 0)->type;
  const Type *from_lane = type_scalar(from), *to_lane = type_scalar(to);
  if (from_lane->kind != TYPE_POINTER && to_lane->kind != TYPE_POINTER)
    return true;
  if (from_lane->kind != to_lane->kind)
    return op_error(context, op,
                    "a bitcast cannot turn '%s' into '%s'; use 'llvm.ptrtoint' or 'llvm.inttoptr'",
                    from->spelling, to->spelling);
  if (from_lane->memory_space != to_lane->memory_space)
    return op_error(context, op,
                    "'%s' and '%s' are in different address spaces; use 'llvm.addrspacecast'",
                    from->spelling, to->spelling);
  return llvm_verify_lanewise(context, op);
}

// ---- Lowerings

// The same type, with an i64 for each pointer.
static const Type *as_numbers(Builder *b, const Type *type) {
  return type_scalar(type)->kind == TYPE_POINTER ? type_with_element(b->context, type, b->i64)
                                                 : type;
}

void llvm_lower_cast(Builder *b, const Op *op) {
  const Type *from = op->operands.items[0]->type, *to = op_result(op, 0)->type;
  const Type *result = part_type(b, to);
  Value *number = value_of(b, op->operands.items[0]);
  if (from->kind == TYPE_POINTER)
    number = build_bitcast(b, number, b->i64);
  number = lower_conversion(b, number, as_numbers(b, from), as_numbers(b, to), op->info->code);
  bind_result(b, op, to->kind == TYPE_POINTER ? build_bitcast(b, number, result) : number);
}

static int64_t total_width(const Type *part) {
  return type_element_count(part) * type_scalar(part)->width;
}

static void lower_bitcast(Builder *b, const Op *op) {
  Value *part = operand_of(b, op, "arg");
  const Type *to = part_type(b, op_result(op, 0)->type);
  if (total_width(part->type) != total_width(to))
    lower_unsupported(b, "a bitcast of %lld bits to %lld", (long long)total_width(part->type),
                      (long long)total_width(to));
  bind_result(b, op, lower_reinterpret(b, part, to));
}

#define BINARY(name, opcode, lanes, flags, before, after)                                          \
  OP(llvm, name, "lhs:T, rhs:T" flags " -> res:T where T:" lanes,                                  \
     before "$lhs `,` $rhs " after "attr-dict `:` type($res)", .traits = ELEMENTWISE,              \
     .code = (opcode), .lower = lower_elementwise_op)
#define PLAIN(name, opcode) BINARY(name, opcode, "integers", "", "", "")
#define WRAPPING(name, opcode)                                                                     \
  BINARY(name, opcode, "integers", ", overflowFlags:#overflow?", "", OVERFLOW)
#define EXACT(name, opcode)                                                                        \
  BINARY(name, opcode, "integers", ", isExact:#unit?", "(`exact` $isExact^)? ", "")
#define FLOATING(name, opcode) BINARY(name, opcode, "floats", ", " FASTMATH, "", "")
#define OVERFLOW "(`overflow` `` $overflowFlags^)? "

#define CAST_TYPES "attr-dict `:` type($arg) `to` type($res)"
#define CAST(name, from, to, is_signed, verifier)                                                  \
  OP(llvm, name, "arg:" from " -> res:" to, "$arg " CAST_TYPES, .traits = PURE,                    \
     .code = (is_signed), .verify = (verifier), .lower = llvm_lower_cast)
#define UNSIGNED_CAST(name, to, verifier)                                                          \
  OP(llvm, name, "arg:integers, nonNeg:#unit? -> res:" to, "(`nneg` $nonNeg^)? $arg " CAST_TYPES,  \
     .traits = PURE, .verify = (verifier), .lower = llvm_lower_cast)

const OpInfo llvm_arithmetic_rows[] = {
    WRAPPING(add, CORE_ADDI),
    WRAPPING(sub, CORE_SUBI),
    WRAPPING(mul, CORE_MULI),
    WRAPPING(shl, CORE_SHLI),
    EXACT(udiv, CORE_DIVUI),
    EXACT(sdiv, CORE_DIVSI),
    EXACT(lshr, CORE_SHRUI),
    EXACT(ashr, CORE_SHRSI),
    PLAIN(urem, CORE_REMUI),
    PLAIN(srem, CORE_REMSI),
    PLAIN(and, CORE_ANDI),
    PLAIN(xor, CORE_XORI),
    BINARY(or, CORE_ORI, "integers", ", isDisjoint:#unit?", "(`disjoint` $isDisjoint^)? ", ""),

    FLOATING(fadd, CORE_ADDF),
    FLOATING(fsub, CORE_SUBF),
    FLOATING(fmul, CORE_MULF),
    FLOATING(fdiv, CORE_DIVF),
    OP(llvm, frem, "lhs:T, rhs:T, " FASTMATH " -> res:T where T:floats",
       "$lhs `,` $rhs attr-dict `:` type($res)", .traits = PURE, .code = MATH_FMOD,
       .lower = lower_math_op),
    OP(llvm, fneg, "operand:T, " FASTMATH " -> res:T where T:floats",
       "$operand attr-dict `:` type($res)", .traits = PURE, .code = CORE_NEGF,
       .lower = lower_elementwise_op),

    OP(llvm, icmp,
       "predicate:#icmp_predicate, lhs:T, rhs:T -> res:bool_like(T) where T:integers|pointers",
       "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)", .traits = PURE,
       .lower = lower_compare_op),
    OP(llvm, fcmp,
       "predicate:#fcmp_predicate, lhs:T, rhs:T, " FASTMATH " -> res:bool_like(T) where T:floats",
       "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)", .traits = PURE,
       .lower = lower_compare_op),
    OP(llvm, select,
       "condition:booleans, trueValue:T, falseValue:T, " FASTMATH " -> res:T where T:value",
       "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
       .traits = PURE, .verify = verify_select, .lower = lower_select_op),
    OP(llvm, freeze, "val:T -> res:T where T:value", "$val attr-dict `:` type($val)",
       .traits = PURE, .lower = lower_to_first_operand),

    OP(llvm, trunc, "arg:integers, overflowFlags:#overflow? -> res:integers",
       "$arg " OVERFLOW CAST_TYPES, .traits = PURE, .verify = llvm_verify_lanewise,
       .lower = llvm_lower_cast),
    CAST(sext, "integers", "integers", true, verify_extension),
    UNSIGNED_CAST(zext, "integers", verify_extension),
    CAST(sitofp, "integers", "floats", true, llvm_verify_lanewise),
    UNSIGNED_CAST(uitofp, "floats", llvm_verify_lanewise),
    CAST(fptosi, "floats", "integers", true, llvm_verify_lanewise),
    CAST(fptoui, "floats", "integers", false, llvm_verify_lanewise),
    CAST(fpext, "floats", "floats", false, llvm_verify_lanewise),
    CAST(fptrunc, "floats", "floats", false, llvm_verify_lanewise),
    CAST(ptrtoint, "pointers", "integers", false, llvm_verify_lanewise),
    OP(llvm, inttoptr, "arg:integers, dereferenceable:#dereferenceable? -> res:pointers",
       "$arg (`dereferenceable` `` $dereferenceable^)? " CAST_TYPES, .traits = PURE,
       .verify = llvm_verify_lanewise, .lower = llvm_lower_cast),
    OP(llvm, addrspacecast, "arg:pointers -> res:pointers", "$arg " CAST_TYPES, .traits = PURE,
       .verify = llvm_verify_lanewise, .lower = lower_to_first_operand),
    OP(llvm, bitcast, "arg:not_aggregate -> res:not_aggregate", "$arg " CAST_TYPES, .traits = PURE,
       .verify = verify_bitcast, .lower = lower_bitcast),
    {0},
};
