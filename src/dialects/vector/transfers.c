// transfer_read and transfer_write: a window of a memref, transposed and perhaps broadcast.
//
//   vector.transfer_read %base[indices], %padding[, %mask] {...} : base type, vector type
//   vector.transfer_write %vector, %base[indices][, %mask] {...} : vector type, base type
//
// Result d of the permutation map is the memref's dimension that the vector's dimension d runs
// along, or 0 to broadcast. The mask has the window's shape, not the vector's. If the memref's
// elements are vectors, those are the vector's last dimensions, and the map leaves them out.
#include "dialects/vector/window.h"

#include "ir/spelling.h"

static bool is_read(const Op *op) {
  return op_is(op, "vector.transfer_read");
}

static const Type *transferred_type(const Op *op) {
  return is_read(op) ? result_type(op) : source_type(op);
}

static const AffineMap *permutation_of(const Op *op) {
  return &op_attribute(op, "permutation_map")->map;
}

static int transfer_rank(const Type *base, const Type *vector) {
  return vector->rank - vector_rank(base->element);
}

// The map that is meant when none is written, or NULL if there is none.
static const Attribute *default_map(Context *context, const Type *base, const Type *vector) {
  int rank = transfer_rank(base, vector);
  AffineMap map = affine_identity(context, base->rank);
  if (base->rank == 0 && vector->rank == 1 && rank == 1 && vector->shape[0] == 1)
    PUSH(&context->arena, &map.results, affine_constant(context, 0));
  if (rank < 0 || rank > map.results.count)
    return NULL;
  map.results = SLICE(map.results, map.results.count - rank, rank);
  return attribute_map(context, map);
}

// The vector's dimensions that are not broadcast, in the order of the memref's.
static IntegerList window_order(Context *context, const AffineMap *map) {
  int *taker = NEW_ARRAY(&context->arena, int, map->dimension_count); // from 1
  for (int d = 0; d < map->results.count; d++)
    if (map->results.items[d]->kind == AFFINE_DIMENSION)
      taker[map->results.items[d]->value] = d + 1;
  IntegerList order = {0};
  for (int along = 0; along < map->dimension_count; along++)
    if (taker[along])
      PUSH(&context->arena, &order, taker[along] - 1);
  return order;
}

static const Type *window_mask_type(Context *context, const AffineMap *map, const Type *vector) {
  IntegerList order = window_order(context, map);
  Shape shape = {0};
  for (int i = 0; i < order.count; i++)
    PUSH(&context->arena, &shape, axis_of(vector, (int)order.items[i]));
  if (shape.count == 0)
    PUSH(&context->arena, &shape, (Axis){1});
  return vector_of(context, shape, type_integer(context, 1));
}

static const Type *transfer_mask_type(Context *context, const Op *op) {
  return window_mask_type(context, permutation_of(op), transferred_type(op));
}

// ---- Syntax

static const Attribute *none_in_bounds(Context *context, int count) {
  AttributeList flags = {0};
  for (int d = 0; d < count; d++)
    PUSH(&context->arena, &flags, attribute_scalar(context, type_integer(context, 1), false));
  return attribute_array(context, flags);
}

// Fills in the attributes that were left out, and returns the map.
static const AffineMap *complete_attributes(Parser *parser, Op *op, const Type *base,
                                            const Type *vector) {
  Context *context = parser_context(parser);
  const Attribute *map = op_attribute(op, "permutation_map");
  if (!map)
    map = default_map(context, base, vector);
  if (!map || map->kind != ATTRIBUTE_AFFINE_MAP)
    parser_fail(parser, op->location, "expected a 'permutation_map' from '%s' to '%s'",
                base->spelling, vector->spelling);
  op_set_attribute(context, op, "permutation_map", map);
  if (!op_attribute(op, "in_bounds"))
    op_set_attribute(context, op, "in_bounds", none_in_bounds(context, map->map.results.count));
  return &map->map;
}

