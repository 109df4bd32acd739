// memrun: runs MLIR programs on strided memrefs, as checked native code.
//
//   memrun_module *module;
//   memrun_error *error = memrun_compile_file("scale.mlir", NULL, &module);
//   if (!error) {
//     float pixels[2][3] = {{1, 2, 3}, {4, 5, 6}};
//     memrun_value image = {.kind = MEMRUN_MEMREF,
//                           .view = memrun_wrap(pixels, MEMRUN_F32, 2, (int64_t[]){2, 3})};
//     error = memrun_call(memrun_lookup(module, "scale"), &image, 1, NULL, 0);
//     memrun_module_free(module);
//   }
//   if (error)
//     fputs(error->rendered, stderr);
//   memrun_error_free(error);
//
// Everything but freeing may be done from many threads at once. The library prints no errors, never
// exits, and leaves signal handlers, the locale, limits and the host's other children alone.
#ifndef MEMRUN_H
#define MEMRUN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

// The version of the library that is running, such as "0.1.0".
const char *memrun_version(void);

// ---- Errors. A call that can fail returns NULL, or an error that the caller frees.

typedef enum {
  MEMRUN_ERROR_INVALID_PROGRAM, // it does not parse or verify, or calls something that is missing
  MEMRUN_ERROR_UNSUPPORTED,     // it is valid MLIR that memrun cannot run
  MEMRUN_ERROR_BAD_ARGUMENT,    // what the host passed does not suit
  MEMRUN_ERROR_SYSTEM,          // a file, a library, memory or the compiler let memrun down

  // These, and any that are added after them, stopped a running program.
  MEMRUN_FAULT_OUT_OF_BOUNDS = 16,
  MEMRUN_FAULT_CAST,
  MEMRUN_FAULT_SHAPE_MISMATCH,
  MEMRUN_FAULT_DIVISION_BY_ZERO,
  MEMRUN_FAULT_OVERFLOW,
  MEMRUN_FAULT_DOUBLE_FREE,
  MEMRUN_FAULT_INVALID_FREE,
  MEMRUN_FAULT_USE_AFTER_FREE,
  MEMRUN_FAULT_ALIGNMENT,
  MEMRUN_FAULT_OUT_OF_MEMORY,
  MEMRUN_FAULT_STACK_OVERFLOW,
  MEMRUN_FAULT_ASSERT,
  MEMRUN_FAULT_NEGATIVE_SIZE,
  MEMRUN_FAULT_READ_ONLY,
  MEMRUN_FAULT_NULL_POINTER,
  MEMRUN_FAULT_HOST, // a callback failed
} memrun_error_kind;

// It owns its strings, so it may outlive the module.
typedef struct {
  const char *message;  // what went wrong, without a place or a newline
  const char *rendered; // ready to print: the place, the message, the source line and any notes
  const char *file;     // NULL if the error has no place
  int line, column;     // from 1; 0 if the error has no place
  memrun_error_kind kind;
} memrun_error;

// Makes an error for a callback to return. It copies `message`, and never returns NULL.
memrun_error *memrun_error_new(const char *message);
// Harmless on NULL.
void memrun_error_free(memrun_error *error);

// ---- Views

#define MEMRUN_MAX_RANK 8        // of a memrun_view; programs may use higher ranks inside
#define MEMRUN_DYNAMIC INT64_MIN // a `?` in a signature

// An i1 takes a byte. C64 and C128 are complex<f32> and complex<f64>. Signedness is not recorded.
typedef enum {
  MEMRUN_I1,
  MEMRUN_I8,
  MEMRUN_I16,
  MEMRUN_I32,
  MEMRUN_I64,
  MEMRUN_INDEX,
  MEMRUN_F16,
  MEMRUN_BF16,
  MEMRUN_F32,
  MEMRUN_F64,
  MEMRUN_C64,
  MEMRUN_C128,
} memrun_dtype;

// MLIR's spelling of the type, and the bytes in one element. NULL and 0 if there is no such type.
const char *memrun_dtype_name(memrun_dtype dtype);
size_t memrun_dtype_size(memrun_dtype dtype);

// Element (i, j) is element number offset + i * strides[0] + j * strides[1] of the data. Strides
// may be zero or negative.
typedef struct {
  int rank;
  int64_t offset, sizes[MEMRUN_MAX_RANK], strides[MEMRUN_MAX_RANK];
} memrun_layout;

typedef struct {
  memrun_dtype dtype;
  memrun_layout layout;
  void *data;
  void *owned;    // a buffer from malloc that goes with the view, or NULL if it is borrowed
  bool read_only; // a store through it is a fault
} memrun_view;

// Describes row-major data without copying it. A rank or sizes that no view can have are reported
// by the call that is given the view.
memrun_view memrun_wrap(void *data, memrun_dtype dtype, int rank, const int64_t sizes[]);
// Frees a result's buffer. Harmless on a borrowed view, and on one that was released already.
void memrun_view_release(memrun_view *view);

// ---- Values and signatures

typedef enum {
  MEMRUN_INT,     // an index, or an integer of up to 64 bits
  MEMRUN_FLOAT,   // an f16, bf16, f32 or f64
  MEMRUN_MEMREF,  // with a memrun_dtype and strides
  MEMRUN_POINTER, // a !ptr.ptr or an !llvm.ptr
  MEMRUN_OTHER,   // only in signatures: a type that cannot be passed
} memrun_kind;

// An integer argument must fit its type, read as signed or as unsigned. An integer result is
// sign-extended, unless its type is unsigned or i1. A float argument is rounded to its type.
typedef struct {
  memrun_kind kind;
  union {
    int64_t i;
    double f;
    memrun_view view;
    void *p;
  };
} memrun_value;

