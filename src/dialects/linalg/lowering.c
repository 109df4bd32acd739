// The one lowering of every structured op.
//
// The operands' shapes are checked first, so that the accesses need no checks against them. Then
// come the loops, in the order of the maps' dimensions. None is marked independent: operands may
// overlap, and the result must then be that of running the iterations in order.
#include "dialects/linalg/linalg.h"

#include "lower/memory.h"
#include "lower/numbers.h"

typedef struct {
  const Value *source;
  const AffineMap *map;
  Descriptor memref;          // unless it is a scalar
  bool is_read;               // by the region
  bool needs_check[MAX_RANK]; // of a subscript whose reach is not known in advance
} Operand;

typedef struct {
  const Block *body;
  Operand *operands;
  int operand_count, input_count;
  ValueList sizes; // of the loops
} Kernel;

static bool note_reads(Op *op, void *state) {
  Kernel *kernel = state;
  for (int i = 0; i < op->operands.count; i++) {
    const Value *value = op->operands.items[i];
    if (!value->op && value->block == kernel->body)
      kernel->operands[value->index].is_read = true;
  }
  return true;
}

static Kernel kernel_of(Builder *b, const Op *op, const Structure *structure) {
  Kernel kernel = {op_body(op, 0), NEW_ARRAY(b->arena, Operand, op->operands.count),
                   op->operands.count, structure->input_count};
  for (int i = 0; i < kernel.operand_count; i++) {
    Operand *operand = &kernel.operands[i];
    operand->source = op->operands.items[i];
    operand->map = &structure->maps.items[i];
    if (has_elements(operand->source->type))
      operand->memref = descriptor_of(b, operand->source);
  }
  op_walk((Op *)op, note_reads, &kernel);
  return kernel;
}

// ---- Shapes

// Faults if a linear subscript leaves its dimension. The sums are wide enough never to wrap.
static void check_reach(Builder *b, const Kernel *kernel, Axis axis, const int64_t *terms) {
  Value *least = build_integer(b, type_integer(b->context, 128), terms[kernel->sizes.count]);
  Value *greatest = least, *never_runs = build_bool(b, false);
  for (int loop = 0; loop < kernel->sizes.count; loop++) {
    Value *size = kernel->sizes.items[loop];
    never_runs = build_or(b, never_runs, build_compare_with(b, SLE, size, 0));
    Value *last = build_resize(b, build_binary_with(b, CORE_SUBI, size, 1), 128, true);
    Value **end = terms[loop] < 0 ? &least : &greatest;
    *end = build_add(b, *end, build_binary_with(b, CORE_MULI, last, terms[loop]));
  }
  Value *size = kernel->operands[axis.operand].memref.sizes[axis.dimension];
  Value *fits = build_and(b, build_compare_with(b, SGE, least, 0),
                          build_compare(b, SLT, greatest, build_resize(b, size, 128, true)));
  build_check(b, build_or(b, never_runs, fits), FAULT_SHAPE_MISMATCH,
              arena_format(b->arena,
                           "the subscript in dimension %d of operand %d runs from {} to {}, but "
                           "the size is {}",
                           axis.dimension, axis.operand),
              VALUES(build_resize(b, least, 64, true), build_resize(b, greatest, 64, true), size));
}

static void check_shapes(Builder *b, Kernel *kernel, const Axis *axes) {
  for (int i = 0; i < kernel->operand_count; i++) {
    Operand *operand = &kernel->operands[i];
    for (int d = 0; d < operand->map->results.count; d++) {
      const AffineExpr *subscript = operand->map->results.items[d];
      int64_t *terms = NEW_ARRAY(b->arena, int64_t, kernel->sizes.count + 1);
      if (subscript->kind == AFFINE_DIMENSION)
        check_same_size(b, (Axis){i, d}, operand->memref.sizes[d], axes[subscript->value],
                        kernel->sizes.items[subscript->value]);
      else if (!add_linear_terms(subscript, 1, kernel->sizes.count, terms))
        operand->needs_check[d] = true;
      else if (operand->is_read || i >= kernel->input_count)
        check_reach(b, kernel, (Axis){i, d}, terms);
    }
  }
}

// ---- One iteration

static Access element_of(Builder *b, const Operand *operand, ValueList indices) {
  ValueList subscripts = lower_affine_map(b, operand->map, indices);
  for (int d = 0; d < subscripts.count; d++)
    if (operand->needs_check[d])
      check_index(b, subscripts.items[d], operand->memref.sizes[d], d);
  return descriptor_access(b, &operand->memref, subscripts);
}

static ValueList read_operand(Builder *b, const Operand *operand, ValueList indices) {
  const Type *type = operand->source->type;
  if (!has_elements(type))
    return parts_of(b, operand->source);
  if (!operand->is_read)
    return zero_parts(b, type->element);
  return load_parts(b, type->element, element_of(b, operand, indices));
}

// Also binds the result of each linalg.index, whose own hook does not have the loops at hand.
static void lower_iteration(Builder *b, const Kernel *kernel, ValueList indices) {
  ValueList arguments = {0};
  for (int i = 0; i < kernel->operand_count; i++)
    PUSH_ALL(b->arena, &arguments, read_operand(b, &kernel->operands[i], indices));
  FOR_EACH_OP (op, kernel->body) {
    if (op_is(op, "linalg.index"))
      bind_result(b, op, indices.items[op_integer(op, "dim", 0)]);
  }
  lower_region(b, kernel->body->region, arguments);

  ValueList yielded = kernel->body->last->operands;
  for (int i = 0; i < yielded.count; i++)
    store_parts(b, yielded.items[i]->type, parts_of(b, yielded.items[i]),
                element_of(b, &kernel->operands[kernel->input_count + i], indices));
}

void lower_structured(Builder *b, const Op *op) {
  Structure structure = structure_of(b->context, op);
  Kernel kernel = kernel_of(b, op, &structure);
  const Axis *axes = loop_axes(b->arena, &structure);
  for (int loop = 0; loop < structure.loop_count; loop++)
    PUSH(b->arena, &kernel.sizes,
         kernel.operands[axes[loop].operand].memref.sizes[axes[loop].dimension]);
  check_shapes(b, &kernel, axes);

  Nest nest = open_box(b, kernel.sizes);
  lower_iteration(b, &kernel, nest.indices);
  close_nest(b, &nest, NO_VALUES);
}
