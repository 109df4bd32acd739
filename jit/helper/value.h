// How a value of any core type is held in generated code.
#pragma once

#include "jit/helper/frame.h"
#include "jit/helper/vector.h"

// An array is walked in chunks of this many lanes, and is padded to whole ones.
enum { CHUNK_LANES = 16 };

typedef enum {
  HELD_AS_SCALAR,
  HELD_IN_REGISTERS,
  HELD_IN_ARRAY, // a long vector, or one with lanes that no machine has; it lies as in memory
} Holding;

// Nothing that a Held refers to changes while its value is in use.
typedef struct {
  const Type *type;
  Expr *scalar;
  Expr *truth; // the same, if it came from a comparison
  Vector vector;
  Expr *array;
  Slot *slot; // that the array lies in, if this value is to give it back
} Held;

Holding holding_of(const Type *type);
bool is_mask(const Type *type);
int64_t value_bytes(const Type *type); // in memory

Held held_scalar(const Type *type, Expr *scalar);
Held held_truth(Generator *g, Expr *truth);
Held held_vector(const Type *type, Vector vector);
Held held_new_array(Generator *g, const Type *type);
Held held_of_lanes(Generator *g, const Type *type, Expr **lanes);
Held held_broadcast(Generator *g, const Type *type, Expr *scalar);
Held held_constant(Generator *g, const Op *constant);

Expr *truth_of(Generator *g, Held condition);
Expr *held_lane(Generator *g, Held vector, int lane);
Vector held_mask(Generator *g, Held mask, int lane_bytes);

Held held_load(Generator *g, const Type *type, Expr *address);
void held_store(Generator *g, Held value, Expr *address);
// A vector with its `array` set. If that took a copy, the caller gives back its `slot`.
Held held_in_memory(Generator *g, Held vector);
// The value that was written to the array of `held_new_array`, held as its type should be.
Held held_from_memory(Generator *g, Held array);

// ---- The values of the function that is being generated

Held held(Generator *g, const Value *value);
bool is_held(Generator *g, const Value *value);
Expr *scalar_of(Generator *g, const Value *value);
void hold(Generator *g, const Value *value, Held content);

// ---- Variables: block arguments, and the results of ops with regions

typedef struct {
  Held content;
  Place **places; // one for a scalar, or for each part
} Variable;

typedef LIST(Variable) VariableList;

// Makes variables of the values' types, and holds the values in them.
VariableList variables_for(Generator *g, ValueList values);
void variables_hold(Generator *g, VariableList variables, ValueList values);
// Assigns all at once: a value may be the old content of any of the variables.
void variables_assign(Generator *g, VariableList variables, ValueList values);
