// Builds a function's C entry: it reads the descriptors, runs a copy of the function's own body,
// and writes the results.
//
// The runtime does not know the caller's memory, so the arguments' handles are constants, and the
// checks on them fold away. What is left is an entry as lean as upstream's.
//
// Optimised loops of unknown length have a price of admission, though: tests for overlap, a share
// of the work for each thread, a frame. So a small function also gets a shortcut, a second entry in
// front, which runs the plain loops if they turn out to be short and otherwise jumps to the first.
#include "dialects/func/c_interface.h"

#include "core/clone.h"
#include "core/unit.h"
#include "dialects/func/foreign.h"
#include "ir/layout.h"
#include "ir/symbols.h"
#include "lower/memory.h"
#include "lower/numbers.h"

enum {
  WORD_BYTES = 8,
  TINY_WORK = 128, // in ops; beside so few, even comparing the descriptors' fields would show
  MAX_SHORTCUT_OPS = 100,
  SHORT_TRIP_BITS = 4, // the loops' bounds, and their product, are below 2 to this power
};

static Value *next_parameter(Builder *b, const Type *type) {
  return block_add_argument(b->context, op_body(b->function, 0), type);
}

// ---- Memref arguments

typedef struct {
  Builder *b;
  int argument;
  bool believes_type; // its static fields are not compared with the descriptor's
  Value **misfit;     // in a shortcut, nothing is checked; this word becomes nonzero instead
} Inspection;

static void expect_field(Inspection in, const char *field, int dimension, Value *found,
                         Value *wanted) {
  Builder *b = in.b;
  if (in.believes_type)
    return;
  const char *where = dimension < 0 ? "" : arena_format(b->arena, " in dimension %d", dimension);
  build_check(b, build_compare(b, EQ, found, wanted), FAULT_SHAPE_MISMATCH,
              arena_format(b->arena, "argument %d has %s {}%s, but the function takes {}",
                           in.argument, field, where),
              VALUES(found, wanted));
}

static void check_layout(Inspection in, const Descriptor *found, const Descriptor *wanted) {
  Builder *b = in.b;
  for (int d = 0; d < wanted->rank; d++) {
    expect_field(in, "size", d, found->sizes[d], wanted->sizes[d]);
    if (found->sizes[d] == wanted->sizes[d])
      build_check(b, build_compare_with(b, SGE, found->sizes[d], 0), FAULT_NEGATIVE_SIZE,
                  arena_format(b->arena, "argument %d has size {} in dimension %d", in.argument, d),
                  VALUES(found->sizes[d]));
  }
  // An empty view has no layout to speak of, and a dimension of one element no stride.
  Op *occupied = open_if(b, build_compare_with(b, NE, descriptor_element_count(b, wanted), 0));
  expect_field(in, "offset", -1, found->offset, wanted->offset);
  for (int d = 0; d < wanted->rank; d++) {
    Value *is_single = build_compare_with(b, EQ, wanted->sizes[d], 1);
    expect_field(in, "stride", d, build_select(b, is_single, wanted->strides[d], found->strides[d]),
                 wanted->strides[d]);
  }
  close_if(b, occupied, NO_VALUES);
}

static void note_misfit(Builder *b, Value **misfit, Value *bits) {
  *misfit = build_or(b, *misfit, bits);
}

static void note_difference(Inspection in, Value *found, Value *wanted) {
  note_misfit(in.b, in.misfit, build_binary(in.b, CORE_XORI, found, wanted));
}

// Stricter than `check_layout`, and without a branch.
static void note_layout(Inspection in, const Descriptor *found, const Descriptor *wanted) {
  note_difference(in, found->offset, wanted->offset);
  for (int d = 0; d < wanted->rank; d++) {
    note_difference(in, found->sizes[d], wanted->sizes[d]);
    note_difference(in, found->strides[d], wanted->strides[d]);
    note_misfit(in.b, in.misfit, build_binary_with(in.b, CORE_SHRUI, wanted->sizes[d], 63));
  }
}

static void fix_layout(Builder *b, Descriptor *memref, const FixedLayout *fixed) {
  memref->offset = build_index(b, fixed->offset);
  for (int d = 0; d < fixed->rank; d++) {
    memref->sizes[d] = build_index(b, fixed->sizes[d]);
    memref->strides[d] = build_index(b, fixed->strides[d]);
  }
}

