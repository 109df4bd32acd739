// Globals, aliases, and the addresses of symbols.
//
// A global whose attribute already lies as its bytes will is defined with that data. Any other
// first value, such as one that holds addresses, is computed and stored before the program starts.
#include "dialects/llvm/llvm.h"

#include "ir/layout.h"
#include "ir/rules.h"
#include "ir/symbols.h"
#include "lower/memory.h"
#include "syntax/phrases.h"

// ---- Syntax

static const Qualifier qualifiers[] = {
    {"linkage", &llvm_linkages},
    {"visibility_", &llvm_visibilities},
    {"thread_local_", .keyword = "thread_local"},
    {"unnamed_addr", &llvm_unnamed_addresses},
    {0},
};

// A global has those, and then this.
static const Qualifier constness[] = {{"constant", .keyword = "constant"}, {0}};

#define SHOWN "sym_name linkage visibility_ thread_local_ unnamed_addr "

static void parse_symbol_qualifiers(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  parse_qualifiers(parser, state, qualifiers);
  if (!op_attribute(state_op(state), "linkage"))
    add_attribute(state, "linkage", attribute_enum(context, &llvm_linkages, LINKAGE_EXTERNAL));
}

static void parse_initializer(Parser *parser, OpState *state, const char *name, const Type *type) {
  Context *context = parser_context(parser);
  add_attribute(state, name, attribute_type(context, type));
  if (next_is(parser, "{"))
    parse_region(parser, state, (ArgumentList){0});
  else
    op_add_region(context, state_op(state));
}

static void print_initializer(Printer *printer, const Op *op, const char *name) {
  print(printer, " : %s", op_attribute(op, name)->type->spelling);
  if (op_body(op, 0)) {
    print(printer, " ");
    print_region(printer, op->regions.items[0], true);
  }
}

static void parse_global(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  parse_symbol_qualifiers(parser, state);
  parse_qualifiers(parser, state, constness);
  parse_own_name(parser, state);
  expect_token(parser, "(");
  const Attribute *value = next_is(parser, ")") ? NULL : parse_attribute(parser);
  if (value)
    add_attribute(state, "value", value);
  expect_token(parser, ")");
  parse_comdat(parser, state);
  parse_attribute_dictionary(parser, state);

  const Type *type;
  if (value && value->kind == ATTRIBUTE_STRING && !next_is(parser, ":")) {
    type = llvm_array(context, type_integer(context, 8), (int64_t)value->length);
  } else {
    expect_token(parser, ":");
    type = parse_type(parser);
  }
  parse_initializer(parser, state, "global_type", type);
}

static void print_global(Printer *printer, const Op *op) {
  print_qualifiers(printer, op, qualifiers);
  print_qualifiers(printer, op, constness);
  print_own_name(printer, op);
  print(printer, "(");
  if (op_attribute(op, "value"))
    print_attribute(printer, op_attribute(op, "value"));
  print(printer, ")");
  print_comdat(printer, op);
  print_attribute_dictionary(printer, op, SHOWN "constant value comdat global_type");
  print_initializer(printer, op, "global_type");
}

static void parse_alias(Parser *parser, OpState *state) {
  parse_symbol_qualifiers(parser, state);
  parse_own_name(parser, state);
  parse_attribute_dictionary(parser, state);
  expect_token(parser, ":");
  parse_initializer(parser, state, "alias_type", parse_type(parser));
}

static void print_alias(Printer *printer, const Op *op) {
  print_qualifiers(printer, op, qualifiers);
  print_own_name(printer, op);
  print_attribute_dictionary(printer, op, SHOWN "alias_type");
  print_initializer(printer, op, "alias_type");
}

// ---- Verifiers

// What the op's region returns, if it has one and that returns something; else NULL.
static const Value *initial_value(const Op *op) {
  const Op *last = op_body(op, 0) ? op_body(op, 0)->last : NULL;
  return op_is(last, "llvm.return") && last->operands.count ? last->operands.items[0] : NULL;
}

static bool verify_initializer(Context *context, const Op *op) {
  if (!initial_value(op) || op_body(op, 0)->arguments.count)
    return op_error(context, op,
                    "expected the region to take nothing, and to 'llvm.return' a value");
  FOR_EACH_OP (inner, op_body(op, 0))
    if (!(inner->info->traits & (PURE | CONSTANT_LIKE | ELEMENTWISE | TERMINATOR)))
      return op_error(context, inner, "'%s' has effects, which an initializer may not",
                      inner->info->name);
  return true;
}

static bool is_zero(const Attribute *value) {
  for (int i = 0; value->kind == ATTRIBUTE_ARRAY && i < value->items.count; i++)
    if (!is_zero(value->items.items[i]))
      return false;
  for (size_t i = 0; value->kind == ATTRIBUTE_ELEMENTS && i < value->length; i++)
    if (value->data[i])
      return false;
  return value->kind != ATTRIBUTE_STRING && !value->bits;
}

