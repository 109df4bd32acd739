// Builds pure ops: each is simplified, then shared with an equal one, or else placed.
#include "core/arithmetic.h"
#include "core/range.h"
#include "core/simplify.h"
#include "ir/schema.h"

#include <assert.h>
#include <math.h>
#include <string.h>

// ---- Sharing

static uint64_t hash_request(const Request *request) {
  uint64_t hash = hash_word(request->opcode, (uintptr_t)request->type);
  hash = hash_word(hash, (uintptr_t)request->attribute);
  for (int i = 0; i < request->operands.count; i++)
    hash = hash_word(hash, (uintptr_t)request->operands.items[i]);
  return hash;
}

static bool computes(const void *item, const void *key) {
  const Op *op = item;
  const Request *request = key;
  if (core_opcode(op) != request->opcode || op->operands.count != request->operands.count ||
      op_result(op, 0)->type != request->type || core_attribute(op) != request->attribute)
    return false;
  for (int i = 0; i < op->operands.count; i++)
    if (core_operand(op, i) != request->operands.items[i])
      return false;
  return true;
}

// ---- Placing

static bool uses_value_from(const Op *op, const Block *block) {
  for (int i = 0; i < op->operands.count; i++)
    if (value_block(core_operand(op, i)) == block)
      return true;
  return false;
}

// Worth computing even on a path that does not need it.
static bool is_cheap(const Op *op) {
  if (op->results.count == 0)
    return true;
  const Type *type = op_result(op, 0)->type;
  return type->kind == TYPE_POINTER || (type->kind == TYPE_INTEGER && type->width <= 64);
}

// The outermost loop before which `op` can be computed, or NULL.
static Op *outermost_invariant_loop(const Builder *b, const Op *op) {
  Op *outermost = NULL;
  if (core_can_trap(core_opcode(op), op->operands))
    return NULL;
  for (const Block *block = b->block; !uses_value_from(op, block);) {
    Op *owner = block->region->op;
    Opcode opcode = core_opcode(owner);
    if (opcode == CORE_FOR || opcode == CORE_WHILE || opcode == CORE_PARALLEL)
      outermost = owner;
    else if (opcode != CORE_IF || !is_cheap(op))
      break;
    block = owner->block;
  }
  return outermost;
}

static void place(Builder *b, Op *op) {
  if (core_opcode(op) == CORE_CONSTANT) {
    Block *entry = op_body(b->function, 0);
    block_insert(entry, b->last_constant ? b->last_constant->next : entry->first, op);
    b->last_constant = op;
    return;
  }
  Op *loop = outermost_invariant_loop(b, op);
  block_insert(loop ? loop->block : b->block, loop, op);
}

void hoist_last_op(Builder *b) {
  Op *op = b->block->last;
  block_remove(op);
  place(b, op);
}

static const char *attribute_field(const Op *op) {
  const Field *field = op->schema->fields.items;
  while (field->kind != FIELD_ATTRIBUTE)
    field++;
  return field->name;
}

static Value *share_or_create(Builder *b, const Request *request, Range range) {
  void **known = table_place(b->arena, &b->available, hash_request(request), computes, request);
  Op *op = *known;
  if (op && op->block->open)
    return op_result(op, 0);
  *known = op = op_create(b->context, &core_rows[request->opcode], b->location);
  op->operands = COPY_LIST(b->arena, request->operands);
  if (request->attribute)
    PUSH(b->arena, &op->attributes, (NamedAttribute){attribute_field(op), request->attribute});
  op_add_result(b->context, op, request->type)->range = range;
  place(b, op);
  return op_result(op, 0);
}

Value *build_pure(Builder *b, Opcode opcode, const Type *type, ValueList operands,
                  const Attribute *attribute) {
  Request request = {opcode, type, operands, attribute};
  Value *swapped[2];
  if (core_rows[opcode].traits & COMMUTATIVE && defined_by(operands.items[0], CORE_CONSTANT)) {
    swapped[0] = operands.items[1];
    swapped[1] = operands.items[0];
    request.operands.items = swapped;
  }
  Value *simpler = simplify(b, &request);
  if (simpler)
    return simpler;
  Range range = range_of_result(opcode, type, request.operands, attribute);
  if (range.min == range.max && opcode != CORE_CONSTANT)
    return build_integer(b, type, range.min);
  return share_or_create(b, &request, range);
}

// ---- Constants

