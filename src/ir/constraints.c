// The vocabulary of signatures: see the three tables, and ir/dialect.h for how a row uses them.
#include "ir/constraints.h"

// ---- Constraints on types

#define EXACT(name, type)                                                                          \
  static const Type *name(Context *context) {                                                      \
    return type;                                                                                   \
  }
EXACT(the_i1, type_integer(context, 1))
EXACT(the_i8, type_integer(context, 8))
EXACT(the_i16, type_integer(context, 16))
EXACT(the_i32, type_integer(context, 32))
EXACT(the_i64, type_integer(context, 64))
EXACT(the_f32, type_float(context, 32))
EXACT(the_none, type_intern(context, (Type){.kind = TYPE_NONE}))

#define TYPE_TEST(name, condition)                                                                 \
  static bool name(const Type *type) {                                                             \
    return condition;                                                                              \
  }
TYPE_TEST(is_any, type != NULL)
TYPE_TEST(is_any_integer, type->kind == TYPE_INTEGER)
TYPE_TEST(is_integer, is_any_integer(type) && type->signedness == SIGNLESS)
TYPE_TEST(is_integer_or_index, is_integer(type) || type->kind == TYPE_INDEX)
TYPE_TEST(is_float, type->kind == TYPE_FLOAT)
TYPE_TEST(is_complex, type->kind == TYPE_COMPLEX)
TYPE_TEST(is_bool_like, type_is_integer(type_scalar(type), 1))
TYPE_TEST(is_integer_like, is_integer(type_scalar(type)))
TYPE_TEST(is_integer_or_index_like, is_integer_or_index(type_scalar(type)))
TYPE_TEST(is_float_like, is_float(type_scalar(type)))
TYPE_TEST(is_vector, type->kind == TYPE_VECTOR)
TYPE_TEST(is_tensor, type->kind == TYPE_TENSOR)
TYPE_TEST(is_ranked_tensor, is_tensor(type) && type->rank != UNRANKED)
TYPE_TEST(is_any_memref, type->kind == TYPE_MEMREF)
TYPE_TEST(is_memref, is_any_memref(type) && type->rank != UNRANKED)
TYPE_TEST(is_function, type->kind == TYPE_FUNCTION)

// Whether an expression is a sum of dimensions times things that hold no dimension.
static bool is_linear(const AffineExpr *expr) {
  if (!expr->has_dimension || expr->kind == AFFINE_DIMENSION)
    return true;
  return (expr->kind == AFFINE_ADD || expr->kind == AFFINE_MUL) && is_linear(expr->left) &&
         is_linear(expr->right);
}

static bool is_strided_memref(const Type *type) {
  if (!is_memref(type))
    return false;
  if (!type->layout || type->layout->kind == ATTRIBUTE_STRIDED)
    return true;
  AffineExprList results = type->layout->map.results;
  return results.count == 1 && is_linear(results.items[0]);
}

const TypeConstraint common_constraints[] = {
    {"any", "any type", is_any},
    {"index", "index", .exact = type_index},
    {"i1", "i1", .exact = the_i1},
    {"i8", "i8", .exact = the_i8},
    {"i16", "i16", .exact = the_i16},
    {"i32", "i32", .exact = the_i32},
    {"i64", "i64", .exact = the_i64},
    {"f32", "f32", .exact = the_f32},
    {"integer", "a signless integer", is_integer},
    {"any_integer", "an integer", is_any_integer},
    {"integer_or_index", "a signless integer or index", is_integer_or_index},
    {"float", "a float", is_float},
    {"complex", "a complex number", is_complex},
    {"bool_like", "i1, or a vector or tensor of i1", is_bool_like},
    {"integer_like", "a signless integer, or a vector or tensor of them", is_integer_like},
    {"integer_or_index_like", "a signless integer or index, or a vector or tensor of them",
     is_integer_or_index_like},
    {"float_like", "a float, or a vector or tensor of floats", is_float_like},
    {"vector", "a vector", is_vector}, // of any rank, scalable or not
    {"tensor", "a tensor", is_tensor},
    {"ranked_tensor", "a ranked tensor", is_ranked_tensor},
    {"shaped", "a vector, tensor or memref", type_is_shaped},
    {"memref", "a ranked memref", is_memref},
    {"any_memref", "a memref", is_any_memref},
    {"strided_memref", "a ranked memref with a strided layout", is_strided_memref},
    {"function", "a function type", is_function},
    {0},
};

// ---- Derivations

static const Type *derive_element(Context *context, const Type *from) {
  (void)context;
  return type_is_shaped(from) || is_complex(from) ? from->element : NULL;
}

static const Type *derive_bool_like(Context *context, const Type *from) {
  return type_with_element(context, from, the_i1(context));
}

const TypeDerivation common_derivations[] = {
    {"element", derive_element},     // of a shaped or complex type
    {"bool_like", derive_bool_like}, // i1, in the same shape
    {0},
};

// ---- Sorts of attributes

