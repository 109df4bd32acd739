// Builds the regions of named ops; see payload.h.
#include "dialects/linalg/payload.h"

#include "ir/schema.h"

#include <string.h>

static const struct {
  const char *keyword;
  int arity;
  const char *on_floats, *on_integers, *on_booleans, *on_complex;
} functions[] = {
#define FUNCTION(NAME, ...) {__VA_ARGS__},
#include "dialects/linalg/functions.def"
};

static const EnumCase function_cases[] = {
#define FUNCTION(NAME, keyword, ...) {keyword, FUNCTION_##NAME},
#include "dialects/linalg/functions.def"
    {0},
};

typedef enum { CAST_SIGNED, CAST_UNSIGNED } Cast;

const EnumInfo linalg_functions = {"linalg.elementwise_kind", .cases = function_cases};
const EnumInfo linalg_casts = {
    "linalg.type_fn", .cases = (const EnumCase[]){
                          {"cast_signed", CAST_SIGNED}, {"cast_unsigned", CAST_UNSIGNED}, {0}}};

// An inherent attribute of the right sort, or else `otherwise`: the op may not have verified yet.
static int choice_of(const Op *op, const char *name, const EnumInfo *enumeration, int otherwise) {
  const Attribute *choice = schema_field(op->schema, name) ? op_attribute(op, name) : NULL;
  return choice && choice->enumeration == enumeration ? attribute_integer(choice) : otherwise;
}

Function function_of(const Op *op) {
  return choice_of(op, "kind", &linalg_functions, op->info->code);
}

int function_arity(Function function) {
  return functions[function].arity;
}

// ---- Ops

Payload open_payload(Parser *parser, OpState *state, TypeList operands) {
  Context *context = parser_context(parser);
  Op *op = state_op(state);
  Block *block = region_add_block(context, op_add_region(context, op));
  block->offset = op->location.offset;
  for (int i = 0; i < operands.count; i++)
    block_add_argument(context, block, operand_element(operands.items[i]))->offset = block->offset;
  return (Payload){parser, op, block};
}

Op *append_payload_op(Payload *payload, const OpInfo *row, ValueList operands, const Type *result) {
  Context *context = parser_context(payload->parser);
  Op *op = op_create(context, row, payload->op->location);
  PUSH_ALL(&context->arena, &op->operands, operands);
  if (result)
    op_add_result(context, op, result)->offset = op->location.offset;
  block_insert(payload->block, NULL, op);
  return op;
}

void close_payload(Payload *payload, ValueList yielded) {
  append_payload_op(payload, row_named(parser_context(payload->parser), "linalg.yield"), yielded,
                    NULL);
}

static Value *emit(Payload *payload, const char *name, ValueList operands, const Type *result) {
  return op_result(append_payload_op(payload, row_named(parser_context(payload->parser), name),
                                     operands, result),
                   0);
}

static Value *emit_leaf(Payload *payload, const char *name, const char *attribute,
                        const Attribute *value, const Type *type) {
  Value *leaf = emit(payload, name, NO_VALUES, type);
  op_set_attribute(parser_context(payload->parser), leaf->op, attribute, value);
  return leaf;
}

static Value *emit_constant(Payload *payload, const Type *type, Bits bits) {
  return emit_leaf(payload, "arith.constant", "value",
                   attribute_scalar(parser_context(payload->parser), type, bits), type);
}

// ---- Conversions

// The op that converts between two different real types, or NULL.
static const char *conversion_name(const Type *from, const Type *to, Cast cast) {
  bool is_signed = cast == CAST_SIGNED;
  if (from->kind == TYPE_INDEX && to->kind == TYPE_INTEGER)
    return "arith.index_cast";
  if (from->kind == TYPE_FLOAT && to->kind == TYPE_INTEGER)
    return is_signed ? "arith.fptosi" : "arith.fptoui";
  if (from->kind == TYPE_INTEGER && to->kind == TYPE_FLOAT)
    return is_signed ? "arith.sitofp" : "arith.uitofp";
  if (from->kind != to->kind || from->width == to->width)
    return NULL;
  if (to->kind == TYPE_FLOAT)
    return from->width < to->width ? "arith.extf" : "arith.truncf";
  if (to->kind != TYPE_INTEGER)
    return NULL;
  if (from->width > to->width)
    return "arith.trunci";
  return is_signed ? "arith.extsi" : "arith.extui";
}

static Value *convert(Payload *payload, Value *value, const Type *to, Cast cast) {
  const Type *from = value->type;
  if (from == to)
    return value;
  if (to->kind == TYPE_COMPLEX) {
    bool has_parts = from->kind == TYPE_COMPLEX;
    Value *real = has_parts ? emit(payload, "complex.re", VALUES(value), from->element) : value;
    Value *imaginary = has_parts ? emit(payload, "complex.im", VALUES(value), from->element)
                                 : emit_constant(payload, to->element, 0);
    real = convert(payload, real, to->element, cast);
    imaginary = convert(payload, imaginary, to->element, cast);
    return emit(payload, "complex.create", VALUES(real, imaginary), to);
  }
  const char *name = conversion_name(from, to, cast);
  if (!name)
    parser_fail(payload->parser, payload->op->location, "'%s' cannot convert '%s' to '%s'",
                payload->op->info->name, from->spelling, to->spelling);
  return emit(payload, name, VALUES(value), to);
}

