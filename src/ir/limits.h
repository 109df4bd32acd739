// Bounds on input, far above what real programs need. Past one, input is refused where it occurs.
#pragma once

enum {
  MAX_SOURCE_BYTES = 2000000000,
  MAX_NESTING = 256, // of regions; of types, attributes and affine expressions; of shapes
  MAX_SPELLING_BYTES = 1 << 20, // of one type, with its aliases expanded
  MAX_INTEGER_WIDTH = (1 << 24) - 1,
  MAX_DECIMAL_DIGITS = 10000, // of one integer; longer ones can be written in hexadecimal

  // Types beyond these verify, but cannot run.
  MAX_RANK = 32,
  MAX_VECTOR_LANES = 1 << 16,
  MAX_VALUE_PARTS = 1 << 12, // the scalars in one struct or array value
};
