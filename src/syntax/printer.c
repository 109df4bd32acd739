// Prints ops, regions and the names of values.
#include "syntax/printer.h"

#include "ir/spelling.h"
#include "syntax/format.h"

#include <inttypes.h>
#include <string.h>

// The numbers of the values in an isolated op. They go on from those of the op around it, since
// upstream lets no name hide another.
typedef struct {
  Arena *arena;
  Map numbers; // plus one; by an argument, or by the op that has the results
  int64_t results, arguments;
} Numbering;

struct Printer {
  Context *context;
  Text *out;
  PrintOptions options;
  int indentation;
  Numbering numbering;

  Arena *arena;
  AttributeList resources; // one mention of each that has been printed
  Map visited;             // resources, and attributes that might hold one
};

Context *printer_context(Printer *printer) {
  return printer->context;
}

Text *printer_text(Printer *printer) {
  return printer->out;
}

Arena *printer_scratch(Printer *printer) {
  return printer->numbering.arena;
}

void print(Printer *printer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vformat(printer->out, format, arguments);
  va_end(arguments);
}

static void put(Printer *printer, const char *text) {
  text_append(printer->out, text);
}

void print_newline(Printer *printer) {
  print(printer, "\n%*s", 2 * printer->indentation, "");
}

// ---- Values and blocks

static void number_inside(Numbering *numbering, const Op *owner) {
  for (int r = 0; r < owner->regions.count; r++)
    for (int b = 0; b < owner->regions.items[r]->blocks.count; b++) {
      const Block *block = owner->regions.items[r]->blocks.items[b];
      for (int i = 0; i < block->arguments.count; i++)
        map_put_integer(numbering->arena, &numbering->numbers, block->arguments.items[i],
                        ++numbering->arguments);
      FOR_EACH_OP (op, block) {
        if (op->results.count > 0)
          map_put_integer(numbering->arena, &numbering->numbers, op, numbering->results + 1);
        numbering->results += op->results.count;
        if (!(op->info->traits & ISOLATED))
          number_inside(numbering, op);
      }
    }
}

static int64_t number_of(const Printer *printer, const void *argument_or_op) {
  return map_get_integer(&printer->numbering.numbers, argument_or_op) - 1;
}

static void spell_value(const Printer *printer, Text *out, const Value *value) {
  if (!value->op)
    text_format(out, "%%arg%" PRId64, number_of(printer, value));
  else
    text_format(out, "%%%" PRId64, number_of(printer, value->op) + value->index);
}

void print_value(Printer *printer, const Value *value) {
  spell_value(printer, printer->out, value);
}

void print_values(Printer *printer, ValueList values) {
  for (int i = 0; i < values.count; i++) {
    put(printer, i ? ", " : "");
    print_value(printer, values.items[i]);
  }
}

void print_successor(Printer *printer, const Block *block) {
  print(printer, "^bb%d", block->index);
}

void print_assignments(Printer *printer, ValueList arguments, ValueList values) {
  put(printer, "(");
  for (int i = 0; i < values.count; i++) {
    put(printer, i ? ", " : "");
    print_value(printer, arguments.items[i]);
    put(printer, " = ");
    print_value(printer, values.items[i]);
  }
  put(printer, ")");
}

static const char **affine_names(Printer *printer, int dimension_count, ValueList operands) {
  const char **names = NEW_ARRAY(printer_scratch(printer), const char *, operands.count);
  for (int i = 0; i < operands.count; i++) {
    Text name = {.arena = printer_scratch(printer)};
    text_append(&name, i < dimension_count ? "" : "symbol(");
    spell_value(printer, &name, operands.items[i]);
    text_append(&name, i < dimension_count ? "" : ")");
    names[i] = text_string(&name);
  }
  return names;
}

void print_affine_uses(Printer *printer, const AffineMap *map, ValueList operands) {
  const char **names = affine_names(printer, map->dimension_count, operands);
  for (int i = 0; i < map->results.count; i++) {
    put(printer, i ? ", " : "");
    spell_affine_expr(printer->out, map->results.items[i], map->dimension_count, names);
  }
}

// ---- Types and attributes

void print_types(Printer *printer, TypeList types) {
  spell_types(printer->out, types);
}

