#include "jit/helper/runtime.h"

#include "jit/helper/function.h"
#include "jit/helper/instructions.h"
#include "jit/helper/scalar.h"

// ---- The context

#define CONTEXT_FIELD(g, field)                                                                    \
  emit_offset_by(g, (g)->function->context, offsetof(CallContext, field))

static Expr *load_pointer(Generator *g, Expr *address, size_t offset) {
  return emit_load(g, emit_offset_by(g, address, (int64_t)offset), ctype_pointer(g));
}

static Expr *entry_point(Generator *g, size_t offset) {
  return load_pointer(g, load_pointer(g, CONTEXT_FIELD(g, runtime), 0), offset);
}

// Calls an entry point with the context and then these arguments.
#define CALL_RUNTIME(g, offset, result, ...)                                                       \
  emit_indirect_call(g, entry_point(g, offset), result,                                            \
                     1 + (int)(sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *)),                  \
                     (Expr *[]){(g)->function->context, __VA_ARGS__}, -1)

static Expr *link_table(Generator *g, size_t offset) {
  return load_pointer(g, load_pointer(g, CONTEXT_FIELD(g, links), 0), offset);
}

static Expr *site_number(Generator *g, const Op *op) {
  return emit_word(g, link_number(&g->links, op));
}

static Expr *site_address(Generator *g, Expr *number) {
  return emit_element(g, link_table(g, offsetof(Links, sites)), number, sizeof(Site));
}

Expr *generate_link(Generator *g, const Op *op) {
  Expr *word = emit_offset_by(g, link_table(g, offsetof(Links, words)),
                              link_number(&g->links, op) * (int64_t)sizeof(uint64_t));
  return emit_load(g, word, scalar_ctype(g, op_result(op, 0)->type));
}

// ---- Faults

static Label *on_demand(Generator *g, Label **label) {
  if (!*label)
    *label = emit_label(g);
  return *label;
}

static Place *shared_word(Generator *g, Place **place) {
  if (!*place)
    *place = emit_local(g, ctype(g, WORD));
  return *place;
}

static void fault_if(Generator *g, Expr *truth, const Op *op, ValueList values, Label **path) {
  FaultPaths *faults = &g->function->faults;
  Label *rare = emit_label(g);
  emit_rare_branch(g, truth, rare);
  Label *next = g->label;
  g->label = rare;
  emit_assign(g, shared_word(g, &faults->site), site_number(g, op));
  for (int i = 0; i < values.count; i++)
    emit_assign(g, shared_word(g, &faults->values[i]), scalar_of(g, values.items[i]));
  emit_jump(g, on_demand(g, path));
  g->label = next;
}

void generate_check(Generator *g, const Op *op) {
  Expr *fails = emit_logical_not(g, truth_of(g, held(g, core_operand(op, 0))));
  fault_if(g, fails, op, op_operands(op, "values"), &g->function->faults.failed_check);
}

void runtime_unwind_if(Generator *g, Expr *truth, const Op *op) {
  fault_if(g, truth, op, NO_VALUES, &g->function->faults.failed_call);
}

void runtime_check_stack(Generator *g, const Op *call) {
  Expr *here = native_stack_pointer(g);
  if (!here) {
    Expr *frame = emit_builtin(g, "__builtin_frame_address", 1, (Expr *[]){emit_word(g, 0)});
    here = emit_reinterpret(g, emit_bind(g, frame), WORD);
  }
  Expr *limit = emit_load(g, CONTEXT_FIELD(g, stack_limit), ctype(g, WORD));
  fault_if(g, emit_compare(g, GCC_JIT_COMPARISON_LT, here, limit), call, NO_VALUES,
           &g->function->faults.full_stack);
}

void runtime_check_access(Generator *g, const Op *op, Expr *handle, Expr *address, bool write,
                          Label *allowed) {
  Expr *bytes = emit_word(g, value_bytes(core_access_type(op))), *writes = emit_word(g, write);
  Expr *status = native_check_access(g, g->function->context, site_number(g, op), handle, address,
                                     bytes, writes);
  if (!status)
    status = CALL_RUNTIME(g, offsetof(EntryPoints, check_access), ctype(g, STATUS),
                          site_address(g, site_number(g, op)), handle, address, bytes, writes);
  emit_branch(g, emit_is_nonzero(g, status), on_demand(g, &g->function->faults.placed), allowed);
}

// A check leaves the values that its message does not use unassigned, which costs nothing.
static void finish_failed_check(Generator *g, FaultPaths *faults) {
  Expr *values[MAX_CHECK_VALUES];
  for (int i = 0; i < MAX_CHECK_VALUES; i++)
    values[i] = faults->values[i] ? read_place(faults->values[i]) : emit_word(g, 0);
  Expr *site = site_address(g, read_place(faults->site));
  emit_evaluate(g, CALL_RUNTIME(g, offsetof(EntryPoints, fail), ctype_void(g), site, values[0],
                                values[1], values[2], values[3]));
  emit_jump(g, on_demand(g, &faults->placed));
}

static void finish_with_site(Generator *g, FaultPaths *faults, size_t entry) {
  Expr *site = site_address(g, read_place(faults->site));
  emit_evaluate(g, CALL_RUNTIME(g, entry, ctype_void(g), site));
  emit_jump(g, on_demand(g, &faults->placed));
}

void runtime_finish_faults(Generator *g) {
  FaultPaths *faults = &g->function->faults;
  if (faults->failed_check) {
    g->label = faults->failed_check;
    finish_failed_check(g, faults);
  }
  if (faults->full_stack) {
    g->label = faults->full_stack;
    finish_with_site(g, faults, offsetof(EntryPoints, overflow_stack));
  }
  if (faults->failed_call) {
    g->label = faults->failed_call;
    finish_with_site(g, faults, offsetof(EntryPoints, unwind));
  }
  if (faults->placed) {
    g->label = faults->placed;
    emit_assign(g, g->function->status, emit_constant(g, STATUS, 1));
    emit_jump(g, g->function->exit);
  }
}

