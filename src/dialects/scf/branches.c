// The ops that run one of their regions once: scf.if, scf.index_switch and scf.execute_region.
#include "dialects/scf/structure.h"

#include <stdlib.h>

// ---- scf.if %condition [-> (types)] {...} [else {...}]

static void parse_if(Parser *parser, OpState *state) {
  add_operand(state, "condition", parse_use(parser), type_integer(parser_context(parser), 1));
  parse_branches(parser, state);
}

static void print_if(Printer *printer, const Op *op) {
  print(printer, " ");
  print_value(printer, op_operand(op, "condition"));
  print_branches(printer, op, "");
}

static void lower_if(Builder *b, const Op *op) {
  lower_branches(b, op, operand_of(b, op, "condition"));
}

// ---- scf.index_switch %index [-> types] case 1 {...} ... default {...}

static void parse_index_switch(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  add_operand(state, "arg", parse_use(parser), type_index(context));
  parse_attribute_dictionary(parser, state);
  if (accept_token(parser, "->"))
    add_results(state, parse_types(parser));
  IntegerList cases = {0};
  while (accept_token(parser, "case")) {
    PUSH(parser_scratch(parser), &cases, parse_integer(parser));
    parse_region(parser, state, (ArgumentList){0});
  }
  add_attribute(state, "cases", attribute_dense_array(context, 64, cases));

  // The default is written last, but is the first region.
  expect_token(parser, "default");
  Region *fallback = parse_region(parser, state, (ArgumentList){0});
  Region **regions = state_op(state)->regions.items;
  for (int i = cases.count; i > 0; i--)
    regions[i] = regions[i - 1];
  regions[0] = fallback;
}

static void print_index_switch(Printer *printer, const Op *op) {
  print(printer, " ");
  print_value(printer, op_operand(op, "arg"));
  print_attribute_dictionary(printer, op, "cases");
  if (op->results.count > 0) {
    print(printer, " -> ");
    print_value_types(printer, op->results);
  }
  IntegerList cases = op_attribute(op, "cases")->integers;
  for (int i = 0; i < cases.count; i++) {
    print_newline(printer);
    print(printer, "case %lld ", (long long)cases.items[i]);
    print_region(printer, op->regions.items[i + 1], true);
  }
  print_newline(printer);
  print(printer, "default ");
  print_region(printer, op->regions.items[0], true);
}

typedef struct {
  int64_t value;
  const Region *region;
} Case;

static int compare_cases(const void *left, const void *right) {
  int64_t a = ((const Case *)left)->value, b = ((const Case *)right)->value;
  return (a > b) - (a < b);
}

static Case *sorted_cases(Arena *arena, const Op *op) {
  IntegerList values = op_attribute(op, "cases")->integers;
  Case *cases = NEW_ARRAY(arena, Case, values.count);
  for (int i = 0; i < values.count; i++)
    cases[i] = (Case){values.items[i], op->regions.items[i + 1]};
  qsort(cases, values.count, sizeof *cases, compare_cases);
  return cases;
}

static bool verify_index_switch(Context *context, const Op *op) {
  int count = op_attribute(op, "cases")->integers.count;
  if (count != op->regions.count - 1)
    return op_error(context, op, "expected %d case regions, one for each value, found %d", count,
                    op->regions.count - 1);
  const Case *cases = sorted_cases(&context->arena, op);
  for (int i = 1; i < count; i++)
    if (cases[i].value == cases[i - 1].value)
      return op_error(context, op, "case %lld appears twice", (long long)cases[i].value);
  return verify_each_branch(context, op);
}

// The position of `key` among sorted cases, or -1, by bisection.
static Value *find_case(Builder *b, Value *key, const Case *cases, int first, int count) {
  if (count == 1)
    return build_select(b, build_compare_with(b, EQ, key, cases[first].value),
                        build_index(b, first), build_index(b, -1));
  int half = count / 2;
  Op *choice = open_if(b, build_compare_with(b, SLT, key, cases[first + half].value));
  open_else(b, choice, VALUES(find_case(b, key, cases, first, half)));
  return close_if(b, choice, VALUES(find_case(b, key, cases, first + half, count - half))).items[0];
}

// Runs the region at `position`, which is one of the `count` from `first` on.
static ValueList run_case(Builder *b, const Op *op, Value *position, const Case *cases, int first,
                          int count) {
  if (count == 1)
    return lower_region(b, first < 0 ? op->regions.items[0] : cases[first].region, NO_VALUES);
  int half = count / 2;
  Op *choice = open_if(b, build_compare_with(b, SLT, position, first + half));
  open_else(b, choice, run_case(b, op, position, cases, first, half));
  return close_if(b, choice, run_case(b, op, position, cases, first + half, count - half));
}

// Two balanced trees rather than one, which would need a copy of the default at every leaf.
static void lower_index_switch(Builder *b, const Op *op) {
  int count = op->regions.count - 1;
  const Case *cases = sorted_cases(b->arena, op);
  Value *position = count > 0 ? find_case(b, operand_of(b, op, "arg"), cases, 0, count) : NULL;
  bind_all(b, op->results, run_case(b, op, position, cases, -1, count + 1));
}

// ---- scf.execute_region [-> types] [no_inline] {blocks}

static void parse_execute_region(Parser *parser, OpState *state) {
  parse_optional_results(parser, state);
  if (accept_token(parser, "no_inline"))
    add_attribute(state, "no_inline", attribute_unit(parser_context(parser)));
  parse_region(parser, state, (ArgumentList){0});
  parse_attribute_dictionary(parser, state);
}

static void print_execute_region(Printer *printer, const Op *op) {
  print_optional_results(printer, op);
  print(printer, op_attribute(op, "no_inline") ? " no_inline " : " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "no_inline");
}

static bool verify_execute_region(Context *context, const Op *op) {
  BlockList blocks = op->regions.items[0]->blocks;
  if (blocks.count == 0)
    return op_error(context, op, "'scf.execute_region' needs at least one block");
  for (int i = 0; i < blocks.count; i++) {
    const Op *last = blocks.items[i]->last;
    if (op_is(last, "scf.yield") && !verify_yield(context, op, last))
      return false;
  }
  return verify_region_arguments(context, op, 0, 0, NULL, NO_VALUES);
}

static void lower_execute_region(Builder *b, const Op *op) {
  BlockList blocks = op->regions.items[0]->blocks;
  for (int i = 0; i < blocks.count; i++) {
    const Op *last = blocks.items[i]->last;
    if (!last->info->lower && !op_is(last, "scf.yield"))
      lower_unsupported(b, "'%s' inside 'scf.execute_region'; leave it with 'scf.yield'",
                        last->info->name);
  }
  bind_all(b, op->results, lower_region(b, op->regions.items[0], NO_VALUES));
}

const OpInfo scf_branch_rows[] = {
    OP(scf, if, "condition:i1, thenRegion:region, elseRegion:region? -> results:any*", NULL,
       .terminator = "scf.yield", .parse = parse_if, .print = print_if, .verify = verify_branches,
       .lower = lower_if),
    OP(scf, index_switch,
       "arg:index, cases:#dense_i64, defaultRegion:region, caseRegions:region* -> results:any*",
       NULL, .terminator = "scf.yield", .parse = parse_index_switch, .print = print_index_switch,
       .verify = verify_index_switch, .lower = lower_index_switch),
    OP(scf, execute_region, "no_inline:#unit?, region:cfg -> results:any*", NULL,
       .parse = parse_execute_region, .print = print_execute_region,
       .verify = verify_execute_region, .lower = lower_execute_region),
    {0},
};
