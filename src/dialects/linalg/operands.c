// The operands of linalg's ops: how they are written, and the rules that all of them follow.
#include "dialects/linalg/linalg.h"

#include "ir/layout.h"
#include "ir/rules.h"
#include "syntax/phrases.h"

bool has_elements(const Type *type) {
  return type->kind == TYPE_MEMREF || type->kind == TYPE_TENSOR;
}

int operand_rank(const Type *type) {
  return has_elements(type) ? type->rank : 0;
}

const Type *operand_element(const Type *type) {
  return has_elements(type) ? type->element : type;
}

// ---- Rules

bool verify_destinations(Context *context, const Op *op, int output_count) {
  const Type *first = NULL;
  TypeList results = {0};
  for (int i = 0; i < op->operands.count; i++) {
    const Type *type = op->operands.items[i]->type;
    bool is_output = i >= op->operands.count - output_count;
    if (has_elements(type) ? type->rank == UNRANKED : is_output)
      return op_error(context, op, "operand %d must be a ranked memref or tensor, found '%s'", i,
                      type->spelling);
    if (!has_elements(type))
      continue;
    first = first ? first : type;
    if (type->kind != first->kind)
      return op_error(context, op, "expected only memrefs or only tensors, found '%s' and '%s'",
                      first->spelling, type->spelling);
    if (is_output && type->kind == TYPE_TENSOR)
      PUSH(&context->arena, &results, type);
  }
  if (!first && op->operands.count > 0)
    return op_error(context, op, "expected a memref or a tensor among the operands");
  return verify_types(context, op, "result", op->results, results);
}

bool verify_dimensions(Context *context, const Op *op, const char *name, int rank) {
  IntegerList dimensions = op_integers(context, op, name);
  bool *seen = NEW_ARRAY(&context->arena, bool, rank);
  for (int i = 0; i < dimensions.count; i++) {
    int64_t d = dimensions.items[i];
    if (d < 0 || d >= rank)
      return op_error(context, op, "'%s' names dimension %lld, but the rank is %d", name,
                      (long long)d, rank);
    if (seen[d])
      return op_error(context, op, "'%s' names dimension %lld twice", name, (long long)d);
    seen[d] = true;
  }
  return true;
}

bool verify_size(Context *context, const Op *op, const Value *operand, int dimension,
                 int64_t expected) {
  int64_t size = operand->type->shape[dimension];
  if (may_be_equal(size, expected))
    return true;
  op_error(context, op, "shape mismatch: expected size %lld in dimension %d of '%s', found %lld",
           (long long)expected, dimension, operand->type->spelling, (long long)size);
  return diag_note(&context->diag, value_location(operand), "the operand is defined here");
}

void check_same_size(Builder *b, Axis found, Value *found_size, Axis wanted, Value *wanted_size) {
  build_check(b, build_compare(b, EQ, found_size, wanted_size), FAULT_SHAPE_MISMATCH,
              arena_format(b->arena,
                           "dimension %d of operand %d has size {}, but dimension %d of operand %d "
                           "has size {}",
                           found.dimension, found.operand, wanted.dimension, wanted.operand),
              VALUES(found_size, wanted_size));
}

// ---- Syntax

static TypeList parse_group(Parser *parser, OpState *state, const char *keyword,
                            const char *field) {
  return accept_token(parser, keyword) ? parse_typed_operands(parser, state, field) : (TypeList){0};
}

OperandTypes parse_ins_and_outs(Parser *parser, OpState *state, const char *input_field,
                                const char *output_field) {
  parse_properties(parser, state);
  parse_attribute_dictionary(parser, state);
  OperandTypes operands = {parse_group(parser, state, "ins", input_field)};
  operands.input_count = operands.types.count;
  PUSH_ALL(parser_scratch(parser), &operands.types,
           parse_group(parser, state, "outs", output_field));
  return operands;
}

static void print_group(Printer *printer, const char *keyword, ValueList values) {
  if (values.count == 0)
    return;
  print(printer, " %s", keyword);
  print_typed_operands(printer, values);
}

void print_ins_and_outs(Printer *printer, const Op *op, int input_count) {
  print_group(printer, "ins", SLICE(op->operands, 0, input_count));
  print_group(printer, "outs", SLICE(op->operands, input_count, op->operands.count - input_count));
}
