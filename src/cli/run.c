// Results are printed after everything that the program prints itself, a line to each. Numbers look
// as mlir-runner's do, and a memref as its shape and type, `=`, and its elements in row-major
// order.
#include "cli/run.h"

#include "runtime/print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_element(memrun_dtype dtype, const void *address) {
  union {
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    float f32[2];
    double f64[2];
  } element;
  memcpy(&element, address, memrun_dtype_size(dtype));
  switch (dtype) {
  case MEMRUN_I1:
    printf("%d", element.i8 & 1);
    break;
  case MEMRUN_I8:
  case MEMRUN_I16:
  case MEMRUN_I32:
    printf("%d", dtype == MEMRUN_I8 ? element.i8 : dtype == MEMRUN_I16 ? element.i16 : element.i32);
    break;
  case MEMRUN_I64:
  case MEMRUN_INDEX:
    printf("%" PRId64, element.i64);
    break;
  case MEMRUN_F16:
  case MEMRUN_BF16:
    printf("%g", (dtype == MEMRUN_F16 ? float_from_f16 : float_from_bf16)((uint16_t)element.i16));
    break;
  case MEMRUN_F32:
  case MEMRUN_F64:
    printf("%g", dtype == MEMRUN_F32 ? element.f32[0] : element.f64[0]);
    break;
  case MEMRUN_C64:
    printf("(%g,%g)", element.f32[0], element.f32[1]);
    break;
  case MEMRUN_C128:
    printf("(%g,%g)", element.f64[0], element.f64[1]);
  }
}

static void print_elements(const memrun_view *view, int dimension, int64_t offset, bool *is_first) {
  const memrun_layout *layout = &view->layout;
  if (dimension < layout->rank) {
    for (int64_t i = 0; i < layout->sizes[dimension]; i++)
      print_elements(view, dimension + 1, offset + i * layout->strides[dimension], is_first);
    return;
  }
  fputs(*is_first ? "" : " ", stdout);
  *is_first = false;
  print_element(view->dtype, (char *)view->data + offset * (int64_t)memrun_dtype_size(view->dtype));
}

static void print_result(const memrun_value *value, const memrun_type *type) {
  if (value->kind == MEMRUN_INT) {
    printf(type->text[0] == 'u' ? "%" PRIu64 : "%" PRId64, value->i);
  } else if (value->kind == MEMRUN_FLOAT) {
    printf("%e", value->f);
  } else if (value->kind == MEMRUN_POINTER) {
    printf("0x%" PRIxPTR, (uintptr_t)value->p);
  } else {
    const memrun_view *view = &value->view;
    for (int d = 0; d < view->layout.rank; d++)
      printf("%" PRId64 "x", view->layout.sizes[d]);
    printf("%s=", memrun_dtype_name(view->dtype));
    print_elements(view, 0, view->layout.offset, &(bool){true});
  }
  putchar('\n');
}

static memrun_error *check_result(const memrun_signature *signature, const char *expected) {
  const char *found = signature->nresults == 0   ? "void"
                      : signature->nresults == 1 ? signature->results[0].text
                                                 : "several results";
  if (!expected || !strcmp(found, expected) ||
      (!strcmp(found, "index") && !strcmp(expected, "i64")))
    return NULL;
  return error_format(MEMRUN_ERROR_BAD_ARGUMENT, "--entry-point-result is %s, but @%s returns %s",
                      expected, signature->name, found);
}

static memrun_error *call_entry(memrun_module *module, const memrun_function *entry) {
  const memrun_signature *signature = memrun_signature_of(entry);
  memrun_value *results = calloc(signature->nresults + 1, sizeof *results);
  if (!results)
    return error_format(MEMRUN_ERROR_SYSTEM, "out of memory");
  memrun_error *error = memrun_call(entry, NULL, 0, results, signature->nresults);
  if (!error)
    error = engine_stop(module);
  for (size_t i = 0; i < signature->nresults && !error; i++)
    print_result(&results[i], &signature->results[i]);
  for (size_t i = 0; i < signature->nresults; i++)
    if (results[i].kind == MEMRUN_MEMREF)
      memrun_view_release(&results[i].view);
  free(results);
  return error;
}

memrun_error *run_module(memrun_module *module, const Options *options) {
  const memrun_function *entry;
  memrun_error *error;
  if ((error = engine_find_entry(module, options->entry, &entry)) ||
      (error = engine_lower(module, entry)) ||
      (error = check_result(memrun_signature_of(entry), options->entry_result)) ||
      (error = engine_start(module)) || (error = call_entry(module, entry)))
    return error;
  if (!options->leaks)
    return NULL;
  fflush(stdout);
  return engine_report_leaks(module, stderr);
}
