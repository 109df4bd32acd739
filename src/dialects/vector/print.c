// vector.print, with upstream's output: `( ( 1, 2 ), ( 3, 4 ) )`.
#include "dialects/vector/vector.h"

#include <string.h>

typedef enum { NO_PUNCTUATION, NEWLINE, COMMA, OPEN, CLOSE } Punctuation;

const EnumInfo vector_punctuations = {"vector.punctuation", 32,
                                      .cases =
                                          (const EnumCase[]){{"no_punctuation", NO_PUNCTUATION},
                                                             {"newline", NEWLINE},
                                                             {"comma", COMMA},
                                                             {"open", OPEN},
                                                             {"close", CLOSE},
                                                             {0}}};

static Punctuation punctuation_of(const Op *op) {
  return (Punctuation)op_integer(op, "punctuation", NEWLINE);
}

static bool verify_print(Context *context, const Op *op) {
  if (op_attribute(op, "stringLiteral") && (op->operands.count || punctuation_of(op) != NEWLINE))
    return op_error(context, op, "expected neither a value nor punctuation beside a string");
  return true;
}

static void write_text(Builder *b, const char *text, size_t length) {
  if (length)
    build_service(b, SERVICE_PRINT_TEXT,
                  VALUES(lower_constant_data(b, text, length), build_index(b, (int64_t)length)));
}

static void write_punctuation(Builder *b, Punctuation punctuation) {
  static const char *const marks[] = {"", "\n", ", ", "( ", " )"};
  write_text(b, marks[punctuation], strlen(marks[punctuation]));
}

static void write_float(Builder *b, const Type *type, Value *part) {
  Value *wide = widen_float(b, type, part);
  int width = wide->type->width;
  Value *bits = build_bitcast(b, wide, type_integer(b->context, width));
  build_service(b, width == 32 ? SERVICE_PRINT_F32 : SERVICE_PRINT_F64,
                VALUES(build_resize(b, bits, 64, false)));
}

// An index and an i1 are shown without a sign.
static void write_integer(Builder *b, const Type *type, Value *part) {
  bool is_signed = type->kind == TYPE_INTEGER && type_extends_with_sign(type);
  Value *low = build_resize(b, part, 64, is_signed);
  Value *high = is_signed ? build_binary_with(b, CORE_SHRSI, low, 63) : build_index(b, 0);
  if (type->width > 64) {
    Value *whole = build_resize(b, part, MAX_SCALAR_WIDTH, is_signed);
    high = build_resize(b, build_binary_with(b, CORE_SHRUI, whole, 64), 64, false);
  }
  build_service(b, SERVICE_PRINT_INTEGER, VALUES(low, high, build_index(b, is_signed)));
}

static void write_scalar(Builder *b, const Type *type, Value *part) {
  if (type->kind == TYPE_FLOAT)
    write_float(b, type, part);
  else if (type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX)
    write_integer(b, type, part);
  else
    lower_unsupported(b, "printing a '%s'; convert it to an integer first", type->spelling);
}

// Writes the `position`th of the subvectors that start at `dimension`. Rank 0 looks like one lane.
static void write_subvector(Builder *b, const Type *type, Value *vector, int dimension,
                            Value *position) {
  int64_t size = type->rank ? type->shape[dimension] : 1;
  write_punctuation(b, OPEN);
  Loop loop = open_for(b, build_index(b, 0), build_index(b, size), NO_VALUES);
  Op *follows = open_if(b, build_compare_with(b, NE, loop.index, 0));
  write_punctuation(b, COMMA);
  close_if(b, follows, NO_VALUES);
  position = build_add(b, build_binary_with(b, CORE_MULI, position, size), loop.index);
  if (dimension + 1 < type->rank)
    write_subvector(b, type, vector, dimension + 1, position);
  else
    write_scalar(b, type->element, build_extract(b, vector, position));
  close_for(b, loop, NO_VALUES);
  write_punctuation(b, CLOSE);
}

static void lower_print(Builder *b, const Op *op) {
  const Attribute *string = op_attribute(op, "stringLiteral");
  if (string) { // as a C string, and with no newline
    write_text(b, string->data, strlen(string->data));
    return;
  }
  const Value *source = op_operand(op, "source");
  if (source && source->type->kind == TYPE_VECTOR)
    write_subvector(b, source->type, value_of(b, source), 0, build_index(b, 0));
  else if (source)
    write_scalar(b, source->type, value_of(b, source));
  write_punctuation(b, punctuation_of(op));
}

const OpInfo vector_print_rows[] = {
    OP(vector, print,
       "source:vector|any_integer|index|float?, punctuation:#punctuation?, stringLiteral:#string?",
       "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) "
       "attr-dict",
       .verify = verify_print, .lower = lower_print),
    {0},
};
