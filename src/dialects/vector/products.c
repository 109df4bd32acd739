// Ops that multiply vectors and accumulate: fma, outerproduct and contract.
//
//   vector.outerproduct %lhs, %rhs[, %acc] {...} : type, type
//   vector.contract {indexing_maps = ..., iterator_types = ...} %lhs, %rhs, %acc
//       : type, type into type
#include "dialects/vector/vector.h"

#include "lower/hooks.h"
#include "syntax/traits.h"

static int64_t row_lanes(const Type *vector) {
  return vector->shape[vector->rank - 1];
}

static void print_operands_and_types(Printer *printer, const Op *op, const char *elided) {
  print(printer, " ");
  print_values(printer, op->operands);
  print_attribute_dictionary(printer, op, elided);
  print(printer, " : ");
  print_value_types(printer, SLICE(op->operands, 0, 2));
}

// Reads up to the types of the two factors, and returns the uses that follow those.
static UseList parse_factors(Parser *parser, OpState *state, int least, const Type *types[2]) {
  Location location = parser_location(parser);
  UseList uses = parse_uses(parser);
  if (uses.count < least || uses.count > 3)
    parser_fail(parser, location, "expected two factors and %s accumulator, found %d operands",
                least == 3 ? "an" : "at most an", uses.count);
  parse_attribute_dictionary(parser, state);
  for (int i = 0; i < 2; i++) {
    expect_token(parser, i ? "," : ":");
    types[i] = parse_type(parser);
    add_operand(state, i ? "rhs" : "lhs", uses.items[i], types[i]);
  }
  return SLICE(uses, 2, uses.count - 2);
}

// ---- outerproduct. With a scalar on the right, it scales the left.

static const Type *outer_type(Context *context, const Type *lhs, const Type *rhs) {
  Shape shape = shape_of(context, lhs, 0);
  PUSH_ALL(&context->arena, &shape, shape_of(context, rhs, 0));
  return lhs->kind == TYPE_VECTOR ? vector_of(context, shape, lhs->element) : lhs;
}

static void parse_outerproduct(Parser *parser, OpState *state) {
  const Type *types[2];
  UseList accumulator = parse_factors(parser, state, 2, types);
  const Type *result = outer_type(parser_context(parser), types[0], types[1]);
  add_operands_of_type(state, "acc", accumulator, result);
  add_results(state, TYPES(result));
}

static void print_outerproduct(Printer *printer, const Op *op) {
  print_operands_and_types(printer, op, "");
}

static bool verify_outerproduct(Context *context, const Op *op) {
  const Type *lhs = operand_type(op, "lhs"), *rhs = operand_type(op, "rhs");
  if (rhs->kind == TYPE_VECTOR && rhs->rank != 1)
    return op_error(context, op, "expected a scalar or a vector of rank 1 on the right, found '%s'",
                    rhs->spelling);
  if (rhs->kind == TYPE_VECTOR && lhs->scalable && !rhs->scalable)
    return op_error(context, op, "expected '%s' to be scalable, since '%s' is", rhs->spelling,
                    lhs->spelling);
  return verify_same_scalar(context, op, lhs, rhs) &&
         verify_result_type(context, op, outer_type(context, lhs, rhs)) &&
         verify_kind(context, op, lhs->element);
}

static Value *multiply_accumulate(Builder *b, const Op *op, Value *x, Value *y, Value *addend) {
  const Type *scalar = result_type(op)->element;
  Opcode opcode = kind_opcode(b, op, scalar);
  if (addend && opcode == CORE_ADDF)
    return lower_arithmetic(b, CORE_FMA, scalar, VALUES(x, y, addend));
  Value *product = lower_arithmetic(b, product_opcode(scalar), scalar, VALUES(x, y));
  return addend ? lower_arithmetic(b, opcode, scalar, VALUES(addend, product)) : product;
}

