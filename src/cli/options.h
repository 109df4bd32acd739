// What the command line asks for.
#pragma once

#include "cli/inspect/variables.h"
#include "engine/engine.h"

enum { EXIT_INVALID = 1, EXIT_USAGE = 2, EXIT_FAULT = 3, EXIT_DIFFERENT = 4 };

// The kind of error for an output that is not the expected one. The library has no such kind.
#define ERROR_DIFFERENT ((memrun_error_kind)(MEMRUN_FAULT_OUT_OF_BOUNDS - 1))

typedef enum {
  RUN,
  BENCH,
  EXPLAIN,
  CHECK,
  EMIT,
  SHOW_HELP,
  SHOW_VERSION,
  SHOW_CACHE,
  CLEAR_CACHE
} Task;

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV } Format;

typedef LIST(const char *) StringList;

typedef struct {
  Arena arena;
  Task task;
  const char *input;  // NULL for standard input
  const char *output; // NULL for standard output
  const char *entry;
  const char *entry_result;
  Stage stage;
  const char *cpu; // NULL for the host's
  StringList shared_libs, inputs, outputs, expected_outputs;
  double tolerance;
  memrun_options engine;
  bool split_input_file, leaks, timing;

  // For bench and explain.
  bool names_input, cold;
  StringList entries;
  VariableList variables;
  Format format;
  const char *svg;
  int64_t runs;
  double min_time;
} Options;

// Returns false after saying what is wrong. Either way, release the arena.
bool options_parse(Options *options, int argc, char **argv);
void options_print_help(FILE *out);
