// A ranked memref has a word for each field that its type leaves open. An unranked one has its
// offset, its rank, and MAX_RANK sizes and strides; see lower/descriptor.h.
#include "engine/values.h"

#include "core/arithmetic.h"
#include "ir/floats.h"
#include "ir/limits.h"
#include "runtime/halves.h"

#include <inttypes.h>

__attribute__((cold, format(printf, 2, 3))) static bool refuse(Problem *problem, const char *format,
                                                               ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problem->text, sizeof problem->text, format, arguments);
  va_end(arguments);
  return false;
}

// ---- Views

bool view_measure(const memrun_view *view, Span *span, Problem *problem) {
  const memrun_layout *layout = &view->layout;
  int64_t bytes = (int64_t)memrun_dtype_size(view->dtype);
  if (!bytes)
    return refuse(problem, "has no known element type");
  if (layout->rank < 0 || layout->rank > MEMRUN_MAX_RANK)
    return refuse(problem, "has rank %d, but a view's is 0 to %d", layout->rank, MEMRUN_MAX_RANK);

  int64_t low = layout->offset, high = layout->offset, reach;
  bool overflows = false, is_empty = false;
  for (int d = 0; d < layout->rank; d++) {
    if (layout->sizes[d] < 0)
      return refuse(problem, "has size %" PRId64 " in dimension %d", layout->sizes[d], d);
    is_empty |= layout->sizes[d] == 0;
    overflows |= __builtin_mul_overflow(layout->sizes[d] - 1, layout->strides[d], &reach);
    overflows |= reach < 0 ? __builtin_add_overflow(low, reach, &low)
                           : __builtin_add_overflow(high, reach, &high);
  }
  *span = (Span){.is_empty = is_empty};
  if (is_empty)
    return true;
  overflows |= __builtin_mul_overflow(low, bytes, &span->low);
  overflows |= __builtin_mul_overflow(high, bytes, &span->high);
  overflows |= __builtin_add_overflow(span->high, bytes, &span->high);
  if (overflows || __builtin_sub_overflow(span->high, span->low, &reach))
    return refuse(problem, "reaches farther than any address");
  return view->data || refuse(problem, "has elements, but its data is NULL");
}

static memrun_dtype as_stored(memrun_dtype dtype) {
  return dtype == MEMRUN_INDEX ? MEMRUN_I64 : dtype;
}

static bool fits(int64_t given, int64_t required) {
  return required == MEMRUN_DYNAMIC || given == required;
}

static bool check_shape(const memrun_type *required, const memrun_view *view, Span span,
                        Problem *problem) {
  const memrun_layout *given = &view->layout, *wanted = &required->layout;
  if (as_stored(view->dtype) != as_stored(required->dtype))
    return refuse(problem, "has element type %s, not %s", memrun_dtype_name(view->dtype),
                  memrun_dtype_name(required->dtype));
  if (wanted->rank == UNRANKED)
    return true;
  if (given->rank != wanted->rank)
    return refuse(problem, "has rank %d, not %d", given->rank, wanted->rank);
  for (int d = 0; d < given->rank; d++)
    if (!fits(given->sizes[d], wanted->sizes[d]))
      return refuse(problem, "has size %" PRId64 " in dimension %d, not %" PRId64, given->sizes[d],
                    d, wanted->sizes[d]);
  return span.is_empty || fits(given->offset, wanted->offset) ||
         refuse(problem, "has offset %" PRId64 ", not %" PRId64, given->offset, wanted->offset);
}