static bool is_array_of(const Attribute *attribute, bool (*accepts)(const Attribute *item)) {
  if (attribute->kind != ATTRIBUTE_ARRAY)
    return false;
  for (int i = 0; i < attribute->items.count; i++)
    if (!accepts(attribute->items.items[i]))
      return false;
  return true;
}

#define ATTRIBUTE_TEST(name, condition)                                                            \
  static bool name(const Attribute *attribute) {                                                   \
    return condition;                                                                              \
  }
#define KIND(name) (attribute->kind == ATTRIBUTE_##name)
ATTRIBUTE_TEST(holds_any, attribute != NULL)
ATTRIBUTE_TEST(holds_unit, KIND(UNIT))
ATTRIBUTE_TEST(holds_integer, KIND(INTEGER))
ATTRIBUTE_TEST(holds_bool, KIND(INTEGER) && type_is_integer(attribute->type, 1))
ATTRIBUTE_TEST(holds_i32, KIND(INTEGER) && type_is_integer(attribute->type, 32))
ATTRIBUTE_TEST(holds_i64, KIND(INTEGER) && type_is_integer(attribute->type, 64))
ATTRIBUTE_TEST(holds_index, KIND(INTEGER) && attribute->type->kind == TYPE_INDEX)
ATTRIBUTE_TEST(holds_string, KIND(STRING))
ATTRIBUTE_TEST(holds_type, KIND(TYPE))
ATTRIBUTE_TEST(holds_symbol, KIND(SYMBOL))
ATTRIBUTE_TEST(holds_flat_symbol, KIND(SYMBOL) && attribute->items.count == 0)
ATTRIBUTE_TEST(holds_array, KIND(ARRAY))
ATTRIBUTE_TEST(holds_dictionary, KIND(DICTIONARY))
ATTRIBUTE_TEST(holds_dense_i32, KIND(DENSE_ARRAY) && type_is_integer(attribute->type, 32))
ATTRIBUTE_TEST(holds_dense_i64, KIND(DENSE_ARRAY) && type_is_integer(attribute->type, 64))
ATTRIBUTE_TEST(holds_elements, KIND(ELEMENTS) || KIND(RESOURCE) || KIND(SPARSE))
ATTRIBUTE_TEST(holds_affine_map, KIND(AFFINE_MAP))
ATTRIBUTE_TEST(holds_integer_set, KIND(INTEGER_SET))
ATTRIBUTE_TEST(holds_bool_array, is_array_of(attribute, holds_bool))
ATTRIBUTE_TEST(holds_i64_array, is_array_of(attribute, holds_i64))
ATTRIBUTE_TEST(holds_dictionary_array, is_array_of(attribute, holds_dictionary))
ATTRIBUTE_TEST(holds_affine_map_array, is_array_of(attribute, holds_affine_map))

const AttributeSort common_sorts[] = {
    {"unit", "a unit attribute", holds_unit}, // anchors an optional group, and is not written
    {"any", "any attribute", holds_any},
    {"bool", "true or false", holds_bool, .implied_type = the_i1},
    {"i32", "an integer of type i32", holds_i32, .implied_type = the_i32},
    {"i64", "an integer of type i64", holds_i64, .implied_type = the_i64},
    {"index", "an integer of type index", holds_index, .implied_type = type_index},
    {"integer", "an integer", holds_integer},
    {"string", "a string", holds_string, .implied_type = the_none},
    {"type", "a type", holds_type},
    {"symbol", "a reference to a symbol", holds_symbol},
    {"flat_symbol", "a reference to a symbol, without `::`", holds_flat_symbol},
    {"array", "an array", holds_array},
    {"bool_array", "an array of true and false", holds_bool_array},
    {"i64_array", "an array of i64 integers", holds_i64_array},
    {"dictionary_array", "an array of dictionaries", holds_dictionary_array},
    {"dense_i32", "an array<i32>", holds_dense_i32, .dense_width = 32},
    {"dense_i64", "an array<i64>", holds_dense_i64, .dense_width = 64},
    {"elements", "dense, sparse or resource elements", holds_elements},
    {"affine_map", "an affine map", holds_affine_map},
    {"affine_map_array", "an array of affine maps", holds_affine_map_array},
    {"integer_set", "an integer set", holds_integer_set},
    {0},
};

const AttributeSort *const unit_sort = &common_sorts[0];

bool enum_allows(const EnumInfo *enumeration, int64_t value) {
  int64_t flags = 0;
  for (const EnumCase *choice = enumeration->cases; choice->keyword; choice++) {
    if (choice->value == value)
      return true;
    flags |= choice->value;
  }
  return enumeration->separator && (value & ~flags) == 0;
}

bool sort_accepts(const AttributeSort *sort, const Attribute *attribute) {
  const EnumInfo *enumeration = sort->enumeration;
  if (sort->accepts || !enumeration)
    return !sort->accepts || sort->accepts(attribute);
  if (KIND(ENUM))
    return attribute->enumeration == enumeration;
  return !enumeration->attribute_name && KIND(INTEGER) &&
         type_is_integer(attribute->type, enumeration->width) &&
         enum_allows(enumeration, attribute_integer(attribute));
}
