// Takes stock of the op rows, for docs/ops.md and for the test that every op is exercised.
//
//   op-census table           writes docs/ops.md
//   op-census runnable        lists the ops that can run
//   op-census reached ENTRY   lists the ops that the program on standard input reaches from ENTRY
#include "core/core.h"
#include "dialects/registry.h"
#include "ir/symbols.h"
#include "ir/verify.h"
#include "lower/lower.h"
#include "syntax/parser.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_WIDTH = 100 };

typedef LIST(const OpInfo *) RowList;

// A terminator without a hook passes its operands to the op around it, which gives it its meaning.
static bool can_run(const OpInfo *row) {
  return row->lower || row->traits & TERMINATOR;
}

static int compare_names(const void *left, const void *right) {
  return strcmp((*(const OpInfo *const *)left)->name, (*(const OpInfo *const *)right)->name);
}

// The dialect's rows that can run, or those that cannot, by name.
static RowList rows_of(Arena *arena, const Dialect *dialect, bool runnable) {
  RowList rows = {0};
  for (const OpInfo *const *table = dialect->tables; table && *table; table++)
    for (const OpInfo *row = *table; row->name; row++)
      if (can_run(row) == runnable)
        PUSH(arena, &rows, row);
  if (rows.count)
    qsort(rows.items, rows.count, sizeof *rows.items, compare_names);
  return rows;
}

// ---- The table

static void print_names(const char *heading, RowList rows) {
  if (!rows.count)
    return;
  int column = printf("\n%s", heading);
  for (int i = 0; i < rows.count; i++) {
    const char *name = strchr(rows.items[i]->name, '.') + 1;
    bool fits = column + strlen(" ``,") + strlen(name) <= PAGE_WIDTH;
    column = (fits ? column : 0) +
             printf("%s`%s`%s", fits ? " " : "\n", name, i + 1 < rows.count ? "," : ".\n");
  }
}

static void print_table(Arena *arena) {
  puts(
      "# Supported ops\n\n"
      "`make docs` writes this page from the op rows under `src/dialects`.\n\n"
      "An op that **runs** has a test that executes it. It can still be `unsupported` on some types,\n"
      "such as tensors and scalable vectors. The **other** ops that memrun knows only hold or describe\n"
      "something, or else are reported as `unsupported`.\n\n"
      "| Dialect | Run | Other |\n|---|--:|--:|");
  for (const Dialect *const *next = all_dialects; *next; next++)
    if (*next != &core_dialect)
      printf("| [%1$s](#%1$s) | %2$d | %3$d |\n", (*next)->name, rows_of(arena, *next, true).count,
             rows_of(arena, *next, false).count);
  for (const Dialect *const *next = all_dialects; *next; next++) {
    if (*next == &core_dialect)
      continue;
    printf("\n## %s\n", (*next)->name);
    print_names("**Run:**", rows_of(arena, *next, true));
    print_names("**Other:**", rows_of(arena, *next, false));
  }
}

static void print_runnable(Arena *arena) {
  for (const Dialect *const *next = all_dialects; *next; next++) {
    RowList rows = *next == &core_dialect ? (RowList){0} : rows_of(arena, *next, true);
    for (int i = 0; i < rows.count; i++)
      puts(rows.items[i]->name);
  }
}

// ---- What a program reaches

static void print_lowered(void *observer, Builder *b, const Op *op) {
  (void)observer, (void)b;
  puts(op->info->name);
  for (int r = 0; r < op->regions.count; r++) {
    BlockList blocks = region_order(b->arena, op->regions.items[r]);
    for (int i = 0; i < blocks.count; i++)
      if (blocks.items[i]->last && blocks.items[i]->last->info->traits & TERMINATOR)
        print_lowered(observer, b, blocks.items[i]->last);
  }
}

static bool print_reached(Arena *arena, const char *entry) {
  Text text = {.arena = arena};
  char buffer[BUFSIZ];
  for (size_t count; (count = fread(buffer, 1, sizeof buffer, stdin));)
    text_append_bytes(&text, buffer, count);

  Context context;
  context_init(&context, all_dialects, (Source){"-", text_string(&text), text.length});
  const Op *module = parse_module(&context);
  Op *root =
      module && verify_module(&context, module) ? symbol_find(&context, module, entry) : NULL;
  LowerOptions options = {.observe = print_lowered};
  bool lowered = root && lower_program(&context, module, LIST_OF(OpList, Op *, root), &options);
  context_release(&context);
  return lowered;
}

int main(int count, char **arguments) {
  Arena arena = {0};
  int status = EXIT_SUCCESS;
  if (count == 2 && !strcmp(arguments[1], "table")) {
    print_table(&arena);
  } else if (count == 2 && !strcmp(arguments[1], "runnable")) {
    print_runnable(&arena);
  } else if (count == 3 && !strcmp(arguments[1], "reached")) {
    status = print_reached(&arena, arguments[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
  } else {
    fputs("usage: op-census table | runnable | reached ENTRY\n", stderr);
    status = 2;
  }
  arena_release(&arena);
  return status;
}