// Each row is one vector, scaled by a lane of the other.
static void lower_outerproduct(Builder *b, const Op *op) {
  bool is_matrix = result_type(op)->rank == 2;
  Value *row = operand_of(b, op, is_matrix ? "rhs" : "lhs");
  Value *column = lanes_of(b, op_operand(op, is_matrix ? "lhs" : "rhs"));
  Value *accumulator = operand_of(b, op, "acc"), *mask = enclosing_mask(b, op);
  int64_t rows = core_lanes(column->type), lanes = core_lanes(row->type);

  Repeat repeat = {rows, is_worth_unrolling(rows, lanes)};
  Pieces scales = pieces_of(b, column, 0, repeat.unrolled);
  Pieces addends = accumulator ? pieces_of(b, accumulator, lanes, repeat.unrolled) : (Pieces){0};
  Pieces results = blank_pieces(b, part_type(b, result_type(op)), lanes, repeat.unrolled);
  while (repeats(b, &repeat)) {
    Value *scale = build_broadcast(b, piece_at(b, &scales, repeat.index), lanes);
    Value *addend = accumulator ? piece_at(b, &addends, repeat.index) : NULL;
    set_piece(b, &results, repeat.index, multiply_accumulate(b, op, scale, row, addend));
  }
  Value *result = join_pieces(b, &results);
  bind_result(b, op, mask && accumulator ? build_select(b, mask, result, accumulator) : result);
}

static const Type *result_mask_type(Context *context, const Op *op) {
  return mask_type_for(context, result_type(op));
}

// ---- contract: syntax and verifier

enum { PARALLEL, REDUCTION };
enum { LHS, RHS, ACC, OPERAND_COUNT };

const EnumInfo vector_iterator_types = {
    "vector.iterator_type", 32,
    .cases = (const EnumCase[]){{"parallel", PARALLEL}, {"reduction", REDUCTION}, {0}}};

static void parse_contract(Parser *parser, OpState *state) {
  const Type *types[2];
  parse_traits(parser, state, &vector_iterator_types);
  UseList accumulator = parse_factors(parser, state, 3, types);
  while (accept_token(parser, ",")) // upstream ignores further types, and programs have them
    parse_type(parser);
  expect_token(parser, "into");
  const Type *result = parse_type(parser);
  add_operands_of_type(state, "acc", accumulator, result);
  add_results(state, TYPES(result));
}

static void print_contract(Printer *printer, const Op *op) {
  print(printer, " {");
  print_traits(printer, op, &vector_iterator_types);
  if (op_attribute(op, "kind")) {
    print(printer, ", kind = ");
    print_attribute(printer, op_attribute(op, "kind"));
  }
  print(printer, "}");
  print_operands_and_types(printer, op, "indexing_maps iterator_types kind");
  print(printer, " into %s", result_type(op)->spelling);
}

static AttributeList iterators_of(const Op *op) {
  return op_attribute(op, "iterator_types")->items;
}

static const AffineMap *indexing_map(const Op *op, int operand) {
  return &op_attribute(op, "indexing_maps")->items.items[operand]->map;
}

// The loop that runs along a dimension of an operand.
static int loop_along(const Op *op, int operand, int dimension) {
  return (int)indexing_map(op, operand)->results.items[dimension]->value;
}

// The factor's dimension for each loop that runs along it, and size 0 for any other.
static Shape factor_axes(Context *context, const Op *op, int factor) {
  int count = iterators_of(op).count;
  Shape axes = {NEW_ARRAY(&context->arena, Axis, count), count};
  const Type *type = op->operands.items[factor]->type;
  for (int d = 0; d < type->rank; d++)
    axes.items[loop_along(op, factor, d)] = axis_of(type, d);
  return axes;
}

static Shape iteration_space(Context *context, const Op *op) {
  Shape space = factor_axes(context, op, LHS), right = factor_axes(context, op, RHS);
  for (int loop = 0; loop < space.count; loop++)
    if (!space.items[loop].size)
      space.items[loop] = right.items[loop];
  return space;
}

