// Loops and conditionals whose bounds are affine: affine.for, affine.parallel and affine.if.
#include "dialects/affine/affine.h"

#include "dialects/memref/combining.h"
#include "dialects/scf/structure.h"
#include "ir/constraints.h"
#include "ir/rules.h"
#include "lower/numbers.h"

// A loop starts at the greatest of its lower bounds, and ends at the least of its upper ones.
typedef struct {
  const char *name, *opener, *combiner;
  Opcode opcode;
  const char *for_map, *for_operands;
  const char *parallel_map, *parallel_groups;
} Side;

static const Side sides[] = {
    {"lower", "=", "max", CORE_MAXSI, "lowerBoundMap", "lowerBoundOperands", "lowerBoundsMap",
     "lowerBoundsGroups"},
    {"upper", "to", "min", CORE_MINSI, "upperBoundMap", "upperBoundOperands", "upperBoundsMap",
     "upperBoundsGroups"},
};

enum { LOWER, UPPER, SIDE_COUNT };

// ---- affine.for %i = max #lower(...) to %n [step 4] [iter_args(...) -> (...)] {...}

// A bound that is a constant, or its one symbol.
static const Attribute *simple_bound(Context *context, const AffineExpr *expr) {
  return attribute_map(
      context, (AffineMap){.symbol_count = expr->kind == AFFINE_SYMBOL, .results = {&expr, 1}});
}

static const Attribute *parse_bound(Parser *parser, const Side *side, UseList *uses) {
  Context *context = parser_context(parser);
  bool combined = accept_token(parser, side->combiner);
  if (next_starts(parser, NEXT_VALUE)) {
    PUSH(parser_scratch(parser), uses, parse_use(parser));
    return simple_bound(context, affine_symbol(context, 0));
  }
  Location location = parser_location(parser);
  const Attribute *bound = parse_attribute_of_type(parser, type_index(context));
  if (bound->kind == ATTRIBUTE_INTEGER)
    return simple_bound(context, affine_constant(context, attribute_integer(bound)));
  if (bound->kind != ATTRIBUTE_AFFINE_MAP)
    parser_fail(parser, location, "expected an integer, a value or an affine map as the %s bound",
                side->name);
  if (bound->map.results.count > 1 && !combined)
    parser_fail(parser, location, "expected '%s' before a map of several %s bounds", side->combiner,
                side->name);
  *uses = parse_map_operands(parser, &bound->map);
  return bound;
}

static void parse_for(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  const Type *index = type_index(context);
  ArgumentList arguments = {0};
  PUSH(parser_scratch(parser), &arguments, parse_argument(parser, false));
  arguments.items[0].type = index;
  for (const Side *side = sides; side < sides + SIDE_COUNT; side++) {
    expect_token(parser, side->opener);
    UseList uses = {0};
    add_attribute(state, side->for_map, parse_bound(parser, side, &uses));
    add_operands_of_type(state, side->for_operands, uses, index);
  }
  add_attribute(state, "step",
                accept_token(parser, "step") ? parse_attribute_of_type(parser, index)
                                             : attribute_scalar(context, index, 1));
  parse_carried(parser, state, "iter_args", "inits", &arguments);
  parse_region(parser, state, arguments);
  parse_attribute_dictionary(parser, state);
}

static void print_bound(Printer *printer, const Op *op, const Side *side) {
  const Attribute *bound = op_attribute(op, side->for_map);
  ValueList operands = op_operands(op, side->for_operands);
  const AffineExpr *first = bound->map.results.items[0];
  bool simple = bound == simple_bound(printer_context(printer), first);
  print(printer, " %s ", side->opener);
  if (simple && first->kind == AFFINE_CONSTANT) {
    print(printer, "%lld", (long long)first->value);
  } else if (simple && first->kind == AFFINE_SYMBOL) {
    print_value(printer, operands.items[0]);
  } else {
    if (bound->map.results.count > 1)
      print(printer, "%s ", side->combiner);
    print_attribute(printer, bound);
    print_map_operands(printer, &bound->map, operands);
  }
}

static void print_for(Printer *printer, const Op *op) {
  print(printer, " ");
  print_value(printer, op_body(op, 0)->arguments.items[0]);
  print_bound(printer, op, &sides[LOWER]);
  print_bound(printer, op, &sides[UPPER]);
  int64_t step = op_integer(op, "step", 1);
  if (step != 1)
    print(printer, " step %lld", (long long)step);
  print_carried(printer, op, "iter_args", "inits");
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(printer, op, "lowerBoundMap upperBoundMap step");
}

