// The memref dialect: buffers, and strided views of them. This file has the words that its rows
// use beyond the common ones.
#include "dialects/memref/combining.h"
#include "dialects/memref/memref.h"
#include "ir/spelling.h"
#include "syntax/directive.h"

// ---- Constraints

static bool holds_signless_integers(const Type *memref) {
  return type_is_integer(memref->element, memref->element->width);
}

static bool is_atomic_memref(const Type *type) {
  return type->kind == TYPE_MEMREF && type->rank != UNRANKED &&
         (holds_signless_integers(type) || type->element->kind == TYPE_FLOAT);
}

static bool is_shape_memref(const Type *type) {
  return type->kind == TYPE_MEMREF && type->rank == 1 &&
         (holds_signless_integers(type) || type->element->kind == TYPE_INDEX);
}

static const TypeConstraint constraints[] = {
    {"atomic_memref", "a ranked memref of signless integers or floats", is_atomic_memref},
    {"shape_memref", "a memref of signless integers or index, with one dimension", is_shape_memref},
    {0},
};

// ---- Sorts

static bool is_integer_attribute(const Attribute *attribute, int width) {
  return attribute->kind == ATTRIBUTE_INTEGER && type_is_integer(attribute->type, width);
}

static bool is_reassociation(const Attribute *groups) {
  bool valid = groups->kind == ATTRIBUTE_ARRAY;
  for (int g = 0; valid && g < groups->items.count; g++) {
    const Attribute *group = groups->items.items[g];
    valid = group->kind == ATTRIBUTE_ARRAY;
    for (int i = 0; valid && i < group->items.count; i++)
      valid = is_integer_attribute(group->items.items[i], 64);
  }
  return valid;
}

static bool is_initial_value(const Attribute *value) {
  return value->kind == ATTRIBUTE_UNIT || value->kind == ATTRIBUTE_ELEMENTS ||
         value->kind == ATTRIBUTE_RESOURCE || value->kind == ATTRIBUTE_SPARSE;
}

static bool is_locality(const Attribute *hint) {
  return is_integer_attribute(hint, 32) && hint->bits <= 3;
}

static const Type *locality_type(Context *context) {
  return type_integer(context, 32);
}

static bool is_map(const Attribute *attribute) {
  return attribute->kind == ATTRIBUTE_AFFINE_MAP;
}

static void print_bare_map(Printer *printer, const Attribute *attribute) {
  spell_bare_map(printer_text(printer), attribute);
}

// Booleans that are written as one of two keywords.
static const EnumInfo prefetch_accesses = {
    .width = 1, .cases = (const EnumCase[]){{"read", false}, {"write", true}, {0}}};
static const EnumInfo prefetch_caches = {
    .width = 1, .cases = (const EnumCase[]){{"instr", false}, {"data", true}, {0}}};

static const AttributeSort sorts[] = {
    {"atomic_rmw_kind", "a kind of atomic update", .enumeration = &atomic_rmw_kinds},
    {"bare_map", "an affine map", is_map, .parse = parse_bare_map, .print = print_bare_map},
    {"initial_value", "elements, or a unit attribute for uninitialized", is_initial_value},
    {"locality", "an i32 from 0 to 3", is_locality, .implied_type = locality_type},
    {"prefetch_access", "true or false", .enumeration = &prefetch_accesses},
    {"prefetch_cache", "true or false", .enumeration = &prefetch_caches},
    {"reassociation", "an array of arrays of i64 integers", is_reassociation},
    {0},
};

// ---- Directives

// custom<SameTypes>(type($operands), type($results)): one list of types stands for both.
static void parse_same_types(Parser *parser, DirectiveArgument *arguments) {
  arguments[0].types = arguments[1].types = parse_types(parser);
}

static void print_same_types(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  print_types(printer, arguments[0].types);
}

static const Directive directives[] = {
    {"InitialValue", parse_initial_value, print_initial_value},
    {"SameTypes", parse_same_types, print_same_types},
    {0},
};

static const OpInfo *const tables[] = {
    memref_access_rows,   memref_allocation_rows,
    memref_atomic_rows,   memref_cast_rows,
    memref_dma_rows,      memref_global_rows,
    memref_metadata_rows, memref_reshape_rows,
    memref_view_rows,     NULL,
};

const Dialect memref_dialect = {
    .name = "memref",
    .tables = tables,
    .constraints = constraints,
    .sorts = sorts,
    .directives = directives,
};
