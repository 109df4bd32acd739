// Finds ops' rows, and reads their signatures; ir/dialect.h describes the notation.
#include "ir/schema.h"

#include "ir/constraints.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

// ---- Finding rows and what they name

typedef struct {
  const char *chars;
  size_t length;
} Name;

static bool name_is(Name name, const char *string) {
  return strncmp(string, name.chars, name.length) == 0 && string[name.length] == '\0';
}

static bool row_matches(const void *row, const void *name) {
  return name_is(*(const Name *)name, ((const OpInfo *)row)->name);
}

static void enter_rows(Context *context, const OpInfo *rows) {
  for (const OpInfo *row = rows; row->name; row++) {
    Name name = {row->name, strlen(row->name)};
    *table_place(&context->arena, &context->rows, hash_bytes(0, name.chars, name.length),
                 row_matches, &name) = (void *)row;
  }
}

const OpInfo *row_find(Context *context, const char *name, size_t length) {
  if (context->rows.count == 0)
    for (const Dialect *const *dialect = context->dialects; *dialect; dialect++)
      for (const OpInfo *const *table = (*dialect)->tables; table && *table; table++)
        enter_rows(context, *table);
  return table_find(&context->rows, hash_bytes(0, name, length), row_matches,
                    &(Name){name, length});
}

const OpInfo *row_named(Context *context, const char *name) {
  return row_find(context, name, strlen(name));
}

const Dialect *dialect_find(const Context *context, const char *name, size_t length) {
  for (const Dialect *const *dialect = context->dialects; *dialect; dialect++)
    if (name_is((Name){name, length}, (*dialect)->name))
      return *dialect;
  return NULL;
}

static const void *find_entry(const void *table, size_t size, const char *name) {
  for (const char *entry = table; entry && *(const char *const *)entry; entry += size)
    if (strcmp(*(const char *const *)entry, name) == 0)
      return entry;
  return NULL;
}

static const void *table_of(const Dialect *dialect, size_t member) {
  const void *table = NULL;
  if (dialect)
    memcpy(&table, (const char *)dialect + member, sizeof table);
  return table;
}

const void *schema_lookup(const Context *context, const Schema *schema, const char *name,
                          const void *common, size_t member, size_t size) {
  const void *found = find_entry(table_of(schema->dialect, member), size, name);
  if (!found)
    found = find_entry(common, size, name);
  for (const Dialect *const *dialect = context->dialects; !found && *dialect; dialect++)
    found = find_entry(table_of(*dialect, member), size, name);
  if (!found)
    schema_reject(schema, "no dialect defines", name);
  return found;
}

void schema_reject(const Schema *schema, const char *problem, const char *where) {
  Arena arena = {0};
  __assert_fail(arena_format(&arena, "%s '%s'", problem, where), __FILE__, __LINE__,
                schema->info->name);
}

// ---- Reading a signature

typedef struct {
  Context *context;
  Schema *schema;
  const char *next;
  Map sources; // by a field's name: the name of what its type derives from
} Reader;

