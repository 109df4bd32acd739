// Runs a program's entry point.
#pragma once

#include "cli/options.h"

// Lowers and starts the module, calls the entry, stops the module, and prints the results.
memrun_error *run_module(memrun_module *module, const Options *options);
