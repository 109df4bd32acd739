// Builds core functions, simplifying as it goes.
//
// Asked for a pure op, the builder folds constants and identities, decides what the operands'
// ranges decide, reuses an equal op that is in scope, and otherwise places the new op outside
// every loop in which it is invariant. So no caller has a special case for static shapes, and no
// pass has to clean up after another: a `build_*` function may well return a value that exists.
//
// Lists that are passed in are copied.
#pragma once

#include "core/core.h"

typedef struct Lowering Lowering;

// Hears what a builder is asked for, before that is folded, shared or moved: so it sees a program
// as it was written. It may build ops itself, and is not told of those.
typedef struct Witness {
  // For `build_computation` and its shorthands, but not for `build_pure`.
  void (*compute)(struct Witness *witness, Builder *b, Opcode opcode, const Type *type);
  // For a load, a store or a compare_exchange.
  void (*access)(struct Witness *witness, Builder *b, Opcode opcode, const Type *type,
                 Access access);
  void (*service)(struct Witness *witness, Builder *b, Service service, ValueList arguments);
} Witness;

#define TELL_WITNESS(b, event, ...)                                                                \
  do {                                                                                             \
    Witness *witness_ = (b)->witness;                                                              \
    (b)->witness = NULL;                                                                           \
    if (witness_ && witness_->event)                                                               \
      witness_->event(witness_, b, __VA_ARGS__);                                                   \
    (b)->witness = witness_;                                                                       \
  } while (0)

struct Builder {
  Context *context;
  Arena *arena; // the context's
  Op *function;
  Block *block; // new ops go at its end

  // These mark each new op.
  Location location;
  const Location *inlined_at; // while a callee's ops are being cloned
  unsigned fast_flags;

  bool unchecked; // checks, and the handles of accesses, are left out
  const Type *i1, *i64, *pointer;

  Op *last_constant;  // constants gather at the start of the function
  Table available;    // pure ops, by what they compute
  Map checked;        // checks, by their condition
  Map bindings;       // from the values and blocks being translated to their translations
  Lowering *lowering; // while dialects are being lowered; see lower/lower.h
  Witness *witness;   // may be NULL
};

// ---- Functions

// Starts a function, with the builder in its entry block.
void open_function(Builder *b, Context *context, const char *name, TypeList inputs,
                   Location location);
// Drops what turned out to be unused, and returns the function, which is in no module yet.
Op *close_function(Builder *b, TypeList results);

// ---- Constants. A vector type gets the value in every lane.

Value *build_bits(Builder *b, const Type *type, Bits bits);
Value *build_integer(Builder *b, const Type *type, int64_t value);
Value *build_float(Builder *b, const Type *type, double value);
Value *build_index(Builder *b, int64_t value); // an i64
Value *build_bool(Builder *b, bool value);
Value *build_zero(Builder *b, const Type *type); // of any core type, a null pointer too
Value *build_lanes(Builder *b, const Type *vector, const Bits *lanes);
// The value that leaves the other operand of a commutative `opcode` as it is.
Value *build_neutral(Builder *b, Opcode opcode, const Type *type);

// ---- Arithmetic

// Any pure op. `attribute` may be NULL.
Value *build_pure(Builder *b, Opcode opcode, const Type *type, ValueList operands,
                  const Attribute *attribute);

// One whose result has the type of its first operand.
Value *build_computation(Builder *b, Opcode opcode, ValueList operands, const Attribute *attribute);
Value *build_unary(Builder *b, Opcode opcode, Value *operand);
Value *build_binary(Builder *b, Opcode opcode, Value *lhs, Value *rhs);
// With a constant right operand of the left one's type.
Value *build_binary_with(Builder *b, Opcode opcode, Value *lhs, int64_t rhs);
Value *build_add(Builder *b, Value *lhs, Value *rhs); // of integers, as are the next five
Value *build_sub(Builder *b, Value *lhs, Value *rhs);
Value *build_mul(Builder *b, Value *lhs, Value *rhs);
Value *build_and(Builder *b, Value *lhs, Value *rhs);
Value *build_or(Builder *b, Value *lhs, Value *rhs);
Value *build_not(Builder *b, Value *operand);
// Signed, for a divisor that is positive: rounding down, rounding up, and a remainder from 0 up.
Value *build_floor_div(Builder *b, Value *lhs, Value *rhs);
Value *build_ceil_div(Builder *b, Value *lhs, Value *rhs);
Value *build_floor_mod(Builder *b, Value *lhs, Value *rhs);

Value *build_fma(Builder *b, Value *x, Value *y, Value *addend);
Value *build_math(Builder *b, MathFunction function, ValueList arguments);
Value *build_compare(Builder *b, IntegerPredicate predicate, Value *lhs, Value *rhs); // or pointers
Value *build_compare_with(Builder *b, IntegerPredicate predicate, Value *lhs, int64_t rhs);
Value *build_compare_floats(Builder *b, FloatPredicate predicate, Value *lhs, Value *rhs);
Value *build_select(Builder *b, Value *condition, Value *chosen, Value *otherwise);

