// `memrun bench`: times functions, and sets them beside the machine's limits.
#pragma once

#include "cli/options.h"

// Without a source, runs the built-in suite.
memrun_error *run_bench(const Source *source, Options *options);
