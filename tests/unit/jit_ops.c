// Compiled ops agree with core/arithmetic.h, on every kind of type and for every target.
//
// Each case loads its operands, applies one op and stores the result. MEMRUN_TEST_SEED picks other
// cases and data.
#include "core/arithmetic.h"
#include "tests/unit/jit_fixture.h"

#include <math.h>

enum { CASES_PER_FUNCTION = 16, ROUNDS = 24, UNTOUCHED = 0xa5, GAP = 17 };

typedef struct {
  int width;
  bool is_float;
} Lane;

// What a select chooses between, after a comparison of a and b.
typedef enum { NO_CHOICE, A_OR_B, B_OR_A, C_OR_ZERO, C_OR_ONE } Choice;

typedef struct {
  Opcode opcode;
  const char *keyword; // its predicate or function
  int immediate, operand_count;
  Lane from, to;
  int lanes, result_lanes; // 0 for a scalar
  bool has_constant;       // as its second operand, in every lane
  Bits constant;
  Choice choice;
  int *picks;
  int64_t inputs[3], output; // offsets
} Case;

static Arena arena;
static LIST(Case) cases;
static int64_t input_bytes, output_bytes;
static uint64_t random_state;

static const Lane I1 = {1}, I64 = {64};
static const Lane floats[] = {{32, true}, {64, true}};
static const Lane integers[] = {{1}, {8}, {16}, {32}, {64}, {3}, {13}, {24}, {47}, {65}, {128}};
enum { NATIVE_INTEGERS = 5 };

// ---- Random values

static uint64_t random_word(void) {
  return hash_word(0x9e3779b97f4a7c15, random_state++);
}

static int below(int bound) {
  return (int)(random_word() % (uint64_t)bound);
}

#define ONE_OF(array) ((array)[below(COUNT_OF(array))])

static Bits random_bits(Lane lane) {
  Bits any = (Bits)random_word() << 64 | random_word();
  if (lane.is_float) {
    static const double edges[] = {
        0.0,        -0.0,  1,      -1,     0.5,           -0.5,
        1.5,        2.5,   -2.5,   NAN,    NAN,           INFINITY,
        -INFINITY,  1e-40, 0x1p23, 0x1p31, 0x1.fffffep-2, 0x1.fffffffffffffp-2,
        0x1p52 + 1, 0x1p63};
    double plain = ldexp((double)(int32_t)any, below(24) - 32);
    Bits choices[] = {bits_of_float(ONE_OF(edges), lane.width), bits_of_float(plain, lane.width),
                      any};
    return bits_truncate(ONE_OF(choices), lane.width);
  }
  Bits top = (Bits)1 << (lane.width - 1);
  Bits choices[] = {below(4),          -(Bits)below(4),  top, top - 1, any,
                    any >> below(128), any << below(128)};
  return bits_truncate(ONE_OF(choices), lane.width);
}

static int random_lanes(void) {
  static const int counts[] = {1,  2,  3,  4,  5,  6,  7,   8,   8,  12,
                               16, 16, 19, 32, 33, 65, 128, 129, 259};
  return ONE_OF(counts);
}

// ---- Cases

static int lane_bytes(Lane lane) {
  return (int)power_of_two_above((lane.width + 7) / 8);
}

static int at_least_one(int lanes) {
  return lanes ? lanes : 1;
}

static int input_count(const Case *c) {
  return c->operand_count + (c->choice >= C_OR_ZERO);
}

static Lane operand_lane(const Case *c, int index) {
  if (index == 2 && c->choice)
    return c->to;
  if (index == 1 && (c->opcode == CORE_EXTRACT || c->opcode == CORE_INSERT))
    return I64;
  return index == 0 && c->opcode == CORE_SELECT ? I1 : c->from;
}

static int operand_lanes(const Case *c, int index) {
  bool takes_scalars = c->opcode == CORE_EXTRACT || c->opcode == CORE_INSERT;
  bool is_scalar_condition = c->opcode == CORE_SELECT && c->immediate && index == 0;
  return (takes_scalars && index > 0) || is_scalar_condition || c->opcode == CORE_BROADCAST
             ? 0
             : c->lanes;
}

static void add_case(Case c) {
  for (int i = 0; i < input_count(&c); i++) {
    c.inputs[i] = input_bytes;
    input_bytes += at_least_one(operand_lanes(&c, i)) * lane_bytes(operand_lane(&c, i)) + 1;
  }
  c.output = output_bytes;
  output_bytes += at_least_one(c.result_lanes) * lane_bytes(c.to) + GAP;
  PUSH(&arena, &cases, c);
}

