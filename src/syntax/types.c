// Parses the builtin types.
#include "ir/floats.h"
#include "ir/spelling.h"
#include "syntax/parser_state.h"

#include <string.h>

#define KIND(name) (1u << TYPE_##name)
#define NUMBERS (KIND(INDEX) | KIND(INTEGER) | KIND(FLOAT))

static const Type *parse_element(Parser *parser, const char *container, unsigned kinds) {
  Location location = parser_location(parser);
  const Type *element = parse_type(parser);
  if (!(kinds >> element->kind & 1))
    parser_fail(parser, location, "'%s' cannot be the element of a %s", element->spelling,
                container);
  return element;
}

// ---- Shapes
//
// `4x8xf32` is not made of tokens, so shapes are read from the characters.

static const char *scan_size(Parser *parser, const char *at, int64_t *size) {
  const char *start = at;
  if (*at == '?') {
    *size = DYNAMIC;
    return skip_blanks(at + 1, parser->end);
  }
  for (*size = 0; is_digit(*at); at++)
    if (__builtin_mul_overflow(*size, 10, size) || __builtin_add_overflow(*size, *at - '0', size))
      parser_fail(parser, location_at(parser, start), "this size does not fit in 64 bits");
  return skip_blanks(at, parser->end);
}

static const char *scan_past(Parser *parser, const char *at, char wanted) {
  if (*at != wanted) {
    restart_at(parser, at);
    fail_expected(parser, arena_format(parser->arena, "'%c' in this shape", wanted));
  }
  return skip_blanks(at + 1, parser->end);
}

// Sizes in square brackets are allowed if there is a `scalable` to mark them in.
static IntegerList parse_shape(Parser *parser, uint64_t *scalable) {
  IntegerList shape = {0};
  const char *at = parser->token.start;
  while (is_digit(*at) || *at == '?' || (scalable && *at == '[')) {
    if (shape.count == MAX_NESTING)
      parser_fail(parser, location_at(parser, at), "this shape is past the limit of %d dimensions",
                  MAX_NESTING);
    int64_t size;
    if (*at != '[') {
      at = scan_size(parser, at, &size);
    } else if (shape.count < 64) {
      *scalable |= (uint64_t)1 << shape.count;
      at = scan_past(parser, scan_size(parser, scan_past(parser, at, '['), &size), ']');
    } else {
      parser_fail(parser, location_at(parser, at), "only the first 64 sizes can be scalable");
    }
    PUSH(parser_scratch(parser), &shape, size);
    at = scan_past(parser, at, 'x');
  }
  restart_at(parser, at);
  return shape;
}

IntegerList parse_dimensions(Parser *parser) {
  return parse_shape(parser, NULL);
}

static Type parse_ranked_or_not(Parser *parser, TypeKind kind) {
  if (accept_token(parser, "*")) {
    restart_at(parser, scan_past(parser, parser->token.start, 'x'));
    return (Type){.kind = kind, .rank = UNRANKED};
  }
  IntegerList shape = parse_dimensions(parser);
  return (Type){.kind = kind, .rank = shape.count, .shape = shape.items};
}

// ---- What is between the angle brackets of each

static Type parse_vector(Parser *parser) {
  Location location = parser_location(parser);
  Type vector = {.kind = TYPE_VECTOR};
  IntegerList shape = parse_shape(parser, &vector.scalable);
  for (int d = 0; d < shape.count; d++)
    if (shape.items[d] <= 0)
      parser_fail(parser, location, "the sizes of a vector must be positive constants");
  vector.rank = shape.count;
  vector.shape = shape.items;
  vector.element = parse_element(parser, "vector", NUMBERS | KIND(POINTER) | KIND(OPAQUE));
  return vector;
}

static Type parse_tensor(Parser *parser) {
  Type tensor = parse_ranked_or_not(parser, TYPE_TENSOR);
  tensor.element = parse_element(
      parser, "tensor", ~(KIND(NONE) | KIND(TENSOR) | KIND(MEMREF) | KIND(TUPLE) | KIND(FUNCTION)));
  if (tensor.rank != UNRANKED && accept_token(parser, ","))
    tensor.layout = parse_attribute(parser);
  return tensor;
}

// Until 2022, a strided layout was `offset: 0, strides: [4, 1]`.
static const Attribute *parse_memref_parameter(Parser *parser) {
  if (!accept_token(parser, "offset"))
    return parse_attribute(parser);
  expect_token(parser, ":");
  int64_t offset = parse_static(parser);
  expect_token(parser, ",");
  expect_token(parser, "strides");
  expect_token(parser, ":");
  return attribute_strided(parser->context, offset, parse_statics(parser));
}

static void check_layout(Parser *parser, Location location, const Type *memref) {
  const Attribute *layout = memref->layout;
  int rank =
      layout->kind == ATTRIBUTE_STRIDED ? layout->integers.count : layout->map.dimension_count;
  if (memref->rank == UNRANKED)
    parser_fail(parser, location, "an unranked memref cannot have a layout");
  if (rank != memref->rank)
    parser_fail(parser, location, "this layout is for rank %d, but the memref has rank %d", rank,
                memref->rank);
}

