// A libFuzzer target: any bytes are either refused as a .npy file, or give an array that can be
// written out and read back.
#include "tests/fuzz/data.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FILE *file = fmemopen((void *)data, size, "r");
  Datum datum;
  memrun_error *error = npy_read(file, &datum);
  fclose(file);
  if (!error) {
    check_round_trips(&datum);
    datum_release(&datum);
  }
  memrun_error_free(error);
  return 0;
}