typedef struct {
  memrun_kind kind;
  memrun_dtype dtype;   // a memref's element; for a number, the least type that holds it
  memrun_layout layout; // a memref's, with MEMRUN_DYNAMIC where it is open; rank -1 if unranked
  const char *text;     // as MLIR spells it
} memrun_type;

typedef struct {
  const char *name;
  size_t nargs, nresults;
  const memrun_type *args, *results;
} memrun_signature;

// ---- Modules

typedef struct memrun_module memrun_module;
typedef struct memrun_function memrun_function; // lives as long as its module

// Stands in for a function that the program only declares, and may be run on any thread. The
// arguments are borrowed. Each result comes with its `kind` set. A memref result passes to the
// program if its `owned` is set, and is borrowed otherwise. Returning an error, which the library
// then frees, stops the program with a MEMRUN_FAULT_HOST. A callback may call `memrun_call`.
typedef memrun_error *memrun_callback(void *user, const memrun_value *args, memrun_value *results);

typedef struct {
  const char *name;
  memrun_callback *callback;
  void *user;
} memrun_import;

// All three give the same results.
typedef enum {
  MEMRUN_ENGINE_AUTO,      // evaluates what runs briefly, and compiles what repays it
  MEMRUN_ENGINE_JIT,       // compiles each function before its first call
  MEMRUN_ENGINE_INTERPRET, // never starts a compiler
} memrun_engine;

typedef enum { MEMRUN_O_DEFAULT, MEMRUN_O0, MEMRUN_O1, MEMRUN_O2, MEMRUN_O3 } memrun_level;

// NULL or {0} stands for the defaults. Nothing here has to outlive the call that it is given to,
// but what the imports' `user` pointers lead to.
typedef struct {
  bool unchecked; // leave out the run-time checks
  bool fast_math; // let float arithmetic be reassociated and fused
  int threads;    // for parallel loops; 0 for as many as there are CPUs available

  // A declared function is looked for among the imports, then among upstream's runner utilities,
  // which are built in, then in these libraries, and last in libc and libm.
  const memrun_import *imports;
  size_t nimports;
  const char *const *shared_libs;
  size_t nshared_libs;

  memrun_engine engine;
  memrun_level level; // MEMRUN_O3 by default
} memrun_options;

// Parses, verifies and links a program, and runs its global constructors. Native code is made
// later, as calls need it. A function that uses something unsupported says so when it is called,
// and does not spoil the others. On failure, `*module` is NULL.
memrun_error *memrun_compile_file(const char *path, const memrun_options *options,
                                  memrun_module **module);
// The same from memory. `name` stands for the file in messages. Both strings are copied.
memrun_error *memrun_compile(const char *name, const char *text, const memrun_options *options,
                             memrun_module **module);
// Runs the program's global destructors, and frees its code, its globals and the buffers that it
// still holds, but for any that C code may have: those passed to it, or stored in memory. No call
// may be under way. Harmless on NULL.
void memrun_module_free(memrun_module *module);

// A public function, by its name without the `@`. NULL if there is none.
const memrun_function *memrun_lookup(const memrun_module *module, const char *name);
// The public functions in the order of the text. NULL past the end.
const memrun_function *memrun_function_at(const memrun_module *module, size_t index);
// It lives as long as the module. NULL for NULL.
const memrun_signature *memrun_signature_of(const memrun_function *function);

// ---- Calls

// Checks the arguments against the signature, then runs the function. A fault comes back as the
// error: `results` is then left alone, what the call allocated is freed unless its descriptor was
// stored in memory, and the module stays usable.
//
// Arguments are borrowed, never copied, and deallocating one is an `invalid free`. The allocation
// behind one runs from `data` across every element that its layout reaches.
//
// A result has `owned` set only if it is a fresh allocation, which `memrun_view_release` frees; of
// several results on one buffer, the first owns it. Any other result lives as long as the argument
// or the module that it points into.
memrun_error *memrun_call(const memrun_function *function, const memrun_value *args, size_t nargs,
                          memrun_value *results, size_t nresults);

// Gives the same function, compiled now with these arguments' offsets, sizes and strides as
// constants. Its signature shows them, and its calls must match them. `memrun_call` specialises
// heavy calls by itself; this is for a host that wants no call to wait for the compiler.
memrun_error *memrun_specialize(const memrun_function *function, const memrun_value *args,
                                size_t nargs, const memrun_function **specialized);

// Gives a native pointer with the ABI of upstream's `_mlir_ciface_` wrappers, to be cast to its
// real type: a memref is passed as the address of its descriptor, and a memref result or several
// results are written through an extra first argument. It waits for the compiler once for each
// function, and the pointer lives as long as the module.
//
// As with upstream, the function may deallocate an argument, and the caller frees the `allocated`
// pointer of a fresh result with `free`. There is no way to return a fault, so one is printed, and
// the process aborts.
typedef void (*memrun_code)(void);
memrun_error *memrun_ciface(const memrun_function *function, memrun_code *code);

// ---- DLPack

struct DLManagedTensor;

// Describes a tensor in CPU memory. The view borrows its data. Unsigned integers become the
// signless type of their width.
memrun_error *memrun_from_dlpack(const struct DLManagedTensor *managed, memrun_view *view);
// Makes a tensor, which its `deleter` frees. The view's `owned` buffer, if it has one, moves to the
// tensor. A read-only view is refused, because the tensor could not say so.
memrun_error *memrun_to_dlpack(memrun_view *view, struct DLManagedTensor **tensor);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
