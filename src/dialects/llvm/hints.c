// Intrinsics that tell an optimiser or a debugger something, and those that stop the program.
#include "dialects/llvm/llvm.h"

static void parse_assume(Parser *parser, OpState *state) {
  Use condition = parse_use(parser);
  parse_bundles(parser, state);
  expect_token(parser, ":");
  add_operand(state, "cond", condition, parse_type(parser));
  parse_attribute_dictionary(parser, state);
}

static void print_assume(Printer *printer, const Op *op) {
  print(printer, " ");
  print_value(printer, op_operand(op, "cond"));
  print_bundles(printer, op);
  print(printer, " : i1");
  print_attribute_dictionary(printer, op, "op_bundle_sizes op_bundle_tags");
}

static void lower_assume(Builder *b, const Op *op) {
  if (!b->unchecked)
    build_check(b, operand_of(b, op, "cond"), FAULT_ASSERT, "what was assumed is false", NO_VALUES);
}

static void lower_prefetch(Builder *b, const Op *op) {
  build_op(b, CORE_PREFETCH, VALUES(operand_of(b, op, "addr")), (TypeList){0});
}

// The answer may be false for anything but a literal.
static void lower_is_constant(Builder *b, const Op *op) {
  const Op *maker = op_operand(op, "val")->op;
  bind_result(b, op, build_bool(b, maker && maker->info->traits & CONSTANT_LIKE));
}

void lower_trap(Builder *b, const Op *op) {
  const char *message = arena_format(b->arena, "'%s' was reached", op->info->name);
  build_check(b, build_bool(b, false), FAULT_ASSERT, message, NO_VALUES);
}

// It is printed in the generic syntax, where a property may stand in the dictionary.
static void parse_ubsantrap(Parser *parser, OpState *state) {
  parse_properties(parser, state);
  parse_attribute_dictionary(parser, state);
}

#define IGNORED(name, signature, format)                                                           \
  OP(llvm, name, signature, format, .lower = lower_to_nothing)
#define IDENTITY(name, signature, format)                                                          \
  OP(llvm, name, signature, format, .lower = lower_to_first_operand)
#define ON_POINTER "$ptr attr-dict `:` type($ptr)"
#define DEBUG(name, operand)                                                                       \
  IGNORED(name, "value:" operand ", varInfo:#any, locationExpr:#any?",                             \
          "$varInfo ($locationExpr^)? `=` $value `:` type($value) attr-dict")
#define PLACE "annotation:pointer, fileName:pointer, line:i32"

const OpInfo llvm_hint_rows[] = {
    OP(llvm, intr.assume, "cond:i1, " BUNDLES, NULL, .parse = parse_assume, .print = print_assume,
       .verify = verify_bundles, .lower = lower_assume),
    IDENTITY(intr.expect, "val:T, expected:T -> res:T where T:integer",
             "$val `,` $expected attr-dict `:` type($val)"),
    IDENTITY(intr.expect.with.probability,
             "val:T, expected:T, prob:#probability -> res:T where T:integer",
             "$val `,` $expected `,` $prob attr-dict `:` type($val)"),
    IDENTITY(intr.ssa.copy, "operand:T -> res:T where T:any",
             "$operand attr-dict `:` type($operand)"),
    OP(llvm, intr.is.constant, "val:value -> res:i1", .lower = lower_is_constant),
    OP(llvm, intr.prefetch, "addr:pointer, rw:#i32, hint:#i32, cache:#i32",
       .lower = lower_prefetch),

    IGNORED(intr.lifetime.start, "ptr:pointer", ON_POINTER),
    IGNORED(intr.lifetime.end, "ptr:pointer", ON_POINTER),
    IDENTITY(intr.invariant.start, "size:#i64, ptr:pointer -> res:default_pointer",
             "$size `,` " ON_POINTER),
    IGNORED(intr.invariant.end, "start:default_pointer, size:#i64, ptr:pointer",
            "$start `,` $size `,` " ON_POINTER),
    IDENTITY(intr.launder.invariant.group, "ptr:T -> res:T where T:pointer", ON_POINTER),
    IDENTITY(intr.strip.invariant.group, "ptr:T -> res:T where T:pointer", ON_POINTER),
    IGNORED(intr.experimental.noalias.scope.decl, "scope:#any", "$scope attr-dict"),

    DEBUG(intr.dbg.declare, "pointer"),
    DEBUG(intr.dbg.value, "value"),
    IGNORED(intr.dbg.label, "label:#any", "$label attr-dict"),
    IDENTITY(intr.annotation, "integer:T, " PLACE " -> res:T where T:integer", NULL),
    IDENTITY(intr.ptr.annotation, "ptr:T, " PLACE ", attr:pointer -> res:T where T:pointer", NULL),
    IGNORED(intr.var.annotation, "val:pointer, " PLACE ", attr:pointer", NULL),

    OP(llvm, intr.trap, "", "attr-dict", .lower = lower_trap),
    OP(llvm, intr.debugtrap, "", "attr-dict", .lower = lower_trap),
    OP(llvm, intr.ubsantrap, "failureKind:#integer", .parse = parse_ubsantrap, .lower = lower_trap),
    {0},
};
