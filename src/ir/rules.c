#include "ir/rules.h"

#include "ir/dialect.h"
#include "ir/spelling.h"
#include "ir/symbols.h"

#include <inttypes.h>
#include <string.h>

// ---- Questions

bool constant_integer(const Value *value, int64_t *integer) {
  if (!value->op || !(value->op->info->traits & CONSTANT_LIKE))
    return false;
  const Attribute *constant = op_attribute(value->op, "value");
  if (!constant || constant->kind != ATTRIBUTE_INTEGER || constant->type->width > 64)
    return false;
  *integer = attribute_integer(constant);
  return true;
}

// An op with regions does what they do, unless it has memrefs of its own to work on.
static bool find_effect(Op *op, void *found) {
  unsigned traits = op->info->traits;
  if ((traits & (PURE | TERMINATOR)) || (op->regions.count > 0 && !(traits & BORROWS)))
    return true;
  *(const Op **)found = op;
  return false;
}

const Op *first_effect(const Op *op) {
  const Op *found = NULL;
  op_walk((Op *)op, find_effect, &found);
  return found;
}

// ---- Rules

bool note_definition(Context *context, const Op *op, const Value *value) {
  if (value->op != op)
    diag_note(&context->diag, value_location(value), "defined here as '%s'", value->type->spelling);
  return false;
}

bool verify_types(Context *context, const Op *op, const char *what, ValueList values,
                  TypeList expected) {
  if (values.count != expected.count)
    return op_error(context, op, "expected %d %s%s (%s), found %d", expected.count, what,
                    expected.count == 1 ? "" : "s", type_list_spelling(context, expected),
                    values.count);
  for (int i = 0; i < values.count; i++)
    if (values.items[i]->type != expected.items[i]) {
      op_error(context, op, "%s %d must be '%s', but is '%s'", what, i, expected.items[i]->spelling,
               values.items[i]->type->spelling);
      return note_definition(context, op, values.items[i]);
    }
  return true;
}

bool verify_result_type(Context *context, const Op *op, const Type *expected) {
  const Type *type = op_result(op, 0)->type;
  return type == expected || op_error(context, op, "the result of '%s' must be '%s', but is '%s'",
                                      op->info->name, expected->spelling, type->spelling);
}

bool verify_index_count(Context *context, const Op *op, const Value *shaped, int given) {
  int rank = shaped->type->rank;
  if (given == rank)
    return true;
  op_error(context, op, "expected %d %s, found %d", rank, rank == 1 ? "index" : "indices", given);
  return note_definition(context, op, shaped);
}

bool verify_alignment(Context *context, const Op *op, const char *name) {
  int64_t alignment = op_integer(op, name, 1);
  return (alignment > 0 && (alignment & (alignment - 1)) == 0) ||
         op_error(context, op, "'%s' must be a positive power of two, but is %" PRId64, name,
                  alignment);
}

bool verify_mixed_list(Context *context, const Op *op, const char *attribute, const char *field,
                       int length) {
  IntegerList entries = op_attribute(op, attribute)->integers;
  if (entries.count != length)
    return op_error(context, op, "expected %d entr%s in '%s', found %d", length,
                    length == 1 ? "y" : "ies", field, entries.count);

  int dynamic = 0;
  for (int i = 0; i < entries.count; i++)
    dynamic += entries.items[i] == DYNAMIC;
  int given = op_operands(op, field).count;
  return given == dynamic ||
         op_error(context, op, "expected one operand for each of the %d dynamic '%s', found %d",
                  dynamic, attribute, given);
}

bool reject_difference(Context *context, const Op *op, const char *what, const Type *a,
                       const Type *b) {
  return op_error(context, op, "expected the same %s in '%s' and '%s'", what, a->spelling,
                  b->spelling);
}

bool verify_same_element(Context *context, const Op *op, const Type *a, const Type *b) {
  return a->element == b->element || reject_difference(context, op, "element type", a, b);
}

bool verify_same_container(Context *context, const Op *op, const Type *a, const Type *b) {
  return type_with_element(context, a, type_scalar(b)) == b ||
         reject_difference(context, op, "shape", a, b);
}

const Op *verify_reference(Context *context, const Op *op, const Attribute *reference,
                           const char *kinds) {
  const Op *symbol = symbol_resolve(context, op, reference);
  if (symbol && is_among(symbol->info->name, kinds, '|'))
    return symbol;
  const char *name = attribute_spelling(context, reference);
  int usual = (int)strcspn(kinds, "|");
  if (!symbol) {
    op_error(context, op, "no %.*s named '%s' is declared in this module", usual, kinds, name);
    return NULL;
  }
  op_error(context, op, "expected '%s' to name '%.*s', found '%s'", name, usual, kinds,
           symbol->info->name);
  diag_note(&context->diag, symbol->location, "declared here");
  return NULL;
}
