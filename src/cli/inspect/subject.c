#include "cli/inspect/subject.h"

#include "cli/data/datum.h"
#include "cli/data/placement.h"
#include "engine/error.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

memrun_error *subject_open(Subject *subject, Source source, const char *entry,
                           const memrun_options *options, EngineHooks hooks) {
  *subject = (Subject){0};
  memrun_error *error;
  if ((error = engine_open(source, options, hooks, &subject->module)) ||
      (error = engine_find_entry(subject->module, entry, &subject->function)))
    return error;
  if (is_core(engine_source(subject->function)))
    return error_format(MEMRUN_ERROR_UNSUPPORTED,
                        "unsupported: '%s' is lowered already, and no longer shows what was "
                        "written; give the program that it came from",
                        source.name);
  subject->signature = memrun_signature_of(subject->function);
  error = engine_lower(subject->module, subject->function);
  return error ? error : engine_start(subject->module);
}

void subject_close(Subject *subject) {
  memrun_module_free(subject->module);
  *subject = (Subject){0};
}

memrun_error *subject_call(const Subject *subject, const Arguments *arguments) {
  size_t count = subject->signature->nresults;
  memrun_value *results = calloc(count + 1, sizeof *results);
  if (!results)
    return error_out_of_memory();
  memrun_error *error =
      memrun_call(subject->function, arguments->values, arguments->count, results, count);
  for (size_t i = 0; i < count; i++)
    if (results[i].kind == MEMRUN_MEMREF)
      memrun_view_release(&results[i].view);
  free(results);
  return error;
}

// ---- Names

const char *value_name(Arena *arena, Source source, const Value *value) {
  const char *name = source.text + value->offset;
  if (*name != '%')
    return "%?";
  int length = 1;
  while (isalnum((unsigned char)name[length]) || (name[length] && strchr("$._-", name[length])))
    length++;
  return arena_format(arena, "%.*s", length, name);
}

const Value *subject_argument(const Subject *subject, size_t index) {
  return op_body(engine_source(subject->function), 0)->arguments.items[index];
}

// ---- Arguments

static bool look_up(Recipe recipe, const char *name, int64_t *value) {
  for (int i = 0; i < recipe.variables.count; i++) {
    Variable variable = recipe.variables.items[i];
    if (strcmp(variable.name, name))
      continue;
    *value = variable.values.items[variable.values.count > 1 ? recipe.point : 0];
    if (recipe.is_used)
      recipe.is_used[i] = true;
    return true;
  }
  return false;
}

static memrun_error *substitute(Recipe recipe, const char *input, Text *text) {
  for (const char *open, *close; (open = strchr(input, '{')) && (close = strchr(open, '}'));) {
    const char *name = arena_format(text->arena, "%.*s", (int)(close - open - 1), open + 1);
    int64_t value;
    if (!look_up(recipe, name, &value))
      return BAD_DATA("an input needs {%s}; give it as --set=%s=N", name, name);
    text_format(text, "%.*s%" PRId64, (int)(open - input), input, value);
    input = close + 1;
  }
  text_append(text, input);
  return NULL;
}

static bool has_open_size(const memrun_type *type) {
  bool is_open = type->layout.rank < 0;
  for (int d = 0; d < type->layout.rank; d++)
    is_open |= type->layout.sizes[d] == MEMRUN_DYNAMIC;
  return is_open;
}

// Whether an input is `random` or a lone number, without a shape in front.
static bool fits_any_shape(const char *input) {
  memrun_error_free(placement_parse(&input, &(Placement){0}));
  const char *equals = strchr(input, '=');
  return *input != '@' && !(equals && isdigit((unsigned char)*input)) && !strpbrk(input, " ,[");
}

static bool takes_step(const memrun_type *type) {
  return type->kind == MEMRUN_MEMREF && type->layout.rank > 0 &&
         type->layout.strides[type->layout.rank - 1] == MEMRUN_DYNAMIC;
}

// Writes one argument's input to `text`, and says whether all that it needs was given.
static memrun_error *complete_input(Recipe recipe, const memrun_type *type, const char *name,
                                    const char *given, Text *text, int64_t *open_size,
                                    bool *is_complete) {
  int64_t value;
  bool is_number = type->kind == MEMRUN_INT || type->kind == MEMRUN_FLOAT;
  if (is_number && !*given && look_up(recipe, name + 1, &value))
    text_format(text, "%" PRId64, value);
  if (takes_step(type) && !strstr(given, "{stride}") && look_up(recipe, "stride", &value))
    text_format(text, "step=%" PRId64 ":", value);
  memrun_error *error = substitute(recipe, given, text);

  // An index is most likely a size, and a made-up one would time next to nothing.
  *is_complete = !(is_number && type->dtype == MEMRUN_INDEX && !text->length);
  if (!error && type->kind == MEMRUN_MEMREF && has_open_size(type) &&
      fits_any_shape(text_string(text)))
    *is_complete = look_up(recipe, "n", open_size);
  if (!error && *open_size < 1)
    return BAD_DATA("n stands for the open sizes, and must be at least 1");
  return error;
}

memrun_error *subject_arguments(const Subject *subject, Source source, Recipe recipe, Arena *arena,
                                Arguments *arguments) {
  const memrun_signature *signature = subject->signature;
  *arguments = (Arguments){0};
  size_t count = (size_t)max_i64((int64_t)signature->nargs, recipe.inputs.count);
  const char **inputs = NEW_ARRAY(arena, const char *, count);
  Text wanted = {.arena = arena};
  int64_t open_size = 1;
  for (size_t i = 0; i < signature->nargs; i++) {
    const memrun_type *type = &signature->args[i];
    const char *name = value_name(arena, source, subject_argument(subject, i));
    const char *given = i < (size_t)recipe.inputs.count ? recipe.inputs.items[i] : "";
    Text input = {.arena = arena};
    bool is_complete;
    memrun_error *error =
        complete_input(recipe, type, name, given, &input, &open_size, &is_complete);
    if (error)
      return error;
    inputs[i] = text_string(&input);
    if (!is_complete && type->kind == MEMRUN_MEMREF)
      text_format(&wanted, "\n  the shape of %s: %s; --set=n=N fills in every open size", name,
                  type->text);
    else if (!is_complete)
      text_format(&wanted, "\n  the value of %s: %s; give --set=%s=N", name, type->text, name + 1);
  }
  if (wanted.length)
    return BAD_DATA("@%s needs these, from --set or from an --input for each argument:%s",
                    signature->name, text_string(&wanted));
  return arguments_invent(signature, inputs, count, open_size, arguments);
}

memrun_error *recipe_check_used(Recipe recipe) {
  for (int i = 0; i < recipe.variables.count; i++) {
    const char *name = recipe.variables.items[i].name;
    if (!recipe.is_used[i])
      return BAD_DATA("'%s' makes no difference to any argument; write {%s} in an --input", name,
                      name);
  }
  return NULL;
}
