// A kernel as sets of integers, for isl to reason about.
//
// Each argument, loop index and value that is not affine is an isl parameter, so there are no
// spaces to keep in step. To speak of two moments in a run at once, everything but the arguments
// exists on two sides. The solver's work is capped: past the cap each of these gives NULL, which
// isl passes along and every question here answers with "perhaps".
//
// Sets and expressions that are returned are the caller's, as with isl's own functions.
#pragma once

#include "opt/analysis/loops.h"

#include <isl/aff.h>
#include <isl/set.h>

typedef enum { FIRST, SECOND } Side;

isl_pw_aff *model_value(Optimiser *o, Value *integer, Side side);
isl_set *model_condition(Optimiser *o, Value *condition, Side side);
isl_set *model_comparison(IntegerPredicate signed_predicate, isl_pw_aff *lhs, isl_pw_aff *rhs);
// The values of the indices for which an op may run.
isl_set *model_domain(Optimiser *o, const Op *op, Side side);

// The value that a parameter stands for.
Value *model_parameter(isl_set *set, int position, Side *side);
// What a set says of the kernel's arguments alone: exactly with `isl_set_project_out`, and with
// `isl_set_remove_dims` as if the rest were real numbers, which keeps bounds and forgets strides.
typedef isl_set *Projection(isl_set *set, enum isl_dim_type type, unsigned first, unsigned count);
isl_set *model_to_arguments(Optimiser *o, isl_set *set, Projection *project);
// Whether the model of a value or a condition speaks only of arguments and indices.
bool model_is_exact(Optimiser *o, Value *value);
bool may_be_inhabited(isl_set *set);

// An address is its root plus the sum of stride * offset over some dimensions. Those whose stride
// is an argument of the kernel stay apart, and all the others add up in one whose stride is NULL.
typedef struct {
  Value *stride;
  Value *value;
  int64_t scale;
} AddressTerm;

typedef LIST(AddressTerm) AddressTermList;

AddressTermList address_terms(Optimiser *o, const Op *access);
ValueList address_strides(Optimiser *o, OpList accesses); // without NULL; the innermost first
isl_pw_aff *model_offset(Optimiser *o, const Op *access, const Value *stride, Side side);

// Remembers a set under a pair of keys until the function changes.
isl_set **model_memo(Optimiser *o, const void *first, const void *second);

// ---- Back to the core, in terms of the copies of the values that the parameters stand for. Both
// take their argument, and return NULL if isl gave up.

Value *build_membership(Builder *b, isl_set *set);
Value *build_expression(Builder *b, isl_pw_aff *expression);
