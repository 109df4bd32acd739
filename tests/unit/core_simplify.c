// Random expressions over arguments with random ranges. Whatever the builder makes of one must
// compute what the expression does, and lie in the range that the builder gave it.
#include "core/arithmetic.h"
#include "tests/unit/core_fixture.h"

#include <stdlib.h>

enum { ROUNDS = 4000, ARGUMENTS = 4, OPS = 40 };

typedef struct {
  Value *built;
  Bits expected;
} Term;

static unsigned short seed[3] = {1, 2, 3};

static int pick(int count) {
  return (int)(nrand48(seed) % count);
}

// Edges are where ranges and identities go wrong.
static int64_t pick_number(const Type *type) {
  Range all = range_of(type);
  const int64_t near[] = {0, 0, 8, 256, all.min, all.max};
  return (int64_t)bits_signed((Bits)near[pick(COUNT_OF(near))] + (Bits)(pick(7) - 3), type->width);
}

static Bits evaluate(const Value *value, const Term *arguments) {
  if (!value->op)
    return arguments[value->index].expected;
  if (defined_by(value, CORE_CONSTANT))
    return constant_lane(value->op, 0);
  Bits in[3] = {0};
  for (int i = 0; i < value->op->operands.count; i++)
    in[i] = evaluate(core_operand(value->op, i), arguments);
  return arithmetic_apply(arithmetic_of(value->op), in[0], in[1], in[2]);
}

static Term apply(Opcode opcode, const Type *type, const Attribute *attribute, int count,
                  const Term *in) {
  Value *operands[3];
  for (int i = 0; i < count; i++)
    operands[i] = in[i].built;
  ValueList list = {operands, count};
  return (Term){build_pure(b, opcode, type, list, attribute),
                arithmetic_apply(arithmetic_for(opcode, attribute, list, type), in[0].expected,
                                 in[count > 1].expected, in[count - 1].expected)};
}

static Term through_another_width(Term term) {
  const Type *own = term.built->type, *other = type_integer(&context, 1 + pick(64));
  if (other == own)
    return term;
  Opcode extend = pick(2) ? CORE_EXTSI : CORE_EXTUI;
  bool narrows = other->width < own->width;
  term = apply(narrows ? CORE_TRUNCI : extend, other, NULL, 1, &term);
  return apply(narrows ? extend : CORE_TRUNCI, own, NULL, 1, &term);
}

static Term pick_term(const Term *terms, int count) {
  const Type *type = terms[0].built->type;
  int64_t number = pick_number(type);
  Term in[3] = {terms[pick(count)], terms[pick(count)], terms[pick(count)]};
  if (pick(2))
    in[1] = (Term){build_integer(b, type, number), bits_truncate((Bits)number, type->width)};
  Opcode opcode = (Opcode)(CORE_ADDI + pick(CORE_CTPOP - CORE_ADDI + 1));
  bool divides = opcode >= CORE_DIVSI && opcode <= CORE_REMUI;
  if (pick(4) == 0 || (divides && in[1].expected == 0))
    return through_another_width(in[0]);
  if (pick(4) > 0)
    return apply(opcode, type, NULL, opcode >= CORE_CTLZ ? 1 : 2, in);
  in[0] = apply(CORE_CMPI, b->i1, attribute_i64(&context, pick(UGE + 1)), 2, in);
  return apply(CORE_SELECT, type, NULL, 3, in);
}

Test(simplify, keeps_every_value_and_bounds_it, .init = open_fixture, .fini = close_fixture) {
  for (int round = 0; round < ROUNDS; round++) {
    const Type *type = type_integer(&context, round % 2 ? 64 : 1 + pick(64));
    open_function(b, &context, "f", TYPES(type, type, type, type), (Location){0});
    Term terms[ARGUMENTS + OPS];
    for (int i = 0; i < ARGUMENTS; i++) {
      int64_t number = pick_number(type), one = pick_number(type), other = pick_number(type);
      terms[i] = (Term){b->block->arguments.items[i], bits_truncate((Bits)number, type->width)};
      terms[i].built->range = (Range){min_i64(number, one), max_i64(number, other)};
    }
    for (int i = ARGUMENTS; i < COUNT_OF(terms); i++) {
      Term term = terms[i] = pick_term(terms, i);
      SignedBits number = bits_signed(term.expected, type->width);
      cr_assert(evaluate(term.built, terms) == term.expected, "round %d, op %d", round, i);
      cr_assert(term.built->range.min <= number && number <= term.built->range.max,
                "round %d, op %d", round, i);
    }
  }
}

Test(simplify, rounds_quotients_down_and_up, .init = open_fixture, .fini = close_fixture) {
  static const int64_t DIVIDENDS[] = {INT64_MIN, -9, -8, -1, 0, 1, 8, 9, INT64_MAX};
  static const int64_t DIVISORS[] = {1, 3, 8, INT64_MAX};
  for (int i = 0; i < COUNT_OF(DIVIDENDS) * COUNT_OF(DIVISORS); i++) {
    int64_t dividend = DIVIDENDS[i / COUNT_OF(DIVISORS)],
            divisor = DIVISORS[i % COUNT_OF(DIVISORS)];
    const Term arguments[] = {{x, (uint64_t)dividend}};
    Value *by = build_index(b, divisor);
    int64_t quotient = dividend / divisor, remainder = dividend % divisor;
    cr_assert_eq((int64_t)evaluate(build_floor_div(b, x, by), arguments),
                 quotient - (remainder < 0));
    cr_assert_eq((int64_t)evaluate(build_ceil_div(b, x, by), arguments),
                 quotient + (remainder > 0));
    cr_assert_eq((int64_t)evaluate(build_floor_mod(b, x, by), arguments),
                 remainder + (remainder < 0 ? divisor : 0));
  }
}
