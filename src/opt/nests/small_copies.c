#include "opt/nests/small_copies.h"
#include "opt/rebuild.h"

enum { MAX_BYTES = 1024 };

// The operands of the service; see runtime/services.def.
enum { SOURCE, SOURCE_HANDLE, TARGET, TARGET_HANDLE, ELEMENT_BYTES, RANK, DIMENSIONS };
enum { SIZE, SOURCE_STRIDE, TARGET_STRIDE, WORDS_PER_DIMENSION };

static int rank_of(const Op *copy) {
  return (copy->operands.count - DIMENSIONS) / WORDS_PER_DIMENSION;
}

static Value *dimension_word(const Op *copy, int dimension, int word) {
  return core_operand(copy, DIMENSIONS + WORDS_PER_DIMENSION * dimension + word);
}

// DYNAMIC unless it is a constant.
static int64_t constant_of(const Value *value) {
  int64_t known = DYNAMIC;
  constant_i64(value, &known);
  return known;
}

static int64_t total_bytes(const Op *copy) {
  int64_t bytes = constant_of(core_operand(copy, ELEMENT_BYTES));
  for (int d = 0; d < rank_of(copy); d++)
    bytes = static_multiply(bytes, max_i64(constant_of(dimension_word(copy, d, SIZE)), 0));
  return bytes;
}

bool is_small_copy(const Op *op, const Op *nest) {
  if (!is_service(op) || core_immediate(op) != SERVICE_COPY)
    return false;
  int64_t element = constant_of(core_operand(op, ELEMENT_BYTES));
  return (element == 1 || element == 2 || element == 4 || element == 8) &&
         is_constant(core_operand(op, RANK), rank_of(op)) && total_bytes(op) > 0 &&
         total_bytes(op) <= MAX_BYTES && !value_is_inside(core_operand(op, SOURCE_HANDLE), nest) &&
         !value_is_inside(core_operand(op, TARGET_HANDLE), nest);
}

// Either end is the copy's own, or else `temporary`, in row-major order.
static void build_transfer(Builder *b, const Op *op, Value *temporary, bool from_source,
                           bool to_target) {
  int64_t bytes = constant_of(core_operand(op, ELEMENT_BYTES));
  Access source = {cloned(b, core_operand(op, SOURCE)), cloned(b, core_operand(op, SOURCE_HANDLE))};
  Access target = {cloned(b, core_operand(op, TARGET)), cloned(b, core_operand(op, TARGET_HANDLE))};
  Loop *loops = NEW_ARRAY(b->arena, Loop, rank_of(op));
  Value *position = build_index(b, 0);
  for (int d = 0; d < rank_of(op); d++) {
    int64_t size = constant_of(dimension_word(op, d, SIZE));
    loops[d] = open_count(b, build_index(b, size), false);
    position = build_scaled_add(b, loops[d].index, position, size);
    for (int word = SOURCE_STRIDE; word <= TARGET_STRIDE; word++)
      PUSH_ALL(
          b->arena, word == SOURCE_STRIDE ? &source.subscripts : &target.subscripts,
          VALUES(loops[d].index,
                 build_binary_with(b, CORE_MULI, cloned(b, dimension_word(op, d, word)), bytes)));
  }
  Value *element = build_load(b, type_integer(b->context, 8 * (int)bytes),
                              from_source ? source : slot_access(b, temporary, position, bytes));
  build_store(b, element, to_target ? target : slot_access(b, temporary, position, bytes));
  for (int d = rank_of(op) - 1; d >= 0; d--)
    close_for(b, loops[d], NO_VALUES);
}

// Whether `local` is one that `other` cannot point into.
static bool is_newer_local(const Value *local, const Value *other) {
  return defined_by(local, CORE_LOCAL) && local != other &&
         (defined_by(other, CORE_LOCAL) || !value_is_inside(other, op_parent(local->op)));
}

void expand_small_copy(Builder *b, const Op *op) {
  const Value *from = pointer_root(core_operand(op, SOURCE)),
              *to = pointer_root(core_operand(op, TARGET));
  if (is_newer_local(from, to) || is_newer_local(to, from)) {
    build_transfer(b, op, NULL, true, true);
    return;
  }
  Value *temporary = build_local(b, total_bytes(op));
  build_transfer(b, op, temporary, true, false);
  build_transfer(b, op, temporary, false, true);
}
