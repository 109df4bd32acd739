// Results for people: a paragraph for each function, or a table for a sweep.
#include "cli/bench/results.h"
#include "cli/inspect/wording.h"

#include <inttypes.h>

static const char *plural(int64_t count) {
  return count == 1 ? "" : "s";
}

static const char *say_rate(Arena *arena, double per_second) {
  double rate = per_second / 1e9;
  return arena_format(arena, rate >= 99.95 ? "%.0f" : rate >= 0.9995 ? "%.1f" : "%.2g", rate);
}

static const char *say_working_set(const Results *results, int64_t bytes) {
  return arena_format(results->arena, "%s, %s", say_binary(results->arena, (double)bytes, "B"),
                      results->is_cold ? "cold" : level_holding(&results->machine, bytes));
}

// ---- One point

static void print_times(Arena *arena, const Measurement *measurement) {
  const Timing *timing = &measurement->timing;
  printf("  Time (median)      %s\n", styled(arena, GREEN, say_seconds(arena, timing->median)));
  printf("  Time (mean ± σ)    %s ± %s\n", say_seconds(arena, timing->mean),
         say_seconds(arena, timing->deviation));
  printf("  Range (min … max)  %s … %s, in %" PRId64 " run%s", say_seconds(arena, timing->least),
         say_seconds(arena, timing->most), timing->runs, plural(timing->runs));
  if (timing->batch > 1)
    printf(" of %" PRId64 " calls", timing->batch);
  printf("%s\n", measurement->is_restored ? ", on restored inputs" : "");
  printf("  Compile            %s\n", say_seconds(arena, timing->compile_seconds));
}

static void print_rate(Arena *arena, const char *title, double rate, double limit, const char *unit,
                       const char *condition) {
  printf("  %-19s%s %s, %.0f%% of this machine's %s %s\n", title,
         styled(arena, BOLD, say_rate(arena, rate)), unit, 100 * rate / limit,
         say_rate(arena, limit), condition);
}

static void print_function(const Results *results, int function) {
  Arena *arena = results->arena;
  const Measurement *measurement = result_at(results, function, 0);
  const Counts *counts = &measurement->counts;
  printf("%s%s@%s%s\n", function ? "\n" : "", style(BOLD), results->names.items[function],
         style(PLAIN));
  print_times(arena, measurement);
  printf("  Each call          loads %s, stores %s, %s\n",
         say_amount(arena, (double)counts->loaded, "B"),
         say_amount(arena, (double)counts->stored, "B"),
         counts->flops ? say_amount(arena, (double)counts->flops, "FLOP") : "no flops");
  if (measurement->bandwidth > 0)
    print_rate(arena, "Bandwidth", bytes_per_second(measurement), measurement->bandwidth, "GB/s",
               arena_format(arena, "(%s)", say_working_set(results, measurement->working_set)));
  if (measurement->peak_flops > 0)
    print_rate(arena, "Arithmetic", flops_per_second(measurement), measurement->peak_flops,
               "GFLOP/s",
               arena_format(arena, "(%d thread%s)", results->threads, plural(results->threads)));
  if (measurement->bandwidth > 0 && bytes_per_second(measurement) > 1.5 * measurement->bandwidth)
    printf("  %s much of what is written as loads and stores is served by registers or nearer "
           "caches.\n",
           styled(arena, BLUE, "Note:"));
  if (measurement->timing.is_noisy)
    printf("  %s the runs vary by over 10%%. Try a quieter machine, or a longer --min-time.\n",
           styled(arena, YELLOW, "Warning:"));
}

static int fastest_at(const Results *results, int point) {
  int fastest = 0;
  for (int i = 1; i < results->names.count; i++)
    if (result_at(results, i, point)->timing.median <
        result_at(results, fastest, point)->timing.median)
      fastest = i;
  return fastest;
}

static double slowdown(const Results *results, int function, int point) {
  return result_at(results, function, point)->timing.median /
         result_at(results, fastest_at(results, point), point)->timing.median;
}

static void print_comparison(const Results *results) {
  int fastest = fastest_at(results, 0);
  printf("\n%s\n  @%s ran\n", styled(results->arena, BOLD, "Summary"),
         results->names.items[fastest]);
  for (int i = 0; i < results->names.count; i++)
    if (i != fastest)
      printf("  %s%8.2f%s times as fast as @%s\n", style(GREEN), slowdown(results, i, 0),
             style(PLAIN), results->names.items[i]);
}