static bool verify_for(Context *context, const Op *op) {
  int64_t step = op_integer(op, "step", 1);
  if (step < 0)
    return op_error(context, op, "the step must be positive, but is %lld", (long long)step);
  for (const Side *side = sides; side < sides + SIDE_COUNT; side++) {
    const AffineMap *map = op_map(op, side->for_map);
    if (map->results.count == 0)
      return op_error(context, op, "the map of the %s bound needs at least one result", side->name);
    if (!verify_map_operands(context, op, map, op_operands(op, side->for_operands)))
      return false;
  }
  return verify_sequential_loop(context, op, type_index(context), "inits");
}

static Value *lower_bound(Builder *b, const Op *op, const Side *side) {
  ValueList operands = parts_of_all(b, op_operands(op, side->for_operands));
  return lower_extreme(b, side->opcode, lower_affine_map(b, op_map(op, side->for_map), operands));
}

static void lower_for(Builder *b, const Op *op) {
  Value *lower = lower_bound(b, op, &sides[LOWER]);
  Value *upper = lower_bound(b, op, &sides[UPPER]);
  lower_sequential_loop(b, op, (Interval){lower, upper, build_index(b, op_integer(op, "step", 1))},
                        "inits");
}

// ---- affine.parallel (%i, %j) = (0, max(%a, %b)) to (8, 8) [step (2, 2)] [reduce ("addf")] ...
//
// All the bounds of one side are the results of one map, and its groups say how many each loop has.

static const Attribute *group_attribute(Context *context, IntegerList sizes) {
  int32_t *data = NEW_ARRAY(&context->arena, int32_t, sizes.count + 1);
  for (int i = 0; i < sizes.count; i++)
    data[i] = (int32_t)sizes.items[i];
  const Type *tensor = type_tensor(context, type_integer(context, 32), 1, &(int64_t){sizes.count});
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_ELEMENTS,
                                               .type = tensor,
                                               .data = (const char *)data,
                                               .length = sizes.count * sizeof *data});
}

static void parse_groups(Parser *parser, OpState *state, const Side *side) {
  Context *context = parser_context(parser);
  Arena *scratch = parser_scratch(parser);
  UseList dimensions = {0}, symbols = {0};
  AffineMap map = {0};
  IntegerList sizes = {0};
  expect_token(parser, side->opener);
  expect_token(parser, "(");
  while (list_continues(parser, sizes.count, ")")) {
    bool combined = accept_token(parser, side->combiner);
    if (combined)
      expect_token(parser, "(");
    int size = 0;
    for (; combined ? list_continues(parser, size, ")") : size == 0; size++)
      PUSH(scratch, &map.results, parse_affine_use_expr(parser, &dimensions, &symbols));
    PUSH(scratch, &sizes, size);
  }
  map.dimension_count = dimensions.count;
  map.symbol_count = symbols.count;
  add_attribute(state, side->parallel_map, attribute_map(context, map));
  add_attribute(state, side->parallel_groups, group_attribute(context, sizes));
  add_operands_of_type(state, "mapOperands", dimensions, type_index(context));
  add_operands_of_type(state, "mapOperands", symbols, type_index(context));
}

static const Attribute *parse_steps(Parser *parser, int loops) {
  Context *context = parser_context(parser);
  AttributeList steps = {0};
  if (accept_token(parser, "step")) {
    expect_token(parser, "(");
    while (list_continues(parser, steps.count, ")"))
      PUSH(parser_scratch(parser), &steps, attribute_i64(context, parse_integer(parser)));
  } else {
    while (steps.count < loops)
      PUSH(parser_scratch(parser), &steps, attribute_i64(context, 1));
  }
  return attribute_array(context, steps);
}

static const Attribute *parse_reductions(Parser *parser) {
  Context *context = parser_context(parser);
  AttributeList kinds = {0};
  if (accept_token(parser, "reduce")) {
    expect_token(parser, "(");
    while (list_continues(parser, kinds.count, ")"))
      PUSH(parser_scratch(parser), &kinds,
           attribute_i64(context, parse_enum(parser, &atomic_rmw_kinds)));
  }
  return attribute_array(context, kinds);
}

static void parse_parallel(Parser *parser, OpState *state) {
  ArgumentList variables = parse_induction_variables(parser);
  parse_groups(parser, state, &sides[LOWER]);
  parse_groups(parser, state, &sides[UPPER]);
  add_attribute(state, "steps", parse_steps(parser, variables.count));
  add_attribute(state, "reductions", parse_reductions(parser));
  parse_optional_results(parser, state);
  parse_region(parser, state, variables);
  parse_attribute_dictionary(parser, state);
}

static ValueList side_operands(const Op *op, const Side *side) {
  int split = min_i64(map_input_count(op_map(op, "lowerBoundsMap")), op->operands.count);
  return side == &sides[LOWER] ? SLICE(op->operands, 0, split)
                               : SLICE(op->operands, split, op->operands.count - split);
}

