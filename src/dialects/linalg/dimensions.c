// The ops whose maps follow from a list of dimensions: map, reduce, transpose and broadcast.
//
//   linalg.reduce [{ arith.addf }] ins(...) outs(...) dimensions = [1] [(%x: f32, %sum: f32) {...}]
#include "dialects/linalg/payload.h"

#include "ir/schema.h"

#include <string.h>

// The name of the op's list, or NULL.
static const char *list_name(const Op *op) {
  if (op_is(op, "linalg.map"))
    return NULL;
  return op_is(op, "linalg.transpose") ? "permutation" : "dimensions";
}

// The generic syntax has the operands as one list, which this divides.
static int output_count(const Op *op, int operands) {
  return op_is(op, "linalg.reduce") ? operands / 2 : 1;
}

// ---- Syntax

// A region of one op: `{ arith.addf {attributes} }`.
typedef struct {
  const OpInfo *row;
  const Attribute *attributes;
} ShortRegion;

static ShortRegion parse_short_region(Parser *parser) {
  ShortRegion region = {0};
  if (!accept_token(parser, "{"))
    return region;
  Context *context = parser_context(parser);
  Location location = parser_location(parser);
  const char *name = parse_keyword(parser);
  region.row = row_named(context, name);
  if (!region.row || schema_of(context, region.row)->has_segments)
    parser_fail(parser, location, "expected an op to apply to the elements, found '%s'", name);
  if (next_is(parser, "{"))
    region.attributes = parse_attribute(parser);
  expect_token(parser, "}");
  return region;
}

// A reduction's op takes the output and then the inputs; a map's takes only the inputs.
static void build_short_region(Payload *payload, ShortRegion region) {
  ValueList arguments = payload->block->arguments, operands = {0};
  Value *output = arguments.items[arguments.count - 1];
  Arena *scratch = parser_scratch(payload->parser);
  if (op_is(payload->op, "linalg.reduce"))
    PUSH(scratch, &operands, output);
  PUSH_ALL(scratch, &operands, SLICE(arguments, 0, arguments.count - 1));
  Op *op = append_payload_op(payload, region.row, operands, output->type);
  for (int i = 0; region.attributes && i < region.attributes->entries.count; i++) {
    NamedAttribute entry = region.attributes->entries.items[i];
    op_set_attribute(parser_context(payload->parser), op, entry.name, entry.value);
  }
  close_payload(payload, op->results);
}

static void parse_long_region(Parser *parser, OpState *state) {
  ArgumentList arguments = {0};
  expect_token(parser, "(");
  while (list_continues(parser, arguments.count, ")"))
    PUSH(parser_scratch(parser), &arguments, parse_argument(parser, true));
  parse_region(parser, state, arguments);
}

static void parse_list(Parser *parser, OpState *state, const char *name) {
  IntegerList integers = {0};
  expect_token(parser, name);
  expect_token(parser, "=");
  expect_token(parser, "[");
  while (list_continues(parser, integers.count, "]"))
    PUSH(parser_scratch(parser), &integers, parse_integer(parser));
  add_attribute(state, name, attribute_dense_array(parser_context(parser), 64, integers));
}

static void parse_listed(Parser *parser, OpState *state) {
  const Op *op = state_op(state);
  const Form *form = form_of(op);
  ShortRegion region = form->build ? (ShortRegion){0} : parse_short_region(parser);
  OperandTypes operands = parse_ins_and_outs(parser, state, "values", "values");
  int outputs = operands.types.count - operands.input_count;
  if (op_is(op, "linalg.reduce") ? outputs == 0 || outputs != operands.input_count : outputs != 1)
    parser_fail(parser, op->location, "'%s' cannot have %d inputs and %d outputs", op->info->name,
                operands.input_count, outputs);
  for (int i = operands.input_count; i < operands.types.count; i++)
    if (operands.types.items[i]->kind == TYPE_TENSOR)
      add_results(state, SLICE(operands.types, i, 1));
  if (list_name(op))
    parse_list(parser, state, list_name(op));
  parse_attribute_dictionary(parser, state);

  if (!form->build && !region.row) {
    parse_long_region(parser, state);
    return;
  }
  Payload payload = open_payload(parser, state, operands.types);
  if (form->build)
    close_payload(&payload, VALUES(form->build(&payload)));
  else
    build_short_region(&payload, region);
}

static void print_listed(Printer *printer, const Op *op) {
  const char *name = list_name(op);
  print_ins_and_outs(printer, op, op->operands.count - output_count(op, op->operands.count));
  if (name) {
    IntegerList integers = op_attribute(op, name)->integers;
    print(printer, " %s = [", name);
    for (int i = 0; i < integers.count; i++)
      print(printer, "%s%lld", i > 0 ? ", " : "", (long long)integers.items[i]);
    print(printer, "]");
  }
  print_attribute_dictionary(printer, op, name ? name : "");
  if (form_of(op)->build)
    return;
  ValueList arguments = op_body(op, 0)->arguments;
  for (int i = 0; i < arguments.count; i++) {
    print(printer, i > 0 ? ", " : " (");
    print_value(printer, arguments.items[i]);
    print(printer, ": %s", arguments.items[i]->type->spelling);
  }
  print(printer, ") ");
  print_region(printer, op->regions.items[0], true);
}

