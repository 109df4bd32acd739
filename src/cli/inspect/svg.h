// Pictures. Positions are in pixels from the top left, and `look` is a shape's SVG attributes.
#pragma once

#include "engine/engine.h"

typedef Text Svg; // the shapes so far: `Svg svg = {.arena = arena}`

typedef struct {
  double x, y;
} Point;

#define INK "#222222"
#define MUTED_INK "#666666"

// For series, in an order that readers with any colour vision can tell apart.
const char *svg_colour(int index);

void svg_rectangle(Svg *svg, Point corner, Point size, const char *look);
void svg_line(Svg *svg, Point from, Point to, const char *look);
void svg_path(Svg *svg, const Point *points, int count, const char *look);
// A circle, a square, a triangle or a diamond by turns, so that series differ in grey too.
void svg_marker(Svg *svg, Point centre, int index);
// `at` is on the baseline. The text is escaped.
void svg_text(Svg *svg, Point at, const char *look, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

memrun_error *svg_save(const Svg *svg, Point size, const char *path);