static bool verify_global_value(Context *context, const Op *op, const Type *type) {
  const Attribute *value = op_attribute(op, "value");
  if (value && op_body(op, 0))
    return op_error(context, op, "found both a value and a region that computes one");
  if (value && value->kind == ATTRIBUTE_STRING && !llvm_constant_suits(value, type))
    return op_error(context, op, "this string has the type '!llvm.array<%zu x i8>', not '%s'",
                    value->length, type->spelling);
  if (value && op_integer(op, "linkage", 0) == LINKAGE_COMMON && !is_zero(value))
    return op_error(context, op, "a 'common' global must start as zero");
  return !op_body(op, 0) ||
         (verify_initializer(context, op) &&
          verify_types(context, op, "initial value", op_body(op, 0)->last->operands, TYPES(type)));
}

static bool verify_global(Context *context, const Op *op) {
  const Type *type = op_attribute(op, "global_type")->type;
  if (!llvm_is_storable(type))
    return op_error(context, op, "expected a type that LLVM can keep in memory, found '%s'",
                    type->spelling);
  if (op_integer(op, "linkage", 0) == LINKAGE_APPENDING && type->kind != TYPE_ARRAY)
    return op_error(context, op, "an 'appending' global must be an array, found '%s'",
                    type->spelling);
  if (op_integer(op, "addr_space", 0) < 0)
    return op_error(context, op, "'addr_space' must not be negative");
  return verify_global_value(context, op, type) && verify_alignment(context, op, "alignment");
}

static bool verify_indirect_linkage(Context *context, const Op *op) {
  Linkage linkage = op_integer(op, "linkage", 0);
  if (linkage == LINKAGE_APPENDING || linkage == LINKAGE_COMMON || linkage == LINKAGE_EXTERN_WEAK)
    return op_error(context, op, "'%s' cannot have '%s' linkage", op->info->name,
                    llvm_linkages.cases[linkage].keyword);
  return true;
}

static bool verify_alias(Context *context, const Op *op) {
  const Type *type = op_attribute(op, "alias_type")->type;
  if (!llvm_is_storable(type) && type->kind != TYPE_C_FUNCTION)
    return op_error(context, op, "expected the type of a global or a function, found '%s'",
                    type->spelling);
  if (!verify_indirect_linkage(context, op) || !verify_initializer(context, op))
    return false;
  const Type *returned = initial_value(op)->type;
  return llvm_type_is(returned, "llvm.ptr") ||
         op_error(context, op, "expected the region to return an !llvm.ptr, found '%s'",
                  returned->spelling);
}

// The function that a symbol is, or that an alias names; else NULL.
static const Op *function_behind(Context *context, const Op *symbol) {
  if (op_is(symbol, "llvm.mlir.alias")) {
    const Op *address = initial_value(symbol)->op;
    if (!op_is(address, "llvm.mlir.addressof"))
      return NULL;
    symbol = symbol_resolve(context, address, op_attribute(address, "global_name"));
  }
  return op_is(symbol, "llvm.func") ? symbol : NULL;
}

static bool verify_resolver(Context *context, const Op *op) {
  const Op *function =
      function_behind(context, symbol_resolve(context, op, op_attribute(op, "resolver")));
  return (function && op_body(function, 0)) ||
         op_error(context, op, "expected the resolver to be an 'llvm.func' with a body");
}

static bool verify_addressof(Context *context, const Op *op) {
  const Op *symbol = verify_reference(context, op, op_attribute(op, "global_name"),
                                      "llvm.mlir.global|llvm.func|llvm.mlir.alias|llvm.mlir.ifunc");
  if (!symbol)
    return false;
  if (op_is(symbol, "llvm.mlir.alias"))
    return verify_result_type(context, op, initial_value(symbol)->type);
  return !op_is(symbol, "llvm.mlir.global") ||
         verify_result_type(context, op,
                            llvm_pointer(context, op_integer(symbol, "addr_space", 0)));
}

static bool verify_equivalent(Context *context, const Op *op) {
  return verify_reference(context, op, op_attribute(op, "function_name"),
                          "llvm.func|llvm.mlir.alias");
}

// ---- Lowering

// The attribute that a global starts as, also if its region is just that constant; or NULL.
static const Attribute *initial_attribute(const Op *global) {
  const Op *made = initial_value(global) ? initial_value(global)->op : NULL;
  return op_attribute(op_is(made, "llvm.mlir.constant") ? made : global, "value");
}

static bool starts_as_zeros(const Op *global) {
  const Attribute *value = initial_attribute(global);
  if (value || !initial_value(global))
    return !value || value->kind == ATTRIBUTE_OPAQUE;
  const Op *made = initial_value(global)->op;
  return op_is(made, "llvm.mlir.zero") || op_is(made, "llvm.mlir.undef") ||
         op_is(made, "llvm.mlir.poison");
}

// Whether the attribute's data is the bytes of a `type`.
static bool lies_as(const Attribute *value, const Type *type) {
  if (value->kind == ATTRIBUTE_STRING || value->kind == ATTRIBUTE_ARRAY)
    return value->kind == ATTRIBUTE_STRING;
  int64_t count;
  const Type *number = type_scalar(value->type), *innermost = llvm_innermost(type, &count);
  bool is_resized = number->kind != TYPE_COMPLEX && number->width != innermost->width;
  return !is_resized && static_multiply(count, layout_size(number)) == layout_size(type);
}

