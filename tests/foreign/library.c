// The C side of calls.mlir: functions written for upstream's calling convention.
#include <stdint.h>
#include <stdlib.h>

typedef struct {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;
} Row;

typedef struct {
  int64_t rank;
  Row *descriptor;
} Unranked;

typedef struct {
  int8_t flag;
  Row row;
  float ratio;
} Several;

typedef struct {
  int64_t first, second;
} TwoRegisters;

int32_t last_of(int32_t *allocated, int32_t *aligned, int64_t offset, int64_t size,
                int64_t stride) {
  return allocated == aligned ? aligned[offset + (size - 1) * stride] : -1;
}

Row count_to(int64_t size) {
  int32_t *data = malloc(size * sizeof *data);
  for (int32_t i = 0; i < size; i++)
    data[i] = i + 1;
  return (Row){data, data, 0, size, 1};
}

Unranked count_unranked(int64_t size) {
  Row *descriptor = malloc(sizeof *descriptor);
  *descriptor = count_to(size);
  return (Unranked){1, descriptor};
}

TwoRegisters neighbours(int32_t middle) {
  return (TwoRegisters){middle - 1, middle + 1};
}

unsigned __int128 square(unsigned __int128 x) {
  return x * x;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the C interface prescribes these names.
void _mlir_ciface_same_view(Row *result, const Row *view) {
  *result = *view;
}

void _mlir_ciface_several(Several *results, int64_t size) {
  *results = (Several){1, count_to(size), 0.5F};
}

void _mlir_ciface_one_longer(Unranked *result, const Unranked *row) {
  *result = count_unranked(row->descriptor->size + row->rank);
}
// NOLINTEND(bugprone-reserved-identifier)
