// Attributes: the constants that ops and types carry. They are interned, so `==` compares them.
#pragma once

#include "ir/affine.h"
#include "ir/type.h"
#include "support/bits.h"

typedef LIST(const Attribute *) AttributeList;

typedef struct {
  const char *name; // interned
  const Attribute *value;
} NamedAttribute;

typedef LIST(NamedAttribute) NamedAttributeList;

typedef struct {
  const char *keyword;
  int64_t value;
} EnumCase;

// An enumeration. With an `attribute_name`, it is written `#arith.fastmath<nnan,ninf>` in a
// dictionary; without, it is stored as a plain integer attribute of `width` bits.
typedef struct {
  const char *attribute_name;
  int width;
  const char *separator; // between the keywords of a set of flags; NULL for a single choice
  const EnumCase *cases; // ends with {0}
  bool spaced;           // it is written `#index<cmp_predicate eq>` instead
} EnumInfo;

// Both return NULL if there is no such case.
const EnumCase *enum_case_named(const EnumInfo *enumeration, const char *keyword);
const char *enum_keyword(const EnumInfo *enumeration, int64_t value);

typedef enum {
  ATTRIBUTE_UNIT,
  ATTRIBUTE_INTEGER,     // type, bits; `true` and `false` too. Past 128 bits: data
  ATTRIBUTE_FLOAT,       // type, bits
  ATTRIBUTE_STRING,      // data, and a type if one was given
  ATTRIBUTE_TYPE,        // type
  ATTRIBUTE_SYMBOL,      // name; items, the symbols nested under it in `@a::@b`
  ATTRIBUTE_ARRAY,       // items
  ATTRIBUTE_DICTIONARY,  // entries, sorted by name
  ATTRIBUTE_DENSE_ARRAY, // type (the element's), integers (for floats, their bits)
  ATTRIBUTE_ELEMENTS,    // type, data, splat; items instead, if the elements are strings
  ATTRIBUTE_RESOURCE,    // type, name, resource
  ATTRIBUTE_SPARSE,      // type, items (the indices and the values)
  ATTRIBUTE_AFFINE_MAP,  // map
  ATTRIBUTE_INTEGER_SET, // map
  ATTRIBUTE_STRIDED,     // offset, integers (the strides)
  ATTRIBUTE_ENUM,        // enumeration, bits
  ATTRIBUTE_OPAQUE,      // name, data (its text between the brackets), and a type if one was given
  ATTRIBUTE_LOCATION,    // data (its whole text)
  ATTRIBUTE_DISTINCT,    // bits (its number), items (the one attribute that it marks)
} AttributeKind;

// A blob that follows the ops in a file, so that it is filled in after its first mention.
typedef struct {
  const char *data; // NULL if the file never defines it
  size_t length;
  int64_t alignment;
} Resource;

struct Attribute {
  AttributeKind kind;
  bool splat; // `data` holds one element, which stands for all
  const Type *type;
  Bits bits;        // zero-extended from the type's width
  const char *name; // interned
  const char *data; // terminated. Elements lie row-major, `layout_size` apart, as in a memref
  size_t length;
  AttributeList items;
  NamedAttributeList entries;
  IntegerList integers;
  int64_t offset;
  AffineMap map;
  const EnumInfo *enumeration;
  Resource *resource;
};

// Returns the attribute with these fields. What they point to is copied, except `enumeration`,
// `resource`, and the `data` of elements, which may be huge and must be in the context's arena.
const Attribute *attribute_intern(Context *context, Attribute fields);

const Attribute *attribute_unit(Context *context);
const Attribute *attribute_scalar(Context *context, const Type *type,
                                  Bits bits); // integer or float
const Attribute *attribute_i64(Context *context, int64_t value);
const Attribute *attribute_string(Context *context, const char *string);
const Attribute *attribute_type(Context *context, const Type *type);
const Attribute *attribute_symbol(Context *context, const char *name);
const Attribute *attribute_array(Context *context, AttributeList items);
const Attribute *attribute_dense_array(Context *context, int width, IntegerList integers);
const Attribute *attribute_map(Context *context, AffineMap map); // or set, if it has `equalities`
const Attribute *attribute_strided(Context *context, int64_t offset, IntegerList strides);
const Attribute *attribute_enum(Context *context, const EnumInfo *enumeration, int64_t value);

// The value of an integer or enum attribute. Integers are sign-extended unless unsigned or i1.
int64_t attribute_integer(const Attribute *attribute);
// The integers of a dense array, an array of integers, or integer elements. Empty for NULL.
IntegerList attribute_integers(Context *context, const Attribute *attribute);
// The bytes of dense, sparse or resource elements, or NULL if the resource is missing or too short.
const char *attribute_element_data(Context *context, const Attribute *elements);

// One of the integers or floats in such data.
Bits element_bits(const char *data, const Type *element, int64_t index);
// Whether it is a dialect's attribute of this name, such as "llvm.zero", that is kept as text.
bool attribute_is_opaque(const Attribute *attribute, const char *name);

void sort_entries(NamedAttributeList entries);                                 // by name
const Attribute *attribute_find(NamedAttributeList entries, const char *name); // or NULL
