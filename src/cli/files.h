// The command's input and output files.
#pragma once

#include "engine/engine.h"

// Reads standard input if `path` is NULL. The caller frees the text.
memrun_error *read_source(const char *path, Source *source);

// Takes from the front of `rest` all that comes before a line of `// -----`. Returns false once
// there is nothing left. It overwrites the marker, to terminate the chunk.
bool next_chunk(Source *rest, Source *chunk);

// Replaces a file by one with these contents, or leaves it as it was. NULL is standard output.
memrun_error *write_whole(const char *path, const char *bytes, size_t length);

// The same for contents that are made as they are written. A writer returns false if a write
// failed.
typedef bool Writer(FILE *file, const void *contents);
memrun_error *write_whole_with(const char *path, Writer *write, const void *contents);

// Flushes standard output, and reports whether anything written to it was lost.
memrun_error *finish_output(void);
