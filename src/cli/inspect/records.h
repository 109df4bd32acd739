// Reports for programs to read.
#pragma once

#include "cli/options.h"

#include <jansson.h>

// Prints and releases a report: all of it as JSON, or its array named `table` as CSV.
memrun_error *records_print(json_t *report, Format format, const char *table);

json_t *json_of_integers(const int64_t *integers, int count);