static void parse_transfer(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  Op *op = state_op(state);
  bool reads = is_read(op);
  Use value = {0}; // the padding, or what is written
  if (!reads) {
    value = parse_use(parser);
    expect_token(parser, ",");
  }
  Use source = parse_use(parser);
  add_operands_of_type(state, "indices", parse_uses_between(parser, "[", "]"), type_index(context));
  if (reads) {
    expect_token(parser, ",");
    value = parse_use(parser);
  }
  bool is_masked = accept_token(parser, ",");
  Use mask = is_masked ? parse_use(parser) : (Use){0};
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");

  Location location = parser_location(parser);
  TypeList types = parse_types(parser);
  const Type *base = types.items[reads ? 0 : types.count - 1];
  const Type *vector = types.items[reads ? types.count - 1 : 0];
  if (types.count != 2 || vector->kind != TYPE_VECTOR ||
      (base->kind != TYPE_MEMREF && base->kind != TYPE_TENSOR) || base->rank == UNRANKED)
    parser_fail(parser, location,
                reads ? "expected a ranked memref or tensor, then a vector; found %s"
                      : "expected a vector, then a ranked memref or tensor; found %s",
                type_list_spelling(context, types));

  const AffineMap *map = complete_attributes(parser, op, base, vector);
  add_operand(state, "base", source, base);
  add_operand(state, reads ? "padding" : "valueToStore", value, reads ? base->element : vector);
  if (is_masked && map->results.count > vector->rank)
    parser_fail(parser, op->location,
                "expected at most %d results in the 'permutation_map', found %d", vector->rank,
                map->results.count);
  if (is_masked)
    add_operand(state, "mask", mask, window_mask_type(context, map, vector));
  if (reads || base->kind == TYPE_TENSOR)
    add_results(state, TYPES(reads ? vector : base));
}

static void print_operand_after_comma(Printer *printer, const Value *value) {
  if (!value)
    return;
  print(printer, ", ");
  print_value(printer, value);
}

static void print_transfer(Printer *printer, const Op *op) {
  Context *context = printer_context(printer);
  const Type *base = operand_type(op, "base"), *vector = transferred_type(op);
  print(printer, " ");
  print_values(printer, SLICE(op->operands, 0, is_read(op) ? 1 : 2));
  print(printer, "[");
  print_values(printer, op_operands(op, "indices"));
  print(printer, "]");
  print_operand_after_comma(printer, is_read(op) ? op_operand(op, "padding") : NULL);
  print_operand_after_comma(printer, op_operand(op, "mask"));

  const Attribute *in_bounds = op_attribute(op, "in_bounds");
  bool is_default_map = op_attribute(op, "permutation_map") == default_map(context, base, vector);
  bool is_default_bounds = in_bounds == none_in_bounds(context, in_bounds->items.count);
  print_attribute_dictionary(printer, op,
                             arena_format(printer_scratch(printer), "%s %s",
                                          is_default_map ? "permutation_map" : "",
                                          is_default_bounds ? "in_bounds" : ""));
  print(printer, " : ");
  print_types(printer, is_read(op) ? TYPES(base, vector) : TYPES(vector, base));
}

// ---- Verifier

static bool verify_permutation(Context *context, const Op *op, const Type *base, int rank) {
  const AffineMap *map = permutation_of(op);
  if (map->dimension_count != base->rank || map->symbol_count || map->results.count != rank)
    return op_error(context, op,
                    "expected a 'permutation_map' from %d dimensions to %d, with no symbols; "
                    "found %s",
                    base->rank, rank,
                    attribute_spelling(context, op_attribute(op, "permutation_map")));
  bool *seen = NEW_ARRAY(&context->arena, bool, base->rank);
  for (int d = 0; d < rank; d++) {
    const AffineExpr *result = map->results.items[d];
    if (is_read(op) && result == affine_constant(context, 0))
      continue;
    if (result->kind != AFFINE_DIMENSION || seen[result->value])
      return op_error(context, op,
                      "expected result %d of the 'permutation_map' to be %sa dimension that no "
                      "other result is",
                      d, is_read(op) ? "0, or " : "");
    seen[result->value] = true;
  }
  int flags = op_attribute(op, "in_bounds")->items.count;
  return flags == rank ||
         op_error(context, op, "expected %d flags in 'in_bounds', found %d", rank, flags);
}

static bool verify_transfer(Context *context, const Op *op) {
  const Type *base = operand_type(op, "base"), *vector = transferred_type(op);
  const Value *mask = op_operand(op, "mask");
  int64_t element_bits = row_bits(base->element);
  if (transfer_rank(base, vector) < 0 || element_bits <= 0 || row_bits(vector) % element_bits != 0)
    return op_error(context, op, "expected '%s' to be made of whole elements of '%s'",
                    vector->spelling, base->spelling);
  if (mask && base->element->kind == TYPE_VECTOR)
    return op_error(context, op, "expected no mask, since the elements of '%s' are vectors",
                    base->spelling);
  return verify_index_count(context, op, op_operand(op, "base"),
                            op_operands(op, "indices").count) &&
         verify_permutation(context, op, base, transfer_rank(base, vector)) &&
         (!mask ||
          verify_type(context, op, "the mask", mask->type, transfer_mask_type(context, op))) &&
         (is_read(op) || verify_updated_tensor(context, op));
}

