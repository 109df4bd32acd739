// An input is read on its own, checked against its parameter, and then placed in memory.
//
// A pointer takes any array that states its element type, or `null`.
#include "cli/data/arguments.h"

#include "cli/data/literal.h"
#include "cli/data/placement.h"
#include "engine/error.h"

#include <stdlib.h>
#include <string.h>

static bool is_number(const memrun_type *type) {
  return type->kind == MEMRUN_INT || type->kind == MEMRUN_FLOAT;
}

static memrun_layout required_layout(const memrun_type *type) {
  return type->kind == MEMRUN_MEMREF ? type->layout : (memrun_layout){is_number(type) ? 0 : -1};
}

static bool has_type(const Datum *datum, const LiteralDefaults *wanted) {
  const memrun_layout *shape = &datum->view.layout;
  for (int d = 0; d < min_i64(shape->rank, wanted->shape.rank); d++)
    if (wanted->shape.sizes[d] != MEMRUN_DYNAMIC && wanted->shape.sizes[d] != shape->sizes[d])
      return false;
  return (wanted->shape.rank < 0 || wanted->shape.rank == shape->rank) &&
         (!wanted->has_element || elements_agree(datum->element, wanted->element));
}

static memrun_error *make_datum(const memrun_type *type, const char *input, uint64_t seed,
                                int64_t open_size, Datum *datum) {
  LiteralDefaults wanted = {type->kind != MEMRUN_POINTER, element_of_type(type),
                            required_layout(type), open_size, seed};
  const char *text = input;
  Placement placement;
  memrun_error *error = placement_parse(&text, &placement);
  if (error)
    return error;
  if (open_size && !*text)
    text = is_number(type) ? "1" : "random";
  else if (is_number(type) && text != input)
    return BAD_DATA("a number cannot be given a placement");
  if ((error = literal_read(text, &wanted, datum)))
    return error;
  if (!has_type(datum, &wanted))
    return *text == '@' ? BAD_DATA("expected %s, but '%s' holds %s", type->text, text + 1,
                                   datum_type(datum).text)
                        : BAD_DATA("expected %s, found %s", type->text, datum_type(datum).text);
  if (is_number(type))
    return NULL;
  bool is_arbitrary = *text != '@' && strstr(text, "random");
  return placement_apply(&placement, &wanted.shape, is_arbitrary, datum);
}

static memrun_value as_argument(const memrun_type *type, const Datum *datum) {
  memrun_value value = {type->kind};
  if (type->kind == MEMRUN_MEMREF) {
    value.view = (memrun_view){type->dtype, datum->view.layout, datum->view.data};
  } else if (type->kind == MEMRUN_POINTER) {
    value.p = cursor_begin(&datum->view).address;
  } else {
    Number number = element_load(datum->element, datum->view.data);
    if (type->kind == MEMRUN_INT)
      value.i = number.integer;
    else
      value.f = number.real;
  }
  return value;
}

static memrun_error *make_argument(const memrun_type *type, const char *input, size_t index,
                                   int64_t open_size, Arguments *arguments) {
  if (type->kind == MEMRUN_OTHER)
    return error_format(MEMRUN_ERROR_UNSUPPORTED,
                        "unsupported: %s cannot be passed from outside the program; call the "
                        "function from one that takes numbers and memrefs",
                        type->text);
  if (type->kind == MEMRUN_POINTER && !strcmp(input, "null"))
    input = "0xi8=";
  memrun_error *error = make_datum(type, input, index, open_size, &arguments->data[index]);
  if (!error)
    arguments->values[index] = as_argument(type, &arguments->data[index]);
  return error;
}

static memrun_error *wrong_count(const memrun_signature *signature, size_t ninputs) {
  size_t nargs = signature->nargs;
  return BAD_DATA("@%s takes %zu argument%s, but %zu %s given with --input%s%s", signature->name,
                  nargs, nargs == 1 ? "" : "s", ninputs, ninputs == 1 ? "was" : "were",
                  ninputs < nargs ? "; the next is " : "",
                  ninputs < nargs ? signature->args[ninputs].text : "");
}

// An `open_size` of 0 invents nothing.
memrun_error *arguments_invent(const memrun_signature *signature, const char *const *inputs,
                               size_t ninputs, int64_t open_size, Arguments *arguments) {
  size_t nargs = signature->nargs;
  *arguments = (Arguments){0};
  if (ninputs > nargs || (ninputs < nargs && !open_size))
    return wrong_count(signature, ninputs);
  memrun_value *values = calloc(nargs + 1, sizeof *values);
  Datum *data = calloc(nargs + 1, sizeof *data);
  *arguments = (Arguments){data ? nargs : 0, values, data};
  memrun_error *error = values && data ? NULL : error_out_of_memory();
  for (size_t i = 0; values && data && !error && i < nargs; i++) {
    const char *input = i < ninputs && inputs[i] ? inputs[i] : "";
    error = error_about(make_argument(&signature->args[i], input, i, open_size, arguments),
                        "arg%zu of @%s", i, signature->name);
  }
  if (error)
    arguments_release(arguments);
  return error;
}

memrun_error *arguments_make(const memrun_signature *signature, const char *const *inputs,
                             size_t ninputs, Arguments *arguments) {
  return arguments_invent(signature, inputs, ninputs, 0, arguments);
}

void arguments_release(Arguments *arguments) {
  for (size_t i = 0; i < arguments->count; i++)
    datum_release(&arguments->data[i]);
  free(arguments->values);
  free(arguments->data);
  *arguments = (Arguments){0};
}
