// The ptr dialect's types and attributes.
//
// A pointer is typed only by its memory space, and all spaces share the one address space. The
// attributes are kept as opaque text, in one spelling each so that equal ones are the same.
#include "dialects/ptr/ptr.h"

#include "ir/spelling.h"
#include "syntax/parser.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Types

bool is_ptr(const Type *type) {
  return type->kind == TYPE_POINTER && strcmp(type->name, "ptr.ptr") == 0;
}

const Type *metadata_type(Context *context, const Type *memref) {
  if (memref->kind != TYPE_MEMREF)
    return NULL;
  return type_intern(context, (Type){.kind = TYPE_METADATA,
                                     .name = intern(context, "ptr.ptr_metadata"),
                                     .element = memref});
}

static const Type *parse_pointer_parameter(Parser *parser) {
  Context *context = parser_context(parser);
  Location location = parser_location(parser);
  const Attribute *space = parse_attribute(parser);
  if (!attribute_is_opaque(space, "ptr.generic_space") &&
      !attribute_is_opaque(space, "ptr.int_space") &&
      !attribute_is_opaque(space, "llvm.address_space"))
    parser_fail(parser, location,
                "expected #ptr.generic_space or #llvm.address_space<N> as a memory space, found %s",
                attribute_spelling(context, space));
  return type_intern(
      context,
      (Type){.kind = TYPE_POINTER, .name = intern(context, "ptr.ptr"), .memory_space = space});
}

static const Type *parse_metadata_parameter(Parser *parser) {
  Location location = parser_location(parser);
  const Type *described = parse_type(parser);
  const Type *type = metadata_type(parser_context(parser), described);
  if (!type)
    parser_fail(parser, location, "expected a memref, found '%s', which has no metadata",
                described->spelling);
  return type;
}

const Type *ptr_parse_type(Parser *parser, const char *mnemonic) {
  bool is_pointer = strcmp(mnemonic, "ptr") == 0;
  if (!is_pointer && strcmp(mnemonic, "ptr_metadata") != 0)
    parser_fail(parser, parser_location(parser),
                "expected !ptr.ptr or !ptr.ptr_metadata, found !ptr.%s", mnemonic);
  expect_token(parser, "<");
  const Type *type =
      is_pointer ? parse_pointer_parameter(parser) : parse_metadata_parameter(parser);
  expect_token(parser, ">");
  return type;
}

void ptr_spell_type(Text *out, const Type *type) {
  text_format(out, "!%s<", type->name);
  if (type->kind == TYPE_POINTER)
    spell_attribute(out, type->memory_space);
  else
    text_append(out, type->element->spelling);
  text_append(out, ">");
}

// ---- Attributes. Each function reads what follows the mnemonic, and returns its text.

static const char *parse_number(Parser *parser) {
  Context *context = parser_context(parser);
  expect_token(parser, "<");
  if (!next_starts(parser, NEXT_INTEGER))
    parser_fail(parser, parser_location(parser), "expected an integer");
  // As an attribute, so that an address may use all 64 bits.
  const Attribute *number = parse_attribute_of_type(parser, type_integer(context, 64));
  expect_token(parser, ">");
  return arena_format(&context->arena, "%" PRIu64, (uint64_t)number->bits);
}

uint64_t constant_address(const Attribute *constant) {
  return constant->length ? strtoull(constant->data, NULL, 10) : 0;
}

enum { SIZE, ABI, PREFERRED, INDEX, SPEC_FIELD_COUNT, NOT_GIVEN = -1 };
static const char *const spec_fields[SPEC_FIELD_COUNT] = {"size", "abi", "preferred", "index"};

static void parse_spec_field(Parser *parser, int64_t bits[SPEC_FIELD_COUNT]) {
  Location location = parser_location(parser);
  int field = 0;
  while (field < SPEC_FIELD_COUNT && !accept_token(parser, spec_fields[field]))
    field++;
  if (field == SPEC_FIELD_COUNT || bits[field] != NOT_GIVEN)
    parser_fail(parser, location, "expected size, abi, preferred or index, each at most once");
  expect_token(parser, "=");
  bits[field] = parse_integer(parser);
  if (bits[field] < 0 || bits[field] > UINT32_MAX || bits[field] % 8 != 0)
    parser_fail(parser, location,
                "expected a whole number of bytes for '%s', found %" PRId64 " bits",
                spec_fields[field], bits[field]);
}

// The layout of pointers on some target. Programs may carry one, but run with this machine's.
static const char *parse_spec(Parser *parser) {
  Location location = parser_location(parser);
  int64_t bits[SPEC_FIELD_COUNT] = {NOT_GIVEN, NOT_GIVEN, NOT_GIVEN, NOT_GIVEN};
  expect_token(parser, "<");
  for (int i = 0; list_continues(parser, i, ">"); i++)
    parse_spec_field(parser, bits);

  Text text = {.arena = &parser_context(parser)->arena};
  for (int field = 0; field < SPEC_FIELD_COUNT; field++) {
    if (bits[field] != NOT_GIVEN)
      text_format(&text, "%s%s = %" PRId64, field ? ", " : "", spec_fields[field], bits[field]);
    else if (field != INDEX)
      parser_fail(parser, location, "expected a value for '%s'", spec_fields[field]);
  }
  if (bits[PREFERRED] < bits[ABI])
    parser_fail(parser, location, "expected a preferred alignment of at least the ABI's");
  return text_string(&text);
}

static const Type *parse_constant_type(Parser *parser) {
  expect_token(parser, ":");
  Location location = parser_location(parser);
  const Type *type = parse_type(parser);
  if (!is_ptr(type))
    parser_fail(parser, location, "expected a !ptr.ptr, found '%s'", type->spelling);
  return type;
}

static const struct {
  const char *mnemonic;
  const char *(*parse_parameters)(Parser *parser);
  bool typed;
} attributes[] = {
    {"generic_space"},       {"int_space", parse_number}, // from the dialect's draft
    {"null", .typed = true}, {"address", parse_number, .typed = true},
    {"spec", parse_spec},
};

const Attribute *ptr_parse_attribute(Parser *parser, const char *mnemonic) {
  Context *context = parser_context(parser);
  for (int i = 0; i < COUNT_OF(attributes); i++) {
    if (strcmp(mnemonic, attributes[i].mnemonic) != 0)
      continue;
    Attribute fields = {.kind = ATTRIBUTE_OPAQUE,
                        .name = intern(context, arena_format(&context->arena, "ptr.%s", mnemonic))};
    if (attributes[i].parse_parameters) {
      fields.data = attributes[i].parse_parameters(parser);
      fields.length = strlen(fields.data);
    }
    fields.type = attributes[i].typed ? parse_constant_type(parser) : NULL;
    return attribute_intern(context, fields);
  }
  parser_fail(parser, parser_location(parser), "the ptr dialect has no attribute #ptr.%s",
              mnemonic);
}
