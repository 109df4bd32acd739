// `memref.copy`: turns two views into the simplest loop nest that moves the same bytes.
//
// Axes of one element go. The rest are turned so that the target ascends, sorted by its strides,
// and merged where both views allow, which leaves a dense copy of any rank with one axis. If the
// source is densest along another axis than the target, those two make a plane that is transposed
// in tiles; else the innermost two do, in strips. Tiles are numbered, so threads can share them.
#include "runtime/copy.h"

#include "runtime/entry_points.h"
#include "runtime/plane.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  MAX_AXES = 64, // each at least doubles the number of elements
  MAX_FOLDED_BYTES = 64,
  TILE_BYTES = 16 << 10,
  TILE_ROW_BYTES = 256,
  STAGE_BYTES = TILE_BYTES + (4 << 10), // tiles of odd sizes are rounded up
  COLLIDING_STRIDE = 1024,              // rows this far apart share a few of the cache's sets
  TASK_BYTES = 64 << 10,
  PARALLEL_BYTES = 256 << 10,
  STREAMING_BYTES = 16 << 20,
};

typedef struct {
  const char *source;
  char *target;
  int64_t element_bytes;
  int rank;
  Axis axes[MAX_AXES]; // the outermost first
  bool in_order;       // the elements must be copied one after another, as the axes say
} Nest;

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t divide_up(int64_t a, int64_t b) {
  return a <= b ? 1 : (a - 1) / b + 1;
}

static int64_t bytes_moved(const Nest *nest) {
  int64_t bytes = nest->element_bytes;
  for (int i = 0; i < nest->rank; i++)
    bytes *= nest->axes[i].size;
  return bytes;
}

// ---- Simplifying

static void reverse_axis(Nest *nest, Axis *axis) {
  nest->source += (axis->size - 1) * axis->source;
  nest->target += (axis->size - 1) * axis->target;
  *axis = (Axis){axis->size, -axis->source, -axis->target};
}

static void sort_by_target(Nest *nest) {
  for (int i = 0; i < nest->rank; i++) {
    if (nest->axes[i].target < 0)
      reverse_axis(nest, &nest->axes[i]);
    Axis axis = nest->axes[i];
    int place = i;
    for (; place > 0 && nest->axes[place - 1].target < axis.target; place--)
      nest->axes[place] = nest->axes[place - 1];
    nest->axes[place] = axis;
  }
}

// Whether each axis steps over all that the shorter-stepping ones reach, so that no two elements
// of the target meet.
static bool has_distinct_targets(const Nest *nest) {
  for (const Axis *axis = nest->axes; axis < nest->axes + nest->rank; axis++) {
    int64_t reach = nest->element_bytes;
    for (const Axis *other = nest->axes; other < nest->axes + nest->rank; other++)
      if (other != axis && llabs(other->target) <= llabs(axis->target))
        reach += (other->size - 1) * llabs(other->target);
    if (llabs(axis->target) < reach)
      return false;
  }
  return true;
}

static void merge_axes(Nest *nest) {
  int rank = 0;
  for (int i = 0; i < nest->rank; i++) {
    Axis axis = nest->axes[i];
    if (rank && nest->axes[rank - 1].source == axis.size * axis.source &&
        nest->axes[rank - 1].target == axis.size * axis.target)
      axis.size *= nest->axes[--rank].size;
    nest->axes[rank++] = axis;
  }
  nest->rank = rank;
}

// A short run, such as a pixel's channels, is better seen as one element.
static void fold_short_run(Nest *nest) {
  if (!nest->rank)
    return;
  Axis inner = nest->axes[nest->rank - 1];
  int64_t bytes = nest->element_bytes;
  if (inner.source == bytes && inner.target == bytes && inner.size * bytes <= MAX_FOLDED_BYTES) {
    nest->element_bytes *= inner.size;
    nest->rank--;
  }
}

static void simplify(Nest *nest) {
  nest->in_order = !has_distinct_targets(nest);
  if (!nest->in_order)
    sort_by_target(nest);
  merge_axes(nest);
  fold_short_run(nest);
}

// ---- Running

typedef struct {
  const Nest *nest;
  bool transposing, staging, streaming;
  int64_t tile_rows, tile_columns;
  int64_t tiles_down, tiles_across; // in one plane
  int64_t tiles, tiles_per_task;
} Tiling;

