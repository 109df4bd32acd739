// Each `--output` and `--expected-output` is about the next result, unless it begins with `argN`.
//
// Results are printed after everything that the program prints itself. Numbers look as
// mlir-runner's do, and a memref as the literal that would give it as an input.
#include "cli/data/outputs.h"

#include "cli/data/literal.h"
#include "cli/data/npy.h"
#include "cli/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- What the options are about

typedef struct {
  bool is_argument;
  size_t index;
  const char *text; // the rest of the option
} Request;

static Request next_request(const char *option, size_t *results_taken) {
  if (!strncmp(option, "arg", 3) && isdigit((unsigned char)option[3])) {
    char *end;
    size_t index = strtoull(option + 3, &end, 10);
    if (!*end || *end == '=')
      return (Request){true, index, *end ? end + 1 : "-"};
  }
  return (Request){false, (*results_taken)++, option};
}

static memrun_error *about(memrun_error *error, const char *flag, Request request) {
  return error_about(error, "%s for %s%zu", flag, request.is_argument ? "arg" : "result ",
                     request.index);
}

static memrun_error *check_request(const memrun_signature *signature, Request request,
                                   bool is_output) {
  size_t count = request.is_argument ? signature->nargs : signature->nresults;
  if (request.index >= count)
    return BAD_DATA("@%s has %zu %s%s%s", signature->name, count,
                    request.is_argument ? "argument" : "result", count == 1 ? "" : "s",
                    request.is_argument || !signature->nargs
                        ? ""
                        : "; for an argument that it writes to, put 'argN=' in front");
  const memrun_type *type =
      &(request.is_argument ? signature->args : signature->results)[request.index];
  if (request.is_argument && type->kind != MEMRUN_MEMREF && type->kind != MEMRUN_POINTER)
    return BAD_DATA("it is an %s, which the function cannot change", type->text);
  bool is_printed = is_output && !strcmp(request.text, "-");
  if (!request.is_argument && type->kind == MEMRUN_POINTER && !is_printed)
    return BAD_DATA("it is a pointer, whose data has no known shape");
  if (is_output && !is_printed && (request.text[0] != '@' || !request.text[1]))
    return BAD_DATA("expected '@FILE', or '-' to print it, found '%s'", request.text);
  return NULL;
}

static memrun_error *check_all(const memrun_signature *signature, StringList list, bool is_output) {
  memrun_error *error = NULL;
  size_t taken = 0;
  for (int i = 0; i < list.count && !error; i++) {
    Request request = next_request(list.items[i], &taken);
    error = about(check_request(signature, request, is_output),
                  is_output ? "--output" : "--expected-output", request);
  }
  return error;
}

memrun_error *outputs_check(const memrun_signature *signature, const Options *options) {
  memrun_error *error = check_all(signature, options->outputs, true);
  return error ? error : check_all(signature, options->expected_outputs, false);
}

static size_t count_results_taken(StringList list) {
  size_t taken = 0;
  for (int i = 0; i < list.count; i++)
    next_request(list.items[i], &taken);
  return taken;
}

// ---- What the call left

typedef struct {
  const memrun_signature *signature;
  const Arguments *arguments;
  const memrun_value *results;
  double scalar; // room for the number that `find_datum` last gave
} Outcome;

// The datum is borrowed.
static Datum find_datum(Outcome *outcome, Request request) {
  if (request.is_argument) {
    const memrun_type *type = &outcome->signature->args[request.index];
    Datum datum = outcome->arguments->data[request.index];
    // A signless type says nothing, so unsigned data goes out as it came in.
    if (type->kind == MEMRUN_MEMREF && element_of_type(type).sign != SIGN_EITHER)
      datum.element = element_of_type(type);
    return datum;
  }
  const memrun_value *value = &outcome->results[request.index];
  Element element = element_of_type(&outcome->signature->results[request.index]);
  if (value->kind == MEMRUN_MEMREF)
    return (Datum){element, value->view};
  element_store(element, &outcome->scalar, (Number){value->i, value->f});
  return (Datum){element, memrun_wrap(&outcome->scalar, element.dtype, 0, NULL)};
}

static void print(Outcome *outcome, Request request) {
  const memrun_value *value = request.is_argument ? NULL : &outcome->results[request.index];
  if (value && value->kind == MEMRUN_POINTER) {
    printf("0x%" PRIxPTR "\n", (uintptr_t)value->p);
    return;
  }
  Datum datum = find_datum(outcome, request);
  if (!value || value->kind == MEMRUN_MEMREF)
    literal_print(stdout, &datum);
  else if (value->kind == MEMRUN_FLOAT)
    printf("%e\n", value->f);
  else
    puts(number_format(datum.element, (Number){value->i}).text);
}

