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
} FieldKind;

typedef enum { EXACTLY_ONE, OPTIONAL, VARIADIC } Arity;

typedef LIST(const TypeConstraint *) ConstraintList;

typedef struct Field {
  const char *name; // interned
  FieldKind kind;
  Arity arity;
  int position; // among the fields of its kind

  // An operand or result meets any one of `constraints`, if there are any.
  ConstraintList constraints;
  char variable; // shared by the fields that have its type, or 0
  const TypeDerivation *derivation;
  const struct Field *derived_from;

  const AttributeSort *sort;
  bool single_block;
} Field;

typedef struct Format Format;

struct Schema {
  const OpInfo *info;
  const Dialect *dialect;
  LIST(Field) fields;
  int operand_field_count;
  bool has_segments;    // several operand fields are optional or variadic
  const Format *format; // read on first use; see syntax/
};

const OpInfo *row_find(Context *context, const char *name, size_t length); // NULL if unknown
const Dialect *dialect_find(const Context *context, const char *name, size_t length);
Schema *schema_of(Context *context, const OpInfo *info);
const Field *schema_field(const Schema *schema, const char *name); // NULL if it has none

// The operands or results that make up a field.
ValueList field_values(const Op *op, const Field *field);
