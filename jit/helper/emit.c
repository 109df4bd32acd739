// Thin wrappers over libgccjit. None passes a location: faults are placed by their sites.
#include "jit/helper/emit.h"

// ---- Types

typedef enum { DERIVED_VECTOR, DERIVED_ARRAY, DERIVED_UNALIGNED } Derivation;

typedef struct {
  Derivation derivation;
  CType *base;
  int64_t count;
  CType *type;
} DerivedType;

static bool is_same_derivation(const void *item, const void *key) {
  const DerivedType *a = item, *b = key;
  return a->derivation == b->derivation && a->base == b->base && a->count == b->count;
}

static CType *derive(Generator *g, Derivation derivation, CType *base, int64_t count) {
  DerivedType key = {derivation, base, count};
  uint64_t hash = hash_word(hash_word(derivation, (uintptr_t)base), count);
  void **place = table_place(g->arena, &g->types, hash, is_same_derivation, &key);
  if (!*place) {
    key.type = derivation == DERIVED_VECTOR ? gcc_jit_type_get_vector(base, count)
               : derivation == DERIVED_ARRAY
                   ? gcc_jit_context_new_array_type(g->gcc, NULL, base, (int)count)
                   : gcc_jit_type_get_aligned(base, 1);
    *place = arena_copy(g->arena, &key, sizeof key);
  }
  return ((DerivedType *)*place)->type;
}

CType *ctype(Generator *g, Form form) {
  static const enum gcc_jit_types scalars[][5] = {
      [AS_UNSIGNED] = {GCC_JIT_TYPE_UINT8_T, GCC_JIT_TYPE_UINT16_T, GCC_JIT_TYPE_UINT32_T,
                       GCC_JIT_TYPE_UINT64_T, GCC_JIT_TYPE_UINT128_T},
      [AS_SIGNED] = {GCC_JIT_TYPE_INT8_T, GCC_JIT_TYPE_INT16_T, GCC_JIT_TYPE_INT32_T,
                     GCC_JIT_TYPE_INT64_T, GCC_JIT_TYPE_INT128_T},
      [AS_FLOAT] = {[2] = GCC_JIT_TYPE_FLOAT, [3] = GCC_JIT_TYPE_DOUBLE},
      [AS_F16] = {[1] = GCC_JIT_TYPE_UINT16_T},
  };
  CType *lane =
      gcc_jit_context_get_type(g->gcc, scalars[form.reading][__builtin_ctz(form.lane_bytes)]);
  return form.lanes ? derive(g, DERIVED_VECTOR, lane, form.lanes) : lane;
}

CType *ctype_pointer(Generator *g) {
  return gcc_jit_type_get_pointer(ctype(g, BYTE));
}

CType *ctype_void(Generator *g) {
  return gcc_jit_context_get_type(g->gcc, GCC_JIT_TYPE_VOID);
}

CType *ctype_array(Generator *g, CType *element, int64_t count) {
  return derive(g, DERIVED_ARRAY, element, count);
}

CType *ctype_of(Expr *value) {
  return gcc_jit_type_unqualified(gcc_jit_rvalue_get_type(value));
}

gcc_jit_struct *ctype_struct(Generator *g, int count, CType **members) {
  gcc_jit_field **fields = NEW_ARRAY(g->arena, gcc_jit_field *, count);
  for (int i = 0; i < count; i++)
    fields[i] =
        gcc_jit_context_new_field(g->gcc, NULL, members[i], arena_format(g->arena, "m%d", i));
  return gcc_jit_context_new_struct_type(g->gcc, NULL, "results", count, fields);
}

// ---- Expressions

Expr *emit_constant(Generator *g, Form form, Bits bits) {
  // A float is given by its bits, which keeps the payload of a NaN.
  if (form.reading == AS_FLOAT)
    return emit_reinterpret(g, emit_constant(g, form_read_as(form, AS_UNSIGNED), bits), form);
  if (form.lanes) {
    Expr **lanes = NEW_ARRAY(g->arena, Expr *, form.lanes);
    Expr *lane = emit_constant(g, form_lane(form), bits);
    for (int i = 0; i < form.lanes; i++)
      lanes[i] = lane;
    return emit_vector(g, form, lanes);
  }
  if (form.lane_bytes <= 8)
    return gcc_jit_context_new_rvalue_from_long(g->gcc, ctype(g, form), (long)bits);
  Expr *low = emit_cast(g, emit_constant(g, WORD, bits), form);
  Expr *high = emit_cast(g, emit_constant(g, WORD, bits >> 64), form);
  return emit_or(
      g, low, emit_binary(g, GCC_JIT_BINARY_OP_LSHIFT, high, emit_cast(g, emit_word(g, 64), form)));
}

