// Versions of a fragment: what they take for granted, and how they are found and called.
#include "engine/tiers/fragment.h"

#include "core/unit.h"
#include "ir/symbols.h"
#include "opt/analysis/loops.h"

#include <alloca.h>

enum { MAX_DIRECT_WORDS = 24 };

// ---- What can be taken for granted

// An integer this large is an address or a handle. Those differ from run to run, so as constants
// they would defeat the cache; what is worth knowing of them is which are the same.
static bool is_address(const Value *value, Word word) {
  if (value->type->kind == TYPE_POINTER)
    return true;
  return type_is_integer(value->type, 64) && (int64_t)word != (int32_t)word;
}

static Word word_of(Live live, int index) {
  return live.words[live.slots[index]];
}

// Views of one allocation have its handle. Arguments from the host each have their own, over the
// bytes that they reach.
static bool handles_overlap(Live live, int first, int second) {
  Handle one = word_of(live, first) & ~HANDLE_OVERHANGS;
  Handle other = word_of(live, second) & ~HANDLE_OVERHANGS;
  if (one == HANDLE_UNKNOWN || other == HANDLE_UNKNOWN || one == other)
    return one == other && one != HANDLE_UNKNOWN;
  if (live.is_unknown && (live.is_unknown[first] || live.is_unknown[second]))
    return false;
  return handle_extent(one)->begin < handle_extent(other)->end &&
         handle_extent(other)->begin < handle_extent(one)->end;
}

// The distance between such pointers is the same in every run, and makes dependence analysis exact.
// Without it they would be unrelated pointers that fail the optimiser's test for overlap.
static bool share_a_buffer(const Interface *interface, Live live, int first, int second) {
  Value *const *values = interface->live.items;
  const int *handles = interface->summary->handles;
  return pointer_root(values[first]) == pointer_root(values[second]) ||
         (handles[first] >= 0 && handles[second] >= 0 &&
          handles_overlap(live, handles[first], handles[second]));
}

// A guard that holds of a live value, or one with a negative `live` if none is worth having.
static Guard assume(const Interface *interface, Live live, int index) {
  const Value *value = interface->live.items[index];
  Word word = word_of(live, index);
  if (!interface->is_used[index] || !form_of(value->type).is_narrow)
    return (Guard){-1};
  if (!is_address(value, word))
    return interface->summary->is_shape[index] ? (Guard){index, -1, word} : (Guard){-1};
  Guard guard = {-1};
  for (int twin = 0; twin < index; twin++) {
    if (!interface->is_used[twin] || interface->live.items[twin]->type != value->type)
      continue;
    if (value->type->kind == TYPE_POINTER && share_a_buffer(interface, live, twin, index))
      return (Guard){index, twin, word - word_of(live, twin)};
    if (guard.live < 0 && word_of(live, twin) == word)
      guard = (Guard){index, twin};
  }
  return guard;
}

static Word magnitude(Word word) {
  return (int64_t)word < 0 ? -word : word;
}

bool fragment_observe(Fragment *fragment, Live live) {
  const Interface *interface = fragment_interface(fragment);
  bool is_first = !fragment->review_count++, is_same = !is_first;
  for (int i = 0; i < interface->captured_count; i++) {
    History *history = &interface->history[i];
    Guard guard = assume(interface, live, i), last = history->last;
    if (!is_first &&
        (guard.live != last.live || guard.twin != last.twin || guard.constant != last.constant)) {
      history->has_varied = true;
      is_same = false;
    }
    history->last = guard;
    Word limit = guard.live >= 0 && guard.twin < 0 ? 2 * magnitude(guard.constant) : UINT64_MAX;
    if (limit > history->limit)
      history->limit = limit;
  }
  return is_same;
}

bool fragment_has_outgrown(const Interface *interface, Live live) {
  if (!interface) // its reviews have all come while the compiler was resting
    return false;
  for (int i = 0; i < interface->captured_count; i++)
    if (magnitude(word_of(live, i)) > interface->history[i].limit)
      return true;
  return false;
}

