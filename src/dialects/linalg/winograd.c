// The three transforms of a Winograd convolution F(m, r), which gives m outputs of a filter of r
// taps from tiles of m + r - 1 inputs. They exist only on tensors, so they verify and do not run.
//
// A height or a width of 1 is left as it is, for a convolution in one dimension.
#include "dialects/linalg/linalg.h"

#include "ir/layout.h"
#include "ir/rules.h"

typedef struct {
  int64_t outputs, taps, tile;
} Variant;

static const Variant variants[] = {{2, 3, 4}, {4, 3, 6}, {2, 5, 6}}; // by `fmr`

static const Variant *variant_of(const Op *op) {
  return &variants[op_integer(op, "fmr", 0)];
}

static bool verify_ranks(Context *context, const Op *op, int input_rank, int output_rank) {
  const Type *input = op->operands.items[0]->type, *output = op->operands.items[1]->type;
  if (input->rank != input_rank || output->rank != output_rank || input->element != output->element)
    return op_error(context, op,
                    "expected ranks %d and %d of one element type, found '%s' and '%s'", input_rank,
                    output_rank, input->spelling, output->spelling);
  return verify_result_type(context, op, output);
}

static bool verify_output(Context *context, const Op *op, const int64_t *expected) {
  const Value *output = op->operands.items[1];
  for (int d = 0; d < output->type->rank; d++)
    if (!verify_size(context, op, output, d, expected[d]))
      return false;
  return true;
}

// From filters x height x width x channels to tile x tile x channels x filters.
static bool verify_filter_transform(Context *context, const Op *op) {
  if (!verify_ranks(context, op, 4, 4))
    return false;
  const Variant *variant = variant_of(op);
  const int64_t *filter = op->operands.items[0]->type->shape;
  int64_t expected[] = {1, 1, filter[3], filter[0]};
  for (int d = 0; d < 2; d++) {
    if (filter[1 + d] == variant->taps)
      expected[d] = variant->tile;
    else if (filter[1 + d] != 1 || filter[2 - d] == 1)
      return op_error(context, op, "the filter's height and width must be %lld, or one of them 1",
                      (long long)variant->taps);
  }
  return verify_output(context, op, expected);
}

// From batch x height x width x channels to tile x tile x rows x columns x batch x channels.
static bool verify_input_transform(Context *context, const Op *op) {
  if (!verify_ranks(context, op, 4, 6))
    return false;
  const Variant *variant = variant_of(op);
  const int64_t *input = op->operands.items[0]->type->shape;
  int64_t expected[] = {variant->tile, variant->tile, DYNAMIC, DYNAMIC, input[0], input[3]};
  for (int d = 0; d < 2; d++) {
    int64_t size = input[1 + d];
    if (size == DYNAMIC)
      continue;
    bool is_transformed = op->operands.items[1]->type->shape[d] != 1;
    expected[d] = is_transformed ? variant->tile : 1;
    expected[2 + d] = is_transformed ? (size - variant->taps + 1) / variant->outputs : size;
  }
  return verify_output(context, op, expected);
}

// The other way, with `outputs` elements from each tile.
static bool verify_output_transform(Context *context, const Op *op) {
  if (!verify_ranks(context, op, 6, 4))
    return false;
  const Variant *variant = variant_of(op);
  const Value *tiles = op->operands.items[0];
  const int64_t *shape = tiles->type->shape;
  int64_t expected[] = {shape[4], shape[2], shape[3], shape[5]};
  for (int d = 0; d < 2; d++) {
    if (shape[d] == 1)
      continue;
    if (!verify_size(context, op, tiles, d, variant->tile))
      return false;
    expected[1 + d] =
        shape[d] == DYNAMIC ? DYNAMIC : static_multiply(shape[2 + d], variant->outputs);
  }
  return verify_output(context, op, expected);
}

#define TRANSFORM(op, hook)                                                                        \
  OP(linalg, op,                                                                                   \
     "input:ranked_tensor, output:ranked_tensor, fmr:#winograd_variant -> result:ranked_tensor",   \
     "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` "                         \
     "`outs` `(` $output `:` type($output) `)` `->` type($result)",                                \
     .verify = (hook))

const OpInfo linalg_winograd_rows[] = {
    TRANSFORM(winograd_filter_transform, verify_filter_transform),
    TRANSFORM(winograd_input_transform, verify_input_transform),
    TRANSFORM(winograd_output_transform, verify_output_transform),
    {0},
};
