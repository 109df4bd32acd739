// The llvm dialect's types: their syntax, and which types its ops take.
//
// Inside one of these types another may drop its `!llvm.`, as in `!llvm.struct<(ptr, i64)>`. The
// pointee of an old typed pointer is read and forgotten, so a struct that refers to itself through
// one needs no cycle here.
#include "dialects/llvm/llvm.h"

#include "ir/limits.h"
#include "ir/spelling.h"

#include <string.h>

static const char PREFIX[] = "!llvm.";

// ---- Making and telling types

static const Type *make_type(Context *context, const char *name, Type fields) {
  fields.name = intern(context, name);
  return type_intern(context, fields);
}

const Type *llvm_pointer(Context *context, int64_t address_space) {
  const Attribute *space = address_space ? attribute_i64(context, address_space) : NULL;
  return make_type(context, "llvm.ptr", (Type){.kind = TYPE_POINTER, .memory_space = space});
}

static const Type *struct_of(Context *context, TypeList members) {
  return make_type(context, "llvm.struct", (Type){.kind = TYPE_STRUCT, .members = members});
}

const Type *llvm_array(Context *context, const Type *element, int64_t length) {
  Type array = {.kind = TYPE_ARRAY, .element = element, .rank = 1, .shape = &length};
  return make_type(context, "llvm.array", array);
}

const Type *llvm_function(Context *context, TypeList inputs, TypeList results, bool variadic) {
  if (results.count == 1 && llvm_type_is(results.items[0], "llvm.void"))
    results.count = 0;
  Type function = {
      .kind = TYPE_C_FUNCTION, .members = inputs, .results = results, .variadic = variadic};
  return make_type(context, "llvm.func", function);
}

bool llvm_type_is(const Type *type, const char *name) {
  return type->name && !strcmp(type->name, name);
}

static int64_t address_space_of(const Type *pointer) {
  return pointer->memory_space ? attribute_integer(pointer->memory_space) : 0;
}

static bool is_own(const Type *type) {
  return !strncmp(type->spelling, PREFIX, strlen(PREFIX));
}

static bool is_scalar(const Type *type) {
  switch (type->kind) {
  case TYPE_INTEGER:
    return type->signedness == SIGNLESS;
  case TYPE_FLOAT:
    return type->width >= 16 && !llvm_type_is(type, "tf32");
  default:
    return type->kind == TYPE_POINTER;
  }
}

bool llvm_is_vector(const Type *type) {
  return type->kind == TYPE_VECTOR && type->rank == 1 && is_scalar(type->element);
}

