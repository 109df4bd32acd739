// `rtsrand` and its kin. A seed gives the numbers that it gives upstream on Linux: MT19937, drawn
// from as GNU's C++ library does.
#include "runtime/utilities/utilities.h"

#include <stdlib.h>

enum { STATE_WORDS = 624, MIDDLE_WORD = 397 };

typedef struct {
  uint32_t state[STATE_WORDS];
  int position;
} Generator;

static Generator *create_generator(uint64_t seed) {
  Generator *generator = calloc(1, sizeof *generator);
  uint32_t word = seed;
  for (int i = 0; generator && i < STATE_WORDS; i++) {
    generator->state[i] = word;
    word = 1812433253u * (word ^ word >> 30) + i + 1;
  }
  return generator;
}

static uint32_t next_word(Generator *generator) {
  uint32_t *state = generator->state;
  int here = generator->position, next = generator->position = (here + 1) % STATE_WORDS;
  uint32_t joined = (state[here] & 0x80000000) | (state[next] & 0x7fffffff);
  uint32_t word = state[here] =
      state[(here + MIDDLE_WORD) % STATE_WORDS] ^ joined >> 1 ^ (joined & 1 ? 0x9908b0df : 0);
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680;
  word ^= word << 15 & 0xefc60000;
  return word ^ word >> 18;
}

// From 0 to `most` inclusive: by Lemire's method within 32 bits, and by rejection beyond.
static uint64_t draw(Generator *generator, uint64_t most) {
  for (;;)
    if (most <= UINT32_MAX) {
      uint64_t product = next_word(generator) * (most + 1);
      if ((uint32_t)product >= (UINT32_MAX - most) % (most + 1))
        return product >> 32;
    } else {
      uint64_t high = draw(generator, most >> 32);
      uint64_t number = high << 32 | next_word(generator);
      if (number <= most)
        return number;
    }
}

// Puts `number` at `place` among the lower numbers, and what was there at the end.
static void insert(uint64_t *numbers, int64_t stride, int64_t number, int64_t place) {
  numbers[number * stride] = numbers[place * stride];
  numbers[place * stride] = number;
}

// Fills the memref with a permutation of its indices. One draw serves two places if it can.
static void shuffle(const RankedMemref *memref, Generator *generator) {
  uint64_t *numbers = (uint64_t *)memref->aligned + memref->offset;
  int64_t count = memref->sizes_then_strides[0], stride = memref->sizes_then_strides[1];
  if (count <= 0)
    return;
  numbers[0] = 0;
  int64_t next = 1, singles_end = count > UINT16_MAX ? count : 2 - count % 2;
  for (; next < singles_end; next++)
    insert(numbers, stride, next, draw(generator, next));
  for (; next < count; next += 2) {
    int64_t pair = draw(generator, (next + 1) * (next + 2) - 1);
    insert(numbers, stride, next, pair / (next + 2));
    insert(numbers, stride, next + 1, pair % (next + 2));
  }
}

const Utility random_utilities[] = {
    UTILITY("rtsrand", create_generator),
    UTILITY("rtrand", draw),
    UTILITY("rtdrand", free),
    CIFACE_UTILITY("shuffle", shuffle),
    {0},
};
