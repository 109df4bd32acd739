// Constants. An attribute's type need not be its value's: `1 : index` may make an i32, and a tensor
// of elements any nest of arrays and vectors that holds as many.
#include "dialects/llvm/llvm.h"

#include "ir/layout.h"
#include "ir/spelling.h"

// ---- Which attributes suit which types

const Type *llvm_innermost(const Type *type, int64_t *count) {
  *count = 1;
  for (; type->kind == TYPE_ARRAY || llvm_is_vector(type); type = type->element)
    *count = static_multiply(*count, type->shape[0]);
  return type;
}

static bool number_suits(const Type *number, const Type *type) {
  switch (number->kind) {
  case TYPE_INDEX:
  case TYPE_INTEGER:
    return type->kind == TYPE_INTEGER;
  case TYPE_FLOAT:
    return type == number || type_is_integer(type, number->width);
  case TYPE_COMPLEX:
    return type->kind == TYPE_STRUCT && type->members.count == 2 &&
           number_suits(number->element, type->members.items[0]) &&
           number_suits(number->element, type->members.items[1]);
  default:
    return false;
  }
}

static bool elements_suit(const Attribute *elements, const Type *type) {
  int64_t count;
  const Type *innermost = llvm_innermost(type, &count);
  return innermost != type && number_suits(elements->type->element, innermost) &&
         (count == type_element_count(elements->type) || (elements->splat && type->scalable));
}

static bool items_suit(AttributeList items, const Type *type) {
  if (!llvm_is_aggregate(type) || items.count != aggregate_member_count(type))
    return false;
  for (int i = 0; i < items.count; i++)
    if (!llvm_constant_suits(items.items[i], aggregate_member(type, i)))
      return false;
  return true;
}

bool llvm_constant_suits(const Attribute *value, const Type *type) {
  switch (value->kind) {
  case ATTRIBUTE_INTEGER:
  case ATTRIBUTE_FLOAT:
    return number_suits(value->type, type);
  case ATTRIBUTE_STRING:
    return type->kind == TYPE_ARRAY && type_is_integer(type->element, 8) &&
           (size_t)type->shape[0] == value->length;
  case ATTRIBUTE_ELEMENTS:
  case ATTRIBUTE_RESOURCE:
  case ATTRIBUTE_SPARSE:
    return elements_suit(value, type);
  case ATTRIBUTE_ARRAY:
    return items_suit(value->items, type);
  default:
    return attribute_is_opaque(value, "llvm.zero") || attribute_is_opaque(value, "llvm.undef") ||
           attribute_is_opaque(value, "llvm.poison");
  }
}

// Upstream asks more of the op than of a global's value: a list is only for structs of numbers, and
// for arrays of structs.
static bool verify_list(Context *context, const Op *op, AttributeList items, const Type *type) {
  int64_t count;
  if (llvm_innermost(type, &count)->kind != TYPE_STRUCT)
    return op_error(context, op, "expected dense elements for '%s', found a list", type->spelling);
  for (int i = 0; type->kind == TYPE_STRUCT && i < items.count; i++) {
    const Type *member = aggregate_member(type, i);
    if (items.items[i]->type != member ||
        (member->kind != TYPE_INTEGER && member->kind != TYPE_FLOAT))
      return op_error(context, op, "expected member %d to be a number of type '%s', found '%s'", i,
                      member->spelling, attribute_spelling(context, items.items[i]));
  }
  return true;
}

static bool verify_constant(Context *context, const Op *op) {
  const Attribute *value = op_attribute(op, "value");
  const Type *type = op_result(op, 0)->type;
  if (!llvm_constant_suits(value, type))
    return op_error(context, op, "'%.80s' is no value of the type '%s'",
                    attribute_spelling(context, value), type->spelling);
  return value->kind != ATTRIBUTE_ARRAY || verify_list(context, op, value->items, type);
}

#define ZERO(name)                                                                                 \
  OP(llvm, name, "-> res:value", "attr-dict `:` type($res)", .traits = PURE, .lower = lower_to_zero)

const OpInfo llvm_constant_rows[] = {
    OP(llvm, mlir.constant, "value:#any -> res:value", "`(` $value `)` attr-dict `:` type($res)",
       .traits = PURE | CONSTANT_LIKE, .verify = verify_constant, .lower = lower_constant_op),
    ZERO(mlir.zero),
    ZERO(mlir.undef),
    ZERO(mlir.poison),
    {0},
};
