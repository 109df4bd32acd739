// The parallel loops, scf.parallel and scf.forall.
//
// Each becomes a nest of ordinary loops that are marked independent, and the optimiser decides
// whether threads are worth it. A reduction is a carried value that is combined in iteration order.
#include "dialects/scf/structure.h"

#include "ir/rules.h"
#include "syntax/directive.h"

// The three lists that describe the loops, in the order of their syntax.
static const struct {
  const char *opener;
  const char *parallel_field;
  const char *forall_field, *forall_attribute;
} bounds[] = {
    {"=", "lowerBound", "dynamicLowerBound", "staticLowerBound"},
    {"to", "upperBound", "dynamicUpperBound", "staticUpperBound"},
    {"step", "step", "dynamicStep", "staticStep"},
};

enum { LOWER, UPPER, STEP, BOUND_COUNT };

static bool verify_bound_count(Context *context, const Op *op, const char *name, int found,
                               int loops) {
  return found == loops ||
         op_error(context, op, "expected %d values in '%s', one for each loop, found %d", loops,
                  name, found);
}

static Nest open_bounds(Builder *b, const ValueList values[BOUND_COUNT], ValueList initial) {
  IntervalList intervals = {0};
  for (int d = 0; d < values[LOWER].count; d++)
    PUSH(b->arena, &intervals,
         (Interval){values[LOWER].items[d], values[UPPER].items[d], values[STEP].items[d]});
  return open_nest(b, intervals, initial);
}

// ---- scf.parallel (%i) = (%lower) to (%upper) step (%step) [init (%x)] [-> types] {...}

static void parse_parallel(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  ArgumentList variables = parse_induction_variables(parser);
  for (int i = 0; i < BOUND_COUNT; i++) {
    expect_token(parser, bounds[i].opener);
    add_operands_of_type(state, bounds[i].parallel_field, parse_uses_between(parser, "(", ")"),
                         type_index(context));
  }
  Location location = parser_location(parser);
  UseList initial = {0};
  if (accept_token(parser, "init"))
    initial = parse_uses_between(parser, "(", ")");
  parse_optional_results(parser, state);
  TypeList types = types_of(context, state_op(state)->results);
  if (types.count != initial.count)
    parser_fail(parser, location, "expected %d initial values, one for each result, found %d",
                types.count, initial.count);
  add_operands(state, "initVals", initial, types);
  parse_region(parser, state, variables);
  parse_attribute_dictionary(parser, state);
}

static void print_parallel(Printer *printer, const Op *op) {
  print_value_group(printer, "", op_body(op, 0)->arguments);
  for (int i = 0; i < BOUND_COUNT; i++)
    print_value_group(printer, bounds[i].opener, op_operands(op, bounds[i].parallel_field));
  if (op->results.count > 0)
    print_value_group(printer, "init", op_operands(op, "initVals"));
  print_optional_results(printer, op);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "");
}

static bool verify_parallel(Context *context, const Op *op) {
  int loops = op_body(op, 0)->arguments.count;
  if (loops == 0)
    return op_error(context, op, "'scf.parallel' needs at least one induction variable");
  for (int i = 0; i < BOUND_COUNT; i++) {
    const char *field = bounds[i].parallel_field;
    if (!verify_bound_count(context, op, field, op_operands(op, field).count, loops))
      return false;
  }
  for (int d = 0; d < loops; d++) {
    int64_t step;
    if (constant_integer(op_operands(op, "step").items[d], &step) && step <= 0)
      return op_error(context, op, "the step of loop %d must be positive, but is %lld", d,
                      (long long)step);
  }
  return verify_region_arguments(context, op, 0, loops, type_index(context), NO_VALUES) &&
         verify_types(context, op, "result", op->results,
                      types_of(context, op_operands(op, "initVals"))) &&
         verify_yield(context, op, op_body(op, 0)->last);
}

