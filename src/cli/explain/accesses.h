// Measures how the address of each load and store moves from one iteration to the next.
#pragma once

#include "cli/inspect/probes.h"

enum { CACHE_LINE_BYTES = 64, STRIDE_CANDIDATES = 4 };

typedef enum { STRIDE_UNSEEN, STRIDE_FIXED, STRIDE_USUAL, STRIDE_VARIES } Regularity;

// An access in one of its loops.
typedef struct {
  const Op *loop; // in the core; NULL for its repeats, if it is in no structured loop
  const char *name;
  Regularity regularity;
  int64_t stride; // in bytes

  struct {
    int64_t stride, votes;
  } candidates[STRIDE_CANDIDATES];
  int64_t votes;
  int64_t *first; // the sample with which the current iteration began
} Level;

typedef struct {
  Location location;
  const Op *op;       // of the source
  const char *memref; // its name, or "pointer"
  bool is_store;
  int64_t bytes, count;
  LIST(Level) levels; // the outermost first
  double line_use;    // the share of each cache line that it uses before it moves on
  double waste;       // the bytes that it brings in without using them

  const Op *function; // in the core
  int order;
  Value *base;
  const Probe *counter;
  int64_t samples, line_changes, least_key;
  int64_t *last; // a sample is the address, and then the trips of each loop
} AccessSite;

typedef LIST(AccessSite *) AccessList;

typedef struct {
  Witness witness;
  Probes *probes;
  Source source;
  AccessList sites;
} AccessRecorder;

AccessRecorder access_recorder(Probes *probes, Source source);
// Names the accesses and loops of an op that has just been lowered.
void name_accesses(AccessRecorder *recorder, Builder *b, const Op *op);
// After the run: the accesses that are in loops, the most wasteful first.
AccessList rank_accesses(AccessRecorder *recorder);
