// Each pass fires on the nest that it is for, and holds back where it must. That none changes a
// result is for the generated programs to show.
#include "core/unit.h"
#include "ir/symbols.h"
#include "lower/lower.h"
#include "opt/optimise.h"
#include "tests/unit/syntax_fixture.h"

static Text remarked;

// A function of three square matrices and two vectors, for a machine with 32-byte vectors.
static const char *optimised(const char *body) {
  const Op *module = read_valid(
      arena_format(&kept,
                   "!m = memref<512x512xf32>\n!v = memref<512xf32>\n"
                   "func.func @f(%%a: !m, %%b: !m, %%c: !m, %%x: !v, %%y: !v, %%n: index) {\n"
                   "%%zero = arith.constant 0.0 : f32\n%s\nreturn\n}\n",
                   body));
  Op *program = lower_program(&context, module, LIST_OF(OpList, Op *, op_body(module, 0)->first),
                              &(LowerOptions){0});
  RemarkList remarks = {0};
  OptimiseOptions options = {3, {32, 16, true, true, {32 << 10, 512 << 10, 32 << 20}}, 2, &remarks};
  Op *unit =
      unit_extract(&context, program, LIST_OF(OpList, Op *, symbol_find(&context, program, "f")));
  Text text = {.arena = &kept};
  print_module(&context, optimise_unit(&context, unit, &options), (PrintOptions){0}, &text);
  remarked = (Text){.arena = &kept};
  for (int i = 0; i < remarks.count; i++)
    text_format(&remarked, "%s\n", remarks.items[i].message);
  read_valid(text_string(&text));
  return text_string(&text);
}

static bool was_remarked(const char *words) {
  return strstr(text_string(&remarked), words) != NULL;
}

#define EACH(index) "affine.for %" #index " = 0 to 512 {\n"
#define BELOW(index, bound) "affine.for %" #index " = 0 to affine_map<(d) -> (d)>(%" #bound ") {\n"
#define LOAD(name, place, type) "%" #name " = affine.load %" place " : !" #type "\n"
#define STORE(name, place, type) "affine.store %" #name ", %" place " : !" #type "\n"
#define APPLY(name, op, lhs, rhs) "%" #name " = arith." #op " %" #lhs ", %" #rhs " : f32\n"
// place += left * right
#define UPDATE(place, type, left, left_type, right, right_type)                                    \
  LOAD(l, left, left_type)                                                                         \
  LOAD(r, right, right_type)                                                                       \
  LOAD(old, place, type) APPLY(p, mulf, l, r) APPLY(new, addf, old, p) STORE(new, place, type)

// clang-format off
Test(optimiser, a_product_is_blocked_in_any_loop_order) {
  optimised(EACH(k) EACH(j) EACH(i) UPDATE("c[%i, %j]", m, "a[%i, %k]", m, "b[%k, %j]", m) "}}}");
  cr_assert(was_remarked("interchanged") && was_remarked("6 x 16 register tile"));
}

Test(optimiser, a_product_is_fused_only_where_that_is_allowed) {
  cr_assert_null(strstr(optimised(EACH(i) UPDATE("y[%i]", v, "x[%i]", v, "x[%i]", v) "}"), "core.fma"));
  cr_assert(strstr(optimised(EACH(i) LOAD(l, "x[%i]", v) "%p = arith.mulf %l, %l fastmath<contract> : f32\n"
                             "%s = arith.addf %p, %l fastmath<contract> : f32\n" STORE(s, "y[%i]", v) "}"), "core.fma"));
}

Test(optimiser, column_sums_read_rows) {
  optimised(EACH(j) EACH(i) UPDATE("y[%j]", v, "a[%i, %j]", m, "x[%i]", v) "}}");
  cr_assert(was_remarked("rows are read in order"));
}

Test(optimiser, row_sums_keep_their_order_and_run_side_by_side) {
  optimised(EACH(i) EACH(j) UPDATE("y[%i]", v, "a[%i, %j]", m, "x[%j]", v) "}}");
  cr_assert(was_remarked("a float sum keeps its order") && was_remarked("vectorised, "));
}

