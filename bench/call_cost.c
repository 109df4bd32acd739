// What it costs to call a tiny kernel: `memrun_call` against a bare `ffi_call` of the same code,
// and the pointer from `memrun_ciface` against the same kernel compiled by upstream.
//
//   call-cost call_cost.mlir [UPSTREAM.so]
//
// The ways take turns, and each one's best round counts, so a busy machine affects them alike. It
// takes many rounds for `memrun_call` to find the kernel worth compiling.
#include <dlfcn.h>
#include <ffi.h>
#include <math.h>
#include <memrun.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LENGTH = 4, MEMREFS = 3, ROUNDS = 150, CALLS = 10000 };

typedef struct {
  float *allocated, *aligned;
  int64_t offset, size, stride;
} Floats;

typedef void Kernel(Floats *, Floats *, Floats *);

typedef struct {
  const memrun_function *function;
  Kernel *ours, *upstream;
  _Alignas(64) float data[MEMREFS][16];
  memrun_value values[MEMREFS];
  Floats descriptors[MEMREFS];
} Subject;

static void require(memrun_error *error) {
  if (error) {
    fputs(error->rendered, stderr);
    exit(EXIT_FAILURE);
  }
}

// ---- The ways to call

static void through_memrun_call(Subject *s) {
  for (int i = 0; i < CALLS; i++)
    require(memrun_call(s->function, s->values, MEMREFS, NULL, 0));
}

static void through_ffi_call(Subject *s) {
  ffi_type *types[] = {&ffi_type_pointer, &ffi_type_pointer, &ffi_type_pointer};
  Floats *pointers[] = {&s->descriptors[0], &s->descriptors[1], &s->descriptors[2]};
  void *arguments[] = {&pointers[0], &pointers[1], &pointers[2]};
  ffi_cif cif;
  ffi_prep_cif(&cif, FFI_DEFAULT_ABI, MEMREFS, &ffi_type_void, types);
  for (int i = 0; i < CALLS; i++)
    ffi_call(&cif, (void (*)(void))s->ours, NULL, arguments);
}

static void through_pointer(Subject *s, Kernel *kernel) {
  for (int i = 0; i < CALLS; i++)
    kernel(&s->descriptors[0], &s->descriptors[1], &s->descriptors[2]);
}

static void through_ours(Subject *s) {
  through_pointer(s, s->ours);
}

static void through_upstream(Subject *s) {
  through_pointer(s, s->upstream);
}

enum { MEMRUN_CALL, FFI_CALL, OURS, UPSTREAM, WAYS };
static void (*const ways[WAYS])(Subject *) = {through_memrun_call, through_ffi_call, through_ours,
                                              through_upstream};

// ---- Measuring

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double nanoseconds_per_call(Subject *s, int way) {
  memset(s->data[2], 0, sizeof s->data[2]);
  double start = now();
  ways[way](s);
  double elapsed = now() - start;
  for (int i = 0; i < LENGTH; i++)
    if (s->data[2][i] != s->data[0][i] + s->data[1][i])
      require(memrun_error_new("a kernel gave the wrong sum"));
  return elapsed / CALLS;
}

static void prepare(Subject *s, void *upstream) {
  for (int m = 0; m < MEMREFS; m++) {
    float *data = s->data[m];
    for (int i = 0; i < LENGTH; i++)
      data[i] = (float)(10 * m + i);
    s->values[m] = (memrun_value){MEMRUN_MEMREF,
                                  .view = memrun_wrap(data, MEMRUN_F32, 1, (int64_t[]){LENGTH})};
    s->descriptors[m] = (Floats){data, data, 0, LENGTH, 1};
  }
  require(memrun_ciface(s->function, (memrun_code *)&s->ours));
  char name[64];
  snprintf(name, sizeof name, "_mlir_ciface_%s", memrun_signature_of(s->function)->name);
  s->upstream = upstream ? (Kernel *)dlsym(upstream, name) : NULL;
}

// Returns whether both ratios are within their limits.
static bool measure(Subject *s) {
  double best[WAYS] = {INFINITY, INFINITY, INFINITY, NAN};
  for (int round = 0; round < ROUNDS; round++)
    for (int way = 0; way < (s->upstream ? WAYS : UPSTREAM); way++)
      best[way] = fmin(best[way], nanoseconds_per_call(s, way));
  double checked = best[MEMRUN_CALL] / best[FFI_CALL], raw = best[OURS] / best[UPSTREAM];
  printf("%-8s %11.1f %9.1f %6.2f %14.2f %9.2f %6.2f\n", memrun_signature_of(s->function)->name,
         best[MEMRUN_CALL], best[FFI_CALL], checked, best[OURS], best[UPSTREAM], raw);
  return checked <= 3 && !(raw > 1.5);
}

int main(int argc, char **argv) {
  if (argc < 2 || argc > 3) {
    fputs("usage: call-cost call_cost.mlir [UPSTREAM.so]\n", stderr);
    return 2;
  }
  void *upstream = argc == 3 ? dlopen(argv[2], RTLD_NOW) : NULL;
  if (argc == 3 && !upstream)
    require(memrun_error_new(dlerror()));
  memrun_module *module;
  require(memrun_compile_file(argv[1], NULL, &module));

  puts("Nanoseconds a call. The first ratio should be at most 3, and the second at most 1.5.\n"
       "kernel   memrun_call  ffi_call  ratio  memrun_ciface  upstream  ratio");
  bool is_within_limits = true;
  for (size_t i = 0; memrun_function_at(module, i); i++) {
    Subject subject = {memrun_function_at(module, i)};
    prepare(&subject, upstream);
    is_within_limits &= measure(&subject);
  }
  memrun_module_free(module);
  return is_within_limits ? EXIT_SUCCESS : EXIT_FAILURE;
}
