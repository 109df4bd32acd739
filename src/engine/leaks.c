// Lists the buffers that a program never deallocated, added up by the op that allocated them.
#include "engine/module.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
  Site site;
  int64_t buffers, bytes;
} Leak;

typedef struct {
  Arena *arena;
  Table by_place; // an op has one Site on each tier, so their addresses would not do
  LIST(Leak *) leaks;
} Leaks;

static uint64_t place_of(const Site *site) {
  return (uint64_t)site->line << 32 | (uint32_t)site->column;
}

static bool is_at(const void *leak, const void *site) {
  return place_of(&((const Leak *)leak)->site) == place_of(site);
}

static void add_buffer(void *state, const Site *known_site, size_t bytes) {
  Leaks *all = state;
  Site site = known_site ? *known_site : (Site){0};
  Leak **leak =
      (Leak **)table_place(all->arena, &all->by_place, hash_word(0, place_of(&site)), is_at, &site);
  if (!*leak) {
    *leak = arena_copy(all->arena, &(Leak){site}, sizeof(Leak));
    PUSH(all->arena, &all->leaks, *leak);
  }
  (*leak)->buffers++;
  (*leak)->bytes += (int64_t)bytes;
}

static int compare_places(const void *a, const void *b) {
  uint64_t first = place_of(&(*(Leak *const *)a)->site),
           second = place_of(&(*(Leak *const *)b)->site);
  return (first > second) - (first < second);
}

static memrun_error *report_leaks(memrun_module *module, void *out) {
  Leaks all = {&module->scratch};
  heap_visit_live(module->heap, add_buffer, &all);
  if (all.leaks.count)
    qsort(all.leaks.items, (size_t)all.leaks.count, sizeof *all.leaks.items, compare_places);
  for (int i = 0; i < all.leaks.count; i++) {
    const Leak *leak = all.leaks.items[i];
    site_print(leak->site.file ? &leak->site : NULL, out, "warning",
               "leak: %" PRId64 " bytes in %" PRId64 " buffer%s never deallocated", leak->bytes,
               leak->buffers, leak->buffers == 1 ? "" : "s");
  }
  return NULL;
}

memrun_error *engine_report_leaks(memrun_module *module, FILE *out) {
  return module_locked(module, report_leaks, out);
}
