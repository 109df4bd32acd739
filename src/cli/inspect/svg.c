#include "cli/inspect/svg.h"

#include "cli/files.h"
#include "cli/inspect/wording.h"

#include <math.h>

// After Okabe and Ito.
const char *svg_colour(int index) {
  static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                        "#e69f00", "#56b4e9", "#444444"};
  return colours[index % COUNT_OF(colours)];
}

void svg_rectangle(Svg *svg, Point corner, Point size, const char *look) {
  text_format(svg, "<rect x='%.6g' y='%.6g' width='%.6g' height='%.6g' %s/>\n", corner.x, corner.y,
              size.x, size.y, look);
}

void svg_line(Svg *svg, Point from, Point to, const char *look) {
  svg_path(svg, (Point[]){from, to}, 2, look);
}

static void add_shape(Svg *svg, const char *tag, const Point *points, int count, const char *look) {
  text_format(svg, "<%s points='", tag);
  for (int i = 0; i < count; i++)
    text_format(svg, "%s%.1f,%.1f", i ? " " : "", points[i].x, points[i].y);
  text_format(svg, "' %s/>\n", look);
}

void svg_path(Svg *svg, const Point *points, int count, const char *look) {
  add_shape(svg, "polyline", points, count, arena_format(svg->arena, "fill='none' %s", look));
}

void svg_marker(Svg *svg, Point centre, int index) {
  static const struct {
    int corners;
    double radius, turn;
  } shapes[] = {{12, 3.8, 0}, {4, 4.6, 0.5}, {3, 5.2, 0}, {4, 4.8, 0}};
  Point corners[12];
  int kind = index % COUNT_OF(shapes), count = shapes[kind].corners;
  for (int i = 0; i < count; i++) {
    double angle = 2 * M_PI * (i + shapes[kind].turn) / count, radius = shapes[kind].radius;
    corners[i] = (Point){centre.x + radius * sin(angle), centre.y - radius * cos(angle)};
  }
  add_shape(
      svg, "polygon", corners, count,
      arena_format(svg->arena, "fill='%s' stroke='white' stroke-width='0.7'", svg_colour(index)));
}

void svg_text(Svg *svg, Point at, const char *look, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = printable(svg->arena, arena_vformat(svg->arena, format, arguments));
  va_end(arguments);
  text_format(svg, "<text x='%.1f' y='%.1f' %s>", at.x, at.y, look);
  for (; *text; text++)
    text_format(svg, *text == '<' || *text == '>' || *text == '&' ? "&#%d;" : "%c", *text);
  text_append(svg, "</text>\n");
}

memrun_error *svg_save(const Svg *svg, Point size, const char *path) {
  Text file = {.arena = svg->arena};
  text_format(&file,
              "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
              "viewBox='0 0 %.0f %.0f' font-family='Helvetica, Arial, sans-serif' font-size='12' "
              "fill='" INK "'>\n<rect width='100%%' height='100%%' fill='white'/>\n%s</svg>\n",
              size.x, size.y, size.x, size.y, text_string(svg));
  return write_whole(path, file.chars, file.length);
}