static ValueList build_initializer(Builder *b, ValueList arguments, const void *state) {
  const Op *global = state;
  const Type *type = op_attribute(global, "global_type")->type;
  ValueList parts = op_body(global, 0) ? lower_region(b, global->regions.items[0], arguments)
                                       : constant_parts(b, type, op_attribute(global, "value"));
  store_parts(b, type, parts, (Access){.base = llvm_symbol_address(b, global)});
  return NO_VALUES;
}

static void lower_global(Builder *b, const Op *op) {
  const char *name = lowered_name(b->context, op);
  const Type *type = op_attribute(op, "global_type")->type;
  const Attribute *value = initial_attribute(op);
  if (value && !llvm_constant_suits(value, type))
    lower_unsupported(b, "a first value that is no '%s'; compute it in a region", type->spelling);

  int64_t bytes = size_in_memory(b, type);
  int64_t alignment = max_i64(op_integer(op, "alignment", 1), layout_alignment(type));
  if (starts_as_zeros(op) || (value && lies_as(value, type))) {
    define_global(b, name, bytes, alignment, op_attribute(op, "constant"),
                  starts_as_zeros(op) ? NULL : value);
    return;
  }
  define_global(b, name, bytes, alignment, false, NULL);
  const char *initializer = arena_format(b->arena, "memrun.initialize %s", name);
  define_helper(b, initializer, (TypeList){0}, build_initializer, op);
  run_at_start(b, initializer, INT64_MIN); // before any constructor of the program's
}

static ValueList build_aliasee(Builder *b, ValueList arguments, const void *alias) {
  return lower_region(b, ((const Op *)alias)->regions.items[0], arguments);
}

// An alias becomes a function that returns its address.
static void lower_alias(Builder *b, const Op *op) {
  define_helper(b, lowered_name(b->context, op), (TypeList){0}, build_aliasee, op);
}

static bool is_foreign(const Op *symbol) {
  Linkage linkage = op_integer(symbol, "linkage", LINKAGE_EXTERNAL);
  return symbol->regions.count && !op_body(symbol, 0) && !op_attribute(symbol, "value") &&
         (linkage == LINKAGE_EXTERNAL || linkage == LINKAGE_EXTERN_WEAK);
}

Value *llvm_symbol_address(Builder *b, const Op *symbol) {
  if (op_attribute(symbol, "thread_local_"))
    lower_unsupported(b, "the thread-local '@%s'; make it an ordinary global", symbol_name(symbol));
  if (is_foreign(symbol))
    return lower_import(b, symbol_name(symbol));
  if (op_is(symbol, "llvm.func"))
    return llvm_function_address(b, symbol);
  if (op_is(symbol, "llvm.mlir.alias"))
    return build_call(b, require_symbol(b, symbol), NO_VALUES, TYPES(b->pointer)).items[0];
  return build_address(b, require_symbol(b, symbol));
}

// The row's `data` is the name of the attribute.
static void lower_address(Builder *b, const Op *op) {
  bind_result(b, op, llvm_symbol_address(b, referenced_symbol(b, op, op->info->data)));
}

#define SYMBOL                                                                                     \
  "sym_name:#string, linkage:#linkage, unnamed_addr:#unnamed_addr?, visibility_:#visibility?"

const OpInfo llvm_global_rows[] = {
    OP(llvm, mlir.global,
       SYMBOL ", global_type:#type, constant:#unit?, thread_local_:#unit?, value:#any?, "
              "alignment:#i64?, addr_space:#i32?, comdat:#symbol?, initializer:region?",
       NULL, .traits = ISOLATED, .parse = parse_global, .print = print_global,
       .verify = verify_global, .verify_symbols = verify_comdat, .lower = lower_global),
    OP(llvm, mlir.alias, SYMBOL ", alias_type:#type, thread_local_:#unit?, initializer:region",
       NULL, .traits = ISOLATED, .parse = parse_alias, .print = print_alias, .verify = verify_alias,
       .lower = lower_alias),
    OP(llvm, mlir.ifunc, SYMBOL ", i_func_type:#type, resolver:#flat_symbol, resolver_type:#type",
       "$linkage ($visibility_^)? ($unnamed_addr^)? custom<SymbolName>($sym_name) `:` $i_func_type "
       "`,` $resolver_type $resolver attr-dict",
       .verify = verify_indirect_linkage, .verify_symbols = verify_resolver),
    OP(llvm, mlir.addressof, "global_name:#flat_symbol -> res:pointer",
       "$global_name attr-dict `:` type($res)", .traits = PURE, .data = "global_name",
       .verify_symbols = verify_addressof, .lower = lower_address),
    OP(llvm, dso_local_equivalent, "function_name:#flat_symbol -> res:pointer",
       "$function_name attr-dict `:` type($res)", .traits = PURE, .data = "function_name",
       .verify_symbols = verify_equivalent, .lower = lower_address),
    {0},
};
