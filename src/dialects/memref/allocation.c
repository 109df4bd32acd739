// Buffers on the heap and on the stack.
//
// Every buffer has the canonical layout: row-major, with offset 0. How much memory any other layout
// needs is ambiguous, so a program allocates a flat buffer and lays a view over it.
#include "dialects/memref/memref.h"

#include "syntax/directive.h"
#include "syntax/phrases.h"

// ---- Verifying

static void spell_extents(Context *context, Text *out, const char *name, const int64_t *extents,
                          int count) {
  text_format(out, "%s: [", name);
  for (int i = 0; i < count; i++)
    text_format(out, "%s%s", i ? ", " : "",
                extents[i] == DYNAMIC ? "..." : extent_spelling(context, extents[i]));
  text_append(out, "]");
}

// The op that makes a view of this strided type from a flat buffer that is just long enough.
static const char *flat_buffer_recipe(Context *context, const Type *view, Strides layout) {
  int64_t length = static_add(layout.offset, 1);
  for (int d = 0; d < view->rank; d++) {
    int64_t span = static_multiply(static_add(view->shape[d], -1), layout.strides[d]);
    length = static_add(length, span == DYNAMIC ? DYNAMIC : max_i64(span, 0));
  }
  length = length < 0 ? DYNAMIC : length;

  Text recipe = {.arena = &context->arena};
  spell_extents(context, &recipe, "memref.reinterpret_cast %flat to offset", &layout.offset, 1);
  spell_extents(context, &recipe, ", sizes", view->shape, view->rank);
  spell_extents(context, &recipe, ", strides", layout.strides, view->rank);
  text_format(&recipe, " : %s to %s", view_type(context, view, 1, &length, NULL)->spelling,
              view->spelling);
  return text_string(&recipe);
}

static bool verify_canonical_layout(Context *context, const Op *op) {
  const Type *type = result_type(op);
  if (layout_is_canonical(context, type))
    return true;

  op_error(context, op, "can only allocate a layout that is provably the identity, found '%s'",
           type->spelling);
  Strides layout;
  if (!layout_strides(context, type, &layout))
    return diag_note(&context->diag, op->location,
                     "allocate a flat buffer, and apply the map to the indices with affine.apply");
  return diag_note(&context->diag, op->location, "allocate a flat buffer, and view it with '%s'",
                   flat_buffer_recipe(context, type, layout));
}

static bool verify_layout_symbols(Context *context, const Op *op) {
  const Attribute *layout = result_type(op)->layout;
  int wanted = layout ? layout->map.symbol_count : 0;
  int given = op_operands(op, "symbolOperands").count;
  return given == wanted ||
         op_error(context, op, "expected an operand for each of the %d symbols in '%s', found %d",
                  wanted, result_type(op)->spelling, given);
}

static bool verify_alloc(Context *context, const Op *op) {
  return verify_dynamic_sizes(context, op, "dynamicSizes") &&
         verify_canonical_layout(context, op) && verify_layout_symbols(context, op) &&
         verify_alignment(context, op, "alignment");
}

static bool verify_alloca(Context *context, const Op *op) {
  for (const Op *scope = op_parent(op); scope; scope = op_parent(scope))
    if (scope->info->traits & ALLOCATION_SCOPE)
      return verify_alloc(context, op);
  return op_error(context, op, "expected an enclosing function or scope to release the buffer");
}

static bool verify_resizable(Context *context, const Op *op, const Type *type) {
  if (type->rank != 1)
    return op_error(context, op, "expected a memref of one dimension, found '%s'", type->spelling);
  return verify_identity_map(context, op, type);
}

static bool verify_realloc(Context *context, const Op *op) {
  const Type *source = source_type(op), *result = result_type(op);
  return verify_resizable(context, op, source) && verify_resizable(context, op, result) &&
         verify_same_element(context, op, source, result) &&
         verify_same_space(context, op, source, result) &&
         verify_dynamic_sizes(context, op, "dynamicResultSize") &&
         verify_alignment(context, op, "alignment");
}

// ---- Lowering

static int64_t alignment_of(const Op *op) {
  return max_i64(op_integer(op, "alignment", 1), layout_alignment(result_type(op)->element));
}

// Completes a descriptor with fresh memory: its address and its handle.
static void place(Builder *b, Descriptor *buffer, ValueList memory) {
  buffer->allocated = buffer->aligned = memory.items[0];
  buffer->handle = memory.items[1];
  buffer->offset = build_index(b, 0);
}

