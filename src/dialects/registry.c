#include "dialects/registry.h"

#include "core/core.h"

#define DIALECT(name) extern const Dialect name##_dialect;
#include "dialects.def"
#undef DIALECT

const Dialect *const all_dialects[] = {
    &core_dialect,
#define DIALECT(name) &name##_dialect,
#include "dialects.def"
    NULL,
};
