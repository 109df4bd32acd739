// Intrinsics on whole vectors: reductions, rearrangements, and matrices, which are vectors that
// hold one column after another.
#include "dialects/llvm/llvm.h"

#include "lower/numbers.h"

static int64_t lane_count(const Value *vector) {
  return vector->type->shape[0];
}

// The lanes of `vector` at offset + i * outer + j * inner, for `rows` of i and `columns` of j.
static Value *pick_grid(Builder *b, Value *vector, int64_t offset, int64_t rows, int64_t columns,
                        int64_t outer, int64_t inner) {
  IntegerList shape = LIST_OF(IntegerList, int64_t, rows, columns);
  return pick_lanes(b, vector, vector, strided_lanes(b, offset, shape, (int64_t[]){outer, inner}));
}

// ---- Reductions and sequences

// The row's `code` is the Opcode. A first operand that is a scalar starts the reduction.
static void lower_reduce(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Value *initial = op->operands.count == 2 ? operand_of(b, op, "start_value")
                                           : lower_identity(b, op->info->code, type);
  bind_result(b, op, lower_reduction(b, op->info->code, type, operand_of(b, op, "in"), initial));
}

static void lower_stepvector(Builder *b, const Op *op) {
  const Type *vector = part_type(b, op_result(op, 0)->type);
  bind_result(b, op, lane_numbers(b, vector->element, core_lanes(vector)));
}

Value *lanes_below(Builder *b, Value *count, int64_t lanes) {
  int width = (int)max_i64(count->type->width, 32);
  count = build_resize(b, count, width, false);
  return build_compare(b, ULT, lane_numbers(b, count->type, lanes),
                       build_broadcast(b, count, lanes));
}

// Lane i is on if base + i < n, in a sum that does not wrap.
static void lower_active_lane_mask(Builder *b, const Op *op) {
  Value *end = operand_of(b, op, "n");
  Value *count = build_sub(b, end, build_binary(b, CORE_MINUI, end, operand_of(b, op, "base")));
  bind_result(b, op, lanes_below(b, count, lane_count(op_result(op, 0))));
}

// ---- Rearrangements

static bool verify_slice(Context *context, const Op *op) {
  bool inserts = op->operands.count == 2;
  const Value *whole = op->operands.items[0],
              *slice = inserts ? op->operands.items[1] : op_result(op, 0);
  int64_t start = op_integer(op, "pos", 0);
  if (slice->type->scalable && !whole->type->scalable)
    return op_error(context, op, "the scalable '%s' cannot be part of '%s'", slice->type->spelling,
                    whole->type->spelling);
  if (!whole->type->scalable && (start < 0 || start > lane_count(whole) - lane_count(slice)))
    return op_error(context, op, "'%s' has no '%s' from lane %lld on", whole->type->spelling,
                    slice->type->spelling, (long long)start);
  return verify_same_element(context, op, whole->type, slice->type);
}

static void lower_extract(Builder *b, const Op *op) {
  bind_result(b, op,
              build_slice(b, operand_of(b, op, "srcvec"), op_integer(op, "pos", 0),
                          lane_count(op_result(op, 0))));
}

static void lower_insert(Builder *b, const Op *op) {
  Value *whole = operand_of(b, op, "dstvec"), *slice = operand_of(b, op, "srcvec");
  int64_t start = op_integer(op, "pos", 0);
  IntegerList picks = {0};
  for (int64_t i = 0; i < lane_count(whole); i++)
    PUSH(b->arena, &picks,
         i >= start && i - start < lane_count(slice) ? lane_count(whole) + i - start : i);
  bind_result(b, op, pick_lanes(b, whole, slice, picks));
}

static bool verify_halves(Context *context, const Op *op, const Type *whole, const Type *half) {
  if (half->kind != TYPE_VECTOR || half->rank != 1 || whole->scalable != half->scalable ||
      whole->shape[0] - half->shape[0] != half->shape[0])
    return op_error(context, op, "expected '%s' to have half the lanes of '%s'", half->spelling,
                    whole->spelling);
  return verify_same_element(context, op, whole, half);
}

static bool verify_interleave(Context *context, const Op *op) {
  return verify_halves(context, op, op_result(op, 0)->type, op_operand(op, "vec1")->type);
}

static void lower_interleave(Builder *b, const Op *op) {
  Value *even = operand_of(b, op, "vec1");
  IntegerList shape = LIST_OF(IntegerList, int64_t, lane_count(even), 2);
  IntegerList picks = strided_lanes(b, 0, shape, (int64_t[]){1, lane_count(even)});
  bind_result(b, op, pick_lanes(b, even, operand_of(b, op, "vec2"), picks));
}

