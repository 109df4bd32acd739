// The policy: when a fragment is compiled, on what it is specialised, and who waits for it.
//
// Work and costs are counted in evaluated additions, of about 4 ns each.
#include "engine/tiers/tiers.h"

#include "engine/tiers/forecast.h"

enum {
  COMPILE_COST = 8000000, // to start GCC, assemble, link and load
  COST_PER_OP = 40000,
  // Native code is so much faster that only this many times the work repays a second version.
  SPECIALISING_FACTOR = 16,
  MAX_EXACT_VERSIONS = 4, // later ones leave open the values that have varied
  MAX_VERSIONS = 8,       // the next one leaves everything open

  // Optimising an op costs several times COST_PER_OP, and saves only part of what little time the
  // op would take in plain native code. It matters once there are many ops, or many fragments.
  WORK_TO_OPTIMISE_AN_OP = 1500000,
  MANY_OPS = 3000,
  MANY_FRAGMENTS = 8,
  OPS_IN_BATCH = 600, // GCC's start is then a small part of its time

  WORK_TO_PLAN_FOR = COMPILE_COST / 16, // beside less, looking ahead would cost too much
  COMPILES_PER_CORE = 2,                // one often waits for a process to start or end
  MAX_REVIEW_INTERVAL = 1024,
  SAMPLE_INTERVAL = 1 << 15,
  MAX_SAMPLED_CALLS = 16,
  // A compile in the background keeps nobody waiting, so it starts long before it is repaid.
  HOT_WORK = COMPILE_COST / 4,
  HOT_WORK_PER_OP = COST_PER_OP / 4,
  HOT_PASSES = 8, // a gate that control seldom passes is no place to switch over
};

// A lower bound on the work that native code does in a second.
static const double NATIVE_WORK_PER_SECOND = 1e9;

// Adds without a locked instruction, and returns the sum. It stops short of overflow.
static int count(atomic_int *counter, int amount) {
  int sum = (int)min_i64((int64_t)atomic_load_explicit(counter, memory_order_relaxed) + amount,
                         INT32_MAX);
  atomic_store_explicit(counter, sum, memory_order_relaxed);
  return sum;
}

static Live live_values(const Activation *activation, const Fragment *fragment) {
  const Interface *interface = fragment->interface;
  return (Live){activation->frame, interface ? interface->slots : NULL};
}

static bool may_compile(const Activation *activation) {
  return activation->routine->module->options.engine != MEMRUN_ENGINE_INTERPRET;
}

// Unless native code was demanded, the evaluator stands in for a compiler that does not work.
static bool compiler_is_resting(const memrun_module *module) {
  return module->options.engine == MEMRUN_ENGINE_AUTO && module->rest &&
         engine_clock() < module->rests_until;
}

static memrun_error *await(memrun_module *module, Native *native) {
  memrun_error *error = native_wait(module, native);
  if (module->options.engine == MEMRUN_ENGINE_JIT)
    return error;
  memrun_error_free(error);
  return NULL;
}

// Evaluated frames are many times larger than native ones. So a recursion that has taken a good
// part of the stack waits for the compiler, lest it overflow where native code would not.
static bool is_too_deep(const Activation *activation, const Fragment *fragment) {
  const Interface *interface = fragment->interface;
  uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  uintptr_t taken = activation->stack_base - here + (uintptr_t)activation->heap_bytes;
  return interface && interface->summary->is_recursive &&
         taken > (here - activation->call->context.stack_limit) / 4;
}

static double cost_by_size(const Fragment *fragment, double per_op) {
  return per_op * (double)fragment->interface->summary->size / fragment->routine->module->eagerness;
}

static double compile_cost(const Fragment *fragment) {
  return COMPILE_COST / fragment->routine->module->eagerness + cost_by_size(fragment, COST_PER_OP);
}

static const Version *create_version(Fragment *fragment, Live live, bool exact, bool resumes) {
  if (fragment->version_count >= MAX_VERSIONS)
    return version_create(fragment, (GuardList){0}, resumes, !resumes);
  GuardList all = fragment_guards(fragment, live, true);
  exact &= fragment->version_count < MAX_EXACT_VERSIONS;
  GuardList guards = exact ? all : fragment_guards(fragment, live, false);
  return version_create(fragment, guards, resumes, !resumes && guards.count == all.count);
}

// Guards say only which pointers are related, so those of a version for separate buffers hold for
// overlapping ones too, which it runs slowly. A heavy entry can afford to look for that.
static bool is_best(const Fragment *fragment, const Version *version, Live live) {
  return version->is_final &&
         !(fragment->has_been_heavy && version_misses_overlap(fragment, version, live));
}

// ---- Work that can be foreseen

