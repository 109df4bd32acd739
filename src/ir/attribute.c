#include "ir/attribute.h"

#include "ir/layout.h"

#include <stdlib.h>
#include <string.h>

// The arrays that an attribute points to, each of which is compared by its bytes.
typedef struct {
  const void *data;
  size_t bytes;
} Span;

enum { SPAN_COUNT = 6 };

#define SPAN_OF(list) ((Span){(list).items, sizeof *(list).items * (size_t)(list).count})

static void spans_of(const Attribute *a, Span spans[SPAN_COUNT]) {
  spans[0] = (Span){a->data, a->length};
  spans[1] = SPAN_OF(a->items);
  spans[2] = SPAN_OF(a->entries);
  spans[3] = SPAN_OF(a->integers);
  spans[4] = SPAN_OF(a->map.results);
  spans[5] = (Span){a->map.equalities, a->map.equalities ? (size_t)a->map.results.count : 0};
}

static uint64_t hash_attribute(const Attribute *a) {
  uint64_t hash = hash_word(a->kind, (uintptr_t)a->type ^ (uintptr_t)a->enumeration);
  hash = hash_word(hash_word(hash, (uint64_t)a->bits), (uint64_t)(a->bits >> 64));
  hash = hash_word(hash, (uintptr_t)a->name + (uint64_t)a->offset);
  hash = hash_word(hash, (uint64_t)a->map.dimension_count << 32 | (uint64_t)a->map.symbol_count);
  Span spans[SPAN_COUNT];
  spans_of(a, spans);
  for (int i = 0; i < SPAN_COUNT; i++)
    if (spans[i].bytes)
      hash = hash_bytes(hash, spans[i].data, spans[i].bytes);
  return hash;
}

static bool attribute_matches(const void *item, const void *key) {
  const Attribute *a = item, *b = key;
  if (a->kind != b->kind || a->splat != b->splat || a->type != b->type || a->bits != b->bits ||
      a->name != b->name || a->offset != b->offset || a->enumeration != b->enumeration ||
      a->resource != b->resource || a->map.dimension_count != b->map.dimension_count ||
      a->map.symbol_count != b->map.symbol_count)
    return false;
  Span ours[SPAN_COUNT], theirs[SPAN_COUNT];
  spans_of(a, ours);
  spans_of(b, theirs);
  for (int i = 0; i < SPAN_COUNT; i++)
    if (ours[i].bytes != theirs[i].bytes ||
        (ours[i].bytes && memcmp(ours[i].data, theirs[i].data, ours[i].bytes) != 0))
      return false;
  return true;
}

// Strings are kept as names where they can be, so that a symbol's name compares by pointer.
static const char *copy_data(Context *context, const char *data, size_t length) {
  if (!memchr(data, '\0', length))
    return intern_bytes(context, data, length);
  return memcpy(arena_allocate(&context->arena, length + 1), data, length);
}

static Attribute *copy_attribute(Context *context, const Attribute *fields) {
  Arena *arena = &context->arena;
  Attribute *copy = arena_copy(arena, fields, sizeof *fields);
  if (fields->kind != ATTRIBUTE_ELEMENTS && (fields->data || fields->kind == ATTRIBUTE_STRING))
    copy->data = copy_data(context, fields->data ? fields->data : "", fields->length);
  copy->items = COPY_LIST(arena, fields->items);
  copy->entries = COPY_LIST(arena, fields->entries);
  copy->integers = COPY_LIST(arena, fields->integers);
  copy->map.results = COPY_LIST(arena, fields->map.results);
  if (fields->map.equalities)
    copy->map.equalities =
        arena_copy(arena, fields->map.equalities, (size_t)fields->map.results.count);
  return copy;
}

const Attribute *attribute_intern(Context *context, Attribute fields) {
  void **place = table_place(&context->arena, &context->attributes, hash_attribute(&fields),
                             attribute_matches, &fields);
  if (!*place)
    *place = copy_attribute(context, &fields);
  return *place;
}

const Attribute *attribute_unit(Context *context) {
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_UNIT});
}

const Attribute *attribute_scalar(Context *context, const Type *type, Bits bits) {
  AttributeKind kind = type->kind == TYPE_FLOAT ? ATTRIBUTE_FLOAT : ATTRIBUTE_INTEGER;
  return attribute_intern(
      context, (Attribute){.kind = kind, .type = type, .bits = bits_truncate(bits, type->width)});
}

const Attribute *attribute_i64(Context *context, int64_t value) {
  return attribute_scalar(context, type_integer(context, 64), (Bits)value);
}

const Attribute *attribute_string(Context *context, const char *string) {
  return attribute_intern(
      context, (Attribute){.kind = ATTRIBUTE_STRING, .data = string, .length = strlen(string)});
}

const Attribute *attribute_type(Context *context, const Type *type) {
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_TYPE, .type = type});
}

const Attribute *attribute_symbol(Context *context, const char *name) {
  return attribute_intern(context,
                          (Attribute){.kind = ATTRIBUTE_SYMBOL, .name = intern(context, name)});
}

const Attribute *attribute_array(Context *context, AttributeList items) {
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_ARRAY, .items = items});
}

