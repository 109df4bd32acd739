// The named ops. Each is a row of data: its subscripts, and how to build its region.
//
// Subscripts are written as the letters of the loops, outermost first, and then one word for each
// operand, with a letter for each of its dimensions; `-` has none. So a matrix product is
// "mnk: mk kn mn". Windows slide along the loops d, h and w, and the loops z, y and x move within
// them; a capital is the sum of the two: H stands for h * stride + y * dilation.
#include "dialects/linalg/payload.h"

#include "ir/schema.h"
#include "syntax/phrases.h"

#include <ctype.h>
#include <string.h>

// ---- Operands

static int wanted_inputs(const Op *op) {
  const Form *form = form_of(op);
  if (form->build == yield_function)
    return function_arity(function_of(op));
  if (!form->subscripts)
    return form->build == yield_product_sum ? 2 : 1;
  int spaces = 0;
  for (const char *c = form->subscripts; *c; c++)
    spaces += *c == ' ';
  return spaces - 1;
}

#define WRONG_OPERANDS "'%s' takes %d inputs and one output, found %d and %d"

static bool count_operands(Context *context, const Op *op, Structure *structure) {
  int inputs = op_operands(op, "inputs").count, outputs = op->operands.count - inputs;
  structure->input_count = inputs;
  return (inputs == wanted_inputs(op) && outputs == 1) ||
         op_error(context, op, WRONG_OPERANDS, op->info->name, wanted_inputs(op), inputs, outputs);
}

// An attribute that the op's row has a field for, or NULL.
static const Attribute *inherent(const Op *op, const char *name) {
  return schema_field(op->schema, name) ? op_attribute(op, name) : NULL;
}

// ---- Syntax: [kind = #kind] [indexing_maps = [...]] {attributes} ins(...) outs(...) [-> types]

static const char *const leading_attributes[] = {"kind", "indexing_maps"};

// Upstream's generic form of linalg.elementwise needs the maps that its own syntax may leave out.
static void add_implied_maps(Parser *parser, OpState *state, TypeList types) {
  Context *context = parser_context(parser);
  int rank = (int)max_i64(operand_rank(types.items[types.count - 1]), 0);
  AttributeList maps = {0};
  for (int i = 0; i < types.count; i++)
    PUSH(parser_scratch(parser), &maps, attribute_map(context, affine_identity(context, rank)));
  add_attribute(state, "indexing_maps", attribute_array(context, maps));
}

static void parse_named(Parser *parser, OpState *state) {
  const Op *op = state_op(state);
  for (int i = 0; i < COUNT_OF(leading_attributes); i++) {
    const char *name = leading_attributes[i];
    if (schema_field(op->schema, name) && accept_token(parser, name)) {
      expect_token(parser, "=");
      add_attribute(state, name, parse_attribute(parser));
    }
  }
  OperandTypes operands = parse_ins_and_outs(parser, state, "inputs", "outputs");
  parse_attribute_dictionary(parser, state);
  parse_optional_results(parser, state);

  int inputs = operands.input_count, outputs = operands.types.count - inputs;
  if (inputs != wanted_inputs(op) || outputs != 1)
    parser_fail(parser, op->location, WRONG_OPERANDS, op->info->name, wanted_inputs(op), inputs,
                outputs);
  if (op_is(op, "linalg.elementwise") && !op_attribute(op, "indexing_maps"))
    add_implied_maps(parser, state, operands.types);
  Payload payload = open_payload(parser, state, operands.types);
  close_payload(&payload, VALUES(form_of(op)->build(&payload)));
}

static void print_named(Printer *printer, const Op *op) {
  for (int i = 0; i < COUNT_OF(leading_attributes); i++) {
    const Attribute *value = inherent(op, leading_attributes[i]);
    if (value) {
      print(printer, " %s = ", leading_attributes[i]);
      print_attribute(printer, value);
    }
  }
  print_attribute_dictionary(printer, op, "kind indexing_maps linalg.memoized_indexing_maps");
  print_ins_and_outs(printer, op, op->operands.count - 1);
  print_optional_results(printer, op);
}

// ---- Ops of any rank, which work on each element alone

