// The arguments of a call, made from `--input` strings or from a signature alone.
//
//   input     = {placement ":"} (["SHAPExTYPE="] (elements | "random" [":" SEED]) | "@" FILE)
//   placement = "transpose"     the first dimension varies fastest in memory
//             | "step=" N       neighbours in the fastest dimension are N elements apart
//             | "pad=" N        N unused elements follow each row
//             | "strides=" AxB  or the strides outright
//             | "offset=" N     the view starts N elements into its 64-byte aligned buffer
//
// A placement changes where the elements are, never their values or the shape. So any input that
// is a memref may be given a further one by putting it in front: "step=2:" "4x4xf32=random".
#pragma once

#include "memrun.h"

typedef struct Datum Datum;

typedef struct {
  size_t count;
  memrun_value *values; // for `memrun_call`; the buffers are writable, and no two overlap
  Datum *data;          // what holds the buffers
} Arguments;

// Takes one input for each argument. On failure there is nothing to release.
memrun_error *arguments_make(const memrun_signature *signature, const char *const *inputs,
                             size_t ninputs, Arguments *arguments);

// The same, but makes up what is left unsaid. An input that is absent, NULL, empty or only
// placements is `random` for a memref and 1 for a number, and a size that neither the input nor
// the signature gives is `open_size`. The same call always gives the same data.
memrun_error *arguments_invent(const memrun_signature *signature, const char *const *inputs,
                               size_t ninputs, int64_t open_size, Arguments *arguments);

// Harmless on `{0}`.
void arguments_release(Arguments *arguments);
