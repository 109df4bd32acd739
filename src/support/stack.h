// Room for recursion, whatever stack the caller was given.
#pragma once

#include <stddef.h>

// Does `work` with a stack of `bytes`, on a thread that the caller waits for. Under a limit on
// address space the stack is smaller, and if no thread can start it is the caller's own.
void run_on_new_stack(size_t bytes, void *(*work)(void *state), void *state);
