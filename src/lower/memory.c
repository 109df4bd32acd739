#include "lower/memory.h"

#include "ir/layout.h"

enum { WORD = 8, AT_ALLOCATED = 0, AT_ALIGNED = 8, AT_OFFSET = 16, AT_SIZES = 24 };

static Access moved_by(Builder *b, Access access, int64_t bytes) {
  access.base = build_ptr_add(b, access.base, build_index(b, bytes));
  return access;
}

Access raw_access(Builder *b, Value *pointer) {
  // An offset from null is as wrong as null, and so a walk is checked once, at its start.
  Value *origin = pointer_root(pointer);
  if (!defined_by(origin, CORE_LOCAL) && !defined_by(origin, CORE_ADDRESS)) {
    Value *null = build_zero(b, b->pointer);
    // Unless the null is written out: then the offset is the address.
    build_check(b, build_compare(b, NE, origin == null ? pointer : origin, null),
                FAULT_NULL_POINTER, "access through a null pointer", NO_VALUES);
  }
  return (Access){pointer};
}

// ---- Descriptors

int64_t descriptor_bytes(int rank) {
  return AT_SIZES + 2 * WORD * (int64_t)rank;
}

// Sizes follow the offset, and strides the sizes.
static Access dimension_word(Builder *b, Value *address, Value *position) {
  Access access = {build_ptr_add(b, address, build_index(b, AT_SIZES))};
  PUSH_ALL(b->arena, &access.subscripts, VALUES(position, build_index(b, WORD)));
  return access;
}

static void store_dimensions(Builder *b, const Descriptor *descriptor, Value *address) {
  Value *rank = descriptor_rank(b, descriptor);
  if (defined_by(rank, CORE_CONSTANT)) {
    int count = descriptor_rank_bound(descriptor);
    for (int d = 0; d < count; d++) {
      build_store_at(b, descriptor->sizes[d], address, AT_SIZES + WORD * d);
      build_store_at(b, descriptor->strides[d], address, AT_SIZES + WORD * (count + d));
    }
    return;
  }
  Value *sizes = build_from_elements(b, (ValueList){(Value **)descriptor->sizes, MAX_RANK});
  Value *strides = build_from_elements(b, (ValueList){(Value **)descriptor->strides, MAX_RANK});
  Loop loop = open_for(b, build_index(b, 0), rank, NO_VALUES);
  build_store(b, build_extract(b, sizes, loop.index), dimension_word(b, address, loop.index));
  build_store(b, build_extract(b, strides, loop.index),
              dimension_word(b, address, build_add(b, rank, loop.index)));
  close_for(b, loop, NO_VALUES);
}

void write_descriptor(Builder *b, const Descriptor *descriptor, Value *address) {
  build_store_at(b, descriptor->allocated, address, AT_ALLOCATED);
  build_store_at(b, descriptor->aligned, address, AT_ALIGNED);
  build_store_at(b, descriptor->offset, address, AT_OFFSET);
  store_dimensions(b, descriptor, address);
}

void store_descriptor(Builder *b, const Descriptor *descriptor, Value *address, bool stored) {
  descriptor_publish(b, descriptor, stored);
  write_descriptor(b, descriptor, address);
}

static void load_unranked_dimensions(Builder *b, Descriptor *descriptor, Value *address) {
  Value *rank = descriptor->dynamic_rank;
  build_check(b, build_compare_with(b, ULE, rank, MAX_RANK), FAULT_CAST,
              "rank {} is beyond the greatest, {}", VALUES(rank, build_index(b, MAX_RANK)));
  const Type *vector = core_vector(b->context, b->i64, MAX_RANK);
  Loop loop = open_for(b, build_index(b, 0), rank,
                       VALUES(build_integer(b, vector, 1), build_zero(b, vector)));
  Value *size = build_load(b, b->i64, dimension_word(b, address, loop.index));
  Value *stride = build_load(b, b->i64, dimension_word(b, address, build_add(b, rank, loop.index)));
  ValueList all = close_for(b, loop,
                            VALUES(build_insert(b, loop.carried.items[0], loop.index, size),
                                   build_insert(b, loop.carried.items[1], loop.index, stride)));
  for (int d = 0; d < MAX_RANK; d++)
    descriptor_append(descriptor, build_lane(b, all.items[0], d), build_lane(b, all.items[1], d));
}

// Gives a descriptor that came from memory or from C its handle.
static void recover_handle(Builder *b, Descriptor *descriptor, bool stored) {
  descriptor->handle =
      build_service(b, SERVICE_FIND, VALUES(descriptor->allocated, build_index(b, stored)))
          .items[0];
  descriptor->handle = descriptor_fit(b, descriptor);
}