static void print_groups(Printer *printer, const Op *op, const Side *side) {
  IntegerList sizes = op_integers(printer_context(printer), op, side->parallel_groups);
  const AffineMap *map = op_map(op, side->parallel_map);
  AffineMap group = *map;
  print(printer, " %s (", side->opener);
  for (int d = 0, first = 0; d < sizes.count; first += sizes.items[d++]) {
    bool combined = sizes.items[d] > 1;
    print(printer, "%s%s%s", d > 0 ? ", " : "", combined ? side->combiner : "",
          combined ? "(" : "");
    group.results = SLICE(map->results, first, sizes.items[d]);
    print_affine_uses(printer, &group, side_operands(op, side));
    if (combined)
      print(printer, ")");
  }
  print(printer, ")");
}

static void print_parallel(Printer *printer, const Op *op) {
  Context *context = printer_context(printer);
  print_value_group(printer, "", op_body(op, 0)->arguments);
  print_groups(printer, op, &sides[LOWER]);
  print_groups(printer, op, &sides[UPPER]);
  IntegerList steps = op_integers(context, op, "steps");
  for (int d = 0; d < steps.count; d++)
    print(printer, "%s%lld%s", d > 0 ? ", " : " step (", (long long)steps.items[d],
          d == steps.count - 1 ? ")" : "");
  IntegerList kinds = op_integers(context, op, "reductions");
  for (int i = 0; i < kinds.count; i++) {
    print(printer, i > 0 ? ", \"" : " reduce (\"");
    print_enum(printer, &atomic_rmw_kinds, kinds.items[i]);
    print(printer, i == kinds.count - 1 ? "\")" : "\"");
  }
  print_optional_results(printer, op);
  print(printer, " ");
  print_region(printer, op->regions.items[0], true);
  print_attribute_dictionary(
      printer, op,
      "reductions steps lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups");
}

static bool verify_groups(Context *context, const Op *op, const Side *side, int loops) {
  const Attribute *groups = op_attribute(op, side->parallel_groups);
  if (groups->kind != ATTRIBUTE_ELEMENTS || !type_is_integer(groups->type->element, 32))
    return op_error(context, op, "'%s' must be dense elements of i32", side->parallel_groups);
  if (type_element_count(groups->type) != loops)
    return op_error(context, op, "expected %d %s bounds, one for each loop, found %lld", loops,
                    side->name, (long long)type_element_count(groups->type));

  IntegerList sizes = attribute_integers(context, groups);
  int64_t total = 0;
  for (int d = 0; d < loops; d++) {
    if (sizes.items[d] <= 0)
      return op_error(context, op, "loop %d needs at least one %s bound", d, side->name);
    total += sizes.items[d];
  }
  const AffineMap *map = op_map(op, side->parallel_map);
  if (total != map->results.count)
    return op_error(context, op, "expected %lld results in '%s', found %d", (long long)total,
                    side->parallel_map, map->results.count);
  return verify_map_operands(context, op, map, side_operands(op, side));
}

static bool verify_reductions(Context *context, const Op *op) {
  IntegerList kinds = op_integers(context, op, "reductions");
  if (kinds.count != op->results.count)
    return op_error(context, op, "expected %d reductions, one for each result, found %d",
                    op->results.count, kinds.count);
  for (int i = 0; i < kinds.count; i++) {
    const Type *type = op_result(op, i)->type;
    if (!enum_allows(&atomic_rmw_kinds, kinds.items[i]) ||
        !rmw_accepts((RmwKind)kinds.items[i], type_scalar(type)))
      return op_error(context, op, "reduction %d cannot combine values of type '%s'", i,
                      type->spelling);
  }
  return true;
}

static bool verify_parallel(Context *context, const Op *op) {
  int loops = op_body(op, 0)->arguments.count, steps = op_attribute(op, "steps")->items.count;
  if (steps != loops)
    return op_error(context, op, "expected %d steps, one for each loop, found %d", loops, steps);
  return verify_groups(context, op, &sides[LOWER], loops) &&
         verify_groups(context, op, &sides[UPPER], loops) && verify_reductions(context, op) &&
         verify_region_arguments(context, op, 0, loops, type_index(context), NO_VALUES) &&
         verify_yield(context, op, op_body(op, 0)->last);
}

static ValueList lower_groups(Builder *b, const Op *op, const Side *side) {
  IntegerList sizes = op_integers(b->context, op, side->parallel_groups);
  ValueList results =
      lower_affine_map(b, op_map(op, side->parallel_map), parts_of_all(b, side_operands(op, side)));
  ValueList bounds = {0};
  for (int d = 0, first = 0; d < sizes.count; first += sizes.items[d++])
    PUSH(b->arena, &bounds, lower_extreme(b, side->opcode, SLICE(results, first, sizes.items[d])));
  return bounds;
}

