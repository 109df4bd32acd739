// Whole reads and writes of descriptors, for the host's side and for the helper.
#pragma once

#include "jit/jit.h"

// Appends all that is left to `bytes`, which stays terminated and is the caller's to free.
// Returns false, with errno set, if reading or memory failed.
bool read_to_end(int descriptor, JitOutput *bytes);

// Neither raises a signal: not for a limit on the size of files, nor for a peer that has gone.
bool write_to_file(int descriptor, const void *data, size_t length);
bool write_to_socket(int descriptor, const void *data, size_t length);

// Fills in the error and returns false.
bool jit_fail(JitError *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
