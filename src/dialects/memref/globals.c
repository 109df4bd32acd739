// Buffers that live as long as their module.
//
// A global starts as its initial value, or as zeros if that is `uninitialized`. With no initial
// value at all it is only declared, and is looked for outside the program as a function would be.
#include "dialects/memref/memref.h"

#include "ir/spelling.h"
#include "ir/symbols.h"
#include "syntax/directive.h"

static bool is_static_memref(const Type *type) {
  return type->kind == TYPE_MEMREF && type_has_static_shape(type);
}

static const Type *initial_value_type(Context *context, const Type *memref) {
  return type_tensor(context, memref->element, memref->rank, memref->shape);
}

void parse_initial_value(Parser *parser, DirectiveArgument *arguments) {
  Context *context = parser_context(parser);
  Location location = parser_location(parser);
  const Type *type = parse_type(parser);
  if (!is_static_memref(type))
    parser_fail(parser, location, "expected a memref of static shape, found '%s'", type->spelling);

  arguments[0].attribute = attribute_type(context, type);
  if (accept_token(parser, "="))
    arguments[1].attribute =
        accept_token(parser, "uninitialized")
            ? attribute_unit(context)
            : parse_attribute_of_type(parser, initial_value_type(context, type));
}

void print_initial_value(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  const Attribute *value = arguments[1].attribute;
  print(printer, "%s%s", arguments[0].attribute->type->spelling, value ? " = " : "");
  if (value && value->kind == ATTRIBUTE_UNIT)
    print(printer, "uninitialized");
  else if (value)
    print_attribute_without_type(printer, value);
}

static const Type *global_type(const Op *global) {
  return op_attribute(global, "type")->type;
}

static bool verify_global(Context *context, const Op *op) {
  const Type *type = global_type(op);
  if (!is_static_memref(type))
    return op_error(context, op, "expected a memref of static shape, found '%s'", type->spelling);

  const Attribute *value = op_attribute(op, "initial_value");
  const Type *wanted = initial_value_type(context, type);
  if (value && value->kind != ATTRIBUTE_UNIT && initial_value_type(context, value->type) != wanted)
    return op_error(context, op, "expected an initial value of type '%s', found '%s'",
                    wanted->spelling, value->type->spelling);
  return verify_alignment(context, op, "alignment");
}

static void lower_global(Builder *b, const Op *op) {
  const Type *type = global_type(op);
  const Attribute *value = op_attribute(op, "initial_value");
  int64_t bytes = static_multiply(type_element_count(type), layout_size(type->element));
  define_global(b, lowered_name(b->context, op), bytes,
                max_i64(op_integer(op, "alignment", 1), layout_alignment(type->element)),
                op_attribute(op, "constant") != NULL, value->kind == ATTRIBUTE_UNIT ? NULL : value);
}

static bool verify_get_global(Context *context, const Op *op) {
  const Op *global = verify_reference(context, op, op_attribute(op, "name"), "memref.global");
  return global && (verify_result_type(context, op, global_type(global)) ||
                    diag_note(&context->diag, global->location, "defined here"));
}

static void lower_get_global(Builder *b, const Op *op) {
  const Op *global = referenced_symbol(b, op, "name");
  const Type *type = result_type(op);
  if (!layout_is_canonical(b->context, type))
    lower_unsupported(b, "a global of type '%s'; declare it flat and use memref.reinterpret_cast",
                      type->spelling);

  Descriptor buffer = {.offset = build_index(b, 0), .handle = build_index(b, HANDLE_UNKNOWN)};
  take_result_shape(b, op, NO_VALUES, &buffer);
  if (op_attribute(global, "initial_value")) {
    const char *name = require_symbol(b, global);
    buffer.aligned = build_address(b, name);
    // A global never dies, so its handle has only writes to a constant and stray views to catch.
    if (op_attribute(global, "constant") || !is_only_borrowed(b, op_result(op, 0)))
      buffer.handle = build_handle(b, name);
  } else {
    buffer.aligned = lower_import(b, symbol_name(global));
  }
  buffer.allocated = buffer.aligned;
  bind_descriptor(b, op_result(op, 0), &buffer);
}

const OpInfo memref_global_rows[] = {
    OP(memref, global,
       "sym_name:#string, sym_visibility:#string?, type:#type, initial_value:#initial_value?, "
       "constant:#unit?, alignment:#i64?",
       "($sym_visibility^)? (`constant` $constant^)? custom<SymbolName>($sym_name) `:` "
       "custom<InitialValue>($type, $initial_value) attr-dict",
       .verify = verify_global, .lower = lower_global),
    OP(memref, get_global, "name:#flat_symbol -> result:memref",
       "$name `:` type($result) attr-dict", .traits = PURE, .verify_symbols = verify_get_global,
       .lower = lower_get_global),
    {0},
};