static void add_elementwise(Case c) {
  c.to = c.to.width ? c.to : c.from;
  bool is_native = c.from.width <= 64 && c.from.width == power_of_two_above(c.from.width);
  for (int i = 0; i < 2; i++) {
    c.lanes = c.result_lanes = i ? random_lanes() : 0;
    c.has_constant = c.operand_count == 2 && below(3) == 0;
    c.constant = c.from.is_float && below(2) ? 0 : random_bits(c.from);
    if (c.opcode >= CORE_DIVSI && c.opcode <= CORE_REMUI && c.constant == 0)
      c.has_constant = false;
    if (is_native || below(3) == 0)
      add_case(c);
  }
}

static void add_comparisons(Opcode opcode, Lane lane, const char *const *keywords, int count) {
  for (int i = 0; i < count; i++) {
    add_elementwise((Case){opcode, keywords[i], i, 2, lane, I1});
    Choice choice = (Choice)(A_OR_B + below(C_OR_ONE));
    Lane other = below(3) ? integers[below(NATIVE_INTEGERS)] : ONE_OF(floats);
    add_elementwise((Case){opcode, keywords[i], i, 2, lane, choice >= C_OR_ZERO ? other : lane,
                           .choice = choice});
  }
  add_elementwise((Case){CORE_SELECT, .immediate = false, 3, lane});
  add_elementwise((Case){CORE_SELECT, .immediate = true, 3, lane});
}

static void add_integer_cases(void) {
  static const char *const predicates[] = {"eq",  "ne",  "slt", "sle", "sgt",
                                           "sge", "ult", "ule", "ugt", "uge"};
  for (int t = 0; t < COUNT_OF(integers); t++) {
    Lane lane = integers[t];
    for (Opcode opcode = CORE_ADDI; opcode <= CORE_CTPOP; opcode++)
      add_elementwise((Case){opcode, .operand_count = opcode >= CORE_CTLZ ? 1 : 2, lane});
    add_comparisons(CORE_CMPI, lane, predicates, COUNT_OF(predicates));
  }
}

static void add_float_cases(void) {
  static const char *const predicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                           "one",   "ord", "ueq", "ugt", "uge", "ult",
                                           "ule",   "une", "uno", "true"};
  static const Case functions[] = {
#define MATH(NAME, name, operands, source) {CORE_MATH, #name, MATH_##NAME, operands},
#include "runtime/math.def"
  };
  for (int t = 0; t < COUNT_OF(floats); t++) {
    for (Opcode opcode = CORE_ADDF; opcode <= CORE_FMA; opcode++) {
      int operand_count = opcode == CORE_FMA ? 3 : opcode >= CORE_NEGF ? 1 : 2;
      for (int i = 0; i < 3; i++)
        add_elementwise((Case){opcode, .operand_count = operand_count, floats[t]});
    }
    for (int i = 0; i < COUNT_OF(functions); i++) {
      Case c = functions[i];
      c.from = floats[t];
      add_elementwise(c);
    }
    add_comparisons(CORE_CMPF, floats[t], predicates, COUNT_OF(predicates));
  }
}

static void add_conversion(Opcode opcode, Lane from, Lane to) {
  add_elementwise((Case){opcode, .operand_count = 1, from, to});
}

static void add_conversion_cases(void) {
  for (int t = 0; t < COUNT_OF(integers); t++) {
    Lane lane = integers[t];
    for (int u = 0; u < COUNT_OF(integers); u++) {
      bool are_native = t < NATIVE_INTEGERS && u < NATIVE_INTEGERS;
      if (integers[u].width <= lane.width || !(are_native || below(3) == 0))
        continue;
      add_conversion(CORE_EXTSI, lane, integers[u]);
      add_conversion(CORE_EXTUI, lane, integers[u]);
      add_conversion(CORE_TRUNCI, integers[u], lane);
    }
    for (int f = 0; f < COUNT_OF(floats); f++) {
      add_conversion(CORE_SITOFP, lane, floats[f]);
      add_conversion(CORE_UITOFP, lane, floats[f]);
      add_conversion(CORE_FPTOSI, floats[f], lane);
      add_conversion(CORE_FPTOUI, floats[f], lane);
    }
  }
  for (int i = 0; i < 4; i++) {
    add_conversion(CORE_EXTF, floats[0], floats[1]);
    add_conversion(CORE_TRUNCF, floats[1], floats[0]);
    add_conversion(CORE_TO_F16, floats[0], (Lane){16});
    add_conversion(CORE_FROM_F16, (Lane){16}, floats[0]);
  }
}

