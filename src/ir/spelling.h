// Writes types, attributes and affine expressions as MLIR spells them.
#pragma once

#include "ir/attribute.h"

// Composes the spelling of a type that is being interned. Everyone else reads `type->spelling`.
void spell_type(Context *context, Text *out, const Type *type);

void spell_types(Text *out, TypeList types);        // with commas
void spell_result_types(Text *out, TypeList types); // in parentheses where they are needed

void spell_attribute(Text *out, const Attribute *attribute);
void spell_attribute_without_type(Text *out, const Attribute *attribute);
void spell_entries(Text *out, NamedAttributeList entries);   // `{a = 1 : i32, b}`
void spell_bare_map(Text *out, const Attribute *map_or_set); // `(d0, d1) -> (d1, d0)`
void spell_enum(Text *out, const EnumInfo *enumeration, int64_t value);
void spell_hex(Text *out, const void *bytes, size_t length); // two digits for each, in order
const char *attribute_spelling(Context *context, const Attribute *attribute);

// Spells dimensions and symbols with `names` (the dimensions, then the symbols), or as d0 and s0
// if that is NULL.
void spell_affine_expr(Text *out, const AffineExpr *expr, int dimension_count,
                       const char *const *names);

void spell_string(Text *out, const char *chars, size_t length); // quoted and escaped
void spell_name(Text *out, const char *name);                   // quoted only if it has to be
