// Results in Google Benchmark's schema. What it has no field for is given as user counters.
#include "cli/bench/results.h"
#include "cli/inspect/records.h"
#include "cli/inspect/wording.h"

#include <inttypes.h>
#include <time.h>

static json_t *context_record(const Results *results) {
  char date[32] = "";
  struct tm now;
  if (gmtime_r(&(time_t){time(NULL)}, &now))
    strftime(date, sizeof date, "%FT%T+00:00", &now);
  json_t *caches = json_array();
  for (int level = 0; level < COUNT_OF(results->machine.cache_bytes); level++)
    json_array_append_new(caches, json_pack("{ss si sI}", "type", level ? "Unified" : "Data",
                                            "level", level + 1, "size",
                                            (json_int_t)results->machine.cache_bytes[level]));
  return json_pack("{ss ss si so ss ss si sb}", "date", date, "executable", "memrun", "num_cpus",
                   runtime_available_cpus(), "caches", caches, "library_version", memrun_version(),
                   "library_build_type", "release", "json_schema_version", 1, "cold",
                   results->is_cold);
}

static void put_integer(json_t *record, const char *key, int64_t value) {
  json_object_set_new(record, key, json_integer(value));
}

static void put_real(json_t *record, const char *key, double value) {
  json_object_set_new(record, key, json_real(value));
}

static void put_counters(json_t *record, const Measurement *measurement) {
  const Timing *timing = &measurement->timing;
  put_real(record, "bytes_per_second", bytes_per_second(measurement));
  put_real(record, "flops_per_second", flops_per_second(measurement));
  put_integer(record, "bytes_loaded", measurement->counts.loaded);
  put_integer(record, "bytes_stored", measurement->counts.stored);
  put_integer(record, "flops", measurement->counts.flops);
  put_integer(record, "working_set", measurement->working_set);
  put_real(record, "machine_bytes_per_second", measurement->bandwidth);
  put_real(record, "machine_flops_per_second", measurement->peak_flops);
  put_real(record, "mean_time", timing->mean * 1e9);
  put_real(record, "stddev_time", timing->deviation * 1e9);
  put_real(record, "min_time", timing->least * 1e9);
  put_real(record, "max_time", timing->most * 1e9);
  put_real(record, "compile_time", timing->compile_seconds * 1e9);
  put_integer(record, "batch", timing->batch);
  put_integer(record, "restored", measurement->is_restored);
  put_integer(record, "noisy", timing->is_noisy);
}

static json_t *benchmark_record(const Results *results, int function, int point) {
  const Measurement *measurement = result_at(results, function, point);
  const Timing *timing = &measurement->timing;
  const char *name = results->names.items[function];
  if (results->sweep)
    name = arena_format(results->arena, "%s/%s:%" PRId64, name,
                        printable(results->arena, results->sweep->name),
                        results->sweep->values.items[point]);
  json_t *record =
      json_pack("{ss si si ss ss si si si}", "name", name, "family_index", function,
                "per_family_instance_index", point, "run_name", name, "run_type", "iteration",
                "repetitions", 1, "repetition_index", 0, "threads", results->threads);
  put_integer(record, "iterations", timing->runs * timing->batch);
  put_real(record, "real_time", timing->median * 1e9);
  put_real(record, "cpu_time", timing->median * timing->cpu_share * 1e9);
  json_object_set_new(record, "time_unit", json_string("ns"));
  put_counters(record, measurement);
  if (results->is_suite)
    put_real(record, "memcpy_bytes_per_second", results->bandwidths[point].of_memcpy);
  return record;
}

memrun_error *print_result_records(const Results *results, Format format) {
  json_t *benchmarks = json_array();
  for (int function = 0; function < results->names.count; function++)
    for (int point = 0; point < results->points; point++)
      json_array_append_new(benchmarks, benchmark_record(results, function, point));
  json_t *report =
      json_pack("{so so}", "context", context_record(results), "benchmarks", benchmarks);
  return records_print(report, format, "benchmarks");
}
