// Checks one op against its row's signature.
#include "ir/constraints.h"
#include "ir/rules.h"
#include "ir/schema.h"
#include "ir/spelling.h"
#include "ir/verify.h"

#include <inttypes.h>

static const char *const nouns[] = {"operand", "result", "attribute", "region", "successor"};

static const char *plural(int count) {
  return count == 1 ? "" : "s";
}

// ---- How many

static bool verify_total(Context *context, const Op *op, FieldKind kind) {
  int total = op_field_total(op, kind);
  int single = op->schema->single_count[kind], loose = op->schema->loose_count[kind];
  if (total < single || (loose == 0 && total > single))
    return op_error(context, op, "'%s' needs %s%d %s%s, but has %d", op->info->name,
                    loose ? "at least " : "", single, nouns[kind], plural(single), total);
  if (kind == FIELD_OPERAND && op->segments) {
    int64_t sum = 0;
    for (int i = 0; i < single + loose; i++)
      sum += op->segments[i];
    return sum == total ||
           op_error(context, op,
                    "operandSegmentSizes adds up to %" PRId64 ", but '%s' has %d operand%s", sum,
                    op->info->name, total, plural(total));
  }
  return loose == 0 || (total - single) % loose == 0 ||
         op_error(context, op, "the %d variadic groups of %ss of '%s' must be of one size", loose,
                  nouns[kind], op->info->name);
}

static bool verify_arity(Context *context, const Op *op, const Field *field) {
  int count = field_span(op, field).count;
  return count == 1 || field->arity == VARIADIC || (count == 0 && field->arity == OPTIONAL) ||
         op_error(context, op, "'%s' takes %s %s for '%s', but has %d", op->info->name,
                  field->arity == OPTIONAL ? "at most one" : "one", nouns[field->kind], field->name,
                  count);
}

// ---- Of what type

static bool meets(Context *context, ConstraintList constraints, const Type *type) {
  for (int i = 0; i < constraints.count; i++) {
    const TypeConstraint *constraint = constraints.items[i];
    if (constraint->accepts ? constraint->accepts(type) : constraint->exact(context) == type)
      return true;
  }
  return constraints.count == 0;
}

static const char *describe(Context *context, ConstraintList constraints) {
  Text text = {.arena = &context->arena};
  for (int i = 0; i < constraints.count; i++)
    text_format(&text, "%s%s", i ? " or " : "", constraints.items[i]->description);
  return text_string(&text);
}

static bool reject(Context *context, const Op *op, const Field *field, const Value *value,
                   const char *wanted) {
  op_error(context, op, "%s '%s' of '%s' must be %s, but is '%s'", nouns[field->kind], field->name,
           op->info->name, wanted, value->type->spelling);
  return note_definition(context, op, value);
}

// The first value that has this variable's type, and its field.
static const Value *first_with_variable(const Op *op, char variable, const Field **owner) {
  for (int i = 0; i < op->schema->fields.count; i++) {
    *owner = &op->schema->fields.items[i];
    if ((*owner)->variable == variable && field_values(op, *owner).count > 0)
      return field_values(op, *owner).items[0];
  }
  return NULL;
}

static bool verify_constraints(Context *context, const Op *op, const Field *field) {
  ValueList values = field_values(op, field);
  const Field *owner = NULL;
  const Value *model = field->variable ? first_with_variable(op, field->variable, &owner) : NULL;
  for (int i = 0; i < values.count; i++) {
    const Value *value = values.items[i];
    if (model && value->type != model->type)
      return reject(
          context, op, field, value,
          arena_format(&context->arena, "'%s', like '%s'", model->type->spelling, owner->name));
    if (!meets(context, field->constraints, value->type))
      return reject(context, op, field, value, describe(context, field->constraints));
  }
  return true;
}

bool reject_derivation(Context *context, const Op *op, const Field *field, const Type *from) {
  const Field *source = field->derived_from;
  if (!meets(context, source->constraints, from))
    return op_error(context, op, "%s '%s' of '%s' must be %s, but is '%s'", nouns[source->kind],
                    source->name, op->info->name, describe(context, source->constraints),
                    from->spelling);
  return op_error(context, op,
                  "'%s' cannot have '%s' as its '%s': no type for '%s' follows from it",
                  op->info->name, from->spelling, source->name, field->name);
}

static bool verify_derivation(Context *context, const Op *op, const Field *field) {
  const Field *source = field->derived_from;
  ValueList values = field_values(op, field), sources = field_values(op, source);
  if (values.count == 0 || sources.count == 0)
    return true;
  const Type *from = sources.items[0]->type, *wanted = field->derivation->derive(context, from);
  if (!wanted)
    return reject_derivation(context, op, field, from);
  for (int i = 0; i < values.count; i++)
    if (values.items[i]->type != wanted)
      return reject(context, op, field, values.items[i],
                    arena_format(&context->arena, "'%s', since '%s' is '%s'", wanted->spelling,
                                 source->name, from->spelling));
  return true;
}

static bool verify_attribute(Context *context, const Op *op, const Field *field) {
  const Attribute *attribute = op_attribute(op, field->name);
  if (!attribute)
    return field->arity != EXACTLY_ONE ||
           op_error(context, op, "'%s' needs the attribute '%s'", op->info->name, field->name);
  return sort_accepts(field->sort, attribute) ||
         op_error(context, op, "attribute '%s' of '%s' must be %s, but is %.200s", field->name,
                  op->info->name, field->sort->description, attribute_spelling(context, attribute));
}

static bool verify_block_count(Context *context, const Op *op, const Field *field) {
  FieldSpan span = field_span(op, field);
  for (int i = 0; field->single_block && i < span.count; i++) {
    int count = op->regions.items[span.start + i]->blocks.count;
    if (count > 1 || (count == 0 && field->arity != OPTIONAL))
      return op_error(context, op, "region '%s' of '%s' must have one block, but has %d",
                      field->name, op->info->name, count);
  }
  return true;
}

static bool verify_field(Context *context, const Op *op, const Field *field) {
  switch (field->kind) {
  case FIELD_ATTRIBUTE:
    return verify_attribute(context, op, field);
  case FIELD_REGION:
    return verify_block_count(context, op, field);
  case FIELD_SUCCESSOR:
    return verify_arity(context, op, field);
  default:
    return verify_arity(context, op, field) && verify_constraints(context, op, field);
  }
}

bool verify_signature(Context *context, const Op *op) {
  for (FieldKind kind = 0; kind < FIELD_KIND_COUNT; kind++)
    if (kind != FIELD_ATTRIBUTE && !verify_total(context, op, kind))
      return false;
  const Field *fields = op->schema->fields.items;
  for (int i = 0; i < op->schema->fields.count; i++)
    if (!verify_field(context, op, &fields[i]))
      return false;
  for (int i = 0; i < op->schema->fields.count; i++)
    if (fields[i].derivation && !verify_derivation(context, op, &fields[i]))
      return false;
  return true;
}