Expr *emit_word(Generator *g, int64_t value) {
  return emit_constant(g, WORD, (uint64_t)value);
}

Expr *emit_vector(Generator *g, Form form, Expr **lanes) {
  return gcc_jit_context_new_rvalue_from_vector(g->gcc, NULL, ctype(g, form), form.lanes, lanes);
}

static Expr *convert(Generator *g, Expr *value, CType *type) {
  return ctype_of(value) == type ? value : gcc_jit_context_new_cast(g->gcc, NULL, value, type);
}

Expr *emit_cast(Generator *g, Expr *value, Form form) {
  return convert(g, value, ctype(g, form));
}

Expr *emit_bitcast(Generator *g, Expr *value, CType *type) {
  return ctype_of(value) == type ? value : gcc_jit_context_new_bitcast(g->gcc, NULL, value, type);
}

Expr *emit_reinterpret(Generator *g, Expr *value, Form form) {
  return emit_bitcast(g, value, ctype(g, form));
}

// This is how GCC's C front end subscripts a vector, so GCC knows to keep it in its register.
Expr *emit_piece(Generator *g, Expr *vector, Form whole, Form piece, int index) {
  CType *pieces = ctype_array(g, ctype(g, piece), form_bytes(whole) / form_bytes(piece));
  return read_place(gcc_jit_context_new_array_access(g->gcc, NULL, emit_bitcast(g, vector, pieces),
                                                     emit_word(g, index)));
}

Expr *emit_unary(Generator *g, enum gcc_jit_unary_op op, Expr *a) {
  return gcc_jit_context_new_unary_op(g->gcc, NULL, op, ctype_of(a), a);
}

Expr *emit_binary(Generator *g, enum gcc_jit_binary_op op, Expr *a, Expr *b) {
  return gcc_jit_context_new_binary_op(g->gcc, NULL, op, ctype_of(a), a, b);
}

Expr *emit_add(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_PLUS, a, b);
}

Expr *emit_subtract(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_MINUS, a, b);
}

Expr *emit_multiply(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_MULT, a, b);
}

Expr *emit_and(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_BITWISE_AND, a, b);
}

Expr *emit_or(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_BITWISE_OR, a, b);
}

Expr *emit_xor(Generator *g, Expr *a, Expr *b) {
  return emit_binary(g, GCC_JIT_BINARY_OP_BITWISE_XOR, a, b);
}

Expr *emit_not(Generator *g, Expr *a) {
  return emit_unary(g, GCC_JIT_UNARY_OP_BITWISE_NEGATE, a);
}

Expr *emit_negate(Generator *g, Expr *a) {
  return emit_unary(g, GCC_JIT_UNARY_OP_MINUS, a);
}

Expr *emit_shift_left(Generator *g, Expr *a, Form form, int amount) {
  return emit_binary(g, GCC_JIT_BINARY_OP_LSHIFT, a, emit_constant(g, form, amount));
}

Expr *emit_shift_right(Generator *g, Expr *a, Form form, int amount) {
  Expr *shifted = emit_binary(g, GCC_JIT_BINARY_OP_RSHIFT, emit_reinterpret(g, a, form),
                              emit_constant(g, form, amount));
  return emit_bitcast(g, shifted, ctype_of(a));
}

Expr *emit_compare(Generator *g, enum gcc_jit_comparison comparison, Expr *a, Expr *b) {
  return gcc_jit_context_new_comparison(g->gcc, NULL, comparison, a, b);
}

Expr *emit_is_nonzero(Generator *g, Expr *a) {
  return emit_compare(g, GCC_JIT_COMPARISON_NE, a, gcc_jit_context_zero(g->gcc, ctype_of(a)));
}

Expr *emit_logical_not(Generator *g, Expr *truth) {
  return emit_unary(g, GCC_JIT_UNARY_OP_LOGICAL_NEGATE, truth);
}

