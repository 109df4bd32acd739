// The functions behind the EntryPoints of abi.h.
#pragma once

#include "runtime/abi.h"

#define SERVICE(NAME, name, ...) ServiceFunction service_##name;
#include "runtime/services.def"

void fail_check(CallContext *context, const Site *site, int64_t a, int64_t b, int64_t c, int64_t d);
void overflow_stack(CallContext *context, const Site *site);
int32_t check_access(CallContext *context, const Site *site, Handle handle, uintptr_t address,
                     int64_t bytes, int32_t write);
int32_t run_tasks(CallContext *context, TaskFunction *task, const void *captures, int64_t count);

// Fills in the two tables of math functions.
void choose_math_functions(EntryPoints *entry_points);
