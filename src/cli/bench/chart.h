// A pair of axes with a grid, and a legend to their right.
#pragma once

#include "cli/inspect/svg.h"

// The first two have ticks at 1, 2 or 5 times a power of ten, and the last at powers of two.
typedef enum { LINEAR, DECIMAL_LOG, BINARY_LOG } Scale;

typedef struct {
  const char *title;
  Scale scale;
  const char *unit; // of the ticks of a BINARY_LOG
  double low, high; // set by `axis_include`
  bool has_values, hides_ticks;
} ChartAxis;

typedef struct {
  Svg svg;
  ChartAxis x, y;
  int legend_rows;
  int legend_characters; // in the longest row
} Chart;

void axis_include(ChartAxis *axis, double value);

// Rounds the axes' ranges outward, and draws them.
void chart_begin(Chart *chart, const char *title, const char *subtitle);
Point chart_point(const Chart *chart, double x, double y);
// Points are in the picture already. A negative `series` is a dashed line without markers.
void chart_series(Chart *chart, int series, const char *name, const Point *points, int count);
memrun_error *chart_save(const Chart *chart, const char *path);
