#include "ir/context.h"

#include <string.h>

void context_init(Context *context, const Dialect *const *dialects, Source source) {
  *context = (Context){.dialects = dialects, .diag = {.arena = &context->arena, .source = source}};
}

void context_release(Context *context) {
  arena_release(&context->arena);
  arena_release(&context->scratch);
}

typedef struct {
  const char *chars;
  size_t length;
} Name;

static bool name_matches(const void *item, const void *key) {
  const Name *name = key;
  return strnlen(item, name->length + 1) == name->length &&
         memcmp(item, name->chars, name->length) == 0;
}

const char *intern_bytes(Context *context, const char *chars, size_t length) {
  Name name = {chars, strnlen(chars, length)};
  void **place = table_place(&context->arena, &context->names, hash_bytes(0, chars, name.length),
                             name_matches, &name);
  if (!*place)
    *place = memcpy(arena_allocate(&context->arena, name.length + 1), chars, name.length);
  return *place;
}

const char *intern(Context *context, const char *name) {
  return intern_bytes(context, name, strlen(name));
}