static bool verify_reduce(Context *context, const Op *op) {
  if (op->regions.count != op->operands.count)
    return op_error(context, op, "expected %d regions, one for each reduced value, found %d",
                    op->operands.count, op->regions.count);
  for (int i = 0; i < op->regions.count; i++) {
    Value *operand = op->operands.items[i];
    const Op *last = op_body(op, i)->last;
    if (!op_is(last, "scf.reduce.return"))
      return op_error(context, last, "a reduction must end with 'scf.reduce.return', found '%s'",
                      last->info->name);
    if (!verify_region_arguments(context, op, i, 0, NULL, VALUES(operand, operand)) ||
        !verify_types(context, last, "returned value", last->operands, TYPES(operand->type)))
      return false;
  }
  return true;
}

// Combines the parts of the values so far with those that one iteration gives.
static ValueList lower_reductions(Builder *b, const Op *reduce, ValueList so_far, ValueList given) {
  ValueList combined = {0};
  for (int i = 0; i < reduce->regions.count; i++) {
    int count = part_types(b, reduce->operands.items[i]->type).count;
    ValueList arguments = SLICE(so_far, combined.count, count);
    PUSH_ALL(b->arena, &arguments, SLICE(given, combined.count, count));
    PUSH_ALL(b->arena, &combined, lower_region(b, reduce->regions.items[i], arguments));
  }
  return combined;
}

static void lower_parallel(Builder *b, const Op *op) {
  ValueList values[BOUND_COUNT];
  for (int i = 0; i < BOUND_COUNT; i++)
    values[i] = parts_of_all(b, op_operands(op, bounds[i].parallel_field));
  Nest nest = open_bounds(b, values, parts_of_all(b, op_operands(op, "initVals")));
  // Unlike the body, a reduction may write what another iteration's reduction reads.
  const Op *reduce = op_body(op, 0)->last;
  if (!first_effect(reduce))
    mark_nest_independent(b, &nest);
  ValueList given = lower_region(b, op->regions.items[0], nest.indices);
  bind_all(b, op->results, close_nest(b, &nest, lower_reductions(b, reduce, nest.carried, given)));
}

// ---- scf.forall (%i) in (%upper) {...}, or with `= (0) to (%upper) step (4)`

static void parse_forall_bound(Parser *parser, OpState *state, int bound) {
  UseList uses = {0};
  add_attribute(state, bounds[bound].forall_attribute, parse_mixed_list(parser, "(", ")", &uses));
  add_operands_of_type(state, bounds[bound].forall_field, uses, type_index(parser_context(parser)));
}

static const Attribute *repeated(Context *context, int64_t value, int count) {
  IntegerList integers = {0};
  while (integers.count < count)
    PUSH(&context->arena, &integers, value);
  return attribute_dense_array(context, 64, integers);
}

static void parse_forall(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  ArgumentList arguments = parse_induction_variables(parser);
  if (accept_token(parser, "in")) {
    parse_forall_bound(parser, state, UPPER);
    add_attribute(state, "staticLowerBound", repeated(context, 0, arguments.count));
    add_attribute(state, "staticStep", repeated(context, 1, arguments.count));
  } else {
    for (int i = 0; i < BOUND_COUNT; i++) {
      expect_token(parser, bounds[i].opener);
      parse_forall_bound(parser, state, i);
    }
  }
  parse_carried(parser, state, "shared_outs", "outputs", &arguments);
  parse_region(parser, state, arguments);
  parse_attribute_dictionary(parser, state);
}

static void print_forall_bound(Printer *printer, const Op *op, const char *opener, int bound) {
  print(printer, " %s (", opener);
  print_mixed_list(printer, op_attribute(op, bounds[bound].forall_attribute),
                   op_operands(op, bounds[bound].forall_field));
  print(printer, ")");
}