static const Type *contract_mask_type(Context *context, const Op *op) {
  return vector_of(context, iteration_space(context, op), type_integer(context, 1));
}

static bool verify_indexing_maps(Context *context, const Op *op) {
  int count = op_attribute(op, "indexing_maps")->items.count, loops = iterators_of(op).count;
  if (count != OPERAND_COUNT)
    return op_error(context, op, "expected 3 indexing maps, found %d", count);
  for (int i = 0; i < count; i++) {
    const AffineMap *map = indexing_map(op, i);
    int rank = vector_rank(op->operands.items[i]->type);
    if (map->dimension_count != loops || map->symbol_count || map->results.count != rank ||
        !affine_is_projected_permutation(map, false))
      return op_error(context, op,
                      "expected indexing map %d to pick %d distinct dimension%s of %d, and to have "
                      "no symbols",
                      i, rank, rank == 1 ? "" : "s", loops);
  }
  return true;
}

static bool verify_loops(Context *context, const Op *op) {
  Shape left = factor_axes(context, op, LHS), right = factor_axes(context, op, RHS);
  int contracted = 0;
  for (int loop = 0; loop < left.count; loop++) {
    int64_t in_left = left.items[loop].size, in_right = right.items[loop].size;
    if (!in_left && !in_right)
      return op_error(context, op, "expected loop %d to run along one of the factors", loop);
    if (in_left && in_right && in_left != in_right)
      return op_error(context, op, "expected loop %d to have the same size in '%s' and '%s'", loop,
                      operand_type(op, "lhs")->spelling, operand_type(op, "rhs")->spelling);
    contracted +=
        in_left && in_right && attribute_integer(iterators_of(op).items[loop]) == REDUCTION;
  }
  if (contracted == 0)
    return op_error(context, op, "expected a \"reduction\" loop that runs along both factors");
  bool contracts_all = contracted == left.count;
  return contracts_all == (vector_rank(result_type(op)) == 0) ||
         op_error(context, op, "expected %s result, since %s loop is contracted; found '%s'",
                  contracts_all ? "a scalar" : "a vector", contracts_all ? "every" : "not every",
                  result_type(op)->spelling);
}

static bool verify_contract(Context *context, const Op *op) {
  const Type *lhs = operand_type(op, "lhs"), *result = result_type(op);
  const Type *scalar = result->kind == TYPE_VECTOR ? result->element : result;
  if (lhs->element->kind == TYPE_INTEGER ? lhs->element->signedness != SIGNLESS
                                         : !lhs->element->width)
    return op_error(context, op, "expected signless integers, index or floats, found '%s'",
                    lhs->spelling);
  if (!verify_same_scalar(context, op, lhs, operand_type(op, "rhs")) ||
      !verify_indexing_maps(context, op) || !verify_loops(context, op))
    return false;
  Shape space = iteration_space(context, op), shape = {0};
  for (int d = 0; d < vector_rank(result); d++)
    PUSH(&context->arena, &shape, space.items[loop_along(op, ACC, d)]);
  return verify_result_type(context, op, vector_or_scalar_of(context, shape, scalar)) &&
         verify_kind(context, op, scalar);
}

// ---- contract: lowering
//
// The loops are ordered as: the result's but its last, then the reduced ones, then that last one,
// which runs along the lanes of a row. For each row, the products are combined in order, and the
// outcome with the accumulator. Nothing is fused.

typedef struct {
  IntegerList order, sizes; // of the loops
  int outer;                // how many come before the reduced ones
  int64_t rows, terms, lanes;
  bool unrolled;
} Schedule;