static bool describe_elementwise(Context *context, const Op *op, Structure *structure) {
  if (!count_operands(context, op, structure))
    return false;
  structure->loop_count = operand_rank(op->operands.items[structure->input_count]->type);
  if (inherent(op, "indexing_maps"))
    add_given_maps(context, op, structure);
  else
    add_identity_maps(context, op, structure);
  return true;
}

static bool describe_fill(Context *context, const Op *op, Structure *structure) {
  if (!describe_elementwise(context, op, structure))
    return false;
  const Type *value = op->operands.items[0]->type, *output = op->operands.items[1]->type;
  return value == operand_element(output) ||
         op_error(context, op, "expected a value of type '%s' to fill '%s' with, found '%s'",
                  operand_element(output)->spelling, output->spelling, value->spelling);
}

// ---- Ops with subscripts

static const char window_starts[] = "dhw", window_offsets[] = "zyx";

static const AffineExpr *loop_named(Context *context, const char *subscripts, int letter) {
  return affine_dimension(context, strchr(subscripts, letter) - subscripts);
}

// The windows of an op with fewer than three are the last ones of d, h and w.
static int window_count(const Op *op) {
  int count = 0;
  for (const char *c = form_of(op)->subscripts; *c; c++)
    count += isupper((unsigned char)*c) != 0;
  return count;
}

static bool verify_window_steps(Context *context, const Op *op, const char *name) {
  const Attribute *steps = inherent(op, name);
  if (!steps || (steps->kind == ATTRIBUTE_ELEMENTS && type_is_integer(steps->type->element, 64) &&
                 steps->type->rank == 1 && steps->type->shape[0] == window_count(op)))
    return true;
  return op_error(context, op, "'%s' must be %d dense elements of i64, found '%s'", name,
                  window_count(op), steps->type->spelling);
}

// A loop's index times its entry in `strides` or `dilations`.
static const AffineExpr *window_term(Context *context, const Op *op, const char *name,
                                     const char *letters, int window) {
  IntegerList steps = attribute_integers(context, inherent(op, name));
  int64_t step = steps.count > 0 ? steps.items[window - (3 - steps.count)] : 1;
  return affine_binary(context, AFFINE_MUL,
                       loop_named(context, form_of(op)->subscripts, letters[window]),
                       affine_constant(context, step));
}

static const AffineExpr *subscript_named(Context *context, const Op *op, char letter) {
  if (islower((unsigned char)letter))
    return loop_named(context, form_of(op)->subscripts, letter);
  int window = strchr(window_starts, tolower((unsigned char)letter)) - window_starts;
  return affine_binary(context, AFFINE_ADD,
                       window_term(context, op, "strides", window_starts, window),
                       window_term(context, op, "dilations", window_offsets, window));
}

static bool describe_subscripted(Context *context, const Op *op, Structure *structure) {
  if (!count_operands(context, op, structure) || !verify_window_steps(context, op, "strides") ||
      !verify_window_steps(context, op, "dilations"))
    return false;
  const char *subscripts = form_of(op)->subscripts, *colon = strchr(subscripts, ':');
  structure->loop_count = colon - subscripts;
  for (const char *c = colon + 1; *c; c++) {
    if (*c == ' ')
      add_indexing_map(context, structure, (IntegerList){0});
    else if (*c != '-')
      PUSH(&context->arena, &structure->maps.items[structure->maps.count - 1].results,
           subscript_named(context, op, *c));
  }
  return true;
}

// ---- Contractions, whose maps may be given

static int position_of(const AffineMap *map, const AffineExpr *subscript) {
  for (int d = 0; d < map->results.count; d++)
    if (map->results.items[d] == subscript)
      return d;
  return -1;
}

