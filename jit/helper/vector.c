// Builds, moves and rearranges vectors in registers.
//
// libgccjit has no shuffle, but GCC turns a vector that is built from the lanes of two others of
// its size into one. Everything here comes down to that.
#include "jit/helper/vector.h"

#include "jit/helper/instructions.h"

#include <assert.h>

enum { LEAST_PART_BYTES = 16, MAX_PART_LANES = 32, ANY_LANE = -1 };

Vector vector_new(Generator *g, Form lane, int lanes) {
  int64_t bytes = max_i64(power_of_two_above(lanes) * lane.lane_bytes, LEAST_PART_BYTES);
  lane.lanes = (int)min_i64(bytes, g->target.machine.vector_bytes) / lane.lane_bytes;
  Vector vector = {lanes, lane};
  vector.parts = NEW_ARRAY(g->arena, Expr *, vector_part_count(vector));
  return vector;
}

static int lanes_in_part(Vector vector, int part) {
  return (int)min_i64(vector.form.lanes, vector.lanes - part * vector.form.lanes);
}

static Expr *part_of_lanes(Generator *g, Form form, int count, Expr **lanes) {
  Expr *padded[MAX_PART_LANES];
  for (int i = 0; i < form.lanes; i++)
    padded[i] = i < count ? lanes[i] : emit_constant(g, form_lane(form), 0);
  return emit_bind(g, emit_vector(g, form, padded));
}

Vector vector_of_lanes(Generator *g, Form lane, int count, Expr **lanes) {
  Vector vector = vector_new(g, lane, count);
  for (int p = 0; p < vector_part_count(vector); p++)
    vector.parts[p] =
        part_of_lanes(g, vector.form, lanes_in_part(vector, p), lanes + p * vector.form.lanes);
  return vector;
}

Vector vector_broadcast(Generator *g, Form lane, int lanes, Expr *scalar) {
  Vector vector = vector_new(g, lane, lanes);
  Expr *copies[MAX_PART_LANES];
  scalar = emit_bind(g, scalar);
  for (int i = 0; i < vector.form.lanes; i++)
    copies[i] = scalar;
  Expr *part = emit_bind(g, emit_vector(g, vector.form, copies));
  for (int p = 0; p < vector_part_count(vector); p++)
    vector.parts[p] = part;
  return vector;
}

Expr *vector_lane(Generator *g, Vector vector, int lane) {
  Form form = vector.form;
  return emit_piece(g, vector.parts[lane / form.lanes], form, form_lane(form), lane % form.lanes);
}

Vector vector_reinterpret(Generator *g, Vector vector, Form lane) {
  Vector result = vector_new(g, lane, vector.lanes * vector.form.lane_bytes / lane.lane_bytes);
  for (int p = 0; p < vector_part_count(result); p++) {
    Expr *part = emit_reinterpret(g, vector.parts[p], result.form);
    result.parts[p] = part == vector.parts[p] ? part : emit_bind(g, part);
  }
  return result;
}

// ---- Memory

// A part that is not full moves in the largest pieces that divide its real bytes.
static Form pieces_of(Form part, int real_bytes) {
  int piece = (int)min_i64(real_bytes & -real_bytes, 8);
  return (Form){AS_UNSIGNED, piece, form_bytes(part) / piece};
}

static Expr *load_part(Generator *g, Form form, int bytes, Expr *address) {
  if (bytes == form_bytes(form))
    return emit_load(g, address, ctype(g, form));
  Form pieces = pieces_of(form, bytes);
  Expr *loaded[MAX_PART_LANES];
  int count = bytes / pieces.lane_bytes;
  for (int i = 0; i < count; i++)
    loaded[i] = emit_load(g, emit_offset_by(g, address, i * pieces.lane_bytes),
                          ctype(g, form_lane(pieces)));
  return emit_bind(g, emit_reinterpret(g, part_of_lanes(g, pieces, count, loaded), form));
}

