// Addresses in a form in which two can be subtracted, without the solver.
#pragma once

#include "opt/analysis/loops.h"

enum { MAX_TERMS = 12 };

// root + constant + sum(factor * value * stride).
typedef struct {
  const Value *value, *stride; // the stride may be NULL
  uint64_t factor;
} Term;

typedef struct {
  const Value *root;
  uint64_t constant;
  Term terms[MAX_TERMS];
  int count; // more than MAX_TERMS if they did not fit
} Address;

Address address_of(const Op *access);

// How many bytes `second` lies after `first`, at one moment; IRREGULAR unless that is a constant.
int64_t address_distance(const Address *first, const Address *second);
int64_t access_distance(const Op *first, const Op *second);
