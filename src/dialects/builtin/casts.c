// unrealized_conversion_cast, which joins lowered code to code that is not lowered yet.
//
// It has a meaning where the two types are upstream's two forms of one value, or where it undoes
// earlier casts. Any other leaves its results unbound, which only a later cast can make good.
#include "dialects/builtin/builtin.h"

#include "lower/memory.h"

// ---- The two forms of a value

static bool is_array_of_words(const Type *type, int count) {
  return type->kind == TYPE_ARRAY && type->shape[0] == count && type_is_integer(type->element, 64);
}

// {allocated, aligned, offset, sizes, strides}, or {rank, address of those} if unranked.
static bool is_descriptor_of(const Type *structure, const Type *memref) {
  if (structure->kind != TYPE_STRUCT || memref->kind != TYPE_MEMREF)
    return false;
  const Type **members = structure->members.items;
  int count = structure->members.count, rank = memref->rank;
  if (rank == UNRANKED)
    return count == 2 && type_is_integer(members[0], 64) && members[1]->kind == TYPE_POINTER;
  return count == (rank ? 5 : 3) && members[0]->kind == TYPE_POINTER &&
         members[1]->kind == TYPE_POINTER && type_is_integer(members[2], 64) &&
         (rank == 0 || (is_array_of_words(members[3], rank) && members[4] == members[3]));
}

static ValueList memref_to_struct(Builder *b, const Value *source) {
  Descriptor memref = descriptor_of(b, source);
  if (!memref.dynamic_rank)
    return descriptor_to_fields(b, &memref);
  Value *bytes = build_index(b, descriptor_bytes(memref.rank));
  Value *address = lower_stack_allocation(b, bytes, sizeof(int64_t)).items[0];
  store_descriptor(b, &memref, address, false);
  return COPY_LIST(b->arena, VALUES(memref.dynamic_rank, address));
}

static Descriptor struct_to_memref(Builder *b, Value **fields, const Type *type) {
  return type->rank == UNRANKED ? load_descriptor(b, type, fields[0], fields[1], false)
                                : descriptor_from_fields(b, type, fields);
}

// An index and an i64, two signs of one integer, two dialects' pointers; or vectors of those.
static bool have_same_bits(Builder *b, const Type *from, const Type *to) {
  TypeKind a = type_scalar(from)->kind, z = type_scalar(to)->kind;
  bool alike = a == TYPE_POINTER ? z == TYPE_POINTER
                                 : (a == TYPE_INDEX || a == TYPE_INTEGER) &&
                                       (z == TYPE_INDEX || z == TYPE_INTEGER);
  return alike && part_type(b, from) == part_type(b, to);
}

static void convert(Builder *b, const Value *source, const Value *result) {
  if (have_same_bits(b, source->type, result->type)) {
    bind_parts(b, result, parts_of(b, source));
  } else if (is_descriptor_of(result->type, source->type)) {
    bind_parts(b, result, memref_to_struct(b, source));
  } else if (is_descriptor_of(source->type, result->type)) {
    Descriptor memref = struct_to_memref(b, parts_of(b, source).items, result->type);
    bind_descriptor(b, result, &memref);
  }
}

// ---- Chains of casts

// The cast whose results are exactly this one's operands, or NULL.
static const Op *previous_cast(const Op *cast) {
  const Op *previous = cast->operands.count ? cast->operands.items[0]->op : NULL;
  if (!previous || previous->info != cast->info || previous->results.count != cast->operands.count)
    return NULL;
  for (int i = 0; i < cast->operands.count; i++)
    if (cast->operands.items[i] != op_result(previous, i))
      return NULL;
  return previous;
}

static bool can_stand_for(Builder *b, ValueList sources, ValueList results) {
  for (int i = 0; sources.count == results.count && i < sources.count; i++)
    if (sources.items[i]->type != results.items[i]->type || !is_bound(b, sources.items[i]))
      return false;
  return sources.count == results.count;
}

static void lower_cast(Builder *b, const Op *op) {
  const Op *cast = op;
  for (int links = 0; cast && links < MAX_NESTING; links++, cast = previous_cast(cast))
    if (can_stand_for(b, cast->operands, op->results)) {
      bind_all(b, op->results, parts_of_all(b, cast->operands));
      return;
    }
  if (op->operands.count == 1 && op->results.count == 1 && is_bound(b, op->operands.items[0]))
    convert(b, op->operands.items[0], op_result(op, 0));
}

static bool verify_cast(Context *context, const Op *op) {
  return op->results.count > 0 || op_error(context, op, "a cast needs at least one result");
}

const OpInfo builtin_cast_rows[] = {
    OP(builtin, unrealized_conversion_cast, "inputs:any* -> outputs:any*",
       "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
       .traits = PURE | ALLOCATES_ON_STACK, .verify = verify_cast, .lower = lower_cast),
    {0},
};
