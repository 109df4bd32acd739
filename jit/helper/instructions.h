// Instructions that libgccjit has no way to ask for. All that is particular to a CPU is behind this
// interface.
//
// A function that returns NULL or false has emitted nothing, because the target has no such
// instruction; its caller then does the work in a way that is right on any CPU. A form is that of a
// scalar or of one machine vector. A mask has all bits of a lane set, or none.
#pragma once

#include "jit/helper/emit.h"

// Tells GCC of the target.
void native_configure(Generator *g);
// Whether GCC's assembly may refer to a symbol that it does not define.
bool native_may_import(Generator *g, const char *assembly);

// An elementwise op on operands of one form. A comparison of vectors gives a mask; conversions of
// vectors are for `native_convert`.
Expr *native_apply(Generator *g, const Op *op, Form form, Expr **operands);

// `left predicate right ? a : b` on integers and pointers, with no branch.
Expr *native_choose(Generator *g, IntegerPredicate predicate, Form compared, Expr *left,
                    Expr *right, Form form, Expr *a, Expr *b);
// The same, where all four are floats of one form.
Expr *native_choose_floats(Generator *g, FloatPredicate predicate, Expr *left, Expr *right,
                           Form form, Expr *a, Expr *b);
// `a > b ? a : b` or `a < b ? a : b` on floats, in each lane.
Expr *native_ordered_extreme(Generator *g, bool greater, Form form, Expr *a, Expr *b);
Expr *native_blend(Generator *g, Form form, Expr *mask, Expr *a, Expr *b);

// Converts as many of the low lanes as both forms have; a signed reading extends the sign.
Expr *native_convert(Generator *g, Expr *vector, Form from, Form to);
bool native_can_convert(Generator *g, Form from, Form to);
// Two vectors of 16 bytes, end to end. Only targets with longer vectors are asked, and all can.
Expr *native_join(Generator *g, Form whole, Expr *low, Expr *high);
// The same vector, of whose origin GCC knows nothing if that can be arranged. Never NULL.
Expr *native_conceal(Generator *g, Expr *vector);
// An integer that is nonzero if any lane of the mask is set.
Expr *native_any(Generator *g, Form form, Expr *mask);

// Lanes that are off touch no memory, and load as zeros. Only for a form that can be masked.
bool native_can_mask(Generator *g, Form form);
Expr *native_load_masked(Generator *g, Form form, Expr *address, Expr *mask);
void native_store_masked(Generator *g, Form form, Expr *address, Expr *mask, Expr *vector);

bool native_stream(Generator *g, Form form, Expr *address, Expr *vector);
void native_fence_streams(Generator *g);
Expr *native_stack_pointer(Generator *g); // as a word

// The runtime's `check_access`, with a site's number, in a way that costs the code around it no
// registers and GCC little time.
Expr *native_check_access(Generator *g, Expr *context, Expr *site, Expr *handle, Expr *address,
                          Expr *bytes, Expr *write);
