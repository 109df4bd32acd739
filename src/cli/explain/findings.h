// All that `memrun explain` found, and the forms that it is reported in.
#pragma once

#include "cli/explain/accesses.h"
#include "cli/explain/coverage.h"
#include "cli/options.h"

typedef struct {
  Arena *arena;
  Diagnostics places; // only for turning locations into lines
  const char *function;
  ViewRecorder views;
  AccessList accesses;
  RemarkList remarks; // nest by nest, in the order of the source
} Findings;

static inline int line_at(Findings *findings, Location location) {
  return diag_locate(&findings->places, location).line;
}

// The phrases that the text and the picture share.
const char *view_title(Findings *findings, const View *view);
const char *view_descriptor(Findings *findings, const View *view);
const char *view_caption(Findings *findings, const View *view);
StringList view_warnings(Findings *findings, const View *view);
// Of the views that one op made, only some have their pictures shown.
bool is_illustrated(const View *view);
// False for NULL, and for a large buffer that is all covered.
bool is_worth_drawing(const Picture *picture);

void print_findings(Findings *findings);
memrun_error *print_finding_records(Findings *findings, Format format);
memrun_error *draw_findings(Findings *findings, const char *path);
