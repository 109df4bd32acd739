// The constraints, derivations and attribute sorts that any dialect's rows may name.
#pragma once

#include "ir/dialect.h"

// Each ends with {0}.
extern const TypeConstraint common_constraints[];
extern const TypeDerivation common_derivations[];
extern const AttributeSort common_sorts[];
extern const AttributeSort *const unit_sort;

// Whether `attribute` is of the sort.
bool sort_accepts(const AttributeSort *sort, const Attribute *attribute);
// Whether a value names one of the cases, or for flags, any set of them.
bool enum_allows(const EnumInfo *enumeration, int64_t value);
