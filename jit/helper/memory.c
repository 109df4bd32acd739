// Loads, stores, and the handles that guard them.
#include "jit/helper/function.h"
#include "jit/helper/instructions.h"
#include "jit/helper/runtime.h"
#include "jit/helper/scalar.h"

// ---- Handles, as in runtime/abi.h

// The unknown handle gets a record of zeros, whose keys it matches. Unlike a branch, this is plain
// arithmetic, which GCC shares between accesses and moves out of loops.
static Expr *find_extent(Generator *g, Expr *handle) {
  _Static_assert(HANDLE_UNKNOWN == 0, "it must match a key of zeros");
  if (!g->unknown_extent)
    g->unknown_extent = emit_reinterpret(g, emit_table(g, &(Extent){0}, sizeof(Extent)), WORD);
  Expr *is_unknown = emit_cast(g, emit_logical_not(g, emit_is_nonzero(g, handle)), WORD);
  Expr *record = emit_or(g, emit_and(g, handle, emit_constant(g, WORD, HANDLE_RECORD_MASK)),
                         emit_and(g, emit_negate(g, is_unknown), g->unknown_extent));
  return emit_bind(g, emit_bitcast(g, record, ctype_pointer(g)));
}

static Expr *extent_of(Generator *g, Expr *handle) {
  Expr *extent = NULL;
  for (const Scope *scope = g->function->scope; scope && !extent; scope = scope->outer)
    extent = map_get(&scope->extents, handle);
  if (!extent) {
    extent = find_extent(g, handle);
    map_put(g->arena, &g->function->scope->extents, handle, extent);
  }
  return extent;
}

static Expr *extent_field(Generator *g, Expr *extent, size_t offset) {
  return emit_load(g, emit_offset_by(g, extent, (int64_t)offset), ctype(g, WORD));
}

static Expr *allows(Generator *g, Expr *handle, bool write) {
  size_t key = write ? offsetof(Extent, write_key) : offsetof(Extent, read_key);
  return emit_compare(g, GCC_JIT_COMPARISON_EQ, handle, extent_field(g, extent_of(g, handle), key));
}

Held generate_allows(Generator *g, const Op *op) {
  Expr *handle = scalar_of(g, core_operand(op, 0));
  return held_truth(g, allows(g, handle, core_opcode(op) == CORE_ALLOWS_WRITE));
}

Held generate_fit(Generator *g, const Op *op) {
  Expr *handle = scalar_of(g, core_operand(op, 0)), *extent = extent_of(g, handle);
  Expr *begin = extent_field(g, extent, offsetof(Extent, begin));
  Expr *low = emit_reinterpret(g, scalar_of(g, core_operand(op, 1)), WORD);
  Expr *high = emit_reinterpret(g, scalar_of(g, core_operand(op, 2)), WORD);
  Expr *end = extent_field(g, extent, offsetof(Extent, end));
  Expr *outside = emit_or(g, emit_compare(g, GCC_JIT_COMPARISON_GT, begin, low),
                          emit_or(g, emit_compare(g, GCC_JIT_COMPARISON_GT, low, high),
                                  emit_compare(g, GCC_JIT_COMPARISON_GT, high, end)));
  _Static_assert(HANDLE_OVERHANGS == 1, "a truth must be the flag");
  Expr *flag = emit_cast(g, emit_and(g, outside, emit_is_nonzero(g, handle)), WORD);
  Expr *fitted = emit_or(g, emit_and(g, handle, emit_constant(g, WORD, ~HANDLE_OVERHANGS)), flag);
  return held_scalar(op_result(op, 0)->type, emit_bind(g, fitted));
}

// ---- Accesses

static Expr *checked_address(Generator *g, const Op *op, Access access) {
  Expr *offset = NULL;
  for (int i = 0; i < access.subscripts.count; i += 2) {
    Expr *term = emit_multiply(g, scalar_of(g, access.subscripts.items[i]),
                               scalar_of(g, access.subscripts.items[i + 1]));
    offset = offset ? emit_add(g, offset, term) : term;
  }
  Expr *address = scalar_of(g, access.base);
  if (offset)
    address = emit_bind(g, emit_offset(g, address, offset));
  if (!access.handle)
    return address;

  bool write = core_opcode(op) == CORE_STORE;
  Expr *handle = scalar_of(g, access.handle);
  Label *slow = emit_label(g);
  emit_rare_branch(g, emit_logical_not(g, allows(g, handle, write)), slow);
  Label *after = g->label;
  g->label = slow;
  runtime_check_access(g, op, handle, address, write, after);
  g->label = after;
  return address;
}

// An ordered access is a plain one with fences. That is atomic where it is aligned and fits a
// register, and still works where it is not. As is usual, stores pay for the total order.
static void fence(Generator *g, Access access, int order) {
  if (access.mode == ACCESS_ORDERED)
    emit_evaluate(g, emit_builtin(g, "__atomic_thread_fence", 1, (Expr *[]){emit_word(g, order)}));
}

// ---- Masked accesses