GuardList fragment_guards(Fragment *fragment, Live live, bool with_varied) {
  const Interface *interface = fragment_interface(fragment);
  GuardList guards = {0};
  // Only the outermost call of a recursion would profit, at the price of a second copy.
  if (is_function(fragment) && interface->summary->is_recursive)
    return guards;
  for (int i = 0; i < interface->captured_count; i++) {
    Guard guard = assume(interface, live, i);
    if (guard.live >= 0 && (with_varied || !interface->history[i].has_varied))
      PUSH(&fragment->routine->module->scratch, &guards, guard);
  }
  return guards;
}

// ---- Making one

static IntegerList passed_values(Arena *arena, const Fragment *fragment, const Version *version) {
  const Interface *interface = fragment->interface;
  bool *is_guarded = NEW_ARRAY(arena, bool, interface->live.count);
  for (int i = 0; i < version->guards.count; i++)
    is_guarded[version->guards.items[i].live] = true;
  IntegerList passed = {0};
  int count = version->resumes ? interface->live.count : interface->captured_count;
  for (int i = 0; i < count; i++)
    if (!is_guarded[i] && (interface->is_used[i] || !version->guards.count))
      PUSH(arena, &passed, i);
  return passed;
}

// As runtime/abi.h has it: the context, the arguments, and the address of the results.
static void prepare_call(Arena *arena, const Interface *interface, Version *version) {
  int count = version->passed.count;
  ffi_type **types = NEW_ARRAY(arena, ffi_type *, count + 2);
  types[0] = types[count + 1] = &ffi_type_pointer;
  bool *by_address = NEW_ARRAY(arena, bool, count);
  version->takes_words = count + 2 <= MAX_DIRECT_WORDS;
  for (int i = 0; i < count; i++) {
    const Type *type = interface->live.items[version->passed.items[i]]->type;
    by_address[i] = !form_of(type).is_narrow;
    version->takes_words &= !by_address[i] && type->kind != TYPE_FLOAT;
    types[i + 1] = by_address[i] ? &ffi_type_pointer : foreign_type(type);
  }
  version->by_address = by_address;
  ffi_prep_cif(&version->cif, FFI_DEFAULT_ABI, (unsigned)count + 2, &ffi_type_sint32, types);
}

static Compilation describe(const Fragment *fragment, const Version *version) {
  Context *context = &fragment->routine->module->context;
  Compilation compilation = {version->site, .is_quick = version->is_quick};
  compilation.what = is_function(fragment)
                         ? arena_format(&context->arena, "function @%s", symbol_name(fragment->op))
                     : version->resumes ? "rest of loop"
                                        : "loop";
  for (int i = 0; i < version->guards.count; i++)
    compilation.constants += version->guards.items[i].twin < 0 || version->guards.items[i].constant;
  return compilation;
}

static Version *prepare(Fragment *fragment, Version wanted) {
  Context *context = &fragment->routine->module->context;
  const Interface *interface = fragment_interface(fragment);
  Version *version = arena_copy(&context->arena, &wanted, sizeof wanted);
  version->guards = COPY_LIST(&context->arena, wanted.guards);
  version->passed = passed_values(&context->arena, fragment, version);
  version->site = site_of(context, fragment_op(fragment));
  prepare_call(&context->arena, interface, version);
  return version;
}

static void install(Fragment *fragment, Version *version, Native *native) {
  version->native = native;
  version->older = fragment->versions;
  fragment->version_count++;
  fragment->versions = version;
}

const Version *version_create(Fragment *fragment, GuardList guards, bool resumes, bool is_final) {
  Version *version =
      prepare(fragment, (Version){.guards = guards, .resumes = resumes, .is_final = is_final});
  install(fragment, version,
          native_start(fragment->routine->module, outline(fragment, version),
                       describe(fragment, version)));
  return version;
}

void versions_create_quick(FragmentList fragments) {
  memrun_module *module = fragments.items[0]->routine->module;
  Version **versions = NEW_ARRAY(&module->scratch, Version *, fragments.count);
  OpList functions = {0};
  for (int i = 0; i < fragments.count; i++) {
    versions[i] = prepare(fragments.items[i], (Version){.is_quick = true, .position = i});
    PUSH(&module->scratch, &functions, (Op *)outline(fragments.items[i], versions[i]));
  }
  Compilation compilation = describe(fragments.items[0], versions[0]);
  compilation.companions = fragments.count - 1;
  Native *native = native_start_quick(module, functions, compilation);
  for (int i = 0; i < fragments.count; i++)
    install(fragments.items[i], versions[i], native);
}

