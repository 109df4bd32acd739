// All the ops of a core block run equally often. So each block gets one counter, and what its ops
// load, store and compute is added up as they are built. Only a copy, whose size is a value, and an
// allocation need counters of their own.
#include "cli/bench/counts.h"

#include "ir/layout.h"
#include "ir/symbols.h"

static Counts *weights_of(Counter *counter, Probe *probe) {
  if (!probe->owner) {
    Tally *tally = probe->owner = NEW(counter->probes.arena, Tally);
    tally->probe = probe;
    PUSH(counter->probes.arena, &counter->tallies, tally);
  }
  return &((Tally *)probe->owner)->each;
}

static Counts *block_weights(Counter *counter, Builder *b) {
  return weights_of(counter, count_block(&counter->probes, b));
}

static Counts *weights_per_unit(Counter *counter, Builder *b, Opcode opcode, Value *amount) {
  Probe *probe = probe_create(&counter->probes, b);
  probe_update(&counter->probes, b, probe, opcode, amount);
  return weights_of(counter, probe);
}

// A change of sign is no arithmetic.
static int flops_of(Opcode opcode) {
  if (opcode < CORE_ADDF || opcode > CORE_MATH || opcode == CORE_NEGF || opcode == CORE_ABSF)
    return 0;
  return opcode == CORE_FMA ? 2 : 1;
}

static void count_flops(Witness *witness, Builder *b, Opcode opcode, const Type *type) {
  int64_t flops = flops_of(opcode) * max_i64(core_lanes(type), 1);
  if (!flops)
    return;
  Counts *each = block_weights((Counter *)witness, b);
  each->flops += flops;
  each->double_flops += type_scalar(type)->width == 64 ? flops : 0;
}

static void count_access(Witness *witness, Builder *b, Opcode opcode, const Type *type,
                         Access access) {
  if (is_scratch_access(access))
    return;
  Counts *each = block_weights((Counter *)witness, b);
  *(opcode == CORE_LOAD ? &each->loaded : &each->stored) += bytes_accessed(type);
}

// runtime/services.def has the arguments.
static void count_service(Witness *witness, Builder *b, Service service, ValueList arguments) {
  enum { ELEMENT_BYTES = 4, FIRST_SIZE = 6, WORDS_PER_DIMENSION = 3 };
  Counter *counter = (Counter *)witness;
  if (service == SERVICE_ALLOCATE || service == SERVICE_STACK_ALLOCATE)
    weights_per_unit(counter, b, CORE_MAXSI, arguments.items[0])->allocated = 1;
  if (service != SERVICE_COPY)
    return;
  Value *bytes = arguments.items[ELEMENT_BYTES];
  for (int i = FIRST_SIZE; i < arguments.count; i += WORDS_PER_DIMENSION)
    bytes = build_mul(b, bytes, arguments.items[i]);
  *weights_per_unit(counter, b, CORE_ADDI, bytes) = (Counts){.loaded = 1, .stored = 1};
}

static void count_op(void *observer, Builder *b, const Op *op) {
  Counter *counter = observer;
  const Attribute *type = op_attribute(op, "type");
  if (!symbol_name(op))
    block_weights(counter, b)->steps++;
  else if (type && type->kind == ATTRIBUTE_TYPE && type->type->kind == TYPE_MEMREF)
    counter->global_bytes += type_element_count(type->type) * layout_size(type->type->element);
  probes_settle(&counter->probes);
}

memrun_error *counter_open(Counter *counter, Arena *arena, Source source, const char *entry,
                           memrun_options options) {
  *counter = (Counter){{count_flops, count_access, count_service}, .probes = {arena}};
  options.threads = 1;
  options.engine = MEMRUN_ENGINE_AUTO;
  EngineHooks hooks = {.observe = count_op, .observer = counter, .witness = &counter->witness};
  return subject_open(&counter->subject, source, entry, &options, hooks);
}

memrun_error *counter_run(Counter *counter, const Arguments *arguments, Counts *counts) {
  probes_arm(&counter->probes, counter->subject.module);
  memrun_error *error = subject_call(&counter->subject, arguments);
  *counts = (Counts){.allocated = counter->global_bytes};
  for (int i = 0; i < counter->tallies.count; i++) {
    const Counts *each = &counter->tallies.items[i]->each;
    int64_t times = counter->tallies.items[i]->probe->memory->count;
    counts->loaded += times * each->loaded;
    counts->stored += times * each->stored;
    counts->flops += times * each->flops;
    counts->double_flops += times * each->double_flops;
    counts->steps += times * each->steps;
    counts->allocated += times * each->allocated;
  }
  return error;
}
