// Symbols: ops that are found by their `sym_name`, such as functions and globals.
#pragma once

#include "ir/op.h"

const char *symbol_name(const Op *op); // interned; NULL if it has none

// The first op of that name directly inside `table`, an op with the SYMBOL_TABLE trait; or NULL.
Op *symbol_find(Context *context, const Op *table, const char *name);

// Follows `@a` or `@a::@b` from the nearest symbol table around `from`. NULL if it leads nowhere.
Op *symbol_resolve(Context *context, const Op *from, const Attribute *reference);

// Appends a named op to the table's body.
void symbol_add(Context *context, Op *table, Op *op);

const Type *function_type(const Op *function); // of any op with a `function_type`
bool function_is_public(const Op *function);   // of any op with a `sym_visibility`