// ---- Maps

// The loops are the dimensions of operand `widest`, and the op's list names some of them.
static bool describe_loops(Context *context, const Op *op, Structure *structure, int widest) {
  structure->input_count = op->operands.count - output_count(op, op->operands.count);
  structure->loop_count = op->operands.items[widest]->type->rank;
  return !list_name(op) || verify_dimensions(context, op, list_name(op), structure->loop_count);
}

// Appends the map that takes every loop but these, in order.
static void add_map_without(Context *context, Structure *structure, IntegerList left_out) {
  bool *is_left_out = NEW_ARRAY(&context->arena, bool, structure->loop_count);
  for (int i = 0; i < left_out.count; i++)
    is_left_out[left_out.items[i]] = true;
  IntegerList loops = {0};
  for (int loop = 0; loop < structure->loop_count; loop++)
    if (!is_left_out[loop])
      PUSH(&context->arena, &loops, loop);
  add_indexing_map(context, structure, loops);
}

// These ops want sizes to agree in their types, even in which of them are dynamic.
static bool verify_exact_shapes(Context *context, const Op *op, const Structure *structure,
                                int widest) {
  const Type *loops = op->operands.items[widest]->type;
  for (int i = 0; i < op->operands.count; i++) {
    const Type *type = op->operands.items[i]->type;
    AffineExprList subscripts = structure->maps.items[i].results;
    bool agrees = type->rank == subscripts.count;
    for (int d = 0; agrees && d < type->rank; d++)
      agrees = type->shape[d] == loops->shape[subscripts.items[d]->value];
    if (!agrees)
      return op_error(context, op, "shape mismatch: '%s' does not go with '%s' in this '%s'",
                      type->spelling, loops->spelling, op->info->name);
  }
  return true;
}

static bool describe_map(Context *context, const Op *op, Structure *structure) {
  if (op->operands.count == 0)
    return op_error(context, op, "'linalg.map' needs an output");
  describe_loops(context, op, structure, 0);
  while (structure->maps.count < op->operands.count)
    add_map_without(context, structure, (IntegerList){0});
  return verify_exact_shapes(context, op, structure, 0);
}

static bool describe_reduce(Context *context, const Op *op, Structure *structure) {
  if (op->operands.count == 0 || op->operands.count % 2 != 0)
    return op_error(context, op, "expected as many outputs as inputs, found %d operands",
                    op->operands.count);
  if (!describe_loops(context, op, structure, 0))
    return false;
  IntegerList reduced = op_attribute(op, "dimensions")->integers;
  for (int i = 1; i < reduced.count; i++)
    if (reduced.items[i] < reduced.items[i - 1])
      return op_error(context, op, "'dimensions' must be in rising order");
  for (int i = 0; i < op->operands.count; i++)
    add_map_without(context, structure, i < structure->input_count ? (IntegerList){0} : reduced);
  return verify_exact_shapes(context, op, structure, 0);
}

// For an op with one input and one output, whose dimensions are the loops.
static bool describe_pair(Context *context, const Op *op, Structure *structure) {
  if (op->operands.count != 2)
    return op_error(context, op, "expected one input and one output, found %d operands",
                    op->operands.count);
  return describe_loops(context, op, structure, 1);
}

static bool describe_broadcast(Context *context, const Op *op, Structure *structure) {
  if (!describe_pair(context, op, structure))
    return false;
  add_map_without(context, structure, op_attribute(op, "dimensions")->integers);
  add_map_without(context, structure, (IntegerList){0});
  return verify_exact_shapes(context, op, structure, 1);
}

// Dimension d of the output is dimension permutation[d] of the input.
static bool describe_transpose(Context *context, const Op *op, Structure *structure) {
  if (!describe_pair(context, op, structure))
    return false;
  IntegerList permutation = op_attribute(op, "permutation")->integers;
  if (permutation.count != structure->loop_count)
    return op_error(context, op, "expected a permutation of %d dimensions, found %d",
                    structure->loop_count, permutation.count);
  IntegerList inverse = {NEW_ARRAY(&context->arena, int64_t, permutation.count), permutation.count};
  for (int d = 0; d < permutation.count; d++)
    inverse.items[permutation.items[d]] = d;
  add_indexing_map(context, structure, inverse);
  add_map_without(context, structure, (IntegerList){0});
  return verify_exact_shapes(context, op, structure, 1);
}

#define LISTED(op, list, ...)                                                                      \
  OP(linalg, op, "values:memref|ranked_tensor*, " list "region:region -> results:tensor*", NULL,   \
     STRUCTURED, .data = &(const Form){__VA_ARGS__}, .parse = parse_listed, .print = print_listed)

const OpInfo linalg_dimension_rows[] = {
    LISTED(map, "", describe_map),
    LISTED(reduce, "dimensions:#dense_i64, ", describe_reduce),
    LISTED(broadcast, "dimensions:#dense_i64, ", describe_broadcast, yield_input),
    LISTED(transpose, "permutation:#dense_i64, ", describe_transpose, yield_input),
    {0},
};
