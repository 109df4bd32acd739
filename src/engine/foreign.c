// C functions of any scalar type, called from words or made from a function of words.
#include "engine/foreign.h"

#include "engine/module.h"

#include <alloca.h>

Members members_of(Arena *arena, TypeList types) {
  Members members = {.count = types.count,
                     .forms = NEW_ARRAY(arena, Form, types.count),
                     .offsets = NEW_ARRAY(arena, int, types.count)};
  for (int i = 0; i < types.count; i++) {
    Form form = members.forms[i] = form_of(types.items[i]);
    members.offsets[i] = (int)round_up(members.bytes, form.lane_bytes);
    members.bytes = members.offsets[i] + form.bytes;
  }
  members.bytes = (int)round_up(members.bytes, sizeof(Bits));
  return members;
}

// libffi has no 128-bit integer. A pair of words travels in the same registers.
static ffi_type *const two_words[] = {&ffi_type_uint64, &ffi_type_uint64, NULL};
static const ffi_type wide_integer = {16, 16, FFI_TYPE_STRUCT, (ffi_type **)two_words};

ffi_type *foreign_type(const Type *type) {
  if (type->kind == TYPE_POINTER)
    return &ffi_type_pointer;
  if (type->kind == TYPE_FLOAT)
    return type->width == 32 ? &ffi_type_float : &ffi_type_double;
  switch (form_of(type).bytes) {
  case 1:
    return &ffi_type_uint8;
  case 2:
    return &ffi_type_uint16;
  case 4:
    return &ffi_type_uint32;
  case 8:
    return &ffi_type_uint64;
  default:
    return (ffi_type *)&wide_integer;
  }
}

// libffi refuses variadic arguments that C would have promoted, so they go as their whole word.
static ffi_type *variadic_type(const Type *type) {
  if (type->kind == TYPE_FLOAT)
    return &ffi_type_double;
  return form_of(type).bytes < 4 ? &ffi_type_uint32 : foreign_type(type);
}

static ffi_type **foreign_types(Arena *arena, TypeList types, int fixed) {
  ffi_type **list = NEW_ARRAY(arena, ffi_type *, types.count + 1);
  for (int i = 0; i < types.count; i++)
    list[i] = (fixed == NOT_VARIADIC || i < fixed ? foreign_type : variadic_type)(types.items[i]);
  return list;
}

static ffi_type *result_type(Arena *arena, TypeList results) {
  if (results.count <= 1)
    return results.count ? foreign_type(results.items[0]) : &ffi_type_void;
  ffi_type *structure = NEW(arena, ffi_type);
  structure->type = FFI_TYPE_STRUCT;
  structure->elements = foreign_types(arena, results, NOT_VARIADIC);
  return structure;
}

Prototype *prototype_create(Arena *arena, TypeList arguments, TypeList results, int fixed) {
  Prototype *prototype = NEW(arena, Prototype);
  prototype->arguments = members_of(arena, arguments);
  prototype->results = members_of(arena, results);
  ffi_type **types = foreign_types(arena, arguments, fixed);
  ffi_type *result = result_type(arena, results);
  unsigned count = (unsigned)arguments.count;
  ffi_status status = fixed == NOT_VARIADIC
                          ? ffi_prep_cif(&prototype->cif, FFI_DEFAULT_ABI, count, result, types)
                          : ffi_prep_cif_var(&prototype->cif, FFI_DEFAULT_ABI, (unsigned)fixed,
                                             count, result, types);
  return status == FFI_OK ? prototype : NULL;
}

void foreign_call(Prototype *prototype, void (*function)(void), Word *frame, const int *slots,
                  Word *results) {
  void **arguments = alloca(sizeof *arguments * (size_t)(prototype->arguments.count + 1));
  for (int i = 0; i < prototype->arguments.count; i++)
    arguments[i] = &frame[slots[i]];
  const Members *members = &prototype->results;
  char *returned = alloca((size_t)members->bytes + sizeof(ffi_arg));
  ffi_call(&prototype->cif, function, returned, arguments);
  for (int i = 0; i < members->count; results += members->forms[i++].words)
    words_load(members->forms[i], results, returned + members->offsets[i]);
}

// ---- Closures

typedef struct {
  memrun_module *module;
  const Prototype *prototype;
  ClosureBody *body;
  const void *state;
} Closure;

// C code may call on a thread of its own, where there is no call to stop. A fault there is kept
// for the next call into the module to report.
static int32_t run_detached(const Closure *closure, const Word *arguments, Word *results) {
  Call call;
  call_begin(&call, closure->module->heap, closure->module->options.threads);
  int32_t status = closure->body(closure->state, &call, arguments, results);
  if (status)
    memrun_error_free(
        atomic_exchange(&closure->module->stray_fault, error_from_fault(&call.fault)));
  call_end(&call);
  return status;
}

static int32_t run_closure(const Closure *closure, const Word *arguments, Word *results) {
  Call *call = call_current();
  if (!call || call->heap != closure->module->heap)
    return run_detached(closure, arguments, results);
  if (call->context.faulted) // C cannot be unwound, so it runs on until it returns
    return 1;
  CallContext outer = call->context;
  int32_t status = closure->body(closure->state, call, arguments, results);
  call->context.links = outer.links;
  call->context.crash_site = outer.crash_site;
  return status;
}

static void enter_closure(ffi_cif *cif, void *returned, void **given, void *state) {
  const Closure *closure = state;
  const Members *in = &closure->prototype->arguments, *out = &closure->prototype->results;
  Word *arguments = alloca(sizeof(Bits) * (size_t)(in->count + 1));
  Word *results = alloca(sizeof(Bits) * (size_t)(out->count + 1));
  Word *next = arguments;
  for (int i = 0; i < in->count; next += in->forms[i++].words)
    words_load(in->forms[i], next, given[i]);

  int32_t status = run_closure(closure, arguments, results);
  if (out->count == 0)
    return;
  // libffi reads a lone integer as a whole ffi_arg.
  bool is_integer = cif->rtype->type != FFI_TYPE_STRUCT && cif->rtype->type != FFI_TYPE_FLOAT;
  memset(returned, 0, is_integer ? sizeof(ffi_arg) : cif->rtype->size);
  for (int i = 0; i < out->count && !status; results += out->forms[i++].words)
    words_store(out->forms[i], results, (char *)returned + out->offsets[i]);
}

void *closure_create(memrun_module *module, Prototype *prototype, ClosureBody *body,
                     const void *state) {
  if (!prototype)
    return NULL;
  Closure *closure = NEW(&module->context.arena, Closure);
  *closure = (Closure){module, prototype, body, state};
  void *code, **owner = module_own(module, ffi_closure_free);
  *owner = ffi_closure_alloc(sizeof(ffi_closure), &code);
  if (!*owner ||
      ffi_prep_closure_loc(*owner, &prototype->cif, enter_closure, closure, code) != FFI_OK)
    return NULL;
  return code;
}
