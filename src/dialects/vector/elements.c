// Ops that make vectors of scalars and take them apart, and that read or replace a subvector.
//
// A position outside the vector gives poison, which is no fault: the last subvector stands in.
#include "dialects/vector/vector.h"

#include <inttypes.h>

enum {
  POISON_POSITION = -1,
  MAX_BLENDED_LANES = 128, // a longer vector is updated in memory, not by a shuffle of all of it
};

// ---- extract and insert

static IntegerList static_position(const Op *op) {
  return op_attribute(op, "static_position")->integers;
}

// Returns the type of what lies at the op's position in `vector`, or NULL after an error.
static const Type *type_at_position(Context *context, const Op *op, const Type *vector) {
  IntegerList position = static_position(op);
  if (position.count > vector->rank) {
    op_error(context, op, "expected at most %d indices into '%s', found %d", vector->rank,
             vector->spelling, position.count);
    return NULL;
  }
  for (int d = 0; d < position.count; d++) {
    int64_t index = position.items[d];
    if (index != DYNAMIC && (index < POISON_POSITION || index >= vector->shape[d])) {
      op_error(context, op, "index %" PRId64 " is outside dimension %d of '%s'", index, d,
               vector->spelling);
      return NULL;
    }
  }
  if (!verify_mixed_list(context, op, "static_position", "dynamic_position", position.count))
    return NULL;
  return vector_or_scalar_of(context, shape_of(context, vector, position.count), vector->element);
}

// As upstream does, this takes a scalar and a vector of one lane for each other.
static bool verify_extract(Context *context, const Op *op) {
  const Type *source = source_type(op), *found = type_at_position(context, op, source);
  if (!found)
    return false;
  const Type *one_lane = type_vector(context, source->element, 1, &(int64_t){1});
  if (found == one_lane || found == source->element)
    found =
        result_type(op) == one_lane || result_type(op) == source->element ? result_type(op) : found;
  return verify_result_type(context, op, found);
}

static bool verify_insert(Context *context, const Op *op) {
  const Type *found = type_at_position(context, op, result_type(op));
  return found && verify_type(context, op, "the inserted value", source_type(op), found);
}

// Which of the subvectors of `lanes` lanes the op's position names.
static Value *subvector_number(Builder *b, const Op *op, const Type *vector, int64_t lanes) {
  ValueList position = mixed_values(b, op, "static_position", "dynamic_position");
  Value *number = build_index(b, 0);
  for (int d = 0; d < position.count; d++)
    number =
        build_add(b, build_binary_with(b, CORE_MULI, number, vector->shape[d]), position.items[d]);
  return build_binary_with(b, CORE_MINUI, number, type_element_count(vector) / lanes - 1);
}

static void lower_extract(Builder *b, const Op *op) {
  int lanes = core_lanes(part_type(b, result_type(op)));
  Value *number = subvector_number(b, op, source_type(op), max_i64(lanes, 1));
  bool in_place = !lanes || defined_by(number, CORE_CONSTANT);
  Pieces pieces = pieces_of(b, operand_of(b, op, "source"), lanes, in_place);
  bind_lanes(b, op_result(op, 0), piece_at(b, &pieces, number));
}

static Value *insert_subvector(Builder *b, Value *vector, Value *number, Value *piece) {
  int lanes = core_lanes(piece->type), total = core_lanes(vector->type);
  int64_t known;
  if (lanes == 1)
    return build_insert(b, vector, number, build_lane(b, piece, 0));
  if (total > MAX_BLENDED_LANES || !constant_i64(number, &known)) {
    Pieces pieces = pieces_of(b, vector, lanes, false);
    set_piece(b, &pieces, number, piece);
    return join_pieces(b, &pieces);
  }
  IntegerList picks = {0};
  for (int i = 0; i < total; i++)
    PUSH(b->arena, &picks, i / lanes == known ? total + i % lanes : i);
  return pick_lanes(b, vector, piece, picks);
}

static void lower_insert(Builder *b, const Op *op) {
  Value *piece = lanes_of(b, op_operand(op, "valueToStore"));
  Value *number = subvector_number(b, op, result_type(op), core_lanes(piece->type));
  bind_result(b, op, insert_subvector(b, operand_of(b, op, "dest"), number, piece));
}

// ---- All the elements

