// What structured control flow has in common, in this dialect and in affine.
#pragma once

#include "lower/loops.h"
#include "syntax/phrases.h"

extern const OpInfo scf_loop_rows[], scf_parallel_rows[], scf_branch_rows[];

// ---- Results and regions

// The arguments of a region are `index_count` values of `index_type`, then these others.
bool verify_region_arguments(Context *context, const Op *op, int region, int index_count,
                             const Type *index_type, ValueList others);
// A block's terminator passes on values with the types of the results of `op`.
bool verify_yield(Context *context, const Op *op, const Op *terminator);

// ---- Loops

// `(%i, %j)`, which are indices.
ArgumentList parse_induction_variables(Parser *parser);
// ` keyword (%a, %b)`; the keyword may be empty.
void print_value_group(Printer *printer, const char *keyword, ValueList values);

// `keyword(%a = %x) -> (types)`, if that is next: the operands of `field`, the op's results, and
// more `arguments` for its body.
void parse_carried(Parser *parser, OpState *state, const char *keyword, const char *field,
                   ArgumentList *arguments);
void print_carried(Printer *printer, const Op *op, const char *keyword, const char *field);

// For a loop with one induction variable, which carries the operands of `field` to its results.
bool verify_sequential_loop(Context *context, const Op *op, const Type *index_type,
                            const char *field);
void lower_sequential_loop(Builder *b, const Op *op, Interval interval, const char *field);

// ---- Ops that choose between two regions, of which the second may be empty

// From the result types to the attributes.
void parse_branches(Parser *parser, OpState *state);
void print_branches(Printer *printer, const Op *op, const char *elided);
bool verify_branches(Context *context, const Op *op);
// Also for more than two: no region takes arguments, and each yields the op's results.
bool verify_each_branch(Context *context, const Op *op);
void lower_branches(Builder *b, const Op *op, Value *condition);