void print_value_types(Printer *printer, ValueList values) {
  for (int i = 0; i < values.count; i++) {
    put(printer, i ? ", " : "");
    put(printer, values.items[i]->type->spelling);
  }
}

void print_result_types(Printer *printer, TypeList types) {
  spell_result_types(printer->out, types);
}

void print_attribute(Printer *printer, const Attribute *attribute) {
  spell_attribute(printer->out, attribute);
}

void print_attribute_without_type(Printer *printer, const Attribute *attribute) {
  spell_attribute_without_type(printer->out, attribute);
}

void print_enum(Printer *printer, const EnumInfo *enumeration, int64_t value) {
  spell_enum(printer->out, enumeration, value);
}

static void print_entries(Printer *printer, const char *before, NamedAttributeList entries) {
  if (entries.count == 0)
    return;
  sort_entries(entries);
  put(printer, before);
  spell_entries(printer->out, entries);
}

static NamedAttributeList attributes_but(Printer *printer, const Op *op, const char *elided) {
  NamedAttributeList entries = {0};
  for (int i = 0; i < op->attributes.count; i++)
    if (!elided || !is_among(op->attributes.items[i].name, elided, ' '))
      PUSH(printer_scratch(printer), &entries, op->attributes.items[i]);
  return entries;
}

void print_attribute_dictionary(Printer *printer, const Op *op, const char *elided) {
  print_entries(printer, " ", attributes_but(printer, op, elided));
}

void print_keyword_attribute_dictionary(Printer *printer, const Op *op, const char *elided) {
  print_entries(printer, " attributes ", attributes_but(printer, op, elided));
}

// ---- Resources

static void collect_resources(Printer *printer, const Attribute *attribute) {
  const void *key = attribute->resource ? (const void *)attribute->resource : attribute;
  if (!(attribute->resource || attribute->items.count || attribute->entries.count) ||
      map_get(&printer->visited, key))
    return;
  map_put(printer->arena, &printer->visited, key, key);
  if (attribute->resource && attribute->resource->data)
    PUSH(printer->arena, &printer->resources, attribute);
  for (int i = 0; i < attribute->items.count; i++)
    collect_resources(printer, attribute->items.items[i]);
  for (int i = 0; i < attribute->entries.count; i++)
    collect_resources(printer, attribute->entries.items[i].value);
}

static void print_resources(Printer *printer) {
  if (printer->resources.count == 0)
    return;
  put(printer, "\n{-#\n  dialect_resources: {\n    builtin: {");
  for (int i = 0; i < printer->resources.count; i++) {
    const Resource *resource = printer->resources.items[i]->resource;
    put(printer, i ? ",\n      " : "\n      ");
    spell_name(printer->out, printer->resources.items[i]->name);
    put(printer, ": \"0x");
    spell_hex(printer->out, &(uint32_t){(uint32_t)resource->alignment}, sizeof(uint32_t));
    spell_hex(printer->out, resource->data, resource->length);
    put(printer, "\"");
  }
  put(printer, "\n    }\n  }\n#-}\n");
}

// ---- Regions and ops

static void print_op(Printer *printer, const Op *op);

static bool has_custom_syntax(const Printer *printer, const Op *op) {
  return !printer->options.generic && (op->info->format || op->info->print);
}

// Whether the parser would put this op back if it were left out.
static bool is_implied(const Printer *printer, const Op *op) {
  const Op *owner = op_parent(op);
  if (!owner->info->terminator || !has_custom_syntax(printer, owner) ||
      !op_is(op, owner->info->terminator) || op->block->region->blocks.count > 1 ||
      op->operands.count > 0 || op->attributes.count > 0)
    return false;
  for (int i = 0; i < op->regions.count; i++)
    if (op_body(op, i) && op_body(op, i)->first)
      return false;
  return true;
}

static void print_label(Printer *printer, const Block *block) {
  print_newline(printer);
  print_successor(printer, block);
  for (int i = 0; i < block->arguments.count; i++) {
    put(printer, i ? ", " : "(");
    print_value(printer, block->arguments.items[i]);
    print(printer, ": %s", block->arguments.items[i]->type->spelling);
  }
  put(printer, block->arguments.count ? "):" : ":");
}

