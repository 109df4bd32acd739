// Reductions and scans, and the kinds of combining that they share with the products.
//
// Each brings the dimensions that it runs along to the front. What is left is a sequence of equal
// pieces, which are combined in order, a whole piece at a time.
#include "dialects/vector/vector.h"

#include <inttypes.h>

// ---- Kinds

// Each stands for the core op that it is on integers, if it works on those, or else on floats.
static const EnumCase kinds[] = {
    {"add", CORE_ADDI},          {"mul", CORE_MULI},
    {"minui", CORE_MINUI},       {"minsi", CORE_MINSI},
    {"minnumf", CORE_MINNUMF},   {"maxui", CORE_MAXUI},
    {"maxsi", CORE_MAXSI},       {"maxnumf", CORE_MAXNUMF},
    {"and", CORE_ANDI},          {"or", CORE_ORI},
    {"xor", CORE_XORI},          {"minimumf", CORE_MINIMUMF},
    {"maximumf", CORE_MAXIMUMF}, {0},
};

const EnumInfo vector_kinds = {"vector.kind", 32, .cases = kinds};

// CORE_COUNT if the kind does not work on this type.
static Opcode opcode_for(const Op *op, const Type *scalar) {
  Opcode kind = (Opcode)op_integer(op, "kind", CORE_ADDI);
  bool is_for_floats = kind >= CORE_ADDF;
  if (scalar->kind == TYPE_INTEGER || scalar->kind == TYPE_INDEX)
    return is_for_floats ? CORE_COUNT : kind;
  if (scalar->kind != TYPE_FLOAT)
    return CORE_COUNT;
  return is_for_floats       ? kind
         : kind == CORE_ADDI ? CORE_ADDF
         : kind == CORE_MULI ? CORE_MULF
                             : CORE_COUNT;
}

static const char *kind_keyword(const Op *op) {
  return enum_keyword(&vector_kinds, op_integer(op, "kind", CORE_ADDI));
}

bool verify_kind(Context *context, const Op *op, const Type *scalar) {
  return opcode_for(op, scalar) != CORE_COUNT ||
         op_error(context, op, "expected a kind that combines '%s', found '%s'", scalar->spelling,
                  kind_keyword(op));
}

Opcode kind_opcode(Builder *b, const Op *op, const Type *scalar) {
  if (opcode_for(op, scalar) == CORE_COUNT) // upstream's multi_reduction verifies all the same
    lower_unsupported(b, "'%s' has no meaning on '%s'", kind_keyword(op), scalar->spelling);
  return opcode_for(op, scalar);
}

// ---- reduction and multi_reduction

static const Type *source_mask_type(Context *context, const Op *op) {
  return mask_type_for(context, source_type(op));
}

static const Maskable masked_like_source = {source_mask_type};

static Value *enabled_source(Builder *b, const Op *op, Opcode opcode) {
  return neutralise_lanes(b, opcode, source_type(op), value_of(b, op->operands.items[0]),
                          enclosing_mask(b, op));
}

static bool verify_reduction(Context *context, const Op *op) {
  const Type *source = source_type(op);
  if (source->rank > 1)
    return op_error(context, op, "expected a vector of rank 0 or 1, found '%s'", source->spelling);
  return verify_result_type(context, op, source->element) &&
         verify_kind(context, op, source->element);
}

static void lower_vector_reduction(Builder *b, const Op *op) {
  const Type *type = result_type(op);
  Opcode opcode = kind_opcode(b, op, type);
  Value *initial = operand_of(b, op, "acc");
  if (!initial) // a sum starts from +0, as upstream's does
    initial = opcode == CORE_ADDF ? zero_parts(b, type).items[0] : lower_identity(b, opcode, type);
  bind_result(b, op, lower_reduction(b, opcode, type, enabled_source(b, op, opcode), initial));
}

// Upstream lets the list repeat dimensions, and name ones that do not exist.
static bool *reduced_dimensions(Context *context, const Op *op) {
  int rank = source_type(op)->rank;
  bool *reduced = NEW_ARRAY(&context->arena, bool, rank);
  IntegerList listed = op_attribute(op, "reduction_dims")->integers;
  for (int i = 0; i < listed.count; i++)
    if (listed.items[i] >= 0 && listed.items[i] < rank)
      reduced[listed.items[i]] = true;
  return reduced;
}

static Shape kept_shape(Context *context, const Type *source, const bool *reduced) {
  Shape shape = {0};
  for (int d = 0; d < source->rank; d++)
    if (!reduced[d])
      PUSH(&context->arena, &shape, axis_of(source, d));
  return shape;
}

static IntegerList reduced_first(Builder *b, int rank, const bool *reduced) {
  IntegerList order = {0};
  for (int is_kept = 0; is_kept < 2; is_kept++)
    for (int d = 0; d < rank; d++)
      if (reduced[d] != is_kept)
        PUSH(b->arena, &order, d);
  return order;
}