// Converts each lane to the scalar type `element`.
Value *build_convert(Builder *b, Opcode opcode, Value *operand, const Type *element);
// Truncates or extends each lane to `width` bits, whichever it takes.
Value *build_resize(Builder *b, Value *operand, int width, bool is_signed);
Value *build_bitcast(Builder *b, Value *operand, const Type *type);

// ---- Vectors

Value *build_broadcast(Builder *b, Value *lane, int64_t lanes); // the scalar itself for 0 lanes
Value *build_from_elements(Builder *b, ValueList lanes);
Value *build_extract(Builder *b, Value *vector, Value *position);
Value *build_lane(Builder *b, Value *vector, int64_t position);
Value *build_insert(Builder *b, Value *vector, Value *position, Value *lane);
Value *build_shuffle(Builder *b, Value *first, Value *second, IntegerList mask);
Value *build_slice(Builder *b, Value *vector, int64_t start, int64_t lanes);
Value *build_any(Builder *b, Value *mask); // a scalar is its own answer
Value *build_all(Builder *b, Value *mask);
// The scalar that is known to be in every lane, or NULL. A scalar is its own.
Value *uniform_lane(Builder *b, Value *vector);

// ---- Memory

Value *build_ptr_add(Builder *b, Value *base, Value *bytes);
Value *build_access_address(Builder *b, Access access);
Value *build_load(Builder *b, const Type *type, Access access);
void build_store(Builder *b, Value *value, Access access);
// Plain and unchecked, at a constant number of bytes from `base`.
Value *build_load_at(Builder *b, const Type *type, Value *base, int64_t offset);
void build_store_at(Builder *b, Value *value, Value *base, int64_t offset);
Value *build_compare_exchange(Builder *b, Value *address, Value *expected, Value *desired);
Value *build_local(Builder *b, int64_t bytes);
Value *build_allows(Builder *b, Value *handle, bool write);
Value *build_fit(Builder *b, Value *handle, Value *low, Value *high);
Value *build_address(Builder *b, const char *symbol);
Value *build_handle(Builder *b, const char *global);

// ---- Calls and faults

// Appends any op that is not pure, with no attributes or regions yet.
Op *build_op(Builder *b, Opcode opcode, ValueList operands, TypeList results);
// Moves the op that was just appended to where a pure one would be. Its effect must be harmless
// when it comes early or needlessly, and the same however often it is repeated.
void hoist_last_op(Builder *b);

ValueList build_call(Builder *b, const char *callee, ValueList arguments, TypeList results);
enum { NOT_VARIADIC = -1 };
ValueList build_foreign_call(Builder *b, Value *callee, ValueList arguments, TypeList results,
                             int fixed);
ValueList build_service(Builder *b, Service service, ValueList arguments);

// Faults unless `condition` holds, in every lane if it is a vector. Each `{}` in the message stands
// for the next of `values`: at most MAX_CHECK_VALUES integers, shown signed. Asserts and failed
// allocations are kept even by an unchecked builder.
void build_check(Builder *b, Value *condition, FaultKind kind, const char *message,
                 ValueList values);

// ---- Structured control. `open_*` moves the builder into a region and `close_*` back out, giving
// the op's results.

typedef struct {
  Op *op;
  Value *index;
  ValueList carried;
} Loop;

Loop open_for(Builder *b, Value *lower, Value *upper, ValueList initial);
void mark_independent(Builder *b, Loop loop);
ValueList close_for(Builder *b, Loop loop, ValueList yielded);

// Close it with `close_for`.
Loop open_parallel(Builder *b, Value *count);

// Without `open_else`, the values given to `close_if` must be none.
Op *open_if(Builder *b, Value *condition);
void open_else(Builder *b, Op *conditional, ValueList yielded);
ValueList close_if(Builder *b, Op *conditional, ValueList yielded);

// The test comes first, on `carried`. `open_while_body` returns the body's copies of `forwarded`,
// which are also the loop's results.
Loop open_while(Builder *b, ValueList initial);
ValueList open_while_body(Builder *b, Loop loop, Value *condition, ValueList forwarded);
ValueList close_while(Builder *b, Loop loop, ValueList yielded);

// ---- Graphs of blocks, in a function's body or a core.region. Fill each block after all those
// that dominate it, and end it with a terminator.

Op *open_region(Builder *b);
ValueList close_region(Builder *b, Op *region, TypeList results);

Block *add_block(Builder *b, TypeList arguments); // to the region that the builder is in
void enter_block(Builder *b, Block *block);
void build_branch(Builder *b, Block *target, ValueList values);
void build_branch_if(Builder *b, Value *condition, Block *then, Block *otherwise);
// A block without arguments that only passes `values` on to `target`.
Block *add_forwarding_block(Builder *b, Block *target, ValueList values);
// Returns from the function, or yields from the core.region, that the builder is directly in.
void build_exit(Builder *b, ValueList values);
