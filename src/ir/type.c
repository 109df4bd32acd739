#include "ir/type.h"

#include "ir/layout.h"
#include "ir/spelling.h"

#include <string.h>

static int shape_length(const Type *type) {
  if (!type->shape)
    return 0;
  return type->kind == TYPE_ARRAY ? 1 : (int)max_i64(type->rank, 0);
}

static uint64_t hash_types(uint64_t hash, TypeList types) {
  for (int i = 0; i < types.count; i++)
    hash = hash_word(hash, (uintptr_t)types.items[i]);
  return hash_word(hash, (uint64_t)types.count);
}

static uint64_t hash_type(const Type *type) {
  uint64_t hash = hash_word(type->kind, (uint64_t)type->width << 8 | type->signedness);
  hash = hash_word(hash, (uintptr_t)type->name ^ (uintptr_t)type->element << 1);
  hash = hash_word(hash, (uintptr_t)type->layout ^ (uintptr_t)type->memory_space << 1);
  hash = hash_word(hash, (uintptr_t)type->identifier ^ type->scalable);
  for (int d = 0; d < shape_length(type); d++)
    hash = hash_word(hash, (uint64_t)type->shape[d]);
  return hash_types(hash_types(hash, type->members), type->results);
}

static bool type_matches(const void *item, const void *key) {
  const Type *a = item, *b = key;
  if (a->kind != b->kind || a->name != b->name || a->width != b->width ||
      a->signedness != b->signedness || a->element != b->element || a->rank != b->rank ||
      a->scalable != b->scalable || a->layout != b->layout || a->memory_space != b->memory_space ||
      a->packed != b->packed || a->variadic != b->variadic || a->identifier != b->identifier ||
      shape_length(a) != shape_length(b))
    return false;
  for (int d = 0; d < shape_length(a); d++)
    if (a->shape[d] != b->shape[d])
      return false;
  return type_lists_equal(a->members, b->members) && type_lists_equal(a->results, b->results);
}

const Type *type_intern(Context *context, Type fields) {
  Arena *arena = &context->arena;
  if (fields.kind == TYPE_MEMREF && fields.layout && fields.layout->kind == ATTRIBUTE_AFFINE_MAP &&
      affine_is_identity(&fields.layout->map))
    fields.layout = NULL;
  uint64_t hash = hash_type(&fields);
  const Type *known = table_find(&context->types, hash, type_matches, &fields);
  if (known)
    return known;

  Type *type = arena_copy(arena, &fields, sizeof fields);
  type->shape = arena_copy(arena, fields.shape, sizeof(int64_t) * (size_t)shape_length(&fields));
  type->members = COPY_LIST(arena, fields.members);
  type->results = COPY_LIST(arena, fields.results);
  layout_compute(type);
  Text spelling = {.arena = arena};
  spell_type(context, &spelling, type);
  type->spelling = text_string(&spelling);
  *table_place(arena, &context->types, hash, type_matches, type) = type;
  return type;
}

const Type *type_index(Context *context) {
  return type_intern(context, (Type){.kind = TYPE_INDEX, .width = 64});
}

const Type *type_integer(Context *context, int width) {
  return type_intern(context, (Type){.kind = TYPE_INTEGER, .width = width});
}

const Type *type_float(Context *context, int width) {
  const char *name = intern(context, width == 16 ? "f16" : width == 32 ? "f32" : "f64");
  return type_intern(context, (Type){.kind = TYPE_FLOAT, .name = name, .width = width});
}

const Type *type_vector(Context *context, const Type *element, int rank, const int64_t *shape) {
  return type_intern(context,
                     (Type){.kind = TYPE_VECTOR, .element = element, .rank = rank, .shape = shape});
}

const Type *type_tensor(Context *context, const Type *element, int rank, const int64_t *shape) {
  return type_intern(context,
                     (Type){.kind = TYPE_TENSOR, .element = element, .rank = rank, .shape = shape});
}

const Type *type_memref(Context *context, const Type *element, int rank, const int64_t *shape,
                        const Attribute *layout, const Attribute *memory_space) {
  return type_intern(context, (Type){.kind = TYPE_MEMREF,
                                     .element = element,
                                     .rank = rank,
                                     .shape = shape,
                                     .layout = layout,
                                     .memory_space = memory_space});
}

const Type *type_function(Context *context, TypeList inputs, TypeList results) {
  return type_intern(context, (Type){.kind = TYPE_FUNCTION, .members = inputs, .results = results});
}

const Type *type_with_element(Context *context, const Type *type, const Type *element) {
  if (!type_is_shaped(type))
    return element;
  Type fields = *type;
  fields.element = element;
  return type_intern(context, fields);
}

bool type_is_shaped(const Type *type) {
  return type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF;
}

bool type_is_integer(const Type *type, int width) {
  return type->kind == TYPE_INTEGER && type->width == width && type->signedness == SIGNLESS;
}

bool type_extends_with_sign(const Type *type) {
  return type->signedness != UNSIGNED && type->width > 1;
}

bool type_is_bf16(const Type *type) {
  return type->kind == TYPE_FLOAT && strcmp(type->name, "bf16") == 0;
}

bool type_has_static_shape(const Type *type) {
  return type->rank != UNRANKED && type_dynamic_size_count(type) == 0;
}

int type_dynamic_size_count(const Type *type) {
  int count = 0;
  for (int d = 0; d < type->rank; d++)
    count += type->shape[d] == DYNAMIC;
  return count;
}

bool type_lists_equal(TypeList a, TypeList b) {
  if (a.count != b.count)
    return false;
  for (int i = 0; i < a.count; i++)
    if (a.items[i] != b.items[i])
      return false;
  return true;
}

const Type *type_scalar(const Type *type) {
  return type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR ? type->element : type;
}

int64_t type_element_count(const Type *type) {
  int64_t count = type->rank == UNRANKED ? DYNAMIC : 1;
  for (int d = 0; d < shape_length(type); d++)
    count = static_multiply(count, type->shape[d]);
  return count;
}

const char *type_list_spelling(Context *context, TypeList types) {
  Text text = {.arena = &context->arena};
  for (int i = 0; i < types.count; i++)
    text_format(&text, "%s%s", i ? ", " : "", types.items[i]->spelling);
  return text_string(&text);
}