// ---- Comparing

// Any NaN is as good as another, and an infinity is near nothing else.
static bool is_near(double found, double expected, double tolerance) {
  return found == expected || (isnan(found) && isnan(expected)) ||
         (isfinite(expected) && fabs(found - expected) <= tolerance * fmax(1, fabs(expected)));
}

static Phrase format_indices(const Cursor *cursor) {
  Phrase phrase = {""};
  char *end = phrase.text;
  for (int d = 0, rank = cursor->view->layout.rank; d < rank; d++)
    end += sprintf(end, "%s%" PRId64 "%s", d ? ", " : " at [", cursor->indices[d],
                   d == rank - 1 ? "]" : "");
  return phrase;
}

static memrun_error *compare_elements(const Datum *found, const Datum *expected, double tolerance) {
  Element element = found->element;
  memrun_error *first = NULL;
  int64_t differences = 0;
  for (Cursor at = cursor_begin(&found->view), other = cursor_begin(&expected->view); at.address;
       cursor_advance(&at), cursor_advance(&other)) {
    Number a = element_load(element, at.address), b = element_load(element, other.address);
    if (a.integer == b.integer && is_near(a.real, b.real, tolerance) &&
        is_near(a.imaginary, b.imaginary, tolerance))
      continue;
    if (!differences++)
      first =
          error_format(ERROR_DIFFERENT, "expected %s%s, found %s", number_format(element, b).text,
                       format_indices(&at).text, number_format(element, a).text);
  }
  if (found->view.layout.rank == 0)
    return first;
  return error_about(first, "%" PRId64 " of %" PRId64 " elements differ%s", differences,
                     layout_count(&found->view.layout), differences == 1 ? "s" : "");
}

static memrun_error *compare(const Datum *found, Request request, double tolerance) {
  const memrun_layout *shape = &found->view.layout;
  LiteralDefaults like = {true, found->element, *shape, .seed = request.index};
  Datum expected;
  memrun_error *error = literal_read(request.text, &like, &expected);
  if (error)
    return error;
  if (!elements_agree(found->element, expected.element) ||
      expected.view.layout.rank != shape->rank ||
      memcmp(expected.view.layout.sizes, shape->sizes, sizeof(int64_t) * shape->rank))
    error = error_format(ERROR_DIFFERENT, "expected %s, found %s", datum_type(&expected).text,
                         datum_type(found).text);
  else
    error = compare_elements(found, &expected, tolerance);
  datum_release(&expected);
  return *request.text == '@' ? error_about(error, "against '%s'", request.text + 1) : error;
}

static memrun_error *compare_all(Outcome *outcome, const Options *options) {
  memrun_error *error = NULL;
  size_t taken = 0;
  for (int i = 0; i < options->expected_outputs.count && !error; i++) {
    Request request = next_request(options->expected_outputs.items[i], &taken);
    Datum found = find_datum(outcome, request);
    error = about(compare(&found, request, options->tolerance), "--expected-output", request);
  }
  return error;
}

// ---- Saving and printing

static memrun_error *deliver_all(Outcome *outcome, const Options *options) {
  memrun_error *error = NULL;
  size_t taken = 0, compared = count_results_taken(options->expected_outputs);
  for (int i = 0; i < options->outputs.count && !error; i++) {
    Request request = next_request(options->outputs.items[i], &taken);
    if (*request.text != '@') {
      print(outcome, request);
      continue;
    }
    Datum datum = find_datum(outcome, request);
    error = write_whole_with(request.text + 1, npy_write, &datum);
  }
  for (size_t i = taken; i < outcome->signature->nresults && !error; i++)
    if (i >= compared || outcome->results[i].kind != MEMRUN_MEMREF)
      print(outcome, (Request){false, i});
  return error;
}

// The comparison comes first, since an output may replace the very file that it is compared with.
memrun_error *outputs_deliver(const memrun_signature *signature, const Options *options,
                              const Arguments *arguments, const memrun_value *results) {
  Outcome outcome = {signature, arguments, results};
  memrun_error *difference = compare_all(&outcome, options);
  memrun_error *error = deliver_all(&outcome, options);
  if (!error)
    return difference;
  memrun_error_free(difference);
  return error;
}
