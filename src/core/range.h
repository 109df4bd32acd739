// Interval arithmetic on integers of up to 64 bits, read as signed.
//
// Every core value has a range from the moment it is built. With a loop's bounds known, that alone
// removes most bounds checks, sign corrections and widenings.
#pragma once

#include "core/core.h"

// All that a pure op with an integer result can give.
Range range_of_result(Opcode opcode, const Type *type, ValueList operands,
                      const Attribute *attribute);

// Whether a sum, difference or product of these operands stays within their type.
bool cannot_wrap(Opcode opcode, const Value *lhs, const Value *rhs);

// Whether a value has a range, and it lies within the bounds.
bool is_within(const Value *value, int64_t min, int64_t max);
bool is_natural(const Value *value); // known not to be negative

typedef enum { UNDECIDED, ALWAYS, NEVER } Verdict;
Verdict range_compare(IntegerPredicate predicate, const Value *lhs, const Value *rhs);
