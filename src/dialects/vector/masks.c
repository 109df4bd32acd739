// Ops that make masks, and vector.mask, which applies one to the op that it holds.
//
//   vector.mask %mask[, %passthru] { op } : type [-> types]
//
// What a mask means is up to that op, so its own lowering looks for one around it.
#include "dialects/vector/vector.h"
#include "ir/schema.h"

#include <inttypes.h>
#include <string.h>

// ---- create_mask and constant_mask. Rank 0 counts as one lane.

static IntegerList mask_sizes(const Type *mask) {
  static const int64_t one = 1;
  return mask->rank ? sizes_of(mask) : (IntegerList){(int64_t *)&one, 1};
}

static bool verify_bound_count(Context *context, const Op *op, int given) {
  int wanted = mask_sizes(result_type(op)).count;
  return given == wanted || op_error(context, op, "expected %d bound%s for '%s', found %d", wanted,
                                     wanted == 1 ? "" : "s", result_type(op)->spelling, given);
}

static bool verify_create_mask(Context *context, const Op *op) {
  return verify_bound_count(context, op, op->operands.count);
}

static bool verify_constant_mask(Context *context, const Op *op) {
  const Type *mask = result_type(op);
  IntegerList bounds = op_attribute(op, "mask_dim_sizes")->integers, sizes = mask_sizes(mask);
  if (!verify_bound_count(context, op, bounds.count))
    return false;
  for (int d = 0; d < bounds.count; d++) {
    int64_t bound = bounds.items[d], size = sizes.items[d];
    if (bound < 0 || bound > size)
      return op_error(context, op,
                      "expected a bound from 0 to %" PRId64 " in dimension %d, found %" PRId64,
                      size, d, bound);
    if (mask->rank && axis_of(mask, d).scalable && bound != 0 && bound != size)
      return op_error(context, op, "expected all or none of the scalable dimension %d", d);
    if ((bound == 0) != (bounds.items[0] == 0))
      return op_error(context, op, "expected every bound to be 0 if one is");
  }
  return true;
}

// Once clamped, the bounds fit in narrow lanes, of which more are compared at a time.
static void bind_box_mask(Builder *b, const Op *op, ValueList bounds) {
  IntegerList sizes = mask_sizes(result_type(op));
  const Type *i32 = type_integer(b->context, 32);
  Value *mask = build_integer(b, part_type(b, result_type(op)), -1);
  for (int d = 0; d < sizes.count; d++) {
    int64_t strides[MAX_RANK] = {0};
    strides[d] = 1;
    Value *coordinates = constant_lanes(b, i32, strided_lanes(b, 0, sizes, strides));
    Value *bound = build_binary_with(b, CORE_MAXSI, bounds.items[d], 0);
    bound = build_resize(b, build_binary_with(b, CORE_MINSI, bound, sizes.items[d]), 32, false);
    bound = build_broadcast(b, bound, core_lanes(mask->type));
    mask = build_and(b, mask, build_compare(b, SLT, coordinates, bound));
  }
  bind_result(b, op, mask);
}

static void lower_create_mask(Builder *b, const Op *op) {
  bind_box_mask(b, op, parts_of_all(b, op->operands));
}

static void lower_constant_mask(Builder *b, const Op *op) {
  IntegerList given = op_attribute(op, "mask_dim_sizes")->integers;
  ValueList bounds = {0};
  for (int d = 0; d < given.count; d++)
    PUSH(b->arena, &bounds, build_index(b, given.items[d]));
  bind_box_mask(b, op, bounds);
}

// ---- The masks of other ops

const Value *masking_operand(const Op *op, const char *field) {
  return op_is(op_parent(op), "vector.mask") ? op_operand(op_parent(op), field) : NULL;
}

Value *enclosing_mask(Builder *b, const Op *op) {
  const Value *mask = masking_operand(op, "mask");
  return mask ? value_of(b, mask) : NULL;
}

// For a box this is a comparison of its bounds, which is cheaper, and which ranges may decide.
static Value *is_full(Builder *b, const Value *mask) {
  if (!op_is(mask->op, "vector.create_mask"))
    return build_all(b, value_of(b, mask));
  Value *full = build_bool(b, true);
  for (int d = 0; d < mask->type->rank; d++)
    full = build_and(
        b, full,
        build_compare_with(b, SGE, value_of(b, mask->op->operands.items[d]), mask->type->shape[d]));
  return full;
}

static void restrict_mask(Builder *b, Mask *mask, const Value *source) {
  if (!source)
    return;
  Value *lanes = value_of(b, source);
  mask->lanes = mask->lanes ? build_and(b, mask->lanes, lanes) : lanes;
  mask->all = build_and(b, mask->all, is_full(b, source));
}

Mask mask_of(Builder *b, const Op *op) {
  Mask mask = {NULL, build_bool(b, true)};
  if (schema_field(op->schema, "mask"))
    restrict_mask(b, &mask, op_operand(op, "mask"));
  restrict_mask(b, &mask, masking_operand(op, "mask"));
  return mask;
}