static Descriptor read_argument(Inspection in, const Type *type, const FixedLayout *fixed) {
  Builder *b = in.b;
  Value *address = next_parameter(b, b->pointer);
  if (type->rank != UNRANKED)
    return read_descriptor(b, type, NULL, address);
  Value *rank = build_load_at(b, b->i64, address, 0);
  address = build_load_at(b, b->pointer, address, WORD_BYTES);
  if (!fixed)
    return read_descriptor(b, type, rank, address);
  expect_field(in, "rank", -1, rank, build_index(b, fixed->rank));
  const Type *ranked =
      type_memref(b->context, type->element, fixed->rank, fixed->sizes, NULL, NULL);
  return read_descriptor(b, ranked, NULL, address);
}

static ValueList receive_memref(Inspection in, const Type *type, const FixedLayout *fixed) {
  Builder *b = in.b;
  Descriptor found = read_argument(in, type, fixed), wanted = found;
  if (fixed)
    fix_layout(b, &wanted, fixed);
  else if (type->rank != UNRANKED)
    wanted = descriptor_from_parts(b, type, descriptor_parts(b, type, &found));
  if (!found.dynamic_rank)
    (in.misfit ? note_layout : check_layout)(in, &found, &wanted);
  return descriptor_parts(b, type, &wanted);
}

// ---- Arguments

// A caller need not extend a narrow integer; the code generator ignores the bits above it.
static Value *receive_scalar(Builder *b, const Type *type) {
  if (type->kind == TYPE_FUNCTION)
    lower_unsupported(b, "C cannot pass the function '%s'; declare a pointer", type->spelling);
  if (!is_half(type))
    return next_parameter(b, part_type(b, type));
  Value *carrier = next_parameter(b, type_float(b->context, 32));
  return build_resize(b, build_bitcast(b, carrier, type_integer(b->context, 32)), 16, false);
}

static bool hides_work(const Op *op) {
  Opcode opcode = core_opcode(op);
  return opcode == CORE_WHILE || opcode == CORE_PARALLEL || opcode == CORE_CALL ||
         opcode == CORE_CALL_FOREIGN || opcode == CORE_SERVICE || op->successors.count;
}

// How many ops run, if that is known and at most TINY_WORK; else more.
static int64_t known_work(const Op *op) {
  Opcode opcode = core_opcode(op);
  int64_t lower = 0, upper = 1, work = 0;
  if (opcode == CORE_FOR
          ? !constant_i64(core_operand(op, 0), &lower) || !constant_i64(core_operand(op, 1), &upper)
          : hides_work(op))
    return TINY_WORK + 1;
  for (int r = 0; r < op->regions.count; r++)
    FOR_EACH_OP (inner, op_body(op, r))
      work += known_work(inner);
  uint64_t trips = upper > lower ? (uint64_t)upper - (uint64_t)lower : 0;
  return trips > TINY_WORK ? TINY_WORK + 1 : min_i64(1 + (int64_t)trips * work, TINY_WORK + 1);
}

static ValueList receive_arguments(Builder *b, const CInterface *interface, Value **misfit) {
  TypeList inputs = function_type(interface->source)->members;
  bool is_tiny = !interface->fixed && known_work(interface->lowered) <= TINY_WORK;
  ValueList parts = {0};
  for (int i = 0; i < inputs.count; i++) {
    const FixedLayout *fixed =
        interface->fixed && interface->fixed[i].sizes ? &interface->fixed[i] : NULL;
    TypeList members = {0};
    append_c_members(b, inputs.items[i], &members);
    for (int m = 0; m < members.count; m++) {
      if (members.items[m]->kind == TYPE_MEMREF) {
        ValueList fields =
            receive_memref((Inspection){b, i, is_tiny, misfit}, members.items[m], fixed);
        PUSH_ALL(b->arena, &parts, fields);
      } else {
        Value *scalar = receive_scalar(b, members.items[m]);
        PUSH(b->arena, &parts, scalar);
      }
    }
  }
  return parts;
}

// ---- Results

