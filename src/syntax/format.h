// A row's format, as the tree that both the parser and the printer walk.
#pragma once

#include "ir/schema.h"

typedef enum {
  ELEMENT_LITERAL,         // `text`
  ELEMENT_SPACE,           // ``, ` ` or `\n`: its text replaces the usual space
  ELEMENT_STRING,          // "text", a directive's argument
  ELEMENT_FIELD,           // $field; or all `operands`, `regions` or `successors`
  ELEMENT_TYPE,            // type($field), type(operands), type(results)
  ELEMENT_FUNCTIONAL_TYPE, // children: two of the last kind
  ELEMENT_DICTIONARY,      // attr-dict
  ELEMENT_KEYWORD_DICTIONARY,
  ELEMENT_GROUP,     // (children^) : (otherwise)?
  ELEMENT_CLAUSES,   // oilist; its children are groups that each start with a literal
  ELEMENT_DIRECTIVE, // children: its arguments
} ElementKind;

typedef struct Element Element;
typedef LIST(Element) ElementList;

struct Element {
  ElementKind kind;
  const char *text;
  FieldKind field_kind;
  const Field *field; // NULL for all of that kind
  bool is_anchor, is_reference;
  ElementList children, otherwise;
  const Directive *directive;
};

struct Format {
  ElementList elements;
  const char *shown; // the attributes that the dictionary leaves out, with spaces between
};

const Format *format_of(Context *context, const OpInfo *info); // whose row has one

extern const Directive common_directives[]; // ends with {0}

void print_by_format(Printer *printer, const Op *op);
