// What the files of the func dialect share.
#pragma once

#include "lower/lower.h"

extern const OpInfo func_function_rows[], func_value_rows[];
extern const Directive func_directives[];

// The op passes `arguments` and has the results that a function of this type takes and returns.
bool verify_call_types(Context *context, const Op *op, ValueList arguments, const Type *type);

// Calls a definition or a declaration, from parts to parts.
ValueList call_function(Builder *b, const Op *function, ValueList arguments);

// The address by which C calls a function value of this type.
Value *function_value_address(Builder *b, const Type *type, Value *function);
