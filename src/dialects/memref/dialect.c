// The memref dialect: buffers, and strided views of them.
#include "ir/dialect.h"

const Dialect memref_dialect = {.name = "memref"};