// What a loop of no iterations gives. A sum of nothing is +0, though only -0 is its identity.
static Value *lower_empty_reduction(Builder *b, RmwKind kind, const Type *type) {
  if (kind == RMW_ASSIGN || kind == RMW_ADDF)
    return build_zero(b, part_type(b, type));
  return lower_identity(b, rmw_opcode(kind), type);
}

static void lower_parallel(Builder *b, const Op *op) {
  ValueList lower = lower_groups(b, op, &sides[LOWER]), upper = lower_groups(b, op, &sides[UPPER]);
  IntegerList steps = op_integers(b->context, op, "steps");
  IntervalList intervals = {0};
  for (int d = 0; d < steps.count; d++)
    PUSH(b->arena, &intervals,
         (Interval){lower.items[d], upper.items[d], build_index(b, steps.items[d])});
  IntegerList kinds = op_integers(b->context, op, "reductions");
  ValueList initial = {0}, combined = {0};
  for (int i = 0; i < kinds.count; i++)
    PUSH(b->arena, &initial, lower_empty_reduction(b, kinds.items[i], op_result(op, i)->type));

  Nest nest = open_nest(b, intervals, initial);
  mark_nest_independent(b, &nest);
  ValueList given = lower_region(b, op->regions.items[0], nest.indices);
  for (int i = 0; i < kinds.count; i++)
    PUSH(b->arena, &combined,
         rmw_combine(b, kinds.items[i], op_result(op, i)->type, nest.carried.items[i],
                     given.items[i]));
  bind_all(b, op->results, close_nest(b, &nest, combined));
}

// ---- affine.if #set(%i)[%n] [-> (types)] {...} [else {...}]

static void parse_if(Parser *parser, OpState *state) {
  Location location = parser_location(parser);
  const Attribute *set = parse_attribute(parser);
  if (set->kind != ATTRIBUTE_INTEGER_SET)
    parser_fail(parser, location, "expected an integer set as the condition");
  add_attribute(state, "condition", set);
  add_operands_of_type(state, "setOperands", parse_map_operands(parser, &set->map),
                       type_index(parser_context(parser)));
  parse_branches(parser, state);
}

static void print_if(Printer *printer, const Op *op) {
  print(printer, " ");
  print_attribute(printer, op_attribute(op, "condition"));
  print_map_operands(printer, op_map(op, "condition"), op->operands);
  print_branches(printer, op, "condition");
}

static bool verify_if(Context *context, const Op *op) {
  return verify_map_operands(context, op, op_map(op, "condition"), op->operands) &&
         verify_branches(context, op);
}

static void lower_if(Builder *b, const Op *op) {
  const AffineMap *set = op_map(op, "condition");
  ValueList constraints = lower_affine_map(b, set, parts_of_all(b, op->operands));
  Value *inside = build_bool(b, true);
  for (int i = 0; i < constraints.count; i++)
    inside = build_and(
        b, inside, build_compare_with(b, set->equalities[i] ? EQ : SGE, constraints.items[i], 0));
  lower_branches(b, op, inside);
}

const OpInfo affine_control_rows[] = {
    OP(affine, for,
       "lowerBoundOperands:index*, upperBoundOperands:index*, inits:any*, "
       "lowerBoundMap:#affine_map, upperBoundMap:#affine_map, step:#index, region:region "
       "-> results:any*",
       NULL, .traits = ALLOCATION_SCOPE, .terminator = "affine.yield", .parse = parse_for,
       .print = print_for, .verify = verify_for, .lower = lower_for),
    OP(affine, parallel,
       "reductions:#i64_array, lowerBoundsMap:#affine_map, lowerBoundsGroups:#elements, "
       "upperBoundsMap:#affine_map, upperBoundsGroups:#elements, steps:#i64_array, "
       "mapOperands:index*, region:region -> results:any*",
       NULL, .traits = ALLOCATION_SCOPE, .terminator = "affine.yield", .parse = parse_parallel,
       .print = print_parallel, .verify = verify_parallel, .lower = lower_parallel),
    OP(affine, if,
       "setOperands:index*, condition:#integer_set, thenRegion:region, elseRegion:region? "
       "-> results:any*",
       NULL, .terminator = "affine.yield", .parse = parse_if, .print = print_if,
       .verify = verify_if, .lower = lower_if),
    OP(affine, yield, "values:any*", "attr-dict ($values^ `:` type($values))?",
       .traits = TERMINATOR, .parents = "affine.for|affine.if|affine.parallel"),
    {0},
};
