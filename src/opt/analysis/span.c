#include "opt/analysis/span.h"

#include "opt/analysis/model.h"
#include "opt/rebuild.h"

// The least and the greatest offset in one dimension, over the whole run.
static bool build_extremes(Optimiser *o, Builder *b, OpList accesses, const Value *stride,
                           Value *extremes[2]) {
  isl_set *offsets = NULL;
  for (int i = 0; i < accesses.count; i++) {
    isl_pw_aff *offset = model_offset(o, accesses.items[i], stride, FIRST);
    isl_set *own = isl_set_intersect_params(isl_set_from_pw_aff(offset),
                                            model_domain(o, accesses.items[i], FIRST));
    own = isl_set_remove_divs(model_to_arguments(o, own, isl_set_remove_dims));
    offsets = i ? isl_set_coalesce(isl_set_union(offsets, own)) : own;
  }
  extremes[0] = extremes[1] = NULL;
  if (isl_set_is_empty(offsets) == isl_bool_true) {
    extremes[0] = extremes[1] = build_index(b, 0);
  } else if (isl_set_is_bounded(offsets) == isl_bool_true) {
    extremes[0] =
        build_expression(b, isl_pw_aff_coalesce(isl_set_dim_min(isl_set_copy(offsets), 0)));
    extremes[1] =
        build_expression(b, isl_pw_aff_coalesce(isl_set_dim_max(isl_set_copy(offsets), 0)));
  }
  isl_set_free(offsets);
  return extremes[0] && extremes[1];
}

// The least by which two offsets under this stride can differ.
static int64_t grain_of(Optimiser *o, OpList accesses, const Value *stride) {
  uint64_t scales = 0;
  for (int a = 0; a < accesses.count; a++) {
    AddressTermList terms = address_terms(o, accesses.items[a]);
    for (int t = 0; t < terms.count; t++)
      scales |= terms.items[t].stride == stride ? (uint64_t)terms.items[t].scale : 0;
  }
  return (int64_t)(scales & -scales);
}

// A dimension keeps its subscripts apart if its stride steps over all the dimensions inside it.
Span build_span(Optimiser *o, Builder *b, OpList accesses) {
  Value *extremes[2];
  int64_t bytes = 0;
  for (int i = 0; i < accesses.count; i++)
    bytes = max_i64(bytes, access_bytes(accesses.items[i]));
  if (!build_extremes(o, b, accesses, NULL, extremes))
    return (Span){0};
  Span span = {extremes[0], build_binary_with(b, CORE_ADDI, extremes[1], bytes),
               build_bool(b, true)};

  ValueList strides = address_strides(o, accesses);
  for (int i = 0; i < strides.count; i++) {
    if (!is_argument(o, strides.items[i]) ||
        !build_extremes(o, b, accesses, strides.items[i], extremes))
      return (Span){0};
    Value *stride = cloned(b, strides.items[i]);
    Value *magnitude = build_max(b, stride, build_sub(b, build_index(b, 0), stride));
    Value *least_step =
        build_binary_with(b, CORE_MULI, magnitude, grain_of(o, accesses, strides.items[i]));
    span.is_injective = build_and(
        b, span.is_injective, build_compare(b, SGE, least_step, build_sub(b, span.high, span.low)));
    Value *one_end = build_mul(b, extremes[0], stride),
          *other_end = build_mul(b, extremes[1], stride);
    span.low = build_add(b, span.low, build_min(b, one_end, other_end));
    span.high = build_add(b, span.high, build_max(b, one_end, other_end));
  }
  return span;
}
