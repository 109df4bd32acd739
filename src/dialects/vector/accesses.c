// Loads and stores of vectors: plain, masked, gathered and packed; and type_cast.
//
// A lane that is on faults if it is outside the memref's shape. One that is off never does.
#include "dialects/vector/window.h"
#include "ir/schema.h"

static bool is_store(const Op *op) {
  return schema_field(op->schema, "valueToStore") != NULL;
}

static const Type *moved_type(const Op *op) {
  return is_store(op) ? operand_type(op, "valueToStore") : result_type(op);
}

// ---- Verifiers

bool verify_updated_tensor(Context *context, const Op *op) {
  const Type *base = operand_type(op, "base");
  if (op->results.count != (base->kind == TYPE_TENSOR))
    return op_error(context, op, "expected %s result from a write to '%s'",
                    op->results.count ? "no" : "a", base->spelling);
  return !op->results.count || verify_result_type(context, op, base);
}

static bool verify_place(Context *context, const Op *op, const char *indices) {
  return verify_index_count(context, op, op_operand(op, "base"), op_operands(op, indices).count) &&
         verify_alignment(context, op, "alignment");
}

static bool has_unit_stride(Context *context, const Type *memref) {
  Strides layout;
  return layout_strides(context, memref, &layout) &&
         (memref->rank == 0 || layout.strides[memref->rank - 1] == 1);
}

static bool verify_plain(Context *context, const Op *op) {
  const Type *base = operand_type(op, "base"), *vector = moved_type(op);
  if ((vector->scalable || type_element_count(vector) != 1) && !has_unit_stride(context, base))
    return op_error(context, op, "expected a last stride of 1, found '%s'", base->spelling);
  if (base->element->kind == TYPE_VECTOR)
    return verify_type(context, op, "the vector", vector, base->element) &&
           verify_place(context, op, "indices");
  if (vector->rank > base->rank)
    return op_error(context, op, "expected a vector of rank %d or less, found '%s'", base->rank,
                    vector->spelling);
  return verify_same_element(context, op, base, vector) && verify_place(context, op, "indices");
}

static bool verify_same_sizes(Context *context, const Op *op, const char *field) {
  const Type *other = operand_type(op, field), *vector = moved_type(op);
  bool agree = other->rank == vector->rank;
  for (int d = 0; agree && d < vector->rank; d++)
    agree = other->shape[d] == vector->shape[d];
  return agree || op_error(context, op, "expected the %s to have the shape of '%s', found '%s'",
                           field, vector->spelling, other->spelling);
}

static bool verify_masked_lanes(Context *context, const Op *op, const char *indices) {
  return verify_place(context, op, indices) &&
         verify_same_element(context, op, operand_type(op, "base"), moved_type(op)) &&
         verify_same_sizes(context, op, "mask");
}

static bool verify_masked(Context *context, const Op *op) {
  return verify_masked_lanes(context, op, "indices");
}

static bool verify_scattered(Context *context, const Op *op) {
  return verify_masked_lanes(context, op, "offsets") && verify_same_sizes(context, op, "indices") &&
         (!is_store(op) || verify_updated_tensor(context, op));
}

static const Type *gather_mask_type(Context *context, const Op *op) {
  return mask_type_for(context, operand_type(op, "indices"));
}

// ---- Lowerings

// What is stored, or what the lanes that are not loaded get.
static Value *given_vector(Builder *b, const Op *op) {
  if (is_store(op))
    return operand_of(b, op, "valueToStore");
  return schema_field(op->schema, "pass_thru") ? operand_of(b, op, "pass_thru")
                                               : zero_parts(b, result_type(op)).items[0];
}

static void require_rank(Builder *b, const Descriptor *memref, int rank) {
  if (memref->rank < rank)
    lower_unsupported(b, "lanes along %d dimension%s of a memref of rank %d", rank,
                      rank == 1 ? "" : "s", memref->rank);
}

// The vector runs along the memref's last dimensions, unless it is one element.
static void lower_contiguous(Builder *b, const Op *op) {
  Window window = window_at(b, op);
  const Type *vector = moved_type(op);
  bool is_element = window.memref.element == vector || type_element_count(vector) == 1;
  int rank = is_element ? 0 : vector->rank;
  require_rank(b, &window.memref, rank);
  for (int d = 0; d < rank; d++)
    window_extend(b, &window, window.memref.rank - rank + d, vector->shape[d], false);
  if (is_store(op))
    store_window(b, &window, given_vector(b, op));
  else
    bind_result(b, op, load_window(b, &window, given_vector(b, op)));
}

// Each lane lies further along the last dimension: by its entry in `distances`, or without those,
// by the number of lanes before it that are on.
static void move_spread_lanes(Builder *b, const Op *op, const char *origin, Value *distances) {
  Descriptor memref = descriptor_of(b, op_operand(op, "base"));
  require_rank(b, &memref, 1);
  ValueList indices = COPY_LIST(b->arena, parts_of_all(b, op_operands(op, origin)));
  Value **last = &indices.items[indices.count - 1], *start = *last;
  LaneWalk walk = {given_vector(b, op), mask_of(b, op).lanes, is_store(op), !distances};
  while (next_lane(b, &walk)) {
    Value *distance = distances ? build_extract(b, distances, walk.position) : walk.position;
    *last = build_add(b, start, build_resize(b, distance, 64, true));
    move_lane(b, &walk, checked_access(b, &memref, indices));
  }
  if (!is_store(op))
    bind_result(b, op, walk.vector);
}