static bool verify_deinterleave(Context *context, const Op *op) {
  const Type *pair = op_result(op, 0)->type;
  if (pair->members.count != 2 || pair->members.items[0] != pair->members.items[1])
    return op_error(context, op, "expected a struct of two like vectors, found '%s'",
                    pair->spelling);
  return verify_halves(context, op, op_operand(op, "vec")->type, pair->members.items[0]);
}

static void lower_deinterleave(Builder *b, const Op *op) {
  Value *vector = operand_of(b, op, "vec");
  Value *even = pick_grid(b, vector, 0, lane_count(vector) / 2, 1, 2, 0);
  bind_parts(b, op_result(op, 0),
             VALUES(even, pick_grid(b, vector, 1, lane_count(vector) / 2, 1, 2, 0)));
}

// ---- Matrices

// `rows` and `columns` name attributes.
static bool verify_shape(Context *context, const Op *op, const Value *matrix, const char *rows,
                         const char *columns) {
  long long height = op_integer(op, rows, 0), width = op_integer(op, columns, 0);
  return (height > 0 && height * width == lane_count(matrix)) ||
         op_error(context, op, "'%s' is no matrix of %lld rows and %lld columns",
                  matrix->type->spelling, height, width);
}

static const Value *matrix_of(const Op *op) {
  return op->results.count ? op_result(op, 0) : op_operand(op, "matrix");
}

static bool verify_matrix(Context *context, const Op *op) {
  return verify_shape(context, op, matrix_of(op), "rows", "columns");
}

static void lower_transpose(Builder *b, const Op *op) {
  int64_t rows = op_integer(op, "rows", 0), columns = op_integer(op, "columns", 0);
  bind_result(b, op, pick_grid(b, operand_of(b, op, "matrix"), 0, rows, columns, 1, rows));
}

static bool verify_multiply(Context *context, const Op *op) {
  const Value *lhs = op_operand(op, "lhs"), *rhs = op_operand(op, "rhs"),
              *result = op_result(op, 0);
  return verify_shape(context, op, lhs, "lhs_rows", "lhs_columns") &&
         verify_shape(context, op, rhs, "lhs_columns", "rhs_columns") &&
         verify_shape(context, op, result, "lhs_rows", "rhs_columns") &&
         verify_same_element(context, op, lhs->type, result->type) &&
         verify_same_element(context, op, rhs->type, result->type);
}

// The sum, in order, of the outer products of each column of `lhs` and that row of `rhs`.
static void lower_multiply(Builder *b, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  int64_t rows = op_integer(op, "lhs_rows", 0), depth = op_integer(op, "lhs_columns", 0);
  int64_t columns = op_integer(op, "rhs_columns", 0);
  Opcode add = type->element->kind == TYPE_FLOAT ? CORE_ADDF : CORE_ADDI;

  Repeat repeat = {depth, is_worth_unrolling(depth, rows * columns), lower_identity(b, add, type)};
  Value *by_rows = pick_grid(b, operand_of(b, op, "rhs"), 0, depth, columns, 1, depth);
  Pieces lhs = pieces_of(b, operand_of(b, op, "lhs"), rows, repeat.unrolled);
  Pieces rhs = pieces_of(b, by_rows, columns, repeat.unrolled);
  while (repeats(b, &repeat)) {
    Value *column = pick_grid(b, piece_at(b, &lhs, repeat.index), 0, columns, rows, 0, 1);
    Value *row = pick_grid(b, piece_at(b, &rhs, repeat.index), 0, columns, rows, 1, 0);
    Value *product = lower_arithmetic(b, product_opcode(type), type, VALUES(column, row));
    repeat.carried = lower_arithmetic(b, add, type, VALUES(repeat.carried, product));
  }
  bind_result(b, op, repeat.carried);
}

// In memory, columns start `stride` elements apart.
static void lower_matrix_access(Builder *b, const Op *op) {
  const Type *type = matrix_of(op)->type;
  int64_t lanes = core_lanes(part_type(b, type));
  IntegerList shape =
      LIST_OF(IntegerList, int64_t, op_integer(op, "columns", 0), op_integer(op, "rows", 0));
  Value *column = constant_lanes(b, b->i64, strided_lanes(b, 0, shape, (int64_t[]){1, 0}));
  Value *row = constant_lanes(b, b->i64, strided_lanes(b, 0, shape, (int64_t[]){0, 1}));
  Value *stride =
      build_broadcast(b, build_resize(b, operand_of(b, op, "stride"), 64, false), lanes);
  Value *elements = build_add(b, build_mul(b, column, stride), row);
  Value *bytes = build_binary_with(b, CORE_MULI, elements, size_in_memory(b, type->element));
  Value *addresses = lane_addresses(b, operand_of(b, op, "data"), bytes);
  llvm_move_lanes(b, op, (LaneWalk){op->results.count ? NULL : operand_of(b, op, "matrix")},
                  addresses);
}

