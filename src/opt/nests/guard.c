#include "opt/nests/guard.h"

#include "opt/analysis/model.h"
#include "opt/analysis/span.h"

// The test for overlap compares every pair.
enum { MAX_ROOTS = 24 };

// ---- Checks

typedef struct {
  Builder *outside;
  Value *guard;
  Map allowed[2]; // the handles tested for reading, and for writing
} Hoisting;

static bool is_in_exact_loops(Optimiser *o, const Op *op) {
  for (op = op_parent(op); op != o->function; op = op_parent(op))
    if (is_for(op) && !(model_is_exact(o, loop_lower(op)) && model_is_exact(o, loop_upper(op))))
      return false;
  return true;
}

// A walk that starts at a real address does not come upon null.
static Value *guard_for_null(Optimiser *o, Builder *b, const Op *check) {
  const Op *comparison = defined_by(core_operand(check, 0), CORE_CMPI);
  const Op *address = comparison ? defined_by(core_operand(comparison, 0), CORE_BITCAST) : NULL;
  Value *root = address ? pointer_root(core_operand(address, 0)) : NULL;
  if (!root || root->type != b->pointer || !is_argument(o, root))
    return NULL;
  return build_compare(b, NE, cloned(b, root), build_zero(b, b->pointer));
}

// Where the check holds for every iteration that can reach it; NULL if that is nowhere or unknown.
static Value *guard_for_check(Optimiser *o, Builder *b, const Op *check) {
  Value *condition = core_operand(check, 0);
  if (is_argument(o, condition))
    return cloned(b, condition);
  if (op_integer(check, "kind", 0) == FAULT_NULL_POINTER)
    return guard_for_null(o, b, check);
  if (!model_is_exact(o, condition) || !is_in_exact_loops(o, check))
    return NULL;
  isl_set *failing =
      isl_set_subtract(model_domain(o, check, FIRST), model_condition(o, condition, FIRST));
  failing = isl_set_coalesce(model_to_arguments(o, failing, isl_set_project_out));
  if (!may_be_inhabited(isl_set_copy(failing))) {
    isl_set_free(failing);
    return build_bool(b, true);
  }
  Value *fails = build_membership(b, failing);
  return fails ? build_not(b, fails) : NULL;
}

// Nothing in a kernel frees, so what a handle allows at the start it allows throughout.
static Value *guard_for_handle(Optimiser *o, Hoisting *hoisting, const Op *access) {
  Builder *b = hoisting->outside;
  Value *handle = core_access(access).handle, *root = access_root(access);
  if (is_argument(o, handle)) {
    Map *allowed = &hoisting->allowed[is_store(access)];
    bool is_tested = map_get(allowed, handle) || map_get(&hoisting->allowed[true], handle);
    map_put(b->arena, allowed, handle, access);
    return is_tested ? build_bool(b, true) : build_allows(b, cloned(b, handle), is_store(access));
  }
  // A view that is made anew in each iteration: fit all that is accessed through it, at once.
  const Op *fit = defined_by(handle, CORE_FIT);
  OpList alone = LIST_OF(OpList, Op *, (Op *)access);
  if (!fit || !is_argument(o, core_operand(fit, 0)) || !is_argument(o, root) ||
      address_strides(o, alone).count)
    return NULL;
  Span span = build_span(o, b, alone);
  if (!span.low)
    return NULL;
  handle =
      build_fit(b, cloned(b, core_operand(fit, 0)), build_ptr_add(b, cloned(b, root), span.low),
                build_ptr_add(b, cloned(b, root), span.high));
  return build_allows(b, handle, is_store(access));
}

static bool hoist_check(Pass *pass, Builder *b, const Op *op) {
  Hoisting *hoisting = pass->state;
  if (!can_fault(op))
    return false;
  Value *holds = is_access(op) ? guard_for_handle(pass->o, hoisting, op)
                               : guard_for_check(pass->o, hoisting->outside, op);
  if (!holds || is_constant(holds, false)) {
    remark(pass->o, op, "this check stays in the loop, which therefore keeps its order: %s",
           holds ? "it may fail" : "its outcome is not known in advance");
    return false;
  }
  hoisting->guard = build_and(hoisting->outside, hoisting->guard, holds);
  b->unchecked = true;
  if (is_access(op))
    clone_op(b, op, NULL);
  b->unchecked = false;
  return true;
}

