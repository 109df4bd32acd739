// Turns literals into the bytes of integers and floats of any width.
#include "ir/floats.h"
#include "syntax/parser_state.h"

#include <string.h>

// ---- Integers

static bool is_hexadecimal(Token token) {
  return token.length > 2 && token.start[1] == 'x';
}

// These two return false if the number needs more than `size` bytes.
static bool store_hexadecimal(Token token, uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < token.length - 2; i++) {
    int digit = hex_digit(token.start[token.length - 1 - i]);
    if (digit != 0 && i / 2 >= size)
      return false;
    if (digit != 0)
      bytes[i / 2] |= (uint8_t)(digit << 4 * (i % 2));
  }
  return true;
}

static bool store_decimal(Token token, uint8_t *bytes, size_t size) {
  size_t used = 0;
  for (size_t next = 0; next < token.length;) {
    uint64_t carry = 0, scale = 1;
    for (; next < token.length && scale < UINT64_MAX / 256 / 10; next++, scale *= 10)
      carry = 10 * carry + (uint64_t)(token.start[next] - '0');
    size_t i = 0;
    for (; i < used || carry; i++, carry >>= 8) {
      if (i == size)
        return false;
      carry += bytes[i] * scale;
      bytes[i] = (uint8_t)carry;
    }
    used = i;
  }
  return true;
}

static bool store_magnitude(Token token, int width, uint8_t *bytes) {
  size_t size = (size_t)(width + 7) / 8;
  return (is_hexadecimal(token) ? store_hexadecimal : store_decimal)(token, bytes, size) &&
         (width % 8 == 0 || bytes[size - 1] >> width % 8 == 0);
}

// Returns whether the number was other than zero.
static bool negate(uint8_t *bytes, int width) {
  int carry = 1;
  for (int i = 0; i < (width + 7) / 8; i++, carry >>= 8) {
    carry += (uint8_t)~bytes[i];
    bytes[i] = (uint8_t)carry;
  }
  if (width % 8)
    bytes[width / 8] &= (1 << width % 8) - 1;
  return !carry;
}

// A signless integer may be written as a signed or an unsigned one. Returns whether it fits.
static bool store_integer(Literal literal, int width, Signedness signedness, uint8_t *bytes) {
  if (!store_magnitude(literal.token, width, bytes))
    return false;
  bool negative = literal.negative && negate(bytes, width);
  bool top_bit = width > 0 && bytes[(width - 1) / 8] >> (width - 1) % 8;
  return negative ? top_bit && signedness != UNSIGNED : !top_bit || signedness != SIGNED;
}

int64_t parse_integer(Parser *parser) {
  Literal literal = {.location = parser_location(parser), .negative = accept_token(parser, "-")};
  literal.token = take_token(parser, TOKEN_INTEGER, "an integer");
  int64_t value = 0;
  if (!store_integer(literal, 64, SIGNED, (uint8_t *)&value))
    parser_fail(parser, literal.location, "this integer does not fit in 64 bits");
  return value;
}

// ---- Literals

Literal parse_literal(Parser *parser) {
  Literal literal = {.location = parser_location(parser)};
  literal.negative = accept_token(parser, "-");
  literal.token = parser->token;
  if (literal.token.kind != TOKEN_INTEGER && literal.token.kind != TOKEN_FLOAT &&
      (literal.negative || !(next_is(parser, "true") || next_is(parser, "false"))))
    fail_expected(parser, "a number");
  skip_token(parser);
  return literal;
}

static void store_float(Parser *parser, Literal literal, const Type *type, char *bytes) {
  if (literal.token.kind == TOKEN_FLOAT) {
    double value = float_from_decimal(literal.token.start);
    Bits bits = float_encode(float_format_find(type->name, strlen(type->name)),
                             literal.negative ? -value : value);
    memcpy(bytes, &bits, (size_t)(type->width + 7) / 8);
  } else if (!is_hexadecimal(literal.token)) {
    parser_fail(parser, literal.location,
                "a constant of type '%s' needs a decimal point, as in 1.0", type->spelling);
  } else if (literal.negative || !store_magnitude(literal.token, type->width, (uint8_t *)bytes)) {
    parser_fail(parser, literal.location,
                "a hexadecimal '%s' gives the float's %d bits, with no more and no minus sign",
                type->spelling, type->width);
  }
}

void store_literal(Parser *parser, Literal literal, const Type *type, char *bytes) {
  Token token = literal.token;
  bool is_integer = type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX;
  if (token.kind == TOKEN_KEYWORD && is_integer && type->width == 1) {
    *bytes = (char)token_is(token, "true");
  } else if (token.kind != TOKEN_KEYWORD && type->kind == TYPE_FLOAT) {
    store_float(parser, literal, type, bytes);
  } else if (token.kind != TOKEN_INTEGER || !is_integer) {
    parser_fail(parser, literal.location, "%s cannot have the type '%s'",
                token.kind == TOKEN_KEYWORD ? "true or false"
                : token.kind == TOKEN_FLOAT ? "a number with a decimal point"
                                            : "an integer",
                type->spelling);
  } else if (token.length > MAX_DECIMAL_DIGITS && !is_hexadecimal(token)) {
    parser_fail(parser, literal.location,
                "this integer is past the limit of %d decimal digits; write it in hexadecimal",
                MAX_DECIMAL_DIGITS);
  } else if (!store_integer(literal, type->width,
                            type->kind == TYPE_INDEX ? SIGNED : type->signedness,
                            (uint8_t *)bytes)) {
    parser_fail(parser, literal.location, "this integer does not fit in '%s'", type->spelling);
  }
}

// ---- Blobs

typedef uint8_t Digits __attribute__((vector_size(16)));
typedef uint16_t DigitPairs __attribute__((vector_size(16)));
typedef uint8_t Octets __attribute__((vector_size(8)));

// Decodes 16 digits. Returns a mask of the characters that are none.
static Digits decode_digits(const char *chars, char *bytes) {
  Digits text;
  memcpy(&text, chars, sizeof text);
  Digits is_number = (Digits)((Digits)(text - '0') < 10);
  Digits is_letter = (Digits)((Digits)((text | 32) - 'a') < 6);
  DigitPairs pairs = (DigitPairs)((text & 15) + (is_letter & 9));
  Octets octets = __builtin_convertvector(pairs << 4 | pairs >> 8, Octets);
  memcpy(bytes, &octets, sizeof octets);
  return ~(is_number | is_letter);
}

char *decode_hex(Parser *parser, Token token, size_t *length) {
  if (strncmp(token.start, "\"0x", 3) != 0 || token.length % 2)
    parser_fail(parser, location_at(parser, token.start),
                "expected a string of \"0x\" and two hexadecimal digits for each byte");
  const char *chars = token.start + 3;
  size_t count = token.length - 4, done = 0;
  *length = count / 2;
  char *bytes =
      arena_allocate(&parser->context->arena, (size_t)round_up((int64_t)count / 2 + 8, 16));

  Digits wrong = {0};
  for (; count - done >= sizeof(Digits); done += sizeof(Digits))
    wrong |= decode_digits(chars + done, bytes + done / 2);
  char rest[sizeof(Digits)];
  memcpy(memset(rest, '0', sizeof rest), chars + done, count - done);
  wrong |= decode_digits(rest, bytes + done / 2);

  if ((Bits)wrong)
    parser_fail(parser, location_at(parser, chars + strspn(chars, "0123456789abcdefABCDEF")),
                "expected a hexadecimal digit");
  return bytes;
}
