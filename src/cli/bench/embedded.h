// The MLIR files that are built into the command.
#pragma once

#include "support/diagnostics.h"

typedef LIST(Source) SourceList;

// Each has one public function, which takes square matrices of any size.
SourceList suite_sources(void);
Source limits_source(void);
