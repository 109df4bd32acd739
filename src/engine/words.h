// How the engine holds core values: each in as many 64-bit words as it needs.
//
// A scalar is zero-extended, and a vector's lanes lie as they do in memory. So, on a little-endian
// machine, the address of a value's first word also serves as that of the C object that holds it.
#pragma once

#include "core/core.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word must start with its low bits");

typedef uint64_t Word;

typedef struct {
  int width; // of a lane, in bits
  int lane_bytes;
  int lanes; // 1 for a scalar
  int bytes, words;
  bool is_narrow; // a scalar that fits one word
} Form;

static inline Form form_of(const Type *type) {
  bool is_vector = type->kind == TYPE_VECTOR;
  const Type *lane = is_vector ? type->element : type;
  Form form = {.width = lane->kind == TYPE_POINTER ? 64 : lane->width};
  form.lane_bytes = (int)power_of_two_above((form.width + 7) / 8);
  form.lanes = is_vector ? core_lanes(type) : 1;
  form.bytes = form.lanes * form.lane_bytes;
  form.words = (form.bytes + 7) / 8;
  form.is_narrow = !is_vector && form.width <= 64;
  return form;
}

static inline Bits lane_read(Form form, const void *value, int64_t lane) {
  const char *at = (const char *)value + lane * form.lane_bytes;
  Bits bits = 0;
  switch (form.lane_bytes) { // a copy of a constant size is one instruction
  case 1:
    return *(const uint8_t *)at;
  case 2:
    return memcpy(&bits, at, 2), bits;
  case 4:
    return memcpy(&bits, at, 4), bits;
  case 8:
    return memcpy(&bits, at, 8), bits;
  default:
    return memcpy(&bits, at, 16), bits;
  }
}

static inline void lane_write(Form form, void *value, int64_t lane, Bits bits) {
  char *at = (char *)value + lane * form.lane_bytes;
  switch (form.lane_bytes) {
  case 1:
    memcpy(at, &bits, 1);
    break;
  case 2:
    memcpy(at, &bits, 2);
    break;
  case 4:
    memcpy(at, &bits, 4);
    break;
  case 8:
    memcpy(at, &bits, 8);
    break;
  default:
    memcpy(at, &bits, 16);
  }
}

// Reads a value from memory, where the bits beyond a lane's width may be anything.
static inline void words_load(Form form, Word *words, const void *memory) {
  if (form.is_narrow) {
    *words = (Word)bits_truncate(lane_read(form, memory, 0), form.width);
    return;
  }
  memcpy(words, memory, (size_t)form.bytes);
  if (form.width != form.lane_bytes * 8)
    for (int lane = 0; lane < form.lanes; lane++)
      lane_write(form, words, lane, bits_truncate(lane_read(form, words, lane), form.width));
}

static inline void words_store(Form form, const Word *words, void *memory) {
  if (form.is_narrow)
    lane_write(form, memory, 0, *words);
  else
    memcpy(memory, words, (size_t)form.bytes);
}

// Of values that lie end to end.
static inline int64_t word_count(TypeList types) {
  int64_t words = 0;
  for (int i = 0; i < types.count; i++)
    words += form_of(types.items[i]).words;
  return words;
}