static Schedule schedule_of(Builder *b, const Op *op) {
  Shape space = iteration_space(b->context, op);
  int rank = vector_rank(result_type(op));
  Schedule schedule = {.outer = rank ? rank - 1 : 0, .terms = 1};
  bool *in_result = NEW_ARRAY(b->arena, bool, space.count);
  for (int d = 0; d < rank; d++) {
    in_result[loop_along(op, ACC, d)] = true;
    if (d < schedule.outer)
      PUSH(b->arena, &schedule.order, loop_along(op, ACC, d));
  }
  for (int loop = 0; loop < space.count; loop++) {
    if (in_result[loop])
      continue;
    PUSH(b->arena, &schedule.order, loop);
    schedule.terms *= space.items[loop].size;
  }
  if (rank)
    PUSH(b->arena, &schedule.order, loop_along(op, ACC, rank - 1));
  for (int i = 0; i < space.count; i++)
    PUSH(b->arena, &schedule.sizes, space.items[schedule.order.items[i]].size);
  schedule.lanes = rank ? row_lanes(result_type(op)) : 0;
  schedule.rows = type_element_count(result_type(op)) / max_i64(schedule.lanes, 1);
  schedule.unrolled = is_worth_unrolling(schedule.rows * schedule.terms, schedule.lanes);
  return schedule;
}

// A factor or the mask, with its dimensions in the schedule's order.
typedef struct {
  Value *vector;
  IntegerList strides; // for each loop, in pieces; 0 for one that it does not run along
  Pieces pieces;       // rows; or scalars, if it does not run along the last loop
} Arranged;

static Arranged arrange(Builder *b, const Schedule *schedule, Value *vector, const Type *type,
                        const AffineMap *map) {
  int loops = schedule->order.count;
  Arranged arranged = {.strides = {NEW_ARRAY(b->arena, int64_t, loops), loops}};
  int64_t order[MAX_RANK], stride = 1, lanes = 0;
  for (int i = loops - 1, placed = type->rank; i >= 0; i--)
    for (int d = 0; d < type->rank; d++) {
      if (map->results.items[d]->value != schedule->order.items[i])
        continue;
      order[--placed] = d;
      if (i == loops - 1 && schedule->lanes) {
        lanes = schedule->lanes;
      } else {
        arranged.strides.items[i] = stride;
        stride *= type->shape[d];
      }
    }
  arranged.vector = transpose_lanes(b, vector, sizes_of(type), (IntegerList){order, type->rank});
  if (schedule->lanes)
    arranged.pieces = pieces_of(b, arranged.vector, lanes, schedule->unrolled);
  return arranged;
}

static Value *row_at(Builder *b, const Schedule *schedule, const Arranged *operand,
                     ValueList point) {
  Value *index = build_index(b, 0);
  for (int i = 0; i < point.count; i++)
    index = build_add(b, index,
                      build_binary_with(b, CORE_MULI, point.items[i], operand->strides.items[i]));
  Value *piece = piece_at(b, &operand->pieces, index);
  return operand->pieces.lanes ? piece : build_broadcast(b, piece, schedule->lanes);
}

typedef struct {
  Schedule schedule;
  const Type *scalar;
  Opcode opcode;
  Arranged factors[2], mask; // which has no `vector` if there is none
} Contraction;

static Value *multiply(Builder *b, const Contraction *contraction, Value *x, Value *y,
                       Value *mask) {
  const Type *scalar = contraction->scalar;
  Value *product = lower_arithmetic(b, product_opcode(scalar), scalar, VALUES(x, y));
  return neutralise_lanes(b, contraction->opcode, scalar, product, mask);
}

static Value *combine(Builder *b, const Contraction *contraction, Value *x, Value *y) {
  return lower_arithmetic(b, contraction->opcode, contraction->scalar, VALUES(x, y));
}

static Value *contract_row(Builder *b, const Contraction *contraction, Value *row) {
  const Schedule *schedule = &contraction->schedule;
  IntegerList sizes = schedule->sizes;
  Repeat repeat = {schedule->terms, schedule->unrolled};
  if (!repeat.unrolled)
    repeat.carried = build_broadcast(b, lower_identity(b, contraction->opcode, contraction->scalar),
                                     schedule->lanes);
  while (repeats(b, &repeat)) {
    ValueList point = coordinates_of(b, row, SLICE(sizes, 0, schedule->outer));
    PUSH_ALL(b->arena, &point,
             coordinates_of(b, repeat.index,
                            SLICE(sizes, schedule->outer, sizes.count - schedule->outer - 1)));
    Value *x = row_at(b, schedule, &contraction->factors[LHS], point);
    Value *y = row_at(b, schedule, &contraction->factors[RHS], point);
    Value *mask = contraction->mask.vector ? row_at(b, schedule, &contraction->mask, point) : NULL;
    Value *term = multiply(b, contraction, x, y, mask);
    repeat.carried = repeat.carried ? combine(b, contraction, repeat.carried, term) : term;
  }
  return repeat.carried;
}

