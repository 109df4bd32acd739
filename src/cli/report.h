// What the command says on standard error.
#pragma once

#include "cli/options.h"

// Prints and frees an error, and returns the exit status that it calls for: 0 for NULL.
int report_error(memrun_error *error);

// `started` is when the work on the module began, by `engine_clock`.
void report_timing(const memrun_module *module, double started);

// For EngineHooks. It says nothing unless standard error is a terminal.
void report_slow_compile(const Compilation *compilation);
void report_failed_compile(const memrun_error *failure);