void print_region(Printer *printer, const Region *region, bool arguments_shown) {
  put(printer, "{");
  for (int i = 0; i < region->blocks.count; i++) {
    const Block *block = region->blocks.items[i];
    if (i > 0 || (block->arguments.count > 0 && !arguments_shown) ||
        (!block->first && !has_custom_syntax(printer, region->op)))
      print_label(printer, block);
    printer->indentation++;
    FOR_EACH_OP (op, block)
      if (!is_implied(printer, op)) {
        print_newline(printer);
        print_op(printer, op);
      }
    printer->indentation--;
  }
  print_newline(printer);
  put(printer, "}");
}

// The attributes that the signature names are the op's properties.
static void split_attributes(Printer *printer, const Op *op, NamedAttributeList *properties,
                             NamedAttributeList *others) {
  Arena *scratch = printer_scratch(printer);
  for (int i = 0; i < op->attributes.count; i++) {
    const Field *field = schema_field(op->schema, op->attributes.items[i].name);
    bool is_property =
        field && field->kind == FIELD_ATTRIBUTE && !(op->info->traits & NO_PROPERTIES);
    PUSH(scratch, is_property ? properties : others, op->attributes.items[i]);
  }
  IntegerList sizes = {0};
  FOR_EACH_FIELD (field, op->schema)
    if (op->schema->has_segments && field->kind == FIELD_OPERAND)
      PUSH(scratch, &sizes, field_span(op, field).count);
  if (sizes.count > 0)
    PUSH(scratch, properties,
         (NamedAttribute){"operandSegmentSizes",
                          attribute_dense_array(printer->context, 32, sizes)});
}

static void print_generic(Printer *printer, const Op *op) {
  NamedAttributeList properties = {0}, others = {0};
  split_attributes(printer, op, &properties, &others);
  print(printer, "\"%s\"(", op->info->name);
  print_values(printer, op->operands);
  put(printer, ")");
  for (int i = 0; i < op->successors.count; i++) {
    put(printer, i ? ", " : "[");
    print_successor(printer, op->successors.items[i]);
  }
  put(printer, op->successors.count ? "]" : "");
  print_entries(printer, " <", properties);
  put(printer, properties.count ? ">" : "");
  for (int i = 0; i < op->regions.count; i++) {
    put(printer, i ? ", " : " (");
    print_region(printer, op->regions.items[i], false);
  }
  put(printer, op->regions.count ? ")" : "");
  print_entries(printer, " ", others);
  put(printer, " : (");
  print_value_types(printer, op->operands);
  put(printer, ") -> ");
  print_result_types(printer, types_of(printer->context, op->results));
}

static const char *short_name(const Printer *printer, const Op *op) {
  const Op *owner = op_parent(op);
  const char *name = op->info->name, *rest = strchr(name, '.') + 1;
  const char *implied = !owner                              ? "builtin"
                        : has_custom_syntax(printer, owner) ? owner->info->default_dialect
                                                            : NULL;
  bool is_implied_dialect =
      implied && op->schema->dialect && !strcmp(implied, op->schema->dialect->name);
  return is_implied_dialect && !strchr(rest, '.') ? rest : name;
}

static void print_op(Printer *printer, const Op *op) {
  // Each result has its own name, since upstream cannot tell `%0#0` from `%0#1` in a subscript.
  print_values(printer, op->results);
  put(printer, op->results.count ? " = " : "");
  for (int i = 0; i < op->attributes.count; i++)
    collect_resources(printer, op->attributes.items[i].value);

  Numbering outer = printer->numbering;
  if (op->info->traits & ISOLATED) {
    printer->numbering =
        (Numbering){arena_child(printer->arena), {{0}}, outer.results, outer.arguments};
    number_inside(&printer->numbering, op);
  }
  if (has_custom_syntax(printer, op)) {
    put(printer, short_name(printer, op));
    (op->info->format ? print_by_format : op->info->print)(printer, op);
  } else {
    print_generic(printer, op);
  }
  if (op->info->traits & ISOLATED) {
    arena_release(printer->numbering.arena);
    printer->numbering = outer;
  }
}

void print_module(Context *context, const Op *module, PrintOptions options, Text *out) {
  Arena *arena = arena_child(&context->arena);
  Printer printer = {context, out, options, .numbering = {arena}, .arena = arena};
  print_op(&printer, module);
  put(&printer, "\n");
  print_resources(&printer);
  arena_release(arena);
}
