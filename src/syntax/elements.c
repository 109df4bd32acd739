// Parses constants with many elements: dense, sparse, arrays, and resources.
//
// The type comes after the elements. So a list is read twice, first for its shape and then, once
// the type is known, straight into its place in memory.
#include "ir/layout.h"
#include "syntax/parser_state.h"

#include <inttypes.h>
#include <string.h>

// ---- The first reading

typedef struct {
  Token first;
  Location location;
  IntegerList shape; // empty for a lone element
  int64_t count;
} Listing;

static void skip_element(Parser *parser) {
  if (parser->token.kind == TOKEN_STRING) {
    skip_token(parser);
  } else if (accept_token(parser, "(")) {
    parse_literal(parser);
    expect_token(parser, ",");
    parse_literal(parser);
    expect_token(parser, ")");
  } else {
    parse_literal(parser);
  }
}

// The first list at each depth sets the size for all the others.
static void measure(Parser *parser, Listing *listing, int depth) {
  Location location = parser_location(parser);
  bool is_list = accept_token(parser, "[");
  bool is_first = is_list && depth == listing->shape.count && listing->count == 0;
  if (is_first)
    PUSH(parser_scratch(parser), &listing->shape, 0);
  if (is_list != (depth < listing->shape.count))
    parser_fail(parser, location, "these elements are not all nested equally deep");
  if (!is_list) {
    skip_element(parser);
    listing->count++;
    return;
  }
  parser_descend(parser);
  int size = 0;
  for (; list_continues(parser, size, "]"); size++)
    measure(parser, listing, depth + 1);
  parser_ascend(parser);
  if (is_first)
    listing->shape.items[depth] = size;
  if (size != listing->shape.items[depth])
    parser_fail(parser, location,
                "the length of this list is %d, but of the first like it %" PRId64, size,
                listing->shape.items[depth]);
}

static Listing parse_listing(Parser *parser) {
  Listing listing = {parser->token, parser_location(parser)};
  if (!next_is(parser, ">"))
    measure(parser, &listing, 0);
  return listing;
}

static const Type *parse_elements_type(Parser *parser, const Type *type) {
  if (!type)
    expect_token(parser, ":");
  Location location = parser_location(parser);
  type = type ? type : parse_type(parser);
  if (!type_is_shaped(type) || !type_has_static_shape(type))
    parser_fail(parser, location, "elements need a vector or tensor type of static shape, not '%s'",
                type->spelling);
  return type;
}

// ---- The second

static bool is_numeric(const Type *type) {
  return type->kind == TYPE_INDEX || type->kind == TYPE_INTEGER || type->kind == TYPE_FLOAT ||
         type->kind == TYPE_COMPLEX;
}

static void skip_brackets(Parser *parser) {
  while (next_is(parser, ",") || next_is(parser, "[") || next_is(parser, "]"))
    skip_token(parser);
}

static void read_element(Parser *parser, const Type *type, char *bytes) {
  skip_brackets(parser);
  if (type->kind != TYPE_COMPLEX) {
    store_literal(parser, parse_literal(parser), type, bytes);
    return;
  }
  expect_token(parser, "(");
  read_element(parser, type->element, bytes);
  read_element(parser, type->element, bytes + layout_size(type->element));
  expect_token(parser, ")");
}

static void read_listing(Parser *parser, const Listing *listing, Attribute *elements) {
  const Type *element = elements->type->element;
  const char *resume = parser->previous_end;
  restart_at(parser, listing->first.start);
  if (is_numeric(element)) {
    elements->length = (size_t)(listing->count * layout_size(element));
    char *data = arena_allocate(&parser->context->arena,
                                (size_t)round_up((int64_t)elements->length + 1, 16));
    for (int64_t i = 0; i < listing->count; i++)
      read_element(parser, element, data + i * layout_size(element));
    elements->data = data;
  } else {
    for (int64_t i = 0; i < listing->count; i++) {
      skip_brackets(parser);
      if (!next_starts(parser, NEXT_STRING))
        parser_fail(parser, parser_location(parser), "a number cannot have the type '%s'",
                    element->spelling);
      PUSH(parser_scratch(parser), &elements->items, parse_attribute(parser));
    }
  }
  restart_at(parser, resume);
}

