// What the files of the cf dialect share, also with other dialects that branch.
#pragma once

#include "lower/lower.h"

extern const OpInfo cf_branch_rows[], cf_switch_rows[];

// `operands` suit the arguments of the op's successor at that position.
bool verify_successor(Context *context, const Op *op, int successor, ValueList operands);

#define BR_FORMAT "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"
#define COND_BR_FORMAT                                                                             \
  "$condition (`weights` `(` $branch_weights^ `)`)? `,` "                                          \
  "$trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` "                       \
  "$falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict"
#define SWITCH_FIELDS                                                                              \
  "defaultOperands:any*, caseOperands:any*, case_values:#any?, case_operand_segments:#dense_i32, " \
  "defaultDestination:successor, caseDestinations:successor*"

// A switch's `code` says where its syntax has the default: `[default: ^a, 1: ^b]` or `^a [1: ^b]`.
enum { DEFAULT_IN_LIST, DEFAULT_BEFORE_LIST };

// These hooks serve any op with the fields of cf.br, cf.cond_br or cf.switch.
bool verify_br(Context *context, const Op *op);
bool verify_cond_br(Context *context, const Op *op);
void lower_br(Builder *b, const Op *op);
void lower_cond_br(Builder *b, const Op *op);
void parse_switch(Parser *parser, OpState *state);
void print_switch(Printer *printer, const Op *op);
bool verify_switch(Context *context, const Op *op);
void lower_switch(Builder *b, const Op *op);
