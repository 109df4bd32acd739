// Results as a picture: a sweep against the sizes of the caches, or one point on the roofline.
#include "cli/bench/chart.h"
#include "cli/bench/results.h"
#include "cli/inspect/wording.h"

#include <math.h>

static const char *subtitle_of(const Results *results, const char *more) {
  return arena_format(results->arena, "median of %s runs, on up to %d thread%s%s",
                      results->is_cold ? "cold" : "warm", results->threads,
                      results->threads == 1 ? "" : "s", more);
}

// ---- Sweeps

static double working_set_at(const Results *results, int point) {
  return (double)result_at(results, 0, point)->working_set;
}

// Whether the sweep is one of sizes, which are best shown in bytes.
static bool varies_size(const Results *results) {
  for (int point = 1; point < results->points; point++)
    if (working_set_at(results, point) <= working_set_at(results, point - 1) ||
        bytes_moved(result_at(results, 0, point)) <= bytes_moved(result_at(results, 0, point - 1)))
      return false;
  return working_set_at(results, 0) > 0;
}

static double *choose_x_axis(const Results *results, ChartAxis *axis) {
  bool is_size = varies_size(results);
  *axis = (ChartAxis){is_size ? "working set" : results->sweep->name, .unit = is_size ? "B" : ""};
  double *xs = NEW_ARRAY(results->arena, double, results->points);
  for (int point = 0; point < results->points; point++) {
    xs[point] =
        is_size ? working_set_at(results, point) : (double)results->sweep->values.items[point];
    axis_include(axis, xs[point]);
  }
  bool is_even = results->points > 2 && xs[1] - xs[0] == xs[2] - xs[1];
  axis->scale =
      axis->low > 0 && axis->high >= 4 * axis->low && (is_size || !is_even) ? BINARY_LOG : LINEAR;
  return xs;
}

// Marks where the working set outgrows a cache, between the two points on either side.
static void mark_cache(Chart *chart, const Results *results, const double *xs, int level) {
  double bytes = (double)results->machine.cache_bytes[level];
  for (int point = 1; point < results->points; point++) {
    double below = working_set_at(results, point - 1), above = working_set_at(results, point);
    if (below > bytes || above <= bytes)
      continue;
    double x = xs[point - 1] + (xs[point] - xs[point - 1]) * (bytes - below) / (above - below);
    Point top = chart_point(chart, x, chart->y.high);
    svg_line(&chart->svg, top, chart_point(chart, x, chart->y.low),
             "stroke='#999999' stroke-dasharray='2 3'");
    svg_text(&chart->svg, (Point){top.x - 5, top.y + 14},
             "text-anchor='end' font-size='11' fill='" MUTED_INK "'", "L%d, %s", level + 1,
             say_binary(results->arena, bytes, "B"));
    return;
  }
}

static bool all_move_bytes(const Results *results) {
  for (int i = 0; i < results->names.count * results->points; i++)
    if (bytes_moved(&results->measurements[i]) == 0)
      return false;
  return true;
}

// Series -1 is the machine's limit.
static double height_of(const Results *results, bool is_rate, int series, int point) {
  const Measurement *measurement = result_at(results, series < 0 ? 0 : series, point);
  return !is_rate     ? measurement->timing.median * 1e9
         : series < 0 ? measurement->bandwidth / 1e9
                      : bytes_per_second(measurement) / 1e9;
}

static void plot_sweep(Chart *chart, const Results *results) {
  bool is_rate = all_move_bytes(results);
  const double *xs = choose_x_axis(results, &chart->x);
  chart->y = (ChartAxis){is_rate ? "GB/s loaded and stored" : "nanoseconds per call"};
  for (int series = -is_rate; series < results->names.count; series++)
    for (int point = 0; point < results->points; point++)
      axis_include(&chart->y, height_of(results, is_rate, series, point));
  if (chart->y.high > 30 * chart->y.low)
    chart->y.scale = DECIMAL_LOG;
  else
    chart->y.low = 0;
  chart->y.high *= chart->y.scale == LINEAR ? 1.06 : 1.25; // room for the caches' names

  const char *what = results->is_suite ? "Copying a matrix: bandwidth"
                     : is_rate         ? "Bandwidth"
                                       : "Time";
  chart_begin(chart, arena_format(results->arena, "%s by %s", what, chart->x.title),
              subtitle_of(results, ""));
  for (int level = 0; level < COUNT_OF(results->machine.cache_bytes); level++)
    mark_cache(chart, results, xs, level);
  Point *points = NEW_ARRAY(results->arena, Point, results->points);
  for (int series = -is_rate; series < results->names.count; series++) {
    for (int point = 0; point < results->points; point++)
      points[point] = chart_point(chart, xs[point], height_of(results, is_rate, series, point));
    chart_series(chart, series, series < 0 ? "machine's limit" : results->names.items[series],
                 points, results->points);
  }
}

// ---- The roofline

static bool all_have_intensity(const Results *results) {
  for (int i = 0; i < results->names.count; i++)
    if (!results->measurements[i].counts.flops)
      return false;
  return all_move_bytes(results);
}

