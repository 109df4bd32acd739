// linalg.generic, which spells out its maps and region, and the two ops that any region may use.
//
//   linalg.generic {indexing_maps = [...], iterator_types = ["parallel"]}
//       ins(...) outs(...) [attrs = {...}] {...} [-> types]
#include "dialects/linalg/linalg.h"

#include "lower/hooks.h"
#include "syntax/phrases.h"
#include "syntax/traits.h"

static void parse_generic(Parser *parser, OpState *state) {
  parse_traits(parser, state, &linalg_iterator_types);
  parse_ins_and_outs(parser, state, "inputs", "outputs");
  if (accept_token(parser, "attrs")) {
    expect_token(parser, "=");
    parse_attribute_dictionary(parser, state);
  }
  parse_region(parser, state, (ArgumentList){0});
  parse_optional_results(parser, state);
}

static void print_generic(Printer *printer, const Op *op) {
  print(printer, " {");
  print_traits(printer, op, &linalg_iterator_types);
  print(printer, "}");
  print_ins_and_outs(printer, op, op_operands(op, "inputs").count);
  if (op->attributes.count > 2)
    print(printer, " attrs =");
  print_attribute_dictionary(printer, op, "indexing_maps iterator_types");
  print(printer, " ");
  print_region(printer, op->regions.items[0], false);
  print_optional_results(printer, op);
}

static bool describe_generic(Context *context, const Op *op, Structure *structure) {
  structure->input_count = op_operands(op, "inputs").count;
  structure->loop_count = op_attribute(op, "iterator_types")->items.count;
  add_given_maps(context, op, structure);
  return true;
}

// The structured op checks the rest.
static bool verify_in_structured_op(Context *context, const Op *op) {
  const Op *parent = op_parent(op);
  return parent->info->verify == verify_structured ||
         op_error(context, op, "'%s' must be directly inside a linalg op, found '%s'",
                  op->info->name, parent->info->name);
}

const OpInfo linalg_generic_rows[] = {
    OP(linalg, generic,
       "inputs:any*, outputs:shaped*, indexing_maps:#affine_map_array, "
       "iterator_types:#iterator_types, doc:#string?, library_call:#string?, region:region "
       "-> results:ranked_tensor*",
       NULL, STRUCTURED, .data = &(const Form){describe_generic}, .parse = parse_generic,
       .print = print_generic),
    OP(linalg, yield, "values:any*", "attr-dict ($values^ `:` type($values))?",
       .traits = TERMINATOR, .verify = verify_in_structured_op),
    OP(linalg, index, "dim:#i64 -> result:index", "$dim attr-dict `:` type($result)",
       .traits = PURE, .verify = verify_in_structured_op, .lower = lower_to_nothing),
    {0},
};
