// Every dialect that memrun knows. Each folder here defines a `NAME_dialect`, and the build lists
// the folders, so adding a dialect changes no other file.
#pragma once

#include "ir/dialect.h"

extern const Dialect *const all_dialects[]; // ends with NULL
