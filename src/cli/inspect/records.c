#include "cli/inspect/records.h"

#include "engine/error.h"

#include <stdlib.h>
#include <string.h>

enum { DIGITS = JSON_REAL_PRECISION(9) };

json_t *json_of_integers(const int64_t *integers, int count) {
  json_t *array = json_array();
  for (int i = 0; i < count; i++)
    json_array_append_new(array, json_integer(integers[i]));
  return array;
}

// An apostrophe keeps a spreadsheet from taking a name for a formula.
static void print_quoted(const char *text) {
  fputs(*text && strchr("=+-@", *text) ? "\"'" : "\"", stdout);
  for (; *text; text++)
    printf(*text == '"' ? "%c\"" : "%c", *text);
  putchar('"');
}

static void print_field(const json_t *value) {
  char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | DIGITS);
  if (json_is_string(value))
    print_quoted(json_string_value(value));
  else if (dumped && (json_is_array(value) || json_is_object(value)))
    print_quoted(dumped);
  else if (dumped)
    fputs(dumped, stdout);
  free(dumped);
}

// Every row has the same keys. For no `row`, prints those.
static void print_row(json_t *first, const json_t *row) {
  const char *key, *separator = "";
  json_t *value;
  json_object_foreach(first, key, value) {
    printf("%s%s", separator, row ? "" : key);
    if (row)
      print_field(json_object_get(row, key));
    separator = ",";
  }
  putchar('\n');
}

memrun_error *records_print(json_t *report, Format format, const char *table) {
  if (!report)
    return error_out_of_memory();
  const json_t *rows = json_object_get(report, table);
  if (format == FORMAT_JSON) {
    json_dumpf(report, stdout, JSON_INDENT(2) | DIGITS);
    putchar('\n');
  } else if (json_array_size(rows)) {
    print_row(json_array_get(rows, 0), NULL);
    for (size_t i = 0; i < json_array_size(rows); i++)
      print_row(json_array_get(rows, 0), json_array_get(rows, i));
  }
  json_decref(report);
  return NULL;
}
