#include "jit/helper/frame.h"

#include "jit/helper/function.h"

enum { MAX_STACK_BYTES = 32 << 10, MAX_SLOTS_SEARCHED = 64 };

static Expr *new_memory(Generator *g, Frame *frame, int64_t bytes) {
  if (frame->stack_bytes + bytes <= MAX_STACK_BYTES) {
    Place *array = emit_local(g, ctype_array(g, ctype(g, BYTE), bytes));
    gcc_jit_lvalue_set_alignment(array, LOCAL_ALIGNMENT);
    frame->stack_bytes += bytes;
    return emit_address_of(g, array);
  }
  if (!frame->overflow)
    frame->overflow = emit_local(g, ctype_pointer(g));
  frame->overflow_bytes += bytes;
  return emit_offset_by(g, read_place(frame->overflow), frame->overflow_bytes - bytes);
}

Slot *frame_take(Generator *g, int64_t bytes) {
  Frame *frame = &g->function->frame;
  bytes = round_up(max_i64(bytes, 1), LOCAL_ALIGNMENT);
  for (int i = frame->free.count - 1; i >= max_i64(0, frame->free.count - MAX_SLOTS_SEARCHED);
       i--) {
    Slot *slot = frame->free.items[i];
    if (slot->bytes == bytes) {
      frame->free.items[i] = frame->free.items[--frame->free.count];
      return slot;
    }
  }
  Slot *slot = NEW(g->arena, Slot);
  *slot = (Slot){new_memory(g, frame, bytes), bytes};
  return slot;
}

void frame_give_back(Generator *g, Slot *slot) {
  if (slot)
    PUSH(g->arena, &g->function->frame.free, slot);
}
