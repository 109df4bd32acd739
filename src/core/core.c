#include "core/core.h"

const Attribute *core_attribute(const Op *op) {
  return op->attributes.count ? op->attributes.items[0].value : NULL;
}

int64_t core_immediate(const Op *op) {
  return op->attributes.count ? (int64_t)core_attribute(op)->bits : 0;
}

Access core_access(const Op *op) {
  int base = core_opcode(op) == CORE_STORE;
  // Only the mask is a vector. Subscripts come in pairs, so an odd one out is the handle.
  Value *last = core_operand(op, op->operands.count - 1);
  int masks = core_lanes(last->type) != 0, end = op->operands.count - masks;
  int handles = (end - base - 1) % 2, first = base + 1 + handles;
  return (Access){.base = core_operand(op, base),
                  .handle = handles ? core_operand(op, base + 1) : NULL,
                  .subscripts = SLICE(op->operands, first, end - first),
                  .mode = (AccessMode)core_immediate(op),
                  .mask = masks ? last : NULL};
}

const Type *core_access_type(const Op *op) {
  return core_opcode(op) == CORE_STORE ? core_operand(op, 0)->type : op_result(op, 0)->type;
}

bool core_has_site(const Op *op) {
  if (!is_core(op))
    return false;
  switch (core_opcode(op)) {
  case CORE_CHECK:
  case CORE_CALL:
  case CORE_CALL_FOREIGN:
  case CORE_SERVICE:
    return true;
  case CORE_LOAD:
  case CORE_STORE:
    return core_access(op).handle != NULL;
  default:
    return false;
  }
}

ValueList core_yielded(const Op *op, int region) {
  return op_body(op, region)->last->operands;
}

const Type *core_pointer(Context *context) {
  return type_intern(context, (Type){.kind = TYPE_POINTER, .name = intern(context, "core.ptr")});
}

const Type *core_vector(Context *context, const Type *scalar, int64_t lanes) {
  return lanes ? type_vector(context, scalar, 1, &lanes) : scalar;
}

Bits constant_lane(const Op *constant, int lane) {
  const Attribute *value = core_attribute(constant);
  if (value->kind != ATTRIBUTE_ELEMENTS)
    return value->bits;
  return element_bits(value->data, value->type->element, value->splat ? 0 : lane);
}

bool constant_bits(const Value *value, Bits *bits) {
  const Op *constant = defined_by(value, CORE_CONSTANT);
  if (!constant || (core_lanes(value->type) > 1 && !core_attribute(constant)->splat))
    return false;
  *bits = constant_lane(constant, 0);
  return true;
}

bool constant_i64(const Value *value, int64_t *integer) {
  const Type *scalar = type_scalar(value->type);
  Bits bits;
  if (scalar->kind != TYPE_INTEGER || !constant_bits(value, &bits))
    return false;
  SignedBits wide = bits_signed(bits, scalar->width);
  if (wide != (int64_t)wide)
    return false;
  *integer = (int64_t)wide;
  return true;
}

bool is_constant(const Value *value, int64_t integer) {
  const Type *scalar = type_scalar(value->type);
  Bits bits;
  return scalar->kind == TYPE_INTEGER && constant_bits(value, &bits) &&
         bits == bits_truncate((Bits)integer, scalar->width);
}

bool core_can_trap(Opcode opcode, ValueList operands) {
  bool is_signed = opcode == CORE_DIVSI || opcode == CORE_REMSI;
  if (!is_signed && opcode != CORE_DIVUI && opcode != CORE_REMUI)
    return false;
  Range divisor = operands.items[1]->range;
  return divisor.min <= 0 && divisor.max >= (is_signed ? -1 : 0);
}

int math_operand_count(MathFunction function) {
  static const int COUNTS[] = {
#define MATH(NAME, name, operands, source) operands,
#include "runtime/math.def"
  };
  return COUNTS[function];
}

ServiceSignature service_signature(Service service) {
  static const ServiceSignature SIGNATURES[] = {
#define SERVICE(NAME, name, arguments, results) {arguments, results},
#include "runtime/services.def"
  };
  return SIGNATURES[service];
}

Value *pointer_root(Value *pointer) {
  while (defined_by(pointer, CORE_PTR_ADD))
    pointer = core_operand(pointer->op, 0);
  return pointer;
}
