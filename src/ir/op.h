// Ops, regions, blocks and SSA values, as in MLIR.
//
// Values keep no list of their uses. A pass reads one function and builds another, so nothing is
// ever rewritten in place, and IR that is being run can be optimised at the same time.
#pragma once

#include "ir/attribute.h"

typedef struct Block Block;
typedef struct Op Op;
typedef struct OpInfo OpInfo;
typedef struct Region Region;
typedef struct Schema Schema;

// Bounds on an integer, read as signed. The builder works them out for core values.
typedef struct {
  int64_t min, max;
} Range;

typedef struct Value {
  const Type *type;
  Op *op;          // that defines it, or NULL for a block's argument
  Block *block;    // whose argument it is
  int index;       // among the results or the arguments
  uint32_t offset; // of its name in the source
  Range range;
} Value;

typedef LIST(Value *) ValueList;
typedef LIST(Op *) OpList;
typedef LIST(Block *) BlockList;
typedef LIST(Region *) RegionList;
#define VALUES(...) LIST_OF(ValueList, Value *, __VA_ARGS__)
#define NO_VALUES ((ValueList){0})

struct Op {
  const OpInfo *info;
  const Schema *schema;
  Location location;
  ValueList operands, results;
  const int *segments;           // the size of each operand field, if several are variadic
  NamedAttributeList attributes; // inherent and discardable alike
  RegionList regions;
  BlockList successors;
  Block *block;
  Op *previous, *next;
};

struct Block {
  ValueList arguments;
  Op *first, *last;
  Region *region;
  int index;       // in its region
  uint32_t offset; // of its label in the source
  bool open;       // a builder is adding to it, or to a block that it dominates
};

struct Region {
  BlockList blocks;
  Op *op;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): declares `op`.
#define FOR_EACH_OP(op, block) for (Op *op = (block)->first; op; op = op->next)

// ---- Making IR

Op *op_create(Context *context, const OpInfo *info, Location location);
Value *op_add_result(Context *context, Op *op, const Type *type);
Region *op_add_region(Context *context, Op *op);
void op_set_attribute(Context *context, Op *op, const char *name, const Attribute *value);
Block *region_add_block(Context *context, Region *region);
Value *block_add_argument(Context *context, Block *block, const Type *type);
void block_insert(Block *block, Op *before, Op *op); // at the end, if `before` is NULL
void block_remove(Op *op);

// ---- Reading an op by the field names in its row

ValueList op_operands(const Op *op, const char *field);
Value *op_operand(const Op *op, const char *field);            // NULL if it is optional and absent
const Attribute *op_attribute(const Op *op, const char *name); // NULL if absent
int64_t op_integer(const Op *op, const char *name, int64_t otherwise);     // an integer or enum
IntegerList op_integers(Context *context, const Op *op, const char *name); // none if absent

static inline Value *op_result(const Op *op, int index) {
  return op->results.items[index];
}

// The entry block of a region, or NULL if the region is empty.
Block *op_body(const Op *op, int region);
Op *op_parent(const Op *op);                        // NULL for the outermost
bool op_is(const Op *op, const char *name);         // false for NULL
bool op_encloses(const Op *outer, const Op *inner); // an op encloses itself

// Visits `op` and then everything inside it, in order, until `visit` returns false.
// Returns whether the walk went to the end.
bool op_walk(Op *op, bool (*visit)(Op *op, void *state), void *state);

Block *value_block(const Value *value);
bool value_is_inside(const Value *value, const Op *op); // defined in one of the op's regions
Location value_location(const Value *value);
TypeList types_of(Context *context, ValueList values);

// The blocks that the entry reaches, each after all that dominate it (reverse postorder).
BlockList region_order(Arena *arena, const Region *region);

// The same for those that `start` reaches, as if it were the entry.
BlockList blocks_from(Arena *arena, const Block *start);

// All that a value of this type, or each of its lanes, can be. From 64 bits up, that is unbounded.
Range range_of(const Type *type);

// Reports an error at the op and returns false.
bool op_error(Context *context, const Op *op, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