Test(optimiser, a_triangular_nest_is_interchanged) {
  optimised(EACH(j) BELOW(i, j) UPDATE("c[%i, %j]", m, "a[%i, %j]", m, "b[%i, %j]", m) "}}");
  cr_assert(was_remarked("interchanged"));
}

Test(optimiser, a_skewed_dependence_forbids_interchange) {
  optimised("affine.for %j = 1 to 512 { affine.for %i = 0 to 511 {\n"
            LOAD(l, "a[%i + 1, %j - 1]", m) STORE(l, "a[%i, %j]", m) "}}");
  cr_assert(was_remarked("cannot change places") && !was_remarked("interchanged"));
}

Test(optimiser, a_loop_is_split_around_its_pivot) {
  optimised(EACH(k) EACH(i) EACH(j) UPDATE("a[%i, %j]", m, "a[%i, %k]", m, "a[%k, %j]", m) "}}}");
  cr_assert(was_remarked("split around") && was_remarked("vectorised, "));
}

Test(optimiser, a_factorisation_runs_in_panels_and_blocks) {
  optimised(EACH(i) BELOW(j, i) BELOW(k, j) UPDATE("a[%i, %j]", m, "a[%i, %k]", m, "a[%j, %k]", m) "}}}");
  cr_assert(was_remarked("in panels") && was_remarked("solved in blocks"));
}

Test(optimiser, neighbours_are_fused_unless_one_reads_ahead) {
  optimised(EACH(i) STORE(zero, "x[%i]", v) "}" EACH(i) LOAD(l, "x[511 - %i]", v) STORE(l, "y[%i]", v) "}");
  cr_assert_not(was_remarked("fused"));
  optimised(EACH(i) STORE(zero, "x[%i]", v) "}" EACH(i) LOAD(l, "x[%i]", v) STORE(l, "y[%i]", v) "}");
  cr_assert(was_remarked("fused"));
}

Test(optimiser, a_transposition_is_left_to_the_runtime) {
  cr_assert(strstr(optimised(EACH(i) EACH(j) LOAD(l, "a[%j, %i]", m) STORE(l, "b[%i, %j]", m) "}}"), "service copy"));
}

Test(optimiser, threads_are_for_large_loops) {
  cr_assert_null(strstr(optimised(EACH(i) STORE(zero, "x[%i]", v) "}"), "core.parallel"));
  cr_assert(strstr(optimised(EACH(i) EACH(j) STORE(zero, "a[%i, %j]", m) "}}"), "core.parallel"));
}

Test(optimiser, a_loop_that_prints_stays_on_one_thread) {
  optimised("affine.parallel (%i) = (0) to (100000) { vector.print %i : index }");
  cr_assert(was_remarked("stays on one thread"));
}

Test(optimiser, a_check_against_an_argument_moves_in_front) {
  optimised("affine.for %i = 0 to %n {" STORE(zero, "x[%i]", v) "}");
  cr_assert(was_remarked("checks moved") && !was_remarked("stays in the loop"));
}

Test(optimiser, a_check_that_will_fail_stays) {
  optimised(EACH(i) STORE(zero, "x[%i + 1]", v) "}");
  cr_assert(was_remarked("it may fail"));
}

Test(optimiser, a_loop_of_branches_is_vectorised_too) {
  optimised("%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\ncf.br ^test(%c0 : index)\n"
            "^test(%i: index):\n%more = arith.cmpi slt, %i, %n : index\ncf.cond_br %more, ^body, ^done\n"
            "^body:\nmemref.store %zero, %x[%i] : !v\n%next = arith.addi %i, %c1 : index\n"
            "cf.br ^test(%next : index)\n^done:");
  cr_assert(was_remarked("vectorised, "));
}

Test(optimiser, a_short_lived_buffer_lies_in_the_frame) {
  const char *text = optimised("%t = memref.alloc() : !v\n" EACH(i) LOAD(l, "x[%i]", v) STORE(l, "t[511 - %i]", v) "}"
                               EACH(i) LOAD(l, "t[%i]", v) STORE(l, "y[%i]", v) "}\nmemref.dealloc %t : !v");
  cr_assert(strstr(text, "core.local 2048") && !strstr(text, "allocate"));
}
// clang-format on