static Value *build_elements(Builder *b, const Type *vector, const Bits *lanes, int count) {
  const Type *element = vector->element;
  size_t size = (size_t)element->size;
  char *data = arena_allocate(b->arena, size * (size_t)count);
  for (int i = 0; i < count; i++)
    memcpy(data + size * (size_t)i, &(Bits){bits_truncate(lanes[i], element->width)}, size);
  Attribute value = {.kind = ATTRIBUTE_ELEMENTS,
                     .type = vector,
                     .splat = count == 1,
                     .data = data,
                     .length = size * (size_t)count};
  return build_pure(b, CORE_CONSTANT, vector, NO_VALUES, attribute_intern(b->context, value));
}

Value *build_bits(Builder *b, const Type *type, Bits bits) {
  if (type == b->pointer)
    return build_bitcast(b, build_bits(b, b->i64, bits), type);
  if (core_lanes(type))
    return build_elements(b, type, &bits, 1);
  return build_pure(b, CORE_CONSTANT, type, NO_VALUES, attribute_scalar(b->context, type, bits));
}

Value *build_lanes(Builder *b, const Type *vector, const Bits *lanes) {
  for (int i = 1; i < core_lanes(vector); i++)
    if (bits_truncate(lanes[i] ^ lanes[0], vector->element->width))
      return build_elements(b, vector, lanes, core_lanes(vector));
  return build_bits(b, vector, lanes[0]);
}

Value *build_integer(Builder *b, const Type *type, int64_t value) {
  return build_bits(b, type, (Bits)value);
}

Value *build_float(Builder *b, const Type *type, double value) {
  return build_bits(b, type, bits_of_float(value, type_scalar(type)->width));
}

Value *build_index(Builder *b, int64_t value) {
  return build_integer(b, b->i64, value);
}

Value *build_bool(Builder *b, bool value) {
  return build_bits(b, b->i1, value);
}

Value *build_zero(Builder *b, const Type *type) {
  return build_bits(b, type, 0);
}

Value *build_neutral(Builder *b, Opcode opcode, const Type *type) {
  Bits sign = (Bits)1 << (type_scalar(type)->width - 1);
  switch (opcode) {
  // clang-format off
  case CORE_MULI: return build_integer(b, type, 1);
  case CORE_ANDI: case CORE_MINUI: return build_integer(b, type, -1);
  case CORE_MINSI: return build_bits(b, type, sign - 1);
  case CORE_MAXSI: case CORE_ADDF: return build_bits(b, type, sign); // the float is -0
  case CORE_MULF: return build_float(b, type, 1);
  case CORE_MINIMUMF: return build_float(b, type, INFINITY);
  case CORE_MAXIMUMF: return build_float(b, type, -INFINITY);
  case CORE_MINNUMF: case CORE_MAXNUMF: return build_float(b, type, NAN);
  default: return build_zero(b, type);
    // clang-format on
  }
}

// ---- Arithmetic

// Whatever the request is simplified to is no news to the witness.
Value *build_computation(Builder *b, Opcode opcode, ValueList operands,
                         const Attribute *attribute) {
  const Type *type = operands.items[0]->type;
  TELL_WITNESS(b, compute, opcode, type);
  Witness *witness = b->witness;
  b->witness = NULL;
  Value *result = build_pure(b, opcode, type, operands, attribute);
  b->witness = witness;
  return result;
}

Value *build_unary(Builder *b, Opcode opcode, Value *operand) {
  return build_computation(b, opcode, VALUES(operand), NULL);
}

Value *build_binary(Builder *b, Opcode opcode, Value *lhs, Value *rhs) {
  assert(lhs->type == rhs->type || opcode == CORE_PTR_ADD);
  bool is_fast = b->fast_flags && opcode >= CORE_ADDF && opcode <= CORE_DIVF;
  return build_computation(b, opcode, VALUES(lhs, rhs),
                           is_fast ? attribute_i64(b->context, b->fast_flags) : NULL);
}

Value *build_binary_with(Builder *b, Opcode opcode, Value *lhs, int64_t rhs) {
  return build_binary(b, opcode, lhs, build_integer(b, lhs->type, rhs));
}

Value *build_add(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_ADDI, lhs, rhs);
}

Value *build_sub(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_SUBI, lhs, rhs);
}

Value *build_mul(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_MULI, lhs, rhs);
}

Value *build_and(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_ANDI, lhs, rhs);
}

Value *build_or(Builder *b, Value *lhs, Value *rhs) {
  return build_binary(b, CORE_ORI, lhs, rhs);
}

