// What the files of the vector dialect share.
#pragma once

#include "ir/verify.h"
#include "lower/numbers.h"

extern const OpInfo vector_print_rows[];
extern const EnumInfo vector_punctuations;
