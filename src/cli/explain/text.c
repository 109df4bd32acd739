// Findings for people.
#include "cli/explain/findings.h"
#include "cli/inspect/wording.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SPACED_COLUMNS = 32 };

// ---- Phrases

const char *view_title(Findings *findings, const View *view) {
  const ViewSite *site = view->site;
  return arena_format(findings->arena, "line %d: %s = %s %s", line_at(findings, site->op->location),
                      site->name, site->op->info->name, site->source_name);
}

const char *view_descriptor(Findings *findings, const View *view) {
  Arena *arena = findings->arena;
  const Snapshot *result = &view->result;
  return arena_format(arena, "offset %" PRId64 ", sizes %s, strides %s", result->offset,
                      say_integers(arena, result->sizes, (int)result->rank),
                      say_integers(arena, result->strides, (int)result->rank));
}

bool is_worth_drawing(const Picture *picture) {
  bool is_blank = picture && picture->cell_width * picture->cell_height > 1;
  for (int row = 0; is_blank && row < picture->rows; row++)
    is_blank =
        !picture->cells[row][strspn(picture->cells[row], (char[]){CELL_COVERED, CELL_NONE, 0})];
  return picture && !is_blank;
}

const char *view_caption(Findings *findings, const View *view) {
  const Picture *picture = view->picture;
  Text text = {.arena = findings->arena};
  if (!picture)
    return "too many elements to draw";
  if (!is_worth_drawing(picture))
    return arena_format(findings->arena, "covers all of %s", view->buffer->name);
  text_format(&text, "%s in rows of %" PRId64, view->buffer->name, picture->row_elements);
  if (picture->cell_width * picture->cell_height > 1)
    text_format(&text, "; a cell is %" PRId64 " x %" PRId64 " elements", picture->cell_height,
                picture->cell_width);
  return text_string(&text);
}

static const char *say_other(Findings *findings, const View *view, const View *other) {
  if (other->site == view->site)
    return arena_format(findings->arena, "its own run %" PRId64, other->run);
  return arena_format(findings->arena, "%s (line %d)", other->site->name,
                      line_at(findings, other->site->op->location));
}

StringList view_warnings(Findings *findings, const View *view) {
  Arena *arena = findings->arena;
  StringList warnings = {0};
  if (view->outside)
    PUSH(arena, &warnings,
         arena_format(arena, "leaves its allocation by %" PRId64 " element%s", view->outside,
                      view->outside == 1 ? "" : "s"));
  else if (view_leaves_buffer(view))
    PUSH(arena, &warnings, "leaves its allocation");
  if (view->repeats_elements)
    PUSH(arena, &warnings, "overlaps itself: several indices reach one element");
  Text others = {.arena = arena};
  for (int i = 0; i < view->overlaps.count; i++) {
    const char *other = say_other(findings, view, view->overlaps.items[i]);
    if (!strstr(text_string(&others), other))
      text_format(&others, "%s%s", i ? ", " : "overlaps ", other);
  }
  if (others.length)
    PUSH(arena, &warnings, text_string(&others));
  return warnings;
}

bool is_illustrated(const View *view) {
  return view->run == 1 ||
         (view_leaves_buffer(view) && !view_leaves_buffer(view->site->views.items[0]));
}

// ---- Views

static void print_cells(const char *cells, bool is_spaced) {
  size_t length = strlen(cells);
  while (length && cells[length - 1] == CELL_NONE)
    length--;
  fputs("     ", stdout);
  for (size_t i = 0; i < length; i++) {
    Style wanted = cells[i] == CELL_OUTSIDE  ? RED
                   : cells[i] == CELL_SHARED ? YELLOW
                   : cells[i] == CELL_FREE   ? FAINT
                                             : BLUE;
    if (!i || cells[i] != cells[i - 1])
      printf("%s%s", style(PLAIN), style(wanted));
    printf("%s%c", is_spaced || !i ? " " : "", cells[i]);
  }
  printf("%s\n", style(PLAIN));
}

