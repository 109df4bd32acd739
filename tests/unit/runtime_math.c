// The math entry points, against libm.
#include "tests/unit/runtime_fixture.h"

#include <math.h>

typedef struct {
  const char *name;
  int operands;
  void (*f32)(void), (*f64)(void);
} Reference;

static const Reference references[] = {
#define MATH(NAME, name, operands, source)                                                         \
  {#name, operands, (void (*)(void))name##f, (void (*)(void))(name)},
#include "runtime/math.def"
};

static double apply(void (*function)(void), int operands, bool wide, double x, double y) {
  if (wide)
    return operands == 1 ? ((double (*)(double))function)(x)
                         : ((double (*)(double, double))function)(x, y);
  return operands == 1 ? ((float (*)(float))function)(x)
                       : ((float (*)(float, float))function)(x, y);
}

static double ours(MathFunction f, bool wide, double x, double y) {
  const EntryPoints *runtime = runtime_entry_points();
  return apply((wide ? runtime->math_f64 : runtime->math_f32)[f], references[f].operands, wide, x,
               y);
}

static void expect_close(MathFunction f, bool wide, double x, double y, int ulps) {
  const Reference *reference = &references[f];
  double found = ours(f, wide, x, y);
  double wanted = apply(wide ? reference->f64 : reference->f32, reference->operands, wide, x, y);
  double size = fabs(wanted),
         ulp = (wide ? nextafter(size, INFINITY) : nextafterf(size, INFINITY)) - size;
  bool close = isnan(wanted) ? isnan(found) : found == wanted || fabs(found - wanted) <= ulps * ulp;
  if (!close || !signbit(found) != !signbit(wanted))
    cr_assert_fail("%s(%a, %a) is %a, not %a", reference->name, x, y, found, wanted);
}

Test(runtime_math, every_function_is_within_4_ulp_of_libm) {
  for (int f = 0; f < MATH_COUNT; f++)
    for (int i = 0; i < 4000; i++) {
      double x = ldexp(random_below(1 << 30) - (1 << 29), -20 - random_below(16));
      expect_close(f, i % 2, x, (random_below(4000) - 2000) / 100.0, 4);
    }
}

Test(runtime_math, special_values_are_libms) {
  const double special[] = {0.0, -0.0, INFINITY, -INFINITY, NAN};
  for (int f = 0; f < MATH_COUNT; f++)
    for (int i = 0; i < 2 * 5 * 5; i++)
      expect_close(f, i % 2, special[i / 10], special[i / 2 % 5], 0);
}

Test(runtime_math, whole_answers_are_exact) {
  for (int wide = 0; wide < 2; wide++) {
    for (int n = -100; n <= 100; n++)
      cr_assert(ours(MATH_EXP2, wide, n, 0) == ldexp(1, n) &&
                ours(MATH_LOG2, wide, ldexp(1, n), 0) == n &&
                ours(MATH_CBRT, wide, n * n * n, 0) == n && ours(MATH_LOG, wide, 1, 0) == 0);
    for (int n = 0, power = 1; n < 9; n++, power *= 10)
      cr_assert(ours(MATH_LOG10, wide, power, 0) == n && ours(MATH_EXP10, wide, n, 0) == power);
    for (int base = -100; base <= 100; base++) {
      double power = 1;
      for (int n = 0; n < 50 && fabs(power) < (wide ? 0x1p53 : 0x1p24); n++, power *= base)
        cr_assert_eq(ours(MATH_POW, wide, base, n), power, "%d to the %d", base, n);
      cr_assert_eq(ours(MATH_POW, wide, base * base, 0.5), abs(base));
    }
  }
}