// Whether the machine has instructions for the access. Padding would need a mask of its own.
static bool can_mask(Generator *g, const Type *type) {
  if (holding_of(type) != HELD_IN_REGISTERS)
    return false;
  Form part = vector_new(g, scalar_form(type), core_lanes(type)).form;
  return core_lanes(type) % part.lanes == 0 && native_can_mask(g, part);
}

// Copies the lanes that are on between an array and the memory at `address`. No branch could be
// predicted, so a lane that is off is copied onto itself instead.
static void copy_lanes(Generator *g, Held array, Expr *address, Held mask, bool is_store) {
  Held switches = held_in_memory(g, mask);
  const Type *element = array.type->element;
  CountedLoop loop = emit_repeat(g, core_lanes(array.type));
  Expr *own = emit_bind(g, emit_element(g, array.array, loop.index, value_bytes(element)));
  Expr *other = emit_bind(g, emit_element(g, address, loop.index, value_bytes(element)));
  Expr *is_on = emit_load(g, emit_offset(g, switches.array, loop.index), ctype(g, BYTE));
  Expr *chosen = emit_bind(g, scalar_choose(g, core_pointer(g->context), is_on, other, own));
  held_store(g, held_load(g, element, is_store ? own : chosen), is_store ? chosen : own);
  emit_loop_end(g, loop);
  frame_give_back(g, switches.slot);
}

static Held load_masked(Generator *g, const Type *type, Expr *address, Held mask) {
  Form lane = scalar_form(type);
  if (!can_mask(g, type)) {
    Held zeros = held_broadcast(g, type, emit_constant(g, lane, 0));
    Held array = zeros.array ? zeros : held_in_memory(g, zeros);
    copy_lanes(g, array, address, mask, false);
    return held_from_memory(g, array);
  }
  Vector on = held_mask(g, mask, lane.lane_bytes), result = vector_new(g, lane, on.lanes);
  for (int p = 0; p < vector_part_count(result); p++)
    result.parts[p] = native_load_masked(
        g, result.form, emit_offset_by(g, address, p * form_bytes(result.form)), on.parts[p]);
  return held_vector(type, result);
}

static void store_masked(Generator *g, Held value, Expr *address, Held mask) {
  if (!can_mask(g, value.type)) {
    Held copy = held_new_array(g, value.type); // since a constant's own is read-only
    held_store(g, value, copy.array);
    copy_lanes(g, copy, address, mask, true);
    frame_give_back(g, copy.slot);
    return;
  }
  Vector vector = value.vector, on = held_mask(g, mask, vector.form.lane_bytes);
  for (int p = 0; p < vector_part_count(vector); p++)
    native_store_masked(g, vector.form, emit_offset_by(g, address, p * form_bytes(vector.form)),
                        on.parts[p], vector.parts[p]);
}

// ---- The ops

Held generate_load(Generator *g, const Op *op) {
  Access access = core_access(op);
  Expr *address = checked_address(g, op, access);
  if (access.mask)
    return load_masked(g, op_result(op, 0)->type, address, held(g, access.mask));
  fence(g, access, __ATOMIC_ACQUIRE);
  Held result = held_load(g, op_result(op, 0)->type, address);
  fence(g, access, __ATOMIC_ACQUIRE);
  return result;
}

static bool stream(Generator *g, Held value, Expr *address) {
  Vector vector = value.vector;
  if (!vector.parts || is_mask(value.type) || vector.lanes % vector.form.lanes)
    return false;
  for (int p = 0; p < vector_part_count(vector); p++)
    if (!native_stream(g, vector.form, emit_offset_by(g, address, p * form_bytes(vector.form)),
                       vector.parts[p]))
      return false;
  g->function->streams = true;
  return true;
}

void generate_store(Generator *g, const Op *op) {
  Access access = core_access(op);
  Held value = held(g, core_operand(op, 0));
  Expr *address = checked_address(g, op, access);
  if (access.mode == ACCESS_STREAMING && stream(g, value, address))
    return;
  fence(g, access, __ATOMIC_RELEASE);
  if (access.mask)
    store_masked(g, value, address, held(g, access.mask));
  else
    held_store(g, value, address);
  fence(g, access, __ATOMIC_SEQ_CST);
}

Held generate_compare_exchange(Generator *g, const Op *op) {
  const Type *type = op_result(op, 0)->type;
  Form form = scalar_form(type);
  Expr *arguments[3];
  for (int i = 0; i < COUNT_OF(arguments); i++)
    arguments[i] = scalar_of(g, core_operand(op, i));
  const char *name = arena_format(g->arena, "__sync_val_compare_and_swap_%d", form.lane_bytes);
  Expr *old = emit_builtin(g, name, COUNT_OF(arguments), arguments);
  return held_scalar(type, emit_bind(g, emit_cast(g, old, form)));
}

Held generate_local(Generator *g, const Op *op) {
  Slot *slot = frame_take_unshared(g, op_integer(op, "bytes", 0));
  PUSH(g->arena, &g->function->scope->locals, slot);
  return held_scalar(op_result(op, 0)->type, slot->address);
}
