// Describes a function's types in the terms of the public API.
#include "engine/module.h"

#include "core/unit.h"
#include "ir/layout.h"

// For a number, or the element of a memref.
static bool find_dtype(const Type *type, memrun_dtype *dtype) {
  const char *spelling = type->spelling;
  if (type->kind == TYPE_INTEGER && type->signedness != SIGNLESS)
    spelling++; // past the `s` or the `u`
  for (*dtype = 0; memrun_dtype_name(*dtype); ++*dtype)
    if (!strcmp(memrun_dtype_name(*dtype), spelling))
      return true;
  *dtype = 0;
  return false;
}

static memrun_dtype least_integer(int width) {
  return width == 1    ? MEMRUN_I1
         : width <= 8  ? MEMRUN_I8
         : width <= 16 ? MEMRUN_I16
         : width <= 32 ? MEMRUN_I32
                       : MEMRUN_I64;
}

static bool describe_layout(Context *context, const Type *memref, memrun_layout *layout) {
  layout->rank = memref->rank;
  layout->offset = MEMRUN_DYNAMIC;
  if (memref->rank == UNRANKED)
    return true;
  Strides strides;
  if (memref->rank > MEMRUN_MAX_RANK || !layout_strides(context, memref, &strides))
    return false;
  layout->offset = strides.offset;
  for (int d = 0; d < memref->rank; d++) {
    layout->sizes[d] = memref->shape[d];
    layout->strides[d] = strides.strides[d];
  }
  return true;
}

static memrun_type describe(Context *context, const Type *type) {
  memrun_type other = {MEMRUN_OTHER, .text = type->spelling}, it = other;
  switch (type->kind) {
  case TYPE_INTEGER:
  case TYPE_INDEX:
    it.kind = MEMRUN_INT;
    it.dtype = type->kind == TYPE_INDEX ? MEMRUN_INDEX : least_integer(type->width);
    return type->width >= 1 && type->width <= 64 ? it : other;
  case TYPE_FLOAT:
    it.kind = MEMRUN_FLOAT;
    return find_dtype(type, &it.dtype) ? it : other;
  case TYPE_POINTER:
    it.kind = MEMRUN_POINTER;
    return it;
  case TYPE_MEMREF:
    it.kind = MEMRUN_MEMREF;
    return find_dtype(type->element, &it.dtype) && describe_layout(context, type, &it.layout)
               ? it
               : other;
  default:
    return other;
  }
}

static const memrun_type *describe_all(memrun_function *function, TypeList types) {
  Context *context = &function->module->context;
  memrun_type *described = NEW_ARRAY(&context->arena, memrun_type, types.count);
  for (int i = 0; i < types.count; i++) {
    described[i] = describe(context, types.items[i]);
    if (described[i].kind == MEMRUN_OTHER && !function->impassable)
      function->impassable = types.items[i];
  }
  return described;
}

memrun_function *function_create(memrun_module *module, const Op *source) {
  memrun_function *function = NEW(&module->context.arena, memrun_function);
  const Type *type = function_type(source);
  *function = (memrun_function){module, source, .type = type, .general = &function->signature};
  function->signature.name = lowered_name(&module->context, source);
  function->signature.nargs = (size_t)type->members.count;
  function->signature.nresults = (size_t)type->results.count;
  function->signature.args = describe_all(function, type->members);
  function->signature.results = describe_all(function, type->results);
  return function;
}

const memrun_signature *memrun_signature_of(const memrun_function *function) {
  return function ? &function->signature : NULL;
}
