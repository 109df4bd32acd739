// Writes the C header of an object file: a struct for each kind of descriptor, and the prototypes.
//
// A type's name follows from its structure, and each is defined under a guard of its own. So any
// number of generated headers can be included together, and their descriptors are interchangeable.
#include "engine/ahead/ahead.h"

#include "dialects/func/foreign.h"
#include "ir/layout.h"
#include "lower/numbers.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct {
  Context *context;
  Arena *arena;
  Text types, functions;
  Map defined; // by interned name
} Header;

// ---- Types

static const char *define(Header *h, const char *name, const char *definition) {
  name = intern(h->context, arena_format(h->arena, "memrun_%s", name));
  if (map_get(&h->defined, name))
    return name;
  map_put(h->arena, &h->defined, name, name);
  char *guard = arena_format(h->arena, "%s_DEFINED", name);
  for (char *c = guard; *c; c++)
    *c = (char)toupper(*c);
  text_format(&h->types, "#ifndef %s\n#define %s\n%s %s;\n#endif\n\n", guard, guard, definition,
              name);
  return name;
}

static bool is_number(const Type *type) {
  return type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX || type->kind == TYPE_FLOAT;
}

// A part of a name. Numbers are spelled as identifiers already.
static const char *short_name(Header *h, const Type *type) {
  if (type->kind == TYPE_COMPLEX)
    return arena_format(h->arena, "complex_%s", short_name(h, type->element));
  return is_number(type) ? type->spelling : type->kind == TYPE_POINTER ? "ptr" : "opaque";
}

static const char *integer_type(Header *h, const Type *type) {
  bool is_unsigned = type->signedness == UNSIGNED || type->kind == TYPE_FLOAT;
  if (type->width == 1)
    return "bool";
  if (type->width <= 64)
    return arena_format(h->arena, "%sint%d_t", is_unsigned ? "u" : "", 8 * (int)layout_size(type));
  return is_unsigned ? define(h, "ui128", "__extension__ typedef unsigned __int128")
                     : define(h, "i128", "__extension__ typedef __int128");
}

// What a value is in memory, where an f16 or a bf16 is its bits; NULL if C has no such type.
static const char *stored_type(Header *h, const Type *type) {
  if (type->kind == TYPE_POINTER)
    return define(h, "ptr", "typedef void *");
  if (type->kind == TYPE_COMPLEX)
    return define(
        h, short_name(h, type),
        arena_format(h->arena, "typedef struct {\n  %s re, im;\n}", stored_type(h, type->element)));
  if (!is_number(type))
    return NULL;
  if (type->kind == TYPE_FLOAT && !is_half(type))
    return type->width == 32 ? "float" : "double";
  return integer_type(h, type);
}

static const char *descriptor_type(Header *h, const Type *memref) {
  if (memref->rank == UNRANKED)
    return define(h, "memref_unranked",
                  "typedef struct {\n  int64_t rank;\n  void *descriptor;\n}");
  const char *element = stored_type(h, memref->element);
  Text definition = {.arena = h->arena};
  text_format(&definition, "typedef struct {\n  %s *allocated, *aligned;\n  int64_t offset",
              element ? element : "void");
  if (memref->rank)
    text_format(&definition, ", sizes[%d], strides[%d]", memref->rank, memref->rank);
  text_append(&definition, ";\n}");
  return define(
      h, arena_format(h->arena, "memref_%dd_%s", memref->rank, short_name(h, memref->element)),
      text_string(&definition));
}

static const char *member_type(Header *h, const Type *type) {
  return type->kind == TYPE_MEMREF ? descriptor_type(h, type) : stored_type(h, type);
}

// What a scalar is in a register.
static const char *passed_type(Header *h, const Type *type) {
  if (type_is_bf16(type))
    return define(h, "bf16_in_float", "// A bf16 travels in the low 16 bits.\ntypedef float");
  return is_half(type) ? define(h, "f16", "__extension__ typedef _Float16") : stored_type(h, type);
}

// ---- Functions