static void store_part(Generator *g, Form form, int bytes, Expr *address, Expr *part) {
  if (bytes == form_bytes(form)) {
    emit_store(g, address, part);
    return;
  }
  Form pieces = pieces_of(form, bytes);
  for (int i = 0; i < bytes / pieces.lane_bytes; i++)
    emit_store(g, emit_offset_by(g, address, i * pieces.lane_bytes),
               emit_piece(g, part, form, form_lane(pieces), i));
}

Vector vector_load(Generator *g, Form lane, int lanes, Expr *address) {
  Vector vector = vector_new(g, lane, lanes);
  for (int p = 0; p < vector_part_count(vector); p++)
    vector.parts[p] = load_part(g, vector.form, lanes_in_part(vector, p) * lane.lane_bytes,
                                emit_offset_by(g, address, p * form_bytes(vector.form)));
  return vector;
}

void vector_store(Generator *g, Vector vector, Expr *address) {
  for (int p = 0; p < vector_part_count(vector); p++)
    store_part(g, vector.form, lanes_in_part(vector, p) * vector.form.lane_bytes,
               emit_offset_by(g, address, p * form_bytes(vector.form)), vector.parts[p]);
}

// ---- Shuffles

// Parts of one form, whose lanes are numbered through, padding and all.
typedef struct {
  Form form;
  Expr **parts;
  int count;
} Sources;

typedef struct {
  Label *label;
  Expr *part;
} Sealed;

// GCC must not see where a part came from: it would fetch each lane from there, and find no shuffle
// left. One seal serves a whole block, since each may cost a copy.
static Expr *seal(Generator *g, Expr *part) {
  Sealed *sealed = map_get(&g->sealed_parts, part);
  if (!sealed || sealed->label != g->label) {
    sealed = NEW(g->arena, Sealed);
    *sealed = (Sealed){g->label, native_conceal(g, part)};
    map_put(g->arena, &g->sealed_parts, part, sealed);
  }
  return sealed->part;
}

static Expr *permute(Generator *g, Form form, Expr *a, Expr *b, int *picks);

// The even or the odd lanes of sixteen, taken within halves and then put in order by pairs. GCC
// would cross the halves twice, which is slow. NULL for any other picks.
static Expr *deinterleave(Generator *g, Form form, Expr *a, Expr *b, const int *picks) {
  if (form.lanes != 8 || form.lane_bytes != 4)
    return NULL;
  for (int i = 1; i < form.lanes; i++)
    if (picks[i] != picks[0] + 2 * i)
      return NULL;
  int k = picks[0];
  Expr *mixed =
      permute(g, form, a, b, (int[]){k, k + 2, k + 8, k + 10, k + 4, k + 6, k + 12, k + 14});
  Form pairs = {form.reading, 8, 4};
  Expr *ordered = permute(g, pairs, emit_reinterpret(g, mixed, pairs), NULL, (int[]){0, 2, 1, 3});
  return emit_bind(g, emit_reinterpret(g, ordered, form));
}

// Lanes that do not matter carry on the pattern before them, since regular shuffles are cheapest.
static Expr *permute(Generator *g, Form form, Expr *a, Expr *b, int *picks) {
  int range = (b ? 2 : 1) * form.lanes;
  bool is_identity = true;
  Expr *lanes[MAX_PART_LANES];
  for (int i = 0; i < form.lanes; i++) {
    if (picks[i] == ANY_LANE)
      picks[i] = i == 0   ? 0
                 : i == 1 ? (picks[0] + 1) % range
                          : (2 * picks[i - 1] - picks[i - 2] + range) % range;
    is_identity &= picks[i] == i;
  }
  if (is_identity)
    return a;
  Expr *special = deinterleave(g, form, a, b, picks);
  if (special)
    return special;
  a = seal(g, a);
  b = b ? seal(g, b) : NULL;
  for (int i = 0; i < form.lanes; i++)
    lanes[i] =
        emit_piece(g, picks[i] < form.lanes ? a : b, form, form_lane(form), picks[i] % form.lanes);
  return emit_bind(g, emit_vector(g, form, lanes));
}