static bool verify_multi_reduction(Context *context, const Op *op) {
  const Type *source = source_type(op);
  Shape kept = kept_shape(context, source, reduced_dimensions(context, op));
  return verify_result_type(context, op, vector_or_scalar_of(context, kept, source->element));
}

static void lower_multi_reduction(Builder *b, const Op *op) {
  const Type *type = source_type(op);
  Opcode opcode = kind_opcode(b, op, type->element);
  Value *source = enabled_source(b, op, opcode);
  IntegerList order = reduced_first(b, type->rank, reduced_dimensions(b->context, op));
  source = transpose_lanes(b, source, sizes_of(type), order);
  bind_result(b, op, lower_reduction(b, opcode, type->element, source, operand_of(b, op, "acc")));
}

// ---- scan

static bool *scanned_dimension(Context *context, const Op *op) {
  bool *scanned = NEW_ARRAY(&context->arena, bool, source_type(op)->rank);
  scanned[op_integer(op, "reduction_dim", 0)] = true;
  return scanned;
}

static bool verify_scan(Context *context, const Op *op) {
  const Type *source = source_type(op);
  int64_t dimension = op_integer(op, "reduction_dim", 0);
  if (dimension < 0 || dimension >= source->rank)
    return op_error(context, op, "expected a dimension of '%s', found %" PRId64, source->spelling,
                    dimension);
  Shape kept = kept_shape(context, source, scanned_dimension(context, op));
  return verify_type(context, op, "the initial value", operand_type(op, "initial_value"),
                     vector_of(context, kept, source->element)) &&
         verify_kind(context, op, source->element);
}

// Undoes `transpose_lanes`.
static Value *transpose_back(Builder *b, Value *vector, IntegerList sizes, IntegerList order) {
  int64_t moved_sizes[MAX_RANK], inverse[MAX_RANK];
  for (int d = 0; d < order.count; d++) {
    moved_sizes[d] = sizes.items[order.items[d]];
    inverse[order.items[d]] = d;
  }
  return transpose_lanes(b, vector, (IntegerList){moved_sizes, order.count},
                         (IntegerList){inverse, order.count});
}

// As upstream: only an exclusive scan starts from the initial value, and the accumulated value is
// the last piece of the result.
static void lower_scan(Builder *b, const Op *op) {
  const Type *type = source_type(op);
  Opcode opcode = kind_opcode(b, op, type->element);
  bool inclusive = op_integer(op, "inclusive", false);
  IntegerList order = reduced_first(b, type->rank, scanned_dimension(b->context, op));
  Value *source = transpose_lanes(b, operand_of(b, op, "source"), sizes_of(type), order);
  Value *initial = operand_of(b, op, "initial_value");
  int64_t lanes = core_lanes(initial->type), count = core_lanes(source->type) / lanes;

  bool unrolled = is_worth_unrolling(count, lanes);
  Pieces inputs = pieces_of(b, source, lanes, unrolled);
  Pieces outputs = blank_pieces(b, source->type, lanes, unrolled);
  Value *zero = build_index(b, 0);
  Repeat repeat = {count - 1, unrolled, inclusive ? piece_at(b, &inputs, zero) : initial};
  set_piece(b, &outputs, zero, repeat.carried);
  while (repeats(b, &repeat)) {
    Value *next = build_binary_with(b, CORE_ADDI, repeat.index, 1);
    Value *input = piece_at(b, &inputs, inclusive ? next : repeat.index);
    repeat.carried = lower_arithmetic(b, opcode, type->element, VALUES(repeat.carried, input));
    set_piece(b, &outputs, next, repeat.carried);
  }
  Value *scanned = transpose_back(b, join_pieces(b, &outputs), sizes_of(type), order);
  bind_all(b, op->results, VALUES(scanned, repeat.carried));
}

const OpInfo vector_reduction_rows[] = {
    OP(vector, reduction,
       "kind:#kind, vector:vector, acc:T?, fastmath:#fastmath? -> dest:T where T:any",
       "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) "
       "`into` type($dest)",
       .traits = PURE, .data = &masked_like_source, .verify = verify_reduction,
       .lower = lower_vector_reduction),
    OP(vector, multi_reduction,
       "kind:#kind, source:nd_vector, acc:T, reduction_dims:#dense_i64 -> dest:T where T:any",
       "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
       .traits = PURE, .data = &masked_like_source, .verify = verify_multi_reduction,
       .lower = lower_multi_reduction),
    OP(vector, scan,
       "kind:#kind, source:T, initial_value:U, reduction_dim:#i64, inclusive:#bool "
       "-> dest:T, accumulated_value:U where T:nd_vector, U:vector",
       "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
       .traits = PURE, .verify = verify_scan, .lower = lower_scan),
    {0},
};
