// linalg.softmax: along one dimension, out[i] = exp(in[i] - max(in)) / sum(exp(in - max(in))).
//
// Each line along that dimension takes three passes, and the output holds the powers in between.
#include "dialects/linalg/linalg.h"

#include "lower/numbers.h"

static bool verify_softmax(Context *context, const Op *op) {
  if (!verify_destinations(context, op, 1))
    return false;
  const Value *output = op_operand(op, "output");
  const Type *input = op_operand(op, "input")->type;
  if (operand_rank(input) != output->type->rank || input->element != output->type->element)
    return op_error(context, op, "expected one rank and element type, found '%s' and '%s'",
                    input->spelling, output->type->spelling);
  int64_t dimension = op_integer(op, "dimension", 0);
  if (dimension < 0 || dimension >= output->type->rank)
    return op_error(context, op, "there is no dimension %lld in '%s'", (long long)dimension,
                    input->spelling);
  for (int d = 0; d < input->rank; d++)
    if (!verify_size(context, op, output, d, input->shape[d]))
      return false;
  return true;
}

// The elements of the two operands that differ only in one index.
typedef struct {
  Descriptor input, output;
  ValueList indices;
  int dimension;
} Line;

static Loop open_pass(Builder *b, Line *line, ValueList initial) {
  Loop loop = open_for(b, build_index(b, 0), line->input.sizes[line->dimension], initial);
  line->indices.items[line->dimension] = loop.index;
  return loop;
}

static Value *load(Builder *b, const Line *line, const Descriptor *memref) {
  return build_load(b, part_type(b, memref->element), descriptor_access(b, memref, line->indices));
}

static void store(Builder *b, const Line *line, Value *value) {
  build_store(b, value, descriptor_access(b, &line->output, line->indices));
}

static void lower_line(Builder *b, Line *line) {
  const Type *type = line->input.element;
  Loop pass = open_pass(b, line, VALUES(lower_identity(b, CORE_MAXNUMF, type)));
  Value *greatest = lower_arithmetic(b, CORE_MAXNUMF, type,
                                     VALUES(pass.carried.items[0], load(b, line, &line->input)));
  greatest = close_for(b, pass, VALUES(greatest)).items[0];

  pass = open_pass(b, line, zero_parts(b, type));
  Value *power =
      lower_arithmetic(b, CORE_SUBF, type, VALUES(load(b, line, &line->input), greatest));
  power = lower_math(b, MATH_EXP, type, VALUES(power));
  store(b, line, power);
  Value *sum = lower_arithmetic(b, CORE_ADDF, type, VALUES(pass.carried.items[0], power));
  sum = close_for(b, pass, VALUES(sum)).items[0];

  pass = open_pass(b, line, NO_VALUES);
  store(b, line, lower_arithmetic(b, CORE_DIVF, type, VALUES(load(b, line, &line->output), sum)));
  close_for(b, pass, NO_VALUES);
}

static void lower_softmax(Builder *b, const Op *op) {
  Line line = {descriptor_of(b, op_operand(op, "input")),
               descriptor_of(b, op_operand(op, "output")),
               .dimension = op_integer(op, "dimension", 0)};
  if (line.input.element->kind != TYPE_FLOAT)
    lower_unsupported(b, "'linalg.softmax' of '%s'; convert the elements to floats first",
                      line.input.element->spelling);
  ValueList starts = {0};
  for (int d = 0; d < line.input.rank; d++) {
    check_same_size(b, (Axis){1, d}, line.output.sizes[d], (Axis){0, d}, line.input.sizes[d]);
    if (d != line.dimension)
      PUSH(b->arena, &starts, line.input.sizes[d]);
  }
  Nest nest = open_box(b, starts);
  for (int d = 0, outer = 0; d < line.input.rank; d++)
    PUSH(b->arena, &line.indices, d == line.dimension ? NULL : nest.indices.items[outer++]);
  lower_line(b, &line);
  close_nest(b, &nest, NO_VALUES);
}

const OpInfo linalg_softmax_rows[] = {
    OP(linalg, softmax, "input:shaped, output:shaped, dimension:#i64 -> result:ranked_tensor*",
       "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` "
       "`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?",
       .traits = BORROWS, .verify = verify_softmax, .lower = lower_softmax),
    {0},
};
