// What the files of the cf dialect share, also with other dialects that branch.
#pragma once

#include "lower/lower.h"

extern const OpInfo cf_branch_rows[], cf_switch_rows[];

// `operands` suit the arguments of the op's successor at that position.
bool verify_successor(Context *context, const Op *op, int successor, ValueList operands);

// These hooks serve any op with the fields of cf.br, cf.cond_br or cf.switch.
bool verify_br(Context *context, const Op *op);
bool verify_cond_br(Context *context, const Op *op);
void lower_br(Builder *b, const Op *op);
void lower_cond_br(Builder *b, const Op *op);
bool verify_switch(Context *context, const Op *op);
void lower_switch(Builder *b, const Op *op);
