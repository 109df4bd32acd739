// Pieces of syntax that the hooks of several dialects have in common, each with its printer.
#pragma once

#include "syntax/parser.h"
#include "syntax/printer.h"

// `@name`, the op's `sym_name`. It is printed after a space.
void parse_own_name(Parser *parser, OpState *state);
void print_own_name(Printer *printer, const Op *op);

// `(%a, %b : i32, f32)`, or `()`: more operands for the field. Returns their types.
TypeList parse_typed_operands(Parser *parser, OpState *state, const char *field);
void print_typed_operands(Printer *printer, ValueList operands);

// `-> types`, if that is next.
void parse_optional_results(Parser *parser, OpState *state);
void print_optional_results(Printer *printer, const Op *op);

// The whole of an op whose one result is its attribute `value`, and has that attribute's type.
void parse_constant_op(Parser *parser, OpState *state);
void print_constant_op(Printer *printer, const Op *op);