static bool verify_element_count(Context *context, const Op *op, const Type *vector, int given) {
  return given == type_element_count(vector) ||
         op_error(context, op, "expected one value for each element of '%s', found %d",
                  vector->spelling, given);
}

static bool verify_from_elements(Context *context, const Op *op) {
  return verify_element_count(context, op, result_type(op), op->operands.count);
}

static bool verify_to_elements(Context *context, const Op *op) {
  return verify_element_count(context, op, source_type(op), op->results.count);
}

void parse_element_types(Parser *parser, DirectiveArgument *arguments) {
  const Type *vector = arguments[0].types.items[0];
  if (vector->kind != TYPE_VECTOR || (uint64_t)type_element_count(vector) > MAX_VECTOR_LANES)
    parser_fail(parser, state_op(arguments->state)->location,
                "expected a vector of at most %d elements, found '%s'", MAX_VECTOR_LANES,
                vector->spelling);
  for (int64_t i = 0; i < type_element_count(vector); i++)
    PUSH(parser_scratch(parser), &arguments[1].types, vector->element);
}

static void lower_from_elements(Builder *b, const Op *op) {
  ValueList lanes = {0};
  for (int i = 0; i < op->operands.count; i++)
    PUSH(b->arena, &lanes, build_lane(b, lanes_of(b, op->operands.items[i]), 0));
  bind_result(b, op, build_from_elements(b, lanes));
}

static void lower_to_elements(Builder *b, const Op *op) {
  for (int i = 0; i < op->results.count; i++)
    bind_lanes(b, op_result(op, i), build_lane(b, operand_of(b, op, "source"), i));
}

static void lower_step(Builder *b, const Op *op) {
  bind_result(b, op, lane_numbers(b, b->i64, result_type(op)->shape[0]));
}

// ---- Scalable vectors, which do not run

static bool verify_scalable_part(Context *context, const Op *op, const Type *part,
                                 const Type *whole) {
  int64_t position = op_integer(op, "pos", 0);
  if (position % part->shape[0] != 0)
    return op_error(context, op,
                    "expected a position that is a multiple of %" PRId64 ", found %" PRId64,
                    part->shape[0], position);
  return verify_same_scalar(context, op, part, whole);
}

static bool verify_scalable_insert(Context *context, const Op *op) {
  return verify_scalable_part(context, op, source_type(op), result_type(op));
}

static bool verify_scalable_extract(Context *context, const Op *op) {
  return verify_scalable_part(context, op, result_type(op), source_type(op));
}

#define POSITION "dynamic_position:index*, static_position:#dense_i64"
#define AT_POSITION "`` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict "

const OpInfo vector_element_rows[] = {
    OP(vector, extract, "source:vector, " POSITION " -> result:any",
       "$source " AT_POSITION "`:` type($result) `from` type($source)", .traits = PURE,
       .verify = verify_extract, .lower = lower_extract),
    OP(vector, insert, "valueToStore:any, dest:T, " POSITION " -> result:T where T:vector",
       "$valueToStore `,` $dest " AT_POSITION "`:` type($valueToStore) `into` type($dest)",
       .traits = PURE, .verify = verify_insert, .lower = lower_insert),
    OP(vector, from_elements, "elements:element(dest)* -> dest:fixed_vector",
       "$elements attr-dict `:` type($dest)", .traits = PURE, .verify = verify_from_elements,
       .lower = lower_from_elements),
    OP(vector, to_elements, "source:vector -> elements:element(source)*",
       "$source attr-dict `:` type($source) "
       "custom<ElementTypes>(ref(type($source)), type($elements))",
       .traits = PURE, .verify = verify_to_elements, .lower = lower_to_elements),
    OP(vector, step, "-> result:index_row", "attr-dict `:` type($result)", .traits = PURE,
       .lower = lower_step),
    OP(vector, scalable.insert,
       "valueToStore:row_vector, dest:T, pos:#i64 -> result:T where T:scalable_row",
       "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
       .traits = PURE, .verify = verify_scalable_insert),
    OP(vector, scalable.extract, "source:scalable_row, pos:#i64 -> result:row_vector",
       "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)", .traits = PURE,
       .verify = verify_scalable_extract),
    OP(vector, vscale, "-> res:index", "attr-dict", .traits = PURE),
    {0},
};