static Descriptor allocate_result(Builder *b, const Op *op, const char *sizes) {
  Descriptor buffer = {0};
  Value *bytes = take_result_shape(b, op, op_operands(op, sizes), &buffer);
  place(b, &buffer,
        build_service(b, SERVICE_ALLOCATE, VALUES(bytes, build_index(b, alignment_of(op)))));
  return buffer;
}

static void lower_alloc(Builder *b, const Op *op) {
  Descriptor buffer = allocate_result(b, op, "dynamicSizes");
  bind_descriptor(b, op_result(op, 0), &buffer);
}

// No view of a buffer that is only borrowed can outlive it or reach past it, so it needs no handle.
// It can then be a local variable, which GCC is free to keep in registers.
static void lower_alloca(Builder *b, const Op *op) {
  Descriptor buffer = {0};
  Value *bytes = take_result_shape(b, op, op_operands(op, "dynamicSizes"), &buffer);
  int64_t alignment = alignment_of(op), static_bytes;
  if (constant_i64(bytes, &static_bytes) && static_bytes > 0 && alignment <= LOCAL_ALIGNMENT &&
      is_only_borrowed(b, op_result(op, 0)) && can_allocate_in_frame(b, op, static_bytes))
    place(b, &buffer, VALUES(build_local(b, static_bytes), build_index(b, HANDLE_UNKNOWN)));
  else
    place(b, &buffer, lower_stack_allocation(b, bytes, alignment));
  bind_descriptor(b, op_result(op, 0), &buffer);
}

static void lower_dealloc(Builder *b, const Op *op) {
  Descriptor source = source_descriptor(b, op);
  build_service(b, SERVICE_DEALLOCATE, VALUES(source.allocated, source.handle));
}

// The buffer always moves, so a use of the old one always faults, rather than only when it grew.
static void lower_realloc(Builder *b, const Op *op) {
  Descriptor buffer = allocate_result(b, op, "dynamicResultSize");
  Descriptor from = source_descriptor(b, op), to = buffer;
  from.sizes[0] = to.sizes[0] = build_binary(b, CORE_MINSI, from.sizes[0], to.sizes[0]);
  lower_copy(b, &from, &to);
  lower_dealloc(b, op);
  bind_descriptor(b, op_result(op, 0), &buffer);
}

// ---- alloca_scope

static void parse_alloca_scope(Parser *parser, OpState *state) {
  parse_optional_results(parser, state);
  parse_region(parser, state, (ArgumentList){0});
  parse_attribute_dictionary(parser, state);
}

static void print_alloca_scope(Printer *printer, const Op *op) {
  print_optional_results(printer, op);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "");
}

static bool verify_alloca_scope(Context *context, const Op *op) {
  const Block *body = op_body(op, 0);
  return verify_types(context, op, "block argument", body->arguments, (TypeList){0}) &&
         verify_types(context, body->last, "returned value", body->last->operands,
                      types_of(context, op->results));
}

static void lower_alloca_scope(Builder *b, const Op *op) {
  bind_all(b, op->results, lower_region(b, op->regions.items[0], NO_VALUES));
}

#define ALLOCATION                                                                                 \
  "dynamicSizes:index*, symbolOperands:index*, alignment:#i64? -> memref:memref",                  \
      "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"

const OpInfo memref_allocation_rows[] = {
    OP(memref, alloc, ALLOCATION, .verify = verify_alloc, .lower = lower_alloc),
    OP(memref, alloca, ALLOCATION, .traits = ALLOCATES_ON_STACK, .verify = verify_alloca,
       .lower = lower_alloca),
    OP(memref, realloc, "source:memref, dynamicResultSize:index?, alignment:#i64? -> result:memref",
       "$source (`(` $dynamicResultSize^ `)`)? " FROM_TO, .verify = verify_realloc,
       .lower = lower_realloc),
    OP(memref, dealloc, "memref:any_memref", "$memref attr-dict `:` type($memref)",
       .lower = lower_dealloc),
    OP(memref, alloca_scope, "bodyRegion:region -> results:any*", NULL, .traits = ALLOCATION_SCOPE,
       .terminator = "memref.alloca_scope.return", .parse = parse_alloca_scope,
       .print = print_alloca_scope, .verify = verify_alloca_scope, .lower = lower_alloca_scope),
    OP(memref, alloca_scope.return, "values:any*", "attr-dict ($values^ `:` type($values))?",
       .traits = TERMINATOR | PURE, .parents = "memref.alloca_scope"),
    {0},
};
