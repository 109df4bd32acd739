// Strides are measured, not derived, so they are found for pointer walks, gathers and while loops
// as for affine subscripts. An access reports its address and how many trips each loop around it
// has made. After a while it reports only near the start of all its loops, which still shows the
// outer strides and costs next to nothing.
#include "cli/explain/accesses.h"

#include "cli/inspect/subject.h"
#include "lower/descriptor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FULL_SAMPLES = 1 << 16, MOST_SAMPLES = 1 << 20, TRIPS_IN_THIN_SAMPLES = 4 };

// ---- Samples

// The first strides to be seen are the candidates; a regular one is sure to be among them.
static void vote(Level *level, int64_t distance, int64_t trips) {
  level->votes++;
  for (int i = 0; i < STRIDE_CANDIDATES && distance % trips == 0; i++)
    if (!level->candidates[i].votes || level->candidates[i].stride == distance / trips) {
      level->candidates[i].stride = distance / trips;
      level->candidates[i].votes++;
      return;
    }
}

static int leading_candidate(const Level *level) {
  int best = 0;
  for (int i = 1; i < STRIDE_CANDIDATES; i++)
    best = level->candidates[i].votes > level->candidates[best].votes ? i : best;
  return best;
}

// An access under a condition may start each iteration at another trip of the loops inside.
static void measure_step(AccessSite *site, int outer, const int64_t *sample) {
  Level *level = &site->levels.items[outer];
  uint64_t distance = (uint64_t)sample[0] - (uint64_t)level->first[0];
  for (int l = outer + 1; l < site->levels.count; l++) {
    const Level *inner = &site->levels.items[l];
    distance -= (uint64_t)inner->candidates[leading_candidate(inner)].stride *
                (uint64_t)(sample[1 + l] - level->first[1 + l]);
  }
  vote(level, (int64_t)distance, sample[1 + outer] - level->first[1 + outer]);
}

static void take_sample(AccessSite *site, const int64_t *sample) {
  size_t bytes = sizeof *sample * (size_t)(1 + site->levels.count);
  int moved = 0;
  while (moved < site->levels.count && sample[1 + moved] == site->last[1 + moved])
    moved++;
  if (site->samples && moved < site->levels.count && sample[1 + moved] > site->last[1 + moved])
    measure_step(site, moved, sample);
  else
    moved = 0; // the nest has started again
  for (int l = moved; l < site->levels.count; l++)
    memcpy(site->levels.items[l].first, sample, bytes);
  if (site->samples++ < FULL_SAMPLES)
    site->line_changes += sample[0] / CACHE_LINE_BYTES != site->last[0] / CACHE_LINE_BYTES;
  memcpy(site->last, sample, bytes);
}

// The words are the key, which is the sum of the trips, and then a sample.
static void hear_access(Probe *probe, const int64_t *words) {
  AccessSite *site = probe->owner;
  site->least_key = site->samples ? min_i64(site->least_key, words[0]) : words[0];
  take_sample(site, site->levels.items[0].loop ? words + 1 : (int64_t[]){words[1], site->samples});
  if (site->samples == FULL_SAMPLES)
    probe->memory->count = site->least_key + TRIPS_IN_THIN_SAMPLES;
  if (site->samples == MOST_SAMPLES)
    probe->memory->count = 0;
}

// ---- Instrumenting

static void add_levels(Probes *probes, Builder *b, Op *op, AccessSite *site, ValueList *words) {
  if (!op)
    return;
  add_levels(probes, b, op_parent(op), site, words);
  Value *trips = trips_so_far(probes, b, op);
  if (!trips)
    return;
  PUSH(probes->arena, &site->levels, (Level){op});
  PUSH(b->arena, words, trips);
  words->items[0] = build_add(b, words->items[0], trips);
}

static void record_access(Witness *witness, Builder *b, Opcode opcode, const Type *type,
                          Access access) {
  AccessRecorder *recorder = (AccessRecorder *)witness;
  Probes *probes = recorder->probes;
  if (is_scratch_access(access) || opcode == CORE_COMPARE_EXCHANGE) // whose load stands for it
    return;
  AccessSite *site = NEW(probes->arena, AccessSite);
  *site = (AccessSite){b->location,
                       .is_store = opcode == CORE_STORE,
                       .bytes = bytes_accessed(type),
                       .function = b->function,
                       .base = access.base,
                       .counter = count_block(probes, b)};
  ValueList words = {0};
  PUSH_ALL(b->arena, &words, VALUES(build_index(b, 0), build_access_address(b, access)));
  add_levels(probes, b, b->block->region->op, site, &words);
  if (!site->levels.count)
    PUSH(probes->arena, &site->levels, (Level){NULL, "repeats"});
  site->last = NEW_ARRAY(probes->arena, int64_t, 1 + site->levels.count);
  for (int l = 0; l < site->levels.count; l++)
    site->levels.items[l].first = NEW_ARRAY(probes->arena, int64_t, 1 + site->levels.count);
  site->order = recorder->sites.count;
  PUSH(probes->arena, &recorder->sites, site);

  Probe *probe = probe_create(probes, b);
  probe->listener = hear_access;
  probe->owner = site;
  probe_report(probes, b, probe, words.items[0], words);
}

AccessRecorder access_recorder(Probes *probes, Source source) {
  return (AccessRecorder){{.access = record_access}, probes, source};
}

// ---- Naming

static bool starts_at(const Value *address, const Value *origin) {
  while (address != origin && defined_by(address, CORE_PTR_ADD))
    address = core_operand(address->op, 0);
  return address == origin;
}

