// Instruments a program while it is lowered: the base of bench's counts and of explain.
//
// A probe is a global of the program. Code refers to it by name alone, so instrumented code is
// compiled and cached like any other. It must run on one thread.
#pragma once

#include "engine/engine.h"

typedef struct Probe Probe;

// Receives the values that the program passes to a probe.
typedef void Listener(Probe *probe, const int64_t *words);

// A probe as the program sees it.
typedef struct {
  int64_t count; // for a probe that listens: it is called only for a key below this
  Listener *listener;
  Probe *probe;
} ProbeMemory;

struct Probe {
  const char *name;
  ProbeMemory *memory; // once the program has started
  Listener *listener;
  void *owner;
};

typedef struct {
  Arena *arena;
  LIST(Probe *) all;
  Map block_counters;
  OpList disturbed; // loops whose iterations now share a probe
} Probes;

Probe *probe_create(Probes *probes, Builder *b);
// Call it after each op has been lowered.
void probes_settle(Probes *probes);
// Finds the probes of a program that has started, and resets them.
void probes_arm(Probes *probes, const memrun_module *module);

// ---- These build at the builder's position

// A probe that counts how often this block is run.
Probe *count_block(Probes *probes, Builder *b);
// Combines the probe's count with `amount`, by CORE_ADDI or CORE_MAXSI.
void probe_update(Probes *probes, Builder *b, Probe *probe, Opcode opcode, Value *amount);
// The trips that a core.for, parallel or while around this block has finished; NULL if unknown.
Value *trips_so_far(Probes *probes, Builder *b, Op *loop);
// Passes integers and pointers to the probe's listener, if `key` is below its count.
void probe_report(Probes *probes, Builder *b, Probe *probe, Value *key, ValueList words);

// Whether an access is the lowering's own, to its scratch memory.
bool is_scratch_access(Access access);
// The bytes that an access of this core type moves.
int64_t bytes_accessed(const Type *type);
