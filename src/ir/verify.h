// Checks that IR is well formed: signatures, traits, terminators, dominance, symbols, and each
// op's own rules.
#pragma once

#include "ir/schema.h"

// Reports the first error, with its notes, and returns false.
bool verify_module(Context *context, const Op *module);

// The part of that which compares one op with its row's signature.
bool verify_signature(Context *context, const Op *op);
// Reports that the field's derivation makes no type of `from`, and returns false.
bool reject_derivation(Context *context, const Op *op, const Field *field, const Type *from);
