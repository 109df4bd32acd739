// mk/bench.mk turns each file into a row: EMBEDDED(name, text).
#include "cli/bench/embedded.h"

#define EMBEDDED(name, text) {name, text, sizeof(text) - 1},

static const Source suite[] = {
#include "embedded/suite.def"
};

static const Source limits[] = {
#include "embedded/limits.def"
};

SourceList suite_sources(void) {
  return (SourceList){(Source *)suite, COUNT_OF(suite)};
}

Source limits_source(void) {
  return limits[0];
}
