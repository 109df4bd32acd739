// The arguments of a format's custom<Name>(...).
//
// Common to all dialects, with upstream's arguments:
//   custom<DynamicIndexList>($values, $integers)   `[%i, 4]`; `(%i, 4)` with a third argument "()"
//   custom<SymbolName>($sym_name)                  `@name`
#pragma once

#include "syntax/parser.h"
#include "syntax/printer.h"

// A directive's `parse` fills in each argument, and its `print` reads it. Which member counts
// follows from how the format writes the argument. One wrapped in ref() comes filled in.
struct DirectiveArgument {
  UseList uses;               // $operand, when parsing
  ValueList values;           // $operand, when printing
  TypeList types;             // type($operand) or type($result)
  const Attribute *attribute; // $attribute; NULL if absent
  BlockList successors;       // $successor
  RegionList regions;         // $region, when printing; parse one with `parse_region` and `state`
  const char *literal;        // "text"
  OpState *state;             // when parsing, always
};

// What DynamicIndexList does, for hooks: a dense array with DYNAMIC in the place of each value.
const Attribute *parse_mixed_list(Parser *parser, const char *opener, const char *closer,
                                  UseList *uses);
void print_mixed_list(Printer *printer, const Attribute *list, ValueList values); // no brackets