// ---- Functions

gcc_jit_function *emit_function(Generator *g, enum gcc_jit_function_kind kind, CType *result,
                                const char *name, int count, CType **parameters) {
  gcc_jit_param **named = NEW_ARRAY(g->arena, gcc_jit_param *, count);
  for (int i = 0; i < count; i++)
    named[i] =
        gcc_jit_context_new_param(g->gcc, NULL, parameters[i], arena_format(g->arena, "p%d", i));
  return gcc_jit_context_new_function(g->gcc, NULL, kind, result, name, count, named, false);
}

Expr *emit_parameter(gcc_jit_function *function, int index) {
  return gcc_jit_param_as_rvalue(gcc_jit_function_get_param(function, index));
}

static CType **ctypes_of(Generator *g, int count, Expr **values) {
  CType **types = NEW_ARRAY(g->arena, CType *, count + 1);
  for (int i = 0; i < count; i++)
    types[i] = ctype_of(values[i]);
  return types;
}

Expr *emit_builtin(Generator *g, const char *name, int count, Expr **arguments) {
  const char *key = intern(g->context, name);
  gcc_jit_function *function = map_get(&g->imports, key);
  if (!function) {
    function = gcc_jit_context_get_builtin_function(g->gcc, name);
    map_put(g->arena, &g->imports, key, function);
  }
  for (int i = 0; i < count; i++)
    arguments[i] = convert(g, arguments[i], gcc_jit_rvalue_get_type(emit_parameter(function, i)));
  return gcc_jit_context_new_call(g->gcc, NULL, function, count, arguments);
}

Expr *emit_library_call(Generator *g, const char *name, CType *result, int count,
                        Expr **arguments) {
  name = intern(g->context, name);
  gcc_jit_function *function = map_get(&g->imports, name);
  if (!function) {
    function = emit_function(g, GCC_JIT_FUNCTION_IMPORTED, result, name, count,
                             ctypes_of(g, count, arguments));
    map_put(g->arena, &g->imports, name, function);
  }
  return gcc_jit_context_new_call(g->gcc, NULL, function, count, arguments);
}

Expr *emit_indirect_call(Generator *g, Expr *address, CType *result, int count, Expr **arguments,
                         int fixed) {
  CType **parameters = ctypes_of(g, count, arguments);
  CType *type = gcc_jit_context_new_function_ptr_type(
      g->gcc, NULL, result, fixed < 0 ? count : fixed, parameters, fixed >= 0);
  return gcc_jit_context_new_call_through_ptr(g->gcc, NULL, convert(g, address, type), count,
                                              arguments);
}

// ---- Memory

Expr *emit_null(Generator *g) {
  return gcc_jit_context_null(g->gcc, ctype_pointer(g));
}

Expr *emit_offset(Generator *g, Expr *address, Expr *bytes) {
  return emit_address_of(g, gcc_jit_context_new_array_access(g->gcc, NULL, address, bytes));
}

Expr *emit_offset_by(Generator *g, Expr *address, int64_t bytes) {
  return bytes ? emit_offset(g, address, emit_word(g, bytes)) : address;
}

Expr *emit_element(Generator *g, Expr *address, Expr *index, int64_t element_bytes) {
  return emit_offset(g, address, emit_multiply(g, index, emit_word(g, element_bytes)));
}

Expr *emit_address_of(Generator *g, Place *place) {
  return convert(g, gcc_jit_lvalue_get_address(place, NULL), ctype_pointer(g));
}

Place *emit_place_at(Generator *g, Expr *address, CType *type) {
  CType *pointer = gcc_jit_type_get_pointer(derive(g, DERIVED_UNALIGNED, type, 0));
  return gcc_jit_rvalue_dereference(convert(g, address, pointer), NULL);
}

// libgccjit takes an unaligned pointer type for one that is no pointer, so pointers go as words.
Expr *emit_load(Generator *g, Expr *address, CType *type) {
  CType *stored = type == ctype_pointer(g) ? ctype(g, WORD) : type;
  return emit_bitcast(g, emit_bind(g, read_place(emit_place_at(g, address, stored))), type);
}

void emit_store(Generator *g, Expr *address, Expr *value) {
  if (ctype_of(value) == ctype_pointer(g))
    value = emit_reinterpret(g, value, WORD);
  emit_assign(g, emit_place_at(g, address, ctype_of(value)), value);
}