static void print_forall(Printer *printer, const Op *op) {
  Context *context = printer_context(printer);
  int loops = op_attribute(op, "staticUpperBound")->integers.count;
  print_value_group(printer, "", SLICE(op_body(op, 0)->arguments, 0, loops));
  if (op_attribute(op, "staticLowerBound") == repeated(context, 0, loops) &&
      op_attribute(op, "staticStep") == repeated(context, 1, loops))
    print_forall_bound(printer, op, "in", UPPER);
  else
    for (int i = 0; i < BOUND_COUNT; i++)
      print_forall_bound(printer, op, bounds[i].opener, i);
  print_carried(printer, op, "shared_outs", "outputs");
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "staticLowerBound staticUpperBound staticStep");
}

static bool verify_forall(Context *context, const Op *op) {
  int loops = op_attribute(op, "staticUpperBound")->integers.count;
  for (int i = 0; i < BOUND_COUNT; i++)
    if (!verify_mixed_list(context, op, bounds[i].forall_attribute, bounds[i].forall_field, loops))
      return false;
  const Attribute *mapping = op_attribute(op, "mapping");
  if (mapping && mapping->items.count > 0 && mapping->items.count < loops)
    return verify_bound_count(context, op, "mapping", mapping->items.count, loops);
  ValueList outputs = op_operands(op, "outputs");
  return verify_types(context, op, "result", op->results, types_of(context, outputs)) &&
         verify_region_arguments(context, op, 0, loops, type_index(context), outputs);
}

static void lower_forall(Builder *b, const Op *op) {
  ValueList values[BOUND_COUNT];
  for (int i = 0; i < BOUND_COUNT; i++)
    values[i] = mixed_values(b, op, bounds[i].forall_attribute, bounds[i].forall_field);
  // Shared outputs are tensors: asking for their parts reports that.
  Nest nest = open_bounds(b, values, parts_of_all(b, op_operands(op, "outputs")));
  mark_nest_independent(b, &nest);
  close_nest(b, &nest, lower_region(b, op->regions.items[0], nest.indices));
}

// Only the tensor dialect has ops that may stand here.
static bool verify_in_parallel(Context *context, const Op *op) {
  const Op *inner = op_body(op, 0)->first;
  if (inner)
    return op_error(context, inner, "expected an op that updates a shared output, found '%s'",
                    inner->info->name);
  return verify_region_arguments(context, op, 0, 0, NULL, NO_VALUES);
}

const OpInfo scf_parallel_rows[] = {
    OP(scf, parallel,
       "lowerBound:index*, upperBound:index*, step:index*, initVals:any*, region:region "
       "-> results:any*",
       NULL, .traits = ALLOCATION_SCOPE, .terminator = "scf.reduce", .parse = parse_parallel,
       .print = print_parallel, .verify = verify_parallel, .lower = lower_parallel),
    OP(scf, reduce, "values:any*, reductions:region*",
       "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict", .traits = TERMINATOR,
       .parents = "scf.parallel", .verify = verify_reduce),
    OP(scf, reduce.return, "result:any", "$result attr-dict `:` type($result)",
       .traits = TERMINATOR, .parents = "scf.reduce"),
    OP(scf, forall,
       "dynamicLowerBound:index*, dynamicUpperBound:index*, dynamicStep:index*, "
       "staticLowerBound:#dense_i64, staticUpperBound:#dense_i64, staticStep:#dense_i64, "
       "outputs:ranked_tensor*, mapping:#array?, region:region -> results:any*",
       NULL, .traits = ALLOCATION_SCOPE, .terminator = "scf.forall.in_parallel",
       .parse = parse_forall, .print = print_forall, .verify = verify_forall,
       .lower = lower_forall),
    OP(scf, forall.in_parallel, "region:region", "$region attr-dict",
       .traits = TERMINATOR | NO_TERMINATOR | GRAPH_REGIONS, .parents = "scf.forall",
       .verify = verify_in_parallel),
    {0},
};
