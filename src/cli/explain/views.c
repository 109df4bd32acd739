// An op is a view if its result has the allocated pointer of an operand. So any dialect's views are
// found by what they lower to.
#include "cli/explain/views.h"

#include "cli/explain/working.h"
#include "cli/inspect/subject.h"
#include "ir/layout.h"
#include "lower/descriptor.h"

#include <string.h>

enum { VIEWS_KEPT_PER_SITE = 4 };

// ---- Snapshots

static void append_descriptor(Builder *b, const Descriptor *descriptor, ValueList *words) {
  int bound = descriptor_rank_bound(descriptor);
  PUSH_ALL(b->arena, words,
           VALUES(descriptor->handle, descriptor->allocated, descriptor->aligned,
                  descriptor->offset, descriptor_rank(b, descriptor), build_index(b, bound)));
  for (int d = 0; d < bound; d++)
    PUSH_ALL(b->arena, words, VALUES(descriptor->sizes[d], descriptor->strides[d]));
}

// Reads what `append_descriptor` wrote, but for the handle at its start.
static Snapshot take_snapshot(const int64_t **next, int64_t element_bytes) {
  const int64_t *words = *next;
  Snapshot snapshot = {words[1], words[2], words[3], element_bytes, words[4]};
  for (int d = 0; d < snapshot.rank; d++) {
    snapshot.sizes[d] = words[6 + 2 * d];
    snapshot.strides[d] = words[7 + 2 * d];
  }
  *next += 6 + 2 * words[5];
  return snapshot;
}

int64_t snapshot_count(const Snapshot *snapshot) {
  int64_t count = 1;
  for (int d = 0; d < snapshot->rank; d++)
    if (__builtin_mul_overflow(count, snapshot->sizes[d], &count))
      count = INT64_MAX;
  return count;
}

static int64_t clamp_address(SignedBits address) {
  return address < INT64_MIN / 2   ? INT64_MIN / 2
         : address > INT64_MAX / 2 ? INT64_MAX / 2
                                   : (int64_t)address;
}

// In elements, and so in bytes, it saturates far beyond any allocation.
static Reach reach_of(const Snapshot *snapshot) {
  SignedBits low = snapshot->offset, high = low + 1;
  for (int d = 0; d < snapshot->rank; d++) {
    int64_t extent = clamp_address((SignedBits)(snapshot->sizes[d] - 1) * snapshot->strides[d]);
    *(extent < 0 ? &low : &high) += extent;
  }
  if (!snapshot_count(snapshot))
    high = low;
  return (Reach){clamp_address(snapshot->aligned + low * snapshot->element_bytes),
                 clamp_address(snapshot->aligned + high * snapshot->element_bytes)};
}

static bool leaves(const Snapshot *snapshot, const Buffer *buffer) {
  Reach reach = reach_of(snapshot);
  return reach.begin < reach.end &&
         (reach.begin < buffer->reach.begin || reach.end > buffer->reach.end);
}

bool view_leaves_buffer(const View *view) {
  return leaves(&view->result, view->buffer);
}

// ---- While the program runs

// A buffer that has views to show stays as it is when its address is used again.
static Buffer *start_buffer(ViewRecorder *recorder, const char *name, Handle handle,
                            const Snapshot *shape) {
  const void *key = (const void *)(shape->allocated | INT64_MIN); // never NULL
  Buffer *buffer = map_get(&recorder->buffers, key);
  if (!buffer || buffer->views.count)
    map_put(recorder->probes->arena, &recorder->buffers, key,
            buffer = NEW(recorder->probes->arena, Buffer));
  const Extent *extent = handle_extent(handle);
  Reach reach = extent ? (Reach){(int64_t)extent->begin, (int64_t)extent->end} : reach_of(shape);
  *buffer = (Buffer){name, handle & ~HANDLE_OVERHANGS, reach, *shape};
  return buffer;
}

static Buffer *buffer_behind(const ViewSite *site, Handle handle, const Snapshot *source) {
  Buffer *known = map_get(&site->recorder->buffers, (const void *)(source->allocated | INT64_MIN));
  return known && known->handle == (handle & ~HANDLE_OVERHANGS)
             ? known
             : start_buffer(site->recorder, site->source_name, handle, source);
}

