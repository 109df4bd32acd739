// What the files of the builtin dialect share.
#pragma once

#include "ir/dialect.h"

extern const Dialect builtin_dialect;
extern const OpInfo builtin_cast_rows[];
