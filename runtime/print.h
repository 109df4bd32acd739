// Writes numbers as upstream's runner does, whatever the host's locale.
#pragma once

#include <stdio.h>

// As fprintf in the C locale.
void print_plainly(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
