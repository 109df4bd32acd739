// Which core values stand for a source value.
#include "ir/layout.h"
#include "ir/limits.h"
#include "lower/lowering.h"
#include "lower/numbers.h"

#include <assert.h>

// ---- Types

// NULL for a type that is not a scalar that can run.
static const Type *scalar_part(Context *context, const Type *type) {
  switch (type->kind) {
  case TYPE_INDEX:
  case TYPE_INTEGER:
    return type->width >= 1 && type->width <= MAX_SCALAR_WIDTH ? type_integer(context, type->width)
                                                               : NULL;
  case TYPE_FLOAT:
    if (type_is_bf16(type) || type == type_float(context, 16))
      return type_integer(context, 16);
    return type == type_float(context, 32) || type == type_float(context, 64) ? type : NULL;
  case TYPE_POINTER:
    return core_pointer(context);
  case TYPE_FUNCTION:
    return type_integer(context, 64);
  default:
    return NULL;
  }
}

static const Type *vector_part(Context *context, const Type *type) {
  const Type *lane = type->element->kind == TYPE_POINTER ? type_integer(context, 64)
                                                         : scalar_part(context, type->element);
  int64_t lanes = type_element_count(type);
  if (!lane || type->scalable || lanes < 1 || lanes > MAX_VECTOR_LANES || type->rank > MAX_RANK)
    return NULL;
  return core_vector(context, lane, lanes);
}

static bool can_be_stored(Context *context, const Type *type) {
  if (type->kind == TYPE_ARRAY)
    return can_be_stored(context, type->element);
  return layout_size(type) != DYNAMIC && append_part_types(context, type, &(TypeList){0});
}

static bool append_memref_parts(Context *context, const Type *type, TypeList *parts) {
  const Type *i64 = type_integer(context, 64), *pointer = core_pointer(context);
  if (type->rank > MAX_RANK || !can_be_stored(context, type->element))
    return false;
  PUSH_ALL(&context->arena, parts, TYPES(pointer, pointer, i64));
  if (type->rank == UNRANKED) {
    const Type *dimensions = core_vector(context, i64, MAX_RANK);
    PUSH_ALL(&context->arena, parts, TYPES(i64, i64, dimensions, dimensions));
    return true;
  }
  Strides layout;
  if (!layout_strides(context, type, &layout))
    return false;
  int dynamic = (layout.offset == DYNAMIC) + type_dynamic_size_count(type);
  for (int d = 0; d < type->rank; d++)
    dynamic += layout.strides[d] == DYNAMIC;
  for (int i = 0; i < dynamic; i++)
    PUSH(&context->arena, parts, i64);
  return true;
}

static bool append_member_parts(Context *context, const Type *type, TypeList *parts) {
  int first = parts->count;
  int64_t count = aggregate_member_count(type);
  for (int64_t i = 0; i < count; i++)
    if (count > MAX_VALUE_PARTS || !append_part_types(context, aggregate_member(type, i), parts) ||
        parts->count - first > MAX_VALUE_PARTS)
      return false;
  return true;
}

bool append_part_types(Context *context, const Type *type, TypeList *parts) {
  if (type->kind == TYPE_MEMREF || type->kind == TYPE_METADATA)
    return append_memref_parts(context, type->kind == TYPE_MEMREF ? type : type->element, parts);
  if (is_aggregate(type))
    return append_member_parts(context, type, parts);
  const Type *part =
      type->kind == TYPE_VECTOR ? vector_part(context, type) : scalar_part(context, type);
  if (part)
    PUSH(&context->arena, parts, part);
  return part != NULL;
}