static void print_view(Findings *findings, const View *view) {
  if (view->run > 1)
    printf("    run %" PRId64 ": %s\n", view->run, view_descriptor(findings, view));
  else
    printf("    %s\n", styled(findings->arena, GREEN, view_descriptor(findings, view)));
  if (is_illustrated(view)) {
    for (const char *line = view->working; *line; line += strcspn(line, "\n") + 1)
      printf("      %.*s\n", (int)strcspn(line, "\n"), line);
    bool is_drawn = is_worth_drawing(view->picture);
    printf("    %s%s\n", view_caption(findings, view), is_drawn ? ":" : "");
    for (int row = 0; is_drawn && row < view->picture->rows; row++)
      print_cells(view->picture->cells[row], view->picture->columns <= MOST_SPACED_COLUMNS);
  }
  StringList warnings = view_warnings(findings, view);
  for (int i = 0; i < warnings.count; i++)
    printf("%s%s\n", is_illustrated(view) ? "    " : "      ",
           styled(findings->arena, i == 0 && view_leaves_buffer(view) ? RED : YELLOW,
                  warnings.items[i]));
}

static void print_views(Findings *findings) {
  const ViewRecorder *views = &findings->views;
  printf("%s%s\n", styled(findings->arena, BOLD, "Views"),
         views->sites.count ? "   # covered   + in part   X overlapped   ! outside the allocation"
                            : "\n\n  No view op ran.");
  for (int i = 0; i < views->sites.count; i++) {
    const ViewSite *site = views->sites.items[i];
    printf("\n  %s", styled(findings->arena, BOLD, view_title(findings, site->views.items[0])));
    if (site->runs > 1)
      printf(", the first of %" PRId64 " runs", site->runs);
    putchar('\n');
    for (int v = 0; v < site->views.count; v++)
      print_view(findings, site->views.items[v]);
  }
}

// ---- Accesses

static const char *say_strides(Arena *arena, const AccessSite *site) {
  Text text = {.arena = arena};
  for (int l = 0; l < site->levels.count; l++) {
    const Level *level = &site->levels.items[l];
    text_format(&text, "%s%s ", l ? ", " : "", level->name);
    if (level->regularity == STRIDE_UNSEEN || level->regularity == STRIDE_VARIES)
      text_append(&text, level->regularity == STRIDE_UNSEEN ? "-" : "varies");
    else
      text_format(&text, "%s%" PRId64, level->regularity == STRIDE_USUAL ? "mostly " : "",
                  level->stride);
  }
  return text_string(&text);
}

static void print_accesses(Findings *findings) {
  Arena *arena = findings->arena;
  printf("\n%s\n\n", styled(arena, BOLD, "Accesses in loops, as written, the worst first"));
  if (!findings->accesses.count) {
    puts("  None ran.");
    return;
  }
  Grid grid = {arena, "rllrrl"};
  grid_add_titles(&grid, "line|access|of|times|cache line used|stride in bytes, outer loop first");
  for (int i = 0; i < findings->accesses.count; i++) {
    const AccessSite *site = findings->accesses.items[i];
    grid_add(&grid, PLAIN, "%d", line_at(findings, site->location));
    grid_add(&grid, PLAIN, "%s %" PRId64 " B", site->is_store ? "store" : "load", site->bytes);
    grid_add(&grid, PLAIN, "%s", site->memref);
    grid_add(&grid, PLAIN, "%s", say_amount(arena, (double)site->count, ""));
    grid_add(&grid,
             site->line_use < 0.25   ? RED
             : site->line_use < 0.75 ? YELLOW
                                     : GREEN,
             "%.0f%%", 100 * site->line_use);
    grid_add(&grid, PLAIN, "%s", say_strides(arena, site));
  }
  grid_print(&grid, 2);
}

// ---- The optimiser

static void print_remarks(Findings *findings) {
  RemarkList remarks = findings->remarks;
  printf("\n%s\n", styled(findings->arena, BOLD, "What the optimiser did"));
  if (!remarks.count)
    puts("\n  It has nothing to say about any loop.");
  for (int i = 0; i < remarks.count; i++) {
    Remark remark = remarks.items[i];
    int nest = line_at(findings, remark.nest), cause = line_at(findings, remark.cause);
    if (!i || remark.nest.offset != remarks.items[i - 1].nest.offset)
      printf("\n  %sthe nest at line %d%s\n", style(BOLD), nest, style(PLAIN));
    if (cause == nest)
      printf("    %s\n", remark.message);
    else
      printf("    line %d: %s\n", cause, remark.message);
  }
}

void print_findings(Findings *findings) {
  print_views(findings);
  print_accesses(findings);
  print_remarks(findings);
}