// What is wrong with a matrix product's map, or NULL. It may transpose its matrix, and an input's
// may leave out any loop but the summed one.
static const char *matmul_map_flaw(Context *context, const Op *op, const AffineMap *given,
                                   const AffineMap *usual, bool is_output) {
  const char *subscripts = form_of(op)->subscripts;
  if (!affine_is_projected_permutation(given, false))
    return "its results must be distinct dimensions";
  for (int d = 0; d < given->results.count; d++)
    if (position_of(usual, given->results.items[d]) < 0)
      return "it uses a loop that does not belong to this operand";
  if (is_output && given->results.count < usual->results.count)
    return "the output cannot be broadcast";
  if (!is_output && position_of(given, loop_named(context, subscripts, 'k')) < 0)
    return "it must use the last loop, which is summed over";
  if (strchr(subscripts, 'b') && position_of(given, loop_named(context, subscripts, 'b')) > 0)
    return "the batch must be its first result";
  return NULL;
}

static bool describe_matmul(Context *context, const Op *op, Structure *structure) {
  if (!describe_subscripted(context, op, structure))
    return false;
  if (!op_attribute(op, "indexing_maps"))
    return true;
  Structure usual = *structure;
  *structure = (Structure){usual.input_count, usual.loop_count};
  add_given_maps(context, op, structure);
  for (int i = 0; i < structure->maps.count && i < usual.maps.count; i++) {
    const char *flaw = matmul_map_flaw(context, op, &structure->maps.items[i], &usual.maps.items[i],
                                       i == usual.input_count);
    if (flaw)
      return op_error(context, op, "indexing map %d does not suit '%s': %s", i, op->info->name,
                      flaw);
  }
  return true;
}

// Each loop of linalg.contract either indexes the output, or sums over both inputs.
static bool describe_contract(Context *context, const Op *op, Structure *structure) {
  if (!count_operands(context, op, structure))
    return false;
  add_given_maps(context, op, structure);
  if (structure->maps.count != op->operands.count)
    return true; // for the common verifier to report

  enum { IN_BOTH_INPUTS = 3, IN_OUTPUT = 4 };
  structure->loop_count = structure->maps.items[0].dimension_count;
  char *uses = NEW_ARRAY(&context->arena, char, structure->loop_count);
  for (int i = 0; i < structure->maps.count; i++) {
    const AffineMap *map = &structure->maps.items[i];
    if (map->dimension_count != structure->loop_count ||
        !affine_is_projected_permutation(map, false))
      return op_error(context, op, "indexing map %d must give distinct dimensions out of %d", i,
                      structure->loop_count);
    for (int d = 0; d < map->results.count; d++)
      uses[map->results.items[d]->value] |= 1 << i;
  }
  for (int loop = 0; loop < structure->loop_count; loop++)
    if (uses[loop] != IN_BOTH_INPUTS && !(uses[loop] & IN_OUTPUT))
      return op_error(context, op, "loop %d must index the output, or both inputs", loop);
  return memchr(uses, IN_BOTH_INPUTS, structure->loop_count) ||
         op_error(context, op,
                  "expected a loop to sum over: one in both inputs but not the output");
}

// ---- The rows

#define NAMED(op, attributes, function, ...)                                                       \
  OP(linalg, op,                                                                                   \
     "inputs:any*, outputs:shaped*, " attributes "region:region -> results:ranked_tensor*", NULL,  \
     STRUCTURED, .code = (function), .data = &(const Form){__VA_ARGS__}, .parse = parse_named,     \
     .print = print_named)
#define CAST "cast:#type_fn?, "
#define MAPS "indexing_maps:#affine_map_array?, "
#define STEPS "strides:#elements?, dilations:#elements?, "

#define EACH(op, NAME) NAMED(op, "", FUNCTION_##NAME, describe_elementwise, yield_function)
#define MATMUL(op, subscripts)                                                                     \
  NAMED(op, MAPS CAST, 0, describe_matmul, yield_product_sum, subscripts)
#define PRODUCT(op, attributes, subscripts)                                                        \
  NAMED(op, attributes, 0, describe_subscripted, yield_product_sum, subscripts)
#define QUANTIZED(op, attributes, subscripts)                                                      \
  NAMED(op, attributes, 0, describe_subscripted, yield_quantized_sum, subscripts)