// One part of the sources' form. They are merged in one at a time.
static Expr *gather_part(Generator *g, Sources sources, const int *picks) {
  int lanes = sources.form.lanes;
  int placed[MAX_PART_LANES]; // where each lane is so far: in `merged`, or past it in `next`
  for (int i = 0; i < lanes; i++)
    placed[i] = ANY_LANE;
  Expr *merged = NULL, *next = NULL;
  for (int first = 0; first < lanes; first++) {
    if (picks[first] == ANY_LANE || placed[first] != ANY_LANE)
      continue;
    if (next) {
      int step[MAX_PART_LANES];
      for (int i = 0; i < lanes; i++) {
        step[i] = placed[i] == ANY_LANE ? i : placed[i];
        placed[i] = placed[i] == ANY_LANE ? ANY_LANE : i;
      }
      merged = permute(g, sources.form, merged, next, step);
    }
    int source = picks[first] / lanes;
    for (int i = first; i < lanes; i++)
      if (picks[i] != ANY_LANE && picks[i] / lanes == source)
        placed[i] = picks[i] % lanes + (merged ? lanes : 0);
    *(merged ? &next : &merged) = sources.parts[source];
  }
  return permute(g, sources.form, merged ? merged : sources.parts[0], next, placed);
}

static Sources split_in_halves(Generator *g, Sources sources) {
  Sources halves = {sources.form, NEW_ARRAY(g->arena, Expr *, 2 * sources.count),
                    2 * sources.count};
  halves.form.lanes /= 2;
  for (int i = 0; i < halves.count; i++)
    halves.parts[i] =
        emit_bind(g, emit_piece(g, sources.parts[i / 2], sources.form, halves.form, i % 2));
  return halves;
}

static Vector gather(Generator *g, Sources sources, int lanes, const int *picks) {
  Vector result = vector_new(g, form_lane(sources.form), lanes);
  if (sources.form.lanes > result.form.lanes)
    sources = split_in_halves(g, sources);
  for (int p = 0; p < vector_part_count(result); p++) {
    int own[MAX_PART_LANES] = {0};
    for (int i = 0; i < result.form.lanes; i++)
      own[i] = i < lanes_in_part(result, p) ? picks[p * result.form.lanes + i] : ANY_LANE;
    result.parts[p] = gather_part(g, sources, own);
    if (sources.form.lanes < result.form.lanes)
      result.parts[p] = native_join(g, result.form, result.parts[p],
                                    gather_part(g, sources, own + sources.form.lanes));
  }
  return result;
}

static Sources sources_of(Vector vector) {
  return (Sources){vector.form, vector.parts, vector_part_count(vector)};
}

// Lane i of the result is lane `first + i * step / repeats`.
static Vector progression(Generator *g, Vector vector, int lanes, int first, int step,
                          int repeats) {
  int *picks = NEW_ARRAY(g->arena, int, lanes);
  for (int i = 0; i < lanes; i++)
    picks[i] = first + i * step / repeats;
  return gather(g, sources_of(vector), lanes, picks);
}

Vector vector_shuffle(Generator *g, Vector first, Vector second, int lanes, const int64_t *picks) {
  int count = vector_part_count(first);
  Sources sources = {first.form, NEW_ARRAY(g->arena, Expr *, 2 * count), 2 * count};
  for (int p = 0; p < count; p++) {
    sources.parts[p] = first.parts[p];
    sources.parts[count + p] = second.parts[p];
  }
  int padding = count * first.form.lanes - first.lanes;
  int *padded = NEW_ARRAY(g->arena, int, lanes);
  for (int i = 0; i < lanes; i++)
    padded[i] = (int)picks[i] + (picks[i] < first.lanes ? 0 : padding);
  return gather(g, sources, lanes, padded);
}