static void add_shuffle(Lane lane, int lanes) {
  Case c = {CORE_SHUFFLE, .operand_count = 2, lane, lane, lanes, random_lanes()};
  c.picks = NEW_ARRAY(&arena, int, c.result_lanes);
  int first = below(2 * lanes), step = below(4);
  for (int i = 0; i < c.result_lanes; i++)
    c.picks[i] = step ? (first + i * step) % (2 * lanes) : below(2 * lanes);
  add_case(c);
}

static void add_bitcast(void) {
  static const Lane whole[] = {{8}, {16}, {32}, {64}, {128}, {32, true}, {64, true}};
  Case c = {CORE_BITCAST, .operand_count = 1, ONE_OF(whole), ONE_OF(whole)};
  int bits = (int)max_i64(c.from.width, c.to.width) * (below(2) ? 1 : random_lanes());
  c.lanes = bits == c.from.width && below(2) ? 0 : bits / c.from.width;
  c.result_lanes = bits == c.to.width && below(2) ? 0 : bits / c.to.width;
  add_case(c);
}

static void add_lane_cases(void) {
  for (int i = 0; i < 40; i++) {
    Lane lane = below(4) ? integers[below(NATIVE_INTEGERS + 1)] : ONE_OF(floats);
    int lanes = random_lanes();
    add_shuffle(lane, lanes);
    add_bitcast();
    add_case((Case){CORE_ANY, .operand_count = 1, I1, I1, lanes});
    add_case((Case){CORE_BROADCAST, .operand_count = 1, lane, lane, 0, lanes});
    add_case(
        (Case){CORE_EXTRACT, .operand_count = 2, lane, lane, lanes, 0, below(2), below(lanes + 1)});
    add_case((Case){CORE_INSERT, .operand_count = 3, lane, lane, lanes, lanes, below(2),
                    below(lanes + 1)});
  }
}

// ---- Text

static const char *type_text(Lane lane, int lanes) {
  const char *scalar = arena_format(&arena, "%c%d", lane.is_float ? 'f' : 'i', lane.width);
  return lanes ? arena_format(&arena, "vector<%dx%s>", lanes, scalar) : scalar;
}

static const char *operand_type(const Case *c, int index) {
  return type_text(operand_lane(c, index), operand_lanes(c, index));
}

// The op, with operands named a, b and c and then the case's number.
static const char *op_text(const Case *c, int n) {
  Text text = {.arena = &arena};
  const char *from = operand_type(c, 0), *to = type_text(c->to, c->result_lanes);
  text_format(&text, "core.%s ", strrchr(core_rows[c->opcode].name, '.') + 1);
  if (c->opcode == CORE_EXTRACT || c->opcode == CORE_INSERT) {
    if (c->opcode == CORE_INSERT)
      text_format(&text, "%%c%d, ", n);
    text_format(&text, "%%a%d[%%b%d] : %s", n, n, from);
    return text_string(&text);
  }
  if (c->keyword)
    text_format(&text, c->opcode == CORE_MATH ? "%s(" : "%s, ", c->keyword);
  for (int i = 0; i < c->operand_count; i++)
    text_format(&text, "%s%%%c%d", i ? ", " : "", 'a' + i, n);
  for (int i = 0; c->picks && i < c->result_lanes; i++)
    text_format(&text, "%s%d%s", i ? ", " : " [", c->picks[i], i + 1 == c->result_lanes ? "]" : "");
  text_format(&text, "%s : %s", c->opcode == CORE_MATH ? ")" : "",
              c->opcode == CORE_BROADCAST ? to : from);
  if (c->opcode == CORE_SELECT)
    text_format(&text, ", %s", to);
  if (c->picks || (c->opcode >= CORE_TRUNCI && c->opcode <= CORE_BITCAST))
    text_format(&text, " to %s", to);
  return text_string(&text);
}

static const char *constant_text(Bits bits, int lanes) {
  const char *digits =
      arena_format(&arena, "0x%lx%016lx", (unsigned long)(bits >> 64), (unsigned long)bits);
  return lanes ? arena_format(&arena, "dense<%s>", digits) : digits;
}