Value *hoist_checks(Optimiser *kernel, Builder *b) {
  Hoisting hoisting = {b, build_bool(b, true)};
  if (run_pass(kernel, hoist_check, &hoisting))
    remark(kernel, NULL, "checks moved in front of the nest");
  return hoisting.guard;
}

// ---- Overlap

typedef struct {
  Value *root;
  OpList accesses;
  bool is_written;
  Value *start, *end; // outside the kernel
} Buffer;

typedef LIST(Buffer) BufferList;

// Returns false if some pointer is neither an argument nor the kernel's own.
static bool find_buffers(Optimiser *o, BufferList *buffers) {
  OpList accesses = collect_ops(o->arena, o->function, is_access);
  for (int a = 0; a < accesses.count; a++) {
    Op *access = accesses.items[a];
    Value *root = access_root(access);
    if (!is_argument(o, root) && !defined_by(root, CORE_LOCAL)) {
      remark(o, access, "the nest runs as written: this pointer may lead anywhere");
      return false;
    }
    int i = 0;
    while (i < buffers->count && buffers->items[i].root != root)
      i++;
    if (i == buffers->count)
      PUSH(o->arena, buffers, (Buffer){root});
    PUSH(o->arena, &buffers->items[i].accesses, access);
    buffers->items[i].is_written |= is_store(access);
  }
  return buffers->count <= MAX_ROOTS;
}

// Whether a pointer leads into memory that no pointer with another root was made from.
static bool is_fresh(const Value *root) {
  const Op *service = defined_by(root, CORE_SERVICE);
  return defined_by(root, CORE_LOCAL) || defined_by(root, CORE_ADDRESS) ||
         (service && (core_immediate(service) == SERVICE_ALLOCATE ||
                      core_immediate(service) == SERVICE_STACK_ALLOCATE));
}

static bool are_apart(Builder *b, const Buffer *first, const Buffer *second) {
  if (first->root->op || second->root->op) // a local of the kernel's own
    return true;
  Value *one = pointer_root(cloned(b, first->root)), *other = pointer_root(cloned(b, second->root));
  return one != other && is_fresh(one) && is_fresh(other);
}

// Returns the condition that its subscripts keep apart, or NULL.
static Value *measure(Optimiser *o, Builder *b, Buffer *buffer) {
  Span span = build_span(o, b, buffer->accesses);
  if (!span.low) {
    remark(o, buffer->accesses.items[0],
           "the nest runs as written: this access has no known bounds");
    return NULL;
  }
  if (!buffer->root->op) {
    buffer->start = build_ptr_add(b, cloned(b, buffer->root), span.low);
    buffer->end = build_ptr_add(b, cloned(b, buffer->root), span.high);
  }
  return buffer->is_written ? span.is_injective : build_bool(b, true);
}

Value *guard_against_overlap(Optimiser *kernel, Builder *b) {
  BufferList buffers = {0};
  if (!find_buffers(kernel, &buffers))
    return NULL;
  Value *guard = build_bool(b, true);
  for (int i = 0; i < buffers.count; i++) {
    Buffer *buffer = &buffers.items[i];
    bool needs_span = buffer->is_written && address_strides(kernel, buffer->accesses).count;
    for (int j = 0; j < buffers.count; j++)
      needs_span |= j != i && (buffer->is_written || buffers.items[j].is_written) &&
                    !are_apart(b, buffer, &buffers.items[j]);
    Value *is_injective = needs_span ? measure(kernel, b, buffer) : build_bool(b, true);
    if (!is_injective)
      return NULL;
    guard = build_and(b, guard, is_injective);
    for (const Buffer *earlier = buffers.items; earlier < buffer; earlier++)
      if ((buffer->is_written || earlier->is_written) && !are_apart(b, buffer, earlier))
        guard = build_and(b, guard,
                          build_or(b, build_compare(b, ULE, buffer->end, earlier->start),
                                   build_compare(b, ULE, earlier->end, buffer->start)));
  }
  return guard;
}
