// The named numbers of `--set` and `--sweep`, from which inputs are made.
//
//   variable = NAME "=" (N {"," N} | N ".." N ["*" N | "+" N])
//
// K, M or G after a number multiplies it by 1024 once, twice or three times.
#pragma once

#include "support/list.h"

#include <stdbool.h>

enum { MAX_SWEEP_VALUES = 4096 };

typedef struct {
  const char *name;
  IntegerList values;
} Variable;

typedef LIST(Variable) VariableList;

// Fails for bad syntax, and for a range that has no values or more than MAX_SWEEP_VALUES.
bool variable_parse(Arena *arena, const char *text, Variable *variable);
