// What the optimiser needs to know of the machine that code will run on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int vector_bytes;
  int vector_registers;
  bool has_fma;
  bool converts_f16;
  int64_t cache_bytes[3]; // for data: one core's first and second levels, and the shared third
} Machine;
