// The ops that serve every type: constant and select.
#include "dialects/arith/arith.h"
#include "ir/spelling.h"
#include "syntax/directive.h"
#include "syntax/phrases.h"

// ---- arith.constant

static bool verify_constant(Context *context, const Op *op) {
  const Attribute *value = op_attribute(op, "value");
  const Type *type = op_result(op, 0)->type;
  if (value->type != type)
    return op_error(context, op, "the value has the type '%s', but the result '%s'",
                    value->type->spelling, type->spelling);
  if (type->kind == TYPE_INTEGER && type->signedness != SIGNLESS)
    return op_error(context, op, "expected a signless integer such as 'i%d', found '%s'",
                    type->width, type->spelling);
  if (type->scalable && !value->splat)
    return op_error(context, op, "expected one value for all the lanes of the scalable '%s'",
                    type->spelling);
  return true;
}

// ---- arith.select

// custom<SelectTypes>(type($condition), type($result)), which leaves out a condition's plain i1.
static void parse_select_types(Parser *parser, DirectiveArgument *arguments) {
  const Type *condition = type_integer(parser_context(parser), 1), *result = parse_type(parser);
  if (accept_token(parser, ",")) {
    condition = result;
    result = parse_type(parser);
  }
  PUSH(parser_scratch(parser), &arguments[0].types, condition);
  PUSH(parser_scratch(parser), &arguments[1].types, result);
}

static void print_select_types(Printer *printer, const Op *op, const DirectiveArgument *arguments) {
  (void)op;
  if (type_is_shaped(arguments[0].types.items[0]))
    print(printer, "%s, ", arguments[0].types.items[0]->spelling);
  print_types(printer, arguments[1].types);
}

const Directive arith_directives[] = {{"SelectTypes", parse_select_types, print_select_types}, {0}};

static bool verify_select(Context *context, const Op *op) {
  const Type *condition = op_operand(op, "condition")->type;
  return !type_is_shaped(condition) ||
         verify_same_shape(context, op, condition, op_result(op, 0)->type);
}

const OpInfo arith_value_rows[] = {
    OP(arith, constant, "value:#numbers -> result:any", NULL, .traits = PURE | CONSTANT_LIKE,
       .parse = parse_constant_op, .print = print_constant_op, .verify = verify_constant,
       .lower = lower_constant_op),
    OP(arith, select, "condition:bool_like, true_value:T, false_value:T -> result:T where T:any",
       "$condition `,` $true_value `,` $false_value attr-dict `:` "
       "custom<SelectTypes>(type($condition), type($result))",
       .traits = PURE | ELEMENTWISE, .verify = verify_select, .lower = lower_select_op),
    {0},
};