Value *build_not(Builder *b, Value *operand) {
  return build_binary_with(b, CORE_XORI, operand, -1);
}

// All ones if `value` is negative, else 0.
static Value *sign_mask(Builder *b, Value *value) {
  return build_binary_with(b, CORE_SHRSI, value, type_scalar(value->type)->width - 1);
}

// A negative x is -1 - y for a natural y, and its quotient is -1 - y / d.
Value *build_floor_div(Builder *b, Value *lhs, Value *rhs) {
  int64_t divisor;
  if (constant_i64(rhs, &divisor) && divisor > 0 && !(divisor & (divisor - 1)))
    return build_binary_with(b, CORE_SHRSI, lhs, __builtin_ctzll((uint64_t)divisor));
  Value *sign = sign_mask(b, lhs);
  Value *quotient = build_binary(b, CORE_DIVUI, build_binary(b, CORE_XORI, lhs, sign), rhs);
  return build_binary(b, CORE_XORI, quotient, sign);
}

Value *build_floor_mod(Builder *b, Value *lhs, Value *rhs) {
  int64_t divisor;
  if (constant_i64(rhs, &divisor) && divisor > 0 && !(divisor & (divisor - 1)))
    return build_binary_with(b, CORE_ANDI, lhs, divisor - 1);
  Value *remainder = build_binary(b, CORE_REMSI, lhs, rhs);
  return build_add(b, remainder, build_and(b, sign_mask(b, remainder), rhs));
}

Value *build_ceil_div(Builder *b, Value *lhs, Value *rhs) {
  Value *slack = build_binary_with(b, CORE_ADDI, rhs, -1);
  if (cannot_wrap(CORE_ADDI, lhs, slack))
    return build_floor_div(b, build_add(b, lhs, slack), rhs);
  Value *inexact = build_compare_with(b, NE, build_floor_mod(b, lhs, rhs), 0);
  return build_add(b, build_floor_div(b, lhs, rhs),
                   build_resize(b, inexact, type_scalar(lhs->type)->width, false));
}

Value *build_fma(Builder *b, Value *x, Value *y, Value *addend) {
  return build_computation(b, CORE_FMA, VALUES(x, y, addend), NULL);
}

Value *build_math(Builder *b, MathFunction function, ValueList arguments) {
  return build_computation(b, CORE_MATH, arguments, attribute_i64(b->context, function));
}

static Value *build_comparison(Builder *b, Opcode opcode, int predicate, Value *lhs, Value *rhs) {
  assert(lhs->type == rhs->type);
  return build_pure(b, opcode, core_vector(b->context, b->i1, core_lanes(lhs->type)),
                    VALUES(lhs, rhs), attribute_i64(b->context, predicate));
}

Value *build_compare(Builder *b, IntegerPredicate predicate, Value *lhs, Value *rhs) {
  if (lhs->type == b->pointer)
    return build_compare(b, predicate, build_bitcast(b, lhs, b->i64),
                         build_bitcast(b, rhs, b->i64));
  return build_comparison(b, CORE_CMPI, predicate, lhs, rhs);
}

Value *build_compare_with(Builder *b, IntegerPredicate predicate, Value *lhs, int64_t rhs) {
  return build_compare(b, predicate, lhs, build_integer(b, lhs->type, rhs));
}

Value *build_compare_floats(Builder *b, FloatPredicate predicate, Value *lhs, Value *rhs) {
  return build_comparison(b, CORE_CMPF, predicate, lhs, rhs);
}

Value *build_select(Builder *b, Value *condition, Value *chosen, Value *otherwise) {
  assert(chosen->type == otherwise->type);
  return build_pure(b, CORE_SELECT, chosen->type, VALUES(condition, chosen, otherwise), NULL);
}

Value *build_convert(Builder *b, Opcode opcode, Value *operand, const Type *element) {
  const Type *type = core_vector(b->context, element, core_lanes(operand->type));
  return type == operand->type ? operand : build_pure(b, opcode, type, VALUES(operand), NULL);
}

Value *build_resize(Builder *b, Value *operand, int width, bool is_signed) {
  Opcode opcode = width < type_scalar(operand->type)->width ? CORE_TRUNCI
                  : is_signed                               ? CORE_EXTSI
                                                            : CORE_EXTUI;
  return build_convert(b, opcode, operand, type_integer(b->context, width));
}

Value *build_bitcast(Builder *b, Value *operand, const Type *type) {
  return build_pure(b, CORE_BITCAST, type, VALUES(operand), NULL);
}
