// Builds the ops that touch memory, call or fault. These stay where they are put.
#include "core/builder.h"

#include <assert.h>

Op *build_op(Builder *b, Opcode opcode, ValueList operands, TypeList results) {
  Op *op = op_create(b->context, &core_rows[opcode], b->location);
  op->operands = COPY_LIST(b->arena, operands);
  for (int i = 0; i < results.count; i++)
    op_add_result(b->context, op, results.items[i]);
  block_insert(b->block, NULL, op);
  return op;
}

static void set_integer(Builder *b, Op *op, const char *name, int64_t value) {
  op_set_attribute(b->context, op, name, attribute_i64(b->context, value));
}

// ---- Memory

Value *build_ptr_add(Builder *b, Value *base, Value *bytes) {
  return build_binary(b, CORE_PTR_ADD, base, bytes);
}

Value *build_access_address(Builder *b, Access access) {
  Value *address = access.base;
  for (int i = 0; i < access.subscripts.count; i += 2)
    address = build_ptr_add(
        b, address, build_mul(b, access.subscripts.items[i], access.subscripts.items[i + 1]));
  return address;
}

// A global never dies, and a view that could overhang it would have another handle.
static bool always_allows(const Builder *b, const Value *handle, bool write) {
  return !handle || b->unchecked || is_constant(handle, HANDLE_UNKNOWN) ||
         (!write && defined_by(handle, CORE_HANDLE));
}

// `stored` is NULL for a load.
static Op *build_access(Builder *b, Value *stored, Access access, TypeList results) {
  assert(access.base->type == b->pointer);
  Op *op = build_op(b, stored ? CORE_STORE : CORE_LOAD, NO_VALUES, results);
  ValueList *operands = &op->operands;
  *operands = (ValueList){NEW_ARRAY(b->arena, Value *, 3 + access.subscripts.count), 0,
                          3 + access.subscripts.count};
  if (stored)
    PUSH(b->arena, operands, stored);
  PUSH(b->arena, operands, access.base);
  bool has_handle = !always_allows(b, access.handle, stored != NULL);
  if (has_handle)
    PUSH(b->arena, operands, access.handle);
  int fixed = operands->count;
  // Terms that are 0 go, but for the last: the optimiser reads it as the innermost dimension.
  for (int i = 0; i < access.subscripts.count; i += 2)
    if ((i + 2 == access.subscripts.count && operands->count > fixed) ||
        (!is_constant(access.subscripts.items[i], 0) &&
         !is_constant(access.subscripts.items[i + 1], 0)))
      PUSH_ALL(b->arena, operands, SLICE(access.subscripts, i, 2));

  bool has_mask = access.mask && !is_constant(access.mask, -1);
  int segments[] = {1, 1, has_handle, operands->count - fixed, has_mask};
  if (has_mask)
    PUSH(b->arena, operands, access.mask);
  op->segments = (int *)arena_copy(b->arena, segments, sizeof segments) + !stored;
  if (access.mode != ACCESS_PLAIN)
    set_integer(b, op, "mode", access.mode);
  return op;
}

Value *build_load(Builder *b, const Type *type, Access access) {
  TELL_WITNESS(b, access, CORE_LOAD, type, access);
  return op_result(build_access(b, NULL, access, TYPES(type)), 0);
}

void build_store(Builder *b, Value *value, Access access) {
  TELL_WITNESS(b, access, CORE_STORE, value->type, access);
  build_access(b, value, access, (TypeList){0});
}

Value *build_load_at(Builder *b, const Type *type, Value *base, int64_t offset) {
  return build_load(b, type, (Access){build_ptr_add(b, base, build_index(b, offset))});
}

void build_store_at(Builder *b, Value *value, Value *base, int64_t offset) {
  build_store(b, value, (Access){build_ptr_add(b, base, build_index(b, offset))});
}

Value *build_compare_exchange(Builder *b, Value *address, Value *expected, Value *desired) {
  TELL_WITNESS(b, access, CORE_COMPARE_EXCHANGE, desired->type, (Access){address});
  ValueList operands = VALUES(address, expected, desired);
  return op_result(build_op(b, CORE_COMPARE_EXCHANGE, operands, TYPES(desired->type)), 0);
}

Value *build_local(Builder *b, int64_t bytes) {
  assert(bytes >= 0 && bytes <= MAX_LOCAL_BYTES);
  Op *op = build_op(b, CORE_LOCAL, NO_VALUES, TYPES(b->pointer));
  set_integer(b, op, "bytes", bytes);
  return op_result(op, 0);
}

Value *build_allows(Builder *b, Value *handle, bool write) {
  if (always_allows(b, handle, write))
    return build_bool(b, true);
  return op_result(
      build_op(b, write ? CORE_ALLOWS_WRITE : CORE_ALLOWS_READ, VALUES(handle), TYPES(b->i1)), 0);
}

Value *build_fit(Builder *b, Value *handle, Value *low, Value *high) {
  return b->unchecked ? handle : build_pure(b, CORE_FIT, b->i64, VALUES(handle, low, high), NULL);
}

Value *build_address(Builder *b, const char *symbol) {
  return build_pure(b, CORE_ADDRESS, b->pointer, NO_VALUES, attribute_symbol(b->context, symbol));
}

Value *build_handle(Builder *b, const char *global) {
  return build_pure(b, CORE_HANDLE, b->i64, NO_VALUES, attribute_symbol(b->context, global));
}

// ---- Calls and faults

static ValueList results_of(const Op *op) {
  return SLICE(op->results, 0, op->results.count);
}

ValueList build_call(Builder *b, const char *callee, ValueList arguments, TypeList results) {
  Op *op = build_op(b, CORE_CALL, arguments, results);
  op_set_attribute(b->context, op, "callee", attribute_symbol(b->context, callee));
  return results_of(op);
}

ValueList build_foreign_call(Builder *b, Value *callee, ValueList arguments, TypeList results,
                             int fixed) {
  Op *op = build_op(b, CORE_CALL_FOREIGN, VALUES(callee), results);
  PUSH_ALL(b->arena, &op->operands, arguments);
  if (fixed != NOT_VARIADIC)
    set_integer(b, op, "fixed", fixed);
  return results_of(op);
}

ValueList build_service(Builder *b, Service service, ValueList arguments) {
  TELL_WITNESS(b, service, service, arguments);
  Op *op = build_op(b, CORE_SERVICE, arguments, (TypeList){0});
  set_integer(b, op, "service", service);
  for (const char *letter = service_signature(service).results; *letter; letter++)
    op_add_result(b->context, op, *letter == 'p' ? b->pointer : b->i64);
  return results_of(op);
}

void build_check(Builder *b, Value *condition, FaultKind kind, const char *message,
                 ValueList values) {
  assert(values.count <= MAX_CHECK_VALUES);
  if (b->unchecked && kind != FAULT_ASSERT && kind != FAULT_OUT_OF_MEMORY)
    return;
  condition = build_all(b, condition);
  const Op *earlier = map_get(&b->checked, condition);
  if (is_constant(condition, true) || (earlier && earlier->block->open))
    return;

  Value *operands[1 + MAX_CHECK_VALUES] = {condition};
  for (int i = 0; i < values.count; i++)
    operands[1 + i] = build_resize(b, values.items[i], 64, true);
  Op *op = build_op(b, CORE_CHECK, (ValueList){operands, 1 + values.count}, (TypeList){0});
  set_integer(b, op, "kind", kind);
  op_set_attribute(b->context, op, "message", attribute_string(b->context, message));
  map_put(b->arena, &b->checked, condition, op);
}