const Attribute *attribute_dense_array(Context *context, int width, IntegerList integers) {
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_DENSE_ARRAY,
                                               .type = type_integer(context, width),
                                               .integers = integers});
}

const Attribute *attribute_map(Context *context, AffineMap map) {
  AttributeKind kind = map.equalities ? ATTRIBUTE_INTEGER_SET : ATTRIBUTE_AFFINE_MAP;
  return attribute_intern(context, (Attribute){.kind = kind, .map = map});
}

const Attribute *attribute_strided(Context *context, int64_t offset, IntegerList strides) {
  return attribute_intern(
      context, (Attribute){.kind = ATTRIBUTE_STRIDED, .offset = offset, .integers = strides});
}

const Attribute *attribute_enum(Context *context, const EnumInfo *enumeration, int64_t value) {
  if (!enumeration->attribute_name)
    return attribute_scalar(context, type_integer(context, enumeration->width), (Bits)value);
  return attribute_intern(
      context,
      (Attribute){.kind = ATTRIBUTE_ENUM, .enumeration = enumeration, .bits = (Bits)value});
}

static int64_t integer_of_bits(const Type *type, Bits bits) {
  if (!type || !type_extends_with_sign(type) || type->width >= 64)
    return (int64_t)bits;
  return (int64_t)bits_signed(bits, type->width);
}

int64_t attribute_integer(const Attribute *attribute) {
  return integer_of_bits(attribute->type, attribute->bits);
}

Bits element_bits(const char *data, const Type *element, int64_t index) {
  Bits bits = 0;
  memcpy(&bits, data + index * element->size, (size_t)min_i64(element->size, sizeof bits));
  return bits_truncate(bits, element->width);
}

IntegerList attribute_integers(Context *context, const Attribute *attribute) {
  IntegerList integers = {0};
  if (!attribute)
    return integers;
  if (attribute->kind == ATTRIBUTE_DENSE_ARRAY)
    return SLICE(attribute->integers, 0, attribute->integers.count);
  if (attribute->kind == ATTRIBUTE_ELEMENTS && attribute->data) {
    const Type *element = attribute->type->element;
    for (int64_t i = 0; i < type_element_count(attribute->type); i++) {
      Bits bits = element_bits(attribute->data, element, attribute->splat ? 0 : i);
      PUSH(&context->arena, &integers, integer_of_bits(element, bits));
    }
  }
  for (int i = 0; i < attribute->items.count; i++)
    PUSH(&context->arena, &integers, attribute_integer(attribute->items.items[i]));
  return integers;
}

static const char *expand_sparse(Context *context, const Attribute *sparse, int64_t bytes) {
  const Type *type = sparse->type;
  const Attribute *values = sparse->items.items[1];
  IntegerList indices = attribute_integers(context, sparse->items.items[0]);
  char *data = arena_allocate(&context->arena, (size_t)bytes);
  int64_t size = type->element->size;
  for (int64_t n = 0; type->rank > 0 && n < indices.count / type->rank && values->data; n++) {
    int64_t position = 0;
    for (int d = 0; d < type->rank; d++) {
      int64_t index = indices.items[n * type->rank + d];
      if (index < 0 || index >= type->shape[d])
        return NULL;
      position = position * type->shape[d] + index;
    }
    if (!values->splat && (size_t)((n + 1) * size) > values->length)
      return NULL;
    memcpy(data + position * size, values->data + (values->splat ? 0 : n * size), (size_t)size);
  }
  return data;
}

const char *attribute_element_data(Context *context, const Attribute *elements) {
  if (elements->kind == ATTRIBUTE_ELEMENTS)
    return elements->data;
  int64_t bytes =
      static_multiply(type_element_count(elements->type), elements->type->element->size);
  if (bytes == DYNAMIC)
    return NULL;
  if (elements->kind == ATTRIBUTE_SPARSE)
    return expand_sparse(context, elements, bytes);
  const Resource *resource = elements->resource;
  return resource && resource->length >= (size_t)bytes ? resource->data : NULL;
}

bool attribute_is_opaque(const Attribute *attribute, const char *name) {
  return attribute->kind == ATTRIBUTE_OPAQUE && strcmp(attribute->name, name) == 0;
}

const EnumCase *enum_case_named(const EnumInfo *enumeration, const char *keyword) {
  for (const EnumCase *choice = enumeration->cases; choice->keyword; choice++)
    if (strcmp(choice->keyword, keyword) == 0)
      return choice;
  return NULL;
}

const char *enum_keyword(const EnumInfo *enumeration, int64_t value) {
  const EnumCase *choice = enumeration->cases;
  while (choice->keyword && choice->value != value)
    choice++;
  return choice->keyword;
}

const Attribute *attribute_find(NamedAttributeList entries, const char *name) {
  for (int i = 0; i < entries.count; i++)
    if (strcmp(entries.items[i].name, name) == 0)
      return entries.items[i].value;
  return NULL;
}

static int compare_entries(const void *a, const void *b) {
  return strcmp(((const NamedAttribute *)a)->name, ((const NamedAttribute *)b)->name);
}

void sort_entries(NamedAttributeList entries) {
  if (entries.count > 1)
    qsort(entries.items, (size_t)entries.count, sizeof *entries.items, compare_entries);
}