// Adds to `buffers` the pointer and the handle of each that may now belong to the caller. An
// unranked memref's descriptor is one.
static void return_memref(Builder *b, const Type *type, ValueList parts, Value *address,
                          ValueList *buffers) {
  Descriptor memref = descriptor_from_parts(b, type, parts);
  check_alive(b, &memref, "a result has been released, or its scope has ended");
  if (!is_constant(memref.handle, HANDLE_UNKNOWN) && !defined_by(memref.handle, CORE_HANDLE))
    PUSH_ALL(b->arena, buffers, VALUES(memref.allocated, memref.handle));
  if (type->rank == UNRANKED) {
    Value *bytes = build_index(b, descriptor_bytes(descriptor_rank_bound(&memref)));
    ValueList storage =
        build_service(b, SERVICE_ALLOCATE, VALUES(bytes, build_index(b, WORD_BYTES)));
    PUSH_ALL(b->arena, buffers, storage);
    build_store_at(b, descriptor_rank(b, &memref), address, 0);
    build_store_at(b, storage.items[0], address, WORD_BYTES);
    address = storage.items[0];
  }
  write_descriptor(b, &memref, address);
}

static void return_through_pointer(Builder *b, TypeList types, ValueList parts, Value *address) {
  const Type *structure = c_result_struct(b, types);
  ValueList buffers = {0};
  for (int i = 0, done = 0; i < types.count; i++) {
    const Type *type = types.items[i];
    ValueList own = SLICE(parts, done, part_types(b, type).count);
    Value *member = build_ptr_add(b, address, build_index(b, layout_member_offset(structure, i)));
    if (type->kind == TYPE_MEMREF)
      return_memref(b, type, own, member, &buffers);
    else
      store_parts(b, type, own, (Access){member});
    done += own.count;
  }
  // Only now, since several results may share a buffer.
  for (int i = 0; i < buffers.count; i += 2)
    build_service(b, SERVICE_SURRENDER, SLICE(buffers, i, 2));
}

static Value *return_scalar(Builder *b, const Op *source, ValueList parts) {
  const Type *type = function_type(source)->results.items[0];
  if (is_half(type))
    return half_in_float(b, parts.items[0]);
  if (type->kind == TYPE_INTEGER)
    return build_resize(b, parts.items[0], c_integer_width(type->width),
                        extends_with_sign(op_attribute(source, "res_attrs"), 0, type));
  if (type->kind != TYPE_INDEX && type->kind != TYPE_FLOAT && type->kind != TYPE_POINTER)
    lower_unsupported(b, "'%s' cannot return to C by value; put it in a memref", type->spelling);
  return parts.items[0];
}

// ---- The entry

// Reads the parameters, and binds the arguments of the function's body. Returns the address for the
// results, or NULL.
static Value *open_entry(Builder *b, const CInterface *interface, Value **misfit) {
  TypeList types = function_type(interface->source)->results;
  Value *address = returns_through_pointer(types) ? next_parameter(b, b->pointer) : NULL;
  bind_clones(b, op_body(interface->lowered, 0)->arguments,
              receive_arguments(b, interface, misfit));
  return address;
}

static ValueList run_body(Builder *b, const CInterface *interface, Value *address) {
  const Op *lowered = interface->lowered;
  ValueList parts = clone_region(b, op_body(lowered, 0), function_type(lowered)->results, NULL);
  take_location(b, lowered);
  TypeList types = function_type(interface->source)->results;
  ValueList returned = {0};
  if (address)
    return_through_pointer(b, types, parts, address);
  else if (types.count)
    PUSH(b->arena, &returned, return_scalar(b, interface->source, parts));
  return returned;
}

static ValueList build_entry(Builder *b, const void *interface) {
  return run_body(b, interface, open_entry(b, interface, NULL));
}

// ---- The shortcut

typedef struct {
  const CInterface *interface;
  const Op *entry;
  int ops;
} Shortcut;

static bool follows_from_arguments(const Value *value, const Op *function, int depth) {
  const Op *op = value->op;
  if (!op)
    return value->block == op_body(function, 0);
  if (!(op->info->traits & PURE) || core_can_trap(core_opcode(op), op->operands) || !depth)
    return false;
  for (int i = 0; i < op->operands.count; i++)
    if (!follows_from_arguments(core_operand(op, i), function, depth - 1))
      return false;
  return true;
}