static Value *contract_rows(Builder *b, const Contraction *contraction, Value *accumulator) {
  const Schedule *schedule = &contraction->schedule;
  Repeat repeat = {schedule->rows, schedule->unrolled};
  Pieces addends = pieces_of(b, accumulator, schedule->lanes, repeat.unrolled);
  Pieces results = blank_pieces(b, accumulator->type, schedule->lanes, repeat.unrolled);
  while (repeats(b, &repeat)) {
    Value *outcome = contract_row(b, contraction, repeat.index);
    set_piece(b, &results, repeat.index,
              combine(b, contraction, piece_at(b, &addends, repeat.index), outcome));
  }
  return join_pieces(b, &results);
}

// With a scalar result, both factors run along every loop.
static Value *contract_all(Builder *b, const Contraction *contraction, Value *accumulator) {
  Value *terms = multiply(b, contraction, contraction->factors[LHS].vector,
                          contraction->factors[RHS].vector, contraction->mask.vector);
  Value *identity = lower_identity(b, contraction->opcode, contraction->scalar);
  return combine(b, contraction, accumulator,
                 lower_reduction(b, contraction->opcode, contraction->scalar, terms, identity));
}

static void lower_contract(Builder *b, const Op *op) {
  const Type *result = result_type(op), *scalar = type_scalar(result);
  Value *factors[2];
  for (int i = LHS; i <= RHS; i++)
    factors[i] = lower_conversion(b, value_of(b, op->operands.items[i]),
                                  op->operands.items[i]->type, scalar, true);
  Contraction contraction = {schedule_of(b, op), scalar, kind_opcode(b, op, scalar)};
  for (int i = LHS; i <= RHS; i++)
    contraction.factors[i] = arrange(b, &contraction.schedule, factors[i],
                                     op->operands.items[i]->type, indexing_map(op, i));
  const Value *mask = masking_operand(op, "mask");
  if (mask) {
    AffineMap identity = affine_identity(b->context, mask->type->rank);
    contraction.mask = arrange(b, &contraction.schedule, value_of(b, mask), mask->type, &identity);
  }
  Value *accumulator = operand_of(b, op, "acc");
  bind_result(b, op,
              result == scalar ? contract_all(b, &contraction, accumulator)
                               : contract_rows(b, &contraction, accumulator));
}

const OpInfo vector_product_rows[] = {
    OP(vector, fma, "lhs:T, rhs:T, acc:T -> result:T where T:float_vector",
       "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)", .traits = PURE | ELEMENTWISE,
       .code = CORE_FMA, .lower = lower_elementwise_op),
    OP(vector, outerproduct,
       "lhs:row_vector, rhs:any, acc:T?, kind:#kind? -> result:T where T:nd_vector", NULL,
       .traits = PURE, .data = &(const Maskable){result_mask_type}, .parse = parse_outerproduct,
       .print = print_outerproduct, .verify = verify_outerproduct, .lower = lower_outerproduct),
    OP(vector, contract,
       "lhs:nd_vector, rhs:nd_vector, acc:T, indexing_maps:#affine_map_array, "
       "iterator_types:#iterator_types, kind:#kind? -> result:T where T:any",
       NULL, .traits = PURE, .data = &(const Maskable){contract_mask_type}, .parse = parse_contract,
       .print = print_contract, .verify = verify_contract, .lower = lower_contract),
    {0},
};
