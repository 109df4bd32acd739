// The hooks that the rows in core/ops.def name.
#pragma once

#include "core/core.h"
#include "syntax/directive.h"

// core/syntax.c
void core_parse_for(Parser *parser, OpState *state);
void core_print_for(Printer *printer, const Op *op);
void core_parse_subscripts(Parser *parser, DirectiveArgument *arguments);
void core_print_subscripts(Printer *printer, const Op *op, const DirectiveArgument *arguments);

// core/verify.c. Lowered text is input like any other, so these ensure what later stages assume.
bool core_verify(Context *context, const Op *op);
bool core_verify_symbols(Context *context, const Op *op);
bool is_core_type(const Type *type);
