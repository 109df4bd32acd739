// All that the runtime knows of particular CPUs. On any other it is plain C.
#pragma once

#include <stdbool.h>
#include <string.h>

enum { STREAMED_BYTES = 16 };

#ifdef __x86_64__
#include <emmintrin.h>

// Code marked WIDE_VECTORS, which have 32 bytes, may run only if `has_wide_vectors`.
#define WIDE_VECTORS __attribute__((target("avx2")))

static inline bool has_wide_vectors(void) {
  __builtin_cpu_init(); // a host's constructor may call before ours has run
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

// How the names of libmvec's functions of wide vectors start. Before 2.35 it had only a few.
#if __GLIBC_PREREQ(2, 35)
#define LIBMVEC_F32 "_ZGVdN8"
#define LIBMVEC_F64 "_ZGVdN4"
#endif

// Copies STREAMED_BYTES to an aligned target, past the caches. `finish_streaming` must follow, on
// the same thread.
static inline void stream_vector(char *target, const char *source) {
  _mm_stream_si128((__m128i *)target, _mm_loadu_si128((const __m128i_u *)source));
}

static inline void finish_streaming(void) {
  _mm_sfence();
}
#else
#define WIDE_VECTORS

static inline bool has_wide_vectors(void) {
  return false;
}

static inline void stream_vector(char *target, const char *source) {
  memcpy(target, source, STREAMED_BYTES);
}

static inline void finish_streaming(void) {
}
#endif

// For each turn of a loop that waits for another thread.
static inline void relax(void) {
#if defined(__x86_64__)
  _mm_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb");
#endif
}
