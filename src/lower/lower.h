// Lowers verified dialects to the core.
//
// A source value becomes a list of core values, its parts:
//
//   index, iN, f32, f64   one, with index as i64 and signedness dropped
//   f16, bf16             its bits, as an i16; see lower/numbers.h
//   a pointer             a !core.ptr; in a vector, an i64
//   a function            an i64 that tells it from every other; 0 for none
//   a vector              one flat vector of its elements in row-major order (one lane for rank 0)
//   complex               the real and the imaginary part
//   a struct or an array  the parts of its members
//   a memref, metadata    the fields of a descriptor that its type leaves open; lower/descriptor.h
//
// A row's `lower` hook reads its operands' parts, builds core ops and binds its results' parts. The
// builder's location and fast-math flags are the op's. Only what the roots reach is lowered.
#pragma once

#include "core/builder.h"

typedef struct {
  bool unchecked, fast_math;
  // Called after each op's own hook, to build instrumentation; may be NULL.
  void (*observe)(void *observer, Builder *b, const Op *op);
  void *observer;
  Witness *witness; // of what the ops' own hooks build; may be NULL
  // Whether the host supplies a declared function as a callback; may be NULL.
  bool (*is_hosted)(const void *host, const char *name);
  const void *host;
} LowerOptions;

// The functions that a program must run before and after anything else, if it has them.
#define PROGRAM_CONSTRUCTOR "memrun.construct"
#define PROGRAM_DESTRUCTOR "memrun.destruct"

// Returns a program (core/unit.h) with a public function for each of `roots`, named by
// `lowered_name`; or NULL after reporting something that is unsupported.
Op *lower_program(Context *context, const Op *module, OpList roots, const LowerOptions *options);

// Builds a function for a program that is lowered already, and returns it in no module; or NULL, as
// above. `build` adds the arguments to the entry block and returns the results. It may use types,
// descriptors and memory, but can lower no op and ask for no symbol.
Op *lower_extra_function(Context *context, const char *name, Location location, bool unchecked,
                         ValueList (*build)(Builder *b, const void *state), const void *state);

// A symbol's name in the program: its own, behind those of the nested modules that it is in.
const char *lowered_name(Context *context, const Op *symbol);

// Appends the types of the parts of a `type`. Returns false if it cannot run.
bool append_part_types(Context *context, const Type *type, TypeList *parts);

// Complex numbers, structs and arrays, whose parts are those of their members.
bool is_aggregate(const Type *type);
int64_t aggregate_member_count(const Type *type);
const Type *aggregate_member(const Type *type, int64_t index);

// ---- Values

TypeList part_types(Builder *b, const Type *type);
TypeList part_types_of_all(Builder *b, TypeList types);
const Type *part_type(Builder *b, const Type *type); // of a type that has one part

// A hook may leave a result unbound; asking for its parts is then `unsupported`.
bool is_bound(const Builder *b, const Value *source);
ValueList parts_of(Builder *b, const Value *source);
ValueList parts_of_all(Builder *b, ValueList sources);          // end to end
Value *value_of(Builder *b, const Value *source);               // the one part
Value *operand_of(Builder *b, const Op *op, const char *field); // NULL if it is absent

void bind_parts(Builder *b, const Value *source, ValueList parts);
void bind_all(Builder *b, ValueList sources, ValueList parts); // deals them out
void bind_result(Builder *b, const Op *op, Value *value);      // one result, one part

// The parts of an integer, float, elements or complex (a pair in an array) attribute, as a `type`.
ValueList constant_parts(Builder *b, const Type *type, const Attribute *value);
ValueList zero_parts(Builder *b, const Type *type); // also serves as poison

// Merges `[%i, 4]`: each DYNAMIC in the attribute stands for the next operand of the field.
ValueList mixed_values(Builder *b, const Op *op, const char *attribute, const char *field);

// Reports "unsupported: ..." at the op being lowered, and abandons the lowering.
_Noreturn void lower_unsupported(Builder *b, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// ---- Regions

void lower_op(Builder *b, const Op *op);

// Lowers a region of any number of blocks in place, given its arguments' parts, and returns the
// parts of the operands of the terminators that leave it. If its op is an ALLOCATION_SCOPE,
// releases the allocas at the end. A region may be lowered any number of times, and the values of a
// single block stay bound afterwards.
//
// A terminator with a `lower` hook ends its own block, with `lower_target` and the builder's
// branches. Any other leaves the region.
ValueList lower_region(Builder *b, const Region *region, ValueList arguments);
// The same, for an op that decides for itself whether the region is an allocation scope.
ValueList lower_region_as(Builder *b, const Region *region, ValueList arguments, bool is_scope);

// A block to branch to, without arguments, that goes on to `successor` with these source values.
Block *lower_target(Builder *b, const Block *successor, ValueList operands);

// Whether every use of a source value is by an op that BORROWS it.
bool is_only_borrowed(Builder *b, const Value *source);

// Allocates on the call's stack, until the nearest ALLOCATION_SCOPE ends. Returns address and
// handle.
ValueList lower_stack_allocation(Builder *b, Value *bytes, int64_t alignment);
// The same, until the function returns.
ValueList lower_call_allocation(Builder *b, Value *bytes, int64_t alignment);

// Whether the buffer that `op` allocates can be a core.local built in its place: it would live long
// enough, and the frame has room, which it is then taken to use.
bool can_allocate_in_frame(Builder *b, const Op *op, int64_t bytes);

// ---- Symbols
//
// A symbol is lowered when something first asks for it: its row's `lower` hook is called later,
// with a builder whose ops are dropped, and calls one of the `define_*` below.

// Returns the symbol's name in the program, and sees to it that it is lowered.
const char *require_symbol(Builder *b, const Op *symbol);
// The op that a symbol attribute of `op` names.
const Op *referenced_symbol(Builder *b, const Op *op, const char *attribute);

// Lowers an op with a `function_type` and a body to a function from parts to parts.
void define_function(Builder *b, const Op *function);
// `data` is elements, a string, a scalar or NULL.
void define_global(Builder *b, const char *name, int64_t bytes, int64_t alignment, bool constant,
                   const Attribute *data);

// The address of something outside the program. If it is missing, the error is at the first op that
// asked for it.
Value *lower_import(Builder *b, const char *name);
// A function that the host supplies takes and gives parts, with vectors spread into their lanes:
// scalars of the `hosted_types` of its source types.
bool is_hosted(Builder *b, const char *name);
ValueList lower_hosted_call(Builder *b, const char *name, ValueList arguments, TypeList results);
TypeList hosted_types(Context *context, TypeList types);
// The address of read-only bytes.
Value *lower_constant_data(Builder *b, const char *data, size_t length);

// Builds a function that no op defines, unless one of that name exists. `build` is called at once,
// with a builder in the entry block, and returns the results.
void define_helper(Builder *b, const char *name, TypeList inputs,
                   ValueList (*build)(Builder *b, ValueList arguments, const void *state),
                   const void *state);

// Has a function called from the PROGRAM_CONSTRUCTOR or the PROGRAM_DESTRUCTOR, in rising priority.
// Ops directly in a module that are not symbols are always lowered, and may call this.
void run_at_start(Builder *b, const char *function, int64_t priority);
void run_at_exit(Builder *b, const char *function, int64_t priority);

// The module that is being lowered.
const Op *lowered_module(Builder *b);