bool llvm_is_aggregate(const Type *type) {
  return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

bool llvm_is_value(const Type *type) {
  if (is_own(type))
    return type->kind != TYPE_C_FUNCTION && !llvm_type_is(type, "llvm.void");
  return is_scalar(type) || llvm_is_vector(type);
}

bool llvm_is_storable(const Type *type) {
  return llvm_is_value(type) && !llvm_type_is(type, "llvm.token") &&
         !llvm_type_is(type, "llvm.label") && !llvm_type_is(type, "llvm.metadata");
}

// ---- Spelling

static const char *short_spelling(const Type *type) {
  return type->spelling + (is_own(type) ? strlen(PREFIX) : 0);
}

static void spell_members(Text *out, const Type *type) {
  text_append(out, "(");
  for (int i = 0; i < type->members.count; i++)
    text_format(out, "%s%s", i ? ", " : "", short_spelling(type->members.items[i]));
  if (type->variadic)
    text_append(out, type->members.count ? ", ..." : "...");
  text_append(out, ")");
}

static void spell_parameters(Text *out, const Type *type) {
  switch (type->kind) {
  case TYPE_POINTER:
    text_format(out, "%lld", (long long)address_space_of(type));
    break;
  case TYPE_ARRAY:
    text_format(out, "%lld x %s", (long long)type->shape[0], short_spelling(type->element));
    break;
  case TYPE_STRUCT:
    if (type->identifier)
      text_format(out, "%s, ", type->identifier);
    text_append(out, type->packed ? "packed " : "");
    spell_members(out, type);
    break;
  case TYPE_C_FUNCTION:
    text_format(out, "%s ", type->results.count ? short_spelling(type->results.items[0]) : "void");
    spell_members(out, type);
    break;
  default:
    text_append(out, type->identifier);
  }
}

void llvm_spell_type(Text *out, const Type *type) {
  text_format(out, "!%s", type->name);
  if ((type->kind == TYPE_POINTER && !type->memory_space) ||
      (type->kind == TYPE_OPAQUE && !type->identifier))
    return;
  text_append(out, "<");
  spell_parameters(out, type);
  text_append(out, ">");
}

// ---- Parsing. Each function starts inside the angle brackets.

static const Type *parse_inner_type(Parser *parser) {
  if (next_starts(parser, NEXT_TYPE) || !next_starts(parser, NEXT_KEYWORD))
    return parse_type(parser);
  parser_descend(parser);
  const Type *type = llvm_parse_type(parser, parse_keyword(parser));
  parser_ascend(parser);
  return type;
}

static const Type *parse_member(Parser *parser) {
  Location location = parser_location(parser);
  const Type *type = parse_inner_type(parser);
  if (is_own(type) && !llvm_is_value(type))
    parser_fail(parser, location, "expected the type of a value, found '%s'", type->spelling);
  return type;
}

static int64_t parse_count(Parser *parser, const char *what, int64_t limit) {
  Location location = parser_location(parser);
  int64_t count = parse_integer(parser);
  if (count < 0 || count > limit)
    parser_fail(parser, location, "expected %s from 0 to %lld", what, (long long)limit);
  return count;
}

int64_t llvm_parse_address_space(Parser *parser) {
  return parse_count(parser, "an address space", UINT32_MAX);
}

// A string, as it is spelled.
static Text parse_quoted(Parser *parser) {
  if (!next_starts(parser, NEXT_STRING))
    parser_fail(parser, parser_location(parser), "expected a name in quotes");
  Text text = {.arena = parser_scratch(parser)};
  spell_attribute(&text, parse_attribute(parser));
  return text;
}

static const Type *make_opaque(Parser *parser, const char *name, const Text *parameters) {
  Context *context = parser_context(parser);
  const char *identifier = parameters ? intern(context, text_string(parameters)) : NULL;
  return make_type(context, name, (Type){.kind = TYPE_OPAQUE, .identifier = identifier});
}

static const Type *parse_pointer(Parser *parser) {
  if (!next_starts(parser, NEXT_INTEGER)) {
    parse_inner_type(parser);
    if (!accept_token(parser, ","))
      return llvm_pointer(parser_context(parser), 0);
  }
  return llvm_pointer(parser_context(parser), llvm_parse_address_space(parser));
}

static const Type *parse_array(Parser *parser) {
  Location location = parser_location(parser);
  IntegerList shape = parse_dimensions(parser);
  if (shape.count != 1 || shape.items[0] == DYNAMIC)
    parser_fail(parser, location, "expected one constant length, as in '4 x f32'");
  return llvm_array(parser_context(parser), parse_member(parser), shape.items[0]);
}

static TypeList parse_members(Parser *parser, bool *variadic) {
  TypeList members = {0};
  expect_token(parser, "(");
  for (int i = 0; list_continues(parser, i, ")"); i++) {
    if (variadic && accept_token(parser, "...")) {
      *variadic = true;
      expect_token(parser, ")");
      break;
    }
    const Type *member = parse_member(parser);
    PUSH(parser_scratch(parser), &members, member);
  }
  return members;
}

static const Type *parse_struct(Parser *parser) {
  Type fields = {.kind = TYPE_STRUCT};
  if (next_starts(parser, NEXT_STRING)) {
    Text name = parse_quoted(parser);
    if (!accept_token(parser, ",")) // a struct's mention of itself
      return make_opaque(parser, "llvm.struct", &name);
    if (accept_token(parser, "opaque")) {
      text_append(&name, ", opaque");
      return make_opaque(parser, "llvm.struct", &name);
    }
    fields.identifier = intern(parser_context(parser), text_string(&name));
  }
  fields.packed = accept_token(parser, "packed");
  fields.members = parse_members(parser, NULL);
  return make_type(parser_context(parser), "llvm.struct", fields);
}

static const Type *parse_c_function(Parser *parser) {
  const Type *result = parse_inner_type(parser);
  bool variadic = false;
  TypeList inputs = parse_members(parser, &variadic);
  return llvm_function(parser_context(parser), inputs, TYPES(result), variadic);
}

static const Type *parse_target(Parser *parser) {
  Text text = parse_quoted(parser);
  while (accept_token(parser, ",")) {
    if (next_starts(parser, NEXT_INTEGER))
      text_format(&text, ", %lld", (long long)parse_count(parser, "a parameter", UINT32_MAX));
    else
      text_format(&text, ", %s", short_spelling(parse_inner_type(parser)));
  }
  return make_opaque(parser, "llvm.target", &text);
}

const Type *llvm_parse_type(Parser *parser, const char *mnemonic) {
  static const struct {
    const char *name;
    const Type *(*parse)(Parser *parser);
  } forms[] = {
      {"llvm.ptr", parse_pointer},
      {"llvm.array", parse_array},
      {"llvm.struct", parse_struct},
      {"llvm.func", parse_c_function},
      {"llvm.target", parse_target},
      {"llvm.void"},
      {"llvm.token"},
      {"llvm.label"},
      {"llvm.metadata"},
      {"llvm.ppc_fp128"},
      {"llvm.x86_amx"},
  };
  for (int i = 0; i < COUNT_OF(forms); i++) {
    if (strcmp(forms[i].name + strlen("llvm."), mnemonic))
      continue;
    if (!forms[i].parse)
      return make_opaque(parser, forms[i].name, NULL);
    if (forms[i].parse == parse_pointer && !next_is(parser, "<"))
      return llvm_pointer(parser_context(parser), 0);
    expect_token(parser, "<");
    const Type *type = forms[i].parse(parser);
    expect_token(parser, ">");
    return type;
  }
  parser_fail(parser, parser_location(parser), "the llvm dialect has no type '%s'", mnemonic);
}

// ---- Constraints

static const Type *the_default_pointer(Context *context) {
  return llvm_pointer(context, 0);
}

static bool is_pointer(const Type *type) {
  return llvm_type_is(type, "llvm.ptr");
}

static bool is_real(const Type *type) {
  return type->kind == TYPE_FLOAT && is_scalar(type);
}

static bool is_integer(const Type *type) {
  return type->kind == TYPE_INTEGER && is_scalar(type);
}

static bool is_boolean(const Type *type) {
  return type_is_integer(type, 1);
}

static bool is_not_aggregate(const Type *type) {
  return llvm_is_value(type) && !llvm_is_aggregate(type);
}

// A kind of lane gives two tests: of a vector of them, and of either that or one alone.
#define LANE_TESTS(kind)                                                                           \
  static bool is_##kind##_vector(const Type *type) {                                               \
    return llvm_is_vector(type) && is_##kind(type->element);                                       \
  }                                                                                                \
  static bool is_##kind##_or_vector(const Type *type) {                                            \
    return is_##kind(type) || is_##kind##_vector(type);                                            \
  }
