// Copies core ops through a builder, which simplifies them again in their new place. With some
// values bound to constants first, this is specialisation; with a callee's arguments bound,
// inlining.
#pragma once

#include "core/builder.h"

// Says what stands for a value in the copy. An unbound constant is built anew on demand, and any
// other unbound value stands for itself.
void bind_clone(Builder *b, const Value *original, Value *copy);
void bind_clones(Builder *b, ValueList originals, ValueList copies);
Value *cloned(Builder *b, Value *original);
ValueList cloned_list(Builder *b, ValueList originals);
Access cloned_access(Builder *b, const Op *op); // of a load or a store
// Gives the next ops the place of `op`, and the calls that it is being inlined into.
void take_location(Builder *b, const Op *op);

// Lets a pass replace ops. It is asked about each op but terminators, at any depth, and either
// builds a replacement, binds its results and returns true, or returns false to have it copied.
typedef struct Rewriter {
  bool (*rewrite)(struct Rewriter *rewriter, Builder *b, const Op *op);
  // The same for a block of a graph, whose arguments are bound. A replacement ends in a terminator.
  // Either may be NULL.
  bool (*rewrite_block)(struct Rewriter *rewriter, Builder *b, const Block *block);
} Rewriter;

// In all of these the rewriter may be NULL.

// Copies `op` itself, whatever the rewriter would say of it, and binds its results.
void clone_op(Builder *b, const Op *op, Rewriter *rewriter);
// Offers `op` to the rewriter, and copies it if that declines.
void rewrite_op(Builder *b, const Op *op, Rewriter *rewriter);
// Copies a block's ops but its terminator, and returns the copies of that one's operands.
ValueList clone_block(Builder *b, const Block *block, Rewriter *rewriter);
// Runs a function's or a core.region's body in place, entering at `start`, whose arguments have
// been bound, and returns what it returns or yields.
ValueList clone_region(Builder *b, const Block *start, TypeList results, Rewriter *rewriter);
// Returns a copy with the same name and type, in no module.
Op *clone_function(Context *context, const Op *function, Rewriter *rewriter);

// The values that `op` and the ops inside it use but do not define, less constants, in order.
ValueList captured_values(Arena *arena, const Op *op);