void emit_copy(Generator *g, Expr *target, Expr *source, int64_t bytes) {
  emit_evaluate(
      g, emit_builtin(g, "__builtin_memcpy", 3, (Expr *[]){target, source, emit_word(g, bytes)}));
}

// GCC makes a tree node for each element, so the data goes in words.
Expr *emit_table(Generator *g, const void *data, size_t bytes) {
  int64_t padded = round_up((int64_t)bytes, 8);
  void *words = __builtin_memcpy(arena_allocate(g->arena, padded), data, bytes);
  Place *table = gcc_jit_context_new_global(g->gcc, NULL, GCC_JIT_GLOBAL_INTERNAL,
                                            ctype_array(g, ctype(g, WORD), padded / 8),
                                            arena_format(g->arena, "_table_%d", g->name_count++));
  return emit_address_of(g, gcc_jit_global_set_initializer(table, words, padded));
}

// ---- Statements

Place *emit_local(Generator *g, CType *type) {
  return gcc_jit_function_new_local(gcc_jit_block_get_function(g->label), NULL, type,
                                    arena_format(g->arena, "v%d", g->name_count++));
}

void emit_assign(Generator *g, Place *place, Expr *value) {
  gcc_jit_block_add_assignment(g->label, NULL, place, value);
}

Expr *emit_bind(Generator *g, Expr *value) {
  Place *local = emit_local(g, ctype_of(value));
  emit_assign(g, local, value);
  return read_place(local);
}

void emit_evaluate(Generator *g, Expr *value) {
  gcc_jit_block_add_eval(g->label, NULL, value);
}

Label *emit_label(Generator *g) {
  return gcc_jit_function_new_block(gcc_jit_block_get_function(g->label), NULL);
}

void emit_jump(Generator *g, Label *target) {
  gcc_jit_block_end_with_jump(g->label, NULL, target);
}

void emit_branch(Generator *g, Expr *truth, Label *then, Label *otherwise) {
  gcc_jit_block_end_with_conditional(g->label, NULL, truth, then, otherwise);
}

void emit_rare_branch(Generator *g, Expr *truth, Label *rare) {
  Label *next = emit_label(g);
  Expr *expected = emit_builtin(g, "__builtin_expect", 2, (Expr *[]){truth, emit_word(g, 0)});
  emit_branch(g, emit_is_nonzero(g, expected), rare, next);
  g->label = next;
}

Expr *emit_ternary(Generator *g, Expr *truth, Expr *a, Expr *b) {
  Place *result = emit_local(g, ctype_of(a));
  Label *chosen = emit_label(g), *after = emit_label(g);
  emit_assign(g, result, b);
  emit_branch(g, truth, chosen, after);
  g->label = chosen;
  emit_assign(g, result, a);
  emit_jump(g, after);
  g->label = after;
  return read_place(result);
}

static void test_counter(Generator *g, CountedLoop loop) {
  emit_branch(g, emit_compare(g, GCC_JIT_COMPARISON_LT, read_place(loop.counter), loop.upper),
              loop.body, loop.after);
}

// The counter is signed and cannot overflow, so GCC can count the iterations; and the test is at
// the bottom, where GCC would move it.
CountedLoop emit_loop(Generator *g, Expr *lower, Expr *upper) {
  CountedLoop loop = {.upper = emit_cast(g, upper, SIGNED_WORD),
                      .counter = emit_local(g, ctype(g, SIGNED_WORD)),
                      .body = emit_label(g),
                      .after = emit_label(g)};
  emit_assign(g, loop.counter, emit_cast(g, lower, SIGNED_WORD));
  test_counter(g, loop);
  g->label = loop.body;
  loop.index = emit_bind(g, emit_cast(g, read_place(loop.counter), WORD));
  return loop;
}

CountedLoop emit_repeat(Generator *g, int64_t count) {
  return emit_loop(g, emit_word(g, 0), emit_word(g, count));
}

void emit_loop_end(Generator *g, CountedLoop loop) {
  emit_assign(g, loop.counter,
              emit_add(g, read_place(loop.counter), emit_constant(g, SIGNED_WORD, 1)));
  test_counter(g, loop);
  g->label = loop.after;
}
