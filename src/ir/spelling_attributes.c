// Spells attributes, so that reading the text gives the same bits.
#include "ir/floats.h"
#include "ir/layout.h"
#include "ir/spelling.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DECIMAL_ELEMENTS = 100 }; // more than this are written as one hexadecimal string

// ---- Numbers

static void spell_hex_number(Text *out, const void *bytes, int width, bool negate) {
  int length = (width + 7) / 8;
  unsigned char *reversed = arena_allocate(out->arena, (size_t)length);
  for (int i = 0, carry = negate; i < length; i++) {
    int byte = (((const unsigned char *)bytes)[i] ^ (negate ? 0xFF : 0)) + carry;
    reversed[length - 1 - i] = (unsigned char)byte;
    carry = byte >> 8;
  }
  reversed[0] &= 0xFF >> (8 * length - width);
  for (; length > 1 && !*reversed; length--)
    reversed++;
  text_append(out, negate ? "-0x" : "0x");
  spell_hex(out, reversed, (size_t)length);
}

static void spell_integer(Text *out, const Type *type, Bits bits) {
  if (type_is_integer(type, 1)) {
    text_append(out, bits ? "true" : "false");
    return;
  }
  bool negative = type->signedness != UNSIGNED && bits && bits_signed(bits, type->width) < 0;
  Bits magnitude = negative ? -(Bits)bits_signed(bits, type->width) : bits;
  char digits[48] = "", *first = digits + sizeof digits - 1;
  do
    *--first = (char)('0' + magnitude % 10);
  while (magnitude /= 10);
  text_append(out, negative ? "-" : "");
  text_append(out, first);
}

static void spell_float(Text *out, const Type *type, Bits bits) {
  const FloatFormat *format = float_format_find(type->name, strlen(type->name));
  double value;
  if (!float_decode(format, bits, &value)) {
    spell_hex_number(out, &bits, type->width, false);
    return;
  }
  char text[48];
  for (int precision = 6; precision <= 16; precision++) {
    int length = snprintf(text, sizeof text, "%.*e", precision, value);
    // What lies between the first digit and the others is the locale's decimal point.
    char *point = text + (text[0] == '-') + 1, *fraction = strchr(text, 'e') - precision;
    memmove(point + 1, fraction, (size_t)(text + length + 1 - fraction));
    *point = '.';
    if (float_encode(format, float_from_decimal(text)) == bits)
      break;
  }
  text_append(out, text);
}

// `bytes` holds a number of this type, least significant byte first.
static void spell_number(Text *out, const Type *type, const void *bytes) {
  if (type->width > MAX_SCALAR_WIDTH) {
    int top = type->width - 1;
    bool negative =
        type->signedness != UNSIGNED && ((const uint8_t *)bytes)[top / 8] >> top % 8 & 1;
    spell_hex_number(out, bytes, type->width, negative);
    return;
  }
  Bits bits = 0;
  memcpy(&bits, bytes, (size_t)(type->width + 7) / 8);
  (type->kind == TYPE_FLOAT ? spell_float : spell_integer)(out, type,
                                                           bits_truncate(bits, type->width));
}

// ---- Elements

static void spell_element(Text *out, const Attribute *elements, int64_t index) {
  const Type *type = elements->type->element;
  index = elements->splat ? 0 : index;
  if (elements->items.count) {
    spell_attribute(out, elements->items.items[index]);
    return;
  }
  const char *bytes = elements->data + index * layout_size(type);
  if (type->kind != TYPE_COMPLEX) {
    spell_number(out, type, bytes);
    return;
  }
  text_append(out, "(");
  spell_number(out, type->element, bytes);
  text_append(out, ",");
  spell_number(out, type->element, bytes + layout_size(type->element));
  text_append(out, ")");
}

static void spell_rows(Text *out, const Attribute *elements, int dimension, int64_t *index) {
  if (dimension == elements->type->rank) {
    spell_element(out, elements, (*index)++);
    return;
  }
  text_append(out, "[");
  for (int64_t i = 0; i < elements->type->shape[dimension]; i++) {
    text_append(out, i ? ", " : "");
    spell_rows(out, elements, dimension + 1, index);
  }
  text_append(out, "]");
}

