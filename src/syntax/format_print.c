// Prints an op by its format, with spaces where upstream puts them.
#include "ir/constraints.h"
#include "ir/spelling.h"
#include "syntax/directive.h"
#include "syntax/format.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
  Printer *printer;
  const Op *op;
  const Format *format;
  bool wants_space, after_punctuation;
} Walk;

// ---- What an element stands for

static FieldSpan span_of(const Op *op, const Element *element) {
  return element->field ? field_span(op, element->field)
                        : (FieldSpan){0, op_field_total(op, element->field_kind)};
}

static DirectiveArgument contents_of(const Walk *walk, const Element *element) {
  const Op *op = walk->op;
  DirectiveArgument contents = {.literal = element->text};
  if (element->kind != ELEMENT_FIELD && element->kind != ELEMENT_TYPE)
    return contents;
  if (element->field_kind == FIELD_ATTRIBUTE)
    return (DirectiveArgument){.attribute = op_attribute(op, element->field->name)};
  FieldSpan span = span_of(op, element);
  if (element->field_kind == FIELD_REGION)
    contents.regions = SLICE(op->regions, span.start, span.count);
  else if (element->field_kind == FIELD_SUCCESSOR)
    contents.successors = SLICE(op->successors, span.start, span.count);
  else
    contents.values = SLICE(element->field_kind == FIELD_OPERAND ? op->operands : op->results,
                            span.start, span.count);
  if (element->kind == ELEMENT_TYPE)
    contents.types = types_of(printer_context(walk->printer), contents.values);
  return contents;
}

static bool any_present(const Walk *walk, ElementList elements, bool anchors_only);

static bool is_present(const Walk *walk, const Element *element) {
  if (element->children.count > 0)
    return any_present(walk, element->children, false);
  DirectiveArgument contents = contents_of(walk, element);
  return !element->is_reference &&
         (contents.attribute || contents.values.count || contents.successors.count ||
          (contents.regions.count && contents.regions.items[0]->blocks.count));
}

static bool any_present(const Walk *walk, ElementList elements, bool anchors_only) {
  for (int i = 0; i < elements.count; i++)
    if ((elements.items[i].is_anchor || !anchors_only) && is_present(walk, &elements.items[i]))
      return true;
  return false;
}

// ---- Writing it

static void print_sort(Printer *printer, const AttributeSort *sort, const Attribute *attribute) {
  if (sort->print) {
    sort->print(printer, attribute);
  } else if (sort->enumeration) {
    print(printer, "%s", sort->bracketed ? "<" : "");
    print_enum(printer, sort->enumeration, attribute_integer(attribute));
    print(printer, "%s", sort->bracketed ? ">" : "");
  } else if (sort->dense_width) {
    print(printer, "[");
    for (int i = 0; i < attribute->integers.count; i++)
      print(printer, "%s%" PRId64, i ? ", " : "", attribute->integers.items[i]);
    print(printer, "]");
  } else if (sort != unit_sort) {
    (sort->implied_type ? print_attribute_without_type : print_attribute)(printer, attribute);
  }
}

static void print_field(const Walk *walk, const Element *element) {
  Printer *printer = walk->printer;
  DirectiveArgument contents = contents_of(walk, element);
  if (contents.attribute)
    print_sort(printer, element->field->sort, contents.attribute);
  print_values(printer, contents.values);
  for (int i = 0; i < contents.regions.count; i++) {
    print(printer, "%s", i ? ", " : "");
    print_region(printer, contents.regions.items[i], false);
  }
  for (int i = 0; i < contents.successors.count; i++) {
    print(printer, "%s", i ? ", " : "");
    print_successor(printer, contents.successors.items[i]);
  }
}

static void print_directive(const Walk *walk, const Element *element) {
  DirectiveArgument *arguments =
      NEW_ARRAY(printer_scratch(walk->printer), DirectiveArgument, element->children.count + 1);
  for (int i = 0; i < element->children.count; i++)
    arguments[i] = contents_of(walk, &element->children.items[i]);
  element->directive->print(walk->printer, walk->op, arguments);
}

static void print_contents(const Walk *walk, const Element *element) {
  Printer *printer = walk->printer;
  if (element->kind == ELEMENT_FIELD) {
    print_field(walk, element);
  } else if (element->kind == ELEMENT_TYPE) {
    print_types(printer, contents_of(walk, element).types);
  } else if (element->kind == ELEMENT_FUNCTIONAL_TYPE) {
    print(printer, "(");
    print_contents(walk, &element->children.items[0]);
    print(printer, ") -> ");
    print_result_types(printer, contents_of(walk, &element->children.items[1]).types);
  } else if (element->directive->print) {
    print_directive(walk, element);
  }
}

// The space before something is taken back if it comes to nothing.
static void print_spaced(Walk *walk, const Element *element) {
  Text *text = printer_text(walk->printer);
  size_t before = text->length;
  text_append(text, walk->wants_space || !walk->after_punctuation ? " " : "");
  size_t start = text->length;
  print_contents(walk, element);
  if (text->length == start) {
    text->chars[text->length = before] = '\0';
    return;
  }
  walk->wants_space = true;
  walk->after_punctuation = false;
}

static void print_literal(Walk *walk, const char *literal) {
  bool is_single = !literal[1];
  bool clings = is_single && strchr(walk->after_punctuation ? ">)}]," : "<>(){}[],", *literal);
  print(walk->printer, "%s%s", walk->wants_space && !clings ? " " : "", literal);
  walk->wants_space = !is_single || !strchr("<({[", *literal);
  walk->after_punctuation = *literal != '_' && !isalpha((unsigned char)*literal);
}

static void print_sequence(Walk *walk, ElementList elements);

// The anchor may be in either branch.
static void print_group(Walk *walk, const Element *group) {
  bool inverted = false;
  for (int i = 0; i < group->otherwise.count; i++)
    inverted |= group->otherwise.items[i].is_anchor;
  bool present = any_present(walk, inverted ? group->otherwise : group->children, true);
  print_sequence(walk, present != inverted ? group->children : group->otherwise);
}

static void print_element(Walk *walk, const Element *element) {
  switch (element->kind) {
  case ELEMENT_LITERAL:
    print_literal(walk, element->text);
    break;
  case ELEMENT_SPACE:
    if (*element->text == '\n')
      print_newline(walk->printer);
    else
      print(walk->printer, "%s", element->text);
    walk->wants_space = false;
    walk->after_punctuation = true;
    break;
  case ELEMENT_DICTIONARY:
    print_attribute_dictionary(walk->printer, walk->op, walk->format->shown);
    break;
  case ELEMENT_KEYWORD_DICTIONARY:
    print_keyword_attribute_dictionary(walk->printer, walk->op, walk->format->shown);
    break;
  case ELEMENT_GROUP:
    print_group(walk, element);
    break;
  case ELEMENT_CLAUSES:
    for (int i = 0; i < element->children.count; i++)
      if (is_present(walk, &element->children.items[i]))
        print_sequence(walk, element->children.items[i].children);
    break;
  default:
    print_spaced(walk, element);
  }
}

static void print_sequence(Walk *walk, ElementList elements) {
  for (int i = 0; i < elements.count; i++)
    print_element(walk, &elements.items[i]);
}

void print_by_format(Printer *printer, const Op *op) {
  const Format *format = format_of(printer_context(printer), op->info);
  print_sequence(&(Walk){printer, op, format, .wants_space = true}, format->elements);
}