static void lower_scattered(Builder *b, const Op *op) {
  move_spread_lanes(b, op, "offsets", operand_of(b, op, "indices"));
}

static void lower_packed(Builder *b, const Op *op) {
  move_spread_lanes(b, op, "indices", NULL);
}

// ---- type_cast, which moves dimensions between a memref and its elements

// The memref's shape and its element's, as one.
static const Type *flattened(Context *context, const Type *memref) {
  IntegerList sizes = {(int64_t *)memref->shape, memref->rank};
  PUSH_ALL(&context->arena, &sizes, sizes_of(memref->element));
  return type_memref(context, type_scalar(memref->element), sizes.count, sizes.items, NULL, NULL);
}

static bool verify_type_cast(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  if (!type_has_static_shape(source) || !layout_is_canonical(context, source))
    return op_error(context, op, "expected a static shape and the identity layout, found '%s'",
                    source->spelling);
  if (flattened(context, source) != flattened(context, result))
    return op_error(context, op,
                    "expected '%s' and '%s' to hold the same scalars in the same shape",
                    source->spelling, result->spelling);
  return verify_identity_map(context, op, result) && verify_same_space(context, op, source, result);
}

// The rows of a vector are padded in memory, so the view may be longer than its source.
static void lower_type_cast(Builder *b, const Op *op) {
  const Type *result = result_type(op);
  Descriptor source = source_descriptor(b, op), view = descriptor_at_origin(&source);
  view.element = result->element;
  take_result_shape(b, op, NO_VALUES, &view);
  view.handle = descriptor_fit(b, &view);
  bind_descriptor(b, op_result(op, 0), &view);
}

#define PLAIN "base:memref, indices:index*, nontemporal:#bool?, alignment:#i64?"
#define MASKED(mask) "base:memref, indices:index*, mask:" mask ", alignment:#i64?"
#define SCATTERED                                                                                  \
  "base:memref|ranked_tensor, offsets:index*, indices:offsets, mask:mask, alignment:#i64?"
#define LOADED ", pass_thru:T -> result:T where T:nd_vector"
#define STORED ", valueToStore:nd_vector"

#define AT "$base `[` $indices `]` "
#define AT_OFFSETS "$base `[` $offsets `]` `[` $indices `]` "
#define LOAD(types)                                                                                \
  "`,` $mask `,` $pass_thru attr-dict `:` " types " `,` type($mask) `,` type($pass_thru) `into` "  \
  "type($result)"
#define STORE(types)                                                                               \
  "`,` $mask `,` $valueToStore attr-dict `:` " types " `,` type($mask) `,` type($valueToStore)"

const OpInfo vector_access_rows[] = {
    OP(vector, load, PLAIN " -> result:vector", AT "attr-dict `:` type($base) `,` type($result)",
       .traits = BORROWS, .verify = verify_plain, .lower = lower_contiguous),
    OP(vector, store, "valueToStore:vector, " PLAIN,
       "$valueToStore `,` " AT "attr-dict `:` type($base) `,` type($valueToStore)",
       .traits = BORROWS, .verify = verify_plain, .lower = lower_contiguous),
    OP(vector, maskedload, MASKED("mask") LOADED, AT LOAD("type($base)"), .traits = BORROWS,
       .verify = verify_masked, .lower = lower_contiguous),
    OP(vector, maskedstore, MASKED("mask") STORED, AT STORE("type($base)"), .traits = BORROWS,
       .verify = verify_masked, .lower = lower_contiguous),
    OP(vector, expandload, MASKED("fixed_mask") LOADED, AT LOAD("type($base)"), .traits = BORROWS,
       .verify = verify_masked, .lower = lower_packed),
    OP(vector, compressstore, MASKED("fixed_mask") STORED, AT STORE("type($base)"),
       .traits = BORROWS, .verify = verify_masked, .lower = lower_packed),
    OP(vector, gather, SCATTERED LOADED, AT_OFFSETS LOAD("type($base) `,` type($indices)"),
       .traits = BORROWS, .data = &(const Maskable){gather_mask_type}, .verify = verify_scattered,
       .lower = lower_scattered),
    OP(vector, scatter, SCATTERED STORED " -> result:ranked_tensor?",
       AT_OFFSETS STORE("type($base) `,` type($indices)") " (`->` type($result)^)?",
       .traits = BORROWS, .verify = verify_scattered, .lower = lower_scattered),
    OP(vector, type_cast, "memref:memref -> result:memref",
       "$memref attr-dict `:` type($memref) `to` type($result)", .traits = PURE,
       .verify = verify_type_cast, .lower = lower_type_cast),
    {0},
};
