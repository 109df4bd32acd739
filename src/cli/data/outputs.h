// What becomes of a call's results, and of the arguments that it wrote to.
#pragma once

#include "cli/data/arguments.h"
#include "cli/options.h"

// Finds what is wrong with `--output` and `--expected-output` before the program has been run.
memrun_error *outputs_check(const memrun_signature *signature, const Options *options);

// Compares, saves and prints. Outputs are saved even if one differs from what was expected, which
// is an error of the kind ERROR_DIFFERENT.
memrun_error *outputs_deliver(const memrun_signature *signature, const Options *options,
                              const Arguments *arguments, const memrun_value *results);