LANE_TESTS(pointer)
LANE_TESTS(real)
LANE_TESTS(integer)
LANE_TESTS(boolean)

const TypeConstraint llvm_constraints[] = {
    {"value", "a type that LLVM has", llvm_is_value},
    {"storable", "a type that LLVM can keep in memory", llvm_is_storable},
    {"aggregate", "an !llvm.struct or !llvm.array", llvm_is_aggregate},
    {"not_aggregate", "a scalar or a 1-D vector that LLVM has", is_not_aggregate},
    {"pointer", "an !llvm.ptr", is_pointer},
    {"default_pointer", "!llvm.ptr", .exact = the_default_pointer},
    {"pointers", "an !llvm.ptr, or a 1-D vector of them", is_pointer_or_vector},
    {"floats", "a float of 16 bits or more, or a 1-D vector of them", is_real_or_vector},
    {"integers", "a signless integer, or a 1-D vector of them", is_integer_or_vector},
    {"booleans", "i1, or a 1-D vector of i1", is_boolean_or_vector},
    {"lanes", "a 1-D vector of signless integers, floats or pointers", llvm_is_vector},
    {"pointer_lanes", "a 1-D vector of !llvm.ptr", is_pointer_vector},
    {"float_lanes", "a 1-D vector of floats", is_real_vector},
    {"integer_lanes", "a 1-D vector of signless integers", is_integer_vector},
    {"boolean_lanes", "a 1-D vector of i1", is_boolean_vector},
    {0},
};

// ---- Derivations

static const Type *derive_flagged(Context *context, const Type *from) {
  const Type *flag = type_with_element(context, from, type_integer(context, 1));
  return struct_of(context, TYPES(from, flag));
}

static const Type *derive_pair(Context *context, const Type *from) {
  return struct_of(context, TYPES(from, from));
}

const TypeDerivation llvm_derivations[] = {
    {"flagged", derive_flagged}, // a struct of it and an i1 for each of its lanes
    {"pair", derive_pair},       // a struct of two of it
    {0},
};
