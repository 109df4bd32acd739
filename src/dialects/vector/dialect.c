// The vector dialect, and the words that its rows use beyond the common ones.
#include "dialects/vector/vector.h"

#include "syntax/traits.h"

// A vector whose rank is not 0.
static bool is_nd_vector(const Type *type) {
  return vector_rank(type) > 0;
}

static bool is_1d_vector(const Type *type) {
  return vector_rank(type) == 1;
}

static bool is_fixed_vector(const Type *type) {
  return type->kind == TYPE_VECTOR && !type->scalable;
}

static bool is_scalable_row(const Type *type) {
  return is_1d_vector(type) && type->scalable;
}

static bool is_float_vector(const Type *type) {
  return type->kind == TYPE_VECTOR && type->element->kind == TYPE_FLOAT;
}

static bool is_any_mask(const Type *type) {
  return type->kind == TYPE_VECTOR && type_is_integer(type->element, 1);
}

static bool is_mask(const Type *type) {
  return is_any_mask(type) && type->rank > 0;
}

static bool is_fixed_mask(const Type *type) {
  return is_mask(type) && !type->scalable;
}

static bool is_index_row(const Type *type) {
  return is_1d_vector(type) && type->element->kind == TYPE_INDEX;
}

static bool is_offsets(const Type *type) {
  return is_nd_vector(type) &&
         (type->element->kind == TYPE_INTEGER || type->element->kind == TYPE_INDEX);
}

static const TypeConstraint constraints[] = {
    {"nd_vector", "a vector of rank 1 or more", is_nd_vector},
    {"row_vector", "a vector of rank 1", is_1d_vector},
    {"fixed_vector", "a vector that is not scalable", is_fixed_vector},
    {"scalable_row", "a scalable vector of rank 1", is_scalable_row},
    {"float_vector", "a vector of floats", is_float_vector},
    {"any_mask", "a vector of i1", is_any_mask},
    {"mask", "a vector of i1, of rank 1 or more", is_mask},
    {"fixed_mask", "a vector of i1, of rank 1 or more and not scalable", is_fixed_mask},
    {"index_row", "a vector of index, of rank 1", is_index_row},
    {"offsets", "a vector of integers or index, of rank 1 or more", is_offsets},
    {0},
};

static bool is_iterator_types(const Attribute *types) {
  return is_iterator_array(types, &vector_iterator_types);
}

static const AttributeSort sorts[] = {
    {"iterator_type", "an iterator type", .enumeration = &vector_iterator_types},
    {"iterator_types", "an array of \"parallel\" and \"reduction\"", is_iterator_types},
    {"kind", "a #vector.kind", .enumeration = &vector_kinds, .bracketed = true},
    {"punctuation", "a #vector.punctuation", .enumeration = &vector_punctuations,
     .bracketed = true},
    {0},
};

static const Directive directives[] = {
    {"ElementTypes", parse_element_types},
    {"ShuffledType", parse_shuffled_type},
    {0},
};

const Dialect vector_dialect = {
    .name = "vector",
    .tables =
        (const OpInfo *const[]){vector_access_rows, vector_element_rows, vector_mask_rows,
                                vector_print_rows, vector_product_rows, vector_reduction_rows,
                                vector_reshape_rows, vector_slice_rows, vector_transfer_rows, NULL},
    .constraints = constraints,
    .sorts = sorts,
    .directives = directives,
};
