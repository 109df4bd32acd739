#include "ir/dominance.h"
#include "ir/limits.h"
#include "syntax/format.h"
#include "syntax_fixture.h"

// ---- Rows and the printer

Test(rows, every_signature_and_format_can_be_read) {
  read_valid("");
  for (const Dialect *const *dialect = all_dialects; *dialect; dialect++)
    for (const OpInfo *const *table = (*dialect)->tables; *table; table++)
      for (const OpInfo *row = *table; row->name; row++) {
        cr_assert_eq(row_find(&context, row->name, strlen(row->name)), row, "%s", row->name);
        cr_assert_eq(schema_of(&context, row)->dialect, *dialect, "%s", row->name);
        cr_assert(!row->format || format_of(&context, row)->elements.count > 0, "%s", row->name);
        cr_assert(row->parse || !row->print, "%s", row->name);
      }
}

static const char branching[] = "module @outer {\n"
                                "  func.func private @g(i1 {test.a}) -> (i8 {test.b}, i8)\n"
                                "  func.func @f(%arg0: i1) -> i8 {\n"
                                "    cf.br ^bb2\n"
                                "  ^bb1(%arg1: i8):\n"
                                "    %0 = arith.addi %arg1, %2 overflow<nsw> {test.c} : i8\n"
                                "    return %0 : i8\n"
                                "  ^bb2:\n"
                                "    %1, %2 = call @g(%arg0) : (i1) -> (i8, i8)\n"
                                "    cf.cond_br %arg0, ^bb1(%1 : i8), ^bb2\n"
                                "  }\n"
                                "}\n";

Test(printer, custom_syntax_is_printed_as_it_was_read) {
  cr_assert_str_eq(printed(branching, false), branching);
}

Test(printer, generic_syntax_loses_nothing) {
  const char *generic = printed(branching, true);
  cr_assert(strstr(generic, "[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 1, 0>}>"));
  cr_assert_str_eq(printed(generic, false), branching);
}

Test(printer, names_and_locations_do_not_reach_the_text) {
  cr_assert_str_eq(
      printed("func.func @f(%x: i8 loc(#l)) { return loc(\"a\") }\n#l = loc(\"b\")", false),
      printed("module { func.func @f(%y: i8) { func.return } }", false));
}

// ---- Files

Test(files, what_is_not_text_is_named) {
  assert_refused("ML\xEFR\x0D", "unsupported: this is MLIR bytecode");
  assert_bytes_refused("\xFF\xFEm\0o\0", 6, "UTF-16");
  assert_bytes_refused("m\0o\0d\0", 6, "UTF-16");
  assert_bytes_refused("\x93NUMPY\x01\0v\0", 10, "binary");
}

Test(files, a_carriage_return_ends_a_comment) {
  cr_assert(op_body(read_valid("// comment\rfunc.func private @f()\r"), 0)->first);
}

// ---- Limits

static const char *nested(const char *opener, const char *middle, const char *closer, int depth) {
  return arena_format(&kept, "%s%s%s", repeated(opener, depth), middle, repeated(closer, depth));
}

Test(limits, regions_nest_up_to_the_limit) {
  read_valid(nested("module {", "", "}", MAX_NESTING));
  assert_refused(nested("module {", "", "}", MAX_NESTING + 1), "past the limit");
}

Test(limits, nothing_else_nests_past_it) {
  enum { DEEP = 100000 };
  assert_refused(holding(nested("tuple<", "i1", ">", DEEP)), "past the limit");
  assert_refused(holding(nested("[", "1", "]", DEEP)), "past the limit");
  assert_refused(holding(repeated("() -> (", DEEP)), "past the limit");
  assert_refused(arena_format(&kept, "#a = dense<%s", repeated("[", DEEP)), "past the limit");
  assert_refused(arena_format(&kept, "#a = loc(%s", repeated("fused[", DEEP)), "past the limit");
  assert_refused(arena_format(&kept, "!a = !llvm.%s", repeated("array<1 x ", DEEP)),
                 "past the limit");
  assert_refused(arena_format(&kept, "!a = tensor<%s", repeated("1x", DEEP)), "past the limit");
  static const char *const steps[] = {"(", "-", "d0 + ", "d0 mod 2 floordiv 3 + d0 - "};
  for (int i = 0; i < COUNT_OF(steps); i++)
    assert_refused(arena_format(&kept, "#a = affine_map<(d0) -> (%s", repeated(steps[i], DEEP)),
                   "past the limit");
}

Test(limits, aliases_count_as_what_they_stand_for) {
  Text wide = {.arena = &kept}, deep = {.arena = &kept};
  text_append(&wide, "!t0 = i1\n");
  text_append(&deep, "#a0 = 1\n");
  for (int i = 1; i <= MAX_NESTING; i++) {
    text_format(&wide, "!t%d = tuple<!t%d, !t%d>\n", i, i - 1, i - 1);
    text_format(&deep, "#a%d = [#a%d]\n", i, i - 1);
  }
  assert_refused(wide.chars, "past the limit of 1048576 bytes");
  assert_refused(deep.chars, "past the limit of 256 levels");
}

// ---- Dominance

enum { BLOCKS = 9 };

static void mark_reached(const Block *block, const Block *avoided, bool *reached) {
  if (block == avoided || reached[block->index])
    return;
  reached[block->index] = true;
  for (int i = 0; i < block->last->successors.count; i++)
    mark_reached(block->last->successors.items[i], avoided, reached);
}

static const Region *random_graph(uint64_t *state) {
  Text text = {.arena = &kept};
  text_append(&text, "func.func @f(%c: i1) {\n");
  for (int i = 0; i < BLOCKS; i++) {
    *state = hash_word(*state, 1);
    if (i > 0)
      text_format(&text, "^b%d: ", i);
    text_format(&text, "cf.cond_br %%c, ^b%d, ^b%d\n", 1 + (int)(*state % (BLOCKS - 1)),
                1 + (int)((*state >> 32) % (BLOCKS - 1)));
  }
  text_append(&text, "}");
  return op_body(read_valid(text.chars), 0)->first->regions.items[0];
}

Test(dominance, a_block_dominates_those_that_cannot_be_reached_without_it) {
  uint64_t state = 1;
  for (int trial = 0; trial < 1000; trial++) {
    const Region *region = random_graph(&state);
    Block **blocks = region->blocks.items;
    Dominance dominance = dominance_of(&kept, region);
    for (int above = 0; above < BLOCKS; above++) {
      bool reached[BLOCKS] = {0}, reached_without[BLOCKS] = {0};
      mark_reached(blocks[0], NULL, reached);
      mark_reached(blocks[0], blocks[above], reached_without);
      for (int i = 0; i < BLOCKS; i++)
        if (is_reachable(&dominance, blocks[i]) != reached[i] ||
            (reached[i] && dominates(&dominance, blocks[above], blocks[i]) == reached_without[i]))
          cr_assert_fail("blocks %d and %d of %s", above, i, context.diag.source.text);
    }
  }
}