static Value *emit_integer(Payload *payload, const Type *type, int32_t value) {
  const Type *i32 = type_integer(parser_context(payload->parser), 32);
  return convert(payload, emit_constant(payload, i32, (uint32_t)value), type, CAST_SIGNED);
}

// ---- Functions

static const char *op_for(Function function, const Type *type) {
  switch (type->kind) {
  case TYPE_FLOAT:
    return functions[function].on_floats;
  case TYPE_INTEGER:
    return type->width == 1 ? functions[function].on_booleans : functions[function].on_integers;
  case TYPE_COMPLEX:
    return functions[function].on_complex;
  default:
    return function == FUNCTION_SELECT ? "arith.select" : NULL;
  }
}

static Value *apply(Payload *payload, Function function, ValueList operands) {
  Value *last = operands.items[operands.count - 1];
  const Type *type = last->type;
  const char *name = op_for(function, type), *keyword = functions[function].keyword;
  if (!name)
    parser_fail(payload->parser, payload->op->location, "'%s' cannot apply '%s' to '%s'",
                payload->op->info->name, keyword, type->spelling);
  if (operands.count > 1 && operands.items[operands.count - 2]->type != type)
    parser_fail(payload->parser, payload->op->location,
                "'%s' needs elements of one type, found '%s' and '%s'", keyword,
                operands.items[operands.count - 2]->type->spelling, type->spelling);

  if (function == FUNCTION_RECIPROCAL)
    return emit(payload, name, VALUES(emit_integer(payload, type, 1), last), type);
  return emit(payload, name, function == FUNCTION_SQUARE ? VALUES(last, last) : operands, type);
}

static Value *combine(Payload *payload, Function function, Value *lhs, Value *rhs) {
  return apply(payload, function, VALUES(lhs, rhs));
}

// ---- Whole regions

static Value *input(const Payload *payload, int position) {
  return payload->block->arguments.items[position];
}

static Value *output(const Payload *payload) {
  return input(payload, payload->block->arguments.count - 1);
}

static Value *cast_input(Payload *payload, int position) {
  Function function = function_of(payload->op);
  bool is_unsigned = function == FUNCTION_MAX_UNSIGNED || function == FUNCTION_MIN_UNSIGNED;
  return convert(
      payload, input(payload, position), output(payload)->type,
      choice_of(payload->op, "cast", &linalg_casts, is_unsigned ? CAST_UNSIGNED : CAST_SIGNED));
}

Value *yield_input(Payload *payload) {
  return input(payload, 0);
}

Value *yield_cast(Payload *payload) {
  return cast_input(payload, 0);
}

Value *yield_function(Payload *payload) {
  Function function = function_of(payload->op);
  return apply(payload, function, SLICE(payload->block->arguments, 0, function_arity(function)));
}

Value *yield_pooled(Payload *payload) {
  return combine(payload, function_of(payload->op), output(payload), cast_input(payload, 0));
}

// out + factor(0) * factor(1)
static Value *accumulate(Payload *payload, Value *(*factor)(Payload *payload, int position)) {
  Value *x = factor(payload, 0), *y = factor(payload, 1);
  return combine(payload, FUNCTION_ADD, output(payload), combine(payload, FUNCTION_MUL, x, y));
}

Value *yield_product_sum(Payload *payload) {
  return accumulate(payload, cast_input);
}

static Value *less_zero_point(Payload *payload, int position) {
  Value *value = cast_input(payload, position);
  return combine(payload, FUNCTION_SUB, value, cast_input(payload, position + 2));
}

Value *yield_quantized_sum(Payload *payload) {
  return accumulate(payload, less_zero_point);
}

// One round of a linear congruential generator for each loop's index, scaled to the range.
Value *yield_random(Payload *payload) {
  Context *context = parser_context(payload->parser);
  const Type *i32 = type_integer(context, 32), *f64 = type_float(context, 64);
  Value *least = input(payload, 0), *greatest = input(payload, 1), *state = input(payload, 2);
  Value *multiplier = emit_integer(payload, i32, 1103515245);
  Value *increment = emit_integer(payload, i32, 12345);
  for (int loop = 0; loop < 2; loop++) {
    Value *index = emit_leaf(payload, "linalg.index", "dim", attribute_i64(context, loop),
                             type_index(context));
    state = combine(payload, FUNCTION_ADD, convert(payload, index, i32, CAST_SIGNED), state);
    state = combine(payload, FUNCTION_MUL, state, multiplier);
    state = combine(payload, FUNCTION_ADD, state, increment);
  }
  Value *offset = emit_integer(payload, f64, INT32_MAX);
  Value *number = combine(payload, FUNCTION_ADD, offset, convert(payload, state, f64, CAST_SIGNED));

  const union {
    double number;
    uint64_t bits;
  } unit = {2.3283064e-10}; // 2^-32, to the digits that the op's definition has
  Value *span = combine(payload, FUNCTION_SUB, greatest, least);
  Value *scale = combine(payload, FUNCTION_MUL, span, emit_constant(payload, f64, unit.bits));
  number = combine(payload, FUNCTION_ADD, combine(payload, FUNCTION_MUL, number, scale), least);
  return convert(payload, number, output(payload)->type, CAST_SIGNED);
}
