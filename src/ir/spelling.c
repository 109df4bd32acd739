// Spells names, types and affine expressions; spelling_attributes.c has the attributes.
#include "ir/spelling.h"

#include "ir/schema.h"

#include <inttypes.h>
#include <string.h>

// ---- Strings and names

void spell_hex(Text *out, const void *bytes, size_t length) {
  char digits[1024];
  size_t filled = 0;
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = ((const unsigned char *)bytes)[i];
    digits[filled++] = "0123456789ABCDEF"[byte >> 4];
    digits[filled++] = "0123456789ABCDEF"[byte & 15];
    if (filled == sizeof digits || i + 1 == length) {
      text_append_bytes(out, digits, filled);
      filled = 0;
    }
  }
}

void spell_string(Text *out, const char *chars, size_t length) {
  text_append(out, "\"");
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)chars[i];
    if (c == '\\') {
      text_append(out, "\\\\");
    } else if (c >= ' ' && c <= '~' && c != '"') {
      text_append_bytes(out, &chars[i], 1);
    } else {
      text_append(out, "\\");
      spell_hex(out, &c, 1);
    }
  }
  text_append(out, "\"");
}

void spell_name(Text *out, const char *name) {
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
  if (strspn(name, LETTERS) > 0 && !name[strspn(name, LETTERS "0123456789$.")])
    text_append(out, name);
  else
    spell_string(out, name, strlen(name));
}

// ---- Types

void spell_types(Text *out, TypeList types) {
  for (int i = 0; i < types.count; i++) {
    text_append(out, i ? ", " : "");
    text_append(out, types.items[i]->spelling);
  }
}

void spell_result_types(Text *out, TypeList types) {
  bool bare = types.count == 1 && types.items[0]->kind != TYPE_FUNCTION;
  text_append(out, bare ? "" : "(");
  spell_types(out, types);
  text_append(out, bare ? "" : ")");
}

static void spell_parameter(Text *out, const Attribute *attribute) {
  if (!attribute)
    return;
  text_append(out, ", ");
  if (attribute->kind == ATTRIBUTE_INTEGER && type_is_integer(attribute->type, 64))
    spell_attribute_without_type(out, attribute);
  else
    spell_attribute(out, attribute);
}

static void spell_shaped(Text *out, const char *keyword, const Type *type) {
  text_format(out, "%s<%s", keyword, type->rank == UNRANKED ? "*x" : "");
  for (int d = 0; d < type->rank; d++) {
    if (type->shape[d] == DYNAMIC)
      text_append(out, "?x");
    else if (d < 64 && type->scalable >> d & 1)
      text_format(out, "[%" PRId64 "]x", type->shape[d]);
    else
      text_format(out, "%" PRId64 "x", type->shape[d]);
  }
  text_append(out, type->element->spelling);
  spell_parameter(out, type->layout);
  spell_parameter(out, type->memory_space);
  text_append(out, ">");
}

static void spell_dialect_type(Context *context, Text *out, const Type *type) {
  const Dialect *dialect = dialect_find(context, type->name, strcspn(type->name, "."));
  if (type->kind != TYPE_OPAQUE && dialect && dialect->spell_type)
    dialect->spell_type(out, type);
  else if (type->identifier)
    text_format(out, "!%s<%s>", type->name, type->identifier);
  else
    text_format(out, "!%s", type->name);
}

void spell_type(Context *context, Text *out, const Type *type) {
  static const char *const prefixes[] = {[SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
  switch (type->kind) {
  case TYPE_NONE:
    text_append(out, "none");
    break;
  case TYPE_INDEX:
    text_append(out, "index");
    break;
  case TYPE_INTEGER:
    text_format(out, "%s%d", prefixes[type->signedness], type->width);
    break;
  case TYPE_FLOAT:
    text_append(out, type->name);
    break;
  case TYPE_COMPLEX:
    text_format(out, "complex<%s>", type->element->spelling);
    break;
  case TYPE_VECTOR:
    spell_shaped(out, "vector", type);
    break;
  case TYPE_TENSOR:
    spell_shaped(out, "tensor", type);
    break;
  case TYPE_MEMREF:
    spell_shaped(out, "memref", type);
    break;
  case TYPE_TUPLE:
    text_append(out, "tuple<");
    spell_types(out, type->members);
    text_append(out, ">");
    break;
  case TYPE_FUNCTION:
    text_append(out, "(");
    spell_types(out, type->members);
    text_append(out, ") -> ");
    spell_result_types(out, type->results);
    break;
  default:
    spell_dialect_type(context, out, type);
  }
}

// ---- Affine expressions

typedef struct {
  Text *out;
  int dimension_count;
  const char *const *names;
} AffineSpeller;

static void spell_expr(const AffineSpeller *speller, const AffineExpr *expr, bool tight);

static bool is_negative(const AffineExpr *expr) {
  return expr->kind == AFFINE_CONSTANT && expr->value < 0 && expr->value != INT64_MIN;
}

// Adding a negative constant or multiple reads as a subtraction.
static void spell_addend(const AffineSpeller *speller, const AffineExpr *addend) {
  if (is_negative(addend)) {
    text_format(speller->out, " - %" PRId64, -addend->value);
  } else if (addend->kind == AFFINE_MUL && is_negative(addend->right)) {
    int64_t factor = -addend->right->value;
    text_append(speller->out, " - ");
    spell_expr(speller, addend->left, factor != 1 || addend->left->kind == AFFINE_ADD);
    if (factor != 1)
      text_format(speller->out, " * %" PRId64, factor);
  } else {
    text_append(speller->out, " + ");
    spell_expr(speller, addend, addend->kind == AFFINE_ADD);
  }
}

static void spell_binary(const AffineSpeller *speller, const AffineExpr *expr) {
  static const char *const operators[] = {[AFFINE_MUL] = " * ",
                                          [AFFINE_MOD] = " mod ",
                                          [AFFINE_FLOORDIV] = " floordiv ",
                                          [AFFINE_CEILDIV] = " ceildiv "};
  if (expr->kind == AFFINE_ADD) {
    spell_expr(speller, expr->left, false);
    spell_addend(speller, expr->right);
  } else if (expr->kind == AFFINE_MUL && is_negative(expr->right) && expr->right->value == -1) {
    text_append(speller->out, "-");
    spell_expr(speller, expr->left, true);
  } else {
    spell_expr(speller, expr->left, true);
    text_append(speller->out, operators[expr->kind]);
    spell_expr(speller, expr->right, true);
  }
}

// In a `tight` place, a binary expression needs parentheses.
static void spell_expr(const AffineSpeller *speller, const AffineExpr *expr, bool tight) {
  Text *out = speller->out;
  bool is_symbol = expr->kind == AFFINE_SYMBOL;
  if (expr->kind == AFFINE_CONSTANT) {
    text_format(out, "%" PRId64, expr->value);
  } else if (!is_symbol && expr->kind != AFFINE_DIMENSION) {
    text_append(out, tight ? "(" : "");
    spell_binary(speller, expr);
    text_append(out, tight ? ")" : "");
  } else if (speller->names) {
    text_append(out, speller->names[expr->value + (is_symbol ? speller->dimension_count : 0)]);
  } else {
    text_format(out, "%c%" PRId64, is_symbol ? 's' : 'd', expr->value);
  }
}

void spell_affine_expr(Text *out, const AffineExpr *expr, int dimension_count,
                       const char *const *names) {
  spell_expr(&(AffineSpeller){out, dimension_count, names}, expr, false);
}
