// The ptr dialect: untyped pointers, and arithmetic on them in bytes. This file has the words that
// its rows use beyond the common ones.
#include "dialects/ptr/ptr.h"

#include "syntax/directive.h"

// ---- Constraints

static bool is_ptr_like(const Type *type) {
  return type->rank != UNRANKED && is_ptr(type_scalar(type));
}

static bool is_offset_like(const Type *type) {
  const Type *scalar = type_scalar(type);
  return type->rank != UNRANKED &&
         (scalar->kind == TYPE_INDEX || type_is_integer(scalar, scalar->width));
}

static bool is_row(const Type *type) {
  return (type->kind == TYPE_VECTOR || type->kind == TYPE_TENSOR) && type->rank == 1;
}

static bool is_ptr_row(const Type *type) {
  return is_row(type) && is_ptr(type->element);
}

static const TypeConstraint constraints[] = {
    {"ptr", "a !ptr.ptr", is_ptr, .short_form = "ptr.ptr"},
    {"ptr_like", "a !ptr.ptr, or a vector or ranked tensor of them", is_ptr_like,
     .short_form = "ptr.ptr"},
    {"offset_like", "a signless integer or index, or a vector or ranked tensor of them",
     is_offset_like},
    {"row", "a vector or tensor of one dimension", is_row},
    {"ptr_row", "a vector or tensor of !ptr.ptr, of one dimension", is_ptr_row},
    {0},
};

static const TypeDerivation derivations[] = {{"metadata", metadata_type}, {0}};

// ---- Sorts

static bool is_pointer_constant(const Attribute *attribute) {
  return attribute_is_opaque(attribute, "ptr.null") ||
         attribute_is_opaque(attribute, "ptr.address");
}

// Upstream keeps an access's options as properties, which its generic syntax spells out even when
// they are not set: a flag as `false`, and an alignment as `[]` rather than `[8]`.

static bool is_flag(const Attribute *attribute) {
  return attribute->kind == ATTRIBUTE_UNIT ||
         (attribute->kind == ATTRIBUTE_INTEGER && type_is_integer(attribute->type, 1));
}

// The keyword in front of it says all there is to say.
static const Attribute *parse_flag(Parser *parser) {
  return attribute_unit(parser_context(parser));
}

static void print_flag(Printer *printer, const Attribute *attribute) {
  (void)printer, (void)attribute;
}

static bool is_zero(const Attribute *attribute) {
  return attribute->kind == ATTRIBUTE_INTEGER && attribute->bits == 0;
}

static bool is_empty_array(const Attribute *attribute) {
  return attribute->kind == ATTRIBUTE_ARRAY && attribute->items.count == 0;
}

static bool is_alignment(const Attribute *attribute) {
  if (attribute->kind != ATTRIBUTE_ARRAY || attribute->items.count != 1 ||
      attribute->items.items[0]->kind != ATTRIBUTE_INTEGER)
    return false;
  int64_t bytes = attribute_integer(attribute->items.items[0]);
  return bytes > 0 && (bytes & (bytes - 1)) == 0;
}

static const Attribute *parse_alignment(Parser *parser) {
  const Attribute *bytes = attribute_i64(parser_context(parser), parse_integer(parser));
  return attribute_array(parser_context(parser), (AttributeList){&bytes, 1});
}

static void print_alignment(Printer *printer, const Attribute *attribute) {
  print_attribute_without_type(printer, attribute->items.items[0]);
}

static const EnumInfo add_flags = {
    .width = 32,
    .cases = (const EnumCase[]){{"none", 0}, {"nusw", 1}, {"nuw", 2}, {"inbounds", 3}, {0}}};
static const EnumInfo diff_flags = {
    .width = 8,
    .separator = "|",
    .cases = (const EnumCase[]){{"none", 0}, {"nuw", 1}, {"nsw", 2}, {0}}};

static const AttributeSort sorts[] = {
    {"pointer_constant", "#ptr.null or #ptr.address", is_pointer_constant},
    {"flag", "a unit attribute, true or false", is_flag, .parse = parse_flag, .print = print_flag,
     .means_absent = is_zero},
    {"alignment", "a positive power of two", is_alignment, .means_absent = is_empty_array,
     .parse = parse_alignment, .print = print_alignment},
    {"ordering", "an atomic ordering", .enumeration = &ptr_orderings, .means_absent = is_zero},
    {"add_flags", "a flag of ptr_add", .enumeration = &add_flags, .means_absent = is_zero},
    {"diff_flags", "flags of ptr_diff", .enumeration = &diff_flags, .means_absent = is_zero},
    {0},
};

static const Directive directives[] = {{"SumType", parse_sum_type}, {0}};

static const OpInfo *const tables[] = {ptr_access_rows, ptr_address_rows, NULL};

const Dialect ptr_dialect = {
    .name = "ptr",
    .tables = tables,
    .constraints = constraints,
    .derivations = derivations,
    .sorts = sorts,
    .directives = directives,
    .parse_type = ptr_parse_type,
    .parse_attribute = ptr_parse_attribute,
    .spell_type = ptr_spell_type,
};