// The roof is for bytes that come from where the working set lies. A kernel that reads one many
// times need fetch it from there only once.
static Point roofline_point(const Measurement *measurement) {
  const Counts *counts = &measurement->counts;
  int64_t most = measurement->working_set ? measurement->working_set : INT64_MAX;
  double traffic = (double)(min_i64(counts->loaded, most) + min_i64(counts->stored, most));
  return (Point){(double)counts->flops / traffic, flops_per_second(measurement) / 1e9};
}

static void draw_roof(Chart *chart, double bandwidth, double peak) {
  double start = fmax(chart->x.low, chart->y.low / bandwidth);
  Point roof[] = {chart_point(chart, start, start * bandwidth),
                  chart_point(chart, peak / bandwidth, peak),
                  chart_point(chart, chart->x.high, peak)};
  chart_series(chart, -1, "machine's limit", roof, COUNT_OF(roof));
  svg_text(&chart->svg, (Point){roof[2].x, roof[2].y - 8}, "text-anchor='end' fill='" MUTED_INK "'",
           "%.3g GFLOP/s", peak);
  Point middle = {(roof[0].x + roof[1].x) / 2, (roof[0].y + roof[1].y) / 2};
  double slope = atan2(roof[1].y - roof[0].y, roof[1].x - roof[0].x) * 180 / M_PI;
  svg_text(&chart->svg, (Point){middle.x, middle.y - 8},
           arena_format(chart->svg.arena,
                        "text-anchor='middle' fill='" MUTED_INK
                        "' transform='rotate(%.1f %.1f %.1f)'",
                        slope, middle.x, middle.y),
           "%.3g GB/s", bandwidth);
}

// The roof is the first function's.
static void plot_roofline(Chart *chart, const Results *results) {
  Arena *arena = results->arena;
  const Measurement *first = results->measurements;
  double bandwidth = first->bandwidth / 1e9, peak = first->peak_flops / 1e9;
  chart->x = (ChartAxis){"flops per byte of unavoidable traffic", DECIMAL_LOG};
  chart->y = (ChartAxis){"GFLOP/s", DECIMAL_LOG};
  axis_include(&chart->x, peak / bandwidth / 4);
  axis_include(&chart->x, peak / bandwidth * 3);
  axis_include(&chart->y, peak * 1.3);
  axis_include(&chart->y, peak / 4);
  for (int i = 0; i < results->names.count; i++) {
    Point point = roofline_point(&results->measurements[i]);
    axis_include(&chart->x, point.x / 1.2);
    axis_include(&chart->x, point.x * 1.2);
    axis_include(&chart->y, point.y / 1.2);
    axis_include(&chart->y, point.y * 1.2);
  }
  const char *size = say_binary(arena, (double)first->working_set, "B");
  chart_begin(chart, "Roofline", subtitle_of(results, arena_format(arena, ", over %s", size)));
  draw_roof(chart, bandwidth, peak);
  for (int i = 0; i < results->names.count; i++) {
    Point point = roofline_point(&results->measurements[i]);
    Point placed = chart_point(chart, point.x, point.y);
    chart_series(chart, i, results->names.items[i], &placed, 1);
    svg_text(&chart->svg, (Point){placed.x + 9, placed.y + 4}, "font-size='11'", "%.3g", point.y);
  }
}

// Without flops there is no roofline, but there is still the bandwidth that is its slope.
static void plot_rates(Chart *chart, const Results *results) {
  bool is_rate = all_move_bytes(results);
  chart->x = (ChartAxis){"function"};
  chart->y = (ChartAxis){is_rate ? "GB/s loaded and stored" : "nanoseconds per call"};
  axis_include(&chart->x, 0);
  axis_include(&chart->x, results->names.count + 1);
  axis_include(&chart->y, 0);
  for (int series = -is_rate; series < results->names.count; series++)
    axis_include(&chart->y, height_of(results, is_rate, series, 0));
  chart->x.hides_ticks = true;
  chart_begin(chart, is_rate ? "Bandwidth" : "Time", subtitle_of(results, ""));
  for (int series = -is_rate; series < results->names.count; series++) {
    double y = height_of(results, is_rate, series, 0);
    Point ends[] = {
        chart_point(chart, series < 0 ? chart->x.low : series + 1, y),
        chart_point(chart, series < 0 ? chart->x.high : series + 1, series < 0 ? y : 0)};
    if (series >= 0)
      svg_line(&chart->svg, ends[0], ends[1],
               arena_format(results->arena, "stroke='%s' stroke-width='36' opacity='0.5'",
                            svg_colour(series)));
    chart_series(chart, series, series < 0 ? "machine's limit" : results->names.items[series], ends,
                 series < 0 ? 2 : 1);
  }
}

memrun_error *plot_results(const Results *results, const char *path) {
  Chart chart = {{.arena = results->arena}};
  if (results->sweep)
    plot_sweep(&chart, results);
  else if (all_have_intensity(results))
    plot_roofline(&chart, results);
  else
    plot_rates(&chart, results);
  return chart_save(&chart, path);
}
