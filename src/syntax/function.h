// The syntax that function-like ops share, from the name on:
//
//   @name(%a: f32 {attributes}, ...) -> (f32 {attributes}) attributes {...} { body }
#pragma once

#include "syntax/parser.h"
#include "syntax/printer.h"

typedef struct {
  TypeList inputs, results;
  ArgumentList arguments; // empty if they are not named
  bool variadic;
} FunctionHead;

// Reads from the name to the results, and sets `sym_name`, `arg_attrs` and `res_attrs`.
FunctionHead parse_function_head(Parser *parser, OpState *state, bool allow_variadic);
// Reads the attributes and the body; a declaration gets an empty region.
void parse_function_tail(Parser *parser, OpState *state, const FunctionHead *head);

// These read the type from `function_type`. The tail elides what the head shows, and `elided`.
void print_function_head(Printer *printer, const Op *op);
void print_function_tail(Printer *printer, const Op *op, const char *elided);

// The hooks of an op that is just `[private|public|nested]`, a head and a tail.
void parse_function(Parser *parser, OpState *state);
void print_function(Printer *printer, const Op *op);

// Checks the entry block and the attribute arrays against `function_type`.
bool verify_function(Context *context, const Op *op);

// Checks a terminator against the results of the op around it, if that is a function.
bool verify_return(Context *context, const Op *op);
// Adds to an error where a function is declared, and with what type. Returns false.
bool note_declaration(Context *context, const Op *function);
