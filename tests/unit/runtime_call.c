// Calls, their stack limits, and how their faults read.
#include "tests/unit/runtime_fixture.h"

#include <pthread.h>

TestSuite(call, .init = open_call, .fini = close_call);

static void fail_at(const Site *site) {
  call.context.runtime->fail(&call.context, site, 512, 1, -3, 4);
}

static void unwind(const Site *site) {
  call.context.runtime->unwind(&call.context, site);
}

Test(call, calls_nest) {
  Call inner;
  call_begin(&inner, heap, 1);
  cr_assert_eq(call_current(), &inner);
  call_end(&inner);
  cr_assert_eq(call_current(), &call);
}

Test(call, a_fault_shows_its_values_and_every_caller) {
  Site inlined = {"a.mlir", 9, 5}, outer = {"a.mlir", 31, 3};
  fail_at(&(Site){"a.mlir", 1, 6, "%v = load\nmore", 9, FAULT_OUT_OF_BOUNDS,
                  "index {} in dimension {}, 100%", &inlined, .value_count = 2});
  unwind(&outer);
  expect_rendering("a.mlir:1:6: error: out of bounds: index 512 in dimension 1, 100%\n"
                   "%v = load\n     ^\n"
                   "a.mlir:9:5: note: called from here\n"
                   "a.mlir:31:3: note: called from here\n");
}

Test(call, braces_without_a_value_are_text) {
  fail_at(&(Site){"a.mlir", .kind = FAULT_ASSERT, .message = "the set is {}"});
  expect_fault("assert: the set is {}");
}

Test(call, the_caret_follows_tabs_and_whole_characters) {
  fail_at(&(Site){"a.mlir", 1, 7, "\t\"é\" op", 8, FAULT_ASSERT, ""});
  expect_rendering("a.mlir:1:7: error: assert\n\t\"é\" op\n\t    ^\n");
}

Test(call, a_very_long_line_is_cut_around_the_caret) {
  char line[5000];
  memset(line, '-', sizeof line);
  line[2000] = 'X';
  fail_at(&(Site){"a.mlir", 1, 2001, line, sizeof line, FAULT_ASSERT, "no"});
  char *text = fault_render(&call.fault), *source = strchr(text, '\n');
  cr_assert_lt(strlen(text), 600);
  cr_assert_eq(strchr(source, 'X') - source, strchr(source, '^') - strchr(source + 1, '\n'));
  free(text);
}

Test(call, recursion_is_counted) {
  Site site = {"a.mlir", 2, 3};
  call.context.runtime->overflow_stack(&call.context, &site);
  for (int i = 0; i < 1000; i++)
    unwind(&site);
  expect_rendering("a.mlir:2:3: error: stack overflow: calls are nested too deeply\n"
                   "a.mlir:2:3: note: called from here (1000 times)\n");
}

Test(call, of_mutual_recursion_both_ends_are_kept) {
  Site sites[] = {{"a.mlir", 2, 3}, {"a.mlir", 5, 3}, {"a.mlir", 77, 1}};
  call.context.runtime->overflow_stack(&call.context, sites);
  for (int i = 0; i < 1000; i++)
    unwind(&sites[i % 2]);
  unwind(&sites[2]);
  char *text = fault_render(&call.fault);
  cr_assert(strstr(text, "note: calls not shown: 985\n") && strstr(text, "a.mlir:77:1: note"));
  free(text);
}

Test(call, the_hosts_first_message_is_kept_whole) {
  char message[1000] = {0};
  memset(message, 'x', sizeof message - 1);
  call_raise(&call, FAULT_HOST, "%s", message);
  call_raise(&call, FAULT_HOST, "later");
  expect_fault(message);
}

static void *measure_headroom(void *headroom) {
  Call own;
  call_begin(&own, heap, 1);
  *(intptr_t *)headroom = (uintptr_t)__builtin_frame_address(0) - own.context.stack_limit;
  call_end(&own);
  return NULL;
}

Test(call, the_stack_limit_lies_inside_a_stack_of_any_size) {
  for (intptr_t bytes = 2 << 20; bytes <= 32 << 20; bytes *= 4) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_t thread;
    intptr_t headroom;
    cr_assert_eq(pthread_create(&thread, &attributes, measure_headroom, &headroom), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    cr_assert(bytes / 4 < headroom && headroom < bytes - (1 << 20));
  }
}
