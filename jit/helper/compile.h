// From a unit's text to a file, by way of the optimiser, libgccjit, the assembler and the linker.
#pragma once

#include "jit/jit.h"

typedef struct {
  JitOutput text;
  JitFormat format;
  JitOptions options;
  bool vector_math;
} Request;

// Works in `folder`, and leaves the file there under this name. A failure is told on standard
// error.
#define RESULT_NAME "result"
bool compile_request(const Request *request, const char *folder);
