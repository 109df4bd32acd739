// `memrun explain`: shows a function's views, its accesses, and what the optimiser made of it.
#pragma once

#include "cli/options.h"

// If the program faults, what was found until then is reported, and the fault is returned.
memrun_error *run_explain(Source source, Options *options);