// ---- Using one

static bool guards_hold(GuardList guards, Live live) {
  for (int i = 0; i < guards.count; i++) {
    Guard guard = guards.items[i];
    if (word_of(live, guard.live) !=
        guard.constant + (guard.twin < 0 ? 0 : word_of(live, guard.twin)))
      return false;
  }
  return true;
}

const Version *version_find(const Fragment *fragment, Live live, Search search) {
  const Version *found = NULL;
  for (const Version *version = fragment->versions; version; version = version->older) {
    const Native *native = version->native;
    // A compile that failed may work next time: the disk may only have been full.
    bool is_usable = native->function || (search == EVEN_IF_COMPILING && !native->failure);
    if (!is_usable || (search == IN_THE_MIDDLE && !version->resumes) ||
        !guards_hold(version->guards, live))
      continue;
    if (version->is_final)
      return version;
    found = found ? found : version;
  }
  return found;
}

bool version_misses_overlap(const Fragment *fragment, const Version *version, Live live) {
  const Interface *interface = fragment->interface;
  const Guard *next = version->guards.items, *end = next + version->guards.count;
  for (int i = 0; i < interface->captured_count; i++) {
    if (next < end && next->live == i)
      next++;
    else if (interface->summary->handles[i] >= 0 && assume(interface, live, i).live >= 0)
      return !(is_function(fragment) && interface->summary->is_recursive);
  }
  return false;
}

static int32_t call_through_ffi(const Interface *interface, const Version *version,
                                CallContext *context, Word *frame, char *results) {
  int count = version->passed.count;
  void **arguments = alloca(sizeof *arguments * (size_t)(2 * count + 2));
  void **addresses = arguments + count + 2;
  arguments[0] = &context;
  arguments[count + 1] = &results;
  for (int i = 0; i < count; i++) {
    addresses[i] = &frame[interface->slots[version->passed.items[i]]];
    arguments[i + 1] = version->by_address[i] ? &addresses[i] : addresses[i];
  }
  ffi_arg status;
  ffi_call((ffi_cif *)&version->cif, version->native->functions[version->position], &status,
           arguments);
  return (int32_t)status;
}

// libffi is slow for each argument, and a memref is several. On x86-64 and AArch64, each
// integer has a register or a stack word to itself, and a callee ignores any that it does not take.
static int32_t call_directly(const Interface *interface, const Version *version,
                             CallContext *context, Word *frame, char *results) {
#define EIGHT_WORDS Word, Word, Word, Word, Word, Word, Word, Word
#define EIGHT(w) (w)[0], (w)[1], (w)[2], (w)[3], (w)[4], (w)[5], (w)[6], (w)[7]
  typedef int32_t Function(EIGHT_WORDS, EIGHT_WORDS, EIGHT_WORDS);
  Word words[MAX_DIRECT_WORDS];
  int count = version->passed.count;
  words[0] = (Word)context;
  for (int i = 0; i < count; i++)
    words[i + 1] = frame[interface->slots[version->passed.items[i]]];
  words[count + 1] = (Word)results;
  Function *function = (Function *)version->native->functions[version->position];
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the words that are not set are ignored.
  return function(EIGHT(words), EIGHT(words + 8), EIGHT(words + 16));
}

const Instruction *version_run(const Fragment *fragment, const Version *version,
                               Activation *activation) {
  const Interface *interface = fragment->interface;
  const Members *members = &interface->members;
  CallContext *context = &activation->call->context;
  Word *frame = activation->frame;
  char *results = alloca((size_t)members->bytes + 1);
  context->links = &version->native->links;
  context->crash_site = &version->site;
  if ((version->takes_words ? call_directly : call_through_ffi)(interface, version, context, frame,
                                                                results))
    return NULL;

  Word number = 0;
  if (interface->exits.count > 1)
    memcpy(&number, results, sizeof number);
  Exit exit = interface->exits.items[number];
  Word *slot = &frame[exit.label->slot];
  for (int i = exit.first; i < exit.first + exit.count; slot += members->forms[i++].words)
    words_load(members->forms[i], slot, results + members->offsets[i]);
  return activation->code->instructions + exit.label->position;
}