static void spell_dense(Text *out, const Attribute *elements) {
  const Type *element = elements->type->element;
  int64_t count = type_element_count(elements->type);
  text_append(out, "dense<");
  if (elements->splat) {
    spell_element(out, elements, 0);
  } else if (count > MAX_DECIMAL_ELEMENTS && !elements->items.count &&
             element->width == 8 * layout_size(element)) {
    text_append(out, "\"0x");
    spell_hex(out, elements->data, elements->length);
    text_append(out, "\"");
  } else if (count > 0) {
    spell_rows(out, elements, 0, &(int64_t){0});
  }
  text_append(out, ">");
}

static void spell_sparse(Text *out, const Attribute *sparse) {
  text_append(out, "sparse<");
  if (type_element_count(sparse->items.items[1]->type) > 0) {
    spell_rows(out, sparse->items.items[0], 0, &(int64_t){0});
    text_append(out, ", ");
    spell_rows(out, sparse->items.items[1], 0, &(int64_t){0});
  }
  text_append(out, ">");
}

static void spell_dense_array(Text *out, const Attribute *array) {
  text_format(out, "array<%s", array->type->spelling);
  for (int i = 0; i < array->integers.count; i++) {
    text_append(out, i ? ", " : ": ");
    spell_number(out, array->type, &array->integers.items[i]);
  }
  text_append(out, ">");
}

// ---- Layouts

void spell_bare_map(Text *out, const Attribute *map_or_set) {
  const AffineMap *map = &map_or_set->map;
  bool is_set = map_or_set->kind == ATTRIBUTE_INTEGER_SET;
  text_append(out, "(");
  for (int d = 0; d < map->dimension_count; d++)
    text_format(out, "%sd%d", d ? ", " : "", d);
  text_append(out, ")");
  for (int s = 0; s < map->symbol_count; s++)
    text_format(out, "%ss%d%s", s ? ", " : "[", s, s + 1 == map->symbol_count ? "]" : "");
  text_append(out, is_set ? " : (" : " -> (");
  for (int i = 0; i < map->results.count; i++) {
    text_append(out, i ? ", " : "");
    spell_affine_expr(out, map->results.items[i], map->dimension_count, NULL);
    if (is_set)
      text_append(out, map->equalities[i] ? " == 0" : " >= 0");
  }
  text_append(out, ")");
}

static void spell_static(Text *out, const char *before, int64_t value) {
  if (value == DYNAMIC)
    text_format(out, "%s?", before);
  else
    text_format(out, "%s%" PRId64, before, value);
}

static void spell_strided(Text *out, const Attribute *layout) {
  text_append(out, "strided<[");
  for (int d = 0; d < layout->integers.count; d++)
    spell_static(out, d ? ", " : "", layout->integers.items[d]);
  text_append(out, "]");
  if (layout->offset != 0)
    spell_static(out, ", offset: ", layout->offset);
  text_append(out, ">");
}

// ---- The rest

void spell_enum(Text *out, const EnumInfo *enumeration, int64_t value) {
  const char *keyword = enum_keyword(enumeration, value);
  if (keyword) {
    spell_name(out, keyword);
    return;
  }
  const char *separator = "";
  for (const EnumCase *flag = enumeration->cases; flag->keyword; flag++)
    if (flag->value != 0 && (value & flag->value) == flag->value) {
      text_format(out, "%s%s", separator, flag->keyword);
      separator = enumeration->separator;
      value &= ~flag->value;
    }
}

static void spell_enum_attribute(Text *out, const EnumInfo *enumeration, int64_t value) {
  if (!enumeration->attribute_name) {
    text_format(out, "%" PRId64 " : i%d", value, enumeration->width);
    return;
  }
  const char *name = enumeration->attribute_name, *dot = strchr(name, '.');
  if (enumeration->spaced)
    text_format(out, "#%.*s<%s ", (int)(dot - name), name, dot + 1);
  else
    text_format(out, "#%s<", name);
  spell_enum(out, enumeration, value);
  text_append(out, ">");
}