// ---- vector.mask

// A yield that is left out gives the results of the masked op.
static void complete_region(Context *context, Region *region, Location location) {
  Block *block = region->blocks.count ? region->blocks.items[0] : region_add_block(context, region);
  if (block->last && block->last->info->traits & TERMINATOR)
    return;
  Op *yield = op_create(context, row_named(context, "vector.yield"), location);
  if (block->last)
    yield->operands = COPY_LIST(&context->arena, block->last->results);
  block_insert(block, NULL, yield);
}

static void parse_mask(Parser *parser, OpState *state) {
  Location location = state_op(state)->location;
  UseList uses = parse_uses(parser);
  if (uses.count < 1 || uses.count > 2)
    parser_fail(parser, location, "expected a mask and at most a passthru, found %d operands",
                uses.count);
  complete_region(parser_context(parser), parse_region(parser, state, (ArgumentList){0}), location);
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");
  add_operand(state, "mask", uses.items[0], parse_type(parser));
  TypeList results = accept_token(parser, "->") ? parse_result_types(parser) : (TypeList){0};
  add_results(state, results);
  if (uses.count == 2 && results.count == 0)
    parser_fail(parser, location, "expected a result, since there is a passthru");
  if (uses.count == 2)
    add_operand(state, "passthru", uses.items[1], results.items[0]);
}

static void print_mask(Printer *printer, const Op *op) {
  print(printer, " ");
  print_values(printer, op->operands);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "");
  print(printer, " : %s", source_type(op)->spelling);
  if (op->results.count == 0)
    return;
  print(printer, " -> ");
  print_result_types(printer, types_of(printer_context(printer), op->results));
}

static bool verify_masked_op(Context *context, const Op *op, const Op *masked) {
  bool is_vector_op = strncmp(masked->info->name, "vector.", strlen("vector.")) == 0;
  const Maskable *maskable = is_vector_op ? masked->info->data : NULL;
  if (!maskable)
    return op_error(context, op, "expected an op that can be masked, found '%s'",
                    masked->info->name);
  if (!masked->info->verify(context, masked)) // its turn comes later, and `mask_type` relies on it
    return false;
  ValueList yielded = masked->next->operands;
  bool yields_results = yielded.count == masked->results.count;
  for (int i = 0; yields_results && i < yielded.count; i++)
    yields_results = yielded.items[i] == op_result(masked, i);
  if (!yields_results)
    return op_error(context, op, "expected the region to yield just the results of '%s'",
                    masked->info->name);
  const Value *passthru = op_operand(op, "passthru");
  if (passthru && !maskable->takes_passthru)
    return op_error(context, op, "expected no passthru for '%s'", masked->info->name);
  return (!passthru || verify_type(context, op, "the passthru", passthru->type, result_type(op))) &&
         verify_type(context, op, "the mask", source_type(op),
                     maskable->mask_type(context, masked));
}

static bool verify_mask(Context *context, const Op *op) {
  const Block *body = op_body(op, 0);
  const Op *first = body->first, *yield = body->last;
  if (body->arguments.count || !op_is(yield, "vector.yield") ||
      (first != yield && first->next != yield))
    return op_error(context, op,
                    "expected a region with no arguments, one op at most and a 'vector.yield'");
  return verify_types(context, op, "yielded value", yield->operands,
                      types_of(context, op->results)) &&
         (first == yield || verify_masked_op(context, op, first));
}

static void lower_mask(Builder *b, const Op *op) {
  const Op *first = op_body(op, 0)->first;
  bind_all(b, op->results, lower_region(b, op->regions.items[0], NO_VALUES));
  // With no op to say what the mask means, it chooses between lanes if it can.
  if (!first->next && op_operand(op, "passthru") && op->results.count == 1 &&
      operand_type(op, "passthru") == result_type(op) &&
      source_type(op) == mask_type_for(b->context, result_type(op)))
    bind_result(b, op,
                build_select(b, operand_of(b, op, "mask"), value_of(b, op_result(op, 0)),
                             operand_of(b, op, "passthru")));
}

const OpInfo vector_mask_rows[] = {
    OP(vector, create_mask, "bounds:index* -> result:any_mask",
       "$bounds attr-dict `:` type($result)", .traits = PURE, .verify = verify_create_mask,
       .lower = lower_create_mask),
    OP(vector, constant_mask, "mask_dim_sizes:#dense_i64 -> result:any_mask",
       "$mask_dim_sizes attr-dict `:` type($result)", .traits = PURE,
       .verify = verify_constant_mask, .lower = lower_constant_mask),
    OP(vector, mask, "mask:mask, passthru:any?, maskRegion:region -> results:any*", NULL,
       .parse = parse_mask, .print = print_mask, .verify = verify_mask, .lower = lower_mask),
    OP(vector, yield, "values:any*", "attr-dict ($values^ `:` type($values))?",
       .traits = TERMINATOR, .parents = "vector.mask"),
    {0},
};