// Transposes into the first-level cache, and writes whole rows from there. Each cache line on
// either side is then finished with at once, however the strides collide in the cache.
static void transpose_staged(const Plane *plane, bool streaming) {
  _Alignas(64) char stage[STAGE_BYTES];
  Plane in = *plane, out = *plane;
  out.source = in.target = stage;
  out.columns.source = in.columns.target = plane->element_bytes;
  out.rows.source = in.rows.target = plane->element_bytes * plane->columns.size;
  copy_transposing(&in);
  (streaming ? stream_rows : copy_rows)(&out);
}

static void copy_plane(const Tiling *tiling, const Plane *plane) {
  if (tiling->nest->in_order)
    copy_in_order(plane);
  else if (tiling->staging)
    transpose_staged(plane, tiling->streaming);
  else if (tiling->transposing)
    copy_transposing(plane);
  else
    (tiling->streaming ? stream_rows : copy_rows)(plane);
}

static Plane first_plane(const Nest *nest) {
  const Axis *end = nest->axes + nest->rank, single = {.size = 1};
  return (Plane){nest->source, nest->target, nest->element_bytes, nest->rank > 1 ? end[-2] : single,
                 nest->rank > 0 ? end[-1] : single};
}

static Plane tile_at(const Tiling *tiling, int64_t tile) {
  const Nest *nest = tiling->nest;
  Plane plane = first_plane(nest);
  // Tiles follow one another along the source, so that its reads can be prefetched.
  int64_t down = tiling->tiles_down, across = tiling->tiles_across, place = tile % (down * across);
  int64_t row = (tiling->transposing ? place % down : place / across) * tiling->tile_rows;
  int64_t column = (tiling->transposing ? place / down : place % across) * tiling->tile_columns;
  tile /= down * across;
  for (int i = nest->rank - 2; i-- > 0; tile /= nest->axes[i].size) {
    plane.source += tile % nest->axes[i].size * nest->axes[i].source;
    plane.target += tile % nest->axes[i].size * nest->axes[i].target;
  }
  return plane_part(plane, row, least(tiling->tile_rows, plane.rows.size - row), column,
                    least(tiling->tile_columns, plane.columns.size - column));
}

static int32_t copy_task(CallContext *context, const void *captures, int64_t task) {
  (void)context;
  const Tiling *tiling = captures;
  int64_t first = task * tiling->tiles_per_task;
  for (int64_t tile = first; tile < least(first + tiling->tiles_per_task, tiling->tiles); tile++) {
    Plane plane = tile_at(tiling, tile);
    copy_plane(tiling, &plane);
  }
  if (tiling->streaming)
    finish_streaming();
  return 0;
}

// Looks for an outer axis along which the source is denser than along the innermost, and makes it
// the plane's rows.
static bool arrange_transpose(Nest *nest) {
  Axis *columns = &nest->axes[nest->rank - 1], *densest = columns;
  for (Axis *axis = nest->axes; axis < columns; axis++)
    if (axis->source && llabs(axis->source) < llabs(densest->source))
      densest = axis;
  if (densest == columns)
    return false;
  if (densest->source < 0)
    reverse_axis(nest, densest);
  Axis rows = *densest;
  for (; densest < columns - 1; densest++)
    densest[0] = densest[1];
  *densest = rows;
  return true;
}

// A plane with few rows gets wide tiles, and one with few columns tall ones.
static void cut_into_tiles(Tiling *tiling, const Plane *plane) {
  int64_t bytes = plane->element_bytes, rows = plane->rows.size, columns = plane->columns.size;
  int64_t limit = tiling->transposing ? TILE_BYTES : TASK_BYTES, row_bytes = limit;
  while (tiling->transposing && row_bytes > TILE_ROW_BYTES && row_bytes * rows > limit)
    row_bytes /= 2;
  tiling->tile_columns = least(columns, divide_up(row_bytes, bytes));
  tiling->tile_rows = divide_up(limit, tiling->tile_columns * bytes);
  if (tiling->transposing && tiling->tile_rows > 16)
    tiling->tile_rows &= -16; // whole blocks of any transposer
  tiling->tiles_down = divide_up(rows, tiling->tile_rows);
  tiling->tiles_across = divide_up(columns, tiling->tile_columns);
  tiling->staging = tiling->transposing && plane->columns.target == bytes &&
                    tiling->tile_rows * tiling->tile_columns * bytes <= STAGE_BYTES &&
                    (tiling->streaming || plane->rows.target % COLLIDING_STRIDE == 0);
}

