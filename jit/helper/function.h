// The C function that is being generated, and the generators of each family of ops.
#pragma once

#include "jit/helper/value.h"

// The cold blocks that all of a function's faults share, so that each costs GCC one branch.
typedef struct {
  Place *site, *values[MAX_CHECK_VALUES];
  Label *failed_check, *full_stack, *failed_call; // these read `site`, and are made on demand
  Label *placed;                                  // for a fault that has its place already
} FaultPaths;

// The region that is being generated: where its terminators go, and what they assign.
typedef struct Scope {
  VariableList results;
  Label *after;
  Label *again; // where a core.condition that holds goes
  LIST(Slot *) locals;
  Map extents; // of the handles that the current block has used so far
  struct Scope *outer;
} Scope;

struct Function {
  const Op *op; // a core.func or a core.parallel
  Expr *context;
  Expr *results; // their address, unless they are returned
  Place *status, *returned;
  Label *entry, *body;
  Label *exit, *leave; // the first tidies up, and goes on to the second, which returns
  FaultPaths faults;
  Frame frame;
  bool streams;

  Scope *scope;
  Map values;    // to their Held
  Map blocks;    // to their Destination; see control.c
  Map last_uses; // see lifetime.h
};

// ---- function.c

// Generates the whole unit into `g->gcc`. Its i-th public function is named PREFIXi.
void generate_unit(Generator *g, const char *prefix);
// A body is generated between these two. The caller then adds the return.
void begin_function(Generator *g, const Op *op, gcc_jit_function *code, Expr *context);
void end_function(Generator *g);
void generate_call(Generator *g, const Op *op);
void generate_return(Generator *g, const Op *op);
void generate_parallel(Generator *g, const Op *op);

// ---- control.c

// Runs a region from the current block, with its entry's arguments held already.
void generate_region(Generator *g, const Region *region, Scope scope);

// ---- elementwise.c

Held generate_elementwise(Generator *g, const Op *op);

// ---- lanes.c

Held generate_bitcast(Generator *g, const Op *op);
Held generate_from_elements(Generator *g, const Op *op);
Held generate_extract(Generator *g, const Op *op);
Held generate_insert(Generator *g, const Op *op);
Held generate_shuffle(Generator *g, const Op *op);
Held generate_any(Generator *g, const Op *op);

// ---- memory.c

Held generate_load(Generator *g, const Op *op);
void generate_store(Generator *g, const Op *op);
Held generate_compare_exchange(Generator *g, const Op *op);
Held generate_local(Generator *g, const Op *op);
Held generate_allows(Generator *g, const Op *op);
Held generate_fit(Generator *g, const Op *op);
