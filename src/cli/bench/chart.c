#include "cli/bench/chart.h"

#include "cli/inspect/wording.h"

#include <math.h>
#include <string.h>

enum { LEFT = 64, RIGHT = 604, TOP = 62, BOTTOM = 382, HEIGHT = 436, MOST_TICKS = 8 };

void axis_include(ChartAxis *axis, double value) {
  axis->low = axis->has_values ? fmin(axis->low, value) : value;
  axis->high = axis->has_values ? fmax(axis->high, value) : value;
  axis->has_values = true;
}

// The axis is linear in these.
static double warp(const ChartAxis *axis, double value) {
  return axis->scale == LINEAR ? value : axis->scale == BINARY_LOG ? log2(value) : log10(value);
}

static double unwarp(const ChartAxis *axis, double warped) {
  return axis->scale == LINEAR ? warped : pow(axis->scale == BINARY_LOG ? 2 : 10, warped);
}

static double tick_step(const ChartAxis *axis) {
  double least = (warp(axis, axis->high) - warp(axis, axis->low)) / MOST_TICKS;
  if (axis->scale != LINEAR)
    return ceil(least);
  double power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

// Returns the step between ticks. With no margin, it ends on ticks.
static double round_outward(ChartAxis *axis, double margin) {
  if (axis->high <= axis->low)
    axis->high = unwarp(axis, warp(axis, axis->low) + 1);
  double step = tick_step(axis);
  double low = warp(axis, axis->low), high = warp(axis, axis->high), room = margin * (high - low);
  axis->low = unwarp(axis, margin > 0 ? low - room : floor(low / step) * step);
  axis->high = unwarp(axis, margin > 0 ? high + room : ceil(high / step) * step);
  return step;
}

static double fraction(const ChartAxis *axis, double value) {
  double low = warp(axis, axis->low);
  return (warp(axis, value) - low) / (warp(axis, axis->high) - low);
}

Point chart_point(const Chart *chart, double x, double y) {
  return (Point){LEFT + (RIGHT - LEFT) * fraction(&chart->x, x),
                 BOTTOM - (BOTTOM - TOP) * fraction(&chart->y, y)};
}

static void draw_tick(Chart *chart, const ChartAxis *axis, double value) {
  Svg *svg = &chart->svg;
  const char *label = axis->scale == BINARY_LOG ? say_binary(svg->arena, value, axis->unit)
                                                : arena_format(svg->arena, "%g", value + 0.0);
  if (axis == &chart->x) {
    double x = chart_point(chart, value, chart->y.low).x;
    svg_line(svg, (Point){x, BOTTOM}, (Point){x, BOTTOM + 5}, "stroke='" INK "'");
    svg_text(svg, (Point){x, BOTTOM + 19}, "text-anchor='middle'", "%s", label);
  } else {
    double y = chart_point(chart, chart->x.low, value).y;
    svg_line(svg, (Point){LEFT, y}, (Point){RIGHT, y}, "stroke='#e6e6e6'");
    svg_text(svg, (Point){LEFT - 8, y + 4}, "text-anchor='end'", "%s", label);
  }
}

static void draw_decades(Chart *chart, const ChartAxis *axis) {
  static const double multiples[] = {1, 2, 5};
  int used = axis->high < 1e4 * axis->low ? COUNT_OF(multiples) : 1;
  for (int decade = (int)floor(log10(axis->low)); decade <= log10(axis->high); decade++)
    for (int i = 0; i < used; i++) {
      double value = multiples[i] * pow(10, decade);
      if (value >= axis->low && value <= axis->high)
        draw_tick(chart, axis, value);
    }
}

static void draw_ticks(Chart *chart, const ChartAxis *axis, double step) {
  if (axis->scale == DECIMAL_LOG) {
    draw_decades(chart, axis);
    return;
  }
  const double slack = 1e-9;
  double grain = axis->scale == LINEAR ? step : 1;
  double first = ceil(warp(axis, axis->low) / grain - slack) * grain;
  for (int i = 0; first + i * step <= warp(axis, axis->high) + slack * step; i++)
    draw_tick(chart, axis, unwarp(axis, first + i * step));
}

void chart_begin(Chart *chart, const char *title, const char *subtitle) {
  Svg *svg = &chart->svg;
  double across = round_outward(&chart->x, 0.03);
  double up = round_outward(&chart->y, chart->y.scale == LINEAR ? 0 : 0.04);
  svg_text(svg, (Point){LEFT, 26}, "font-size='15' font-weight='bold'", "%s", title);
  svg_text(svg, (Point){LEFT, 44}, "fill='" MUTED_INK "'", "%s", subtitle);
  draw_ticks(chart, &chart->y, up);
  if (!chart->x.hides_ticks)
    draw_ticks(chart, &chart->x, across);
  svg_path(svg, (Point[]){{LEFT, TOP}, {LEFT, BOTTOM}, {RIGHT, BOTTOM}}, 3, "stroke='" INK "'");
  svg_text(svg, (Point){(LEFT + RIGHT) / 2.0, BOTTOM + 41}, "text-anchor='middle' font-size='13'",
           "%s", chart->x.title);
  svg_text(svg, (Point){-(TOP + BOTTOM) / 2.0, 20},
           "text-anchor='middle' font-size='13' transform='rotate(-90)'", "%s", chart->y.title);
}

static void draw_series(Svg *svg, int series, const Point *points, int count) {
  const char *look =
      series < 0 ? "stroke='#888888' stroke-width='1.5' stroke-dasharray='6 4'"
                 : arena_format(svg->arena, "stroke='%s' stroke-width='1.8'", svg_colour(series));
  if (count > 1)
    svg_path(svg, points, count, look);
}

void chart_series(Chart *chart, int series, const char *name, const Point *points, int count) {
  Svg *svg = &chart->svg;
  draw_series(svg, series, points, count);
  for (int i = 0; series >= 0 && i < count; i++)
    svg_marker(svg, points[i], series);

  double y = TOP + 8 + 20 * chart->legend_rows++;
  draw_series(svg, series, (Point[]){{RIGHT + 16, y}, {RIGHT + 42, y}}, count > 1 ? 2 : 1);
  if (series >= 0)
    svg_marker(svg, (Point){RIGHT + 29, y}, series);
  svg_text(svg, (Point){RIGHT + 49, y + 4}, "", "%s", name);
  chart->legend_characters = (int)max_i64(chart->legend_characters, (int64_t)strlen(name));
}

memrun_error *chart_save(const Chart *chart, const char *path) {
  Point size = {RIGHT + 60 + 7.0 * chart->legend_characters,
                fmax(HEIGHT, TOP + 20.0 * chart->legend_rows)};
  return svg_save(&chart->svg, size, path);
}