Descriptor read_descriptor(Builder *b, const Type *memref, Value *dynamic_rank, Value *address) {
  Descriptor result = {.element = memref->element,
                       .handle = build_index(b, HANDLE_UNKNOWN),
                       .dynamic_rank = dynamic_rank};
  result.allocated = build_load_at(b, b->pointer, address, AT_ALLOCATED);
  result.aligned = build_load_at(b, b->pointer, address, AT_ALIGNED);
  result.offset = build_load_at(b, b->i64, address, AT_OFFSET);
  if (dynamic_rank)
    load_unranked_dimensions(b, &result, address);
  for (int d = 0; d < memref->rank; d++) {
    Value *size = build_load_at(b, b->i64, address, AT_SIZES + WORD * d);
    descriptor_append(&result, size,
                      build_load_at(b, b->i64, address, AT_SIZES + WORD * (memref->rank + d)));
  }
  return result;
}

ValueList descriptor_to_fields(Builder *b, const Descriptor *descriptor) {
  descriptor_publish(b, descriptor, false);
  ValueList fields = {0};
  PUSH_ALL(b->arena, &fields,
           VALUES(descriptor->allocated, descriptor->aligned, descriptor->offset));
  for (int d = 0; d < descriptor->rank; d++)
    PUSH(b->arena, &fields, descriptor->sizes[d]);
  for (int d = 0; d < descriptor->rank; d++)
    PUSH(b->arena, &fields, descriptor->strides[d]);
  return fields;
}

Descriptor descriptor_from_fields(Builder *b, const Type *memref, Value *const *fields) {
  Descriptor result = {memref->element, fields[0], fields[1], .offset = fields[2]};
  for (int d = 0; d < memref->rank; d++)
    descriptor_append(&result, fields[3 + d], fields[3 + memref->rank + d]);
  recover_handle(b, &result, false);
  return result;
}

Descriptor load_descriptor(Builder *b, const Type *memref, Value *dynamic_rank, Value *address,
                           bool stored) {
  Descriptor result = read_descriptor(b, memref, dynamic_rank, address);
  // The type's static fields are believed, so they are the ones that must fit.
  if (!dynamic_rank)
    result = descriptor_from_parts(b, memref, descriptor_parts(b, memref, &result));
  recover_handle(b, &result, stored);
  return result;
}

// An unranked memref is its rank and the address of its descriptor.
static ValueList load_memref(Builder *b, const Type *type, Access access) {
  Value *first_word = build_load(b, b->i64, access); // which checks the access
  Value *address = build_access_address(b, access);
  if (type->rank == UNRANKED)
    address = raw_access(b, build_load_at(b, b->pointer, address, WORD)).base;
  Descriptor descriptor =
      load_descriptor(b, type, type->rank == UNRANKED ? first_word : NULL, address, true);
  return descriptor_parts(b, type, &descriptor);
}

static void store_memref(Builder *b, const Type *type, ValueList parts, Access access) {
  Descriptor descriptor = descriptor_from_parts(b, type, parts);
  build_store(b, descriptor_rank(b, &descriptor), access); // which checks the access
  Value *address = build_access_address(b, access);
  if (type->rank == UNRANKED) {
    Value *bytes = build_index(b, descriptor_bytes(descriptor_rank_bound(&descriptor)));
    Value *storage = lower_call_allocation(b, bytes, WORD).items[0];
    build_store_at(b, storage, address, WORD);
    address = storage;
  }
  store_descriptor(b, &descriptor, address, true);
}

// ---- Vectors
//
// In memory a vector is an array of rows, each padded to a power of two. Lanes narrower than a byte
// share one.

typedef struct {
  int64_t rows, lanes; // in a row
  int64_t per_cell;    // lanes in each
  int64_t row_cells;   // from one row to the next
  const Type *cells;   // the core vector that memory holds, up to the last lane
} Packing;

static Packing packing_of(Builder *b, const Type *type) {
  const Type *cell = part_type(b, type)->element;
  Packing packing = {.lanes = type->rank ? type->shape[type->rank - 1] : 1, .per_cell = 1};
  packing.rows = type_element_count(type) / packing.lanes;
  if (cell->width < 8 && 8 % cell->width == 0) {
    packing.per_cell = 8 / cell->width;
    cell = type_integer(b->context, 8);
  } else if (cell->width != 8 * layout_size(cell)) {
    lower_unsupported(b, "'%s' has no layout in memory, as its lanes straddle bytes",
                      type->spelling);
  }
  packing.row_cells = layout_size(type) / packing.rows / layout_size(cell);
  int64_t count =
      (packing.rows - 1) * packing.row_cells + (packing.lanes - 1) / packing.per_cell + 1;
  if (count > MAX_VECTOR_LANES)
    lower_unsupported(b, "'%s' has more than %d lanes once its rows are padded", type->spelling,
                      MAX_VECTOR_LANES);
  packing.cells = core_vector(b->context, cell, count);
  return packing;
}

static Value *load_vector(Builder *b, const Type *type, Access access) {
  Packing packing = packing_of(b, type);
  const Type *part = part_type(b, type);
  Value *cells = build_load(b, packing.cells, access);
  IntegerList mask = {0};
  Bits *shifts = NEW_ARRAY(b->arena, Bits, core_lanes(part));
  for (int i = 0; i < core_lanes(part); i++) {
    int64_t row = i / packing.lanes, lane = i % packing.lanes;
    PUSH(b->arena, &mask, row * packing.row_cells + lane / packing.per_cell);
    shifts[i] = (Bits)(lane % packing.per_cell) * (Bits)part->element->width;
  }
  Value *spread = build_shuffle(b, cells, cells, mask);
  if (packing.per_cell == 1)
    return spread;
  Value *shifted = build_binary(b, CORE_SHRUI, spread, build_lanes(b, spread->type, shifts));
  return build_resize(b, shifted, part->element->width, false);
}