static void write_choice(Text *text, const Case *c, int n) {
  const char *type = type_text(c->to, c->lanes);
  const char *arms = c->choice == A_OR_B ? "ab" : c->choice == B_OR_A ? "ba" : "cd";
  text_format(text, "  %%d%d = core.constant %s : %s\n", n,
              constant_text(c->choice == C_OR_ONE, c->lanes), type);
  text_format(text, "  %%s%d = core.select %%r%d, %%%c%d, %%%c%d : %s, %s\n", n, n, arms[0], n,
              arms[1], n, type_text(I1, c->lanes), type);
}

static void write_case(Text *text, const Case *c, int n) {
  for (int i = 0; i < input_count(c); i++) {
    char name = (char)('a' + i);
    if (i == 1 && c->has_constant) {
      text_format(text, "  %%b%d = core.constant %s : %s\n", n,
                  constant_text(c->constant, operand_lanes(c, i)), operand_type(c, i));
      continue;
    }
    text_format(text, "  %%at%c%d = core.constant %ld : i64\n", name, n, (long)c->inputs[i]);
    text_format(text, "  %%%c%d = core.load %%in[%%at%c%d * %%one] : %s\n", name, n, name, n,
                operand_type(c, i));
  }
  text_format(text, "  %%r%d = %s\n  %%to%d = core.constant %ld : i64\n", n, op_text(c, n), n,
              (long)c->output);
  if (c->choice)
    write_choice(text, c, n);
  text_format(text, "  core.store %%%c%d, %%out[%%to%d * %%one] : %s\n", c->choice ? 's' : 'r', n,
              n, type_text(c->to, c->result_lanes));
}

static const char *unit_text(void) {
  Text text = {.arena = &arena};
  for (int first = 0; first < cases.count; first += CASES_PER_FUNCTION) {
    text_format(&text, "core.func @f%d(%%in: !core.ptr, %%out: !core.ptr) {\n", first);
    text_append(&text, "  %one = core.constant 1 : i64\n");
    for (int n = first; n < min_i64(first + CASES_PER_FUNCTION, cases.count); n++)
      write_case(&text, &cases.items[n], n);
    text_append(&text, "  core.return\n}\n");
  }
  return text_string(&text);
}

// ---- Data

static Bits read_lane(const char *bytes, Lane lane, int index) {
  Bits bits = 0;
  memcpy(&bits, bytes + index * lane_bytes(lane), lane_bytes(lane));
  return bits;
}

static Bits input(const Case *c, const char *in, int operand, int lane) {
  if (operand >= input_count(c))
    return 0;
  return read_lane(in + c->inputs[operand], operand_lane(c, operand),
                   operand_lanes(c, operand) ? lane : 0);
}

static void fill_lane(const Case *c, char *in, int lane) {
  Bits values[3];
  for (int i = 0; i < COUNT_OF(values); i++)
    values[i] = random_bits(operand_lane(c, i));
  if (c->opcode == CORE_ANY)
    values[0] = below(2 * c->lanes) == 0;
  if (below(4) == 0)
    values[1] = bits_truncate(values[0], operand_lane(c, 1).width);
  if (c->has_constant)
    values[1] = c->constant;
  // A division must not trap.
  if (c->opcode >= CORE_DIVSI && c->opcode <= CORE_REMUI) {
    values[1] += values[1] == 0;
    if (bits_signed(values[1], c->from.width) == -1 && values[0] == (Bits)1 << (c->from.width - 1))
      values[0] = 0;
  }
  for (int i = 0; i < input_count(c); i++) {
    int bytes = lane_bytes(operand_lane(c, i));
    if (lane < at_least_one(operand_lanes(c, i)))
      memcpy(in + c->inputs[i] + lane * bytes, &values[i], bytes);
  }
}

static Bits expected_lane(const Case *c, const char *in, int lane) {
  Bits position = input(c, in, 1, 0), last = (Bits)at_least_one(c->lanes) - 1, any = 0;
  int chosen = (int)(position < last ? position : last);
  switch (c->opcode) {
  case CORE_BITCAST:
    return read_lane(in + c->inputs[0], c->to, lane);
  case CORE_BROADCAST:
    return input(c, in, 0, 0);
  case CORE_EXTRACT:
    return input(c, in, 0, chosen);
  case CORE_INSERT:
    return input(c, in, lane == chosen ? 2 : 0, lane);
  case CORE_SHUFFLE:
    return input(c, in, c->picks[lane] / c->lanes, c->picks[lane] % c->lanes);
  case CORE_ANY:
    for (int i = 0; i < c->lanes; i++)
      any |= input(c, in, 0, i);
    return any;
  default:
    break;
  }
  Bits a = input(c, in, 0, lane), b = input(c, in, 1, lane), third = input(c, in, 2, lane);
  Bits result = arithmetic_apply((Arithmetic){c->opcode, c->immediate, c->from.width, c->to.width},
                                 a, b, third);
  if (c->choice >= C_OR_ZERO)
    return result ? third : c->choice == C_OR_ONE;
  if (c->choice)
    return result == (c->choice == A_OR_B) ? a : b;
  return result;
}