// ---- Calls

Expr *runtime_math(Generator *g, MathFunction function, Form form, int count, Expr **operands) {
  size_t table =
      form.lane_bytes == 4 ? offsetof(EntryPoints, math_f32) : offsetof(EntryPoints, math_f64);
  Expr *address = entry_point(g, table + function * sizeof(void (*)(void)));
  return emit_indirect_call(g, address, ctype(g, form), count, operands, -1);
}

Expr *runtime_convert(Generator *g, size_t entry, Form result, Expr *operand) {
  return emit_indirect_call(g, entry_point(g, entry), ctype(g, result), 1, &operand, -1);
}

void runtime_run_tasks(Generator *g, gcc_jit_function *task, Expr *captures, Expr *count) {
  Expr *status = CALL_RUNTIME(g, offsetof(EntryPoints, run_tasks), ctype(g, STATUS),
                              gcc_jit_function_get_address(task, NULL), captures, count);
  emit_rare_branch(g, emit_is_nonzero(g, status), on_demand(g, &g->function->faults.placed));
}

static Expr *word_at(Generator *g, Expr *words, int index) {
  return emit_offset_by(g, words, index * (int64_t)sizeof(int64_t));
}

static Expr *call_service(Generator *g, Service service, Expr *words, Expr *site) {
  size_t entry = offsetof(EntryPoints, services) + service * sizeof(ServiceFunction *);
  return emit_bind(g, CALL_RUNTIME(g, entry, ctype(g, STATUS), words, site));
}

void generate_service(Generator *g, const Op *op) {
  Slot *words = frame_take(g, max_i64(op->operands.count, op->results.count) * 8);
  for (int i = 0; i < op->operands.count; i++)
    emit_store(g, word_at(g, words->address, i), scalar_of(g, core_operand(op, i)));
  Expr *status = call_service(g, (Service)op_integer(op, "service", 0), words->address,
                              site_address(g, site_number(g, op)));
  runtime_unwind_if(g, emit_is_nonzero(g, status), op);
  for (int i = 0; i < op->results.count; i++)
    hold(g, op_result(op, i), held_load(g, op_result(op, i)->type, word_at(g, words->address, i)));
  frame_give_back(g, words);
}

static Expr *two_words(Generator *g) {
  return emit_address_of(g, emit_local(g, ctype_array(g, ctype(g, WORD), 2)));
}

Expr *runtime_take_stack(Generator *g, int64_t bytes, Place *address) {
  Expr *words = two_words(g);
  Label *failed = emit_label(g);
  emit_rare_branch(g, emit_is_nonzero(g, call_service(g, SERVICE_STACK_MARK, words, emit_null(g))),
                   failed);
  Expr *mark = emit_load(g, words, ctype(g, WORD));
  emit_store(g, word_at(g, words, 0), emit_word(g, bytes));
  emit_store(g, word_at(g, words, 1), emit_word(g, LOCAL_ALIGNMENT));
  Expr *status = call_service(g, SERVICE_STACK_ALLOCATE, words, emit_null(g));
  emit_rare_branch(g, emit_is_nonzero(g, status), failed);
  emit_assign(g, address, load_pointer(g, words, 0));

  Label *next = g->label;
  g->label = failed;
  emit_assign(g, g->function->status, emit_constant(g, STATUS, 1));
  emit_jump(g, g->function->leave);
  g->label = next;
  return mark;
}

void runtime_release_stack(Generator *g, Expr *mark) {
  Expr *words = two_words(g);
  emit_store(g, words, mark);
  call_service(g, SERVICE_STACK_RELEASE, words, emit_null(g));
}

static void hold_foreign_result(Generator *g, const Value *result, Expr *value) {
  hold(g, result,
       held_scalar(result->type, emit_bind(g, scalar_normalise(g, value, result->type))));
}

void generate_foreign_call(Generator *g, const Op *op) {
  ValueList arguments = op_operands(op, "arguments"), results = op->results;
  Expr **values = NEW_ARRAY(g->arena, Expr *, arguments.count + 1);
  for (int i = 0; i < arguments.count; i++)
    values[i] = scalar_of(g, arguments.items[i]);
  CType **members = NEW_ARRAY(g->arena, CType *, results.count + 1);
  members[0] = ctype_void(g);
  for (int i = 0; i < results.count; i++)
    members[i] = scalar_ctype(g, results.items[i]->type);
  gcc_jit_struct *several = results.count > 1 ? ctype_struct(g, results.count, members) : NULL;

  Expr *crash_site = CONTEXT_FIELD(g, crash_site);
  Expr *outer_site = load_pointer(g, crash_site, 0);
  emit_store(g, crash_site, site_address(g, site_number(g, op)));
  Expr *call = emit_indirect_call(g, scalar_of(g, core_operand(op, 0)),
                                  several ? gcc_jit_struct_as_type(several) : members[0],
                                  arguments.count, values, (int)op_integer(op, "fixed", -1));
  if (results.count)
    call = emit_bind(g, call);
  else
    emit_evaluate(g, call);
  emit_store(g, crash_site, outer_site);
  Expr *faulted = emit_load(g, CONTEXT_FIELD(g, faulted), ctype(g, STATUS));
  runtime_unwind_if(g, emit_is_nonzero(g, faulted), op);

  for (int i = 0; i < results.count; i++)
    hold_foreign_result(
        g, results.items[i],
        several ? gcc_jit_rvalue_access_field(call, NULL, gcc_jit_struct_get_field(several, i))
                : call);
}
