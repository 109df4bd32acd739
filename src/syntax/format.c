// Reads a row's format; ir/dialect.h describes the notation.
#include "syntax/format.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  Context *context;
  const Schema *schema;
  const char *next;
  Text shown;
} Reader;

static bool at(Reader *reader, const char *text) {
  reader->next += strspn(reader->next, " ");
  return strncmp(reader->next, text, strlen(text)) == 0;
}

static bool accept(Reader *reader, const char *text) {
  bool found = at(reader, text);
  reader->next += found ? strlen(text) : 0;
  return found;
}

static void expect(Reader *reader, const char *text) {
  if (!accept(reader, text))
    schema_reject(reader->schema, "the format goes wrong at", reader->next);
}

static const char *read_until(Reader *reader, const char *closer) {
  size_t length = strcspn(reader->next, closer);
  const char *text = intern_bytes(reader->context, reader->next, length);
  reader->next += length;
  expect(reader, closer);
  return text;
}

static Element read_element(Reader *reader);

static ElementList read_sequence(Reader *reader) {
  ElementList elements = {0};
  while (!at(reader, ")") && !at(reader, "|") && *reader->next) {
    Element element = read_element(reader);
    PUSH(&reader->context->arena, &elements, element);
    accept(reader, ",");
  }
  return elements;
}

static ElementList read_arguments(Reader *reader) {
  ElementList elements = read_sequence(reader);
  expect(reader, ")");
  return elements;
}

static Element read_only_argument(Reader *reader) {
  Element element = read_element(reader);
  expect(reader, ")");
  return element;
}

static Element read_literal(Reader *reader) {
  const char *text = read_until(reader, "`");
  if (strcmp(text, "\\n") == 0)
    text = "\n";
  return (Element){text[strspn(text, " \n")] ? ELEMENT_LITERAL : ELEMENT_SPACE, text};
}

static Element read_field(Reader *reader) {
  const char *start = reader->next;
  while (isalnum((unsigned char)*reader->next) || *reader->next == '_')
    reader->next++;
  const char *name = intern_bytes(reader->context, start, (size_t)(reader->next - start));
  const Field *field = schema_field(reader->schema, name);
  if (!field)
    schema_reject(reader->schema, "the signature has no field", name);
  if (field->kind == FIELD_ATTRIBUTE)
    text_format(&reader->shown, "%s ", name);
  return (Element){ELEMENT_FIELD, .field_kind = field->kind, .field = field};
}

static Element read_group(Reader *reader) {
  Element group = {ELEMENT_GROUP, .children = read_arguments(reader)};
  if (accept(reader, ":")) {
    expect(reader, "(");
    group.otherwise = read_arguments(reader);
  }
  expect(reader, "?");
  return group;
}

static Element read_clauses(Reader *reader) {
  Element clauses = {ELEMENT_CLAUSES};
  expect(reader, "(");
  do {
    Element clause = {ELEMENT_GROUP, .children = read_sequence(reader)};
    PUSH(&reader->context->arena, &clauses.children, clause);
  } while (accept(reader, "|"));
  expect(reader, ")");
  return clauses;
}

static Element read_directive(Reader *reader) {
  const Directive *directive =
      schema_lookup(reader->context, reader->schema, read_until(reader, ">"), common_directives,
                    offsetof(Dialect, directives), sizeof(Directive));
  expect(reader, "(");
  return (Element){ELEMENT_DIRECTIVE, .directive = directive, .children = read_arguments(reader)};
}

static Element read_word(Reader *reader) {
  static const struct {
    const char *word;
    Element element;
  } words[] = {
      {"attr-dict-with-keyword", {ELEMENT_KEYWORD_DICTIONARY}},
      {"attr-dict", {ELEMENT_DICTIONARY}},
      {"operands", {ELEMENT_FIELD, .field_kind = FIELD_OPERAND}},
      {"results", {ELEMENT_FIELD, .field_kind = FIELD_RESULT}},
      {"regions", {ELEMENT_FIELD, .field_kind = FIELD_REGION}},
      {"successors", {ELEMENT_FIELD, .field_kind = FIELD_SUCCESSOR}},
  };
  for (int i = 0; i < COUNT_OF(words); i++)
    if (accept(reader, words[i].word))
      return words[i].element;
  schema_reject(reader->schema, "the format goes wrong at", reader->next);
}

static Element read_element(Reader *reader) {
  Element element;
  if (accept(reader, "`")) {
    element = read_literal(reader);
  } else if (accept(reader, "\"")) {
    element = (Element){ELEMENT_STRING, read_until(reader, "\"")};
  } else if (accept(reader, "$")) {
    element = read_field(reader);
  } else if (accept(reader, "(")) {
    element = read_group(reader);
  } else if (accept(reader, "oilist")) {
    element = read_clauses(reader);
  } else if (accept(reader, "custom<")) {
    element = read_directive(reader);
  } else if (accept(reader, "qualified(")) { // as everything is, when memrun prints it
    element = read_only_argument(reader);
  } else if (accept(reader, "ref(")) {
    element = read_only_argument(reader);
    element.is_reference = true;
  } else if (accept(reader, "type(")) {
    element = read_only_argument(reader);
    element.kind = ELEMENT_TYPE;
  } else if (accept(reader, "functional-type(")) {
    element = (Element){ELEMENT_FUNCTIONAL_TYPE, .children = read_arguments(reader)};
    element.children.items[0].kind = element.children.items[1].kind = ELEMENT_TYPE;
  } else {
    element = read_word(reader);
  }
  element.is_anchor |= accept(reader, "^");
  return element;
}

const Format *format_of(Context *context, const OpInfo *info) {
  Schema *schema = schema_of(context, info);
  if (schema->format)
    return schema->format;
  Reader reader = {context, schema, info->format, {.arena = &context->arena}};
  Format *format = NEW(&context->arena, Format);
  format->elements = read_sequence(&reader);
  if (*reader.next)
    schema_reject(schema, "the format goes wrong at", reader.next);
  format->shown = text_string(&reader.shown);
  return schema->format = format;
}
