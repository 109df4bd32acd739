// The ways to combine two numbers that memref.atomic_rmw and affine.parallel's reductions share.
#pragma once

#include "lower/lower.h"

// In upstream's order.
typedef enum {
  RMW_ADDF,
  RMW_ADDI,
  RMW_ANDI,
  RMW_ASSIGN,
  RMW_MAXIMUMF,
  RMW_MAXNUMF,
  RMW_MAXS,
  RMW_MAXU,
  RMW_MINIMUMF,
  RMW_MINNUMF,
  RMW_MINS,
  RMW_MINU,
  RMW_MULF,
  RMW_MULI,
  RMW_ORI,
  RMW_XORI,
} RmwKind;

// Stored as an i64. A row's signature names it as the sort `#atomic_rmw_kind`.
extern const EnumInfo atomic_rmw_kinds;

// Whether the kind works on this scalar type: a float, or an integer of any signedness.
bool rmw_accepts(RmwKind kind, const Type *type);

// The core op that a kind stands for. RMW_ASSIGN has none.
Opcode rmw_opcode(RmwKind kind);

// What replaces `current`. Both are parts of the source type `type`.
Value *rmw_combine(Builder *b, RmwKind kind, const Type *type, Value *current, Value *operand);
