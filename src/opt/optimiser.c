#include "opt/optimiser.h"

static bool ask_pass(Rewriter *rewriter, Builder *b, const Op *op) {
  Pass *pass = (Pass *)rewriter;
  bool replaced = pass->rewrite(pass, b, op);
  pass->changed |= replaced;
  return replaced;
}

bool run_pass(Optimiser *o, bool (*rewrite)(Pass *pass, Builder *b, const Op *op), void *state) {
  Pass pass = {{ask_pass}, o, rewrite, state};
  Op *rewritten = clone_function(o->context, o->function, &pass.rewriter);
  if (pass.changed)
    replace_function(o, rewritten);
  return pass.changed;
}

bool run_pass_repeatedly(Optimiser *o, bool (*rewrite)(Pass *pass, Builder *b, const Op *op),
                         int most_rounds) {
  int rounds = 0;
  while (rounds < most_rounds && run_pass(o, rewrite, NULL))
    rounds++;
  return rounds > 0;
}

void replace_function(Optimiser *o, Op *function) {
  if (o->model)
    o->release_model(o->model);
  o->model = NULL;
  o->steps = o->parallel_loops = o->permissions = (Map){0};
  o->function = function;
}

void remark(Optimiser *o, const Op *cause, const char *format, ...) {
  RemarkList *remarks = o->options->remarks;
  if (!remarks)
    return;
  va_list arguments;
  va_start(arguments, format);
  const char *message = intern(o->context, arena_vformat(o->arena, format, arguments));
  va_end(arguments);
  remark_add(o->arena, remarks, (Remark){o->nest, cause ? cause->location : o->nest, message});
}
