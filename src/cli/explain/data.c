// Findings as JSON; CSV has the accesses alone.
#include "cli/explain/findings.h"
#include "cli/inspect/records.h"
#include "cli/inspect/wording.h"

#include <string.h>

static json_t *picture_record(const Picture *picture) {
  if (!picture)
    return json_null();
  json_t *cells = json_array();
  for (int row = 0; row < picture->rows; row++)
    json_array_append_new(cells, json_string(picture->cells[row]));
  return json_pack("{sI sI sI so}", "row_elements", (json_int_t)picture->row_elements, "cell_width",
                   (json_int_t)picture->cell_width, "cell_height", (json_int_t)picture->cell_height,
                   "cells", cells);
}

static json_t *view_record(Findings *findings, const View *view) {
  const ViewSite *site = view->site;
  const Snapshot *result = &view->result;
  json_t *working = json_array(), *overlaps = json_array();
  for (const char *line = view->working; *line; line += strcspn(line, "\n") + 1)
    json_array_append_new(working, json_stringn(line, strcspn(line, "\n")));
  for (int i = 0; i < view->overlaps.count; i++) {
    const View *other = view->overlaps.items[i];
    json_array_append_new(overlaps, json_pack("{ss si sI}", "name", other->site->name, "line",
                                              line_at(findings, other->site->op->location), "run",
                                              (json_int_t)other->run));
  }
  return json_pack("{si ss ss ss ss sI sI sI so so so sb sI sb so so}", "line",
                   line_at(findings, site->op->location), "op", site->op->info->name, "name",
                   site->name, "source", site->source_name, "buffer", view->buffer->name, "run",
                   (json_int_t)view->run, "runs", (json_int_t)site->runs, "offset",
                   (json_int_t)result->offset, "sizes",
                   json_of_integers(result->sizes, (int)result->rank), "strides",
                   json_of_integers(result->strides, (int)result->rank), "arithmetic", working,
                   "leaves_allocation", view_leaves_buffer(view), "elements_outside",
                   (json_int_t)view->outside, "overlaps_itself", view->repeats_elements, "overlaps",
                   overlaps, "picture", picture_record(view->picture));
}

static json_t *level_record(Findings *findings, const Level *level) {
  static const char *const kinds[] = {"unseen", "fixed", "usual", "varies"};
  bool has_stride = level->regularity == STRIDE_FIXED || level->regularity == STRIDE_USUAL;
  return json_pack(
      "{ss so so ss}", "name", level->name, "line",
      level->loop ? json_integer(line_at(findings, level->loop->location)) : json_null(), "stride",
      has_stride ? json_integer(level->stride) : json_null(), "kind", kinds[level->regularity]);
}

static json_t *access_record(Findings *findings, const AccessSite *site) {
  json_t *loops = json_array();
  for (int l = 0; l < site->levels.count; l++)
    json_array_append_new(loops, level_record(findings, &site->levels.items[l]));
  return json_pack("{si ss ss ss sI sI sf so}", "line", line_at(findings, site->location), "op",
                   site->op->info->name, "kind", site->is_store ? "store" : "load", "memref",
                   site->memref, "bytes", (json_int_t)site->bytes, "count", (json_int_t)site->count,
                   "cache_line_use", site->line_use, "loops", loops);
}

memrun_error *print_finding_records(Findings *findings, Format format) {
  json_t *views = json_array(), *accesses = json_array(), *remarks = json_array();
  for (int i = 0; i < findings->views.sites.count; i++) {
    ViewList made = findings->views.sites.items[i]->views;
    for (int v = 0; v < made.count; v++)
      json_array_append_new(views, view_record(findings, made.items[v]));
  }
  for (int i = 0; i < findings->accesses.count; i++)
    json_array_append_new(accesses, access_record(findings, findings->accesses.items[i]));
  for (int i = 0; i < findings->remarks.count; i++) {
    Remark remark = findings->remarks.items[i];
    json_array_append_new(remarks, json_pack("{si si ss}", "nest", line_at(findings, remark.nest),
                                             "line", line_at(findings, remark.cause), "message",
                                             printable(findings->arena, remark.message)));
  }
  json_t *report = json_pack("{ss so so so}", "function", findings->function, "views", views,
                             "accesses", accesses, "remarks", remarks);
  return records_print(report, format, "accesses");
}
