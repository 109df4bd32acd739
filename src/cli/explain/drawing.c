// The views as one picture: a panel for each, two abreast, under a key.
#include "cli/explain/findings.h"
#include "cli/inspect/svg.h"

#include <math.h>
#include <string.h>

enum { MARGIN = 20, PANEL_WIDTH = 384, GUTTER = 32, ABREAST = 2, LINE = 17, LARGEST_CELL = 22 };

static const struct {
  CellKind kind;
  const char *fill, *meaning;
} key[] = {
    {CELL_COVERED, "#0072b2", "covered"},   {CELL_PARTLY_COVERED, "#8ec1e3", "covered in part"},
    {CELL_SHARED, "#f0b030", "overlapped"}, {CELL_OUTSIDE, "#c0392b", "outside the allocation"},
    {CELL_FREE, "#e8e8e8", "not covered"},
};

static void draw_cell(Svg *svg, Point corner, Point size, CellKind kind) {
  double gap = fmin(size.x, size.y) >= 10 ? 1.5 : 0.6;
  for (int i = 0; i < COUNT_OF(key); i++)
    if (key[i].kind == kind)
      svg_rectangle(svg, corner, (Point){size.x - gap, size.y - gap},
                    arena_format(svg->arena, "fill='%s'", key[i].fill));
}

static void draw_key(Svg *svg, Point at) {
  for (int i = 0; i < COUNT_OF(key); i++) {
    draw_cell(svg, (Point){at.x, at.y - 11}, (Point){14, 14}, key[i].kind);
    svg_text(svg, (Point){at.x + 18, at.y}, "", "%s", key[i].meaning);
    at.x += 40 + 5.8 * (double)strlen(key[i].meaning);
  }
}

// Cells keep the proportions of what they stand for, within reason. Returns the height.
static double draw_cells(Svg *svg, Point corner, const Picture *picture) {
  Point size = {fmin((double)PANEL_WIDTH / picture->columns, LARGEST_CELL)};
  double stretch = (double)picture->cell_height / (double)picture->cell_width;
  size.y = fmin(size.x * fmin(fmax(stretch, 1), 2), LARGEST_CELL);
  for (int row = 0; row < picture->rows; row++)
    for (int column = 0; column < picture->columns; column++)
      draw_cell(svg, (Point){corner.x + column * size.x, corner.y + row * size.y}, size,
                (CellKind)picture->cells[row][column]);
  return picture->rows * size.y;
}

// Shrinks a line that would run out of the panel, and moves down past it.
static void write_line(Svg *svg, Point *at, const char *look, const char *text) {
  double size = fmin(12, PANEL_WIDTH / (0.56 * (double)strlen(text)));
  at->y += LINE;
  svg_text(svg, *at, arena_format(svg->arena, "%s font-size='%.1f'", look, size), "%s", text);
}

// Returns where it ends.
static double draw_panel(Svg *svg, Findings *findings, const View *view, Point at) {
  write_line(svg, &at, "font-weight='bold'", view_title(findings, view));
  write_line(svg, &at, "", view_descriptor(findings, view));
  at.y += 9;
  if (is_worth_drawing(view->picture))
    at.y += draw_cells(svg, at, view->picture) - 2;
  write_line(svg, &at, "fill='" MUTED_INK "'", view_caption(findings, view));
  StringList warnings = view_warnings(findings, view);
  for (int i = 0; i < warnings.count; i++)
    write_line(svg, &at, "fill='#a93226'", warnings.items[i]);
  return at.y;
}

memrun_error *draw_findings(Findings *findings, const char *path) {
  Svg svg = {.arena = findings->arena};
  svg_text(&svg, (Point){MARGIN, 28}, "font-size='15' font-weight='bold'", "%s in @%s",
           findings->views.sites.count ? "Views" : "No view op ran", findings->function);
  draw_key(&svg, (Point){MARGIN, 52});
  double top = 0, bottom = 52;
  int panels = 0;
  for (int i = 0; i < findings->views.sites.count; i++) {
    ViewList made = findings->views.sites.items[i]->views;
    for (int v = 0; v < made.count; v++) {
      if (!is_illustrated(made.items[v]))
        continue;
      int column = panels++ % ABREAST;
      top = column ? top : bottom + LINE;
      Point corner = {MARGIN + column * (PANEL_WIDTH + GUTTER), top};
      bottom = fmax(bottom, draw_panel(&svg, findings, made.items[v], corner));
    }
  }
  Point size = {2 * MARGIN + ABREAST * (PANEL_WIDTH + GUTTER) - GUTTER, bottom + MARGIN};
  return svg_save(&svg, size, path);
}