// ---- Sweeps

static void add_rate(Grid *grid, double rate, double limit) {
  grid_add(grid, PLAIN, "%s", limit > 0 ? say_rate(grid->arena, rate) : "-");
  if (limit > 0)
    grid_add(grid, FAINT, "%.0f%%", 100 * rate / limit);
  else
    grid_add(grid, FAINT, "-");
}

static void add_point(Grid *grid, const Results *results, int function, int point) {
  Arena *arena = results->arena;
  const Measurement *measurement = result_at(results, function, point);
  const Timing *timing = &measurement->timing;
  grid_add(grid, PLAIN, "%" PRId64, results->sweep->values.items[point]);
  grid_add(grid, PLAIN, "%s", say_working_set(results, measurement->working_set));
  grid_add(grid, GREEN, "%s", say_seconds(arena, timing->median));
  grid_add(grid, timing->is_noisy ? YELLOW : FAINT, "%s%.0f%%", timing->is_noisy ? "noisy " : "",
           100 * timing->deviation / timing->mean);
  add_rate(grid, bytes_per_second(measurement), measurement->bandwidth);
  add_rate(grid, flops_per_second(measurement), measurement->peak_flops);
  grid_add(grid, FAINT, "%s", say_seconds(arena, timing->compile_seconds));
  if (results->names.count > 1)
    grid_add(grid, PLAIN, "%.2f", slowdown(results, function, point));
}

static void print_sweep(const Results *results, int function) {
  bool compares = results->names.count > 1;
  Grid grid = {results->arena, compares ? "rlrrrrrrrr" : "rlrrrrrrr"};
  grid_add(&grid, BOLD, "%s", printable(results->arena, results->sweep->name));
  grid_add_titles(&grid, "working set|median|σ|GB/s|of limit|GFLOP/s|of peak|compile");
  if (compares)
    grid_add_titles(&grid, "÷ fastest");
  for (int point = 0; point < results->points; point++)
    add_point(&grid, results, function, point);
  printf("%s%s@%s%s\n", function ? "\n" : "", style(BOLD), results->names.items[function],
         style(PLAIN));
  grid_print(&grid, 2);
}

static void print_suite(const Results *results) {
  Arena *arena = results->arena;
  Text alignments = {.arena = arena};
  text_append(&alignments, "lrr");
  Grid grid = {arena};
  grid_add_titles(&grid, "working set");
  for (int i = 0; i < results->names.count; i++) {
    text_append(&alignments, "r");
    grid_add(&grid, BOLD, "%s", results->names.items[i]);
  }
  grid_add_titles(&grid, "memcpy|limit");
  grid.alignments = text_string(&alignments);

  bool is_noisy = false;
  for (int point = 0; point < results->points; point++) {
    Bandwidth limit = results->bandwidths[point];
    grid_add(&grid, PLAIN, "%s",
             say_working_set(results, result_at(results, 0, point)->working_set));
    for (int i = 0; i < results->names.count; i++) {
      const Measurement *measurement = result_at(results, i, point);
      is_noisy |= measurement->timing.is_noisy;
      grid_add(&grid, measurement->timing.is_noisy ? YELLOW : PLAIN, "%s%s",
               measurement->timing.is_noisy ? "~" : "",
               say_rate(arena, bytes_per_second(measurement)));
    }
    grid_add(&grid, FAINT, "%s", limit.of_memcpy > 0 ? say_rate(arena, limit.of_memcpy) : "-");
    grid_add(&grid, FAINT, "%s", say_rate(arena, limit.best));
  }
  printf("GB/s loaded and stored in copying a matrix of f32, on up to %d thread%s\n\n",
         results->threads, plural(results->threads));
  grid_print(&grid, 0);
  if (is_noisy)
    puts("\n~ marks runs that vary by over 10%.");
}

void print_results(const Results *results) {
  if (results->is_suite) {
    print_suite(results);
    return;
  }
  for (int i = 0; i < results->names.count; i++)
    (results->sweep ? print_sweep : print_function)(results, i);
  if (!results->sweep && results->names.count > 1)
    print_comparison(results);
}