// Views of one buffer differ in their first elements; failing that, any of the buffer's will do.
static const Value *accessed_operand(Builder *b, const Op *op, const Value *base) {
  const Value *found = NULL;
  for (int i = 0; i < op->operands.count; i++) {
    const Value *operand = op->operands.items[i];
    if (operand->type->kind == TYPE_POINTER && !found)
      found = operand;
    if (operand->type->kind != TYPE_MEMREF)
      continue;
    Descriptor descriptor = descriptor_of(b, operand);
    if (descriptor_first(b, &descriptor) == base)
      return operand;
    found = starts_at(base, descriptor.aligned) ? operand : found;
  }
  return found;
}

// A loop goes by its induction variable, which is an argument of the body unless those are
// elements.
static const char *loop_name(const AccessRecorder *recorder, const Op *op, const Op *loop,
                             int depth) {
  if (core_opcode(loop) == CORE_WHILE)
    return "while";
  const Block *body = op->regions.count ? op_body(op, 0) : NULL;
  Arena *arena = recorder->probes->arena;
  return body && depth < body->arguments.count && !(op->info->traits & BORROWS)
             ? value_name(arena, recorder->source, body->arguments.items[depth])
             : arena_format(arena, "d%d", depth);
}

static void name_site(const AccessRecorder *recorder, Builder *b, const Op *op, AccessSite *site) {
  if (!site->op && site->location.offset == op->location.offset) {
    const Value *operand = accessed_operand(b, op, site->base);
    site->op = op;
    site->memref = operand ? value_name(recorder->probes->arena, recorder->source, operand) : "-";
  }
  for (int l = 0, depth = 0; l < site->levels.count; l++) {
    Level *level = &site->levels.items[l];
    if (!level->name && level->loop->location.offset == op->location.offset &&
        !op_body(level->loop, 0)->open)
      level->name = loop_name(recorder, op, level->loop, depth++);
  }
}

// An op's accesses are the latest, and lie after its start in the text. The ops of a body that is
// only implied have the place of the op that they are in, and leave the naming to that.
void name_accesses(AccessRecorder *recorder, Builder *b, const Op *op) {
  if (op_parent(op)->location.offset == op->location.offset)
    return;
  for (int i = recorder->sites.count - 1; i >= 0; i--) {
    AccessSite *site = recorder->sites.items[i];
    if (site->function != b->function || site->location.offset < op->location.offset)
      break;
    name_site(recorder, b, op, site);
  }
}

// ---- Ranking

static void conclude_level(Level *level) {
  int best = leading_candidate(level);
  int64_t votes = level->candidates[best].votes;
  level->stride = level->candidates[best].stride;
  level->regularity = !level->votes                   ? STRIDE_UNSEEN
                      : votes == level->votes         ? STRIDE_FIXED
                      : 4 * votes >= 3 * level->votes ? STRIDE_USUAL
                                                      : STRIDE_VARIES;
  level->name = level->name ? level->name : "loop";
}

// The innermost loop in which the access moves decides.
static void conclude(AccessSite *site) {
  site->count = site->counter->memory->count;
  for (int l = 0; l < site->levels.count; l++)
    conclude_level(&site->levels.items[l]);
  double bytes = (double)site->bytes;
  double changes = (double)site->line_changes / (double)min_i64(site->samples, FULL_SAMPLES);
  double fetched = bytes; // for each time that it moves
  for (int l = site->levels.count - 1; l >= 0; l--) {
    const Level *level = &site->levels.items[l];
    if (level->regularity == STRIDE_UNSEEN ||
        (level->regularity != STRIDE_VARIES && !level->stride))
      continue;
    fetched =
        level->regularity == STRIDE_VARIES
            ? CACHE_LINE_BYTES * changes
            : fmin(fabs((double)level->stride), (double)round_up(site->bytes, CACHE_LINE_BYTES));
    break;
  }
  site->line_use = bytes / fmax(fetched, bytes);
  site->waste = (double)site->count * changes * CACHE_LINE_BYTES * (1 - site->line_use);
}

// The rows of a vector, say, are separate accesses in the core.
static bool are_alike(const AccessSite *a, const AccessSite *b) {
  bool alike = a->op == b->op && a->is_store == b->is_store && a->bytes == b->bytes &&
               !strcmp(a->memref, b->memref) && a->levels.count == b->levels.count;
  for (int l = 0; alike && l < a->levels.count; l++)
    alike = a->levels.items[l].regularity == b->levels.items[l].regularity &&
            a->levels.items[l].stride == b->levels.items[l].stride;
  return alike;
}

static int compare_sites(const void *left, const void *right) {
  const AccessSite *a = *(AccessSite *const *)left, *b = *(AccessSite *const *)right;
  double keys[] = {b->waste - a->waste, (double)(b->count * b->bytes - a->count * a->bytes),
                   (double)a->location.offset - b->location.offset, a->is_store - b->is_store,
                   a->order - b->order};
  for (int i = 0; i < COUNT_OF(keys); i++)
    if (keys[i] != 0)
      return keys[i] < 0 ? -1 : 1;
  return 0;
}

AccessList rank_accesses(AccessRecorder *recorder) {
  AccessList ranked = {0};
  for (int i = 0; i < recorder->sites.count; i++) {
    AccessSite *site = recorder->sites.items[i];
    if (!site->op || site->samples < (site->levels.items[0].loop ? 1 : 2))
      continue;
    conclude(site);
    AccessSite *previous = ranked.count ? ranked.items[ranked.count - 1] : NULL;
    if (previous && are_alike(previous, site)) {
      previous->count += site->count;
      previous->waste += site->waste;
    } else {
      PUSH(recorder->probes->arena, &ranked, site);
    }
  }
  if (ranked.count)
    qsort(ranked.items, (size_t)ranked.count, sizeof *ranked.items, compare_sites);
  return ranked;
}
