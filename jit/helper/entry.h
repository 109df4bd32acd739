// Functions that C calls directly; see runtime/binding.h.
#pragma once

#include "jit/helper/emit.h"

// `public_name` is NULL for a private one.
void declare_c_entry(Generator *g, const Op *op, const char *public_name);
void define_c_entry(Generator *g, const Op *op);
// Returns false, having done nothing, unless the callee is a C entry.
bool generate_entry_call(Generator *g, const Op *call);

// If the unit has C entries, gives its loader the way to their Binding; or, if it stands alone,
// a function that has the runtime fill it in. jit/protocol.h names both.
void generate_binding_access(Generator *g, const char *prefix, bool is_standalone);
