// A fragment is what native code can replace: a function, a loop op, or a loop of blocks.
//
// A version of one is a native function from its live values to what its exit needs. It may take
// some of those values for granted, and then serves only when its guards hold.
#pragma once

#include "engine/evaluator/code.h"
#include "engine/native.h"

// What a fragment holds, and with it the functions that it calls.
struct Summary {
  int64_t size;          // in ops, of which a loop counts as several: it is what GCC spends time on
  int64_t straight_size; // of what is in no loop
  bool talks;            // it calls C, or prints
  bool is_recursive;
  // For each live value, whether it shapes the code: whether it reaches a loop's bound, a
  // subscript, a stride or a check. Other values are mere data.
  const bool *is_shape;
  // For each live pointer, the live handle that accesses through it are checked against, or -1.
  const int *handles;
};

// A way out of a fragment. Of the results of a version, it sets `count` from `first` on.
typedef struct {
  const Block *target; // NULL if it leaves the op that it is or is in
  const Label *label;
  int first, count;
} Exit;

// A live value is a constant, plus the earlier live value `twin` if that is not negative.
typedef struct {
  int live, twin;
  Word constant;
} Guard;

typedef LIST(Guard) GuardList;

// What the tiers have seen of one live value.
typedef struct {
  Guard last;
  _Atomic Word limit; // a shape of a greater magnitude calls for a new estimate
  bool has_varied;
} History;

typedef struct {
  // What it captures (for a function, its arguments), and then the arguments of its head.
  ValueList live;
  int captured_count;
  const int *slots;
  const bool *is_used;
  const Summary *summary;
  History *history;

  BlockList blocks; // of a loop of blocks
  LIST(Exit) exits;
  TypeList results; // start with the number of the exit, if there are several
  Members members;
} Interface;

typedef struct Version {
  const struct Version *older;
  GuardList guards;
  bool resumes;       // it can take over in the middle of the loop
  bool is_final;      // where it serves, there is no better version to look for
  bool is_quick;      // it is not optimised, and has no guards
  IntegerList passed; // the live values that it takes
  bool takes_words;   // all are integers or pointers, and few, so it is called without libffi
  const bool *by_address;
  ffi_cif cif;
  Site site; // of the fragment
  Native *native;
  int position; // among its functions
} Version;

struct Fragment {
  Routine *routine;
  Fragment *parent; // the innermost that it is in
  const Op *op;     // NULL for a loop of blocks
  const Block *head;

  _Atomic(const Interface *) interface;
  _Atomic(const Version *) versions; // the newest first

  // Threads may lose each other's counts, which only steer the tiers.
  atomic_int entries, repeats; // since it was last cold
  atomic_int until_review;     // entries to let pass without a look

  atomic_bool has_been_heavy;

  // These are under the module's lock.
  int version_count, review_count, review_interval;
  int64_t heat; // the work that was sampled in it
  int generation;
  bool is_foreseeable; // its last forecast was no guess
  double steady_work;  // done on the same shapes in a row
  double quick_work;   // done by a quick version
  Native *awaited;     // what is being compiled because it was hot
  double patience;     // the work that may yet be evaluated before that is waited for
  double proven_work;  // what a run of it turned out to be, at least
};

typedef LIST(Fragment *) FragmentList;

static inline bool is_function(const Fragment *fragment) {
  return !fragment->parent;
}

// Whether it is a loop with an index. `op` may be NULL.
static inline bool is_counted(const Op *op) {
  return op && (core_opcode(op) == CORE_FOR || core_opcode(op) == CORE_PARALLEL);
}

// The op whose place is the fragment's.
static inline const Op *fragment_op(const Fragment *fragment) {
  return fragment->op ? fragment->op : fragment->head->last;
}

// Visits the ops of the fragment, at every depth.
void fragment_walk(const Fragment *fragment, const Interface *interface,
                   bool (*visit)(Op *op, void *state), void *state);

// Everything below needs the module's lock, unless it says otherwise.

const Interface *fragment_interface(Fragment *fragment);
const Summary *summarise(const Fragment *fragment, const Interface *interface);

// A copy of the fragment as a function of the live values that the version takes.
const Op *outline(const Fragment *fragment, const Version *version);

// Where the live values are: value i is words[slots[i]].
typedef struct {
  const Word *words;
  const int *slots;
  const bool *is_unknown; // in a forecast, whose words for these are made up; else NULL
} Live;

// Notes which values differ from last time. Returns whether none does.
bool fragment_observe(Fragment *fragment, Live live);
// Whether some shape is far larger than any observed. It needs no lock.
bool fragment_has_outgrown(const Interface *interface, Live live);
// What a version for these values may take for granted: shapes, which addresses are the same, and
// how far apart the pointers into one buffer are.
GuardList fragment_guards(Fragment *fragment, Live live, bool with_varied);

// Starts to compile a version.
const Version *version_create(Fragment *fragment, GuardList guards, bool resumes, bool is_final);
// Starts to compile a quick version of each, all in one run of the compiler.
void versions_create_quick(FragmentList fragments);

typedef enum { AT_START, IN_THE_MIDDLE, EVEN_IF_COMPILING /* at the start */ } Search;

// The best version whose guards hold, or NULL. Only EVEN_IF_COMPILING needs the lock.
const Version *version_find(const Fragment *fragment, Live live, Search search);
// Whether some pointers share a buffer, and the version does not know it. It needs no lock.
bool version_misses_overlap(const Fragment *fragment, const Version *version, Live live);
// Runs a version that is loaded, without the lock. Returns the instruction to go on at, or NULL
// after a fault.
const Instruction *version_run(const Fragment *fragment, const Version *version,
                               Activation *activation);
