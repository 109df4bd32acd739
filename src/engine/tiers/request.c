// Compiles a function because the host asks, not because the tiers judge it worthwhile.
#include "engine/tiers/fragment.h"
#include "engine/tiers/tiers.h"

typedef struct {
  Routine *routine;
  const Word *arguments;
  const bool *fixed;
  const Version *version;
} Request;

static GuardList requested_guards(memrun_module *module, Fragment *fragment,
                                  const Request *request) {
  const Interface *interface = fragment_interface(fragment);
  int *slots = NEW_ARRAY(&module->scratch, int, interface->live.count);
  for (int i = 0; i < interface->live.count; i++)
    slots[i] = interface->slots[i] - FIRST_ARGUMENT;
  if (request->arguments && !request->fixed)
    return fragment_guards(fragment, (Live){request->arguments, slots}, true);

  GuardList guards = {0};
  for (int i = 0; request->fixed && i < interface->live.count; i++)
    if (request->fixed[i])
      PUSH(&module->scratch, &guards, (Guard){i, -1, request->arguments[slots[i]]});
  return guards;
}

static bool guards_equal(GuardList a, GuardList b) {
  return a.count == b.count &&
         (!a.count || !memcmp(a.items, b.items, sizeof(Guard) * (size_t)a.count));
}

static memrun_error *serve_request(memrun_module *module, void *state) {
  Request *request = state;
  memrun_error *error = decode_routine(module, request->routine);
  if (error)
    return error;
  Fragment *fragment = ((const Code *)request->routine->code)->whole;
  GuardList guards = requested_guards(module, fragment, request);
  const Version *version = fragment->versions;
  while (version &&
         (version->native->failure || version->is_quick || !guards_equal(version->guards, guards)))
    version = version->older;
  request->version =
      version ? version : version_create(fragment, guards, false, request->arguments);
  return NULL;
}

memrun_error *tiers_compile(Routine *routine, const Word *arguments, const bool *fixed,
                            NativeCode *code) {
  Request request = {routine, arguments, fixed};
  memrun_error *error = module_locked(routine->module, serve_request, &request);
  if (error || (error = native_wait(routine->module, request.version->native)))
    return error;
  if (code)
    *code = (NativeCode){request.version->native->function, &request.version->native->links,
                         routine->module->heap, request.version->passed};
  return NULL;
}