static const View *latest_equal(ViewList views, const Snapshot *snapshot) {
  for (int i = views.count - 1; i >= 0; i--)
    if (!memcmp(&views.items[i]->result, snapshot, sizeof *snapshot))
      return views.items[i];
  return NULL;
}

static void hear_view(Probe *probe, const int64_t *words) {
  ViewSite *site = probe->owner;
  ViewRecorder *recorder = site->recorder;
  Arena *arena = recorder->probes->arena;
  Handle handle = (Handle)words[0];
  Snapshot source = take_snapshot(&words, site->source_element_bytes);
  Snapshot result = take_snapshot(&words, site->element_bytes);
  Buffer *buffer = buffer_behind(site, handle, &source);
  if (!site->runs++)
    PUSH(arena, &recorder->sites, site);
  bool is_first_to_leave = !site->has_left && leaves(&result, buffer);
  site->has_left |= is_first_to_leave;
  if (!is_first_to_leave &&
      (site->views.count >= VIEWS_KEPT_PER_SITE || latest_equal(site->views, &result)))
    return;

  View *view = NEW(arena, View);
  *view = (View){site, site->runs, source, result, buffer, latest_equal(buffer->views, &source)};
  view->working = site->working ? fill_in_working(arena, site->working, words)
                                : infer_working(arena, &source, &result);
  if (!buffer->views.count)
    PUSH(arena, &recorder->viewed, buffer);
  PUSH(arena, &buffer->views, view);
  PUSH(arena, &site->views, view);
}

static void hear_local_buffer(Probe *probe, const int64_t *words) {
  const ViewSite *site = probe->owner;
  Snapshot shape = take_snapshot(&words, site->element_bytes);
  start_buffer(site->recorder, site->name, HANDLE_UNKNOWN, &shape);
}

// ---- While it is lowered

static bool is_lowered_memref(const Builder *b, const Value *value) {
  return value->type->kind == TYPE_MEMREF && is_bound(b, value);
}

static const Value *viewed_operand(Builder *b, const Op *op, const Descriptor *result) {
  for (int i = 0; i < op->operands.count; i++) {
    const Value *operand = op->operands.items[i];
    if (is_lowered_memref(b, operand) && descriptor_of(b, operand).allocated == result->allocated)
      return operand;
  }
  return NULL;
}

// A buffer in the frame has no handle to tell it from the last one at its address.
static void record_result(ViewRecorder *recorder, Builder *b, const Op *op, const Value *value) {
  Arena *arena = recorder->probes->arena;
  Descriptor result = descriptor_of(b, value);
  const Value *operand = viewed_operand(b, op, &result);
  if (!operand && !defined_by(result.allocated, CORE_LOCAL))
    return;
  ViewSite *site = NEW(arena, ViewSite);
  *site = (ViewSite){op, value_name(arena, recorder->source, value), .recorder = recorder,
                     .element_bytes = layout_size(result.element)};
  ValueList words = {0};
  if (operand) {
    Descriptor source = descriptor_of(b, operand);
    site->source_name = value_name(arena, recorder->source, operand);
    site->source_element_bytes = layout_size(source.element);
    append_descriptor(b, &source, &words);
  }
  append_descriptor(b, &result, &words);
  if (operand && op->info->explain) {
    Text working = {.arena = arena};
    PUSH_ALL(b->arena, &words, op->info->explain(b, op, &working));
    site->working = text_string(&working);
  }
  Probe *probe = probe_create(recorder->probes, b);
  probe->listener = operand ? hear_view : hear_local_buffer;
  probe->owner = site;
  probe_report(recorder->probes, b, probe, build_index(b, 0), words);
}

void record_view(ViewRecorder *recorder, Builder *b, const Op *op) {
  for (int i = 0; i < op->results.count && !op->regions.count; i++)
    if (is_lowered_memref(b, op_result(op, i)) && layout_size(op_result(op, i)->type->element) > 0)
      record_result(recorder, b, op, op_result(op, i));
}
