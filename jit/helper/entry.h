// Functions that C calls directly; see runtime/binding.h.
#pragma once

#include "jit/helper/emit.h"

void generate_c_entry(Generator *g, const Op *op, const char *name);

// If the unit has C entries, gives its loader the way to their Binding.
void generate_binding_access(Generator *g, const char *prefix);