static bool is_unspecified(const Case *c, Bits operand) {
  if (c->opcode != CORE_FPTOSI && c->opcode != CORE_FPTOUI)
    return false;
  double whole = trunc(float_of_bits(operand, c->from.width));
  double limit = ldexp(1, c->to.width - (c->opcode == CORE_FPTOSI));
  return !(whole < limit && whole >= (c->opcode == CORE_FPTOSI ? -limit : 0));
}

static bool is_nan(Lane lane, Bits bits) {
  return lane.is_float && isnan(float_of_bits(bits, lane.width));
}

static void check_case(const Case *c, const char *in, const char *out, const char *cpu) {
  int lanes = at_least_one(c->result_lanes);
  for (int lane = 0; lane < lanes; lane++) {
    Bits found = read_lane(out + c->output, c->to, lane), expected = expected_lane(c, in, lane);
    if (found != expected && !(is_nan(c->to, found) && is_nan(c->to, expected)) &&
        !is_unspecified(c, input(c, in, 0, lane)))
      cr_assert_fail("on %s, lane %d of %s with %#lx and %#lx%s is %#lx, not %#lx", cpu, lane,
                     op_text(c, 0), (long)input(c, in, 0, lane), (long)input(c, in, 1, lane),
                     c->has_constant ? " (a constant)" : "", (long)found, (long)expected);
  }
  for (int i = 0; i < GAP; i++)
    if ((unsigned char)out[c->output + lanes * lane_bytes(c->to) + i] != UNTOUCHED)
      cr_assert_fail("on %s, storing %s wrote past its end", cpu, op_text(c, 0));
}

static void check_code(JitCode *code, const char *cpu) {
  char *in = arena_allocate(&arena, input_bytes), *out = arena_allocate(&arena, output_bytes);
  for (int round = 0; round < ROUNDS; round++) {
    memset(out, UNTOUCHED, output_bytes);
    for (int n = 0; n < cases.count; n++)
      for (int lane = 0; lane < at_least_one(cases.items[n].lanes); lane++)
        fill_lane(&cases.items[n], in, lane);
    for (int f = 0; jit_function(code, f); f++)
      call_with(code, f, in, out);
    for (int n = 0; n < cases.count; n++)
      check_case(&cases.items[n], in, out, cpu);
  }
  jit_unload(code);
}

// The host's target, and one of the lesser ones; or all targets and levels, if a seed is given.
static void check_cases(void (*add_cases)(void), const char *lesser) {
  const char *seed = getenv("MEMRUN_TEST_SEED");
  random_state = seed ? hash_bytes(0, seed, strlen(seed)) : 0;
  add_cases();
  const char *text = unit_text();
  static const struct {
    const char *cpu;
    int level;
  } builds[] = {{"host", 2},      {"portable", 2}, {"x86-64", 2},
                {"x86-64-v2", 1}, {"host", 0},     {"host", 3}};
  for (int i = 0; i < COUNT_OF(builds); i++) {
    const char *cpu = builds[i].cpu;
    JitOptions options = {.level = builds[i].level};
    bool is_wanted = i == 0 || seed || strcmp(cpu, lesser) == 0;
    if (is_wanted && target_find(cpu, &options.target) && target_runs_here(&options.target))
      check_code(finish(start(text, options)), cpu);
  }
}

Test(jit_ops, integer_ops_match_the_reference) {
  check_cases(add_integer_cases, "x86-64");
}

Test(jit_ops, float_ops_match_the_reference) {
  check_cases(add_float_cases, "x86-64");
}

Test(jit_ops, conversions_match_the_reference) {
  check_cases(add_conversion_cases, "x86-64");
}

Test(jit_ops, lanes_move_where_they_should) {
  check_cases(add_lane_cases, "portable");
}