static void run(Call *call, Nest *nest) {
  int64_t bytes = bytes_moved(nest);
  bool transposing = !nest->in_order && nest->rank > 1 && arrange_transpose(nest);
  Plane plane = first_plane(nest);
  Tiling tiling = {
      nest, transposing, false, bytes >= STREAMING_BYTES, plane.rows.size, plane.columns.size, 1,
      1};
  if (nest->rank <= 2 && bytes <= TILE_BYTES) {
    copy_plane(&tiling, &plane);
    return;
  }
  if (!nest->in_order)
    cut_into_tiles(&tiling, &plane);
  tiling.tiles = tiling.tiles_down * tiling.tiles_across;
  for (int i = 0; i < nest->rank - 2; i++)
    tiling.tiles *= nest->axes[i].size;
  int64_t tasks = nest->in_order || bytes < PARALLEL_BYTES ? 1 : bytes / TASK_BYTES;
  tiling.tiles_per_task = divide_up(tiling.tiles, tasks);
  run_tasks(&call->context, copy_task, &tiling, divide_up(tiling.tiles, tiling.tiles_per_task));
}

// ---- Overlap

static bool spans_meet(const Nest *nest) {
  // The least and the greatest distance from an element of the source to one of the target.
  int64_t low = (uintptr_t)nest->target - (uintptr_t)nest->source, high = low;
  for (const Axis *axis = nest->axes; axis < nest->axes + nest->rank; axis++) {
    int64_t source = (axis->size - 1) * axis->source, target = (axis->size - 1) * axis->target;
    *(source > 0 ? &low : &high) -= source;
    *(target > 0 ? &high : &low) += target;
  }
  return low < nest->element_bytes && high > -nest->element_bytes;
}

static bool is_shift(const Nest *nest) {
  for (int i = 0; i < nest->rank; i++)
    if (nest->axes[i].source != nest->axes[i].target)
      return false;
  return !nest->in_order;
}

// The nest visits ascending addresses, so this is memmove's way: start at the end that leads.
static void shift(Call *call, Nest *nest) {
  if (nest->target == nest->source)
    return;
  if ((uintptr_t)nest->target > (uintptr_t)nest->source)
    for (int i = 0; i < nest->rank; i++)
      reverse_axis(nest, &nest->axes[i]);
  nest->in_order = true;
  run(call, nest);
}

static int32_t copy_through_temporary(Call *call, Nest *nest) {
  int64_t bytes = bytes_moved(nest);
  char *temporary = buffer_allocate(bytes, 1);
  if (!temporary)
    return call_raise(call, FAULT_OUT_OF_MEMORY,
                      "cannot allocate %" PRId64 " bytes to copy between views that overlap",
                      bytes);
  Nest fill = *nest;
  nest->source = fill.target = temporary;
  int64_t stride = nest->element_bytes;
  for (int i = nest->rank; i-- > 0; stride *= nest->axes[i].size)
    nest->axes[i].source = fill.axes[i].target = stride;
  simplify(&fill);
  run(call, &fill);
  simplify(nest);
  run(call, nest);
  free(temporary);
  return 0;
}

// ---- The copy

int32_t copy_view(Call *call, const View *source, const View *target) {
  int64_t element_bytes = source->element_bytes, bytes = element_bytes;
  for (int64_t d = 0; d < source->rank; d++)
    if (source->sizes[d * source->step] <= 0)
      return 0;
  if (!bytes)
    return 0;

  Nest nest; // not cleared, since most of it goes unused
  nest.source = (const char *)source->first;
  nest.target = (char *)target->first;
  nest.element_bytes = element_bytes;
  nest.rank = 0;
  for (int64_t d = 0; d < source->rank; d++) {
    int64_t size = source->sizes[d * source->step];
    if (size == 1)
      continue;
    Axis axis = {size, source->strides[d * source->step] * element_bytes,
                 target->strides[d * target->step] * element_bytes};
    if (!axis.target)
      nest.source += (size - 1) * axis.source; // only the last write remains
    else if (__builtin_mul_overflow(bytes, size, &bytes))
      return call_raise(call, FAULT_OVERFLOW, "the size of the copy does not fit in 64 bits");
    else
      nest.axes[nest.rank++] = axis;
  }
  simplify(&nest);

  if (!spans_meet(&nest))
    run(call, &nest);
  else if (is_shift(&nest))
    shift(call, &nest);
  else
    return copy_through_temporary(call, &nest);
  return 0;
}

int32_t service_copy(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  Call *call = call_of(context);
  View source = {words[0], words[4], words[5], words + 6, words + 7, .step = 3};
  View target = {words[2], words[4], words[5], words + 6, words + 8, .step = 3};
  return check_whole_view(call, &source, words[1], false) ||
         check_whole_view(call, &target, words[3], true) || copy_view(call, &source, &target);
}