static const char *results_type(Header *h, const memrun_function *function) {
  TypeList results = function->type->results;
  if (results.count == 1 && member_type(h, results.items[0]))
    return member_type(h, results.items[0]);
  text_append(&h->functions, "typedef struct {\n");
  for (int i = 0; i < results.count; i++) {
    const Type *type = results.items[i];
    const char *member = member_type(h, type);
    if (member)
      text_format(&h->functions, "  %s r%d;\n", member, i);
    else
      text_format(&h->functions,
                  "  unsigned char r%d[%" PRId64 "] __attribute__((aligned(%" PRId64 ")));\n", i,
                  layout_size(type), layout_alignment(type));
  }
  const char *name = arena_format(h->arena, "memrun_results_of_%s", function->signature.name);
  text_format(&h->functions, "} %s;\n", name);
  return name;
}

// An aggregate is passed as its members.
static void add_parameter(Header *h, Text *list, const Type *type, const char *name) {
  const char *separator = list->length ? ",\n    " : "";
  if (type->kind == TYPE_MEMREF)
    text_format(list, "%sconst %s *%s", separator, descriptor_type(h, type), name);
  else if (!is_aggregate(type))
    text_format(list, "%s%s %s", separator, passed_type(h, type), name);
  TypeList parts = {0};
  bool has_members =
      is_aggregate(type) && append_part_types(h->context, type, &parts) && parts.count;
  for (int i = 0; has_members && i < aggregate_member_count(type); i++)
    add_parameter(h, list, aggregate_member(type, i), arena_format(h->arena, "%s_%d", name, i));
}

// Anything that could end the comment, continue it or form a trigraph becomes `_`.
static void add_comment(Text *out, const char *text) {
  text_append(out, "// ");
  for (const char *c = text; *c; c++) {
    bool is_plain = *c >= ' ' && *c <= '~' && *c != '\\' && !(*c == '?' && c[1] == '?');
    text_append_bytes(out, is_plain ? c : "_", 1);
  }
  text_append(out, "\n");
}

static void add_function(Header *h, const memrun_function *function) {
  const Type *type = function->type;
  const char *name = function->signature.name, *returned = "void";
  add_comment(&h->functions, arena_format(h->arena, "@%s%s", name, type->spelling));
  Text list = {.arena = h->arena};
  if (returns_through_pointer(type->results))
    text_format(&list, "%s *result", results_type(h, function));
  else if (type->results.count)
    returned = passed_type(h, type->results.items[0]);
  for (int i = 0; i < type->members.count; i++)
    add_parameter(h, &list, type->members.items[i], arena_format(h->arena, "arg%d", i));
  text_format(&h->functions, "%s " C_INTERFACE_PREFIX "%s(%s%s);\n\n", returned, name,
              list.length ? "\n    " : "void", text_string(&list));
}

void write_header(memrun_module *module, Text *out) {
  Arena *arena = &module->scratch;
  Header h = {&module->context, arena, {.arena = arena}, {.arena = arena}};
  for (int i = 0; i < module->roots.count; i++)
    add_function(&h, module->roots.items[i]);

  add_comment(out, arena_format(arena, "Generated by memrun " MEMRUN_VERSION " from %s.",
                                module->context.diag.source.name));
  uint64_t guard = hash_bytes(0, h.functions.chars, h.functions.length);
  text_format(out,
              "//\n"
              "// Link with `pkg-config --libs memrun-runtime`. Element (i, j) of a memref is\n"
              "// aligned[offset + i * strides[0] + j * strides[1]]. Give `free` the `allocated`\n"
              "// pointer of a fresh result, and the `descriptor` of an unranked one. A fault is\n"
              "// printed, and the process aborts.\n"
              "#ifndef MEMRUN_KERNELS_%016" PRIX64 "\n#define MEMRUN_KERNELS_%016" PRIX64 "\n\n"
              "#include <stdbool.h>\n#include <stdint.h>\n\n"
              "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
              "%s%s#ifdef __cplusplus\n}\n#endif\n\n#endif\n",
              guard, guard, text_string(&h.types), text_string(&h.functions));
}
