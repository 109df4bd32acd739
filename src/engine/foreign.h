// Calls between the engine and C, both ways, through libffi.
#pragma once

#include "engine/words.h"
#include "runtime/call.h"

#include <ffi.h>

// Where values lie as the members of a C struct.
typedef struct {
  int count, bytes;
  Form *forms;
  int *offsets;
} Members;

Members members_of(Arena *arena, TypeList types);

// libffi's type for a scalar.
ffi_type *foreign_type(const Type *type);

// The type of a C function of scalars, whose results come back as a struct if there are several.
typedef struct {
  ffi_cif cif;
  Members arguments, results;
} Prototype;

// `fixed` is as in core.call_foreign. NULL if libffi refuses.
Prototype *prototype_create(Arena *arena, TypeList arguments, TypeList results, int fixed);

// Calls `function` on the values at these slots of `frame`, and leaves its results end to end.
void foreign_call(Prototype *prototype, void (*function)(void), Word *frame, const int *slots,
                  Word *results);

// ---- Closures

typedef struct memrun_module memrun_module;

// Arguments and results lie end to end. Returns nonzero after a fault.
typedef int32_t ClosureBody(const void *state, Call *call, const Word *arguments, Word *results);

// Makes a C function that runs `body` as part of the call that its thread is in, and lasts as long
// as the module. After a fault it returns zeros. NULL if libffi cannot make one. Hold the lock.
void *closure_create(memrun_module *module, Prototype *prototype, ClosureBody *body,
                     const void *state);