#define LOOK_UP(reader, name, member)                                                              \
  schema_lookup((reader)->context, (reader)->schema, name, common_##member,                        \
                offsetof(Dialect, member), sizeof *common_##member)

static bool accept(Reader *reader, const char *text) {
  reader->next += strspn(reader->next, " ");
  bool found = strncmp(reader->next, text, strlen(text)) == 0;
  reader->next += found ? strlen(text) : 0;
  return found;
}

static void expect(Reader *reader, const char *text) {
  if (!accept(reader, text))
    schema_reject(reader->schema, "the signature goes wrong at", reader->next);
}

static const char *read_word(Reader *reader) {
  accept(reader, "");
  const char *start = reader->next;
  while (isalnum((unsigned char)*reader->next) || *reader->next == '_')
    reader->next++;
  return intern_bytes(reader->context, start, (size_t)(reader->next - start));
}

static bool is_variable(const char *word) {
  return isupper((unsigned char)word[0]) && !word[1];
}

// Reads a variable, a derivation or a choice of constraints, of which `word` is the start.
static void read_type(Reader *reader, Field *field, const char *word) {
  Arena *arena = &reader->context->arena;
  if (is_variable(word)) {
    field->variable = word[0];
  } else if (accept(reader, "(")) {
    field->derivation = LOOK_UP(reader, word, derivations);
    map_put(arena, &reader->sources, field->name, read_word(reader));
    expect(reader, ")");
  } else {
    PUSH(arena, &field->constraints, LOOK_UP(reader, word, constraints));
    while (accept(reader, "|"))
      PUSH(arena, &field->constraints, LOOK_UP(reader, read_word(reader), constraints));
  }
}

static void read_field(Reader *reader, FieldKind kind_of_values) {
  Schema *schema = reader->schema;
  Field field = {.name = read_word(reader), .kind = kind_of_values};
  expect(reader, ":");
  bool is_attribute = accept(reader, "#");
  const char *word = read_word(reader);
  field.single_block = !is_attribute && strcmp(word, "region") == 0;
  if (is_attribute) {
    field.kind = FIELD_ATTRIBUTE;
    field.sort = LOOK_UP(reader, word, sorts);
  } else if (field.single_block || strcmp(word, "cfg") == 0) {
    field.kind = FIELD_REGION;
  } else if (strcmp(word, "successor") == 0) {
    field.kind = FIELD_SUCCESSOR;
  } else {
    read_type(reader, &field, word);
  }
  field.arity = accept(reader, "?") ? OPTIONAL : accept(reader, "*") ? VARIADIC : EXACTLY_ONE;
  field.loose_before = schema->loose_count[field.kind];
  field.position = schema->single_count[field.kind] + field.loose_before;
  (field_is_loose(&field) ? schema->loose_count : schema->single_count)[field.kind]++;
  PUSH(&reader->context->arena, &schema->fields, field);
}

static void read_fields(Reader *reader, FieldKind kind_of_values) {
  do
    read_field(reader, kind_of_values);
  while (accept(reader, ","));
}

// Reads `T:constraint`, once for each field that has the variable.
static void read_bound(Reader *reader) {
  const char *variable = read_word(reader);
  expect(reader, ":");
  const char *bound = reader->next;
  for (int i = 0; i < reader->schema->fields.count; i++) {
    Field *field = &reader->schema->fields.items[i];
    if (field->variable == variable[0]) {
      reader->next = bound;
      read_type(reader, field, read_word(reader));
    }
  }
}

// A variable is represented by one of its fields; if it can be, by one that is never absent.
static const Field *find_source(const Schema *schema, const char *name) {
  const Field *source = schema_field(schema, name);
  for (int i = 0; is_variable(name) && i < schema->fields.count; i++) {
    const Field *field = &schema->fields.items[i];
    if (field->variable == name[0] && (!source || source->arity > field->arity))
      source = field;
  }
  if (!source)
    schema_reject(schema, "no field or variable is named", name);
  return source;
}

static void read_signature(Reader *reader) {
  Schema *schema = reader->schema;
  accept(reader, "");
  if (*reader->next && *reader->next != '-')
    read_fields(reader, FIELD_OPERAND);
  if (accept(reader, "->"))
    read_fields(reader, FIELD_RESULT);
  for (bool more = accept(reader, "where"); more; more = accept(reader, ","))
    read_bound(reader);
  if (*reader->next)
    schema_reject(schema, "the signature goes wrong at", reader->next);

  for (int i = 0; i < schema->fields.count; i++) {
    Field *field = &schema->fields.items[i];
    if (field->derivation)
      field->derived_from = find_source(schema, map_get(&reader->sources, field->name));
  }
  schema->operand_field_count =
      schema->single_count[FIELD_OPERAND] + schema->loose_count[FIELD_OPERAND];
  schema->has_segments = schema->loose_count[FIELD_OPERAND] > 1;
}

Schema *schema_of(Context *context, const OpInfo *info) {
  Schema *schema = map_get(&context->schemas, info);
  if (schema)
    return schema;
  schema = NEW(&context->arena, Schema);
  schema->info = info;
  schema->dialect = dialect_find(context, info->name, strcspn(info->name, "."));
  read_signature(&(Reader){context, schema, info->signature});
  map_put(&context->arena, &context->schemas, info, schema);
  return schema;
}

// ---- Fields

const Field *schema_field(const Schema *schema, const char *name) {
  for (int i = 0; i < schema->fields.count; i++) {
    const Field *field = &schema->fields.items[i];
    if (field->name[0] == name[0] && strcmp(field->name, name) == 0)
      return field;
  }
  return NULL;
}

int op_field_total(const Op *op, FieldKind kind) {
  return kind == FIELD_OPERAND  ? op->operands.count
         : kind == FIELD_RESULT ? op->results.count
         : kind == FIELD_REGION ? op->regions.count
                                : op->successors.count;
}

FieldSpan field_span(const Op *op, const Field *field) {
  if (field->kind == FIELD_OPERAND && op->segments) {
    int start = 0;
    for (int i = 0; i < field->position; i++)
      start += op->segments[i];
    return (FieldSpan){start, op->segments[field->position]};
  }
  if (!field_is_loose(field) && field->loose_before == 0)
    return (FieldSpan){field->position, 1};
  // Without segments, the loose fields have equal shares of what the others leave.
  int spare = op_field_total(op, field->kind) - op->schema->single_count[field->kind];
  int share = spare / op->schema->loose_count[field->kind];
  return (FieldSpan){field->position + field->loose_before * (share - 1),
                     field_is_loose(field) ? share : 1};
}

ValueList field_values(const Op *op, const Field *field) {
  FieldSpan span = field_span(op, field);
  ValueList all = field->kind == FIELD_OPERAND ? op->operands : op->results;
  return SLICE(all, span.start, span.count);
}
