// An open function of two i64 arguments and a pointer, for the tests of the builder.
#pragma once

#include "core/builder.h"
#include "dialects/registry.h"

#include <criterion/criterion.h>

static Context context;
static Builder builder, *const b = &builder;
static Value *x, *y, *pointer;

static inline void open_fixture(void) {
  context_init(&context, all_dialects, (Source){"test.mlir", ""});
  const Type *i64 = type_integer(&context, 64);
  open_function(b, &context, "f", TYPES(i64, i64, core_pointer(&context)), (Location){0});
  x = b->block->arguments.items[0];
  y = b->block->arguments.items[1];
  pointer = b->block->arguments.items[2];
}

static inline void close_fixture(void) {
  context_release(&context);
}

typedef struct {
  Opcode opcode;
  int count;
} Tally;

static inline bool tally_op(Op *op, void *tally) {
  ((Tally *)tally)->count += core_opcode(op) == ((Tally *)tally)->opcode;
  return true;
}

static inline int count_of(Op *function, Opcode opcode) {
  Tally tally = {opcode};
  op_walk(function, tally_op, &tally);
  return tally.count;
}