// ---- Lowering

// Also gives, for each of the vector's dimensions, its stride in the lanes of the window.
static Window transfer_window(Builder *b, const Op *op, int64_t strides[MAX_RANK]) {
  const Type *element = operand_type(op, "base")->element, *vector = transferred_type(op);
  const AffineMap *map = permutation_of(op);
  Window window = window_at(b, op);
  Shape cell = shape_of(b->context, vector, map->results.count);
  if (element != (element->kind == TYPE_VECTOR ? vector_of(b->context, cell, vector->element)
                                               : vector->element))
    lower_unsupported(b, "a transfer of '%s' as '%s'; use vector.bitcast", element->spelling,
                      vector->spelling);

  IntegerList order = window_order(b->context, map);
  AttributeList in_bounds = op_attribute(op, "in_bounds")->items;
  for (int i = 0; i < order.count; i++) {
    int64_t d = order.items[i];
    window_extend(b, &window, (int)map->results.items[d]->value, vector->shape[d],
                  !attribute_integer(in_bounds.items[d]));
  }
  for (int d = map->results.count; d < vector->rank; d++)
    PUSH(b->arena, &order, d);
  int64_t stride = 1;
  for (int i = order.count - 1; i >= 0; i--) {
    strides[order.items[i]] = stride;
    stride *= vector->shape[order.items[i]];
  }
  return window;
}

static void lower_transfer_read(Builder *b, const Op *op) {
  int64_t strides[MAX_RANK] = {0};
  Window window = transfer_window(b, op, strides);
  IntegerList sizes = sizes_of(result_type(op));
  int64_t cells = 1;
  for (int d = 0; d < window.sizes.count; d++)
    cells *= window.sizes.items[d];

  Value *cell = lanes_of(b, op_operand(op, "padding"));
  int64_t tiling[] = {cells, core_lanes(cell->type)};
  Value *padding = view_lanes(b, cell, 0, (IntegerList){tiling, 2}, (int64_t[]){0, 1});
  Value *result = view_lanes(b, load_window(b, &window, padding), 0, sizes, strides);

  const Value *passthru = masking_operand(op, "passthru");
  if (passthru) {
    for (int d = 0; d < sizes.count; d++) // the mask has one lane for each cell
      strides[d] /= core_lanes(cell->type);
    Value *mask = view_lanes(b, enclosing_mask(b, op), 0, sizes, strides);
    result = build_select(b, mask, result, value_of(b, passthru));
  }
  bind_result(b, op, result);
}

static void lower_transfer_write(Builder *b, const Op *op) {
  int64_t strides[MAX_RANK] = {0};
  Value *vector = operand_of(b, op, "valueToStore");
  Window window = transfer_window(b, op, strides);
  IntegerList places = strided_lanes(b, 0, sizes_of(source_type(op)), strides);
  IntegerList picks = COPY_LIST(b->arena, places);
  for (int i = 0; i < places.count; i++)
    picks.items[places.items[i]] = i;
  store_window(b, &window, build_shuffle(b, vector, vector, picks));
}

#define PLACE "base:memref|ranked_tensor, indices:index*, permutation_map:#affine_map"
#define GUARDS "mask:mask?, in_bounds:#bool_array"
#define HOOKS                                                                                      \
  .traits = BORROWS, .parse = parse_transfer, .print = print_transfer, .verify = verify_transfer

const OpInfo vector_transfer_rows[] = {
    OP(vector, transfer_read, PLACE ", padding:element(base), " GUARDS " -> vector:vector", NULL,
       HOOKS, .data = &(const Maskable){transfer_mask_type, .takes_passthru = true},
       .lower = lower_transfer_read),
    OP(vector, transfer_write,
       "valueToStore:vector, " PLACE ", " GUARDS " -> result:ranked_tensor?", NULL, HOOKS,
       .data = &(const Maskable){transfer_mask_type}, .lower = lower_transfer_write),
    {0},
};