static bool follows_an_index(const Value *value, int depth) {
  if (!value->op)
    return value->index == 0 && is_counted(value->block->region->op);
  if (!(value->op->info->traits & PURE) || depth == 0)
    return false;
  for (int i = 0; i < value->op->operands.count; i++)
    if (follows_an_index(core_operand(value->op, i), depth - 1))
      return true;
  return false;
}

// What follows the index of an evaluated loop is going to vary, so there is no need to see it do
// so.
static void expect_variation(const Forecast *entry) {
  enum { DEPTH = 6 };
  const Interface *interface = entry->fragment->interface;
  for (int i = 0; i < entry->sources.count; i++)
    if (interface->summary->is_shape[i] && follows_an_index(entry->sources.items[i], DEPTH))
      interface->history[i].has_varied = true;
}

static bool is_heavy(const Forecast *entry) {
  return !entry->is_driver && entry->work * entry->repeats >= compile_cost(entry->fragment);
}

static bool repays_exactness(const Fragment *fragment, double work) {
  return work >= SPECIALISING_FACTOR * compile_cost(fragment) &&
         fragment->version_count < MAX_EXACT_VERSIONS;
}

static int64_t work_to_come(const Forecast *entry) {
  const double plenty = 1e15;
  return (int64_t)(entry->work * entry->repeats < plenty ? entry->work * entry->repeats : plenty);
}

static bool repays_optimising(const Forecast *entry, int64_t to_come) {
  return entry->is_guess || entry->fragment->quick_work + (double)to_come >=
                                cost_by_size(entry->fragment, WORK_TO_OPTIMISE_AN_OP);
}

// The version that an entry should run, which this may start to compile. `work` is what has been or
// will be done on the entry's shapes.
static const Version *provide(const Forecast *entry, double work) {
  Fragment *fragment = entry->fragment;
  const Version *version = version_find(fragment, entry->live, EVEN_IF_COMPILING);
  if (entry->work >= compile_cost(fragment))
    fragment->has_been_heavy = true;
  bool may_be_quick = version ? version->is_quick : fragment->interface->summary->size >= MANY_OPS;
  if (may_be_quick && !repays_optimising(entry, work_to_come(entry))) {
    if (!version)
      versions_create_quick(LIST_OF(FragmentList, Fragment *, fragment));
    return version ? version : fragment->versions;
  }
  bool exact = repays_exactness(fragment, work);
  if (version && (exact ? is_best(fragment, version, entry->live)
                        : version->is_final || (!version->resumes && !version->is_quick)))
    return version;
  return create_version(fragment, entry->live, exact, false);
}

static bool has_room(const memrun_module *module) {
  return module->compiling.count < COMPILES_PER_CORE * runtime_available_cpus();
}

// The fragments of a plan that would repay their share of a compile, but not the optimiser.
static FragmentList middling_fragments(memrun_module *module, ForecastList plan,
                                       const Map *totals) {
  FragmentList fragments = {0};
  Map seen = {0};
  for (Forecast *next = plan.items; next < plan.items + plan.count; next++) {
    int64_t total = map_get_integer(totals, next->fragment);
    if (map_get(&seen, next->fragment) || next->fragment->versions ||
        repays_optimising(next, total) || (double)total < cost_by_size(next->fragment, COST_PER_OP))
      continue;
    map_put_integer(&module->scratch, &seen, next->fragment, true);
    PUSH(&module->scratch, &fragments, next->fragment);
  }
  return fragments;
}

// Where those are many, they share the cost of starting GCC.
static void plan_batches(memrun_module *module, ForecastList plan, const Map *totals) {
  FragmentList left = middling_fragments(module, plan, totals);
  while (left.count >= MANY_FRAGMENTS && has_room(module)) {
    int count = 0;
    double gain = -COMPILE_COST / module->eagerness;
    for (int64_t ops = 0;
         count < left.count && (ops < OPS_IN_BATCH || left.count - count < MANY_FRAGMENTS);
         count++) {
      Fragment *fragment = left.items[count];
      ops += fragment->interface->summary->size;
      gain += (double)map_get_integer(totals, fragment) - cost_by_size(fragment, COST_PER_OP);
    }
    if (gain > 0)
      versions_create_quick(SLICE(left, 0, count));
    left = SLICE(left, count, left.count - count);
  }
}

