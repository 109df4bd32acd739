// The contract between running code, compiled or evaluated, and the runtime.
//
// Code holds no state. It is handed a CallContext, through which it reaches the runtime's entry
// points, its own links, and the call's stack and fault. So one compiled object serves any module.
// A function is `int32_t f(CallContext *, arguments..., void *results)` and returns nonzero after a
// fault. Integers travel zero-extended in the least of 8, 16, 32 or 64 bits; wider ones and vectors
// by address. Results are stored as the members of a C struct, with a vector as an array.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
#define FAULT(NAME, words) FAULT_##NAME,
#include "runtime/faults.def"
} FaultKind;

typedef enum {
#define SERVICE(NAME, ...) SERVICE_##NAME,
#include "runtime/services.def"
  SERVICE_COUNT
} Service;

typedef enum {
#define MATH(NAME, ...) MATH_##NAME,
#include "runtime/math.def"
  MATH_COUNT
} MathFunction;

// ---- Handles
//
// A memref carries a handle on its allocation: the address of a record, with the record's
// generation in the top bits. Freeing changes the record's keys, so one comparison tells that an
// allocation is alive, and another that it is writable too. A view that may reach past its
// allocation has HANDLE_OVERHANGS set, which no key has; each access through it takes the slow path
// and is checked by address. Records are reused, but stay mapped for as long as a handle can exist.

typedef uint64_t Handle;

#define HANDLE_UNKNOWN ((Handle)0) // memory that the runtime does not know; any access is allowed
#define HANDLE_OVERHANGS ((Handle)1)
#define HANDLE_RECORD_MASK ((Handle)0x0000fffffffffff8)

// The start of a record.
typedef struct {
  Handle read_key, write_key; // the allocation's handle while that access is allowed
  uintptr_t begin, end;
} Extent;

static inline const Extent *handle_extent(Handle handle) {
  return (const Extent *)(handle & HANDLE_RECORD_MASK);
}

// Whether every element of the view may be accessed.
static inline bool handle_allows(Handle handle, bool write) {
  return handle == HANDLE_UNKNOWN ||
         handle == (write ? handle_extent(handle)->write_key : handle_extent(handle)->read_key);
}

// The handle for a view of the same allocation that spans the addresses [low, high).
static inline Handle handle_fit(Handle handle, uintptr_t low, uintptr_t high) {
  if (handle == HANDLE_UNKNOWN)
    return handle;
  const Extent *extent = handle_extent(handle);
  bool inside = extent->begin <= low && low <= high && high <= extent->end;
  return (handle & ~HANDLE_OVERHANGS) | (inside ? 0 : HANDLE_OVERHANGS);
}

// ---- Sites and links

// An op that can fault or call.
typedef struct Site {
  const char *file;
  int32_t line, column;
  const char *text; // the source line, not terminated
  int32_t text_length;
  int32_t kind;              // of a check: a FaultKind
  const char *message;       // of a check: each `{}` stands for the next of its values
  const struct Site *caller; // the call that this op was inlined into
  int32_t value_count;       // of a check; any further `{}` is text, as in an assertion's message
} Site;

// What one compiled unit refers to, numbered as core/unit.h says.
typedef struct {
  const Site *sites;
  const uint64_t *words; // addresses and handles of symbols
} Links;

// ---- The context

typedef struct CallContext CallContext;

// Reads its arguments from `words` and writes its results over them. Returns nonzero after a
// fault, whose place the caller then gives to `unwind`. `site` may be NULL; the heap remembers it,
// to say where a buffer was allocated or freed, so it must last as long as the heap.
typedef int32_t ServiceFunction(CallContext *context, int64_t *words, const Site *site);

// Runs one task of a parallel loop, with the context of the thread that it is on.
typedef int32_t TaskFunction(CallContext *context, const void *captures, int64_t task);

enum { MAX_CHECK_VALUES = 4 };

typedef struct {
  // Starts the fault of a failed check. It has its place already.
  void (*fail)(CallContext *context, const Site *site, int64_t a, int64_t b, int64_t c, int64_t d);
  // Adds to the fault under way: first its own place, then each call that it passes through.
  void (*unwind)(CallContext *context, const Site *site);
  // Decides an access that `handle_allows` did not. Returns nonzero after a fault, with its place.
  int32_t (*check_access)(CallContext *context, const Site *site, Handle handle, uintptr_t address,
                          int64_t bytes, int32_t write);
  // Starts a stack overflow, with its place.
  void (*overflow_stack)(CallContext *context, const Site *site);
  // Runs tasks 0 to count - 1 on the call's threads. Of several faults, the lowest task's is kept.
  int32_t (*run_tasks)(CallContext *context, TaskFunction *task, const void *captures,
                       int64_t count);

  ServiceFunction *services[SERVICE_COUNT];

  // Functions of one or two floats, and of one or two doubles.
  void (*math_f32[MATH_COUNT])(void);
  void (*math_f64[MATH_COUNT])(void);
  // For machines that cannot convert f16 themselves.
  float (*float_from_f16)(uint16_t bits);
  uint16_t (*f16_from_float)(float value);
} EntryPoints;

// The part of a call's state, on one thread, that running code reads. runtime/call.h has the rest.
struct CallContext {
  const EntryPoints *runtime;
  const Links *links;     // of the unit that is running; set by whoever enters it
  uintptr_t stack_limit;  // a call from a frame below this address is a stack overflow
  const Site *crash_site; // to blame for a signal: set around foreign calls and unchecked accesses
  int32_t faulted;        // read after a foreign call, in which a callback may have faulted
};
