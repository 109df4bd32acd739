// NumPy's .npy files.
#pragma once

#include "cli/data/datum.h"

// The datum may be written to, and the file never changes. Errors name the file.
memrun_error *npy_load(const char *path, Datum *datum);
// The same from an open stream, which the datum does not need afterwards.
memrun_error *npy_read(FILE *file, Datum *datum);

// Writes a Datum in version 1 and C order. It is a `Writer`, as in cli/files.h.
bool npy_write(FILE *file, const void *datum);