// Gives the strides to pass. One that is never stepped along may be anything, and is replaced by
// what the type expects.
static bool check_strides(Parameter parameter, const memrun_layout *given, Span span,
                          int64_t *strides, Problem *problem) {
  bool is_ranked = parameter.passed->layout.rank != UNRANKED;
  uint64_t row_major = 1;
  for (int d = given->rank - 1; d >= 0; row_major *= (uint64_t)given->sizes[d--]) {
    int64_t wanted = is_ranked && !parameter.type->layout ? (int64_t)row_major
                     : parameter.required->layout.rank == UNRANKED
                         ? MEMRUN_DYNAMIC
                         : parameter.required->layout.strides[d];
    if (!fits(given->strides[d], wanted) && given->sizes[d] > 1 && !span.is_empty)
      return refuse(problem, "has stride %" PRId64 " in dimension %d, not %" PRId64,
                    given->strides[d], d, wanted);
    strides[d] = wanted == MEMRUN_DYNAMIC ? given->strides[d] : wanted;
  }
  return true;
}

static Word *view_to_words(Parameter parameter, const memrun_view *view, Word *words, Span *span,
                           Problem *problem) {
  const memrun_layout *given = &view->layout, *passed = &parameter.passed->layout;
  int64_t strides[MEMRUN_MAX_RANK];
  if (!view_measure(view, span, problem) ||
      !check_shape(parameter.required, view, *span, problem) ||
      !check_strides(parameter, given, *span, strides, problem))
    return NULL;

  words[WORD_ALLOCATED] = words[WORD_ALIGNED] = (Word)view->data;
  words[WORD_HANDLE] = HANDLE_UNKNOWN;
  words += FIRST_LAYOUT_WORD;
  if (passed->offset == MEMRUN_DYNAMIC)
    *words++ = (Word)given->offset;
  if (passed->rank == UNRANKED) {
    *words++ = (Word)given->rank;
    for (int d = 0; d < MAX_RANK; d++) {
      words[d] = d < given->rank ? (Word)given->sizes[d] : 1;
      words[MAX_RANK + d] = d < given->rank ? (Word)strides[d] : 0;
    }
    return words + 2 * MAX_RANK;
  }
  for (int d = 0; d < passed->rank; d++)
    if (passed->sizes[d] == MEMRUN_DYNAMIC)
      *words++ = (Word)given->sizes[d];
  for (int d = 0; d < passed->rank; d++)
    if (passed->strides[d] == MEMRUN_DYNAMIC)
      *words++ = (Word)strides[d];
  return words;
}

static const Word *read_open_fields(int64_t *fields, int count, const Word *words) {
  for (int i = 0; i < count; i++)
    if (fields[i] == MEMRUN_DYNAMIC)
      fields[i] = (int64_t)*words++;
  return words;
}

// NULL if the rank is too high.
static const Word *read_layout(memrun_layout *layout, const Word *words) {
  words = read_open_fields(&layout->offset, 1, words);
  if (layout->rank != UNRANKED) {
    words = read_open_fields(layout->sizes, layout->rank, words);
    return read_open_fields(layout->strides, layout->rank, words);
  }
  layout->rank = (int)*words++;
  if (layout->rank > MEMRUN_MAX_RANK)
    return NULL;
  memcpy(layout->sizes, words, sizeof(Word) * (size_t)layout->rank);
  memcpy(layout->strides, words + MAX_RANK, sizeof(Word) * (size_t)layout->rank);
  return words + 2 * MAX_RANK;
}

// The host cannot be checked, so it is handed only views whose every element may be read.
static int32_t check_whole_view(Call *call, const memrun_view *view, Handle handle) {
  enum { FIXED = 5 };
  const memrun_layout *layout = &view->layout;
  Word bytes = memrun_dtype_size(view->dtype);
  int64_t words[FIXED + 2 * MEMRUN_MAX_RANK] = {
      (int64_t)((Word)view->data + (Word)layout->offset * bytes), (int64_t)handle, false,
      (int64_t)bytes, layout->rank};
  for (int d = 0; d < layout->rank; d++) {
    words[FIXED + 2 * d] = layout->sizes[d];
    words[FIXED + 2 * d + 1] = layout->strides[d];
  }
  return call->context.runtime->services[SERVICE_CHECK_VIEW](&call->context, words, NULL);
}