// Starts, side by side, the compiles that this entry and those that are sure to follow will repay
// between them. All are observed first, so that a fragment that will see several shapes is compiled
// only once.
static void plan_ahead(const Activation *activation, const Forecast *entry) {
  memrun_module *module = activation->routine->module;
  ForecastList plan = LIST_OF(ForecastList, Forecast, *entry);
  PUSH_ALL(&module->scratch, &plan, forecast_sequel(activation, entry->fragment));
  Map totals = {0};
  for (Forecast *next = plan.items; next < plan.items + plan.count; next++) {
    expect_variation(next);
    fragment_observe(next->fragment, next->live);
    map_put_integer(&module->scratch, &totals, next->fragment,
                    map_get_integer(&totals, next->fragment) + work_to_come(next));
  }
  plan_batches(module, plan, &totals);
  for (Forecast *next = plan.items; next < plan.items + plan.count; next++)
    if (has_room(module) &&
        (double)map_get_integer(&totals, next->fragment) >= compile_cost(next->fragment))
      provide(next, next->work);
}

typedef struct {
  const Activation *activation;
  Fragment *fragment;
  bool is_forced;         // the entry has to be native, whatever that costs
  const Version *version; // to wait for and run, or NULL to go on as before
} Review;

// Light entries are reviewed more and more seldom. Returns how many this review stands for.
static int schedule_review(Fragment *fragment, bool at_once) {
  int entries = fragment->review_interval + 1;
  fragment->review_interval =
      at_once ? 0 : (int)min_i64(entries + entries / 2, MAX_REVIEW_INTERVAL);
  fragment->until_review = fragment->review_interval;
  return entries;
}

static memrun_error *review_entry(memrun_module *module, void *state) {
  Review *review = state;
  Fragment *fragment = review->fragment;
  if (compiler_is_resting(module)) {
    schedule_review(fragment, false);
    return NULL;
  }
  Forecast entry = forecast_entry(review->activation, fragment);
  expect_variation(&entry);
  bool is_steady = fragment_observe(fragment, entry.live);
  bool is_due = is_heavy(&entry);
  int entries = schedule_review(fragment, entry.work >= compile_cost(fragment));
  fragment->steady_work = is_steady ? fragment->steady_work + entry.work * entries : entry.work;
  fragment->is_foreseeable = !entry.is_guess;

  const Version *ready = version_find(fragment, entry.live, AT_START);
  if (ready && ready->is_quick) {
    fragment->quick_work += entry.work * (entries - 1);
    is_due = repays_optimising(&entry, work_to_come(&entry)) && has_room(module);
  }
  if (!ready && !entry.is_driver && work_to_come(&entry) >= WORK_TO_PLAN_FOR)
    plan_ahead(review->activation, &entry);
  // A batch was started because its work repays it, though that of one entry may not.
  const Version *coming = ready ? NULL : version_find(fragment, entry.live, EVEN_IF_COMPILING);
  is_due |= coming && coming->is_quick;
  if (is_due || (ready && repays_exactness(fragment, fragment->steady_work)))
    review->version = provide(&entry, fragment->steady_work);
  else if (review->is_forced &&
           !(review->version = version_find(fragment, entry.live, EVEN_IF_COMPILING)))
    review->version = version_create(fragment, (GuardList){0}, false, false);

  if (ready && ready->is_quick)
    fragment->quick_work += entry.work;

  // A better version of something that is native already is not worth waiting for.
  if (ready && !repays_exactness(fragment, entry.work) && !ready->resumes)
    review->version = NULL;
  native_collect(module);
  return NULL;
}

// ---- Work that cannot

static bool is_hot(Fragment *fragment) {
  int64_t size = fragment_interface(fragment)->summary->size;
  // Where the forecast can be trusted, it has said that little work is left.
  int64_t least = fragment->is_foreseeable ? 2 * COMPILE_COST : HOT_WORK;
  return fragment->heat >= max_i64(least, HOT_WORK_PER_OP * size) &&
         (int64_t)fragment->entries + fragment->repeats >= HOT_PASSES;
}

// New native code changes where the time goes, so it makes every fragment cold again.
static void add_heat(const memrun_module *module, Fragment *fragment, int work) {
  if (fragment->generation != module->generation) {
    fragment->generation = module->generation;
    fragment->heat = 0;
    fragment->entries = 0;
    fragment->repeats = 0;
  }
  fragment->heat += work;
}

static void compile_in_background(const Activation *activation, Fragment *fragment) {
  Live live = live_values(activation, fragment);
  bool resumes = !is_function(fragment) && (!fragment->op || fragment->entries < HOT_PASSES);
  fragment_observe(fragment, live);
  fragment->heat = 0;
  if (version_find(fragment, live, resumes ? IN_THE_MIDDLE : AT_START))
    return;
  fragment->awaited = create_version(fragment, live, false, resumes)->native;
  fragment->patience = compile_cost(fragment);
}

typedef struct {
  const Activation *activation;
  int work;
  Native *awaited;
} Sample;

