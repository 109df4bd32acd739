// Constant folding and identities, for the builder.
#pragma once

#include "core/builder.h"

// A pure op that has been asked for, and not yet built.
typedef struct {
  Opcode opcode;
  const Type *type;
  ValueList operands;
  const Attribute *attribute;
} Request;

// Returns a simpler value that equals the op's result, or NULL. A commutative op has any constant
// on its right.
Value *simplify(Builder *b, const Request *request);

// The same, for the ops that move lanes about.
Value *simplify_lanes(Builder *b, const Request *request);
Value *narrow_lanes(Builder *b, const Request *request);