#define REDUCE(name, opcode, syntax)                                                               \
  OP(llvm, intr.vector.reduce.name, syntax, .traits = PURE, .code = (opcode), .lower = lower_reduce)
#define OF_INTEGERS "in:integer_lanes -> res:element(in)", NULL
#define OF_FLOATS "in:float_lanes, " FASTMATH " -> res:element(in)", CALL_FORMAT
#define FROM_START "start_value:element(in), in:float_lanes, " FASTMATH " -> res:element(in)", NULL
#define SHAPE "rows:#i32, columns:#i32"
#define IN_MEMORY "data:pointer, stride:integer, isVolatile:#bool, " SHAPE
#define STRIDE "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` "

const OpInfo llvm_vector_rows[] = {
    REDUCE(add, CORE_ADDI, OF_INTEGERS),
    REDUCE(mul, CORE_MULI, OF_INTEGERS),
    REDUCE(and, CORE_ANDI, OF_INTEGERS),
    REDUCE(or, CORE_ORI, OF_INTEGERS),
    REDUCE(xor, CORE_XORI, OF_INTEGERS),
    REDUCE(smax, CORE_MAXSI, OF_INTEGERS),
    REDUCE(smin, CORE_MINSI, OF_INTEGERS),
    REDUCE(umax, CORE_MAXUI, OF_INTEGERS),
    REDUCE(umin, CORE_MINUI, OF_INTEGERS),
    REDUCE(fadd, CORE_ADDF, FROM_START),
    REDUCE(fmul, CORE_MULF, FROM_START),
    REDUCE(fmax, CORE_MAXNUMF, OF_FLOATS),
    REDUCE(fmin, CORE_MINNUMF, OF_FLOATS),
    REDUCE(fmaximum, CORE_MAXIMUMF, OF_FLOATS),
    REDUCE(fminimum, CORE_MINIMUMF, OF_FLOATS),

    OP(llvm, intr.stepvector, "-> res:integer_lanes", "attr-dict `:` type($res)", .traits = PURE,
       .lower = lower_stepvector),
    OP(llvm, intr.get.active.lane.mask, "base:T, n:T -> res:boolean_lanes where T:integer",
       "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)", .traits = PURE,
       .lower = lower_active_lane_mask),
    OP(llvm, intr.vector.extract, "srcvec:lanes, pos:#i64 -> res:lanes",
       "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)", .traits = PURE,
       .verify = verify_slice, .lower = lower_extract),
    OP(llvm, intr.vector.insert, "dstvec:T, srcvec:lanes, pos:#i64 -> res:T where T:lanes",
       "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
       .traits = PURE, .verify = verify_slice, .lower = lower_insert),
    OP(llvm, intr.vector.interleave2, "vec1:T, vec2:T -> res:lanes where T:lanes", .traits = PURE,
       .verify = verify_interleave, .lower = lower_interleave),
    OP(llvm, intr.vector.deinterleave2, "vec:lanes -> res:aggregate", .traits = PURE,
       .verify = verify_deinterleave, .lower = lower_deinterleave),

    OP(llvm, intr.matrix.transpose, "matrix:T, " SHAPE " -> res:T where T:lanes",
       "$matrix attr-dict `:` type($matrix) `into` type($res)", .traits = PURE,
       .verify = verify_matrix, .lower = lower_transpose),
    OP(llvm, intr.matrix.multiply,
       "lhs:lanes, rhs:lanes, lhs_rows:#i32, lhs_columns:#i32, rhs_columns:#i32 "
       "-> res:integer_lanes|float_lanes",
       "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)", .traits = PURE,
       .verify = verify_multiply, .lower = lower_multiply),
    OP(llvm, intr.matrix.column.major.load, IN_MEMORY " -> res:lanes",
       STRIDE "type($res) `from` type($data) `stride` type($stride)", .verify = verify_matrix,
       .lower = lower_matrix_access),
    OP(llvm, intr.matrix.column.major.store, "matrix:lanes, " IN_MEMORY,
       "$matrix `,` " STRIDE "type($matrix) `to` type($data) `stride` type($stride)",
       .verify = verify_matrix, .lower = lower_matrix_access),
    {0},
};
