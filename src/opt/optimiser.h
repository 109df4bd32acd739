// What the passes share: the function under way, the means to rewrite it, and the passes
// themselves.
//
// A pass reads `function` and, if it finds something to do, has a copy built with that part
// replaced. Whatever it leaves unused is pruned, so passes build freely and never clean up.
#pragma once

#include "core/clone.h"
#include "opt/optimise.h"

typedef struct Model Model;

typedef struct {
  Context *context;
  Arena *arena; // the context's
  const OptimiseOptions *options;
  const Op *unit; // as it arrived, for the bodies of callees
  Op *function;
  Location nest; // for remarks; see `optimise_nests`

  // Analyses of `function`, made on demand and dropped when it changes.
  Model *model;
  void (*release_model)(Model *model); // so that only the passes which make one link isl
  Map steps, parallel_loops, permissions;
} Optimiser;

typedef struct Pass {
  Rewriter rewriter;
  Optimiser *o;
  bool (*rewrite)(struct Pass *pass, Builder *b, const Op *op); // as a Rewriter's
  void *state;
  bool changed;
} Pass;

// Returns whether `rewrite` replaced anything.
bool run_pass(Optimiser *o, bool (*rewrite)(Pass *pass, Builder *b, const Op *op), void *state);
// Runs a pass that has no state until it finds nothing more to do, and returns whether it did
// anything.
bool run_pass_repeatedly(Optimiser *o, bool (*rewrite)(Pass *pass, Builder *b, const Op *op),
                         int most_rounds);
void replace_function(Optimiser *o, Op *function); // with NULL, when the optimiser is done with

void remark(Optimiser *o, const Op *cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// ---- Passes over any function

void inline_calls(Optimiser *o);
void recover_structure(Optimiser *o);
void count_while_loops(Optimiser *o);
void localise_allocations(Optimiser *o);
void solve_inductions(Optimiser *o);
void convert_to_selects(Optimiser *o);

void optimise_nests(Optimiser *o);
void fuse_multiply_adds(Optimiser *o);
void spread_over_threads(Optimiser *o);

// ---- Passes over a kernel: a loop nest made into a function of its own, behind a guard which
// ensures that whatever it writes through one pointer argument, it touches through no other.

void hoist_invariant_checks(Optimiser *o);
void forward_memory(Optimiser *o);
void split_at_conflicts(Optimiser *o);
void fuse_loops(Optimiser *o);
void distribute_loops(Optimiser *o);
void recognise_copies(Optimiser *o);
void interchange_loops(Optimiser *o);
void collapse_loops(Optimiser *o);
void promote_to_registers(Optimiser *o);
void mark_parallel_loops(Optimiser *o);
void privatise_histograms(Optimiser *o);
void block_contractions(Optimiser *o);
void cut_into_panels(Optimiser *o);
void block_substitutions(Optimiser *o);
void stream_reductions(Optimiser *o);
void cut_into_strips(Optimiser *o);
void tile_transpositions(Optimiser *o);
void carry_recurrences(Optimiser *o);
void plan_tiles(Optimiser *o);
void widen_loops(Optimiser *o);
void unroll_short_loops(Optimiser *o);
