// The CPU that code is compiled for.
#pragma once

#include "core/machine.h"

// Each x86 level, as the psABI defines it, includes those before it.
typedef enum {
  ISA_PORTABLE, // whatever libgccjit targets by default, with no instruction chosen by hand
  ISA_X86_64,
  ISA_X86_64_V2,
  ISA_X86_64_V3,
  ISA_X86_64_V4,
} InstructionSet;

typedef struct {
  const char *name; // static
  InstructionSet instructions;
  Machine machine;
} Target;

// Finds a target by name. "host" is this machine, and so is NULL, unless the environment variable
// MEMRUN_CPU names another. Cache sizes are always the host's. Returns false for an unknown name.
bool target_find(const char *name, Target *target);

// The least that any CPU of this architecture can run, for code that is to be shipped.
#ifdef __x86_64__
#define BASELINE_TARGET "x86-64"
#else
#define BASELINE_TARGET "portable"
#endif

// Whether this machine can run the target's code.
bool target_runs_here(const Target *target);

// "host, portable, x86-64, ...", for messages.
const char *target_names(void);