void spell_entries(Text *out, NamedAttributeList entries) {
  text_append(out, "{");
  for (int i = 0; i < entries.count; i++) {
    text_append(out, i ? ", " : "");
    spell_name(out, entries.items[i].name);
    if (entries.items[i].value->kind != ATTRIBUTE_UNIT) {
      text_append(out, " = ");
      spell_attribute(out, entries.items[i].value);
    }
  }
  text_append(out, "}");
}

// Inside an array, as upstream has it, an i64 goes without its type.
static void spell_array(Text *out, AttributeList items) {
  text_append(out, "[");
  for (int i = 0; i < items.count; i++) {
    const Attribute *item = items.items[i];
    bool bare = item->kind == ATTRIBUTE_INTEGER && type_is_integer(item->type, 64);
    text_append(out, i ? ", " : "");
    (bare ? spell_attribute_without_type : spell_attribute)(out, item);
  }
  text_append(out, "]");
}

static void spell_symbol(Text *out, const Attribute *symbol) {
  text_append(out, "@");
  spell_name(out, symbol->name);
  for (int i = 0; i < symbol->items.count; i++) {
    text_append(out, "::");
    spell_symbol(out, symbol->items.items[i]);
  }
}

void spell_attribute_without_type(Text *out, const Attribute *attribute) {
  switch (attribute->kind) {
  case ATTRIBUTE_UNIT:
    text_append(out, "unit");
    break;
  case ATTRIBUTE_INTEGER:
  case ATTRIBUTE_FLOAT:
    spell_number(out, attribute->type,
                 attribute->data ? (const void *)attribute->data : &attribute->bits);
    break;
  case ATTRIBUTE_STRING:
    spell_string(out, attribute->data, attribute->length);
    break;
  case ATTRIBUTE_TYPE:
    text_append(out, attribute->type->spelling);
    break;
  case ATTRIBUTE_SYMBOL:
    spell_symbol(out, attribute);
    break;
  case ATTRIBUTE_ARRAY:
    spell_array(out, attribute->items);
    break;
  case ATTRIBUTE_DICTIONARY:
    spell_entries(out, attribute->entries);
    break;
  case ATTRIBUTE_DENSE_ARRAY:
    spell_dense_array(out, attribute);
    break;
  case ATTRIBUTE_ELEMENTS:
    spell_dense(out, attribute);
    break;
  case ATTRIBUTE_RESOURCE:
    text_append(out, "dense_resource<");
    spell_name(out, attribute->name);
    text_append(out, ">");
    break;
  case ATTRIBUTE_SPARSE:
    spell_sparse(out, attribute);
    break;
  case ATTRIBUTE_AFFINE_MAP:
  case ATTRIBUTE_INTEGER_SET:
    text_append(out, attribute->kind == ATTRIBUTE_INTEGER_SET ? "affine_set<" : "affine_map<");
    spell_bare_map(out, attribute);
    text_append(out, ">");
    break;
  case ATTRIBUTE_STRIDED:
    spell_strided(out, attribute);
    break;
  case ATTRIBUTE_ENUM:
    spell_enum_attribute(out, attribute->enumeration, (int64_t)attribute->bits);
    break;
  case ATTRIBUTE_OPAQUE:
    text_format(out, "#%s", attribute->name);
    if (attribute->data)
      text_format(out, "<%s>", attribute->data);
    break;
  case ATTRIBUTE_LOCATION:
    text_append(out, attribute->data);
    break;
  case ATTRIBUTE_DISTINCT:
    text_format(out, "distinct[%" PRIu64 "]<", (uint64_t)attribute->bits);
    spell_attribute(out, attribute->items.items[0]);
    text_append(out, ">");
    break;
  }
}

void spell_attribute(Text *out, const Attribute *attribute) {
  spell_attribute_without_type(out, attribute);
  AttributeKind kind = attribute->kind;
  if (!attribute->type || kind == ATTRIBUTE_TYPE || kind == ATTRIBUTE_DENSE_ARRAY ||
      kind == ATTRIBUTE_ENUM || (kind == ATTRIBUTE_INTEGER && type_is_integer(attribute->type, 1)))
    return;
  text_append(out, " : ");
  text_append(out, attribute->type->spelling);
}

const char *attribute_spelling(Context *context, const Attribute *attribute) {
  Text text = {.arena = &context->arena};
  spell_attribute(&text, attribute);
  return text_string(&text);
}
