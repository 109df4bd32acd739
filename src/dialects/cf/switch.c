// cf.switch, which becomes a balanced tree of comparisons.
//
// Successor 0 is the default, and successor i + 1 belongs to case i. The operands of all the cases
// lie end to end, and `case_operand_segments` has each one's count.
#include "dialects/cf/cf.h"
#include "ir/layout.h"
#include "syntax/phrases.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Syntax: `%flag : i32, [default: ^a, 42: ^b(%x : f32)]`

// Returns the number of operands.
static int parse_destination(Parser *parser, OpState *state, const char *field) {
  PUSH(&parser_context(parser)->arena, &state_op(state)->successors, parse_successor(parser));
  return next_is(parser, "(") ? parse_typed_operands(parser, state, field).count : 0;
}

static const Attribute *case_values(Context *context, const Type *flag, IntegerList values) {
  int64_t count = values.count, size = layout_size(flag);
  char *data = arena_allocate(&context->arena, count * size);
  for (int i = 0; i < count; i++) {
    Bits bits = bits_truncate((Bits)values.items[i], flag->width);
    memcpy(data + i * size, &bits, size);
  }
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_ELEMENTS,
                                               .type = type_vector(context, flag, 1, &count),
                                               .data = data,
                                               .length = count * size});
}

void parse_switch(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  Use flag = parse_use(parser);
  expect_token(parser, ":");
  Location location = parser_location(parser);
  const Type *type = parse_type(parser);
  if (type->kind != TYPE_INTEGER)
    parser_fail(parser, location, "expected an integer type, found '%s'", type->spelling);
  if (type->width > MAX_SCALAR_WIDTH)
    parser_fail(parser, location, "unsupported: a switch on more than %d bits", MAX_SCALAR_WIDTH);
  add_operand(state, "flag", flag, type);

  expect_token(parser, ",");
  bool lists_default = state_op(state)->info->code == DEFAULT_IN_LIST;
  if (lists_default) {
    expect_token(parser, "[");
    expect_token(parser, "default");
    expect_token(parser, ":");
  }
  parse_destination(parser, state, "defaultOperands");
  if (!lists_default)
    expect_token(parser, "[");
  IntegerList values = {0}, segments = {0};
  while (list_continues(parser, lists_default + values.count, "]")) {
    PUSH(parser_scratch(parser), &values, parse_integer(parser));
    expect_token(parser, ":");
    PUSH(parser_scratch(parser), &segments, parse_destination(parser, state, "caseOperands"));
  }
  if (values.count)
    add_attribute(state, "case_values", case_values(context, type, values));
  add_attribute(state, "case_operand_segments", attribute_dense_array(context, 32, segments));
  parse_attribute_dictionary(parser, state);
}

// The operands for each successor.
static ValueList *successor_operands(Context *context, const Op *op) {
  IntegerList segments = op_attribute(op, "case_operand_segments")->integers;
  ValueList *lists = NEW_ARRAY(&context->arena, ValueList, 1 + segments.count);
  ValueList all = op_operands(op, "caseOperands");
  lists[0] = op_operands(op, "defaultOperands");
  for (int i = 0, start = 0; i < segments.count; start += (int)segments.items[i++])
    lists[i + 1] = SLICE(all, start, (int)segments.items[i]);
  return lists;
}

void print_switch(Printer *printer, const Op *op) {
  Context *context = printer_context(printer);
  IntegerList values = op_integers(context, op, "case_values");
  ValueList *operands = successor_operands(context, op);
  bool lists_default = op->info->code == DEFAULT_IN_LIST;
  print(printer, " ");
  print_value(printer, op_operand(op, "flag"));
  print(printer, " : %s, %s", op_operand(op, "flag")->type->spelling,
        lists_default ? "[default: " : "");
  for (int i = 0; i < op->successors.count; i++) {
    if (i > 0) {
      print_newline(printer);
      print(printer, "  %" PRId64 ": ", values.items[i - 1]);
    }
    print_successor(printer, op->successors.items[i]);
    if (operands[i].count)
      print_typed_operands(printer, operands[i]);
    print(printer, "%s", i == 0 && !lists_default ? " [" : i + 1 < op->successors.count ? "," : "");
  }
  print_newline(printer);
  print(printer, "]");
  print_attribute_dictionary(printer, op, "case_values case_operand_segments");
}