// In a blob, numbers take whole bytes with no padding, and those of one bit are packed.
static char *unpack(Parser *parser, const char *packed, const Type *number, int64_t count) {
  int64_t size = layout_size(number), packed_size = (number->width + 7) / 8;
  char *data = arena_allocate(&parser->context->arena, (size_t)round_up(count * size + 1, 16));
  for (int64_t i = 0; i < count && packed_size > 0; i++) {
    if (number->width == 1)
      data[i] = (char)(packed[i / 8] >> i % 8);
    else
      memcpy(data + i * size, packed + i * packed_size, (size_t)packed_size);
    data[i * size + packed_size - 1] &= (char)(0xFF >> (8 * packed_size - number->width));
  }
  return data;
}

static void read_blob(Parser *parser, const Listing *listing, Attribute *elements) {
  const Type *element = elements->type->element;
  const Type *number = element->kind == TYPE_COMPLEX ? element->element : element;
  int64_t parts = number == element ? 1 : 2, count = type_element_count(elements->type);
  int64_t bits = parts * (number->width == 1 ? 1 : round_up(number->width, 8));
  int64_t all_bits = static_multiply(count, bits);
  size_t length;
  const char *blob = decode_hex(parser, listing->first, &length);

  if (all_bits == DYNAMIC || length != ((size_t)all_bits + 7) / 8) {
    elements->splat = number->width == 1 ? length == 1 && (!*blob || *blob == (char)0xFF)
                                         : length == (size_t)bits / 8;
    if (!elements->splat)
      parser_fail(parser, listing->location, "these %zu bytes are not the size of '%s'", length,
                  elements->type->spelling);
    count = 1;
  }
  elements->length = (size_t)(count * layout_size(element));
  elements->data =
      number->width == 8 * layout_size(number) ? blob : unpack(parser, blob, number, count * parts);
}

static bool is_blob(const Listing *listing, const Type *element) {
  return listing->first.kind == TOKEN_STRING && is_numeric(element);
}

static void check_shape(Parser *parser, const Listing *listing, const Type *type) {
  IntegerList shape = listing->shape;
  bool agrees = shape.count == 0
                    ? listing->count == 1 || type_element_count(type) == 0
                    : shape.count == type->rank &&
                          !memcmp(shape.items, type->shape, sizeof(int64_t) * shape.count);
  if (agrees)
    return;
  Text found = {.arena = parser->arena};
  for (int d = 0; d < shape.count; d++)
    text_format(&found, "%s%" PRId64, d ? "x" : "", shape.items[d]);
  parser_fail(parser, listing->location, "these elements have the shape %s, but their type is '%s'",
              shape.count ? text_string(&found) : "0", type->spelling);
}

static const Attribute *make_elements(Parser *parser, const Listing *listing, const Type *type) {
  Attribute elements = {.kind = ATTRIBUTE_ELEMENTS, .type = type};
  if (is_blob(listing, type->element)) {
    read_blob(parser, listing, &elements);
  } else {
    check_shape(parser, listing, type);
    read_listing(parser, listing, &elements);
    elements.splat = listing->count == 1;
  }
  // Equal elements make one attribute, however they were written.
  size_t size = (size_t)layout_size(type->element);
  if (type_element_count(type) == 0) {
    elements = (Attribute){.kind = ATTRIBUTE_ELEMENTS, .type = type, .data = ""};
  } else if (elements.data &&
             !memcmp(elements.data, elements.data + size, elements.length - size)) {
    elements.splat = true;
    elements.length = size;
  }
  return attribute_intern(parser->context, elements);
}

const Attribute *parse_dense(Parser *parser, const Type *type) {
  expect_token(parser, "<");
  Listing listing = parse_listing(parser);
  expect_token(parser, ">");
  return make_elements(parser, &listing, parse_elements_type(parser, type));
}

// ---- Sparse elements

// Gives the indices the shape count x rank, which may be written without the 1s in it.
static const Attribute *make_indices(Parser *parser, Listing listing, const Type *type) {
  int64_t shape[] = {listing.shape.count ? listing.shape.items[0] : listing.count, type->rank};
  if (listing.shape.count == 1 && type->rank == 1)
    listing.shape = (IntegerList){shape, 2};
  const Type *i64 = type_integer(parser->context, 64);
  const Attribute *indices =
      make_elements(parser, &listing, type_tensor(parser->context, i64, 2, shape));
  IntegerList all = attribute_integers(parser->context, indices);
  for (int i = 0; i < all.count; i++)
    if (all.items[i] < 0 || all.items[i] >= type->shape[i % type->rank])
      parser_fail(parser, listing.location, "the index %" PRId64 " lies outside '%s'", all.items[i],
                  type->spelling);
  return indices;
}

