// What a host of running code needs from the runtime: the engine, or a program that was compiled
// ahead of time.
#pragma once

#include "runtime/abi.h"

#include <stddef.h>

const EntryPoints *runtime_entry_points(void);

// The address of one of upstream's runner utilities, such as `printMemrefF32`, or NULL.
void *runtime_find_utility(const char *name);

// How many threads can run at once, given the affinity mask and the cgroup's quota. At least 1.
int runtime_available_cpus(void);

// The bytes that are left of this thread's stack; 0 on a stack of unknown size.
size_t runtime_stack_room(void);

// ---- Heaps

// The allocations of one module. Any number of threads may use it at once.
typedef struct Heap Heap;

Heap *heap_create(void); // NULL if out of memory
// Frees the records, and the buffers that the program still holds and never published.
void heap_destroy(Heap *heap);
// Between these two no other thread changes what threads share, so that the process can fork.
void heap_lock(Heap *heap);
void heap_unlock(Heap *heap);

typedef enum { BORROWED_ARGUMENT, BORROWED_GLOBAL } Lender;

// Makes a record for memory that the program may use but not free. HANDLE_UNKNOWN if out of memory.
Handle heap_borrow(Heap *heap, Lender lender, void *begin, size_t bytes, bool read_only);
// Makes a record for a buffer from malloc that now belongs to the program.
Handle heap_adopt(Heap *heap, void *allocated, void *begin, size_t bytes);
// Ends a record without freeing its buffer: a loan is over, or the host takes a result.
void heap_forget(Heap *heap, Handle handle);
// The same, only for a buffer that the program holds and cannot reach again, since it never stored
// its descriptor. Returns whether the buffer is now the host's to free.
bool heap_surrender(Heap *heap, Handle handle);

typedef enum { HELD_UNKNOWN, HELD_DEAD, HELD_BORROWED, HELD_ON_STACK, HELD_BY_PROGRAM } Holder;
Holder heap_holder(Handle handle);

// Visits each buffer that the program allocated and still holds, with the op that allocated it.
void heap_visit_live(Heap *heap, void (*visit)(void *state, const Site *site, size_t bytes),
                     void *state);
