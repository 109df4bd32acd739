// Records the descriptors that view ops produce while a program runs.
#pragma once

#include "cli/inspect/probes.h"
#include "ir/limits.h"

// A descriptor as it was.
typedef struct {
  int64_t allocated, aligned, offset;
  int64_t element_bytes;
  int64_t rank, sizes[MAX_RANK], strides[MAX_RANK];
} Snapshot;

// The addresses from `begin` up to `end`.
typedef struct {
  int64_t begin, end;
} Reach;

typedef struct View View;
typedef LIST(View *) ViewList;

typedef struct {
  const char *name;
  Handle handle;
  Reach reach;
  Snapshot shape; // of the first memref that it was seen through
  ViewList views;
} Buffer;

typedef struct ViewSite {
  const Op *op;
  const char *name, *source_name; // the latter is NULL if the op makes a buffer in the frame
  int64_t runs;
  ViewList views; // the first few that differ, and the first that leaves its allocation

  struct ViewRecorder *recorder;
  int64_t element_bytes, source_element_bytes;
  const char *working; // from the op's `explain` hook, or NULL
  bool has_left;
} ViewSite;

enum { MAX_NAMED_OVERLAPS = 4 };

struct View {
  const ViewSite *site;
  int64_t run; // of its site, from 1
  Snapshot source, result;
  Buffer *buffer;
  const View *parent;  // the view that it was made from, if that was recorded
  const char *working; // lines that derive it

  // See cli/explain/coverage.h.
  LIST(const View *) overlaps;
  bool repeats_elements;
  int64_t outside; // how many of its elements are not in the buffer
  struct Picture *picture;
};

typedef struct ViewRecorder {
  Probes *probes;
  Source source;
  LIST(ViewSite *) sites; // those that ran, in the order that they first did
  Map buffers;            // by their allocated pointers
  LIST(Buffer *) viewed;
} ViewRecorder;

// Instruments an op that has just been lowered, if it is a view.
void record_view(ViewRecorder *recorder, Builder *b, const Op *op);

// Saturates at INT64_MAX.
int64_t snapshot_count(const Snapshot *snapshot);
bool view_leaves_buffer(const View *view);
