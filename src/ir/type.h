// Types. They are interned, so `==` compares them.
#pragma once

#include "ir/context.h"

#define DYNAMIC INT64_MIN // a `?` in a shape or a layout
enum { UNRANKED = -1 };

typedef LIST(const Type *) TypeList;
#define TYPES(...) LIST_OF(TypeList, const Type *, __VA_ARGS__)

typedef enum {
  TYPE_NONE,
  TYPE_INDEX,
  TYPE_INTEGER,
  TYPE_FLOAT,
  TYPE_COMPLEX,  // element
  TYPE_VECTOR,   // element, shape, scalable
  TYPE_TENSOR,   // element, shape, layout (its encoding)
  TYPE_MEMREF,   // element, shape, layout, memory_space
  TYPE_TUPLE,    // members
  TYPE_FUNCTION, // members (its inputs), results

  // A dialect's types have one of these structures, and the dialect's `name` for it.
  TYPE_POINTER,    // memory_space
  TYPE_METADATA,   // element: what a memref of that type holds besides its aligned pointer
  TYPE_STRUCT,     // members, packed, identifier
  TYPE_ARRAY,      // element, shape[0]
  TYPE_C_FUNCTION, // members, results (none or one), variadic
  TYPE_OPAQUE,     // nothing that can run; `identifier` holds its text between angle brackets
} TypeKind;

typedef enum { SIGNLESS, SIGNED, UNSIGNED } Signedness;

struct Type {
  TypeKind kind;
  const char *name; // interned: "f32", "f8E5M2", "llvm.ptr"; NULL for other builtin types
  int width;        // of an integer, index or float, in bits
  Signedness signedness;

  const Type *element;
  int rank; // or UNRANKED
  const int64_t *shape;
  uint64_t scalable;       // a bit for each dimension
  const Attribute *layout; // NULL for the identity, however it was written
  const Attribute *memory_space;

  TypeList members, results;
  bool packed, variadic;
  const char *identifier; // interned

  // Set by interning.
  const char *spelling;    // as the printer writes it
  int64_t size, alignment; // see ir/layout.h
};

// Returns the type with these fields. What they point to is copied.
const Type *type_intern(Context *context, Type fields);

const Type *type_index(Context *context);
const Type *type_integer(Context *context, int width);
const Type *type_float(Context *context, int width); // f16, f32 or f64
const Type *type_vector(Context *context, const Type *element, int rank, const int64_t *shape);
const Type *type_tensor(Context *context, const Type *element, int rank, const int64_t *shape);
const Type *type_memref(Context *context, const Type *element, int rank, const int64_t *shape,
                        const Attribute *layout, const Attribute *memory_space);
const Type *type_function(Context *context, TypeList inputs, TypeList results);

// The same vector, tensor or memref of another element; for any other type, `element` itself.
const Type *type_with_element(Context *context, const Type *type, const Type *element);

bool type_is_shaped(const Type *type);             // a vector, tensor or memref
bool type_is_integer(const Type *type, int width); // signless
bool type_is_bf16(const Type *type);
// Whether an integer is extended with its sign where no op says how: all but i1 and the unsigned.
bool type_extends_with_sign(const Type *type);
bool type_has_static_shape(const Type *type);
int type_dynamic_size_count(const Type *type);
bool type_lists_equal(TypeList a, TypeList b);

// The element of a vector or tensor; any other type is its own.
const Type *type_scalar(const Type *type);
// The product of a shape: 1 for a scalar, DYNAMIC if unknown or too large for 63 bits.
int64_t type_element_count(const Type *type);
// "f32, i64", for messages.
const char *type_list_spelling(Context *context, TypeList types);
