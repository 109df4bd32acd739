#include "tests/unit/core_fixture.h"

TestSuite(builder, .init = open_fixture, .fini = close_fixture);

Test(builder, a_unit_stride_costs_nothing) {
  cr_assert_eq(build_add(b, build_index(b, 0), build_mul(b, x, build_index(b, 1))), x);
}

Test(builder, adding_zero_to_a_pointer_gives_the_pointer) {
  cr_assert_eq(build_ptr_add(b, pointer, build_index(b, 0)), pointer);
}

Test(builder, constants_fold_with_wrapping) {
  const Type *i8 = type_integer(&context, 8);
  cr_assert(is_constant(build_mul(b, build_integer(b, i8, 100), build_integer(b, i8, 3)), 44));
}

Test(builder, constant_offsets_add_up) {
  Value *moved = build_binary_with(b, CORE_ADDI, build_binary_with(b, CORE_ADDI, x, 5), -5);
  cr_assert_eq(moved, x);
}

Test(builder, equal_ops_are_shared) {
  cr_assert_eq(build_mul(b, x, y), build_mul(b, x, y));
}

Test(builder, a_value_from_one_branch_is_not_shared_with_the_other) {
  Op *conditional = open_if(b, build_compare(b, SLT, x, y));
  Value *first = build_mul(b, x, y);
  open_else(b, conditional, NO_VALUES);
  cr_assert_neq(build_mul(b, x, y), first);
}

Test(builder, an_invariant_goes_in_front_of_the_loop) {
  Block *entry = b->block;
  Loop loop = open_for(b, build_index(b, 0), x, NO_VALUES);
  cr_assert_eq(value_block(build_mul(b, x, y)), entry);
  cr_assert_eq(value_block(build_mul(b, x, loop.index)), b->block);
}

Test(builder, a_division_that_could_trap_stays_behind_its_check) {
  open_for(b, build_index(b, 0), x, NO_VALUES);
  cr_assert_eq(value_block(build_binary(b, CORE_DIVSI, x, y)), b->block);
}

Test(builder, a_loops_bounds_settle_a_check) {
  Loop loop = open_for(b, build_index(b, 1), build_index(b, 9), NO_VALUES);
  Value *next = build_binary_with(b, CORE_ADDI, loop.index, 1);
  cr_assert(is_constant(build_compare_with(b, ULT, next, 10), true));
  cr_assert_null(defined_by(build_compare_with(b, ULT, next, 9), CORE_CONSTANT));
}

Test(builder, a_check_is_made_once) {
  for (int i = 0; i < 2; i++)
    build_check(b, build_compare(b, ULT, x, y), FAULT_OUT_OF_BOUNDS, "", NO_VALUES);
  cr_assert_eq(count_of(b->function, CORE_CHECK), 1);
}

Test(builder, an_unchecked_builder_keeps_only_asserts) {
  b->unchecked = true;
  build_check(b, build_compare(b, ULT, x, y), FAULT_OUT_OF_BOUNDS, "", NO_VALUES);
  cr_assert_eq(count_of(b->function, CORE_CHECK), 0);
  build_check(b, build_compare(b, ULT, x, y), FAULT_ASSERT, "", NO_VALUES);
  cr_assert_eq(count_of(b->function, CORE_CHECK), 1);
}

Test(builder, a_lane_is_traced_through_shuffles) {
  Value *pair = build_from_elements(b, VALUES(x, y));
  Value *swapped = build_shuffle(b, pair, pair, LIST_OF(IntegerList, int64_t, 1, 0));
  cr_assert_eq(build_lane(b, swapped, 0), y);
}

Test(builder, closing_drops_a_loop_that_nothing_needs) {
  Loop loop = open_for(b, build_index(b, 0), x, VALUES(y));
  close_for(b, loop,
            VALUES(build_add(b, loop.carried.items[0], build_load_at(b, b->i64, pointer, 0))));
  build_exit(b, NO_VALUES);
  cr_assert_eq(count_of(close_function(b, (TypeList){0}), CORE_FOR), 0);
}

Test(builder, closing_keeps_a_load_that_can_fault) {
  build_load(b, b->i64, (Access){pointer, x});
  build_exit(b, NO_VALUES);
  cr_assert_eq(count_of(close_function(b, (TypeList){0}), CORE_LOAD), 1);
}