static void store_vector(Builder *b, const Type *type, Value *vector, Access access) {
  Packing packing = packing_of(b, type);
  int width = vector->type->element->width;
  if (packing.per_cell > 1)
    vector = build_resize(b, vector, 8, false);
  Value *cells = NULL;
  for (int64_t slot = 0; slot < packing.per_cell; slot++) {
    IntegerList mask = {0};
    for (int i = 0; i < core_lanes(packing.cells); i++) {
      int64_t row = i / packing.row_cells, lane = i % packing.row_cells * packing.per_cell + slot;
      PUSH(b->arena, &mask,
           lane < packing.lanes ? row * packing.lanes + lane : core_lanes(vector->type));
    }
    Value *picked = build_shuffle(b, vector, build_zero(b, vector->type), mask);
    cells =
        slot ? build_or(b, cells, build_binary_with(b, CORE_SHLI, picked, slot * width)) : picked;
  }
  build_store(b, cells, access);
}

// ---- Any type

static int64_t member_offset(const Type *type, int64_t index) {
  return type->kind == TYPE_STRUCT ? layout_member_offset(type, (int)index)
                                   : index * layout_size(type->element);
}

static void require_layout(Builder *b, const Type *type) {
  if (layout_size(type) == DYNAMIC)
    lower_unsupported(b, "'%s' has no layout in memory", type->spelling);
}

ValueList load_parts(Builder *b, const Type *type, Access access) {
  require_layout(b, type);
  if (type->kind == TYPE_MEMREF)
    return load_memref(b, type, access);
  ValueList parts = {0};
  if (!is_aggregate(type))
    PUSH(b->arena, &parts,
         type->kind == TYPE_VECTOR ? load_vector(b, type, access)
                                   : build_load(b, part_type(b, type), access));
  for (int64_t i = 0; is_aggregate(type) && i < aggregate_member_count(type); i++)
    PUSH_ALL(b->arena, &parts,
             load_parts(b, aggregate_member(type, i), moved_by(b, access, member_offset(type, i))));
  return parts;
}

void store_parts(Builder *b, const Type *type, ValueList parts, Access access) {
  require_layout(b, type);
  if (type->kind == TYPE_MEMREF)
    store_memref(b, type, parts, access);
  else if (type->kind == TYPE_VECTOR)
    store_vector(b, type, parts.items[0], access);
  else if (!is_aggregate(type))
    build_store(b, parts.items[0], access);
  for (int i = 0, stored = 0; is_aggregate(type) && i < aggregate_member_count(type); i++) {
    const Type *member = aggregate_member(type, i);
    int count = part_types(b, member).count;
    store_parts(b, member, SLICE(parts, stored, count),
                moved_by(b, access, member_offset(type, i)));
    stored += count;
  }
}

// ---- Atomics

// The core exchanges integers of whole bytes.
static Value *to_word(Builder *b, Value *value) {
  int width = 8 * (int)layout_size(value->type);
  return value->type->kind == TYPE_INTEGER
             ? build_resize(b, value, width, false)
             : build_bitcast(b, value, type_integer(b->context, width));
}

static Value *from_word(Builder *b, Value *word, const Type *type) {
  return type->kind == TYPE_INTEGER ? build_resize(b, word, type->width, false)
                                    : build_bitcast(b, word, type);
}

AtomicUpdate open_atomic_update(Builder *b, const Type *type, Access access) {
  if (core_lanes(type) || layout_size(type) > WORD)
    lower_unsupported(b, "an atomic update takes a scalar of at most 64 bits, not '%s'",
                      type->spelling);
  const Type *word = type_integer(b->context, 8 * (int)layout_size(type));
  // The exchange is not checked, so a store that changes nothing stands in where it might be
  // refused.
  if (access.handle) {
    Op *doubtful = open_if(b, build_not(b, build_allows(b, access.handle, true)));
    build_store(b, build_load(b, word, access), access);
    close_if(b, doubtful, NO_VALUES);
  }
  Value *address = build_access_address(b, access);
  Value *seen = build_load(b, word, (Access){address, .mode = ACCESS_ORDERED});
  Loop loop = open_while(b, VALUES(seen));
  return (AtomicUpdate){loop, address, from_word(b, loop.carried.items[0], type)};
}

Value *close_atomic_update(Builder *b, AtomicUpdate update, Value *desired) {
  Value *expected = update.loop.carried.items[0];
  Value *seen = build_compare_exchange(b, update.address, expected, to_word(b, desired));
  ValueList again =
      open_while_body(b, update.loop, build_compare(b, NE, seen, expected), VALUES(seen));
  return from_word(b, close_while(b, update.loop, again).items[0], desired->type);
}