// A fragment that is still being evaluated when its compile should have ended may be taking the
// core that the compile needs. Waiting from then on at worst doubles its time.
static void wear_patience(Sample *sample, Fragment *fragment) {
  if (!fragment->awaited || (fragment->patience -= sample->work) > 0)
    return;
  sample->awaited = fragment->awaited->failure ? NULL : fragment->awaited;
  fragment->awaited = NULL;
}

// Charges the work to every fragment that control is in, and picks the outermost that is hot, since
// its code will hold that of the others.
static memrun_error *take_sample(memrun_module *module, void *state) {
  Sample *sample = state;
  native_collect(module);
  if (compiler_is_resting(module))
    return NULL;

  const Activation *activation = sample->activation, *hot_activation = NULL;
  Fragment *hot = NULL;
  for (int depth = 0; activation && depth < MAX_SAMPLED_CALLS; depth++) {
    for (Fragment *fragment = activation->at->fragment; fragment; fragment = fragment->parent) {
      if (module->compiling.count) {
        wear_patience(sample, fragment);
        continue;
      }
      add_heat(module, fragment, sample->work);
      // A recursive function holds the loops that it is called from, wherever the chain is cut.
      bool is_outer = !hot || hot->routine != fragment->routine || !is_function(hot);
      if (is_outer && fragment->heat >= HOT_WORK && is_hot(fragment)) {
        hot = fragment;
        hot_activation = activation;
      }
    }
    activation = activation->caller;
  }
  if (hot)
    compile_in_background(hot_activation, hot);
  return NULL;
}

// Accounts for work that is being evaluated. Returns nonzero after a fault.
static int32_t spend(Activation *activation, const Instruction *gate, int work) {
  Routine *routine = activation->routine;
  int spent = count(&routine->unsampled_work, work);
  if (spent < SAMPLE_INTERVAL)
    return 0;
  routine->unsampled_work = 0;
  activation->at = gate;
  if (!may_compile(activation))
    return 0;
  Sample sample = {activation, spent};
  memrun_error *error = module_locked(routine->module, take_sample, &sample);
  if (!error && sample.awaited)
    error = await(routine->module, sample.awaited);
  return error ? raise_error(activation->call, error) : 0;
}

typedef struct {
  Fragment *fragment;
  double work;
} Proof;

// A loop that had to be taken over in the middle has shown what its next entry will be worth.
static memrun_error *record_proof(memrun_module *module, void *state) {
  (void)module;
  const Proof *proof = state;
  for (Fragment *fragment = proof->fragment; fragment; fragment = fragment->parent) {
    fragment->proven_work = proof->work;
    fragment->until_review = 0;
  }
  return NULL;
}

// ---- Gates

const Instruction *pass_entrance(Activation *activation, const Instruction *gate) {
  Fragment *fragment = gate->fragment;
  memrun_module *module = activation->routine->module;
  const Version *version = fragment->versions
                               ? version_find(fragment, live_values(activation, fragment), AT_START)
                               : NULL;
  if (version && is_best(fragment, version, live_values(activation, fragment)))
    return version_run(fragment, version, activation);

  bool is_forced = !version && (module->options.engine == MEMRUN_ENGINE_JIT ||
                                is_too_deep(activation, fragment));
  if (may_compile(activation) &&
      (is_forced || count(&fragment->until_review, -1) < 0 ||
       fragment_has_outgrown(fragment->interface, live_values(activation, fragment)))) {
    Review review = {activation, fragment, is_forced};
    memrun_error *error = module_locked(module, review_entry, &review);
    if (!error && review.version)
      error = await(module, review.version->native);
    if (review.version && review.version->native->function)
      version = review.version;
    if (error) {
      raise_error(activation->call, error);
      return NULL;
    }
  }
  if (version)
    return version_run(fragment, version, activation);
  count(&fragment->entries, 1);
  int work = is_function(fragment) ? activation->code->weight : 1;
  return spend(activation, gate, work) ? NULL : gate + 1;
}

const Instruction *pass_back_edge(Activation *activation, const Instruction *gate) {
  Fragment *fragment = gate->fragment;
  const Version *version =
      fragment->versions ? version_find(fragment, live_values(activation, fragment), IN_THE_MIDDLE)
                         : NULL;
  if (!version) {
    count(&fragment->repeats, 1);
    bool faulted = spend(activation, gate, gate->count);
    return faulted ? NULL : activation->code->instructions + gate->target;
  }
  if (!is_counted(fragment->op)) // then it would gain nothing by being compiled from its start
    return version_run(fragment, version, activation);

  double start = engine_clock();
  const Instruction *next = version_run(fragment, version, activation);
  Proof proof = {fragment, (engine_clock() - start) * NATIVE_WORK_PER_SECOND};
  memrun_error_free(module_locked(activation->routine->module, record_proof, &proof));
  return next;
}