bool is_aggregate(const Type *type) {
  return type->kind == TYPE_COMPLEX || type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

int64_t aggregate_member_count(const Type *type) {
  return type->kind == TYPE_COMPLEX ? 2
         : type->kind == TYPE_ARRAY ? type->shape[0]
                                    : type->members.count;
}

const Type *aggregate_member(const Type *type, int64_t index) {
  return type->kind == TYPE_STRUCT ? type->members.items[index] : type->element;
}

static const char *way_out(Context *context, const Type *type) {
  if (type->kind == TYPE_TENSOR)
    return "; bufferize the program first, with `mlir-opt --one-shot-bufferize`";
  if (type->scalable)
    return "; use vectors of a fixed size";
  if (type->rank > MAX_RANK)
    return arena_format(&context->arena, "; the greatest rank is %d", MAX_RANK);
  if (type->kind == TYPE_VECTOR && (uint64_t)type_element_count(type) > MAX_VECTOR_LANES)
    return arena_format(&context->arena, "; a vector has at most %d lanes", MAX_VECTOR_LANES);
  if (type->kind == TYPE_MEMREF && type->rank > 0 && !layout_strides(context, type, &(Strides){0}))
    return "; its layout is not strided, so run `mlir-opt --normalize-memrefs` first";
  return "";
}

TypeList part_types(Builder *b, const Type *type) {
  TypeList *parts = map_get(&b->lowering->part_types, type);
  if (!parts) {
    parts = NEW(b->arena, TypeList);
    if (!append_part_types(b->context, type, parts))
      lower_unsupported(b, "memrun cannot run values of type '%s'%s", type->spelling,
                        way_out(b->context, type));
    map_put(b->arena, &b->lowering->part_types, type, parts);
  }
  return SLICE(*parts, 0, parts->count);
}

TypeList part_types_of_all(Builder *b, TypeList types) {
  TypeList parts = {0};
  for (int i = 0; i < types.count; i++)
    PUSH_ALL(b->arena, &parts, part_types(b, types.items[i]));
  return parts;
}

const Type *part_type(Builder *b, const Type *type) {
  TypeList parts = part_types(b, type);
  assert(parts.count == 1);
  return parts.items[0];
}

// ---- Bindings

bool is_bound(const Builder *b, const Value *source) {
  return map_get(&b->bindings, source) != NULL;
}

ValueList parts_of(Builder *b, const Value *source) {
  const ValueList *parts = map_get(&b->bindings, source);
  assert((parts || source->op) && "a block's arguments are bound before their uses");
  if (!parts)
    lower_unsupported(b, "this uses a '%s' from a '%s' that has no meaning at run time",
                      source->type->spelling, source->op->info->name);
  return *parts;
}

ValueList parts_of_all(Builder *b, ValueList sources) {
  ValueList parts = {0};
  for (int i = 0; i < sources.count; i++)
    PUSH_ALL(b->arena, &parts, parts_of(b, sources.items[i]));
  return parts;
}

Value *value_of(Builder *b, const Value *source) {
  ValueList parts = parts_of(b, source);
  assert(parts.count == 1);
  return parts.items[0];
}

Value *operand_of(Builder *b, const Op *op, const char *field) {
  const Value *source = op_operand(op, field);
  return source ? value_of(b, source) : NULL;
}

void bind_parts(Builder *b, const Value *source, ValueList parts) {
  TypeList types = part_types(b, source->type);
  assert(parts.count == types.count);
  for (int i = 0; i < types.count; i++)
    assert(parts.items[i]->type == types.items[i]);
  ValueList *bound = NEW(b->arena, ValueList);
  *bound = COPY_LIST(b->arena, parts);
  map_put(b->arena, &b->bindings, source, bound);
}

void bind_all(Builder *b, ValueList sources, ValueList parts) {
  int dealt = 0;
  for (int i = 0; i < sources.count; i++) {
    int count = part_types(b, sources.items[i]->type).count;
    assert(dealt + count <= parts.count);
    bind_parts(b, sources.items[i], SLICE(parts, dealt, count));
    dealt += count;
  }
}

void bind_result(Builder *b, const Op *op, Value *value) {
  bind_parts(b, op_result(op, 0), VALUES(value));
}

ValueList mixed_values(Builder *b, const Op *op, const char *attribute, const char *field) {
  IntegerList statics = op_integers(b->context, op, attribute);
  Value **dynamic = op_operands(op, field).items;
  ValueList values = {0};
  for (int i = 0; i < statics.count; i++)
    PUSH(b->arena, &values,
         statics.items[i] == DYNAMIC ? value_of(b, *dynamic++) : build_index(b, statics.items[i]));
  return values;
}

// ---- Constants

// Deals out the scalars of an attribute in order, starting again at the end as a splat does.
typedef struct {
  const char *data;
  const Type *scalar;
  int64_t count, next;
} Scalars;

static Scalars scalars_of(Builder *b, const Attribute *value) {
  if (value->kind == ATTRIBUTE_STRING)
    return (Scalars){value->data, type_integer(b->context, 8), max_i64((int64_t)value->length, 1)};
  bool has_elements = value->kind == ATTRIBUTE_ELEMENTS || value->kind == ATTRIBUTE_RESOURCE ||
                      value->kind == ATTRIBUTE_SPARSE;
  const char *data = has_elements ? attribute_element_data(b->context, value) : NULL;
  if (!data)
    lower_unsupported(b, "the constant's data is not numbers that are in the file");
  const Type *element = value->type->element;
  part_types(b, element); // refuses numbers that are too wide to read
  int64_t count = value->splat ? 1 : type_element_count(value->type);
  if (element->kind == TYPE_COMPLEX)
    return (Scalars){data, element->element, 2 * count};
  return (Scalars){data, element, count};
}

static void deal_scalars(Builder *b, Scalars *scalars, const Type *part, ValueList *parts) {
  int lanes = core_lanes(part), count = scalars->count > 1 && lanes ? lanes : 1;
  Bits *bits = NEW_ARRAY(b->arena, Bits, count);
  const Type *scalar = scalars->scalar;
  bool is_signed = scalar->kind != TYPE_FLOAT && type_extends_with_sign(scalar);
  for (int i = 0; i < count && scalars->count; i++) {
    Bits read = element_bits(scalars->data, scalar, scalars->next++ % scalars->count);
    bits[i] = bits_truncate(is_signed ? (Bits)bits_signed(read, scalar->width) : read,
                            type_scalar(part)->width);
  }
  PUSH(b->arena, parts, count > 1 ? build_lanes(b, part, bits) : build_bits(b, part, bits[0]));
}

// llvm's constants may be written in another type than their result has.
static Value *scalar_constant(Builder *b, const Type *type, const Attribute *value) {
  const Type *scalar = type_scalar(type);
  bool converts = value->type->kind == scalar->kind ||
                  (value->kind == ATTRIBUTE_INTEGER && scalar->kind != TYPE_FLOAT);
  if (!converts || scalar->kind == TYPE_POINTER)
    return build_bits(b, part_type(b, type), value->bits);
  bool is_signed = type_extends_with_sign(value->type);
  Value *lane = lower_conversion(b, build_bits(b, part_type(b, value->type), value->bits),
                                 value->type, scalar, is_signed);
  return build_broadcast(b, lane, core_lanes(part_type(b, type)));
}

ValueList constant_parts(Builder *b, const Type *type, const Attribute *value) {
  if (value->kind == ATTRIBUTE_OPAQUE && !value->type) // such as #llvm.zero
    return zero_parts(b, type);
  ValueList parts = {0};
  if ((value->kind == ATTRIBUTE_INTEGER || value->kind == ATTRIBUTE_FLOAT) && !is_aggregate(type)) {
    PUSH(b->arena, &parts, scalar_constant(b, type, value));
  } else if (value->kind == ATTRIBUTE_ARRAY && is_aggregate(type) &&
             value->items.count == aggregate_member_count(type)) {
    for (int i = 0; i < value->items.count; i++)
      PUSH_ALL(b->arena, &parts,
               constant_parts(b, aggregate_member(type, i), value->items.items[i]));
  } else {
    Scalars scalars = scalars_of(b, value);
    TypeList types = part_types(b, type);
    for (int i = 0; i < types.count; i++)
      deal_scalars(b, &scalars, types.items[i], &parts);
  }
  return parts;
}

ValueList zero_parts(Builder *b, const Type *type) {
  TypeList types = part_types(b, type);
  ValueList parts = {0};
  for (int i = 0; i < types.count; i++)
    PUSH(b->arena, &parts, build_zero(b, types.items[i]));
  return parts;
}
