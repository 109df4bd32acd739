// The scalar entry points of math.def.
//
// A LIBMVEC row calls the vector function with its operand in every lane, which is no slower than
// libm and gives the very bits that a lane of vector code gets. glibc's `-lm` brings in libmvec.
#include "runtime/math_functions.h"

#include "runtime/cpu.h"
#include "runtime/entry_points.h"

#include <math.h>

#define SET_FUNCTIONS(NAME, f32, f64)                                                              \
  entry_points->math_f32[MATH_##NAME] = (void (*)(void))(f32);                                     \
  entry_points->math_f64[MATH_##NAME] = (void (*)(void))(f64);

#ifdef LIBMVEC_F32
typedef float Floats __attribute__((vector_size(32)));
typedef double Doubles __attribute__((vector_size(32)));

#define SPLAT_Floats(x) ((Floats){x, x, x, x, x, x, x, x})
#define SPLAT_Doubles(x) ((Doubles){x, x, x, x})

#define ONE_LANE_1(Scalar, Vector, abi, name)                                                      \
  WIDE_VECTORS Vector vector_##name(Vector) __asm__(abi "v_" #name);                               \
  WIDE_VECTORS static Scalar one_lane_##name(Scalar x) {                                           \
    return vector_##name(SPLAT_##Vector(x))[0];                                                    \
  }
#define ONE_LANE_2(Scalar, Vector, abi, name)                                                      \
  WIDE_VECTORS Vector vector_##name(Vector, Vector) __asm__(abi "vv_" #name);                      \
  WIDE_VECTORS static Scalar one_lane_##name(Scalar x, Scalar y) {                                 \
    return vector_##name(SPLAT_##Vector(x), SPLAT_##Vector(y))[0];                                 \
  }

#define IF_EXACT(...)
#define IF_LIBM(...)
#define IF_LIBMVEC(...) __VA_ARGS__

#define MATH(NAME, name, operands, source)                                                         \
  IF_##source(ONE_LANE_##operands(float, Floats, LIBMVEC_F32, name##f)                             \
                  ONE_LANE_##operands(double, Doubles, LIBMVEC_F64, name))
#include "runtime/math.def"

bool math_uses_libmvec(void) {
  return has_wide_vectors();
}

static void choose_libmvec(EntryPoints *entry_points) {
#define MATH(NAME, name, operands, source)                                                         \
  IF_##source(SET_FUNCTIONS(NAME, one_lane_##name##f, one_lane_##name))
#include "runtime/math.def"
}
#else
bool math_uses_libmvec(void) {
  return false;
}

static void choose_libmvec(EntryPoints *entry_points) {
  (void)entry_points;
}
#endif

// glibc's cbrt(27) is not 3. With more digits to round away, every whole root comes out whole.
static double exact_cbrt(double x) {
  return cbrtl(x);
}

static float exact_cbrtf(float x) {
  return cbrt((double)x);
}

// Nor is its exp10 of a whole number always a power of ten.
static double exact_exp10(double x) {
  return pow(10, x);
}

void choose_math_functions(EntryPoints *entry_points) {
#define MATH(NAME, name, ...) SET_FUNCTIONS(NAME, name##f, name)
#include "runtime/math.def"
  SET_FUNCTIONS(CBRT, exact_cbrtf, exact_cbrt)
  SET_FUNCTIONS(EXP10, exp10f, exact_exp10)
  if (math_uses_libmvec())
    choose_libmvec(entry_points);
}
