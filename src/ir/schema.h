// An op's row in the form that the parser, the printer and the verifier walk. A context reads a
// row's signature when it first meets the op, so a program pays only for the ops that it uses.
#pragma once

#include "ir/dialect.h"

typedef enum {
  FIELD_OPERAND,
  FIELD_RESULT,
  FIELD_ATTRIBUTE,
  FIELD_REGION,
  FIELD_SUCCESSOR,
  FIELD_KIND_COUNT,
} FieldKind;

typedef enum { EXACTLY_ONE, OPTIONAL, VARIADIC } Arity;

typedef LIST(const TypeConstraint *) ConstraintList;

typedef struct Field {
  const char *name; // interned
  FieldKind kind;
  Arity arity;
  int position;     // among the fields of its kind
  int loose_before; // how many of those before it are optional or variadic

  // An operand or result meets any one of `constraints`, if there are any.
  ConstraintList constraints;
  char variable; // shared by the fields that have its type, or 0
  const TypeDerivation *derivation;
  const struct Field *derived_from;

  const AttributeSort *sort;
  bool single_block;
} Field;

// Whether the field may stand for more or fewer than one. An optional region is there, but empty.
static inline bool field_is_loose(const Field *field) {
  return field->arity == VARIADIC || (field->arity == OPTIONAL && field->kind != FIELD_REGION);
}

typedef struct Format Format;

struct Schema {
  const OpInfo *info;
  const Dialect *dialect;
  LIST(Field) fields;
  int operand_field_count;
  int single_count[FIELD_KIND_COUNT], loose_count[FIELD_KIND_COUNT];
  bool has_segments;    // several operand fields are optional or variadic
  const Format *format; // read on first use; see syntax/
};

// NOLINTBEGIN(bugprone-macro-parentheses): declares `field`.
#define FOR_EACH_FIELD(field, schema)                                                              \
  for (const Field *field = (schema)->fields.items;                                                \
       field && field != (schema)->fields.items + (schema)->fields.count; field++)
// NOLINTEND(bugprone-macro-parentheses)

const OpInfo *row_find(Context *context, const char *name, size_t length); // NULL if unknown
const OpInfo *row_named(Context *context, const char *name); // the same, for a terminated name
const Dialect *dialect_find(const Context *context, const char *name, size_t length);
Schema *schema_of(Context *context, const OpInfo *info);
const Field *schema_field(const Schema *schema, const char *name); // NULL if it has none

// Looks a name up in the row's own dialect, then in `common`, then in the other dialects. `member`
// is the offset in a Dialect of a table whose entries, of `size` bytes, start with their names.
const void *schema_lookup(const Context *context, const Schema *schema, const char *name,
                          const void *common, size_t member, size_t size);

// Fails as an assertion does, for a mistake in a row's signature or format.
_Noreturn void schema_reject(const Schema *schema, const char *problem, const char *where);

// The place of a field among the op's operands, results, regions or successors.
typedef struct {
  int start, count;
} FieldSpan;

FieldSpan field_span(const Op *op, const Field *field);
int op_field_total(const Op *op, FieldKind kind); // how many of those the op has

// The operands or results that make up a field.
ValueList field_values(const Op *op, const Field *field);
