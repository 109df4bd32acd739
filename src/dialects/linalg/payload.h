// The regions that the custom syntax leaves out. The parser builds them from ops of arith, math and
// complex, so a named op is verified and lowered just as the linalg.generic that it stands for.
#pragma once

#include "dialects/linalg/linalg.h"

// The functions of linalg.elementwise, in upstream's order.
typedef enum {
#define FUNCTION(NAME, ...) FUNCTION_##NAME,
#include "dialects/linalg/functions.def"
} Function;

extern const EnumInfo linalg_functions, linalg_casts;

// The `kind` of a linalg.elementwise; for any other op, its row's `code`.
Function function_of(const Op *op);
int function_arity(Function function);

struct Payload {
  Parser *parser;
  Op *op;
  Block *block;
};

// Gives the op being parsed a region, with an argument for the element of each operand.
Payload open_payload(Parser *parser, OpState *state, TypeList operands);
void close_payload(Payload *payload, ValueList yielded);
// Appends an op that has no regions, and one result of this type unless that is NULL.
Op *append_payload_op(Payload *payload, const OpInfo *row, ValueList operands, const Type *result);

// For a Form's `build`. Here `cast` converts an input to the type of the output, `out`.
Value *yield_input(Payload *payload);       // x
Value *yield_cast(Payload *payload);        // cast(x)
Value *yield_function(Payload *payload);    // function(x, ...)
Value *yield_pooled(Payload *payload);      // function(out, cast(x))
Value *yield_product_sum(Payload *payload); // out + cast(x) * cast(y)
// out + (cast(x) - cast(x_zero)) * (cast(y) - cast(y_zero))
Value *yield_quantized_sum(Payload *payload);
// A pseudo-random number from `min` to `max`, which depends on `seed` and the position.
Value *yield_random(Payload *payload);