static const Word *view_from_words(Call *call, const memrun_type *type, const Word *words,
                                   memrun_view *view) {
  Handle handle = words[WORD_HANDLE];
  *view = (memrun_view){type->dtype, type->layout, (void *)words[WORD_ALIGNED]};
  if (!(words = read_layout(&view->layout, words + FIRST_LAYOUT_WORD))) {
    call_raise(call, FAULT_CAST, "a memref of rank %d cannot pass to the host, whose most is %d",
               view->layout.rank, MEMRUN_MAX_RANK);
    return NULL;
  }
  view->read_only = !handle_allows(handle & ~HANDLE_OVERHANGS, true);
  return check_whole_view(call, view, handle) ? NULL : words;
}

int value_layout_parts(const memrun_type *type, bool *is_layout) {
  const memrun_layout *layout = &type->layout;
  if (type->kind != MEMRUN_MEMREF)
    return 1;
  int numbers = (layout->offset == MEMRUN_DYNAMIC) + (layout->rank == UNRANKED);
  for (int d = 0; d < layout->rank; d++)
    numbers += (layout->sizes[d] == MEMRUN_DYNAMIC) + (layout->strides[d] == MEMRUN_DYNAMIC);
  memset(is_layout + FIRST_LAYOUT_WORD, true, (size_t)numbers);
  return FIRST_LAYOUT_WORD + numbers + (layout->rank == UNRANKED ? 2 : 0);
}

// ---- Numbers

static Word float_to_word(const Type *type, double value) {
  if (type->width >= 32)
    return (Word)bits_of_float(value, type->width);
  return (Word)float_encode(float_format_find(type->name, strlen(type->name)), value);
}

static double float_from_word(memrun_dtype dtype, Word word) {
  return dtype == MEMRUN_F16    ? float_from_f16((uint16_t)word)
         : dtype == MEMRUN_BF16 ? float_from_bf16((uint16_t)word)
                                : float_of_bits(word, dtype == MEMRUN_F32 ? 32 : 64);
}

// ---- Any value

static bool check_kind_and_range(Parameter parameter, const memrun_value *value, Problem *problem) {
  static const char *const kinds[] = {"an integer", "a float", "a memref", "a pointer"};
  if (value->kind != parameter.required->kind)
    return refuse(problem, "is %s, not %s",
                  (unsigned)value->kind < COUNT_OF(kinds) ? kinds[value->kind] : "of no known kind",
                  kinds[parameter.required->kind]);
  int width = parameter.type->width;
  if (value->kind != MEMRUN_INT || width == 64 || (uint64_t)value->i >> width == 0 ||
      value->i >> (width - 1) == -1)
    return true;
  return refuse(problem, "is %" PRId64 ", which does not fit %d bit%s", value->i, width,
                width == 1 ? "" : "s");
}

Word *value_to_words(Parameter parameter, const memrun_value *value, Word *words, Span *span,
                     Problem *problem) {
  if (!check_kind_and_range(parameter, value, problem))
    return NULL;
  if (value->kind == MEMRUN_MEMREF)
    return view_to_words(parameter, &value->view, words, span, problem);
  *words = value->kind == MEMRUN_INT ? (Word)bits_truncate((Word)value->i, parameter.type->width)
           : value->kind == MEMRUN_FLOAT ? float_to_word(parameter.type, value->f)
                                         : (Word)value->p;
  return words + 1;
}

const Word *value_from_words(Call *call, const Type *type, const memrun_type *described,
                             const Word *words, memrun_value *value) {
  value->kind = described->kind;
  if (value->kind == MEMRUN_MEMREF)
    return view_from_words(call, described, words, &value->view);
  if (value->kind == MEMRUN_FLOAT)
    value->f = float_from_word(described->dtype, *words);
  else if (value->kind == MEMRUN_POINTER)
    value->p = (void *)*words;
  else if (type->width == 1 || type->signedness == UNSIGNED)
    value->i = (int64_t)*words;
  else
    value->i = (int64_t)bits_signed(*words, type->width);
  return words + 1;
}