Vector vector_fill_padding(Generator *g, Vector vector) {
  int lanes = vector_part_count(vector) * vector.form.lanes;
  int *picks = NEW_ARRAY(g->arena, int, lanes);
  for (int i = 0; i < vector.lanes; i++)
    picks[i] = i;
  Vector filled = gather(g, sources_of(vector), lanes, picks);
  filled.lanes = vector.lanes;
  return filled;
}

// ---- Conversions

Vector vector_convert(Generator *g, Vector vector, Reading from, Form lane) {
  Vector result = vector_new(g, lane, vector.lanes);
  if (lane.lane_bytes >= vector.form.lane_bytes) {
    for (int p = 0; p < vector_part_count(result); p++) {
      Vector slice = vector;
      if (lane.lane_bytes > vector.form.lane_bytes)
        slice = progression(g, vector, lanes_in_part(result, p), p * result.form.lanes, 1, 1);
      Expr *part = slice.parts[lane.lane_bytes > vector.form.lane_bytes ? 0 : p];
      result.parts[p] = native_convert(g, part, form_read_as(slice.form, from), result.form);
    }
    return result;
  }

  // Each part narrows into the low lanes of a short one.
  Sources narrowed = sources_of(vector);
  narrowed.form = (Form){lane.reading, lane.lane_bytes, LEAST_PART_BYTES / lane.lane_bytes};
  narrowed.parts = NEW_ARRAY(g->arena, Expr *, narrowed.count);
  for (int p = 0; p < narrowed.count; p++)
    narrowed.parts[p] = native_convert(g, vector.parts[p], vector.form, narrowed.form);
  int *picks = NEW_ARRAY(g->arena, int, vector.lanes);
  for (int i = 0; i < vector.lanes; i++)
    picks[i] = i / vector.form.lanes * narrowed.form.lanes + i % vector.form.lanes;
  return gather(g, narrowed, vector.lanes, picks);
}

static Vector extend(Generator *g, Vector vector, Form lane, Reading reading) {
  if (native_can_convert(g, form_read_as(vector.form, reading), lane))
    return vector_convert(g, vector, reading, lane);
  // Fill each wide lane with copies of the narrow one, and shift all but one of them out.
  int repeats = lane.lane_bytes / vector.form.lane_bytes;
  Vector wide =
      vector_reinterpret(g, progression(g, vector, vector.lanes * repeats, 0, 1, repeats), lane);
  int amount = (lane.lane_bytes - vector.form.lane_bytes) * 8;
  for (int p = 0; p < vector_part_count(wide); p++)
    wide.parts[p] =
        emit_bind(g, emit_shift_right(g, wide.parts[p], form_read_as(wide.form, reading), amount));
  return wide;
}

Vector vector_resize(Generator *g, Vector vector, int lane_bytes, Reading reading) {
  assert(vector.form.reading == AS_UNSIGNED);
  if (lane_bytes > vector.form.lane_bytes)
    return extend(g, vector, (Form){AS_UNSIGNED, lane_bytes}, reading);
  // Machines narrow by halves. Like the rest of memrun, this takes the low half to come first.
  while (lane_bytes < vector.form.lane_bytes) {
    Vector halves = vector_reinterpret(g, vector, (Form){AS_UNSIGNED, vector.form.lane_bytes / 2});
    vector = progression(g, halves, vector.lanes, 0, 2, 1);
  }
  return vector;
}

Expr *vector_any(Generator *g, Vector mask) {
  mask = vector_fill_padding(g, mask);
  Expr *merged = mask.parts[0];
  for (int p = 1; p < vector_part_count(mask); p++)
    merged = emit_bind(g, emit_or(g, merged, mask.parts[p]));
  Expr *bits = native_any(g, mask.form, merged);
  if (!bits) {
    bits = emit_word(g, 0);
    for (int i = 0; i < form_bytes(mask.form) / 8; i++)
      bits = emit_or(g, bits, emit_piece(g, merged, mask.form, WORD, i));
  }
  return emit_is_nonzero(g, bits);
}