// ---- Verifier

static bool verify_case_values(Context *context, const Op *op) {
  const Attribute *values = op_attribute(op, "case_values");
  const Type *flag = op->operands.items[0]->type;
  if (values && (values->kind != ATTRIBUTE_ELEMENTS || values->type->element != flag))
    return op_error(context, op, "expected 'case_values' to be dense elements of the flag's '%s'",
                    flag->spelling);
  int64_t count = values ? type_element_count(values->type) : 0;
  if (count != op->successors.count - 1)
    return op_error(context, op, "found %" PRId64 " case values for %d case destinations", count,
                    op->successors.count - 1);
  return true;
}

static bool verify_segments(Context *context, const Op *op) {
  IntegerList segments = op_attribute(op, "case_operand_segments")->integers;
  int cases = op->successors.count - 1, operands = op_operands(op, "caseOperands").count;
  int64_t total = 0;
  bool has_negative = false;
  for (int i = 0; i < segments.count; i++) {
    total += segments.items[i];
    has_negative |= segments.items[i] < 0;
  }
  if (segments.count == cases && total == operands && !has_negative)
    return true;
  return op_error(context, op, "expected 'case_operand_segments' to deal %d operands to %d cases",
                  operands, cases);
}

bool verify_switch(Context *context, const Op *op) {
  if (!verify_case_values(context, op) || !verify_segments(context, op))
    return false;
  ValueList *operands = successor_operands(context, op);
  for (int i = 0; i < op->successors.count; i++)
    if (!verify_successor(context, op, i, operands[i]))
      return false;
  return true;
}

// ---- Lowering

typedef struct {
  Bits value;
  int successor;
  Block *target;
} Case;

typedef LIST(Case) CaseList;

static int compare_cases(const void *left, const void *right) {
  const Case *a = left, *b = right;
  return a->value == b->value ? a->successor - b->successor : a->value < b->value ? -1 : 1;
}

// In rising order, and with only the first of any that have the same value.
static CaseList sorted_cases(Builder *b, const Op *op) {
  const Attribute *values = op_attribute(op, "case_values");
  int count = op->successors.count - 1;
  Case *all = NEW_ARRAY(b->arena, Case, count);
  for (int i = 0; i < count; i++) {
    all[i].value = element_bits(values->data, values->type->element, values->splat ? 0 : i);
    all[i].successor = i + 1;
  }
  qsort(all, count, sizeof *all, compare_cases);

  CaseList cases = {0};
  for (int i = 0; i < count; i++)
    if (i == 0 || all[i].value != all[i - 1].value)
      PUSH(b->arena, &cases, all[i]);
  return cases;
}

static void branch_among(Builder *b, Value *flag, CaseList cases, Block *otherwise) {
  int half = cases.count / 2;
  Value *pivot = build_bits(b, flag->type, cases.items[half].value);
  if (cases.count == 1) {
    build_branch_if(b, build_compare(b, EQ, flag, pivot), cases.items[0].target, otherwise);
    return;
  }
  Block *below = add_block(b, (TypeList){0}), *above = add_block(b, (TypeList){0});
  build_branch_if(b, build_compare(b, ULT, flag, pivot), below, above);
  enter_block(b, below);
  branch_among(b, flag, SLICE(cases, 0, half), otherwise);
  enter_block(b, above);
  branch_among(b, flag, SLICE(cases, half, cases.count - half), otherwise);
}

void lower_switch(Builder *b, const Op *op) {
  Value *flag = value_of(b, op->operands.items[0]);
  ValueList *operands = successor_operands(b->context, op);
  CaseList cases = sorted_cases(b, op);
  Block *otherwise = lower_target(b, op->successors.items[0], operands[0]);
  for (int i = 0; i < cases.count; i++) {
    int successor = cases.items[i].successor;
    cases.items[i].target = lower_target(b, op->successors.items[successor], operands[successor]);
  }
  if (cases.count)
    branch_among(b, flag, cases, otherwise);
  else
    build_branch(b, otherwise, NO_VALUES);
}

const OpInfo cf_switch_rows[] = {
    OP(cf, switch, "flag:any_integer, " SWITCH_FIELDS, NULL, .traits = TERMINATOR,
       .code = DEFAULT_IN_LIST, .parse = parse_switch, .print = print_switch,
       .verify = verify_switch, .lower = lower_switch),
    {0},
};
