// Calls from a program to C, with the convention of upstream's lowering.
//
// A value travels as these C scalars:
//
//   an integer        32 or 64 bits wide, or two of 64 with the low half first. A narrower one is
//                     extended as `llvm.signext` or `llvm.zeroext` asks, and else with its sign,
//                     unless it is an i1 or unsigned
//   f16, bf16         the low 16 bits of a float, which is where a `_Float16` lies in its register
//   complex, a struct its members
//   a ranked memref   allocated, aligned, offset, the sizes and the strides
//   an unranked one   its rank and the address of its descriptor. A result's descriptor comes from
//                     malloc, and the caller frees it
//   a function        an address that C can call
//
// Two scalar results come back in a register each: as a struct of two members of 64 bits, in the
// low bits of an `int64_t`, a pointer or a `double`. More come back as a plain struct.
//
// A declaration marked `llvm.emit_c_interface` is called as `_mlir_ciface_NAME` instead. That takes
// each memref as the address of its descriptor, or of {rank, descriptor's address}. If there are
// several results, or the one is a memref, a complex or a struct, it returns nothing and writes
// them as a struct through an extra first argument.
#pragma once

#include "lower/descriptor.h"

typedef struct {
  Value *address;
  TypeList inputs, results;             // source types; `inputs` has one for each argument passed
  const Attribute *argument_attributes; // an array of dictionaries, or NULL
  bool c_interface;
  bool reads_whole_views; // so they can be checked against their allocations beforehand
  bool variadic;
  int fixed; // how many of a variadic function's `inputs` are named
} ForeignCall;

// Both take the parts of the arguments, and return those of the results.
ValueList lower_foreign_call(Builder *b, const ForeignCall *call, ValueList arguments);
ValueList call_declaration(Builder *b, const Op *declaration, ValueList arguments);

// ---- The convention itself, which c_interface.h follows in the other direction

#define C_INTERFACE_PREFIX "_mlir_ciface_"

// Appends the scalars, memrefs and functions that make up a value.
void append_c_members(Builder *b, const Type *type, TypeList *members);
int c_integer_width(int width);
// `all` is a function's `arg_attrs` or `res_attrs`, or NULL.
bool extends_with_sign(const Attribute *all, int position, const Type *type);
Value *half_in_float(Builder *b, Value *bits);
void check_alive(Builder *b, const Descriptor *memref, const char *message);

bool returns_through_pointer(TypeList results);
const Type *c_result_struct(Builder *b, TypeList types); // what that pointer points to
