// The function is opened twice. One copy is instrumented and run. The other is only compiled, for
// the same arguments, so that the optimiser's remarks are about the code that would really run.
#include "cli/explain/explain.h"

#include "cli/explain/findings.h"
#include "cli/inspect/subject.h"
#include "cli/inspect/wording.h"
#include "cli/report.h"

#include <stdlib.h>

typedef struct {
  Source source;
  const Options *options;
  Subject plain, instrumented;
  Arguments arguments;
  RemarkList remarks;
  Probes probes;
  AccessRecorder accesses;
  Findings findings;
  memrun_error *fault;
} Explainer;

// ---- Remarks

static bool same_remark(Remark a, Remark b) {
  return a.nest.offset == b.nest.offset && a.cause.offset == b.cause.offset &&
         a.message == b.message;
}

// Within a nest, they stay in the order in which the optimiser made them.
static int compare_remarks(const void *left, const void *right) {
  const Remark *a = *(const Remark *const *)left, *b = *(const Remark *const *)right;
  return a->nest.offset != b->nest.offset ? (a->nest.offset < b->nest.offset ? -1 : 1)
                                          : (a > b) - (a < b);
}

// A function that is inlined in several places has its nests remarked on each time.
static RemarkList arrange_remarks(Arena *arena, RemarkList remarks) {
  const Remark **order = NEW_ARRAY(arena, const Remark *, remarks.count);
  for (int i = 0; i < remarks.count; i++)
    order[i] = &remarks.items[i];
  qsort(order, (size_t)remarks.count, sizeof *order, compare_remarks);
  RemarkList arranged = {0};
  for (int i = 0; i < remarks.count; i++) {
    bool is_new = true;
    for (int j = arranged.count - 1;
         j >= 0 && is_new && arranged.items[j].nest.offset == order[i]->nest.offset; j--)
      is_new = !same_remark(arranged.items[j], *order[i]);
    if (is_new)
      PUSH(arena, &arranged, *order[i]);
  }
  return arranged;
}

static memrun_error *compile_plain(Explainer *explainer) {
  const Options *options = explainer->options;
  Arena *arena = explainer->findings.arena;
  Subject *plain = &explainer->plain;
  Arguments *arguments = &explainer->arguments;
  EngineHooks hooks = {.remarks = &explainer->remarks, .compile_is_slow = report_slow_compile};
  Recipe recipe = {options->inputs, options->variables,
                   .is_used = NEW_ARRAY(arena, bool, options->variables.count)};
  memrun_error *error;
  if ((error = subject_open(plain, explainer->source, options->entry, &options->engine, hooks)) ||
      (error = subject_arguments(plain, explainer->source, recipe, arena, arguments)) ||
      (error = recipe_check_used(recipe)) ||
      (error = engine_compile(plain->function, arguments->values, arguments->count)))
    return error;
  explainer->findings.function = printable(arena, plain->signature->name);
  explainer->findings.remarks = arrange_remarks(arena, explainer->remarks);
  return NULL;
}

// ---- The run

static void instrument(void *observer, Builder *b, const Op *op) {
  Explainer *explainer = observer;
  record_view(&explainer->findings.views, b, op);
  name_accesses(&explainer->accesses, b, op);
  probes_settle(&explainer->probes);
}

static memrun_error *run_instrumented(Explainer *explainer) {
  Findings *findings = &explainer->findings;
  Subject *subject = &explainer->instrumented;
  memrun_options options = explainer->options->engine;
  options.threads = 1;
  options.unchecked = false; // a view's handle is what knows the allocation
  EngineHooks hooks = {
      .observe = instrument, .observer = explainer, .witness = &explainer->accesses.witness};
  memrun_error *error =
      subject_open(subject, explainer->source, explainer->options->entry, &options, hooks);
  if (error)
    return error;
  probes_arm(&explainer->probes, subject->module);
  error = subject_call(subject, &explainer->arguments);
  if (error && !error_is_fault(error))
    return error;
  explainer->fault = error;
  error = NULL;
  findings->accesses = rank_accesses(&explainer->accesses);
  for (int i = 0; i < findings->views.viewed.count && !error; i++)
    error = find_coverage(findings->arena, findings->views.viewed.items[i]);
  return error;
}

static memrun_error *investigate(void *explainer) {
  memrun_error *error = compile_plain(explainer);
  return error ? error : run_instrumented(explainer);
}

static memrun_error *report(Findings *findings, const Options *options) {
  memrun_error *error = NULL;
  if (options->format == FORMAT_TEXT)
    print_findings(findings);
  else
    error = print_finding_records(findings, options->format);
  return !error && options->svg ? draw_findings(findings, options->svg) : error;
}

memrun_error *run_explain(Source source, Options *options) {
  Arena *arena = &options->arena;
  Explainer explainer = {source, options, .probes = {arena}};
  explainer.accesses = access_recorder(&explainer.probes, source);
  explainer.findings = (Findings){arena, {arena, source}, .views = {&explainer.probes, source}};
  memrun_error *error = silently(investigate, &explainer);
  if (!error)
    error = report(&explainer.findings, options);
  arguments_release(&explainer.arguments);
  subject_close(&explainer.instrumented);
  subject_close(&explainer.plain);
  if (!error)
    return explainer.fault;
  memrun_error_free(explainer.fault);
  return error;
}