static Type parse_memref(Parser *parser) {
  Type memref = parse_ranked_or_not(parser, TYPE_MEMREF);
  memref.element = parse_element(parser, "memref",
                                 NUMBERS | KIND(COMPLEX) | KIND(VECTOR) | KIND(MEMREF) |
                                     KIND(POINTER) | KIND(OPAQUE));
  while (!memref.memory_space && accept_token(parser, ",")) {
    Location location = parser_location(parser);
    const Attribute *parameter = parse_memref_parameter(parser);
    AttributeKind kind = parameter->kind;
    if (!memref.layout && (kind == ATTRIBUTE_STRIDED || kind == ATTRIBUTE_AFFINE_MAP)) {
      memref.layout = parameter;
      check_layout(parser, location, &memref);
    } else if (kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_STRING || kind == ATTRIBUTE_ENUM ||
               kind == ATTRIBUTE_DICTIONARY || kind == ATTRIBUTE_OPAQUE) {
      memref.memory_space = parameter;
    } else {
      parser_fail(parser, location, "expected %sa memory space, found %.200s",
                  memref.layout ? "" : "a layout or ",
                  attribute_spelling(parser->context, parameter));
    }
  }
  const Attribute *space = memref.memory_space;
  if (space && space->kind == ATTRIBUTE_INTEGER && space->bits == 0 && !space->data)
    memref.memory_space = NULL;
  return memref;
}

static Type parse_complex(Parser *parser) {
  return (Type){.kind = TYPE_COMPLEX,
                .element = parse_element(parser, "complex number", KIND(INTEGER) | KIND(FLOAT))};
}

static Type parse_tuple(Parser *parser) {
  return (Type){.kind = TYPE_TUPLE,
                .members = next_is(parser, ">") ? (TypeList){0} : parse_types(parser)};
}

typedef struct {
  const char *keyword;
  Type (*parse)(Parser *parser);
} Container;

static const Container *find_container(Token token) {
  static const Container containers[] = {
      {"memref", parse_memref},   {"vector", parse_vector}, {"tensor", parse_tensor},
      {"complex", parse_complex}, {"tuple", parse_tuple},
  };
  for (int i = 0; i < COUNT_OF(containers); i++)
    if (token_is(token, containers[i].keyword))
      return &containers[i];
  return NULL;
}

// ---- Types of one word

// Too great a width comes out as one past the limit.
static bool read_integer_type(Token token, Type *type) {
  const char *at = token.start, *end = token.start + token.length;
  Signedness signedness = *at == 's' ? SIGNED : *at == 'u' ? UNSIGNED : SIGNLESS;
  at += signedness != SIGNLESS;
  if (*at++ != 'i' || at >= end)
    return false;
  int64_t width = 0;
  for (; is_digit(*at); at++)
    width = min_i64(10 * width + *at - '0', MAX_INTEGER_WIDTH + 1);
  *type = (Type){.kind = TYPE_INTEGER, .width = (int)width, .signedness = signedness};
  return at == end;
}

static bool read_scalar_type(Token token, Type *type) {
  if (token_is(token, "index") || token_is(token, "none")) {
    *type = *token.start == 'i' ? (Type){TYPE_INDEX, .width = 64} : (Type){TYPE_NONE};
    return true;
  }
  if (read_integer_type(token, type))
    return true;
  const FloatFormat *format = float_format_find(token.start, token.length);
  if (format)
    *type = (Type){.kind = TYPE_FLOAT, .width = format->width};
  return format != NULL;
}

// ---- Any type

bool starts_type(Token token) {
  if (token.kind == TOKEN_KEYWORD)
    return find_container(token) || read_scalar_type(token, &(Type){0});
  return token.kind == TOKEN_BANG || token_is(token, "(");
}

static TypeList parse_parenthesised_types(Parser *parser) {
  TypeList types = {0};
  expect_token(parser, "(");
  for (int i = 0; list_continues(parser, i, ")"); i++)
    PUSH(parser_scratch(parser), &types, parse_type(parser));
  return types;
}

const Type *parse_function_type(Parser *parser) {
  if (!next_is(parser, "(")) {
    Location location = parser_location(parser);
    const Type *type = parse_type(parser);
    if (type->kind != TYPE_FUNCTION)
      parser_fail(parser, location, "expected a function type, found '%s'", type->spelling);
    return type;
  }
  TypeList inputs = parse_parenthesised_types(parser);
  expect_token(parser, "->");
  return type_function(parser->context, inputs, parse_result_types(parser));
}

static const Type *parse_builtin_type(Parser *parser) {
  Token token = parser->token;
  const Container *container = find_container(token);
  Type fields;
  if (container) {
    skip_token(parser);
    expect_token(parser, "<");
    fields = container->parse(parser);
    expect_token(parser, ">");
    return type_intern(parser->context, fields);
  }
  if (token.kind != TOKEN_KEYWORD || !read_scalar_type(token, &fields))
    fail_expected(parser, "a type");
  if (fields.width > MAX_INTEGER_WIDTH)
    parser_fail(parser, parser_location(parser), "this integer type is past the limit of %d bits",
                MAX_INTEGER_WIDTH);
  if (fields.kind == TYPE_FLOAT)
    fields.name = token_name(parser, token);
  skip_token(parser);
  return type_intern(parser->context, fields);
}

const Type *parse_type(Parser *parser) {
  parser_descend(parser);
  const Type *type = parser->token.kind == TOKEN_BANG ? parse_dialect_type(parser)
                     : next_is(parser, "(")           ? parse_function_type(parser)
                                                      : parse_builtin_type(parser);
  parser_ascend(parser);
  return type;
}

TypeList parse_types(Parser *parser) {
  TypeList types = {0};
  do
    PUSH(parser_scratch(parser), &types, parse_type(parser));
  while (accept_token(parser, ","));
  return types;
}

TypeList parse_result_types(Parser *parser) {
  if (next_is(parser, "("))
    return parse_parenthesised_types(parser);
  TypeList types = {0};
  PUSH(parser_scratch(parser), &types, parse_type(parser));
  return types;
}
