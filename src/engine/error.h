// Errors as the host sees them, made from diagnostics and from faults, and the way back.
#pragma once

#include "engine/engine.h"
#include "runtime/call.h"

memrun_error *error_out_of_memory(void) __attribute__((returns_nonnull));
memrun_error *error_copy(const memrun_error *error) __attribute__((returns_nonnull));

// Takes the messages out of `diag`, of which there must be some.
memrun_error *error_from_diagnostics(Diagnostics *diag) __attribute__((returns_nonnull));
memrun_error *error_from_fault(const Fault *fault) __attribute__((returns_nonnull));

// Stops a call because the engine itself could not go on. Frees `error`, and returns 1.
int32_t raise_error(Call *call, memrun_error *error);
