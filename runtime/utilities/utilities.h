// Upstream's runner utilities, which programs written for mlir-runner declare and call. They are
// found by name in tables, and so take none of the host's symbols.
#pragma once

#include <stdint.h>

// Upstream's descriptors.
typedef struct {
  char *allocated, *aligned;
  int64_t offset;
  int64_t sizes_then_strides[];
} RankedMemref;

typedef struct {
  int64_t rank;
  const RankedMemref *ranked;
} UnrankedMemref;

typedef struct {
  const char *name;
  void (*function)(void);
} Utility;

// clang-format off
#define UTILITY(name, function) {name, (void (*)(void))(function)}
// clang-format on
#define CIFACE_UTILITY(name, function) UTILITY("_mlir_ciface_" name, function)

// Each ends with a row of no name.
extern const Utility memref_utilities[], random_utilities[];
