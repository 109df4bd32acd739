// Moves small, short-lived buffers into the frame.
//
// A buffer qualifies if it is freed in the block that allocates it, and in between is only loaded
// from and stored to. Then nothing can tell where it lies, or use it once it is gone.
#include "opt/analysis/loops.h"

enum { MAX_BUFFER_BYTES = 32 << 10, MAX_TOTAL_BYTES = 128 << 10 };

typedef struct {
  Arena *arena;
  Map escaped;  // allocations
  Map releases; // from an allocation to the op that frees it
  Map moved;    // the allocations, and their releases
  int64_t total_bytes;
} Allocations;

static bool calls_service(const Op *op, Service service) {
  return op && is_service(op) && core_immediate(op) == service;
}

// The op that allocated a pointer's buffer or made a handle; or NULL.
static const Op *allocation_of(Value *value) {
  const Op *op = pointer_root(value)->op;
  return calls_service(op, SERVICE_ALLOCATE) ? op : NULL;
}

static bool is_harmless_use(const Op *op, int operand) {
  if (is_access(op)) // as the base or the handle
    return operand == is_store(op) || (operand == is_store(op) + 1 && core_access(op).handle);
  return core_opcode(op) == CORE_PTR_ADD && operand == 0;
}

// Ops are visited in the order of the text, which within one block is that of the run.
static bool note_uses(Op *op, void *state) {
  Allocations *allocations = state;
  const Op *freed =
      calls_service(op, SERVICE_DEALLOCATE) ? allocation_of(core_operand(op, 0)) : NULL;
  if (freed && op->block == freed->block && core_operand(op, 0) == op_result(freed, 0) &&
      core_operand(op, 1) == op_result(freed, 1) && !map_get(&allocations->releases, freed)) {
    map_put(allocations->arena, &allocations->releases, freed, op);
    return true;
  }
  for (int i = 0; i < op->operands.count; i++) {
    const Op *allocation = allocation_of(core_operand(op, i));
    if (allocation && (!is_harmless_use(op, i) || map_get(&allocations->releases, allocation)))
      map_put(allocations->arena, &allocations->escaped, allocation, op);
  }
  return true;
}

static bool localise(Pass *pass, Builder *b, const Op *op) {
  Allocations *allocations = pass->state;
  if (map_get(&allocations->moved, op))
    return true;
  const Op *release = map_get(&allocations->releases, op);
  int64_t bytes, alignment;
  if (!release || map_get(&allocations->escaped, op) ||
      !constant_i64(core_operand(op, 0), &bytes) ||
      !constant_i64(core_operand(op, 1), &alignment) || bytes < 0 || bytes > MAX_BUFFER_BYTES ||
      alignment > LOCAL_ALIGNMENT || allocations->total_bytes + bytes > MAX_TOTAL_BYTES)
    return false;
  allocations->total_bytes += bytes;
  map_put(b->arena, &allocations->moved, release, op);
  bind_clones(b, op->results, VALUES(build_local(b, bytes), build_index(b, HANDLE_UNKNOWN)));
  return true;
}

void localise_allocations(Optimiser *o) {
  Allocations allocations = {o->arena};
  op_walk(o->function, note_uses, &allocations);
  if (allocations.releases.table.count)
    run_pass(o, localise, &allocations);
}
