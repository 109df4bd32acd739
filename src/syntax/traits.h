// The dictionary that describes an op's loops, as linalg.generic and vector.contract write it:
//
//   {indexing_maps = [...], iterator_types = ["parallel", "reduction"]}
//
// Unlike any other dictionary it may be an alias, and its strings stand for cases of `iterators`.
#pragma once

#include "syntax/directive.h"

void parse_traits(Parser *parser, OpState *state, const EnumInfo *iterators);
// Writes those two entries, without the braces.
void print_traits(Printer *printer, const Op *op, const EnumInfo *iterators);

bool is_iterator_array(const Attribute *attribute, const EnumInfo *iterators);
