// A function under study, in a module of its own, and the arguments that it is studied on.
#pragma once

#include "cli/data/arguments.h"
#include "cli/options.h"

typedef struct {
  memrun_module *module;
  const memrun_function *function;
  const memrun_signature *signature;
} Subject;

// Parses, lowers and starts. Whether or not it fails, end with `subject_close`.
memrun_error *subject_open(Subject *subject, Source source, const char *entry,
                           const memrun_options *options, EngineHooks hooks);
void subject_close(Subject *subject);

// Calls it once, and drops the results.
memrun_error *subject_call(const Subject *subject, const Arguments *arguments);

// Such as "%image".
const char *value_name(Arena *arena, Source source, const Value *value);
// The function's argument, as a value of the source.
const Value *subject_argument(const Subject *subject, size_t index);

// What inputs are made from.
typedef struct {
  StringList inputs;
  VariableList variables;
  int point;     // which of its values a variable has, if it has several
  bool *is_used; // set for each variable that makes a difference; may be NULL
} Recipe;

// Makes up the inputs that are not given. A variable stands for `{NAME}` in those that are, and for
// the number argument of its name. `n` is also every size that is left open, and `stride` the step
// of every memref that can have one.
memrun_error *subject_arguments(const Subject *subject, Source source, Recipe recipe, Arena *arena,
                                Arguments *arguments);
// An error if one of the variables made no difference.
memrun_error *recipe_check_used(Recipe recipe);
