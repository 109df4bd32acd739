// Compiles ahead of time: an object file or a shared library that needs only the runtime, and its
// header.
//
// The code is what `memrun_ciface` would load. All that the engine would give it in memory, its
// sites, links and globals, is written out as tables in assembly, which GCC never sees.
#pragma once

#include "engine/module.h"
#include "jit/manifest.h"

// For STAGE_OBJECT, STAGE_SHARED and STAGE_HEADER. Hold the lock.
memrun_error *ahead_emit(memrun_module *module, Stage stage, Text *out);

// ---- For the files of this folder

typedef enum { EXPORTED, ADDRESS_TAKEN, CONSTRUCTOR, DESTRUCTOR } Role;

// A C entry of the unit, which is there for the sake of one function of the program.
typedef struct {
  Role role;
  const char *name; // of that function
  Op *op;
} Entry;

typedef LIST(Entry) EntryList;

// Appends the tables to the assembly of the unit whose public functions are `entries`, and then a
// zero byte and the data that they point to, as JIT_LINK_OBJECT wants them.
void write_tables(memrun_module *module, EntryList entries, const Manifest *manifest, Text *out);

// Declares the module's roots.
void write_header(memrun_module *module, Text *out);
