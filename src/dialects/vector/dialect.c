// The vector dialect.
#include "dialects/vector/vector.h"

static const AttributeSort sorts[] = {
    {"punctuation", "a #vector.punctuation", .enumeration = &vector_punctuations,
     .bracketed = true},
    {0},
};

const Dialect vector_dialect = {
    .name = "vector",
    .tables = (const OpInfo *const[]){vector_print_rows, NULL},
    .sorts = sorts,
};
