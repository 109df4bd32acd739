// What the helper sends along with the code, for the host to link it and to explain it.
//
// The helper sees a unit's text, which has no locations. So it places each op at its number in that
// text, and the host turns the numbers back into places in the source. A cached manifest is thus
// right for any source that lowers to the same unit, wherever in its file that code has moved.
#pragma once

#include "core/remark.h"
#include "core/unit.h"

// What a core.address or a core.handle asks for.
typedef struct {
  Opcode opcode;
  const char *symbol;
} Reference;

typedef struct {
  LIST(Site) sites; // these two are in the order of the code's Links
  LIST(Reference) words;
  RemarkList remarks;
  double optimised_at; // by the monotonic clock, in seconds
} Manifest;

// ---- For the helper

// Do this to the unit as it arrived.
void manifest_number_ops(Context *context, Op *unit);
// Do this as soon as the optimiser is done.
void manifest_write(Text *bytes, const LinkPlan *plan, RemarkList remarks);

// ---- For the host

// `unit` is the one whose text was sent. All that is returned lives in the context.
Manifest manifest_read(Context *context, Op *unit, const char *bytes);
