// When the array of a large vector may be used for another.
//
// An op's result dies after the last op of its own block that uses it, itself or in its regions.
// One that other blocks use lasts as long as its function.
#pragma once

#include "jit/helper/emit.h"

// Studies the ops inside a function's op.
void lifetimes_find(Generator *g, const Op *function);
// Whether `op` itself makes the last use of the value, and so may overwrite it.
bool lifetime_ends_at(Generator *g, const Value *value, const Op *op);
// Gives back the slots of the values that die with this op.
void lifetimes_end(Generator *g, const Op *op);