const Attribute *parse_sparse(Parser *parser, const Type *type) {
  expect_token(parser, "<");
  Listing indices = parse_listing(parser);
  if (!next_is(parser, ">"))
    expect_token(parser, ",");
  Listing values = parse_listing(parser);
  expect_token(parser, ">");
  type = parse_elements_type(parser, type);

  const Attribute *items[] = {make_indices(parser, indices, type), NULL};
  items[1] = make_elements(parser, &values,
                           type_tensor(parser->context, type->element, 1, items[0]->type->shape));
  return attribute_intern(parser->context,
                          (Attribute){.kind = ATTRIBUTE_SPARSE, .type = type, .items = {items, 2}});
}

// ---- Dense arrays

static const Attribute *parse_array_items(Parser *parser, const Type *type, const char *closer) {
  Attribute array = {.kind = ATTRIBUTE_DENSE_ARRAY, .type = type};
  bool extend = type->kind != TYPE_FLOAT && type_extends_with_sign(type);
  for (int i = 0; list_continues(parser, i, closer); i++) {
    Literal literal = parse_literal(parser);
    if (type->width == 1 && literal.token.kind != TOKEN_KEYWORD)
      parser_fail(parser, literal.location, "expected true or false");
    Bits bits = 0;
    store_literal(parser, literal, type, (char *)&bits);
    PUSH(parser_scratch(parser), &array.integers,
         extend ? (int64_t)bits_signed(bits, type->width) : (int64_t)bits);
  }
  return attribute_intern(parser->context, array);
}

const Attribute *parse_dense_list(Parser *parser, const Type *element) {
  expect_token(parser, "[");
  return parse_array_items(parser, element, "]");
}

const Attribute *parse_dense_array(Parser *parser, const Type *type) {
  expect_token(parser, "<");
  Location location = parser_location(parser);
  type = parse_type(parser);
  if (type->width == 0 || type->width > 64 || (type->width % 8 != 0 && type->width != 1))
    parser_fail(parser, location, "an array holds i1, or numbers of 1 to 8 whole bytes, not '%s'",
                type->spelling);
  if (!next_is(parser, ">"))
    expect_token(parser, ":");
  return parse_array_items(parser, type, ">");
}

// ---- Resources

static Resource *resource_named(Parser *parser, const char *name) {
  if (!map_get(&parser->resources, name))
    map_put(parser->arena, &parser->resources, name, NEW(&parser->context->arena, Resource));
  return map_get(&parser->resources, name);
}

const Attribute *parse_resource(Parser *parser, const Type *type) {
  expect_token(parser, "<");
  const char *name = parse_name(parser);
  expect_token(parser, ">");
  return attribute_intern(parser->context, (Attribute){.kind = ATTRIBUTE_RESOURCE,
                                                       .type = parse_elements_type(parser, type),
                                                       .name = name,
                                                       .resource = resource_named(parser, name)});
}

// A blob starts with its alignment, in four bytes.
static void define_resource(Parser *parser, Resource *resource) {
  Location location = parser_location(parser);
  size_t length;
  const char *blob = decode_hex(parser, take_token(parser, TOKEN_STRING, "a string"), &length);
  uint32_t alignment;
  memcpy(&alignment, blob, sizeof alignment);
  if (length < sizeof alignment || __builtin_popcount(alignment) > 1)
    parser_fail(parser, location,
                "a resource must start with four bytes of alignment, a power of two");
  *resource = (Resource){blob + sizeof alignment, length - sizeof alignment, alignment};
}

static void parse_resource_group(Parser *parser, bool is_builtin) {
  expect_token(parser, ":");
  expect_token(parser, "{");
  for (int i = 0; list_continues(parser, i, "}"); i++) {
    const char *name = parse_name(parser);
    expect_token(parser, ":");
    if (is_builtin)
      define_resource(parser, resource_named(parser, name));
    else if (!accept_token(parser, "true") && !accept_token(parser, "false"))
      take_token(parser, TOKEN_STRING, "a string, true or false");
  }
}

void parse_file_metadata(Parser *parser) {
  for (int section = 0; list_continues(parser, section, "#-}"); section++) {
    bool of_dialects = accept_token(parser, "dialect_resources");
    if (!of_dialects && !accept_token(parser, "external_resources"))
      fail_expected(parser, "'dialect_resources' or 'external_resources'");
    expect_token(parser, ":");
    expect_token(parser, "{");
    for (int group = 0; list_continues(parser, group, "}"); group++)
      parse_resource_group(parser, strcmp(parse_name(parser), "builtin") == 0 && of_dialects);
  }
}
