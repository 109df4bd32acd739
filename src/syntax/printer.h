// Writes IR as text that parses back to the same IR.
//
// Everything after `print_module` is for ops' hooks, and mirrors syntax/parser.h. A hook starts
// right after the op's name, and writes its own spaces.
#pragma once

#include "ir/dialect.h"

typedef struct {
  bool generic; // use the generic syntax for every op
} PrintOptions;

// Values and blocks are renumbered in each isolated op and locations are left out, so equal code
// gives equal text wherever it came from.
void print_module(Context *context, const Op *module, PrintOptions options, Text *out);

Context *printer_context(Printer *printer);
Text *printer_text(Printer *printer);     // for the `spell_*` functions
Arena *printer_scratch(Printer *printer); // lasts at least until the op is printed
void print(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void print_newline(Printer *printer); // and the op's indentation

void print_value(Printer *printer, const Value *value);
void print_values(Printer *printer, ValueList values);      // with commas
void print_value_types(Printer *printer, ValueList values); // with commas
void print_types(Printer *printer, TypeList types);         // with commas
void print_result_types(Printer *printer, TypeList types);  // in parentheses where they are needed
void print_attribute(Printer *printer, const Attribute *attribute);
void print_attribute_without_type(Printer *printer, const Attribute *attribute);
void print_enum(Printer *printer, const EnumInfo *enumeration, int64_t value);
void print_successor(Printer *printer, const Block *block);
void print_assignments(Printer *printer, ValueList arguments, ValueList values); // `(%a = %x)`

// The results of `map` with commas, in terms of the dimensions then the symbols.
void print_affine_uses(Printer *printer, const AffineMap *map, ValueList operands);

// ` {...}` or ` attributes {...}`, or nothing. `elided` lists names, with spaces between them.
void print_attribute_dictionary(Printer *printer, const Op *op, const char *elided);
void print_keyword_attribute_dictionary(Printer *printer, const Op *op, const char *elided);

// `{...}`. The entry block's label is left out if the op has shown its arguments already, and the
// row's `terminator` if it carries nothing.
void print_region(Printer *printer, const Region *region, bool arguments_shown);
