// Links a kernel that was compiled ahead of time. The program needs only the runtime library.
//
//   memrun ahead.mlir --emit=header -o ahead.h && memrun ahead.mlir --emit=object -o kernels.o
//   cc ahead.c kernels.o $(pkg-config --libs memrun-runtime) -o ahead && ./ahead
#include "ahead.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
  float sales[3][4] = {{1, 2, 3, 4}, {10, 20, 30, 40}, {100, 200, 300, 400}};
  // The last three columns, with no copy.
  memrun_memref_2d_f32 view = {
      .aligned = &sales[0][0], .offset = 1, .sizes = {3, 3}, .strides = {4, 1}};

  memrun_memref_1d_f32 totals;
  _mlir_ciface_row_sums(&totals, &view);
  for (int64_t i = 0; i < totals.sizes[0]; i++)
    printf("%g\n", totals.aligned[totals.offset + i * totals.strides[0]]);
  free(totals.allocated);
  return 0;
}