// All of the work must show in the bounds of loops that are known on entry.
static bool admit_to_shortcut(Op *op, void *state) {
  enum { DEPTH = 4 };
  Shortcut *shortcut = state;
  const Op *function = shortcut->interface->lowered;
  if (core_opcode(op) == CORE_FOR)
    return follows_from_arguments(core_operand(op, 0), function, DEPTH) &&
           follows_from_arguments(core_operand(op, 1), function, DEPTH);
  return ++shortcut->ops <= MAX_SHORTCUT_OPS && !hides_work(op);
}

static Value *compute_early(Builder *b, Value *value) {
  if (value->op && !defined_by(value, CORE_CONSTANT)) {
    for (int i = 0; i < value->op->operands.count; i++)
      compute_early(b, core_operand(value->op, i));
    clone_op(b, value->op, NULL);
  }
  return cloned(b, value);
}

// Sets bits in `*all` if a loop in `op` is long, or runs many times.
static void gather_trips(Builder *b, const Op *op, Value *repeats, Value **all) {
  if (core_opcode(op) == CORE_FOR) {
    Value *lower = compute_early(b, core_operand(op, 0));
    Value *upper = compute_early(b, core_operand(op, 1));
    repeats = build_mul(b, repeats, upper);
    *all = build_or(b, build_or(b, *all, lower), build_or(b, upper, repeats));
  }
  for (int r = 0; r < op->regions.count; r++)
    FOR_EACH_OP (inner, op_body(op, r))
      gather_trips(b, inner, repeats, all);
}

static ValueList build_shortcut(Builder *b, const void *state) {
  const Shortcut *shortcut = state;
  Value *misfit = build_index(b, 0), *trips = misfit;
  Value *address = open_entry(b, shortcut->interface, &misfit);
  gather_trips(b, shortcut->interface->lowered, build_index(b, 1), &trips);
  Value *excess = build_binary_with(b, CORE_SHRUI, trips, SHORT_TRIP_BITS);
  // Where the bounds are constants, the optimiser asks no price.
  if (defined_by(excess, CORE_CONSTANT))
    return NO_VALUES;
  Op *is_short = open_if(b, build_compare_with(b, EQ, build_or(b, misfit, excess), 0));
  open_else(b, is_short, run_body(b, shortcut->interface, address));
  return close_if(b, is_short,
                  build_call(b, symbol_name(shortcut->entry), op_body(b->function, 0)->arguments,
                             function_type(shortcut->entry)->results));
}

static bool is_not_call(Op *op, void *unused) {
  (void)unused;
  return core_opcode(op) != CORE_CALL;
}

static bool has_unranked(TypeList types) {
  for (int i = 0; i < types.count; i++)
    if (types.items[i]->kind == TYPE_MEMREF && types.items[i]->rank == UNRANKED)
      return true;
  return false;
}

static Op *lower_entry(Context *context, const CInterface *interface, const char *kind,
                       ValueList (*build)(Builder *b, const void *state), const void *state) {
  const char *name =
      arena_format(&context->arena, "memrun.%s %s", kind, symbol_name(interface->lowered));
  Op *entry = lower_extra_function(context, name, interface->source->location, interface->unchecked,
                                   build, state);
  if (entry)
    function_make_c_entry(context, entry);
  return entry;
}

Op *lower_c_interface(Context *context, const CInterface *interface) {
  Op *entry = lower_entry(context, interface, "ciface", build_entry, interface);
  Shortcut shortcut = {interface, entry};
  if (!entry || !interface->is_optimised || interface->fixed ||
      has_unranked(function_type(interface->source)->members) ||
      !op_walk((Op *)interface->lowered, admit_to_shortcut, &shortcut))
    return entry;
  Op *front = lower_entry(context, interface, "shortcut", build_shortcut, &shortcut);
  if (!front || op_walk(front, is_not_call, NULL))
    return entry;
  function_make_private(context, entry);
  if (!symbol_find(context, op_parent(interface->lowered), symbol_name(entry)))
    symbol_add(context, op_parent(interface->lowered), entry);
  return front;
}