#define POOL(op, NAME, subscripts)                                                                 \
  NAMED(op, STEPS, FUNCTION_##NAME, describe_subscripted, yield_pooled, subscripts)

const OpInfo linalg_named_rows[] = {
    NAMED(fill, "", 0, describe_fill, yield_input),
    NAMED(fill_rng_2d, "", 0, describe_subscripted, yield_random, "mn: - - - mn"),
    NAMED(copy, CAST, 0, describe_elementwise, yield_cast),

    NAMED(elementwise, "kind:#elementwise_kind, " MAPS, 0, describe_elementwise, yield_function),
    EACH(exp, EXP),
    EACH(log, LOG),
    EACH(abs, ABS),
    EACH(ceil, CEIL),
    EACH(floor, FLOOR),
    EACH(negf, NEGF),
    EACH(reciprocal, RECIPROCAL),
    EACH(round, ROUND),
    EACH(sqrt, SQRT),
    EACH(rsqrt, RSQRT),
    EACH(square, SQUARE),
    EACH(tanh, TANH),
    EACH(erf, ERF),
    EACH(add, ADD),
    EACH(sub, SUB),
    EACH(mul, MUL),
    EACH(div, DIV),
    EACH(div_unsigned, DIV_UNSIGNED),
    EACH(max, MAX_SIGNED),
    EACH(min, MIN_SIGNED),
    EACH(powf, POWF),
    EACH(select, SELECT),

    NAMED(contract, "indexing_maps:#affine_map_array, " CAST, 0, describe_contract,
          yield_product_sum),
    MATMUL(matmul, "mnk: mk kn mn"),
    MATMUL(batch_matmul, "bmnk: bmk bkn bmn"),
    MATMUL(batch_reduce_matmul, "bmnk: bmk bkn mn"),
    PRODUCT(dot, "", "k: k k -"),
    PRODUCT(matvec, "", "mk: mk k m"),
    PRODUCT(vecmat, "", "nk: k kn n"),
    PRODUCT(batch_matvec, "", "bmk: bmk bk bm"),
    PRODUCT(batch_vecmat, "", "bnk: bk bkn bn"),
    PRODUCT(mmt4d, "", "mnkijl: mkil nkjl mnij"),
    PRODUCT(batch_mmt4d, "", "bmnkijl: bmkil bnkjl bmnij"),
    QUANTIZED(quantized_matmul, "", "mnk: mk kn - - mn"),
    QUANTIZED(quantized_batch_matmul, "", "bmnk: bmk bkn - - bmn"),

    PRODUCT(conv_1d, "", "wx: W x w"),
    PRODUCT(conv_2d, "", "hwyx: HW yx hw"),
    PRODUCT(conv_3d, "", "dhwzyx: DHW zyx dhw"),
    PRODUCT(conv_1d_nwc_wcf, STEPS, "nwfxc: nWc xcf nwf"),
    PRODUCT(conv_1d_ncw_fcw, STEPS, "nfwcx: ncW fcx nfw"),
    PRODUCT(conv_2d_nhwc_hwcf, STEPS, "nhwfyxc: nHWc yxcf nhwf"),
    PRODUCT(conv_2d_nhwc_fhwc, STEPS, "nhwfyxc: nHWc fyxc nhwf"),
    PRODUCT(conv_2d_nchw_fchw, STEPS, "nfhwcyx: ncHW fcyx nfhw"),
    PRODUCT(conv_2d_ngchw_fgchw, STEPS, "ngfhwcyx: ngcHW fgcyx ngfhw"),
    PRODUCT(conv_2d_ngchw_gfchw, STEPS, "ngfhwcyx: ngcHW gfcyx ngfhw"),
    PRODUCT(conv_2d_nhwgc_gfhwc, STEPS, "nhwgfyxc: nHWgc gfyxc nhwgf"),
    PRODUCT(conv_3d_ndhwc_dhwcf, STEPS, "ndhwfzyxc: nDHWc zyxcf ndhwf"),
    PRODUCT(conv_3d_ncdhw_fcdhw, STEPS, "nfdhwczyx: ncDHW fczyx nfdhw"),
    QUANTIZED(conv_2d_nhwc_hwcf_q, STEPS, "nhwfyxc: nHWc yxcf - - nhwf"),
    QUANTIZED(conv_2d_nhwc_fhwc_q, STEPS, "nhwfyxc: nHWc fyxc - - nhwf"),
    QUANTIZED(conv_2d_nchw_fchw_q, STEPS, "nfhwcyx: ncHW fcyx - - nfhw"),
    QUANTIZED(conv_2d_ngchw_gfchw_q, STEPS, "ngfhwcyx: ngcHW gfcyx - - ngfhw"),
    QUANTIZED(conv_2d_nhwgc_gfhwc_q, STEPS, "nhwgfyxc: nHWgc gfyxc - - nhwgf"),
    QUANTIZED(conv_3d_ndhwc_dhwcf_q, STEPS, "ndhwfzyxc: nDHWc zyxcf - - ndhwf"),

    PRODUCT(depthwise_conv_1d_nwc_wc, STEPS, "nwcx: nWc xc nwc"),
    PRODUCT(depthwise_conv_1d_ncw_cw, STEPS, "nwcx: ncW cx ncw"),
    PRODUCT(depthwise_conv_1d_nwc_wcm, STEPS, "nwcmx: nWc xcm nwcm"),
    PRODUCT(depthwise_conv_2d_nhwc_hwc, STEPS, "nhwcyx: nHWc yxc nhwc"),
    PRODUCT(depthwise_conv_2d_nchw_chw, STEPS, "nhwcyx: ncHW cyx nchw"),
    PRODUCT(depthwise_conv_2d_nhwc_hwcm, STEPS, "nhwcmyx: nHWc yxcm nhwcm"),
    PRODUCT(depthwise_conv_3d_ndhwc_dhwc, STEPS, "ndhwzyxc: nDHWc zyxc ndhwc"),
    PRODUCT(depthwise_conv_3d_ncdhw_cdhw, STEPS, "ndhwzyxc: ncDHW czyx ncdhw"),
    PRODUCT(depthwise_conv_3d_ndhwc_dhwcm, STEPS, "ndhwmzyxc: nDHWc zyxcm ndhwcm"),
    QUANTIZED(depthwise_conv_2d_nhwc_hwc_q, STEPS, "nhwcyx: nHWc yxc - - nhwc"),
    QUANTIZED(depthwise_conv_2d_nhwc_hwcm_q, STEPS, "nhwcmyx: nHWc yxcm - - nhwcm"),

    POOL(pooling_nwc_sum, ADD, "nwcx: nWc x nwc"),
    POOL(pooling_nwc_max, MAX_SIGNED, "nwcx: nWc x nwc"),
    POOL(pooling_nwc_min, MIN_SIGNED, "nwcx: nWc x nwc"),
    POOL(pooling_nwc_max_unsigned, MAX_UNSIGNED, "nwcx: nWc x nwc"),
    POOL(pooling_nwc_min_unsigned, MIN_UNSIGNED, "nwcx: nWc x nwc"),
    POOL(pooling_ncw_sum, ADD, "ncwx: ncW x ncw"),
    POOL(pooling_ncw_max, MAX_SIGNED, "ncwx: ncW x ncw"),
    POOL(pooling_nhwc_sum, ADD, "nhwcyx: nHWc yx nhwc"),
    POOL(pooling_nhwc_max, MAX_SIGNED, "nhwcyx: nHWc yx nhwc"),
    POOL(pooling_nhwc_min, MIN_SIGNED, "nhwcyx: nHWc yx nhwc"),
    POOL(pooling_nhwc_max_unsigned, MAX_UNSIGNED, "nhwcyx: nHWc yx nhwc"),
    POOL(pooling_nhwc_min_unsigned, MIN_UNSIGNED, "nhwcyx: nHWc yx nhwc"),
    POOL(pooling_nchw_sum, ADD, "nchwyx: ncHW yx nchw"),
    POOL(pooling_nchw_max, MAX_SIGNED, "nchwyx: ncHW yx nchw"),
    POOL(pooling_ndhwc_sum, ADD, "ndhwczyx: nDHWc zyx ndhwc"),
    POOL(pooling_ndhwc_max, MAX_SIGNED, "ndhwczyx: nDHWc zyx ndhwc"),
    POOL(pooling_ndhwc_min, MIN_SIGNED, "ndhwczyx: nDHWc zyx ndhwc"),
    {0},
};
