// Files in the helper's folder, and the assembler and the linker. Each failure is told on standard
// error.
#pragma once

#include "jit/helper/compile.h"

bool run_tool(const char *const *arguments);
bool append_to_file(const char *path, const char *bytes, size_t length);

// For JIT_LINK_OBJECT and JIT_LINK_LIBRARY.
bool link_request(const Request *request, const char *folder);
